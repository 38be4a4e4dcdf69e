//! Lower bounds on the cycles and bytes of every plan that begins with some choices.
//!
//! A plan's cost is not monotonic in any split, so the search prunes by these alone.

use super::axis::Axis;
use super::cost::{ACCUMULATE, COPY};
use super::form::Form;
use super::plan::Side::{self, Batch, Cols, Groups, Held, Inner, Rows, Taps};
use super::plan::{Serial, Sides};
use super::transform::Transforms;
use super::vertex::{Method, Vertex};
use crate::ipu::exchange::{LINK_BYTES, PAIRED_LINK_BYTES};
use crate::plan::WORKERS;
use crate::plan::partial_sum::PACKED_SETUP_CYCLES;

/// Covers the rounding of doubles.
const SAFETY: f64 = 1.0 - 1e-9;
/// A summing vertex reads no more than this in a cycle.
const SUMMED_BYTES: f64 = 8.0;

#[derive(Debug, Clone, Copy)]
pub struct Least {
    pub cycles: f64,
    pub bytes: f64,
}

/// A product of sides, as the shares that are chosen and the lengths that are still to be split.
#[derive(Debug, Clone, Copy)]
struct Extent {
    chosen: f64,
    unsplit: f64,
}

impl Extent {
    const fn chosen(share: f64) -> Self {
        Self { chosen: share, unsplit: 1.0 }
    }

    const fn unsplit(length: f64) -> Self {
        Self { chosen: 1.0, unsplit: length }
    }

    /// `per_spare_tile` is one over the most tiles that the unsplit sides can have.
    fn least(self, per_spare_tile: f64) -> f64 {
        self.chosen * larger(self.unsplit * per_spare_tile, 1.0)
    }
}

impl std::ops::Mul for Extent {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self { chosen: self.chosen * other.chosen, unsplit: self.unsplit * other.unsplit }
    }
}

/// No figure here is NaN, so this is quicker than `f64::max`.
fn larger(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}

/// A plan whose splits are chosen up to some side.
#[derive(Debug, Clone, Copy)]
pub struct Partial {
    /// For one step. The columns are counted one by one, and the channels and groups in grains.
    sides: Sides<Extent>,
    stacks: Extent,
    /// The input positions that a tile receives along each axis.
    row_window: Extent,
    col_window: Extent,
    /// The kernel rows of a tile, or 1 until those are split.
    taps: u64,
    /// The product of the splits so far.
    tiles: u64,
    /// One over the most tiles that the unsplit sides can have, and that the whole plan can.
    per_spare_tile: f64,
    per_tile: f64,
    /// To receive each byte of the two operands.
    streamed_rate: f64,
    held_rate: f64,
    /// The tiles so far that need the same part of the held operand.
    held_sharers: u64,
    sums_across_tiles: bool,
}

/// What the bounds need of a form and its steps in time.
pub struct Bounds<'a> {
    form: &'a Form<'a>,
    serial: Serial,
    /// The product of the lengths after each side, which is the most tiles that they can use.
    later_lengths: Sides,
    steps: f64,
    streamings: f64,
    /// Cycles that do not shrink with more tiles.
    fixed: f64,
    vertex_fixed: f64,
    per_pass: f64,
    per_position: f64,
    density: f64,
    least_positions: f64,
    /// These three are of all tiles together.
    rearranging_cycles: f64,
    rearranging_bytes: f64,
    /// Kept from step to step: the hoisted operand, or the sums so far.
    lasting_bytes: f64,
    /// The bytes of one grain at one position, for each of the three tensors.
    streamed_bytes: f64,
    held_bytes: f64,
    partial_bytes: f64,
    /// The zeros for each element.
    streamed_zeros: f64,
    held_zeros: f64,
}

/// What a tile receives along an axis whose outputs are not split yet.
fn unsplit_window(axis: &Axis, taps: u64) -> Extent {
    let least = axis.window(1, taps) as f64;
    let all = (axis.output.size as f64 / axis.input.step as f64).min(axis.input.used as f64);
    Extent { chosen: least, unsplit: larger(all / least, 1.0) }
}

