//! Delimited text, as people save and type it.
//!
//! The first lines settle the [`Layout`]. Then the file is read once, and what could be read two ways is an error.

mod columns;
mod layout;
mod number;
mod parts;
mod records;
mod rows;
mod sample;

use columns::Columns;
use layout::Layout;
pub use number::{DecimalMark, parse_number};
use rows::Reading;

use super::tensor::Parsed;
use super::{Content, FileFormat, ReadOptions, Tensor};
use crate::error::Result;
use crate::kernel::Engine;

/// What is written for an empty tensor. Any other file without numbers is taken for a mistake.
pub const NO_VALUES: &str = "# no values";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct TextOptions {
    pub column: Option<String>,
    /// A column that is not read, where all the others are.
    pub left_out: Option<String>,
    pub decimal: Option<DecimalMark>,
    /// Whether the first row is a header. `None` goes by what it holds.
    pub header: Option<bool>,
    /// Whether a line that starts with `#` is a comment. `None` takes it for one, unless it could be a row.
    pub comments: Option<bool>,
    pub skip_missing: bool,
    /// Whether several named columns are all wanted, instead of a choice to make.
    pub all_columns: bool,
    /// Whether one column would do as well as all. A column of words then calls for a choice, and is no fault of the file.
    pub one_column_would_do: bool,
    /// Whether rows of different lengths are an error even without a header.
    pub needs_rectangle: bool,
}

impl TextOptions {
    fn has_comments(&self) -> bool {
        self.comments != Some(false)
    }
}

pub fn read(content: &Content, format: FileFormat, options: &ReadOptions, engine: &Engine) -> Result<Tensor> {
    if content.first(64)?.trim_ascii() == NO_VALUES.as_bytes() {
        return Parsed::new(&content.name).into_tensor(vec![0]);
    }
    let layout = Layout::find(content, format, &options.text)?;
    let columns = Columns::choose(&content.name, &layout, options)?;
    let reading = Reading {
        file: &content.name,
        layout: &layout,
        columns: &columns,
        options: &options.text,
        wanted_type: options.wanted_type,
    };
    let rows = parts::read_rows(content, reading, engine)?;
    if layout.header_may_be_a_row && rows.has_bare_whole_number {
        let text = TextOptions { header: Some(false), ..options.text.clone() };
        return read(content, format, &ReadOptions { text, ..options.clone() }, engine);
    } else if rows.values.has_misfit {
        return read(content, format, &ReadOptions { wanted_type: None, ..options.clone() }, engine);
    }
    rows.refuse_doubts(&content.name, &layout, &options.text)?;
    let mut tensor = rows.into_tensor(&content.name, &layout, &columns, &options.text)?;
    tensor.states_its_shape = false;
    Ok(tensor)
}
