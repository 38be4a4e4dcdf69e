//! The entries of a matrix that no file gives.

use super::matrix::{Matrix, RowTile, STRIP_COLS};
use crate::error::Result;
use crate::family::qr::estimate::Front;
use crate::family::qr::estimate::stair::Staircase;
use crate::kernel::simd::dispatch;
use crate::kernel::{SimdLevel, split_mix};

/// Seeded values spread evenly over [-1, 1): SplitMix64 of the index.
#[inline(always)]
pub fn seeded_value(seed: u64, index: u64) -> f64 {
    (split_mix(seed, index).cast_signed() >> 11) as f64 / (1u64 << 52) as f64
}

/// Each entry above the stair gets the value for its row-major index.
pub fn fill(level: SimdLevel, staircase: Staircase<'_>, seed: u64, tile: &mut RowTile<'_>) {
    #[inline(always)]
    fn fill(staircase: Staircase<'_>, seed: u64, tile: &mut RowTile<'_>) {
        let cols = staircase.front.cols;
        for (first_col, strip) in ((tile.first_strip * STRIP_COLS) as u64..).step_by(STRIP_COLS).zip(&mut *tile.strips)
        {
            let mut heights = [0; STRIP_COLS];
            for (col, height) in (first_col..cols).zip(&mut heights) {
                *height = staircase.rows_of(col);
            }
            for (row, entries) in (tile.first_row as u64..).zip(&mut strip.0) {
                for lane in 0..STRIP_COLS {
                    let value = seeded_value(seed, row * cols + first_col + lane as u64);
                    entries[lane] = if row < heights[lane] { value } else { 0.0 };
                }
            }
        }
    }
    dispatch!(level, _simd => fill(staircase, seed, tile), scalar => fill(staircase, seed, tile));
}

pub fn seeded_matrix(level: SimdLevel, front: Front, seed: u64) -> Result<Matrix> {
    let mut matrix = Matrix::zeros(Staircase::full(front), 0)?;
    matrix.row_tiles_mut().for_each(|mut tile| fill(level, Staircase::full(front), seed, &mut tile));
    Ok(matrix)
}
