//! The ways in which a model could fit: on a few chips with streaming weights, or on many with far more speed.

use schemars::JsonSchema;
use serde::Serialize;

use super::chip::Loader;
use super::priced::Workload;
use super::split::Splitter;
use super::workloads::Workloads;
use crate::error::Result;
use crate::network::execution::{Execution, MOST_CHIPS, Open, Residence, WIDTHS};
use crate::network::lowered::Place;
use crate::network::passes::enough_slices;
use crate::report::Fit;

/// These are tried in turn where a model does not fit.
pub const LEAN_PROPORTIONS: [f64; 3] = [0.15, 0.1, 0.05];
/// With enough slices, no result of scores or logits takes more than one in this many of a chip's bytes.
const CHIP_OVER_A_SLICE: u64 = 16;

/// An execution with which a model fits, and its balanced split.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "Fewest")]
pub struct Fitting {
    pub layers: Vec<u64>,
    /// Whether it needs the lean settings: recomputation in training, streaming and sharded state, and a memory
    /// proportion of at most 0.15.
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

/// The execution with its weights streaming, and all that goes with that.
pub fn streamed(execution: Execution, open: Open) -> Execution {
    Execution {
        weights: Residence::Streaming,
        state: Residence::Streaming,
        pipeline: 1,
        recompute: execution.task.is_training,
        shard_state: open.shard_state || execution.shard_state,
        ..execution
    }
}

/// The execution's own proportion stands in for any that is higher.
fn lean_proportions(own: f64) -> Vec<f64> {
    let mut proportions = Vec::from(LEAN_PROPORTIONS.map(|lean| if own > 0.0 { own.min(lean) } else { lean }));
    proportions.dedup();
    proportions
}

pub fn widths(execution: &Execution, open: Open) -> Vec<u64> {
    if open.width { WIDTHS.into() } else { vec![execution.task.width] }
}

impl Workload {
    /// Whether the execution has any split that is not `does-not-fit`.
    pub fn may_fit(&self, execution: Execution) -> bool {
        if !execution.streams_weights() {
            return Splitter::new(self, execution).may_fit();
        }
        let (chip, _) = self.fullest_phase(execution);
        chip.tile_bytes <= self.tile_memory()
            && self.streaming_memory_bytes(&execution, &chip) <= execution.streaming_memory
    }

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
    pub fn enough_slices(&self, execution: &Execution) -> Result<u64> {
        let task = &execution.task;
        let most_bytes = task.tiles.saturating_mul(self.machine.target().tile_memory) / CHIP_OVER_A_SLICE;
        Ok(enough_slices(&self.built(task)?.description.sliceable, most_bytes / task.element.bytes()))
    }

    /// Nothing is planned for an execution that would not fit even if its products took no memory.
    pub fn may_fit(&self, execution: Execution) -> Result<bool> {
        Ok((self.is_priced(&execution) || self.unplanned(&execution)?.may_fit(execution))
            && self.priced(&execution)?.may_fit(execution))
    }

    /// The first effort at which these chips hold the model: its own settings, the lean ones, and those in slices.
    fn first_effort(&self, own: Execution, open: Open) -> Result<Option<Fitting>> {
        let mut efforts = vec![(own, false)];
        let mut all_slices = vec![own.task.slices];
        if open.slices {
            all_slices.push(self.enough_slices(&own)?.max(own.task.slices));
            all_slices.dedup();
        }
        for slices in all_slices {
            let sliced = lean(own, open).with_slices(slices);
            let proportions = lean_proportions(own.memory_proportion).into_iter();
            efforts.extend(proportions.map(|memory_proportion| (Execution { memory_proportion, ..sliced }, true)));
        }
        for (execution, lean) in efforts {
            if self.may_fit(execution)? {
                let outcome = self.priced(&execution)?.run_balanced(execution, None)?;
                return Ok(Some(Fitting { layers: outcome.layers(), lean, verdict: outcome.verdict, execution }));
            }
        }
        Ok(None)
    }

    /// The fewest chips that hold the weights, as a pipeline of groups. On a tie the groups are the smaller.
    pub fn resident_way(&self, execution: Execution, open: Open) -> Result<Option<Fitting>> {
        let resident = Execution { weights: Residence::Chip, ..execution };
        // The front and the tail may each need a chip of their own.
        let longest = MOST_CHIPS.min(self.built(&execution.task)?.pass.layer_count() as u64 + 2);
        let mut arrangements = Vec::new();
        for width in widths(&execution, open) {
            arrangements.extend((1..=longest).map(|pipeline| Execution { pipeline, ..resident.with_width(width) }));
        }
        arrangements.sort_by_key(Execution::chips_of_a_copy);
        let mut hopeless_widths = Vec::new();
        for arrangement in arrangements {
            let width = arrangement.task.width;
            if hopeless_widths.contains(&width) {
                continue;
            } else if let Some(fitting) = self.first_effort(arrangement, open)? {
                return Ok(Some(fitting));
            } else if arrangement.pipeline == 1
                && self.unplanned(&arrangement)?.has_a_block_with_too_many_weights(arrangement)
            {
                hopeless_widths.push(width);
            }
        }
        Ok(None)
    }

    /// The shortest pipeline, at the execution's own width and slices.
    pub fn fewest_chips(&self, execution: Execution, open: Open) -> Result<Option<Fitting>> {
        self.resident_way(execution, Open { width: false, slices: false, ..open })
    }

    /// The smallest group that can hold one block at a time.
    pub fn streaming_way(&self, execution: Execution, open: Open) -> Result<Option<Fitting>> {
        for width in widths(&execution, open) {
            let mut group = streamed(execution.with_width(width), open);
            if open.micro_batches {
                group = self.unplanned(&group)?.with_a_step_that_streams(group);
            }
            if let Some(fitting) = self.first_effort(group, open)? {
                return Ok(Some(fitting));
            }
        }
        Ok(None)
    }
}
