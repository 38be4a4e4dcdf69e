//! Which of two candidates is the better.

use std::cmp::Ordering;

use super::Pod;
use crate::error::Result;
use crate::network::execution::Execution;
use crate::network::pipeline::priced::Workload;
use crate::network::pipeline::schedule::Outcome;
use crate::report::Fit;

/// How a candidate stands against the budgets.
#[derive(Clone, Copy)]
pub struct Judgement {
    /// The largest ratio of a figure to its budget, or 1 if that is more.
    pub excess: f64,
    pub keeps_to_its_latency: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Score {
    pub verdict: Fit,
    pub tile_bytes: u64,
    excess: f64,
    misses_the_global_batch: bool,
    /// The speed is this work over these cycles.
    work: u64,
    pub cycles: u64,
}

impl Judgement {
    pub const WITHIN_BUDGETS: Self = Self { excess: 1.0, keeps_to_its_latency: true };
}

impl Score {
    /// The same score, for work that takes these cycles.
    pub fn taking(self, cycles: u64) -> Self {
        Self { cycles, ..self }
    }

    /// The faster comes first.
    fn by_speed(&self, other: &Self) -> Ordering {
        (u128::from(other.work) * u128::from(self.cycles)).cmp(&(u128::from(self.work) * u128::from(other.cycles)))
    }

    pub fn beats(&self, other: &Self) -> bool {
        let order = match (self.verdict, other.verdict) {
            (Fit::DoesNotFit, Fit::DoesNotFit) => self.tile_bytes.cmp(&other.tile_bytes),
            (Fit::DoesNotFit, _) | (_, Fit::DoesNotFit) => self.verdict.cmp(&other.verdict),
            _ => (self.excess.total_cmp(&other.excess))
                .then(self.verdict.cmp(&other.verdict))
                .then(self.misses_the_global_batch.cmp(&other.misses_the_global_batch))
                .then(self.by_speed(other)),
        };
        order.is_lt()
    }

    pub fn beats_whatever_its_verdict(&self, other: &Self) -> bool {
        self.excess.total_cmp(&other.excess).then(self.by_speed(other)).is_lt()
    }

    pub fn leaves_nothing_to_be_desired(&self) -> bool {
        self.verdict == Fit::Fits && self.excess <= 1.0
    }
}

impl Pod<'_> {
    /// The score of a candidate that keeps to the budgets and takes no time.
    pub fn best_case(&self, candidate: &Execution, verdict: Fit, tile_bytes: u64) -> Score {
        Score {
            verdict,
            tile_bytes,
            excess: 1.0,
            misses_the_global_batch: self.global_batch.is_some_and(|samples| samples != candidate.samples()),
            work: if self.seeks_the_quickest_reply() { 1 } else { candidate.samples() },
            cycles: 0,
        }
    }

    /// It also says whether the candidate may fit and keeps to any budgets on latency.
    pub fn score(&self, workload: &Workload, candidate: &Execution, outcome: &Outcome) -> Result<(Score, bool)> {
        let judgement =
            self.judge.map_or(Ok(Judgement::WITHIN_BUDGETS), |judge| judge(workload, candidate, outcome))?;
        let best_case = self.best_case(candidate, outcome.verdict, outcome.tile_bytes());
        let score = Score { excess: judgement.excess, cycles: outcome.cycles, ..best_case };
        Ok((score, outcome.verdict != Fit::DoesNotFit && judgement.keeps_to_its_latency))
    }
}
