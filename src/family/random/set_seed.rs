//! `set-seed`

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::estimate::{SetSeed, classes};
use crate::cost::vertex::{Estimate, Placement};
use crate::error::Result;
use crate::ipu::{ElementType, WORKERS};
use crate::ops::params::{data, target};
use crate::ops::records::counted_vertex::{self, VertexDetail};
use crate::ops::{Arguments, Context, Kernel, Names, Op, SearchRules, schemas_of};
use crate::report::document::{Document, Grid, Holds};
use crate::report::{NoDetail, Output, Record, columns};

pub static OP: Op = Op {
    name: "set-seed",
    about: "Cost of seeding the generators, and their states",
    examples: &["--seed 42 --seed-modifier 1"],
    positional: None,
    groups: || counted_vertex::groups_of_a_call(&[], &[&data::SEEDED]),
    types: &[],
    names: Names::of(&[&classes::SET_SEED]),
    highlights: &counted_vertex::HIGHLIGHTS,
    kernel: Kernel::Reports,
    schemas: schemas_of::<VertexDetail<NoDetail>, States>,
    sizes: &[],
    columns: columns![
        seed seed_modifier target tiles workers data_path_width clock tile_memory model budget cycles poplibs_cycles
        counted_cycles flops seconds tile_bytes tiles_used detail.elems detail.tile_elems detail.parts
        detail.worker_slots detail.memory detail.steps detail.solved whole sync_cycles exchange_cycles compute_cycles
    ],
    search: SearchRules::PLAIN,
    evaluate,
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let seed = super::read_seed(&mut arguments)?;
    let (target, tiles) = target::read(&mut arguments)?;
    // There is no tensor: every tile runs the one empty vertex.
    let placement = Placement { target, element: ElementType::Int, elems: 0, tiles };
    let estimate = Estimate { tiles_used: tiles, ..placement.estimate(&SetSeed)? };
    let mut record =
        counted_vertex::record(arguments, context, &placement, &SetSeed, estimate, NoDetail {}, super::whole::seeding)?;
    if context.runs_kernel(&mut record, None) {
        let states = seed.workers(0).map(|worker| [worker.s0, worker.s1].map(|word| format!("{word:016x}")));
        record.output = Some(Arc::new(States { states }));
    }
    Ok(record)
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
struct States {
    /// Tile 0's generators: for each worker, s0 and s1 in hexadecimal.
    states: [[String; 2]; WORKERS],
}

impl Output for States {
    fn show(&self, document: &mut Document, _: &Record) {
        document.heading("Generator states on tile 0");
        let rows =
            self.states.iter().enumerate().map(|(worker, [s0, s1])| vec![worker.to_string(), s0.clone(), s1.clone()]);
        document.grid(Grid::new([("worker", Holds::Figures), ("s0", Holds::Names), ("s1", Holds::Names)], rows));
    }
}
