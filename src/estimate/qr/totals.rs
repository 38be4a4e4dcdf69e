//! Tasks and flops, added up from the bundles without a task list.

use super::schedule::{APPLY_SPAN, Bundle, Phase, Schedule};
use super::task::{Flops, TASKS, Task};
use super::{Front, TILE};
use crate::estimate::{Checked, Overflow};

/// The work of one launch or of many. The limit on a front's tiles keeps these counts far below 2^64.
#[derive(Debug, Clone, Default)]
pub struct Work {
    /// By [`Task::index`].
    tasks: [u64; TASKS.len()],
    /// The column tiles that those tasks cover, for the applies.
    applied_tiles: [u64; TASKS.len()],
}

impl Work {
    pub fn of_launch(front: Front, bundles: &[Bundle]) -> Self {
        let mut work = Self::default();
        for bundle in bundles {
            let tiles = bundle.tiles.count();
            match bundle.phase {
                Phase::Factorize if front.is_small() => work.tasks[Task::SmallFront.index()] += 1,
                Phase::Factorize => work.tasks[Task::Factorize { tiles, edge: bundle.is_edge(front) }.index()] += 1,
                Phase::Fused(next) => work.tasks[Task::Fused { applied: tiles, factorized: next.count() }.index()] += 1,
                Phase::Apply => {}
            }
            let columns = bundle.applied_columns(front.col_tiles() as u32).len() as u64;
            let apply = Task::Apply { tiles }.index();
            work.tasks[apply] += columns.div_ceil(APPLY_SPAN.into());
            work.applied_tiles[apply] += columns;
        }
        work
    }

    fn add(&mut self, other: &Self) {
        for index in 0..TASKS.len() {
            self.tasks[index] += other.tasks[index];
            self.applied_tiles[index] += other.applied_tiles[index];
        }
    }

    pub fn tasks(&self) -> u64 {
        self.tasks.iter().sum()
    }

    /// The name, number and flops of each type of task that occurs.
    pub fn by_task(&self, front: Front) -> impl Iterator<Item = Result<(&'static str, u64, Flops), Overflow>> {
        TASKS.iter().zip(self.tasks).zip(self.applied_tiles).filter(|&((_, count), _)| count > 0).map(
            move |((&(name, task), count), applied)| {
                let (size, times) = match task {
                    Task::Apply { .. } => (Front { cols: TILE as u64, ..front }, Checked::new(applied)),
                    _ => (front, Checked::new(count)),
                };
                let each = task.flops(size)?;
                Ok((
                    name,
                    count,
                    Flops { plain: (times * each.plain).get()?, weighted: (times * each.weighted).get()? },
                ))
            },
        )
    }

    pub fn flops(&self, front: Front) -> Result<Flops, Overflow> {
        self.by_task(front).try_fold(Flops::default(), |sum, task| {
            let (_, _, flops) = task?;
            Ok(Flops {
                plain: (Checked::new(sum.plain) + flops.plain).get()?,
                weighted: (Checked::new(sum.weighted) + flops.weighted).get()?,
            })
        })
    }
}

/// The number of launches and all their work. `each_launch` sees them in order.
pub fn walk(front: Front, mut schedule: Schedule, mut each_launch: impl FnMut(&Work)) -> (u64, Work) {
    let (mut launches, mut total) = (0, Work::default());
    while let Some(bundles) = schedule.next_launch() {
        let work = Work::of_launch(front, bundles);
        each_launch(&work);
        total.add(&work);
        launches += 1;
    }
    (launches, total)
}

/// Householder QR without tiles: 2 b a^2 - 2 a^3 / 3 for the shorter side a and the longer side b.
pub fn textbook_flops(front: Front) -> Result<u64, Overflow> {
    let (short, long) = (Checked::new(front.rows.min(front.cols)), front.rows.max(front.cols));
    ((short * short * long * 6 - short * short * short * 2) / 3).get()
}
