//! Norms and softmaxes that an exporter wrote out step by step.

use super::super::nodes::{NodeId, ValueId};
use super::editor::Editor;
use crate::network::form::Form;

/// Adds the gain and then the shift that follow the last member, where there are any.
fn with_gain_and_shift(editor: &Editor<'_, '_>, mut members: Vec<NodeId>) -> Vec<NodeId> {
    for operator in ["Mul", "Add"] {
        let next = members.last().and_then(|&last| editor.followed_by(last, operator));
        members.extend(next.filter(|&next| editor.applies_constants(next)));
    }
    members
}

/// The tensor that a node squares.
fn squared(editor: &Editor<'_, '_>, id: NodeId) -> Option<ValueId> {
    let [base, other] = editor.pair(id)?;
    let is_a_square = match editor.node(id).operator {
        "Pow" => editor.graph.values[other].scalar() == Some(2.0),
        operator => operator == "Mul" && base == other,
    };
    is_a_square.then_some(base)
}

/// The nodes that divide `input` by the result of `root`, or multiply it by the reciprocal of that.
fn division(editor: &Editor<'_, '_>, input: ValueId, root: NodeId) -> Option<Vec<NodeId>> {
    let next = editor.only_reader(root)?;
    let is_a_reciprocal = match (editor.node(next).operator, editor.pair(next)) {
        ("Div", Some([dividend, _])) if dividend == input => return Some(vec![next]),
        ("Div", Some([dividend, _])) => editor.graph.values[dividend].scalar() == Some(1.0),
        (operator, _) => operator == "Reciprocal",
    };
    let product = editor.followed_by(next, "Mul").filter(|_| is_a_reciprocal)?;
    editor.pair(product)?.contains(&input).then(|| vec![next, product])
}

/// The two nodes that make `result` by taking some reduction of a tensor from that tensor.
fn subtraction_of(editor: &Editor<'_, '_>, reduction: &str, result: ValueId) -> Option<[NodeId; 2]> {
    let difference = editor.written_by(result, "Sub")?;
    let [whole, reduced] = editor.pair(difference)?;
    let reducing = editor.written_by(reduced, reduction).filter(|&id| editor.node(id).operands == [whole])?;
    Some([reducing, difference])
}

/// x / sqrt(mean(x^2) + epsilon) is an RMS norm. If x is y - mean(y), it is a layer norm of y.
pub fn layer_norm(editor: &mut Editor<'_, '_>, square: NodeId) -> Option<()> {
    let input = squared(editor, square)?;
    let mean = editor.followed_by(square, "ReduceMean")?;
    let guarded = editor.followed_by(mean, "Add").filter(|&sum| editor.applies_constants(sum))?;
    let root = editor.followed_by(guarded, "Sqrt")?;
    let members =
        with_gain_and_shift(editor, [vec![square, mean, guarded, root], division(editor, input, root)?].concat());
    let cols = editor.depth(mean)?;
    let centred = subtraction_of(editor, "ReduceMean", input).map(|centring| [&centring[..], &members].concat());
    centred
        .and_then(|members| editor.join(&members, "LayerNormalization", Form::Norm { cols, is_rms: false }))
        .or_else(|| editor.join(&members, "RMSNormalization", Form::Norm { cols, is_rms: true }))
}

/// An instance norm between two reshapes.
pub fn group_norm(editor: &mut Editor<'_, '_>, norm: NodeId) -> Option<()> {
    let node = editor.node(norm);
    let ("InstanceNormalization", Form::GroupNorm { groups, .. }) = (node.operator, node.form) else { return None };
    let before = editor.written_by(node.operands[0], "Reshape")?;
    let after = editor.followed_by(norm, "Reshape")?;
    let channels = editor.graph.values[editor.output(after)].shape.get(1).copied().unwrap_or(1);
    let form = Form::GroupNorm { channels, groups };
    editor.join(&with_gain_and_shift(editor, vec![before, norm, after]), "GroupNormalization", form)
}

/// exp(x) / sum(exp(x)), perhaps after the maximum is taken from x.
pub fn softmax(editor: &mut Editor<'_, '_>, quotient: NodeId) -> Option<()> {
    let [powers, total] = editor.pair(quotient).filter(|_| editor.node(quotient).operator == "Div")?;
    let exponent = editor.written_by(powers, "Exp")?;
    let sum = editor.written_by(total, "ReduceSum").filter(|&sum| editor.node(sum).operands == [powers])?;
    let form = Form::Softmax { cols: editor.depth(sum)? };
    let members = [exponent, sum, quotient];
    let stabilised = subtraction_of(editor, "ReduceMax", editor.node(exponent).operands[0]);
    stabilised
        .and_then(|before| editor.join(&[&before[..], &members].concat(), "Softmax", form))
        .or_else(|| editor.join(&members, "Softmax", form))
}
