//! Nothing is silently free: the nodes that have no cost are an error with ways on, or with `--free` a note.

use std::collections::{HashMap, HashSet};

use super::choices::Choices;
use super::file::Source;
use super::nodes::{Graph, Node, ValueId};
use crate::error::{Error, Result, invalid};
use crate::network::form::Form;
use crate::note::{Note, NoteCode};
use crate::words::{all_of, counted, joined_by, lacking, one_line, quoted, shell_word};

const MOST_TENSORS_OFFERED: usize = 8;

/// The nodes of one operator that have no cost for one reason.
pub struct Group<'a> {
    operator: &'a str,
    described: &'a str,
    first_node: &'a str,
    nodes: u64,
}

/// A folded node is free, but quantised weights are not.
fn is_uncosted(node: &Node<'_>) -> bool {
    let is_needed = !node.outputs.is_empty();
    node.uncosted_as.is_some() && is_needed && (node.is_present || node.operator == "DequantizeLinear")
}

/// The groups that `--free` names, and the others. The graph must be pruned.
pub fn groups<'a>(graph: &'a Graph<'_>, free: &[String]) -> (Vec<Group<'a>>, Vec<Group<'a>>) {
    let mut groups = Vec::new();
    let mut places = HashMap::new();
    for node in graph.nodes.iter().filter(|node| is_uncosted(node)) {
        let described = node.uncosted_as.as_deref().unwrap_or_default();
        let place = *places.entry(described).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Group { operator: node.operator, described, first_node: node.name, nodes: 0 });
        }
        groups[place].nodes += 1;
    }
    groups.into_iter().partition(|group| free.iter().any(|name| name == group.operator))
}

pub fn check_freed_operators(graph: &Graph<'_>, free: &[String]) -> Result<()> {
    for operator in free {
        let nodes = || graph.nodes.iter().filter(|node| node.operator == operator);
        if nodes().next().is_none() {
            let known = graph.nodes.iter().map(|node| node.operator);
            return Err(invalid!("--free: {}", lacking("the graph has no operator", operator, known)));
        } else if nodes().all(|node| node.uncosted_as.is_none()) && nodes().any(|node| node.is_present) {
            return Err(invalid!(
                "--free: {} has a cost, and only an operator without one can be free",
                quoted(operator)
            ));
        }
    }
    Ok(())
}

pub fn note(freed: &[Group<'_>]) -> Option<Note> {
    let hidden = freed.iter().map(|group| format!("{} ({})", one_line(group.described), counted(group.nodes, "node")));
    let message = format!("these are taken to be free, so the cost is too low: {}", all_of(hidden));
    (!freed.is_empty()).then_some(Note { code: NoteCode::Uncosted, message })
}

fn has_a_part(operator: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| operator.contains(part))
}

/// A sentence on how to export the model so that it lacks this operator.
fn hint(operator: &str, source: &Source) -> Option<&'static str> {
    Some(match operator {
        _ if has_a_part(
            operator,
            &["Quantize", "Dequantize", "QLinear", "Integer", "NBits", "QGemm", "QAttention"],
        ) =>
        {
            "An IPU has no integer matrix unit, so use the model's float export, not a quantised one."
        }
        _ if operator.starts_with("ai.onnx.ml.") => {
            "The trees and other classic models of ai.onnx.ml are not modelled."
        }
        _ if operator.contains('.') && source.has_functions => {
            "Inline the file's own functions first, with onnx.inliner."
        }
        _ if operator.contains('.') => "For operators of another domain, export the model unoptimised.",
        "NonZero" => {
            "The shape of a NonZero depends on values, which PopTorch refuses too; torch.where with three arguments keeps it fixed."
        }
        _ => return None,
    })
}

/// The inputs of one element on which the conditions of the refused `If` nodes depend.
fn conditions(graph: &Graph<'_>) -> Vec<ValueId> {
    let branches = graph.nodes.iter().filter(|node| node.operator == "If" && is_uncosted(node));
    let mut waiting: Vec<ValueId> = branches.filter_map(|node| node.operands.first().copied()).collect();
    let mut seen = HashSet::new();
    while let Some(value) = waiting.pop() {
        if seen.insert(value) {
            waiting.extend(graph.writer(value).iter().flat_map(|writer| &writer.operands));
        }
    }
    graph.inputs.iter().copied().filter(|input| seen.contains(input) && graph.values[*input].elems(1) == 1).collect()
}

