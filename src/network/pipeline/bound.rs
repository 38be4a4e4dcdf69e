//! Tells that a model does not fit, or is too slow, without planning all of it, which is what takes the time.

use std::cmp::Reverse;

use super::priced::Workload;
use super::workloads::Workloads;
use crate::error::Result;
use crate::family::work::Work;
use crate::network::execution::Execution;
use crate::ops::Prospect;

/// The plans of this many operations nearly always settle it.
const FULLEST_OPERATIONS: usize = 2;

/// `most_cycles` is a budget that a forward pass alone must keep to.
pub fn prospect(workloads: &Workloads<'_>, execution: Execution, most_cycles: f64) -> Result<Prospect> {
    let with_plans = |planned: &[Work]| workloads.partly_priced(&execution, planned);
    let may_fit = |workload: &Workload| workload.may_fit(Execution { streaming_memory: u64::MAX, ..execution });
    let is_too_slow = |workload: &Workload| workload.pass.forward_cycles as f64 > most_cycles;
    let unplanned = with_plans(&[])?;
    if !may_fit(&unplanned) {
        return Ok(Prospect::TooLarge);
    } else if is_too_slow(&unplanned) {
        return Ok(Prospect::Fails);
    }
    let mut products = Vec::new();
    for block in &unplanned.network().blocks {
        for (operation, footprint) in block.operations.iter().zip(&block.footprint.operations) {
            products.extend(
                operation
                    .forward
                    .iter()
                    .find(|used| used.work.is_planned())
                    .map(|used| (footprint.live_bytes, used.work)),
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
