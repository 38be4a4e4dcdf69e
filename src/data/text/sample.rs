//! A file's first lines, cut by the separator that suits them best.

use super::number::{looks_numeric, marks_a_lost_value};
use super::records::{Records, Separator};
use super::{DecimalMark, TextOptions};
use crate::data::{Content, FileFormat, Lines};
use crate::error::{Error, Result};
use crate::words::quoted;

/// Enough rows of numbers to outvote a title that has a number in it...
const SAMPLED_ROWS: usize = 50;
/// ...unless they are very long.
const SAMPLED_BYTES: usize = 1 << 20;
/// Follows each of a line's cells. No text has it.
const CELL_END: char = '\0';

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    Number,
    /// Empty, or a mark for a lost value.
    Gap,
    Word,
}

#[derive(Default)]
pub struct Line {
    pub number: u64,
    /// For messages.
    pub quote: String,
    cells: String,
    /// Up to the last cell that is not empty.
    pub kinds: Vec<Cell>,
    pub is_comment: bool,
    /// Only the first cell is quoted, as R writes a row's name.
    pub quotes_its_name: bool,
    pub has_tabs: bool,
}

impl Line {
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.split_terminator(CELL_END)
    }

    pub fn first(&self) -> &str {
        self.cells().next().unwrap_or("")
    }

    pub fn filled(&self) -> usize {
        self.kinds.len()
    }

    pub fn has(&self, kind: Cell) -> bool {
        !self.is_comment && self.kinds.contains(&kind)
    }

    /// Whether the cells from `first` on are `0,1,..`, as pandas calls columns that have no names.
    pub fn numbers_the_columns(&self, first: usize) -> bool {
        self.cells().skip(first).zip(0u64..).all(|(cell, number)| cell == number.to_string())
    }

    /// The error for a line that could be either.
    pub fn header_or_row(&self, file: &str) -> Error {
        let problem = format!("{} could be a header or a row; add --header or --no-header", self.quote);
        Error::file(format_args!("{file}, line {}", self.number), problem)
    }

    /// Returns the new number of cells.
    pub fn with_empty_first_cell(&mut self) -> usize {
        self.cells.insert(0, CELL_END);
        self.filled() + 1
    }

    /// For the name of the only column, which may have spaces in it.
    pub fn join_cells(&mut self) {
        self.cells = self.cells.replace(CELL_END, " ").trim().into();
    }
}

/// The first lines. They end early at a quote that is never closed, which reading the rows will report.
fn sample(content: &Content, separator: Separator, options: &TextOptions) -> Result<Vec<Line>> {
    let mut records = Records::new(Lines::new(&content.name, content.cursor()), separator, options.has_comments());
    let (mut sample, mut rows, mut bytes) = (Vec::<Line>::new(), 0, 0);
    while rows < SAMPLED_ROWS && (bytes < SAMPLED_BYTES || sample.len() < 3) && records.advance()? {
        let (text, number, is_comment) = (records.lines.line().trim(), records.lines.number, records.is_comment());
        if text.contains(CELL_END) {
            let problem =
                "this is not text in UTF-8, or in UTF-16 with a byte order mark; name its format with --input-format";
            return Err(records.lines.error(problem));
        }
        let (quotes_its_name, has_tabs) =
            (text.starts_with('"') && !text.ends_with('"'), records.lines.line().contains('\t'));
        let mut line = Line { number, quote: quoted(text), is_comment, quotes_its_name, has_tabs, ..Line::default() };
        let mut cells = 0;
        let outcome = records.each_cell(|cell| {
            let cell = if is_comment && cells == 0 { cell.trim_start_matches(['#', ' ']) } else { cell };
            if !cell.is_empty() {
                line.kinds.resize(cells, Cell::Gap);
                let other = if marks_a_lost_value(cell) { Cell::Gap } else { Cell::Word };
                line.kinds.push(if looks_numeric(cell) { Cell::Number } else { other });
            } else if is_comment && separator == Separator::Blanks {
                return Ok(());
            }
            line.cells.push_str(cell);
            line.cells.push(CELL_END);
            cells += 1;
            Ok(())
        });
        (rows, bytes) =
            (rows + usize::from(line.has(Cell::Number)), bytes + if is_comment { 0 } else { line.cells.len() });
        // Of comments in a row, only the last can be a header.
        sample.pop_if(|above| above.is_comment && is_comment);
        sample.extend((line.filled() > 0 || cells == 1).then_some(line));
        if outcome.is_err() {
            break;
        }
    }
    Ok(sample)
}

/// Whether tabs mark empty cells, and do not only line the cells up: some row has as many as all others, and no gap.
fn tabs_keep_places(lines: &[Line]) -> bool {
    let rows = || lines.iter().filter(|line| line.has_tabs && !line.is_comment);
    let is_full = |line: &Line| !line.cells().any(str::is_empty);
    let width = rows().find(|line| is_full(line)).map(Line::filled);
    !rows().all(is_full) && rows().all(|line| Some(line.cells().count()) == width)
}

/// Whether the header, which is the line above the first number, and all below it have the same several cells.
fn cuts_alike(lines: &[Line], is_split: impl Fn(&&Line) -> bool) -> bool {
    let lines: Vec<&Line> = lines.iter().filter(|line| !line.is_comment).collect();
    let Some(first_row) = lines.iter().position(|line| line.has(Cell::Number)) else { return false };
    let width = lines[first_row].cells().count();
    width > 1 && lines[first_row.saturating_sub(1)..].iter().all(|line| is_split(line) && line.cells().count() == width)
}

/// A separator that cuts the header and every row alike wins. Failing that, the best gives the most rows of several
/// cells with a number among them.
pub fn sample_by_best_separator(
    content: &Content,
    format: FileFormat,
    options: &TextOptions,
) -> Result<(Separator, Vec<Line>)> {
    let start = content.part(0..content.length.min(SAMPLED_BYTES as u64));
    let bytes = start.first(start.length)?;
    let mut best = Separator::Blanks;
    let mut best_score = (false, 0);
    for separator in [Separator::Semicolon, Separator::Tab, Separator::Comma, Separator::Blanks] {
        // Nothing beats a separator that cuts alike, and one that is not there cuts nothing.
        if best_score.0 || (separator != Separator::Blanks && !bytes.contains(&separator.byte())) {
            continue;
        }
        let lines = sample(&start, separator, options)?;
        let is_split = |line: &&Line| match separator {
            Separator::Tab | Separator::Blanks => {
                !line.cells().any(|cell| cell.starts_with([',', ';']) || cell.ends_with([',', ';']))
            }
            Separator::Comma if options.decimal == Some(DecimalMark::Comma) => {
                line.has_tabs || line.quote.contains(", ") || line.quote.contains("\",")
            }
            _ => true,
        };
        let rows = lines
            .iter()
            .filter(|line| line.has(Cell::Number) && line.cells().nth(1).is_some())
            .filter(is_split)
            .count();
        let is_loose = separator == Separator::Tab && format != FileFormat::Tsv && !tabs_keep_places(&lines);
        // Between separators that both cut alike, the rarer one in text is meant, however many numbers the other finds.
        let score = if rows > 0 && cuts_alike(&lines, is_split) { (true, 0) } else { (false, rows) };
        if score > best_score {
            best = if is_loose { Separator::Blanks } else { separator };
            best_score = score;
        }
    }
    Ok((best, sample(content, best, options)?))
}
