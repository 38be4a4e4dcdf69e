//! Reads an ONNX graph.
//!
//! The `file` gives a source graph. With the `sizes` that the flags bind, `walk` works out each tensor's shape and each
//! node's `form`, by the table of `operators`. `fuse` joins nodes as a compiler would. `lower` then makes an operation of
//! each node that is left, with its `requests`, and `cut` parts those into layers.

mod cut;
mod file;
mod form;
mod fuse;
mod lower;
mod model;
mod nodes;
mod operators;
mod requests;
mod sizes;
mod summary;
#[cfg(test)]
mod tests;
mod uncosted;
mod walk;

pub use file::read;
pub use model::{Choices, OnnxModel};

/// Each kind of operator that has a cost, with its names.
pub fn operators() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    operators::SECTIONS.iter().map(|&(heading, rows)| (heading, rows.iter().map(|row| row.name).collect()))
}
