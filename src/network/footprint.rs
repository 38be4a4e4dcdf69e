//! What each block holds in memory, in elements. None of it depends on the chip or on a plan.

use std::collections::{HashMap, HashSet};

use super::graph::{Block, Layout, TensorId, Weight, WeightId};
use super::work::Work;

#[derive(Debug, Clone, Copy)]
pub struct OperationFootprint {
    /// A tensor is live from the operation that writes it to the last one that reads it.
    pub live: u64,
    /// The gradient of its weights.
    pub gradient: u64,
    /// All that it and the block's earlier operations keep for their gradients.
    pub kept: u64,
}

#[derive(Debug, Default)]
pub struct Footprint {
    pub operations: Vec<OperationFootprint>,
    pub own_weights: u64,
    pub shared_weights: Vec<WeightId>,
    /// The most weights of any one operation.
    pub most_weights: u64,
    pub gradients: u64,
    pub kept: u64,
    /// The tensors from before it that it reads, which are all that it needs to be run again.
    pub inputs: u64,
    /// What is live once it has ended.
    pub outputs: u64,
    /// Layers with the same requests and moves have the same number.
    pub code: usize,
    pub code_uses: u64,
}

/// The operations, counted through all blocks, at which a tensor is live.
#[derive(Clone, Copy, Default)]
struct Life {
    /// `None` for an input of the network.
    written: Option<usize>,
    /// One past the last.
    end: usize,
}

fn lives(blocks: &[Block], tensors: usize, results: &[TensorId]) -> Vec<Life> {
    let mut lives = vec![Life::default(); tensors];
    let mut time = 0;
    for operation in blocks.iter().flat_map(|block| &block.operations) {
        operation.writes.iter().for_each(|tensor| lives[tensor.0].written = Some(time));
        time += 1;
        operation.reads.iter().chain(&operation.writes).for_each(|tensor| lives[tensor.0].end = time);
    }
    results.iter().for_each(|tensor| lives[tensor.0].end = time + 1);
    lives
}

/// Fills in every block's footprint.
pub fn measure(blocks: &mut [Block], layout: &Layout, tensors: &[u64], weights: &[Weight], results: &[TensorId]) {
    let lives = lives(blocks, tensors.len(), results);
    let mut dying: HashMap<usize, u64> = HashMap::new();
    let mut live = 0;
    for (life, &elems) in lives.iter().zip(tensors).filter(|(life, _)| life.end > 0) {
        *dying.entry(life.end).or_default() += elems;
        live += if life.written.is_none() { elems } else { 0 };
    }
    let mut codes: HashMap<Vec<(Work, u64, u64, u64)>, usize> = HashMap::new();
    let mut time = 0;
    for (index, block) in blocks.iter_mut().enumerate() {
        let mut footprint = Footprint { code: index, ..Footprint::default() };
        let start = time;
        let mut kept = HashSet::new();
        let mut inputs = HashSet::new();
        for operation in &block.operations {
            live += operation.writes.iter().map(|tensor| tensors[tensor.0]).sum::<u64>();
            let newly_kept = operation.keeps.iter().filter(|tensor| kept.insert(**tensor));
            footprint.kept += newly_kept.map(|tensor| tensors[tensor.0]).sum::<u64>();
            let is_from_before = |tensor: &&TensorId| lives[tensor.0].written.is_none_or(|written| written < start);
            let new_inputs = operation.reads.iter().filter(is_from_before).filter(|tensor| inputs.insert(**tensor));
            footprint.inputs += new_inputs.map(|tensor| tensors[tensor.0]).sum::<u64>();

            for &id in &operation.weights {
                match weights[id.0] {
                    Weight { is_shared: true, .. } => footprint.shared_weights.push(id),
                    Weight { elems, .. } => footprint.own_weights += elems,
                }
            }
            let all_weights = operation.weights.iter().map(|id| weights[id.0].elems).sum();
            let gradient = if operation.is_lookup { 0 } else { all_weights };
            footprint.most_weights = footprint.most_weights.max(all_weights);
            footprint.gradients += gradient;
            footprint.code_uses +=
                operation.uses().map(|request| if request.is_looped { 1 } else { request.count }).sum::<u64>();
            footprint.operations.push(OperationFootprint { live, gradient, kept: footprint.kept });
            time += 1;
            live -= dying.get(&time).copied().unwrap_or(0);
        }
        footprint.outputs = live;
        if index != layout.front.0 && index != layout.tail.0 {
            let uses = block.operations.iter().flat_map(|operation| operation.uses());
            let code = uses.map(|request| (request.work, request.moved, request.copied, request.count)).collect();
            footprint.code = *codes.entry(code).or_insert(index);
        }
        block.footprint = footprint;
    }
}
