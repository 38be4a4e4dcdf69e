//! A model's operations as rows, in which equal uses are counted together.

use crate::network::graph::Use;
use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::network::graph::{Kind, Operation};
use crate::network::pipeline::{PricedNetwork, PricedUse, Workload};
use crate::network::price::Pricer;
use crate::network::work::Work;
use crate::note::Note;
use crate::ops::records::part_notes;

const ACCUMULATE: &str = "accumulate";

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "ModelRow")]
pub struct Row {
    pub name: String,
    pub kind: Kind,
    /// A command line that gives `request_cycles`.
    pub request: String,
    pub count: u64,
    /// Of one use.
    pub request_cycles: u64,
    /// Of one use.
    pub move_cycles: u64,
    pub cycles: u64,
    /// From 0 to 1.
    pub share: f64,
    /// Of a graph's first node in this row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operator: Option<String>,
    /// The names of all of a graph's nodes in this row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<Vec<String>>,
    /// What a table shows of a graph's row, in place of its name.
    #[serde(skip)]
    pub summary: Option<String>,
}

/// Where a graph's node makes several requests of one kind, each says what it is.
fn summary(operation: &Operation, request: &Use) -> Option<String> {
    let mut summary = operation.label.as_ref()?.summary.clone();
    let own_kind = || operation.forward.iter().filter(|forward| forward.kind == request.kind);
    if own_kind().any(|forward| Some(forward.work) != own_kind().next().map(|first| first.work)) {
        let command = request.work.to_string();
        summary += &format!(": {}", command.split(" --").next().unwrap_or_default());
    }
    Some(summary + request.suffix)
}

/// A config's uses are told apart by their names, and a graph's by their kinds.
#[derive(PartialEq, Eq, Hash)]
struct RowKey<'a> {
    name: Option<(&'a str, &'static str)>,
    ending: &'static str,
    kind: Kind,
    work: Work,
    move_cycles: u64,
}

struct Table<'a> {
    pricer: &'a Pricer,
    rows: Vec<Row>,
    places: HashMap<RowKey<'a>, usize>,
    /// With the place of the row that has each.
    notes: Vec<(usize, &'a Note)>,
}

impl<'a> Table<'a> {
    fn add(&mut self, operation: Option<&'a Operation>, priced: &'a PricedUse, ending: &'static str, blocks: u64) {
        let request = &priced.request;
        let name = operation.map_or(ACCUMULATE, |operation| &operation.name);
        let label = operation.and_then(|operation| operation.label.as_ref());
        let key = RowKey {
            name: label.is_none().then_some((name, request.suffix)),
            ending,
            kind: request.kind,
            work: request.work,
            move_cycles: priced.move_cycles,
        };
        let place = *self.places.entry(key).or_insert(self.rows.len());
        if place == self.rows.len() {
            self.notes.extend(priced.priced.notes.iter().map(|note| (place, note)));
            self.rows.push(Row {
                name: [name, request.suffix, ending].concat(),
                kind: request.kind,
                request: self.pricer.request(&request.work),
                count: 0,
                request_cycles: priced.priced.cycles,
                move_cycles: priced.move_cycles,
                cycles: 0,
                share: 0.0,
                operator: label.map(|label| label.operator.clone()),
                nodes: label.map(|_| Vec::new()),
                summary: operation.and_then(|operation| summary(operation, request)).map(|summary| summary + ending),
            });
        }
        let row = &mut self.rows[place];
        row.count += request.count * blocks;
        row.cycles = row.count * (row.request_cycles + row.move_cycles);
        if let Some(nodes) = row.nodes.as_mut().filter(|nodes| nodes.last().is_none_or(|last| last != name)) {
            nodes.push(name.into());
        }
    }

    fn add_pass(&mut self, network: &'a PricedNetwork<'a>, phase: Phase) {
        let tail = network.network.layout.tail.0;
        let blocks = network.blocks.iter().enumerate().filter(|&(index, _)| phase != Phase::Again || index != tail);
        let mut operations: Vec<_> = blocks
            .flat_map(|(_, priced)| {
                priced.block.operations.iter().zip(&priced.operations).map(|pair| (pair, priced.block.count))
            })
            .collect();
        operations.sort_by_key(|((operation, _), _)| operation.section);
        for ((operation, priced), count) in operations {
            let (uses, ending) = match phase {
                Phase::Forward => (&priced.forward, ""),
                Phase::Backward => (&priced.backward, ""),
                Phase::Again => (&priced.forward, "/again"),
                Phase::LaterToken => (&priced.forward, "/token"),
            };
            uses.iter().for_each(|priced| self.add(Some(operation), priced, ending, count));
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Forward,
    Backward,
    /// Recomputed.
    Again,
    LaterToken,
}

/// Of one micro-batch, on all chips. They come with the notes of their requests.
pub fn rows(workload: &Workload<'_>, recompute: bool) -> (Vec<Row>, Vec<Note>) {
    let mut table = Table { pricer: &workload.pricer, rows: Vec::new(), places: HashMap::new(), notes: Vec::new() };
    table.add_pass(&workload.pass, Phase::Forward);
    table.add_pass(&workload.pass, Phase::Backward);
    if recompute {
        table.add_pass(&workload.pass, Phase::Again);
    }
    for priced in &workload.pass.blocks {
        priced.accumulate.iter().for_each(|accumulate| table.add(None, accumulate, "", priced.block.count));
    }
    if let Some(token) = &workload.later_token {
        table.add_pass(token, Phase::LaterToken);
    }
    let Table { mut rows, notes, .. } = table;
    let total = rows.iter().map(|row| row.cycles).sum::<u64>().max(1);
    rows.iter_mut().for_each(|row| row.share = row.cycles as f64 / total as f64);
    let notes = part_notes::gathered(notes.into_iter().map(|(place, note)| (rows[place].name.as_str(), note)));
    (rows, notes)
}
