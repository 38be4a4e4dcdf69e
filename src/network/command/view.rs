//! How a model is shown: the answer, each chip's memory, and then where the time goes.

use super::advice::fullest;
use super::asked::USUAL_STREAMING_MEMORY;
use super::detail::ModelDetail;
use super::modules::Module;
use super::poptorch::Script;
use super::rows::Row;
use super::ways::Way;
use crate::network::pipeline::{Chip, Memory};
use crate::note::NoteCode;
use crate::param::Value;
use crate::report::Fit;
use crate::report::document::{Document, Grid, Holds};
use crate::report::metric::{self, Metric};
use crate::report::plot::Panel;
use crate::report::view::bars::{BAR_CELLS, bar};
use crate::report::view::figures::{self, percent, whole_percent};
use crate::report::view::shares::{Repeated, repeated_shares, requests, shares};
use crate::report::{Detail, Record};
use crate::words::{all_of, counted, grouped, joined_by, rounded};

const MOST_ROWS_SHOWN: usize = 20;
const LONGEST_NAME: usize = 36;
const MOST_INPUTS_SHOWN: usize = 8;
/// These cells stand for a tile's whole memory. A bar goes on for half as much again where that is passed.
const TILE_CELLS: u64 = 30;
/// The letters are in the order of [`Memory::parts`]. Each is a letter of its part's name.
const PART_LETTERS: [char; 8] = ['c', 'W', 'g', 'o', 's', 'h', 'A', 't'];

fn memory_bar(memory: &Memory, tile_memory: u64) -> String {
    const MOST_CELLS: usize = (TILE_CELLS + TILE_CELLS / 2) as usize;
    let mut cells = Vec::new();
    let mut bytes = 0.0;
    for ((_, part), letter) in memory.parts().into_iter().zip(PART_LETTERS) {
        bytes += part as f64;
        let end = (bytes / tile_memory as f64 * TILE_CELLS as f64).round() as usize;
        cells.resize(end.min(MOST_CELLS + 1), letter);
    }
    if let Some(past_the_end) = cells.get_mut(MOST_CELLS) {
        *past_the_end = '>';
    }
    cells.resize(cells.len().max(TILE_CELLS as usize), '.');
    cells.insert(TILE_CELLS as usize, '|');
    cells.into_iter().collect()
}

/// The end of a node's or a module's name says more than its start.
fn end_of(name: &str) -> String {
    let excess = name.chars().count().saturating_sub(LONGEST_NAME);
    if excess == 0 { name.into() } else { ["..".into(), name.chars().skip(excess + 2).collect::<String>()].concat() }
}

fn shown_rate(rate: f64) -> String {
    if rate < 1000.0 { rounded(rate, 3) } else { grouped(rate.round() as u64) }
}

fn shown(record: &Record, metric: &Metric) -> String {
    figures::metric(metric.name, record.metric(metric.name))
}

impl Row {
    fn as_part(&self) -> Repeated<'_> {
        Repeated {
            name: self.summary.as_ref().unwrap_or(&self.name),
            kind: self.kind.name(),
            count: self.count,
            cycles: self.cycles,
            peak_share: self.peak_share,
        }
    }
}

impl ModelDetail {
    fn speed(&self, record: &Record) -> String {
        let chips = counted(record.count(metric::CHIPS_USED.name).unwrap_or(1), "chip");
        if record.metric(metric::TOKEN_SECONDS.name).is_some() {
            let (first, later) = (shown(record, metric::LATENCY_SECONDS), shown(record, metric::TOKEN_SECONDS));
            return format!("The first token takes {first} and each later one {later}, on {chips}.");
        }
        let rate = |metric: &Metric| Some(shown_rate(record.metric(metric.name)?.to_f64()));
        match [metric::SAMPLES_PER_SECOND, metric::LOW_RATE, metric::HIGH_RATE].map(rate) {
            [Some(rate), Some(low), Some(high)] => {
                format!("{rate} samples a second (likely {low} to {high}) on {chips}.")
            }
            _ => "It has no work to do.".into(),
        }
    }

