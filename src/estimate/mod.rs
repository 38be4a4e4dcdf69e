//! The estimators: pure functions from sizes to costs, in checked arithmetic.
//!
//! A formula returns named [`Parts`] and its total is their sum, so an explanation cannot drift from its figure.

mod checked;
pub mod histogram;
mod parts;
pub mod qr;
pub mod random;
pub mod sparse;
pub mod truncated_normal;
pub mod vertex;

pub use checked::{Checked, Overflow};
pub use parts::Parts;
