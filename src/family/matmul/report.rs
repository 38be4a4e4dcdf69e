//! What a matmul's record holds of its own, and how that is shown.

use schemars::JsonSchema;
use serde::Serialize;

use super::plan::Plan;
use super::problem::Problem;
use super::vertex::Method;
use crate::cost::Step;
use crate::ops::params::planning::{self, Alternative};
use crate::report::document::Document;
use crate::report::view::shares::facts;
use crate::report::{Detail, Record, metric};
use crate::words::{counted, grouped};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct MatmulDetail {
    #[serde(skip)]
    pub problem: Problem,
    pub plan: PlanDetail,
    /// Each is over all the serial steps. They sum to `cycles`.
    pub steps: Vec<Step>,
    /// The limit on temporary bytes that the plan was found under, or null for none.
    pub memory_limit: Option<u64>,
    /// With `--explain`: the changes that would be much faster.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub alternatives: Vec<Alternative>,
}

/// The choices, as the flags that pin them spell them.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct PlanDetail {
    swap: bool,
    method: &'static str,
    grain: [u64; 3],
    combine: u64,
    split: [u64; 4],
    serial: [u64; 3],
    /// The vertex's own.
    partials: &'static str,
    /// The matrix units in use, or for slic the chains of them.
    units: Option<u64>,
    /// Whether the streamed matrix is sent once and kept through the serial steps.
    hoist: bool,
}

impl From<&Plan> for PlanDetail {
    fn from(&Plan { form, split, serial, hoist }: &Plan) -> Self {
        let (vertex, grain) = (form.vertex, form.vertex.grain);
        let ([rows, cols], [row_steps, col_steps]) =
            (form.oriented([split.held, split.streamed]), form.oriented([serial.held, 1]));
        Self {
            swap: form.swap,
            method: vertex.method.name(),
            grain: [grain.groups, grain.inner, grain.held],
            combine: form.combine,
            split: [rows, split.inner, cols, split.groups],
            serial: [row_steps, serial.inner, col_steps],
            partials: vertex.partials.name(),
            units: (vertex.units > 0).then_some(vertex.units),
            hoist,
        }
    }
}

impl PlanDetail {
    fn tiles_in_words(&self) -> String {
        let [rows, inner, cols, groups] = self.split.map(grouped);
        let of_groups = if self.split[3] > 1 { format!(", {groups} along the groups") } else { String::new() };
        format!("{rows} along the rows, {inner} along the inner side, {cols} along the columns{of_groups}")
    }

    fn vertex_in_words(&self) -> String {
        let how = match (self.units, self.method == Method::Amp.name()) {
            (Some(units), true) => format!("{units} matrix units"),
            (Some(chains), false) => format!("{chains} chains of matrix units"),
            (None, _) => "the vector unit".into(),
        };
        let merged =
            if self.combine > 1 { format!(", and {} groups merged into one", self.combine) } else { String::new() };
        format!("{} on {how}, with {} partials{merged}", self.method, self.partials)
    }

    fn held_in_words(&self) -> String {
        let (held, streamed) = if self.swap { ("left", "right") } else { ("right", "left") };
        let place = if self.units.is_some() { " in the matrix unit" } else { "" };
        format!(
            "the {held} matrix{place}, {} x {} at a time; the {streamed} one streams past",
            self.grain[1], self.grain[2]
        )
    }

    fn time_in_words(&self) -> String {
        let steps = self.serial.into_iter().zip(["rows", "inner side", "columns"]).find(|&(steps, _)| steps > 1);
        let kept = if self.hoist { ", with the streamed matrix sent once" } else { "" };
        steps.map_or("one step".into(), |(steps, side)| format!("{} along the {side}{kept}", counted(steps, "step")))
    }

    fn pins(&self) -> String {
        let listed = |counts: &[u64]| counts.iter().map(u64::to_string).collect::<Vec<_>>().join(",");
        let Self { swap, method, combine, .. } = self;
        let (grain, split, serial) = (listed(&self.grain), listed(&self.split), listed(&self.serial));
        format!("--swap {swap} --method {method} --grain {grain} --combine {combine} --split {split} --serial {serial}")
    }
}

impl Detail for MatmulDetail {
    fn title(&self, _: &Record) -> Option<String> {
        let [rows, inner, cols] = [self.problem.rows, self.problem.inner, self.problem.cols].map(grouped);
        Some(format!("Matrix product of {rows} x {inner} by {inner} x {cols}"))
    }

    fn meaning(&self, name: &str, _: &Record) -> Option<String> {
        (name == metric::CYCLES.name).then(|| "tile cycles, by PopLibs' planner, without syncs".into())
    }

    fn steps(&self) -> &[Step] {
        &self.steps
    }

    fn summarise(&self, document: &mut Document, record: &Record) {
        if let Some(rate) =
            record.target.and_then(|target| planning::rate(record, target.matrix_peak(self.problem.element)))
        {
            document.text(rate);
        }
        let plan = &self.plan;
        let words = [
            ("tiles", plan.tiles_in_words()),
            ("vertex", plan.vertex_in_words()),
            ("holds", plan.held_in_words()),
            ("time", plan.time_in_words()),
        ];
        facts(document, "The plan", words);
    }

    fn explain(&self, document: &mut Document, record: &Record) {
        planning::explain_alternatives(document, &self.alternatives, record.count(metric::CYCLES.name).unwrap_or(0));
        document.heading("The flags that pin this plan");
        document.text(self.plan.pins());
    }
}
