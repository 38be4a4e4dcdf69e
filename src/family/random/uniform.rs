//! `uniform`

use super::estimate::{Random, RandomKind, classes};
use super::hardware::IntRange;
use super::kernel::{Distribution, RangeError};
use super::sampling;
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::note::NoteCode;
use crate::ops::params::data::Data;
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Figure, Param, Value, ValueKind, parse};
use crate::report::{Record, columns};
use crate::words::{real, rounded};

static MIN: Param =
    Param::new("min", ValueKind::Real, "X", parse::real, "The smallest value [default: 0; for int, the smallest int]");
static MAX: Param =
    Param::new("max", ValueKind::Real, "X", parse::real, "The largest value [default: 1; for int, the largest int]");
static OWN: Group = Group { heading: "Uniform", params: &[&MIN, &MAX] };

pub static OP: Op = Op {
    name: "uniform",
    about: "Cost and values of poprand's uniform",
    examples: &["--elems 4096 --min -1 --max 1", "--int --elems 32x128 --min 1 --max 6 --output dice.npy"],
    groups: || sampling::groups(&[&OWN]),
    types: &[ElementType::Half, ElementType::Float, ElementType::Int],
    names: Names::of(&[&classes::UNIFORM]),
    columns: columns![
        type elems min max seed seed_modifier target tiles workers data_path_width clock tile_memory model budget
        cycles poplibs_cycles counted_cycles flops seconds tile_bytes tiles_used detail.elems detail.tile_elems
        detail.parts detail.worker_slots detail.memory detail.steps detail.solved whole sync_cycles exchange_cycles
        compute_cycles
    ],
    evaluate,
    ..sampling::COMMAND
};

fn int_bound(arguments: &mut Arguments<'_>, param: &'static Param, default: i32) -> Result<i32> {
    let bound = arguments.request.get(param).and_then(Value::as_real).unwrap_or(default.into());
    if f64::from(bound as i32) != bound {
        return Err(invalid!(
            "{param}: {} is not an int; use a whole number from {} to {}",
            real(bound),
            i32::MIN,
            i32::MAX
        ));
    }
    arguments.fill(param, Value::Number(Figure::Int(bound as i64)));
    Ok(bound as i32)
}

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let data = Data::generated(&mut arguments)?;
    let element = data.element;
    let (min, max) = match element {
        ElementType::Int => {
            (int_bound(&mut arguments, &MIN, i32::MIN)?.into(), int_bound(&mut arguments, &MAX, i32::MAX)?.into())
        }
        _ => (arguments.real_or(&MIN, 0.0), arguments.real_or(&MAX, 1.0)),
    };
    if min > max {
        return Err(invalid!("--min {} is above --max {}", real(min), real(max)));
    }
    let (kind, distribution) = if element == ElementType::Int {
        let (min, max) = (min as i32, max as i32);
        (RandomKind::UniformInt(IntRange::between(min, max)), Distribution::UniformInt { min, max })
    } else {
        let distribution = Distribution::uniform(element, min, max).map_err(|error| match error {
            RangeError::HoldsNoFloat => invalid!("no float lies between --min {} and --max {}", real(min), real(max)),
            RangeError::Overflows => {
                invalid!("the width or the middle of --min {} to --max {} overflows a {element}", real(min), real(max))
            }
        });
        (RandomKind::Uniform, distribution?)
    };
    let mut record = sampling::record(arguments, context, data, &Random { kind, element }, distribution)?;
    if let Distribution::Uniform { scale, offset } = distribution {
        let reach = f64::from(scale.abs()) / 2.0;
        let [lowest, highest] = [-reach, reach].map(|step| element.round(f64::from(offset) + element.round(step)));
        if (min - lowest).max(highest - max) > element.dtype().ulp_at(min.abs().max(max.abs())) {
            context.note(&mut record, NoteCode::OutsideRange, || {
                format!(
                    "PopLibs' values run from {} to {} here; scale the range up",
                    rounded(lowest, 4),
                    rounded(highest, 4)
                )
            });
        }
    }
    Ok(record)
}
