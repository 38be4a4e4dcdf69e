//! hmac, which makes each output as a dot product in the vector unit.
//!
//! ```text
//! clear the partials
//! for each group, inner grain and held grain, each worker:
//!     for each kernel position, and each of the worker's runs:
//!         for each position: a dot product over the inner grain
//! ```

use super::runs::RunLoop;
use super::{Floor, Grain, Method, Share, Vertex, density};
use crate::family::conv::problem::Problem;
use crate::ipu::ElementType::{self, Float, Half};
use crate::plan::splits::tight_splits;
use crate::plan::{WORKERS, gcd};

/// These three are in tile cycles, and the rest in a worker's own.
const PER_GROUP: u64 = 23;
const PER_INNER_GRAIN: u64 = 15;
const PER_HELD_GRAIN: u64 = 10;
const WORKER_SETUP: u64 = 16;

struct Loops {
    /// In tile cycles.
    setup: u64,
    per_kernel_position: u64,
    per_run: u64,
    /// Besides the dot product.
    per_position: u64,
}

struct DotProduct {
    /// Over whole vectors, each of which takes a cycle.
    vector_setup: u64,
    scalar_setup: u64,
    per_scalar: u64,
}

#[rustfmt::skip]
fn loops(vertex: &Vertex, is_pointwise: bool) -> Loops {
    match (vertex.element(), vertex.partials) {
        (Float, _)        => Loops { setup: 112, per_kernel_position: 16, per_run: 19, per_position: 7 },
        (_, Half)         => Loops { setup: 161, per_kernel_position: 10, per_run: 19, per_position: 7 },
        _ if is_pointwise => Loops { setup: 199, per_kernel_position: 1,  per_run: 14, per_position: 2 },
        _                 => Loops { setup: 119, per_kernel_position: 10, per_run: 19, per_position: 7 },
    }
}

#[rustfmt::skip]
fn dot_product_cycles(vertex: &Vertex) -> u64 {
    let dot = match (vertex.element(), vertex.partials) {
        (Float, _) => DotProduct { vector_setup: 7,  scalar_setup: 8,  per_scalar: 2 },
        (_, Half)  => DotProduct { vector_setup: 10, scalar_setup: 12, per_scalar: 1 },
        _          => DotProduct { vector_setup: 6,  scalar_setup: 7,  per_scalar: 1 },
    };
    let inner = vertex.grain.inner;
    match [vertex.operands.lanes(), vertex.element().lanes()].into_iter().find(|&lanes| inner.is_multiple_of(lanes)) {
        Some(lanes) => dot.vector_setup + inner / lanes,
        None => dot.scalar_setup + dot.per_scalar * inner,
    }
}

pub fn variants(problem: &Problem, partials: ElementType) -> impl Iterator<Item = Vertex> {
    let word = problem.element().half_or(2, 1);
    tight_splits(problem.inner.div_ceil(word)).map(move |words| {
        let grain = Grain { groups: 1, inner: word * words, held: partials.half_or(2, 1) };
        Vertex::on_vector_unit(Method::Hmac, problem, partials, grain)
    })
}

pub fn cycles(vertex: &Vertex, problem: &Problem, share: &Share) -> u64 {
    let is_pointwise = share.is_pointwise(problem);
    let loops = loops(vertex, is_pointwise);
    let run = RunLoop::plain(loops.per_run, loops.per_position + dot_product_cycles(vertex));
    let lines = share.images * share.height.div_ceil(problem.rows.input.step);
    let length = share.length.div_ceil(problem.cols.input.step);
    // The slowest worker has its whole lines, and one shorter run made of pieces of the lines that are left.
    let common = gcd(WORKERS, lines % WORKERS);
    let pieces_per_line = WORKERS / common;
    let short_run = match lines % WORKERS / common {
        0 => 0,
        pieces => run.over(pieces * (length + pieces_per_line - 1) / pieces_per_line),
    };
    let runs = lines / WORKERS * run.over(length) + short_run;
    let worker = WORKER_SETUP + share.taps * problem.width() * (loops.per_kernel_position + runs);
    let inner_grain = PER_INNER_GRAIN + share.held_grains * (PER_HELD_GRAIN + WORKERS * worker);
    let overwrites = is_pointwise && (vertex.element(), vertex.partials) == (Half, Float) && share.inner_grains == 1;
    let clearing = if overwrites { 0 } else { vertex.clearing_cycles(share, lines * share.length) };
    loops.setup + clearing + share.group_grains * (PER_GROUP + share.inner_grains * inner_grain)
}

pub fn floor(vertex: &Vertex, problem: &Problem) -> Floor {
    let quickest = loops(vertex, problem.can_be_pointwise());
    // With several kernel rows, a pass is only a part of a worker's turn.
    let per_turn = if problem.rows.kernel.size == 1 { PER_HELD_GRAIN + WORKERS * WORKER_SETUP } else { 0 };
    Floor {
        fixed: quickest.setup.min(loops(vertex, false).setup) + PER_GROUP + PER_INNER_GRAIN,
        per_pass: per_turn + WORKERS * problem.width() * (quickest.per_kernel_position + quickest.per_run),
        per_position: problem.width() * (quickest.per_position + dot_product_cycles(vertex)),
        density: density(problem),
        least_positions: WORKERS,
    }
}
