//! How far a model's time can be trusted: the note `modelled`, and the likely range of its rate.

use super::Run;
use super::rows::Row;
use crate::family::work::Work;
use crate::network::execution::Execution;
use crate::network::forward::Kind;
use crate::network::pipeline::{Outcome, Workload};
use crate::report::view::figures::whole_percent;
use crate::words::all_of;

/// From this share of the cycles on, work that no run checks makes the median error meaningless.
const LARGE_SHARE: f64 = 0.1;

/// The chips' cycles are likely to lie between these multiples of ours.
const USUAL_RANGE: [f64; 2] = [1.15, 0.9];
const WIDE_RANGE: [f64; 2] = [1.4, 0.7];

/// The name of the row's work, if no published run checks such work.
fn unchecked_work(row: &Row) -> Option<&'static str> {
    match row.work {
        _ if row.kind == Kind::Recurrent => Some("recurrent layers"),
        Work::Conv(layer) if layer.groups > 1 && layer.groups == layer.in_channels => Some("depthwise convolutions"),
        // The gradient of an embedding is a scatter too, and every run of training has one.
        Work::Scatter { .. } if !row.name.ends_with("/gradient") => Some("scatters"),
        _ => (row.operator.is_none() && row.name.starts_with("expert-")).then_some("experts"),
    }
}

/// Graphcore's programs that split layers or stream weights are written by hand, in PopXL.
pub fn needs_popxl(execution: &Execution) -> bool {
    execution.task.width > 1 || execution.streams_weights()
}

/// The slowest and the fastest step that are likely.
pub fn likely_cycles(workload: &Workload, execution: &Execution, outcome: &Outcome) -> [u64; 2] {
    let range = if execution.task.generate.is_some() || needs_popxl(execution) { WIDE_RANGE } else { USUAL_RANGE };
    let chips_cycles = outcome.timing.cycles().unwrap_or(u64::MAX) as f64;
    let step = |multiple: f64| workload.with_the_hosts_work((multiple * chips_cycles).round() as u128, execution);
    range.map(|multiple| step(multiple).try_into().unwrap_or(u64::MAX))
}

impl Run<'_> {
    pub fn trust(&self, rows: &[Row]) -> String {
        let mut unchecked: Vec<&str> = rows.iter().filter_map(unchecked_work).collect();
        unchecked.sort_unstable();
        unchecked.dedup();
        let total: u64 = rows.iter().map(|row| row.cycles).sum();
        let unchecked_cycles: u64 = rows.iter().filter(|row| unchecked_work(row).is_some()).map(|row| row.cycles).sum();
        let is_large = unchecked_cycles as f64 >= LARGE_SHARE * total as f64 && !unchecked.is_empty();
        let errors = if is_large {
            let share = whole_percent(unchecked_cycles, total);
            format!(
                "{share} of its time is in {}, and no published run confirms the time of such a network",
                all_of(&unchecked)
            )
        } else if needs_popxl(&self.execution) {
            "published runs, written by hand in PopXL, were from a quarter faster to a third slower than we say".into()
        } else if self.execution.task.generate.is_some() {
            "published runs were from 25% faster to 37% slower than we say".into()
        } else {
            "its median error on held-back runs is 7%".into()
        };
        let joint = if is_large { ";" } else { ", and" };
        let mut trust = format!(
            "this is our model, not PopLibs' figure; {errors}{joint} it counts none of the host's own work unless \
             --host-seconds or --loader-rate gives it"
        );
        if !unchecked.is_empty() && !is_large {
            trust += &format!("; no published run confirms the time of a network with {}", all_of(&unchecked));
        }
        if self.execution.task.generate.is_some() && self.workload.model.description.has_a_decoder {
            trust += "; no published run checks an encoder-decoder's generation";
        }
        if self.execution.task.generate.is_some() && self.execution.micro_batches > 1 {
            trust += "; no published run checks several requests in flight";
        }
        if self.workload.model.description.has_experts {
            trust += "; tokens are taken to be spread evenly over the experts";
        }
        trust
    }
}
