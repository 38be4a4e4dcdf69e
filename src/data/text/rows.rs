//! Reads the rows of a text file whose layout is settled.

use super::TextOptions;
use super::columns::Columns;
use super::layout::Layout;
use super::number::{Marks, is_bare_whole_number, is_missing, looks_numeric};
use super::records::{Records, Separator};
use crate::data::tensor::Parsed;
use crate::data::{Content, Lines, Tensor};
use crate::error::{Error, Result, invalid};
use crate::note::NoteCode;
use crate::number::Dtype;
use crate::words::{counted, quoted};

/// How often something happened, and on which line first.
#[derive(Default)]
struct Occurrences {
    count: u64,
    first_line: u64,
}

impl Occurrences {
    fn add(&mut self, line: u64) {
        self.count += 1;
        self.first_line = if self.count == 1 { line } else { self.first_line };
    }

    fn append(&mut self, later: Self, renumbered: impl Fn(u64) -> u64) {
        if self.count == 0 && later.count > 0 {
            self.first_line = renumbered(later.first_line);
        }
        self.count += later.count;
    }
}

pub struct Rows {
    pub values: Parsed,
    /// It shows that a first row of `0,1` is not the header that pandas writes above floats.
    pub has_bare_whole_number: bool,
    lines_before: u64,
    last_line: u64,
    count: u64,
    is_rectangular: bool,
    has_comments: bool,
    marks: Marks,
    missing: Occurrences,
    empty_rows: Occurrences,
    /// Comments that would do as rows.
    hidden_rows: Occurrences,
}

/// What stays the same from row to row.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub file: &'a str,
    pub layout: &'a Layout,
    pub columns: &'a Columns,
    pub options: &'a TextOptions,
    pub wanted_type: Option<Dtype>,
}

impl Rows {
    pub fn new(reading: Reading<'_>) -> Self {
        Self {
            values: Parsed::for_type(reading.file, reading.wanted_type),
            has_bare_whole_number: false,
            lines_before: 0,
            last_line: 0,
            count: 0,
            is_rectangular: true,
            has_comments: false,
            marks: Marks::new(reading.options.decimal),
            missing: Occurrences::default(),
            empty_rows: Occurrences::default(),
            hidden_rows: Occurrences::default(),
        }
    }

    /// For a part that is read before its turn. Of any but the first, it is known only that it lies below the header.
    pub fn of_a_part(reading: Reading<'_>, is_first: bool) -> Self {
        let lines_before = if is_first { 0 } else { reading.layout.first_line };
        let whole = Self::new(reading);
        Self { values: whole.values.kept_in_memory(), lines_before, last_line: lines_before, ..whole }
    }

    pub fn has_passed_the_header(&self, reading: Reading<'_>) -> bool {
        self.last_line >= reading.layout.first_line
    }

    /// Takes in the part that comes next.
    pub fn append(&mut self, part: Self) -> Result<()> {
        let renumbered = |line: u64| line - part.lines_before + self.last_line;
        self.missing.append(part.missing, renumbered);
        self.empty_rows.append(part.empty_rows, renumbered);
        self.hidden_rows.append(part.hidden_rows, renumbered);
        self.last_line = renumbered(part.last_line);
        self.count += part.count;
        self.has_bare_whole_number |= part.has_bare_whole_number;
        self.is_rectangular &= part.is_rectangular;
        self.has_comments |= part.has_comments;
        self.marks.append(&part.marks);
        self.values.append(&part.values)
    }

    /// Reads the lines that come next.
    pub fn read(&mut self, content: &Content, reading: Reading<'_>) -> Result<()> {
        let mut lines = Lines::new(&content.name, content.cursor());
        lines.number = self.last_line;
        let mut records = Records::new(lines, reading.layout.separator, reading.options.has_comments());
        while !self.has_bare_whole_number && records.advance()? {
            if records.is_comment() || records.lines.number < reading.layout.first_line {
                self.pass_over(&mut records, reading)?;
            } else {
                self.add_row(&mut records, reading)?;
            }
        }
        // The count has gone one past the end.
        self.last_line = records.lines.number.saturating_sub(1);
        self.has_comments |= records.has_cut_a_comment;
        Ok(())
    }