    fn show_winner(&self, document: &mut Document) {
        if let Some(flags) = &self.winning_flags {
            document.text("These flags, in place of --pod, are the best that were tried:");
            document.command(flags);
            self.show_script(document);
        }
    }

    fn show_remedies(&self, document: &mut Document) {
        if self.remedies.is_empty() {
            return;
        }
        let line = |way: &Way| {
            let chips = way.execution.chips_used();
            let speed = match way.token_seconds {
                Some(seconds) => figures::with_prefix(seconds, "s"),
                None => way.samples_per_second.map_or(String::new(), shown_rate),
            };
            let weights = if way.execution.streams_weights() { "streaming" } else { "on chip" };
            vec![
                grouped(chips),
                grouped(chips.next_power_of_two()),
                weights.into(),
                way.verdict.to_string(),
                speed,
                way.flags.clone(),
            ]
        };
        let columns = [
            ("chips", Holds::Figures),
            ("ask for", Holds::Figures),
            ("weights", Holds::Names),
            ("verdict", Holds::Names),
            (if self.execution.task.generate.is_some() { "a token" } else { "samples/s" }, Holds::Figures),
            (if self.winning_flags.is_some() { "flags, in place of --pod" } else { "flags" }, Holds::Names),
        ];
        document.heading("It would fit on");
        document.grid(Grid::new(columns, self.remedies.iter().map(line)));
        for way in &self.remedies {
            if let Some(obstacle) = way.obstacle {
                document.text(format!("On {}, {obstacle}.", counted(way.execution.chips_used(), "chip")));
            }
        }
    }

    /// The share of the chips' time for which one of them works.
    fn busy(&self, chip: &Chip, record: &Record) -> String {
        if let Some(beat) = record.count(metric::BEAT_CYCLES.name) {
            return whole_percent(chip.cycles, beat);
        }
        let later_tokens = self.execution.task.generate.map_or(0, |reply| reply - 1);
        let work = chip.cycles.saturating_add(later_tokens.saturating_mul(chip.token_cycles.unwrap_or(0)));
        let step = self.steps.iter().filter(|step| step.name != "host").map(|step| step.cycles).sum();
        whole_percent(work.saturating_mul(self.execution.micro_batches), step)
    }

    fn show_script(&self, document: &mut Document) {
        match &self.script {
            Script::Missing(None) => {}
            Script::Missing(Some(reason)) => document.text(*reason),
            Script::Lines { lines, left_to_the_model } => {
                if lines.len() > 1 || self.winning_flags.is_some() {
                    document.text(Script::heading(lines, self.inputs.is_some()));
                    document.python(lines);
                }
                if !left_to_the_model.is_empty() {
                    let settings = all_of(left_to_the_model);
                    document.text(format!(
                        "PopTorch has no option for {settings}, which the model's own code must provide."
                    ));
                }
            }
        }
    }

    fn show_inputs(&self, document: &mut Document) {
        let Some(inputs) = self.inputs.as_ref().filter(|inputs| !inputs.is_empty()) else { return };
        let shape = |sizes: &[u64]| if sizes.is_empty() { "scalar".into() } else { joined_by(sizes, "x") };
        let mut shapes: Vec<String> =
            inputs.iter().map(|(name, sizes)| format!("{} {}", end_of(name), shape(sizes))).collect();
        if shapes.len() > MOST_INPUTS_SHOWN {
            let others = shapes.split_off(MOST_INPUTS_SHOWN);
            shapes.push(counted(others.len() as u64, "other"));
        }
        let mut text = format!("{}: {}.", if inputs.len() == 1 { "Input" } else { "Inputs" }, shapes.join(", "));
        if let Some(samples) = self.guessed_samples {
            text += &format!(
                " The file's batch of {} is guessed from a first size; --samples N says what it is.",
                grouped(samples)
            );
        }
        document.text(text);
    }

