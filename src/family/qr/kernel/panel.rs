//! The factorize micro-kernel: Householder steps within one strip, whose eight reflectors then update the tile's
//! later strips at once.
//!
//! ```text
//! for each strip:
//!     for each of its columns:
//!         make the reflector v from the column's length and its products with the other columns
//!         in one pass over the rows, reflect the later columns and find the next column's products
//!     scale V to a diagonal of ones, and gather the reflectors as I - V T V'
//!     apply that to the later strips
//! ```

use bytemuck::Zeroable;

use super::apply::apply;
use super::matrix::{Row, STRIP_COLS, Strip};
use super::tasks::{Kept, PerTile, Reflectors, Square, Structure};
use crate::kernel::simd::row_vector::{RowOps, RowVector};

/// A squared length below this may have lost digits to underflow...
const TINY_SQUARE: f64 = 1e-180;
/// ...so the column is enlarged by this power of two, which leaves its reflector the same.
const ENLARGEMENT: f64 = f64::from_bits((1023 + 300) << 52);
/// Rows that a sweep has in flight, to hide the latency of its sums.
const SWEEP_ROWS: usize = 4;

/// A strip's rows below its diagonal square that may have entries.
type Below<'a> = PerTile<&'a mut [[Row; SWEEP_ROWS]]>;

#[inline(always)]
pub fn factorize<S: RowOps>(simd: S, tiles: &mut [&mut [Strip]], structure: &Structure) -> Kept {
    let mut kept = Kept::zeroed();
    for strip in (0..tiles[0].len()).filter(|&strip| structure[0].from_row[strip] > strip * STRIP_COLS) {
        let (top, mut below) = split_at_diagonal(tiles, structure, strip);
        kept[strip] = reflect_strip(simd, top, &mut below);
        drop(below);

        let (mut v, mut later) = (PerTile::new(), PerTile::new());
        for tile in tiles.iter_mut() {
            let (done, rest) = tile.split_at_mut(strip + 1);
            v.push(&*done);
            later.push(rest);
        }
        apply(simd, &Reflectors { tiles: &v, kept: &kept, structure }, strip..strip + 1, &mut later);
    }
    kept
}

#[inline(always)]
fn split_at_diagonal<'a>(
    tiles: &'a mut [&mut [Strip]],
    structure: &Structure,
    strip: usize,
) -> (&'a mut Square, Below<'a>) {
    let (diagonal_end, mut top, mut below) = ((strip + 1) * STRIP_COLS, None, Below::new());
    for (tile, zeros) in tiles.iter_mut().zip(structure) {
        let end = if zeros.is_triangular { zeros.from_row[strip].min(diagonal_end) } else { zeros.from_row[strip] };
        let (above, rows) = tile[strip].0.split_at_mut(if top.is_none() { diagonal_end } else { 0 });
        below.push(&mut rows.as_chunks_mut().0[..end.saturating_sub(above.len()).div_ceil(SWEEP_ROWS)]);
        top = top.or(above.last_chunk_mut());
    }
    (top.expect("a bundle has a leader"), below)
}

