//! The outer product, for work with nothing to sum.
//!
//! ```text
//! each worker, for each group and held grain:
//!     for each of its positions: multiply one value by a vector of weights
//! ```

use super::runs::RunLoop;
use super::{Floor, Grain, Method, Share, Vertex};
use crate::family::conv::axis::Axis;
use crate::family::conv::problem::Problem;
use crate::ipu::ElementType::{self, Quarter};
use crate::plan::WORKERS;

const WORKER_SETUP: u64 = 25;
const OF_HALVES: RunLoop = RunLoop::plain(10, 20);
const OF_FLOATS: RunLoop = RunLoop::plain(11, 14);

pub fn variant(problem: &Problem, partials: ElementType) -> Option<Vertex> {
    let is_dense =
        |axis: &Axis| !axis.input.is_flipped && axis.output.is_whole() && axis.input.step == 1 && axis.output.step == 1;
    let element = problem.operands;
    let needs_no_wide_partials = partials == element || (problem.inner == 1 && problem.has_unit_kernel());
    let suits = element != Quarter && problem.width() == 1 && problem.axes().into_iter().all(is_dense);
    let grain = Grain { groups: 1, inner: 1, held: element.lanes() };
    (suits && needs_no_wide_partials).then(|| Vertex::on_vector_unit(Method::OuterProduct, problem, element, grain))
}

pub fn cycles(vertex: &Vertex, share: &Share) -> u64 {
    let run = vertex.operands.half_or(OF_HALVES, OF_FLOATS).over(share.length.div_ceil(WORKERS));
    WORKERS * (WORKER_SETUP + share.group_grains * share.held_grains * run)
}

pub fn floor(vertex: &Vertex) -> Floor {
    let run = vertex.operands.half_or(OF_HALVES, OF_FLOATS);
    Floor {
        fixed: WORKERS * WORKER_SETUP,
        per_pass: WORKERS * run.setup,
        per_position: run.per_position,
        density: 1.0,
        least_positions: WORKERS,
    }
}
