//! The shapes of a node's results. The rules are those of `rten-shape-inference`, but for the few that it lacks.
//!
//! The crate's arithmetic is in unchecked 32-bit integers. So it is given only shapes and settings, which makes it
//! return its formulas unevaluated, and they are worked out here.

use rten_shape_inference::{
    InferShapes, InferShapesContext, ReductionOp, SymExpr, SymTensor, Symbol, SymbolGen, VariadicOp, ops,
};

use super::super::file::Attribute;
use super::site::{Outcome, Rejection, Shape, Site, axis_within, invalid, require};
use crate::network::forward::elems_of;

type Shapes = Outcome<Vec<Shape>>;

const OUT_OF_RANGE: &str = "a size is negative or too large";
/// The crate's attributes are clamped to this, which no axis or count of heads reaches.
const MOST_ATTRIBUTE: i64 = i32::MAX as i64;

/// A size that passes 32 bits becomes a symbol with its digits for a name.
fn expression(size: u64) -> SymExpr {
    let symbol = || Symbol { name: size.to_string(), positive: true, synthetic: false }.into();
    i32::try_from(size).map_or_else(|_| symbol(), SymExpr::Value)
}

fn evaluated(expression: &SymExpr) -> Option<i64> {
    let both = |left, right| evaluated(left).zip(evaluated(right));
    match expression {
        SymExpr::Value(value) => Some((*value).into()),
        SymExpr::Var(symbol) => symbol.name.parse().ok(),
        SymExpr::Neg(inner) => evaluated(inner)?.checked_neg(),
        SymExpr::Add(left, right) => both(left, right).and_then(|(left, right)| left.checked_add(right)),
        SymExpr::Sub(left, right) => both(left, right).and_then(|(left, right)| left.checked_sub(right)),
        SymExpr::Mul(left, right) => both(left, right).and_then(|(left, right)| left.checked_mul(right)),
        SymExpr::Div(left, right) => both(left, right).and_then(|(left, right)| left.checked_div_euclid(right)),
        SymExpr::DivCeil(left, right) => {
            both(left, right).and_then(|(left, right)| left.checked_add(right - 1)?.checked_div_euclid(right))
        }
        SymExpr::Min(left, right) => both(left, right).map(|(left, right)| left.min(right)),
        SymExpr::Max(left, right) => both(left, right).map(|(left, right)| left.max(right)),
        SymExpr::Broadcast(left, right) => match both(left, right)? {
            (1, size) | (size, 1) => Some(size),
            (left, right) => (left == right).then_some(left),
        },
    }
}

pub fn of_shape(shape: &[u64]) -> Option<SymTensor> {
    Some(SymTensor::from_shape(shape.iter().copied().map(expression).collect()))
}

/// The cast clamps, which suits a slice's open end.
fn of_numbers(numbers: &[f64]) -> Option<SymTensor> {
    Some(SymTensor::from_vec(numbers.iter().map(|&number| SymExpr::Value(number as i32)).collect()))
}

pub fn by_rule(rule: &dyn InferShapes, inputs: Vec<Option<SymTensor>>) -> Shapes {
    let results = rule.infer_shapes(InferShapesContext::from(inputs), &mut SymbolGen::new());
    let results = results.map_err(|error| Rejection::Invalid(error.to_string()))?;
    let shape = |result: &SymTensor| result.shape()?.map(|size| u64::try_from(evaluated(&size)?).ok()).collect();
    results.iter().map(shape).collect::<Option<_>>().map_or_else(|| invalid(OUT_OF_RANGE), Ok)
}

/// Gives the rule the shapes of all the node's inputs.
pub fn by_shapes(rule: &dyn InferShapes, site: &Site<'_>) -> Shapes {
    by_rule(rule, site.inputs.iter().map(|input| of_shape(&(*input)?.shape)).collect())
}

/// Gives the rule the first input's shape, and then these settings.
fn by_settings(rule: &dyn InferShapes, site: &Site<'_>, settings: &[Option<&[f64]>]) -> Shapes {
    let settings = settings.iter().map(|numbers| of_numbers((*numbers)?));
    by_rule(rule, [of_shape(site.shape(0)?)].into_iter().chain(settings).collect())
}

