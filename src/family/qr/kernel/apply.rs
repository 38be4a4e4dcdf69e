//! The apply micro-kernel: C -= V (T' (V' C)), `N` strips at a time, skipping every zero of V and T.

#![allow(clippy::needless_range_loop, reason = "the indices are those of a product of matrices")]

use std::ops::Range;

use super::matrix::{STRIP_COLS, STRIPS, Strip};
use super::row_vector::{RowOps, RowVector};
use super::tasks::{Reflectors, Structure};
use crate::family::qr::estimate::TILE;
use crate::kernel::simd::prefetch;

/// Rows of the result that are summed in registers at once.
const BLOCK: usize = 4;
const BLOCKS: usize = TILE / BLOCK;

/// The entries (i, k) of a 32 x 32 factor that take part in a product.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Full,
    Lower,
    StrictlyLower,
    Upper,
    StrictlyUpper,
}

impl Shape {
    #[inline(always)]
    fn has(self, i: usize, k: usize) -> bool {
        match self {
            Self::Full => true,
            Self::Lower => k <= i,
            Self::StrictlyLower => k < i,
            Self::Upper => k >= i,
            Self::StrictlyUpper => k > i,
        }
    }
}

/// One block of rows of `N` strips.
struct Sums<S: RowOps, const N: usize> {
    simd: S,
    block: usize,
    rows: [[RowVector<S>; N]; BLOCK],
}

impl<S: RowOps, const N: usize> Sums<S, N> {
    #[inline(always)]
    fn zero(simd: S, block: usize) -> Self {
        Self { simd, block, rows: [[RowVector::splat(simd, 0.0); N]; BLOCK] }
    }

    #[inline(always)]
    fn load(simd: S, block: usize, strips: &[Strip; N]) -> Self {
        let mut sums = Self::zero(simd, block);
        for i in 0..BLOCK {
            for n in 0..N {
                sums.rows[i][n] = RowVector::load(simd, &strips[n].0[block * BLOCK + i]);
            }
        }
        sums
    }

    #[inline(always)]
    fn add(&mut self, other: Self) {
        for i in 0..BLOCK {
            for n in 0..N {
                self.rows[i][n] = self.rows[i][n] + other.rows[i][n];
            }
        }
    }

    #[inline(always)]
    fn store(self, strips: &mut [Strip; N], sign: f64) {
        for i in 0..BLOCK {
            for n in 0..N {
                strips[n].0[self.block * BLOCK + i] = (self.rows[i][n] * sign).to_array();
            }
        }
    }

    /// Adds these rows of `factor * operand`. `shape` is that of the factor after any transposition.
    #[inline(always)]
    fn add_product<const TRANSPOSED: bool>(&mut self, factor: &[Strip; STRIPS], shape: Shape, operand: &[Strip; N]) {
        let whole_blocks = match shape {
            Shape::Full => 0..BLOCKS,
            Shape::Lower | Shape::StrictlyLower => 0..self.block,
            Shape::Upper | Shape::StrictlyUpper => self.block + 1..BLOCKS,
        };
        if shape != Shape::Full {
            self.add_block::<TRANSPOSED>(factor, shape, self.block, operand);
        }
        for block in whole_blocks {
            self.add_block::<TRANSPOSED>(factor, Shape::Full, block, operand);
        }
    }

    #[inline(always)]
    fn add_block<const TRANSPOSED: bool>(
        &mut self,
        factor: &[Strip; STRIPS],
        shape: Shape,
        block: usize,
        operand: &[Strip; N],
    ) {
        let (row_block, col_block) = if TRANSPOSED { (block, self.block) } else { (self.block, block) };
        let (first_row, first_col) = (row_block % BLOCKS * BLOCK, col_block % BLOCKS * BLOCK);
        let factor = &factor[first_col / STRIP_COLS].0;
        for k in 0..BLOCK {
            let mut operands = [RowVector::splat(self.simd, 0.0); N];
            for n in 0..N {
                operands[n] = RowVector::load(self.simd, &operand[n].0[block % BLOCKS * BLOCK + k]);
            }
            for i in 0..BLOCK {
                if shape.has(i, k) {
                    let (row, col) = if TRANSPOSED { (k, i) } else { (i, k) };
                    let entry = RowVector::splat(self.simd, factor[first_row + row][first_col % STRIP_COLS + col]);
                    for n in 0..N {
                        self.rows[i][n] = entry.mul_add(operands[n], self.rows[i][n]);
                    }
                }
            }
        }
    }
}

/// `groups` count the tiles' strips `N` at a time.
#[inline(always)]
pub fn apply<S: RowOps, const N: usize>(simd: S, reflectors: &Reflectors<'_>, tiles: &mut [&mut [Strip]], groups: Range<usize>) {
    let Reflectors { kept, followers: follower_v, structure: Structure { triangular, .. } } = *reflectors;
    let Some((leader, followers)) = tiles.split_first_mut() else { return };
    let mut w: [Strip; N] = bytemuck::Zeroable::zeroed();
    for group in groups {
        let leader = &mut leader.as_chunks_mut::<N>().0[group];
        // W = V' C
        for block in 0..BLOCKS {
            let mut sums = Sums::load(simd, block, leader);
            if !triangular[0] {
                sums.add_product::<true>(kept, Shape::StrictlyUpper, leader);
            }
            for ((tile, v), &triangular) in followers.iter().zip(follower_v).zip(&triangular[1..]) {
                let strips = &tile.as_chunks::<N>().0[group];
                if triangular {
                    sums.add_product::<true>(v, Shape::Lower, strips);
                } else {
                    sums.add_product::<true>(v, Shape::Full, strips);
                }
            }
            sums.store(&mut w, 1.0);
        }
        // W = -T' W, from the last row up, since each row needs only those above it.
        for block in (0..BLOCKS).rev() {
            let mut sums = Sums::zero(simd, block);
            sums.add_product::<true>(kept, Shape::Lower, &w);
            sums.store(&mut w, -1.0);
        }
        // C += V W
        for block in 0..BLOCKS {
            prefetch_next(leader, block);
            let mut sums = Sums::load(simd, block, leader);
            sums.add(Sums::load(simd, block, &w));
            if !triangular[0] {
                sums.add_product::<false>(kept, Shape::StrictlyLower, &w);
            }
            sums.store(leader, 1.0);
            for ((tile, v), &triangular) in followers.iter_mut().zip(follower_v).zip(&triangular[1..]) {
                let strips = &mut tile.as_chunks_mut::<N>().0[group];
                prefetch_next(strips, block);
                let mut sums = Sums::load(simd, block, strips);
                if triangular {
                    sums.add_product::<false>(v, Shape::Upper, &w);
                } else {
                    sums.add_product::<false>(v, Shape::Full, &w);
                }
                sums.store(strips, 1.0);
            }
        }
    }
}

/// The strips that come next, in this tile or the one to its right, lie straight after these in memory.
#[inline(always)]
fn prefetch_next<const N: usize>(strips: &[Strip; N], block: usize) {
    for strip in strips {
        for row in &strip.0[block * BLOCK..][..BLOCK] {
            prefetch(row, size_of::<[Strip; N]>());
        }
    }
}
