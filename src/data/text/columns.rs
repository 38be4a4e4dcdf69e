//! Which of a text file's columns are read.

use super::layout::Layout;
use super::sample::Line;
use crate::data::{ChoiceFlags, ReadOptions};
use crate::error::{Result, invalid};
use crate::words::{alternatives, quoted};

pub struct Columns {
    /// From 0. Without a choice there is no end, since a later row may be longer than the first.
    pub wanted: std::ops::Range<usize>,
    left_out: Option<usize>,
    /// Of a row of the usual width.
    pub count: usize,
    /// Whether every row must be as wide as the header.
    pub has_header: bool,
    /// Says how to choose one column, where none is chosen and there are several.
    pub advice: Option<String>,
}

impl Columns {
    pub fn choose(file: &str, layout: &Layout, options: &ReadOptions) -> Result<Self> {
        let ReadOptions { text, flags, .. } = options;
        let index_of = |column: &String| column_index(file, layout, column, *flags);
        let chosen = text.column.as_ref().map(index_of).transpose()?;
        let wanted = chosen.map_or(usize::from(layout.has_row_names)..usize::MAX, |index| index..index + 1);
        let left_out = text.left_out.as_ref().map(index_of).transpose()?.filter(|index| wanted.contains(index));
        let count = wanted.end.min(layout.width) - wanted.start - usize::from(left_out.is_some());
        let header = layout.header.as_ref();
        // A comment that has a row's number of words may be only a remark, so it binds nothing unless it is used.
        let has_header = header.is_some_and(|header| !header.is_comment || chosen.is_some());
        let has_names = has_header && !header.is_some_and(|header| header.numbers_the_columns(wanted.start));
        let advice = (count > 1).then(|| format!("choose one with {}: {}", flags.column(), column_names(layout)));
        match advice {
            Some(advice) if has_names && !text.all_columns => Err(invalid!("{file} has several columns; {advice}")),
            _ => Ok(Self { wanted, left_out, count, has_header, advice }),
        }
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.wanted.contains(&index) && self.left_out != Some(index)
    }
}

fn column_names(layout: &Layout) -> String {
    const MOST_LISTED: usize = 30;
    let first = usize::from(layout.has_row_names);
    let names = layout.header.iter().flat_map(Line::cells).take(layout.width.min(MOST_LISTED)).skip(first).map(quoted);
    alternatives(names.chain([format!("a number from {} to {}", first + 1, layout.width)]))
}

/// A name as it is written comes first, then a number, then a name in any case.
fn column_index(file: &str, layout: &Layout, wanted: &str, flags: ChoiceFlags) -> Result<usize> {
    let flag = flags.column();
    let named = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
        let names = layout.header.iter().flat_map(Line::cells).take(layout.width);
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
        Some(_) => Err(invalid!("{flag}: {file} has several columns named {}; give its number", quoted(wanted))),
        None => {
            let may_be_higher = layout.skipped.len() > usize::from(layout.header.is_some());
            let hint = if may_be_higher { "; only the last line above the numbers can be a header" } else { "" };
            Err(invalid!("{flag}: {file} has no column {}; use {}{hint}", quoted(wanted), column_names(layout)))
        }
    }
}