fn sizes(numbers: &[f64]) -> Outcome<Shape> {
    require(numbers.iter().all(|&size| size >= 0.0), OUT_OF_RANGE)?;
    Ok(numbers.iter().map(|&size| size as u64).collect())
}

fn small(site: &Site<'_>, name: &str) -> Option<i32> {
    site.node.integer(name).map(|integer| integer.clamp(-MOST_ATTRIBUTE, MOST_ATTRIBUTE) as i32)
}

/// The crate panics on an axis that is given twice.
fn distinct_axes(axes: &[f64], rank: usize) -> Outcome<Vec<usize>> {
    let mut found = Vec::new();
    for &axis in axes {
        let axis = axis_within(axis as i64, rank)?;
        require(!found.contains(&axis), "an axis is given twice")?;
        found.push(axis);
    }
    Ok(found)
}

pub fn same(site: &Site<'_>) -> Shapes {
    Ok(vec![site.shape(0)?.into(); site.node.outputs.len().max(1)])
}

/// A layer norm can also give each row's mean and inverse standard deviation.
pub fn layer_norm(site: &Site<'_>) -> Shapes {
    let input = site.shape(0)?;
    let mut of_each_row = Shape::from(input);
    of_each_row[site.axis(-1)?..].fill(1);
    Ok(vec![input.into(), of_each_row.clone(), of_each_row])
}

/// In training it also gives statistics of each channel.
pub fn batch_norm(site: &Site<'_>) -> Shapes {
    let mut shapes = vec![site.shape(1)?.into(); site.node.outputs.len().max(1)];
    shapes[0] = site.shape(0)?.into();
    Ok(shapes)
}

pub fn broadcast(site: &Site<'_>) -> Shapes {
    by_shapes(&VariadicOp, site)
}

pub fn scalar(_: &Site<'_>) -> Shapes {
    Ok(vec![Vec::new()])
}

pub fn constant(site: &Site<'_>) -> Shapes {
    match site.node.attributes.first() {
        Some((_, Attribute::Tensor(tensor))) => Ok(vec![tensor.shape.clone()]),
        Some((name, Attribute::Numbers(numbers))) if name.ends_with('s') => Ok(vec![vec![numbers.len() as u64]]),
        _ => scalar(site),
    }
}

/// The first input, or the attribute `shape`, holds the sizes.
pub fn given(site: &Site<'_>) -> Shapes {
    Ok(vec![sizes(site.required_setting("shape", 0)?)?])
}

/// The axes that a `Shape` gives the sizes of.
pub fn shape_axes(site: &Site<'_>) -> Outcome<std::ops::Range<usize>> {
    Ok(ops::Shape { start: small(site, "start"), end: small(site, "end") }.resolve_start_end(site.shape(0)?.len()))
}

pub fn shape(site: &Site<'_>) -> Shapes {
    Ok(vec![vec![shape_axes(site)?.len() as u64]])
}

pub fn range(site: &Site<'_>) -> Shapes {
    let (&[start], &[limit], &[step]) = (site.numbers(0)?, site.numbers(1)?, site.numbers(2)?) else {
        return invalid("its start, limit and step must be single numbers");
    };
    require(step != 0.0, "its step is 0")?;
    Ok(vec![vec![((limit - start) / step).ceil() as u64]])
}

/// The crate's rule overflows at 2^31 elements, and does not check their number.
pub fn reshape(site: &Site<'_>) -> Shapes {
    let input = site.shape(0)?;
    let wanted = site.required_setting("shape", 1)?;
    let size = |(axis, &size): (usize, &f64)| match size {
        0.0 if !site.node.is_on("allowzero") => input.get(axis).copied(),
        -1.0 => Some(1),
        _ => (size >= 0.0).then_some(size as u64),
    };
    let mut shape: Shape =
        wanted.iter().enumerate().map(size).collect::<Option<_>>().map_or(invalid(OUT_OF_RANGE), Ok)?;
    if let Some(open) = wanted.iter().position(|&size| size == -1.0) {
        shape[open] = elems_of(input).checked_div(elems_of(&shape)).unwrap_or(0);
    }
    if elems_of(&shape) != elems_of(input) {
        return Err(Rejection::Invalid(format!("the elements do not fill the sizes {wanted:.0?}")));
    }
    Ok(vec![shape])
}

