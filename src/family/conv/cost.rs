//! PopLibs' estimate of one plan's cycles and temporary bytes.

use super::plan::{Plan, Side};
use super::summing::Summing;
use super::vertex::{Method, Share, Vertex};
use crate::cost::Step;
use crate::ipu::Target;
use crate::ipu::exchange::{broadcast_cycles, send_cycles};
use crate::plan::{WORKERS, cast_cycles};

/// A vertex that runs between steps in time, in tile cycles.
pub struct BetweenSteps {
    pub setup: u64,
    /// For each vector of a worker.
    pub per_vector: u64,
}

pub const COPY: BetweenSteps = BetweenSteps { setup: 403, per_vector: 12 };
pub const ACCUMULATE: BetweenSteps = BetweenSteps { setup: 359, per_vector: 18 };
/// A slice of quarters also copies their format and scale.
const QUARTER_SLICE_CYCLES: u64 = 510;
const SLIC_SCRATCH_BYTES: u64 = 200;

/// Each is over all the steps in time.
#[derive(Debug, Clone, Copy)]
pub struct PartCycles {
    pub transform: u64,
    exchange: u64,
    padding: u64,
    compute: u64,
    reduce: u64,
    slice: u64,
    update: u64,
    accumulate: u64,
    cast: u64,
}

impl PartCycles {
    pub fn steps(&self) -> [Step; 9] {
        [
            Step::new("transform", self.transform),
            Step::new("exchange", self.exchange),
            Step::new("padding", self.padding),
            Step::new("compute", self.compute),
            Step::new("reduce", self.reduce),
            Step::new("slice", self.slice),
            Step::new("update", self.update),
            Step::new("accumulate", self.accumulate),
            Step::new("cast", self.cast),
        ]
    }
}

#[derive(Debug, Clone, Copy)]
pub struct PlanCost {
    pub parts: PartCycles,
    pub cycles: u64,
    pub temp_bytes: u64,
}

/// The elements that a tile has in one step.
struct TileElems {
    streamed: u64,
    held: u64,
    partials: u64,
    /// These two are sent to fill the vertex's window.
    streamed_zeros: u64,
    held_zeros: u64,
}

fn copy_cycles(elems: u64, lanes: u64) -> u64 {
    COPY.setup + COPY.per_vector * (elems.div_ceil(WORKERS) / lanes)
}

fn only_if(holds: bool, amount: impl FnOnce() -> u64) -> u64 {
    if holds { amount() } else { 0 }
}

