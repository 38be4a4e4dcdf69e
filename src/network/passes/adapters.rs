//! `--lora`: freezes a model's own weights, and gives each layer matrix but the experts' an adapter to train.

use crate::network::form::Form;
use crate::network::forward::{ForwardGraph, Input, LayerMatrix, Role, Weight, WeightId};

pub fn train_only_adapters(mut graph: ForwardGraph, rank: u64) -> ForwardGraph {
    for weight in &mut graph.weights {
        weight.role = Role::Frozen;
    }
    // Equal layers are one loop, so the first has the same backward pass as the others.
    graph.has_a_whole_backward_pass = true;
    for operation in graph.blocks.iter_mut().flat_map(|block| &mut block.operations) {
        let (Some(LayerMatrix::Plain), Form::Product { product, .. }) = (operation.marks.layer_matrix, operation.form)
        else {
            continue;
        };
        let elems = rank * (product.inner + product.cols);
        let is_shared = graph.weights[operation.inputs[1].weights()[0].0].is_shared;
        operation.inputs.push(Input::constant([WeightId(graph.weights.len())], elems));
        operation.extras.adapter_rank = Some(rank);
        graph.weights.push(Weight { elems, is_shared, ..Weight::default() });
    }
    graph
}
