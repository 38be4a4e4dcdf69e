//! What the record of a matmul or a convolution holds of its own, and how that is shown.

use schemars::JsonSchema;
use serde::Serialize;

use super::layer::{ConvPass, Convolution, Product};
use super::plan::{Choices, Side};
use super::problem::{Axes, Rewrites};
use super::vertex::Method;
use crate::cost::Step;
use crate::ops::params::planning::{self, Alternative};
use crate::report::document::Document;
use crate::report::view::shares::facts;
use crate::report::{Detail, Record, metric};
use crate::words::{all_of, counted, grouped, joined_by};

/// In the order of `conv --split`.
pub const CONV_SIDES: [Side; 7] =
    [Side::Batch, Side::Rows, Side::Cols, Side::Taps, Side::Inner, Side::Held, Side::Groups];

#[derive(Debug, Clone, Copy)]
pub enum Subject {
    Matmul(Product),
    Convolution(Convolution),
}

impl Subject {
    pub fn output_size(&self) -> Option<Vec<u64>> {
        if let Self::Convolution(layer) = self { Some(layer.output_size()) } else { None }
    }

    /// The operand that an unswapped plan holds, and the one that it streams.
    fn operands(&self) -> [&'static str; 2] {
        match self {
            Self::Matmul(_) => ["right matrix", "left matrix"],
            Self::Convolution(layer) => match layer.pass {
                ConvPass::Inference | ConvPass::Forward => ["kernel", "input"],
                ConvPass::Backward => ["kernel", "output's gradient"],
                ConvPass::WeightUpdate => ["output's gradient", "input"],
            },
        }
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct PlannedDetail {
    #[serde(skip)]
    pub subject: Subject,
    pub plan: PlanDetail,
    /// Each is over all the serial steps. They sum to `cycles`.
    pub steps: Vec<Step>,
    /// The limit on temporary bytes that the plan was found under, or null for none.
    pub memory_limit: Option<u64>,
    /// Of a convolution layer, on each axis.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_size: Option<Vec<u64>>,
    /// With `--explain`: the changes that would be much faster.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub alternatives: Vec<Alternative>,
}

/// The choices, as the flags that pin them spell them.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct PlanDetail {
    swap: bool,
    /// Only a convolution has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    expand: Option<Axes>,
    /// Only a convolution has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    fold: Option<Axes>,
    method: Method,
    grain: [u64; 3],
    combine: u64,
    split: Vec<u64>,
    serial: Vec<u64>,
    /// The vertex's own.
    partials: &'static str,
    /// The matrix units in use, or for slic the chains of them.
    units: Option<u64>,
    /// Whether the streamed operand is sent once and kept through the serial steps.
    hoist: bool,
    #[serde(skip)]
    choices: Choices,
}

impl PlanDetail {
    pub fn new(choices: Choices, subject: &Subject) -> Self {
        let Choices { rewrites, vertex, split, serial } = choices;
        let is_convolution = matches!(subject, Subject::Convolution(_));
        let (tiles, steps) = if is_convolution {
            (CONV_SIDES.map(|side| split[side]).into(), vec![serial.inner, serial.held])
        } else {
            let [rows, cols] = if rewrites.swap { [Side::Held, Side::Cols] } else { [Side::Cols, Side::Held] };
            let tiles = [rows, Side::Inner, cols, Side::Groups].map(|side| split[side]);
            (tiles.into(), [rows, Side::Inner, cols].map(|side| serial.steps_along(side)).into())
        };
        Self {
            swap: rewrites.swap,
            expand: is_convolution.then_some(rewrites.expand),
            fold: is_convolution.then_some(rewrites.fold),
            method: vertex.method,
            grain: [vertex.grain.groups, vertex.grain.inner, vertex.grain.held],
            combine: rewrites.combine,
            split: tiles,
            serial: steps,
            partials: vertex.partials.name(),
            units: (vertex.units > 0).then_some(vertex.units),
            hoist: serial.hoist,
            choices,
        }
    }

    fn is_of_a_convolution(&self) -> bool {
        self.expand.is_some()
    }

    fn rewrites_in_words(&self) -> String {
        let Rewrites { expand, fold, .. } = self.choices.rewrites;
        let along = |axes| match axes {
            Axes::None => None,
            Axes::Rows => Some("rows"),
            Axes::Cols => Some("columns"),
            Axes::Both => Some("rows and columns"),
        };
        let expanding =
            along(expand).map(|axes| format!("the kernel's {axes} are written out along the inner side (im2col)"));
        let folding = along(fold).map(|axes| format!("the {axes} are folded into the channels"));
        Some(all_of(expanding.into_iter().chain(folding))).filter(|words| !words.is_empty()).unwrap_or("none".into())
    }

