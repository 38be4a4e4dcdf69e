//! `bernoulli`

use super::estimate::{Random, RandomKind, classes};
use super::kernel::Distribution;
use super::sampling;
use crate::error::Result;
use crate::ipu::ElementType;
use crate::ops::params::data::Data;
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::{Record, columns};

static PROB: Param =
    Param::new("prob", ValueKind::Real, "P", parse::probability, "The chance of a 1").with_default(Value::real(0.5));
static OWN: Group = Group { heading: "Bernoulli", params: &[&PROB] };

pub static OP: Op = Op {
    name: "bernoulli",
    about: "Cost and values of poprand's Bernoulli",
    examples: &["--half --elems 64Ki --prob 0.9 --tiles all"],
    groups: || sampling::groups(&[&OWN]),
    types: &[ElementType::Half, ElementType::Float, ElementType::Int],
    names: Names::of(&[&classes::BERNOULLI]),
    columns: columns![
        type elems prob seed seed_modifier target tiles workers data_path_width clock tile_memory model budget cycles
        poplibs_cycles counted_cycles flops seconds tile_bytes tiles_used detail.elems detail.tile_elems detail.parts
        detail.worker_slots detail.memory detail.steps detail.solved whole sync_cycles exchange_cycles compute_cycles
    ],
    evaluate,
    ..sampling::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let data = Data::generated(&mut arguments)?;
    let distribution = Distribution::Bernoulli { threshold: Distribution::threshold(arguments.real(&PROB)?) };
    let vertex = Random { kind: RandomKind::Bernoulli, element: data.element };
    sampling::record(arguments, context, data, &vertex, distribution)
}
