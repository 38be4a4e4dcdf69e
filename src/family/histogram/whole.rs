//! A whole `popops::histogram` call: the limits go to every tile, and the tiles' counts are summed.

use super::estimate::Histogram;
use crate::cost::call::Call;
use crate::cost::vertex::Placement;
use crate::cost::{Checked, Model};
use crate::error::Result;
use crate::family::elementwise::cast::Cast;
use crate::family::elementwise::tile::{self, Variant};
use crate::family::reduce::plan::{Extent, Over};
use crate::family::reduce::whole::{Blocks, Partials, Reducer};
use crate::family::reduce::{Operation, Reduction};
use crate::ipu::ElementType::{Float, Int};
use crate::ipu::Target;
use crate::ops::records::vertex_stages;

/// Beyond this a float cannot count.
const MOST_FLOAT_COUNT: u64 = 1 << f32::MANTISSA_DIGITS;
const MOST_VECTORS_FOR_ONE_WORKER: u64 = 6;

fn cast_cycles(target: &Target, elems: u64) -> Result<u64> {
    let variant =
        if elems <= MOST_VECTORS_FOR_ONE_WORKER * target.vector_width(Float) { Variant::Single } else { Variant::OneD };
    let cast = tile::estimate(
        &Cast { from: Float, to: Int },
        target,
        tile::Extent::Spread { elems, tiles: 1 },
        variant,
        Model::Auto,
    )?;
    Ok(cast.cost.cycles()?)
}

/// `own_cycles` are those of the histogram vertices, on `holders` tiles.
pub fn call(placement: &Placement, vertex: &Histogram, holders: u64, model: Model, own_cycles: u64) -> Result<Call> {
    let (target, bins, mut call) = (&placement.target, vertex.bins, Call::default());
    vertex_stages::check_data_path(target)?;
    let count = if placement.elems > MOST_FLOAT_COUNT { Int } else { Float };
    let (sum, histograms) =
        (Reduction::new(Operation::Add, count, count), vertex.histograms(target, placement.most_elems_on_a_tile()));
    if holders > 1 {
        call.exchange("limits", Checked::new(bins - 1) * vertex.element.bytes())?;
    }
    call.compute("histogram", own_cycles);
    if count == Int {
        call.compute("to-int", cast_cycles(target, histograms * bins)?);
    }
    let mut reducer = Reducer { target, tiles: placement.tiles, model, call: &mut call };
    if histograms > 1 {
        reducer.on_tile("local", sum, Extent { outputs: bins, depth: histograms, over: Over::Rows })?;
    }
    let final_bins = if holders > 1 {
        let blocks = Blocks { count: 1, depth: holders, width: bins };
        reducer.combine(sum, Partials { blocks, holders, longest_run: bins, has_finished_rows: false })?
    } else {
        bins
    };
    if count == Float {
        call.compute("cast", cast_cycles(target, final_bins)?);
    }
    Ok(call)
}
