//! The flags that describe a sliding window, for `conv` and `pool`.

use std::ops::RangeInclusive;

use crate::error::{Result, invalid};
use crate::ops::Arguments;
use crate::param::{Param, Value, ValueKind, parse};
use crate::plan::window::{MOST_EXTENT, MOST_SIZE, Window};
use crate::words::grouped;

const SAME: &str = "same";
const VALID: &str = "valid";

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
    |text| parse::word(text, &[SAME, VALID]).or_else(|_| parse_sizes(text, 4, 0..=MOST_EXTENT)),
    "Zeros at both ends of each axis; or TOP,LEFT,BOTTOM,RIGHT, and for a single row BEFORE,AFTER; or same, or valid [default: 0]",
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

/// Only what the request itself gives, and not a case file's default.
pub fn given<'a>(arguments: &Arguments<'a>, param: &Param) -> Option<&'a [u64]> {
    asked(arguments, param).filter(|_| arguments.is_given(param))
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

/// Reads the padding into each axis's window.
pub fn pad(arguments: &mut Arguments<'_>, windows: &mut [Window], is_transposed: bool) -> Result<()> {
    let axes = windows.len();
    let ends: Vec<u64> = match asked(arguments, &PADDING).unwrap_or(&[0]) {
        _ if arguments.request.get(&PADDING) == Some(&Value::Word(SAME)) => {
            let totals = windows.iter().map(|window| padding_for_the_same_size(window, is_transposed));
            let ends: Vec<u64> =
                totals.clone().map(|total| total / 2).chain(totals.map(|total| total.div_ceil(2))).collect();
            if ends.iter().any(|&end| end > MOST_EXTENT) {
                return Err(invalid!("{PADDING} {SAME} would be more than {} at one end", grouped(MOST_EXTENT)));
            }
            ends
        }
        &[all] => vec![all; 2 * axes],
        ends if ends.len() == 2 * axes => ends.into(),
        both_ends if both_ends.len() == axes => both_ends.repeat(2),
        _ if axes == 1 => return Err(invalid!("{PADDING}: a single row takes one number, or BEFORE,AFTER")),
        _ => return Err(invalid!("{PADDING}: give one number, HxW, or TOP,LEFT,BOTTOM,RIGHT")),
    };
    arguments.fill(&PADDING, Value::Counts(ends.as_slice().into()));
    for (axis, window) in windows.iter_mut().enumerate() {
        window.padding_before = ends[axis];
        window.padding_after = ends[axes + axis];
    }
    Ok(())
}

/// The padding at both ends together, with which the output is the input's size over the stride, or times it.
fn padding_for_the_same_size(window: &Window, is_transposed: bool) -> u64 {
    let reach = window.dilation * (window.kernel - 1) + 1;
    if is_transposed {
        (reach + window.output_padding).saturating_sub(window.stride)
    } else {
        ((window.size.div_ceil(window.stride) - 1) * window.stride + reach).saturating_sub(window.size)
    }
}

/// Each axis's window, before it is padded.
pub fn unpadded(size: &[u64], kernel: &[u64], stride: &[u64]) -> Vec<Window> {
    (0..size.len())
        .map(|axis| Window { size: size[axis], kernel: kernel[axis], stride: stride[axis], ..Window::UNIT })
        .collect()
}
