//! The reference kernel of `matmul`, and the files that give it its operands and its sizes.

mod kernel;
mod operands;
mod shapes;

pub use operands::{OPERANDS, Operands, Sides};
