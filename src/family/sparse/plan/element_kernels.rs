//! PopLibs' estimates of the kernels for single non-zeros, on one tile.
//!
//! ```text
//! for each bucket that passes by, each worker:
//!     for each of its rows:
//!         for each non-zero in the row: multiply and add along the worker's columns of the batch
//! ```

use smallvec::SmallVec;

use super::problem::{Plan, Problem, Spread};
use super::walk::{Supervisor, Walk, by_columns};
use crate::ipu::ElementType::Float;
use crate::plan::WORKERS;

const FORWARD: Supervisor = Supervisor { setup: 30, per_bucket: 93 };
const INPUT_GRADIENT: Supervisor = Supervisor { setup: 30, per_bucket: 112 };
/// No kernel's supervisor takes less.
pub const LEAST_CYCLES_PER_BUCKET: u64 = FORWARD.per_bucket;

#[derive(Clone, Copy)]
struct Piece {
    rows: u64,
    cols: u64,
}

/// Each worker's piece of a rectangle.
fn pieces(rows: u64, cols: u64) -> SmallVec<[Piece; WORKERS as usize]> {
    let area = (rows * cols).div_ceil(WORKERS);
    let band_rows = area.div_ceil(cols);
    let band_cols = area.div_ceil(band_rows);
    // The last band takes what is left over.
    let bands = |length: u64, band: u64| {
        (1..=length / band).map(move |place| if place == length / band { band + length % band } else { band })
    };
    let mut pieces: SmallVec<[Piece; WORKERS as usize]> =
        bands(rows, band_rows).flat_map(|rows| bands(cols, band_cols).map(move |cols| Piece { rows, cols })).collect();
    while pieces.len() < WORKERS as usize {
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.rows * piece.cols));
        let Piece { rows, cols } = pieces[0];
        let (smaller, larger) = match (rows, cols) {
            (1, 1) => break,
            _ if rows > cols => (Piece { rows: rows / 2, cols }, Piece { rows: rows.div_ceil(2), cols }),
            _ => (Piece { rows, cols: cols / 2 }, Piece { rows, cols: cols.div_ceil(2) }),
        };
        pieces[0] = smaller;
        pieces.push(larger);
    }
    pieces
}

impl Problem {
    #[rustfmt::skip]
    fn forward_walk(&self, columns: u64) -> Walk {
        const PER_PAIR_OF_COLUMNS: u64 = 3;
        let pairs = PER_PAIR_OF_COLUMNS * (columns / 2);
        match (self.element, columns, columns % 2 == 1) {
            (Float, 1, _)     => Walk { setup: 27, per_row: 11, per_block: 2 },
            (Float, 2, _)     => Walk { setup: 25, per_row: 13, per_block: pairs },
            (Float, _, false) => Walk { setup: 30, per_row: 26, per_block: pairs },
            (Float, _, true)  => Walk { setup: 30, per_row: 36, per_block: pairs + 2 * columns },
            (_, 1, _)         => Walk { setup: 30, per_row: 11, per_block: 2 },
            (_, 2, _)         => Walk { setup: 28, per_row: 15, per_block: pairs },
            (_, _, false)     => Walk { setup: 33, per_row: 28, per_block: pairs },
            (_, _, true)      => Walk { setup: 33, per_row: 41, per_block: pairs + 2 },
        }
    }

    pub fn forward_of_elements(&self, plan: &Plan, spread: Spread) -> u64 {
        let worker = |piece: Piece| self.forward_walk(piece.cols).over(piece.rows, spread.per_row);
        let slowest = pieces(spread.rows, plan.share.batch).into_iter().map(worker).max().unwrap_or(0);
        FORWARD.cycles(plan.split.batch) + WORKERS * slowest
    }

    #[rustfmt::skip]
    pub fn input_gradient_of_elements(&self, plan: &Plan, transposed: Spread) -> u64 {
        let columns = plan.share.batch;
        let walk = match (self.element, columns) {
            (Float, _) => Walk { setup: 23, per_row: 32, per_block: 2 + 3 * columns },
            (_, 1)     => Walk { setup: 20, per_row: 21, per_block: 7 },
            (_, 2)     => Walk { setup: 20, per_row: 18, per_block: 10 },
            _          => Walk { setup: 26, per_row: 30, per_block: 2 + 5 * columns },
        };
        INPUT_GRADIENT.cycles(plan.split.batch) + WORKERS * walk.over(transposed.per_row, plan.share.cols.div_ceil(WORKERS))
    }

    #[rustfmt::skip]
    pub fn weight_gradient_walk_of_elements(&self, grains: u64) -> Walk {
        by_columns(grains, match self.element {
            Float => [
                Walk { setup: 32, per_row: 7,  per_block: 4 },
                Walk { setup: 30, per_row: 9,  per_block: 5 },
                Walk { setup: 34, per_row: 9,  per_block: 9 + grains },
            ],
            _ => [
                Walk { setup: 32, per_row: 10, per_block: 4 },
                Walk { setup: 30, per_row: 11, per_block: 5 },
                Walk { setup: 35, per_row: 8,  per_block: 11 + grains },
            ],
        })
    }
}
