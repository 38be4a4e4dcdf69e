//! One task by itself, on seeded data.

use super::bundles::eliminate;
use super::one_front::Problem;
use super::survey::{self, Survey};
use super::tasks::FULL;
use super::{Matrix, seeded_matrix};
use crate::error::Result;
use crate::family::qr::estimate::task::Task;
use crate::family::qr::estimate::{Front, TILE};
use crate::kernel::Engine;

fn stacked(tiles: u8, cols: u64) -> Front {
    Front { rows: u64::from(tiles) * TILE as u64, cols }
}

/// The task's residual; `None` if it computes nothing. `size` is as for `Task::flops`.
pub fn run_task(engine: &Engine, task: Task, size: Front, seed: u64) -> Result<Option<f64>> {
    Ok(Some(match task {
        Task::Assembly { .. } => return Ok(None),
        Task::SmallFront => Problem::full(size).factorize_seeded(engine, seed)?.residual,
        Task::Factorize { tiles, .. } => {
            Problem::full(stacked(tiles, TILE as u64)).factorize_seeded(engine, seed)?.residual
        }
        Task::Apply { tiles } => apply(engine, tiles, size.cols, seed)?.0,
        Task::Fused { applied, factorized } => {
            let (apply_residual, updated) = apply(engine, applied, TILE as u64, seed)?;
            let front = stacked(factorized, TILE as u64);
            let mut next = seeded_matrix(engine.level, front, !seed)?;
            for row in TILE..updated.rows {
                (0..TILE).for_each(|col| next.set(row - TILE, col, updated.get(row, TILE + col)));
            }
            apply_residual.max(Problem::full(front).factorize(engine, next)?.residual)
        }
    }))
}

/// Factorizes a matrix's first column tile and applies that to `cols` more columns.
fn apply(engine: &Engine, tiles: u8, cols: u64, seed: u64) -> Result<(f64, Matrix)> {
    let mut matrix = seeded_matrix(engine.level, stacked(tiles, TILE as u64 + cols), seed)?;
    let probe = Survey::of(engine, &mut matrix, |_| {}).probe;
    engine.stage(0, matrix.is_large(), |stage| {
        eliminate(engine.level, stage, matrix.row_tiles_mut().map(|tile| tile.strips).collect(), &FULL);
    });
    for row in TILE..matrix.rows {
        (0..TILE).for_each(|col| matrix.set(row, col, 0.0));
    }
    Ok((probe.residual(survey::measure(engine, &probe, &mut matrix, |_| {}).0), matrix))
}
