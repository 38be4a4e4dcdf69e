//! What the flags say of a graph.

use std::collections::BTreeMap;

use crate::ipu::ElementType;
use crate::named::named_enum;

#[derive(Clone, Default)]
pub struct Choices {
    pub seq: Option<u64>,
    pub samples: Option<u64>,
    pub dims: BTreeMap<String, u64>,
    pub shapes: BTreeMap<String, Vec<u64>>,
    /// The inputs that are taken to be constants.
    pub values: BTreeMap<String, f64>,
    pub stop_at: Vec<String>,
    pub free: Vec<String>,
    /// Patterns for the names of initializers.
    pub freeze: Vec<String>,
    pub batch_norm: Option<BatchNorms>,
    pub element: Option<ElementType>,
}

named_enum! {
    /// What a graph of convolutions that has no norms was like before it was exported.
    pub enum BatchNorms {
        Folded = "folded",
        None = "none",
    }
}
