//! Checks R without Q or a copy of A: |R x| must equal |A x| for any x.

use super::matrix::{Matrix, Row, STRIP_COLS, Strip, seeded_value};
use super::scaling::normalising_factor;
use crate::family::qr::estimate::TILE;
use crate::kernel::Engine;
use crate::kernel::simd::dispatch;

const VECTORS: usize = 4;
const VECTOR_SEED: u64 = 0x5eed;

/// The squared lengths of the matrix times each vector, and then of the matrix itself.
type Squares = [f64; VECTORS + 1];

/// Seeded vectors, and what A made of them.
pub struct Probe {
    /// For each strip, its eight entries of every vector.
    vectors: Vec<[Row; VECTORS]>,
    /// Brings A's largest magnitude near 1, so that no square overflows.
    scale: f64,
    of_a: Squares,
}

impl Probe {
    pub fn new(engine: &Engine, matrix: &Matrix, largest_magnitude: f64) -> Self {
        let entry = |vector: usize, col: usize| {
            if col < matrix.cols { seeded_value(VECTOR_SEED, (col * VECTORS + vector) as u64) } else { 0.0 }
        };
        let of_strip = |strip: usize| {
            std::array::from_fn(|vector| std::array::from_fn(|lane| entry(vector, strip * STRIP_COLS + lane)))
        };
        let vectors = (0..matrix.strips_per_row_tile()).map(of_strip).collect();
        let probe = Self { vectors, scale: normalising_factor(largest_magnitude), of_a: Squares::default() };
        Self { of_a: probe.squares(engine, matrix, matrix.rows), ..probe }
    }

    /// The largest of | |R x| - |A x| | / (|A|_F |x|), where R is the row tiles that hold the first `rows` rows.
    pub fn residual(&self, engine: &Engine, matrix: &Matrix, rows: usize) -> f64 {
        let a_norm = self.of_a[VECTORS].sqrt();
        if a_norm == 0.0 {
            return 0.0;
        }
        let of_r = self.squares(engine, matrix, rows);
        let residuals = (0..VECTORS).map(|vector| {
            let x_norm = self.vectors.iter().flat_map(|strip| strip[vector]).map(|x| x * x).sum::<f64>().sqrt();
            (of_r[vector].sqrt() - self.of_a[vector].sqrt()).abs() / (a_norm * x_norm)
        });
        // Unlike `max`, this order does not hide a NaN.
        residuals.max_by(f64::total_cmp).unwrap_or(0.0)
    }

    fn squares(&self, engine: &Engine, matrix: &Matrix, rows: usize) -> Squares {
        let mut row_tiles = vec![Squares::default(); rows.div_ceil(TILE)];
        engine.stage(0, matrix.is_large(), |stage| {
            stage.each_chunk(&mut row_tiles, 1, |(index, squares)| {
                let strips = matrix.row_tile(index);
                squares[0] =
                    dispatch!(engine.level, _simd => self.of_row_tile(strips), scalar => self.of_row_tile(strips));
            });
        });
        // Added in order, so that the threads do not change the rounding.
        std::array::from_fn(|which| row_tiles.iter().map(|squares| squares[which]).sum())
    }

    #[inline(always)]
    fn of_row_tile(&self, strips: &[Strip]) -> Squares {
        let mut sums = [[[0.0; STRIP_COLS]; VECTORS + 1]; TILE];
        for (strip, vectors) in strips.iter().zip(&self.vectors) {
            for (row, sums) in strip.0.iter().zip(&mut sums) {
                for lane in 0..STRIP_COLS {
                    let entry = row[lane] * self.scale;
                    for vector in 0..VECTORS {
                        sums[vector][lane] += entry * vectors[vector][lane];
                    }
                    sums[VECTORS][lane] += entry * entry;
                }
            }
        }
        let mut squares = Squares::default();
        for row in sums {
            for (which, lanes) in row.iter().enumerate() {
                let sum: f64 = lanes.iter().sum();
                squares[which] += if which < VECTORS { sum * sum } else { sum };
            }
        }
        squares
    }
}
