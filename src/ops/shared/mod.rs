//! The parameters and steps that several commands have in common.

pub mod data;
pub mod delivery;
pub mod input;
pub mod sampling;
pub mod target;
pub mod vertex_cost;
