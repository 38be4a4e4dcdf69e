//! Makes a forward graph of the nodes that are left after fusing.

use std::collections::HashMap;

use super::nodes::{Graph, Node, ValueId};
use super::summary::summary;
use crate::family::pool::{PoolKind, Pooling};
use crate::family::work::{Activation, Arithmetic, Sampling};
use crate::network::form::Form;
use crate::network::forward::{
    Block, ForwardGraph, Input, Keeps, NodeLabel, Operation, Storage, TensorId, Title, Weight, WeightId,
};

fn keeps(graph: &Graph<'_>, node: &Node<'_>) -> Keeps {
    let has_a_scalar_constant = graph.constant_operands(node).any(|constant| graph.elems(constant) == 1);
    match node.form {
        Form::Softmax { .. } | Form::Activation(Activation::Relu | Activation::Sigmoid | Activation::Tanh) => {
            Keeps::Results
        }
        Form::Arithmetic(Arithmetic::Multiply) if has_a_scalar_constant => Keeps::Nothing,
        Form::Arithmetic(Arithmetic::Add | Arithmetic::Subtract)
        | Form::Select
        | Form::Pool(Pooling { kind: PoolKind::Average, .. })
        | Form::Random(Sampling::Dropout) => Keeps::Nothing,
        _ => Keeps::Inputs,
    }
}

/// `parameters` are those of the graph before it was fused. Each value becomes the tensor with its own number.
pub fn forward_graph(graph: &Graph<'_>, parameters: &[ValueId]) -> ForwardGraph {
    let mut forward = ForwardGraph::default();
    for (id, value) in graph.values.iter().enumerate() {
        forward
            .tensor(graph.elems(id), if value.is_float() { Storage::Floats } else { Storage::Integers { bits: 32 } });
    }
    let mut weights: HashMap<ValueId, WeightId> = HashMap::new();
    for &parameter in parameters {
        let weight = Weight { elems: graph.elems(parameter), is_shared: true, ..Weight::default() };
        weights.insert(parameter, forward.weight(weight));
    }
    let input = |&value: &ValueId| match graph.is_constant(value) {
        true => Input::constant(
            graph.parameters_behind(value).iter().filter_map(|id| weights.get(id).copied()),
            graph.elems(value),
        ),
        false => Input::of_tensor(TensorId(value), graph.elems(value)),
    };
    let operation = |node: &Node<'_>| {
        let label = NodeLabel { operator: node.operator.into(), summary: summary(graph, node) };
        Operation {
            title: Title { name: node.name.into(), label: Some(label), section: 0 },
            form: node.form,
            kind: None,
            elems: graph.elems(node.outputs[0]),
            inputs: node.operands.iter().map(input).collect(),
            results: node.outputs.iter().copied().map(TensorId).collect(),
            keeps: keeps(graph, node),
            is_a_node: true,
        }
    };
    forward.block(Block { operations: graph.present_nodes().map(operation).collect(), cache_elems: 0 });
    forward.outputs =
        graph.outputs.iter().copied().filter(|&output| !graph.is_constant(output)).map(TensorId).collect();
    forward
}
