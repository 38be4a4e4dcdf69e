//! PopLibs' estimate of one plan's cycles and temporary bytes.

use super::compute::WORKERS;
use super::plan::{Form, Plan};
use super::summing::Summing;
use super::vertex::{Method, unit_depth};
use crate::cost::Step;
use crate::ipu::Target;

pub const LINK_BYTES: u64 = 4;
/// A pair of tiles that receives the same data listens to both its links.
pub const SHARED_LINK_BYTES: u64 = 2 * LINK_BYTES;
const LOCAL_COPY_BYTES: u64 = 8;
pub const COPY_SETUP_CYCLES: u64 = 403;
pub const ACCUMULATE_SETUP_CYCLES: u64 = 359;
const SLIC_SCRATCH_BYTES: u64 = 200;

const STEP_NAMES: [&str; 9] =
    ["transform", "exchange", "padding", "compute", "reduce", "slice", "update", "accumulate", "cast"];

#[derive(Debug, Clone, Copy)]
pub struct PlanCost {
    /// By [`STEP_NAMES`], each over all the serial steps.
    parts: [u64; 9],
    pub cycles: u64,
    pub temp_bytes: u64,
}

impl PlanCost {
    pub fn steps(&self) -> Vec<Step> {
        STEP_NAMES.into_iter().zip(self.parts).map(|(name, cycles)| Step::new(name, cycles)).collect()
    }
}

/// Putting one tensor into the layout that the plan expects, or taking the result out of it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Transform {
    /// Over all tiles; 0 if the tensor is already as expected.
    pub elems: u64,
    elem_bytes: u64,
    /// A local copy takes five cycles for this many bytes.
    copied_bytes: u64,
    is_exchanged: bool,
    /// Whether a tile's share is rounded up to whole elements, not only bytes.
    keeps_elems_whole: bool,
}

impl Transform {
    /// The bytes and cycles on each of these tiles.
    fn on(&self, tiles: u64) -> (u64, u64) {
        if self.elems == 0 {
            return (0, 0);
        }
        let bytes = match self.keeps_elems_whole {
            true => self.elems.div_ceil(tiles) * self.elem_bytes,
            false => (self.elems * self.elem_bytes).div_ceil(tiles),
        };
        (bytes, (5 * bytes).div_ceil(self.copied_bytes) + if self.is_exchanged { send(bytes) } else { 0 })
    }

    /// No more than the cycles of all the tiles together.
    pub fn least_cycles(&self) -> f64 {
        let per_byte = 5.0 / self.copied_bytes as f64 + f64::from(self.is_exchanged) / LINK_BYTES as f64;
        (self.elems * self.elem_bytes) as f64 * per_byte
    }
}

impl Form {
    /// Of the streamed operand, the held one and the result. PopLibs expects them swapped and unpadded.
    pub fn transforms(&self) -> [Transform; 3] {
        let Self { lengths, padded, vertex, .. } = *self;
        let (elem_bytes, is_reshaped, pads_held) =
            (vertex.input.bytes(), !self.swap || self.combine > 1, padded.held > lengths.held);
        let efficiency = |run: u64| if run.is_multiple_of(vertex.input.lanes()) { 4 } else { 3 };
        let operand = |is_charged: bool, elems: u64| Transform {
            elems: if is_charged { padded.groups * elems } else { 0 },
            elem_bytes,
            copied_bytes: elem_bytes * efficiency(lengths.inner * lengths.held),
            is_exchanged: true,
            keeps_elems_whole: false,
        };
        let moves_streamed = is_reshaped || padded.inner > lengths.inner;
        let (moves_result, regroups) = (is_reshaped || pads_held, vertex.grain.held != unit_depth(vertex.input));
        let copied = if moves_result { elem_bytes } else { LOCAL_COPY_BYTES.min(vertex.grain.held * elem_bytes) };
        let result = Transform {
            copied_bytes: copied * efficiency(lengths.held),
            is_exchanged: moves_result,
            keeps_elems_whole: true,
            ..operand(moves_result || regroups, padded.streamed * padded.held)
        };
        [
            operand(moves_streamed, padded.streamed * padded.inner),
            operand(moves_streamed || pads_held, padded.inner * padded.held),
            result,
        ]
    }
}

pub fn send(bytes: u64) -> u64 {
    bytes.div_ceil(LINK_BYTES)
}

