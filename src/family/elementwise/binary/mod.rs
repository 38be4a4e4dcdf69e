//! `binary OP`

mod classes;
mod estimate;
mod inner_loop;
mod run;
mod table;
mod vector;

pub use estimate::{Binary, Broadcast};
pub use table::OPERATIONS;

use super::job::{self, IN_PLACE, Job};
use super::operation;
use super::tile::{self, Variant};
use crate::cost::Model;
use crate::data::elems_of;
use crate::error::{Result, invalid};
use crate::ipu::ElementType::{self, Bool, Float, Half, Int, Longlong, Short, Uint, Ulonglong, Ushort};
use crate::note::NoteCode;
use crate::ops::params::data;
use crate::ops::params::data::{ELEMS, type_param};
use crate::ops::params::further::{self, SECOND};
use crate::ops::{Arguments, Context, Group, Names, Op, Request, SearchRules};
use crate::param::parse::{self, MOST_ELEMS};
use crate::param::{Param, Value, ValueKind};
use crate::report::{Record, columns};
use crate::words::{counted, grouped};

const BROADCASTS: &[&str] = &["none", "scalar", "inner", "outer"];
const MOST_SLICES: u64 = 65_535;

static OPERATION: Param = Param::new(
    "operation",
    ValueKind::Listed(|| operation::names(OPERATIONS)),
    "OP",
    |text| operation::parse_name(OPERATIONS, text),
    "The operation; short names such as sub, mul, max and lt work too",
);
static BROADCAST: Param = Param::new(
    "broadcast",
    ValueKind::Word(BROADCASTS),
    "WHAT",
    |text| parse::word(text, BROADCASTS),
    "The second operand is a scalar, or has a value for each column (inner) or row (outer) [default: none; scalar for the variance operations]",
);
static COLS: Param = Param::count("cols", "N", 1..=MOST_ELEMS, "The length of a row, for inner and outer");
static SLICES: Param = Param::count(
    "slices",
    "N",
    1..=MOST_SLICES,
    "For inner with --variant 1d: groups of rows on a tile, each with its own vector",
)
.with_default(Value::count(1))
.quiet();
static UNALIGNED: Param = Param::switch("unaligned", "For outer: the rows do not start on whole vectors");
static B_TYPE: Param =
    type_param("b_type", "The second operand's type: float for a scalar that multiplies halves [default: --type]");
static TO: Param = type_param(
    "to",
    "With a scalar, another type for a variance or for a comparison of uint [default: the operation's own]",
);
static VARIANT: Param = job::variant_param(&["auto", "1d", "2d", "each", "hadamard", "by-row", "by-column"]);
static VALUE: Param = Param::scalar("value", "The second operand, if it is a scalar").with_default(Value::count(1));
static OWN: Group = Group {
    heading: "Operation",
    params: &[&IN_PLACE, &BROADCAST, &COLS, &SLICES, &UNALIGNED, &B_TYPE, &TO, &VARIANT],
};
static OPERANDS: Group =
    Group { heading: further::HEADING, params: &[&SECOND.input, &SECOND.tensor, &SECOND.column, &VALUE] };

pub static OP: Op = Op {
    name: "binary",
    about: "An operation on two tensors, or with a scalar or a vector",
    examples: &[
        "add --half --elems 4096",
        "mul --elems 128x768 --broadcast scalar --value 0.125",
        "add --half --elems 512x64 --broadcast inner --cols 64 --explain",
    ],
    positional: Some(&OPERATION),
    groups: || job::groups(&[&OWN, &OPERANDS]),
    types: &[Half, Float, Int, Uint, Bool, Short, Ushort, Longlong, Ulonglong],
    names: Names::of(&classes::ALL),
    columns: columns![
        operation input input_format tensor column decimal type elems regions seed seed_modifier target tiles workers
        data_path_width clock tile_memory in_place broadcast slices cols unaligned b_type to value input2 tensor2
        column2 variant model budget cycles poplibs_cycles counted_cycles flops seconds tile_bytes tiles_used
        detail.elems detail.tile_elems detail.variant detail.unit detail.vertices detail.vertex_cycles detail.parts
        detail.variants detail.memory detail.solved header no_header no_comments comments
    ],
    search: SearchRules { step_of: |request, key, _| Ok(step_of(request, key)), ..SearchRules::PLAIN },
    evaluate,
    ..job::COMMAND
};

/// The elements are whole rows.
fn step_of(request: &Request, key: &Param) -> u64 {
    let count = |param| request.get(param).and_then(Value::as_count).unwrap_or(1);
    if key.key == ELEMS.key { count(&COLS).saturating_mul(count(&SLICES)) } else { 1 }
}

