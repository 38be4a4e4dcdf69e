//! Tells that a model does not fit, or is too slow, without planning all of it, which is what takes the time.

use std::cmp::Reverse;

use super::priced::Workload;
use super::settings::Settings;
use super::split::Splitter;
use crate::network::graph::Refused;
use crate::network::price::Pricer;
use crate::network::reader::Built;
use crate::network::work::Work;
use crate::ops::Prospect;

/// The plans of this many operations nearly always settle it.
const FULLEST_OPERATIONS: usize = 2;

/// A plan that is left out takes no time and no memory, so what is left is a lower bound. `most_cycles` is a budget that
/// a forward pass alone must keep to.
pub fn prospect(built: &Built, pricer: Pricer, settings: Settings, most_cycles: f64) -> Result<Prospect, Refused> {
    let with_plans = |planned: &[Work]| Workload::partly_planned(built, pricer, false, &|work| planned.contains(work));
    let may_fit = |workload: &Workload<'_>| Splitter::new(workload, settings).may_fit();
    let is_too_slow = |workload: &Workload<'_>| workload.pass.forward_cycles as f64 > most_cycles;
    let unplanned = with_plans(&[])?;
    if !may_fit(&unplanned) {
        return Ok(Prospect::TooLarge);
    } else if is_too_slow(&unplanned) {
        return Ok(Prospect::Fails);
    }
    let mut products = Vec::new();
    for block in &built.network.blocks {
        for (operation, footprint) in block.operations.iter().zip(&block.footprint.operations) {
            products.extend(
                operation.forward.iter().find(|used| used.work.is_planned()).map(|used| (footprint.live, used.work)),
            );
        }
    }
    products.sort_by_key(|&(live, _)| Reverse(live));
    products.dedup();
    let fullest: Vec<Work> = products.into_iter().take(FULLEST_OPERATIONS).map(|(_, work)| work).collect();
    for count in 1..=fullest.len() {
        let workload = with_plans(&fullest[..count])?;
        if !may_fit(&workload) || is_too_slow(&workload) {
            return Ok(Prospect::Fails);
        }
    }
    Ok(Prospect::MayPass)
}
