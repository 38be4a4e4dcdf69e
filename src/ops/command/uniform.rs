//! `uniform`

use crate::error::{Result, invalid};
use crate::estimate::random::{self, Random};
use crate::ipu::{ElementType, IntRange};
use crate::kernel::random::{Distribution, RangeError};
use crate::ops::shared::data::Data;
use crate::ops::shared::{sampling, vertex_cost};
use crate::ops::{Class, Context, Group, Kernel, Op, Reader};
use crate::param::{Figure, Kind, Param, Value, parse};
use crate::report::Record;
use crate::words::{real, rounded};

static MIN: Param =
    Param::new("min", Kind::Real, "X", parse::real, "The smallest value [default: 0; for int, the smallest int]");
static MAX: Param =
    Param::new("max", Kind::Real, "X", parse::real, "The largest value [default: 1; for int, the largest int]");
static OWN: Group = Group { heading: "Uniform", params: &[&MIN, &MAX] };

pub static OP: Op = Op {
    name: "uniform",
    about: "Cost and values of poprand's uniform",
    examples: &["--elems 4096 --min -1 --max 1", "--int --elems 32x128 --min 1 --max 6 --output dice.npy"],
    positional: None,
    groups: || sampling::groups(&[&OWN]),
    types: ElementType::ALL,
    classes: &[Class::plain("poprand::Uniform")],
    costs: &vertex_cost::COSTS,
    kernel: Kernel::Writes,
    evaluate,
};

fn int_bound(reader: &mut Reader<'_>, param: &Param, default: i32) -> Result<i32> {
    let bound = reader.request.get(param).and_then(Value::as_real).unwrap_or(default.into());
    if f64::from(bound as i32) != bound {
        return Err(invalid!(
            "{param}: {} is not an int; use a whole number from {} to {}",
            real(bound),
            i32::MIN,
            i32::MAX
        ));
    }
    reader.fill(param, Value::Number(Figure::Int(bound as i64)));
    Ok(bound as i32)
}

fn evaluate(mut reader: Reader<'_>, context: &Context) -> Result<Record> {
    let data = Data::generated(&mut reader)?;
    let element = data.element;
    let (min, max) = match element {
        ElementType::Int => {
            (int_bound(&mut reader, &MIN, i32::MIN)?.into(), int_bound(&mut reader, &MAX, i32::MAX)?.into())
        }
        _ => (reader.real_or(&MIN, 0.0), reader.real_or(&MAX, 1.0)),
    };
    if min > max {
        return Err(invalid!("--min {} is above --max {}", real(min), real(max)));
    }
    let (kind, distribution) = if element == ElementType::Int {
        let (min, max) = (min as i32, max as i32);
        (random::Kind::UniformInt(IntRange::between(min, max)), Distribution::UniformInt { min, max })
    } else {
        let distribution = Distribution::uniform(element, min, max).map_err(|error| match error {
            RangeError::HoldsNoFloat => invalid!("no float lies between --min {} and --max {}", real(min), real(max)),
            RangeError::Overflows => {
                invalid!("the width or the middle of --min {} to --max {} overflows a {element}", real(min), real(max))
            }
        });
        (random::Kind::Uniform, distribution?)
    };
    let mut record = sampling::record(reader, context, data, &Random { kind, element }, distribution)?;
    if let Distribution::Uniform { scale, offset } = distribution {
        let reach = f64::from(scale.abs()) / 2.0;
        let [lowest, highest] = [-reach, reach].map(|step| element.round(f64::from(offset) + element.round(step)));
        if (min - lowest).max(highest - max) > element.spacing_at(min.abs().max(max.abs())) {
            context.note(&mut record, "outside-range", || {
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