    fn tiles_in_words(&self) -> String {
        let names: &[&str] = match self.is_of_a_convolution() {
            true => &["batch", "rows", "columns", "kernel's rows", "inner side", "held side", "groups"],
            false => &["rows", "inner side", "columns", "groups"],
        };
        let is_told = |&(&tiles, &name): &(&u64, &&str)| tiles > 1 || (!self.is_of_a_convolution() && name != "groups");
        let sides = self.split.iter().zip(names).filter(is_told);
        let sides: Vec<String> = sides.map(|(&tiles, name)| format!("{} along the {name}", grouped(tiles))).collect();
        if sides.is_empty() { "only one".into() } else { sides.join(", ") }
    }

    fn vertex_in_words(&self) -> String {
        let how = match (self.units, self.method) {
            (Some(units), Method::Amp) => format!("{units} matrix units"),
            (Some(chains), _) => format!("{chains} chains of matrix units"),
            (None, _) => "the vector unit".into(),
        };
        let merged =
            if self.combine > 1 { format!(", and {} groups merged into one", self.combine) } else { String::new() };
        format!("{} on {how}, with {} partials{merged}", self.method, self.partials)
    }

    fn held_in_words(&self, subject: &Subject) -> String {
        let [mut held, mut streamed] = subject.operands();
        if self.swap {
            std::mem::swap(&mut held, &mut streamed);
        }
        let place = if self.units.is_some() { " in the matrix unit" } else { "" };
        let grain = self.choices.vertex.grain;
        let groups = if grain.groups > 1 { format!(" of {} groups", grain.groups) } else { String::new() };
        format!("the {held}{place}, {} x {}{groups} at a time; the {streamed} streams past", grain.inner, grain.held)
    }

    fn time_in_words(&self) -> String {
        let names: &[&str] =
            if self.is_of_a_convolution() { &["inner side", "held side"] } else { &["rows", "inner side", "columns"] };
        let kept = if self.hoist { ", with the streamed operand sent once" } else { "" };
        match self.serial.iter().zip(names).find(|&(&steps, _)| steps > 1) {
            Some((&steps, side)) => format!("{} along the {side}{kept}", counted(steps, "step")),
            None => "one step".into(),
        }
    }

    fn pins(&self) -> String {
        let Self { swap, method, combine, .. } = self;
        let rewrites = self.expand.zip(self.fold).map(|(expand, fold)| format!(" --expand {expand} --fold {fold}"));
        let [grain, split, serial] = [&self.grain[..], &self.split, &self.serial].map(|counts| joined_by(counts, ","));
        format!(
            "--swap {swap}{} --method {method} --grain {grain} --combine {combine} --split {split} --serial {serial}",
            rewrites.unwrap_or_default()
        )
    }
}

impl Detail for PlannedDetail {
    fn title(&self, _: &Record) -> Option<String> {
        Some(match self.subject {
            Subject::Matmul(product) => {
                let [rows, inner, cols] = [product.rows, product.inner, product.cols].map(grouped);
                format!("Matrix product of {rows} x {inner} by {inner} x {cols}")
            }
            Subject::Convolution(layer) => format!(
                "{}onvolution from {} of {} to {} of {}",
                if layer.is_transposed { "Transposed c" } else { "C" },
                counted(layer.in_channels, "channel"),
                joined_by(layer.windows().map(|window| window.size), "x"),
                grouped(layer.out_channels),
                joined_by(layer.output_size(), "x"),
            ),
        })
    }

    fn meaning(&self, name: &str, _: &Record) -> Option<String> {
        (name == metric::CYCLES.name).then(|| "tile cycles, by PopLibs' planner, without syncs".into())
    }

    fn steps(&self) -> &[Step] {
        &self.steps
    }

    fn summarise(&self, document: &mut Document, record: &Record) {
        let plan = &self.plan;
        let peak = record.target.map(|target| target.matrix_peak(plan.choices.vertex.operands));
        if let Some(rate) = peak.and_then(|peak| planning::rate(record, peak)) {
            document.text(rate);
        }
        let rewrites = plan.is_of_a_convolution().then(|| ("rewrites", plan.rewrites_in_words()));
        let words = [
            ("tiles", plan.tiles_in_words()),
            ("vertex", plan.vertex_in_words()),
            ("holds", plan.held_in_words(&self.subject)),
            ("time", plan.time_in_words()),
        ];
        facts(document, "The plan", rewrites.into_iter().chain(words));
    }

    fn explain(&self, document: &mut Document, record: &Record) {
        planning::explain_alternatives(document, &self.alternatives, record.count(metric::CYCLES.name).unwrap_or(0));
        document.heading("The flags that pin this plan");
        document.command(self.plan.pins());
    }
}
