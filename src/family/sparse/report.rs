//! What a sparse layer's record holds of its own, and how that is shown.

use schemars::JsonSchema;
use serde::Serialize;

use super::break_even::RATIO_STEPS;
use super::plan::{Found, PASS_NAMES, Rotation};
use crate::cost::Step;
use crate::family::sparse::break_even::Dense;
use crate::ops::params::planning::{self, Alternative};
use crate::report::document::Document;
use crate::report::view::shares::{facts, shares};
use crate::report::{Detail, Named, Record, metric};
use crate::words::{counted, grouped, rounded};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct SparseDetail {
    pub out_channels: u64,
    pub in_channels: u64,
    /// Weights of the dense layer.
    pub elems: u64,
    /// `element` or `block`.
    pub sparsity: &'static str,
    pub structure: &'static str,
    /// Blocks that are stored.
    pub blocks: u64,
    /// A pass that is not made has 0.
    pub pass_flops: Named<u64>,
    #[serde(flatten)]
    pub planning: Planning,
    /// Of the unit that the layer runs on, in flops for each tile cycle.
    #[serde(skip)]
    pub peak: u64,
    /// With `--break-even`.
    #[serde(skip)]
    pub dense: Option<Dense>,
}

/// All null for a layer that has no plan.
#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct Planning {
    /// The limit on temporary bytes that the plan was found under, or null for none.
    pub memory_limit: Option<u64>,
    pub plan: Option<PlanDetail>,
    /// Every stage of every pass. They sum to `cycles`.
    pub steps: Option<Vec<Step>>,
    /// With `--explain`: the changes that would be much faster.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub alternatives: Vec<Alternative>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "SparsePlan")]
pub struct PlanDetail {
    /// Parts of the output channels, the input channels and the batch.
    split: [u64; 3],
    /// The side of the blocks that the kernels take.
    block: u64,
    batch_grain: u64,
    partials: &'static str,
    /// What the weight gradient passes from tile to tile: `inputs` or `buckets`.
    rotates: Option<&'static str>,
    bucket: BucketDetail,
    pub passes: Named<PassDetail>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
struct BucketDetail {
    /// Room for values.
    nonzeros: u64,
    /// 16-bit words of index data.
    meta_info: u64,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct PassDetail {
    cycles: u64,
    temp_bytes: u64,
}

impl From<&Found> for PlanDetail {
    fn from(Found { problem, plan, cost, .. }: &Found) -> Self {
        let passes = PASS_NAMES.into_iter().zip(cost.passes).filter(|(_, pass)| pass.cycles() > 0);
        Self {
            split: [plan.split.rows, plan.split.cols, plan.split.batch],
            block: problem.block,
            batch_grain: plan.variant.batch_grain,
            partials: problem.partials.name(),
            rotates: plan
                .variant
                .rotation
                .map(|rotation| if rotation == Rotation::Inputs { "inputs" } else { "buckets" }),
            bucket: BucketDetail { nonzeros: problem.stored_values(cost.bucket), meta_info: cost.bucket.index_words },
            passes: Named(
                passes
                    .map(|(name, pass)| (name, PassDetail { cycles: pass.cycles(), temp_bytes: pass.temp_bytes }))
                    .collect(),
            ),
        }
    }
}

impl PlanDetail {
    fn in_words(&self) -> impl Iterator<Item = (&'static str, String)> {
        let ([rows, cols, batch], Self { block, batch_grain, partials, bucket, .. }) = (self.split.map(grouped), self);
        let unit = if *block == 1 {
            "elements on the vector unit".into()
        } else {
            format!("{block}x{block} blocks in the matrix unit")
        };
        let words = [
            ("tiles", format!("{rows} along the outputs, {cols} along the inputs, {batch} along the batch")),
            ("vertex", format!("{unit}, with {partials} partials and a batch grain of {batch_grain}")),
            (
                "bucket",
                format!(
                    "room for {} and {} of index data",
                    counted(bucket.nonzeros, "value"),
                    counted(bucket.meta_info, "word")
                ),
            ),
        ];
        words.into_iter().chain(self.rotates.map(|what| ("gradient", format!("the {what} pass from tile to tile"))))
    }
}

/// What `--break-even` has found.
fn verdict(record: &Record, dense: Dense) -> String {
    let figure = |metric: &metric::Metric| record.metric(metric.name).map(|figure| figure.to_f64());

    let here = match figure(metric::SPEEDUP) {
        Some(speedup) if speedup >= 1.0 => {
            format!("Sparse is faster here, at {} times the speed of dense.", rounded(speedup, 3))
        }
        Some(speedup) => format!("Dense is faster here, at {} times the speed of sparse.", rounded(1.0 / speedup, 3)),
        None => "The sparse layer has no plan.".into(),
    };
    let fit = if dense.fits { "" } else { ", and does not fit" };
    let here = format!("The dense layer has {} partials{fit}. {here}", dense.partials);
    match figure(metric::BREAK_EVEN_RATIO) {
        Some(ratio) => format!("{here} Sparse keeps up to a density of {}%.", rounded(100.0 * ratio, 3)),
        None => format!("{here} Sparse does not keep up even at a density of 1/{RATIO_STEPS}."),
    }
}

impl Detail for SparseDetail {
    fn title(&self, _: &Record) -> Option<String> {
        Some(format!(
            "Sparse fully connected layer, {} in, {} out",
            grouped(self.in_channels),
            grouped(self.out_channels)
        ))
    }

    fn meaning(&self, name: &str, _: &Record) -> Option<String> {
        (name == metric::CYCLES.name).then(|| "tile cycles, by PopLibs' planner".into())
    }

    fn steps(&self) -> &[Step] {
        self.planning.steps.as_deref().unwrap_or_default()
    }

    fn explain(&self, document: &mut Document, record: &Record) {
        if let Some(cycles) = record.count(metric::CYCLES.name) {
            planning::explain_alternatives(document, &self.planning.alternatives, cycles);
        }
    }

    fn summarise(&self, document: &mut Document, record: &Record) {
        let sparsity = match self.sparsity {
            "block" => format!("Block sparsity, {}: {}.", self.structure, counted(self.blocks, "block")),
            _ => format!("Element sparsity, {}.", self.structure),
        };
        let sentences =
            [Some(sparsity), planning::rate(record, self.peak), self.dense.map(|dense| verdict(record, dense))];
        document.text(sentences.into_iter().flatten().collect::<Vec<_>>().join(" "));
        if let Some(plan) = &self.planning.plan {
            facts(document, "The plan", plan.in_words());
        }
        let passes = self.pass_flops.0.iter().copied().filter(|&(_, flops)| flops > 0);
        if passes.clone().count() > 1 {
            shares(document, "Flops by pass", "flops", passes);
        }
    }
}
