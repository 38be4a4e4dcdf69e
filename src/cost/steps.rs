//! What an estimator gives, and what planners and models add up.

use schemars::JsonSchema;
use serde::Serialize;
use smallvec::SmallVec;

use super::{Checked, Overflow};

#[derive(Debug, Clone, Default)]
pub struct Cost {
    /// One after another. Each waits for its slowest tile.
    pub steps: SmallVec<[Step; 2]>,
    /// Over all tiles.
    pub flops: u64,
    /// The operands, the result and any vertex state, on the fullest tile.
    pub tile_bytes: u64,
    /// What a plan needs there besides, while it runs.
    pub temp_bytes: u64,
    pub tiles_used: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Step {
    pub name: &'static str,
    /// Given only where a cost has steps of several kinds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<StepKind>,
    pub cycles: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum StepKind {
    Sync,
    Exchange,
    Compute,
}

impl StepKind {
    pub fn name(self) -> &'static str {
        ["sync", "exchange", "compute"][self as usize]
    }
}

impl Step {
    pub const fn new(name: &'static str, cycles: u64) -> Self {
        Self { name, kind: None, cycles }
    }
}

impl Cost {
    pub fn of_one_step(cycles: u64, flops: u64, tile_bytes: u64, tiles_used: u64) -> Self {
        Self { steps: smallvec::smallvec![Step::new("compute", cycles)], flops, tile_bytes, temp_bytes: 0, tiles_used }
    }

    pub fn cycles(&self) -> Result<u64, Overflow> {
        self.steps.iter().map(|step| Checked::new(step.cycles)).sum::<Checked>().get()
    }
}
