//! The forms that depend on a node's attributes or sizes.

use std::collections::BTreeMap;

use rten_shape_inference::einsum_parser::EinsumExpr;

use super::super::file::is_float;
use super::shapes;
use super::site::{Outcome, Site, axis_within, invalid, require};
use crate::family::conv::Product;
use crate::family::reduce::Operation as Reducer;
use crate::family::work::{Activation, Arithmetic, Function, Sampling, Update};
use crate::network::form::{Attention, Cell, Form, Recurrent, Step};
use crate::network::forward::{Kind, elems_of};

/// From this opset on, a softmax is along its axis alone.
const SOFTMAX_OF_ONE_AXIS: i64 = 13;

/// All arithmetic has one type, so only a cast between floats and anything else is work.
pub fn cast(site: &Site<'_>) -> Outcome<Form> {
    let to = site.node.integer("to").map(|code| rten_onnx::onnx::DataType(code as i32));
    let to = to.map_or_else(|| site.input(1).map(|like| like.dtype), Ok)?;
    Ok(if site.input(0)?.is_float() == is_float(to) { Form::Identity } else { Form::Logic })
}

pub fn gelu(site: &Site<'_>) -> Outcome<Form> {
    let is_approximate = site.node.text("approximate") == Some("tanh");
    Ok(Form::Activation(if is_approximate { Activation::TanhGelu } else { Activation::ExactGelu }))
}

pub fn power(site: &Site<'_>) -> Outcome<Form> {
    let steps: &[Step] = match site.input(1)?.scalar() {
        Some(0.5) => &[Step::Map(Function::Sqrt)],
        Some(2.0) => &[Step::Map(Function::Square)],
        Some(3.0) => &[Step::Map(Function::Square), Step::Each(Arithmetic::Multiply)],
        _ => return Ok(Form::Arithmetic(Arithmetic::Power)),
    };
    Ok(Form::Steps(Kind::Other, steps))
}

pub fn divide(site: &Site<'_>) -> Outcome<Form> {
    Ok(Form::Arithmetic(if site.input(1)?.is_constant { Arithmetic::Multiply } else { Arithmetic::Divide }))
}

pub fn softmax(site: &Site<'_>) -> Outcome<Form> {
    let shape = site.shape(0)?;
    let cols =
        if site.opset < SOFTMAX_OF_ONE_AXIS { elems_of(&shape[site.axis(1)?..]) } else { shape[site.axis(-1)?] };
    Ok(Form::Softmax { cols })
}

pub fn norm(site: &Site<'_>) -> Outcome<Form> {
    let cols = elems_of(&site.shape(0)?[site.axis(-1)?..]);
    Ok(Form::Norm { cols, is_rms: site.node.operator == "RMSNormalization" })
}

pub fn batch_norm(site: &Site<'_>) -> Outcome<Form> {
    Ok(Form::BatchNorm { channels: site.shape(0)?.get(1).copied().unwrap_or(1) })
}

pub fn group_norm(site: &Site<'_>) -> Outcome<Form> {
    let &[batch, channels, ..] = site.shape(0)? else { return invalid("its input has no channels") };
    let groups = site.node.integer("num_groups").map_or(channels, |groups| groups.max(0) as u64);
    require(groups > 0 && channels.is_multiple_of(groups), "its groups do not divide its channels")?;
    Ok(Form::GroupNorm { channels, groups: site.batched(elems_of(&[batch, groups])) })
}

pub fn local_response_norm(site: &Site<'_>) -> Outcome<Form> {
    let size = site.node.integer("size").filter(|size| (1..=i64::from(u16::MAX)).contains(size));
    size.map_or(invalid("its size is missing or out of range"), |size| {
        Ok(Form::LocalResponseNorm { size: size as u64 })
    })
}

pub fn running_sum(site: &Site<'_>) -> Outcome<Form> {
    let shape = site.shape(0)?;
    let Some(axis) = site.input(1)?.scalar() else { return invalid("its axis is not a constant") };
    Ok(Form::RunningSum { length: shape[axis_within(axis as i64, shape.len())?] })
}

