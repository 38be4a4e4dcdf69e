//! Finds a text file's separator, its header, and the line where its numbers start.

use super::cells::{Length, Separator, is_ignored, looks_numeric, marks_a_lost_value};
use super::{Content, DecimalMark, Lines};
use crate::error::Result;
use crate::words::quoted;

/// Enough lines of numbers to outvote a title that has a number in it...
const SAMPLED_ROWS: usize = 50;
/// ...unless they are very long.
const SAMPLED_BYTES: usize = 1 << 20;
const MOST_QUOTED_LINES: usize = 5;

/// The lines above the numbers, the header among them.
#[derive(Debug, Clone, Default)]
pub struct Skipped {
    pub count: u64,
    /// The first few, in quotes.
    pub quotes: Vec<String>,
}

pub struct Layout {
    pub separator: Separator,
    pub first_line: u64,
    /// Cells in the first row.
    pub width: usize,
    pub header: Option<Vec<String>>,
    pub skipped: Skipped,
}

/// The last of the most frequent items, since titles come first.
fn commonest<T: PartialEq>(items: &[T]) -> Option<&T> {
    items.iter().max_by_key(|&item| items.iter().filter(|&other| other == item).count())
}

impl Layout {
    pub fn find(content: &Content, decimal: Option<DecimalMark>) -> Result<Self> {
        let Sample { lines: sample, separators } = sample(content, decimal)?;
        let separator = commonest(&separators).copied().unwrap_or(Separator::Space);
        let numeric_cells = |line: &str| -> Vec<bool> {
            separator.split(line).take(Length::of(separator.split(line)).filled).map(looks_numeric).collect()
        };
        let patterns: Vec<Vec<bool>> =
            sample.iter().map(|(_, line)| numeric_cells(line)).filter(|pattern| pattern.contains(&true)).collect();
        let Some(usual) = commonest(&patterns) else {
            return Err(content.error(sample.last().map_or("holds no numbers".into(), |(number, line)| {
                format!(
                    "holds no numbers split by commas, semicolons, tabs or spaces; line {number} is {}",
                    quoted(line)
                )
            })));
        };
        // A row with a typing slip still counts as one, so that it is reported and not skipped.
        let is_row = |line: &str| {
            let pattern = numeric_cells(line);
            let only_numbers = separator.split(line).all(|cell| looks_numeric(cell) || marks_a_lost_value(cell));
            only_numbers || pattern == *usual || (pattern.len() == usual.len() && pattern[0] && usual[0])
        };
        let (above, rows) = sample.split_at(sample.iter().position(|(_, line)| is_row(line)).unwrap_or(0));
        let (first_line, first_row) = &rows[0];

        let first = Length::of(separator.split(first_row));
        let width = first.nearest_to(usual.len());
        let header = above.last().and_then(|(_, line)| {
            // Over columns split by tabs, names may still be split by spaces.
            let mut ways = [separator].into_iter().chain((separator == Separator::Tab).then_some(Separator::Space));
            let names = ways.find_map(|way| {
                let count = Length::of(way.split(line)).filled;
                (width..=first.all).contains(&count).then(|| way.split(line).take(count).map(String::from).collect())
            });
            // One column's name may have spaces in it.
            names.or_else(|| (first.all == 1).then(|| vec![line.trim().trim_matches('"').into()]))
        });
        let quotes = above.iter().take(MOST_QUOTED_LINES).map(|(_, line)| quoted(line.trim())).collect();
        let skipped = Skipped { count: above.len() as u64, quotes };
        Ok(Self { separator, first_line: *first_line, width: header.as_ref().map_or(width, Vec::len), header, skipped })
    }
}

/// The start of a file.
struct Sample {
    /// The lines that are not ignored, with their numbers.
    lines: Vec<(u64, String)>,
    /// Of the lines that have a number in them.
    separators: Vec<Separator>,
}

fn sample(content: &Content, decimal: Option<DecimalMark>) -> Result<Sample> {
    let mut lines = Lines::new(&content.name, content.rewound()?);
    let (mut sample, mut separators, mut rows, mut bytes) = (Vec::new(), Vec::new(), 0, 0);
    while rows < SAMPLED_ROWS && (bytes < SAMPLED_BYTES || sample.len() < 3) && lines.advance()? {
        let line = lines.line();
        if line.contains('\0') {
            return Err(lines.error(
                "this is not text in UTF-8, or in UTF-16 with a byte order mark; name its format with --input-format",
            ));
        } else if is_ignored(line) {
            continue;
        }
        let separator = Separator::of(line, decimal);
        if separator.unwrap_or(Separator::Space).split(line).any(looks_numeric) {
            separators.extend(separator);
            rows += 1;
        }
        bytes += line.len();
        sample.push((lines.number, line.to_owned()));
    }
    Ok(Sample { lines: sample, separators })
}
