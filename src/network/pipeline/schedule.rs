//! The time of a step. Micro-batches move through a pipeline in beats, and then the optimizer updates the weights.
//!
//! Within a beat the chips work at once. The hop that ends a beat overlaps with no work. The stream from the host
//! overlaps with the beat only under `--host overlap`, and the host's own work overlaps with nothing.

use super::chip::{Chip, Loader};
use super::priced::{PricedNetwork, Workload};
use super::split::Splitter;
use super::streaming::Streaming;
use crate::cost::{Overflow, Step};
use crate::ipu::Link;
use crate::network::execution::{Execution, HostLink};
use crate::network::lowered::{Network, Place, Refused};
use crate::report::Fit;

pub struct Outcome {
    pub chips: Vec<Chip>,
    pub verdict: Fit,
    pub timing: Timing,
    /// The step, with the host's own work.
    pub cycles: u64,
    /// The cycles that the step would not take without a host.
    pub host_cycles: u64,
    /// One micro-batch's copies from and to the host.
    pub stream_cycles: u64,
    pub streaming: Option<Streaming>,
}

/// The chips' part of a step, which includes their waits for streams.
#[derive(Default)]
pub struct Timing {
    pub steps: Vec<Step>,
    /// The cycles of a full beat. Generating has no beats.
    pub beat_cycles: Option<u64>,
    pub update_cycles: u64,
    /// The cycles of one micro-batch alone, in inference.
    pub latency_cycles: Option<u64>,
    /// The cycles of each token after the first.
    pub token_cycles: Option<u64>,
}

/// A chip's turn at a micro-batch.
#[derive(Debug, Clone, Copy)]
pub struct Stage {
    pub chip: usize,
    pub cycles: u64,
}

/// What a beat takes beside the work of its slowest chip.
#[derive(Debug, Clone, Copy)]
pub struct Beat {
    pub hop: u128,
    pub stream: u128,
    pub overlaps: bool,
}

impl Outcome {
    pub fn layers(&self) -> Vec<u64> {
        self.chips.iter().map(|chip| chip.layers).collect()
    }

    pub fn tile_bytes(&self) -> u64 {
        self.chips.iter().map(|chip| chip.tile_bytes).max().unwrap_or(0)
    }
}

impl Timing {
    pub fn of_generating(latency: u128, first_token: u128, token_cycles: u128, reply: u64) -> Result<Self, Overflow> {
        let later_tokens = u128::from(reply - 1).saturating_mul(token_cycles);
        Ok(Self {
            steps: vec![
                Step::new("first-token", narrowed(first_token)?),
                Step::new("later-tokens", narrowed(later_tokens)?),
            ],
            latency_cycles: Some(narrowed(latency)?),
            token_cycles: Some(narrowed(token_cycles)?),
            ..Self::default()
        })
    }

    pub fn cycles(&self) -> Result<u64, Overflow> {
        narrowed(self.steps.iter().map(|step| u128::from(step.cycles)).sum())
    }
}

impl Beat {
    pub fn length(self, work: u64, has_a_stream: bool) -> u128 {
        let with_hop = u128::from(work) + self.hop;
        match (has_a_stream, self.overlaps) {
            (false, _) => with_hop,
            (true, false) => with_hop + self.stream,
            (true, true) => with_hop.max(self.stream),
        }
    }

    /// Stage j works in beats j to j + `micro_batches` - 1. The beats in which the first stage works have a stream.
    pub fn sum(self, stages: &[Stage], chips: usize, micro_batches: u64) -> u128 {
        let stage_count = stages.len() as u64;
        let mut work = vec![0; chips];
        let mut length_of = |beat: u64| {
            work.fill(0);
            let working = (beat + 1).saturating_sub(micro_batches) as usize..stage_count.min(beat + 1) as usize;
            for stage in &stages[working] {
                work[stage.chip] += stage.cycles;
            }
            self.length(work.iter().copied().max().unwrap_or(0), beat < micro_batches)
        };
        // Only the beats that fill and drain the pipeline are not full.
        let first_full = stage_count - 1;
        let full_beats = micro_batches.saturating_sub(first_full);
        let fill_and_drain = (0..first_full).chain(first_full + full_beats..first_full + micro_batches);
        fill_and_drain.map(&mut length_of).sum::<u128>() + u128::from(full_beats) * length_of(first_full)
    }
}

pub fn narrowed(cycles: u128) -> Result<u64, Overflow> {
    cycles.try_into().map_err(|_| Overflow)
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

    /// Each place with its chip, in the order in which they run.
    pub fn placement(&self, layers: &[u64]) -> impl Iterator<Item = (Place, usize)> {
        let of_layers = layers.iter().enumerate().flat_map(|(chip, &count)| std::iter::repeat_n(chip, count as usize));
        let tail_chip = if self.tail_returns(layers.len() as u64) { 0 } else { layers.len() - 1 };
        self.places().zip([0].into_iter().chain(of_layers).chain([tail_chip]))
    }
}

