//! `dropout`

use super::estimate::{Random, RandomKind, classes};
use super::kernel::Distribution;
use super::sampling;
use crate::error::{Result, invalid};
use crate::note::NoteCode;
use crate::ops::params::data::{self, Data};
use crate::ops::records::counted_vertex;
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::{Record, columns};

static KEEP_PROB: Param =
    Param::new("keep_prob", ValueKind::Real, "P", parse::probability, "The chance that an element is kept")
        .with_default(Value::real(0.5));
static SCALE: Param = Param::new(
    "scale",
    ValueKind::Real,
    "X",
    parse::real,
    "Multiplies the elements that are kept [default: 1 / keep-prob]",
);
static OWN: Group = Group { heading: "Dropout", params: &[&KEEP_PROB, &SCALE] };

pub static OP: Op = Op {
    name: "dropout",
    about: "Cost and values of poprand's dropout, of a file or of ones",
    examples: &[
        "--half --elems 128x768 --keep-prob 0.9 --tiles all",
        "--input activations.npy --seed 7 --output dropped.npy",
    ],
    groups: || counted_vertex::groups_of_a_call(&[&OWN], data::GENERATED_OR_READ),
    names: Names::of(&[&classes::DROPOUT]),
    columns: columns![
        input input_format tensor column decimal type elems keep_prob scale seed seed_modifier target tiles workers
        data_path_width clock tile_memory model budget cycles poplibs_cycles counted_cycles flops seconds tile_bytes
        tiles_used detail.elems detail.tile_elems detail.parts detail.worker_slots detail.memory detail.steps
        detail.solved header no_header no_comments whole sync_cycles exchange_cycles compute_cycles comments
    ],
    evaluate,
    ..sampling::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let data = Data::generated_or_read(&mut arguments, context)?;
    let element = data.element;
    let keep_prob = arguments.real(&KEEP_PROB)?;
    let scale = arguments.real_or(&SCALE, if keep_prob == 0.0 { 1.0 } else { 1.0 / keep_prob });
    let scale =
        sampling::in_vertex_state(&SCALE, scale, element).map_err(|error| match arguments.request.get(&SCALE) {
            Some(_) => error,
            None => invalid!("--keep-prob: the default scale, 1 / keep-prob, overflows a {element}; give --scale"),
        })?;
    // To keep everything PopLibs copies, and scales nothing.
    let scale = if keep_prob == 1.0 { 1.0 } else { scale };
    let distribution = Distribution::Dropout { threshold: Distribution::threshold(keep_prob), scale };
    let vertex = Random { kind: RandomKind::Dropout, element };
    let mut record = sampling::record(arguments, context, data, &vertex, distribution)?;
    if keep_prob == 1.0 {
        record.note(
            NoteCode::NoVertex,
            "here PopLibs copies the input, scales nothing and runs no vertex; the cycles are those of the vertex"
                .into(),
        );
    }
    Ok(record)
}
