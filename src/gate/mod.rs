//! `check`: the cases of a file, held to their budgets and to a baseline. Whatever is in doubt fails.

pub mod baseline;
pub mod cases;
pub mod report;
mod verdict;

pub use verdict::{AllowedRise, Verdict, judge};
pub mod total;
