//! `normal`

use crate::error::Result;
use crate::estimate::random::{self, Random};
use crate::ipu::ElementType;
use crate::kernel::random::Distribution;
use crate::ops::shared::data::Data;
use crate::ops::shared::{sampling, vertex_cost};
use crate::ops::{Class, Context, Group, Kernel, Op, Reader};
use crate::param::{Kind, Param, Value, parse};
use crate::report::Record;

static MEAN: Param = Param::new("mean", Kind::Real, "X", parse::real, "The mean").with_default(Value::real(0.0));
static STD_DEV: Param = Param::new(
    "std_dev",
    Kind::Real,
    "X",
    |text| parse::finite_number(text, 0.0..=f64::MAX).map(Value::real),
    "The standard deviation",
)
.with_default(Value::real(1.0));
pub static OWN: Group = Group { heading: "Normal", params: &[&MEAN, &STD_DEV] };

pub static OP: Op = Op {
    name: "normal",
    about: "Cost and values of poprand's normal",
    examples: &["--elems 4096 --std-dev 0.02 --seed 7", "--half --elems 1Mi --tiles all --plot normal.svg"],
    positional: None,
    groups: || sampling::groups(&[&OWN]),
    types: ElementType::FLOATING,
    classes: &[Class::plain("poprand::Normal")],
    costs: &vertex_cost::COSTS,
    kernel: Kernel::Writes,
    evaluate,
};

/// The mean and the standard deviation, as the vertex holds them.
pub fn moments(reader: &mut Reader<'_>, element: ElementType) -> Result<(f32, f32)> {
    Ok((
        sampling::held(&MEAN, reader.real(&MEAN)?, element)?,
        sampling::held(&STD_DEV, reader.real(&STD_DEV)?, element)?,
    ))
}

fn evaluate(mut reader: Reader<'_>, context: &Context) -> Result<Record> {
    let data = Data::generated(&mut reader)?;
    let (mean, std_dev) = moments(&mut reader, data.element)?;
    let vertex = Random { kind: random::Kind::Normal, element: data.element };
    sampling::record(reader, context, data, &vertex, Distribution::Normal { mean, std_dev })
}
