//! The record of a vertex that has PopLibs' own estimate, and perhaps a correction of it, but no counted figure.

use crate::cost::{Caveat, Cost};
use crate::error::Result;
use crate::ipu::{Target, VertexName};
use crate::note::NoteCode;
use crate::ops::{Arguments, Context};
use crate::report::metric::{self, Figures, Highlights};
use crate::report::{Detail, Record};
use crate::words::{counted, joined_by};

pub const HIGHLIGHTS: Highlights = Highlights {
    main: &[metric::CYCLES, metric::POPLIBS_CYCLES, metric::FLOPS, metric::TILE_BYTES],
    plotted: &[metric::CYCLES, metric::POPLIBS_CYCLES],
};

/// What an estimator has found, by the request's model.
pub struct Estimated<'a> {
    pub cost: &'a Cost,
    pub poplibs_cycles: u64,
    /// The slowest.
    pub vertex: &'a VertexName,
    pub caveats: &'a [Caveat],
}

pub fn record(
    arguments: Arguments<'_>,
    context: &Context,
    target: &Target,
    estimated: Estimated<'_>,
    detail: impl Detail + 'static,
) -> Result<Record> {
    let Estimated { cost, poplibs_cycles, vertex, caveats } = estimated;
    let figures = Figures::of(cost, target)?
        .with(metric::POPLIBS_CYCLES, poplibs_cycles)
        .with_optional(metric::COUNTED_CYCLES, None::<u64>);
    let mut record = arguments.into_record(Some(*target), &figures, detail)?;
    record.vertex = Some(vertex.to_string());
    if cost.cycles()? != poplibs_cycles {
        note_correction(context, &mut record, &reasons_for(NoteCode::Corrected, caveats), poplibs_cycles);
    }
    note_caveats(context, &mut record, caveats);
    Ok(record)
}

pub fn note_correction(context: &Context, record: &mut Record, reason: &str, poplibs_cycles: u64) {
    context.note(record, NoteCode::Corrected, || {
        format!("{reason}. PopLibs' own figure is {}, which --model poplibs gives", counted(poplibs_cycles, "cycle"))
    });
}

/// Adds one note for each code, but none for the corrections, which earn a note only if they change the cycles.
pub fn note_caveats(context: &Context, record: &mut Record, caveats: &[Caveat]) {
    for (place, caveat) in caveats.iter().enumerate() {
        let is_first = caveats[..place].iter().all(|earlier| earlier.code != caveat.code);
        if is_first && !caveat.is_a_correction() {
            context.note(record, caveat.code, || reasons_for(caveat.code, caveats));
        }
    }
}

fn reasons_for(code: NoteCode, caveats: &[Caveat]) -> String {
    joined_by(caveats.iter().filter(|caveat| caveat.code == code).map(|caveat| caveat.reason), "; also ")
}
