//! GPUQREngine's factorization of a front, and its tasks.

pub mod estimate;
mod front;
pub mod kernel;
mod report;
mod task;

use crate::ops::Op;

pub static OPS: &[&Op] = &[&task::OP, &front::OP];
