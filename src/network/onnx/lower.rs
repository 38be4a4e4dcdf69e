//! Makes a network of a fused graph: an operation for each node that is not a view, with its tensors and its weights.

use std::collections::HashMap;
use std::mem::take;

use super::cut::{self, Draft, DraftTensor};
use super::form::{Attention, Form, Recurrent};
use super::nodes::{Graph, Node, ValueId};
use super::requests::Requests;
use super::summary::summary;
use crate::error::{Result, invalid};
use crate::family::pool::{PoolKind, Pooling};
use crate::network::backward::GRADIENT;
use crate::network::graph::{Builder, Kind, Network, NodeLabel, Operation, TensorId, Use, Weight, WeightId, elems_of};
use crate::network::reader::Task;
use crate::network::work::{Activation, Arithmetic, Sampling, Work};

/// Views of views can make every operation read every tensor. Real graphs stay a hundred times below this.
const MOST_READS: usize = 1 << 23;

/// What is known of a run-time tensor.
#[derive(Clone, Default)]
struct Traced {
    /// The operations' results, or the inputs, that hold its elements. A view has those of its operands.
    held_in: Vec<TensorId>,
    /// Whether it is floats that were computed from weights, and so needs a gradient in training.
    is_from_weights: bool,
    /// Whether its channels lie in the groups that a convolution left.
    is_grouped: bool,
    /// The nodes that read it and give it a gradient.
    readers: u64,
}

/// What an operation keeps for its gradient.
enum Kept {
    Nothing,
    Operands,
    Result,
}

fn kept(graph: &Graph<'_>, node: &Node<'_>) -> Kept {
    let has_a_scalar_constant = graph.constant_operands(node).any(|constant| graph.elems(constant) == 1);
    match node.form {
        Form::Softmax { .. } | Form::Activation(Activation::Relu | Activation::Sigmoid | Activation::Tanh) => {
            Kept::Result
        }
        Form::Arithmetic(Arithmetic::Multiply) if has_a_scalar_constant => Kept::Nothing,
        Form::Arithmetic(Arithmetic::Add | Arithmetic::Subtract)
        | Form::Select
        | Form::Pool(Pooling { kind: PoolKind::Average, .. })
        | Form::Random(Sampling::Dropout) => Kept::Nothing,
        _ => Kept::Operands,
    }
}

/// A tensor that the graph does not name: attention's scores, or all the gates of a recurrent layer.
fn inner_elems(form: Form) -> Option<u64> {
    match form {
        Form::Attention(Attention { scores, .. }) => Some(elems_of(&[scores.groups, scores.rows, scores.cols])),
        Form::Recurrent(Recurrent { cell, directions, steps, batch, width, .. }) => {
            Some(elems_of(&[directions, steps, batch, cell.gates, width]))
        }
        _ => None,
    }
}

struct Lowering<'a> {
    graph: &'a Graph<'a>,
    task: &'a Task,
    weights: HashMap<ValueId, WeightId>,
    traced: Vec<Traced>,
    tensors: Vec<DraftTensor>,
    drafts: Vec<Draft>,
    /// A view is no operation, so these wait for the next one.
    waiting_weights: Vec<WeightId>,
    waiting_backward: Vec<Use>,
    reads: usize,
}

