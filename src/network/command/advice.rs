//! What a model's record says in words: its notes, and flags that would serve the user better.

use super::Run;
use crate::ipu::ElementType::{Float, Half};
use crate::network::execution::{Execution, MOST_CHIPS, Task};
use crate::network::lowered::Place;
use crate::network::pipeline::{Chip, Fewest, Outcome, lean};
use crate::note::{Note, NoteCode};
use crate::ops::params::{data, planning};
use crate::ops::{Context, Request};
use crate::report::Fit;
use crate::report::view::figures::whole_percent;
use crate::words::{counted, grouped, joined_by, one_line, real, rounded};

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
            if let Some(fewest) = self.workloads.fewest_chips(self.execution.with_batch(batch)).ok()? {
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
        Remedy { flags, replaces, chips: fewest.execution.chips_used(), verdict: fewest.verdict }
    }

    /// Another execution of the model, with the split balanced afresh unless it was given.
    fn rerun(&self, execution: Execution) -> Option<Outcome> {
        self.workloads.priced(&execution).ok()?.run_balanced(execution, self.asked.layers).ok()
    }

    fn tightness(&self, context: &Context) -> String {
        let mut message = String::from("the margin for uneven tiles and gaps is used up, but it may compile");
        let fits_with = |&memory_proportion: &f64| {
            self.rerun(Execution { memory_proportion, ..self.execution })
                .is_some_and(|outcome| outcome.verdict == Fit::Fits)
        };
        if !context.costs_only
            && let Some(proportion) = planning::lower_proportions(self.execution.memory_proportion).find(fits_with)
        {
            message += &format!("; it fits with --memory-proportion {}", real(proportion));
        }
        message
    }

    pub fn why_no_split_fits(&self) -> String {
        let network = self.workload.network();
        let (place, bytes) = self.workload.largest_block(lean(self.execution));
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

    fn trust(&self) -> String {
        let mut trust = String::from("this is our model, not PopLibs' figure");
        trust += match self.execution.pipeline {
            1 => "; its median error against published runs is about 15%",
            _ => "; every published pipelined run was slower than it, typically by a fifth",
        };
        if self.execution.task.generate.is_some() {
            trust += "; decoding may be twice too fast";
        }
        if self.workload.model.description.has_experts {
            trust += "; tokens are taken to be spread evenly over the experts";
        }
        trust
    }

    pub fn notes(&self, remedy: Option<&Remedy>, context: &Context) -> Vec<Note> {
        let Self { workload, execution, outcome, .. } = self;
        let mut notes = vec![Note { code: NoteCode::Modelled, message: self.trust() }];
        let mut note = |code, message| notes.push(Note { code, message });
        let (number, chip) = fullest(&outcome.chips);
        match outcome.verdict {
            Fit::Fits => {}
            Fit::Tight => note(NoteCode::Tight, self.tightness(context)),
            Fit::DoesNotFit => {
                let needs = whole_percent(chip.tile_bytes, self.workload.tile_memory());
                let way_on = remedy.map_or_else(
                    || self.why_no_split_fits(),
                    |remedy| format!("try{} {}", remedy.replaces, remedy.flags),
                );
                let parts = largest_parts(chip, self.workload.tile_memory());
                note(
                    NoteCode::DoesNotFit,
                    format!("chip {number} needs {needs} of a tile, mostly for {parts}; {way_on}"),
                );
            }
        }
        let stages = workload.network().stages(execution.pipeline);
        if let Some(flag) = self.asked.enough_micro_batches(execution, stages) {
            let given = grouped(execution.micro_batches);
            let message = format!(
                "PopART refuses a step with fewer micro-batches than its {}, and this has {given}; try {flag}",
                counted(stages, "stage")
            );
            note(NoteCode::FewMicroBatches, message);
        }
        let samples = execution.samples();
        if let Some(asked) = self.asked.global_batch.filter(|&asked| asked != samples) {
            let message = format!(
                "a step has {}, not the {} of --global-batch, since each replica takes whole micro-batches",
                counted(samples, "sample"),
                grouped(asked)
            );
            note(NoteCode::GlobalBatchRounded, message);
        }
        let target = workload.pricer().target();
        if execution.streams_state() && !target.has_streaming_memory {
            let message = format!(
                "a {} has no streaming memory for the optimizer's state, so the host's stands in; or use --state chip",
                target.name
            );
            note(NoteCode::NoStreamingMemory, message);
        }
        notes
    }

    /// A sentence, if halves with half partials would be much faster, and would fit.
    pub fn faster_types(&self, request: &Request) -> Option<String> {
        const LEAST_GAIN: f64 = 1.2;
        let own = self.execution;
        let flags = match (own.task.element, own.partials) {
            (Half, Half) => return None,
            (Float, Float) => "--half --partials half",
            (Float, _) => "--half",
            _ => "--partials half",
        };
        let in_half = Execution { task: Task { element: Half, ..own.task }, partials: Half, ..own };
        let outcome = self.rerun(in_half).filter(|outcome| outcome.verdict != Fit::DoesNotFit)?;
        let gain = self.outcome.cycles as f64 / outcome.cycles as f64;
        // Under --pod other flags would be chosen with these, so the gain would be another.
        let is_worth_saying = gain >= LEAST_GAIN && self.asked.pod.is_none();
        let replaces =
            if own.task.element == Float && request.given(&data::TYPE).is_some() { ", in place of float," } else { "" };
        is_worth_saying.then(|| format!("With {flags}{replaces} it would be {} times as fast.", rounded(gain, 2)))
    }
}
