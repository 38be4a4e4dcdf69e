//! The record of a vertex that has only PopLibs' own estimate.

use super::two_models::MODEL;
use crate::error::{Result, invalid};
use crate::estimate::{Caveat, Cost};
use crate::ipu::{Target, VertexName};
use crate::ops::{Arguments, Context};
use crate::report::metric::{self, Figures, Metrics};
use crate::report::{Detail, Record};

pub const COSTS: Metrics = Metrics {
    all: metric::OF_A_VERTEX,
    added: &[],
    main: &[metric::CYCLES, metric::FLOPS, metric::TILE_BYTES],
    plotted: &[metric::CYCLES],
};

/// Refuses `--model counted`. As a case file's default it has no use here, so it is ignored.
pub fn read_model(arguments: &mut Arguments<'_>) -> Result<()> {
    let poplibs = MODEL.default.clone().expect("it has a default");
    if arguments.request.given(&MODEL).is_some_and(|model| *model != poplibs) {
        return Err(invalid!("--model: {} has no counted model; use poplibs", arguments.op().name));
    }
    arguments.fill(&MODEL, poplibs);
    Ok(())
}

pub fn record(
    mut arguments: Arguments<'_>,
    context: &Context,
    target: &Target,
    cost: &Cost,
    vertex: &VertexName,
    caveats: &[Caveat],
    detail: impl Detail + 'static,
) -> Result<Record> {
    read_model(&mut arguments)?;
    let figures = Figures::of(cost, target)?
        .with(metric::POPLIBS_CYCLES, cost.cycles()?)
        .with_optional(metric::COUNTED_CYCLES, None::<u64>);
    let mut record = arguments.into_record(Some(*target), &figures, detail)?;
    record.vertex = Some(vertex.to_string());
    note_caveats(context, &mut record, caveats);
    Ok(record)
}

pub fn note_caveats(context: &Context, record: &mut Record, caveats: &[Caveat]) {
    for caveat in caveats {
        context.note(record, caveat.code, || caveat.reason.into());
    }
}