/// The crate's rule overflows as that of `Reshape` does.
pub fn flatten(site: &Site<'_>) -> Shapes {
    let input = site.shape(0)?;
    let is_past_the_last = site.node.integer("axis").unwrap_or(1) == input.len() as i64;
    let (outer, inner) = input.split_at(if is_past_the_last { input.len() } else { site.axis(1)? });
    Ok(vec![vec![elems_of(outer), elems_of(inner)]])
}

pub fn squeeze(site: &Site<'_>) -> Shapes {
    let shapes = by_settings(&ops::Squeeze, site, &[site.setting("axes", 1)?])?;
    require(elems_of(&shapes[0]) == elems_of(site.shape(0)?), "a squeezed size is not 1")?;
    Ok(shapes)
}

pub fn unsqueeze(site: &Site<'_>) -> Shapes {
    let axes = site.required_setting("axes", 1)?;
    distinct_axes(axes, site.shape(0)?.len() + axes.len())?;
    by_settings(&ops::Unsqueeze, site, &[Some(axes)])
}

/// The input's axis for each of the result's.
pub fn permutation(site: &Site<'_>) -> Outcome<Vec<usize>> {
    let rank = site.shape(0)?.len();
    let axes = site.node.numbers("perm").map_or(Ok((0..rank).rev().collect()), |axes| distinct_axes(axes, rank))?;
    require(axes.len() == rank, "its perm does not have every axis")?;
    Ok(axes)
}

pub fn transpose(site: &Site<'_>) -> Shapes {
    by_shapes(&ops::Transpose { perm: Some(&permutation(site)?) }, site)
}

/// What a `Slice` takes along each of its axes.
pub struct Slices<'a> {
    pub axes: Vec<usize>,
    pub starts: &'a [f64],
    pub ends: &'a [f64],
    pub steps: Vec<f64>,
}

pub fn slices<'a>(site: &Site<'a>) -> Outcome<Slices<'a>> {
    let starts = site.required_setting("starts", 1)?;
    let ends = site.required_setting("ends", 2)?;
    let leading_axes: Vec<f64> = (0..starts.len()).map(|axis| axis as f64).collect();
    let axes = distinct_axes(site.setting("axes", 3)?.unwrap_or(&leading_axes), site.shape(0)?.len())?;
    let steps = site.setting("steps", 4)?.map_or_else(|| vec![1.0; starts.len()], Vec::from);
    require([ends.len(), axes.len(), steps.len()] == [starts.len(); 3], "its lists differ in length")?;
    require(steps.iter().all(|&step| step as i32 != 0), "a step is 0")?;
    Ok(Slices { axes, starts, ends, steps })
}

/// The first position that a slice takes along an axis, and how many it takes.
pub fn slice_of_axis(size: u64, start: f64, end: f64, step: f64) -> (f64, u64) {
    let size = size as f64;
    let from_start = |index: f64| if index < 0.0 { index + size } else { index };
    let (first, end) = match step > 0.0 {
        true => (from_start(start).min(size).max(0.0), from_start(end).min(size).max(0.0)),
        false => (from_start(start).max(0.0).min(size - 1.0), from_start(end).min(size - 1.0).max(-1.0)),
    };
    (first, ((end - first) / step).ceil() as u64)
}

pub fn slice(site: &Site<'_>) -> Shapes {
    let Slices { axes, starts, ends, steps } = slices(site)?;
    let mut shape = Shape::from(site.shape(0)?);
    for (place, axis) in axes.into_iter().enumerate() {
        shape[axis] = slice_of_axis(shape[axis], starts[place], ends[place], steps[place]).1;
    }
    Ok(vec![shape])
}

pub fn sequence_at(site: &Site<'_>) -> Shapes {
    let whole = site.input(0)?;
    let (Some(sequence), &[position]) = (&whole.sequence, site.numbers(1)?) else {
        return Err(Rejection::DependsOnData);
    };
    let size = whole.shape[sequence.axis];
    let parts = sequence.lengths.as_ref().map_or(size.div_ceil(sequence.usual_length), |lengths| lengths.len() as u64);
    let part = axis_within(position as i64, parts as usize).or_else(|_| invalid("its position is out of range"))?;
    let mut shape = whole.shape.clone();
    shape[sequence.axis] = match &sequence.lengths {
        Some(lengths) => lengths[part],
        None => sequence.usual_length.min(size - part as u64 * sequence.usual_length),
    };
    if !sequence.keeps_the_axis {
        shape.remove(sequence.axis);
    }
    Ok(vec![shape])
}

