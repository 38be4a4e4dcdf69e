//! A model's operations as rows, in which equal uses are counted together.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::family::work::Work;
use crate::network::execution::Execution;
use crate::network::forward::Kind;
use crate::network::lowered::{Network, Operation, Use};
use crate::network::pipeline::{PricedNetwork, PricedUse, Workload};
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
    /// The cycles of one use of the request.
    pub request_cycles: u64,
    /// The cycles of the move before one use.
    pub move_cycles: u64,
    /// The cycles to launch one use, with its syncs.
    pub launch_cycles: u64,
    /// What an uneven layout adds to one use.
    pub layout_cycles: u64,
    /// The cycles in which one use crosses the links of its group.
    pub link_cycles: u64,
    pub cycles: u64,
    /// From 0 to 1.
    pub share: f64,
    /// For a product, its flops against the chip's peak in its cycles, from 0 to 1.
    pub peak_share: Option<f64>,
    /// The operator of a graph's first node in this row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operator: Option<String>,
    /// The names of all of a graph's nodes in this row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<Vec<String>>,
    /// What a table shows of a graph's row, in place of its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    #[serde(skip)]
    pub work: Work,
    #[serde(skip)]
    pub moved: u64,
    #[serde(skip)]
    flops: f64,
}

/// Where a graph's node makes several requests of one kind, each says what it is.
fn summary(operation: &Operation, usage: &Use) -> Option<String> {
    let mut summary = operation.title.label.as_ref()?.summary.clone();
    let own_kind = || operation.forward.iter().filter(|forward| forward.kind == usage.kind);
    if usage.kind == Kind::Bias {
        summary = format!("bias of {summary}");
    } else if own_kind().any(|forward| Some(forward.work) != own_kind().next().map(|first| first.work)) {
        let command = usage.work.to_string();
        summary += &format!(": {}", command.split(" --").next().unwrap_or_default());
    }
    Some(summary + usage.suffix)
}

/// A config's uses are told apart by their names, and a graph's by their kinds.
#[derive(PartialEq, Eq, Hash)]
struct RowKey<'a> {
    name: Option<(&'a str, &'static str)>,
    ending: &'static str,
    kind: Kind,
    work: Work,
    move_cycles: u64,
    layout_cycles: u64,
}

struct Table<'a> {
    workload: &'a Workload,
    rows: Vec<Row>,
    places: HashMap<RowKey<'a>, usize>,
    /// Each note comes with the place of its row.
    notes: Vec<(usize, &'a Note)>,
}

impl<'a> Table<'a> {
    fn add(&mut self, operation: Option<&'a Operation>, priced: &'a PricedUse, ending: &'static str, blocks: u64) {
        let usage = &priced.usage;
        let name = operation.map_or(ACCUMULATE, |operation| &operation.title.name);
        let label = operation.and_then(|operation| operation.title.label.as_ref());
        let key = RowKey {
            name: label.is_none().then_some((name, usage.suffix)),
            ending,
            kind: usage.kind,
            work: usage.work,
            move_cycles: priced.move_cycles,
            layout_cycles: priced.layout_cycles,
        };
        let place = *self.places.entry(key).or_insert(self.rows.len());
        if place == self.rows.len() {
            self.notes.extend(priced.priced.notes.iter().map(|note| (place, note)));
            self.rows.push(Row {
                name: [name, usage.suffix, ending].concat(),
                kind: usage.kind,
                request: self.workload.pricing.pricer_of(usage).request(&usage.work),
                count: 0,
                request_cycles: priced.priced.cycles,
                move_cycles: priced.move_cycles,
                launch_cycles: priced.priced.launch_cycles,
                layout_cycles: priced.layout_cycles,
                work: usage.work,
                moved: usage.moved,
                link_cycles: priced.link_cycles,
                cycles: 0,
                share: 0.0,
                peak_share: None,
                flops: 0.0,
                operator: label.map(|label| label.operator.clone()),
                nodes: label.map(|_| Vec::new()),
                summary: operation.and_then(|operation| summary(operation, usage)).map(|summary| summary + ending),
            });
        }
        let row = &mut self.rows[place];
        row.count += usage.count * blocks;
        row.cycles = row.count
            * (row.request_cycles + row.move_cycles + row.launch_cycles + row.layout_cycles + row.link_cycles);
        if usage.work.is_planned() && row.cycles > 0 {
            let flops = usage.work.product_flops().unwrap_or(0).saturating_sub(usage.idle_flops);
            row.flops += flops as f64 * (usage.count * blocks) as f64;
            row.peak_share = Some(row.flops / self.workload.pricing.pricer_of(usage).peak_flops(row.cycles));
        }
        if let Some(nodes) = row.nodes.as_mut().filter(|nodes| nodes.last().is_none_or(|last| last != name)) {
            nodes.push(name.into());
        }
    }

    fn add_pass(&mut self, network: &'a Network, priced: &'a PricedNetwork, phase: Phase) {
        let mut operations = Vec::new();
        for (number, (block, priced)) in network.blocks.iter().zip(&priced.blocks).enumerate() {
            if phase != Phase::Again || number != network.layout.tail.0 {
                operations.extend(block.operations.iter().zip(&priced.operations).map(|pair| (pair, block.count)));
            }
        }
        operations.sort_by_key(|((operation, _), _)| operation.title.section);
        let repeats = if let Phase::LaterTokens(tokens) = phase { tokens } else { 1 };
        for ((operation, priced), count) in operations {
            let (uses, ending) = match phase {
                Phase::Forward => (&priced.forward, ""),
                Phase::Backward => (&priced.backward, ""),
                Phase::Again => (&priced.forward, "/again"),
                Phase::LaterTokens(_) => (&priced.forward, "/token"),
            };
            for priced in uses {
                self.add(Some(operation), priced, ending, count * repeats);
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Forward,
    Backward,
    /// The forward pass is run again for the gradients.
    Again,
    /// There are this many tokens after the first.
    LaterTokens(u64),
}

/// The rows of one micro-batch, on one chip of each group, for a whole reply when generating. They come with the notes of their requests.
pub fn rows(workload: &Workload, execution: &Execution) -> (Vec<Row>, Vec<Note>) {
    let network = workload.network();
    let mut table = Table { workload, rows: Vec::new(), places: HashMap::new(), notes: Vec::new() };
    table.add_pass(network, &workload.pass, Phase::Forward);
    table.add_pass(network, &workload.pass, Phase::Backward);
    if execution.recompute {
        table.add_pass(network, &workload.pass, Phase::Again);
    }
    for (block, priced) in network.blocks.iter().zip(&workload.pass.blocks) {
        if let Some(accumulate) = &priced.accumulate {
            table.add(None, accumulate, "", block.count);
        }
    }
    if let (Some((token, priced)), Some(reply @ 2..)) = (workload.token(), execution.task.generate) {
        table.add_pass(token, priced, Phase::LaterTokens(reply - 1));
    }
    let Table { mut rows, notes, .. } = table;
    let total = rows.iter().map(|row| row.cycles).sum::<u64>().max(1);
    for row in &mut rows {
        row.share = row.cycles as f64 / total as f64;
    }
    let notes = part_notes::gathered(notes.into_iter().map(|(place, note)| (rows[place].name.as_str(), note)));
    (rows, notes)
}
