//! Finds its way round a graph, and replaces some nodes by one.

use std::collections::BTreeSet;

use super::super::nodes::{Graph, Node, NodeId, ValueId};
use crate::network::form::Form;

/// Stands for whoever reads the graph's outputs.
const OUTSIDE: NodeId = NodeId::MAX;

pub struct Editor<'g, 'a> {
    pub graph: &'g mut Graph<'a>,
    /// The readers of each run-time tensor.
    readers: Vec<BTreeSet<NodeId>>,
}

/// The innermost module that holds both.
fn common_module<'a>(one: &'a str, other: &str) -> &'a str {
    let common_parts = one.split('/').zip(other.split('/')).take_while(|(own, others)| own == others);
    &one[..common_parts.map(|(part, _)| part.len() + 1).sum::<usize>().saturating_sub(1)]
}

impl<'g, 'a> Editor<'g, 'a> {
    pub fn new(graph: &'g mut Graph<'a>) -> Self {
        let mut readers = vec![BTreeSet::new(); graph.values.len()];
        for (id, node) in graph.nodes.iter().enumerate().filter(|(_, node)| node.is_present) {
            graph.run_time_operands(node).for_each(|operand| readers[operand].extend([id]));
        }
        graph.outputs.iter().for_each(|&output| readers[output].extend([OUTSIDE]));
        Self { graph, readers }
    }

    pub fn node(&self, id: NodeId) -> &Node<'a> {
        &self.graph.nodes[id]
    }

    /// The node's first result.
    pub fn output(&self, id: NodeId) -> ValueId {
        self.node(id).outputs[0]
    }

    /// `None` for a constant or an input.
    pub fn writer(&self, value: ValueId) -> Option<NodeId> {
        self.graph.values[value].writer.filter(|&id| self.node(id).is_present)
    }

    /// The node that wrote a tensor, if it is of this operator.
    pub fn written_by(&self, value: ValueId, operator: &str) -> Option<NodeId> {
        self.writer(value).filter(|&id| self.node(id).operator == operator)
    }

    /// The one node that reads a node's one result.
    pub fn only_reader(&self, id: NodeId) -> Option<NodeId> {
        let &[output] = &self.node(id).outputs[..] else { return None };
        let readers = &self.readers[output];
        readers.first().copied().filter(|&reader| readers.len() == 1 && reader != OUTSIDE)
    }

    /// Its only reader, if that is of this operator.
    pub fn followed_by(&self, id: NodeId, operator: &str) -> Option<NodeId> {
        self.only_reader(id).filter(|&reader| self.node(reader).operator == operator)
    }

    /// The one run-time operand of a node whose others are constants.
    pub fn only_input(&self, id: NodeId) -> Option<ValueId> {
        let mut inputs = self.graph.run_time_operands(self.node(id));
        inputs.next().filter(|_| inputs.next().is_none())
    }

    /// Both operands of a node that has two.
    pub fn pair(&self, id: NodeId) -> Option<[ValueId; 2]> {
        self.node(id).operands[..].try_into().ok()
    }

    /// Whether it has one run-time operand, of floats, and its result is just as large.
    pub fn applies_constants(&self, id: NodeId) -> bool {
        let is_as_large = |input| self.graph.elems(input) == self.graph.elems(self.output(id));
        self.only_input(id).is_some_and(|input| is_as_large(input) && self.graph.values[input].is_float())
    }

    /// The values in each sum of a reduction.
    pub fn depth(&self, reduction: NodeId) -> Option<u64> {
        self.graph.elems(self.node(reduction).operands[0]).checked_div(self.graph.elems(self.output(reduction)))
    }

    /// Replaces nodes by one in the last one's place, with the first one's name. It has their operands from outside, and
    /// the last one's results. `None` if anything else reads a tensor between them.
    pub fn join(&mut self, members: &[NodeId], operator: &'a str, form: Form) -> Option<()> {
        let members: BTreeSet<NodeId> = members.iter().copied().collect();
        let last = *members.last()?;
        let mut inner = members.range(..last).flat_map(|&id| &self.node(id).outputs);
        if !inner.all(|&tensor| self.readers[tensor].is_subset(&members)) {
            return None;
        }
        let mut operands: Vec<ValueId> = Vec::new();
        let mut seen = BTreeSet::new();
        for &id in &members {
            let is_from_outside =
                |&operand: &ValueId| self.writer(operand).is_none_or(|writer| !members.contains(&writer));
            // The first keeps both places of an operand that it reads twice.
            let is_first = operands.is_empty();
            let own = self.node(id).operands.iter().copied().filter(is_from_outside);
            operands.extend(own.filter(|&operand| seen.insert(operand) || is_first));
        }
        let Node { name, module, .. } = *self.node(*members.first()?);
        members.iter().for_each(|&id| self.remove(id));
        let node = &mut self.graph.nodes[last];
        *node = Node { name, module, operator, form, operands, is_present: true, ..node.clone() };
        self.graph.run_time_operands(&self.graph.nodes[last]).for_each(|operand| self.readers[operand].extend([last]));
        Some(())
    }

    /// Makes `first` give the results of `later` too, whose run-time operands must be its own.
    pub fn absorb(&mut self, first: NodeId, later: NodeId) {
        self.remove(later);
        let constants: Vec<ValueId> = self.graph.constant_operands(self.node(later)).collect();
        let outputs = std::mem::take(&mut self.graph.nodes[later].outputs);
        outputs.iter().for_each(|&output| self.graph.values[output].writer = Some(first));
        self.graph.nodes[first].module = common_module(self.node(first).module, self.node(later).module);
        self.graph.nodes[first].operands.extend(constants);
        self.graph.nodes[first].outputs.extend(outputs);
    }

    fn remove(&mut self, id: NodeId) {
        let node = &mut self.graph.nodes[id];
        node.is_present = false;
        for &operand in &node.operands {
            self.readers[operand].remove(&id);
        }
    }
}