pub fn space_to_depth(site: &Site<'_>) -> Shapes {
    let [batch, channels, rows, cols] = site.shape_of_rank(0)?;
    let side = site.node.integer("blocksize").unwrap_or(0).max(0) as u64;
    require(side > 0 && rows.is_multiple_of(side) && cols.is_multiple_of(side), "its blocks do not divide the image")?;
    Ok(vec![vec![batch, elems_of(&[channels, side, side]), rows / side, cols / side]])
}

pub fn one_hot(site: &Site<'_>) -> Shapes {
    let mut shape = Shape::from(site.shape(0)?);
    let &[classes] = &sizes(site.numbers(1)?)?[..] else { return invalid("its depth is not one number") };
    shape.insert(axis_within(site.node.integer("axis").unwrap_or(-1), shape.len() + 1)?, classes);
    Ok(vec![shape])
}

/// A run-time tensor's, which only `--free` lets through, is taken to be the largest possible.
pub fn non_zero(site: &Site<'_>) -> Shapes {
    let input = site.input(0)?;
    let count = match input.filler {
        Some(filler) => u64::from(filler != 0.0) * elems_of(&input.shape),
        None if !input.is_constant => elems_of(&input.shape),
        None => site.numbers(0)?.iter().filter(|&&number| number != 0.0).count() as u64,
    };
    Ok(vec![vec![input.shape.len() as u64, count]])
}

/// A cross-entropy can also give the logarithms of the probabilities.
pub fn loss(site: &Site<'_>) -> Shapes {
    let (scores, labels) = (site.shape(0)?, site.shape(1)?);
    let suits = matches!((scores, labels), ([batch, _, rest @ ..], [own_batch, own_rest @ ..]) if (batch, rest) == (own_batch, own_rest));
    require(suits, "it needs a label for each row of scores")?;
    Ok(vec![if site.node.text("reduction") == Some("none") { labels.into() } else { Vec::new() }, scores.into()])
}

/// The samples in a frame of an `STFT`.
pub fn frame_length(site: &Site<'_>) -> Outcome<u64> {
    let given = site.setting("frame_length", 3)?.and_then(|length| length.first()).map(|&length| length as u64);
    let of_window = site.optional(2).and_then(|window| window.shape.first().copied());
    given.or(of_window).or(site.shape(0)?.get(1).copied()).map_or_else(|| invalid("its signal has too few axes"), Ok)
}

pub fn spectrogram(site: &Site<'_>) -> Shapes {
    let (&[batch, samples, ..], &[step]) = (site.shape(0)?, site.numbers(1)?) else {
        return invalid("its signal has too few axes");
    };
    let length = frame_length(site)?;
    require(step >= 1.0 && (1..=samples).contains(&length), "its frames do not suit its signal")?;
    let bins = if site.node.integer("onesided") == Some(0) { length } else { length / 2 + 1 };
    Ok(vec![vec![batch, (samples - length) / step as u64 + 1, bins, 2]])
}

/// Without sizes the parts are equal, but the last may be smaller.
pub fn split(site: &Site<'_>) -> Shapes {
    let axis = site.axis(0)?;
    let whole = site.shape(0)?[axis] as f64;
    let parts = site.node.outputs.len();
    let each = (whole / parts as f64).ceil();
    let equal: Vec<f64> = (0..parts).map(|part| (whole - part as f64 * each).clamp(0.0, each)).collect();
    let sizes = site.setting("split", 1)?.unwrap_or(&equal);
    let shapes = by_settings(&ops::Split { axis: axis as i32, num_outputs: None }, site, &[Some(sizes)])?;
    let sum: u64 = shapes.iter().map(|shape| shape[axis]).sum();
    require(sum as f64 == whole && shapes.len() == parts, "its parts do not make up the axis")?;
    Ok(shapes)
}