impl<'a> Bounds<'a> {
    pub fn new(form: &'a Form<'a>, serial: Serial) -> Self {
        let problem = form.problem();
        let vertex = &form.vertex;
        let Transforms { streamed, held, result } = form.transforms;
        let floor = vertex.floor(problem);
        let steps = serial.steps() as f64;
        let streamings = serial.streamings() as f64;

        // Each of the two copies between steps may round a turn of its loop away.
        let copies = 2 * (COPY.setup - COPY.per_vector);
        let (between_steps, sliced_elems) = match serial {
            Serial::ONE_STEP => (0, 0),
            Serial { inner: 1, .. } => (copies, form.held_elems()),
            _ => (copies + ACCUMULATE.setup, form.held_elems() + form.sliced_streamed_elems()),
        };
        let slicing = (sliced_elems * (COPY.per_vector / WORKERS)) as f64 / vertex.element().lanes() as f64;
        let rearranged_bytes = held.bytes.max(result.bytes).max(if serial.hoist { 0 } else { streamed.bytes });

        let extra_taps = if problem.rows.kernel.size == 1 { vertex.padded_taps(1, 1) as f64 } else { 0.0 };
        let held_zeros = match vertex.method {
            Method::Slic => Vertex::padded_width(problem.width()) as f64 / problem.width() as f64,
            _ => extra_taps,
        };
        let mut later_lengths = Sides::ONES;
        for pair in Side::ALL.windows(2).rev() {
            later_lengths[pair[0]] = later_lengths[pair[1]] * form.lengths[pair[1]];
        }
        let grain = vertex.grain;
        let operand_bytes = vertex.operands.bytes();
        let result_grains: f64 =
            [Groups, Held, Batch, Rows, Cols].map(|side| form.lengths[side] as f64).iter().product();
        let accumulated =
            if serial.inner > 1 { result_grains * (grain.groups * grain.held * form.col_grain) as f64 } else { 0.0 };
        let accumulating = accumulated * ACCUMULATE.per_vector as f64 / (WORKERS * vertex.partials.lanes()) as f64;
        Self {
            form,
            serial,
            later_lengths,
            steps,
            streamings,
            fixed: steps * between_steps as f64,
            vertex_fixed: floor.fixed as f64,
            per_pass: floor.per_pass as f64,
            per_position: floor.per_position as f64,
            density: floor.density,
            least_positions: floor.least_positions as f64,
            rearranging_cycles: streamings * streamed.least_cycles()
                + steps * (held.least_cycles() + result.least_cycles() + accumulating)
                + slicing,
            rearranging_bytes: 2.0 * rearranged_bytes as f64,
            lasting_bytes: if serial.hoist {
                streamed.bytes as f64
            } else {
                accumulated * vertex.partials.bytes() as f64
            },
            streamed_bytes: (grain.groups * grain.inner * operand_bytes) as f64,
            held_bytes: (grain.groups * grain.inner * grain.held * problem.width() * operand_bytes) as f64,
            partial_bytes: (grain.groups * grain.held * vertex.partials.bytes()) as f64,
            streamed_zeros: extra_taps,
            held_zeros,
        }
    }

    /// The plan with no split chosen, on up to this many tiles.
    pub fn start(&self, tiles: u64) -> Partial {
        let problem = self.form.problem();
        let length = |side| larger(self.form.lengths[side] as f64 / self.serial.steps_along(side) as f64, 1.0);
        let mut sides = Sides(Side::ALL.map(|side| Extent::unsplit(length(side))));
        sides[Cols].chosen = self.form.col_grain as f64;
        let per_tile = 1.0 / tiles as f64;
        Partial {
            sides,
            stacks: Extent::unsplit(larger(length(Taps) / self.form.vertex.stack() as f64, 1.0)),
            row_window: unsplit_window(&problem.rows, 1),
            col_window: unsplit_window(&problem.cols, problem.width()),
            taps: 1,
            tiles: 1,
            per_spare_tile: per_tile,
            per_tile,
            streamed_rate: 0.0,
            held_rate: 0.0,
            held_sharers: 1,
            sums_across_tiles: false,
        }
    }

