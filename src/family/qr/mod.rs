//! GPUQREngine's factorization of a front or of a sparse matrix, and its tasks.

mod command;
pub mod estimate;
mod front;
pub mod kernel;
mod limits;
mod report;
mod results;
mod sparse;
mod stair_flag;
mod task;

use crate::ops::Op;

pub static OPS: &[&Op] = &[&task::OP, &command::OP];
