//! The backward uses that follow from a forward one.

use crate::family::conv::{ConvPass, Convolution, Product};
use crate::family::elementwise::nonlinearity::Direction;
use crate::family::pool::Pooling;
use crate::family::reduce::Operation as Reducer;
use crate::family::work::{Matrix, Update, Work};
use crate::network::forward::elems_of;
use crate::network::lowered::Use;

pub const GRADIENT: &str = "/gradient";

/// How a use's gradient is made.
#[derive(Debug, Clone, Copy)]
pub enum Gradient {
    None,
    /// The work has a backward form of its own, as a gather has a scatter. Work that has none is done again.
    Own,
    /// Each operand that needs a gradient has one use. A product's are products, and any other work is done again.
    OfOperands {
        left: bool,
        right: bool,
    },
    /// A bias's gradient is the sum down each column.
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
            Self::Gather(table) => Self::Scatter { update: Update::Add, table },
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
                let [of_left, of_right] = self.of_operands();
                let of_left = left.then_some(Self { suffix: "/left-gradient", ..of_left });
                let of_right = right.then_some(Self { suffix: "/right-gradient", ..of_right });
                of_left.into_iter().chain(of_right).collect()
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
