//! Writes small ONNX files for the tests.

use rten_onnx::onnx::{
    AttributeProto, DataType, Dimension, GraphProto, ModelProto, NodeProto, OperatorSetIdProto, StringStringEntryProto,
    TensorProto, TensorShapeProto, TypeProto, TypeProtoTensor, ValueInfoProto,
};

use crate::support::Folder;

/// A graph whose output is its last node's first.
#[derive(Clone, Default)]
pub struct Graph(pub GraphProto);

fn words(text: &str) -> Vec<String> {
    text.split(' ').filter(|word| !word.is_empty()).map(|word| if word == "_" { "" } else { word }.into()).collect()
}

impl Graph {
    /// With one input of floats, `x`.
    pub fn of(sizes: &str) -> Self {
        Self::default().input("x", DataType::FLOAT, sizes)
    }

    /// Each size is a number, a name, or `_` for neither.
    pub fn input(mut self, name: &str, dtype: DataType, sizes: &str) -> Self {
        let size = |size: String| Dimension { dim_value: size.parse().ok(), dim_param: Some(size) };
        let shape = TensorShapeProto { dim: words(sizes).into_iter().map(size).collect() };
        let tensor_type = Some(TypeProtoTensor { elem_type: Some(dtype), shape: Some(shape) });
        self.0
            .input
            .push(ValueInfoProto { name: Some(name.into()), r#type: Some(TypeProto { tensor_type, sequence: None }) });
        self
    }

    pub fn stored(mut self, name: &str, dtype: DataType, dims: &[i64], data: TensorProto) -> Self {
        self.0.initializer.push(TensorProto {
            name: Some(name.into()),
            data_type: Some(dtype),
            dims: dims.into(),
            ..data
        });
        self
    }

    pub fn external(self, name: &str, dtype: DataType, dims: &[i64], location: &str) -> Self {
        let entry = StringStringEntryProto { key: Some("location".into()), value: Some(location.into()) };
        self.stored(name, dtype, dims, TensorProto { external_data: vec![entry], ..TensorProto::default() })
    }

    /// Its data is in a file that does not exist.
    pub fn weights(self, name: &str, dims: &[i64]) -> Self {
        self.external(name, DataType::FLOAT, dims, "weights.bin")
    }

    pub fn integers(self, name: &str, values: &[i64]) -> Self {
        self.stored(
            name,
            DataType::INT64,
            &[values.len() as i64],
            TensorProto { int64_data: values.into(), ..TensorProto::default() },
        )
    }

    pub fn floats(self, name: &str, dims: &[i64], values: &[f32]) -> Self {
        self.stored(name, DataType::FLOAT, dims, TensorProto { float_data: values.into(), ..TensorProto::default() })
    }

    /// Nodes such as `y = Relu x; z = Softmax y axis=1`. A list has commas, and `_` is an input that is left out.
    pub fn nodes(mut self, text: &str) -> Self {
        for line in text.split(';') {
            let (outputs, rest) = line.split_once(" = ").unwrap();
            let (attributes, mut inputs): (Vec<_>, Vec<_>) =
                words(rest).into_iter().partition(|word| word.contains('='));
            let operator = inputs.remove(0);
            let (domain, operator) = operator.rsplit_once('.').unwrap_or(("", &operator));
            let attribute = |text: &String| {
                let (name, value) = text.split_once('=').unwrap();
                let ints: Result<Vec<i64>, _> = value.split(',').map(str::parse).collect();
                let s = ints.is_err().then(|| value.into());
                AttributeProto {
                    name: Some(name.into()),
                    ints: ints.unwrap_or_default(),
                    s,
                    ..AttributeProto::default()
                }
            };
            self.0.node.push(NodeProto {
                domain: Some(domain.into()),
                op_type: Some(operator.into()),
                name: None,
                input: inputs,
                output: words(outputs),
                attribute: attributes.iter().map(attribute).collect(),
            });
        }
        self.0.output =
            vec![ValueInfoProto { name: Some(self.0.node.last().unwrap().output[0].clone()), r#type: None }];
        self
    }

    /// Gives the last node a graph as an attribute.
    pub fn with_graph(mut self, name: &str, graph: Self) -> Self {
        let attribute = AttributeProto { name: Some(name.into()), g: Some(graph.0), ..AttributeProto::default() };
        self.0.node.last_mut().unwrap().attribute.push(attribute);
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let opset_import = vec![OperatorSetIdProto { domain: None, version: Some(18) }];
        ModelProto { ir_version: Some(9), graph: Some(self.0.clone()), opset_import, ..ModelProto::default() }
            .write_buf()
            .unwrap()
    }

    /// As `m.onnx`.
    pub fn saved(&self) -> Folder {
        Folder::with("m.onnx", self.bytes())
    }
}
