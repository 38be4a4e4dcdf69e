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

/// Later results, such as a norm's mean, have no rule.
pub fn first_same(site: &Site<'_>) -> Shapes {
    Ok(vec![site.shape(0)?.into()])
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

pub fn slice(site: &Site<'_>) -> Shapes {
    let Slices { axes, starts, ends, steps } = slices(site)?;
    let input = site.shape(0)?;
    require(axes.iter().all(|&axis| input[axis] < i32::MAX as u64), "it slices an axis of 2^31 or more")?;
    let axes: Vec<f64> = axes.into_iter().map(|axis| axis as f64).collect();
    // The crate takes the largest end for an open one, even where the step is backwards.
    let ends: Vec<f64> = ends.iter().map(|end| end.min(f64::from(i32::MAX - 1))).collect();
    by_settings(&ops::Slice, site, &[Some(starts), Some(&ends), Some(&axes), Some(&steps)])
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
    let count = within_32_bits(site.required_setting("k", 1)?)?;
    by_settings(&ops::TopK { axis: Some(site.axis(-1)? as i32) }, site, &[Some(count)])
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

pub fn gemm(site: &Site<'_>) -> Shapes {
    by_shapes(&ops::Gemm { transpose_a: site.node.is_on("transA"), transpose_b: site.node.is_on("transB") }, site)
}

pub fn einsum(site: &Site<'_>) -> Shapes {
    by_shapes(&ops::Einsum { equation: site.node.text("equation").unwrap_or_default() }, site)
}

pub fn attention(site: &Site<'_>) -> Shapes {
    let heads = |name| small(site, name).map(|heads| heads.max(0) as u32);
    by_shapes(&ops::Attention { q_num_heads: heads("q_num_heads"), kv_num_heads: heads("kv_num_heads") }, site)
}

pub fn recurrent(site: &Site<'_>) -> Shapes {
    let direction = match site.node.text("direction") {
        Some("bidirectional") => ops::Direction::Bidirectional,
        _ => ops::Direction::Unidirectional,
    };
    match site.node.operator.as_str() {
        "LSTM" => by_shapes(&ops::LSTM { direction }, site),
        _ => by_shapes(&ops::GRU { direction }, site),
    }
}
