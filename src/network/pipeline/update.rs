//! The optimizer's update, which ends a training step. Nothing overlaps with it.

use super::priced::Workload;
use super::schedule::narrowed;
use crate::family::work::{Arithmetic, Function, Work};
use crate::ipu::Link;
use crate::network::execution::Execution;
use crate::network::lowered::Refused;

impl Workload {
    /// The update of a chip with this many trained weights.
    pub fn update_cycles(&self, weights: u64, execution: &Execution) -> Result<u64, Refused> {
        if !execution.has_optimizer() || weights == 0 {
            return Ok(0);
        }
        let clock = self.pricer().target().clock;
        let elems = execution.shard(weights);
        let price = |work: Work| match self.pricer().in_float().price(&work) {
            Ok(priced) => Ok(u128::from(priced.cycles)),
            Err(refusal) => Err(Refused { operation: Some("update".into()), refusal }),
        };
        let mut cycles = u128::from(execution.optimizer.scaled_adds()) * price(Work::ScaledAdd { elems })?;
        if execution.optimizer.has_second_moment() {
            cycles += price(Work::Unary { function: Function::Sqrt, elems })?;
            cycles += price(Work::each(Arithmetic::Divide, elems))?;
        }
        let piece_bytes = execution.task.element.bytes() * weights.div_ceil(execution.replicas);
        cycles += Link::TO_A_NEIGHBOUR.all_reduce(clock, execution.replicas, piece_bytes);
        if execution.streams_state() {
            let bytes_in_and_out = 2 * execution.state_bytes * elems;
            cycles += Link::TO_STREAMING_MEMORY.transfer(clock, bytes_in_and_out.into());
        }
        Ok(narrowed(cycles)?)
    }
}
