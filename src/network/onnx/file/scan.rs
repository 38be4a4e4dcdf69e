//! A first pass over a file, which keeps nothing. The decoder trusts every length and recurses without end, so this
//! checks the lengths and the limits, and finds the weights that the decoder must not read.

use std::collections::HashMap;

use rten_onnx::protobuf::{FieldValue, Fields, ReadValue};

use super::reader::{FileReader, Rewrite};
use super::stored::MOST_DATA_BYTES;
use crate::data::Content;
use crate::error::{Error, Result};
use crate::words::grouped;

const MOST_NESTED_GRAPHS: usize = 32;
/// This holds the names of as many initializers as a file may have.
const MOST_METADATA_BYTES: u64 = 1 << 25;

/// The numbers of fields in `onnx.proto`.
pub const MODEL_GRAPH: u64 = 7;
pub const MODEL_OPSET: u64 = 8;
pub const MODEL_METADATA: u64 = 14;
pub const MODEL_FUNCTION: u64 = 25;
pub const GRAPH_NODE: u64 = 1;
pub const GRAPH_INITIALIZER: u64 = 5;
pub const GRAPH_INPUT: u64 = 11;
pub const GRAPH_OUTPUT: u64 = 12;
pub const GRAPH_SPARSE_INITIALIZER: u64 = 15;
const GRAPH_VALUE_INFO: u64 = 13;
pub const SPARSE_VALUES: u64 = 1;
pub const SPARSE_SIZES: u64 = 3;
const NODE_ATTRIBUTE: u64 = 5;
const ATTRIBUTE_TEXT: u64 = 4;
const ATTRIBUTE_TENSOR: u64 = 5;
const ATTRIBUTE_GRAPH: u64 = 6;
const ATTRIBUTE_FLOATS: u64 = 7;
const ATTRIBUTE_INTEGERS: u64 = 8;
const TENSOR_SIZES: u64 = 1;
const TENSOR_DATA: [u64; 5] = [4, 5, 7, 9, 10];
const TENSOR_EXTERNAL: u64 = 13;
const VALUE_TYPE: u64 = 2;
const TYPE_TENSOR: u64 = 1;
const TYPE_SEQUENCE: u64 = 4;
const TENSOR_TYPE_SHAPE: u64 = 2;
const SHAPE_SIZE: u64 = 1;

/// Every message that the decoder enters.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Message {
    Model,
    Graph,
    Node,
    Attribute,
    Tensor,
    SparseTensor,
    InputOrOutput,
    Type,
    TensorType,
    Shape,
    /// One that has no messages within it.
    Leaf,
}

enum Action {
    Enter(Message),
    Rewrite(Rewrite),
    Pass,
}

impl Message {
    fn action(self, field: u64, length: u64) -> Action {
        let is_large = length > MOST_DATA_BYTES;
        match (self, field) {
            (Self::Model, MODEL_GRAPH) | (Self::Attribute, ATTRIBUTE_GRAPH) => Action::Enter(Self::Graph),
            (Self::Graph, GRAPH_NODE) => Action::Enter(Self::Node),
            (Self::Graph, GRAPH_SPARSE_INITIALIZER) => Action::Enter(Self::SparseTensor),
            (Self::Graph, GRAPH_INITIALIZER)
            | (Self::SparseTensor, SPARSE_VALUES)
            | (Self::Attribute, ATTRIBUTE_TENSOR) => Action::Enter(Self::Tensor),
            (Self::Graph, GRAPH_INPUT | GRAPH_OUTPUT) => Action::Enter(Self::InputOrOutput),
            (Self::Node, NODE_ATTRIBUTE) => Action::Enter(Self::Attribute),
            (Self::InputOrOutput, VALUE_TYPE) => Action::Enter(Self::Type),
            (Self::Type, TYPE_TENSOR) => Action::Enter(Self::TensorType),
            (Self::TensorType, TENSOR_TYPE_SHAPE) => Action::Enter(Self::Shape),
            (Self::Model, MODEL_METADATA) if length > MOST_METADATA_BYTES => Action::Rewrite(Rewrite::Hide),
            (Self::Model, MODEL_OPSET | MODEL_METADATA)
            | (Self::Tensor, TENSOR_EXTERNAL)
            | (Self::Shape, SHAPE_SIZE) => Action::Enter(Self::Leaf),
            (Self::Graph, GRAPH_VALUE_INFO) | (Self::Type, TYPE_SEQUENCE) => Action::Rewrite(Rewrite::Hide),
            (Self::Attribute, ATTRIBUTE_TEXT) if is_large => Action::Rewrite(Rewrite::Hide),
            (Self::Tensor, _) if is_large && TENSOR_DATA.contains(&field) => Action::Rewrite(Rewrite::Hide),
            (Self::Tensor, TENSOR_SIZES) | (Self::Attribute, ATTRIBUTE_INTEGERS | ATTRIBUTE_FLOATS) if length == 0 => {
                Action::Rewrite(Rewrite::Hide)
            }
            (Self::Tensor, TENSOR_SIZES) | (Self::Attribute, ATTRIBUTE_INTEGERS) => {
                Action::Rewrite(Rewrite::UnpackIntegers)
            }
            (Self::Attribute, ATTRIBUTE_FLOATS) => Action::Rewrite(Rewrite::UnpackFloats),
            _ => Action::Pass,
        }
    }

