//! Lets element-wise operations work in place, and cuts a graph's operations into the layers that a pipeline can part.

use crate::network::graph::{Builder, Layout, Network, Operation, Refused, TensorId};

/// An operation whose every result is still a tensor of its own.
pub struct Draft {
    pub operation: Operation,
    pub is_elementwise: bool,
    /// Whether it is a convolution, a product or a recurrent layer with a constant operand.
    pub can_start_a_layer: bool,
}

pub struct DraftTensor {
    pub elems: u64,
    pub is_from_weights: bool,
}

/// For each tensor, the last operation that needs it. That is past all of them for a result.
fn last_uses(drafts: &[Draft], tensors: usize, results: &[TensorId]) -> Vec<usize> {
    let mut last_uses = vec![0; tensors];
    for (time, Draft { operation, .. }) in drafts.iter().enumerate() {
        operation.reads.iter().chain(&operation.writes).for_each(|tensor| last_uses[tensor.0] = time);
    }
    results.iter().for_each(|tensor| last_uses[tensor.0] = drafts.len());
    last_uses
}

/// The operations before which a layer starts, but for the first.
///
/// A point is narrow if at most one tensor that was computed from weights is live there. Masks and indices do not count.
fn cuts(drafts: &[Draft], tensors: &[DraftTensor], last_uses: &[usize]) -> Vec<usize> {
    let mut cuts = Vec::new();
    let mut dying = vec![0; drafts.len() + 1];
    let mut live = 0;
    // The last narrow point since the last product, if the layer has weights by then.
    let mut narrow = None;
    let mut first_with_weights = None;
    for (time, Draft { operation, can_start_a_layer, .. }) in drafts.iter().enumerate() {
        if live <= 1 && first_with_weights.is_some() {
            narrow = Some(time);
        }
        if let Some(cut) = narrow.take_if(|_| *can_start_a_layer) {
            cuts.push(cut);
            first_with_weights = (cut..time).find(|&time| !drafts[time].operation.weights.is_empty());
        }
        if !operation.weights.is_empty() {
            first_with_weights.get_or_insert(time);
        }
        for tensor in operation.writes.iter().filter(|tensor| tensors[tensor.0].is_from_weights) {
            live += 1;
            dying[last_uses[tensor.0]] += 1;
        }
        live -= dying[time];
    }
    cuts
}

/// For each tensor, the one in whose memory it lies.
fn work_in_place(drafts: &mut [Draft], tensors: &[DraftTensor], last_uses: &[usize]) -> Vec<TensorId> {
    let mut is_kept = vec![false; tensors.len()];
    drafts.iter().flat_map(|draft| &draft.operation.keeps).for_each(|tensor| is_kept[tensor.0] = true);
    let mut homes: Vec<TensorId> = (0..tensors.len()).map(TensorId).collect();
    for (time, Draft { operation, is_elementwise, .. }) in drafts.iter_mut().enumerate() {
        let (true, &[result]) = (*is_elementwise, &operation.writes[..]) else { continue };
        let is_spare = |input: &&TensorId| {
            tensors[input.0].elems == tensors[result.0].elems && last_uses[input.0] == time && !is_kept[input.0]
        };
        if let Some(input) = operation.reads.iter().find(is_spare) {
            homes[result.0] = homes[input.0];
            operation.writes.clear();
        }
    }
    homes
}

/// The builder has the weights and nothing else. A graph has only layers, so its front and its tail are empty.
pub fn into_layers(
    mut builder: Builder,
    mut drafts: Vec<Draft>,
    tensors: &[DraftTensor],
    mut results: Vec<TensorId>,
    is_training: bool,
) -> Result<Network, Refused> {
    let last_uses = last_uses(&drafts, tensors.len(), &results);
    let mut cuts = cuts(&drafts, tensors, &last_uses).into_iter().peekable();
    let homes = work_in_place(&mut drafts, tensors, &last_uses);
    let at_home = |tensor: &mut TensorId| *tensor = homes[tensor.0];
    for tensor in tensors {
        builder.tensor(tensor.elems);
    }
    let front = builder.end_block(0);
    let mut layers = Vec::new();
    for (time, Draft { mut operation, .. }) in drafts.into_iter().enumerate() {
        if cuts.next_if_eq(&time).is_some() {
            layers.push(builder.end_block(0));
        }
        operation.reads.iter_mut().chain(&mut operation.keeps).for_each(at_home);
        builder.add(operation);
    }
    layers.push(builder.end_block(0));
    let tail = builder.end_block(0);
    results.iter_mut().for_each(at_home);
    builder.finish(Layout { front, layers, tail, is_tied: false }, &results, is_training)
}
