//! Reference kernels: what the vertices and tasks should compute.
//!
//! Each has a plain scalar oracle and a SIMD path with the same results. None opens a file or prints.

pub mod compare;
mod engine;
pub mod histogram;
pub mod qr;
pub mod random;
mod simd;
pub mod summary;

pub use engine::{Engine, Progress};
pub use simd::{Floating, SimdLevel};