/// Factorizes one strip, and gives its -T'.
#[inline(always)]
fn reflect_strip<S: RowOps>(simd: S, top: &mut Square, below: &mut Below<'_>) -> Square {
    let zero = RowVector::splat(simd, 0.0);
    // Until the end v keeps the column's own entries, and `first_reciprocals` has what scales its first to 1.
    let (mut taus, mut first_reciprocals, mut overlaps) = (Row::zeroed(), Row::zeroed(), Square::zeroed());
    let mut dots = column_dots(simd, top, below, 0);
    for col in 0..STRIP_COLS {
        let mut shrink = 1.0;
        let mut square = top[col][col] * top[col][col] + dots.lane(col);
        while square < TINY_SQUARE && enlarge_column(&mut top[col..], below, col) {
            shrink /= ENLARGEMENT;
            dots = column_dots(simd, top, below, col);
            square = top[col][col] * top[col][col] + dots.lane(col);
        }
        let mut multiples = zero;
        if square > 0.0 {
            let diagonal = -square.sqrt().copysign(top[col][col]);
            let first = top[col][col] - diagonal;
            let reciprocal = 1.0 / (diagonal * first);
            // v' times every column: the later ones are to be reflected, and the earlier ones give T.
            let pivot_row = RowVector::load(simd, &top[col]);
            let products = pivot_row.scale_add(first, dots);
            multiples = zero.splice(col + 1, products * reciprocal);
            let reflected = multiples.scale_add(first, pivot_row);
            top[col] =
                pivot_row.splice(col, RowVector::splat(simd, diagonal * shrink).splice(col + 1, reflected)).to_array();
            (taus[col], first_reciprocals[col], overlaps[col]) =
                (-first * first * reciprocal, diagonal * reciprocal, products.to_array());
        }
        if let Some((next_pivot, under)) = top[col + 1..].split_first_mut() {
            *next_pivot = multiples.scale_add(next_pivot[col], RowVector::load(simd, next_pivot)).to_array();
            dots = ReflectingPass { simd, col, multiples, next_multiple: multiples.lane(col + 1) }.over(under, below);
        }
    }

    let scales = RowVector::load(simd, &first_reciprocals);
    for rows in below {
        for row in rows.as_flattened_mut() {
            *row = (RowVector::load(simd, row) * scales).to_array();
        }
    }
    let (mut negated_t, mut t_columns) = (Square::zeroed(), [zero; STRIP_COLS]);
    for col in 0..STRIP_COLS {
        let row = RowVector::load(simd, &top[col]);
        top[col] = (row * scales).splice(col, row).to_array();

        let overlaps = (RowVector::load(simd, &overlaps[col]) * scales * first_reciprocals[col]).to_array();
        let mut column = zero.splice(col, RowVector::splat(simd, 1.0).splice(col + 1, zero));
        for earlier in 0..col {
            column = t_columns[earlier].scale_add(overlaps[earlier], column);
        }
        t_columns[col] = column * -taus[col];
        negated_t[col] = t_columns[col].to_array();
    }
    negated_t
}

/// Column `col` times every column, over the rows under its diagonal entry.
#[inline(always)]
fn column_dots<S: RowOps>(simd: S, top: &Square, below: &Below<'_>, col: usize) -> RowVector<S> {
    let mut dots = [RowVector::splat(simd, 0.0); SWEEP_ROWS];
    for row in &top[col + 1..] {
        dots[0] = RowVector::load(simd, row).scale_add(row[col], dots[0]);
    }
    for of_tile in below {
        for rows in of_tile.iter() {
            for (dots, row) in dots.iter_mut().zip(rows) {
                *dots = RowVector::load(simd, row).scale_add(row[col], *dots);
            }
        }
    }
    (dots[0] + dots[1]) + (dots[2] + dots[3])
}

/// False if the column is all zeros.
#[cold]
fn enlarge_column(top: &mut [Row], below: &mut Below<'_>, col: usize) -> bool {
    let mut any_entry = false;
    for row in top.iter_mut().chain(below.iter_mut().flat_map(|rows| rows.as_flattened_mut())) {
        if row[col] != 0.0 {
            (row[col], any_entry) = (row[col] * ENLARGEMENT, true);
        }
    }
    any_entry
}

/// One pass that reflects the later columns and gives the next column's [`column_dots`].
struct ReflectingPass<S: RowOps> {
    simd: S,
    col: usize,
    multiples: RowVector<S>,
    next_multiple: f64,
}

impl<S: RowOps> ReflectingPass<S> {
    #[inline(always)]
    fn row(&self, row: &mut Row, dots: RowVector<S>) -> RowVector<S> {
        let v = RowVector::splat(self.simd, row[self.col % STRIP_COLS]);
        // Working out the next column's entry again is quicker than fetching it from the reflected row.
        let next = v.scale_add(self.next_multiple, RowVector::splat(self.simd, row[(self.col + 1) % STRIP_COLS]));
        let reflected = v.mul_add(self.multiples, RowVector::load(self.simd, row));
        *row = reflected.to_array();
        next.mul_add(reflected, dots)
    }

    #[inline(always)]
    fn over(&self, top: &mut [Row], below: &mut Below<'_>) -> RowVector<S> {
        let mut dots = [RowVector::splat(self.simd, 0.0); SWEEP_ROWS];
        for row in top {
            dots[SWEEP_ROWS - 1] = self.row(row, dots[SWEEP_ROWS - 1]);
        }
        for of_tile in below {
            for rows in of_tile.iter_mut() {
                for (dots, row) in dots.iter_mut().zip(rows) {
                    *dots = self.row(row, *dots);
                }
            }
        }
        (dots[0] + dots[1]) + (dots[2] + dots[3])
    }
}
