//! slic, which slides a window of four kernel columns along the input, in chains of matrix units.
//!
//! ```text
//! for each grain of groups:
//!     for each block, which is a kernel row's next four columns:
//!         load the block, and the workers sweep their runs
//! ```
//!
//! The first sweep overwrites the partials.

use super::runs::{RunLoop, deal};
use super::{Floor, Grain, Method, Share, Vertex};
use crate::family::conv::axis::Axis;
use crate::family::conv::problem::Problem;
use crate::ipu::ElementType::{self, Float, Half, Quarter};
use crate::ipu::Target;
use crate::plan::{FEWEST_MATRIX_UNITS, WORKERS, matrix_units};

pub const WINDOW: u64 = 4;
pub const PRODUCTS_PER_INNER: u64 = 8;
const LONGEST_STRIDE: u64 = 2;
const MOST_CHAINS: u64 = 4;
/// A later sweep is repeated for every this many groups in the grain.
const GROUPS_PER_SWEEP: u64 = 4;

pub fn variants(target: &Target, problem: &Problem, partials: ElementType) -> Vec<Vertex> {
    let slides = |axis: &Axis| !axis.input.is_flipped && !axis.kernel.is_flipped && axis.kernel.step == 1;
    if !problem.axes().into_iter().all(slides) || problem.cols.output.step > LONGEST_STRIDE {
        return Vec::new();
    }
    // The groups and the channels of each grain, and the numbers of chains.
    let (grains, chains): (&[(u64, u64)], &[u64]) = match problem.operands {
        Float => (&[], &[]),
        Quarter => (&[(1, 8)], &[4]),
        _ if matrix_units(target, Half, partials) == FEWEST_MATRIX_UNITS => (&[(1, 4), (2, 2), (4, 1)], &[2]),
        _ => (&[(1, 4), (2, 2), (4, 1), (8, 1), (16, 1)], &[2, 4]),
    };
    let of_grain = |&(groups, channels): &(u64, u64)| {
        let grain = Grain { groups, inner: channels, held: channels };
        let operands = problem.operands;
        chains.iter().map(move |&units| Vertex { method: Method::Slic, operands, partials, grain, units, tap_grain: 1 })
    };
    grains.iter().flat_map(of_grain).collect()
}

/// One sweep, in a worker's own cycles but for its setup.
struct Sweep {
    setup: u64,
    worker_setup: u64,
    per_run: u64,
    /// A run goes along its row this often.
    repeats: u64,
    row: RunLoop,
    /// Taken off each row.
    saved: u64,
}

/// In tile cycles.
struct Loops {
    setup: u64,
    per_block: u64,
    per_group_grain: u64,
    /// In each grain of groups.
    per_position: u64,
    first: Sweep,
    later: Sweep,
}

fn half_loops(vertex: &Vertex, is_strided: bool) -> Loops {
    const STRIDED_ROW: RunLoop = RunLoop { short_runs: &[13, 15], setup: 9, per_position: 2 };
    const fn row(short_runs: &'static [u64], setup: u64) -> RunLoop {
        RunLoop { short_runs, setup, per_position: 1 }
    }
    // The kernel that keeps half partials on two chains has loops of its own.
    let is_narrow = vertex.units == 2 && vertex.partials == Half;
    let narrow_or = |narrow: u64, otherwise: u64| if is_narrow { narrow } else { otherwise };
    let (first_row, later_row) = match (is_strided, is_narrow) {
        (true, _) => (STRIDED_ROW, STRIDED_ROW),
        (false, true) => (row(&[13, 15, 16, 17, 18], 10), row(&[13, 19, 20, 21, 22], 13)),
        (false, false) => (row(&[13, 15, 16, 17], 10), row(&[13, 19, 20, 21], 10)),
    };
    let per_block = match vertex.grain.groups {
        1 => narrow_or(56, 60),
        2 => narrow_or(131, 135),
        4 => narrow_or(119, 123),
        8 => 276,
        _ => 536,
    };
    let (group_setup, worker_group_setup) = if vertex.grain.groups > GROUPS_PER_SWEEP { (8, 4) } else { (0, 0) };
    let later = Sweep {
        setup: 0,
        worker_setup: narrow_or(19, 17) + worker_group_setup,
        per_run: narrow_or(9, 10) + vertex.partials.half_or(0, 3),
        repeats: MOST_CHAINS / vertex.units,
        row: later_row,
        saved: vertex.partials.half_or(0, 1),
    };
    Loops {
        setup: narrow_or(15, 18),
        per_block,
        per_group_grain: narrow_or(20, 21) + group_setup,
        per_position: narrow_or(2, 0),
        first: Sweep { per_run: later.per_run + 1, row: first_row, ..later },
        later,
    }
}

#[rustfmt::skip]
fn quarter_loops(is_strided: bool) -> Loops {
    const STRIDED_ROW: RunLoop = RunLoop { short_runs: &[9, 12, 13, 15],  setup: 7,  per_position: 2 };
    const FIRST_ROW: RunLoop =   RunLoop { short_runs: &[11, 13, 17, 18], setup: 9,  per_position: 1 };
    const LATER_ROW: RunLoop =   RunLoop { short_runs: &[28, 30, 33, 33], setup: 25, per_position: 1 };
    let sweep = |setup, row| Sweep { setup, worker_setup: 20, per_run: 24, repeats: 2, row: if is_strided { STRIDED_ROW } else { row }, saved: 0 };
    Loops { setup: 43, per_block: 0, per_group_grain: 0, per_position: 0, first: sweep(215, FIRST_ROW), later: sweep(112, LATER_ROW) }
}

fn loops(vertex: &Vertex, problem: &Problem) -> Loops {
    let is_strided = problem.cols.output.step > 1;
    if vertex.is_quarter() { quarter_loops(is_strided) } else { half_loops(vertex, is_strided) }
}

pub fn cycles(vertex: &Vertex, problem: &Problem, share: &Share) -> u64 {
    let sweep_cycles = |sweep: &Sweep| {
        let run = |positions| sweep.per_run + sweep.repeats * (sweep.row.over(positions) - sweep.saved);
        sweep.setup + WORKERS * (sweep.worker_setup + deal(share.images * share.height, share.length, run).most)
    };
    let loops = loops(vertex, problem);
    let blocks = share.taps * problem.width().div_ceil(WINDOW);
    let later_sweeps = (blocks - 1) * vertex.grain.groups.div_ceil(GROUPS_PER_SWEEP);
    let sweeps = sweep_cycles(&loops.first) + later_sweeps * sweep_cycles(&loops.later);
    let group_grain = loops.per_group_grain + loops.per_position * share.positions() + sweeps;
    loops.setup + blocks * loops.per_block + share.group_grains * group_grain
}

pub fn floor(vertex: &Vertex, problem: &Problem) -> Floor {
    let least_cycles = |sweep: &Sweep| {
        let run = sweep.per_run + sweep.repeats * (sweep.row.least_setup() - sweep.saved);
        sweep.setup + WORKERS * (sweep.worker_setup + run)
    };
    let loops = loops(vertex, problem);
    let blocks = problem.width().div_ceil(WINDOW);
    Floor {
        fixed: loops.setup + blocks * loops.per_block + loops.per_group_grain,
        per_pass: blocks * least_cycles(&loops.first).min(least_cycles(&loops.later)),
        per_position: blocks * loops.first.repeats * loops.first.row.per_position,
        density: 1.0,
        least_positions: WORKERS,
    }
}