/// The crate's shapes are silently wrong for the first two, and a crop changes them too.
pub fn resize_refusal(site: &Site<'_>) -> Option<&'static str> {
    let node = site.node;
    if node.attribute("axes").is_some() {
        Some("with axes")
    } else if node.text("keep_aspect_ratio_policy").is_some_and(|policy| policy != "stretch") {
        Some("with a keep_aspect_ratio_policy")
    } else if node.text("coordinate_transformation_mode") == Some("tf_crop_and_resize") {
        Some("that crops")
    } else {
        node.is_on("antialias").then_some("with antialias")
    }
}

pub fn resize(site: &Site<'_>) -> Outcome<Form> {
    let along_each: u64 = match site.node.text("mode") {
        None | Some("nearest") => return Ok(Form::Repetition),
        Some("linear" | "bilinear") => 2,
        Some("cubic") => 4,
        Some(_) => return invalid("its mode is unknown"),
    };
    let resized_axes = site.shape(0)?.iter().zip(site.result).filter(|(before, after)| before != after).count();
    require(resized_axes <= 8, "it resizes more than 8 axes")?;
    Ok(Form::Interpolation { neighbours: along_each.pow(resized_axes as u32) })
}

/// `None` if they are constant. The last axis of an `ND` operator's indices makes up one of them.
fn indices(site: &Site<'_>) -> Outcome<Option<u64>> {
    let indices = site.input(1)?;
    let numbers_in_each = indices.shape.last().filter(|_| site.node.operator.ends_with("ND")).copied().unwrap_or(1);
    // PopTorch looks up whole rows where an index is only repeated along them.
    let unexpanded = indices.unexpanded_elems.filter(|_| site.node.operator.ends_with("Elements"));
    Ok((!indices.is_constant).then_some(unexpanded.unwrap_or(site.elems(1)?) / numbers_in_each.max(1)))
}

pub fn gather(site: &Site<'_>) -> Outcome<Form> {
    Ok(indices(site)?.map_or(Form::Rearrangement, |indices| Form::Gather { indices }))
}

pub fn scatter(site: &Site<'_>) -> Outcome<Form> {
    let written = site.batched(elems_of(site.shape(2)?));
    let update = match site.node.text("reduction") {
        None | Some("none") => Update::Set,
        Some("add" | "mean") => Update::Add,
        Some("mul") => Update::Mul,
        Some("max" | "min") => Update::Max,
        Some(_) => return invalid("its reduction is unknown"),
    };
    // With constant indices only a plain scatter is a view, since any other has sums to do.
    let of_constant =
        (update != Update::Set).then(|| site.elems(1)).transpose()?.map(|indices| site.batched(indices).min(written));
    Ok(indices(site)?.or(of_constant).map_or(Form::Rearrangement, |indices| Form::Scatter { indices, written, update }))
}

/// Only a `training_mode` that is given and false turns a dropout off, since exporters often leave that input out.
pub fn dropout(site: &Site<'_>) -> Outcome<Form> {
    let is_off = site.optional(2).is_some_and(|training_mode| training_mode.scalar() == Some(0.0));
    Ok(if is_off { Form::Identity } else { Form::Random(Sampling::Dropout) })
}

pub fn cross_entropy(site: &Site<'_>) -> Outcome<Form> {
    site.shape(0)?
        .get(1)
        .map_or_else(|| invalid("its scores have no classes"), |&classes| Ok(Form::CrossEntropy { classes }))
}

pub fn top_k(site: &Site<'_>) -> Outcome<Form> {
    let axis = site.axis(-1)?;
    let cols = site.shape(0)?[axis];
    let kept = site.result.get(axis).copied().filter(|&kept| kept <= cols);
    kept.map_or_else(|| invalid("its result does not suit its input"), |kept| Ok(Form::TopK { cols, kept }))
}

pub fn spectrogram(site: &Site<'_>) -> Outcome<Form> {
    let &[batch, frames, bins, _] = site.result else { return invalid("its result has the wrong number of axes") };
    let rows = site.batched(elems_of(&[batch, frames]));
    Ok(Form::Spectrogram(Product { groups: 1, rows, inner: shapes::frame_length(site)?, cols: 2 * bins }))
}

/// One axis of a product: its size in each operand, which is 1 where that lacks it.
struct Extent {
    left: u64,
    right: u64,
    is_summed: bool,
}

fn product(site: &Site<'_>, extents: impl IntoIterator<Item = Extent>, has_bias: bool) -> Outcome<Form> {
    let mut product = Product { groups: 1, rows: 1, inner: 1, cols: 1 };
    for Extent { left, right, is_summed } in extents {
        require(left == right || left == 1 || right == 1, "the operands differ in a size that they share")?;
        let side = match (left, right) {
            _ if is_summed => &mut product.inner,
            (_, 1) => &mut product.rows,
            (1, _) => &mut product.cols,
            _ => &mut product.groups,
        };
        *side = elems_of(&[*side, if left == 1 { right } else { left }]);
    }
    let batched_side = match (site.input(0)?.is_constant, site.input(1)?.is_constant) {
        (_, true) => &mut product.rows,
        (true, _) => &mut product.cols,
        _ => &mut product.groups,
    };
    *batched_side = site.batched(*batched_side);
    Ok(Form::Product { product, bias_cols: if has_bias { product.cols } else { 0 }, idle_rows: 0 })
}

fn of_matrices(rows: u64, inner: u64, cols: u64) -> [Extent; 3] {
    [
        Extent { left: rows, right: 1, is_summed: false },
        Extent { left: inner, right: inner, is_summed: true },
        Extent { left: 1, right: cols, is_summed: false },
    ]
}

/// Axes that are broadcast from the last.
fn aligned(left: &[u64], right: &[u64], is_summed: bool) -> Vec<Extent> {
    let size = |shape: &[u64], from_last| shape.iter().rev().nth(from_last).copied().unwrap_or(1);
    let extent = |from_last| Extent { left: size(left, from_last), right: size(right, from_last), is_summed };
    (0..left.len().max(right.len())).map(extent).collect()
}

pub fn matmul(site: &Site<'_>) -> Outcome<Form> {
    let [left, right] = shapes::as_matrices(site)?;
    let (left_batch, left_matrix) = left.split_at(left.len() - 2);
    let (right_batch, right_matrix) = right.split_at(right.len() - 2);
    let matrices = of_matrices(left_matrix[0], left_matrix[1], right_matrix[1]);
    product(site, aligned(left_batch, right_batch, false).into_iter().chain(matrices), false)
}

pub fn gemm(site: &Site<'_>) -> Outcome<Form> {
    let (leading, inner, cols) = shapes::gemm_sizes(site)?;
    product(site, of_matrices(elems_of(&leading), inner, cols), site.has_a_bias())
}

pub fn einsum_refusal(site: &Site<'_>) -> Option<&'static str> {
    (site.inputs.len() > 2).then_some("of three or more operands")
}

/// The size of each letter in an operand's term, and the sizes that its dots stand for.
fn lettered<'a>(term: &str, shape: &'a [u64]) -> (BTreeMap<char, u64>, &'a [u64]) {
    let (before, after) = term.split_once("...").unwrap_or((term, ""));
    let first = before.chars().zip(shape.iter().copied());
    let last = after.chars().rev().zip(shape.iter().rev().copied());
    (first.chain(last).collect(), shape.get(before.len()..shape.len().saturating_sub(after.len())).unwrap_or_default())
}

pub fn einsum(site: &Site<'_>) -> Outcome<Form> {
    if site.inputs.len() == 1 {
        let drops_a_letter = elems_of(site.result) < elems_of(site.shape(0)?);
        return Ok(if drops_a_letter { Form::Reduce(Reducer::Add) } else { Form::Rearrangement });
    }
    let equation = EinsumExpr::parse(site.node.text("equation").unwrap_or_default());
    let Some(EinsumExpr { inputs, output }) = equation.ok().filter(|equation| equation.inputs.len() == 2) else {
        return invalid("its equation is not one of two operands");
    };
    let (left, left_dots) = lettered(&inputs[0], site.shape(0)?);
    let (right, right_dots) = lettered(&inputs[1], site.shape(1)?);
    let letters = left.keys().chain(right.keys().filter(|letter| !left.contains_key(letter)));
    let size = |sizes: &BTreeMap<char, u64>, letter| sizes.get(letter).copied().unwrap_or(1);
    let extents = letters.map(|letter| Extent {
        left: size(&left, letter),
        right: size(&right, letter),
        is_summed: !output.contains(*letter),
    });
    product(site, extents.chain(aligned(left_dots, right_dots, !output.contains("..."))), false)
}

pub fn attention(site: &Site<'_>) -> Outcome<Form> {
    // The rule gives the keys and the values with their heads apart, and with any past ones.
    let shapes = shapes::attention(site)?;
    let (&[batch, key_heads, keys, head_width], &[.., value_width]) = (&shapes[1][..], &shapes[2][..]) else {
        return invalid("its keys have the wrong number of axes");
    };
    let of_each_query = elems_of(&[batch, key_heads, head_width]);
    let queries = elems_of(site.shape(0)?).checked_div(of_each_query).unwrap_or(0);
    let groups = site.batched(elems_of(&[batch, key_heads]));
    Ok(Form::Attention(Attention {
        scores: Product { groups, rows: queries, inner: head_width, cols: keys },
        value_width,
        has_mask: site.node.has_input(3)
            || site.node.is_on("is_causal")
            || ["left_window_size", "right_window_size"].iter().any(|name| site.node.integer(name) >= Some(0)),
        has_cap: site.node.is_on("softcap"),
    }))
}

pub fn recurrent_refusal(site: &Site<'_>) -> Option<&'static str> {
    const PEEPHOLES: usize = 7;
    let node = site.node;
    let is_usual =
        |name: &String| node.operator == "RNN" || ["sigmoid", "tanh"].contains(&name.to_ascii_lowercase().as_str());
    if node.has_input(PEEPHOLES) || node.is_on("input_forget") {
        Some("with peepholes or coupled gates")
    } else {
        (!node.texts("activations").iter().all(is_usual)).then_some("with other activations")
    }
}

pub fn recurrent(site: &Site<'_>, mut cell: Cell) -> Outcome<Form> {
    if site.node.texts("activations").iter().any(|name| name.eq_ignore_ascii_case("relu")) {
        cell.activation = Activation::Relu;
    }
    let [steps, batch, input_width] = shapes::time_first(site)?;
    let [directions, all_gates, weights_take] = site.shape_of_rank(1)?;
    let agrees = weights_take == input_width && all_gates.is_multiple_of(cell.gates) && (1..=2).contains(&directions);
    require(agrees, "its weights do not suit its input")?;
    let width = all_gates / cell.gates;
    Ok(Form::Recurrent(Recurrent { cell, directions, steps, batch: site.batched(batch), input_width, width }))
}
