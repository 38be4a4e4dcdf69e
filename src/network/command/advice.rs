//! What a model's record says in words: its notes, and flags that would serve the user better.

use super::Run;
use crate::ipu::ElementType::{Float, Half};
use crate::network::graph::Place;
use crate::network::pipeline::{Chip, Fewest, MOST_CHIPS, Optimizer, Outcome, Settings, Workload};
use crate::network::price::Pricer;
use crate::note::{Note, NoteCode};
use crate::ops::params::{data, planning};
use crate::ops::{Context, Request};
use crate::plan::Options;
use crate::report::Fit;
use crate::report::view::figures::whole_percent;
use crate::words::{counted, grouped, joined_by, one_line, real, rounded};

const TARGETS_WITHOUT_STREAMING_MEMORY: [&str; 2] = ["mk1", "c600"];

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
    fn tile_memory(&self) -> u64 {
        self.workload.pricer.target().tile_memory
    }

    /// The flags whose defaults depend on the number of chips.
    fn spelt_out(&self, recompute: bool) -> String {
        format!(
            "--optimizer {} --head {} --recompute {recompute}",
            self.settings.optimizer, self.workload.built.description.head
        )
    }

    /// Those that take the place of `--pod`.
    pub fn winning_flags(&self) -> String {
        self.flags_for(self.batch, self.workload.pricer.options.memory_proportion, self.settings, self.workload)
    }

    /// The flags that change this run into another, which always has enough micro-batches for its pipeline.
    fn flags_for(&self, batch: u64, proportion: f64, settings: Settings, workload: &Workload<'_>) -> String {
        let asked = &self.opened.asked;
        let replaces_pod = asked.pod.is_some();
        let mut flags = Vec::new();
        if replaces_pod || batch != self.batch {
            flags.push(format!("--batch {batch}"));
        }
        flags.push(format!("--pipeline {}", settings.chips));
        if replaces_pod {
            flags.push(format!("--replicas {}", settings.replicas));
        }
        let chosen_micro_batches = (replaces_pod && asked.global_batch.is_none()).then_some(settings.micro_batches);
        let stages = workload.stages(settings.chips);
        match chosen_micro_batches {
            Some(micro_batches) => flags.push(format!("--micro-batches {}", micro_batches.max(stages))),
            None => flags.extend(self.enough_micro_batches(batch, settings, stages)),
        }
        if replaces_pod || proportion != self.workload.pricer.options.memory_proportion {
            flags.push(format!("--memory-proportion {}", real(proportion)));
        }
        flags.push(self.spelt_out(settings.recompute));
        if replaces_pod && settings.state_bytes > 0 {
            flags.push(format!("--state {}", settings.state));
        }
        flags.join(" ")
    }

    /// The flag that fills a pipeline of this many stages, if the request's own does not.
    fn enough_micro_batches(&self, batch: u64, settings: Settings, stages: u64) -> Option<String> {
        let asked = &self.opened.asked;
        let samples_at_once = batch * settings.replicas;
        match (asked.micro_batches, asked.global_batch) {
            _ if settings.generate.is_some() => None,
            (Some(given), _) if given < stages => Some(format!("--micro-batches {stages}")),
            (_, Some(given)) if given.div_ceil(samples_at_once) < stages => {
                Some(format!("--global-batch {}", stages * samples_at_once))
            }
            _ => None,
        }
    }

    /// For a model that does not fit, flags with which it does. The batch is halved only if no pipeline holds it.
    pub fn remedy(&self, context: &Context) -> Option<Remedy> {
        if self.outcome.verdict != Fit::DoesNotFit {
            return None;
        } else if let Some(fewest) = &self.fewest {
            return Some(self.remedy_from(fewest, self.batch, self.workload));
        } else if self.workload.has_a_block_with_too_many_weights(self.settings) {
            return None;
        }
        let least_batch = self.opened.reader.least_batch();
        let mut batch = self.batch;
        while batch > least_batch {
            batch = batch / least_batch / 2 * least_batch;
            let built = self.opened.reader.build(batch).ok()?;
            let workload = Workload::new(&built, self.workload.pricer, self.has_optimizer(), &context.engine).ok()?;
            if let Some(fewest) = workload.fewest_chips(self.settings, &context.engine).ok()? {
                return Some(self.remedy_from(&fewest, batch, &workload));
            }
        }
        None
    }

    fn remedy_from(&self, fewest: &Fewest, batch: u64, workload: &Workload<'_>) -> Remedy {
        let chips = fewest.layers.len() as u64;
        let settings = Settings { chips, ..self.settings };
        let settings = if fewest.lean { workload.lean_settings(settings) } else { settings };
        let mut flags = self.flags_for(batch, fewest.proportion, settings, workload);
        if self.opened.asked.layers.is_some() {
            flags += &format!(" --layers {}", joined_by(&fewest.layers, ","));
        }
        let replaces = if self.opened.asked.pod.is_some() { ", in place of --pod," } else { "" };
        Remedy { flags, replaces, chips: chips * settings.replicas, verdict: fewest.verdict }
    }

    fn has_optimizer(&self) -> bool {
        self.settings.optimizer != Optimizer::None
    }

    /// The same run by another pricer, with the split balanced afresh unless it was given.
    fn rerun(&self, pricer: Pricer, context: &Context) -> Option<Outcome> {
        let workload = Workload::new(self.workload.built, pricer, self.has_optimizer(), &context.engine).ok()?;
        let layers = self.opened.asked.layers.map_or_else(|| workload.balanced_split(self.settings), Vec::from);
        workload.run(self.settings, &layers).ok()
    }

    fn tightness(&self, context: &Context) -> String {
        let mut message = String::from("the margin for uneven tiles and gaps is used up, but it may compile");
        let own = self.workload.pricer;
        let fits_with = |&proportion: &f64| {
            self.rerun(own.with_proportion(proportion), context).is_some_and(|outcome| outcome.verdict == Fit::Fits)
        };
        if !context.costs_only
            && let Some(proportion) = planning::lower_proportions(own.options.memory_proportion).find(fits_with)
        {
            message += &format!("; it fits with --memory-proportion {}", real(proportion));
        }
        message
    }

    pub fn why_no_split_fits(&self) -> String {
        let network = self.workload.network();
        let (place, bytes) = self.workload.largest_block(self.workload.lean_settings(self.settings));
        if bytes <= self.tile_memory() {
            let most = MOST_CHIPS.min(network.layer_count() as u64 + 2);
            return format!("no split over up to {most} chips fits");
        }
        let block = match place {
            Place::Front => "the embedding".into(),
            Place::Tail => "the head".into(),
            Place::Layer(layer) => {
                let first =
                    network.blocks[network.block_at(place).0].operations.first().filter(|first| first.label.is_some());
                format!(
                    "layer {layer}{}",
                    first.map_or(String::new(), |first| format!(", from {},", one_line(&first.name)))
                )
            }
        };
        format!(
            "no pipeline that was tried holds it, as {block} alone needs {} of a tile",
            whole_percent(bytes, self.tile_memory())
        )
    }

    fn trust(&self) -> String {
        let built = self.workload.built;
        let mut trust = String::from("this is our model, not PopLibs' figure");
        trust += match self.settings.chips {
            1 => "; its median error against published runs is about 15%",
            _ => "; every published pipelined run was slower than it, typically by a fifth",
        };
        if self.settings.generate.is_some() {
            trust += "; decoding may be twice too fast";
        }
        if built.description.has_experts {
            trust += "; tokens are taken to be spread evenly over the experts";
        }
        trust
    }

    pub fn notes(&self, remedy: Option<&Remedy>, context: &Context) -> Vec<Note> {
        let Self { workload, settings, outcome, .. } = self;
        let mut notes = vec![Note { code: NoteCode::Modelled, message: self.trust() }];
        let mut note = |code, message| notes.push(Note { code, message });
        let (number, chip) = fullest(&outcome.chips);
        match outcome.verdict {
            Fit::Fits => {}
            Fit::Tight => note(NoteCode::Tight, self.tightness(context)),
            Fit::DoesNotFit => {
                let needs = whole_percent(chip.tile_bytes, self.tile_memory());
                let way_on = remedy.map_or_else(
                    || self.why_no_split_fits(),
                    |remedy| format!("try{} {}", remedy.replaces, remedy.flags),
                );
                let parts = largest_parts(chip, self.tile_memory());
                note(
                    NoteCode::DoesNotFit,
                    format!("chip {number} needs {needs} of a tile, mostly for {parts}; {way_on}"),
                );
            }
        }
        let stages = workload.stages(settings.chips);
        if let Some(flag) = self.enough_micro_batches(self.batch, *settings, stages) {
            let given = grouped(settings.micro_batches);
            let message = format!(
                "PopART refuses a step with fewer micro-batches than its {}, and this has {given}; try {flag}",
                counted(stages, "stage")
            );
            note(NoteCode::FewMicroBatches, message);
        }
        let samples = self.batch * settings.replicas * settings.micro_batches;
        if let Some(asked) = self.opened.asked.global_batch.filter(|&asked| asked != samples) {
            let message = format!(
                "a step has {}, not the {} of --global-batch, since each replica takes whole micro-batches",
                counted(samples, "sample"),
                grouped(asked)
            );
            note(NoteCode::GlobalBatchRounded, message);
        }
        let target = workload.pricer.target().name;
        if settings.streams_state() && TARGETS_WITHOUT_STREAMING_MEMORY.contains(&target) {
            let message = format!(
                "a {target} has no streaming memory for the optimizer's state, so the host's stands in; or use --state chip"
            );
            note(NoteCode::NoStreamingMemory, message);
        }
        notes
    }

    /// A sentence, if halves with half partials would be much faster, and would fit.
    pub fn faster_types(&self, request: &Request, context: &Context) -> Option<String> {
        const LEAST_GAIN: f64 = 1.2;
        let own = self.workload.pricer;
        let flags = match (own.element, own.options.partials) {
            (Half, Half) => return None,
            (Float, Float) => "--half --partials half",
            (Float, _) => "--half",
            _ => "--partials half",
        };
        let pricer = Pricer { element: Half, options: Options { partials: Half, ..own.options }, ..own };
        let outcome = self.rerun(pricer, context).filter(|outcome| outcome.verdict != Fit::DoesNotFit)?;
        let gain = self.outcome.cycles as f64 / outcome.cycles as f64;
        // Under --pod other flags would be chosen with these, so the gain would be another.
        let is_worth_saying = gain >= LEAST_GAIN && self.opened.asked.pod.is_none();
        let replaces =
            if own.element == Float && request.given(&data::TYPE).is_some() { ", in place of float," } else { "" };
        is_worth_saying.then(|| format!("With {flags}{replaces} it would be {} times as fast.", rounded(gain, 2)))
    }
}
