//! Keeps the factorization's squares within range at any scale.
//!
//! Scaling a column of A by a power of two scales that column of R by the same, exactly. So columns that are very
//! large or very small are brought near 1 first, and put back afterwards.

use fearless_simd::{f64x8, prelude::*};

use super::matrix::{Matrix, Row, STRIP_COLS, Strip};
use crate::error::{Result, invalid};
use crate::family::qr::estimate::TILE;
use crate::kernel::Engine;
use crate::kernel::simd::{PREFETCH_BYTES, dispatch, prefetch};

/// Columns whose largest entry has an exponent within this are left alone.
const SAFE_EXPONENT: i32 = 200;

pub struct Columns {
    /// Each column's largest magnitude.
    largest: Vec<f64>,
}

/// The power of two that brings `magnitude` near 1, and whose reciprocal is a normal number too.
pub fn normalising_factor(magnitude: f64) -> f64 {
    libm::scalbn(1.0, -libm::frexp(magnitude).1.clamp(f64::MIN_EXP, -f64::MIN_EXP))
}

/// The oracle. A column with an entry that is not finite comes out as infinite.
fn measure_strip_plainly(strip: &Strip, largest: &mut Row) {
    for row in &strip.0 {
        for (largest, entry) in largest.iter_mut().zip(row) {
            *largest = largest.max(if entry.is_nan() { f64::INFINITY } else { entry.abs() });
        }
    }
}

#[inline(always)]
fn measure_strip<S: Simd>(simd: S, strip: &Strip, largest: &mut Row) {
    let mut so_far = f64x8::load_array(simd, *largest);
    let mut any_nan = so_far.is_nan();
    for row in &strip.0 {
        prefetch(row, PREFETCH_BYTES);
        let row = f64x8::load_array_ref(simd, row);
        (so_far, any_nan) = (so_far.max(row.abs()), any_nan | row.is_nan());
    }
    *largest = any_nan.select(f64x8::splat(simd, f64::INFINITY), so_far).to_array();
}

impl Columns {
    /// Refuses a matrix with NaN or infinity.
    pub fn measure(engine: &Engine, matrix: &Matrix) -> Result<Self> {
        let threads = engine.stage(0, matrix.is_large(), |stage| {
            let zeros = || vec![[0.0; STRIP_COLS]; matrix.strips_per_row_tile()];
            stage.share(matrix.rows.div_ceil(TILE), zeros, |largest, row_tile| {
                for (strip, largest) in matrix.row_tile(row_tile).iter().zip(largest) {
                    dispatch!(engine.level, simd => measure_strip(simd, strip, largest),
                        scalar => measure_strip_plainly(strip, largest));
                }
            })
        });
        let largest: Vec<f64> = (0..matrix.cols)
            .map(|col| threads.iter().map(|largest| largest.as_flattened()[col]).fold(0.0, f64::max))
            .collect();
        if let Some(col) = largest.iter().position(|largest| largest.is_infinite()) {
            let row = (0..matrix.rows).find(|&row| !matrix.get(row, col).is_finite()).unwrap_or(0);
            return Err(invalid!(
                "--input: row {}, column {} is {}; QR needs finite entries",
                row + 1,
                col + 1,
                matrix.get(row, col)
            ));
        }
        Ok(Self { largest })
    }

    pub fn largest(&self) -> f64 {
        self.largest.iter().copied().fold(0.0, f64::max)
    }

    /// `None` when no column needs scaling.
    fn factors(&self) -> Option<Vec<f64>> {
        let is_unsafe = |&largest: &f64| libm::frexp(largest).1.abs() > SAFE_EXPONENT;
        self.largest
            .iter()
            .any(is_unsafe)
            .then(|| self.largest.iter().map(|&largest| normalising_factor(largest)).collect())
    }

    pub fn normalise(&self, matrix: &mut Matrix) {
        let Some(factors) = self.factors() else { return };
        for row in 0..matrix.rows {
            matrix.row_mut(row).zip(&factors).for_each(|(entry, factor)| *entry *= factor);
        }
    }

    /// Refuses an R that overflows.
    pub fn restore(&self, matrix: &mut Matrix) -> Result<()> {
        let Some(factors) = self.factors() else { return Ok(()) };
        for row in 0..matrix.r_rows() {
            matrix.row_mut(row).zip(&factors).for_each(|(entry, factor)| *entry /= factor);
            if let Some(col) = matrix.row(row).position(f64::is_infinite) {
                return Err(invalid!(
                    "--input: R overflows f64 in row {}, column {}; scale the matrix down",
                    row + 1,
                    col + 1
                ));
            }
        }
        Ok(())
    }
}
