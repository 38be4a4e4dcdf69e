//! Finds, among a file's first lines, its header and where its rows start.

use super::TextOptions;
use super::number::is_bare_whole_number;
use super::records::Separator;
use super::sample::{Cell, Line, sample_by_best_separator};
use crate::data::{Content, FileFormat};
use crate::error::Result;

pub struct Layout {
    pub separator: Separator,
    /// Of the first row.
    pub first_line: u64,
    /// Cells in a row, with any row name.
    pub width: usize,
    pub header: Option<Line>,
    pub has_row_names: bool,
    /// The header is `0,1,..`, which a whole number in any row would show to be a row itself.
    pub header_may_be_a_row: bool,
    /// Unless such a number turns up, the user must say which it is.
    pub is_header_in_doubt: bool,
    /// The lines above the first row.
    pub skipped: Vec<String>,
}

/// The index of the first line that holds what a row does, if any line could be one.
fn first_row(lines: &[Line]) -> Option<usize> {
    let numeric = || lines.iter().filter(|line| line.has(Cell::Number));
    // The last of the commonest, since titles come first.
    let usual = numeric().max_by_key(|line| numeric().filter(|other| other.kinds == line.kinds).count());
    let usual = usual.or(lines.last().filter(|line| !line.has(Cell::Word)))?;
    let names_a_number =
        |line: &Line| line.kinds.iter().zip(&usual.kinds).any(|kinds| kinds == (&Cell::Word, &Cell::Number));
    // A row with a typing slip still counts as one, so that it is reported and not skipped.
    let starts_alike = |line: &Line| [line, usual].iter().all(|line| line.kinds.first() == Some(&Cell::Number));
    let is_row = |line: &Line| {
        let is_alike = line.kinds == usual.kinds || (line.filled() == usual.filled() && starts_alike(line));
        is_alike || (line.has(Cell::Number) && !line.has(Cell::Word))
    };
    let first = lines.iter().position(is_row)?;
    // Rows with gaps may lie between that one and the names.
    let width = lines[first].cells().count();
    Some(match lines[..first].iter().rposition(|line| names_a_number(line) || line.cells().count() != width) {
        Some(names) if lines[names].filled() + 1 >= width && names_a_number(&lines[names]) => names + 1,
        _ => lines[..first].iter().rposition(|line| line.has(Cell::Word)).map_or(0, |words| words + 1),
    })
}

/// The index of the header of a table of this width, where the flags or the lines leave no doubt which it is. Every
/// line below it is then a row, however odd, so that it is read or reported and never skipped.
fn evident_header(lines: &[Line], first_row: usize, width: usize, options: &TextOptions) -> Option<usize> {
    let above = &lines[..first_row];
    let wanted = options.column.as_deref().filter(|wanted| wanted.parse::<usize>().is_err());
    let names_the_column =
        |line: &Line| line.cells().any(|cell| wanted.is_some_and(|wanted| cell.eq_ignore_ascii_case(wanted)));
    let is_as_wide = |line: &Line| line.filled() == width;
    let is_only_names = |line: &Line| is_as_wide(line) && !line.has(Cell::Number);
    if let Some(named) = above.iter().rposition(|line| is_as_wide(line) && names_the_column(line)) {
        return Some(named);
    } else if options.header == Some(true) && width > 1 {
        return above.iter().position(is_only_names);
    }
    // Below a line of names, another could be the real header under a title. Not so one with a number in it, nor any
    // in a table whose rows have words of their own.
    let holds_a_digit = |cell: &str| cell.contains(|digit: char| digit.is_ascii_digit());
    let could_be_a_row = |line: &Line| {
        is_as_wide(line)
            && (line.has(Cell::Number)
                || line.cells().take(width).all(holds_a_digit)
                || lines[first_row].has(Cell::Word))
    };
    above.windows(2).position(|pair| is_only_names(&pair[0]) && could_be_a_row(&pair[1]))
}

/// Whether `header` is one cell short because the rows start with names, and not because it is only a title.
fn leaves_out_row_names(header: &Line, rows: &[Line], separator: Separator) -> bool {
    let numbers: Option<Vec<i64>> = rows.iter().map(|row| row.first().parse().ok()).collect();
    let counts_from =
        |numbers: &[i64], from| numbers.len() > 1 && numbers.iter().zip(from..).all(|(&found, next)| found == next);
    let is_no_phrase =
        header.filled() > 1 && (separator != Separator::Blanks || header.has_tabs) && !header.quote.contains(", ");
    let are_names = rows.iter().all(|row| row.quotes_its_name || row.kinds.first() == Some(&Cell::Word))
        || numbers.is_some_and(|numbers| is_no_phrase || counts_from(&numbers, 0) || counts_from(&numbers, 1));
    are_names && rows.first().is_some_and(|row| header.cells().count() + 1 == row.cells().count())
}

