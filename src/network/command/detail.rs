//! What a model's record holds of its own.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::Run;
use super::modules::{Module, modules};
use super::poptorch::Script;
use super::rows::Row;
use super::ways::{Way, Ways};
use crate::cost::Step;
use crate::named::NamedEnum;
use crate::network::execution::{Execution, GeluForm, Head};
use crate::network::forward::{Kind, Weight};
use crate::network::pipeline::{Chip, Fitting, Streaming};
use crate::report::Fit;
use crate::report::Named;
use crate::words::joined_by;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ModelDetail {
    /// `onnx` for a graph.
    pub model_type: &'static str,
    /// Whether one chip's tiles could hold the weights alone.
    pub weights_fit: bool,
    /// The cycles of each kind's rows.
    pub kinds: Named<u64>,
    /// The rows of one micro-batch, on all chips.
    pub operations: Vec<Row>,
    pub verdict: Fit,
    /// False only where the verdict is `does-not-fit`.
    pub fits: bool,
    pub head: Head,
    /// The parameters without the head.
    pub base_parameters: u64,
    /// The parameters with only the experts that one token uses.
    pub active_parameters: u64,
    /// The type of a model of which only the text model is counted.
    pub wrapper: Option<String>,
    /// The configs of that model's other parts.
    pub left_out: Vec<String>,
    /// The shape of each of a graph's inputs.
    pub inputs: Option<BTreeMap<String, Vec<u64>>>,
    /// The layers on each chip.
    pub layers: Vec<u64>,
    pub fewest: Option<Fitting>,
    /// The chips of one replica.
    pub pipeline: Vec<Chip>,
    /// They sum to `cycles`.
    pub steps: Vec<Step>,
    /// The parameters that have a gradient, which are none in inference.
    pub trained_parameters: u64,
    /// A graph's totals for each module.
    pub modules: Option<Vec<Module>>,
    /// The lines of Python that set up this run, if PopTorch can.
    pub poptorch: Option<Vec<String>>,
    /// The fullest phase, with streaming weights.
    pub phase: Option<String>,
    pub ways: Ways,

    #[serde(skip)]
    pub tile_memory: u64,
    /// The table shows the modules down to this depth.
    #[serde(skip)]
    pub depth: u64,
    #[serde(skip)]
    pub guessed_samples: Option<u64>,
    #[serde(skip)]
    pub winning_flags: Option<String>,
    #[serde(skip)]
    pub remedies: Vec<Way>,
    #[serde(skip)]
    pub execution: Execution,
    #[serde(skip)]
    pub streaming: Option<Streaming>,
    #[serde(skip)]
    pub script: Script,
    /// The rest are sentences for the table.
    #[serde(skip)]
    pub overflow: String,
    #[serde(skip)]
    pub precision_line: Option<String>,
    #[serde(skip)]
    pub remarks: Vec<String>,
}

impl ModelDetail {
    pub(super) fn new(run: &Run<'_>, operations: Vec<Row>) -> Self {
        let Run { workload, outcome, .. } = run;
        let description = &workload.model.description;
        let network = &run.whole.pass;
        let tile_memory = workload.tile_memory();
        let weight_bytes = network.sum_of_weights(|weight| weight.bytes_on_chip(network.element));
        let task = run.execution.task;
        let cycles_of = |kind: Kind| operations.iter().filter(|row| row.kind == kind).map(|row| row.cycles).sum();
        let fits = outcome.verdict != Fit::DoesNotFit;
        let gelu = description.asks_for_exact_gelu.then_some(match task.gelu {
            GeluForm::Tanh => {
                "Its exact GELU is costed in the tanh form, as PopTorch runs it; --gelu exact costs the exact one."
            }
            GeluForm::Exact => "Its GELU is costed in the exact form; --gelu tanh costs the one that PopTorch runs.",
        });
        let script = run.script();
        let beyond_the_chips = outcome.cycles - outcome.timing.cycles().unwrap_or(0);
        Self {
            model_type: description.model_type,
            weights_fit: weight_bytes.div_ceil(task.tiles) <= tile_memory,
            kinds: Named(Kind::ALL.iter().map(|&kind| (kind.name(), cycles_of(kind))).collect()),
            operations,
            verdict: outcome.verdict,
            fits,
            head: task.head,
            base_parameters: network.sum_of_weights(|weight| if weight.is_of_head { 0 } else { weight.parameters() }),
            active_parameters: network.sum_of_weights(Weight::active_parameters),
            wrapper: description.wrapper.clone(),
            left_out: description.left_out.clone(),
            inputs: description.inputs.clone(),
            layers: outcome.layers(),
            fewest: run.fewest.clone(),
            pipeline: outcome.chips.clone(),
            steps: outcome.timing.steps.iter().cloned().chain([Step::new("host", beyond_the_chips)]).collect(),
            trained_parameters: if task.is_training { network.sum_of_weights(Weight::trained_elems) } else { 0 },
            modules: description.inputs.is_some().then(|| modules(workload, &run.execution)),
            tile_memory,
            depth: 0,
            guessed_samples: description.guessed_samples,
            winning_flags: None,
            poptorch: script.lines(),
            script,
            remedies: Vec::new(),
            execution: run.execution,
            streaming: outcome.streaming,
            phase: outcome.streaming.map(|streaming| streaming.fullest_phase.to_string()),
            ways: run.ways.clone(),
            overflow: joined_by([run.what_overflows()].into_iter().chain(run.no_way.clone()), "; "),
            precision_line: None,
            remarks: description.remarks.iter().cloned().chain(gelu.map(String::from)).collect(),
        }
    }
}
