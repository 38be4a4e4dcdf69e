//! What is known of some operators' results, beside their shapes and their numbers.

use super::super::file::Attribute;
use super::super::nodes::{Sequence, Value};
use super::site::{Outcome, Site, require};

/// The result has the first input's elements, or some of them.
pub fn of_the_input(site: &Site<'_>, result: &mut Value) {
    let Some(input) = site.optional(0) else { return };
    result.filler = input.filler;
    result.is_made_from_an_initializer =
        input.is_made_from_an_initializer && (input.elems(1) > 1 || result.elems(1) == 1);
    if input.shape == result.shape {
        result.unexpanded_elems = input.unexpanded_elems;
    }
}

/// A cast keeps zeros and ones, but may change any other number.
pub fn cast(site: &Site<'_>, result: &mut Value) {
    of_the_input(site, result);
    result.filler = result.filler.filter(|&filler| filler == 0.0 || filler == 1.0);
}

pub fn expanded(site: &Site<'_>, result: &mut Value) {
    of_the_input(site, result);
    result.unexpanded_elems = site.optional(0).map(|input| input.elems(site.copies));
}

pub fn filled(site: &Site<'_>, result: &mut Value) {
    result.filler = match site.node.attribute("value") {
        Some(Attribute::Tensor(tensor)) => tensor.numbers.as_ref().and_then(|numbers| numbers.first().copied()),
        _ => Some(0.0),
    };
}

pub fn sequence(site: &Site<'_>) -> Outcome<Sequence> {
    let axis = site.axis(0)?;
    let keeps_the_axis = site.node.has_input(1) || site.node.integer("keepdims") != Some(0);
    let given = site.setting("split", 1)?.unwrap_or(&[1.0]);
    require(given.iter().all(|&length| length >= 0.0), "a length is negative")?;
    let lengths: Vec<u64> = given.iter().map(|&length| length as u64).collect();
    if site.optional(1).is_none_or(|split| split.shape.is_empty()) {
        require(lengths[0] > 0, "its parts are empty")?;
        return Ok(Sequence { axis, keeps_the_axis, lengths: None, usual_length: lengths[0] });
    }
    require(given.iter().sum::<f64>() == site.shape(0)?[axis] as f64, "its parts do not make up the axis")?;
    Ok(Sequence { axis, keeps_the_axis, lengths: Some(lengths), usual_length: 1 })
}

pub fn split(site: &Site<'_>, result: &mut Value) {
    result.sequence = sequence(site).ok().filter(|sequence| sequence.axis < result.shape.len()).map(Into::into);
}
