//! `softmax`, `layer-norm` and `model`, which only add up requests of other commands.
//!
//! Each of those is written as a command line and costed through the one path that all requests take. So a row's
//! figure is, by construction, what its own command gives.

mod command;
mod config;
mod operations;
mod pricing;
mod report;
mod row_wise;

use crate::ops::Op;

pub static OPS: &[&Op] = &[&command::OP, &row_wise::SOFTMAX, &row_wise::LAYER_NORM];
