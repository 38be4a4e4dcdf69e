//! The values of small constants, on which shapes and conditions depend. `None` is a value that cannot be known.

use super::super::file::Attribute;
use super::super::nodes::Value;
use super::row::Fold;
use super::shapes::{self, Slices};
use super::site::{Shape, Site};
use crate::network::forward::elems_of;

/// Every index into a small tensor, in row-major order.
fn indices(shape: &[u64]) -> impl Iterator<Item = Vec<u64>> {
    (0..elems_of(shape)).map(move |mut place| {
        let mut index = vec![0; shape.len()];
        for (position, size) in index.iter_mut().zip(shape).rev() {
            *position = place % size;
            place /= size;
        }
        index
    })
}

fn at(value: &Value, index: &[u64]) -> Option<f64> {
    let numbers = value.numbers.as_ref()?;
    let is_within =
        index.len() == value.shape.len() && index.iter().zip(&value.shape).all(|(position, size)| position < size);
    is_within.then(|| {
        numbers[index.iter().zip(&value.shape).fold(0, |place, (position, size)| place * size + position) as usize]
    })
}

/// An input's value at an index of the result, with the input repeated along every axis to fill that.
fn repeated(site: &Site<'_>, input: usize, index: &[u64]) -> Option<f64> {
    let value = site.optional(input)?;
    let last_axes = &index[index.len().checked_sub(value.shape.len())?..];
    let own_index = last_axes.iter().zip(&value.shape).map(|(position, &size)| position.checked_rem(size));
    at(value, &own_index.collect::<Option<Vec<_>>>()?)
}

pub fn fold(fold: Fold, site: &Site<'_>, shapes: &[Shape], output: usize) -> Option<Vec<f64>> {
    let indices = indices(&shapes[output]);
    match fold {
        Fold::None => None,
        Fold::Same => site.optional(0)?.numbers.clone(),
        Fold::Map(formula) => Some(site.numbers(0).ok()?.iter().copied().map(formula).collect()),
        Fold::Combine(formula) => {
            let combined = |index: Vec<u64>| {
                let combine = |so_far, input| Some(formula(so_far, repeated(site, input, &index)?));
                (1..site.inputs.len()).try_fold(repeated(site, 0, &index)?, combine)
            };
            indices.map(combined).collect()
        }
        Fold::ByIndex(formula) => indices.map(|index| formula(site, &index)).collect(),
        Fold::Split => {
            let input = site.optional(0).filter(|input| input.numbers.is_some())?;
            let axis = site.axis(0).ok()?;
            let start = shapes[..output].iter().map(|shape| shape.get(axis)).sum::<Option<u64>>()?;
            let of_the_part = |mut index: Vec<u64>| {
                *index.get_mut(axis)? += start;
                at(input, &index)
            };
            indices.map(of_the_part).collect()
        }
    }
}

/// The attribute's numbers, which a `ConstantOfShape` repeats.
pub fn constant(site: &Site<'_>, index: &[u64]) -> Option<f64> {
    let numbers = match site.node.attributes.first() {
        Some((_, Attribute::Tensor(tensor))) => tensor.numbers.as_deref()?,
        Some((_, Attribute::Numbers(numbers))) => numbers,
        Some(_) => return None,
        None => &[0.0],
    };
    let place = index.iter().zip(site.result).fold(0, |place, (position, size)| place * size + position);
    Some(numbers[(place as usize).checked_rem(numbers.len())?])
}

pub fn shape(site: &Site<'_>, index: &[u64]) -> Option<f64> {
    let axis = shapes::shape_axes(site).ok()?.nth(*index.first()? as usize)?;
    Some(site.shape(0).ok()?[axis] as f64)
}

pub fn size(site: &Site<'_>, _: &[u64]) -> Option<f64> {
    Some(elems_of(site.shape(0).ok()?) as f64)
}

pub fn range(site: &Site<'_>, index: &[u64]) -> Option<f64> {
    Some(site.optional(0)?.scalar()? + *index.first()? as f64 * site.optional(2)?.scalar()?)
}

pub fn eye(site: &Site<'_>, index: &[u64]) -> Option<f64> {
    let &[row, col] = index else { return None };
    Some((col as i64 - row as i64 == site.node.integer("k").unwrap_or(0)).into())
}

