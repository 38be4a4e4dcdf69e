//! PopLibs' estimates of the kernels for blocks of non-zeros, on one tile.
//!
//! ```text
//! for each bucket that passes by:
//!     for each row, and each block in it:
//!         the supervisor loads the block into the matrix units, and the workers stream their columns past it
//! ```

use super::problem::{Plan, Problem, Spread};
use super::walk::{Supervisor, Walk, by_columns};
use crate::ipu::ElementType::Float;
use crate::plan::{FEWEST_MATRIX_UNITS, WORKERS};

const SUPERVISOR: Supervisor = Supervisor { setup: 42, per_bucket: 102 };

/// In a worker's own cycles.
struct Streaming {
    setup: u64,
    per_column: u64,
    /// For one column, for two, and for more.
    per_block: [u64; 3],
}

/// A worker's own cycles for a block of the weights' gradient, in the matrix unit.
struct PerGrain {
    first: u64,
    later: u64,
}

impl Problem {
    #[rustfmt::skip]
    fn streaming(&self, takes_two_passes: bool) -> Streaming {
        match (self.block, self.element, self.partials) {
            (4, Float, _)         => Streaming { setup: 26, per_column: 4, per_block: [14, 14, 14] },
            (4, _, Float)         => Streaming { setup: 26, per_column: 2, per_block: [17, 18, 19] },
            (4, ..)               => Streaming { setup: 26, per_column: 2, per_block: [15, 16, 17] },
            (8, Float, _)         => Streaming { setup: 23, per_column: 8, per_block: [22, 22, 23] },
            (8, _, Float)         => Streaming { setup: 20, per_column: 4, per_block: [22, 23, 23] },
            (8, ..)               => Streaming { setup: 23, per_column: 4, per_block: [19, 20, 20] },
            _ if takes_two_passes => Streaming { setup: 23, per_column: 4, per_block: [24, 25, 24] },
            _                     => Streaming { setup: 22, per_column: 4, per_block: [22, 23, 22] },
        }
    }

    /// The forward pass, or with the blocks transposed, the input's gradient.
    pub fn product_of_blocks(&self, plan: &Plan, spread: Spread, is_forward: bool) -> u64 {
        const LOAD_SETUP: u64 = 3;
        const LOAD_PER_PASS: u64 = 12;
        const SAVED_GOING_FORWARD: u64 = 3;
        let takes_two_passes = self.block > FEWEST_MATRIX_UNITS && self.matrix_units == FEWEST_MATRIX_UNITS;
        let passes = if takes_two_passes { 2 } else { 1 };
        let streaming = self.streaming(takes_two_passes);
        let columns = plan.variant.batch_grain * plan.share.batch.div_ceil(WORKERS);
        let saved = if is_forward { SAVED_GOING_FORWARD } else { 0 };
        let per_pass = by_columns(columns, streaming.per_block) + streaming.per_column * columns - saved;
        let worker = Walk { setup: streaming.setup, per_row: 0, per_block: passes * per_pass };
        let load = LOAD_SETUP + LOAD_PER_PASS * passes + self.block * self.block / self.element.lanes();
        let loading = Walk { setup: SUPERVISOR.cycles(plan.split.batch), per_row: is_forward.into(), per_block: load };
        loading.over(spread.rows, spread.per_row) + WORKERS * worker.over(spread.rows, spread.per_row)
    }

    /// Transposing each of a bucket's blocks, for the input's gradient.
    pub fn transpose_blocks(&self, blocks: u64) -> u64 {
        const SUPERVISOR_SETUP: u64 = 7;
        const WORKER_SETUP: u64 = 29;
        const PER_SMALLEST_BLOCK: u64 = 4;
        const PER_BLOCK: u64 = 18;
        /// It covers a row's first two vectors.
        const PER_ROW_OF_VECTORS: u64 = 12;
        let per_further_vector = self.element.half_or(4, 3);
        let blocks_per_worker = blocks.div_ceil(WORKERS);
        let per_block = match self.block / self.element.lanes() {
            1 if blocks_per_worker == 1 => 0,
            1 => PER_SMALLEST_BLOCK,
            vectors => PER_BLOCK + vectors * (PER_ROW_OF_VECTORS + per_further_vector * (vectors - 2)),
        };
        SUPERVISOR_SETUP + WORKERS * (WORKER_SETUP + blocks_per_worker * per_block)
    }

    /// Transposing a dense operand of this many blocks, for the matrix unit.
    pub fn transpose_operand(&self, plan: &Plan, blocks: u64) -> u64 {
        const SUPERVISOR_SETUP: u64 = 18;
        const GRAIN_SETUP: u64 = 3;
        let per_vector = self.element.half_or(23, 12);
        let per_grain = GRAIN_SETUP + per_vector * self.block / self.element.lanes();
        let worker = Walk { setup: 34, per_row: 3, per_block: per_grain };
        SUPERVISOR_SETUP + WORKERS * worker.over(blocks.div_ceil(WORKERS), plan.share.batch)
    }

    #[rustfmt::skip]
    pub fn weight_gradient_in_matrix_unit(&self, spread: Spread, grains: u64) -> u64 {
        const BLOCK_SETUP: u64 = 21;
        const LOAD_SETUP: u64 = 12;
        const LOAD_PER_BLOCK_ROW: u64 = 2;
        let PerGrain { first, later } = match (self.block, self.element, self.partials) {
            (4, Float, _) => PerGrain { first: 20, later: 19 },
            (4, _, Float) => PerGrain { first: 17, later: 15 },
            (4, ..)       => PerGrain { first: 15, later: 14 },
            (8, Float, _) => PerGrain { first: 33, later: 31 },
            (8, ..)       => PerGrain { first: 27, later: 23 },
            _             => PerGrain { first: 32, later: 28 },
        };
        let loads = grains * (LOAD_SETUP + LOAD_PER_BLOCK_ROW * self.block);
        let supervisor = Walk { setup: 116, per_row: 30, per_block: BLOCK_SETUP + loads };
        let worker =     Walk { setup: 5,   per_row: 0,  per_block: first + later * (grains - 1) };
        supervisor.over(spread.rows, spread.per_row) + WORKERS * worker.over(spread.rows, spread.per_row)
    }

    /// In the vector unit.
    #[rustfmt::skip]
    pub fn weight_gradient_walk_of_blocks(&self, grains: u64) -> Walk {
        let walk = |setup, per_row, block_setup: u64, per_grain: u64| Walk { setup, per_row, per_block: block_setup + per_grain * grains };
        match (self.block, self.element, self.partials) {
            //                    setup  row  block  grain
            (4, Float, _) => walk(27,    9,   45,    12),
            (4, _, Float) => walk(26,    9,   33,    6),
            (4, ..)       => walk(26,    9,   29,    6),
            (8, Float, _) => walk(24,    7,   208,   48),
            (8, ..)       => walk(26,    9,   113,   24),
            (_, _, Float) => walk(27,    9,   505,   96),
            _             => walk(27,    9,   441,   96),
        }
    }
}
