//! vmac, which multiplies several groups side by side in the vector unit.
//!
//! ```text
//! for each grain of groups:
//!     zero each worker's own partials
//!     for each inner channel and kernel row, each worker:
//!         for each of its positions: go along the kernel's columns
//!     merge the workers' partials
//! ```

use super::runs::RunLoop;
use super::{Floor, Grain, Method, Share, Vertex};
use crate::family::conv::problem::Problem;
use crate::ipu::ElementType::{self, Float, Half};
use crate::plan::{WORKERS, gcd};

/// In tile cycles.
const PER_GROUP_GRAIN: u64 = 36;
const PER_INNER_CHANNEL: u64 = 24;

struct Loops {
    /// These three are in tile cycles.
    setup: u64,
    merge_setup: u64,
    /// Divided by the grain of the groups.
    merge_per_position: u64,
    worker_setup: u64,
    /// One position, over some of the kernel's columns.
    position: RunLoop,
}

#[rustfmt::skip]
fn loops(vertex: &Vertex) -> Loops {
    let for_half_partials = |worker_setup, position| Loops { setup: 100, merge_setup: 10, merge_per_position: 12, worker_setup, position };
    match (vertex.partials, vertex.grain.groups) {
        (Float, _) => Loops { setup: 101, merge_setup: 9, merge_per_position: 19, worker_setup: 19, position: RunLoop::plain(13, 2) },
        (_, 4)     => for_half_partials(18, RunLoop::plain(11, 2)),
        (_, 8)     => for_half_partials(13, RunLoop::plain(22, 3)),
        _          => for_half_partials(25, RunLoop::plain(44, 6)),
    }
}

pub fn variants(problem: &Problem, partials: ElementType) -> impl Iterator<Item = Vertex> {
    let group_grains: &[u64] = match (problem.element(), partials) {
        (Half, Half) => &[4, 8, 16],
        (Half, _) => &[4],
        _ => &[],
    };
    let grain = |groups| Grain { groups, inner: 1, held: 1 };
    group_grains.iter().map(move |&groups| Vertex::on_vector_unit(Method::Vmac, problem, partials, grain(groups)))
}

pub fn cycles(vertex: &Vertex, problem: &Problem, share: &Share) -> u64 {
    let loops = loops(vertex);
    let positions = share.positions();
    let area = share.height * share.length;
    // The positions that are left over are cut along the kernel's columns, so that every worker gets as many pieces.
    let common = gcd(WORKERS, positions % WORKERS);
    let pieces = positions % WORKERS / common;
    let piece = loops.position.over((problem.width() * common).div_ceil(WORKERS));
    let kernel_row = positions / WORKERS * loops.position.over(problem.width()) + pieces * piece;
    let worker = loops.worker_setup + share.taps * kernel_row;
    let merging = loops.merge_setup + loops.merge_per_position * area.div_ceil(WORKERS) / vertex.grain.groups;
    let zeroing = area.div_ceil(vertex.partials.lanes());
    let channels = share.inner_grains * (PER_INNER_CHANNEL + WORKERS * worker);
    loops.setup + share.group_grains * (PER_GROUP_GRAIN + zeroing + merging + channels)
}

pub fn floor(vertex: &Vertex, problem: &Problem) -> Floor {
    let loops = loops(vertex);
    // With several kernel rows, a pass is only a part of a worker's turn.
    let per_turn = if problem.rows.kernel.size == 1 { PER_INNER_CHANNEL + WORKERS * loops.worker_setup } else { 0 };
    Floor {
        fixed: loops.setup + PER_GROUP_GRAIN + loops.merge_setup,
        per_pass: per_turn,
        per_position: loops.position.over(problem.width()),
        density: 1.0,
        least_positions: 0,
    }
}