    fn show_modules(&self, document: &mut Document, most: usize) {
        let mut modules: Vec<&Module> =
            self.modules.iter().flatten().filter(|module| module.depth() <= self.depth).collect();
        if modules.is_empty() {
            return;
        }
        let mut cycles: Vec<u64> = modules.iter().map(|module| module.cycles).collect();
        cycles.sort_unstable_by_key(|&cycles| std::cmp::Reverse(cycles));
        let least_shown = cycles.get(most - 1).copied().unwrap_or(0);
        modules.retain(|module| module.cycles >= least_shown);
        modules.truncate(most);
        let total = self.operations.iter().map(|row| row.cycles).sum();
        let line = |module: &&Module| {
            vec![
                end_of(&module.name),
                grouped(module.parameters),
                grouped(module.cycles),
                percent(module.cycles, total),
            ]
        };
        let columns = [
            ("module", Holds::Names),
            ("parameters", Holds::Figures),
            ("cycles", Holds::Figures),
            ("share", Holds::Figures),
        ];
        document.heading(if modules.len() < cycles.len() {
            "The dearest modules, with their children"
        } else {
            "By module, with its children"
        });
        document.grid(Grid::new(columns, modules.iter().map(line)));
    }

    fn show_chips(&self, document: &mut Document, record: &Record) {
        let unit = self.execution.unit();
        if self.execution.task.width > 1 {
            document.heading(format!("Each group has {} chips, which share its layers", self.execution.task.width));
        }
        let is_a_graph = self.inputs.is_some() && self.pipeline.len() > 1;
        let line = |(number, chip): (usize, &Chip)| {
            vec![
                number.to_string(),
                grouped(chip.layers),
                self.busy(chip, record),
                whole_percent(chip.tile_bytes, self.tile_memory),
                memory_bar(&chip.memory, self.tile_memory),
                if is_a_graph { end_of(chip.starts_at.as_deref().unwrap_or_default()) } else { String::new() },
            ]
        };
        let columns = [
            (unit, Holds::Figures),
            ("layers", Holds::Figures),
            ("busy", Holds::Figures),
            ("memory", Holds::Figures),
            ("", Holds::Names),
            ("starts at", Holds::Names),
        ];
        document.grid(Grid::new(columns, self.pipeline.iter().enumerate().map(line)).without_empty_columns());

        let (number, chip) = fullest(&self.pipeline);
        let peak =
            chip.peak_at.as_ref().map_or(String::new(), |operation| format!(", which is fullest at {operation}"));
        let holder = self.fullest_phase().map_or_else(|| format!("of {unit} {number}"), |phase| format!("for {phase}"));
        document.heading(format!("Bytes on a tile {holder}{peak}"));
        let is_on_some_chip = |part: usize| self.pipeline.iter().any(|chip| chip.memory.parts()[part].1 > 0);
        let parts =
            chip.memory.parts().into_iter().zip(PART_LETTERS).enumerate().filter(|&(part, _)| is_on_some_chip(part));
        let line = |letter: String, name: &str, bytes: u64, bar: String| {
            vec![letter, name.into(), grouped(bytes), percent(bytes, self.tile_memory), bar]
        };
        let longest = chip.tile_bytes.max(self.tile_memory);
        let lines =
            parts.map(|(_, ((name, bytes), letter))| line(letter.into(), name, bytes, bar(bytes, longest, BAR_CELLS)));
        let total = line(String::new(), "total", chip.tile_bytes, format!("of {}", grouped(self.tile_memory)));
        let columns = [
            ("mark", Holds::Names),
            ("part", Holds::Names),
            ("bytes", Holds::Figures),
            ("share", Holds::Figures),
            ("", Holds::Names),
        ];
        document.grid(Grid::new(columns, lines.chain([total])).without_header());
    }

