//! The x that minimises |Ax - b|, from R and Q'b.

use super::scaling::{largest_magnitude, normalising_factor};
use super::seeded::seeded_value;
use super::{Reflected, Triangle};
use crate::family::qr::estimate::Front;
use crate::kernel::SimdLevel;
use crate::kernel::simd::dispatch;

/// The bound on a small matrix's least singular value is that of one with this many rows, which is clear of rounding.
const LEAST_ROWS_OF_BOUND: u64 = 64;
const TRIAL_SEED: u64 = 0x7a1a1;

#[derive(Debug, PartialEq)]
pub enum Unsolvable {
    /// This column of R is zero, or a combination of the others to rounding.
    DependentColumn(usize),
    Overflows,
}

/// R with each column divided by its length, so that the columns' units play no part in its rank.
struct Balanced<'a, R> {
    r: &'a R,
    /// What brings each column near 1, exactly, and then what brings its length to 1.
    factors: Vec<(f64, f64)>,
}

impl<'a, R: Triangle> Balanced<'a, R> {
    fn new(r: &'a R, cols: usize) -> Self {
        let entries = || (0..cols).flat_map(|row| r.stored(row));
        let mut largest = vec![0.0; cols];
        entries().for_each(|(col, entry)| largest[col] = entry.abs().max(largest[col]));
        let mut factors: Vec<(f64, f64)> =
            largest.into_iter().map(|largest| (normalising_factor(largest), 0.0)).collect();
        entries().for_each(|(col, entry)| factors[col].1 += (entry * factors[col].0).powi(2));
        factors.iter_mut().for_each(|(_, square)| *square = square.sqrt().recip());
        Self { r, factors }
    }

    /// The diagonal entry, and those on its right.
    fn row(&self, row: usize) -> (f64, impl Iterator<Item = (usize, f64)>) {
        let mut entries =
            self.r.stored(row).map(|(col, entry)| (col, entry * self.factors[col].0 * self.factors[col].1));
        (entries.next().map_or(0.0, |(_, diagonal)| diagonal), entries)
    }

    /// For `count` right-hand sides side by side, which are stored by rows.
    fn solve(&self, level: SimdLevel, mut values: Vec<f64>, count: usize) -> Vec<f64> {
        let mut sums = vec![0.0; count];
        for row in (0..values.len() / count).rev() {
            let (diagonal, rest) = self.row(row);
            sums.fill(-0.0);
            dispatch!(level, _simd => for (col, entry) in rest {
                for (sum, value) in sums.iter_mut().zip(&values[col * count..]) {
                    *sum += entry * value;
                }
            });
            values[row * count..].iter_mut().zip(&sums).for_each(|(value, sum)| *value = (*value - sum) / diagonal);
        }
        values
    }

    fn solve_transposed(&self, mut values: Vec<f64>) -> Vec<f64> {
        for row in 0..values.len() {
            let (diagonal, rest) = self.row(row);
            values[row] /= diagonal;
            rest.for_each(|(col, entry)| values[col] -= entry * values[row]);
        }
        values
    }

    /// Without pivoting a dependence need not show on the diagonal. One step of inverse iteration finds it.
    fn dependent_column(&self, bound: f64) -> Option<usize> {
        let cols = self.factors.len();
        let is_negligible = |row: usize| self.r.diagonal(row) == 0.0 || self.row(row).0.abs() <= bound;
        if let Some(col) = (0..cols).find(|&row| is_negligible(row)) {
            return Some(col);
        }
        let image = self.solve_transposed((0..cols as u64).map(|col| seeded_value(TRIAL_SEED, col)).collect());
        let (image_length, nearly_null) = (length(&image), self.solve(SimdLevel::Scalar, image, 1));
        let is_sound = cols == 0 || (image_length.is_finite() && image_length > bound * length(&nearly_null));
        (0..cols)
            .filter(|_| !is_sound)
            .max_by(|&one, &other| nearly_null[one].abs().total_cmp(&nearly_null[other].abs()))
    }
}

fn length(values: &[f64]) -> f64 {
    values.iter().map(|value| value * value).sum::<f64>().sqrt()
}

/// This many rows are moved together, so that each line of the cache is fetched once.
const BAND_ROWS: usize = 16;

/// A matrix by rows, from its columns.
pub fn transposed(columns: &[Vec<f64>]) -> Vec<f64> {
    let count = columns.len();
    let mut by_rows = vec![0.0; columns.iter().map(Vec::len).sum()];
    for (start, band) in (0..).step_by(BAND_ROWS).zip(by_rows.chunks_mut(BAND_ROWS * count)) {
        for (col, column) in columns.iter().enumerate() {
            band.chunks_exact_mut(count).zip(&column[start..]).for_each(|(row, &value)| row[col] = value);
        }
    }
    by_rows
}

/// The opposite of [`transposed`].
pub fn columns_of(by_rows: &[f64], count: usize) -> Vec<Vec<f64>> {
    let mut columns: Vec<Vec<f64>> = (0..count).map(|_| Vec::with_capacity(by_rows.len() / count)).collect();
    for band in by_rows.chunks(BAND_ROWS * count) {
        for (col, column) in columns.iter_mut().enumerate() {
            column.extend(band.chunks_exact(count).map(|row| row[col]));
        }
    }
    columns
}

/// An x for each right-hand side. A, of this size, must have at least as many rows as columns.
pub fn solve(
    level: SimdLevel,
    r: &impl Triangle,
    reflected: Vec<Reflected>,
    size: Front,
) -> Result<Vec<Vec<f64>>, Unsolvable> {
    let balanced = Balanced::new(r, size.cols as usize);
    if let Some(col) = balanced.dependent_column(size.rows.max(LEAST_ROWS_OF_BOUND) as f64 * f64::EPSILON) {
        return Err(Unsolvable::DependentColumn(col));
    }
    let (beside_r, rhs_factors): (Vec<_>, Vec<_>) = reflected.into_iter().map(|one| (one.beside_r, one.factor)).unzip();
    let solved = balanced.solve(level, transposed(&beside_r), beside_r.len());
    let unbalanced = |(mut x, rhs_factor): (Vec<f64>, f64)| {
        for (value, &(factor, to_unit_length)) in x.iter_mut().zip(&balanced.factors) {
            // The ratio of the two powers of two may itself be out of range.
            *value = libm::scalbn(*value * to_unit_length, libm::ilogb(factor) - libm::ilogb(rhs_factor));
        }
        if largest_magnitude(&x).is_finite() { Ok(x) } else { Err(Unsolvable::Overflows) }
    };
    columns_of(&solved, beside_r.len()).into_iter().zip(rhs_factors).map(unbalanced).collect()
}
