//! Reads an ONNX graph.
//!
//! The `file` gives a source graph. With the `sizes` that the flags bind, `walk` works out each tensor's shape and each
//! node's form, by the table of `operators`. `fuse` joins nodes as a compiler would. `convert` then makes a forward
//! graph of the nodes that are left.

mod convert;
mod file;
mod fuse;
mod model;
mod nodes;
mod operators;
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
