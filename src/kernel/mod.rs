//! What reference kernels are made of: SIMD levels, threads, conversions, summaries and comparisons.
//!
//! Each family's kernel has a plain scalar oracle and a SIMD path with the same results. None opens a file or prints.

mod buffer;
pub mod compare;
mod engine;
pub mod floats;
pub mod simd;
pub mod summary;

pub use buffer::Buffer;
pub use engine::{Engine, Progress};
pub use simd::{Floating, SimdLevel};