    fn pass_over(&mut self, records: &mut Records, Reading { layout, columns, .. }: Reading<'_>) -> Result<()> {
        let line = records.lines.number;
        let is_comment = records.is_comment();
        let mut cells = 0;
        let mut has_number = false;
        records.each_cell(|cell| {
            has_number |= columns.contains(cells) && looks_numeric(cell);
            cells += 1;
            Ok(())
        })?;
        self.has_comments |= is_comment;
        let is_below_header = layout.header.as_ref().is_none_or(|header| line > header.number);
        // With only numbers in every row, no row can start with #.
        if is_comment && is_below_header && cells == layout.width && has_number && !columns.contains(0) {
            self.hidden_rows.add(line);
        }
        Ok(())
    }

    #[inline]
    fn add_row(&mut self, records: &mut Records, reading: Reading<'_>) -> Result<()> {
        let Reading { file, layout, columns, options, .. } = reading;
        let (line, width) = (records.lines.number, layout.width);
        if layout.separator == Separator::Comma && !columns.has_header {
            self.marks.see_comma_separated(records.lines.line());
        }
        let mut cells = 0;
        // Empty cells wait, since at the end of a row they may be only a trailing separator.
        let mut filled = 0;
        records.each_cell(
            #[inline(always)]
            |cell| {
                if layout.separator != Separator::Comma && !columns.contains(cells) {
                    self.marks.see_other(cell);
                }
                if !cell.is_empty() {
                    self.has_bare_whole_number |= layout.header_may_be_a_row && is_bare_whole_number(cell);
                    self.add_empty_cells(reading, line, filled..cells)?;
                    self.add_cell(reading, line, cells, cell)?;
                    filled = cells + 1;
                }
                cells += 1;
                Ok(())
            },
        )?;
        if filled == 0 && (cells > 1 || width > 1) {
            self.empty_rows.add(line);
            return Ok(());
        }
        let length = if (filled..=cells).contains(&width) { width } else { filled };
        self.add_empty_cells(reading, line, filled..length)?;
        self.is_rectangular &= length == width;
        if !self.is_rectangular && (columns.has_header || options.needs_rectangle || options.column.is_some()) {
            let model = if columns.has_header { "the header" } else { "the first row" };
            let problem = format!("the row has {}, but {model} has {width}", counted(length as u64, "cell"));
            return Err(cell_error(file, line, length.min(width), &problem));
        }
        self.count += 1;
        Ok(())
    }

    #[inline(always)]
    fn add_cell(&mut self, reading: Reading<'_>, line: u64, index: usize, cell: &str) -> Result<()> {
        if !reading.columns.contains(index) {
            return Ok(());
        }
        match self.marks.number(cell) {
            Some(value) => self.values.push_written(value, cell),
            None => self.add_other_cell(reading, line, index, cell),
        }
    }

    #[inline(always)]
    fn add_empty_cells(&mut self, reading: Reading<'_>, line: u64, indices: std::ops::Range<usize>) -> Result<()> {
        for index in indices.filter(|&index| reading.columns.contains(index)) {
            self.add_other_cell(reading, line, index, "")?;
        }
        Ok(())
    }

    #[cold]
    fn add_other_cell(&mut self, reading: Reading<'_>, line: u64, index: usize, cell: &str) -> Result<()> {
        if is_missing(cell) {
            self.missing.add(line);
            return if reading.options.skip_missing { Ok(()) } else { self.values.push(f64::NAN) };
        }
        let error = |problem: String| cell_error(reading.file, line, index, &problem);
        let Some(advice) = reading.columns.advice.as_ref().filter(|_| self.count == 0) else {
            return Err(error(not_a_number(cell)));
        };
        let error = error(format!("{}; if only one column is meant, {advice}", not_a_number(cell)));
        Err(if reading.options.one_column_would_do { invalid!("{error}") } else { error })
    }

