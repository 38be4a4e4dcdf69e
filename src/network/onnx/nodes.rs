//! A graph at one batch size: its tensors with their shapes, and its nodes with their forms.

use std::collections::HashSet;
use std::rc::Rc;

use rten_onnx::onnx::DataType;

use super::file::is_float;
use crate::error::Error;
use crate::network::form::Form;
use crate::network::forward::elems_of;

/// A place in [`Graph::values`].
pub type ValueId = usize;
/// A place in [`Graph::nodes`], which are in the order in which they run.
pub type NodeId = usize;

/// A tensor.
#[derive(Clone)]
pub struct Value {
    /// At the file's own batch, if it fixes one.
    pub shape: Vec<u64>,
    /// Why its shape is not known. That is an error only if an output needs the tensor.
    pub problem: Option<Rc<Error>>,
    pub dtype: DataType,
    /// Otherwise it is computed at run time.
    pub is_constant: bool,
    /// Whether it is stored, of floats, and not a scalar.
    pub is_parameter: bool,
    /// Whether it is a parameter, or a view, a cast or a gather of one.
    pub is_weight: bool,
    /// The values of a small constant, in row-major order.
    pub numbers: Option<Vec<f64>>,
    pub writer: Option<NodeId>,
}

impl Value {
    /// The value is computed at run time.
    pub fn new(shape: Result<Vec<u64>, Rc<Error>>, dtype: DataType) -> Self {
        Self {
            problem: shape.as_ref().err().cloned(),
            shape: shape.unwrap_or_default(),
            dtype,
            is_constant: false,
            is_parameter: false,
            is_weight: false,
            numbers: None,
            writer: None,
        }
    }

    pub fn into_stored(self) -> Self {
        let is_parameter = self.is_float() && !self.shape.is_empty();
        Self { is_constant: true, is_parameter, is_weight: is_parameter, ..self }
    }

    pub fn is_float(&self) -> bool {
        is_float(self.dtype)
    }

    /// The value of a constant with one element.
    pub fn scalar(&self) -> Option<f64> {
        if let [number] = self.numbers.as_deref()? { Some(*number) } else { None }
    }

    /// With `copies` of the file's batch.
    pub fn elems(&self, copies: u64) -> u64 {
        elems_of(&[elems_of(&self.shape), if self.is_constant { 1 } else { copies }])
    }
}

#[derive(Clone)]
pub struct Node<'a> {
    pub name: &'a str,
    pub operator: &'a str,
    pub form: Form,
    /// The tensors whose values it uses. Those of the nodes that were fused into it follow its own.
    pub operands: Vec<ValueId>,
    pub outputs: Vec<ValueId>,
    /// Whether it is folded, as all its operands are constants.
    pub is_constant: bool,
    /// Whether it still has to be costed, and has not been folded, dropped or fused.
    pub is_present: bool,
    /// If it has no cost: its operator, with whatever rules that out.
    pub uncosted_as: Option<String>,
    pub problem: Option<Rc<Error>>,
}

pub struct Graph<'a> {
    pub values: Vec<Value>,
    pub nodes: Vec<Node<'a>>,
    pub outputs: Vec<ValueId>,
    /// The batch over the one that the file fixes.
    pub copies: u64,
}

impl<'a> Graph<'a> {
    pub fn elems(&self, value: ValueId) -> u64 {
        self.values[value].elems(self.copies)
    }

    /// Of a run-time tensor, whose first size is taken to hold the batch.
    pub fn batched_shape(&self, value: ValueId) -> Vec<u64> {
        let mut shape = self.values[value].shape.clone();
        shape.iter_mut().take(1).for_each(|first| *first = elems_of(&[*first, self.copies]));
        shape
    }

    pub fn is_constant(&self, value: ValueId) -> bool {
        self.values[value].is_constant
    }

    pub fn run_time_operands(&self, node: &Node<'_>) -> impl Iterator<Item = ValueId> {
        node.operands.iter().copied().filter(|&operand| !self.is_constant(operand))
    }

    pub fn constant_operands(&self, node: &Node<'_>) -> impl Iterator<Item = ValueId> {
        node.operands.iter().copied().filter(|&operand| self.is_constant(operand))
    }

    pub fn present_nodes(&self) -> impl Iterator<Item = &Node<'a>> {
        self.nodes.iter().filter(|node| node.is_present)
    }

    /// Drops the nodes and results on which no output depends. It returns whether each tensor is still needed.
    pub fn prune(&mut self) -> Vec<bool> {
        let mut is_needed = vec![false; self.values.len()];
        self.outputs.iter().for_each(|&output| is_needed[output] = true);
        for node in self.nodes.iter_mut().rev() {
            node.outputs.retain(|&output| is_needed[output]);
            node.is_present &= !node.outputs.is_empty();
            if !node.outputs.is_empty() {
                node.operands.iter().for_each(|&operand| is_needed[operand] = true);
            }
        }
        is_needed
    }

    /// The parameters from which a constant is made.
    pub fn parameters_behind(&self, constant: ValueId) -> Vec<ValueId> {
        let mut waiting = vec![constant];
        let mut seen = HashSet::new();
        let mut parameters = Vec::new();
        while let Some(id) = waiting.pop() {
            match &self.values[id] {
                _ if !seen.insert(id) => {}
                Value { is_parameter: true, .. } => parameters.push(id),
                Value { writer: Some(writer), .. } => waiting.extend(&self.nodes[*writer].operands),
                _ => {}
            }
        }
        parameters
    }
}
