//! Reads an ONNX graph.
//!
//! The `file` gives a source graph. `batch` finds which of its sizes is the batch, and `sizes` binds the others. Then
//! `walk` works out each tensor's shape and each node's form, by the table of `operators`, and `roles` tells the
//! parameters from other constants. `fuse` joins nodes as a compiler would, and `convert` makes a forward graph of them.

mod batch;
mod choices;
mod convert;
mod describe;
mod file;
mod fuse;
mod holdings;
mod model;
mod nodes;
mod operators;
mod roles;
mod sizes;
mod summary;
#[cfg(test)]
mod tests;
mod uncosted;
mod visit;
mod walk;

pub use choices::{BatchNorms, Choices};
pub use file::read;
pub use model::OnnxModel;

/// Each kind of operator that has a cost, with its names.
pub fn operators() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    operators::SECTIONS.iter().map(|&(heading, rows)| (heading, rows.iter().map(|row| row.name).collect()))
}
