//! `dropout`

use crate::error::{Result, invalid};
use crate::estimate::random::{self, Random};
use crate::ipu::ElementType;
use crate::kernel::random::Distribution;
use crate::ops::shared::data::{self, Data};
use crate::ops::shared::{sampling, vertex_cost};
use crate::ops::{Class, Context, Group, Kernel, Op, Reader};
use crate::param::{Kind, Param, Value, parse};
use crate::report::Record;

static KEEP_PROB: Param =
    Param::new("keep_prob", Kind::Real, "P", parse::probability, "The chance that an element is kept")
        .with_default(Value::real(0.5));
static SCALE: Param =
    Param::new("scale", Kind::Real, "X", parse::real, "Multiplies the elements that are kept [default: 1 / keep-prob]");
static OWN: Group = Group { heading: "Dropout", params: &[&KEEP_PROB, &SCALE] };

pub static OP: Op = Op {
    name: "dropout",
    about: "Cost and values of poprand's dropout, of a file or of ones",
    examples: &[
        "--half --elems 128x768 --keep-prob 0.9 --tiles all",
        "--input activations.npy --seed 7 --output dropped.npy",
    ],
    positional: None,
    groups: || vertex_cost::groups(&[&OWN], data::GENERATED_OR_READ),
    types: ElementType::FLOATING,
    classes: &[Class::plain("poprand::Dropout")],
    costs: &vertex_cost::COSTS,
    kernel: Kernel::Writes,
    evaluate,
};

fn evaluate(mut reader: Reader<'_>, context: &Context) -> Result<Record> {
    let data = Data::generated_or_read(&mut reader, context)?;
    let element = data.element;
    let keep_prob = reader.real(&KEEP_PROB)?;
    let scale = reader.real_or(&SCALE, if keep_prob == 0.0 { 1.0 } else { 1.0 / keep_prob });
    let scale = sampling::held(&SCALE, scale, element).map_err(|error| match reader.request.get(&SCALE) {
        Some(_) => error,
        None => invalid!("--keep-prob: the default scale, 1 / keep-prob, overflows a {element}; give --scale"),
    })?;
    let distribution = Distribution::Dropout { threshold: Distribution::threshold(keep_prob), scale };
    let vertex = Random { kind: random::Kind::Dropout, element };
    let mut record = sampling::record(reader, context, data, &vertex, distribution)?;
    if keep_prob == 1.0 {
        record.note("no-vertex", "here PopLibs copies the input, runs no vertex and ignores the scale".into());
    }
    Ok(record)
}
