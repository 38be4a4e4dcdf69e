//! The records of delimited text, by RFC 4180.
//!
//! The `csv` crate's core parser cuts them. It is fed a line at a time, so that comments are known before their quotes
//! are, and it hands over a few cells at a time, so that a line of millions needs no list of them.

use std::borrow::Cow;

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::number::{SPREADSHEET_ERRORS, looks_numeric};
use crate::data::{Lines, MOST_LINE_BYTES};
use crate::error::Result;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    Comma,
    Semicolon,
    Tab,
    /// Runs of tabs and spaces. Between tabs, the spaces in a phrase do not split.
    Blanks,
}

pub struct Records {
    pub lines: Lines,
    /// Whether a line so far had a comment after its numbers.
    pub has_cut_a_comment: bool,
    separator: Separator,
    has_comments: bool,
    parser: csv_core::Reader,
    cells: Vec<u8>,
    ends: Vec<usize>,
}

fn starts_comment(text: &str) -> bool {
    text.starts_with('#') && !SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error))
}

/// The line without a comment that follows a number.
fn without_comment(line: &str) -> &str {
    let comment = line.match_indices('#').map(|(at, _)| line.split_at(at)).find(|(before, rest)| {
        let follows_number =
            before.ends_with([' ', '\t']) && before.trim_end().ends_with(|last: char| last.is_ascii_digit());
        follows_number && starts_comment(rest) && before.matches('"').count() % 2 == 0
    });
    comment.map_or(line, |(before, _)| before.trim_end())
}

/// Eight bytes at a time, as a cell is too short for a call of `memchr` to pay.
#[inline(always)]
pub fn position_of(wanted: u8, bytes: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
    let (words, rest) = bytes.as_chunks::<8>();
    for (index, &word) in words.iter().enumerate() {
        let zero_where_equal = u64::from_le_bytes(word) ^ (ONES * u64::from(wanted));
        let marks = zero_where_equal.wrapping_sub(ONES) & !zero_where_equal & (ONES << 7);
        if marks != 0 {
            return Some(8 * index + marks.trailing_zeros() as usize / 8);
        }
    }
    rest.iter().position(|&byte| byte == wanted).map(|place| 8 * words.len() + place)
}

/// As `trim`, but quick where there is nothing to do.
#[inline(always)]
fn trimmed(text: &str) -> &str {
    let bytes = text.as_bytes();
    if bytes.first().is_some_and(u8::is_ascii_graphic) && bytes.last().is_some_and(u8::is_ascii_graphic) {
        text
    } else {
        text.trim()
    }
}

impl Separator {
    #[inline]
    pub fn byte(self) -> u8 {
        match self {
            Self::Comma => b',',
            Self::Semicolon => b';',
            Self::Tab => b'\t',
            Self::Blanks => b' ',
        }
    }

    /// The line as RFC 4180 wants it: one space for a run of blanks, and none before an opening quote.
    fn regular(self, line: &str) -> Cow<'_, str> {
        let is_plain = |bytes: &[u8]| {
            let is_odd = |(&byte, &next): (&u8, &u8)| !(b' '..=b'~').contains(&byte) | (byte == b' ') & (next <= b' ');
            !bytes.iter().zip(&bytes[1..]).fold(false, |any, pair| any | is_odd(pair))
        };
        match self {
            Self::Blanks if line.trim().is_empty() || is_plain(line.trim().as_bytes()) => line.trim().into(),
            Self::Blanks => {
                let (mut regular, has_tabs) = (String::with_capacity(line.len()), line.trim().contains('\t'));
                for piece in line.split('\t').map(str::trim) {
                    if has_tabs
                        && piece.contains(' ')
                        && !piece.contains('"')
                        && !piece.split_whitespace().all(looks_numeric)
                    {
                        regular.extend([" \"", piece, "\""]);
                    } else {
                        regular.extend(piece.split_whitespace().flat_map(|word| [" ", word]));
                    }
                }
                regular.split_off(1).into()
            }
            _ if memchr::memchr(b'"', line.as_bytes()).is_none() => line.into(),
            Self::Tab => line.into(),
            Self::Comma | Self::Semicolon => {
                let spaced = [", \"", ",\t\"", "; \""];
                spaced.into_iter().fold(line.trim_start().into(), |line, spaced| {
                    line.replace(spaced, &spaced.replace([' ', '\t'], "")).into()
                })
            }
        }
    }
}