    /// The dearest rows in their own order, and one for all the others.
    fn show_rows(&self, document: &mut Document, most: usize) {
        let mut by_cost: Vec<usize> = (0..self.operations.len()).collect();
        by_cost.sort_by_key(|&row| std::cmp::Reverse(self.operations[row].cycles));
        let others = by_cost.split_off(most.min(by_cost.len()));
        // A graph's order says little, since each row stands for nodes from all over it.
        if self.inputs.is_none() {
            by_cost.sort_unstable();
        }
        let mut parts: Vec<Repeated<'_>> = by_cost.into_iter().map(|row| self.operations[row].as_part()).collect();
        let name = counted(others.len() as u64, "other row");
        let sum = |figure: fn(&Row) -> u64| others.iter().map(|&row| figure(&self.operations[row])).sum();
        if !others.is_empty() {
            parts.push(Repeated {
                name: &name,
                kind: "",
                count: sum(|row| row.count),
                cycles: sum(|row| row.cycles),
                peak_share: None,
            });
        }
        document.heading(match self.execution.task.generate {
            Some(_) => "The operations of one micro-batch's whole reply",
            None => "The operations of one micro-batch",
        });
        repeated_shares(document, ["operation", "kind", "count"], Holds::Labels, &parts);
    }

    fn fullest_phase(&self) -> Option<String> {
        self.streaming.map(|streaming| streaming.fullest_phase.in_words())
    }
}

impl Detail for ModelDetail {
    fn answer(&self, record: &Record) -> Option<String> {
        let (number, chip) = fullest(&self.pipeline);
        let share = whole_percent(chip.tile_bytes, self.tile_memory);
        let fullness = match (self.fullest_phase(), self.pipeline.len()) {
            (Some(phase), _) => format!("{phase} is the fullest phase, at {share}"),
            (None, 1) if self.execution.task.width > 1 => format!("each chip is {share} full"),
            (None, 1) => format!("the chip is {share} full"),
            (None, _) => format!("{} {number} is the fullest, at {share}", self.execution.unit()),
        };
        let mut speed = self.speed(record);
        if let Some(streaming) = self.streaming {
            speed += &format!(" Streaming memory takes {:.0}% of the time.", 100.0 * streaming.transfer_share);
        }
        Some(match self.verdict {
            _ if record.has_note(NoteCode::SeqTooLong) => {
                "Cannot run: the sequence is longer than the model's table of positions.".into()
            }
            Fit::DoesNotFit => {
                format!("Does not fit: {}.", self.overflow.replacen("of a tile, mostly", "of its memory, mostly", 1))
            }
            _ if record.has_note(NoteCode::TooManyChips) => {
                "Cannot run: it needs more linked chips than these cards allow.".into()
            }
            Fit::Fits => format!("Fits: {fullness}. {speed}"),
            Fit::Tight => format!("Tight, so try it: {fullness}. {speed}"),
        })
    }

    fn advise(&self, document: &mut Document) {
        if let Some(line) = &self.precision_line {
            document.text(line);
        }
        self.show_remedies(document);
    }

    fn hides_param(&self, key: &str, record: &Record) -> bool {
        let word = |key: &str| record.params.get(key).and_then(Value::as_str);
        match key {
            "state" | "gradient_type" => word("optimizer") == Some("none"),
            "weights" => !self.execution.streams_weights(),
            "weight_type" => word(key) == Some("same"),
            "streaming_memory" => self.execution.streaming_memory == USUAL_STREAMING_MEMORY,
            "kernels" => word("kernels") == Some(if word("pass") == Some("training") { "stock" } else { "tuned" }),
            "input_bytes" => {
                record.params.get(key).and_then(Value::as_count)
                    == Some(if word("type") == Some("half") { 2 } else { 4 })
            }
            _ => false,
        }
    }

    fn leads_with(&self, code: NoteCode) -> bool {
        matches!(code, NoteCode::DoesNotFit | NoteCode::SeqTooLong)
    }

    fn title(&self, record: &Record) -> Option<String> {
        let model = match (&self.wrapper, &self.inputs) {
            (Some(wrapper), _) => format!("the text model of {wrapper}"),
            (None, Some(_)) => "an ONNX graph".into(),
            (None, None) => format!("a {} model", self.model_type),
        };
        let pass = record.params.get("pass").and_then(Value::as_str)?;
        Some(match record.params.get("generate").and_then(Value::as_count) {
            Some(tokens) => format!("Generating {} with {model}", counted(tokens, "token")),
            None => format!("One {pass} step of {model}"),
        })
    }

