//! `conv` and `matmul`: the plan that PopLibs 3.4 would choose, and its planner's own estimate of it.
//!
//! To PopLibs a matmul is a convolution with a kernel of 1, so there is one planner. A `layer` becomes a `problem` with
//! two axes, which may be rewritten. A `form` gives it a `vertex`, and a `plan` splits that over tiles and time. `cost`
//! costs one plan, and `search` finds the best with the help of `bound`.

mod axis;
mod bound;
mod command;
mod cost;
mod form;
mod layer;
mod matmul;
mod pins;
mod plan;
mod problem;
mod reference;
mod report;
mod search;
mod summing;
#[cfg(test)]
mod tests;
mod transform;
mod vertex;

pub use command::{CONV, MATMUL};
pub use layer::{ConvPass, Convolution, Product};
pub use pins::Pins;
pub use problem::Problem;
pub use search::{first_limit, search};
