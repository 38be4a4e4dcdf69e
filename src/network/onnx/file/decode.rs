//! Decodes a file a node at a time, since the decoder's own structures take ten times the memory of ours.

use std::collections::HashSet;
use std::path::Path;

use rten_onnx::onnx::{
    AttributeProto, AttributeType, DataType, Dimension, GraphProto, NodeProto, OperatorSetIdProto,
    StringStringEntryProto, TensorProto, ValueInfoProto,
};
use rten_onnx::protobuf::{DecodeMessage, Fields, OwnedValues, ProtobufError, ReadValue};

use super::order;
use super::reader::FileReader;
use super::scan::{
    self, GRAPH_INITIALIZER, GRAPH_INPUT, GRAPH_NODE, GRAPH_OUTPUT, GRAPH_SPARSE_INITIALIZER, MODEL_FUNCTION,
    MODEL_GRAPH, MODEL_METADATA, MODEL_OPSET, SPARSE_SIZES, SPARSE_VALUES, not_onnx,
};
use super::source::{Attribute, Input, Marks, Size, Source, SourceGraph, SourceNode};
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
    } else if matches!((proto.r#type, proto.i, proto.f), (Some(AttributeType::INT | AttributeType::FLOAT), None, None))
        && proto.ints.is_empty()
        && proto.floats.is_empty()
    {
        // Some writers leave out a value that is 0.
        Attribute::Numbers(vec![0.0])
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

/// An IPU holds it in full.
fn sparse_initializer(
    mut fields: Fields<'_, impl ReadValue<Types = OwnedValues>>,
    model: &Path,
) -> Result<(String, Stored), Fault> {
    let mut values = TensorProto::default();
    let mut dims = Vec::new();
    while let Some(mut field) = fields.next()? {
        match field.number() {
            SPARSE_VALUES => values = TensorProto::decode_field(&mut field)?,
            SPARSE_SIZES => dims.extend(field.read_repeated_int64()?.collect::<Result<Vec<_>, _>>()?),
            _ => field.skip()?,
        }
    }
    initializer(TensorProto { name: values.name, data_type: values.data_type, dims, ..TensorProto::default() }, model)
}

/// Some exporters write an open batch as 0. Beside a batch that is fixed, a 0 is an empty tensor.
fn open_batches_of_zero(inputs: &mut [Input]) {
    if !inputs.iter().any(|input| matches!(input.size(0), Some(Size::Fixed(1..)))) {
        for sizes in inputs.iter_mut().filter_map(|input| input.sizes.as_mut()) {
            if let [first @ Size::Fixed(0), _, ..] = &mut sizes[..] {
                *first = Size::Unnamed;
            }
        }
    }
}

fn input(proto: ValueInfoProto) -> Input {
    let tensor = proto.r#type.and_then(|of_input| of_input.tensor_type).unwrap_or_default();
    // Some exporters write an open size as -1.
    let size = |size: Dimension| match (size.dim_value, size.dim_param) {
        (Some(fixed @ 1..), _) => Size::Fixed(fixed as u64),
        (_, Some(name)) if !["", "?", "None", "-1", "0"].contains(&name.as_str()) => Size::Named(name),
        (Some(0), _) => Size::Fixed(0),
        _ => Size::Unnamed,
    };
    Input {
        name: proto.name.unwrap_or_default(),
        dtype: tensor.elem_type.unwrap_or(DataType::FLOAT),
        sizes: tensor.shape.map(|shape| shape.dim.into_iter().map(size).collect()),
    }
}

/// A branch or a loop's body. The scan has limited how deep they go.
fn inner_graph(proto: GraphProto, model: &Path) -> Result<SourceGraph, Fault> {
    let mut graph = SourceGraph {
        nodes: proto.node.into_iter().map(|proto| node(proto, model)).collect::<Result<_, _>>()?,
        initializers: proto.initializer.into_iter().map(|proto| initializer(proto, model)).collect::<Result<_, _>>()?,
        inputs: Vec::new(),
        outputs: proto.output.into_iter().map(|output| output.name.unwrap_or_default()).collect(),
    };
    order::sort(&mut graph)?;
    Ok(graph)
}

fn main_graph(mut fields: Fields<'_, impl ReadValue<Types = OwnedValues>>, model: &Path) -> Result<SourceGraph, Fault> {
    let mut graph = SourceGraph::default();
    while let Some(mut field) = fields.next()? {
        match field.number() {
            GRAPH_NODE => graph.nodes.push(node(NodeProto::decode_field(&mut field)?, model)?),
            GRAPH_INITIALIZER => graph.initializers.push(initializer(TensorProto::decode_field(&mut field)?, model)?),
            GRAPH_SPARSE_INITIALIZER => {
                graph.initializers.push(sparse_initializer(field.read_message(Some("SparseTensorProto"))?, model)?)
            }
            GRAPH_INPUT => graph.inputs.push(input(ValueInfoProto::decode_field(&mut field)?)),
            GRAPH_OUTPUT => graph.outputs.push(ValueInfoProto::decode_field(&mut field)?.name.unwrap_or_default()),
            _ => field.skip()?,
        }
    }
    let stored: HashSet<&String> = graph.initializers.iter().map(|(name, _)| name).collect();
    graph.inputs.retain(|input| !stored.contains(&input.name));
    open_batches_of_zero(&mut graph.inputs);
    order::sort(&mut graph)?;
    Ok(graph)
}

#[derive(Default)]
struct Decoded {
    graph: Option<SourceGraph>,
    /// The version of ONNX's own operators.
    opset: Option<i64>,
    has_functions: bool,
    marks: Marks,
}

fn decode(mut reader: &FileReader, model: &Path) -> Result<Decoded, Fault> {
    let mut fields = Fields::new(&mut reader, Some("ModelProto"));
    let mut decoded = Decoded::default();
    while let Some(mut field) = fields.next()? {
        match field.number() {
            MODEL_GRAPH => decoded.graph = Some(main_graph(field.read_message(Some("GraphProto"))?, model)?),
            MODEL_OPSET => {
                let import = OperatorSetIdProto::decode_field(&mut field)?;
                if decoded.opset.is_none() || OWN_DOMAINS.contains(&import.domain.as_deref().unwrap_or_default()) {
                    decoded.opset = import.version;
                }
            }
            MODEL_METADATA => {
                let entry = StringStringEntryProto::decode_field(&mut field)?;
                decoded.marks.read(&entry.key.unwrap_or_default(), &entry.value.unwrap_or_default())?;
            }
            number => {
                decoded.has_functions |= number == MODEL_FUNCTION;
                field.skip()?;
            }
        }
    }
    Ok(decoded)
}

/// `model` is the file's path, beside which any external data lies.
pub fn read(content: &Content, model: &Path) -> Result<Source> {
    content.refuse_a_pointer()?;
    let reader = FileReader::new(content, scan::scan(content)?);
    let Decoded { graph, opset, has_functions, marks } = decode(&reader, model).map_err(|fault| match fault {
        Fault::Protobuf(error) => not_onnx(content, error),
        Fault::Content(problem) => content.error(problem),
    })?;
    let lacks = |what: &str| content.error(format_args!("it is cut short, or is not an ONNX model: it has no {what}"));
    let graph = graph.ok_or_else(|| lacks("graph"))?;
    if graph.outputs.is_empty() {
        return Err(lacks("outputs"));
    }
    Ok(Source { name: content.name.clone(), opset: opset.ok_or_else(|| lacks("opset"))?, graph, has_functions, marks })
}
