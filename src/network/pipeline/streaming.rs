//! `--weights streaming`: a chip holds one block at a time, which is a phase, and fetches its weights for it.
//!
//! No transfer overlaps with work, as in Graphcore's programs for GPT-J, T5 and Llama.

use super::chip::{Chip, Loader, Memory};
use super::priced::Workload;
use super::schedule::{Timing, narrowed};
use crate::cost::{Overflow, Step};
use crate::ipu::Link;
use crate::network::execution::Execution;
use crate::network::lowered::{Block, Network, Place};

/// What a run with streaming weights has beside its chip.
#[derive(Debug, Clone, Copy)]
pub struct Streaming {
    pub fullest_phase: Place,
    /// What one chip's streaming memory holds.
    pub held_bytes: u64,
    /// The weights, activations and cache that one chip moves in a step, without the update.
    pub transfer_bytes: u64,
    /// The share of the step that transfers take, or when generating, of a later token.
    pub transfer_share: f64,
}

/// How often a micro-batch's input to a phase crosses to or from streaming memory, and how often it is loaded.
fn crossings_and_loads(execution: &Execution) -> (u128, u128) {
    match (execution.task.is_training, execution.micro_batches) {
        // Training loads it again for its backward pass, and stores and loads its gradient.
        (true, _) => (5, 3),
        (false, 1) => (0, 0),
        (false, _) => (2, 1),
    }
}

impl Network {
    /// Only the experts that some token of the step may use are fetched.
    fn fetched_bytes(&self, block: &Block, micro_batches: u64) -> u64 {
        let mut ids: Vec<_> = block.operations.iter().flat_map(|operation| &operation.weights).collect();
        ids.sort_unstable();
        ids.dedup();
        let fetched = ids.into_iter().map(|id| {
            let weight = &self.weights[id.0];
            let bytes = weight.bytes_on_chip(self.element);
            weight.experts.map_or(bytes, |experts| {
                let needed = experts.count.min(experts.choices.saturating_mul(micro_batches));
                (u128::from(bytes) * u128::from(needed)).div_ceil(experts.count.into()) as u64
            })
        });
        fetched.sum()
    }

    /// Each phase's fetched bytes, with the fetches of all its places in a step.
    fn fetches(&self, micro_batches: u64) -> impl Iterator<Item = (u64, u128)> {
        self.blocks.iter().enumerate().map(move |(number, block)| {
            // The tail does its backward pass at once, so it is fetched only once.
            let passes = if self.is_training && number != self.layout.tail.0 { 2 } else { 1 };
            (self.fetched_bytes(block, micro_batches), u128::from(passes * block.count))
        })
    }

    fn weight_traffic(&self, micro_batches: u64, shards: u64) -> u128 {
        self.fetches(micro_batches).map(|(bytes, fetches)| u128::from(bytes.div_ceil(shards)) * fetches).sum()
    }

    fn sum_over_places(&self, figure: impl Fn(&Block) -> u128) -> u128 {
        self.blocks.iter().map(|block| figure(block) * u128::from(block.count)).sum()
    }
}

/// The chips of a group divide a phase's input among them.
fn input_part(block: &Block, execution: &Execution) -> u128 {
    block.footprint.input_bytes.div_ceil(execution.task.width).into()
}

impl Workload {
    fn cache_bytes(&self) -> u128 {
        self.token().map_or(0, |(token, _)| token.sum_over_places(|block| block.footprint.cache.bytes().into()))
    }

    /// It describes the chip with all the blocks, but with the memory of the first of the fullest phases.
    pub fn fullest_phase(&self, execution: Execution) -> (Chip, Place) {
        let network = self.network();
        let mut loader = Loader::new(self, execution);
        let whole = loader.describe(0, 0..network.layer_count());
        let mut fullest = (0, Place::Front);
        let mut is_seen = vec![false; network.blocks.len()];
        for place in network.places() {
            // When generating, layers with one block in the prompt may still differ in their caches.
            if self.later_token.is_some() || !std::mem::replace(&mut is_seen[network.block_at(place).0], true) {
                let bytes = Memory { code: 0, stash: 0, ..loader.memory_alone(place) }.total();
                if bytes > fullest.0 {
                    fullest = (bytes, place);
                }
            }
        }
        let memory = Memory { code: whole.memory.code, stash: 0, ..loader.memory_alone(fullest.1) };
        // Equal layers are turns of one loop, so their code is certainly shared, and a phase's margin has none of it.
        let chip =
            Chip { memory, tile_bytes: memory.total(), margin: loader.margin(), peak_at: loader.peak_name(), ..whole };
        (chip, fullest.1)
    }