impl Workload {
    pub fn clock(&self) -> u64 {
        self.pricer().target().clock
    }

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
        most_bytes.map_or(0, |bytes| Link::TO_A_NEIGHBOUR.transfer(self.clock(), bytes.into()))
    }

    fn latency_cycles(&self, network: &Network, priced: &PricedNetwork, chips: &[Chip]) -> u128 {
        let hops = network.forward_stages(chips.len() as u64) - 1;
        u128::from(priced.forward_cycles) + u128::from(hops) * self.hop_cycles(network, chips)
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
        if self.network().is_training {
            stages.extend(backward);
        }
        stages
    }

    fn timing(
        &self,
        execution: &Execution,
        chips: &[Chip],
        stream: u64,
        update_cycles: u64,
    ) -> Result<Timing, Overflow> {
        let network = self.network();
        let overlaps = execution.host.link == HostLink::Overlap;
        let beat = Beat { hop: self.hop_cycles(network, chips), stream: stream.into(), overlaps };
        let full_beat = beat.length(chips.iter().map(|chip| chip.cycles).max().unwrap_or(0), true);
        let mut timing = Timing { update_cycles, ..Timing::default() };
        let latency = self.latency_cycles(network, &self.pass, chips) + beat.stream;
        if !network.is_training {
            timing.latency_cycles = Some(narrowed(latency)?);
        }
        if let Some(((token, priced_token), tokens)) = self.token().zip(execution.task.generate) {
            // Each micro-batch is some requests with a cache of their own, and they follow each other round the chips.
            let in_flight = u128::from(execution.micro_batches);
            let slowest = chips.iter().filter_map(|chip| chip.token_cycles).max().unwrap_or(0);
            let token_beat = u128::from(slowest) + self.hop_cycles(token, chips);
            let token_cycles = self.latency_cycles(token, priced_token, chips).max(in_flight * token_beat);
            return Timing::of_generating(latency, latency + (in_flight - 1) * full_beat, token_cycles, tokens);
        }
        let full_beats = u128::from(execution.micro_batches) * full_beat;
        let all_beats = beat.sum(&self.stages_of(chips), chips.len(), execution.micro_batches);
        timing.beat_cycles = Some(narrowed(full_beat)?);
        timing.steps = vec![
            Step::new("beats", narrowed(full_beats)?),
            Step::new("fill-and-drain", narrowed(all_beats - full_beats)?),
            Step::new("update", update_cycles),
        ];
        Ok(timing)
    }

    /// The split is the balanced one, unless it is given.
    pub fn run_balanced(&self, execution: Execution, given_layers: Option<&[u64]>) -> Result<Outcome, Refused> {
        match given_layers {
            Some(layers) => self.run(execution, layers),
            None if execution.pipeline == 1 => self.run(execution, &[self.network().layer_count() as u64]),
            None => self.run(execution, &Splitter::new(self, execution).balanced().0),
        }
    }

    fn pipeline_of(&self, execution: Execution, layers: &[u64]) -> Vec<Chip> {
        let mut loader = Loader::new(self, execution);
        let mut chips = Vec::with_capacity(layers.len());
        let mut start = 0;
        for (chip, &count) in (0..).zip(layers) {
            chips.push(loader.describe(chip, start..start + count as usize));
            start += count as usize;
        }
        chips
    }

    /// `layers` has a count for each of the execution's chips, and those sum to the network's.
    pub fn run(&self, execution: Execution, layers: &[u64]) -> Result<Outcome, Refused> {
        let phase = execution.streams_weights().then(|| self.fullest_phase(execution));
        let chips = phase.as_ref().map_or_else(|| self.pipeline_of(execution, layers), |(chip, _)| vec![chip.clone()]);
        let mut verdict = chips.iter().map(|chip| chip.verdict(self.tile_memory())).fold(Fit::Fits, Fit::max);
        let update_cycles = self.update_cycles(&execution, &chips, layers)?;
        let stream_cycles = narrowed(self.stream_cycles(&execution))?;
        let mut timing = self.timing(&execution, &chips, stream_cycles, update_cycles)?;
        let of_streams = timing.cycles()? - self.timing(&execution, &chips, 0, update_cycles)?.cycles()?;
        let mut streaming = None;
        if let Some((chip, fullest_phase)) = phase {
            let held_bytes = self.streaming_memory_bytes(&execution, &chip);
            if held_bytes > execution.streaming_memory {
                verdict = Fit::DoesNotFit;
            }
            let (bytes, [transfers, whole]) = self.add_transfers(&mut timing, &execution, &chip)?;
            let transfer_share = transfers as f64 / whole.max(1) as f64;
            streaming = Some(Streaming { fullest_phase, held_bytes, transfer_bytes: narrowed(bytes)?, transfer_share });
        }
        let chips_cycles = timing.cycles()?;
        let cycles = narrowed(self.with_the_hosts_work(chips_cycles.into(), &execution))?;
        Ok(Outcome {
            chips,
            verdict,
            timing,
            cycles,
            host_cycles: cycles - chips_cycles + of_streams,
            stream_cycles,
            streaming,
        })
    }
}