pub fn non_zero(site: &Site<'_>, index: &[u64]) -> Option<f64> {
    let &[axis, place] = index else { return None };
    let input = site.optional(0).filter(|input| input.numbers.is_some())?;
    let found = indices(&input.shape).filter(|index| at(input, index) != Some(0.0)).nth(place as usize)?;
    Some(*found.get(axis as usize)? as f64)
}

pub fn repetition(site: &Site<'_>, index: &[u64]) -> Option<f64> {
    repeated(site, 0, index)
}

pub fn select(site: &Site<'_>, index: &[u64]) -> Option<f64> {
    repeated(site, if repeated(site, 0, index)? != 0.0 { 1 } else { 2 }, index)
}

/// It has the sign of the divisor, or with `fmod` that of the dividend.
pub fn remainder(site: &Site<'_>, index: &[u64]) -> Option<f64> {
    let dividend = repeated(site, 0, index)?;
    let divisor = repeated(site, 1, index)?;
    Some(if site.node.is_on("fmod") { dividend % divisor } else { dividend - divisor * (dividend / divisor).floor() })
}

pub fn clip(site: &Site<'_>, index: &[u64]) -> Option<f64> {
    let bound =
        |name, place, default| site.setting(name, place).ok()?.map_or(Some(default), |bound| bound.first().copied());
    Some(repeated(site, 0, index)?.max(bound("min", 1, f64::NEG_INFINITY)?).min(bound("max", 2, f64::INFINITY)?))
}

/// Only a reduction to one number is folded, which is how exporters count a shape's elements.
pub fn whole_reduction(site: &Site<'_>, combine: fn(f64, f64) -> f64) -> Option<f64> {
    site.numbers(0).ok().filter(|_| elems_of(site.result) == 1)?.iter().copied().reduce(combine)
}

pub fn gather(site: &Site<'_>, index: &[u64]) -> Option<f64> {
    let table = site.optional(0)?;
    let picks = site.optional(1)?;
    let axis = site.axis(0).ok()?;
    let (before, rest) = index.split_at_checked(axis)?;
    let (of_picks, after) = rest.split_at_checked(picks.shape.len())?;
    let pick = at(picks, of_picks)?;
    let position = if pick < 0.0 { pick + table.shape[axis] as f64 } else { pick };
    at(table, &[before, &[position as u64], after].concat()).filter(|_| position >= 0.0)
}

pub fn transpose(site: &Site<'_>, index: &[u64]) -> Option<f64> {
    let axes = shapes::permutation(site).ok()?;
    let mut own_index = vec![0; axes.len()];
    axes.into_iter().zip(index).for_each(|(axis, &position)| own_index[axis] = position);
    at(site.optional(0)?, &own_index)
}

pub fn slice(site: &Site<'_>, index: &[u64]) -> Option<f64> {
    let input = site.optional(0).filter(|input| input.numbers.is_some())?;
    let Slices { axes, starts, ends, steps } = shapes::slices(site).ok()?;
    let mut own_index = Vec::from(index);
    for (place, (axis, step)) in axes.into_iter().zip(steps).enumerate() {
        let (first, _) = shapes::slice_of_axis(input.shape[axis], starts[place], ends[place], step);
        let position = own_index.get_mut(axis)?;
        *position = (first + *position as f64 * step) as u64;
    }
    at(input, &own_index)
}

pub fn concat(site: &Site<'_>, index: &[u64]) -> Option<f64> {
    let axis = site.axis(0).ok()?;
    let mut own_index = Vec::from(index);
    for input in site.inputs.iter().flatten() {
        let length = input.shape.get(axis).copied().unwrap_or(0);
        match own_index.get(axis)?.checked_sub(length) {
            Some(position) => own_index[axis] = position,
            None => return at(input, &own_index),
        }
    }
    None
}

/// Only padding with a constant, of every axis.
pub fn pad(site: &Site<'_>, index: &[u64]) -> Option<f64> {
    let input = site.optional(0).filter(|input| input.numbers.is_some())?;
    if site.node.text("mode").is_some_and(|mode| mode != "constant") || site.node.has_input(3) {
        return None;
    }
    let unpadded = |(&position, &before): (&u64, &f64)| position.checked_add_signed(-before as i64);
    let own_index: Option<Vec<u64>> = index.iter().zip(site.setting("pads", 1).ok()??).map(unpadded).collect();
    let filler = site.setting("value", 2).ok()?.and_then(|value| value.first().copied()).unwrap_or(0.0);
    Some(own_index.and_then(|own_index| at(input, &own_index)).unwrap_or(filler))
}
