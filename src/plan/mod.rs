//! What PopLibs' planners have in common.

pub mod partial_sum;
pub mod splits;
pub mod window;

use crate::ipu::ElementType::{self, Half};
use crate::ipu::Target;

pub const WORKERS: u64 = crate::ipu::WORKERS as u64;
pub const FEWEST_MATRIX_UNITS: u64 = 8;

/// What a caller lets a planner use.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Options {
    pub target: Target,
    pub tiles: u64,
    pub partials: ElementType,
    pub memory_proportion: f64,
}

/// Only a Mk2 has 16, and only where the partials are of the inputs' type.
pub fn matrix_units(target: &Target, input: ElementType, partials: ElementType) -> u64 {
    if input == partials { target.matrix_flops_half / (2 * Half.lanes()) } else { FEWEST_MATRIX_UNITS }
}

/// Casting a tile's elements, of which a worker takes `lanes` at once.
pub fn cast_cycles(elems: u64, lanes: u64) -> u64 {
    const WORKER_SETUP: u64 = 26;
    WORKERS * (WORKER_SETUP + elems.div_ceil(WORKERS * lanes))
}

/// The first value above `failing` that bisection finds to pass. Neither end is tried: `passing` is taken to pass.
pub fn bisect(mut failing: u64, mut passing: u64, mut passes: impl FnMut(u64) -> bool) -> u64 {
    while passing - failing > 1 {
        let middle = failing.midpoint(passing);
        if passes(middle) {
            passing = middle;
        } else {
            failing = middle;
        }
    }
    passing
}

pub fn gcd(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { gcd(other, one % other) }
}
