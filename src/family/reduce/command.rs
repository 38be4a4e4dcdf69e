//! `reduce OP`

use super::classes;
use super::kernel::{self, Finish, Reduced};
use super::operation::{Operation, SPELLINGS};
use super::plan::{Extent, Over, Plan};
use super::vertex::{Job, Reduction, Variant};
use super::whole::Blocks;
use crate::cost::vertex::MOST_ELEMS_PER_TILE;
use crate::cost::{Model, Parts};
use crate::error::{Result, invalid};
use crate::family::reduce::whole::WholeReduction;
use crate::ipu::ElementType;
use crate::ipu::ElementType::{Bool, Float, Half, Int, Uint};
use crate::named::NamedEnum;
use crate::note::NoteCode;
use crate::ops::kernels::first_tensor::{self, FirstTensor, size_param};
use crate::ops::params::input::INPUT;
use crate::ops::params::{model, target};
use crate::ops::records::vertex_stages::{self, AUTO, StagedDetail, TO};
use crate::ops::records::whole_call::{self, WHOLE};
use crate::ops::records::{advice, estimated_vertex};
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::metric::{self, Figures};
use crate::report::{Record, columns};

const DIRECTIONS: &[&str] = &["rows", "cols"];
const VARIANTS: &[&str] =
    &[AUTO, "continuous", "default", "scalar-regions", "single-input", "strided", "strided-outer"];

fn operation_names() -> Vec<&'static str> {
    SPELLINGS.iter().map(|&(name, _)| name).collect()
}

static OPERATION: Param = Param::new(
    "operation",
    ValueKind::Listed(operation_names),
    "OP",
    |text| parse::word(if parse::plain_word(text) == "sum" { "add" } else { text }, &operation_names()),
    "The operation",
);
static ROWS: Param = size_param("rows", "Rows of the matrix");
static COLS: Param = size_param("cols", "Columns of the matrix");
static ELEMS: Param =
    Param::count("elems", "N", 0..=parse::MOST_ELEMS, "In place of --rows and --cols: reduce this many values to one")
        .parsed_by(parse::elems);
static BATCH: Param =
    size_param("batch", "With --whole: matrices, each reduced by itself").with_default(Value::count(1));
static OVER: Param = Param::new(
    "over",
    ValueKind::Word(DIRECTIONS),
    "AXIS",
    |text| parse::word(text, DIRECTIONS),
    "The axis that goes: over rows leaves a value for each column",
)
.with_default(Value::Word(DIRECTIONS[0]));
static SCALE: Param =
    Param::new("scale", ValueKind::Real, "X", parse::real, "Multiply the results; for log-add, add to them");
static UPDATE: Param = Param::switch("update", "Add the results to a tensor that is already there");
static VARIANT: Param = vertex_stages::variant_param(VARIANTS, |text| parse::word(text, VARIANTS));
static PIECES: Param = size_param(
    "pieces",
    "For default, scalar-regions and strided-outer: each output's values come in this many pieces",
)
.with_default(Value::count(1))
.quiet();
static OWN: Group = Group {
    heading: "Reduction",
    params: &[&ROWS, &COLS, &ELEMS, &BATCH, &OVER, &TO, &SCALE, &UPDATE, &VARIANT, &PIECES],
};

pub static OP: Op = Op {
    name: "reduce",
    about: "A sum, maximum or the like over a matrix's rows or columns",
    examples: &[
        "add --half --rows 128 --cols 64",
        "max --rows 32 --cols 1000 --over cols --explain",
        "square-add --rows 4096 --cols 64 --tiles all --whole",
    ],
    positional: Some(&OPERATION),
    groups: || [vertex_stages::groups(&[&OWN]), vec![&whole_call::GROUP]].concat(),
    types: &[Half, Float, Int, Uint, Bool],
    names: Names {
        relatives: &["popops::ReducePartialsEqualSize"],
        ..Names::of(&[&classes::SPECIALISED, &classes::CONTINUOUS])
    },

    sizes: &[&ROWS, &COLS],
    columns: columns![
        operation input input_format tensor column decimal type batch rows cols seed over to scale update variant
        pieces target tiles workers data_path_width clock tile_memory model budget cycles poplibs_cycles
        counted_cycles flops seconds tile_bytes tiles_used detail.steps detail.repaired_cycles detail.stages
        detail.memory detail.solved whole header no_header no_comments sync_cycles exchange_cycles compute_cycles
        detail.parts comments elems
    ],
    evaluate,
    ..vertex_stages::COMMAND
};

