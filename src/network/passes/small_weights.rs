//! `--weight-type`: stores the layers' matrices in fewer bits.

use crate::network::execution::{Task, WeightType};
use crate::network::forward::{ForwardGraph, Packing, Storage};

/// An IPU has no integer matrix unit, so a matrix is unpacked each time that it is used. Only fp8 on a chip that
/// multiplies it, in inference, is used as it is.
pub fn pack_layer_matrices(mut graph: ForwardGraph, task: &Task) -> ForwardGraph {
    let (storage, packing) = match task.weight_type {
        WeightType::Same => return graph,
        WeightType::Int4 => (Storage::GroupsOfInt4, Packing::ScaleAndOffset),
        WeightType::Fp8 if task.multiplies_fp8() => (Storage::Integers { bits: 8 }, Packing::MultipliedAsFp8),
        WeightType::Int8 | WeightType::Fp8 => (Storage::Integers { bits: 8 }, Packing::Scale),
    };
    for operation in graph.blocks.iter_mut().flat_map(|block| &mut block.operations) {
        if operation.marks.layer_matrix.is_some() {
            operation.extras.packing = Some(packing);
            graph.weights[operation.inputs[1].weights()[0].0].storage = storage;
        }
    }
    graph
}
