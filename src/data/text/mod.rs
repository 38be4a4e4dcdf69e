//! Delimited text, as people save and type it.
//!
//! The first lines settle the [`Layout`]: the separator, the header and where the numbers start. Then the file is
//! read once, and anything that could be read two ways is an error.

mod cells;
mod layout;
mod marks;

pub use cells::parse_number;
use cells::{Length, is_ignored};
use layout::Layout;
pub use layout::Skipped;
pub use marks::DecimalMark;
use marks::Marks;

use super::tensor::Storage;
use super::{Content, Lines, ReadOptions, Tensor, push};
use crate::error::{Error, Result, invalid};
use crate::words::{alternatives, counted, quoted};

pub fn read(content: &Content, options: &ReadOptions) -> Result<Tensor> {
    let layout = Layout::find(content, options.decimal)?;
    let column = options.column.as_deref().map(|wanted| column_index(content, &layout, wanted)).transpose()?;
    let mut marks = Marks::new(options.decimal, layout.separator, layout.header.is_some());
    let needs_a_choice = column.is_none() && layout.width > 1 && layout.header.is_some() && !options.as_matrix;
    if needs_a_choice {
        return Err(invalid!(
            "{} has several columns; choose one with --column: {}",
            content.name,
            column_names(&layout)
        ));
    }

    let mut lines = Lines::new(&content.name, content.rewound()?);
    let (mut values, mut rows, mut is_rectangular) = (Vec::new(), 0, true);
    while lines.advance()? {
        let line = lines.line();
        if lines.number < layout.first_line || is_ignored(line) {
            continue;
        }
        marks.see_line(line);
        let (mut length, mut first_problem) = (Length::default(), None);
        for (index, cell) in layout.separator.split(line).enumerate() {
            length = length.with(cell);
            if first_problem.is_none() && column.is_none_or(|column| column == index) {
                match marks.number(cell) {
                    Ok(value) => push(&mut values, value, &content.name)?,
                    Err(problem) => first_problem = Some((index, problem)),
                }
            }
        }
        let length = length.nearest_to(layout.width);
        is_rectangular &= length == layout.width;
        if !is_rectangular && (layout.header.is_some() || options.as_matrix || column.is_some()) {
            let model = if layout.header.is_some() { "the header" } else { "the first row" };
            let problem = format!("the row has {}, but {model} has {}", counted(length as u64, "cell"), layout.width);
            return Err(cell_error(content, lines.number, length.min(layout.width) + 1, &problem));
        } else if let Some((index, problem)) = first_problem.filter(|&(index, _)| index < length) {
            return Err(cell_error(content, lines.number, index + 1, &problem));
        }
        rows += 1;
    }
    if let Some(doubt) = marks.doubt() {
        return Err(invalid!("{}: {doubt}", content.name));
    }

    let is_table = is_rectangular && column.is_none() && (options.as_matrix || (rows > 1 && layout.width > 1));
    let shape = if is_table { vec![rows, layout.width as u64] } else { vec![values.len() as u64] };
    let mut tensor = Tensor::new(content.name.clone(), shape, Storage::Dense(values));
    tensor.skipped = layout.skipped;
    Ok(tensor)
}

fn cell_error(content: &Content, line: u64, column: usize, problem: &str) -> Error {
    Error::file(format_args!("{}, line {line}, column {column}", content.name), problem)
}

fn column_names(layout: &Layout) -> String {
    const MOST_LISTED: usize = 30;
    let names = layout.header.iter().flatten().take(MOST_LISTED).map(|name| quoted(name));
    alternatives(names.chain([format!("a number from 1 to {}", layout.width)]))
}

/// A name as it is written comes first, then a number, then a name in any case.
fn column_index(content: &Content, layout: &Layout, wanted: &str) -> Result<usize> {
    let named = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
        layout.header.iter().flatten().enumerate().filter(|(_, name)| matches(name)).map(|(index, _)| index).collect()
    };
    let numbered = wanted.parse().ok().filter(|number| (1..=layout.width).contains(number)).map(|number| number - 1);
    let candidates = [
        named(&|name| name == wanted),
        numbered.into_iter().collect(),
        named(&|name| name.to_lowercase() == wanted.trim().to_lowercase()),
    ];
    match candidates.iter().find(|found| !found.is_empty()).map(Vec::as_slice) {
        Some(&[index]) => Ok(index),
        Some(_) => {
            Err(invalid!("--column: {} has several columns named {}; give its number", content.name, quoted(wanted)))
        }
        None => {
            let may_be_higher = layout.skipped.count > u64::from(layout.header.is_some());
            let hint = if may_be_higher { "; only the last line above the numbers can be a header" } else { "" };
            Err(invalid!(
                "--column: {} has no column {}; use {}{hint}",
                content.name,
                quoted(wanted),
                column_names(layout)
            ))
        }
    }
}
