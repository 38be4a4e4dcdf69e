//! The record, and its renderers. They return text; only the front end prints it.

mod comparison;
pub mod csv;
mod detail;
pub mod document;
pub mod markdown;
pub mod metric;
pub mod plot;
mod record;
mod samples;
pub mod select;
pub mod terminal;
pub mod view;

pub use comparison::{Comparison, Mismatch};
pub use detail::*;
pub use record::*;
pub use record::{CASE_FAILED, Details, NO_SOLUTION, Solved};
pub use samples::Samples;