    /// Refuses a file that could as well be read another way, and names the flag that decides.
    pub fn refuse_doubts(&self, file: &str, layout: &Layout, options: &TextOptions) -> Result<()> {
        if let Some(doubt) = self.marks.doubt() {
            return Err(invalid!("{file}: {doubt}"));
        } else if let Some(header) = layout.header.as_ref().filter(|_| layout.is_header_in_doubt) {
            return Err(header.header_or_row(file));
        } else if self.hidden_rows.count > 0 && options.comments.is_none() {
            let problem = "it starts with #, but has the cells of a row; add --comments if such lines are comments, \
                           or --no-comments if they are rows";
            return Err(Error::file(format_args!("{file}, line {}", self.hidden_rows.first_line), problem));
        }
        Ok(())
    }

    pub fn into_tensor(self, file: &str, layout: &Layout, columns: &Columns, options: &TextOptions) -> Result<Tensor> {
        let cols = columns.count as u64;
        let is_whole = self.is_rectangular && self.values.count() == self.count * cols && options.column.is_none();
        let is_table = is_whole && (options.needs_rectangle || (self.count > 1 && cols > 1));
        let shape = if is_table { vec![self.count, cols] } else { vec![self.values.count()] };
        let mut tensor = self.values.into_tensor(shape)?;
        tensor.is_whole_file = columns.count == layout.width && layout.skipped.is_empty() && !self.has_comments;
        tensor.skipped_line = layout.skipped.last().cloned();
        tensor.notes = layout_notes(file, layout, cols > 1 && !options.all_columns);
        let fate_of_missing = if options.skip_missing { "left out" } else { "read as NaN" };
        for (code, occurrences, noun, fate) in [
            (NoteCode::MissingValues, self.missing, "missing value", fate_of_missing),
            (NoteCode::EmptyRows, self.empty_rows, "empty row", "left out; write NA for a missing value"),
            (NoteCode::CommentRows, self.hidden_rows, "# line", "left out as comments"),
        ] {
            if let Occurrences { count: count @ 1.., first_line } = occurrences {
                let message = format!("{file} has {}, first on line {first_line}: {fate}", counted(count, noun));
                tensor.notes.push((code, message));
            }
        }
        Ok(tensor)
    }
}

fn not_a_number(cell: &str) -> String {
    if cell.contains([',', '.']) && cell.split_whitespace().all(looks_numeric) {
        format!("{} is not a number as read; check the separator and --decimal point|comma", quoted(cell))
    } else {
        format!("{} is not a number", quoted(cell))
    }
}

fn cell_error(file: &str, line: u64, index: usize, problem: &str) -> Error {
    Error::file(format_args!("{file}, line {line}, column {}", index + 1), problem)
}

fn layout_notes(file: &str, layout: &Layout, mixes_columns: bool) -> Vec<(NoteCode, String)> {
    const MOST_QUOTED: usize = 5;
    let mut notes = Vec::new();
    if let count @ 1.. = layout.skipped.len() {
        let (quotes, more) =
            (layout.skipped[..count.min(MOST_QUOTED)].join(", "), if count > MOST_QUOTED { ", ..." } else { "" });
        notes.push((
            NoteCode::SkippedLines,
            format!("skipped {} above the numbers in {file}: {quotes}{more}", counted(count as u64, "line")),
        ));
    }
    if layout.has_row_names {
        notes.push((NoteCode::RowNames, format!("the first column of {file} names the rows, so it is left out")));
    }
    if let Some(comment) = layout.header.as_ref().filter(|header| header.is_comment && mixes_columns) {
        notes.push((
            NoteCode::CommentHeader,
            format!("all columns are read; if {} names them, --column chooses one", comment.quote),
        ));
    }
    notes
}
