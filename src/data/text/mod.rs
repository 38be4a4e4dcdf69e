//! Delimited text, as people save and type it.
//!
//! The first lines settle the [`Layout`]. Then the file is read once, and what could be read two ways is an error.

mod layout;
mod number;
mod records;
mod sample;

use layout::Layout;
pub use number::{DecimalMark, parse_number};
use number::{Marks, is_bare_whole_number, is_missing, looks_numeric};
use records::{Records, Separator};

use super::tensor::Parsed;
use super::{Content, FileFormat, Lines, Tensor};
use crate::error::{Error, Result, invalid};
use crate::number::Dtype;
use crate::words::{alternatives, counted, quoted};

/// What is written for an empty tensor. Any other file without numbers is taken for a mistake.
pub const NO_VALUES: &str = "# no values";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct TextOptions {
    pub column: Option<String>,
    pub decimal: Option<DecimalMark>,
    /// Whether the first row is a header. `None` goes by what it holds.
    pub header: Option<bool>,
    pub no_comments: bool,
    pub skip_missing: bool,
    /// Whether several named columns are all wanted, instead of a choice to make.
    pub all_columns: bool,
    /// Whether rows of different lengths are an error even without a header.
    pub needs_rectangle: bool,
}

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
}

pub fn read(
    content: &Content,
    format: FileFormat,
    wanted_type: Option<Dtype>,
    options: &TextOptions,
) -> Result<Tensor> {
    if content.first(64)?.trim_ascii() == NO_VALUES.as_bytes() {
        return Parsed::new(&content.name).into_tensor(vec![0]);
    }
    let layout = Layout::find(content, format, options)?;
    let (file, width, header_line) =
        (&content.name, layout.width, layout.header.as_ref().map_or(0, |header| header.number));
    let wanted = match &options.column {
        Some(column) => column_index(file, &layout, column).map(|index| index..index + 1)?,
        None => usize::from(layout.has_row_names)..usize::MAX,
    };
    let columns = wanted.end.min(width) - wanted.start;
    // A comment that has a row's number of words may be only a remark, so it binds nothing unless it is used.
    let has_header = layout.header.as_ref().is_some_and(|header| !header.is_comment || options.column.is_some());
    let is_only_numbered = layout.header.as_ref().is_some_and(|header| header.numbers_the_columns(wanted.start));
    if has_header && !is_only_numbered && columns > 1 && !options.all_columns {
        return Err(invalid!("{file} has several columns; choose one with --column: {}", column_names(&layout)));
    }

    let mut records = Records::new(Lines::new(file, content.cursor()), layout.separator, !options.no_comments);
    let (mut values, mut marks) = (Parsed::for_type(file, wanted_type), Marks::new(options.decimal));
    let [mut missing, mut hidden_rows, mut empty_rows] = std::array::from_fn(|_| Occurrences::default());
    let (mut rows, mut is_rectangular) = (0, true);
    while records.advance()? {
        let (line, is_comment) = (records.lines.number, records.is_comment());
        if is_comment || line < layout.first_line {
            let (mut cells, mut has_number) = (0, false);
            records.each_cell(|cell| {
                (cells, has_number) = (cells + 1, has_number || (wanted.contains(&cells) && looks_numeric(cell)));
                Ok(())
            })?;
            if is_comment && line > header_line && cells == width && has_number {
                hidden_rows.add(line);
            }
            continue;
        } else if layout.separator == Separator::Comma && !has_header {
            marks.see_comma_separated(records.lines.line());
        }
        let mut add = |marks: &mut Marks, index: usize, cell: &str| match marks.number(cell) {
            Some(value) => values.push_written(value, cell),
            None if is_missing(cell) => {
                missing.add(line);
                if options.skip_missing { Ok(()) } else { values.push(f64::NAN) }
            }
            None => Err(cell_error(file, line, index, &not_a_number(cell))),
        };
        // Empty cells wait, since at the end of a row they may be only a trailing separator.
        let (mut cells, mut filled, mut has_whole_number) = (0, 0, false);
        records.each_cell(|cell| {
            if layout.separator != Separator::Comma && !wanted.contains(&cells) {
                marks.see_other(cell);
            }
            cells += 1;
            if !cell.is_empty() {
                has_whole_number |= layout.header_may_be_a_row && is_bare_whole_number(cell);
                for index in std::mem::replace(&mut filled, cells).max(wanted.start)..cells.min(wanted.end) {
                    add(&mut marks, index, if index + 1 == cells { cell } else { "" })?;
                }
            }
            Ok(())
        })?;
        if has_whole_number {
            return read(content, format, wanted_type, &TextOptions { header: Some(false), ..options.clone() });
        } else if filled == 0 && (cells > 1 || width > 1) {
            empty_rows.add(line);
            continue;
        }
        let length = if (filled..=cells).contains(&width) { width } else { filled };
        (filled.max(wanted.start)..length.min(wanted.end)).try_for_each(|index| add(&mut marks, index, ""))?;
        is_rectangular &= length == width;
        if !is_rectangular && (has_header || options.needs_rectangle || options.column.is_some()) {
            let model = if has_header { "the header" } else { "the first row" };
            let problem = format!("the row has {}, but {model} has {width}", counted(length as u64, "cell"));
            return Err(cell_error(file, line, length.min(width), &problem));
        }
        rows += 1;
    }
    if let Some(doubt) = marks.doubt() {
        return Err(invalid!("{file}: {doubt}"));
    } else if values.has_misfit {
        return read(content, format, None, options);
    }

    let is_whole = is_rectangular && values.count() == rows * columns as u64 && options.column.is_none();
    let is_table = is_whole && (options.needs_rectangle || (rows > 1 && columns > 1));
    let shape = if is_table { vec![rows, columns as u64] } else { vec![values.count()] };
    let mut tensor = values.into_tensor(shape)?;
    tensor.notes = layout_notes(file, &layout, columns > 1 && !options.all_columns);
    for (code, occurrences, noun, fate) in [
        ("missing-values", missing, "missing value", if options.skip_missing { "left out" } else { "read as NaN" }),
        ("empty-rows", empty_rows, "empty row", "left out; write NA for a missing value"),
        ("comment-rows", hidden_rows, "# line", "left out as comments; --no-comments reads them as rows"),
    ] {
        if let Occurrences { count: count @ 1.., first_line } = occurrences {
            tensor
                .notes
                .push((code, format!("{file} has {}, first on line {first_line}: {fate}", counted(count, noun))));
        }
    }
    Ok(tensor)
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

fn layout_notes(file: &str, layout: &Layout, mixes_columns: bool) -> Vec<(&'static str, String)> {
    const MOST_QUOTED: usize = 5;
    let mut notes = Vec::new();
    if let count @ 1.. = layout.skipped.len() {
        let (quotes, more) =
            (layout.skipped[..count.min(MOST_QUOTED)].join(", "), if count > MOST_QUOTED { ", ..." } else { "" });
        notes.push((
            "skipped-lines",
            format!("skipped {} above the numbers in {file}: {quotes}{more}", counted(count as u64, "line")),
        ));
    }
    if layout.has_row_names {
        notes.push(("row-names", format!("the first column of {file} names the rows, so it is left out")));
    }
    if let Some(comment) = layout.header.as_ref().filter(|header| header.is_comment && mixes_columns) {
        notes.push((
            "comment-header",
            format!("all columns are read; if {} names them, --column chooses one", comment.quote),
        ));
    }
    notes
}

fn column_names(layout: &Layout) -> String {
    const MOST_LISTED: usize = 30;
    let first = usize::from(layout.has_row_names);
    let names =
        layout.header.iter().flat_map(sample::Line::cells).take(layout.width.min(MOST_LISTED)).skip(first).map(quoted);
    alternatives(names.chain([format!("a number from {} to {}", first + 1, layout.width)]))
}

/// A name as it is written comes first, then a number, then a name in any case.
fn column_index(file: &str, layout: &Layout, wanted: &str) -> Result<usize> {
    let named = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
        let names = layout.header.iter().flat_map(sample::Line::cells).take(layout.width);
        names.enumerate().filter(|(_, name)| matches(name)).map(|(index, _)| index).collect()
    };
    let numbers = 1 + usize::from(layout.has_row_names)..=layout.width;
    let numbered = wanted.parse().ok().filter(|number| numbers.contains(number)).map(|number| number - 1);
    let in_any_case = named(&|name| name.to_lowercase() == wanted.trim().to_lowercase());
    match [named(&|name| name == wanted), numbered.into_iter().collect(), in_any_case]
        .iter()
        .find(|found| !found.is_empty())
    {
        Some(found) if found.len() == 1 => Ok(found[0]),
        Some(_) => Err(invalid!("--column: {file} has several columns named {}; give its number", quoted(wanted))),
        None => {
            let may_be_higher = layout.skipped.len() > usize::from(layout.header.is_some());
            let hint = if may_be_higher { "; only the last line above the numbers can be a header" } else { "" };
            Err(invalid!("--column: {file} has no column {}; use {}{hint}", quoted(wanted), column_names(layout)))
        }
    }
}
