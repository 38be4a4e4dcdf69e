//! What reference kernels are made of: SIMD levels, threads, conversions, summaries and comparisons.
//!
//! Each family's kernel has a plain scalar oracle and a SIMD path with the same results. None opens a file or prints.

pub mod accuracy;
mod buffer;
pub mod compare;
pub mod conversion;
mod engine;
pub mod floats;
pub mod near;
pub mod operand;
pub mod pattern;
mod results;
pub mod simd;
pub mod summary;

pub use buffer::{Buffer, zeroed_memory};
pub use engine::{Engine, Progress, Stage};
pub use results::ResultRounder;
pub use simd::{Floating, SimdLevel};

/// Seeded bits for an index: SplitMix64.
#[inline]
pub fn split_mix(seed: u64, index: u64) -> u64 {
    let mut bits = index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(seed);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
