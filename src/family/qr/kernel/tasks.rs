//! The engine's two computing tasks, factorize and apply, on each SIMD level.
//!
//! A factorize leaves R on and above the leader's diagonal, and V everywhere below it. V's own diagonal is all ones.
//! The eight reflectors of each strip are I - V T V' together, and only those small Ts are [`Kept`] elsewhere.

use smallvec::SmallVec;

use super::matrix::{Row, STRIP_COLS, STRIPS, Strip};
use super::{apply, oracle, panel};
use crate::family::qr::estimate::{BUNDLE_TILES, TILE};
use crate::kernel::SimdLevel;
use crate::kernel::simd::row_vector::dispatch_rows;

pub type PerTile<T> = SmallVec<[T; BUNDLE_TILES]>;

pub type Square = [Row; STRIP_COLS];

/// Each strip's T, transposed and negated.
pub type Kept = [Square; STRIPS];

/// The zeros that one of a bundle's tiles is known to have in the column tile that is factorized. V has them too.
#[derive(Debug, Clone, Copy)]
pub struct Zeros {
    /// Whether all that is below its diagonal is zero.
    pub is_triangular: bool,
    /// For each strip, the row from which it is zero, since that is under the stair or outside the matrix.
    pub from_row: [usize; STRIPS],
}

/// For each of a bundle's tiles.
pub type Structure = [Zeros; BUNDLE_TILES];
pub const FULL: Structure = [Zeros { is_triangular: false, from_row: [TILE; STRIPS] }; BUNDLE_TILES];

/// A factorized bundle.
pub struct Reflectors<'a> {
    pub tiles: &'a [&'a [Strip]],
    pub kept: &'a Kept,
    pub structure: &'a Structure,
}

/// Factorizes stacked tiles.
pub fn factorize_tiles(level: SimdLevel, tiles: &mut [&mut [Strip]], structure: &Structure) -> Kept {
    dispatch_rows!(level, simd => panel::factorize(simd, tiles, structure), scalar => oracle::factorize(tiles))
}

/// Multiplies stacked tiles, of any width, by the transpose of a bundle's reflectors.
pub fn apply_tiles(level: SimdLevel, reflectors: &Reflectors<'_>, tiles: &mut [&mut [Strip]]) {
    dispatch_rows!(level, simd => apply::apply(simd, reflectors, 0..STRIPS, tiles),
        scalar => oracle::apply(reflectors, tiles));
}

/// Leaves only R in a leader, once its reflectors have been applied.
pub fn clear_below_diagonal(leader: &mut [Strip]) {
    for (strip, first_row) in leader.iter_mut().zip((0..).step_by(STRIP_COLS)) {
        let (diagonal, below) = strip.0[first_row..].split_at_mut(STRIP_COLS);
        for (index, row) in diagonal.iter_mut().enumerate() {
            row[..index].fill(0.0);
        }
        below.fill([0.0; STRIP_COLS]);
    }
}
