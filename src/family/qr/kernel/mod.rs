//! Tiled Householder QR in f64, by the very schedule that the estimator counts.
//!
//! A bundle's reflectors are I - V T V' with a unit diagonal in V. Its followers' tiles hold their rows of V, and a
//! [`Kept`] holds the rest.

mod apply;
mod launch;
mod lone_task;
mod matrix;
mod oracle;
mod panel;
mod residual;
mod row_vector;
mod scaling;
#[cfg(test)]
mod tests;

pub use launch::Tiling;
pub use lone_task::run_task;
pub use matrix::Matrix;
use matrix::{STRIP_COLS, Strip};
use row_vector::{RowOps, dispatch_rows};

use crate::error::Result;
use crate::family::qr::estimate::{BUNDLE_TILES, TILE};
use crate::kernel::{Engine, SimdLevel};

/// Strips in a whole tile. A tile in the last column may have fewer.
const STRIPS: usize = TILE / STRIP_COLS;

/// T on and above the diagonal, and the leader's rows of V below it.
pub type Kept = [Strip; STRIPS];

/// Which of a bundle's tiles were already upper triangular, and so give zeros in V.
pub type Triangular = [bool; BUNDLE_TILES];

/// A factorized bundle.
pub struct Reflectors<'a> {
    pub kept: &'a Kept,
    pub followers: &'a [&'a [Strip; STRIPS]],
    pub triangular: Triangular,
}

/// Factorizes stacked tiles. With `kept`, which must be zero, also gives what an apply needs.
pub fn factorize_tiles(level: SimdLevel, tiles: &mut [&mut [Strip]], triangular: Triangular, kept: Option<&mut Kept>) {
    #[inline(always)]
    fn blocked<S: RowOps>(simd: S, tiles: &mut [&mut [Strip]], triangular: Triangular, kept: Option<&mut Kept>) {
        if S::IS_WIDE {
            panel::factorize::<S, 8>(simd, tiles, triangular, kept)
        } else {
            panel::factorize::<S, 4>(simd, tiles, triangular, kept)
        }
    }
    dispatch_rows!(level, simd => blocked(simd, tiles, triangular, kept), scalar => oracle::factorize(tiles, kept));
}

/// Multiplies stacked tiles by the transpose of a bundle's reflectors.
pub fn apply_tiles(level: SimdLevel, reflectors: &Reflectors<'_>, tiles: &mut [&mut [Strip]]) {
    #[inline(always)]
    fn blocked<S: RowOps>(simd: S, reflectors: &Reflectors<'_>, tiles: &mut [&mut [Strip]]) {
        if S::IS_WIDE && tiles[0].len() == STRIPS {
            apply::apply::<S, STRIPS>(simd, reflectors, tiles)
        } else {
            apply::apply::<S, 1>(simd, reflectors, tiles)
        }
    }
    dispatch_rows!(level, simd => blocked(simd, reflectors, tiles), scalar => oracle::apply(reflectors, tiles));
}

/// Turns the matrix's first min(m, n) rows into R, with a diagonal that is not negative.
pub fn factorize(engine: &Engine, matrix: &mut Matrix, pipelined: bool) -> Result<()> {
    factorize_scaled(engine, matrix, pipelined, &scaling::Columns::measure(engine, matrix)?)
}

/// As [`factorize`]; returns the residual of R against the matrix.
pub fn factorize_and_check(engine: &Engine, matrix: &mut Matrix, pipelined: bool) -> Result<f64> {
    let columns = scaling::Columns::measure(engine, matrix)?;
    let probe = residual::Probe::new(engine, matrix, columns.largest());
    factorize_scaled(engine, matrix, pipelined, &columns)?;
    Ok(probe.residual(engine, matrix, matrix.r_rows()))
}

fn factorize_scaled(engine: &Engine, matrix: &mut Matrix, pipelined: bool, columns: &scaling::Columns) -> Result<()> {
    columns.normalise(matrix);
    launch::run_schedule(engine, matrix, pipelined)?;
    matrix.tidy_r();
    columns.restore(matrix)
}