impl Lowering<'_> {
    fn is_from_weights(&self, node: &Node<'_>, operand: ValueId) -> bool {
        let value = &self.graph.values[operand];
        value.is_weight || (value.is_constant && node.form.is_a_product()) || self.traced[operand].is_from_weights
    }

    /// Follows weights and groups of channels through the graph.
    fn trace(&mut self) {
        let graph = self.graph;
        for node in graph.present_nodes() {
            let has_weights = node.operands.iter().any(|&operand| self.is_from_weights(node, operand));
            let has_groups = node.operands.iter().any(|&operand| self.traced[operand].is_grouped);
            for &output in &node.outputs {
                self.traced[output].is_from_weights = has_weights && graph.values[output].is_float();
                self.traced[output].is_grouped =
                    matches!(node.form, Form::Conv { .. }) || (has_groups && !node.form.regroups());
            }
            if self.traced[node.outputs[0]].is_from_weights {
                distinct(graph.run_time_operands(node))
                    .into_iter()
                    .for_each(|operand| self.traced[operand].readers += 1);
            }
        }
    }

    fn tensor(&mut self, elems: u64, is_from_weights: bool) -> TensorId {
        self.tensors.push(DraftTensor { elems, is_from_weights });
        TensorId(self.tensors.len() - 1)
    }

    fn held_in(&self, values: impl Iterator<Item = ValueId>) -> Vec<TensorId> {
        distinct(values.flat_map(|value| self.traced[value].held_in.iter().copied()))
    }

    /// Forward and backward. The gradients that a result's readers send back must be added up.
    fn uses(&self, node: &Node<'_>) -> (Vec<Use>, Vec<Use>) {
        let graph = self.graph;
        let has_gradient = self.task.is_training && self.traced[node.outputs[0]].is_from_weights;
        let needs_gradient: Vec<bool> =
            node.operands.iter().map(|&operand| has_gradient && self.is_from_weights(node, operand)).collect();
        let Requests { mut forward, mut backward, .. } = Requests::of(graph, node, self.task, &needs_gradient);
        if graph.run_time_operands(node).chain([node.outputs[0]]).all(|value| self.traced[value].is_grouped) {
            // A convolution's gradient must still transpose the weights.
            let of_gradient = backward.iter_mut().filter(|request| request.kind != Kind::Convolution);
            forward.iter_mut().chain(of_gradient).for_each(|request| request.copied = 0);
        }
        for &output in node.outputs.iter().filter(|&&output| self.task.is_training && graph.elems(output) > 0) {
            let elems = graph.elems(output);
            if let Traced { is_from_weights: true, readers: readers @ 2.., is_grouped, .. } = self.traced[output] {
                let sum = Use::new(Work::each(Arithmetic::Add, elems), Kind::Residual, elems).times(readers - 1);
                backward.push(Use { suffix: GRADIENT, copied: if is_grouped { 0 } else { elems }, ..sum });
            }
        }
        (forward, backward)
    }

    fn lower(&mut self, node: &Node<'_>) -> Result<()> {
        let graph = self.graph;
        let reads = self.held_in(graph.run_time_operands(node));
        let weights = graph.parameters_behind(node);
        self.reads += reads.len() * node.outputs.len() + weights.len();
        if self.reads > MOST_READS {
            return Err(invalid!(
                "the graph's nodes read more than 2^23 tensors in all through views, which is the limit; use --stop-at"
            ));
        }
        let (mut forward, mut backward) = self.uses(node);
        self.waiting_weights.extend(weights.iter().filter_map(|parameter| self.weights.get(parameter)));
        if node.form.is_view() {
            node.outputs.iter().for_each(|&output| self.traced[output].held_in = reads.clone());
            self.waiting_backward.extend(backward);
            return Ok(());
        }
        backward.append(&mut self.waiting_backward);
        forward.shrink_to_fit();
        backward.shrink_to_fit();

        let mut writes = Vec::new();
        for &output in &node.outputs {
            writes.push(self.tensor(graph.elems(output), self.traced[output].is_from_weights));
            self.traced[output].held_in = writes[writes.len() - 1..].into();
        }
        let inner = inner_elems(node.form).map(|elems| self.tensor(elems, true));
        let keeps = match kept(graph, node) {
            _ if !self.task.is_training || !self.traced[node.outputs[0]].is_from_weights => Vec::new(),
            Kept::Nothing => Vec::new(),
            Kept::Operands => reads.iter().copied().chain(inner).collect(),
            Kept::Result => writes.clone(),
        };
        let operation = Operation {
            name: node.name.into(),
            label: Some(NodeLabel { operator: node.operator.into(), summary: summary(graph, node) }),
            section: 0,
            forward,
            backward,
            reads,
            writes: writes.into_iter().chain(inner).collect(),
            keeps,
            weights: distinct(take(&mut self.waiting_weights).into_iter()),
            is_lookup: matches!(node.form, Form::Gather { .. }),
        };
        let can_start_a_layer = node.form.is_a_product() && graph.constant_operands(node).next().is_some();
        self.drafts.push(Draft { operation, is_elementwise: node.form.is_elementwise(), can_start_a_layer });
        Ok(())
    }
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

/// `parameters` are those of the graph before it was fused.
pub fn network(graph: &Graph<'_>, parameters: &[ValueId], task: &Task) -> Result<Network> {
    let mut builder = Builder::default();
    let weight = |&parameter: &ValueId| {
        (parameter, builder.weight(Weight { elems: graph.elems(parameter), is_shared: true, ..Weight::default() }))
    };
    let mut lowering = Lowering {
        graph,
        task,
        weights: parameters.iter().map(weight).collect(),
        traced: vec![Traced::default(); graph.values.len()],
        tensors: Vec::new(),
        drafts: Vec::new(),
        waiting_weights: Vec::new(),
        waiting_backward: Vec::new(),
        reads: 0,
    };
    for (input, _) in graph.values.iter().enumerate().filter(|(_, value)| value.writer.is_none() && !value.is_constant)
    {
        lowering.traced[input].held_in = vec![lowering.tensor(graph.elems(input), false)];
    }
    lowering.trace();
    graph.present_nodes().try_for_each(|node| lowering.lower(node))?;
    let results = lowering.held_in(graph.outputs.iter().copied());
    let Lowering { mut drafts, tensors, waiting_weights, waiting_backward, .. } = lowering;
    if let Some(Draft { operation: last, .. }) = drafts.last_mut() {
        last.weights = distinct(last.weights.iter().copied().chain(waiting_weights));
        last.backward.extend(waiting_backward);
    }
    Ok(cut::into_layers(builder, drafts, &tensors, results, task.is_training)?)
}