/// The last tensors that are computed without any of the refused nodes.
fn last_costed_tensors(graph: &Graph<'_>, refused: &[Group<'_>]) -> Vec<ValueId> {
    let mut is_lost = vec![false; graph.values.len()];
    let mut is_read = vec![false; graph.values.len()];
    for node in &graph.nodes {
        let is_refused = is_uncosted(node) && refused.iter().any(|group| group.operator == node.operator);
        let loses = is_refused || node.operands.iter().any(|&operand| is_lost[operand]);
        for &output in &node.outputs {
            is_lost[output] = loses;
        }
        for &operand in node.operands.iter().filter(|_| node.is_present && !loses) {
            is_read[operand] = true;
        }
    }
    let results = graph.present_nodes().flat_map(|node| &node.outputs).copied();
    results.filter(|&result| !is_lost[result] && !is_read[result]).collect()
}

/// Each is a sentence, the flags to add, and the choices that those make.
fn ways_on(graph: &Graph<'_>, choices: &Choices, refused: &[Group<'_>]) -> Vec<(&'static str, String, Choices)> {
    let flags =
        |flag: &str, words: &[String]| joined_by(words.iter().map(|word| format!("{flag} {}", shell_word(word))), " ");
    let names = |values: Vec<ValueId>| values.into_iter().map(|id| graph.names[id].to_owned()).collect::<Vec<_>>();
    let mut ways = Vec::new();
    let conditions = names(conditions(graph));
    if !conditions.is_empty() {
        for number in [0, 1] {
            let mut valued = choices.clone();
            valued.values.extend(conditions.iter().map(|input| (input.clone(), f64::from(number))));
            let words: Vec<String> = conditions.iter().map(|input| format!("{input}={number}")).collect();
            ways.push(("To cost the branch that this value chooses", flags("--value", &words), valued));
        }
    }
    let stop_at = names(last_costed_tensors(graph, refused));
    if choices.stop_at.is_empty() && (1..=MOST_TENSORS_OFFERED).contains(&stop_at.len()) {
        ways.push((
            "To cost only what comes before them",
            flags("--stop-at", &stop_at),
            Choices { stop_at, ..choices.clone() },
        ));
    }
    let mut free: Vec<String> = refused.iter().map(|group| group.operator.into()).collect();
    free.sort_unstable();
    free.dedup();
    let may_hold_products = |operator: &String| {
        has_a_part(operator, &["Conv", "MatMul", "Gemm", "Einsum", "Attention", "LSTM", "GRU", "RNN"])
            || ["If", "Loop", "Scan"].contains(&operator.as_str())
    };
    if !free.iter().any(may_hold_products) {
        let freed = Choices { free: [&choices.free[..], &free].concat(), ..choices.clone() };
        ways.push(("To take them as free", flags("--free", &free), freed));
    }
    ways
}

/// It offers only the ways on for which `works` holds.
pub fn refusal(
    source: &Source,
    graph: &Graph<'_>,
    choices: &Choices,
    refused: &[Group<'_>],
    works: impl Fn(Choices) -> bool,
) -> Error {
    let mut lines = vec!["these operators have no cost here:".to_owned()];
    for Group { described, first_node, nodes, .. } in refused {
        lines.push(format!("  {}: {}, first {}", one_line(described), counted(*nodes, "node"), quoted(first_node)));
    }
    let mut hints = HashSet::new();
    lines.extend(
        refused
            .iter()
            .filter_map(|group| hint(group.operator, source))
            .filter(|&hint| hints.insert(hint))
            .map(String::from),
    );
    for (purpose, flags, choices) in ways_on(graph, choices, refused) {
        if works(choices) {
            lines.push(format!("{purpose}, add:\n  {flags}"));
        }
    }
    Error::file(&source.name, lines.join("\n"))
}

/// An export of experts copies a matrix of weights for each token, which no real program does.
pub fn refuse_gathered_matrices(file: &str, graph: &Graph<'_>) -> Result<()> {
    let mut is_gathered = vec![false; graph.values.len()];
    for node in graph.present_nodes() {
        let reads_matrices = node.operands.iter().any(|&operand| is_gathered[operand]);
        if reads_matrices && matches!(node.form, Form::Product { .. }) {
            let problem = "multiplies by matrices of weights that are gathered for each token, as in an export of experts; \
                           give the model's config.json instead";
            return Err(Error::file(file, format_args!("the node {} {problem}", quoted(node.name))));
        }
        let gathers_matrices = matches!(node.form, Form::Gather { .. }) && {
            let table = &graph.values[node.operands[0]];
            !table.is_batched && table.is_float() && table.shape.iter().skip(1).filter(|&&size| size > 1).count() > 1
        };
        for &output in &node.outputs {
            is_gathered[output] = gathers_matrices || (reads_matrices && node.form.is_view());
        }
    }
    Ok(())
}
