//! `normal`

use super::estimate::{Random, RandomKind, classes};
use super::kernel::Distribution;
use super::sampling;
use crate::error::Result;
use crate::ipu::ElementType;
use crate::ops::params::data::Data;
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::{Record, columns};

static MEAN: Param = Param::new("mean", ValueKind::Real, "X", parse::real, "The mean").with_default(Value::real(0.0));
static STD_DEV: Param = Param::new(
    "std_dev",
    ValueKind::Real,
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
    groups: || sampling::groups(&[&OWN]),
    names: Names::of(&[&classes::NORMAL]),
    columns: columns![
        type elems mean std_dev seed seed_modifier target tiles workers data_path_width clock tile_memory model budget
        cycles poplibs_cycles counted_cycles flops seconds tile_bytes tiles_used detail.elems detail.tile_elems
        detail.parts detail.worker_slots detail.memory detail.steps detail.solved whole sync_cycles exchange_cycles
        compute_cycles
    ],
    evaluate,
    ..sampling::COMMAND
};

/// The mean and the standard deviation, as the vertex holds them.
pub fn moments(arguments: &mut Arguments<'_>, element: ElementType) -> Result<(f32, f32)> {
    Ok((
        sampling::in_vertex_state(&MEAN, arguments.real(&MEAN)?, element)?,
        sampling::in_vertex_state(&STD_DEV, arguments.real(&STD_DEV)?, element)?,
    ))
}

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let data = Data::generated(&mut arguments)?;
    let (mean, std_dev) = moments(&mut arguments, data.element)?;
    let vertex = Random { kind: RandomKind::Normal, element: data.element };
    sampling::record(arguments, context, data, &vertex, Distribution::Normal { mean, std_dev })
}
