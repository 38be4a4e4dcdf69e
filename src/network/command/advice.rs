//! Flags that would serve the user better. Each is tried before it is given.

use super::Run;
use super::ways::Way;
use crate::ipu::ElementType::Half;
use crate::network::execution::{Execution, GradientType, MOST_CHIPS, Task, WeightType};
use crate::network::lowered::Place;
use crate::network::pipeline::{Chip, Fitting, LEAN_PROPORTIONS, Outcome, lean, streamed, widths};
use crate::ops::Request;
use crate::ops::params::{data, planning};
use crate::report::Fit;
use crate::report::view::figures::whole_percent;
use crate::words::{grouped, joined_by, one_line, rounded};

/// The first of the fullest chips, with its number.
pub fn fullest(chips: &[Chip]) -> (usize, &Chip) {
    chips.iter().enumerate().rev().max_by_key(|(_, chip)| chip.tile_bytes).expect("there is a chip")
}

/// Such as `weights (70%) and stash (55%)`.
pub fn largest_parts(chip: &Chip, tile_memory: u64) -> String {
    let mut parts = chip.memory.parts();
    parts.sort_by_key(|&(_, bytes)| std::cmp::Reverse(bytes));
    joined_by(
        parts[..2].iter().map(|&(name, bytes)| format!("{name} ({})", whole_percent(bytes, tile_memory))),
        " and ",
    )
}

