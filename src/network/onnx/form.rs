//! What a node does, as far as its cost goes. Sizes are those of the whole batch.

use crate::family::conv::{Convolution, Product};
use crate::family::pool::Pooling;
use crate::family::reduce::Operation as Reducer;
use crate::network::graph::Kind;
use crate::network::work::{Activation, Arithmetic, Function, Operand, Sampling};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Form {
    /// Its result is its operand.
    Identity,
    /// A view that picks or joins elements, and leaves each image's channels as they are.
    Part,
    /// A view that changes the axes.
    Rearrangement,
    /// A view that repeats elements, so that its gradient is a sum.
    Repetition,
    Conv {
        layer: Convolution,
        has_bias: bool,
    },
    Product {
        product: Product,
        /// The columns that have a bias.
        bias_cols: u64,
    },
    Pool(Pooling),
    Norm {
        cols: u64,
        is_rms: bool,
    },
    Softmax {
        cols: u64,
    },
    BatchNorm,
    /// An instance norm has a group for each channel.
    GroupNorm {
        groups: u64,
    },
    /// By constants.
    ScaleAndShift {
        scale: Option<Operand>,
        shift: Option<Operand>,
    },
    Activation(Activation),
    /// Element-wise steps, whose gradient is the chain rule.
    Steps(Kind, &'static [Step]),
    Arithmetic(Arithmetic),
    /// A comparison, a cast, or any work on integers.
    Logic,
    Select,
    Triangle,
    Reduce(Reducer),
    Gather {
        indices: u64,
    },
    Scatter {
        indices: u64,
        written: u64,
    },
    /// Each result is a weighted sum of this many neighbours.
    Interpolation {
        neighbours: u64,
    },
    RunningSum {
        length: u64,
    },
    LocalResponseNorm {
        size: u64,
    },
    Attention(Attention),
    Rotary,
    Recurrent(Recurrent),
    Random(Sampling),
}

/// One request over all of a result's elements.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Step {
    Map(Function),
    Each(Arithmetic),
    Scalar(Arithmetic),
    Clamp,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Attention {
    /// Of the queries with the keys. Its groups are the batch times the heads of the keys.
    pub scores: Product,
    pub value_width: u64,
    pub has_mask: bool,
    pub has_cap: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Recurrent {
    pub cell: Cell,
    pub directions: u64,
    pub steps: u64,
    pub batch: u64,
    pub input_width: u64,
    pub width: u64,
}

/// A recurrent cell's gates, and the element-wise requests of one step on its state.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cell {
    pub gates: u64,
    pub tanhs: u64,
    pub multiplies: u64,
    pub adds: u64,
}

impl Form {
    pub fn is_view(&self) -> bool {
        matches!(self, Self::Identity | Self::Part | Self::Rearrangement | Self::Repetition)
    }

    /// Whether it can write its result over an operand.
    pub fn is_elementwise(&self) -> bool {
        matches!(
            self,
            Self::ScaleAndShift { .. }
                | Self::Activation(_)
                | Self::Steps(..)
                | Self::Arithmetic(_)
                | Self::Logic
                | Self::Select
                | Self::Triangle
                | Self::Random(Sampling::Dropout)
        )
    }

    pub fn is_a_product(&self) -> bool {
        matches!(self, Self::Conv { .. } | Self::Product { .. } | Self::Recurrent(_))
    }

    /// Whether its result no longer has the groups of channels that a convolution left.
    pub fn regroups(&self) -> bool {
        matches!(
            self,
            Self::Rearrangement
                | Self::Product { .. }
                | Self::Attention(_)
                | Self::Recurrent(_)
                | Self::Norm { .. }
                | Self::Softmax { .. }
                | Self::Gather { .. }
                | Self::Scatter { .. }
        )
    }
}
