//! Keeps the factorization's squares within range at any scale.
//!
//! Scaling a column of A by a power of two scales that column of R by the same, exactly. So columns that are very
//! large or very small are brought near 1 first, and put back afterwards.

use crate::error::{Error, invalid};

/// Columns whose largest entry has an exponent within this are left alone.
const SAFE_EXPONENT: i32 = 200;

/// The power of two that brings `magnitude` near 1, and whose reciprocal is a normal number too.
pub fn normalising_factor(magnitude: f64) -> f64 {
    libm::scalbn(1.0, -libm::frexp(magnitude).1.clamp(f64::MIN_EXP, -f64::MIN_EXP))
}

pub fn largest_magnitude(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |largest, value| value.abs().max(largest))
}

/// The [`normalising_factor`] of the largest of some values.
pub fn factor_for(values: &[f64]) -> f64 {
    normalising_factor(largest_magnitude(values))
}

pub struct Scaling {
    /// What each column is multiplied by.
    pub factors: Vec<f64>,
}

impl Scaling {
    /// From each column's largest magnitude. `None` when no column needs it.
    pub fn of_columns(largest: &[f64]) -> Option<Self> {
        let is_needed = largest.iter().any(|&largest| libm::frexp(largest).1.abs() > SAFE_EXPONENT);
        is_needed.then(|| Self { factors: largest.iter().map(|&largest| normalising_factor(largest)).collect() })
    }

    /// An entry of R as it is for the unscaled matrix, unless that overflows.
    pub fn restored(&self, col: usize, entry: f64) -> Option<f64> {
        Some(entry / self.factors[col]).filter(|entry| entry.is_finite())
    }
}

/// Rows and columns count from 0 here, and from 1 in the message.
pub fn overflow(row: usize, col: usize) -> Error {
    invalid!("--input: R overflows f64 in row {}, column {}; scale the matrix down", row + 1, col + 1)
}
