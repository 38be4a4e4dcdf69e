//! Factorizes one front, full or a staircase, and checks the result.

use super::bundles::run_schedule;
use super::matrix::{Matrix, RowTile, check_room_for_lists};
use super::scaling::{self, Scaling};
use super::survey::{self, Survey};
use super::{Factorization, Reflected, Triangle, seeded};
use crate::error::Result;
use crate::family::qr::estimate::stair::Staircase;
use crate::family::qr::estimate::totals::Totals;
use crate::family::qr::estimate::{Front, TILE};
use crate::kernel::Engine;

const LIST_BYTES_PER_ROW_TILE: usize = 144;
const LIST_BYTES_PER_COLUMN: usize = 96;

pub struct Problem<'a> {
    pub staircase: Staircase<'a>,
    pub pipelined: bool,
    /// Each is factorized as one more column.
    pub rhs: &'a [Vec<f64>],
}

impl Triangle for Matrix {
    fn stored(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        (row..self.cols).map(move |col| (col, self.get(row, col)))
    }
}

impl Problem<'_> {
    pub fn full(front: Front) -> Self {
        Self { staircase: Staircase::full(front), pipelined: false, rhs: &[] }
    }

    /// For the caller to fill.
    pub fn zeros(&self) -> Result<Matrix> {
        Matrix::zeros(self.staircase, self.rhs.len() as u64)
    }

    /// Each row tile is surveyed as soon as it is made, while it is in the cache.
    pub fn factorize_seeded(&self, engine: &Engine, seed: u64) -> Result<Factorization<Matrix>> {
        self.fill_and_factorize(engine, self.zeros()?, |tile| seeded::fill(engine.level, self.staircase, seed, tile))
    }

    /// The entries must be finite. Refuses an R that overflows.
    pub fn factorize(&self, engine: &Engine, matrix: Matrix) -> Result<Factorization<Matrix>> {
        self.fill_and_factorize(engine, matrix, |_| {})
    }

    fn fill_and_factorize(
        &self,
        engine: &Engine,
        mut matrix: Matrix,
        fill: impl Fn(&mut RowTile<'_>) + Sync,
    ) -> Result<Factorization<Matrix>> {
        check_room_for_lists(
            matrix.rows.div_ceil(TILE) * LIST_BYTES_PER_ROW_TILE + matrix.cols * LIST_BYTES_PER_COLUMN,
        )?;
        let Survey { probe, scaling } = Survey::of(engine, &mut matrix, fill);
        if let Some(scaling) = &scaling {
            normalise(scaling, &mut matrix);
        }
        let rhs_factors: Vec<f64> =
            (matrix.cols..).zip(self.rhs).map(|(col, rhs)| insert_rhs(rhs, col, &mut matrix)).collect();

        let staircase = self.staircase.with_full_columns(self.rhs.len() as u64);
        let flops = Totals::of_front(staircase, self.pipelined, false)?.work.flops()?.plain;
        engine.stage(flops, matrix.is_large(), |stage| {
            run_schedule(
                engine.level,
                stage,
                &mut matrix,
                staircase,
                self.staircase.front.cols as usize,
                self.pipelined,
            )
        })?;

        let reflected =
            (matrix.cols..).zip(rhs_factors).map(|(col, factor)| extract_rhs(factor, col, &mut matrix)).collect();
        if let Some(scaling) = &scaling {
            restore(scaling, &mut matrix)?;
        }
        let residual = probe.residual(survey::squares_of_r(engine, &probe, &matrix));
        Ok(Factorization { r: matrix, residual, reflected })
    }
}

fn normalise(scaling: &Scaling, matrix: &mut Matrix) {
    for row in 0..matrix.rows {
        for col in 0..matrix.cols {
            matrix.set(row, col, matrix.get(row, col) * scaling.factors[col]);
        }
    }
}

fn restore(scaling: &Scaling, matrix: &mut Matrix) -> Result<()> {
    for row in 0..matrix.r_rows() {
        for col in row..matrix.cols {
            let entry = scaling.restored(col, matrix.get(row, col));
            matrix.set(row, col, entry.ok_or_else(|| scaling::overflow(row, col))?);
        }
    }
    Ok(())
}

/// Gives the factor that it was multiplied by.
fn insert_rhs(rhs: &[f64], col: usize, matrix: &mut Matrix) -> f64 {
    let factor = scaling::factor_for(rhs);
    for (row, value) in rhs.iter().enumerate() {
        matrix.set(row, col, value * factor);
    }
    factor
}

/// Leaves zeros beside R. In R's last column tile, the column's own reflector has cleared what is below the diagonal.
fn extract_rhs(factor: f64, col: usize, matrix: &mut Matrix) -> Reflected {
    let rows = 0..matrix.rows.min(col + 1);
    let mut beside_r: Vec<f64> = rows.map(|row| matrix.get_mut(row, col).map_or(0.0, std::mem::take)).collect();
    beside_r.truncate(matrix.cols);
    Reflected { beside_r, factor }
}
