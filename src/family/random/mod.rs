//! `poprand`'s vertices.

mod bernoulli;
mod dropout;
pub mod estimate;
mod hardware;
pub mod kernel;
mod normal;
mod sampling;
mod set_seed;
mod truncated_normal;
mod uniform;
pub mod whole;

pub use sampling::read_seed;

use crate::ops::Op;

pub static OPS: &[&Op] =
    &[&uniform::OP, &bernoulli::OP, &normal::OP, &truncated_normal::OP, &dropout::OP, &set_seed::OP];
