//! The factorize micro-kernel: Householder steps within one strip, whose eight reflectors then update the other
//! strips at once. `ROWS` is how many rows of a product are summed in registers.
//!
//! ```text
//! stack the tiles' rows into a panel of strips, eight columns each
//! for each strip:
//!     for each of its columns:  make the reflector v, and apply it to the strip's later columns
//!     gather the eight reflectors as I - V T V'
//!     for each later strip C:    C += V (-T' (V' C))
//!     if an apply will follow:   extend the bundle's T by this strip's columns
//! put R, V and T back in their tiles
//! ```

use std::ops::Range;

use bytemuck::Zeroable;

use super::matrix::{Row, STRIP_COLS, STRIPS, Strip};
use super::row_vector::{RowOps, RowVector};
use super::tasks::{Kept, Structure};
use crate::family::qr::estimate::{BUNDLE_TILES, TILE};

/// A squared length below this may have lost digits to underflow...
const TINY_SQUARE: f64 = 1e-180;
/// ...so the column is enlarged by this power of two, which leaves its reflector the same.
const ENLARGEMENT: f64 = f64::from_bits((1023 + 300) << 52);
/// Rows that a sweep has in flight, to hide the latency of its sums.
const SWEEP_ROWS: usize = 4;

type Square = [Row; STRIP_COLS];

/// The strips of all the tiles, stacked.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
struct Panel([[Row; BUNDLE_TILES * TILE]; STRIPS]);

/// Where the tiles' rows lie in the panel: the leader, the full followers, and then the triangular followers eight
/// rows at a time in turn. Below the diagonal, the rows of a strip that are not zero are then one range.
struct Stacking<'a> {
    triangular: &'a [bool],
    triangular_followers: usize,
}

impl Stacking<'_> {
    #[inline(always)]
    fn first_triangular_row(&self) -> usize {
        (self.triangular.len() - self.triangular_followers) * TILE
    }

    /// The panel row of the first of a tile's rows `8 * square ..`.
    #[inline(always)]
    fn row_of(&self, tile: usize, square: usize) -> usize {
        let alike_before = (1..tile).filter(|&other| self.triangular[other] == self.triangular[tile]).count();
        match (tile, self.triangular[tile]) {
            (0, _) => square * STRIP_COLS,
            (_, false) => (1 + alike_before) * TILE + square * STRIP_COLS,
            (_, true) => self.first_triangular_row() + (square * self.triangular_followers + alike_before) * STRIP_COLS,
        }
    }

    /// How many of a tile's 8 x 8 squares in a strip are not zero.
    #[inline(always)]
    fn squares(&self, tile: usize, strip: usize) -> usize {
        if self.triangular[tile] { strip + 1 } else { STRIPS }
    }

    #[inline(always)]
    fn below_diagonal(&self, strip: usize) -> Range<usize> {
        let diagonal_end = (strip + 1) * STRIP_COLS;
        (if self.triangular[0] { TILE } else { diagonal_end })
            ..self.first_triangular_row() + diagonal_end * self.triangular_followers
    }
}

#[inline(always)]
fn square_at(rows: &mut [Row], first: usize) -> &mut Square {
    &mut rows[first..].as_chunks_mut().0[0]
}

/// `lower` below the diagonal, and `upper` on and above it.
#[inline(always)]
fn splice_squares<S: RowOps>(simd: S, lower: &Square, upper: &Square) -> Square {
    let mut spliced = *upper;
    for (index, row) in spliced.iter_mut().enumerate() {
        *row = RowVector::load(simd, &lower[index]).splice(index, RowVector::load(simd, row)).to_array();
    }
    spliced
}

