//! The time of a step. Micro-batches move through a pipeline in beats, and then the optimizer updates the weights.
//!
//! Within a beat the chips work at once. The hop that ends a beat overlaps with no work.

use super::chip::{Chip, Loader};
use super::priced::{PricedNetwork, Workload};
use super::split::Splitter;
use crate::cost::{Overflow, Step};
use crate::ipu::Link;
use crate::network::execution::Execution;
use crate::network::lowered::{Network, Place, Refused};
use crate::report::Fit;

/// A chip's turn at a micro-batch.
#[derive(Debug, Clone, Copy)]
pub struct Stage {
    pub chip: usize,
    pub cycles: u64,
}

pub struct Outcome {
    pub chips: Vec<Chip>,
    pub verdict: Fit,
    /// They sum to `cycles`.
    pub steps: Vec<Step>,
    pub cycles: u64,
    /// The cycles of a full beat. Generating has no beats.
    pub beat_cycles: Option<u64>,
    pub update_cycles: u64,
    /// The cycles of one micro-batch alone, in inference.
    pub latency_cycles: Option<u64>,
    /// The cycles of each token after the first.
    pub token_cycles: Option<u64>,
}

impl Outcome {
    pub fn layers(&self) -> Vec<u64> {
        self.chips.iter().map(|chip| chip.layers).collect()
    }

    pub fn tile_bytes(&self) -> u64 {
        self.chips.iter().map(|chip| chip.tile_bytes).max().unwrap_or(0)
    }
}

pub fn narrowed(cycles: u128) -> Result<u64, Overflow> {
    cycles.try_into().map_err(|_| Overflow)
}

/// Stage j works in beats j to j + `micro_batches` - 1, and a beat lasts as long as the chip with the most work in it.
/// This is the sum of the beats, without their hops.
pub fn sum_of_beats(stages: &[Stage], chips: usize, micro_batches: u64) -> u128 {
    let stage_count = stages.len() as u64;
    let mut work = vec![0; chips];
    let mut length_of = |beat: u64| {
        work.fill(0);
        let working = (beat + 1).saturating_sub(micro_batches) as usize..stage_count.min(beat + 1) as usize;
        for stage in &stages[working] {
            work[stage.chip] += stage.cycles;
        }
        u128::from(work.iter().copied().max().unwrap_or(0))
    };
    // Only the beats that fill and drain the pipeline are not full.
    let first_full = stage_count - 1;
    let full_beats = micro_batches.saturating_sub(first_full);
    let fill_and_drain = (0..first_full).chain(first_full + full_beats..first_full + micro_batches);
    fill_and_drain.map(&mut length_of).sum::<u128>() + u128::from(full_beats) * length_of(first_full)
}

impl Network {
    /// Whether the tail is one more stage, back on the first chip.
    pub fn tail_returns(&self, chips: u64) -> bool {
        self.layout.is_tied && chips > 1
    }

    pub fn forward_stages(&self, chips: u64) -> u64 {
        chips + u64::from(self.tail_returns(chips))
    }

    /// The stages forward and backward. The last forward stage goes straight on to its backward pass.
    pub fn stages(&self, chips: u64) -> u64 {
        let forward = self.forward_stages(chips);
        if self.is_training { 2 * forward - 1 } else { forward }
    }
}

impl Workload {
    /// A hop passes on the most that is live between any two forward stages.
    fn hop_cycles(&self, network: &Network, chips: &[Chip]) -> u128 {
        let boundaries = network.forward_stages(chips.len() as u64) as usize - 1;
        let mut layers = 0;
        let mut most_bytes = None;
        for chip in &chips[..boundaries] {
            layers += chip.layers as usize;
            let last_block = layers.checked_sub(1).map_or(Place::Front, Place::Layer);
            most_bytes = most_bytes.max(Some(network.at(last_block).footprint.output_bytes));
        }
        most_bytes.map_or(0, |bytes| Link::TO_A_NEIGHBOUR.transfer(self.pricer().target().clock, bytes.into()))
    }

