//! Cuts a graph's operations into the layers that a pipeline can part.

use super::trace::Traces;
use super::{Draft, in_place};
use crate::network::forward::{BlockId, Layout, TensorId};

/// Gives each operation its block. A graph has only layers, so its front and its tail are empty.
pub fn into_layers(drafts: &mut [Draft], traces: &Traces, outputs: &[TensorId]) -> Layout {
    let mut cuts = cuts(drafts, traces, outputs).into_iter().peekable();
    let mut layers = 1;
    for (time, draft) in drafts.iter_mut().enumerate() {
        if cuts.next_if_eq(&time).is_some() {
            layers += 1;
        }
        draft.block = layers;
    }
    Layout { front: BlockId(0), layers: (1..=layers).map(BlockId).collect(), tail: BlockId(layers + 1), is_tied: false }
}

/// The operations before which a layer starts, but for the first.
///
/// A point is narrow if at most one tensor that was computed from weights is live there. Masks and indices do not count.
fn cuts(drafts: &[Draft], traces: &Traces, outputs: &[TensorId]) -> Vec<usize> {
    let all = drafts.iter().flat_map(|draft| draft.operation.reads.iter().chain(&draft.operation.writes));
    let mut last_uses = in_place::last_uses(drafts, all.chain(outputs).max().map_or(0, |last| last.0 + 1));
    for output in outputs {
        last_uses[output.0] = drafts.len();
    }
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
        if *can_start_a_layer && let Some(cut) = narrow.take() {
            cuts.push(cut);
            first_with_weights = (cut..time).find(|&time| !drafts[time].operation.weights.is_empty());
        }
        if !operation.weights.is_empty() {
            first_with_weights.get_or_insert(time);
        }
        for &tensor in operation.writes.iter().filter(|&&tensor| traces.of_tensor(tensor).is_from_weights) {
            live += 1;
            dying[last_uses[tensor.0]] += 1;
        }
        live -= dying[time];
    }
    cuts
}
