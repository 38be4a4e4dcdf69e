//! PopLibs' estimates of the sparse kernels' cycles on one tile.

use smallvec::SmallVec;

use super::problem::{Plan, Problem, Spread};
use crate::ipu::ElementType::{Float, Half};
use crate::ipu::WORKERS as WORKER_COUNT;

pub const WORKERS: u64 = WORKER_COUNT as u64;

/// The kernels have loops of their own for one and for two columns of the batch.
fn by_columns<T: Copy>(columns: u64, for_one_two_and_more: [T; 3]) -> T {
    for_one_two_and_more[columns.min(3) as usize - 1]
}

/// The rows and columns of each worker's piece of a rectangle.
fn pieces(rows: u64, cols: u64) -> SmallVec<[(u64, u64); WORKER_COUNT]> {
    let area = (rows * cols).div_ceil(WORKERS);
    let band_rows = area.div_ceil(cols);
    let bands = |length: u64, band: u64| {
        (1..=length / band).map(move |place| if place == length / band { band + length % band } else { band })
    };
    let mut pieces: SmallVec<[(u64, u64); WORKER_COUNT]> = bands(rows, band_rows)
        .flat_map(|rows| bands(cols, area.div_ceil(band_rows)).map(move |cols| (rows, cols)))
        .collect();
    while pieces.len() < WORKER_COUNT {
        pieces.sort_by_key(|&(rows, cols)| std::cmp::Reverse(rows * cols));
        let (smaller, larger) = match pieces[0] {
            (1, 1) => break,
            (rows, cols) if rows > cols => ((rows / 2, cols), (rows.div_ceil(2), cols)),
            (rows, cols) => ((rows, cols / 2), (rows, cols.div_ceil(2))),
        };
        pieces[0] = smaller;
        pieces.push(larger);
    }
    pieces
}

/// A worker's cycles in a kernel that goes through rows, and through the blocks in each.
struct Walk {
    setup: u64,
    per_row: u64,
    per_block: u64,
}

impl Problem {
    pub fn forward_kernel(&self, plan: &Plan, spread: Spread) -> u64 {
        if self.has_blocks() {
            return self.block_kernel(plan, spread, true);
        }
        let (is_half, nonzeros) = (self.element == Half, spread.per_row);
        let piece = |(rows, columns): (u64, u64)| {
            let odd_column = columns % 2 * if is_half { 13 + 2 * nonzeros } else { 10 + 2 * columns * nonzeros };
            let (setup, per_row) = match columns {
                1 => (27, 11 + 2 * nonzeros),
                2 => (25, self.element.half_or(15, 13) + 3 * nonzeros),
                _ => (30, self.element.half_or(28, 26) + 3 * nonzeros * (columns / 2) + odd_column),
            };
            setup + self.element.half_or(3, 0) + rows * per_row
        };
        30 + 93 * plan.split.batch
            + WORKERS * pieces(spread.rows, plan.share.batch).into_iter().map(piece).max().unwrap_or(0)
    }

    pub fn input_gradient_kernel(&self, plan: &Plan) -> u64 {
        let (transposed, columns) = (self.spread(plan.share.cols, plan.share.rows), plan.share.batch);
        if self.has_blocks() {
            return self.block_kernel(plan, Spread { rows: transposed.per_row, per_row: transposed.rows }, false);
        }
        let Walk { setup, per_row, per_block } = match (self.element, columns) {
            (Float, _) => Walk { setup: 23, per_row: 32, per_block: 2 + 3 * columns },
            (_, 1) => Walk { setup: 20, per_row: 21, per_block: 7 },
            (_, 2) => Walk { setup: 20, per_row: 18, per_block: 10 },
            _ => Walk { setup: 26, per_row: 30, per_block: 2 + 5 * columns },
        };
        30 + 112 * plan.split.batch
            + WORKERS * (setup + transposed.per_row * (per_row + plan.share.cols.div_ceil(WORKERS) * per_block))
    }

    /// The supervisor loads each block into the matrix unit, and the workers stream their columns past it.
    fn block_kernel(&self, plan: &Plan, Spread { rows, per_row }: Spread, is_forward: bool) -> u64 {
        let has_half_the_units = self.block == 16 && self.matrix_units == 8;
        #[rustfmt::skip]
        let (worker_setup, per_column, block_setups) = match (self.block, self.element, self.partials) {
            (4, Float, _) =>           (26, 4, [14, 14, 14]),
            (4, _, Float) =>           (26, 2, [17, 18, 19]),
            (4, ..) =>                 (26, 2, [15, 16, 17]),
            (8, Float, _) =>           (23, 8, [22, 22, 23]),
            (8, _, Float) =>           (20, 4, [22, 23, 23]),
            (8, ..) =>                 (23, 4, [19, 20, 20]),
            _ if has_half_the_units => (23, 4, [24, 25, 24]),
            _ =>                       (22, 4, [22, 23, 22]),
        };
        let (passes, forward) = (1 + u64::from(has_half_the_units), u64::from(is_forward));
        let columns = plan.variant.batch_grain * plan.share.batch.div_ceil(WORKERS);
        let load = self.block * self.block / self.element.lanes() + 3 + 12 * passes;
        let per_block = passes * (by_columns(columns, block_setups) + per_column * columns - 3 * forward);
        42 + 102 * plan.split.batch
            + rows * (forward + per_row * load)
            + WORKERS * (worker_setup + rows * per_row * per_block)
    }

