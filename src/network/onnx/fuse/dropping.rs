//! Nodes whose result is one of their operands.

use super::super::nodes::{Graph, Node, ValueId};
use crate::family::work::Sampling;
use crate::network::form::Form;

/// PyTorch follows attention's softmax by `Where(IsNaN(p), 0, p)`, for rows that are wholly masked.
fn is_a_guard_against_nan(graph: &Graph<'_>, node: &Node<'_>) -> bool {
    let writer = |value: ValueId, operator| graph.writer(value).filter(|writer| writer.operator == operator);
    let (Form::Select, &[test, filler, probabilities]) = (node.form, &node.operands[..]) else { return false };
    writer(test, "IsNaN").is_some_and(|test| test.operands == [probabilities])
        && writer(probabilities, "Softmax").is_some()
        && graph.is_constant(filler)
        && graph.values[filler].numbers.iter().flatten().all(|&number| number == 0.0)
}

fn operand_that_is_its_result(graph: &Graph<'_>, node: &Node<'_>) -> Option<ValueId> {
    let operand = match node.form {
        // With a second operand of run time it stays as a view, or the work that makes that operand would go too.
        Form::Identity if graph.run_time_operands(node).count() == 1 => node.operands.first(),
        _ if is_a_guard_against_nan(graph, node) => node.operands.last(),
        _ => None,
    };
    let is_alike =
        |&operand: &ValueId| !graph.is_constant(operand) && graph.elems(operand) == graph.elems(node.outputs[0]);
    operand.copied().filter(is_alike)
}

pub fn drop_what_does_nothing(graph: &mut Graph<'_>, is_training: bool) {
    let mut stands_for: Vec<ValueId> = (0..graph.values.len()).collect();
    for id in 0..graph.nodes.len() {
        let node = &mut graph.nodes[id];
        node.operands.iter_mut().for_each(|operand| *operand = stands_for[*operand]);
        if !is_training && node.form == Form::Random(Sampling::Dropout) {
            node.form = Form::Identity;
        }
        let node = &graph.nodes[id];
        if node.is_present
            && let Some(operand) = operand_that_is_its_result(graph, node)
        {
            node.outputs.iter().for_each(|&output| stands_for[output] = operand);
        }
    }
    graph.outputs.iter_mut().for_each(|output| *output = stands_for[*output]);
    graph.prune();
}
