//! Whole models.
//!
//! A reader turns a file into a `forward` graph, whose operations each have a `form`. `lower` derives from it the work
//! of both passes and the tensors that are live, which make the `lowered` network. `pipeline` prices that network,
//! lays it over chips as an `execution` says, and gives the memory and the time of a step.

mod command;
mod execution;
mod form;
mod forward;
mod hugging_face;
mod lower;
mod lowered;
pub mod onnx;
mod passes;
mod pipeline;
mod reader;

pub use command::OP;
