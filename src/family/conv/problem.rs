//! A convolution as the planner sees it, and the ways in which it may be rewritten before a vertex is chosen.

use std::mem::swap;

use super::axis::Axis;
use super::layer::ConvPass;
use crate::ipu::ElementType::{self, Float, Half, Quarter};
use crate::named::named_enum;
use crate::note::{Note, NoteCode};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Matmul,
    Convolution(ConvPass),
}

impl Origin {
    /// Whether the operands are taken to lie as a swapped plan wants them.
    pub fn has_swapped_operands(self) -> bool {
        self == Self::Matmul
    }

    pub fn has_swapped_result(self) -> bool {
        matches!(self, Self::Matmul | Self::Convolution(ConvPass::WeightUpdate))
    }
}

/// One operand is *held* in the vertex, and the other *streams* past it. `inner` is the side that is summed over.
#[derive(Debug, Clone)]
pub struct Problem {
    pub origin: Origin,
    pub operands: ElementType,
    /// These two are of the request, whatever the rewrites.
    pub flops: u64,
    pub tensor_bytes: u64,
    pub batch: u64,
    pub groups: u64,
    /// These two are one group's.
    pub inner: u64,
    pub held: u64,
    pub rows: Axis,
    pub cols: Axis,
}

named_enum! {
    pub enum Axes {
        None = "none",
        Rows = "rows",
        Cols = "cols",
        Both = "both",
    }
}

impl Axes {
    /// Whether it has the rows, and the columns.
    fn has(self) -> [bool; 2] {
        [matches!(self, Self::Rows | Self::Both), matches!(self, Self::Cols | Self::Both)]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rewrites {
    /// Whether the activations, or a matmul's left matrix, are the held operand.
    pub swap: bool,
    /// The axes whose kernel is written out along the inner side, as im2col does.
    pub expand: Axes,
    /// The axes whose positions are all turned into channels.
    pub fold: Axes,
    /// Groups merged into one.
    pub combine: u64,
}

/// A problem after its rewrites.
#[derive(Debug, Clone)]
pub struct Rewritten {
    pub problem: Problem,
    pub rewrites: Rewrites,
    /// These two limit the steps in time. They are from before all rewrites but the swap.
    pub first_inner: u64,
    pub first_held: u64,
}

/// The type of a result, which is also the one that the planner reckons in.
pub fn result_type(operands: ElementType) -> ElementType {
    if operands == Quarter { Half } else { operands }
}

impl Problem {
    pub fn bytes_of(operands: ElementType, operand_elems: u64, result_elems: u64) -> u64 {
        operand_elems * operands.bytes() + result_elems * result_type(operands).bytes()
    }

    pub fn element(&self) -> ElementType {
        result_type(self.operands)
    }

    /// Only halves have a choice.
    pub fn partials(&self, asked: ElementType) -> ElementType {
        match self.operands {
            Float => Float,
            Quarter => Half,
            _ => asked,
        }
    }

    pub fn ignored_partials(&self, asked: ElementType) -> Option<Note> {
        let taken = self.partials(asked);
        (taken != asked).then(|| Note {
            code: NoteCode::PartialsIgnored,
            message: format!("{} inputs always have {taken} partials", self.operands),
        })
    }

    pub fn axes(&self) -> [&Axis; 2] {
        [&self.rows, &self.cols]
    }

    /// The kernel's columns, which are never split.
    pub fn width(&self) -> u64 {
        self.cols.kernel.size
    }

    pub fn has_unit_kernel(&self) -> bool {
        self.rows.kernel.size == 1 && self.width() == 1
    }

    /// Whether a tile that has one row of the output and of the kernel does a plain matrix product.
    pub fn can_be_pointwise(&self) -> bool {
        let is_in_step = |axis: &Axis| axis.output.is_whole() && axis.input.step == axis.output.step;
        self.batch == 1 && self.width() == 1 && is_in_step(&self.rows) && is_in_step(&self.cols)
    }

    pub fn swapped(&self) -> Self {
        let mut swapped = self.clone();
        swap(&mut swapped.batch, &mut swapped.held);
        swapped.rows.swap_operands();
        swapped.cols.swap_operands();
        swapped
    }

    /// `None` if one of the axes cannot be expanded.
    pub fn expanded(&self, axes: Axes) -> Option<Self> {
        let mut expanded = self.clone();
        for (axis, _) in [&mut expanded.rows, &mut expanded.cols].into_iter().zip(axes.has()).filter(|pair| pair.1) {
            if axis.is_plain() || axis.input.size < axis.kernel.size {
                return None;
            }
            expanded.inner = expanded.inner.checked_mul(axis.kernel.used)?;
            *axis = Axis::plain(axis.output.size);
        }
        Some(expanded)
    }

    /// `None` if one of the axes cannot be folded.
    pub fn folded(&self, axes: Axes) -> Option<Self> {
        let mut folded = self.clone();
        for (axis, _) in [&mut folded.rows, &mut folded.cols].into_iter().zip(axes.has()).filter(|pair| pair.1) {
            if axis.output.size == 1 || axis.input.size > axis.kernel.size {
                return None;
            }
            folded.inner = folded.inner.checked_mul(axis.input.used)?;
            folded.held = folded.held.checked_mul(axis.output.size)?;
            *axis = Axis::plain(1);
        }
        Some(folded)
    }

    /// Lays the batch, and the rows if it can, end to end with the last axis that allows it.
    pub fn merged(mut self) -> Self {
        if self.cols.is_mergeable() {
            let mut length = self.cols.hits * self.batch;
            if self.rows.is_mergeable() {
                length *= self.rows.hits;
                self.rows.set_length(1);
            }
            self.cols.set_length(length);
            self.batch = 1;
        } else if self.rows.is_mergeable() {
            self.rows.set_length(self.rows.hits * self.batch);
            self.batch = 1;
        }
        self
    }

    /// Groups with a short inner side can be merged, to fill one to four vectors.
    pub fn combinations(&self) -> impl Iterator<Item = u64> + use<> {
        const MOST_VECTORS: u64 = 4;
        let vector = self.element().lanes();
        let inner = self.inner;
        let can_combine = self.groups > 1 && inner <= vector / 2 && self.operands != Quarter;
        let fills_vectors = move |factor: u64| (vector..=MOST_VECTORS * vector).contains(&(factor * inner));
        let factors = (0..=(MOST_VECTORS * vector).ilog2()).map(|power| 1 << power);
        factors.filter(move |&factor| factor == 1 || (can_combine && fills_vectors(factor)))
    }

    pub fn combined(&self, factor: u64) -> Self {
        Self {
            groups: self.groups.div_ceil(factor),
            inner: self.inner * factor,
            held: self.held * factor,
            ..self.clone()
        }
    }
}