/// `--cols`, which with `slices` must divide the data.
fn read_cols(arguments: &mut Arguments<'_>, job: &Job<'_>, slices: u64) -> Result<u64> {
    let cols = arguments.count(&COLS)?;
    if let Some(file) = job.data.input.as_ref().filter(|file| !file.is_a_list())
        && !(0..file.shape.len()).any(|axis| elems_of(&file.shape[axis..]) == cols)
    {
        return Err(invalid!("{COLS} does not suit {}, whose shape is {:?}", file.name, file.shape));
    }
    let is_whole = |&length: &u64| length > 0 && length.is_multiple_of(cols.saturating_mul(slices));
    match job.regions.unwrap_or(&[job.data.elems]).iter().find(|length| !is_whole(length)) {
        Some(&length) => {
            let unit = if slices > 1 { "--slices times --cols" } else { "--cols" };
            Err(invalid!("{}: {} is not a positive multiple of {unit}", job.size_flag(), grouped(length)))
        }
        None => Ok(cols),
    }
}

fn read_broadcast(arguments: &mut Arguments<'_>, job: &Job<'_>, plain: &Binary) -> Result<Broadcast> {
    let has_only_scalars = plain.operation.costs.is_empty();
    let broadcast = match arguments.word_or(&BROADCAST, BROADCASTS[usize::from(has_only_scalars)]) {
        "scalar" => Broadcast::Scalar,
        _ if has_only_scalars => return Err(invalid!("--broadcast: {} takes only a scalar", plain.operation.name)),
        "inner" => {
            let slices = arguments.count(&SLICES)?;
            if slices > 1 && arguments.request.get(&VARIANT) != Some(&Value::Word(Variant::OneD.name())) {
                return Err(invalid!("--slices needs --variant 1d"));
            }
            Broadcast::Inner { cols: read_cols(arguments, job, slices)?, slices }
        }
        "outer" if job.regions.is_some() => {
            return Err(invalid!("--regions is for a worker's vertex, and an outer broadcast has none"));
        }
        "outer" => Broadcast::Outer { cols: read_cols(arguments, job, 1)?, unaligned: arguments.switch(&UNALIGNED) },
        _ => Broadcast::None,
    };
    let (element, own_result) = (plain.element, plain.own_result().unwrap_or(plain.element));
    let is_scalar = broadcast == Broadcast::Scalar;
    match (arguments.element_or(&B_TYPE, element), arguments.element_or(&TO, own_result)) {
        types if types == (element, own_result) => Ok(broadcast),
        (Float, Half) if is_scalar && element == Half && plain.operation.name == "multiply" => {
            Ok(Broadcast::FloatScalar)
        }
        (b_type, _) if b_type != element => {
            Err(invalid!("--b-type must be {element}, except that `multiply --half --broadcast scalar` takes float"))
        }
        (_, to) if is_scalar && !plain.in_place && (has_only_scalars || own_result == Bool) => {
            Ok(Broadcast::ScalarTo(to))
        }
        _ => Err(invalid!(
            "--to must be {own_result}, except for a variance or a comparison of uint with a scalar, not in place"
        )),
    }
}

/// An inner broadcast gives each worker whole rows, so with few of them most workers idle.
fn note_few_rows(context: &Context, record: &mut Record, job: &Job<'_>, work: &Binary) -> Result<()> {
    let (Broadcast::Inner { cols, .. }, None) = (work.broadcast, job.regions) else { return Ok(()) };
    let rows = tile::layout(work, &job.target, job.data.elems, job.tiles).sizes().max().unwrap_or(0) / cols;
    if rows < job.target.workers {
        let plain = tile::estimate(
            &Binary { broadcast: Broadcast::None, ..*work },
            &job.target,
            job.extent(),
            Variant::Auto,
            Model::Auto,
        )?
        .cost
        .cycles()?;
        let has_taken_that_cost = record.has_note(NoteCode::Corrected) && record.count("cycles") == Some(plain);
        if has_taken_that_cost {
            return Ok(());
        }
        context.note(record, NoteCode::FewRows, || {
            format!(
                "a tile has only {} for its {} workers; with a whole second tensor this takes {}",
                counted(rows, "row"),
                job.target.workers,
                counted(plain, "cycle")
            )
        });
    }
    Ok(())
}

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let name = arguments.word(&OPERATION)?;
    let broadcast = arguments.request.get(&BROADCAST).and_then(Value::as_str);
    let takes_integers = !matches!(broadcast, Some("inner" | "outer")) && data::are_whole(&arguments, &[&VALUE]);
    let suits = |element| takes_integers && Binary::new(name, element, false, Broadcast::None).own_result().is_some();
    let has_size = job::SIZES.iter().any(|size| arguments.request.get(size).is_some());
    if matches!(broadcast, Some("inner" | "outer")) && !has_size && arguments.request.get(&COLS).is_none() {
        return Err(invalid!("binary needs {ELEMS} and {COLS} for this broadcast"));
    }
    let job = Job::read(&mut arguments, context, &suits)?;
    let plain = Binary::new(name, job.element(), arguments.switch(&IN_PLACE), Broadcast::None);
    let work = Binary { broadcast: read_broadcast(&mut arguments, &job, &plain)?, ..plain };
    let operands = run::operands(&mut arguments, context, &job, &work)?;
    let mut record = job.record(arguments, context, &work)?;
    note_few_rows(context, &mut record, &job, &work)?;
    run::run(context, record, &job, &work, operands)
}

/// The type of the second operand.
fn second_type(work: &Binary) -> ElementType {
    if work.broadcast == Broadcast::FloatScalar { Float } else { work.element }
}