impl Layout {
    pub fn find(content: &Content, format: FileFormat, options: &TextOptions) -> Result<Self> {
        let (separator, sample) = sample_by_best_separator(content, format, options)?;
        let (comments, mut lines): (Vec<Line>, Vec<Line>) = sample.into_iter().partition(|line| line.is_comment);
        let mut first = first_row(&lines).ok_or_else(|| {
            let last = lines.last().map(|line| {
                format!(" split by commas, semicolons, tabs or spaces; line {} is {}", line.number, line.quote)
            });
            content.error(format_args!("holds no numbers{}", last.unwrap_or_default()))
        })?;
        first += usize::from(
            lines[first].numbers_the_columns(0) && leaves_out_row_names(&lines[first], &lines[first + 1..], separator),
        );
        let (widest, all_cells) =
            (lines[first..].iter().map(Line::filled).max().unwrap_or(0), lines[first].cells().count());
        let mut width = widest.clamp(1, all_cells);

        let is_a_place = |wanted: &&str| wanted.parse().is_ok_and(|place: usize| (1..=width).contains(&place));
        let wanted_name = options.column.as_deref().filter(|wanted| !is_a_place(wanted));
        let names_the_column = |line: &Line| line.cells().any(|cell| Some(cell) == wanted_name);
        first = evident_header(&lines, first, width, options).map_or(first, |header| header + 1);

        let (above, row, below) = (lines[..first].last(), &lines[first], &lines[first + 1..]);
        let is_short = above.is_some_and(|above| leaves_out_row_names(above, &lines[first..], separator));
        let mut has_header =
            is_short || above.is_some_and(|above| (width..=all_cells).contains(&above.filled()) || all_cells == 1);
        let header_may_be_a_row =
            (!has_header && options.header.is_none() && !names_the_column(row) && row.numbers_the_columns(0))
                && !(below.is_empty() || below.iter().flat_map(Line::cells).any(is_bare_whole_number));
        // Only from `0,1,2` on is a first row of numbers too unlikely to be data.
        let is_header_in_doubt = header_may_be_a_row && width <= 2;
        let chosen = options.column.as_deref().filter(is_a_place).and_then(|place| place.parse::<usize>().ok());
        let may_hold_a_value =
            |line: &&Line| chosen.is_some_and(|place| line.kinds.get(place - 1) == Some(&Cell::Number));
        if let Some(above) = above.filter(may_hold_a_value)
            && has_header
            && !is_short
            && options.header.is_none()
            && !above.first().is_empty()
            && !above.cells().any(|cell| Some(cell) == options.column.as_deref())
        {
            return Err(above.header_or_row(&content.name));
        }
        let row_is_header = header_may_be_a_row || names_the_column(row) || (width > 1 && row.first().is_empty());
        if options.header == Some(false) {
            (first, has_header) = (first - usize::from(above.is_some_and(|above| above.filled() == width)), false);
        } else if !has_header && (options.header == Some(true) || row_is_header) {
            (first, has_header) = (first + 1, true);
        }

        let no_rows = || content.error("holds no rows below its header; --no-header reads that as one");
        let first_line = lines.get(first).ok_or_else(no_rows)?.number;
        let skipped = lines[..first].iter().map(|line| line.quote.clone()).collect();
        let mut header = has_header.then(|| lines.swap_remove(first - 1));
        match &mut header {
            Some(header) if is_short => width = header.with_empty_first_cell(),
            Some(header) if all_cells == 1 => header.join_cells(),
            Some(header) => width = header.filled(),
            None => {}
        }
        let has_row_names = header.as_ref().is_some_and(|header| width > 1 && header.first().is_empty());
        let last_comment = comments.into_iter().rfind(|comment| comment.number < first_line);
        let header = header.or(last_comment.filter(|comment| comment.filled() == width && options.header.is_none()));
        Ok(Self {
            separator,
            first_line,
            width,
            header,
            has_row_names,
            header_may_be_a_row,
            is_header_in_doubt,
            skipped,
        })
    }
}
