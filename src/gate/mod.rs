//! `check`: the cases of a file, held to their budgets and to a baseline. Whatever is in doubt fails.
//! `diff` shares its changes and their causes.

pub mod baseline;
pub mod cases;
mod change;
mod diff;
pub mod report;
mod shifts;
pub mod total;
mod verdict;

pub use change::AllowedChange;
pub use diff::Diff;
pub use verdict::{Verdict, judge};
