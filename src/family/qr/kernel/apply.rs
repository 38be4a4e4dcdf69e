//! The apply micro-kernel. It takes `V` reflectors and `C` strips at a time, so that W never leaves the registers, and
//! skips every known zero.
//!
//! ```text
//! for each group of strips C:
//!     for each block of reflectors V:   W = V' C;   W = -T' W;   C += V W
//! ```

#![allow(clippy::needless_range_loop, reason = "the indices are those of a product of matrices")]

use std::ops::Range;

use super::matrix::{Row, STRIP_COLS, Strip};
use super::tasks::{Reflectors, Square, Zeros};
use crate::family::qr::estimate::TILE;
use crate::kernel::simd::prefetch;
use crate::kernel::simd::row_vector::{RowOps, RowVector};

/// Applies the reflectors of some of a bundle's strips.
#[inline(always)]
pub fn apply<S: RowOps>(simd: S, reflectors: &Reflectors<'_>, v_strips: Range<usize>, tiles: &mut [&mut [Strip]]) {
    if S::IS_WIDE {
        in_wide_blocks(simd, reflectors, v_strips, tiles)
    } else {
        in_narrow_blocks(simd, reflectors, v_strips, tiles)
    }
}

/// W takes 24 of 32 registers.
#[inline(always)]
pub fn in_wide_blocks<S: RowOps>(
    simd: S,
    reflectors: &Reflectors<'_>,
    v_strips: Range<usize>,
    tiles: &mut [&mut [Strip]],
) {
    let strips = tiles[0].len();
    for first in (0..strips).step_by(3) {
        match strips - first {
            1 => to_group::<S, 8, 1>(simd, reflectors, v_strips.clone(), tiles, first),
            2 => to_group::<S, 8, 2>(simd, reflectors, v_strips.clone(), tiles, first),
            _ => to_group::<S, 8, 3>(simd, reflectors, v_strips.clone(), tiles, first),
        }
    }
}

/// W takes 8 of AVX2's 16 registers. A block on T's diagonal is the T of those reflectors alone.
#[inline(always)]
fn in_narrow_blocks<S: RowOps>(
    simd: S,
    reflectors: &Reflectors<'_>,
    v_strips: Range<usize>,
    tiles: &mut [&mut [Strip]],
) {
    for first in 0..tiles[0].len() {
        to_group::<S, 4, 1>(simd, reflectors, v_strips.clone(), tiles, first);
    }
}

#[inline(always)]
fn to_group<S: RowOps, const V: usize, const C: usize>(
    simd: S,
    reflectors: &Reflectors<'_>,
    v_strips: Range<usize>,
    tiles: &mut [&mut [Strip]],
    first_strip: usize,
) {
    let Reflectors { tiles: v_tiles, kept, structure } = *reflectors;
    for first_col in (v_strips.start * STRIP_COLS..v_strips.end * STRIP_COLS).step_by(V) {
        let (strip, block) = (first_col / STRIP_COLS, Block::<V> { first_col: first_col % TILE / V * V });
        if structure[0].from_row[strip] <= first_col {
            continue;
        }
        let leader_v = &v_tiles[0][strip];
        let mut w = Sums::<S, V, C>::of_diagonal(simd, block, group(tiles[0], first_strip));
        if !structure[0].is_triangular {
            w.gather_diagonal(leader_v);
        }
        for (index, tile) in tiles.iter_mut().enumerate() {
            let ((rows, has_triangle), v) = (block.rows(index, structure[index]), &v_tiles[index][strip]);
            let strips = group::<C>(tile, first_strip);
            for row in rows {
                w.gather(v, strips, row, 0);
            }
            if has_triangle {
                for row in 0..V {
                    w.gather(v, strips, block.first_col + row, row);
                }
            }
        }
        w.multiply_by_t(&kept[strip]);
        w.scatter_diagonal(Some(leader_v).filter(|_| !structure[0].is_triangular), group(tiles[0], first_strip));
        for (index, tile) in tiles.iter_mut().enumerate() {
            let ((rows, has_triangle), v) = (block.rows(index, structure[index]), &v_tiles[index][strip]);
            let strips = group::<C>(tile, first_strip);
            prefetch_next(strips, block.first_col..block.first_col + V);
            for row in rows {
                w.scatter(v, strips, row, 0);
            }
            if has_triangle {
                for row in 0..V {
                    w.scatter(v, strips, block.first_col + row, row);
                }
            }
        }
    }
}

#[inline(always)]
fn group<const C: usize>(tile: &mut [Strip], first_strip: usize) -> &mut [Strip; C] {
    tile[first_strip..].first_chunk_mut().expect("the tiles have one width")
}

/// The next group lies straight after this one in memory.
#[inline(always)]
fn prefetch_next<const C: usize>(strips: &[Strip; C], rows: Range<usize>) {
    for strip in strips {
        for row in &strip.0[rows.clone()] {
            prefetch(row, size_of::<[Strip; C]>());
        }
    }
}

/// `V` neighbouring reflectors.
#[derive(Clone, Copy)]
struct Block<const V: usize> {
    /// Within the tile. It is also the leader's row in which they start.
    first_col: usize,
}

