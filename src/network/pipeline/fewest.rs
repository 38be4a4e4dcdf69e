//! The shortest pipeline that could hold a model.

use schemars::JsonSchema;
use serde::Serialize;

use super::chip::Loader;
use super::priced::Workload;
use super::split::Splitter;
use super::workloads::Workloads;
use crate::error::Result;
use crate::network::execution::{Execution, MOST_CHIPS, Open, Residence};
use crate::network::lowered::Place;
use crate::report::Fit;

/// These are tried in turn where a model does not fit.
pub const LEAN_PROPORTIONS: [f64; 3] = [0.15, 0.1, 0.05];

/// The balanced split over the fewest chips that could hold a model.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Fewest {
    pub layers: Vec<u64>,
    /// Whether it needs the lean settings: recomputation in training, streaming and sharded state, and a
    /// memory proportion of at most 0.15.
    pub lean: bool,
    pub verdict: Fit,
    #[serde(skip)]
    pub execution: Execution,
}

/// The execution with all that saves memory, but for its memory proportion. No precision is ever changed.
pub fn lean(mut execution: Execution, open: Open) -> Execution {
    execution.recompute = execution.task.is_training;
    if execution.state_bytes > 0 && open.state {
        execution.state = Residence::Streaming;
    }
    execution.shard_state |= execution.state_bytes > 0 && open.shard_state && execution.replicas > 1;
    execution
}

/// The execution's own proportion stands in for any that is higher.
fn lean_proportions(own: f64) -> Vec<f64> {
    let mut proportions = Vec::from(LEAN_PROPORTIONS.map(|lean| if own > 0.0 { own.min(lean) } else { lean }));
    proportions.dedup();
    proportions
}

impl Workload {
    /// The block that takes the most of a chip by itself, and its bytes on a tile.
    pub fn largest_block(&self, execution: Execution) -> (Place, u64) {
        let mut loader = Loader::new(self, Execution { pipeline: 1, ..execution });
        let blocks = self.network().places().map(|place| (place, loader.memory_alone(place).total()));
        blocks.reduce(|largest, block| if block.1 > largest.1 { block } else { largest }).expect("there is a front")
    }

    /// If it has, no plan and no split can help, so none need be looked for.
    pub fn has_a_block_with_too_many_weights(&self, execution: Execution) -> bool {
        let mut loader = Loader::new(self, Execution { pipeline: 1, ..execution });
        self.network().places().any(|place| {
            let memory = loader.memory_alone(place);
            memory.weights + memory.gradients > self.tile_memory()
        })
    }
}

impl Workloads<'_> {
    fn fitting(&self, execution: Execution, lean: bool) -> Result<Option<Fewest>> {
        let workload = self.priced(&execution)?;
        let mut splitter = Splitter::new(&workload, execution);
        let split = splitter.may_fit().then(|| splitter.balanced());
        Ok(split.map(|(layers, verdict)| Fewest { layers, lean, verdict, execution }))
    }

    pub fn fewest_chips(&self, execution: Execution, open: Open) -> Result<Option<Fewest>> {
        if let Some(fewest) = self.fitting(Execution { pipeline: 1, ..execution }, false)? {
            return Ok(Some(fewest));
        }
        let unplanned = self.partly_priced(&execution, &[])?;
        if unplanned.has_a_block_with_too_many_weights(execution) {
            return Ok(None);
        }
        // The front and the tail may each need a chip of their own.
        for pipeline in 1..=MOST_CHIPS.min(unplanned.network().layer_count() as u64 + 2) {
            let own = Execution { pipeline, ..execution };
            if let Some(fewest) = self.fitting(own, false)? {
                return Ok(Some(fewest));
            } else if !Splitter::new(&unplanned, lean(own, open)).may_fit() {
                continue;
            }
            for memory_proportion in lean_proportions(own.memory_proportion) {
                if let Some(fewest) = self.fitting(Execution { memory_proportion, ..lean(own, open) }, true)? {
                    return Ok(Some(fewest));
                }
            }
        }
        Ok(None)
    }
}
