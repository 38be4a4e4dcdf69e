//! Follows weights, gradients and a convolution's groups of channels through a forward graph.

use super::distinct;
use crate::network::form::Form;
use crate::network::forward::{ForwardGraph, Input, Operation, Role, Source, Storage, TensorId};

#[derive(Clone, Copy, Default)]
pub struct Trace {
    /// Whether the tensor is floats that were computed from parameters, trained or not.
    pub is_from_weights: bool,
    /// Whether no sample has a part in it.
    pub is_of_weights_alone: bool,
    pub needs_gradient: bool,
    /// Whether its channels lie in the groups that a convolution left.
    pub is_grouped: bool,
    /// The operations that read it and give it a gradient.
    pub readers: u64,
}

pub struct Traces {
    tensors: Vec<Trace>,
    weight_roles: Vec<Role>,
    is_training: bool,
}

impl Traces {
    pub fn of(graph: &ForwardGraph, is_training: bool) -> Self {
        let mut traces = Self {
            tensors: vec![Trace::default(); graph.tensors.len()],
            weight_roles: graph.weights.iter().map(|weight| weight.role).collect(),
            is_training,
        };
        for operation in graph.operations() {
            traces.follow(graph, operation);
        }
        traces
    }

    /// A tensor that the lowering has added lies within one operation, so nothing is traced of it.
    pub fn of_tensor(&self, tensor: TensorId) -> Trace {
        self.tensors.get(tensor.0).copied().unwrap_or_default()
    }

    pub fn needs_gradient(&self, input: &Input) -> bool {
        match &input.source {
            Source::Tensor(tensor) => self.tensors[tensor.0].needs_gradient,
            Source::Constant(weights) => {
                self.is_training && weights.iter().any(|id| self.weight_roles[id.0] == Role::Trained)
            }
        }
    }

    /// Whether an input is a constant, or is computed from weights alone.
    pub fn is_weights(&self, input: &Input) -> bool {
        input.tensor().is_none_or(|tensor| self.tensors[tensor.0].is_of_weights_alone)
    }

    pub fn is_of_weights_alone(&self, operation: &Operation) -> bool {
        !operation.inputs.is_empty() && operation.inputs.iter().all(|input| self.is_weights(input))
    }

    pub fn has_gradient(&self, operation: &Operation) -> bool {
        let result = operation.results.first().copied().or_else(|| operation.tensors().next());
        result.is_some_and(|result| self.tensors[result.0].needs_gradient)
    }

    fn is_from_weights(&self, graph: &ForwardGraph, operation: &Operation, input: &Input) -> bool {
        match &input.source {
            Source::Tensor(tensor) => self.tensors[tensor.0].is_from_weights,
            Source::Constant(_) if operation.form.is_a_product() => true,
            Source::Constant(weights) => {
                weights.iter().any(|id| graph.weights[id.0].parameters() > 0 && !graph.weights[id.0].is_folded_away)
            }
        }
    }

    fn follow(&mut self, graph: &ForwardGraph, operation: &Operation) {
        let is_from_weights = operation.inputs.iter().any(|input| self.is_from_weights(graph, operation, input));
        let is_of_weights_alone = self.is_of_weights_alone(operation);
        let starts_the_backward_pass =
            self.is_training && graph.has_a_whole_backward_pass && operation.weights().next().is_some();
        let needs_gradient =
            starts_the_backward_pass || operation.inputs.iter().any(|input| self.needs_gradient(input));
        let reads_groups = operation.tensors().any(|tensor| self.tensors[tensor.0].is_grouped);
        let is_grouped = (operation.is_a_node && matches!(operation.form, Form::Conv { .. }))
            || (reads_groups && !operation.form.regroups());
        for result in &operation.results {
            let is_float = graph.tensors[result.0].storage == Storage::Floats;
            self.tensors[result.0] = Trace {
                is_from_weights: is_from_weights && (is_float || operation.form.is_a_product()),
                is_of_weights_alone,
                needs_gradient: needs_gradient && is_float,
                is_grouped,
                readers: 0,
            };
        }
        if self.has_gradient(operation) {
            for tensor in distinct(operation.tensors()) {
                self.tensors[tensor.0].readers += 1;
            }
        }
    }
}