    pub fn streaming_memory_bytes(&self, execution: &Execution, chip: &Chip) -> u64 {
        let network = self.network();
        let micro_batches = u128::from(execution.micro_batches);
        let mut bytes = u128::from(execution.shard(chip.weights.bytes)) + self.cache_bytes();
        if network.is_training {
            let bytes_of_each = execution.gradient_element().bytes() + execution.state_bytes;
            bytes += u128::from(bytes_of_each) * u128::from(execution.shard(chip.weights.trained_elems));
            bytes += micro_batches * network.sum_over_places(|block| input_part(block, execution));
        } else if micro_batches > 1 {
            bytes += micro_batches * network.blocks.iter().map(|block| input_part(block, execution)).max().unwrap_or(0);
        }
        bytes.try_into().unwrap_or(u64::MAX)
    }

    fn transfer(&self, bytes: u128) -> u128 {
        Link::TO_STREAMING_MEMORY.transfer(self.clock(), bytes)
    }

    fn gather(&self, chips: u64, bytes: u64) -> u128 {
        Link::TO_A_NEIGHBOUR.gather(self.clock(), chips, bytes.div_ceil(chips))
    }

    /// It turns the timing of a chip that holds all its weights into that of one that streams them. It returns the
    /// bytes that are moved, and the cycles of which transfers are a share, with those transfers'.
    pub fn add_transfers(
        &self,
        timing: &mut Timing,
        execution: &Execution,
        chip: &Chip,
    ) -> Result<(u128, [u128; 2]), Overflow> {
        let network = self.network();
        let micro_batches = execution.micro_batches;
        let weight_traffic = network.weight_traffic(micro_batches, execution.shards());
        if let Some(((token, _), tokens)) = self.token().zip(execution.task.generate) {
            let prompt_traffic = weight_traffic + self.cache_bytes();
            let stored_again = token.sum_over_places(|block| block.footprint.cache.changing_bytes.into());
            let token_traffic = token.weight_traffic(1, 1) + self.cache_bytes() + stored_again;
            let first_token = u128::from(timing.latency_cycles.unwrap_or(0)) + self.transfer(prompt_traffic);
            let token_cycles = u128::from(timing.token_cycles.unwrap_or(0)) + self.transfer(token_traffic);
            *timing = Timing::of_generating(first_token, first_token, token_cycles, tokens)?;
            return Ok((
                prompt_traffic + u128::from(tokens - 1) * token_traffic,
                [self.transfer(token_traffic), token_cycles],
            ));
        }
        let gathering_weights: u128 = network
            .fetches(micro_batches)
            .map(|(bytes, fetches)| fetches * self.gather(execution.shards(), bytes))
            .sum();
        let of_weights = self.transfer(weight_traffic) + gathering_weights;

        let (crossings, loads) = crossings_and_loads(execution);
        let activation_traffic =
            u128::from(micro_batches) * crossings * network.sum_over_places(|block| input_part(block, execution));
        let gathering_inputs =
            network.sum_over_places(|block| self.gather(execution.task.width, block.footprint.input_bytes));
        let of_activations = self.transfer(activation_traffic) + u128::from(micro_batches) * loads * gathering_inputs;

        let mut update = u128::from(timing.update_cycles);
        if update > 0 {
            // The gradients and the weights each go out and in once more.
            let bytes_of_each = 2 * (network.element.bytes() + execution.gradient_element().bytes());
            update +=
                self.transfer(u128::from(bytes_of_each) * u128::from(execution.shard(chip.weights.trained_elems)));
        }
        let passes = u128::from(micro_batches) * u128::from(timing.beat_cycles.unwrap_or(0));
        let latency =
            timing.latency_cycles.map(|latency| u128::from(latency) + self.transfer(network.weight_traffic(1, 1)));
        *timing = Timing {
            steps: vec![
                Step::new("passes", narrowed(passes)?),
                Step::new("weight-transfers", narrowed(of_weights)?),
                Step::new("activation-transfers", narrowed(of_activations)?),
                Step::new("update", narrowed(update)?),
            ],
            update_cycles: narrowed(update)?,
            latency_cycles: latency.map(narrowed).transpose()?,
            ..Timing::default()
        };
        let step = self.with_the_hosts_work(timing.cycles()?.into(), execution);
        Ok((weight_traffic + activation_traffic, [of_weights + of_activations, step]))
    }

    /// A long step can overflow streaming memory, so its micro-batches are halved until it does not or they are 1.
    pub fn with_a_step_that_streams(&self, mut execution: Execution) -> Execution {
        let (chip, _) = self.fullest_phase(execution);
        while execution.micro_batches > 1 && self.streaming_memory_bytes(&execution, &chip) > execution.streaming_memory
        {
            execution.micro_batches = execution.micro_batches.div_ceil(2);
        }
        execution
    }
}
