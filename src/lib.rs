//! Cycle, flop and memory costs of Graphcore IPU vertices and GPUQREngine tasks, with no SDK and no hardware.
//!
//! The library is a [`Request`], a [`Record`], an [`Error`], and [`evaluate`] between them. A request's keys are the
//! long flags of the `ipucost` command, and a record is what `ipucost --json` prints.
//!
//! ```
//! use ipucost::{Failure, Request, evaluate};
//!
//! let request = Request::new("histogram")?.with("type", "half")?.with("elems", 4096)?;
//! let record = evaluate(&request)?;
//! assert_eq!(record.count("cycles"), Some(48_108));
//! assert_eq!(record.figure("seconds"), Some(48_108.0 / 1.325e9));
//! assert_eq!(record.vertex(), Some("popops::Histogram1D<half,false,false>"));
//!
//! let record = evaluate(&request.with("budget", "cycles=40k")?)?;
//! assert!(!record.passed());
//! for failure in record.failures() {
//!     assert!(matches!(failure, Failure::Budget(budget) if budget.metric() == "cycles"));
//!     assert_eq!(failure.to_string(), "cycles is 48,108, over 40,000");
//! }
//!
//! let record = evaluate(&Request::new("fill")?.with("elems", "1Mi")?)?;
//! let codes: Vec<&str> = record.notes().iter().map(|note| note.code()).collect();
//! assert_eq!(codes, ["does-not-fit"]);
//!
//! let error = Request::from_json(r#"{"op": "uniform", "elms": 8}"#).unwrap_err();
//! assert_eq!(error.to_string(), "unknown key 'elms'; did you mean 'elems'?");
//! # Ok::<(), ipucost::Error>(())
//! ```

mod catalogue;
mod cli;
mod commands;
mod cost;
mod data;
mod error;
mod family;
mod gate;
mod ipu;
mod kernel;
mod named;
mod network;
mod note;
mod number;
mod ops;
mod param;
mod plan;
mod report;
mod source;
mod words;

pub use error::Error;
pub use note::Note;
pub use ops::Request;
pub use report::{Budgeted, Comparison, Failure, Record};

/// The cost of a request. As in `ipucost batch`, the reference kernel does not run.
///
/// # Errors
/// If the parameters do not go together or pass a limit, or an input file cannot be read.
pub fn evaluate(request: &Request) -> Result<Record, Error> {
    ops::evaluate(request, &ops::Context::default())
}

/// For this crate's own binary, tests and benchmarks. Nothing here is promised to stay.
#[doc(hidden)]
pub mod internals {
    pub use crate::cli::{command, completions, main};
    pub use crate::family::asm::instructions::GROUPS as INSTRUCTIONS;
    pub use crate::family::histogram::kernel as histogram;
    pub use crate::family::qr::estimate::Front;
    pub use crate::family::qr::kernel as qr;
    pub use crate::family::random::kernel as random;
    pub use crate::ipu::ElementType;
    pub use crate::kernel::{Engine, Floating, SimdLevel};
    pub use crate::network::onnx::operators as onnx_operators;

    /// Each command that gives a record, with the first example in its help.
    pub fn first_examples() -> impl Iterator<Item = String> {
        crate::commands::ops().map(|op| format!("{} {}", op.name, op.examples[0]))
    }
}

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
