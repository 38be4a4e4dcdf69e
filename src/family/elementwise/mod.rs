//! The element-wise vertices of `popops` and `popnn`, by PopLibs 3.4's own estimators.
//!
//! Each command's file has its classes, its formulas and its choice among them. What they share is in `tile` and
//! `sharing` for the cost, `job` for the request and the record, and `kernel` for the output.

mod activations;
pub mod binary;
pub mod cast;
pub mod clamp;
mod fill;
mod has_nan;
mod job;
pub mod kernel;
pub mod nonlinearity;
mod operands;
mod operation;
mod report;
pub mod scaled_add;
pub mod select;
mod sharing;
pub mod tile;
pub mod unary;

use crate::ops::Op;

pub static OPS: &[&Op] = &[
    &unary::OP,
    &binary::OP,
    &cast::OP,
    &scaled_add::OP,
    &nonlinearity::OP,
    &select::OP,
    &clamp::OP,
    &has_nan::OP,
    &fill::FILL,
    &fill::IOTA,
];
