//! The A and b of a least-squares problem as they were given, against which its x is checked.

use std::sync::Arc;

use super::estimate::stair::Staircase;
use super::kernel::seeded_value;
use crate::data::{Pass, Tensor};
use crate::error::Result;

pub enum Entries<'a> {
    File(&'a Arc<Tensor>),
    Seeded(Staircase<'a>, u64),
}

pub struct System<'a> {
    pub a: Entries<'a>,
    /// The right-hand sides, if there are any.
    pub b: &'a [Vec<f64>],
}

/// A sum with its own rounding error beside it. A large x makes a residual the small difference of large products.
#[derive(Clone, Copy)]
struct CompensatedSum {
    sum: f64,
    error: f64,
}

impl CompensatedSum {
    fn add_product(&mut self, one: f64, other: f64) {
        let product = one * other;
        let sum = self.sum + product;
        let product_as_added = sum - self.sum;
        let lost_in_sum = (self.sum - (sum - product_as_added)) + (product - product_as_added);
        self.error += lost_in_sum + one.mul_add(other, -product);
        self.sum = sum;
    }
}

impl System<'_> {
    /// |Ax - b| for each right-hand side.
    pub fn residual_norms(&self, x: &[Vec<f64>]) -> Result<Vec<f64>> {
        let negated = |b: &Vec<f64>| b.iter().map(|value| CompensatedSum { sum: -value, error: 0.0 }).collect();
        let mut residuals: Vec<Vec<_>> = self.b.iter().map(negated).collect();
        let mut add = |row: u64, col: u64, entry: f64| {
            for (residuals, x) in residuals.iter_mut().zip(x) {
                residuals[row as usize].add_product(entry, x[col as usize]);
            }
        };
        match self.a {
            Entries::File(file) => Pass::over(file).each_nonzero(add)?,
            Entries::Seeded(staircase, seed) => {
                let cols = staircase.front.cols;
                for col in 0..cols {
                    (0..staircase.rows_of(col)).for_each(|row| add(row, col, seeded_value(seed, row * cols + col)));
                }
            }
        }
        let norm = |residuals: &Vec<CompensatedSum>| {
            residuals.iter().map(|residual| residual.sum + residual.error).fold(0.0, libm::hypot)
        };
        Ok(residuals.iter().map(norm).collect())
    }
}
