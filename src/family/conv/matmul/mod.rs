//! The reference kernel of `matmul`, and the files that give it its operands and its sizes.

pub mod block;
mod kernel;
mod operands;
mod shapes;

pub use operands::{MOST_HELD, OPERANDS, Operands, Sides, element_of, raw_type_beside};