/// The crate's formula nests as deep as there are inputs, so it is given two at a time. It checks no other axis.
pub fn concat(site: &Site<'_>) -> Shapes {
    let axis = site.axis(0)?;
    let mut joined = Shape::from(site.shape(0)?);
    for place in 1..site.inputs.len() {
        let next = site.shape(place)?;
        let agrees =
            next.len() == joined.len() && (0..next.len()).all(|other| other == axis || next[other] == joined[other]);
        // Exporters start a growing tensor as an empty list.
        if next != [0] {
            require(agrees, "the inputs differ along another axis")?;
            joined = by_rule(&ops::Concat { axis: axis as i32 }, vec![of_shape(&joined), of_shape(next)])?.remove(0);
        }
    }
    Ok(vec![joined])
}

pub fn expand(site: &Site<'_>) -> Shapes {
    by_rule(&VariadicOp, vec![of_shape(site.shape(0)?), of_shape(&sizes(site.numbers(1)?)?)])
}

/// Refuses settings that the crate would clamp to another size.
fn within_32_bits(numbers: &[f64]) -> Outcome<&[f64]> {
    require(numbers.iter().all(|number| number.abs() < f64::from(i32::MAX)), OUT_OF_RANGE)?;
    Ok(numbers)
}

pub fn tile(site: &Site<'_>) -> Shapes {
    by_settings(&ops::Tile, site, &[Some(within_32_bits(site.numbers(1)?)?)])
}

pub fn pad(site: &Site<'_>) -> Shapes {
    let pads = within_32_bits(site.required_setting("pads", 1)?)?;
    by_settings(&ops::Pad, site, &[Some(pads), None, site.setting("axes", 3)?])
}

pub fn depth_to_space(site: &Site<'_>) -> Shapes {
    let block_size = small(site, "blocksize").unwrap_or(0).max(0) as u32;
    let shapes = by_shapes(&ops::DepthToSpace { block_size }, site)?;
    require(elems_of(&shapes[0]) == elems_of(site.shape(0)?), "its blocks do not divide the channels")?;
    Ok(shapes)
}

/// The crate has only whole scales. Run-times multiply in floats, and round down.
pub fn resize(site: &Site<'_>) -> Shapes {
    let input = site.shape(0)?;
    let has_a_region = site.opset > 10 && site.node.operator == "Resize";
    let shape = match site.setting("sizes", 3)?.filter(|given| !given.is_empty()) {
        Some(given) => sizes(given)?,
        None => {
            let scales = site.required_setting("scales", if has_a_region { 2 } else { 1 })?;
            require(scales.len() == input.len(), "it needs a scale for each axis")?;
            let scaled = |(&size, &scale): (&u64, &f64)| match scale.fract() {
                0.0 => size as f64 * scale,
                _ => (size as f32 * scale as f32).into(),
            };
            sizes(&input.iter().zip(scales).map(scaled).collect::<Vec<_>>())?
        }
    };
    require(shape.len() == input.len(), "it needs a size for each axis")?;
    Ok(vec![shape])
}

pub fn gather(site: &Site<'_>) -> Shapes {
    by_shapes(&ops::Gather { axis: site.axis(0)? as i32 }, site)
}

pub fn gather_nd(site: &Site<'_>) -> Shapes {
    by_shapes(&ops::GatherND { batch_dims: small(site, "batch_dims").unwrap_or(0).max(0) as usize }, site)
}

pub fn reduce(site: &Site<'_>) -> Shapes {
    let axes = site.setting("axes", 1)?.filter(|axes| !axes.is_empty());
    if axes.is_none() && site.node.is_on("noop_with_empty_axes") {
        return same(site);
    }
    by_settings(&ReductionOp { axes: None, keep_dims: site.node.integer("keepdims") != Some(0) }, site, &[axes])
}

pub fn arg_reduce(site: &Site<'_>) -> Shapes {
    let keep_dims = site.node.integer("keepdims") != Some(0);
    by_shapes(&ReductionOp { axes: Some(&[site.axis(0)? as i32]), keep_dims }, site)
}

