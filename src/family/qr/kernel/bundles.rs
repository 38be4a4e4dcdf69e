//! Runs a front's schedule.
//!
//! The engine applies a bundle one launch after factorizing it. Here the applies follow at once, while the reflectors
//! are in the cache. Every tile still meets the same bundles in the same order, so not a bit of the result changes,
//! and a bundle can own its row tiles outright.

use super::matrix::{Matrix, RowTile, STRIP_COLS, STRIPS, Strip};
use super::tasks::{self, PerTile, Reflectors, Structure, Zeros};
use crate::error::Result;
use crate::family::qr::estimate::schedule::{Bundle, Schedule, Tiles};
use crate::family::qr::estimate::stair::Staircase;
use crate::family::qr::estimate::task::Task;
use crate::family::qr::estimate::{Front, TILE};
use crate::kernel::{SimdLevel, Stage};

/// The strips of an apply that a thread takes at once.
const SHARED_STRIPS: usize = 3 * STRIPS;
/// With fewer bundles than this for each thread, the threads share their applies too.
const BUNDLES_PER_THREAD: usize = 4;

/// Factorizes the first column tile of some stacked row tiles, and applies that to the rest of them.
pub fn eliminate(level: SimdLevel, stage: &Stage<'_>, tiles: PerTile<&mut [Strip]>, structure: &Structure) {
    let (mut panel, mut rest): (PerTile<_>, PerTile<_>) =
        tiles.into_iter().map(|strips| strips.split_at_mut(strips.len().min(STRIPS))).unzip();
    let kept = tasks::factorize_tiles(level, &mut panel, structure);
    let width = if stage.threads() > 1 { SHARED_STRIPS } else { usize::MAX };
    let pieces = std::iter::from_fn(|| {
        let width = Some(width.min(rest[0].len())).filter(|&width| width > 0)?;
        rest.iter_mut().map(|strips| strips.split_off_mut(..width)).collect::<Option<PerTile<_>>>()
    });
    let v: PerTile<&[Strip]> = panel.iter().map(|tile| &**tile).collect();
    let reflectors = Reflectors { tiles: &v, kept: &kept, structure };
    stage.for_each(pieces, |mut piece| tasks::apply_tiles(level, &reflectors, &mut piece));
    drop(v);
    tasks::clear_below_diagonal(panel[0]);
}

/// What is under the stair stays zero, since a reflector changes only rows that have an entry in its own column.
fn zeros_of(staircase: Staircase<'_>, first_row: usize, column: u32, is_triangular: bool) -> Zeros {
    let from_row = std::array::from_fn(|strip| {
        let last_col = (column as usize * TILE + (strip + 1) * STRIP_COLS - 1) as u64;
        (staircase.rows_of(last_col.min(staircase.front.cols - 1)) as usize).saturating_sub(first_row).min(TILE)
    });
    Zeros { is_triangular, from_row }
}

/// A row tile, and the column tile in which it last led a bundle and so is upper triangular.
#[derive(Default)]
struct Tracked<'a> {
    tile: RowTile<'a>,
    last_led: Option<u32>,
}

struct Job<'a> {
    column: u32,
    numbers: Tiles,
    tiles: PerTile<Tracked<'a>>,
}

impl Job<'_> {
    fn run(&mut self, level: SimdLevel, stage: &Stage<'_>, staircase: Staircase<'_>) {
        let (column, mut structure) = (self.column, tasks::FULL);
        for (zeros, Tracked { tile, last_led }) in structure.iter_mut().zip(&self.tiles) {
            *zeros = zeros_of(staircase, tile.first_row, column, *last_led == Some(column));
        }
        self.tiles[0].last_led = Some(column);
        let strips = self
            .tiles
            .iter_mut()
            .map(|Tracked { tile, .. }| &mut tile.strips[column as usize * STRIPS - tile.first_strip..]);
        let strips: PerTile<_> = strips.collect();
        let applied = Front { rows: 0, cols: (strips[0].len().saturating_sub(STRIPS) * STRIP_COLS) as u64 };
        eliminate(level, stage, strips, &structure);

        let tiles = self.numbers.count();
        let tasks = [Task::Factorize { tiles, edge: false }, Task::Apply { tiles }];
        stage.advance(tasks.iter().map(|task| task.flops(applied).map_or(0, |flops| flops.plain)).sum());
    }
}

/// Leaves R in the upper triangle, and advances the stage by the tasks' flops. The staircase must be the matrix's own,
/// with any right-hand side. Column tiles beyond the first `cols` columns are left as they are by then.
pub fn run_schedule(
    level: SimdLevel,
    stage: &Stage<'_>,
    matrix: &mut Matrix,
    staircase: Staircase<'_>,
    cols: usize,
    pipelined: bool,
) -> Result<()> {
    let front = staircase.front;
    if front.is_small() {
        let structure = std::array::from_fn(|tile| zeros_of(staircase, tile * TILE, 0, false));
        eliminate(level, stage, matrix.row_tiles_mut().map(|tile| tile.strips).collect(), &structure);
        stage.advance(Task::SmallFront.flops(front)?.plain);
        return Ok(());
    }
    let mut schedule = Schedule::new(staircase, pipelined)?;
    let mut idle: Vec<Tracked<'_>> = matrix.row_tiles_mut().map(|tile| Tracked { tile, last_led: None }).collect();
    let mut jobs = Vec::new();
    while let Some(bundles) = schedule.next_launch() {
        let wanted =
            bundles.iter().filter_map(Bundle::factorized).filter(|&(_, column)| (column as usize) * TILE < cols);
        jobs.extend(wanted.map(|(numbers, column)| {
            let tiles = numbers.as_slice().iter().map(|&number| std::mem::take(&mut idle[number as usize]));
            Job { column, numbers, tiles: tiles.collect() }
        }));
        let within_job = stage.threaded_if(jobs.len() < BUNDLES_PER_THREAD * stage.threads());
        stage.for_each(jobs.iter_mut(), |job| job.run(level, &within_job, staircase));
        for Job { numbers, tiles, .. } in jobs.drain(..) {
            numbers.as_slice().iter().zip(tiles).for_each(|(&number, tile)| idle[number as usize] = tile);
        }
    }
    Ok(())
}