    /// The plan with its next side split over `tiles`, which leaves `tiles_left` for each of those.
    #[inline]
    pub fn split(&self, plan: &Partial, side: Side, tiles: u64, share: u64, tiles_left: u64) -> Partial {
        let problem = self.form.problem();
        let mut plan = *plan;
        let spare_tiles = tiles_left.min(self.later_lengths[side]);
        let share = if side == Cols { share * self.form.col_grain } else { share };
        plan.sides[side] = Extent::chosen(share as f64);
        plan.tiles *= tiles;
        plan.per_tile = 1.0 / (plan.tiles * spare_tiles) as f64;
        plan.per_spare_tile = plan.per_tile * plan.tiles as f64;
        let received_share = |sharers: u64| 1.0 - 1.0 / sharers as f64;
        match side {
            Groups => {}
            Held => {
                let link_bytes = if tiles.is_multiple_of(2) { PAIRED_LINK_BYTES } else { LINK_BYTES };
                plan.streamed_rate = received_share(tiles) / link_bytes as f64;
            }
            Inner => plan.sums_across_tiles = tiles > 1,
            Taps => {
                plan.sums_across_tiles |= tiles > 1;
                plan.taps = share;
                plan.stacks = Extent::chosen(share.div_ceil(self.form.vertex.stack()) as f64);
                plan.row_window = unsplit_window(&problem.rows, share);
            }
            Batch | Rows => {
                plan.held_sharers *= tiles;
                plan.held_rate = received_share(plan.held_sharers) / LINK_BYTES as f64;
                if side == Rows {
                    plan.row_window = Extent::chosen(problem.rows.window(share, plan.taps) as f64);
                }
            }
            // The columns are left out of the sharers, so that the bounds only rise as their split falls.
            Cols => plan.col_window = Extent::chosen(problem.cols.window(share, problem.width()) as f64),
        }
        plan
    }

    #[inline]
    pub fn least(&self, plan: &Partial) -> Least {
        let sides = &plan.sides;
        let least = |extent: Extent| extent.least(plan.per_spare_tile);
        let input_channels = sides[Groups] * sides[Inner];
        let grains = input_channels * sides[Held];
        let positions = sides[Batch] * sides[Rows] * sides[Cols];
        let images = input_channels * sides[Batch];
        let streamed_bytes = least(images * plan.row_window * plan.col_window) * self.streamed_bytes;
        let held_bytes = least(grains * sides[Taps]) * self.held_bytes;
        let partial_bytes = least(sides[Groups] * sides[Held] * positions) * self.partial_bytes;
        let streamed_zeros = least(images * sides[Cols]) * self.streamed_bytes * self.streamed_zeros;
        let held_zeros = held_bytes * self.held_zeros;

        let passes = least(grains * plan.stacks);
        let turns = larger(least(grains * plan.stacks * positions) * self.density, passes * self.least_positions);
        let compute = self.vertex_fixed + self.per_pass * passes + self.per_position * turns;
        let exchange = (partial_bytes + held_zeros) / LINK_BYTES as f64
            + streamed_zeros / PAIRED_LINK_BYTES as f64
            + held_bytes * plan.held_rate;
        let summing =
            if plan.sums_across_tiles { PACKED_SETUP_CYCLES as f64 + partial_bytes / SUMMED_BYTES } else { 0.0 };
        let cycles = larger(self.steps * compute, self.form.nominal_cycles as f64 * plan.per_tile)
            + self.steps * (exchange + summing)
            + self.streamings * streamed_bytes * plan.streamed_rate
            + self.rearranging_cycles * plan.per_tile
            + self.fixed;
        let live_bytes = streamed_bytes + held_bytes + partial_bytes + streamed_zeros + held_zeros;
        let bytes = self.lasting_bytes * plan.per_tile + larger(live_bytes, self.rearranging_bytes * plan.per_tile);
        Least { cycles: SAFETY * cycles, bytes: SAFETY * bytes }
    }

    /// For every plan of the form that has these steps in time.
    pub fn least_on(&self, tiles: u64) -> Least {
        self.least(&self.start(tiles))
    }
}

/// No more than the cycles of any plan of a form that is padded at least as much as this one, at the same rate.
pub fn least_nominal_cycles(form: &Form<'_>, tiles: u64) -> f64 {
    let Transforms { streamed, result, .. } = form.transforms;
    SAFETY * (form.nominal_cycles as f64 + streamed.least_cycles() + result.least_cycles()) / tiles as f64
}

/// No more than the temporary bytes of any such plan.
pub fn least_rearranging_bytes(form: &Form<'_>, tiles: u64) -> u64 {
    let Transforms { streamed, held, result } = form.transforms;
    streamed.bytes.max(2 * held.bytes.max(result.bytes)) / tiles
}