impl Plan<'_> {
    /// `None` if there are too many zeros to count.
    fn tile_elems(&self, share: &Share) -> Option<TileElems> {
        const MOST_ZEROS: u64 = 1 << 58;
        let problem = self.form.problem();
        let Vertex { method, grain, .. } = self.form.vertex;
        let groups = share.group_grains * grain.groups;
        let inner = share.inner_grains * grain.inner;
        let held = share.held_grains * grain.held;
        let streamed_channels = groups * inner * share.images;
        let held_channels = groups * inner * held;
        let width = problem.width();
        let (zero_positions, zero_taps) = match method {
            Method::Amp => {
                let least_taps = problem.rows.kernel.size / self.split[Side::Taps];
                let extra_rows = self.form.vertex.padded_taps(share.taps, least_taps);
                ((extra_rows * problem.rows.kernel.step).checked_mul(share.length)?, extra_rows * width)
            }
            Method::Slic => {
                let extra_cols = Vertex::padded_width(width);
                let [rows, cols] = [(&problem.rows, share.height), (&problem.cols, share.length + extra_cols)]
                    .map(|(axis, outputs)| ((outputs - 1) * axis.input.step + 1).saturating_add(axis.border()));
                (rows.checked_mul(cols)? - share.height * share.length, share.taps * extra_cols)
            }
            _ => (0, 0),
        };
        Some(TileElems {
            streamed: streamed_channels
                * problem.rows.window(share.height, share.taps)
                * problem.cols.window(share.length, width),
            held: held_channels * share.taps * width,
            partials: groups * held * share.positions(),
            streamed_zeros: streamed_channels.checked_mul(zero_positions).filter(|&zeros| zeros <= MOST_ZEROS)?,
            held_zeros: held_channels * zero_taps,
        })
    }

    /// Taking one step's part of each operand.
    fn slice_cycles(&self) -> u64 {
        let vertex = &self.form.vertex;
        let parts = self.split.product() * self.serial.steps();
        let slice = |elems: u64| {
            copy_cycles(elems.div_ceil(parts), vertex.element().lanes())
                + QUARTER_SLICE_CYCLES * u64::from(vertex.is_quarter())
        };
        only_if(self.serial.inner > 1, || slice(self.form.sliced_streamed_elems()))
            + only_if(self.serial.steps() > 1, || slice(self.form.held_elems()))
    }

    /// `None` if the estimate beats the vertex's nominal rate, which rules the plan out, or is too large to count.
    pub fn cost(&self, target: &Target) -> Option<PlanCost> {
        let Self { form, split, serial } = *self;
        let vertex = &form.vertex;
        let share = self.share();
        let tiles = split.product();
        let steps = serial.steps();
        let compute = vertex.cycles(form.problem(), &share);
        if form.nominal_cycles > (tiles * steps).saturating_mul(compute) {
            return None;
        }
        let elems = self.tile_elems(&share)?;
        let operand_bytes = vertex.operands.bytes();
        let partial_bytes = vertex.partials.bytes();
        let depth = split[Side::Inner] * split[Side::Taps];
        let summing = Summing::new(target, vertex, elems.partials, depth);
        let streamed_transform = form.transforms.streamed.on(tiles);
        let held_transform = form.transforms.held.on(tiles);
        let result_transform = form.transforms.result.on(tiles);

        let feed = |elems: u64| broadcast_cycles(elems * operand_bytes, split[Side::Held].is_multiple_of(2));
        let send = |elems: u64| send_cycles(elems * operand_bytes);
        // A tile already has its own part of what it shares with others.
        let streamed_exchange = feed(elems.streamed - elems.streamed / split[Side::Held]);
        let held_exchange =
            send(elems.held - elems.held / (split[Side::Batch] * split[Side::Rows] * split[Side::Cols]));

        let accumulates = serial.inner > 1;
        let partial_lanes = vertex.partials.lanes();
        let convert = cast_cycles(summing.results, partial_lanes);
        let converts_at_once = depth == 1 && partial_bytes > vertex.element().bytes() && !accumulates;
        let accumulate =
            || ACCUMULATE.setup + ACCUMULATE.per_vector * summing.results.div_ceil(WORKERS * partial_lanes);
        let update = || copy_cycles(summing.results.div_ceil(serial.held), partial_lanes);

        let each_step = |cycles: u64| steps.checked_mul(cycles);
        let each_streaming = |cycles: u64| serial.streamings().checked_mul(cycles);
        let parts = PartCycles {
            transform: each_streaming(streamed_transform.cycles)?
                .checked_add(each_step(held_transform.cycles + result_transform.cycles)?)?,
            exchange: each_streaming(streamed_exchange)?
                .checked_add(each_step(held_exchange + summing.exchange_cycles)?)?,
            padding: each_step(feed(elems.streamed_zeros) + send(elems.held_zeros))?,
            compute: each_step(compute)?,
            reduce: each_step(summing.cycles + only_if(converts_at_once, || convert))?,
            slice: each_step(self.slice_cycles())?,
            update: each_step(only_if(serial.held > 1, update))?,
            accumulate: each_step(only_if(accumulates, accumulate))?,
            cast: each_step(vertex.widening_cycles(form.problem(), &share))? + only_if(accumulates, || convert),
        };
        let cycles = parts.steps().iter().try_fold(0u64, |sum, step| sum.checked_add(step.cycles))?;

        let scratch = || (partial_bytes * elems.partials).div_ceil(share.group_grains) + SLIC_SCRATCH_BYTES;
        let streamed_bytes = operand_bytes * elems.streamed;
        let computing_bytes = operand_bytes * (elems.held + elems.streamed_zeros + elems.held_zeros)
            + partial_bytes * elems.partials
            + only_if(vertex.method == Method::Slic, scratch);
        // A tensor that is being rearranged is there twice.
        let at_other_times = (2 * held_transform.bytes.max(result_transform.bytes)).max(summing.staged_bytes);
        let temp_bytes = if serial.hoist {
            streamed_transform.bytes + streamed_bytes + computing_bytes.max(at_other_times)
        } else {
            only_if(accumulates, || summing.results * partial_bytes)
                + (computing_bytes + streamed_bytes).max(2 * streamed_transform.bytes).max(at_other_times)
        };
        Some(PlanCost { parts, cycles, temp_bytes })
    }
}
