//! Runs the schedule: launches in turn, and the tasks of a launch on as many threads as there are.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard};

use arrayvec::ArrayVec;

use super::matrix::{Matrix, Strip};
use super::{Kept, Reflectors, STRIPS, Triangular, apply_tiles, factorize_tiles};
use crate::error::{Result, invalid};
use crate::family::qr::estimate::BUNDLE_TILES;
use crate::family::qr::estimate::schedule::{APPLY_SPAN, Bundle, Phase, Schedule};
use crate::kernel::{Engine, SimdLevel};

const EXCLUSIVE: &str = "no tile that a task writes is touched by another task of its launch";

type PerTile<T> = ArrayVec<T, BUNDLE_TILES>;

/// What a factorize leaves for the applies of the next launch.
pub struct Factorized {
    kept: Box<Kept>,
    triangular: Triangular,
}

/// The matrix as tiles that tasks borrow. No task ever waits for a lock: they only prove the schedule's promise.
pub struct Tiling<'a> {
    level: SimdLevel,
    col_tiles: u32,
    tiles: Vec<RwLock<&'a mut [Strip]>>,
}

impl<'a> Tiling<'a> {
    pub fn new(level: SimdLevel, matrix: &'a mut Matrix) -> Self {
        let (col_tiles, per_row_tile) = (matrix.front().col_tiles() as u32, matrix.strips_per_row_tile().max(1));
        let tiles = matrix.strips_mut().chunks_mut(per_row_tile).flat_map(|row_tile| row_tile.chunks_mut(STRIPS));
        Self { level, col_tiles, tiles: tiles.map(RwLock::new).collect() }
    }

    fn tile(&self, row_tile: u32, column: u32) -> &RwLock<&'a mut [Strip]> {
        &self.tiles[(row_tile * self.col_tiles + column) as usize]
    }

    fn with_tiles(&self, row_tiles: &[u32], column: u32, work: impl FnOnce(&mut [&mut [Strip]])) {
        let mut guards: PerTile<RwLockWriteGuard<'_, _>> =
            row_tiles.iter().map(|&row| self.tile(row, column).try_write().expect(EXCLUSIVE)).collect();
        work(&mut guards.iter_mut().map(|tile| &mut ***tile).collect::<PerTile<_>>());
    }

    /// `None` in the last column, which has nothing to be applied to.
    pub fn factorize(&self, row_tiles: &[u32], column: u32, triangular: Triangular) -> Option<Factorized> {
        let mut kept: Option<Box<Kept>> = (column + 1 < self.col_tiles).then(bytemuck::zeroed_box);
        self.with_tiles(row_tiles, column, |tiles| factorize_tiles(self.level, tiles, triangular, kept.as_deref_mut()));
        kept.map(|kept| Factorized { kept, triangular })
    }

    pub fn apply(&self, row_tiles: &[u32], column: u32, factorized: &Factorized, to_columns: Range<u32>) {
        let guards: PerTile<RwLockReadGuard<'_, _>> =
            row_tiles[1..].iter().map(|&row| self.tile(row, column).try_read().expect(EXCLUSIVE)).collect();
        let followers: PerTile<&[Strip; STRIPS]> = guards.iter().map(|tile| &tile.as_chunks().0[0]).collect();
        let reflectors =
            Reflectors { kept: &factorized.kept, followers: &followers, triangular: factorized.triangular };
        for column in to_columns {
            self.with_tiles(row_tiles, column, |tiles| apply_tiles(self.level, &reflectors, tiles));
        }
    }
}

/// One of the engine's tasks: an apply to some column tiles, a factorize, or one and then the other.
struct LaunchedTask<'a> {
    bundle: &'a Bundle,
    applied: Range<u32>,
    /// The tiles and the column to factorize.
    factorized: Option<(&'a [u32], u32)>,
}

impl<'a> LaunchedTask<'a> {
    fn of(bundle: &'a Bundle, col_tiles: u32) -> impl Iterator<Item = Self> {
        let next = bundle.column + 1;
        let factorizing = match &bundle.phase {
            Phase::Factorize => {
                Some(Self { bundle, applied: next..next, factorized: Some((bundle.tiles.as_slice(), bundle.column)) })
            }
            Phase::Fused(tiles) => {
                Some(Self { bundle, applied: next..next + 1, factorized: Some((tiles.as_slice(), next)) })
            }
            Phase::Apply => None,
        };
        let applies = bundle.applied_columns(col_tiles).step_by(APPLY_SPAN as usize);
        factorizing.into_iter().chain(applies.map(move |first| Self {
            bundle,
            applied: first..col_tiles.min(first + APPLY_SPAN),
            factorized: None,
        }))
    }

    /// Tiles worked on, as a measure of time.
    fn size(&self) -> usize {
        self.applied.len() * usize::from(self.bundle.tiles.count())
            + self.factorized.map_or(0, |(tiles, _)| tiles.len())
    }
}

fn tasks_of(bundles: &[Bundle], col_tiles: u32) -> impl Iterator<Item = LaunchedTask<'_>> {
    bundles.iter().flat_map(move |bundle| LaunchedTask::of(bundle, col_tiles))
}

pub fn run_schedule(engine: &Engine, matrix: &mut Matrix, pipelined: bool) -> Result<()> {
    let (front, large) = (matrix.front(), matrix.is_large());
    let new_schedule =
        || Schedule::new(front, pipelined).map_err(|error| invalid!("the schedule does not fit in memory: {error}"));
    let tiling = Tiling::new(engine.level, matrix);
    let (mut schedule, mut total_size) = (new_schedule()?, 0);
    while let Some(bundles) = schedule.next_launch() {
        total_size += tasks_of(bundles, tiling.col_tiles).map(|task| task.size() as u64).sum::<u64>();
    }

    let mut schedule = new_schedule()?;
    engine.stage(total_size, large, |stage| {
        // A tile is upper triangular in the column where it last led a bundle.
        let mut last_led: Vec<Option<u32>> = vec![None; front.row_tiles() as usize];
        let mut by_leader: HashMap<u32, Factorized> = HashMap::new();
        while let Some(bundles) = schedule.next_launch() {
            let mut tasks: Vec<LaunchedTask<'_>> = tasks_of(bundles, tiling.col_tiles).collect();
            // The largest go first, so that the threads finish together.
            tasks.sort_by_key(|task| Reverse(task.size()));
            let threads = stage.share(tasks.len(), Vec::new, |factorized, index| {
                let task @ LaunchedTask { bundle, applied, .. } = &tasks[index];
                if !applied.is_empty() {
                    tiling.apply(
                        bundle.tiles.as_slice(),
                        bundle.column,
                        &by_leader[&bundle.tiles.leader()],
                        applied.clone(),
                    );
                }
                if let Some((tiles, column)) = task.factorized {
                    let triangular = std::array::from_fn(|index| {
                        tiles.get(index).is_some_and(|&tile| last_led[tile as usize] == Some(column))
                    });
                    factorized.extend(tiling.factorize(tiles, column, triangular).map(|result| (tiles[0], result)));
                }
                stage.advance(task.size() as u64);
            });
            for (tiles, column) in tasks.iter().filter_map(|task| task.factorized) {
                last_led[tiles[0] as usize] = Some(column);
            }
            by_leader = threads.into_iter().flatten().collect();
        }
    });
    Ok(())
}