/// The data, and its batch, rows and columns.
fn read_matrices(
    arguments: &mut Arguments<'_>,
    context: &Context,
    operation: Operation,
    is_whole: bool,
) -> Result<(FirstTensor, [u64; 3])> {
    let is_scaled = arguments.request.get(&SCALE).is_some();
    let output = arguments.request.get(&TO).and_then(Value::as_str).and_then(ElementType::named);
    let suits = |input| operation.exists_for(input, output.unwrap_or(input)) && !is_scaled;
    let has_other_size = [&ROWS, &COLS, &INPUT].into_iter().any(|param| arguments.request.get(param).is_some());
    if arguments.is_given(&ELEMS) || (arguments.request.get(&ELEMS).is_some() && !has_other_size) {
        arguments.refuse(&[&ROWS, &COLS, &BATCH, &INPUT], "cannot be used with --elems")?;
        let data = FirstTensor::generated(arguments)?;
        let elems = data.elems();
        if elems < 2 {
            return Err(invalid!("{ELEMS}: a reduction needs at least 2 values"));
        }
        first_tensor::check_elems(&[(&ELEMS, elems)], if is_whole { parse::MOST_ELEMS } else { MOST_ELEMS_PER_TILE })?;
        let is_over_cols = arguments.request.get(&OVER) == Some(&Value::Word(DIRECTIONS[1]));
        return Ok((data, if is_over_cols { [1, 1, elems] } else { [1, elems, 1] }));
    } else if is_whole {
        return FirstTensor::with_axes(arguments, context, [&BATCH, &ROWS, &COLS], &suits);
    }
    arguments.refuse(&[&BATCH], "needs --whole")?;
    let (data, [rows, cols]) = FirstTensor::with_axes(arguments, context, [&ROWS, &COLS], &suits)?;
    first_tensor::check_one_tile(&[(&ROWS, rows), (&COLS, cols)])?;
    Ok((data, [1, rows, cols]))
}

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let operation = Operation::named(arguments.word(&OPERATION)?).expect("the name is the table's");
    let is_whole = arguments.switch(&WHOLE);
    let (data, [batch, rows, cols]) = read_matrices(&mut arguments, context, operation, is_whole)?;
    first_tensor::check_elems(&[(&BATCH, batch), (&ROWS, rows), (&COLS, cols)], parse::MOST_ELEMS)?;
    let (over, blocks) = match arguments.word(&OVER)? == DIRECTIONS[0] {
        true => (Over::Rows, Blocks { count: batch, depth: rows, width: cols }),
        false => (Over::Cols, Blocks { count: batch * rows, depth: cols, width: 1 }),
    };
    let output = arguments.element_or(&TO, data.element);
    let scale = arguments.optional(&SCALE).and_then(Value::as_real);
    let reduction = Reduction {
        operation,
        input: data.element,
        output,
        is_scaled: scale.is_some(),
        updates: arguments.switch(&UPDATE),
    };
    let extent = Extent { outputs: blocks.outputs(), depth: blocks.depth, over };
    let record = match (read_forced_job(&mut arguments, reduction, extent)?, is_whole) {
        (Some(_), true) => return Err(invalid!("--whole chooses its own vertices, so it needs --variant auto")),
        (None, true) => whole_record(arguments, context, reduction, blocks)?,
        (forced, false) => {
            let target = vertex_stages::read_target(&mut arguments)?;
            let plan = forced.map_or_else(|| Plan::new(reduction, extent, &target), Plan::of_one_vertex);
            let estimate = |model| Ok(plan.estimate(reduction, extent, &target, model)?);
            let repaired = plan.cycles(&target, Model::Auto)?;
            vertex_stages::record_with_repair(arguments, context, &target, estimate, Some(repaired))?
        }
    };
    let finish = Finish { scale, updated: reduction.updates.then_some(data.pattern), dtype: output.dtype() };
    let shape = if batch > 1 { vec![batch, blocks.outputs() / batch] } else { vec![blocks.outputs()] };
    let accuracy = kernel::accuracy(context, operation, || data.read_again(), blocks, scale)?;
    let again = data.read_again();
    data.with_accuracy(accuracy).stream(context, record, (output, &shape), 0, |input| {
        Reduced::new(&context.engine, operation, [input, again], blocks, finish)
    })
}

