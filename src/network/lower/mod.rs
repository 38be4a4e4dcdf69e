//! Lowers a forward graph to a network: which tensors need a gradient, what is kept for it, and all the work and moves.

mod backward;
mod cut;
mod extras;
mod footprint;
mod in_place;
mod trace;
mod uses;

use std::collections::HashSet;
use std::mem::take;

use self::trace::Traces;
use self::uses::Uses;
use super::execution::Task;
use super::form::Form;
use super::forward::{self, Cache, ForwardGraph, Keeps, Kind, Storage, TOO_MANY_ELEMS, TensorId, WeightId};
use super::lowered::{Block, Footprint, Network, Operation, Refused, Use};
use crate::cost::Refusal;
use crate::error::{Result, invalid};
use crate::family::work::{Arithmetic, Work};

/// Views of views can make every operation read every tensor. Real graphs stay a hundred times below this.
const MOST_READS: usize = 1 << 23;

/// An operation whose every result is still a tensor of its own.
struct Draft {
    operation: Operation,
    block: usize,
    may_work_in_place: bool,
    /// Whether it is a convolution, a product or a recurrent layer with weights.
    can_start_a_layer: bool,
    has_parameters: bool,
    is_of_weights_alone: bool,
}

struct Lowering<'a> {
    /// Its operations have been taken out.
    graph: ForwardGraph,
    task: &'a Task,
    traces: Traces,
    /// For each tensor, those that hold its elements. A view's are those of its inputs, and any other's is itself.
    held_in: Vec<Vec<TensorId>>,
    outputs: HashSet<TensorId>,
    drafts: Vec<Draft>,
    /// A view is no operation, so its weights and its gradient wait for the next one.
    waiting_weights: Vec<WeightId>,
    waiting_backward: Vec<Use>,
    reads: usize,
}

/// It refuses work that is past a limit, before any of it is planned.
pub fn lower(mut graph: ForwardGraph, task: &Task) -> Result<Network> {
    let traces = Traces::of(&graph, task.is_training);
    let blocks = take(&mut graph.blocks);
    let mut caches: Vec<Cache> = blocks.iter().map(|block| block.cache).collect();
    let mut lowering = Lowering {
        held_in: (0..graph.tensors.len()).map(|tensor| vec![TensorId(tensor)]).collect(),
        outputs: graph.outputs.iter().copied().collect(),
        graph,
        task,
        traces,
        drafts: Vec::new(),
        waiting_weights: Vec::new(),
        waiting_backward: Vec::new(),
        reads: 0,
    };
    for (number, block) in blocks.into_iter().enumerate() {
        for operation in block.operations {
            lowering.add(operation, number)?;
        }
    }
    lowering.give_the_last_operation_what_waits();

    let mut outputs = lowering.holders(lowering.graph.outputs.iter().copied());
    let Lowering { mut graph, traces, mut drafts, .. } = lowering;
    let layout = graph.layout.take().unwrap_or_else(|| cut::into_layers(&mut drafts, &graph.tensors, &traces));
    in_place::reuse_spare_inputs(&mut drafts, &graph.tensors, &mut outputs);
    caches.resize(layout.tail.0 + 1, Cache::default());

    let empty_block = |_| Block { operations: Vec::new(), count: 0, footprint: Footprint::default() };
    let mut blocks: Vec<Block> = caches.iter().map(empty_block).collect();
    for draft in drafts {
        blocks[draft.block].operations.push(draft.operation);
    }
    for id in layout.layers.iter().chain([&layout.front, &layout.tail]) {
        blocks[id.0].count += 1;
    }
    let flops = checked_flops(&blocks, &graph, &caches)?;
    let mut network =
        Network { blocks, layout, weights: graph.weights, element: task.element, is_training: task.is_training, flops };
    footprint::measure(&mut network, &graph.tensors, &outputs, &caches);
    Ok(network)
}

/// It also makes sure that every later sum of elements or bytes fits 64 bits.
fn checked_flops(blocks: &[Block], graph: &ForwardGraph, caches: &[Cache]) -> Result<u128, Refused> {
    let mut flops = 0;
    let mut elems = 0;
    for (block, cache) in blocks.iter().zip(caches) {
        let copies = u128::from(block.count);
        elems += copies * u128::from(cache.changing_elems + cache.fixed_elems);
        for operation in &block.operations {
            flops += copies * operation.flops()?;
            let tensors = operation.reads.iter().chain(&operation.writes).map(|id| graph.tensors[id.0].elems);
            let weights = operation.weights.iter().map(|id| graph.weights[id.0].elems);
            elems += copies * tensors.chain(weights).map(u128::from).sum::<u128>();
        }
    }
    elems += graph.outputs.iter().map(|id| u128::from(graph.tensors[id.0].elems)).sum::<u128>();
    if elems >= TOO_MANY_ELEMS.into() { Err(Refusal::Overflow.into()) } else { Ok(flops) }
}

fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items.dedup();
    items
}

