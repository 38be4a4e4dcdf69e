//! Which kernel each pass of a sparse layer takes.

use super::problem::{Plan, Problem, Spread};
use crate::plan::partial_sum::PartialSum;
use crate::plan::{WORKERS, cast_cycles};

impl Problem {
    pub fn forward_kernel(&self, plan: &Plan, spread: Spread) -> u64 {
        if self.has_blocks() {
            self.product_of_blocks(plan, spread, true)
        } else {
            self.forward_of_elements(plan, spread)
        }
    }

    pub fn input_gradient_kernel(&self, plan: &Plan) -> u64 {
        let transposed = self.spread(plan.share.cols, plan.share.rows);
        if self.has_blocks() {
            self.product_of_blocks(plan, Spread { rows: transposed.per_row, per_row: transposed.rows }, false)
        } else {
            self.input_gradient_of_elements(plan, transposed)
        }
    }

    pub fn uses_matrix_unit_for_weights(&self, plan: &Plan) -> bool {
        self.has_blocks() && plan.variant.batch_grain > 1
    }

    /// One turn of the weights' gradient.
    pub fn weight_gradient_kernel(&self, plan: &Plan) -> u64 {
        const SUPERVISOR_SETUP: u64 = 101;
        let spread = self.spread(plan.share.rows.div_ceil(plan.split.batch), plan.share.cols);
        let grains = plan.share.batch;
        if self.uses_matrix_unit_for_weights(plan) {
            return self.weight_gradient_in_matrix_unit(spread, grains);
        }
        let walk = match self.has_blocks() {
            true => self.weight_gradient_walk_of_blocks(grains),
            false => self.weight_gradient_walk_of_elements(grains),
        };
        let blocks = spread.rows * spread.per_row;
        let blocks_per_worker = blocks.div_ceil(WORKERS);
        let of_worker = |start: u64| {
            let end = blocks.min(start + blocks_per_worker);
            let rows_touched = end.div_ceil(spread.per_row) - start / spread.per_row;
            // PopLibs charges each row for all the worker's blocks, and then divides by the rows again.
            let cycles = SUPERVISOR_SETUP + WORKERS * walk.over(rows_touched, end - start);
            cycles.div_ceil((end - start).div_ceil(spread.per_row))
        };
        (0..blocks).step_by(blocks_per_worker as usize).map(of_worker).max().unwrap_or(0)
    }

    /// Summing `depth` partials for each of `outputs`.
    pub fn reduce(&self, outputs: u64, depth: u64) -> u64 {
        let sum = PartialSum { partials: self.partials, writes: self.element, outputs, depth };
        sum.scattered(WORKERS, self.partials.lanes()).total()
    }

    pub fn cast(&self, elems: u64) -> u64 {
        if self.partials == self.element { 0 } else { cast_cycles(elems, self.partials.lanes()) }
    }
}
