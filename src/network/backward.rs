//! The backward uses that follow from a forward one.

use super::graph::{Use, elems_of};
use super::work::{Matrix, Work};
use crate::family::conv::{ConvPass, Convolution, Product};
use crate::family::elementwise::nonlinearity::Direction;
use crate::family::pool::Pooling;
use crate::family::reduce::Operation as Reducer;

pub const GRADIENT: &str = "/gradient";
const OF_OPERANDS: [&str; 2] = ["/left-gradient", "/right-gradient"];

/// How a use's gradient is made.
#[derive(Debug, Clone, Copy)]
pub enum Gradient {
    None,
    /// By the work's own backward form: a gather's is a scatter, for one. Work that has none is done again.
    Own,
    /// Each operand that needs a gradient has one use. A product's are products, and any other work is done again.
    OfOperands {
        left: bool,
        right: bool,
    },
    /// A bias's is the sum down each column.
    ColumnSums(Matrix),
}

impl Gradient {
    pub const OF_BOTH: Self = Self::OfOperands { left: true, right: true };
}

impl Work {
    fn backward_form(self) -> Self {
        match self {
            Self::Softmax { matrix, .. } => Self::Softmax { matrix, is_gradient: true },
            Self::Norm { matrix, is_rms, .. } => Self::Norm { matrix, is_rms, is_gradient: true },
            Self::Nonlinearity { activation, elems, .. } => {
                Self::Nonlinearity { activation, direction: Direction::Gradient, elems }
            }
            Self::Pool(pooling) => Self::Pool(Pooling { is_gradient: true, ..pooling }),
            Self::Gather(table) => Self::Scatter { adds: true, table },
            Self::Scatter { table, .. } => Self::Gather(table),
            work => work,
        }
    }
}

impl Use {
    pub fn gradients(&self, gradient: Gradient) -> Vec<Self> {
        match gradient {
            Gradient::None | Gradient::ColumnSums(Matrix { rows: 1, .. }) => Vec::new(),
            Gradient::Own => vec![Self { work: self.work.backward_form(), suffix: GRADIENT, ..*self }],
            Gradient::ColumnSums(matrix) => {
                let work = Work::ReduceColumns { reducer: Reducer::Add, batch: 1, matrix };
                vec![Self { work, suffix: GRADIENT, ..*self }]
            }
            Gradient::OfOperands { left, right } => {
                let named =
                    self.of_operands().into_iter().zip(OF_OPERANDS).map(|(request, suffix)| Self { suffix, ..request });
                named.zip([left, right]).filter(|&(_, is_needed)| is_needed).map(|(request, _)| request).collect()
            }
        }
    }

    fn of_operands(&self) -> [Self; 2] {
        match self.work {
            Work::Matmul(product) => product.gradients().map(|gradient @ Product { groups, rows, inner, cols }| {
                let moved = elems_of(&[groups, inner, rows + cols]);
                Self { work: Work::Matmul(gradient), moved, copied: moved, multiplies_weights: false, ..*self }
            }),
            Work::Conv(layer) => {
                // A layer that is past the limits is refused by its forward use.
                let elems = layer.elems().unwrap_or_default();
                let of_pass = |pass, moved, copied| Self {
                    work: Work::Conv(Convolution { pass, ..layer }),
                    moved,
                    copied,
                    ..*self
                };
                // Only the weights must be transposed. The planner itself charges for rearranging the others.
                [
                    of_pass(ConvPass::Backward, elems.output + elems.weights, elems.weights),
                    of_pass(ConvPass::WeightUpdate, elems.output + elems.input, 0),
                ]
            }
            _ => [*self; 2],
        }
    }
}
