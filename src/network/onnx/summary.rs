//! A node in a person's terms, such as `Conv 3x3 64>64 at 56x56`.

use super::nodes::{Graph, Node};
use crate::family::conv::Product;
use crate::network::form::{Form, Recurrent};
use crate::plan::window::Window;
use crate::words::joined_by;

fn along(windows: &[Window], figure: fn(&Window) -> u64) -> String {
    joined_by(windows.iter().map(figure), "x")
}

fn stride(windows: &[Window]) -> String {
    match windows.iter().map(|window| window.stride).max() {
        Some(stride @ 2..) => format!(" stride {stride}"),
        _ => String::new(),
    }
}

pub fn summary(graph: &Graph<'_>, node: &Node<'_>) -> String {
    let sizes = match node.form {
        Form::Conv { layer, .. } => {
            let windows: &Vec<Window> = &layer.windows().collect();
            let groups = match layer.groups {
                1 => String::new(),
                groups if groups == layer.in_channels => " depthwise".into(),
                groups => format!(" in {groups} groups"),
            };
            let kernel = along(windows, |window| window.kernel);
            let size = along(windows, |window| window.size);
            format!("{kernel} {}>{} at {size}{}{groups}", layer.in_channels, layer.out_channels, stride(windows))
        }
        Form::Pool { plane: pooling, .. } if !node.operator.starts_with("Global") => {
            let windows: &Vec<Window> = &pooling.windows().collect();
            let kernel = along(windows, |window| window.kernel);
            format!("{kernel} of {} at {}{}", pooling.channels, along(windows, |window| window.size), stride(windows))
        }
        Form::Product { product: Product { groups, rows, inner, cols }, .. } => {
            let groups = if groups > 1 { format!(" in {groups} groups") } else { String::new() };
            format!("{rows}x{inner} by {inner}x{cols}{groups}")
        }
        Form::Recurrent(Recurrent { steps, input_width, width, .. }) => {
            format!("{input_width}>{width} for {steps} steps")
        }
        Form::Pool { .. }
        | Form::Reduce(_)
        | Form::TopK { .. }
        | Form::CrossEntropy { .. }
        | Form::NegativeLogLikelihood { .. } => joined_by(graph.batched_shape(node.operands[0], 0), "x"),
        _ => joined_by(graph.batched_shape(node.outputs[0], 0), "x"),
    };
    format!("{} {sizes}", node.operator).trim_end().into()
}
