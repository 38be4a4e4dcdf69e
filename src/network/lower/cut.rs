//! Cuts a graph's operations into the layers that a pipeline can part.

use super::trace::Traces;
use super::{Draft, in_place};
use crate::network::forward::{BlockId, Layout, Tensor, TensorId};

/// A tensor is small beside another that is this many times as large.
const SMALL_RATIO: u64 = 16;

/// Gives each operation its block. A graph has only layers, so its front and its tail are empty.
pub fn into_layers(drafts: &mut [Draft], tensors: &[Tensor], traces: &Traces) -> Layout {
    let mut cuts = cuts(drafts, &narrow_points(drafts, tensors, traces)).into_iter().peekable();
    let mut layers = 1;
    for (time, draft) in drafts.iter_mut().enumerate() {
        if cuts.next_if_eq(&time).is_some() {
            layers += 1;
        }
        draft.block = layers;
    }
    Layout { front: BlockId(0), layers: (1..=layers).map(BlockId).collect(), tail: BlockId(layers + 1), is_tied: false }
}

#[derive(Clone, Copy, Default)]
struct Tally {
    tensors: u64,
    elems: u128,
}

/// Whether the point before each operation is narrow: one main tensor is live there, with at most some small ones.
///
/// Only tensors that come from both the samples and the weights count, so masks, indices and computed weights do not.
fn narrow_points(drafts: &[Draft], tensors: &[Tensor], traces: &Traces) -> Vec<bool> {
    let counts = |tensor: &&TensorId| {
        let trace = traces.of_tensor(**tensor);
        trace.is_from_weights && !trace.is_of_weights_alone
    };
    let written = drafts.iter().flat_map(|draft| &draft.operation.writes).filter(counts);
    let mut sizes: Vec<u64> = written.map(|tensor| tensors[tensor.0].elems).collect();
    sizes.sort_unstable();
    let median_elems = sizes.get(sizes.len() / 2).copied().unwrap_or(0);

    let last_uses = in_place::last_uses(drafts, tensors.len());
    let mut dying: Vec<Vec<(usize, u128)>> = vec![Vec::new(); drafts.len()];
    let mut live = [Tally::default(); 2];
    let mut narrow = Vec::with_capacity(drafts.len());
    for (time, draft) in drafts.iter().enumerate() {
        let [large, small] = live;
        let has_one_main_tensor = large.tensors == 1 && small.elems * u128::from(SMALL_RATIO) <= large.elems;
        narrow.push(has_one_main_tensor || large.tensors + small.tensors <= 1);
        for tensor in draft.operation.writes.iter().filter(counts) {
            let elems = tensors[tensor.0].elems;
            let class = usize::from(elems * SMALL_RATIO <= median_elems);
            live[class].tensors += 1;
            live[class].elems += u128::from(elems);
            dying[last_uses[tensor.0]].push((class, elems.into()));
        }
        for &(class, elems) in &dying[time] {
            live[class].tensors -= 1;
            live[class].elems -= elems;
        }
    }
    narrow
}

/// The operations before which a layer starts, but for the first. Each is the last narrow point before a product.
fn cuts(drafts: &[Draft], is_narrow: &[bool]) -> Vec<usize> {
    let mut cuts = Vec::new();
    // The last narrow point since the last product, if the layer has parameters by then.
    let mut narrow = None;
    let mut has_parameters = false;
    for (time, draft) in drafts.iter().enumerate() {
        // Weights that are computed stay with the operation that uses them.
        if is_narrow[time] && has_parameters && !drafts[time - 1].is_of_weights_alone {
            narrow = Some(time);
        }
        if draft.can_start_a_layer
            && let Some(cut) = narrow.take()
        {
            cuts.push(cut);
            has_parameters = drafts[cut..time].iter().any(|earlier| earlier.has_parameters);
        }
        has_parameters |= draft.has_parameters;
    }
    cuts
}
