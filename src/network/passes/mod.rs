//! Changes to a model, each of which is one function from a forward graph to another.

mod adapters;
mod batch_norm;
mod slices;
mod small_weights;

pub use batch_norm::restore_batch_norms;
pub use slices::{Sliceable, enough_slices, sliceable_results};

use super::execution::Task;
use super::forward::ForwardGraph;

/// The passes that a task asks for. Each changes only the operations that their reader has marked.
pub fn apply(graph: ForwardGraph, task: &Task) -> ForwardGraph {
    let graph = small_weights::pack_layer_matrices(slices::work_in_slices(graph, task.slices), task);
    match task.lora {
        Some(rank) => adapters::train_only_adapters(graph, rank),
        None => graph,
    }
}
