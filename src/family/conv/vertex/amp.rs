//! amp, which holds a block of weights in the matrix units and streams positions past it.
//!
//! A plain matrix product has a kernel of its own:
//!
//! ```text
//! for each group, inner grain and held grain:
//!     for each set of units in the held grain: load the units, and the workers stream their positions
//! ```
//!
//! The first inner grain overwrites the partials. Everything else takes the windowed kernel:
//!
//! ```text
//! clear the partials
//! for each group, inner grain and held grain:
//!     for each stack of kernel rows, and each kernel column:
//!         for each set of units in the held grain: load the units, and the workers stream their runs
//! ```

use super::runs::{RunLoop, deal};
use super::{Floor, Grain, Method, Share, Vertex, density, unit_depth};
use crate::family::conv::axis::Axis;
use crate::family::conv::problem::Problem;
use crate::ipu::ElementType::{self, Float, Half, Quarter};
use crate::ipu::Target;
use crate::plan::{FEWEST_MATRIX_UNITS, WORKERS, gcd, matrix_units};

const MOST_UNITS: u64 = 16;
const LOAD_CYCLES_PER_UNIT: u64 = 4;

/// The kernels differ by their types.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kernel {
    Float,
    /// Half partials on eight units.
    Narrow,
    /// Any other for halves.
    Wide,
    Quarter,
}

impl Kernel {
    fn of(vertex: &Vertex) -> Self {
        match vertex.operands {
            Float => Self::Float,
            Quarter => Self::Quarter,
            _ if vertex.partials == Half && vertex.units == FEWEST_MATRIX_UNITS => Self::Narrow,
            _ => Self::Wide,
        }
    }
}

pub fn variants(target: &Target, problem: &Problem, partials: ElementType) -> Vec<Vertex> {
    let operands = problem.operands;
    let depth = unit_depth(operands);
    let mut vertices = Vec::new();
    for inner in [depth, depth / 2, depth / 4] {
        // A sum that is done in one pass has no need of wide partials.
        let is_one_pass = problem.has_unit_kernel() && problem.inner.next_multiple_of(inner) == depth;
        let can_narrow = is_one_pass && (operands, partials) == (Half, Float);
        for partials in [partials].into_iter().chain(can_narrow.then_some(Half)) {
            let available = matrix_units(target, problem.element(), partials);
            let narrow = (operands != Quarter).then_some((FEWEST_MATRIX_UNITS, FEWEST_MATRIX_UNITS));
            let wide = (available == MOST_UNITS || operands == Half).then_some((available, MOST_UNITS));
            for (units, held) in narrow.into_iter().chain(wide) {
                let tap_grain = if inner == depth { 1 } else { depth * units / (available * inner) };
                let grain = Grain { groups: 1, inner, held };
                vertices.push(Vertex { method: Method::Amp, operands, partials, grain, units, tap_grain });
            }
        }
    }
    vertices
}

/// One inner grain of the pointwise kernel, in tile cycles.
struct InnerGrain {
    setup: u64,
    per_held_grain: u64,
    /// Besides loading the units.
    per_pass: u64,
    run: RunLoop,
}

struct Pointwise {
    setup: u64,
    per_group: u64,
    first: InnerGrain,
    later: InnerGrain,
}

const POINTWISE_SUPERVISOR: u64 = 14;

#[rustfmt::skip]
fn pointwise(vertex: &Vertex) -> &'static Pointwise {
    const fn grain(setup: u64, per_held_grain: u64, per_pass: u64, short_runs: &'static [u64], run_setup: u64, per_position: u64) -> InnerGrain {
        InnerGrain { setup, per_held_grain, per_pass, run: RunLoop { short_runs, setup: run_setup, per_position } }
    }
    //                                            setup  held  pass  short runs  run  position
    const FLOAT_ON_8: Pointwise = Pointwise {
        setup: 50, per_group: 0,     first: grain(24,    18,   7,    &[53, 56],  24,  12),
                                     later: grain(15,    19,   6,    &[47, 46],  22,  8) };
    const FLOAT_ON_16: Pointwise = Pointwise {
                                     first: grain(24,    18,   7,    &[57, 64],  24,  16), ..FLOAT_ON_8 };
    const NARROW: Pointwise = Pointwise {
        setup: 50, per_group: 0,     first: grain(23,    19,   7,    &[43, 46],  31,  6),
                                     later: grain(16,    19,   6,    &[39, 40],  29,  4) };
    const WIDE: Pointwise = Pointwise {
        setup: 74, per_group: 0,     first: grain(42,    18,   7,    &[25, 34],  18,  4),
                                     later: grain(33,    19,   6,    &[26, 35],  19,  4) };
    const QUARTER: Pointwise = Pointwise {
        setup: 46, per_group: 21,    first: grain(0,     177,  0,    &[30, 35],  27,  4),
                                     later: grain(0,     108,  0,    &[35, 40],  32,  4) };
    match Kernel::of(vertex) {
        Kernel::Float if vertex.units == MOST_UNITS => &FLOAT_ON_16,
        Kernel::Float => &FLOAT_ON_8,
        Kernel::Narrow => &NARROW,
        Kernel::Wide => &WIDE,
        Kernel::Quarter => &QUARTER,
    }
}

