//! Reads an `.onnx` file, without its weights, into the plain structures of `source`.

mod decode;
pub(super) mod order;
mod reader;
mod scan;
mod source;
mod stored;

pub use decode::read;
pub use source::{Attribute, Input, Marks, NEWEST_OPSET, Size, Source, SourceGraph, SourceNode};
#[cfg(test)]
pub use stored::Stored;
pub use stored::{MOST_NUMBERS, bits_of, is_float};
