//! `reduce OP`

use super::classes;
use super::kernel::{Finish, Reduced};
use super::operation::{Operation, SPELLINGS};
use super::plan::{self, Extent, Over, Plan};
use super::vertex::{Job, Reduction, Variant};
use super::whole::{Blocks, Reducer};
use crate::error::{Result, invalid};
use crate::estimate::call::Call;
use crate::estimate::{Checked, Cost, Parts};
use crate::ipu::ElementType::{Bool, Float, Half, Int, Uint};
use crate::ops::shared::patterned::{self, Patterned, size_param};
use crate::ops::shared::staged::{self, AUTO, StagedDetail, TO};
use crate::ops::shared::whole::{self, WHOLE};
use crate::ops::shared::{advice, one_model, target};
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::Record;
use crate::report::metric::{self, Figures, Metrics};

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
static VARIANT: Param = staged::variant_param(VARIANTS, |text| parse::word(text, VARIANTS));
static PIECES: Param = size_param(
    "pieces",
    "For default, scalar-regions and strided-outer: each output's values come in this many pieces",
)
.with_default(Value::count(1))
.quiet();
static OWN: Group =
    Group { heading: "Reduction", params: &[&ROWS, &COLS, &BATCH, &OVER, &TO, &SCALE, &UPDATE, &VARIANT, &PIECES] };

static COSTS: Metrics = Metrics { main: one_model::COSTS.main, plotted: one_model::COSTS.plotted, ..whole::COSTS };

pub static OP: Op = Op {
    name: "reduce",
    about: "A sum, maximum or the like over a matrix's rows or columns",
    examples: &[
        "add --half --rows 128 --cols 64",
        "max --rows 32 --cols 1000 --over cols --explain",
        "square-add --rows 4096 --cols 64 --tiles all --whole",
    ],
    positional: Some(&OPERATION),
    groups: || [staged::groups(&[&OWN]), vec![&whole::GROUP]].concat(),
    types: &[Half, Float, Int, Uint, Bool],
    names: Names {
        relatives: &["popops::ReducePartialsEqualSize"],
        ..Names::of(&[&classes::SPECIALISED, &classes::CONTINUOUS])
    },
    costs: &COSTS,
    evaluate,
    ..staged::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let operation = Operation::named(arguments.word(&OPERATION)?).expect("the name is the table's");
    let is_whole = arguments.switch(&WHOLE);
    let (data, [batch, rows, cols]) = if is_whole {
        Patterned::with_axes(&mut arguments, context, [&BATCH, &ROWS, &COLS], None)?
    } else {
        arguments.refuse(&[&BATCH], "needs --whole")?;
        let (data, [rows, cols]) = Patterned::with_axes(&mut arguments, context, [&ROWS, &COLS], None)?;
        patterned::check_one_tile(&[(&ROWS, rows), (&COLS, cols)])?;
        (data, [1, rows, cols])
    };
    patterned::check_elems(&[(&BATCH, batch), (&ROWS, rows), (&COLS, cols)], parse::MOST_ELEMS)?;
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
        (None, true) => {
            whole_record(arguments, context, reduction, blocks, rows.is_power_of_two() && cols.is_power_of_two())?
        }
        (forced, false) => {
            let target = staged::read_target(&mut arguments)?;
            let plan = forced.map_or_else(|| Plan::new(reduction, extent, &target), Plan::of_one_vertex);
            let tensors = [
                ("input", Checked::new(blocks.elems()) * reduction.input.bytes()),
                ("output", Checked::new(blocks.outputs()) * output.bytes()),
            ];
            let (estimate, repaired) = (plan.estimate(&target, &tensors)?, plan.cycles(&target, true)?);
            staged::record_with_repair(arguments, context, &target, &estimate, Some(repaired))?
        }
    };
    let finish = Finish { scale, updated: reduction.updates.then_some(data.pattern), dtype: output.dtype() };
    let shape = if batch > 1 { vec![batch, blocks.outputs() / batch] } else { vec![blocks.outputs()] };
    data.stream(context, record, (output, &shape), 0, |input| {
        Reduced::new(&context.engine, operation, input, blocks, finish)
    })
}

/// The one vertex that `--variant` asks for, or `None` for auto.
fn read_forced_job(arguments: &mut Arguments<'_>, reduction: Reduction, extent: Extent) -> Result<Option<Job>> {
    let Extent { outputs, depth, over } = extent;
    let (asked, pieces) = (arguments.word(&VARIANT)?, arguments.count(&PIECES)?);
    let variant = Variant::ALL.into_iter().find(|variant| variant.name() == asked);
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
    is_regular: bool,
) -> Result<Record> {
    let (target, tiles) = target::read(&mut arguments)?;
    staged::check_data_path(&target)?;
    one_model::read_model(&mut arguments)?;
    let mut call = Call::default();
    Reducer { target: &target, tiles, call: &mut call }.reduce(reduction, blocks)?;
    let layout = |tiles| blocks.layout(reduction.input, &target, tiles);
    let share_bytes = |tiles| layout(tiles).largest() * reduction.input.bytes();
    let steps_per_output = blocks.depth + u64::from(reduction.updates) - 1;
    let flops = (Checked::new(blocks.outputs()) * steps_per_output * reduction.flops_per_step()).get()?;
    let cost = Cost {
        steps: call.steps.as_slice().into(),
        flops,
        tile_bytes: share_bytes(tiles),
        tiles_used: layout(tiles).parts(),
    };
    let figures = whole::with_cycles_by_kind(Figures::of(&cost, &target)?, &call.steps)?
        .with_optional(metric::POPLIBS_CYCLES, None::<u64>)
        .with_optional(metric::COUNTED_CYCLES, None::<u64>);
    let detail = StagedDetail {
        repaired_cycles: Some((Checked::new(cost.cycles()?) + call.uncharged_cycles).get()?),
        memory: context.byte_parts(&Parts::new([("input", cost.tile_bytes.into())])?),
        steps: call.steps,
        stages: Vec::new(),
    };
    let mut record = arguments.into_record(Some(target), &figures, detail)?;
    whole::mark(context, &mut record);
    let caveats = [(call.uncharged_cycles > 0, plan::MISSES_AN_OUTPUT), (call.is_guessed, plan::GUESSES)];
    one_model::note_caveats(
        context,
        &mut record,
        &caveats.iter().filter(|pair| pair.0).map(|pair| pair.1).collect::<Vec<_>>(),
    );
    if !is_regular {
        context.note(&mut record, "ragged", || {
            "where a side is not a power of two, PopLibs' edges fall to slow vertices; of such shapes a quarter took \
             about twice this or more, and the worst ten times"
                .into()
        });
    }
    advice::note_fit(context, &mut record, cost.tile_bytes, &target, || {
        advice::on_tiles(&target, tiles, |tiles| share_bytes(tiles) <= target.tile_memory)
    });
    Ok(record)
}