impl Records {
    pub fn new(lines: Lines, separator: Separator, has_comments: bool) -> Self {
        const CELLS_AT_ONCE: usize = 1024;
        let parser = ReaderBuilder::new().delimiter(separator.byte()).build();
        Self {
            lines,
            has_cut_a_comment: false,
            separator,
            has_comments,
            parser,
            cells: vec![0; 1 << 16],
            ends: vec![0; CELLS_AT_ONCE],
        }
    }

    /// Moves to the next line that is not blank. False at the end.
    #[inline]
    pub fn advance(&mut self) -> Result<bool> {
        while self.lines.advance()? {
            if !trimmed(self.lines.line()).is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    pub fn is_comment(&self) -> bool {
        self.lines.may_have.quotes_or_comments
            && self.has_comments
            && starts_comment(self.lines.line().trim_ascii_start())
    }

    /// Shows `each` the record's trimmed cells, reading on past any quoted line break. A comment ends with its line.
    #[inline(always)]
    pub fn each_cell(&mut self, mut each: impl FnMut(&str) -> Result<()>) -> Result<()> {
        if self.lines.may_have.quotes_or_comments {
            return self.each_parsed_cell(&mut each);
        }
        // Without quotes or comments, the cells are simply what lies between the separators.
        let line = self.lines.line();
        if self.separator == Separator::Blanks && !self.lines.may_have.blanks {
            return each(line);
        }
        let regular = if self.separator == Separator::Blanks { self.separator.regular(line) } else { line.into() };
        if matches!(regular, Cow::Owned(_)) && regular.contains('"') {
            return self.each_parsed_cell(&mut each);
        }
        let mut rest = &*regular;
        loop {
            let end = position_of(self.separator.byte(), rest.as_bytes());
            each(trimmed(&rest[..end.unwrap_or(rest.len())]))?;
            let Some(end) = end else { return Ok(()) };
            rest = &rest[end + 1..];
        }
    }

    fn each_parsed_cell(&mut self, each: &mut dyn FnMut(&str) -> Result<()>) -> Result<()> {
        let (is_comment, first_line) = (self.is_comment(), self.lines.number);
        // The parser counts a cell's end from the record's start, but `cells` holds only what has not been shown.
        let (mut shown, mut filled, mut ends) = (0, 0, 0);
        loop {
            let line = self.lines.line();
            let may_end_in_comment = self.has_comments && memchr::memchr(b'#', line.as_bytes()).is_some();
            let kept = if may_end_in_comment { without_comment(line) } else { line };
            self.has_cut_a_comment |= kept.len() < line.len();
            let line = self.separator.regular(kept);
            for mut input in [line.as_bytes(), b"\n"] {
                while !input.is_empty() {
                    let (result, read, written, ended) =
                        self.parser.read_record(input, &mut self.cells[filled..], &mut self.ends[ends..]);
                    (input, filled, ends) = (&input[read..], filled + written, ends + ended);
                    if result == ReadRecordResult::InputEmpty {
                        continue;
                    }
                    let length = self.ends[..ends].last().map_or(0, |end| end - shown);
                    let text = str::from_utf8(&self.cells[..length]).expect("whole cells of a string");
                    let mut start = 0;
                    for end in &self.ends[..std::mem::take(&mut ends)] {
                        each(text[std::mem::replace(&mut start, end - shown)..end - shown].trim())?;
                    }
                    if result == ReadRecordResult::Record {
                        return Ok(());
                    }
                    self.cells.copy_within(length..filled, 0);
                    (shown, filled) = (shown + length, filled - length);
                    if filled == self.cells.len() {
                        self.cells.resize(2 * filled, 0);
                    }
                }
            }
            if is_comment {
                self.parser.reset();
                return Ok(());
            } else if filled >= MOST_LINE_BYTES || !self.lines.advance()? {
                self.lines.number = first_line;
                return Err(self.lines.error("a quote opens here and is never closed"));
            }
        }
    }
}
