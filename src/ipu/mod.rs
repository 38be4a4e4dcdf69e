//! The machine: targets, element types, and how a tensor is laid over tiles.

pub mod element;
mod float8;
pub mod layout;
mod random;
pub mod target;

pub use element::{ElementType, Number};
pub use float8::Float8;
pub use layout::Division;
pub use random::{GAUSSIAN_FIELD_BITS, GAUSSIAN_FIELDS, GAUSSIAN_MEAN, GAUSSIAN_STEP, IntRange, gaussian_steps_within};
pub use target::Target;

/// Worker threads on a tile of every real IPU.
pub const WORKERS: usize = 6;
/// Bits that a worker of a real IPU loads at once.
pub const DATA_PATH_BITS: u64 = 64;
