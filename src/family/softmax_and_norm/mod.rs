//! `softmax` and `layer-norm`: PopLibs' steps, on tiles that already hold whole rows.

mod command;
mod kernel;
mod recipe;
mod run;

pub use command::{LAYER_NORM, SOFTMAX};
pub use recipe::estimate;
