//! `--break-even`: a sparse layer against the dense one, and the density at which they cost the same.

use super::estimate::{Dimensions, Layer};
use super::plan::Planner;
use crate::cost::Overflow;
use crate::error::{Result, invalid};
use crate::family::conv::{Pins, Product, search};
use crate::ipu::ElementType;
use crate::plan::{Options, bisect};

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
    let forward = Product { groups, rows: batch, inner: in_channels, cols: out_channels };
    let products = [forward].into_iter().chain(forward.gradients().into_iter().filter(|_| planner.is_training));
    let options = Options { partials, ..planner.options };
    let mut dense = Dense { cycles: 0, partials, fits: true };
    for product in products {
        let problem = product
            .problem(planner.element)
            .map_err(|limit| invalid!("--break-even: the dense layer is out of range; {limit}"))?;
        let found = search(&problem, &options, &Pins::default()).map_err(|_| Overflow)?;
        let cost = found.to_cost(&problem, options.tiles);
        dense.partials = problem.partials(partials);
        dense.cycles += found.cost.cycles;
        dense.fits &= cost.temp_bytes + cost.tile_bytes <= options.target.tile_memory;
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
    let no_slower =
        if keeps_up(RATIO_STEPS) { RATIO_STEPS } else { bisect(1, RATIO_STEPS, |steps| !keeps_up(steps)) - 1 };
    Ok(BreakEven { dense, ratio: Some(ratio_at(no_slower)) })
}
