//! One pass over a tiled matrix that finds its columns' scales and multiplies it by the probe's vectors.

use std::sync::{Mutex, PoisonError};

use super::matrix::{Matrix, Row, RowTile, STRIP_COLS, STRIPS, Strip};
use super::residual::{Probe, Squares, VECTORS};
use super::scaling::{self, Scaling};
use crate::family::qr::estimate::TILE;
use crate::kernel::simd::prefetch;
use crate::kernel::simd::row_vector::{RowOps, RowVector, dispatch_rows};
use crate::kernel::{Engine, SimdLevel};

/// Rows whose products are summed in registers at once.
const ROWS: usize = 4;

pub struct Survey {
    pub probe: Probe,
    pub scaling: Option<Scaling>,
}

impl Survey {
    /// `fill` sees each row tile first.
    pub fn of(engine: &Engine, matrix: &mut Matrix, fill: impl Fn(&mut RowTile<'_>) + Sync) -> Self {
        // Few matrices need scaling, so the first pass hopes for none.
        let mut probe = Probe::new(matrix.cols, 1.0);
        let (of_a, largest) = measure(engine, &probe, matrix, fill);
        let scaling = Scaling::of_columns(&largest);
        probe.of_a = of_a;
        if scaling.is_some() {
            probe.scale = scaling::factor_for(&largest);
            probe.of_a = measure(engine, &probe, matrix, |_| {}).0;
        }
        Self { probe, scaling }
    }
}

/// The matrix's squares, and each column's largest magnitude.
pub fn measure(
    engine: &Engine,
    probe: &Probe,
    matrix: &mut Matrix,
    fill: impl Fn(&mut RowTile<'_>) + Sync,
) -> (Squares, Vec<f64>) {
    let (surveyor, cols, is_large) = (Surveyor::new(engine.level, probe, matrix), matrix.cols, matrix.is_large());
    let tiles: Vec<_> = matrix.row_tiles_mut().map(|tile| Mutex::new((tile, Squares::default()))).collect();
    let threads = engine.stage(0, is_large, |stage| {
        stage.share(
            tiles.len(),
            || surveyor.no_magnitudes(),
            |largest, index| {
                let (tile, squares) = &mut *tiles[index].lock().unwrap_or_else(PoisonError::into_inner);
                fill(tile);
                *squares = surveyor.row_tile(tile.strips, largest);
            },
        )
    });
    let of_column = |col: usize| threads.iter().map(|largest| largest.as_flattened()[col]).fold(0.0, f64::max);
    // Added in order, so that the threads do not change the rounding.
    let squares = tiles.into_iter().map(|tile| tile.into_inner().unwrap_or_else(PoisonError::into_inner).1).sum();
    (squares, (0..cols).map(of_column).collect())
}

/// Of the row tiles that hold R, from their diagonal tiles on.
pub fn squares_of_r(engine: &Engine, probe: &Probe, matrix: &Matrix) -> Squares {
    let surveyor = Surveyor::new(engine.level, probe, matrix);
    let mut tiles = vec![Squares::default(); matrix.r_rows().div_ceil(TILE)];
    engine.stage(0, matrix.is_large(), |stage| {
        stage.for_each(tiles.iter_mut().enumerate(), |(index, squares)| {
            *squares = surveyor.row_tile(matrix.strips_from(index, index * STRIPS), &mut surveyor.no_magnitudes());
        });
    });
    tiles.into_iter().sum()
}

struct Surveyor<'a> {
    level: SimdLevel,
    probe: &'a Probe,
    /// For each strip, its eight entries of every vector.
    vectors: Vec<[Row; VECTORS]>,
}

impl<'a> Surveyor<'a> {
    fn new(level: SimdLevel, probe: &'a Probe, matrix: &Matrix) -> Self {
        let mut vectors = vec![[[0.0; STRIP_COLS]; VECTORS]; matrix.strips_across()];
        for (col, entries) in probe.vectors.iter().enumerate() {
            for (vector, &entry) in vectors[col / STRIP_COLS].iter_mut().zip(entries) {
                vector[col % STRIP_COLS] = entry;
            }
        }
        Self { level, probe, vectors }
    }

    fn no_magnitudes(&self) -> Vec<Row> {
        vec![[0.0; STRIP_COLS]; self.vectors.len()]
    }

    /// `strips` run to the matrix's right edge.
    fn row_tile(&self, strips: &[Strip], largest: &mut [Row]) -> Squares {
        let first_strip = self.vectors.len() - strips.len();
        let largest = &mut largest[first_strip..];
        dispatch_rows!(self.level, simd => self.in_blocks(simd, &self.vectors[first_strip..], strips, largest),
            scalar => self.plainly(first_strip * STRIP_COLS, strips, largest.as_flattened_mut()))
    }

    fn plainly(&self, first_col: usize, strips: &[Strip], largest: &mut [f64]) -> Squares {
        let of_row = |row: usize| {
            let entries = strips.iter().flat_map(move |strip| strip.0[row]);
            largest.iter_mut().zip(entries.clone()).for_each(|(largest, entry)| *largest = largest.max(entry.abs()));
            self.probe.squares_of_row((first_col..self.probe.vectors.len()).zip(entries))
        };
        (0..TILE).map(of_row).sum()
    }

    #[inline(always)]
    fn in_blocks<S: RowOps>(
        &self,
        simd: S,
        vectors: &[[Row; VECTORS]],
        strips: &[Strip],
        largest: &mut [Row],
    ) -> Squares {
        const STRIPS_AHEAD: usize = 8;
        let (zero, mut squares) = (RowVector::splat(simd, 0.0), Squares::default());
        let mut of_entries = [zero; ROWS];
        for first_row in (0..TILE).step_by(ROWS) {
            let mut products = [[zero; VECTORS]; ROWS];
            for ((strip, vectors), largest) in strips.iter().zip(vectors).zip(&mut *largest) {
                let mut magnitudes = RowVector::load(simd, largest);
                for row in 0..ROWS {
                    prefetch(&strip.0[first_row + row], STRIPS_AHEAD * size_of::<Strip>());
                    let entries = RowVector::load(simd, &strip.0[first_row + row]);
                    magnitudes = magnitudes.max_magnitude(entries);
                    let entries = entries * self.probe.scale;
                    of_entries[row] = entries.mul_add(entries, of_entries[row]);
                    for (product, vector) in products[row].iter_mut().zip(vectors) {
                        *product = entries.mul_add(RowVector::load(simd, vector), *product);
                    }
                }
                *largest = magnitudes.to_array();
            }
            for of_row in products {
                for (square, product) in squares.of_products.iter_mut().zip(of_row) {
                    *square += product.total() * product.total();
                }
            }
        }
        Squares { of_entries: ((of_entries[0] + of_entries[1]) + (of_entries[2] + of_entries[3])).total(), ..squares }
    }
}
