//! One task by itself, on seeded data.

use super::launch::Tiling;
use super::residual::Probe;
use super::{Matrix, factorize_and_check};
use crate::error::Result;
use crate::family::qr::estimate::task::Task;
use crate::family::qr::estimate::{Front, TILE};
use crate::kernel::Engine;

fn stacked(tiles: u8, cols: u64) -> Front {
    Front { rows: u64::from(tiles) * TILE as u64, cols }
}

/// The task's residual; `None` if it computes nothing. `size` is as for `Task::flops`.
pub fn run_task(engine: &Engine, task: Task, size: Front, seed: u64) -> Result<Option<f64>> {
    let factorize = |front| factorize_and_check(engine, &mut Matrix::seeded(engine, front, seed)?, false);
    Ok(Some(match task {
        Task::Assembly => return Ok(None),
        Task::SmallFront => factorize(size)?,
        Task::Factorize { tiles, .. } => factorize(stacked(tiles, TILE as u64))?,
        Task::Apply { tiles } => apply(engine, tiles, size.cols, seed)?.0,
        Task::Fused { applied, factorized } => {
            let (apply_residual, updated) = apply(engine, applied, TILE as u64, seed)?;
            let mut next = Matrix::seeded(engine, stacked(factorized, TILE as u64), !seed)?;
            for row in TILE..updated.rows {
                next.row_mut(row - TILE).zip(updated.row(row).skip(TILE)).for_each(|(to, from)| *to = from);
            }
            apply_residual.max(factorize_and_check(engine, &mut next, false)?)
        }
    }))
}

/// Factorizes a matrix's first column tile and applies that to `cols` more columns.
fn apply(engine: &Engine, tiles: u8, cols: u64, seed: u64) -> Result<(f64, Matrix)> {
    let front = stacked(tiles, TILE as u64 + cols);
    let mut matrix = Matrix::seeded(engine, front, seed)?;
    let probe = Probe::new(engine, &matrix, 1.0);
    let row_tiles: Vec<u32> = (0..tiles.into()).collect();
    let tiling = Tiling::new(engine.level, &mut matrix);
    if let Some(factorized) = tiling.factorize(&row_tiles, 0, Default::default()) {
        tiling.apply(&row_tiles, 0, &factorized, 1..front.col_tiles() as u32);
    }
    for row in TILE..matrix.rows {
        matrix.row_mut(row).take(TILE).for_each(|v| *v = 0.0);
    }
    Ok((probe.residual(engine, &matrix, matrix.rows), matrix))
}
