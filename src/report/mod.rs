//! The record, and its renderers. They return text; only the front end prints it.

pub mod csv;
pub mod document;
pub mod markdown;
pub mod metric;
pub mod plot;
mod record;
pub mod select;
pub mod terminal;
pub mod view;

pub use record::*;
