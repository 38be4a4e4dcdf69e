//! The engine's task types and their nominal flops.

use super::{Front, TILE};
use crate::cost::{Checked, Overflow};

/// The scheduler queues a fused task as if it were this many times its size...
const FUSED_WEIGHT: u64 = 10;
/// ...and an apply as if it were this many times smaller.
const APPLY_DISCOUNT: u64 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Task {
    /// `edge` marks a bundle that reaches past the matrix. It costs the same.
    Factorize {
        tiles: u8,
        edge: bool,
    },
    /// A whole front of at most 96 x 32.
    SmallFront,
    Apply {
        tiles: u8,
    },
    /// An apply to one column tile, then a factorize of that column tile.
    Fused {
        applied: u8,
        factorized: u8,
    },
    /// Copies a front's own rows into it, or `packs` its block into its parent. It computes nothing.
    Assembly {
        packs: bool,
    },
}

/// Every task by name, in the order of reports.
pub const TASKS: [(&str, Task); 17] = [
    ("factorize-3x1", Task::Factorize { tiles: 3, edge: false }),
    ("factorize-2x1", Task::Factorize { tiles: 2, edge: false }),
    ("factorize-1x1", Task::Factorize { tiles: 1, edge: false }),
    ("factorize-3x1e", Task::Factorize { tiles: 3, edge: true }),
    ("factorize-2x1e", Task::Factorize { tiles: 2, edge: true }),
    ("factorize-1x1e", Task::Factorize { tiles: 1, edge: true }),
    ("factorize-3x1w", Task::SmallFront),
    ("apply3", Task::Apply { tiles: 3 }),
    ("apply2", Task::Apply { tiles: 2 }),
    ("apply1", Task::Apply { tiles: 1 }),
    ("apply3-factorize3", Task::Fused { applied: 3, factorized: 3 }),
    ("apply3-factorize2", Task::Fused { applied: 3, factorized: 2 }),
    ("apply2-factorize3", Task::Fused { applied: 2, factorized: 3 }),
    ("apply2-factorize2", Task::Fused { applied: 2, factorized: 2 }),
    ("apply2-factorize1", Task::Fused { applied: 2, factorized: 1 }),
    ("s-assembly", Task::Assembly { packs: false }),
    ("pack-assembly", Task::Assembly { packs: true }),
];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Flops {
    pub plain: u64,
    /// The figure by which the engine orders the tasks of a launch.
    pub weighted: u64,
}

fn factorize_flops(tiles: u8) -> Checked {
    const PER_TILE: u64 = 99_328;
    const SAVED_ON_THE_TRIANGLE: u64 = 30_528;
    Checked::new(PER_TILE) * u64::from(tiles) - SAVED_ON_THE_TRIANGLE
}

fn apply_flops(tiles: u8, cols: u64) -> Checked {
    const PER_TILE_AND_COLUMN: u64 = 4096;
    const SAVED_PER_COLUMN: u64 = 928;
    (Checked::new(PER_TILE_AND_COLUMN) * u64::from(tiles) - SAVED_PER_COLUMN) * cols
}

/// The engine's closed form for a Householder step on each column.
fn small_front_flops(front: Front) -> Checked {
    let steps = Checked::new(front.rows.min(front.cols));
    let (rows, cols) = (Checked::new(front.rows), Checked::new(front.cols));
    let every_step_full =
        steps * (rows * cols * 4 + rows * 2 + cols * 5 + 8) + steps * (steps + 1) * (steps * 2 + 1) / 3;
    let shrinking = steps * (steps + 1) * (rows + cols * 2 + 2);
    let last_step = (rows - steps + 1) * (cols - steps) * 2;
    every_step_full - shrinking - last_step
}

impl Task {
    /// The task's place in [`TASKS`].
    #[inline]
    pub fn index(self) -> usize {
        match self {
            Self::Factorize { tiles, edge } => 3 - usize::from(tiles) + 3 * usize::from(edge),
            Self::SmallFront => 6,
            Self::Apply { tiles } => 10 - usize::from(tiles),
            Self::Fused { applied, factorized } => 10 + usize::from(2 * (3 - applied) + 3 - factorized),
            Self::Assembly { packs } => 15 + usize::from(packs),
        }
    }

    /// `size` is the small front, or has the columns of an apply; the other tasks have one size.
    pub fn flops(self, size: Front) -> Result<Flops, Overflow> {
        let plain = match self {
            Self::Factorize { tiles, .. } => factorize_flops(tiles),
            Self::SmallFront if size.rows == 0 => Checked::new(0),
            Self::SmallFront => small_front_flops(size),
            Self::Apply { tiles } => apply_flops(tiles, size.cols),
            Self::Fused { applied, factorized } => apply_flops(applied, TILE as u64) + factorize_flops(factorized),
            Self::Assembly { .. } => Checked::new(0),
        };
        let weighted = match self {
            Self::Apply { .. } => plain / APPLY_DISCOUNT,
            Self::Fused { .. } => plain * FUSED_WEIGHT,
            _ => plain,
        };
        Ok(Flops { plain: plain.get()?, weighted: weighted.get()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_index_finds_its_task() {
        assert!(TASKS.iter().all(|&(_, task)| TASKS[task.index()].1 == task));
    }
}
