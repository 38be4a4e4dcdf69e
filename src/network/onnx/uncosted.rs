//! Nothing is silently free: the nodes that have no cost are an error, or with `--free` a note.

use std::collections::HashMap;

use super::nodes::Graph;
use crate::error::{Error, Result, invalid};
use crate::note::{Note, NoteCode};
use crate::words::{all_of, counted, joined_by, lacking, one_line, quoted, shell_word};

/// The nodes of one operator that have no cost for one reason.
struct Group<'a> {
    operator: &'a str,
    described: &'a str,
    first_node: &'a str,
    nodes: u64,
}

fn groups<'a>(graph: &'a Graph<'_>) -> Vec<Group<'a>> {
    let mut groups = Vec::new();
    let mut places = HashMap::new();
    for node in graph.nodes.iter().filter(|node| !node.outputs.is_empty()) {
        let Some(described) = &node.uncosted_as else { continue };
        let place = *places.entry(described).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Group { operator: node.operator, described, first_node: node.name, nodes: 0 });
        }
        groups[place].nodes += 1;
    }
    groups
}

fn is_quantised(operator: &str) -> bool {
    ["Quantize", "Dequantize", "QLinear", "Integer", "NBits", "QGemm", "QAttention"]
        .iter()
        .any(|part| operator.contains(part))
}

fn refusal(file: &str, groups: &[Group<'_>]) -> Error {
    let mut lines = vec!["these operators have no cost here:".to_owned()];
    for Group { described, first_node, nodes, .. } in groups {
        lines.push(format!("  {}: {}, first {}", one_line(described), counted(*nodes, "node"), quoted(first_node)));
    }
    if groups.iter().any(|group| is_quantised(group.operator)) {
        lines.push("An IPU has no integer matrix unit, so use the model's float export, not a quantised one.".into());
    }
    if groups.iter().any(|group| group.operator.contains('.')) {
        lines.push(
            "For operators of another domain or the file's own functions, export the model unoptimised and inlined."
                .into(),
        );
    }
    let mut operators: Vec<&str> = groups.iter().map(|group| group.operator).collect();
    operators.sort_unstable();
    operators.dedup();
    let flags = joined_by(operators.into_iter().map(|operator| format!("--free {}", shell_word(operator))), " ");
    lines.push(format!("--stop-at TENSOR leaves out all that follows a tensor. To take them as free, add:\n  {flags}"));
    Error::file(file, lines.join("\n"))
}

/// The graph must be pruned.
pub fn check(file: &str, graph: &Graph<'_>, free: &[String]) -> Result<Option<Note>> {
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
    let (freed, refused): (Vec<_>, Vec<_>) =
        groups(graph).into_iter().partition(|group| free.iter().any(|name| name == group.operator));
    if !refused.is_empty() {
        return Err(refusal(file, &refused));
    }
    let hidden = freed.iter().map(|group| format!("{} ({})", one_line(group.described), counted(group.nodes, "node")));
    let message = format!("these are taken to be free, so the cost is too low: {}", all_of(hidden));
    Ok((!freed.is_empty()).then_some(Note { code: NoteCode::Uncosted, message }))
}
