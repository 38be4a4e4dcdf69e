//! Tiled Householder QR in f64, by the very fronts and bundles that the estimator counts.

mod apply;
mod bundles;
pub mod least_squares;
mod lone_task;
mod matrix;
pub mod multifrontal;
pub mod one_front;
mod oracle;
mod panel;
mod residual;
mod scaling;
mod seeded;
mod survey;
pub mod tasks;
#[cfg(test)]
mod tests;

pub use lone_task::run_task;
pub use matrix::Matrix;
pub use seeded::{seeded_matrix, seeded_value};

/// An R, however it is stored.
pub trait Triangle {
    /// The column and value of each stored entry of a row, from the left, with either sign. Nothing is left of the
    /// diagonal. The last rows may have no entries.
    fn stored(&self, row: usize) -> impl Iterator<Item = (usize, f64)>;

    /// As [`Self::stored`], negated if the first is negative.
    fn entries(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        let sign = if self.stored(row).next().is_some_and(|(_, first)| first < 0.0) { -1.0 } else { 1.0 };
        // Adding zero leaves no -0 in R.
        self.stored(row).map(move |(col, entry)| (col, entry * sign + 0.0))
    }

    fn diagonal(&self, row: usize) -> f64 {
        self.entries(row).next().filter(|&(col, _)| col == row).map_or(0.0, |(_, entry)| entry)
    }
}

pub struct Factorization<R> {
    pub r: R,
    /// Of R against A.
    pub residual: f64,
    /// For each right-hand side.
    pub reflected: Vec<Reflected>,
}

/// Q'b for a right-hand side b that has been multiplied by a power of two.
pub struct Reflected {
    /// An entry for each row of R, with the sign that the row is stored with.
    pub beside_r: Vec<f64>,

    pub factor: f64,
}