    fn latency_cycles(&self, network: &Network, priced: &PricedNetwork, chips: &[Chip]) -> Result<u64, Overflow> {
        let hops = network.forward_stages(chips.len() as u64) - 1;
        narrowed(u128::from(priced.forward_cycles) + u128::from(hops) * self.hop_cycles(network, chips))
    }

    fn stages_of(&self, chips: &[Chip]) -> Vec<Stage> {
        let stage = |chip: usize, cycles| Stage { chip, cycles };
        let last = chips.len() - 1;
        let mut stages: Vec<Stage> = (0..=last).map(|chip| stage(chip, chips[chip].stage_cycles.forward)).collect();
        let mut backward = (0..=last).rev().map(|chip| stage(chip, chips[chip].stage_cycles.backward));
        if self.network().tail_returns(chips.len() as u64) {
            stages.push(stage(0, chips[0].stage_cycles.tail));
        } else {
            stages[last].cycles = chips[last].cycles;
            backward.next();
        }
        stages.extend(backward.filter(|_| self.network().is_training));
        stages
    }

    /// The split is the balanced one, unless it is given.
    pub fn run_balanced(&self, execution: Execution, given_layers: Option<&[u64]>) -> Result<Outcome, Refused> {
        self.run(execution, &given_layers.map_or_else(|| Splitter::new(self, execution).balanced().0, Vec::from))
    }

    /// `layers` has a count for each of the execution's chips, and those sum to the network's.
    pub fn run(&self, execution: Execution, layers: &[u64]) -> Result<Outcome, Refused> {
        let mut loader = Loader::new(self, execution);
        let mut chips = Vec::with_capacity(layers.len());
        let mut start = 0;
        for (chip, &count) in (0..).zip(layers) {
            chips.push(loader.describe(chip, start..start + count as usize));
            start += count as usize;
        }
        let tile_memory = self.tile_memory();
        let verdict = chips.iter().map(|chip| chip.verdict(tile_memory)).fold(Fit::Fits, Fit::max);
        let latency_cycles = (!self.network().is_training)
            .then(|| self.latency_cycles(self.network(), &self.pass, &chips))
            .transpose()?;
        let token_cycles =
            self.token().map(|(token, priced)| self.latency_cycles(token, priced, &chips)).transpose()?;
        let mut update_cycles = 0;
        for chip in &chips {
            update_cycles = update_cycles.max(self.update_cycles(chip.trained_elems, &execution)?);
        }

        let (beat_cycles, steps) = match (latency_cycles, token_cycles.zip(execution.task.generate)) {
            (Some(first_token), Some((per_token, tokens))) => {
                let later_tokens = narrowed(u128::from(tokens - 1) * u128::from(per_token))?;
                (None, vec![Step::new("first-token", first_token), Step::new("later-tokens", later_tokens)])
            }
            _ => {
                let hop = self.hop_cycles(self.network(), &chips);
                let stages = self.stages_of(&chips);
                let micro_batches = u128::from(execution.micro_batches);
                let full_beat = u128::from(chips.iter().map(|chip| chip.cycles).max().unwrap_or(0)) + hop;
                let hops = (micro_batches + stages.len() as u128 - 1) * hop;
                let all_beats = sum_of_beats(&stages, chips.len(), execution.micro_batches) + hops;
                let steps = vec![
                    Step::new("beats", narrowed(micro_batches * full_beat)?),
                    Step::new("fill-and-drain", narrowed(all_beats - micro_batches * full_beat)?),
                    Step::new("update", update_cycles),
                ];
                (Some(narrowed(full_beat)?), steps)
            }
        };
        let cycles = narrowed(steps.iter().map(|step| u128::from(step.cycles)).sum())?;
        Ok(Outcome { chips, verdict, steps, cycles, beat_cycles, update_cycles, latency_cycles, token_cycles })
    }
}