/// The one vertex that `--variant` asks for, or `None` for auto.
fn read_forced_job(arguments: &mut Arguments<'_>, reduction: Reduction, extent: Extent) -> Result<Option<Job>> {
    let Extent { outputs, depth, over } = extent;
    let (asked, pieces) = (arguments.word(&VARIANT)?, arguments.count(&PIECES)?);
    let variant = Variant::named(asked);
    let (output_flag, depth_flag) = if over == Over::Rows { (&COLS, &ROWS) } else { (&ROWS, &COLS) };
    if pieces > 1 && !variant.is_some_and(|variant| variant.has_regions() || variant == Variant::StridedOuter) {
        return Err(invalid!("--pieces needs --variant default, scalar-regions or strided-outer"));
    } else if !depth.is_multiple_of(pieces) {
        return Err(invalid!("--pieces: {pieces} does not divide the {depth} of {depth_flag}"));
    }
    let stride = reduction.input.half_or(4, 2);
    match variant {
        None if depth < 2 => Err(invalid!("{depth_flag}: a reduction needs at least 2 values for each output")),
        None if (reduction.is_scaled || reduction.updates) && !reduction.operation.can_scale() => {
            Err(invalid!("--scale and --update are for add, square-add and log-add, unless --variant names a vertex"))
        }
        Some(Variant::SingleInput) if outputs > 1 => {
            Err(invalid!("{output_flag} must be 1: single-input makes one output"))
        }
        Some(Variant::Strided | Variant::StridedOuter) if !outputs.is_multiple_of(stride) => {
            Err(invalid!("{output_flag} must be a multiple of {stride} for {asked} on {}", reduction.input))
        }
        _ => classes::check(&reduction, variant.unwrap_or(Variant::Default)),
    }?;
    Ok(variant.map(|variant| Job { reduction, variant, outputs, depth, pieces }))
}

fn whole_record(
    mut arguments: Arguments<'_>,
    context: &Context,
    reduction: Reduction,
    blocks: Blocks,
) -> Result<Record> {
    let (target, tiles) = target::read(&mut arguments)?;
    vertex_stages::check_data_path(&target)?;
    let model = model::read_uncounted(&mut arguments)?;
    let by = |model| super::whole::estimate(reduction, blocks, &target, tiles, model);
    let WholeReduction { cost, caveats, is_ragged } = by(model)?;
    let figures = whole_call::with_cycles_by_kind(Figures::of(&cost, &target)?, &cost.steps)?
        .with_optional(metric::POPLIBS_CYCLES, None::<u64>)
        .with_optional(metric::COUNTED_CYCLES, None::<u64>);
    let detail = StagedDetail {
        steps: cost.steps.to_vec(),
        repaired_cycles: Some(if model.corrects() { cost.cycles() } else { by(Model::Auto)?.cost.cycles() }?),
        memory: context.byte_parts(&Parts::new([("input", cost.tile_bytes.into())])?),
        ..StagedDetail::default()
    };
    let mut record = arguments.into_record(Some(target), &figures, detail)?;
    whole_call::mark(context, &mut record);
    estimated_vertex::note_caveats(context, &mut record, &caveats);
    if is_ragged {
        context.note(&mut record, NoteCode::Ragged, || {
            "whether this shape meets one of PopLibs' slow vertices depends on just where the tiles' shares end, so the \
             cost can be several times off either way"
                .into()
        });
    }
    advice::note_fit(context, &mut record, cost.tile_bytes, &target, || {
        let share_bytes = |tiles| blocks.layout(reduction.input, &target, tiles).largest() * reduction.input.bytes();
        let on_all =
            || super::whole::estimate(reduction, blocks, &target, target.tiles, model).ok()?.cost.cycles().ok();
        advice::on_tiles(&target, tiles, |tiles| share_bytes(tiles) <= target.tile_memory, on_all)
    });
    Ok(record)
}
