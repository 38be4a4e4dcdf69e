//! Reductions: `popops`' reduce vertices, PopLibs' way of sharing them among workers and tiles, and `poplin`'s sum of
//! a convolution's partials.

mod classes;
mod command;
mod conv;
mod kernel;
mod operation;
pub mod plan;
mod vertex;
pub mod whole;

pub use operation::Operation;
pub use vertex::Reduction;

use crate::ops::Op;

pub static OPS: &[&Op] = &[&command::OP, &conv::OP];
