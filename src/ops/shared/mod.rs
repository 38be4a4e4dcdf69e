//! The parameters and steps that several commands have in common.

pub mod advice;
pub mod data;
pub mod delivery;
pub mod input;
pub mod one_model;
pub mod operand_file;
pub mod patterned;
pub mod planning;
pub mod samples;
pub mod staged;
pub mod summed;
pub mod target;
pub mod two_models;
pub mod whole;
