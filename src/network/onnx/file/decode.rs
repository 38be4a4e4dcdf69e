//! Decodes a file a node at a time, since the decoder's own structures take ten times the memory of ours.

use std::collections::HashSet;
use std::path::Path;

use rten_onnx::onnx::{
    AttributeProto, DataType, Dimension, GraphProto, NodeProto, OperatorSetIdProto, TensorProto, ValueInfoProto,
};
use rten_onnx::protobuf::{DecodeMessage, ErrorKind, Fields, OwnedValues, ProtobufError, ReadValue};

use super::reader::FileReader;
use super::scan::{self, GRAPH_INITIALIZER, GRAPH_INPUT, GRAPH_NODE, GRAPH_OUTPUT, MODEL_GRAPH, MODEL_OPSET, not_onnx};
use super::source::{Attribute, Input, Size, Source, SourceGraph, SourceNode};
use super::stored::Stored;
use crate::data::Content;
use crate::error::Result;

const OWN_DOMAINS: [&str; 2] = ["", "ai.onnx"];

enum Fault {
    Protobuf(ProtobufError),
    Content(String),
}

impl From<ProtobufError> for Fault {
    fn from(error: ProtobufError) -> Self {
        Self::Protobuf(error)
    }
}

impl From<String> for Fault {
    fn from(problem: String) -> Self {
        Self::Content(problem)
    }
}

fn attribute(proto: AttributeProto, model: &Path) -> Result<(String, Attribute), Fault> {
    let attribute = if let Some(tensor) = &proto.t {
        Attribute::Tensor(Stored::new(tensor, model)?.into())
    } else if let Some(graph) = proto.g {
        Attribute::Graph(inner_graph(graph, model)?.into())
    } else if proto.s.is_some() || !proto.strings.is_empty() {
        Attribute::Texts(proto.s.into_iter().chain(proto.strings).collect())
    } else {
        let integers = proto.i.into_iter().chain(proto.ints).map(|integer| integer as f64);
        Attribute::Numbers(integers.chain(proto.f.into_iter().chain(proto.floats).map(f64::from)).collect())
    };
    Ok((proto.name.unwrap_or_default(), attribute))
}

fn node(proto: NodeProto, model: &Path) -> Result<SourceNode, Fault> {
    let mut operator = proto.op_type.unwrap_or_default();
    if let Some(domain) = proto.domain.filter(|domain| !OWN_DOMAINS.contains(&domain.as_str())) {
        operator = format!("{domain}.{operator}");
    }
    let name = proto.name.iter().chain(&proto.output).find(|name| !name.is_empty()).cloned().unwrap_or_default();
    let mut attributes = Vec::with_capacity(proto.attribute.len());
    for proto in proto.attribute {
        attributes.push(attribute(proto, model)?);
    }
    Ok(SourceNode { name, operator, inputs: proto.input, outputs: proto.output, attributes })
}

fn initializer(proto: TensorProto, model: &Path) -> Result<(String, Stored), Fault> {
    let stored = Stored::new(&proto, model)?;
    Ok((proto.name.unwrap_or_default(), stored))
}

fn input(proto: ValueInfoProto) -> Input {
    let tensor = proto.r#type.and_then(|of_input| of_input.tensor_type).unwrap_or_default();
    // Some exporters write an open size as -1, and an open batch as 0.
    let size = |(axis, size): (usize, Dimension)| match (size.dim_value, size.dim_param) {
        (Some(fixed), _) if fixed > 0 || (fixed == 0 && axis > 0) => Size::Fixed(fixed as u64),
        (_, Some(name)) if !["", "?"].contains(&name.as_str()) => Size::Named(name),
        _ => Size::Unnamed,
    };
    Input {
        name: proto.name.unwrap_or_default(),
        dtype: tensor.elem_type.unwrap_or(DataType::FLOAT),
        sizes: tensor.shape.map(|shape| shape.dim.into_iter().enumerate().map(size).collect()),
    }
}

/// A branch or a loop's body. The scan has limited how deep they go.
fn inner_graph(proto: GraphProto, model: &Path) -> Result<SourceGraph, Fault> {
    Ok(SourceGraph {
        nodes: proto.node.into_iter().map(|proto| node(proto, model)).collect::<Result<_, _>>()?,
        initializers: proto.initializer.into_iter().map(|proto| initializer(proto, model)).collect::<Result<_, _>>()?,
        inputs: Vec::new(),
        outputs: proto.output.into_iter().map(|output| output.name.unwrap_or_default()).collect(),
    })
}

fn main_graph(mut fields: Fields<'_, impl ReadValue<Types = OwnedValues>>, model: &Path) -> Result<SourceGraph, Fault> {
    let mut graph = SourceGraph::default();
    while let Some(mut field) = fields.next()? {
        match field.number() {
            GRAPH_NODE => graph.nodes.push(node(NodeProto::decode_field(&mut field)?, model)?),
            GRAPH_INITIALIZER => graph.initializers.push(initializer(TensorProto::decode_field(&mut field)?, model)?),
            GRAPH_INPUT => graph.inputs.push(input(ValueInfoProto::decode_field(&mut field)?)),
            GRAPH_OUTPUT => graph.outputs.push(ValueInfoProto::decode_field(&mut field)?.name.unwrap_or_default()),
            _ => field.skip()?,
        }
    }
    let stored: HashSet<&String> = graph.initializers.iter().map(|(name, _)| name).collect();
    graph.inputs.retain(|input| !stored.contains(&input.name));
    Ok(graph)
}

/// The graph, and the version of ONNX's own operators.
fn decode(mut reader: &FileReader, model: &Path) -> Result<(Option<SourceGraph>, Option<i64>), Fault> {
    let mut fields = Fields::new(&mut reader, Some("ModelProto"));
    let mut graph = None;
    let mut opset = None;
    while let Some(mut field) = fields.next()? {
        match field.number() {
            MODEL_GRAPH => graph = Some(main_graph(field.read_message(Some("GraphProto"))?, model)?),
            MODEL_OPSET => {
                let import = OperatorSetIdProto::decode_field(&mut field)?;
                if opset.is_none() || OWN_DOMAINS.contains(&import.domain.as_deref().unwrap_or_default()) {
                    opset = import.version;
                }
            }
            _ => field.skip()?,
        }
    }
    Ok((graph, opset))
}

/// `model` is the file's path, beside which any external data lies.
pub fn read(content: &Content, model: &Path) -> Result<Source> {
    content.refuse_a_pointer()?;
    let reader = FileReader::new(content, scan::scan(content)?);
    let (graph, opset) = decode(&reader, model).map_err(|fault| match fault {
        Fault::Protobuf(error) if matches!(error.kind(), ErrorKind::FieldTypeMismatch) => {
            let remedy = "if it is one with packed lists, load and save it with the onnx package";
            not_onnx(content, format_args!("{error}; {remedy}"))
        }
        Fault::Protobuf(error) => not_onnx(content, error),
        Fault::Content(problem) => content.error(problem),
    })?;
    let lacks = |what: &str| content.error(format_args!("it is cut short, or is not an ONNX model: it has no {what}"));
    let graph = graph.ok_or_else(|| lacks("graph"))?;
    if graph.outputs.is_empty() {
        return Err(lacks("outputs"));
    }
    Ok(Source { name: content.name.clone(), opset: opset.ok_or_else(|| lacks("opset"))?, graph })
}
