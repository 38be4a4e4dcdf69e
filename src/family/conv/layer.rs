//! What is asked for: a convolution layer or a matrix product, and the limits on its size.

use std::mem::swap;

use super::axis::Axis;
use super::problem::{Origin, Problem};
use crate::cost::{Refusal, product_within};
use crate::ipu::ElementType;
use crate::named::named_enum;
use crate::plan::window::{MOST_SIZE, Window};

/// `groups` independent products of a `rows` x `inner` and an `inner` x `cols` matrix.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Product {
    pub groups: u64,
    pub rows: u64,
    pub inner: u64,
    pub cols: u64,
}

impl Product {
    pub const MOST_SIDE: u64 = 1 << 24;
    const MOST_PRODUCTS: u64 = 1 << 44;

    /// Refuses a product that is past the limits.
    pub fn flops(&self) -> Result<u64, Refusal> {
        let sides = [self.groups, self.rows, self.inner, self.cols];
        let has_short_sides = sides.iter().all(|side| (1..=Self::MOST_SIDE).contains(side));
        let products = product_within(&sides, Self::MOST_PRODUCTS).filter(|_| has_short_sides);
        Ok(2 * products.ok_or(Refusal::OutOfRange("a matmul has sides of 1 to 2^24, and up to 2^44 products"))?)
    }

    /// The products that give the gradients of the left and the right matrix.
    pub fn gradients(&self) -> [Self; 2] {
        [Self { inner: self.cols, cols: self.inner, ..*self }, Self { rows: self.inner, inner: self.rows, ..*self }]
    }

    pub fn problem(&self, operands: ElementType) -> Result<Problem, Refusal> {
        let flops = self.flops()?;
        let operand_elems = self.groups * self.inner * (self.rows + self.cols);
        Ok(Problem {
            origin: Origin::Matmul,
            operands,
            flops,
            tensor_bytes: Problem::bytes_of(operands, operand_elems, self.groups * self.rows * self.cols),
            batch: self.rows,
            groups: self.groups,
            inner: self.inner,
            held: self.cols,
            rows: Axis::plain(1),
            cols: Axis::plain(1),
        })
    }
}

named_enum! {
    pub enum ConvPass {
        Inference = "inference",
        /// Of training.
        Forward = "forward",
        Backward = "backward",
        WeightUpdate = "weight-update",
    }
}

/// All but `pass` describes the layer. The groups must divide both counts of channels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Convolution {
    pub batch: u64,
    pub groups: u64,
    pub in_channels: u64,
    pub out_channels: u64,
    /// `None` in one dimension.
    pub rows: Option<Window>,
    pub cols: Window,
    pub is_transposed: bool,
    pub pass: ConvPass,
}

/// The elements of a layer's three tensors.
#[derive(Default)]
pub struct LayerElems {
    pub input: u64,
    pub weights: u64,
    pub output: u64,
}

impl Convolution {
    pub const MOST_ELEMS: u64 = MOST_SIZE;
    const MOST_FLOPS: u64 = 1 << 45;

    pub fn windows(&self) -> impl Iterator<Item = Window> + use<> {
        self.rows.into_iter().chain([self.cols])
    }

    /// The rows and the columns, even of a layer that has only one axis.
    pub fn axes(&self) -> [Window; 2] {
        [self.rows.unwrap_or(Window::UNIT), self.cols]
    }

    pub fn output_size(&self) -> Vec<u64> {
        self.windows().map(|window| window.outputs(self.is_transposed)).collect()
    }

    /// Refuses a layer that has no output or is past the limits.
    pub fn elems(&self) -> Result<LayerElems, Refusal> {
        if !self.windows().all(|window| window.is_in_range()) {
            return Err(Refusal::OutOfRange("a convolution's kernel, stride, dilation and padding are at most 65,536"));
        }
        let [rows, cols] = self.axes();
        let [output_rows, output_cols] = [rows, cols].map(|window| window.outputs(self.is_transposed));
        if output_rows.min(output_cols) == 0 {
            return Err(Refusal::NoOutput);
        }
        let elems = |factors: [u64; 4]| {
            product_within(&factors, Self::MOST_ELEMS)
                .filter(|&elems| elems > 0)
                .ok_or(Refusal::OutOfRange("a convolution's input, weights and output each hold 1 to 2^32 elements"))
        };
        Ok(LayerElems {
            input: elems([self.batch, self.in_channels, rows.size, cols.size])?,
            weights: elems([self.in_channels / self.groups, self.out_channels, rows.kernel, cols.kernel])?,
            output: elems([self.batch, self.out_channels, output_rows, output_cols])?,
        })
    }

    /// The textbook count, which is the same for every pass.
    pub fn flops(&self) -> Result<u64, Refusal> {
        let elems = self.elems()?;
        let positions =
            if self.is_transposed { elems.input / self.in_channels } else { elems.output / self.out_channels };
        product_within(&[2, positions, elems.weights], Self::MOST_FLOPS)
            .ok_or(Refusal::OutOfRange("a convolution has at most 2^45 flops"))
    }

    pub fn problem(&self, operands: ElementType) -> Result<Problem, Refusal> {
        let elems = self.elems()?;
        let axis = |window: &Window| Axis::of(window, self.is_transposed).ok_or(Refusal::OnlyPadding);
        let mut problem = Problem {
            origin: Origin::Convolution(self.pass),
            operands,
            flops: self.flops()?,
            tensor_bytes: Problem::bytes_of(operands, elems.input + elems.weights, elems.output),
            batch: self.batch,
            groups: self.groups,
            inner: self.in_channels / self.groups,
            held: self.out_channels / self.groups,
            rows: axis(&self.rows.unwrap_or(Window::UNIT))?,
            cols: axis(&self.cols)?,
        };
        match self.pass {
            ConvPass::Backward => swap(&mut problem.inner, &mut problem.held),
            ConvPass::WeightUpdate => swap(&mut problem.inner, &mut problem.batch),
            ConvPass::Inference | ConvPass::Forward => {}
        }
        for axis in [&mut problem.rows, &mut problem.cols] {
            if operands != ElementType::Quarter {
                axis.forget_hits();
            }
            match self.pass {
                ConvPass::Backward => axis.turn_backward(),
                ConvPass::WeightUpdate => axis.turn_to_weight_update(),
                ConvPass::Inference | ConvPass::Forward => {}
            }
            axis.defer_spreading();
        }
        Ok(problem)
    }
}
