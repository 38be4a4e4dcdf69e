//! The optimizer's update, which ends a training step.
//!
//! Chip 0 updates alone, as in Graphcore's own programs, and then all the other chips do so at once.

use std::collections::HashSet;

use super::chip::Chip;
use super::priced::Workload;
use super::schedule::narrowed;
use crate::family::work::{Arithmetic, Function, Work};
use crate::ipu::Link;
use crate::network::execution::Execution;
use crate::network::lowered::Refused;

/// A step round the ring, in the collective of one sharded weight, takes 20 microseconds. This is calibrated.
const RING_STEPS_PER_SECOND: u64 = 50_000;

impl Workload {
    pub fn update_cycles(&self, execution: &Execution, chips: &[Chip], layers: &[u64]) -> Result<u64, Refused> {
        if !execution.has_optimizer() {
            return Ok(0);
        }
        let weighted_operations =
            if execution.shards() > 1 { self.weighted_operations(layers) } else { vec![0; chips.len()] };
        let mut cycles = Vec::with_capacity(chips.len());
        for (chip, operations) in chips.iter().zip(weighted_operations) {
            cycles.push(self.update_of_a_chip(chip.weights.trained_elems, operations, execution)?);
        }
        Ok(narrowed(cycles[0] + cycles[1..].iter().max().unwrap_or(&0))?)
    }

    /// For each chip, the operations whose weights have collectives of their own. A table counts for each lookup of it,
    /// and any other weight that operations share counts once.
    fn weighted_operations(&self, layers: &[u64]) -> Vec<u64> {
        let network = self.network();
        let mut counts = vec![0; layers.len()];
        let mut seen = HashSet::new();
        for (place, chip) in network.placement(layers) {
            for operation in &network.at(place).operations {
                let is_a_lookup = operation.gradient_elems == 0;
                let mut counts_here = false;
                for id in operation.weights.iter().filter(|id| network.weights[id.0].trained_elems() > 0) {
                    counts_here |= !network.weights[id.0].is_shared || seen.insert((chip, id)) || is_a_lookup;
                }
                counts[chip] += u64::from(counts_here);
            }
        }
        counts
    }

    fn update_of_a_chip(
        &self,
        trained_elems: u64,
        weighted_operations: u64,
        execution: &Execution,
    ) -> Result<u128, Refused> {
        if trained_elems == 0 {
            return Ok(0);
        }
        let clock = self.clock();
        let elems = execution.shard(trained_elems);
        let price = |work: Work| match self.pricer().in_float().price(&work) {
            Ok(priced) => Ok(u128::from(priced.cycles)),
            Err(refusal) => Err(Refused { operation: Some("update".into()), refusal }),
        };
        let mut cycles = u128::from(execution.optimizer.scaled_adds()) * price(Work::ScaledAdd { elems })?;
        if execution.optimizer.has_second_moment() {
            cycles += price(Work::Unary { function: Function::Sqrt, elems })?;
            cycles += price(Work::each(Arithmetic::Divide, elems))?;
        }
        let piece_bytes = execution.gradient_element().bytes() * trained_elems.div_ceil(execution.replicas);
        cycles += Link::TO_A_NEIGHBOUR.all_reduce(clock, execution.replicas, piece_bytes);
        let ring_steps = weighted_operations * execution.optimizer.turns_round_the_ring() * (execution.replicas - 1);
        cycles += u128::from(ring_steps) * u128::from(clock.div_ceil(RING_STEPS_PER_SECOND));
        if execution.streams_state() {
            let bytes_in_and_out = 2 * execution.state_bytes * elems;
            cycles += Link::TO_STREAMING_MEMORY.transfer(clock, bytes_in_and_out.into());
        }
        Ok(cycles)
    }
}
