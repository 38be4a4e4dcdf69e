//! The time of a step: micro-batches moving through a pipeline in beats, and then the optimizer's update.

use super::chip::{Chip, Loader};
use super::priced::{PricedNetwork, Workload};
use super::settings::{Optimizer, Settings};
use crate::cost::{Overflow, Step};
use crate::network::graph::{Place, Refused};
use crate::network::work::{Arithmetic, Function, Work};
use crate::report::Fit;

/// Each way between two chips, as Jia et al. measured it on a Mk1.
const LINK_BYTES_PER_SECOND: u128 = 28_000_000_000;
/// The link's 2.5 microseconds under load, as the bytes that it could carry in that time.
const LINK_LATENCY_BYTES: u128 = 70_000;
/// A chip's quarter of the 20 GB/s that a machine of four has.
const STREAMING_BYTES_PER_SECOND: u128 = 5_000_000_000;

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
    /// Of a full beat. Generating has none.
    pub beat_cycles: Option<u64>,
    pub update_cycles: u64,
    /// Of one micro-batch alone, in inference.
    pub latency_cycles: Option<u64>,
    /// Of each token after the first.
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

fn narrowed(cycles: u128) -> Result<u64, Overflow> {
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
        stages[working].iter().for_each(|stage| work[stage.chip] += stage.cycles);
        u128::from(work.iter().copied().max().unwrap_or(0))
    };
    // Only the beats that fill and drain the pipeline are not full.
    let first_full = stage_count - 1;
    let full_beats = micro_batches.saturating_sub(first_full);
    let fill_and_drain = (0..first_full).chain(first_full + full_beats..first_full + micro_batches);
    fill_and_drain.map(&mut length_of).sum::<u128>() + u128::from(full_beats) * length_of(first_full)
}

impl Workload<'_> {
    fn link_cycles(&self, bytes: u64) -> u128 {
        (u128::from(self.pricer.target().clock) * (LINK_LATENCY_BYTES + u128::from(bytes)))
            .div_ceil(LINK_BYTES_PER_SECOND)
    }

    /// Passing on the most that is live between any two forward stages.
    fn hop_cycles(&self, priced: &PricedNetwork<'_>, chips: &[Chip]) -> Result<u64, Overflow> {
        let boundaries = self.forward_stages(chips.len() as u64) as usize - 1;
        let ends = chips[..boundaries].iter().scan(0, |end, chip| {
            *end += chip.layers as usize;
            Some(*end)
        });
        let live =
            ends.map(|end| priced.at(end.checked_sub(1).map_or(Place::Front, Place::Layer)).block.footprint.outputs);
        live.max().map_or(Ok(0), |elems| narrowed(self.link_cycles(elems * self.pricer.element.bytes())))
    }

    fn latency_cycles(&self, priced: &PricedNetwork<'_>, chips: &[Chip]) -> Result<u64, Overflow> {
        let hops = self.forward_stages(chips.len() as u64) - 1;
        narrowed(u128::from(priced.forward_cycles) + u128::from(hops) * u128::from(self.hop_cycles(priced, chips)?))
    }

    fn stages_of(&self, chips: &[Chip]) -> Vec<Stage> {
        let stage = |chip: usize, cycles| Stage { chip, cycles };
        let last = chips.len() - 1;
        let mut stages: Vec<Stage> = (0..=last).map(|chip| stage(chip, chips[chip].stage_cycles.forward)).collect();
        let mut backward = (0..=last).rev().map(|chip| stage(chip, chips[chip].stage_cycles.backward));
        if self.tail_returns(chips.len() as u64) {
            stages.push(stage(0, chips[0].stage_cycles.tail));
        } else {
            stages[last].cycles = chips[last].cycles;
            backward.next();
        }
        stages.extend(backward.filter(|_| self.network().is_training));
        stages
    }

    /// Of a chip with this many weights.
    fn update_cycles(&self, weights: u64, settings: &Settings) -> Result<u64, Refused> {
        if settings.optimizer == Optimizer::None || weights == 0 {
            return Ok(0);
        }
        let elems = settings.shard(weights);
        let price = |work: Work| match self.pricer.in_float().price(&work) {
            Ok(priced) => Ok(u128::from(priced.cycles)),
            Err(refusal) => Err(Refused { operation: Some("update".into()), refusal }),
        };
        let mut cycles = u128::from(settings.optimizer.scaled_adds()) * price(Work::ScaledAdd { elems })?;
        if settings.optimizer.has_second_moment() {
            cycles +=
                price(Work::Unary { function: Function::Sqrt, elems })? + price(Work::each(Arithmetic::Divide, elems))?;
        }
        // The gradients go round a ring of the replicas twice: once to be summed, and once to be handed out.
        let piece_bytes = self.pricer.element.bytes() * weights.div_ceil(settings.replicas);
        cycles += 2 * u128::from(settings.replicas - 1) * self.link_cycles(piece_bytes);
        if settings.streams_state() {
            let bytes_in_and_out = u128::from(2 * settings.state_bytes * elems);
            cycles += (u128::from(self.pricer.target().clock) * bytes_in_and_out).div_ceil(STREAMING_BYTES_PER_SECOND);
        }
        Ok(narrowed(cycles)?)
    }

    /// `layers` has a count for each of the settings' chips, and those sum to the network's.
    pub fn run(&self, settings: Settings, layers: &[u64]) -> Result<Outcome, Refused> {
        let mut loader = Loader::new(self, settings);
        let mut chips = Vec::with_capacity(layers.len());
        let mut start = 0;
        for (chip, &count) in (0..).zip(layers) {
            chips.push(loader.describe(chip, start..start + count as usize));
            start += count as usize;
        }
        let tile_memory = self.pricer.target().tile_memory;
        let verdict = chips.iter().map(|chip| chip.verdict(tile_memory)).fold(Fit::Fits, Fit::max);
        let latency_cycles =
            (!self.network().is_training).then(|| self.latency_cycles(&self.pass, &chips)).transpose()?;
        let token_cycles = self.later_token.as_ref().map(|token| self.latency_cycles(token, &chips)).transpose()?;
        let mut update_cycles = 0;
        for chip in &chips {
            update_cycles = update_cycles.max(self.update_cycles(chip.parameters, &settings)?);
        }

        let (beat_cycles, steps) = match (latency_cycles, token_cycles.zip(settings.generate)) {
            (Some(first_token), Some((per_token, tokens))) => {
                let later_tokens = narrowed(u128::from(tokens - 1) * u128::from(per_token))?;
                (None, vec![Step::new("first-token", first_token), Step::new("later-tokens", later_tokens)])
            }
            _ => {
                let hop = u128::from(self.hop_cycles(&self.pass, &chips)?);
                let stages = self.stages_of(&chips);
                let micro_batches = u128::from(settings.micro_batches);
                let full_beat = u128::from(chips.iter().map(|chip| chip.cycles).max().unwrap_or(0)) + hop;
                let hops = (micro_batches + stages.len() as u128 - 1) * hop;
                let all_beats = sum_of_beats(&stages, chips.len(), settings.micro_batches) + hops;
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
