//! The record, and its renderers. They return text; only the front end prints it.

mod column_list;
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
mod unbroken;
mod verdict;
pub mod view;

pub(crate) use column_list::columns;
pub use column_list::{Column, Columns};
pub use comparison::{Allowed, Comparison, Mismatch};
pub use detail::*;
pub use record::*;
pub use samples::Samples;
pub use verdict::{Budgeted, Failure};
