//! The flags that several commands have in common, and how they are read.

pub mod data;
pub mod further;
pub mod images;
pub mod input;
pub mod model;
pub mod planning;
pub mod target;
pub mod window;
