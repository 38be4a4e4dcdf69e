//! Flags that would serve the user better. Each is tried before it is given.

use super::Run;
use crate::ipu::ElementType::Half;
use crate::network::execution::{Execution, GradientType, MOST_CHIPS, Task};
use crate::network::lowered::Place;
use crate::network::pipeline::{Chip, Fewest, Obstacle, Outcome, lean};
use crate::ops::Request;
use crate::ops::params::{data, planning};
use crate::report::Fit;
use crate::report::view::figures::whole_percent;
use crate::words::{counted, grouped, joined_by, one_line, rounded};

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

/// Flags that were tried, and with which a model fits.
#[derive(Debug, Clone)]
pub struct Remedy {
    pub flags: String,
    /// A clause on any flag that they take the place of.
    pub replaces: &'static str,
    pub chips: u64,
    pub verdict: Fit,
    pub obstacle: Option<Obstacle>,
}

impl Remedy {
    /// Such as `it fits on 34 chips, so ask for 64`.
    pub fn outcome(&self) -> String {
        let how = if self.verdict == Fit::Tight { "may just fit" } else { "fits" };
        let mut outcome = format!("it {how} on {}", counted(self.chips, "chip"));
        if !self.chips.is_power_of_two() {
            outcome += &format!(", so ask for {}", grouped(self.chips.next_power_of_two()));
        }
        if let Some(obstacle) = self.obstacle {
            outcome += &format!(", but {obstacle}");
        }
        outcome
    }
}

impl Run<'_> {
    /// For a model that does not fit, flags with which it does. The batch is halved only if no pipeline holds it.
    pub fn remedy(&self) -> Option<Remedy> {
        if self.outcome.verdict != Fit::DoesNotFit {
            return None;
        } else if let Some(fewest) = &self.fewest {
            return Some(self.remedy_from(fewest));
        } else if self.workload.has_a_block_with_too_many_weights(self.execution) {
            return None;
        }
        let least_batch = self.workloads.reader.least_batch();
        let mut batch = self.execution.task.batch;
        while batch > least_batch {
            batch = batch / least_batch / 2 * least_batch;
            if let Some(fewest) = self.workloads.fewest_chips(self.execution.with_batch(batch), self.asked.open).ok()? {
                return Some(self.remedy_from(&fewest));
            }
        }
        None
    }

    fn remedy_from(&self, fewest: &Fewest) -> Remedy {
        let mut flags = self.asked.flags(&self.execution, &fewest.execution, self.workload.network());
        if self.asked.layers.is_some() {
            flags += &format!(" --layers {}", joined_by(&fewest.layers, ","));
        }
        let replaces = if self.asked.pod.is_some() { ", in place of --pod," } else { "" };
        let obstacle =
            Obstacle::of(&fewest.execution, self.workload.pricer().target(), self.workload.network(), &fewest.layers);
        Remedy { flags, replaces, obstacle, chips: fewest.execution.chips_used(), verdict: fewest.verdict }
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

    pub fn why_no_split_fits(&self) -> String {
        let network = self.workload.network();
        let (place, bytes) = self.workload.largest_block(lean(self.execution, self.asked.open));
        if bytes <= self.workload.tile_memory() {
            let most = MOST_CHIPS.min(network.layer_count() as u64 + 2);
            return format!("no split over up to {most} chips fits");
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
        format!(
            "no pipeline that was tried holds it, as {block} alone needs {} of a tile",
            whole_percent(bytes, self.workload.tile_memory())
        )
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
