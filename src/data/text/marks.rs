//! What the commas and points in a file's numbers mean, and when that cannot be told.

use super::cells::{Separator, looks_numeric, parse_number, without_comment};
use crate::words::quoted;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

/// How one mark has been used so far.
#[derive(Default)]
struct Usage {
    seen: bool,
    /// Some use was not before exactly three digits, so the mark does not group thousands.
    not_grouping: bool,
}

impl Usage {
    fn see(&mut self, line: &str, mark: char) {
        if self.not_grouping {
            return;
        }
        for (at, _) in line.match_indices(mark) {
            let digits_after = line[at + 1..].bytes().take_while(u8::is_ascii_digit).count();
            let before_digits = line[..at].trim_end_matches(|before: char| before.is_ascii_digit());
            let digits_before = at - before_digits.len();
            // Neither `0.5,100` nor `0,100` has thousands.
            let follows_a_fraction = before_digits.ends_with(['.', ',']) && digits_before != 3;
            let follows_zero = matches!(&line[before_digits.len()..at], "" | "0");
            self.seen = true;
            self.not_grouping |= digits_after != 3 || follows_a_fraction || follows_zero;
        }
    }

    fn may_group(&self) -> bool {
        self.seen && !self.not_grouping
    }
}

pub struct Marks {
    stated: Option<DecimalMark>,
    separator: Separator,
    has_header: bool,
    commas: Usage,
    points: Usage,
    /// Every line so far would also be one number with a decimal comma.
    single_numbers: bool,
    read_a_decimal_comma: bool,
}

/// The text without `mark`, if that only groups the digits of its whole part in threes.
fn ungrouped(text: &str, mark: char, decimal: char) -> Option<String> {
    let (whole, fraction) = text.split_at(text.find(decimal).unwrap_or(text.len()));
    let in_threes = whole.split(mark).skip(1).all(|group| group.len() == 3) && !whole.starts_with(mark);
    (in_threes && !fraction.contains(mark)).then(|| text.replace(mark, ""))
}

impl Marks {
    pub fn new(stated: Option<DecimalMark>, separator: Separator, has_header: bool) -> Self {
        let (commas, points) = Default::default();
        Self { stated, separator, has_header, commas, points, single_numbers: true, read_a_decimal_comma: false }
    }

    pub fn see_line(&mut self, line: &str) {
        let line = without_comment(line).trim();
        self.commas.see(line, ',');
        self.points.see(line, '.');
        self.single_numbers =
            self.single_numbers && !line.ends_with(',') && parse_number(&line.replacen(',', ".", 1)).is_some();
    }

    pub fn number(&mut self, cell: &str) -> Result<f64, String> {
        let value = match self.stated {
            Some(DecimalMark::Comma) => {
                ungrouped(cell, '.', ',').and_then(|text| parse_number(&text.replace(',', ".")))
            }
            _ if !cell.contains(',') => parse_number(cell),
            Some(DecimalMark::Point) => ungrouped(cell, ',', '.').and_then(|text| parse_number(&text)),
            None => {
                self.read_a_decimal_comma = true;
                parse_number(&cell.replace(',', "."))
            }
        };
        value.ok_or_else(|| {
            let other_marks_would_do =
                cell.split_whitespace().all(looks_numeric) && (cell.contains([',', '.']) || self.commas.seen);
            match cell {
                "" => "the cell is empty".into(),
                _ if other_marks_would_do => {
                    format!("{} is not a number as read; check the separator and --decimal point|comma", quoted(cell))
                }
                _ => format!("{} is not a number", quoted(cell)),
            }
        })
    }

    /// Why the numbers read could as well be others.
    pub fn doubt(&self) -> Option<&'static str> {
        let commas_split = self.separator == Separator::Comma && !self.read_a_decimal_comma;
        if self.stated.is_some() || (commas_split && self.has_header) {
            None
        } else if commas_split && self.commas.seen && (self.single_numbers || self.commas.may_group()) {
            Some(
                "its commas may split the numbers or be part of them; add --decimal point if they split them, \
                 or --decimal comma if 1,500 is one and a half",
            )
        } else if self.read_a_decimal_comma && (self.commas.may_group() || self.points.may_group()) {
            Some(
                "its marks may group thousands; add --decimal point if 1,000 is a thousand, \
                 or --decimal comma if 1.000 is",
            )
        } else {
            None
        }
    }
}
