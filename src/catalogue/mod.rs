//! The commands that cost one piece of work, and finding one by its name or by a vertex's.

mod name;
mod registry;
pub mod vertex;

pub use registry::REGISTRY;

use crate::error::{Error, Result};
use crate::ops::Op;
use crate::param::parse;
use crate::words::unknown;

/// The commands of the registry.
pub fn family_ops() -> impl Iterator<Item = &'static Op> + Clone {
    REGISTRY.iter().flat_map(|section| section.ops).copied()
}

/// Those, and `vertex`, which stands for them.
pub fn ops() -> impl Iterator<Item = &'static Op> + Clone {
    [&vertex::OP].into_iter().chain(family_ops())
}

pub fn find_op(name: &str, ops: impl Iterator<Item = &'static Op> + Clone) -> Result<&'static Op> {
    let word = parse::plain_word(name);
    ops.clone().find(|op| op.name == word).ok_or_else(|| Error::Invalid(unknown("op", name, ops.map(|op| op.name))))
}
