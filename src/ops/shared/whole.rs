//! `--whole`: the figures and the note of a whole call.

use crate::error::Result;
use crate::estimate::{Checked, Step, StepKind};
use crate::ops::{Context, Group};
use crate::param::Param;
use crate::report::Record;
use crate::report::metric::{self, Figures, Metric, Metrics};

pub static WHOLE: Param =
    Param::rare_switch("whole", "Cost the whole PopLibs call, with its sync and exchange, by our own model").appended();
pub static GROUP: Group = Group { heading: "Estimate", params: &[&WHOLE] };

const BY_KIND: [(&Metric, StepKind); 3] = [
    (metric::SYNC_CYCLES, StepKind::Sync),
    (metric::EXCHANGE_CYCLES, StepKind::Exchange),
    (metric::COMPUTE_CYCLES, StepKind::Compute),
];

/// A record has those by kind only with `--whole`.
pub const COSTS: Metrics = Metrics {
    all: &[
        metric::CYCLES,
        metric::POPLIBS_CYCLES,
        metric::COUNTED_CYCLES,
        metric::FLOPS,
        metric::SECONDS,
        metric::TILE_BYTES,
        metric::TILES_USED,
        metric::SYNC_CYCLES,
        metric::EXCHANGE_CYCLES,
        metric::COMPUTE_CYCLES,
    ],
    added: &[metric::SYNC_CYCLES, metric::EXCHANGE_CYCLES, metric::COMPUTE_CYCLES],
    main: &[metric::CYCLES, metric::SYNC_CYCLES, metric::EXCHANGE_CYCLES, metric::COMPUTE_CYCLES],
    plotted: &[metric::CYCLES, metric::COMPUTE_CYCLES],
};

pub fn with_cycles_by_kind(figures: Figures, steps: &[Step]) -> Result<Figures> {
    BY_KIND.into_iter().try_fold(figures, |figures, (metric, kind)| {
        let of_kind = steps.iter().filter(|step| step.kind == Some(kind));
        Ok(figures.with(metric, of_kind.map(|step| Checked::new(step.cycles)).sum::<Checked>().get()?))
    })
}

pub fn mark(context: &Context, record: &mut Record) {
    record.metrics = &COSTS;
    context.note(record, "modelled", || {
        "sync and exchange are our model, not PopLibs' figure. Its only check is on reductions, where it is 23% to \
         46% below IPUModel, and 31% on average"
            .into()
    });
}
