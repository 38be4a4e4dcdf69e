//! Decides which stored tensors are parameters and which are trained, and unfolds what is computed from the latter.

use std::collections::HashSet;

use super::file::{Marks, bits_of};
use super::nodes::{Graph, Node, Value};
use crate::error::{Result, invalid};
use crate::network::form::Form;
use crate::network::forward::Role;
use crate::words::lacking;

/// What becomes of a constant's values.
#[derive(Clone, Copy, Default)]
struct Purpose {
    /// It stands where a product's weights do, or is a table of quantised rows.
    is_a_matrix: bool,
    /// It serves as more than the zeros that a scatter starts from.
    is_more_than_a_destination: bool,
    /// It serves as more than the frequencies of rotary positions.
    is_more_than_an_angle: bool,
}

fn purpose_of_operand(graph: &Graph<'_>, node: &Node<'_>, place: usize, of_results: Purpose) -> Purpose {
    let operand = &graph.values[node.operands[place]];
    let is_an_index = place > 0
        && !operand.is_float()
        && (node.operator.starts_with("Gather") || node.operator.starts_with("Scatter"));
    let is_an_angle = ["Sin", "Cos"].contains(&node.operator) && !operand.is_batched;
    if node.is_constant {
        return Purpose {
            is_a_matrix: of_results.is_a_matrix && !is_an_index,
            is_more_than_an_angle: of_results.is_more_than_an_angle && !is_an_angle,
            ..of_results
        };
    }
    let is_a_factor = match node.form {
        Form::Recurrent(_) => place < 3,
        Form::Gather { .. } => {
            place == 0 && bits_of(operand.dtype) <= 8 && operand.dtype != rten_onnx::onnx::DataType::BOOL
        }
        form => (form.is_a_product() && place < 2) || node.uncosted_as.is_some(),
    };
    Purpose {
        is_a_matrix: is_a_factor,
        is_more_than_a_destination: place > 0 || !node.operator.starts_with("Scatter"),
        is_more_than_an_angle: true,
    }
}

impl Purpose {
    fn or(self, other: Self) -> Self {
        Self {
            is_a_matrix: self.is_a_matrix || other.is_a_matrix,
            is_more_than_a_destination: self.is_more_than_a_destination || other.is_more_than_a_destination,
            is_more_than_an_angle: self.is_more_than_an_angle || other.is_more_than_an_angle,
        }
    }

    /// The role of a stored tensor, in a file that does not say.
    fn likely_role(self, value: &Value) -> Role {
        let is_made_of_zeros = value.writer.is_some() && value.filler == Some(0.0);
        if !value.is_float() {
            if self.is_a_matrix && value.shape.len() > 1 { Role::Frozen } else { Role::Buffer }
        } else if value.shape.is_empty() || !self.is_more_than_a_destination || (is_made_of_zeros && !self.is_a_matrix)
        {
            Role::Buffer
        } else if self.is_more_than_an_angle {
            Role::Trained
        } else {
            Role::Frozen
        }
    }
}

fn purposes(graph: &Graph<'_>) -> Vec<Purpose> {
    let mut purposes = vec![Purpose::default(); graph.values.len()];
    for &output in &graph.outputs {
        purposes[output] =
            Purpose { is_a_matrix: false, is_more_than_a_destination: true, is_more_than_an_angle: true };
    }
    for node in graph.nodes.iter().rev().filter(|node| !node.outputs.is_empty()) {
        let of_results = node.outputs.iter().fold(Purpose::default(), |all, &output| all.or(purposes[output]));
        for (place, &operand) in node.operands.iter().enumerate() {
            purposes[operand] = purposes[operand].or(purpose_of_operand(graph, node, place, of_results));
        }
    }
    purposes
}

/// A star matches anything.
fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, after_a_star)) = pattern.split_once('*') else { return pattern == name };
    let Some(mut rest) = name.strip_prefix(start) else { return false };
    let (middle, end) = after_a_star.rsplit_once('*').unwrap_or(("", after_a_star));
    for part in middle.split('*') {
        let Some((_, after)) = rest.split_once(part) else { return false };
        rest = after;
    }
    rest.ends_with(end)
}

/// Gives a role to each stored tensor that an output needs.
pub fn assign(graph: &mut Graph<'_>, is_needed: &[bool], marks: &Marks, freeze: &[String]) -> Result<()> {
    let stored_names =
        || graph.values.iter().zip(&graph.names).filter(|(value, _)| value.is_stored).map(|(_, &name)| name);
    if let Some(pattern) = freeze.iter().find(|pattern| !stored_names().any(|name| matches(pattern, name))) {
        let mut message = lacking("no initializer matches", pattern, stored_names());
        let stem = pattern.trim_matches('*');
        let example = stored_names().find(|name| name.contains(stem)).or_else(|| stored_names().next());
        if let (false, Some(example)) = (message.ends_with('?'), example) {
            message += &format!("; one is named {}, and * matches anything", crate::words::quoted(example));
        }
        return Err(invalid!("--freeze: {message}"));
    }
    let trained: HashSet<&str> = marks.trained.iter().flatten().map(String::as_str).collect();
    let frozen: HashSet<&str> = marks.frozen.iter().flatten().map(String::as_str).collect();
    for (id, purpose) in purposes(graph).into_iter().enumerate() {
        let name = graph.names[id];
        let value = &mut graph.values[id];
        if !value.is_stored || !is_needed[id] {
            continue;
        }
        let role = match marks.lists_the_parameters() {
            false => purpose.likely_role(value),
            true if trained.contains(name) && value.is_float() => Role::Trained,
            true if trained.contains(name) || frozen.contains(name) => Role::Frozen,
            true => Role::Buffer,
        };
        let is_frozen_by_a_flag = role == Role::Trained && freeze.iter().any(|pattern| matches(pattern, name));
        value.role = Some(if is_frozen_by_a_flag { Role::Frozen } else { role });
    }
    Ok(())
}

/// In training, what is computed from a trained weight changes at every step, so it is no constant.
pub fn unfold_what_is_learned(graph: &mut Graph<'_>) {
    for value in &mut graph.values {
        value.is_learned = value.role == Some(Role::Trained);
    }
    for id in 0..graph.nodes.len() {
        let node = &graph.nodes[id];
        if !node.is_constant
            || node.outputs.is_empty()
            || !node.operands.iter().any(|&operand| graph.values[operand].is_learned)
        {
            continue;
        }
        let is_a_view = graph.is_a_view_of_constants(node);
        let stays_constant = is_a_view && graph.run_time_operands(node).next().is_none();
        let enlarges_a_table = !is_a_view && node.form.is_view() && node.uncosted_as.is_none();
        let lookup = node
            .operands
            .get(1)
            .filter(|_| enlarges_a_table)
            .map(|&indices| Form::Gather { indices: graph.elems(indices) });
        let node = &mut graph.nodes[id];
        node.form = lookup.unwrap_or(node.form);
        node.is_constant = stays_constant;
        node.is_present = !stays_constant;
        for &output in &node.outputs {
            graph.values[output].is_learned = true;
            graph.values[output].is_constant = stays_constant;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn a_star_matches_any_part_of_a_name() {
        for pattern in ["layer1.0.weight", "*", "layer1*", "*.weight", "l*0*t", "**weight*"] {
            assert!(matches(pattern, "layer1.0.weight"), "{pattern}");
        }
        for pattern in ["layer1", "*.bias", "layer1.0.weight*t", "l*2*t", ""] {
            assert!(!matches(pattern, "layer1.0.weight"), "{pattern}");
        }
    }
}
