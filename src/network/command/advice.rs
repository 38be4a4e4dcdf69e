//! What a model's record says in words: its notes, and flags that would serve the user better.

use super::Run;
use crate::ipu::ElementType::{Float, Half};
use crate::network::graph::Place;
use crate::network::pipeline::{Chip, MOST_CHIPS, Optimizer, Verdict, Workload};
use crate::network::price::Pricer;
use crate::note::{Note, NoteCode};
use crate::ops::Context;
use crate::plan::Options;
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
        let settings = self.settings;
        let state = if settings.state_bytes > 0 { format!(" --state {}", settings.state) } else { String::new() };
        format!(
            "--batch {} --pipeline {} --replicas {} --micro-batches {} --memory-proportion {} {}{state}",
            self.batch,
            settings.chips,
            settings.replicas,
            settings.micro_batches,
            real(self.workload.pricer.options.memory_proportion),
            self.spelt_out(settings.recompute),
        )
    }

    /// For a model that does not fit, flags with which it does.
    pub fn remedy(&self, names_layers: bool) -> Option<String> {
        let fewest = self.fewest.as_ref().filter(|_| self.outcome.verdict == Verdict::DoesNotFit)?;
        let mut flags = format!("--pipeline {}", fewest.layers.len());
        if names_layers {
            flags += &format!(" --layers {}", joined_by(&fewest.layers, ","));
        }
        let settings = if fewest.lean { self.workload.lean_settings(self.settings) } else { self.settings };
        flags += &format!(" {}", self.spelt_out(settings.recompute));
        if fewest.lean {
            flags += &format!(" --memory-proportion {}", real(self.workload.lean_proportion()));
        }
        Some(flags)
    }

    pub fn why_no_split_fits(&self) -> String {
        let network = self.workload.network();
        let (place, bytes) = self.workload.largest_block(self.workload.lean_settings(self.settings));
        if bytes <= self.tile_memory() {
            let most = MOST_CHIPS.min(network.layer_count() as u64 + 2);
            return format!("no split over up to {most} chips fits; try a smaller --batch");
        }
        let block = match place {
            Place::Front => "the embedding".into(),
            Place::Tail => "what follows the last layer".into(),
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
            "no number of chips helps, as {block} alone needs {} of a tile",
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

    pub fn notes(&self, remedy: Option<&str>) -> Vec<Note> {
        let Self { workload, settings, outcome, .. } = self;
        let mut notes = vec![Note { code: NoteCode::Modelled, message: self.trust() }];
        let mut note = |code, message| notes.push(Note { code, message });
        let (number, chip) = fullest(&outcome.chips);
        match outcome.verdict {
            Verdict::Fits => {}
            Verdict::Tight => {
                let message = "the margin for uneven tiles and gaps is used up, but it may compile; a lower --memory-proportion helps";
                note(NoteCode::Tight, message.into());
            }
            Verdict::DoesNotFit => {
                let needs = whole_percent(chip.tile_bytes, self.tile_memory());
                let way_on = remedy.map_or_else(|| self.why_no_split_fits(), |flags| format!("try {flags}"));
                let parts = largest_parts(chip, self.tile_memory());
                note(
                    NoteCode::DoesNotFit,
                    format!("chip {number} needs {needs} of a tile, mostly for {parts}; {way_on}"),
                );
            }
        }
        let stages = workload.stages(settings.chips);
        if settings.generate.is_none() && settings.micro_batches < stages {
            let given = grouped(settings.micro_batches);
            let message = format!(
                "PopART refuses a step with fewer micro-batches than its {}, and this has {given}",
                counted(stages, "stage")
            );
            note(NoteCode::FewMicroBatches, message);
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

    /// A sentence, if halves with half partials would be much faster with the same split.
    pub fn faster_types(&self, context: &Context) -> Option<String> {
        const LEAST_GAIN: f64 = 1.2;
        let own = self.workload.pricer;
        let flags = match (own.element, own.options.partials) {
            (Half, Half) => return None,
            (Float, Float) => "--half --partials half",
            (Float, _) => "--half",
            _ => "--partials half",
        };
        let pricer = Pricer { element: Half, options: Options { partials: Half, ..own.options }, ..own };
        let workload =
            Workload::new(self.workload.built, pricer, self.settings.optimizer != Optimizer::None, &context.engine)
                .ok()?;
        let gain = self.outcome.cycles as f64 / workload.run(self.settings, &self.outcome.layers()).ok()?.cycles as f64;
        (gain >= LEAST_GAIN).then(|| format!("With {flags} it would be {} times as fast.", rounded(gain, 2)))
    }
}
