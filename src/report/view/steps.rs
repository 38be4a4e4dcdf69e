//! The steps of any cost that lists them.

use super::bars::{BAR_CELLS, bar};
use super::figures::percent;
use crate::cost::{Step, StepKind};
use crate::report::document::{Document, Grid, Holds};
use crate::words::grouped;

fn bar_of(step: &Step, total: u64) -> String {
    let solid = bar(step.cycles, total, BAR_CELLS);
    match step.kind {
        Some(StepKind::Sync) => "░".repeat(solid.chars().count()),
        Some(StepKind::Exchange) => "▒".repeat(solid.chars().count()),
        Some(StepKind::Compute) | None => solid,
    }
}

/// One step of no particular kind would only repeat the total, so it is not shown.
pub fn show(document: &mut Document, steps: &[Step]) {
    if matches!(steps, [] | [Step { kind: None, .. }]) {
        return;
    }
    let total = steps.iter().map(|step| step.cycles).sum();
    let rows = steps.iter().filter(|step| step.cycles > 0).map(|step| {
        let kind = step.kind.map_or("", StepKind::name);
        vec![step.name.into(), kind.into(), grouped(step.cycles), percent(step.cycles, total), bar_of(step, total)]
    });
    let columns = [
        ("step", Holds::Names),
        ("kind", Holds::Names),
        ("cycles", Holds::Figures),
        ("share", Holds::Figures),
        ("", Holds::Names),
    ];
    document.heading("Cycles of each step");
    document.grid(Grid::new(columns, rows).without_empty_columns().without_header());
}
