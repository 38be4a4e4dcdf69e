//! Convolutions and pools: their windows, with all padding made explicit, and from those their shapes and forms.

use rten_shape_inference::ops::{self, Padding};

use super::shapes::by_shapes;
use super::site::{Outcome, Shape, Site, invalid, require};
use crate::family::conv::{ConvPass, Convolution};
use crate::family::pool::{PoolKind, Pooling};
use crate::network::form::Form;
use crate::network::forward::elems_of;
use crate::plan::window::Window;

/// Before the sizes of an image come its batch and its channels.
const LEADING_AXES: usize = 2;

/// The crate's shapes are silently wrong for all of these but a dilated pool, which PopLibs lacks.
pub fn refusal(site: &Site<'_>) -> Option<&'static str> {
    let node = site.node;
    let ranks = site.inputs.iter().flatten().map(|input| input.shape.len().saturating_sub(LEADING_AXES));
    let is_dilated = node.numbers("dilations").is_some_and(|steps| steps.iter().any(|&step| step != 1.0));
    if ranks.chain(node.numbers("kernel_shape").map(<[f64]>::len)).any(|axes| axes > 2) {
        Some("over three or more axes")
    } else if node.attribute("output_shape").is_some() {
        Some("with an output_shape")
    } else {
        (is_dilated && node.operator.ends_with("Pool")).then_some("with dilations")
    }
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
        require(window.output_padding < window.stride, "its output padding is not below its stride")?;
        pad_automatically(&mut window, site.node.text("auto_pad").unwrap_or("NOTSET"), is_transposed)?;
        Ok(window)
    };
    (0..axes).map(window).collect()
}

fn pad_automatically(window: &mut Window, mode: &str, is_transposed: bool) -> Outcome<()> {
    let span = (window.kernel - 1) * window.dilation + 1;
    let total = match is_transposed {
        true => (span + window.output_padding).saturating_sub(window.stride),
        false => ((window.size - 1) / window.stride * window.stride + span).saturating_sub(window.size),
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

/// The lists that the crate's rules take.
struct Lists {
    kernel: Vec<usize>,
    strides: Vec<usize>,
    dilations: Vec<usize>,
    pads: Vec<usize>,
    output_padding: Vec<usize>,
}

impl Lists {
    fn of(windows: &[Window]) -> Self {
        let of = |figure: fn(&Window) -> u64| windows.iter().map(|window| figure(window) as usize).collect::<Vec<_>>();
        Self {
            kernel: of(|window| window.kernel),
            strides: of(|window| window.stride),
            dilations: of(|window| window.dilation),
            pads: [of(|window| window.padding_before), of(|window| window.padding_after)].concat(),
            output_padding: of(|window| window.output_padding),
        }
    }
}

fn rows_and_cols(mut windows: Vec<Window>) -> (Option<Window>, Window) {
    let cols = windows.pop().expect("there is an axis");
    (windows.pop(), cols)
}

fn convolution(site: &Site<'_>) -> Outcome<Convolution> {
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
    let (rows, cols) = rows_and_cols(windows(site, kernel, is_transposed)?);
    let batch = site.batched(batch);
    let layer =
        Convolution { batch, groups, in_channels, out_channels, rows, cols, is_transposed, pass: ConvPass::Inference };
    require(!layer.output_size().contains(&0), "its kernel is larger than its padded input")?;
    Ok(layer)
}

pub fn conv_shapes(site: &Site<'_>) -> Outcome<Vec<Shape>> {
    let layer = convolution(site)?;
    let Lists { strides, dilations, pads, output_padding, .. } = &Lists::of(&layer.windows().collect::<Vec<_>>());
    let padding = Padding::Fixed(pads);
    if !layer.is_transposed {
        return by_shapes(&ops::Conv { dilations, padding, strides }, site);
    }
    require(layer.groups < i32::MAX as u64, "it has too many groups")?;
    let groups = layer.groups as usize;
    by_shapes(&ops::ConvTranspose { groups, padding, strides, dilations, output_padding: Some(output_padding) }, site)
}

pub fn conv_form(site: &Site<'_>) -> Outcome<Form> {
    Ok(Form::Conv { layer: convolution(site)?, has_bias: site.node.has_input(2) })
}

fn pool_windows(site: &Site<'_>) -> Outcome<Vec<Window>> {
    let kernel: Vec<u64> =
        site.node.numbers("kernel_shape").unwrap_or_default().iter().map(|&size| size as u64).collect();
    windows(site, &kernel, false)
}

/// A max pool can also give indices, of the same shape.
pub fn pool_shapes(site: &Site<'_>) -> Outcome<Vec<Shape>> {
    let Lists { kernel, strides, dilations, pads, .. } = &Lists::of(&pool_windows(site)?);
    let ceil_mode = site.node.is_on("ceil_mode");
    let rule = ops::Pool { dilations, kernel_size: kernel, padding: Padding::Fixed(pads), strides, ceil_mode };
    let shape = by_shapes(&rule, site)?.remove(0);
    require(!shape[LEADING_AXES..].contains(&0), "its kernel is larger than its padded input")?;
    Ok(vec![shape; 2])
}

fn pooling(site: &Site<'_>, windows: Vec<Window>) -> Outcome<Form> {
    let &[batch, channels, ..] = site.shape(0)? else { return invalid("its input has too few axes") };
    let kind = if site.node.operator.ends_with("MaxPool") { PoolKind::Max } else { PoolKind::Average };
    let (rows, cols) = rows_and_cols(windows);
    Ok(Form::Pool(Pooling { kind, batch: site.batched(batch), channels, rows, cols, is_gradient: false }))
}

/// Rounding the output's size up is more padding at the end.
pub fn pool_form(site: &Site<'_>) -> Outcome<Form> {
    let mut windows = pool_windows(site)?;
    for (window, &outputs) in windows.iter_mut().zip(&pool_shapes(site)?[0][LEADING_AXES..]) {
        let reach = (outputs - 1) * window.stride + window.kernel;
        window.padding_after = window.padding_after.max(reach.saturating_sub(window.size + window.padding_before));
    }
    pooling(site, windows)
}

/// It is a reduction, so all its axes but the last can be taken as one.
pub fn global_pool_form(site: &Site<'_>) -> Outcome<Form> {
    let [_, _, rows @ .., cols] = site.shape(0)? else { return invalid("its input has too few axes") };
    let whole = |size| Window { size, kernel: size, stride: size, ..Window::UNIT };
    let sizes = (!rows.is_empty()).then(|| elems_of(rows)).into_iter().chain([*cols]);
    pooling(site, sizes.map(whole).collect())
}