    /// How many a whole file may have.
    fn limit(self) -> Option<(u64, &'static str)> {
        match self {
            Self::Node => Some((250_000, "nodes")),
            Self::Tensor => Some((250_000, "stored tensors")),
            Self::InputOrOutput => Some((250_000, "inputs and outputs")),
            Self::Attribute => Some((1_000_000, "attributes")),
            _ => None,
        }
    }
}

/// A message that the scan is within.
struct Open {
    message: Message,
    end: u64,
    inner_messages: u64,
}

fn past_a_limit(content: &Content, most: u64, what: &str) -> Error {
    Error::file(&content.name, format_args!("it has more than {} {what}, which is the limit", grouped(most)))
}

pub fn not_onnx(content: &Content, problem: impl std::fmt::Display) -> Error {
    content.error(format_args!("it is not an ONNX model, or is damaged: {problem}"))
}

/// The fields to rewrite, by where they start.
pub fn scan(content: &Content) -> Result<HashMap<u64, Rewrite>> {
    const MOST_OF_ONE_MESSAGE: u64 = 256;
    let file = &FileReader::new(content, HashMap::new());
    let mut reader = file;
    // One reader goes through the fields at every depth, as entering a message leaves it at that message's first field.
    let mut fields = Fields::new(&mut reader, Some("ModelProto"));
    let mut open = vec![Open { message: Message::Model, end: content.length, inner_messages: 0 }];
    let mut counts = [0; Message::Leaf as usize + 1];
    let mut rewrites = HashMap::new();
    while let Some(within) = open.last_mut() {
        let start = file.position();
        if start == within.end {
            open.pop();
            continue;
        }
        let damaged = || not_onnx(content, format_args!("no valid field starts at byte {}", grouped(start)));
        let mut field = fields.next().ok().flatten().filter(|field| field.number() > 0).ok_or_else(damaged)?;
        let length = if let FieldValue::Len(length) = field.value() { length } else { 0 };
        let end = file.position().saturating_add(length);
        if end > content.length {
            return Err(content.error("it is cut short, or is not an ONNX model: a field runs past the file's end"));
        } else if end > within.end {
            return Err(damaged());
        } else if !matches!(field.value(), FieldValue::Len(_)) {
            continue;
        }
        match within.message.action(field.number(), length) {
            Action::Enter(message) => {
                field.read_message(None).map_err(|_| damaged())?;
                counts[message as usize] += 1;
                within.inner_messages += 1;
                if let Some((most, what)) = message.limit().filter(|&(most, _)| counts[message as usize] > most) {
                    return Err(past_a_limit(content, most, what));
                } else if !matches!(within.message, Message::Model | Message::Graph)
                    && within.inner_messages > MOST_OF_ONE_MESSAGE
                {
                    return Err(past_a_limit(content, MOST_OF_ONE_MESSAGE, "attributes in a node or sizes in a shape"));
                }
                open.push(Open { message, end, inner_messages: 0 });
                if open.iter().filter(|open| open.message == Message::Graph).count() > MOST_NESTED_GRAPHS {
                    return Err(past_a_limit(content, MOST_NESTED_GRAPHS as u64, "graphs nested in each other"));
                }
            }
            action => {
                if let Action::Rewrite(rewrite) = action {
                    rewrites.insert(start, rewrite);
                }
                field.skip().map_err(|_| damaged())?;
            }
        }
    }
    Ok(rewrites)
}
