//! Finds the weights that hold each constant operand of a costed node.
//!
//! A view of a stored tensor is held in that tensor. Any other folded constant takes memory of its own, in place of
//! what it was computed from.

use std::collections::{HashMap, HashSet};

use super::file::bits_of;
use super::nodes::{Graph, Value, ValueId};
use crate::network::forward::{ForwardGraph, Role, Storage, Weight, WeightId};

/// An IPU has no wider integers.
const MOST_INTEGER_BITS: u64 = 32;

pub fn storage_of(value: &Value) -> Storage {
    if value.is_float() {
        Storage::Floats
    } else {
        Storage::Integers { bits: bits_of(value.dtype).min(MOST_INTEGER_BITS) }
    }
}

struct Holdings<'a> {
    graph: &'a Graph<'a>,
    weights: HashMap<ValueId, WeightId>,
    /// The values that the search for folded parameters has passed.
    searched: HashSet<ValueId>,
}

impl Holdings<'_> {
    fn holders(&self, constant: ValueId) -> Vec<ValueId> {
        let mut waiting = vec![constant];
        let mut seen = HashSet::new();
        let mut holders = Vec::new();
        while let Some(id) = waiting.pop() {
            let value = &self.graph.values[id];
            // One number is a part of a vertex's state, however often it is repeated.
            let is_one_number = value.shape.is_empty() || (value.filler.is_some() && value.writer.is_some());
            match self.graph.writer(id) {
                _ if !seen.insert(id) => {}
                _ if value.is_parameter() => holders.push(id),
                Some(writer) if !value.is_stored && self.graph.is_a_view_of_constants(writer) => {
                    waiting.extend(&writer.operands)
                }
                _ if is_one_number => {}
                _ => holders.push(id),
            }
        }
        holders
    }

    /// The parameters behind a constant that no earlier search has found.
    fn newly_found_parameters(&mut self, constant: ValueId) -> Vec<WeightId> {
        let mut waiting = vec![constant];
        let mut parameters = Vec::new();
        while let Some(id) = waiting.pop() {
            if !self.searched.insert(id) {
                continue;
            } else if self.graph.values[id].is_parameter() {
                parameters.push(self.weights[&id]);
            } else if let Some(writer) = self.graph.writer(id) {
                waiting.extend(&writer.operands);
            }
        }
        parameters
    }

    fn weight(&mut self, id: ValueId, forward: &mut ForwardGraph) -> WeightId {
        let value = &self.graph.values[id];
        *self.weights.entry(id).or_insert_with(|| {
            forward.weight(Weight {
                elems: value.elems(1),
                storage: storage_of(value),
                role: value.role.unwrap_or(Role::Buffer),
                is_shared: true,
                is_folded_away: true,
                ..Weight::default()
            })
        })
    }
}

/// Adds the weights to the forward graph, and returns those of each constant operand.
pub fn of_constants(graph: &Graph<'_>, forward: &mut ForwardGraph) -> HashMap<ValueId, Vec<WeightId>> {
    let mut holdings = Holdings { graph, weights: HashMap::new(), searched: HashSet::new() };
    for (id, _) in graph.values.iter().enumerate().filter(|(_, value)| value.is_parameter()) {
        holdings.weight(id, forward);
    }
    let constants = || graph.present_nodes().flat_map(|node| graph.constant_operands(node));
    let mut held: HashMap<ValueId, Vec<WeightId>> = HashMap::new();
    for constant in constants() {
        held.entry(constant).or_insert_with(|| {
            let weights: Vec<WeightId> =
                holdings.holders(constant).into_iter().map(|id| holdings.weight(id, forward)).collect();
            for weight in &weights {
                forward.weights[weight.0].is_folded_away = false;
            }
            weights
        });
    }
    // A parameter that was folded away still counts as one, of the first node that depends on it.
    for constant in constants() {
        let folded =
            holdings.newly_found_parameters(constant).into_iter().filter(|id| forward.weights[id.0].is_folded_away);
        held.entry(constant).or_default().extend(folded);
    }
    held
}
