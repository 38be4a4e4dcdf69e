//! Tasks and flops, added up from the bundles without a task list.

use std::ops::AddAssign;

use super::schedule::{APPLY_SPAN, Bundle, Phase, Schedule};
use super::stair::Staircase;
use super::task::{Flops, TASKS, Task};
use super::{Front, TILE};
use crate::cost::{Checked, Overflow};
use crate::error::Result;

/// The work of one launch or of many. The limit on tiles keeps these counts far below 2^64.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Work {
    /// By [`Task::index`].
    tasks: [u64; TASKS.len()],
    /// The column tiles that those tasks cover, for the applies.
    applied_tiles: [u64; TASKS.len()],
    small_front_flops: u64,
}

impl Work {
    pub fn of_assembly(task: Task, count: u64) -> Self {
        let mut work = Self::default();
        work.tasks[task.index()] = count;
        work
    }

    pub fn of_small_front(front: Front) -> Result<Self, Overflow> {
        let mut work = Self { small_front_flops: Task::SmallFront.flops(front)?.plain, ..Self::default() };
        work.tasks[Task::SmallFront.index()] = 1;
        Ok(work)
    }

    fn of_bundles(front: Front, bundles: &[Bundle]) -> Self {
        let mut work = Self::default();
        for bundle in bundles {
            let tiles = bundle.tiles.count();
            match bundle.phase {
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

    pub fn tasks(&self) -> u64 {
        self.tasks.iter().sum()
    }

    /// The name and number of each type of task that occurs.
    pub fn task_counts(&self) -> impl Iterator<Item = (&'static str, u64)> {
        TASKS.iter().map(|&(name, _)| name).zip(self.tasks).filter(|&(_, count)| count > 0)
    }

    pub fn flops(&self) -> Result<Flops, Overflow> {
        let (mut plain, mut weighted) = (Checked::new(self.small_front_flops), Checked::new(self.small_front_flops));
        for (index, &(_, task)) in TASKS.iter().enumerate().filter(|&(index, _)| self.tasks[index] > 0) {
            let times = match task {
                Task::SmallFront => continue,
                Task::Apply { .. } => self.applied_tiles[index],
                _ => self.tasks[index],
            };
            let each = task.flops(Front { rows: 0, cols: TILE as u64 })?;
            plain = plain + Checked::new(each.plain) * times;
            weighted = weighted + Checked::new(each.weighted) * times;
        }
        Ok(Flops { plain: plain.get()?, weighted: weighted.get()? })
    }
}

impl AddAssign<&Self> for Work {
    fn add_assign(&mut self, other: &Self) {
        for index in 0..TASKS.len() {
            self.tasks[index] += other.tasks[index];
            self.applied_tiles[index] += other.applied_tiles[index];
        }
        self.small_front_flops += other.small_front_flops;
    }
}

/// What a factorization comes to.
#[derive(Debug, Default)]
pub struct Totals {
    pub launches: u64,
    pub work: Work,
    pub householder_flops: u64,
    /// Only if the launches are to be listed.
    pub each_launch: Vec<Work>,
}

impl Totals {
    pub fn of_front(staircase: Staircase<'_>, pipelined: bool, lists_launches: bool) -> Result<Self> {
        let mut totals = Self { householder_flops: staircase.householder_flops()?, ..Self::default() };
        let mut add_launch = |work: Work| {
            totals.launches += 1;
            totals.work += &work;
            totals.each_launch.extend(lists_launches.then_some(work));
        };
        let front = staircase.front;
        if front.is_small() {
            add_launch(Work::of_small_front(front)?);
        } else {
            let mut schedule = Schedule::new(staircase, pipelined)?;
            while let Some(bundles) = schedule.next_launch() {
                add_launch(Work::of_bundles(front, bundles));
            }
        }
        Ok(totals)
    }
}

/// Householder QR without tiles: 2 b a^2 - 2 a^3 / 3 for the shorter side a and the longer side b.
pub fn textbook_flops(front: Front) -> Result<u64, Overflow> {
    let (short, long) = (Checked::new(front.rows.min(front.cols)), front.rows.max(front.cols));
    ((short * short * long * 6 - short * short * short * 2) / 3).get()
}