pub fn top_k(site: &Site<'_>) -> Shapes {
    let mut shape = Shape::from(site.shape(0)?);
    let axis = site.axis(-1)?;
    let &[kept] = &sizes(site.required_setting("k", 1)?)?[..] else { return invalid("its k is not one number") };
    require(kept <= shape[axis], "its k is more than the axis holds")?;
    shape[axis] = kept;
    Ok(vec![shape; 2])
}

/// A vector is a matrix of one row on the left, and of one column on the right.
pub fn as_matrices(site: &Site<'_>) -> Outcome<[Shape; 2]> {
    let mut left = Shape::from(site.shape(0)?);
    let mut right = Shape::from(site.shape(1)?);
    require(!left.is_empty() && !right.is_empty(), "an operand is a scalar")?;
    if left.len() == 1 {
        left.insert(0, 1);
    }
    if right.len() == 1 {
        right.push(1);
    }
    require(left[left.len() - 1] == right[right.len() - 2], "the inner sizes differ")?;
    Ok([left, right])
}

/// The crate has no rule for vectors, and does not check the inner size.
pub fn matmul(site: &Site<'_>) -> Shapes {
    let [left, right] = as_matrices(site)?;
    let mut shapes = by_rule(&ops::MatMul, vec![of_shape(&left), of_shape(&right)])?;
    let rank = shapes[0].len();
    if site.shape(1)?.len() == 1 {
        shapes[0].remove(rank - 1);
    }
    if site.shape(0)?.len() == 1 {
        shapes[0].remove(rank - 2);
    }
    Ok(shapes)
}

/// The left operand's leading sizes, the inner size and the columns of a `Gemm`.
pub fn gemm_sizes(site: &Site<'_>) -> Outcome<(Shape, u64, u64)> {
    let mut left = Shape::from(site.shape(0)?);
    if let (true, [.., rows, cols]) = (site.node.is_on("transA"), &mut left[..]) {
        std::mem::swap(rows, cols);
    }
    let [rows, cols] = site.shape_of_rank(1)?;
    let (inner, cols) = if site.node.is_on("transB") { (cols, rows) } else { (rows, cols) };
    require(left.pop() == Some(inner), "the inner sizes differ")?;
    Ok((left, inner, cols))
}

pub fn gemm(site: &Site<'_>) -> Shapes {
    let (mut shape, _, cols) = gemm_sizes(site)?;
    shape.push(cols);
    Ok(vec![shape])
}

pub fn einsum(site: &Site<'_>) -> Shapes {
    by_shapes(&ops::Einsum { equation: site.node.text("equation").unwrap_or_default() }, site)
}

pub fn attention(site: &Site<'_>) -> Shapes {
    let heads = |name| small(site, name).map(|heads| heads.max(0) as u32);
    let mut shapes =
        by_shapes(&ops::Attention { q_num_heads: heads("q_num_heads"), kv_num_heads: heads("kv_num_heads") }, site)?;
    // The fourth result is the scores.
    let queries = match *site.shape(0)? {
        [batch, queries, _] => [batch, heads("q_num_heads").unwrap_or(1).into(), queries],
        [batch, heads, queries, _] => [batch, heads, queries],
        _ => return invalid("its queries have the wrong number of axes"),
    };
    let keys = shapes.get(1).and_then(|keys| keys.get(2)).copied().unwrap_or(0);
    shapes.resize(3, Vec::new());
    shapes.push([&queries[..], &[keys]].concat());
    Ok(shapes)
}

/// The steps, the batch and the width of a recurrent layer's input.
pub fn time_first(site: &Site<'_>) -> Outcome<[u64; 3]> {
    let [first, second, width] = site.shape_of_rank(0)?;
    Ok(if site.node.is_on("layout") { [second, first, width] } else { [first, second, width] })
}

/// The states of all the steps, and then the last state and an LSTM's last cell.
pub fn recurrent(site: &Site<'_>) -> Shapes {
    let [steps, batch, _] = time_first(site)?;
    let [directions, _, width] = site.shape_of_rank(2)?;
    if site.node.is_on("layout") {
        let last = vec![batch, directions, width];
        return Ok(vec![vec![batch, steps, directions, width], last.clone(), last]);
    }
    let last = vec![directions, batch, width];
    Ok(vec![vec![steps, directions, batch, width], last.clone(), last])
}