impl Lowering<'_> {
    fn holders(&self, tensors: impl Iterator<Item = TensorId>) -> Vec<TensorId> {
        distinct(tensors.flat_map(|tensor| self.held_in[tensor.0].iter().copied()))
    }

    fn add(&mut self, operation: forward::Operation, block: usize) -> Result<()> {
        let reads = self.holders(operation.tensors());
        self.reads += reads.len() * operation.results.len() + operation.weights().count();
        if self.reads > MOST_READS {
            return Err(invalid!(
                "the graph's nodes read more than 2^23 tensors in all through views, which is the limit; use --stop-at"
            ));
        }
        let has_gradient = self.traces.has_gradient(&operation);
        let (mut forward, mut backward) = self.uses(&operation);
        self.waiting_weights.extend(operation.weights());
        if operation.form.is_view() && !self.makes_a_larger_output(&operation, &reads) {
            for result in &operation.results {
                self.held_in[result.0] = reads.clone();
            }
            self.waiting_backward.extend(backward);
            return Ok(());
        }
        backward.append(&mut self.waiting_backward);
        forward.shrink_to_fit();
        backward.shrink_to_fit();

        let inner = operation.form.inner_elems(&operation).map(|elems| self.graph.tensor(elems, Storage::Floats));
        let unpacked = extras::unpacked_elems(&operation).map(|elems| self.graph.tensor(elems, Storage::Floats));
        let keeps = match operation.keeps {
            Keeps::Inputs if has_gradient => reads.iter().copied().chain(inner).collect(),
            Keeps::Results if has_gradient => operation.results.iter().copied().chain(inner).collect(),
            _ => Vec::new(),
        };
        let weights = distinct(take(&mut self.waiting_weights));
        let trained_elems = weights.iter().map(|id| self.graph.weights[id.0].trained_elems());
        // A lookup scatters straight into the sum of the gradients, so it makes no gradient of its own.
        let makes_a_gradient = self.task.is_training && !matches!(operation.form, Form::Gather { .. });
        let gradient_elems = if makes_a_gradient { trained_elems.fold(0, u64::saturating_add) } else { 0 };
        let has_weights = operation.inputs.iter().any(|input| self.traces.is_weights(input));
        let is_of_weights_alone = self.traces.is_of_weights_alone(&operation);
        self.drafts.push(Draft {
            block,
            may_work_in_place: operation.is_a_node && operation.form.is_elementwise(),
            can_start_a_layer: operation.form.is_a_product() && has_weights && !is_of_weights_alone,
            has_parameters: weights.iter().any(|id| self.graph.weights[id.0].parameters() > 0),
            is_of_weights_alone,
            operation: Operation {
                title: operation.title,
                forward,
                backward,
                reads,
                writes: operation.results.into_iter().chain(inner).chain(unpacked).collect(),
                keeps,
                weights,
                gradient_elems,
            },
        });
        Ok(())
    }

    /// An output has to exist in full, so a view that repeats or pads elements must then write them.
    fn makes_a_larger_output(&self, view: &forward::Operation, reads: &[TensorId]) -> bool {
        let elems_of = |tensor: &TensorId| self.graph.tensors[tensor.0].elems;
        let mut outputs = view.results.iter().filter(|result| self.outputs.contains(result));
        outputs.any(|output| elems_of(output) > reads.iter().map(elems_of).fold(0, u64::saturating_add))
    }

    fn give_the_last_operation_what_waits(&mut self) {
        if let Some(Draft { operation: last, .. }) = self.drafts.last_mut() {
            last.weights = distinct(last.weights.iter().chain(&self.waiting_weights).copied());
            last.backward.append(&mut self.waiting_backward);
        }
    }

    /// The operation's forward uses, and its backward ones.
    fn uses(&self, operation: &forward::Operation) -> (Vec<Use>, Vec<Use>) {
        let Uses { mut forward, mut backward, .. } = Uses::of(operation, self.task, &self.traces);
        extras::add(operation, self.task.is_training, &mut forward, &mut backward);
        let mut tensors = operation.tensors().chain(operation.results.first().copied());
        if tensors.all(|tensor| self.traces.of_tensor(tensor).is_grouped) {
            // A convolution's gradient must still transpose the weights.
            let of_gradient = backward.iter_mut().filter(|usage| usage.kind != Kind::Convolution);
            for usage in forward.iter_mut().chain(of_gradient) {
                usage.copied = 0;
            }
        }
        if operation.results.first().is_some_and(|&result| self.traces.of_tensor(result).is_grouped) {
            for usage in forward.iter_mut().chain(&mut backward) {
                usage.is_grouped = true;
            }
        }
        if operation.is_a_node {
            backward.extend(operation.results.iter().filter_map(|&result| self.sum_of_gradients(result)));
        }
        (forward, backward)
    }

    /// Each reader of a tensor sends back a gradient, and those must be added up.
    fn sum_of_gradients(&self, tensor: TensorId) -> Option<Use> {
        let trace = self.traces.of_tensor(tensor);
        let elems = self.graph.tensors[tensor.0].elems;
        if !trace.needs_gradient || trace.readers < 2 || elems == 0 {
            return None;
        }
        let sum = Use::new(Work::each(Arithmetic::Add, elems), Kind::Residual, elems).times(trace.readers - 1);
        Some(Use {
            is_grouped: trace.is_grouped,
            suffix: backward::GRADIENT,
            copied: if trace.is_grouped { 0 } else { elems },
            ..sum
        })
    }
}
