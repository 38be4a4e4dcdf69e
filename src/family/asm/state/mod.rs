//! A vertex's state: its fields as the user lists them, where they go in memory, and their bytes.

mod contents;
mod layout;
mod syntax;

pub use contents::{Contents, Data};
pub use layout::{Layout, PlacedBuffer, Sizes};
pub use syntax::{State, state_in_comments};

use crate::error::{Error, invalid};
use crate::words::quoted;

/// `field` is its text.
fn field_error(field: &str, problem: impl std::fmt::Display) -> Error {
    invalid!("--state: in the field {}, {problem}", quoted(field))
}