    /// Transposing each of a bucket's blocks, for the input gradient.
    pub fn transpose_blocks(&self, blocks: u64) -> u64 {
        let (each, vectors) = (blocks.div_ceil(WORKERS), self.block / self.element.lanes());
        let looped = match (vectors, each) {
            (1, 1) => 0,
            (1, _) => 4 * each,
            _ => each * (18 + vectors * (12 + self.element.half_or(4, 3) * (vectors - 2))),
        };
        7 + WORKERS * (29 + looped)
    }

    pub fn uses_matrix_unit_for_weights(&self, plan: &Plan) -> bool {
        self.has_blocks() && plan.variant.batch_grain > 1
    }

    /// Transposing a dense operand of this many blocks, for the matrix unit.
    pub fn transpose_operand(&self, plan: &Plan, blocks: u64) -> u64 {
        let per_grain = 3 + self.element.half_or(23 * self.block / 4, 6 * self.block);
        18 + WORKERS * (34 + blocks.div_ceil(WORKERS) * (3 + plan.share.batch * per_grain))
    }

    /// One turn of the weight gradient.
    pub fn weight_gradient_kernel(&self, plan: &Plan) -> u64 {
        let Spread { rows, per_row } = self.spread(plan.share.rows.div_ceil(plan.split.batch), plan.share.cols);
        let (blocks, grains) = (rows * per_row, plan.share.batch);
        if self.uses_matrix_unit_for_weights(plan) {
            let (first_grain, later_grain) = match (self.block, self.element, self.partials) {
                (4, Float, _) => (20, 19),
                (4, _, Float) => (17, 15),
                (4, ..) => (15, 14),
                (8, Float, _) => (33, 31),
                (8, ..) => (27, 23),
                _ => (32, 28),
            };
            let supervisor = 116 + rows * (30 + per_row * (21 + grains * (12 + 2 * self.block)));
            return supervisor + WORKERS * (5 + blocks * (first_grain + later_grain * (grains - 1)));
        }
        let (walk, run) = (self.weight_gradient_walk(grains), blocks.div_ceil(WORKERS));
        let of_run = |start: u64| {
            let end = blocks.min(start + run);
            let (count, rows_touched) = (end - start, end.div_ceil(per_row) - start / per_row);
            // PopLibs charges each row for the whole run, and then divides by the rows again.
            (101 + WORKERS * (walk.setup + rows_touched * (walk.per_row + count * walk.per_block)))
                .div_ceil(count.div_ceil(per_row))
        };
        (0..blocks).step_by(run as usize).map(of_run).max().unwrap_or(0)
    }

    fn weight_gradient_walk(&self, grains: u64) -> Walk {
        #[rustfmt::skip]
        let (setup, per_row, per_block) = match (self.block, self.element, self.partials) {
            (1, Float, _) => by_columns(grains, [(32, 7, 4), (30, 9, 5), (34, 9, 9 + grains)]),
            (1, ..) =>       by_columns(grains, [(32, 10, 4), (30, 11, 5), (35, 8, 11 + grains)]),
            (4, Float, _) => (27, 9, 45 + 12 * grains),
            (4, _, Float) => (26, 9, 33 + 6 * grains),
            (4, ..) =>       (26, 9, 29 + 6 * grains),
            (8, Float, _) => (24, 7, 208 + 48 * grains),
            (8, ..) =>       (26, 9, 113 + 24 * grains),
            (_, _, Float) => (27, 9, 505 + 96 * grains),
            _ =>             (27, 9, 441 + 96 * grains),
        };
        Walk { setup, per_row, per_block }
    }

    /// Summing `depth` partials for each of `outputs`.
    pub fn reduce(&self, outputs: u64, depth: u64) -> u64 {
        let lanes = 2 * self.partials.lanes();
        let groups = outputs / lanes + u64::from((outputs % lanes).count_ones());
        let per_group = 3 * depth + self.partials.half_or(8, self.element.half_or(6, 7));
        let last = match (groups % WORKERS, outputs % lanes) {
            (0, _) => 0,
            (_, 0) => per_group,
            _ => 2 * depth + self.partials.half_or(11, 13),
        };
        WORKERS * (32 + groups / WORKERS * per_group + last)
    }

    pub fn cast(&self, elems: u64) -> u64 {
        if self.partials == self.element { 0 } else { WORKERS * (26 + elems.div_ceil(2 * WORKERS)) }
    }
}
