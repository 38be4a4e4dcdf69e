//! The flags that describe a sliding window, for `conv` and `pool`.

use std::ops::RangeInclusive;

use crate::error::{Result, invalid};
use crate::ops::Arguments;
use crate::param::{Param, Value, ValueKind, parse};
use crate::plan::window::{MOST_EXTENT, MOST_SIZE, Window};

pub static SIZE: Param = Param::new(
    "size",
    ValueKind::Sizes,
    "HxW",
    |text| parse_sizes(text, 2, 1..=MOST_SIZE),
    "The input's height and width; one number is a single row",
);
pub static PADDING: Param = Param::new(
    "padding",
    ValueKind::Sizes,
    "HxW",
    |text| parse_sizes(text, 4, 0..=MOST_EXTENT),
    "Zeros at both ends of each axis; or TOP,LEFT,BOTTOM,RIGHT, and for a single row BEFORE,AFTER [default: 0]",
);

pub const fn extent_param(key: &'static str, help: &'static str) -> Param {
    Param::new(key, ValueKind::Sizes, "HxW", |text| parse_sizes(text, 2, 1..=MOST_EXTENT), help)
}

pub const fn output_padding_param() -> Param {
    let help = "More outputs at the end of each axis of a transposed convolution [default: 0]";
    Param::new("output_padding", ValueKind::Sizes, "HxW", |text| parse_sizes(text, 2, 0..=MOST_EXTENT), help)
}

/// A request file's list comes with commas.
fn parse_sizes(text: &str, most_axes: usize, range: RangeInclusive<u64>) -> Result<Value, String> {
    let sizes = text.split(['x', 'X', '×', ',']).map(|size| parse::whole_number(size, range.clone()));
    let sizes = sizes.collect::<Result<Vec<u64>, String>>()?;
    if sizes.len() > most_axes {
        return Err(format!("give at most {most_axes} numbers; three or more axes are not modelled"));
    }
    Ok(Value::Counts(sizes.into()))
}

fn asked<'a>(arguments: &Arguments<'a>, param: &Param) -> Option<&'a [u64]> {
    if let Value::Counts(counts) = arguments.request.get(param)? { Some(counts) } else { None }
}

/// A number for each axis. One number stands for them all.
pub fn per_axis(
    arguments: &mut Arguments<'_>,
    param: &'static Param,
    axes: usize,
    default: Option<&[u64]>,
) -> Result<Vec<u64>> {
    let counts = match asked(arguments, param).or(default) {
        None => return Err(arguments.missing(param)),
        Some(&[all]) => vec![all; axes],
        Some(counts) if counts.len() == axes => counts.into(),
        Some(_) => return Err(invalid!("{param} has two axes, but {SIZE} has one; write {SIZE} HxW")),
    };
    arguments.fill(param, Value::Counts(counts.as_slice().into()));
    Ok(counts)
}

/// Reads the padding, and gives each axis's window.
pub fn padded(arguments: &mut Arguments<'_>, size: &[u64], kernel: &[u64], stride: &[u64]) -> Result<Vec<Window>> {
    let axes = size.len();
    let ends: Vec<u64> = match asked(arguments, &PADDING).unwrap_or(&[0]) {
        &[all] => vec![all; 2 * axes],
        ends if ends.len() == 2 * axes => ends.into(),
        both_ends if both_ends.len() == axes => both_ends.repeat(2),
        _ if axes == 1 => return Err(invalid!("{PADDING}: a single row takes one number, or BEFORE,AFTER")),
        _ => return Err(invalid!("{PADDING}: give one number, HxW, or TOP,LEFT,BOTTOM,RIGHT")),
    };
    arguments.fill(&PADDING, Value::Counts(ends.as_slice().into()));
    let window = |axis: usize| Window {
        size: size[axis],
        kernel: kernel[axis],
        stride: stride[axis],
        padding_before: ends[axis],
        padding_after: ends[axes + axis],
        ..Window::UNIT
    };
    Ok((0..axes).map(window).collect())
}
