//! Whole models, and the layers that are only sums of other commands' work.
//!
//! A reader turns a file into a `graph` of operations and tensors, whose `backward` pass follows from the forward one.
//! Each operation is some typed `work`, which `price` costs by the families' own estimators. `pipeline` then lays the
//! priced blocks over chips, and gives the memory and the time of a step.

mod backward;
mod command;
mod footprint;
mod graph;
mod hugging_face;
pub mod onnx;
mod params;
mod pipeline;
mod price;
mod reader;
mod row_wise;
mod work;

use crate::ops::Op;

pub static OPS: &[&Op] = &[&command::OP, &row_wise::SOFTMAX, &row_wise::LAYER_NORM];
