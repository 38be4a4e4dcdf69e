//! `bernoulli`

use super::estimate::classes;
use super::estimate::{Random, RandomKind};
use super::kernel::Distribution;
use super::sampling;
use crate::error::Result;
use crate::ipu::ElementType;
use crate::ops::shared::data::Data;
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::Record;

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
    evaluate,
    ..sampling::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let data = Data::generated(&mut arguments)?;
    let distribution = Distribution::Bernoulli { threshold: Distribution::threshold(arguments.real(&PROB)?) };
    let vertex = Random { kind: RandomKind::Bernoulli, element: data.element };
    sampling::record(arguments, context, data, &vertex, distribution)
}
