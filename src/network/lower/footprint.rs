//! Works out what each block holds in memory.

use std::collections::{HashMap, HashSet};

use crate::network::forward::{Cache, Tensor, TensorId};
use crate::network::lowered::{Block, CacheBytes, Footprint, Network, Operation, OperationFootprint, WeightSums};

/// The operations, counted through all blocks, at which a tensor is live.
#[derive(Clone, Copy, Default)]
struct Life {
    /// No operation writes an input of the network.
    written: Option<usize>,
    /// The end is one past the last operation.
    end: usize,
}

fn lives(network: &Network, tensors: usize) -> Vec<Life> {
    let mut lives = vec![Life::default(); tensors];
    let mut time = 0;
    for operation in network.operations() {
        for tensor in &operation.writes {
            lives[tensor.0].written = Some(time);
        }
        time += 1;
        for tensor in operation.reads.iter().chain(&operation.writes) {
            lives[tensor.0].end = time;
        }
    }
    lives
}

/// An output of the last layer or the tail is live to the end. Any other is live to the end of the last block that
/// needs it, and is then retained. It returns the tensors that each block retains.
fn extend_outputs(network: &Network, lives: &mut [Life], outputs: &[TensorId]) -> Vec<Vec<TensorId>> {
    let mut ends = Vec::with_capacity(network.blocks.len());
    for block in &network.blocks {
        ends.push(ends.last().unwrap_or(&0) + block.operations.len());
    }
    let mut retained = vec![Vec::new(); ends.len()];
    for &output in outputs {
        let life = &mut lives[output.0];
        let block = ends.partition_point(|&end| end < life.end.max(1));
        if block + 2 < ends.len() {
            life.end = ends[block];
            retained[block].push(output);
        } else {
            life.end = ends[ends.len() - 1] + 1;
        }
    }
    retained
}

/// The weights and the code of a block.
fn without_tensors(block: &Block, network: &Network) -> Footprint {
    let mut footprint = Footprint::default();
    for operation in &block.operations {
        let mut trained_elems = 0;
        for &id in &operation.weights {
            let weight = &network.weights[id.0];
            trained_elems += weight.trained_elems();
            if weight.is_shared {
                footprint.shared_weights.push(id);
            } else {
                footprint.own_weights += WeightSums::of(weight, network.element);
            }
        }
        footprint.most_trained_elems = footprint.most_trained_elems.max(trained_elems);
        footprint.gradient_elems += operation.gradient_elems;
        footprint.code_uses += operation.uses().map(|usage| if usage.is_looped { 1 } else { usage.count }).sum::<u64>();
    }
    footprint
}

/// Fills in every block's footprint. Every element of a tensor takes the bytes of the model's type.
pub fn measure(network: &mut Network, tensors: &[Tensor], outputs: &[TensorId], caches: &[Cache]) {
    let elem_bytes = network.element.bytes();
    let bytes_of = |tensor: &TensorId| tensors[tensor.0].elems * elem_bytes;
    let mut lives = lives(network, tensors.len());
    let retained = extend_outputs(network, &mut lives, outputs);
    let mut dying_bytes: HashMap<usize, u64> = HashMap::new();
    let mut live_bytes = 0;
    for (tensor, life) in lives.iter().enumerate().filter(|(_, life)| life.end > 0) {
        let bytes = bytes_of(&TensorId(tensor));
        *dying_bytes.entry(life.end).or_default() += bytes;
        if life.written.is_none() {
            live_bytes += bytes;
        }
    }
    let mut codes = HashMap::new();
    let mut time = 0;
    for (number, cache) in caches.iter().enumerate() {
        let block = &network.blocks[number];
        let cache = CacheBytes {
            changing_bytes: cache.changing_elems * elem_bytes,
            fixed_bytes: cache.fixed_elems * elem_bytes,
        };
        let mut footprint = Footprint { code: number, cache, ..without_tensors(block, network) };
        let start = time;
        let mut kept = HashSet::new();
        let mut inputs = HashSet::new();
        for operation in &block.operations {
            live_bytes += operation.writes.iter().map(bytes_of).sum::<u64>();
            footprint.kept_bytes +=
                operation.keeps.iter().filter(|&&tensor| kept.insert(tensor)).map(bytes_of).sum::<u64>();
            for tensor in &operation.reads {
                if lives[tensor.0].written.is_none_or(|written| written < start) && inputs.insert(*tensor) {
                    footprint.input_bytes += bytes_of(tensor);
                }
            }
            let gradient_bytes = operation.gradient_elems * elem_bytes;
            footprint.operations.push(OperationFootprint {
                live_bytes,
                gradient_bytes,
                kept_bytes: footprint.kept_bytes,
            });
            time += 1;
            live_bytes -= dying_bytes.get(&time).copied().unwrap_or(0);
        }
        footprint.output_bytes = live_bytes;
        footprint.retained_bytes = retained[number].iter().map(bytes_of).sum();
        if number != network.layout.front.0 && number != network.layout.tail.0 {
            let uses = block.operations.iter().flat_map(Operation::uses);
            let code: Vec<_> = uses.map(|usage| (usage.work, usage.moved, usage.copied, usage.count)).collect();
            footprint.code = *codes.entry(code).or_insert(number);
        }
        network.blocks[number].footprint = footprint;
    }
}
