//! `set-seed`

use crate::error::Result;
use crate::estimate::random::SetSeed;
use crate::estimate::vertex::{Estimate, Placement};
use crate::ipu::ElementType;
use crate::ops::shared::{data, target, vertex_cost};
use crate::ops::{Class, Context, Kernel, Op, Reader};
use crate::report::{Output, Record};

pub static OP: Op = Op {
    name: "set-seed",
    about: "Cost of seeding the generators, and their states",
    examples: &["--seed 42 --seed-modifier 1"],
    positional: None,
    groups: || vertex_cost::groups(&[], &[&data::SEEDED]),
    types: &[],
    classes: &[Class::plain("poprand::SetSeed")],
    costs: &vertex_cost::COSTS,
    kernel: Kernel::Reports,
    evaluate,
};

fn evaluate(mut reader: Reader<'_>, context: &Context) -> Result<Record> {
    let seed = data::seed(&mut reader)?;
    let (target, tiles) = target::read(&mut reader)?;
    // There is no tensor: every tile runs the one empty vertex.
    let placement = Placement { target, element: ElementType::Int, elems: 0, tiles };
    let estimate = Estimate { tiles_used: tiles, ..placement.estimate(&SetSeed)? };
    let mut record = vertex_cost::record_of(reader, context, &placement, &SetSeed, estimate)?;
    if context.runs_kernel(&mut record, None) {
        record.output = Some(Output::States {
            states: seed.workers(0).map(|worker| [worker.s0, worker.s1].map(|word| format!("{word:016x}"))),
        });
    }
    Ok(record)
}
