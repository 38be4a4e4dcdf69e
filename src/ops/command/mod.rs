//! A file for each command.

mod bernoulli;
mod dropout;
mod histogram;
mod normal;
mod qr;
mod qr_task;
mod set_seed;
mod sparse_fc;
mod truncated_normal;
mod uniform;
pub mod vertex;

use super::Op;

/// Every command, in the order of help. Flags, `list`, sweeps, `batch`, `check` and the schema come from it.
pub static REGISTRY: &[&Op] = &[
    &histogram::OP,
    &uniform::OP,
    &bernoulli::OP,
    &normal::OP,
    &truncated_normal::OP,
    &dropout::OP,
    &set_seed::OP,
    &vertex::OP,
    &sparse_fc::OP,
    &qr_task::OP,
    &qr::OP,
];
