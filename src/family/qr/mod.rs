//! GPUQREngine's factorization of a front or of a sparse matrix, and its tasks.

mod command;
pub mod estimate;
mod front;
pub mod kernel;
mod limits;
mod ordering_flag;
mod output;
mod report;
mod results;
mod sorted_rows;
mod sparse;
mod stair_flag;
mod system;
mod task;

use crate::ops::Op;

pub static OPS: &[&Op] = &[&task::OP, &command::OP];
