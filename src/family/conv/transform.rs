//! Rearranging the tensors that do not lie as a plan wants them.

use super::layer::ConvPass;
use super::problem::{Axes, Origin, Problem, Rewrites, Rewritten};
use super::vertex::{Grain, Vertex, unit_depth};
use crate::ipu::exchange::{LINK_BYTES, send_cycles};

/// A copy on a tile takes this many cycles for `ALIGNED_COPIES` pieces, or for `RAGGED_COPIES` if rows end mid-vector.
const COPY_CYCLES: u64 = 5;
const ALIGNED_COPIES: u64 = 4;
const RAGGED_COPIES: u64 = 3;
/// The largest piece. It is inferred.
const LOCAL_COPY_BYTES: u64 = 8;

#[derive(Debug, Clone, Copy)]
pub struct Transform {
    /// Over all tiles; 0 if the tensor is already as expected.
    pub bytes: u64,
    /// A tile's share is rounded up to a multiple of this.
    share_grain: u64,
    /// What is copied in [`COPY_CYCLES`].
    copied_bytes: u64,
    is_exchanged: bool,
}

/// On one tile.
#[derive(Debug, Clone, Copy, Default)]
pub struct TransformCost {
    pub bytes: u64,
    pub cycles: u64,
}

impl Transform {
    const NONE: Self = Self { bytes: 0, share_grain: 1, copied_bytes: 1, is_exchanged: false };

    pub fn on(&self, tiles: u64) -> TransformCost {
        if self.bytes == 0 {
            return TransformCost::default();
        }
        let bytes = self.bytes.div_ceil(tiles * self.share_grain) * self.share_grain;
        let exchange = if self.is_exchanged { send_cycles(bytes) } else { 0 };
        TransformCost { bytes, cycles: (COPY_CYCLES * bytes).div_ceil(self.copied_bytes) + exchange }
    }

    /// No more than the cycles of all the tiles together.
    pub fn least_cycles(&self) -> f64 {
        let per_byte = COPY_CYCLES as f64 / self.copied_bytes as f64 + f64::from(self.is_exchanged) / LINK_BYTES as f64;
        self.bytes as f64 * per_byte
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Transforms {
    pub streamed: Transform,
    pub held: Transform,
    pub result: Transform,
}

impl Transforms {
    pub fn new(rewritten: &Rewritten, vertex: &Vertex, padded: Grain) -> Self {
        let Problem { origin, batch, inner, held, ref rows, ref cols, .. } = rewritten.problem;
        let Rewrites { swap, expand, fold, combine } = rewritten.rewrites;
        let element = vertex.element();
        let elem_bytes = element.bytes();
        let copies = |row: u64| if row.is_multiple_of(element.lanes()) { ALIGNED_COPIES } else { RAGGED_COPIES };
        let moved = |elems: u64, row: u64, share_grain: u64| Transform {
            bytes: elems * elem_bytes,
            share_grain,
            copied_bytes: elem_bytes * copies(row),
            is_exchanged: true,
        };
        // Only the channels' groups change, so the data stays on its tile.
        let regrouped = |elems: u64| Transform {
            bytes: elems * elem_bytes,
            share_grain: elem_bytes,
            copied_bytes: LOCAL_COPY_BYTES.min(vertex.grain.held * elem_bytes) * copies(held),
            is_exchanged: false,
        };
        let streamed_elems = padded.groups * padded.inner * batch * rows.input.used * cols.input.used;
        let held_elems = padded.groups * padded.inner * padded.held * rows.kernel.size * cols.kernel.size;
        let result_elems = padded.groups * padded.held * batch * rows.output.size * cols.output.size;

        let moves_streamed = origin == Origin::Convolution(ConvPass::WeightUpdate)
            || swap != origin.has_swapped_operands()
            || expand != Axes::None
            || combine > 1
            || padded.inner > inner;
        let reshapes_held = fold != Axes::None || padded.held > held;
        let full_grain = unit_depth(vertex.operands);
        let regroups_held =
            origin == Origin::Convolution(ConvPass::Forward) && !vertex.grain.held.is_multiple_of(full_grain);

        let streamed = if moves_streamed { moved(streamed_elems, inner * held, 1) } else { Transform::NONE };
        let held_transform = if moves_streamed || reshapes_held {
            moved(held_elems, inner * held, 1)
        } else if regroups_held {
            regrouped(held_elems)
        } else {
            Transform::NONE
        };
        let result = if swap != origin.has_swapped_result() || combine > 1 || reshapes_held {
            moved(result_elems, held, elem_bytes)
        } else if vertex.grain.held != full_grain {
            regrouped(result_elems)
        } else {
            Transform::NONE
        };
        Self { streamed, held: held_transform, result }
    }
}
