//! Scales and shifts by constants, which fold into a product's weights and bias, and products that share an operand.

use std::collections::HashMap;

use super::super::nodes::{Graph, NodeId, ValueId};
use super::editor::Editor;
use crate::family::work::Operand;
use crate::network::form::Form;

/// A node that scales or shifts by constants, or does both.
#[derive(Clone, Copy)]
struct Link {
    node: NodeId,
    scale: Option<Operand>,
    shift: Option<Operand>,
}

fn link(editor: &Editor<'_, '_>, id: NodeId) -> Option<Link> {
    let node = editor.node(id);
    if !editor.applies_constants(id) {
        return None;
    } else if matches!(node.form, Form::BatchNorm { .. }) {
        return Some(Link { node: id, scale: Some(Operand::Whole), shift: Some(Operand::Whole) });
    }
    let [left, right] = editor.pair(id)?;
    let constant_is_first = editor.graph.is_constant(left);
    let constant = &editor.graph.values[if constant_is_first { left } else { right }];
    let operand = match constant.shape.iter().filter(|&&size| size > 1).count() {
        0 => Some(Operand::Scalar),
        1 => Some(Operand::Whole),
        _ => return None,
    };
    let (scale, shift) = match (node.operator, constant_is_first) {
        ("Mul", _) | ("Div", false) => (operand, None),
        ("Add", _) | ("Sub", false) => (None, operand),
        ("Sub", true) => (Some(Operand::Scalar), operand),
        _ => return None,
    };
    Some(Link { node: id, scale, shift })
}

/// The links that follow a node, each the only reader of the last.
fn chain_after(editor: &Editor<'_, '_>, id: NodeId) -> impl Iterator<Item = Link> {
    let next = |id| link(editor, editor.only_reader(id)?);
    std::iter::successors(next(id), move |link| next(link.node))
}

/// The left operand of a product whose right one is a constant matrix.
fn left_of_a_dense_product(editor: &Editor<'_, '_>, id: NodeId) -> Option<ValueId> {
    let node = editor.node(id);
    let &[left, right, ..] = &node.operands[..] else { return None };
    let has_a_matrix = editor.graph.is_constant(right) && editor.graph.values[right].shape.len() == 2;
    (["MatMul", "Gemm"].contains(&node.operator) && has_a_matrix).then_some(left)
}

fn fold_into_a_product(editor: &mut Editor<'_, '_>, id: NodeId, can_fold: fn(&Link) -> bool) -> Option<()> {
    let node = editor.node(id);
    if !matches!(node.form, Form::Conv { .. }) && left_of_a_dense_product(editor, id).is_none() {
        return None;
    }
    let chain: Vec<Link> = chain_after(editor, id).take_while(can_fold).collect();
    let shifts = chain.iter().any(|link| link.shift.is_some());
    let form = match node.form {
        Form::Conv { layer, summed_planes, .. } if shifts => Form::Conv { layer, has_bias: true, summed_planes },
        Form::Product { product, .. } if shifts => Form::Product { product, bias_cols: product.cols, idle_rows: 0 },
        form => form,
    };
    let members: Vec<NodeId> = [id].into_iter().chain(chain.iter().map(|link| link.node)).collect();
    editor.join(&members, node.operator, form)
}

pub fn chain_after_a_product(editor: &mut Editor<'_, '_>, id: NodeId) -> Option<()> {
    fold_into_a_product(editor, id, |_| true)
}

/// In training a scale has a gradient of its own.
pub fn shifts_after_a_product(editor: &mut Editor<'_, '_>, id: NodeId) -> Option<()> {
    fold_into_a_product(editor, id, |link| link.scale.is_none())
}

/// Any other chain is at most one multiply and one add.
pub fn lone_chain(editor: &mut Editor<'_, '_>, id: NodeId) -> Option<()> {
    let is_joined_already = matches!(editor.node(id).form, Form::ScaleAndShift { .. });
    let first = link(editor, id).filter(|_| !is_joined_already)?;
    let chain: Vec<Link> = [first].into_iter().chain(chain_after(editor, id)).collect();
    let largest = |operand_of: fn(&Link) -> Option<Operand>| {
        chain.iter().filter_map(operand_of).max_by_key(|&operand| operand != Operand::Scalar)
    };
    let form = Form::ScaleAndShift { scale: largest(|link| link.scale), shift: largest(|link| link.shift) };
    editor.join(&chain.iter().map(|link| link.node).collect::<Vec<_>>(), editor.node(id).operator, form)
}

/// For each node, the first product with weights that depends on it.
fn next_products(graph: &Graph<'_>) -> Vec<NodeId> {
    let mut next = vec![NodeId::MAX; graph.nodes.len()];
    for (id, node) in graph.nodes.iter().enumerate().rev().filter(|(_, node)| node.is_present) {
        let has_weights =
            node.form.is_a_product() && node.operands.iter().any(|&operand| !graph.values[operand].is_batched);
        for writer in graph.run_time_operands(node).filter_map(|operand| graph.values[operand].writer) {
            next[writer] = next[writer].min(if has_weights { id } else { next[id] });
        }
    }
    next
}

/// Dense products of one tensor become one, with their columns side by side.
///
/// Products for different layers stay apart, or the results for all the layers would be live from the first.
pub fn join_siblings(editor: &mut Editor<'_, '_>) {
    let next_products = next_products(editor.graph);
    let mut eldest: HashMap<(ValueId, u64, bool), NodeId> = HashMap::new();
    for id in 0..editor.graph.nodes.len() {
        let node = editor.node(id);
        let (true, Form::Product { product: own, bias_cols: own_bias_cols, .. }) = (node.is_present, node.form) else {
            continue;
        };
        let Some(left) = left_of_a_dense_product(editor, id).filter(|&left| editor.only_input(id) == Some(left)) else {
            continue;
        };
        let is_trained = editor.graph.values[node.operands[1]].is_learned;
        let first = eldest.entry((left, own.inner, is_trained)).or_insert(id);
        if next_products[*first] < id {
            *first = id;
        }
        if let (true, Form::Product { product, bias_cols, .. }) = (*first != id, &mut editor.graph.nodes[*first].form) {
            product.cols = product.cols.saturating_add(own.cols);
            *bias_cols = bias_cols.saturating_add(own_bias_cols);
            editor.absorb(*first, id);
        }
    }
}
