//! `poprand`'s streams, bit for bit as the ISA manual and PopLibs' assembly define them.
//!
//! The SIMD path works in two steps over a small buffer: `draw` fills it with a 64-bit word per vector, and
//! `shape` turns those words into values in place.

mod distribution;
mod draw;
mod generator;
mod oracle;
mod shape;
mod stream;
#[cfg(test)]
mod tests;

pub use distribution::{Distribution, RangeError};
pub use generator::{Generator, Seed};
pub use stream::{Input, Stream};
