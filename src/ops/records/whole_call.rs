//! `--whole`: the figures and the note of a whole call.

use crate::cost::{Checked, Step, StepKind};
use crate::error::Result;
use crate::note::NoteCode;
use crate::ops::{Context, Group};
use crate::param::Param;
use crate::report::Record;
use crate::report::metric::{self, Figures, Highlights, Metric};

pub static WHOLE: Param =
    Param::rare_switch("whole", "Cost the whole PopLibs call, with its sync and exchange, by our own model");
pub static GROUP: Group = Group { heading: "Estimate", params: &[&WHOLE] };

const BY_KIND: [(&Metric, StepKind); 3] = [
    (metric::SYNC_CYCLES, StepKind::Sync),
    (metric::EXCHANGE_CYCLES, StepKind::Exchange),
    (metric::COMPUTE_CYCLES, StepKind::Compute),
];

pub const HIGHLIGHTS: Highlights = Highlights {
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
    record.highlights = &HIGHLIGHTS;
    context.note(record, NoteCode::Modelled, || {
        "sync, exchange and launch are our model, not PopLibs' figure. Its only check is on reductions, where it is 13% to \
         35% below IPUModel, and 21% on average".into()
    });
}
