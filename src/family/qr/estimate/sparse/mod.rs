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
use crate::cost::Checked;
use crate::error::{Result, invalid};
use crate::words::grouped;
use rounds::Timetable;

/// The entries of A that one `s-assembly` task copies into a front.
const ENTRIES_PER_LOAD: u64 = 1536;
/// The rows and the columns of a block that one `pack-assembly` task copies into the parent.
const PACK_SIDE: u64 = 2024;
/// A listed launch takes some hundreds of bytes.
const MOST_LISTED_LAUNCHES: u64 = 1_000_000;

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

    let timetable = Timetable::new(tree, &launches);
    let assemblies = |index: usize| {
        let turns = timetable.turns[index];
        [(turns.load, loads(tree, index)), (turns.pack, packs(&tree[index]))]
            .into_iter()
            .filter(|(_, work)| work.tasks() > 0)
    };
    // A round is a launch only if it has a task.
    let mut is_launch = vec![false; timetable.rounds];
    for (index, turns) in timetable.turns.iter().enumerate() {
        is_launch[turns.first_launch..][..launches[index] as usize].fill(true);
        for (round, assembly) in assemblies(index) {
            is_launch[round] = true;
            all.work += &assembly;
        }
    }
    let launch_rounds: Vec<usize> = (0..timetable.rounds).filter(|&round| is_launch[round]).collect();
    all.launches = launch_rounds.len() as u64;

    if lists_launches {
        if all.launches > MOST_LISTED_LAUNCHES {
            let (launches, most) = (grouped(all.launches), grouped(MOST_LISTED_LAUNCHES));
            return Err(invalid!(
                "--explain and --plot list at most {most} launches, and this matrix takes {launches}"
            ));
        }
        all.each_launch
            .try_reserve_exact(launch_rounds.len())
            .map_err(|_| invalid!("there is not enough memory to list the launches"))?;
        all.each_launch.resize(launch_rounds.len(), Work::default());
        for (index, turns) in timetable.turns.iter().enumerate() {
            let own = front_totals(tree, index, &mut placement, pipelined, true)?.each_launch;
            for (round, work) in (turns.first_launch..).zip(own).chain(assemblies(index)) {
                all.each_launch[launch_rounds.partition_point(|&earlier| earlier < round)] += &work;
            }
        }
    }
    Ok((all, flops))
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
