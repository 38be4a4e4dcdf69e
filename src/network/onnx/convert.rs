//! Makes a forward graph of the nodes that are left after fusing.

use super::file::MOST_NUMBERS;
use super::holdings::{self, storage_of};
use super::nodes::{Graph, Node, ValueId};
use super::summary::summary;
use crate::family::pool::{PoolKind, Pooling};
use crate::family::work::{Activation, Arithmetic, Sampling};
use crate::network::form::Form;
use crate::network::forward::{Block, ForwardGraph, Input, Keeps, NodeLabel, Operation, TensorId, Title};
use crate::network::forward::{Extras, Marks};

fn keeps(graph: &Graph<'_>, node: &Node<'_>) -> Keeps {
    let has_a_scalar_constant = graph.constant_operands(node).any(|constant| graph.elems(constant) == 1);
    match node.form {
        Form::Softmax { .. }
        | Form::CrossEntropy { .. }
        | Form::Activation(Activation::Relu | Activation::Sigmoid | Activation::Tanh) => Keeps::Results,
        Form::Arithmetic(Arithmetic::Multiply) if has_a_scalar_constant => Keeps::Nothing,
        Form::Arithmetic(Arithmetic::Add | Arithmetic::Subtract)
        | Form::Select
        | Form::Pool { plane: Pooling { kind: PoolKind::Average, .. }, .. }
        | Form::Random(Sampling::Dropout) => Keeps::Nothing,
        _ => Keeps::Inputs,
    }
}

/// An output that is a constant takes memory too, so it gets an operation that writes it.
fn constant_output(graph: &Graph<'_>, output: ValueId) -> Operation {
    let name = graph.names[output];
    let label = NodeLabel { operator: "Constant".into(), summary: name.into(), module: String::new() };
    Operation {
        title: Title { name: name.into(), label: Some(label), section: 0 },
        form: Form::Identity,
        kind: None,
        elems: graph.elems(output),
        inputs: Vec::new(),
        results: vec![TensorId(output)],
        keeps: Keeps::Nothing,
        is_a_node: true,
        marks: Marks::default(),
        extras: Extras::default(),
    }
}

/// Each value becomes the tensor with its own number.
pub fn forward_graph(graph: &Graph<'_>) -> ForwardGraph {
    let mut forward = ForwardGraph::default();
    for (id, value) in graph.values.iter().enumerate() {
        forward.tensor(graph.elems(id), storage_of(value));
    }
    let weights = holdings::of_constants(graph, &mut forward);
    let input = |&value: &ValueId| match weights.get(&value) {
        Some(weights) => Input::constant(weights.iter().copied(), graph.elems(value)),
        None => Input::of_tensor(TensorId(value), graph.elems(value)),
    };
    let operation = |node: &Node<'_>| {
        let label =
            NodeLabel { operator: node.operator.into(), summary: summary(graph, node), module: node.module.into() };
        Operation {
            title: Title { name: node.name.into(), label: Some(label), section: 0 },
            form: node.form,
            kind: None,
            elems: graph.elems(if node.form.is_a_loss() { node.operands[0] } else { node.outputs[0] }),
            inputs: node.operands.iter().map(input).collect(),
            results: node.outputs.iter().copied().map(TensorId).collect(),
            keeps: keeps(graph, node),
            is_a_node: true,
            marks: Marks::default(),
            extras: Extras::default(),
        }
    };
    let mut operations: Vec<Operation> = graph.present_nodes().map(operation).collect();
    for &output in &graph.outputs {
        if !graph.is_constant(output) {
            forward.outputs.push(TensorId(output));
        } else if graph.elems(output) > MOST_NUMBERS {
            operations.push(constant_output(graph, output));
            forward.outputs.push(TensorId(output));
        }
    }
    forward.block(Block { operations, ..Block::default() });
    forward
}
