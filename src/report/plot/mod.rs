//! `--plot`: what each kind of record, and a sweep, shows as SVG.

mod axis;
mod chart;
mod sweep;

pub use axis::Axis;
use chart::Chart;
pub use chart::Panel;
pub use sweep::sweep;

use super::{Record, view};
use crate::error::{Result, invalid};

/// What the record's family draws of its detail; or else a whole call's steps, the kernel's output, or any steps.
pub fn record(record: &Record) -> Result<String> {
    let steps = record.detail.steps();
    let is_a_call = steps.iter().any(|step| step.kind.is_some());
    let of_output = || record.output.as_ref().filter(|_| !is_a_call)?.plot(record);
    let panel = record.detail.plot().or_else(of_output).or_else(|| Panel::timeline(steps)).ok_or_else(|| {
        invalid!("--plot: there is no output to draw; use --sweep for curves, or --run if the kernel was skipped")
    })?;
    let panels = [panel].into_iter().chain(record.detail.second_plot()).collect();
    Chart { title: view::title(record), subtitle: view::parameters(record, &[]), panels }.to_svg()
}
