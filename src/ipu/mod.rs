//! The machine: targets, element types, vertex classes, and how a tensor is laid over tiles.

pub mod class;
mod element;
pub mod exchange;
mod layout;
mod link;
pub mod target;

pub use class::{Argument, Class, Domain, NoVertex, Term, VertexName};
pub use element::ElementType;
pub use layout::Division;
pub use link::Link;
pub use target::Target;

/// Worker threads on a tile of every real IPU.
pub const WORKERS: usize = 6;
/// Bits that a worker of a real IPU loads at once.
pub const DATA_PATH_BITS: u64 = 64;
