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
    pub b: &'a [f64],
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
    /// |Ax - b|
    pub fn residual_norm(&self, x: &[f64]) -> Result<f64> {
        let mut residuals: Vec<_> = self.b.iter().map(|value| CompensatedSum { sum: -value, error: 0.0 }).collect();
        let mut add = |row: u64, col: u64, entry: f64| residuals[row as usize].add_product(entry, x[col as usize]);
        match self.a {
            Entries::File(file) => Pass::over(file).each_nonzero(add)?,
            Entries::Seeded(staircase, seed) => {
                let cols = staircase.front.cols;
                for col in 0..cols {
                    (0..staircase.rows_of(col)).for_each(|row| add(row, col, seeded_value(seed, row * cols + col)));
                }
            }
        }
        Ok(residuals.iter().fold(0.0, |norm, residual| libm::hypot(norm, residual.sum + residual.error)))
    }
}
