//! Lets an element-wise operation write over an input that nothing else needs.

use super::Draft;
use crate::network::forward::{Tensor, TensorId};

/// For each tensor, the last operation that reads or writes it.
pub fn last_uses(drafts: &[Draft], tensors: usize) -> Vec<usize> {
    let mut last_uses = vec![0; tensors];
    for (time, Draft { operation, .. }) in drafts.iter().enumerate() {
        for tensor in operation.reads.iter().chain(&operation.writes) {
            last_uses[tensor.0] = time;
        }
    }
    last_uses
}

pub fn reuse_spare_inputs(drafts: &mut [Draft], tensors: &[Tensor], outputs: &mut [TensorId]) {
    let last_uses = last_uses(drafts, tensors.len());
    let mut must_stay = vec![false; tensors.len()];
    for tensor in drafts.iter().flat_map(|draft| &draft.operation.keeps).chain(&*outputs) {
        must_stay[tensor.0] = true;
    }
    // A tensor's home is the one in whose memory it lies.
    let mut homes: Vec<TensorId> = (0..tensors.len()).map(TensorId).collect();
    for (time, Draft { operation, may_work_in_place, .. }) in drafts.iter_mut().enumerate() {
        if let (true, &[result]) = (*may_work_in_place, &operation.writes[..]) {
            let is_spare = |input: &&TensorId| {
                tensors[input.0].elems == tensors[result.0].elems && last_uses[input.0] == time && !must_stay[input.0]
            };
            if let Some(input) = operation.reads.iter().find(is_spare) {
                homes[result.0] = homes[input.0];
                operation.writes.clear();
            }
        }
        for tensor in operation.reads.iter_mut().chain(&mut operation.keeps) {
            *tensor = homes[tensor.0];
        }
    }
    for output in outputs {
        *output = homes[output.0];
    }
}
