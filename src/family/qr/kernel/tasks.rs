//! The engine's two computing tasks, on each SIMD level.
//!
//! A bundle's reflectors are I - V T V' with a unit diagonal in V. Its followers' tiles hold their rows of V, and a
//! [`Kept`] holds the rest.

use super::matrix::{STRIPS, Strip};
use super::row_vector::{RowOps, dispatch_rows};
use super::{apply, oracle, panel};
use crate::family::qr::estimate::{BUNDLE_TILES, TILE};
use crate::kernel::SimdLevel;

/// T on and above the diagonal, and the leader's rows of V below it.
pub type Kept = [Strip; STRIPS];

/// The zeros that a bundle's tiles are known to have in its column tile. V has them too.
#[derive(Debug, Clone, Copy)]
pub struct Structure {
    /// Which tiles are upper triangular.
    pub triangular: [bool; BUNDLE_TILES],
    /// The rows of the last tile that lie within the matrix.
    pub rows_in_last: usize,
}

impl Structure {
    pub const FULL: Self = Self { triangular: [false; BUNDLE_TILES], rows_in_last: TILE };
}

/// A factorized bundle.
pub struct Reflectors<'a> {
    pub kept: &'a Kept,
    pub followers: &'a [&'a [Strip; STRIPS]],
    pub structure: Structure,
}

/// Factorizes stacked tiles. With `kept`, which must be zero, also gives what an apply needs.
pub fn factorize_tiles(level: SimdLevel, tiles: &mut [&mut [Strip]], structure: Structure, kept: Option<&mut Kept>) {
    #[inline(always)]
    fn blocked<S: RowOps>(simd: S, tiles: &mut [&mut [Strip]], structure: Structure, kept: Option<&mut Kept>) {
        if S::IS_WIDE {
            panel::factorize::<S, 8>(simd, tiles, structure, kept)
        } else {
            panel::factorize::<S, 4>(simd, tiles, structure, kept)
        }
    }
    dispatch_rows!(level, simd => blocked(simd, tiles, structure, kept), scalar => oracle::factorize(tiles, kept));
}

/// Multiplies stacked tiles, of any width, by the transpose of a bundle's reflectors.
pub fn apply_tiles(level: SimdLevel, reflectors: &Reflectors<'_>, tiles: &mut [&mut [Strip]]) {
    #[inline(always)]
    fn blocked<S: RowOps>(simd: S, reflectors: &Reflectors<'_>, tiles: &mut [&mut [Strip]]) {
        let (strips, mut done) = (tiles[0].len(), 0);
        if S::IS_WIDE {
            apply::apply::<S, STRIPS>(simd, reflectors, tiles, 0..strips / STRIPS);
            done = strips / STRIPS * STRIPS;
        }
        apply::apply::<S, 1>(simd, reflectors, tiles, done..strips);
    }
    dispatch_rows!(level, simd => blocked(simd, reflectors, tiles), scalar => oracle::apply(reflectors, tiles));
}
