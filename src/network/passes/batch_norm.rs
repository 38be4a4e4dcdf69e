//! `--batch-norm folded`: puts back the batch norm that an exporter folded into each convolution.

use std::mem::take;

use crate::network::form::Form;
use crate::network::forward::{ForwardGraph, Input, Keeps, Operation, Role, Storage, Weight};

/// A convolution's bias, if it has one, was its norm's shift. The norm is trained if the convolution is.
fn norm_after(convolution: &mut Operation, channels: u64, graph: &mut ForwardGraph) -> Operation {
    let is_trained = convolution.weights().any(|id| graph.weights[id.0].role == Role::Trained);
    let role = if is_trained { Role::Trained } else { Role::Frozen };
    let mut new_weights = || {
        Input::constant(
            [graph.weight(Weight { elems: channels, role, is_shared: true, ..Weight::default() })],
            channels,
        )
    };
    let mut gain_and_shift = convolution.inputs.split_off(convolution.inputs.len().min(2));
    if gain_and_shift.is_empty() {
        gain_and_shift.push(new_weights());
    }
    gain_and_shift.push(new_weights());

    let mut title = convolution.title.clone();
    title.name += "/batch-norm";
    if let Some(label) = &mut title.label {
        label.operator = "BatchNormalization".into();
        label.summary = format!("BatchNormalization of {channels} channels");
    }
    let unnormalised = graph.tensor(convolution.elems, Storage::Floats);
    Operation {
        title,
        form: Form::BatchNorm { channels },
        inputs: [Input::of_tensor(unnormalised, convolution.elems)].into_iter().chain(gain_and_shift).collect(),
        results: std::mem::replace(&mut convolution.results, vec![unnormalised]),
        keeps: Keeps::Inputs,
        ..*convolution
    }
}

pub fn restore_batch_norms(mut graph: ForwardGraph) -> ForwardGraph {
    for block in 0..graph.blocks.len() {
        let mut operations = Vec::new();
        for mut operation in take(&mut graph.blocks[block].operations) {
            let mut norm = None;
            if let Form::Conv { layer, has_bias, summed_planes } = &mut operation.form {
                *has_bias = false;
                let channels = layer.out_channels / *summed_planes;
                norm = Some(norm_after(&mut operation, channels, &mut graph));
            }
            operations.push(operation);
            operations.extend(norm);
        }
        graph.blocks[block].operations = operations;
    }
    graph
}
