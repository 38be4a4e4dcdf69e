//! `bernoulli`

use crate::error::Result;
use crate::estimate::random::{self, Random};
use crate::ipu::ElementType;
use crate::kernel::random::Distribution;
use crate::ops::shared::data::Data;
use crate::ops::shared::{sampling, vertex_cost};
use crate::ops::{Class, Context, Group, Kernel, Op, Reader};
use crate::param::{Kind, Param, Value, parse};
use crate::report::Record;

static PROB: Param =
    Param::new("prob", Kind::Real, "P", parse::probability, "The chance of a 1").with_default(Value::real(0.5));
static OWN: Group = Group { heading: "Bernoulli", params: &[&PROB] };

pub static OP: Op = Op {
    name: "bernoulli",
    about: "Cost and values of poprand's Bernoulli",
    examples: &["--half --elems 64Ki --prob 0.9 --tiles all"],
    positional: None,
    groups: || sampling::groups(&[&OWN]),
    types: ElementType::ALL,
    classes: &[Class::plain("poprand::Bernoulli")],
    costs: &vertex_cost::COSTS,
    kernel: Kernel::Writes,
    evaluate,
};

fn evaluate(mut reader: Reader<'_>, context: &Context) -> Result<Record> {
    let data = Data::generated(&mut reader)?;
    let distribution = Distribution::Bernoulli { threshold: Distribution::threshold(reader.real(&PROB)?) };
    let vertex = Random { kind: random::Kind::Bernoulli, element: data.element };
    sampling::record(reader, context, data, &vertex, distribution)
}
