//! A graph at one batch size: its tensors with their shapes, and its nodes with their forms.

use std::rc::Rc;

use rten_onnx::onnx::DataType;

use super::file::is_float;
use crate::error::Error;
use crate::network::form::Form;
use crate::network::forward::{Role, elems_of};

/// A place in [`Graph::values`].
pub type ValueId = usize;
/// A place in [`Graph::nodes`], which are in the order in which they run.
pub type NodeId = usize;

pub struct Graph<'a> {
    pub values: Vec<Value>,
    /// The name of each value.
    pub names: Vec<&'a str>,
    pub nodes: Vec<Node<'a>>,
    pub inputs: Vec<ValueId>,
    pub outputs: Vec<ValueId>,
    /// The batch over the one that the file fixes.
    pub copies: u64,
}

#[derive(Clone)]
pub struct Node<'a> {
    pub name: &'a str,
    /// The module of a node is its name up to the last slash.
    pub module: &'a str,
    pub operator: &'a str,
    pub form: Form,
    /// The tensors whose values it uses. Those of the nodes that were fused into it follow its own.
    pub operands: Vec<ValueId>,
    pub outputs: Vec<ValueId>,
    /// Whether it is folded, as all its operands are constants.
    pub is_constant: bool,
    /// Whether it still has to be costed, and has not been folded, dropped or fused.
    pub is_present: bool,
    /// If it has no cost, this is its operator with whatever rules that out.
    pub uncosted_as: Option<String>,
    /// A clause on how its cost departs from the node as written.
    pub caveat: Option<&'static str>,
    pub problem: Option<Rc<Error>>,
}

/// A tensor.
#[derive(Clone)]
pub struct Value {
    /// The shape is that at the file's own batch, if it fixes one.
    pub shape: Vec<u64>,
    /// Why its shape is not known. That is an error only if an output needs the tensor.
    pub problem: Option<Rc<Error>>,
    pub dtype: DataType,
    pub writer: Option<NodeId>,
    /// A value that is not constant is computed at run time.
    pub is_constant: bool,
    /// Whether it grows with the batch, as all that is computed from the inputs does.
    pub is_batched: bool,
    /// Whether the file holds it, as an initializer or in a node.
    pub is_stored: bool,
    /// Whether it is an initializer that is no scalar, or a view of one.
    pub is_made_from_an_initializer: bool,
    /// A stored value has a role once an output is known to need it.
    pub role: Option<Role>,
    /// Whether it is a weight that is being trained, or is made from one.
    pub is_learned: bool,
    /// The values of a small constant, in row-major order.
    pub numbers: Option<Vec<f64>>,
    /// The one number that fills a constant of any size.
    pub filler: Option<f64>,
    /// The elements that it had before an `Expand` repeated them.
    pub unexpanded_elems: Option<u64>,
    /// A sequence has the shape of the tensor that was split, and this says how.
    pub sequence: Option<Rc<Sequence>>,
    pub doubt: Option<Rc<Doubt>>,
}

pub struct Sequence {
    pub axis: usize,
    pub keeps_the_axis: bool,
    /// Without a list, the parts have `usual_length`, but the last may be shorter.
    pub lengths: Option<Vec<u64>>,
    pub usual_length: u64,
}

/// Something behind a value that may explain why a later node rejects it.
pub enum Doubt {
    /// `--free` let this node keep its first input's shape for this result.
    GuessedShape {
        node: String,
        result: String,
    },
    MissingData {
        tensor: String,
        file: String,
    },
}

impl Value {
    /// The value is computed at run time.
    pub fn new(shape: Result<Vec<u64>, Rc<Error>>, dtype: DataType) -> Self {
        Self {
            problem: shape.as_ref().err().cloned(),
            shape: shape.unwrap_or_default(),
            dtype,
            writer: None,
            is_constant: false,
            is_batched: true,
            is_stored: false,
            is_made_from_an_initializer: false,
            role: None,
            is_learned: false,
            numbers: None,
            filler: None,
            unexpanded_elems: None,
            sequence: None,
            doubt: None,
        }
    }

    pub fn into_constant(self, numbers: Option<Vec<f64>>) -> Self {
        let all_alike = numbers.as_deref().filter(|numbers| numbers.windows(2).all(|pair| pair[0] == pair[1]));
        let filler = self.filler.or(all_alike.and_then(|numbers| numbers.first().copied()));
        Self { is_constant: true, is_batched: false, numbers, filler, ..self }
    }

    pub fn is_float(&self) -> bool {
        is_float(self.dtype)
    }

    pub fn is_parameter(&self) -> bool {
        matches!(self.role, Some(Role::Trained | Role::Frozen))
    }

    /// The value of a constant with one element.
    pub fn scalar(&self) -> Option<f64> {
        if let [number] = self.numbers.as_deref()? { Some(*number) } else { None }
    }

    /// Its elements in `copies` of the file's batch.
    pub fn elems(&self, copies: u64) -> u64 {
        elems_of(&[elems_of(&self.shape), if self.is_batched { copies } else { 1 }])
    }
}

impl<'a> Graph<'a> {
    pub fn elems(&self, value: ValueId) -> u64 {
        self.values[value].elems(self.copies)
    }

    /// The batch is taken to lie along `axis`.
    pub fn batched_shape(&self, value: ValueId, axis: usize) -> Vec<u64> {
        let mut shape = self.values[value].shape.clone();
        if self.values[value].is_batched
            && let Some(size) = shape.get_mut(axis)
        {
            *size = elems_of(&[*size, self.copies]);
        }
        shape
    }

    pub fn is_constant(&self, value: ValueId) -> bool {
        self.values[value].is_constant
    }

    pub fn writer(&self, value: ValueId) -> Option<&Node<'a>> {
        self.values[value].writer.map(|id| &self.nodes[id])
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

    /// Whether a constant node only shows its operands in another way, so that its results need no memory of their own.
    pub fn is_a_view_of_constants(&self, node: &Node<'_>) -> bool {
        let enlarges_a_table =
            node.operator.starts_with("Gather") && self.elems(node.outputs[0]) > self.elems(node.operands[0]);
        node.form.is_view() && node.uncosted_as.is_none() && !enlarges_a_table
    }

    /// Drops the nodes and results on which no output depends. It returns whether each tensor is still needed.
    pub fn prune(&mut self) -> Vec<bool> {
        let mut is_needed = vec![false; self.values.len()];
        for &output in &self.outputs {
            is_needed[output] = true;
        }
        for node in self.nodes.iter_mut().rev() {
            node.outputs.retain(|&output| is_needed[output]);
            if node.outputs.is_empty() {
                node.is_present = false;
                continue;
            }
            for &operand in &node.operands {
                is_needed[operand] = true;
            }
        }
        is_needed
    }
}
