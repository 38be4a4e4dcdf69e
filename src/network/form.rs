//! What an operation does, as far as its cost goes. Sizes are those of the whole batch.

use crate::family::conv::{Convolution, Product};
use crate::family::pool::Pooling;
use crate::family::reduce::Operation as Reducer;
use crate::family::work::{Activation, Arithmetic, Function, Operand, Sampling, Update};
use crate::network::forward::{Kind, Operation, elems_of};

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
        /// A transposed convolution over three axes makes this many planes for each of its own, and adds them up.
        summed_planes: u64,
    },
    Product {
        product: Product,
        /// The columns that have a bias.
        bias_cols: u64,
        /// The rows, over all groups, that only pad the experts' rows to one length.
        idle_rows: u64,
    },
    /// A bias is added to each row.
    Bias {
        cols: u64,
    },
    /// A pool over three axes has a second one along the depth.
    Pool {
        plane: Pooling,
        depth: Option<Pooling>,
    },
    Norm {
        cols: u64,
        is_rms: bool,
    },
    Softmax {
        cols: u64,
    },
    BatchNorm {
        channels: u64,
    },
    /// An instance norm has a group for each channel.
    GroupNorm {
        channels: u64,
        /// The groups of all the samples.
        groups: u64,
    },
    /// The scale and the shift are constants.
    ScaleAndShift {
        scale: Option<Operand>,
        shift: Option<Operand>,
    },
    Activation(Activation),
    /// Element-wise steps, whose gradient is the chain rule.
    Steps(Kind, &'static [Step]),
    /// A step whose gradient is the same step again.
    Linear {
        step: Step,
        count: u64,
        moves_its_operand: bool,
    },
    Arithmetic(Arithmetic),
    /// The product of two tensors that both have a gradient.
    Gate,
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
        update: Update,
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
    /// The router of a layer with experts picks the largest scores of each row, one after another.
    Choice {
        cols: u64,
        chosen: u64,
    },
    /// The loss works on the logits, which are its elements.
    CrossEntropy {
        classes: u64,
    },
    /// The chips of a group add up their partial results. Its gradient adds up this many elements.
    AllReduce {
        gradient_elems: u64,
    },
    NegativeLogLikelihood {
        labels: u64,
    },
    /// It finds the `kept` largest values in each row of its first input.
    TopK {
        cols: u64,
        kept: u64,
    },
    /// A short-time Fourier transform is costed as the product of its frames with constants.
    Spectrogram(Product),
}

/// One step over all of a result's elements.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Step {
    Map(Function),
    Each(Arithmetic),
    Scalar(Arithmetic),
    Clamp,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Attention {
    /// The product of the queries with the keys. Its groups are the batch times the heads of the keys.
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

/// A recurrent cell's gates, and the element-wise work of one step on its state.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cell {
    pub gates: u64,
    /// The gates that pass through one sigmoid together.
    pub sigmoid_gates: u64,
    pub activation: Activation,
    pub activations: u64,
    pub multiplies: u64,
    pub adds: u64,
}

impl Form {
    /// A tensor that the graph does not name: attention's scores, a recurrent layer's gates or a loss's probabilities.
    pub fn inner_elems(&self, operation: &Operation) -> Option<u64> {
        match *self {
            Self::Attention(Attention { scores, .. }) => Some(elems_of(&[scores.groups, scores.rows, scores.cols])),
            Self::Recurrent(Recurrent { cell, directions, steps, batch, width, .. }) => {
                Some(elems_of(&[directions, steps, batch, cell.gates, width]))
            }
            _ => (self.is_a_loss() && operation.is_a_node).then_some(operation.elems),
        }
    }

    pub fn is_a_loss(&self) -> bool {
        matches!(self, Self::CrossEntropy { .. } | Self::NegativeLogLikelihood { .. })
    }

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
                | Self::TopK { .. }
                | Self::Spectrogram(_)
        )
    }
}
