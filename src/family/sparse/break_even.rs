//! `--break-even`: a sparse layer against the dense one, and the density at which they cost the same.

use super::estimate::{Dimensions, Layer};
use super::plan::Planner;
use crate::error::{Result, invalid};
use crate::family::matmul::problem::{Pins, Problem};
use crate::family::matmul::search::search;

/// The ratios that are tried are multiples of one over this.
pub const RATIO_STEPS: u64 = 1024;

pub struct BreakEven {
    pub dense_cycles: u64,
    /// `None` if even the least is slower, or has no plan.
    pub ratio: Option<f64>,
}

fn dense_cycles(dimensions: Dimensions, planner: &Planner) -> Result<u64> {
    let Dimensions { groups, out_channels, in_channels, batch, .. } = dimensions;
    let forward = Problem { element: planner.element, groups, rows: batch, inner: in_channels, cols: out_channels };
    if forward.products().is_none() {
        return Err(invalid!(
            "--break-even: the dense layer is out of range; a matmul has sides up to 2^24, and up to 2^44 products"
        ));
    }
    let products = [forward].into_iter().chain(forward.gradients().into_iter().filter(|_| planner.is_training));
    let cycles = |product| search(&product, &planner.options, &Pins::default()).map(|found| found.cost.cycles);
    products.map(cycles).sum::<Result<u64, _>>().map_err(|rule| invalid!("--break-even: {}", rule.broken()))
}

pub fn find(dimensions: Dimensions, planner: &Planner) -> Result<BreakEven> {
    let dense_cycles = dense_cycles(dimensions, planner)?;
    let ratio_at = |steps: u64| steps as f64 / RATIO_STEPS as f64;
    let keeps_up = |steps: u64| {
        let found = Layer::with_ratio(dimensions, ratio_at(steps)).ok().and_then(|layer| planner.plan(&layer).ok());
        found.is_some_and(|found| found.cost.cycles <= dense_cycles)
    };
    if !keeps_up(1) {
        return Ok(BreakEven { dense_cycles, ratio: None });
    }
    let (mut no_slower, mut slower) = (if keeps_up(RATIO_STEPS) { RATIO_STEPS } else { 1 }, RATIO_STEPS);
    while slower - no_slower > 1 {
        let middle = no_slower.midpoint(slower);
        *(if keeps_up(middle) { &mut no_slower } else { &mut slower }) = middle;
    }
    Ok(BreakEven { dense_cycles, ratio: Some(ratio_at(no_slower)) })
}