impl Run<'_> {
    /// For a model that does not fit, flags with which it does. The batch is halved only if there is no way to fit it.
    pub fn remedies(&self) -> Vec<Way> {
        if self.outcome.verdict != Fit::DoesNotFit {
            return Vec::new();
        }
        let described = |fitting: &Fitting| Way::new(fitting, &self.execution, self.asked, self.workloads).ok();
        let mut ways = self.ways.sorted();
        let fewest = self.fewest.as_ref().and_then(described);
        if let Some(fewest) = fewest.filter(|fewest| ways.iter().all(|way| way.flags != fewest.flags)) {
            ways.push(fewest);
        }
        if ways.is_empty() {
            ways.extend(self.smaller_batch().as_ref().and_then(described));
        }
        ways
    }

    fn smaller_batch(&self) -> Option<Fitting> {
        let least_batch = self.workloads.reader.least_batch();
        let mut batch = self.execution.task.batch;
        while batch > least_batch && !self.workload.has_a_block_with_too_many_weights(self.execution) {
            batch = batch / least_batch / 2 * least_batch;
            if let Some(fewest) = self.workloads.fewest_chips(self.execution.with_batch(batch), self.asked.open).ok()? {
                return Some(fewest);
            }
        }
        None
    }

    /// Another execution of the model, with the split balanced afresh unless it was given.
    fn rerun(&self, execution: Execution) -> Option<Outcome> {
        self.workloads.priced(&execution).ok()?.run_balanced(execution, self.asked.layers).ok()
    }

    pub fn proportion_that_fits(&self) -> Option<f64> {
        planning::lower_proportions(self.execution.memory_proportion).find(|&memory_proportion| {
            self.rerun(Execution { memory_proportion, ..self.execution })
                .is_some_and(|outcome| outcome.verdict == Fit::Fits)
        })
    }

    /// It speaks of the widest group that was tried, with the leanest settings.
    pub fn why_there_is_no_way(&self) -> Option<String> {
        let open = self.asked.open;
        let mut widest = lean(self.execution.with_width(*widths(&self.execution, open).last()?), open);
        if open.slices {
            widest = widest.with_slices(self.workloads.enough_slices(&widest).ok()?.max(widest.task.slices));
        }
        let least_temporaries = Execution { memory_proportion: LEAN_PROPORTIONS[LEAN_PROPORTIONS.len() - 1], ..widest };
        let workload = self.workloads.priced(&least_temporaries).ok()?;
        let network = workload.network();
        let (place, bytes) = workload.largest_block(widest);
        let width = widest.task.width;
        if bytes <= workload.tile_memory() {
            let may_stream = self.execution.streams_weights() || open.weights;
            let group = Execution {
                micro_batches: if open.micro_batches { 1 } else { widest.micro_batches },
                ..streamed(widest, open)
            };
            let held = workload.streaming_memory_bytes(&group, &workload.fullest_phase(group).0);
            let longest = MOST_CHIPS.min(network.layer_count() as u64 + 2);
            return Some(match may_stream && held > group.streaming_memory {
                true => {
                    format!("nothing that was tried holds it, as streaming memory would need {} bytes", grouped(held))
                }
                false => format!("no split over up to {} chips fits", grouped(longest * width)),
            });
        }
        let block = match place {
            Place::Front => "the embedding".into(),
            Place::Tail => "the head".into(),
            Place::Layer(layer) => {
                let first = network.at(place).operations.first().filter(|first| first.title.label.is_some());
                format!(
                    "layer {layer}{}",
                    first.map_or(String::new(), |first| format!(", from {},", one_line(&first.title.name)))
                )
            }
        };
        let shared = if width > 1 { format!(" even on {width} chips") } else { String::new() };
        let needs = whole_percent(bytes, workload.tile_memory());
        Some(format!("no pipeline that was tried holds it, as {block} alone needs {needs} of a tile{shared}"))
    }

    /// What could still be changed where there is no way. None of it has been tried.
    pub fn what_else_could_change(&self) -> Vec<String> {
        let open = self.asked.open;
        let task = &self.execution.task;
        let is_a_config = self.workloads.reader.can_split_layers();
        let changes = [
            (is_a_config && !open.width, "leaving out --tensor-parallel"),
            (is_a_config && !open.slices, "leaving out --slices"),
            (!open.weights, "leaving out --weights"),
            (task.batch > self.workloads.reader.least_batch(), "a smaller --batch"),
            (self.workload.model.description.tokens_per_sample.is_some(), "a shorter sequence"),
            (is_a_config && task.is_training && task.lora.is_none(), "--lora"),
            (
                is_a_config && task.weight_type != WeightType::Int4 && (!task.is_training || task.lora.is_some()),
                "--weight-type int4",
            ),
        ];
        changes.into_iter().filter(|&(applies, _)| applies).map(|(_, change)| change.into()).collect()
    }

    /// The run in halves, and then with halves for the sums of its gradients and for its first moment too.
    fn lower_precisions(&self) -> [Execution; 2] {
        let own = self.execution;
        let in_half = Execution { task: Task { element: Half, ..own.task }, partials: Half, ..own };
        let state_bytes = if own.optimizer.state_bytes() > 0 {
            own.state_bytes.min(own.optimizer.lean_state_bytes())
        } else {
            own.state_bytes
        };
        let gradient_type = if own.has_optimizer() { GradientType::Half } else { own.gradient_type };
        [in_half, Execution { gradient_type, state_bytes, ..in_half }]
    }

    /// A sentence, if a lower precision would have a better verdict or be much faster.
    pub fn precision_line(&self, request: &Request) -> Option<String> {
        const LEAST_GAIN: f64 = 1.2;
        let own = self.execution;
        let tried = self
            .lower_precisions()
            .into_iter()
            .filter(|lower| *lower != own)
            .filter_map(|lower| Some((lower, self.rerun(lower)?)));
        let (lower, outcome) = tried.min_by_key(|(_, outcome)| outcome.verdict)?;
        let gain = self.outcome.cycles as f64 / outcome.cycles as f64;
        let is_faster =
            outcome.verdict == self.outcome.verdict && outcome.verdict != Fit::DoesNotFit && gain >= LEAST_GAIN;
        if outcome.verdict >= self.outcome.verdict && !is_faster {
            return None;
        }
        let changes = [
            (own.task.element != Half, "--half".into()),
            (own.partials != Half, "--partials half".into()),
            (own.gradient_type != lower.gradient_type, "--gradient-type half".into()),
            (own.state_bytes != lower.state_bytes, format!("--state-bytes {}", lower.state_bytes)),
        ];
        let flags = joined_by(changes.into_iter().filter_map(|(is_changed, flag)| is_changed.then_some(flag)), " ");
        let replaces =
            if own.task.element != Half && request.given(&data::TYPE).is_some() { ", in place of float," } else { "" };
        let with_the_winner = if self.asked.pod.is_some() { " and the winning flags" } else { "" };
        let fullness = whole_percent(outcome.tile_bytes(), self.workload.tile_memory());
        let gain = rounded(gain, 2);
        let effect = match outcome.verdict {
            _ if is_faster => format!("be {gain} times as fast, at {fullness} of a tile"),
            Fit::Fits => format!("fit, at {fullness}, and be {gain} times as fast"),
            _ => format!("be tight, at {fullness}, and {gain} times as fast"),
        };
        Some(format!("With {flags}{replaces}{with_the_winner} it would {effect}."))
    }
}
