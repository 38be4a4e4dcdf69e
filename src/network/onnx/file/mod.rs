//! Reads an `.onnx` file, without its weights, into the plain structures of `source`.

mod decode;
mod reader;
mod scan;
mod source;
mod stored;

pub use decode::read;
pub use source::{Attribute, Input, Size, Source, SourceGraph, SourceNode};
#[cfg(test)]
pub use stored::Stored;
pub use stored::{MOST_NUMBERS, is_float};
