//! What a file says, before any size is bound.

use std::num::NonZeroU64;

use rten_onnx::onnx::DataType;

use super::stored::Stored;
use crate::words::quoted;

/// The table of operators has the attributes of every opset up to this one.
pub const NEWEST_OPSET: i64 = 29;

pub struct Source {
    /// The file's name, for messages.
    pub name: String,
    pub opset: i64,
    pub graph: SourceGraph,
    pub has_functions: bool,
    pub marks: Marks,
}

/// What an exporter has said of the model in the file's metadata.
#[derive(Default)]
pub struct Marks {
    pub is_training: Option<bool>,
    pub samples: Option<u64>,
    /// Whether the exporter doubted those samples.
    pub are_samples_guessed: bool,
    /// These are lists of initializers.
    pub trained: Option<Vec<String>>,
    pub frozen: Option<Vec<String>>,
}

impl Marks {
    pub fn lists_the_parameters(&self) -> bool {
        self.trained.is_some() || self.frozen.is_some()
    }

    /// It passes over a key that is not one of ours.
    pub fn read(&mut self, key: &str, value: &str) -> Result<(), String> {
        let wrong = |wanted: &str| format!("its metadata {key} is {}, which is not {wanted}", quoted(value));
        let names = || serde_json::from_str(value).map(Some).map_err(|_| wrong("a JSON list of names"));
        match (key, value) {
            ("ipucost.pass", "inference" | "training") => self.is_training = Some(value == "training"),
            ("ipucost.pass", _) => return Err(wrong("inference or training")),
            ("ipucost.samples", _) => {
                self.samples = Some(value.parse::<NonZeroU64>().map_err(|_| wrong("a count"))?.get())
            }
            ("ipucost.samples_guessed", _) => self.are_samples_guessed = value == "true",
            ("ipucost.trained", _) => self.trained = names()?,
            ("ipucost.frozen", _) => self.frozen = names()?,
            _ => {}
        }
        Ok(())
    }
}

impl SourceGraph {
    /// Whether any tensor in the graph, or in its nodes, has such a type.
    pub fn stores(&self, is_wanted: &impl Fn(DataType) -> bool) -> bool {
        let mut attributes = self.nodes.iter().flat_map(|node| &node.attributes);
        self.initializers.iter().any(|(_, stored)| is_wanted(stored.dtype))
            || attributes.any(|(_, attribute)| match attribute {
                Attribute::Tensor(stored) => is_wanted(stored.dtype),
                Attribute::Graph(graph) => graph.stores(is_wanted),
                _ => false,
            })
    }
}

impl Input {
    pub fn size(&self, axis: usize) -> Option<&Size> {
        self.sizes.as_ref()?.get(axis)
    }
}

impl Size {
    pub fn name(&self) -> Option<&str> {
        if let Self::Named(name) = self { Some(name) } else { None }
    }
}

#[derive(Default)]
pub struct SourceGraph {
    pub nodes: Vec<SourceNode>,
    pub initializers: Vec<(String, Stored)>,
    /// Without those that are initializers too.
    pub inputs: Vec<Input>,
    pub outputs: Vec<String>,
}

pub struct Input {
    pub name: String,
    pub dtype: DataType,
    /// `None` if even its rank is open.
    pub sizes: Option<Vec<Size>>,
}

pub enum Size {
    Fixed(u64),
    Named(String),
    Unnamed,
}

pub struct SourceNode {
    pub name: String,
    /// With its domain in front, if that is not ONNX's own.
    pub operator: String,
    /// An empty name is an input or an output that is left out.
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    pub attributes: Vec<(String, Attribute)>,
}

pub enum Attribute {
    /// One or several, whole or not.
    Numbers(Vec<f64>),
    Texts(Vec<String>),
    Tensor(Box<Stored>),
    Graph(Box<SourceGraph>),
}

impl SourceNode {
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|(known, _)| known == name).map(|(_, attribute)| attribute)
    }

    pub fn numbers(&self, name: &str) -> Option<&[f64]> {
        if let Attribute::Numbers(numbers) = self.attribute(name)? { Some(numbers) } else { None }
    }

    pub fn integer(&self, name: &str) -> Option<i64> {
        self.numbers(name)?.first().map(|&number| number as i64)
    }

    /// Whether a number is given and is not 0.
    pub fn is_on(&self, name: &str) -> bool {
        self.numbers(name).is_some_and(|numbers| numbers.iter().any(|&number| number != 0.0))
    }

    pub fn texts(&self, name: &str) -> &[String] {
        if let Some(Attribute::Texts(texts)) = self.attribute(name) { texts } else { &[] }
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.texts(name).first().map(String::as_str)
    }

    pub fn has_input(&self, place: usize) -> bool {
        self.inputs.get(place).is_some_and(|name| !name.is_empty())
    }

    /// Every name that its own graphs read, some of which are tensors from outside them.
    pub fn names_read_within(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for (_, attribute) in &self.attributes {
            let Attribute::Graph(graph) = attribute else { continue };
            names.extend(graph.outputs.iter().map(String::as_str));
            for node in &graph.nodes {
                names.extend(node.inputs.iter().map(String::as_str));
                names.extend(node.names_read_within());
            }
        }
        names
    }
}