fn copy(elems: u64, lanes: u64) -> u64 {
    COPY_SETUP_CYCLES + 12 * (elems.div_ceil(WORKERS) / lanes)
}

fn only_if(holds: bool, amount: impl FnOnce() -> u64) -> u64 {
    if holds { amount() } else { 0 }
}

impl Plan {
    /// `None` if the estimate beats the vertex's nominal rate, which rules the plan out.
    pub fn cost(&self, target: &Target) -> Option<PlanCost> {
        let Self { form: form @ Form { vertex, padded, .. }, split, serial, hoist } = *self;
        let (share, tiles, steps) = (self.share(), self.tiles(), serial.steps());
        let compute = vertex.cycles(share);
        if form.nominal_cycles() > (tiles * steps).saturating_mul(compute) {
            return None;
        }
        let (elem_bytes, partial_bytes) = (vertex.input.bytes(), vertex.partials.bytes());
        let (groups, inner, held) =
            (share.groups * vertex.grain.groups, share.inner * vertex.grain.inner, share.held * vertex.grain.held);
        let (streamed_elems, held_elems, partials) =
            (groups * share.positions * inner, groups * inner * held, groups * share.positions * held);
        let summing = Summing::new(target, &vertex, partials, split.inner);
        let feed = |elems: u64| {
            (elems * elem_bytes).div_ceil(if split.held % 2 == 0 { SHARED_LINK_BYTES } else { LINK_BYTES })
        };

        let [(streamed_bytes, streamed_transform), (held_bytes, held_transform), (result_bytes, result_transform)] =
            form.transforms().map(|transform| transform.on(tiles));
        let streamings = if hoist { 1 } else { steps };
        let transform = streamings * streamed_transform + steps * (held_transform + result_transform);
        // A tile already has its own part of what it shares with others.
        let held_exchange = send(elem_bytes * (held_elems - held_elems / split.streamed));
        let exchange = streamings * feed(streamed_elems - streamed_elems / split.held)
            + steps * (held_exchange + summing.exchange_cycles);
        let streamed_zeros =
            vertex.zeros_per_elem * if vertex.method == Method::Slic { groups * inner } else { streamed_elems };
        let held_zeros = vertex.zeros_per_elem * held_elems;
        let padding = feed(streamed_zeros) + send(elem_bytes * held_zeros);

        let (accumulates, results) = (serial.inner > 1, summing.results);
        let result_vectors = results.div_ceil(WORKERS).div_ceil(vertex.partials.lanes());
        let convert = WORKERS * (26 + result_vectors);
        let reduce =
            summing.cycles + only_if(split.inner == 1 && partial_bytes > elem_bytes && !accumulates, || convert);
        let slice_of =
            |side: u64| copy((padded.groups * padded.inner * side).div_ceil(tiles * steps), vertex.input.lanes());
        let slice = only_if(accumulates, || slice_of(padded.streamed)) + only_if(steps > 1, || slice_of(padded.held));
        let update = only_if(serial.held > 1, || copy(results.div_ceil(serial.held), vertex.partials.lanes()));
        let accumulate = only_if(accumulates, || ACCUMULATE_SETUP_CYCLES + 18 * result_vectors);
        let [padding, compute, reduce, slice, update, accumulate] =
            [padding, compute, reduce, slice, update, accumulate].map(|each| steps * each);
        let parts = [
            transform,
            exchange,
            padding,
            compute,
            reduce,
            slice,
            update,
            accumulate,
            only_if(accumulates, || convert),
        ];

        let scratch = only_if(vertex.method == Method::Slic, || {
            (partial_bytes * partials).div_ceil(share.groups) + SLIC_SCRATCH_BYTES
        });
        let live = elem_bytes * (held_elems + streamed_zeros + held_zeros) + partial_bytes * partials + scratch;
        let at_other_times = (2 * held_bytes.max(result_bytes)).max(summing.staged_bytes);
        let temp_bytes = if hoist {
            streamed_bytes + elem_bytes * streamed_elems + live.max(at_other_times)
        } else {
            only_if(accumulates, || results * partial_bytes)
                + (live + elem_bytes * streamed_elems).max(2 * streamed_bytes).max(at_other_times)
        };
        Some(PlanCost { parts, cycles: parts.iter().sum(), temp_bytes })
    }
}