#[inline(always)]
pub fn factorize<S: RowOps, const ROWS: usize>(
    simd: S,
    tiles: &mut [&mut [Strip]],
    structure: Structure,
    mut kept: Option<&mut Kept>,
) {
    let triangular = &structure.triangular[..tiles.len()];
    let stacking = Stacking { triangular, triangular_followers: triangular[1..].iter().filter(|&&is| is).count() };
    let mut panel = Panel::zeroed();
    let panel = &mut panel.0[..tiles[0].len()];
    for (tile, strips) in tiles.iter().enumerate() {
        for (strip, (from, to)) in strips.iter().zip(&mut *panel).enumerate() {
            for (square, from) in from.0.as_chunks().0[..stacking.squares(tile, strip)].iter().enumerate() {
                *square_at(to, stacking.row_of(tile, square)) = *from;
            }
        }
    }

    for strip in 0..panel.len() {
        let (diagonal_row, below) = (strip * STRIP_COLS, stacking.below_diagonal(strip));
        let (earlier, rest) = panel.split_at_mut(strip);
        let Some((current, later)) = rest.split_first_mut() else { break };
        let (above, v_below) = current[..below.end].split_at_mut(below.start);
        let block = reflect_strip(simd, square_at(above, diagonal_row), v_below);
        for other in later {
            let mut w = Square::zeroed();
            add_transposed_product::<S, ROWS>(simd, &mut w, &block.v_top, square_at(other, diagonal_row));
            add_transposed_product::<S, ROWS>(simd, &mut w, v_below, &other[below.clone()]);
            let mut update = Square::zeroed();
            add_transposed_product::<S, ROWS>(simd, &mut update, &block.negated_t, &w);
            add_product::<S, ROWS>(simd, square_at(other, diagonal_row), &block.v_top, &update);
            add_product::<S, ROWS>(simd, &mut other[below.clone()], v_below, &update);
        }
        let Some(t) = &mut kept else { continue };
        // Above the diagonal these columns of T are -T_earlier (V_earlier' V) T_block.
        let (t_earlier, t_current) = t.split_at_mut(strip);
        let t_current = &mut t_current[0].0;
        for (index, (other, t_other)) in earlier.iter_mut().zip(t_earlier).enumerate() {
            let mut overlaps = Square::zeroed();
            add_transposed_product::<S, ROWS>(simd, &mut overlaps, square_at(other, diagonal_row), &block.v_top);
            add_transposed_product::<S, ROWS>(
                simd,
                &mut overlaps,
                &other[below.start..stacking.below_diagonal(index).end],
                v_below,
            );
            let mut scaled = Square::zeroed();
            add_product::<S, ROWS>(simd, &mut scaled, &overlaps, &block.negated_t);
            add_product::<S, ROWS>(simd, &mut t_current[..(index + 1) * STRIP_COLS], &t_other.0, &scaled);
        }
        for (to, from) in t_current[diagonal_row..].iter_mut().zip(&block.negated_t) {
            *to = (RowVector::load(simd, from) * -1.0).to_array();
        }
    }

    for (strip, from) in panel.iter_mut().enumerate() {
        let (diagonal_row, below) = (strip * STRIP_COLS, (strip + 1) * STRIP_COLS..TILE);
        let diagonal = square_at(from, diagonal_row);
        let v_top = std::mem::replace(diagonal, splice_squares(simd, &Square::zeroed(), diagonal));
        if let Some(kept) = &mut kept {
            let t_diagonal = square_at(&mut kept[strip].0, diagonal_row);
            *t_diagonal = splice_squares(simd, &v_top, t_diagonal);
            kept[strip].0[below.clone()].copy_from_slice(&from[below.clone()]);
        }
        from[below].fill(Row::zeroed());
        for (tile, strips) in tiles.iter_mut().enumerate() {
            for (square, to) in
                strips[strip].0.as_chunks_mut().0[..stacking.squares(tile, strip)].iter_mut().enumerate()
            {
                *to = *square_at(from, stacking.row_of(tile, square));
            }
        }
    }
}

/// sum += a' b
#[inline(always)]
fn add_transposed_product<S: RowOps, const ROWS: usize>(simd: S, sum: &mut Square, a: &[Row], b: &[Row]) {
    for (part, rows) in sum.as_chunks_mut::<ROWS>().0.iter_mut().enumerate() {
        let mut sums = load_rows(simd, rows);
        for (a, b) in a.as_chunks::<SWEEP_ROWS>().0.iter().zip(b.as_chunks::<SWEEP_ROWS>().0) {
            for (a, b) in a.iter().zip(b) {
                let b = RowVector::load(simd, b);
                for (i, sum) in sums.iter_mut().enumerate() {
                    *sum = b.scale_add(a[part * ROWS + i], *sum);
                }
            }
        }
        store_rows(sums, rows);
    }
}

/// sum += a b
#[inline(always)]
fn add_product<S: RowOps, const ROWS: usize>(simd: S, sum: &mut [Row], a: &[Row], b: &Square) {
    for (rows, a) in sum.as_chunks_mut::<ROWS>().0.iter_mut().zip(a.as_chunks::<ROWS>().0) {
        let mut sums = load_rows(simd, rows);
        for (k, b) in b.iter().enumerate() {
            let b = RowVector::load(simd, b);
            for (sum, a) in sums.iter_mut().zip(a) {
                *sum = b.scale_add(a[k], *sum);
            }
        }
        store_rows(sums, rows);
    }
}

#[inline(always)]
fn load_rows<S: RowOps, const ROWS: usize>(simd: S, rows: &[Row; ROWS]) -> [RowVector<S>; ROWS] {
    let mut vectors = [RowVector::splat(simd, 0.0); ROWS];
    for (vector, row) in vectors.iter_mut().zip(rows) {
        *vector = RowVector::load(simd, row);
    }
    vectors
}

#[inline(always)]
fn store_rows<S: RowOps, const ROWS: usize>(vectors: [RowVector<S>; ROWS], rows: &mut [Row; ROWS]) {
    for (vector, row) in vectors.into_iter().zip(rows) {
        *row = vector.to_array();
    }
}

