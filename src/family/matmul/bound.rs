//! Lower bounds on the cycles and bytes of every plan that begins with some choices.
//!
//! A plan's cost is not monotonic in any split, so the search prunes by these alone.

use super::compute::{Floor, WORKERS};
use super::cost::{ACCUMULATE_SETUP_CYCLES, COPY_SETUP_CYCLES, LINK_BYTES, SHARED_LINK_BYTES};
use super::plan::{Form, Serial};
use super::summing::PACKED_SETUP_CYCLES;
use super::vertex::Method;

/// Covers the rounding of doubles.
const SAFETY: f64 = 1.0 - 1e-9;
/// A summing vertex reads no more than this in a cycle.
const SUMMED_BYTES: f64 = 8.0;

/// A plan whose splits are chosen up to some point. A side that is still to be split has its whole length.
#[derive(Debug, Clone, Copy)]
pub struct Partial {
    /// In grains, for one step.
    pub groups: f64,
    pub held: f64,
    pub inner: f64,
    pub positions: f64,
    /// The most tiles that the other sides can still be split over...
    pub spare_tiles: f64,
    /// ...and that the plan can use in all.
    pub tiles: f64,
    /// To receive each byte of the streamed operand. It is 0 until the held side is split.
    pub feed_cycles: f64,
    pub sums_across_tiles: bool,
}

impl Partial {
    pub fn new(form: &Form, serial: Serial, tiles: u64) -> Self {
        let tiles = tiles.min(form.grains.product() / serial.steps()).max(1) as f64;
        Self {
            groups: form.grains.groups as f64,
            held: (form.grains.held as f64 / serial.held as f64).max(1.0),
            inner: (form.grains.inner as f64 / serial.inner as f64).max(1.0),
            positions: form.padded.streamed as f64,
            spare_tiles: tiles,
            tiles,
            feed_cycles: 0.0,
            sums_across_tiles: false,
        }
    }

    pub fn feed_cycles(held_split: u64) -> f64 {
        (1.0 - 1.0 / held_split as f64)
            / (if held_split.is_multiple_of(2) { SHARED_LINK_BYTES } else { LINK_BYTES }) as f64
    }
}

/// What the bounds need of a form and its serial steps.
pub struct Bounds {
    floor: Floor,
    steps: f64,
    /// The streamed operand is sent once if it can be hoisted.
    streamings: f64,
    /// Cycles that do not shrink with more tiles.
    fixed: f64,
    /// These three are of all tiles together.
    nominal_cycles: f64,
    rearranging_cycles: f64,
    rearranging_bytes: f64,
    /// The bytes of one grain at one position, for each of the three tensors.
    streamed_bytes: f64,
    held_bytes: f64,
    partial_bytes: f64,
    streamed_zeros: f64,
    held_zeros: f64,
}

impl Bounds {
    pub fn new(form: &Form, serial: Serial) -> Self {
        let (vertex, grain, padded) = (form.vertex, form.vertex.grain, form.padded);
        let (steps, elem_bytes) = (serial.steps() as f64, vertex.input.bytes());
        let (streamings, streamed_copies) = if serial.held > 1 { (1.0, 1) } else { (steps, 2) };
        let [streamed, held, result] = form.transforms();
        let serial_setup = match (serial.held, serial.inner) {
            (1, 1) => 0,
            (_, 1) => 2 * COPY_SETUP_CYCLES,
            _ => 2 * COPY_SETUP_CYCLES + ACCUMULATE_SETUP_CYCLES,
        };
        let sliced_sides =
            if serial.inner > 1 { padded.held + padded.streamed } else { padded.held * u64::from(serial.held > 1) };
        let slicing = (padded.groups * padded.inner * sliced_sides) as f64 * 2.0 / vertex.input.lanes() as f64;
        Self {
            floor: vertex.floor(),
            steps,
            streamings,
            // Each of two copies may round a turn of its loop away.
            fixed: steps * serial_setup.saturating_sub(24) as f64,
            nominal_cycles: form.nominal_cycles() as f64,
            rearranging_cycles: streamings * streamed.least_cycles()
                + steps * (held.least_cycles() + result.least_cycles())
                + slicing,
            rearranging_bytes: (elem_bytes * (streamed_copies * streamed.elems).max(2 * held.elems.max(result.elems)))
                as f64,
            streamed_bytes: (grain.groups * grain.inner * elem_bytes) as f64,
            held_bytes: (grain.groups * grain.inner * grain.held * elem_bytes) as f64,
            partial_bytes: (grain.groups * grain.held * vertex.partials.bytes()) as f64,
            streamed_zeros: if vertex.method == Method::Slic { 0.0 } else { vertex.zeros_per_elem as f64 },
            held_zeros: vertex.zeros_per_elem as f64,
        }
    }

    /// The least cycles and temporary bytes. Both rise as a side's share grows or the tiles fall.
    #[inline]
    pub fn least(&self, plan: &Partial) -> (f64, f64) {
        let Partial { groups, held, inner, positions, .. } = *plan;
        let (shared, per_tile) = (1.0 / plan.spare_tiles, 1.0 / plan.tiles);
        let least = |count: f64| (count * shared).max(1.0);
        let grains = least(groups * held * inner);
        let streamed_bytes = least(groups * inner * positions) * self.streamed_bytes;
        let (held_bytes, partial_bytes) =
            (grains * self.held_bytes, least(groups * held * positions) * self.partial_bytes);
        let (streamed_zeros, held_zeros) = (streamed_bytes * self.streamed_zeros, held_bytes * self.held_zeros);

        let turns = least(groups * held * inner * positions).max(grains * WORKERS as f64);
        let compute =
            self.floor.fixed as f64 + self.floor.per_grain as f64 * grains + self.floor.per_position as f64 * turns;
        let sent = (partial_bytes + held_zeros) / LINK_BYTES as f64 + streamed_zeros / SHARED_LINK_BYTES as f64;
        let summing =
            if plan.sums_across_tiles { PACKED_SETUP_CYCLES as f64 + partial_bytes / SUMMED_BYTES } else { 0.0 };
        let cycles = (self.steps * compute).max(self.nominal_cycles * per_tile)
            + self.steps * (sent + summing)
            + self.streamings * streamed_bytes * plan.feed_cycles
            + self.rearranging_cycles * per_tile
            + self.fixed;
        let live_bytes = streamed_bytes + held_bytes + partial_bytes + streamed_zeros + held_zeros;
        (SAFETY * cycles, SAFETY * live_bytes.max(self.rearranging_bytes * per_tile))
    }
}