impl<const V: usize> Block<V> {
    /// A tile's rows in which all these reflectors may have entries, less the leader's diagonal square; and whether
    /// the square after them is an upper triangle.
    #[inline(always)]
    fn rows(self, tile: usize, zeros: Zeros) -> (Range<usize>, bool) {
        let end = zeros.from_row[self.first_col / STRIP_COLS].min(TILE);
        match (tile, zeros.is_triangular) {
            (0, true) => (0..0, false),
            (0, false) => (self.first_col + V..end, false),
            (_, true) => (0..end.min(self.first_col), end > self.first_col),
            (_, false) => (0..end, false),
        }
    }

    #[inline(always)]
    fn of_row(self, row: &Row) -> &[f64; V] {
        &row.as_chunks().0[self.first_col % STRIP_COLS / V]
    }
}

/// W: a row for each reflector, `C` strips wide.
struct Sums<S: RowOps, const V: usize, const C: usize> {
    simd: S,
    block: Block<V>,
    rows: [[RowVector<S>; C]; V],
}

impl<S: RowOps, const V: usize, const C: usize> Sums<S, V, C> {
    #[inline(always)]
    fn load(simd: S, strips: &[Strip; C], row: usize) -> [RowVector<S>; C] {
        let mut vectors = [RowVector::splat(simd, 0.0); C];
        for strip in 0..C {
            vectors[strip] = RowVector::load(simd, &strips[strip].0[row]);
        }
        vectors
    }

    #[inline(always)]
    fn store(vectors: [RowVector<S>; C], strips: &mut [Strip; C], row: usize) {
        for strip in 0..C {
            strips[strip].0[row] = vectors[strip].to_array();
        }
    }

    #[inline(always)]
    fn add_multiple(sum: &mut [RowVector<S>; C], factor: f64, of: [RowVector<S>; C]) {
        for strip in 0..C {
            sum[strip] = of[strip].scale_add(factor, sum[strip]);
        }
    }

    /// What the ones on V's diagonal give.
    #[inline(always)]
    fn of_diagonal(simd: S, block: Block<V>, leader: &[Strip; C]) -> Self {
        let mut rows = [[RowVector::splat(simd, 0.0); C]; V];
        for row in 0..V {
            rows[row] = Self::load(simd, leader, block.first_col + row);
        }
        Self { simd, block, rows }
    }

    /// Adds the rest of the diagonal square, while the later rows still hold the leader's own.
    #[inline(always)]
    fn gather_diagonal(&mut self, v: &Strip) {
        for row in 0..V {
            let (entries, of_leader) = (self.block.of_row(&v.0[self.block.first_col + row]), self.rows[row]);
            for reflector in 0..V {
                if reflector < row {
                    Self::add_multiple(&mut self.rows[reflector], entries[reflector], of_leader);
                }
            }
        }
    }

    /// W += v' c for one row, whose entries of V before `first_reflector` are zero.
    #[inline(always)]
    fn gather(&mut self, v: &Strip, strips: &[Strip; C], row: usize, first_reflector: usize) {
        let (entries, of_tile) = (self.block.of_row(&v.0[row]), Self::load(self.simd, strips, row));
        for reflector in 0..V {
            if reflector >= first_reflector {
                Self::add_multiple(&mut self.rows[reflector], entries[reflector], of_tile);
            }
        }
    }

    /// From the last row up, since each needs only those above it.
    #[inline(always)]
    fn multiply_by_t(&mut self, negated_t: &Square) {
        let first = self.block.first_col % STRIP_COLS;
        for from_last in 0..V {
            let (row, mut sum) = (V - 1 - from_last, [RowVector::splat(self.simd, 0.0); C]);
            for earlier in 0..V {
                if earlier <= row {
                    Self::add_multiple(
                        &mut sum,
                        self.block.of_row(&negated_t[first + row])[earlier],
                        self.rows[earlier],
                    );
                }
            }
            self.rows[row] = sum;
        }
    }

    /// Without `v`, the square is the identity.
    #[inline(always)]
    fn scatter_diagonal(&self, v: Option<&Strip>, leader: &mut [Strip; C]) {
        for row in 0..V {
            let mut sum = Self::load(self.simd, leader, self.block.first_col + row);
            for strip in 0..C {
                sum[strip] = sum[strip] + self.rows[row][strip];
            }
            if let Some(v) = v {
                let entries = self.block.of_row(&v.0[self.block.first_col + row]);
                for reflector in 0..V {
                    if reflector < row {
                        Self::add_multiple(&mut sum, entries[reflector], self.rows[reflector]);
                    }
                }
            }
            Self::store(sum, leader, self.block.first_col + row);
        }
    }

    /// c += v W for one row, as in [`Self::gather`].
    #[inline(always)]
    fn scatter(&self, v: &Strip, strips: &mut [Strip; C], row: usize, first_reflector: usize) {
        let (entries, mut sum) = (self.block.of_row(&v.0[row]), Self::load(self.simd, strips, row));
        for reflector in 0..V {
            if reflector >= first_reflector {
                Self::add_multiple(&mut sum, entries[reflector], self.rows[reflector]);
            }
        }
        Self::store(sum, strips, row);
    }
}