/// A strip's eight reflectors, less the rows of V below the diagonal square.
struct BlockReflector {
    v_top: Square,
    negated_t: Square,
}

/// Factorizes one strip. Leaves R on and above the diagonal, and V below it.
#[inline(always)]
fn reflect_strip<S: RowOps>(simd: S, top: &mut Square, below: &mut [Row]) -> BlockReflector {
    let zero = RowVector::splat(simd, 0.0);
    // Until the end v keeps the column's own entries, and `first_reciprocals` has what scales its first to 1.
    let (mut taus, mut first_reciprocals, mut overlaps) = (Row::zeroed(), Row::zeroed(), Square::zeroed());
    let mut dots = column_dots(simd, top, below, 0);
    for j in 0..STRIP_COLS {
        let mut shrink = 1.0;
        let mut square = top[j][j] * top[j][j] + dots.to_array()[j];
        while square < TINY_SQUARE && enlarge_column(&mut top[j..], below, j) {
            shrink /= ENLARGEMENT;
            dots = column_dots(simd, top, below, j);
            square = top[j][j] * top[j][j] + dots.to_array()[j];
        }
        let mut multiples = zero;
        if square > 0.0 {
            let r = -square.sqrt().copysign(top[j][j]);
            let first = top[j][j] - r;
            let reciprocal = 1.0 / (r * first);
            // v' times every column: the later ones are to be reflected, and the earlier ones give T.
            let pivot_row = RowVector::load(simd, &top[j]);
            let products = pivot_row.scale_add(first, dots);
            multiples = zero.splice(j + 1, products * reciprocal);
            top[j] = multiples.scale_add(first, pivot_row).to_array();
            top[j][j] = r * shrink;
            (taus[j], first_reciprocals[j], overlaps[j]) =
                (-first * first * reciprocal, r * reciprocal, products.to_array());
        }
        if let Some((next_pivot, under)) = top[j + 1..].split_first_mut() {
            *next_pivot = multiples.scale_add(next_pivot[j], RowVector::load(simd, next_pivot)).to_array();
            let sweep = ReflectingPass { simd, col: j, multiples, next_multiple: multiples.to_array()[j + 1] };
            dots = sweep.over(under, below);
        }
    }

    let scales = RowVector::load(simd, &first_reciprocals);
    for row in below {
        *row = (RowVector::load(simd, row) * scales).to_array();
    }
    let mut block = BlockReflector { v_top: Square::zeroed(), negated_t: Square::zeroed() };
    let mut t_columns = [zero; STRIP_COLS];
    for j in 0..STRIP_COLS {
        let row = RowVector::load(simd, &top[j]);
        let unit = zero.splice(j, RowVector::splat(simd, 1.0).splice(j + 1, zero));
        top[j] = (row * scales).splice(j, row).to_array();
        block.v_top[j] = (row * scales).splice(j, unit).to_array();

        let overlaps = (RowVector::load(simd, &overlaps[j]) * scales * first_reciprocals[j]).to_array();
        let mut column = unit;
        for earlier in 0..j {
            column = t_columns[earlier].scale_add(overlaps[earlier], column);
        }
        t_columns[j] = column * -taus[j];
        for (row, entry) in block.negated_t.iter_mut().zip(t_columns[j].to_array()) {
            row[j] = entry;
        }
    }
    block
}

/// Column `col` times every column, over the rows under its diagonal entry.
#[inline(always)]
fn column_dots<S: RowOps>(simd: S, top: &Square, below: &[Row], col: usize) -> RowVector<S> {
    let mut dots = [RowVector::splat(simd, 0.0); SWEEP_ROWS];
    for row in &top[col + 1..] {
        dots[0] = RowVector::load(simd, row).scale_add(row[col], dots[0]);
    }
    for rows in below.as_chunks::<SWEEP_ROWS>().0 {
        for (dots, row) in dots.iter_mut().zip(rows) {
            *dots = RowVector::load(simd, row).scale_add(row[col], *dots);
        }
    }
    (dots[0] + dots[1]) + (dots[2] + dots[3])
}

/// False if the column is all zeros.
#[cold]
fn enlarge_column(top: &mut [Row], below: &mut [Row], col: usize) -> bool {
    let mut any_entry = false;
    for row in top.iter_mut().chain(below) {
        row[col] *= ENLARGEMENT;
        any_entry |= row[col] != 0.0;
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
    fn over(&self, top: &mut [Row], below: &mut [Row]) -> RowVector<S> {
        let mut dots = [RowVector::splat(self.simd, 0.0); SWEEP_ROWS];
        for row in top {
            dots[SWEEP_ROWS - 1] = self.row(row, dots[SWEEP_ROWS - 1]);
        }
        for rows in below.as_chunks_mut::<SWEEP_ROWS>().0 {
            for (dots, row) in dots.iter_mut().zip(rows) {
                *dots = self.row(row, *dots);
            }
        }
        (dots[0] + dots[1]) + (dots[2] + dots[3])
    }
}
