//! The A and b of a least-squares problem as they were given, against which its x is checked.

use std::ops::Range;
use std::sync::Arc;

use super::estimate::Front;
use super::estimate::stair::Staircase;
use super::kernel::seeded_value;
use crate::data::{Pass, Tensor};
use crate::error::Result;
use crate::kernel::SimdLevel;
use crate::kernel::simd::dispatch;

pub enum Entries<'a> {
    File(&'a Arc<Tensor>),
    Seeded(Staircase<'a>, u64),
}

pub struct System<'a> {
    pub a: Entries<'a>,
    /// The right-hand sides, if there are any.
    pub b: &'a [Vec<f64>],
}

/// The residuals of a band of rows, each as a sum with its own rounding error beside it. A large x makes a residual the
/// small difference of large products.
struct Residuals<'a> {
    b: &'a [Vec<f64>],
    rows: Range<usize>,
    band_rows: usize,
    sums: Vec<f64>,
    errors: Vec<f64>,
    /// Of the rows above the band, for each right-hand side.
    norms: Vec<f64>,
}

impl Residuals<'_> {
    fn next_band(&mut self) {
        let count = self.b.len();
        for (sums, errors) in self.sums.chunks_exact(count).zip(self.errors.chunks_exact(count)) {
            for ((norm, sum), error) in self.norms.iter_mut().zip(sums).zip(errors) {
                *norm = libm::hypot(*norm, sum + error);
            }
        }
        self.rows = self.rows.end..self.b[0].len().min(self.rows.end.saturating_add(self.band_rows));
        self.sums.resize(self.rows.len() * count, 0.0);
        for (col, b) in self.b.iter().enumerate() {
            self.sums.chunks_exact_mut(count).zip(&b[self.rows.clone()]).for_each(|(sums, value)| sums[col] = -value);
        }
        self.errors.clear();
        self.errors.resize(self.sums.len(), 0.0);
    }

    /// Adds an entry of A, times its row of x.
    #[inline(always)]
    fn add_products(&mut self, row: usize, entry: f64, x: &[f64]) {
        while row >= self.rows.end {
            self.next_band();
        }
        let start = (row - self.rows.start) * x.len();
        for ((sum, error), &x) in self.sums[start..].iter_mut().zip(&mut self.errors[start..]).zip(x) {
            let product = entry * x;
            let new_sum = *sum + product;
            let product_as_added = new_sum - *sum;
            let lost_in_sum = (*sum - (new_sum - product_as_added)) + (product - product_as_added);
            *error += lost_in_sum + entry.mul_add(x, -product);
            *sum = new_sum;
        }
    }
}

impl System<'_> {
    /// |Ax - b| for each right-hand side. `x` has a column for each, and is stored by rows.
    pub fn residual_norms(&self, level: SimdLevel, x: &[f64]) -> Result<Vec<f64>> {
        /// From this many on, going along the rows of A pays for reordering a file that is stored by columns.
        const MANY: usize = 8;
        let count = self.b.len();
        let goes_by_rows = count >= MANY || matches!(self.a, Entries::Seeded(..));
        let band_rows = if goes_by_rows { 8 } else { usize::MAX };
        let mut residuals = Residuals {
            b: self.b,
            rows: 0..0,
            band_rows,
            sums: Vec::new(),
            errors: Vec::new(),
            norms: vec![0.0; count],
        };
        let mut add = |row: u64, col: u64, entry: f64| {
            dispatch!(level, _simd => residuals.add_products(row as usize, entry, &x[col as usize * count..][..count]));
        };
        match self.a {
            Entries::File(file) if goes_by_rows => Pass::over(file).each_nonzero_by_row(add)?,
            Entries::File(file) => Pass::over(file).each_nonzero(add)?,
            Entries::Seeded(staircase, seed) => {
                let Front { rows, cols } = staircase.front;
                for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
                    if row < staircase.rows_of(col) {
                        add(row, col, seeded_value(seed, row * cols + col));
                    }
                }
            }
        }
        while residuals.rows.start < self.b[0].len() {
            residuals.next_band();
        }
        Ok(residuals.norms)
    }
}
