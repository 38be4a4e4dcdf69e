//! A rewritten problem with a vertex: all of a plan's choices but its splits.

use super::plan::{Side, Sides};
use super::problem::{Problem, Rewritten};
use super::transform::Transforms;
use super::vertex::{Grain, Vertex};
use crate::cost::product_within;
use crate::ipu::ElementType::Half;

/// With no more products than this, whether they hit or not, no vertex's cycles pass 64 bits.
const MOST_VOLUME: u64 = 1 << 54;

#[derive(Debug, Clone, Copy)]
pub struct Form<'a> {
    pub rewritten: &'a Rewritten,
    pub vertex: Vertex,
    /// The channels and the groups, rounded up to whole grains.
    pub padded: Grain,
    /// What is split along each side. The channels, the groups and the columns are counted in grains.
    pub lengths: Sides,
    /// Pairs of columns keep an odd number of halves on whole words.
    pub col_grain: u64,
    /// Of all tiles and steps together, at the vertex's nominal rate.
    pub nominal_cycles: u64,
    pub transforms: Transforms,
}

impl<'a> Form<'a> {
    /// `None` if it is too large to count.
    pub fn new(rewritten: &'a Rewritten, vertex: Vertex) -> Option<Self> {
        let Problem { batch, groups, inner, held, ref rows, ref cols, .. } = rewritten.problem;
        let grain = vertex.grain;
        let is_paired = vertex.element() == Half && grain.held % 2 == 1 && cols.output.size % 2 == 0;
        let col_grain = if is_paired { 2 } else { 1 };
        let lengths = Sides::of([
            (Side::Groups, groups.div_ceil(grain.groups)),
            (Side::Held, held.div_ceil(grain.held)),
            (Side::Inner, inner.div_ceil(grain.inner)),
            (Side::Taps, rows.kernel.size),
            (Side::Batch, batch),
            (Side::Rows, rows.output.size),
            (Side::Cols, cols.output.size / col_grain),
        ]);
        let padded = Grain {
            groups: lengths[Side::Groups] * grain.groups,
            inner: lengths[Side::Inner] * grain.inner,
            held: lengths[Side::Held] * grain.held,
        };
        let [row_volume, col_volume] =
            [rows, cols].map(|axis| axis.output.size.saturating_mul(axis.kernel.size).max(axis.input.size));
        product_within(&[padded.groups, padded.inner, padded.held, batch, row_volume, col_volume], MOST_VOLUME)?;
        let products = padded.groups * padded.inner * padded.held * batch * rows.hits * cols.hits;
        Some(Self {
            rewritten,
            vertex,
            padded,
            lengths,
            col_grain,
            nominal_cycles: products / vertex.nominal_rate(),
            transforms: Transforms::new(rewritten, &vertex, padded),
        })
    }

    pub fn problem(&self) -> &'a Problem {
        &self.rewritten.problem
    }

    /// The most steps in time along the inner or the held side.
    pub fn most_steps(&self, side: Side, tiles: u64) -> u64 {
        let grains = match side {
            Side::Inner => self.rewritten.first_inner.div_ceil(self.vertex.grain.inner),
            _ => self.rewritten.first_held.div_ceil(self.vertex.grain.held),
        };
        grains.min(tiles)
    }

    /// The elements that steps along the inner side take slices of.
    pub fn sliced_streamed_elems(&self) -> u64 {
        let Problem { batch, rows, cols, .. } = self.problem();
        self.padded.groups * self.padded.inner * batch * rows.input.size * cols.input.size
    }

    pub fn held_elems(&self) -> u64 {
        let Problem { rows, cols, .. } = self.problem();
        self.padded.groups * self.padded.inner * self.padded.held * rows.kernel.size * cols.kernel.size
    }
}
