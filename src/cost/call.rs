//! A whole PopLibs call, as steps of sync, exchange and compute. This is our model: Poplar's exchange is closed.

use super::{Checked, Overflow, Step, StepKind};
use crate::cost::Caveat;
use crate::ipu::exchange::LINK_BYTES;

/// These two are the allowances of PopLibs' own planners.
const SYNC_CYCLES: u64 = 90;
const EXCHANGE_SETUP_CYCLES: u64 = 100;

/// Estimators leave out the starting of their vertices. This is read from a measurement: it is what real hardware adds
/// to PopLibs' figure for `binary add`.
pub const LAUNCH_CYCLES: u64 = 80;

/// The sync and the exchange that bring this many bytes to a tile.
fn sync_and_exchange(bytes: Checked) -> Result<[u64; 2], Overflow> {
    Ok([SYNC_CYCLES, (EXCHANGE_SETUP_CYCLES + bytes.div_ceil(LINK_BYTES)).get()?])
}

/// As [`Call::exchange`], in one figure.
pub fn move_cycles(bytes: Checked) -> Result<u64, Overflow> {
    sync_and_exchange(bytes)?.into_iter().map(Checked::new).sum::<Checked>().get()
}

/// Putting elements that have reached a tile in a new order, at the rate of PopLibs' planner for a transform.
pub fn copy_cycles(elems: u64) -> Result<u64, Overflow> {
    const CYCLES_FOR_FOUR: u64 = 5;
    (Checked::new(elems) * CYCLES_FOR_FOUR).div_ceil(4).get()
}

#[derive(Debug, Default)]
pub struct Call {
    steps: Vec<Step>,
    compute_sets: u64,
    /// Each once.
    pub caveats: Vec<Caveat>,
}

impl Call {
    pub fn compute(&mut self, name: &'static str, cycles: u64) {
        self.compute_in_stages(name, cycles, 1);
    }

    /// Each stage is a compute set of its own.
    pub fn compute_in_stages(&mut self, name: &'static str, cycles: u64, stages: u64) {
        self.steps.push(Step { name, kind: Some(StepKind::Compute), cycles });
        self.compute_sets += stages;
    }

    /// `bytes` are the most that any tile receives.
    pub fn exchange(&mut self, name: &'static str, bytes: Checked) -> Result<(), Overflow> {
        let [sync, exchange] = sync_and_exchange(bytes)?;
        self.steps.push(Step { name, kind: Some(StepKind::Sync), cycles: sync });
        self.steps.push(Step { name, kind: Some(StepKind::Exchange), cycles: exchange });
        Ok(())
    }

    pub fn has_step(&self, name: &str) -> bool {
        self.steps.iter().any(|step| step.name == name)
    }

    /// All the steps, the last of which launches the compute sets.
    pub fn into_steps(mut self) -> Vec<Step> {
        self.compute_in_stages("launch", LAUNCH_CYCLES * self.compute_sets, 0);
        self.steps
    }
}
