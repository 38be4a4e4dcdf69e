//! The ways to fit as the record has them: each with its chips, its speed and its flags.

use schemars::JsonSchema;
use serde::Serialize;

use super::asked::Asked;
use crate::error::Result;
use crate::network::execution::{Execution, Residence};
use crate::network::pipeline::{Fitting, Obstacle, Workloads};
use crate::report::Fit;
use crate::words::{counted, grouped, joined_by};

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct Ways {
    /// The fewest chips that hold the weights.
    pub resident: Option<Way>,
    /// The fewest chips with streaming weights, where those are sought.
    pub streaming: Option<Way>,
}

/// Flags that were tried, and with which a model fits.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Way {
    /// The chips of one copy of the model.
    pub chips: u64,
    pub chips_reserved: u64,
    pub tensor_parallel: u64,
    pub layers: Vec<u64>,
    pub slices: u64,
    /// Whether it needs the lean settings.
    pub lean: bool,
    pub verdict: Fit,
    pub samples_per_second: Option<f64>,
    pub token_seconds: Option<f64>,
    pub flags: String,
    #[serde(skip)]
    pub execution: Execution,
    #[serde(skip)]
    pub obstacle: Option<Obstacle>,
}

impl Way {
    pub fn new(fitting: &Fitting, current: &Execution, asked: &Asked<'_>, workloads: &Workloads<'_>) -> Result<Self> {
        let workload = workloads.priced(&fitting.execution)?;
        let network = workload.network();
        let execution = asked.with_a_full_pipeline(fitting.execution, network)?;
        let outcome = workload.run(execution, &fitting.layers)?;
        let seconds = |cycles: u64| cycles as f64 / workload.clock() as f64;
        let mut flags = asked.flags(current, &execution, network);
        if asked.layers.is_some() {
            flags += &format!(" --layers {}", joined_by(&fitting.layers, ","));
        }
        Ok(Self {
            chips: execution.chips_of_a_copy(),
            chips_reserved: execution.chips_of_a_copy().next_power_of_two(),
            tensor_parallel: execution.task.width,
            layers: fitting.layers.clone(),
            slices: execution.task.slices,
            lean: fitting.lean,
            verdict: outcome.verdict,
            samples_per_second: (outcome.cycles > 0).then(|| execution.samples() as f64 / seconds(outcome.cycles)),
            token_seconds: outcome.timing.token_cycles.map(seconds),
            flags,
            execution,
            obstacle: Obstacle::of(&execution, workloads.machine.target(), network, &fitting.layers),
        })
    }

    /// Such as `it fits on 34 chips, so ask for 64`.
    pub fn outcome(&self) -> String {
        let chips = self.execution.chips_used();
        let weights = if self.execution.streams_weights() { "with streaming weights " } else { "" };
        let how = if self.verdict == Fit::Tight { "may just fit" } else { "fits" };
        let mut outcome = format!("{weights}it {how} on {}", counted(chips, "chip"));
        if !chips.is_power_of_two() {
            outcome += &format!(", so ask for {}", grouped(chips.next_power_of_two()));
        }
        if let Some(obstacle) = self.obstacle {
            outcome += &format!(", but {obstacle}");
        }
        outcome
    }
}

impl Ways {
    pub fn find(current: &Execution, asked: &Asked<'_>, workloads: &Workloads<'_>) -> Result<Self> {
        let open = asked.open;
        let described =
            |fitting: Option<Fitting>| fitting.map(|fitting| Way::new(&fitting, current, asked, workloads)).transpose();
        let resident = described(workloads.resident_way(*current, open)?)?;
        let keeps_state_on_chip = !open.state && asked.execution.state == Residence::Chip;
        let may_stream = open.weights && !keeps_state_on_chip && workloads.machine.target().has_streaming_memory;
        let could_save_chips = resident.as_ref().is_none_or(|way| way.chips > 1);
        let has_several_in_flight = current.task.generate.is_some() && current.micro_batches > 1;
        if has_several_in_flight || !(asked.execution.streams_weights() || (may_stream && could_save_chips)) {
            return Ok(Self { resident, streaming: None });
        }
        let model = workloads.built(&current.task)?;
        let on_one_group =
            asked.with_a_full_pipeline(Execution { pipeline: 1, weights: Residence::Chip, ..*current }, &model.pass)?;
        Ok(Self { resident, streaming: described(workloads.streaming_way(on_one_group, open)?)? })
    }

    /// The fewest chips come first.
    pub fn sorted(&self) -> Vec<Way> {
        let mut ways: Vec<Way> = self.resident.iter().chain(&self.streaming).cloned().collect();
        ways.sort_by_key(|way| way.chips);
        ways
    }

    pub fn fewest_chips(&self, must_stream: bool) -> Option<u64> {
        let resident = if must_stream { None } else { self.resident.as_ref() };
        resident.into_iter().chain(&self.streaming).map(|way| way.chips).min()
    }
}
