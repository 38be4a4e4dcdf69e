//! A whole PopLibs call, as steps of sync, exchange and compute. This is our model: Poplar's exchange is closed.

use super::{Checked, Overflow, Step, StepKind};

/// These three are the allowances of PopLibs' own planners.
const SYNC_CYCLES: u64 = 90;
const EXCHANGE_SETUP_CYCLES: u64 = 100;
const LINK_BYTES_PER_CYCLE: u64 = 4;

#[derive(Debug, Default)]
pub struct Call {
    pub steps: Vec<Step>,
    /// What the compute steps would cost beyond their cycles, were PopLibs' estimators right.
    pub uncharged_cycles: u64,
    /// Whether any of them rests on a placeholder of PopLibs.
    pub is_guessed: bool,
}

impl Call {
    pub fn compute(&mut self, name: &'static str, cycles: u64) {
        self.steps.push(Step { name, kind: Some(StepKind::Compute), cycles });
    }

    /// `bytes` are the most that any tile receives.
    pub fn exchange(&mut self, name: &'static str, bytes: Checked) -> Result<(), Overflow> {
        let cycles = (EXCHANGE_SETUP_CYCLES + bytes.div_ceil(LINK_BYTES_PER_CYCLE)).get()?;
        self.steps.push(Step { name, kind: Some(StepKind::Sync), cycles: SYNC_CYCLES });
        self.steps.push(Step { name, kind: Some(StepKind::Exchange), cycles });
        Ok(())
    }
}
