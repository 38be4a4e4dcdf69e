//! The list of commands.

use crate::family::{
    asm, conv, elementwise, histogram, loss, loss_scale, pool, qr, random, rearrange, reduce, softmax_and_norm, sparse,
};
use crate::network;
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
    Section {
        heading: "Layers",
        ops: &[
            &conv::MATMUL,
            &conv::CONV,
            &pool::OP,
            &sparse::OP,
            &softmax_and_norm::SOFTMAX,
            &softmax_and_norm::LAYER_NORM,
        ],
    },
    Section { heading: "Models", ops: &[&network::OP] },
    Section { heading: "Your own kernels", ops: &[&asm::OP] },
    Section { heading: "QR on a GPU", ops: qr::OPS },
];