/// In tile cycles.
struct Windowed {
    setup: u64,
    per_group: u64,
    /// Once in each group.
    per_held_grain: u64,
    per_inner_grain: u64,
    per_pair_of_grains: u64,
    per_stack: u64,
    per_kernel_col: u64,
    /// Besides loading the units.
    per_pass: u64,
    run: RunLoop,
}

const WINDOWED_SUPERVISOR: u64 = 9;

fn windowed(vertex: &Vertex) -> Windowed {
    const WORKER_SETUP: u64 = 17;
    let (short_runs, setup, per_position): (&[u64], _, _) = match Kernel::of(vertex) {
        Kernel::Float => (&[27, 38], 15, 8),
        Kernel::Narrow => (&[23, 27], 16, 4),
        Kernel::Wide => (&[23, 28], 16, 4),
        Kernel::Quarter => (&[34, 39], 31, 4),
    };
    let run = RunLoop { short_runs, setup, per_position };
    if vertex.is_quarter() {
        return Windowed {
            setup: 83,
            per_group: 37,
            per_held_grain: 58,
            per_inner_grain: 0,
            per_pair_of_grains: 61,
            per_stack: 178,
            per_kernel_col: 130,
            per_pass: 0,
            run,
        };
    }
    let reload = match vertex.stack() {
        1 => 18,
        2 => 49,
        _ => 63,
    };
    let for_half_partials = vertex.partials.half_or(WORKERS, 0);
    Windowed {
        setup: 212 + for_half_partials,
        per_group: 17,
        per_held_grain: 23,
        per_inner_grain: 14,
        per_pair_of_grains: 14,
        per_stack: 14,
        per_kernel_col: 12,
        per_pass: reload + WORKERS * WORKER_SETUP + for_half_partials,
        run,
    }
}

fn passes_per_grain(vertex: &Vertex) -> u64 {
    if vertex.grain.held == vertex.units { 1 } else { 2 }
}

fn load_cycles(vertex: &Vertex) -> u64 {
    LOAD_CYCLES_PER_UNIT * vertex.units
}

pub fn cycles(vertex: &Vertex, problem: &Problem, share: &Share) -> u64 {
    if vertex.stack() == 1 && share.is_pointwise(problem) {
        pointwise_cycles(vertex, share)
    } else {
        windowed_cycles(vertex, problem, share)
    }
}

fn pointwise_cycles(vertex: &Vertex, share: &Share) -> u64 {
    // The quarter kernel starts a worker that has no positions too.
    const IDLE_QUARTER_WORKER: u64 = 17;
    let inner_grain = |loops: &InnerGrain| {
        let mut workers = deal(1, share.length, |positions| loops.run.over(positions));
        if vertex.is_quarter() {
            workers.least = workers.least.max(IDLE_QUARTER_WORKER);
        }
        let pass = loops.per_pass + load_cycles(vertex) + workers.cycles(POINTWISE_SUPERVISOR);
        loops.setup + share.held_grains * (loops.per_held_grain + passes_per_grain(vertex) * pass)
    };
    let loops = pointwise(vertex);
    let group = loops.per_group + inner_grain(&loops.first) + (share.inner_grains - 1) * inner_grain(&loops.later);
    loops.setup + share.group_grains * group
}

fn windowed_cycles(vertex: &Vertex, problem: &Problem, share: &Share) -> u64 {
    let loops = windowed(vertex);
    // Where the input has zeros between its values, a kernel position reaches only some of the outputs.
    let reached = |axis: &Axis, outputs: u64| match axis.input.step {
        1 => outputs,
        step => outputs.div_ceil(step / gcd(step, axis.output.step)),
    };
    let lines = share.images * reached(&problem.rows, share.height);
    let workers = deal(lines, reached(&problem.cols, share.length), |positions| loops.run.over(positions));
    let pass = loops.per_pass + load_cycles(vertex) + workers.cycles(WINDOWED_SUPERVISOR);
    let stack = loops.per_stack + problem.width() * (loops.per_kernel_col + passes_per_grain(vertex) * pass);
    let pair_of_grains = loops.per_pair_of_grains + share.taps.div_ceil(vertex.stack()) * stack;
    let inner_grain = loops.per_inner_grain + share.held_grains * pair_of_grains;
    let group = loops.per_group + share.held_grains * loops.per_held_grain + share.inner_grains * inner_grain;
    loops.setup + vertex.clearing_cycles(share, share.positions()) + share.group_grains * group
}

pub fn floor(vertex: &Vertex, problem: &Problem) -> Floor {
    let passes = passes_per_grain(vertex);
    let loops = windowed(vertex);
    let per_position = loops.run.per_position;
    let pass = loops.per_pass + load_cycles(vertex) + WORKERS * loops.run.least_setup();
    let mut floor = Floor {
        fixed: loops.setup,
        per_pass: loops.per_stack + problem.width() * (loops.per_kernel_col + passes * pass),
        per_position: problem.width() * passes * per_position,
        density: density(problem),
        least_positions: WORKERS,
    };
    if vertex.stack() == 1 && problem.can_be_pointwise() {
        let Pointwise { setup, first, later, .. } = pointwise(vertex);
        for grain in [first, later] {
            let run = RunLoop { per_position, ..grain.run };
            let pass = grain.per_pass + load_cycles(vertex) + WORKERS * run.least_setup();
            floor.per_pass = floor.per_pass.min(grain.per_held_grain + passes * pass);
        }
        floor.fixed = floor.fixed.min(*setup);
    }
    floor
}
