//! A folder for each family of vertices or tasks, with its commands, estimators, kernels and explanations.

pub mod elementwise;
pub mod histogram;
mod loss;
mod loss_scale;
pub mod matmul;
mod model;
pub mod qr;
pub mod random;
mod rearrange;
mod reduce;
mod sparse;

use crate::ops::Op;

/// Commands under one heading in help.
pub struct Section {
    pub heading: &'static str,
    pub ops: &'static [&'static Op],
}

/// Every family's commands. Flags, help, `vertex`, `list`, sweeps, `batch`, `check` and the schema come from it.
pub static REGISTRY: &[Section] = &[
    Section { heading: "Element-wise", ops: elementwise::OPS },
    Section { heading: "Reductions", ops: reduce::OPS },
    Section { heading: "Rearrangements", ops: rearrange::OPS },
    Section { heading: "Losses, norms and sorting", ops: loss::OPS },
    Section { heading: "Histograms", ops: &[&histogram::OP, &loss_scale::OP] },
    Section { heading: "Random numbers", ops: random::OPS },
    Section { heading: "Layers", ops: &[&matmul::OP, &sparse::OP] },
    Section { heading: "Models", ops: model::OPS },
    Section { heading: "QR on a GPU", ops: qr::OPS },
];
