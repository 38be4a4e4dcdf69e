//! GELU and swish, written out. Exporters order their steps in many ways, so they are known by their values.

use std::collections::BTreeSet;
use std::f64::consts::SQRT_2;

use super::super::nodes::{NodeId, ValueId};
use super::super::operators::{Fold, operator_named};
use super::editor::Editor;
use crate::family::work::Activation;
use crate::network::form::Form;

const OPERATORS: [&str; 8] = ["Add", "Sub", "Mul", "Div", "Pow", "Erf", "Tanh", "Sigmoid"];
const MOST_NODES: usize = 12;
const TEST_POINTS: [f64; 4] = [-3.0, -1.0, 0.5, 2.0];
const TOLERANCE: f64 = 0.01;

fn can_be_a_step(editor: &Editor<'_, '_>, id: NodeId) -> bool {
    let node = editor.node(id);
    let has_scalar_constants =
        editor.graph.constant_operands(node).all(|constant| editor.graph.values[constant].scalar().is_some());
    OPERATORS.contains(&node.operator) && has_scalar_constants
}

/// What the region gives where its one input is `point`.
fn evaluated(editor: &Editor<'_, '_>, region: &BTreeSet<NodeId>, input: ValueId, point: f64) -> Option<f64> {
    let mut known = vec![(input, point)];
    for &id in region {
        let number = |operand: ValueId| {
            let computed = known.iter().find(|&&(value, _)| value == operand).map(|&(_, number)| number);
            computed.or_else(|| editor.graph.values[operand].scalar())
        };
        let result = match (operator_named(editor.node(id).operator)?.fold, &editor.node(id).operands[..]) {
            (Fold::Map(formula), &[operand]) => formula(number(operand)?),
            (Fold::Combine(formula), &[left, right]) => formula(number(left)?, number(right)?),
            _ => return None,
        };
        known.push((editor.output(id), result));
    }
    known.last().map(|&(_, result)| result)
}

fn recognised(
    editor: &Editor<'_, '_>,
    region: &BTreeSet<NodeId>,
    input: ValueId,
) -> Option<(&'static str, Activation)> {
    let is_close_to = |function: fn(f64) -> f64| {
        let is_close = |&point: &f64| {
            evaluated(editor, region, input, point).is_some_and(|result| (result - function(point)).abs() < TOLERANCE)
        };
        TEST_POINTS.iter().all(is_close)
    };
    let has = |operator| region.iter().any(|&id| editor.node(id).operator == operator);
    let gelu = |point: f64| 0.5 * point * (1.0 + libm::erf(point / SQRT_2));
    if has("Erf") && is_close_to(gelu) {
        Some(("Gelu", Activation::ExactGelu))
    } else if has("Tanh") && is_close_to(gelu) {
        Some(("Gelu", Activation::TanhGelu))
    } else {
        is_close_to(|point| point / (1.0 + libm::exp(-point))).then_some(("Swish", Activation::Swish))
    }
}

/// Grows a region backwards from a `Mul` or a `Div`, always by the latest node that feeds it.
pub fn activation(editor: &mut Editor<'_, '_>, product: NodeId) -> Option<()> {
    let mut next = Some(product).filter(|&id| ["Mul", "Div"].contains(&editor.node(id).operator))?;
    let mut region = BTreeSet::new();
    let mut inputs = BTreeSet::new();
    while region.len() < MOST_NODES && can_be_a_step(editor, next) {
        region.insert(next);
        inputs.remove(&editor.output(next));
        inputs.extend(editor.graph.run_time_operands(editor.node(next)));
        let latest = *inputs.last()?;
        if let Some((operator, activation)) = (inputs.len() == 1).then(|| recognised(editor, &region, latest)).flatten()
        {
            return editor.join(&Vec::from_iter(region), operator, Form::Activation(activation));
        }
        next = editor.writer(latest)?;
    }
    None
}
