//! Cycle, flop and memory costs of Graphcore IPU vertices and GPUQREngine tasks.
#![allow(missing_docs)]

pub mod error;
pub mod estimate;
pub mod ipu;
pub mod kernel;
pub mod words;

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
