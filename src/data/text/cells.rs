//! Cutting one line into cells, and reading one number.

use super::DecimalMark;

/// What spreadsheets write for a failed formula. They start like comments, but are lost values.
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    Comma,
    Semicolon,
    /// Runs of tabs and spaces, except that spaces within words stay.
    Tab,
    Space,
}

/// A number with a decimal point. One too large for f64 is not taken for infinity.
pub fn parse_number(text: &str) -> Option<f64> {
    let value: f64 = text
        .parse()
        .ok()
        .or_else(|| text.contains('\u{2212}').then(|| text.replace('\u{2212}', "-").parse().ok())?)?;
    (value.is_finite() || !text.contains(|character: char| character.is_ascii_digit())).then_some(value)
}

/// Whether the cell is a number by some choice of marks.
pub fn looks_numeric(cell: &str) -> bool {
    parse_number(cell).is_some() || (cell.contains(',') && parse_number(&cell.replace([',', '.'], "")).is_some())
}

/// Whether the cell stands where a number should, so that its line is no title or header.
pub fn marks_a_lost_value(cell: &str) -> bool {
    const MISSING: [&str; 6] = ["", "-", "n/a", "na", "none", "null"];
    MISSING.iter().chain(&SPREADSHEET_ERRORS).any(|mark| cell.eq_ignore_ascii_case(mark))
}

fn starts_comment(text: &str) -> bool {
    text.starts_with('#') && !SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error))
}

/// A comment, a blank line or a row of empty cells.
pub fn is_ignored(line: &str) -> bool {
    starts_comment(line.trim_start())
        || line.chars().all(|character| character.is_whitespace() || matches!(character, ',' | ';' | '"'))
}

/// The line without a comment that follows its numbers.
pub fn without_comment(line: &str) -> &str {
    let follows_number = |at: usize| {
        line[..at].ends_with(char::is_whitespace) && line[..at].trim_end().ends_with(|last: char| last.is_ascii_digit())
    };
    line.match_indices('#')
        .find(|&(at, _)| starts_comment(&line[at..]) && follows_number(at))
        .map_or(line, |(at, _)| &line[..at])
}

/// How many cells a line has.
#[derive(Clone, Copy, Default)]
pub struct Length {
    /// Up to the last one that is not blank.
    pub filled: usize,
    pub all: usize,
}

impl Length {
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        cells.fold(Self::default(), Self::with)
    }

    pub fn with(self, cell: &str) -> Self {
        Self { filled: if cell.is_empty() { self.filled } else { self.all + 1 }, all: self.all + 1 }
    }

    /// Blanks at the end are only a trailing separator if the row is complete without them.
    pub fn nearest_to(self, width: usize) -> usize {
        if (self.filled..=self.all).contains(&width) { width } else { self.filled }
    }
}

/// The pieces between separators that are outside double quotes.
fn pieces(line: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut in_quotes = false;
    let piece_ends = move |character: char| {
        in_quotes ^= character == '"';
        !in_quotes && is_separator(character)
    };
    line.split(piece_ends).map(str::trim)
}

fn unquoted(cell: &str) -> &str {
    cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).map_or(cell, str::trim)
}

impl Separator {
    /// What a line seems to use; `None` if it is one cell.
    pub fn of(line: &str, decimal: Option<DecimalMark>) -> Option<Self> {
        let line = without_comment(line).trim();
        let has = |separator: char| pieces(line, |character| character == separator).nth(1).is_some();
        let comma_beside_tab = line.contains(",\t") || line.contains("\t,");
        if has(';') {
            Some(Self::Semicolon)
        } else if has('\t') && !comma_beside_tab {
            Some(Self::Tab)
        } else if has(',')
            && (decimal != Some(DecimalMark::Comma) || comma_beside_tab || line.contains(", ") || line.contains("\","))
        {
            Some(Self::Comma)
        } else {
            pieces(line, char::is_whitespace).nth(1).map(|_| Self::Space)
        }
    }

    /// A line may hold millions of cells, so they are not collected.
    pub fn split(self, line: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        let line = without_comment(line);
        let words = |text| pieces(text, char::is_whitespace).filter(|word| !word.is_empty()).map(unquoted);
        match self {
            Self::Comma => Box::new(pieces(line, |character| character == ',').map(unquoted)),
            Self::Semicolon => Box::new(pieces(line, |character| character == ';').map(unquoted)),
            Self::Space => Box::new(words(line)),
            Self::Tab => Box::new(pieces(line, |character| character == '\t').flat_map(move |piece| {
                let is_phrase = piece.contains(' ') && !words(piece).all(looks_numeric);
                is_phrase.then(|| unquoted(piece)).into_iter().chain(words(if is_phrase { "" } else { piece }))
            })),
        }
    }
}
