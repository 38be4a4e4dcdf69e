//! `--break-even`: a sparse layer against the dense one, and the density at which they cost the same.

use super::estimate::{Dimensions, Layer};
use super::plan::Planner;
use crate::error::{Result, invalid};
use crate::family::matmul::problem::{Pins, Problem};
use crate::family::matmul::search::search;
use crate::ipu::ElementType;
use crate::ops::params::planning::Options;

/// The ratios that are tried are multiples of one over this.
pub const RATIO_STEPS: u64 = 1024;

pub struct BreakEven {
    pub dense: Dense,
    /// `None` if even the least is slower, or has no plan.
    pub ratio: Option<f64>,
}

/// The rival.
#[derive(Debug, Clone, Copy)]
pub struct Dense {
    pub cycles: u64,
    pub partials: ElementType,
    pub fits: bool,
}

fn dense(dimensions: Dimensions, planner: &Planner, partials: ElementType) -> Result<Dense> {
    let Dimensions { groups, out_channels, in_channels, batch, .. } = dimensions;
    let forward = Problem { element: planner.element, groups, rows: batch, inner: in_channels, cols: out_channels };
    if forward.products().is_none() {
        return Err(invalid!(
            "--break-even: the dense layer is out of range; a matmul has sides up to 2^24, and up to 2^44 products"
        ));
    }
    let products = [forward].into_iter().chain(forward.gradients().into_iter().filter(|_| planner.is_training));
    let options = Options { partials, ..planner.options };
    let mut dense = Dense { cycles: 0, partials: forward.partials(&options), fits: true };
    for product in products {
        let found =
            search(&product, &options, &Pins::default()).map_err(|rule| invalid!("--break-even: {}", rule.broken()))?;
        dense.cycles += found.cost.cycles;
        dense.fits &= found.cost.temp_bytes + product.bytes().div_ceil(options.tiles) <= options.target.tile_memory;
    }
    Ok(dense)
}

pub fn find(dimensions: Dimensions, planner: &Planner, dense_partials: ElementType) -> Result<BreakEven> {
    let dense = dense(dimensions, planner, dense_partials)?;
    let ratio_at = |steps: u64| steps as f64 / RATIO_STEPS as f64;
    let keeps_up = |steps: u64| {
        let found = Layer::with_ratio(dimensions, ratio_at(steps)).ok().and_then(|layer| planner.plan(&layer).ok());
        found.is_some_and(|found| found.cost.cycles <= dense.cycles)
    };
    if !keeps_up(1) {
        return Ok(BreakEven { dense, ratio: None });
    }
    let (mut no_slower, mut slower) = (if keeps_up(RATIO_STEPS) { RATIO_STEPS } else { 1 }, RATIO_STEPS);
    while slower - no_slower > 1 {
        let middle = no_slower.midpoint(slower);
        *(if keeps_up(middle) { &mut no_slower } else { &mut slower }) = middle;
    }
    Ok(BreakEven { dense, ratio: Some(ratio_at(no_slower)) })
}