    fn meaning(&self, name: &str, record: &Record) -> Option<String> {
        let meanings = [
            (metric::CYCLES, "tile cycles of one step, by our model"),
            (
                metric::FLOPS,
                if record.metric(name).is_some() { "of the step's products" } else { "more than 64 bits can count" },
            ),
            (metric::WEIGHT_BYTES, "of those parameters"),
            (
                metric::CHIPS,
                if record.metric(name).is_some() { metric::CHIPS.about } else { "nothing that was tried holds it" },
            ),
        ];
        meanings.into_iter().find(|(metric, _)| metric.name == name).map(|(_, meaning)| meaning.into())
    }

    fn hides(&self, name: &str, record: &Record) -> bool {
        let is_like = |other: &Metric| name != other.name && record.metric(name) == record.metric(other.name);
        let is_always_shown = [metric::CYCLES, metric::FLOPS, metric::CHIPS].iter().any(|metric| metric.name == name);
        let says_nothing = record.metric(name).is_none_or(|figure| figure.to_f64() == 0.0);
        let is_in_the_answer = [metric::LOW_RATE, metric::HIGH_RATE].iter().any(|metric| metric.name == name);
        let repeats_the_chips = (name == metric::CHIPS_RESERVED.name && is_like(metric::CHIPS_USED))
            || (name == metric::RESIDENT_CHIPS.name && is_like(metric::CHIPS));
        !is_always_shown
            && (says_nothing
                || is_in_the_answer
                || repeats_the_chips
                || is_like(metric::CYCLES)
                || is_like(metric::SECONDS))
    }

    fn introduce(&self, document: &mut Document, record: &Record, explain: bool) {
        self.show_winner(document);
        self.show_inputs(document);
        self.show_chips(document, record);
        let steps = self.steps.iter().filter(|step| step.cycles > 0).map(|step| (step.name, step.cycles));
        if steps.clone().count() > 1 {
            shares(document, "Cycles of the step", "cycles", steps);
        }
        self.show_rows(document, if explain { usize::MAX } else { MOST_ROWS_SHOWN });
        self.show_modules(document, if explain { usize::MAX } else { MOST_ROWS_SHOWN });
        shares(document, "By kind", "cycles", self.kinds.0.iter().copied().filter(|&(_, cycles)| cycles > 0));
        document.heading("In all");
    }

    fn summarise(&self, document: &mut Document, _: &Record) {
        if !self.remarks.is_empty() {
            document.text(self.remarks.join(" "));
        }
        if self.winning_flags.is_none() {
            self.show_script(document);
        }
    }

    fn explain(&self, document: &mut Document, _: &Record) {
        requests(
            document,
            "The request of each operation",
            self.operations.iter().map(|row| (row.name.as_str(), row.request.clone())),
        );
    }

    fn verdict(&self) -> Option<Fit> {
        Some(self.verdict)
    }

    fn chosen_flags(&self) -> Option<&str> {
        self.winning_flags.as_deref()
    }

    fn cycles_by_kind(&self) -> &[(&'static str, u64)] {
        &self.kinds.0
    }

    fn plot(&self) -> Option<Panel> {
        let stack = |(number, chip): (usize, &Chip)| {
            (format!("{} {number}", self.execution.unit()), chip.memory.parts().map(|(_, bytes)| bytes as f64).into())
        };
        let parts = Memory::default().parts().map(|(name, _)| name);
        let limit = ("a tile's memory", self.tile_memory as f64);
        Some(Panel::of_stacks("bytes on a tile", &parts, self.pipeline.iter().enumerate().map(stack).collect(), limit))
    }

    fn second_plot(&self) -> Option<Panel> {
        Some(Panel::of_shares(self.operations.iter().map(Row::as_part).collect(), MOST_ROWS_SHOWN))
    }
}
