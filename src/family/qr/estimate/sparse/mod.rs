//! A sparse matrix as SPQR cuts it into a tree of fronts, and the engine's launches across those fronts.
//!
//! ```text
//! rows -> column order -> column tree and counts -> fronts -> each front's stair -> rounds
//! ```

mod column_tree;
mod fronts;
mod groups;
pub mod ordering;
mod rounds;
mod rows;
#[cfg(test)]
pub mod tests;
mod tree;

pub use fronts::SparseFront;
pub use rows::{OrderedRows, SparseRows};
pub use tree::{FrontTree, Fronts, Placement};

use super::stair::{Stair, Staircase};
use super::task::Task;
use super::totals::{Totals, Work};
use crate::error::Result;
use crate::estimate::Checked;
use rounds::Timetable;

/// The entries of A that one `s-assembly` task copies into a front.
const ENTRIES_PER_LOAD: u64 = 1536;
/// The rows and the columns of a block that one `pack-assembly` task copies into the parent.
const PACK_SIDE: u64 = 2024;

/// All the launches of a factorization, and the flops of each front.
pub fn totals(tree: &FrontTree<'_>, pipelined: bool, lists_launches: bool) -> Result<(Totals, Vec<u64>)> {
    let (mut all, mut householder_flops) = (Totals::default(), Checked::new(0));
    let (mut flops, mut launches, mut placement) = (Vec::new(), Vec::new(), Placement::default());
    for index in 0..tree.len() {
        let own = front_totals(tree, index, &mut placement, pipelined, false)?;
        all.work += &own.work;
        householder_flops = householder_flops + own.householder_flops;
        flops.push(own.work.flops()?.plain);
        launches.push(own.launches as u32);
    }
    all.householder_flops = householder_flops.get()?;

    // A round is a launch only if it has a task.
    let timetable = Timetable::new(tree, &launches);
    let mut is_launch = vec![false; timetable.rounds];
    let mut rounds = vec![Work::default(); if lists_launches { timetable.rounds } else { 0 }];
    for (index, turns) in timetable.turns.iter().enumerate() {
        for (round, assembly) in [(turns.load, loads(tree, index)), (turns.pack, packs(&tree[index]))] {
            is_launch[round] |= assembly.tasks() > 0;
            all.work += &assembly;
            if lists_launches {
                rounds[round] += &assembly;
            }
        }
        is_launch[turns.first_launch..][..launches[index] as usize].fill(true);
        if lists_launches {
            let own = front_totals(tree, index, &mut placement, pipelined, true)?;
            rounds[turns.first_launch..].iter_mut().zip(&own.each_launch).for_each(|(round, work)| *round += work);
        }
    }
    all.launches = is_launch.iter().filter(|&&is_launch| is_launch).count() as u64;
    rounds.retain(|work| work.tasks() > 0);
    Ok((Totals { each_launch: rounds, ..all }, flops))
}

fn front_totals(
    tree: &FrontTree<'_>,
    index: usize,
    placement: &mut Placement,
    pipelined: bool,
    lists_launches: bool,
) -> Result<Totals> {
    let front = tree[index].size();
    // The engine launches a small front even if it has no rows.
    if front.rows == 0 && tree[index].is_small() {
        let work = Work::of_small_front(front)?;
        return Ok(Totals { launches: 1, each_launch: vec![work.clone()], work, householder_flops: 0 });
    }
    placement.place(tree, index);
    Totals::of_front(Staircase::new(front, Stair::EachColumn(&placement.stair)), pipelined, lists_launches)
}

fn loads(tree: &FrontTree<'_>, index: usize) -> Work {
    let entries = tree.matrix.entries_starting_in(tree[index].pivots()) as u64;
    Work::of_assembly(Task::Assembly { packs: false }, entries.div_ceil(ENTRIES_PER_LOAD))
}

/// None for a root, whose block has no columns.
fn packs(front: &SparseFront) -> Work {
    let [down, across] = [front.block_rows().max(1), front.block_cols()].map(|side| (side as u64).div_ceil(PACK_SIDE));
    Work::of_assembly(Task::Assembly { packs: true }, down * across)
}
