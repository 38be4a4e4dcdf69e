//! Reading one number, and telling when a file's commas and points could mean two things.

use super::records::position_of;

/// What spreadsheets write for a failed formula. They start like comments, but are lost values.
pub const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

/// A number with a decimal point, perhaps with a typeset minus or Fortran's D for E. Too large a one is refused.
#[inline(always)]
pub fn parse_number(text: &str) -> Option<f64> {
    #[cold]
    fn respelt(text: &str) -> Option<f64> {
        let text =
            text.contains(['\u{2212}', 'D', 'd']).then(|| text.replace('\u{2212}', "-").replace(['D', 'd'], "e"));
        fast_float2::parse(text?).ok()
    }
    // Half of the numbers in a dump are negative, and a branch on that would be guessed wrongly half of the time.
    let is_negative = matches!(text.as_bytes(), [first, second, ..] if (*first == b'-') & second.is_ascii_digit());
    let value = match fast_float2::parse::<f64, _>(&text.as_bytes()[usize::from(is_negative)..]) {
        Ok(value) => f64::from_bits(value.to_bits() | u64::from(is_negative) << 63),
        Err(_) => respelt(text)?,
    };
    (value.is_finite() || !text.bytes().any(|byte| byte.is_ascii_digit())).then_some(value)
}

/// Whether the cell is a number by some choice of marks.
pub fn looks_numeric(cell: &str) -> bool {
    parse_number(cell).is_some() || (cell.contains(',') && parse_number(&cell.replace([',', '.'], "")).is_some())
}

pub fn is_missing(cell: &str) -> bool {
    ["", "NA", "N/A"].iter().any(|mark| cell.eq_ignore_ascii_case(mark))
}

/// Whether the cell stands where a number should, so that its line is no title or header.
pub fn marks_a_lost_value(cell: &str) -> bool {
    is_missing(cell)
        || ["-", "none", "null"].iter().chain(&SPREADSHEET_ERRORS).any(|mark| cell.eq_ignore_ascii_case(mark))
}

pub fn is_bare_whole_number(cell: &str) -> bool {
    let digits = cell.strip_prefix('-').unwrap_or(cell);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The number, if `grouping` only parts the digits before `decimal` in threes.
fn parse_grouped(text: &str, grouping: char, decimal: char) -> Option<f64> {
    let (whole, fraction) = text.split_at(text.find(decimal).unwrap_or(text.len()));
    let in_threes = whole.split(grouping).skip(1).all(|group| group.len() == 3) && !whole.starts_with(grouping);
    (in_threes && !fraction.contains(grouping))
        .then(|| parse_number(&text.replace(grouping, "").replace(decimal, ".")))?
}

/// Whether `grouping` could part thousands here. It cannot in `0,100` or `1234,567`.
fn may_group(text: &str, grouping: char, decimal: char) -> bool {
    let lead = text.trim_start_matches(['-', '+']).split(grouping).next().unwrap_or("");
    lead.len() <= 3 && !lead.starts_with('0') && parse_grouped(text, grouping, decimal).is_some()
}

/// Reads a file's numbers, and keeps what they have shown of its marks. `None` means no evidence yet.
#[derive(Default)]
pub struct Marks {
    stated: Option<DecimalMark>,
    commas_may_group: Option<bool>,
    /// Each line that commas split could as well be one number.
    lines_may_be_numbers: Option<bool>,
    points_may_group: Option<bool>,
    other_column_has_decimal_commas: bool,
}

fn still(evidence: &mut Option<bool>, holds: impl FnOnce() -> bool) {
    *evidence = Some(*evidence != Some(false) && holds());
}

impl Marks {
    pub fn new(stated: Option<DecimalMark>) -> Self {
        Self { stated, ..Self::default() }
    }

    /// Takes in what another part of the file has shown.
    pub fn append(&mut self, other: &Self) {
        for (evidence, more) in [
            (&mut self.commas_may_group, other.commas_may_group),
            (&mut self.lines_may_be_numbers, other.lines_may_be_numbers),
            (&mut self.points_may_group, other.points_may_group),
        ] {
            more.into_iter().for_each(|holds| still(evidence, || holds));
        }
        self.other_column_has_decimal_commas |= other.other_column_has_decimal_commas;
    }

    /// Takes in a line that commas split, in a file with no header.
    #[inline]
    pub fn see_comma_separated(&mut self, line: &str) {
        if self.lines_may_be_numbers != Some(false) && position_of(b',', line.as_bytes()).is_some() {
            let line = line.split('#').next().unwrap_or(line).trim();
            let has_decimal_comma = || {
                !line.ends_with(',') && !line.starts_with(',') && parse_number(&line.replacen(',', ".", 1)).is_some()
            };
            still(&mut self.lines_may_be_numbers, || {
                line.len() < 400 && (has_decimal_comma() || may_group(line, ',', '.'))
            });
        }
    }

    /// Takes in a cell of a column that is not read.
    pub fn see_other(&mut self, cell: &str) {
        let has_decimal_comma = || cell.contains(',') && !may_group(cell, ',', '.') && looks_numeric(cell);
        self.other_column_has_decimal_commas = self.other_column_has_decimal_commas || has_decimal_comma();
    }

    #[inline(always)]
    pub fn number(&mut self, cell: &str) -> Option<f64> {
        if self.stated == Some(DecimalMark::Comma) {
            return parse_grouped(cell, '.', ',');
        } else if let Some(value) = parse_number(cell) {
            if self.points_may_group != Some(false) && cell.contains('.') {
                still(&mut self.points_may_group, || may_group(cell, '.', ','));
            }
            return Some(value);
        } else if self.stated.is_some() || !cell.contains(',') {
            return parse_grouped(cell, ',', '.');
        }
        still(&mut self.commas_may_group, || may_group(cell, ',', '.'));
        parse_number(&cell.replace(',', "."))
    }

    /// Why the numbers read could as well be others.
    pub fn doubt(&self) -> Option<&'static str> {
        match (self.stated, self.lines_may_be_numbers, self.commas_may_group, self.points_may_group) {
            (None, Some(true), ..) => Some(
                "its commas may split the numbers or be part of them; add --decimal point if they split them, \
                 or --decimal comma if 1,500 is one and a half",
            ),
            (None, _, Some(true), None | Some(false)) if self.other_column_has_decimal_commas => None,
            (None, _, Some(true), _) | (None, _, Some(_), Some(true)) => Some(
                "its marks may group thousands; add --decimal point if 1,000 is a thousand, \
                 or --decimal comma if 1.000 is",
            ),
            _ => None,
        }
    }
}
