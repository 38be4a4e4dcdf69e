//! Puts a graph's nodes in an order of our own, so that no figure depends on the order in the file.
//!
//! Each node comes as late as it can: a node's longest chain of inputs is computed first, and its shorter ones just
//! before it needs them.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::source::{SourceGraph, SourceNode};
use crate::words::quoted;

/// The node that writes each name. It is `None` if some name is written twice, for then only the file's order tells
/// which is meant.
fn writers(graph: &SourceGraph) -> Option<HashMap<&str, usize>> {
    let mut writers = HashMap::with_capacity(graph.nodes.len());
    for (id, node) in graph.nodes.iter().enumerate() {
        for output in node.outputs.iter().filter(|name| !name.is_empty()) {
            if writers.insert(output.as_str(), id).is_some() {
                return None;
            }
        }
    }
    let mut given = graph.inputs.iter().map(|input| &input.name).chain(graph.initializers.iter().map(|(name, _)| name));
    (!given.any(|name| writers.contains_key(name.as_str()))).then_some(writers)
}

/// Every node after those that it reads, depth first from each of the `roots` in turn. The error is a node in a cycle.
fn depth_first(sources: &[Vec<usize>], roots: impl Iterator<Item = usize>) -> Result<Vec<usize>, usize> {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        Unseen,
        Open,
        Placed,
    }
    let mut states = vec![State::Unseen; sources.len()];
    let mut order = Vec::with_capacity(sources.len());
    let mut path = Vec::new();
    for root in roots {
        if states[root] == State::Unseen {
            states[root] = State::Open;
            path.push((root, sources[root].iter()));
        }
        while let Some((node, waiting)) = path.last_mut() {
            match waiting.next().map(|&source| (source, states[source])) {
                Some((source, State::Open)) => return Err(source),
                Some((source, State::Unseen)) => {
                    states[source] = State::Open;
                    path.push((source, sources[source].iter()));
                }
                Some((_, State::Placed)) => {}
                None => {
                    states[*node] = State::Placed;
                    order.push(*node);
                    path.pop();
                }
            }
        }
    }
    Ok(order)
}

/// The error says that the nodes form a cycle.
pub fn sort(graph: &mut SourceGraph) -> Result<(), String> {
    let Some(writers) = writers(graph) else { return Ok(()) };
    let writer_of = |name: &str| writers.get(name).copied();
    let sources_of = |node: &SourceNode| {
        node.inputs.iter().map(String::as_str).chain(node.names_read_within()).filter_map(writer_of).collect()
    };
    let mut sources: Vec<Vec<usize>> = graph.nodes.iter().map(sources_of).collect();
    let cycle = |node: usize| format!("its nodes form a cycle, through {}", quoted(&graph.nodes[node].name));

    let mut depths = vec![0; sources.len()];
    for node in depth_first(&sources, 0..sources.len()).map_err(cycle)? {
        depths[node] = sources[node].iter().map(|&source| depths[source] + 1).max().unwrap_or(0);
    }
    for sources in &mut sources {
        sources.sort_by_key(|&source| Reverse(depths[source]));
    }
    // An output that branches off early is finished early, so that what it reads need not stay live.
    let mut outputs: Vec<usize> = graph.outputs.iter().filter_map(|name| writer_of(name)).collect();
    outputs.sort_by_key(|&node| depths[node]);
    let mut order = depth_first(&sources, outputs.iter().copied()).map_err(cycle)?;
    if order.len() < sources.len() {
        // `--stop-at` can name what no output needs.
        let mut others: Vec<usize> = (0..sources.len()).collect();
        others.sort_by_key(|&node| (Reverse(depths[node]), &graph.nodes[node].outputs));
        order = depth_first(&sources, outputs.into_iter().chain(others)).map_err(cycle)?;
    }
    let mut unplaced: Vec<Option<SourceNode>> = graph.nodes.drain(..).map(Some).collect();
    graph.nodes.extend(order.into_iter().filter_map(|node| unplaced[node].take()));
    Ok(())
}
