//! Convolutions and pools: their windows, with all padding made explicit, and from those their shapes and forms.
//!
//! PopLibs' commands have two axes, so a third one, the depth, is folded into their batch and their channels.

use super::site::{Outcome, Shape, Site, invalid, require};
use crate::family::conv::{ConvPass, Convolution};
use crate::family::pool::{PoolKind, Pooling};
use crate::network::form::Form;
use crate::network::forward::elems_of;
use crate::plan::window::Window;

/// Before the sizes of an image come its batch and its channels.
const LEADING_AXES: usize = 2;
const MOST_AXES: usize = 3;
const NO_OUTPUT: &str = "its kernel is larger than its padded input";

pub fn refusal(site: &Site<'_>) -> Option<&'static str> {
    let node = site.node;
    let ranks = site.inputs.iter().flatten().map(|input| input.shape.len().saturating_sub(LEADING_AXES));
    if ranks.chain(node.numbers("kernel_shape").map(<[f64]>::len)).any(|axes| axes > MOST_AXES) {
        return Some("over four or more axes");
    }
    node.attribute("output_shape").map(|_| "with an output_shape")
}

fn span(window: &Window) -> u64 {
    (window.kernel - 1) * window.dilation + 1
}

fn windows(site: &Site<'_>, kernel: &[u64], is_transposed: bool) -> Outcome<Vec<Window>> {
    let sizes = site.shape(0)?.get(LEADING_AXES..).unwrap_or_default();
    let axes = sizes.len();
    require(axes > 0 && kernel.len() == axes, "its input and its kernel differ in their axes")?;
    let list = |name: &str, length: usize, default: u64| match site.node.numbers(name) {
        None => Ok(vec![default; length]),
        Some(numbers) if numbers.len() == length && numbers.iter().all(|&number| number >= 0.0) => {
            Ok(numbers.iter().map(|&number| number as u64).collect())
        }
        Some(_) => invalid(&format!("its {name} are negative, or not as many as its axes need")),
    };
    let strides = list("strides", axes, 1)?;
    let dilations = list("dilations", axes, 1)?;
    let pads = list("pads", 2 * axes, 0)?;
    let output_padding = list("output_padding", axes, 0)?;
    let window = |axis: usize| {
        let mut window = Window {
            size: sizes[axis],
            kernel: kernel[axis],
            stride: strides[axis],
            dilation: dilations[axis],
            padding_before: pads[axis],
            padding_after: pads[axes + axis],
            output_padding: output_padding[axis],
        };
        require(window.is_in_range(), "a size, kernel, stride, dilation or padding is 0 or too large")?;
        let is_below_a_step = window.output_padding < window.stride.max(window.dilation);
        require(is_below_a_step, "its output padding is not below its stride or its dilation")?;
        pad_automatically(&mut window, site.node.text("auto_pad").unwrap_or("NOTSET"), is_transposed)?;
        Ok(window)
    };
    (0..axes).map(window).collect()
}

fn pad_automatically(window: &mut Window, mode: &str, is_transposed: bool) -> Outcome<()> {
    let total = match is_transposed {
        true => (span(window) + window.output_padding).saturating_sub(window.stride),
        false => ((window.size - 1) / window.stride * window.stride + span(window)).saturating_sub(window.size),
    };
    let before = match mode {
        "NOTSET" | "" | "VALID" => return Ok(()),
        "SAME_UPPER" => total / 2,
        "SAME_LOWER" => total.div_ceil(2),
        _ => return invalid("its auto_pad is unknown"),
    };
    window.padding_before = before;
    window.padding_after = total - before;
    require(window.is_in_range(), "its padding is too large")
}

/// The depth, the rows and the columns.
fn by_axis(mut windows: Vec<Window>) -> (Option<Window>, Option<Window>, Window) {
    let cols = windows.pop().expect("there is an axis");
    let rows = windows.pop();
    (windows.pop(), rows, cols)
}

fn conv_outputs(window: &Window, is_transposed: bool) -> Outcome<u64> {
    let padding = window.padding_before + window.padding_after;
    let last_output = match is_transposed {
        true => ((window.size - 1) * window.stride + span(window) + window.output_padding).checked_sub(padding + 1),
        false => (window.size + padding).checked_sub(span(window)).map(|room| room / window.stride),
    };
    last_output.map_or_else(|| invalid(NO_OUTPUT), |last| Ok(last + 1))
}

/// The convolution of one plane, and the window along the depth if there is one.
fn convolution(site: &Site<'_>) -> Outcome<(Convolution, Option<Window>)> {
    let is_transposed = site.node.operator == "ConvTranspose";
    let (&[batch, in_channels, ..], &[all_of_one_side, of_each_group, ref kernel @ ..]) =
        (site.shape(0)?, site.shape(1)?)
    else {
        return invalid("an input has too few axes");
    };
    let groups = site.node.integer("group").unwrap_or(1).max(0) as u64;
    let other_side = elems_of(&[of_each_group, groups]);
    let (weights_take, out_channels) =
        if is_transposed { (all_of_one_side, other_side) } else { (other_side, all_of_one_side) };
    require(weights_take == in_channels && in_channels > 0, "its input's channels are not those of its weights")?;
    require(groups > 0 && all_of_one_side.is_multiple_of(groups), "its groups do not divide its channels")?;
    let (depth, rows, cols) = by_axis(windows(site, kernel, is_transposed)?);
    Ok((
        Convolution { batch, groups, in_channels, out_channels, rows, cols, is_transposed, pass: ConvPass::Inference },
        depth,
    ))
}

pub fn conv_shapes(site: &Site<'_>) -> Outcome<Vec<Shape>> {
    let (layer, depth) = convolution(site)?;
    let sizes = depth.into_iter().chain(layer.windows()).map(|window| conv_outputs(&window, layer.is_transposed));
    Ok(vec![[Ok(layer.batch), Ok(layer.out_channels)].into_iter().chain(sizes).collect::<Outcome<_>>()?])
}

pub fn conv_form(site: &Site<'_>) -> Outcome<Form> {
    let (mut layer, depth) = convolution(site)?;
    let mut summed_planes = 1;
    layer.batch = site.batched(layer.batch);
    match depth {
        Some(depth) if layer.is_transposed => {
            layer.batch = elems_of(&[layer.batch, depth.size]);
            layer.out_channels = elems_of(&[layer.out_channels, depth.kernel]);
            summed_planes = depth.kernel;
        }
        Some(depth) => {
            layer.batch = elems_of(&[layer.batch, conv_outputs(&depth, false)?]);
            layer.in_channels = elems_of(&[layer.in_channels, depth.kernel]);
        }
        None => {}
    }
    Ok(Form::Conv { layer, has_bias: site.has_a_bias(), summed_planes })
}

/// A last window that would start in the padding does not count.
fn pool_outputs(window: &Window, rounds_up: bool) -> Outcome<u64> {
    if !rounds_up {
        return conv_outputs(window, false);
    }
    let padded_size = window.size + window.padding_before + window.padding_after;
    let Some(room) = (padded_size + window.stride - 1).checked_sub(span(window)) else { return invalid(NO_OUTPUT) };
    let last = room / window.stride;
    Ok(if last * window.stride < window.size + window.padding_before { last + 1 } else { last })
}

/// Each window comes with its outputs.
fn pool_windows(site: &Site<'_>) -> Outcome<Vec<(Window, u64)>> {
    let kernel: Vec<u64> =
        site.node.numbers("kernel_shape").unwrap_or_default().iter().map(|&size| size as u64).collect();
    let with_outputs = |window| Ok((window, pool_outputs(&window, site.node.is_on("ceil_mode"))?));
    windows(site, &kernel, false)?.into_iter().map(with_outputs).collect()
}

/// A max pool can also give indices, of the same shape.
pub fn pool_shapes(site: &Site<'_>) -> Outcome<Vec<Shape>> {
    let sizes = pool_windows(site)?.into_iter().map(|(_, outputs)| outputs);
    Ok(vec![site.shape(0)?[..LEADING_AXES].iter().copied().chain(sizes).collect(); 2])
}

pub fn pool_caveat(site: &Site<'_>) -> Option<&'static str> {
    let is_dilated = site.node.numbers("dilations").is_some_and(|steps| steps.iter().any(|&step| step != 1.0));
    is_dilated.then_some("is a dilated pool, which PopART refuses as written, so it is costed undilated")
}

/// A window with these outputs and no dilation. Rounding the outputs up is more padding at the end.
fn as_poplibs_pools(mut window: Window, outputs: u64) -> Window {
    let reach = (outputs - 1) * window.stride + window.kernel;
    if window.dilation > 1 {
        window.size = window.size.saturating_sub(span(&window) - window.kernel).clamp(1, reach);
        window.padding_before = window.padding_before.min(reach - window.size);
        window = Window { dilation: 1, padding_after: 0, ..window };
    }
    Window {
        padding_after: window.padding_after.max(reach.saturating_sub(window.size + window.padding_before)),
        ..window
    }
}

fn pooling(site: &Site<'_>, rows: Option<Window>, cols: Window) -> Outcome<Pooling> {
    let &[batch, channels, ..] = site.shape(0)? else { return invalid("its input has too few axes") };
    let kind = if site.node.operator.ends_with("MaxPool") { PoolKind::Max } else { PoolKind::Average };
    Ok(Pooling { kind, batch: site.batched(batch), channels, rows, cols, is_gradient: false })
}

/// A pool over three axes is one over each plane, and then one along the depth.
pub fn pool_form(site: &Site<'_>) -> Outcome<Form> {
    let windows = pool_windows(site)?;
    let (depth, rows, cols) =
        by_axis(windows.iter().map(|&(window, outputs)| as_poplibs_pools(window, outputs)).collect());
    let plane = pooling(site, rows, cols)?;
    let Some(depth) = depth else { return Ok(Form::Pool { plane, depth: None }) };
    let along_depth =
        pooling(site, Some(depth), Window { size: elems_of(&[windows[1].1, windows[2].1]), ..Window::UNIT })?;
    Ok(Form::Pool { plane: Pooling { batch: elems_of(&[plane.batch, depth.size]), ..plane }, depth: Some(along_depth) })
}

/// It is a reduction, so all its axes but the last can be taken as one.
pub fn global_pool_form(site: &Site<'_>) -> Outcome<Form> {
    let [_, _, rows @ .., cols] = site.shape(0)? else { return invalid("its input has too few axes") };
    let whole = |size| Window { size, kernel: size, stride: size, ..Window::UNIT };
    Ok(Form::Pool {
        plane: pooling(site, (!rows.is_empty()).then(|| whole(elems_of(rows))), whole(*cols))?,
        depth: None,
    })
}
