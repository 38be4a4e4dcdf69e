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

    /// The name and number of each type of task that occurs.
    pub fn task_counts(&self) -> impl Iterator<Item = (&'static str, u64)> {
        TASKS.iter().map(|&(name, _)| name).zip(self.tasks).filter(|&(_, count)| count > 0)
    }

    pub fn flops(&self, front: Front) -> Result<Flops, Overflow> {
        let (mut plain, mut weighted) = (Checked::new(0), Checked::new(0));
        for (index, &(_, task)) in TASKS.iter().enumerate().filter(|&(index, _)| self.tasks[index] > 0) {
            let (each, times) = match task {
                Task::Apply { .. } => (task.flops(Front { cols: TILE as u64, ..front })?, self.applied_tiles[index]),
                _ => (task.flops(front)?, self.tasks[index]),
            };
            plain = plain + Checked::new(each.plain) * times;
            weighted = weighted + Checked::new(each.weighted) * times;
        }
        Ok(Flops { plain: plain.get()?, weighted: weighted.get()? })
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
