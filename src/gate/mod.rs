//! `check`: the cases of a file, held to their budgets and to a baseline. Whatever is in doubt fails.

pub mod baseline;
pub mod cases;
mod change;
pub mod report;
pub mod total;
mod verdict;

pub use change::AllowedChange;
pub use verdict::{Verdict, judge};
