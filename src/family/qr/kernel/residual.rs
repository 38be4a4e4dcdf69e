//! Checks R without Q or a copy of A: |R x| must equal |A x| for any x.

use std::iter::Sum;
use std::ops::AddAssign;

use super::seeded::seeded_value;

pub const VECTORS: usize = 4;
const VECTOR_SEED: u64 = 0x5eed;

/// Of some rows of a matrix that has been multiplied by a probe's scale.
#[derive(Debug, Clone, Copy, Default)]
pub struct Squares {
    /// The squared length of those rows times each vector.
    pub of_products: [f64; VECTORS],
    /// The sum of the squares of their entries.
    pub of_entries: f64,
}

impl AddAssign for Squares {
    fn add_assign(&mut self, part: Self) {
        self.of_products.iter_mut().zip(part.of_products).for_each(|(sum, part)| *sum += part);
        self.of_entries += part.of_entries;
    }
}

impl Sum for Squares {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut sum = Self::default();
        parts.for_each(|part| sum += part);
        sum
    }
}

/// Seeded vectors, and what A made of them.
pub struct Probe {
    /// For each column, its entry in every vector.
    pub vectors: Vec<[f64; VECTORS]>,
    /// A power of two that keeps the squares within range.
    pub scale: f64,
    pub of_a: Squares,
}

impl Probe {
    /// `of_a` is for the caller to find.
    pub fn new(cols: usize, scale: f64) -> Self {
        let of_column = |col| std::array::from_fn(|vector| seeded_value(VECTOR_SEED, (col * VECTORS + vector) as u64));
        Self { vectors: (0..cols).map(of_column).collect(), scale, of_a: Squares::default() }
    }

    /// From the column and value of each of a row's entries.
    #[inline]
    pub fn squares_of_row(&self, entries: impl Iterator<Item = (usize, f64)>) -> Squares {
        let (mut products, mut of_entries) = ([0.0; VECTORS], 0.0);
        for (col, entry) in entries {
            let entry = entry * self.scale;
            products.iter_mut().zip(self.vectors[col]).for_each(|(product, x)| *product += entry * x);
            of_entries += entry * entry;
        }
        Squares { of_products: products.map(|product| product * product), of_entries }
    }

    /// The largest of | |R x| - |A x| | / (|A|_F |x|).
    pub fn residual(&self, of_r: Squares) -> f64 {
        let a_norm = self.of_a.of_entries.sqrt();
        if a_norm == 0.0 {
            return 0.0;
        }
        let residuals = (0..VECTORS).map(|vector| {
            let x_norm = self.vectors.iter().map(|x| x[vector] * x[vector]).sum::<f64>().sqrt();
            (of_r.of_products[vector].sqrt() - self.of_a.of_products[vector].sqrt()).abs() / (a_norm * x_norm)
        });
        // Unlike `max`, this order does not hide a NaN.
        residuals.max_by(f64::total_cmp).unwrap_or(0.0)
    }
}
