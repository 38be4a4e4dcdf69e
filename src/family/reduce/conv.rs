//! `conv-reduce`: the tile vertex that sums a convolution's partials.

use super::kernel::{self, Finish, Reduced};
use super::operation::Operation;
use super::whole::Blocks;
use crate::cost::stage::{Stage, Staged, VertexCost};
use crate::cost::{Checked, Model};
use crate::error::{Result, invalid};
use crate::ipu::{Argument, Class, Domain, ElementType, Target, Term};
use crate::ops::kernels::first_tensor::{self, FirstTensor, size_param};
use crate::ops::params::data::ANY_TYPE;
use crate::ops::records::vertex_stages::{self, AUTO, TO};
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, parse};
use crate::plan::partial_sum::PartialSum;
use crate::report::{Record, columns};

const MULTI: &str = "multi";
const SINGLE: &str = "single";
const FAST: &str = "fast";
const VARIANTS: &[&str] = &[AUTO, MULTI, SINGLE, FAST];

const SIGNATURE: &[Argument] = &[
    Argument::new("to", Domain::Types),
    Argument::TYPE,
    Argument {
        label: "single,fast",
        ..Argument::new(
            "variant",
            Domain::Spelt(&[(MULTI, "false,false"), (SINGLE, "true,false"), (FAST, "true,true")]),
        )
    },
];
static CLASSES: [Class; 1] = [Class::new(
    "poplin::ReduceAdd",
    SIGNATURE,
    "",
    |terms| matches!(terms, [Term::Type(output), Term::Type(input), _] if output.is_floating() && input.is_floating()),
)];

struct ConvReduce {
    input: ElementType,
    output: ElementType,
    rows: u64,
    cols: u64,
}

impl ConvReduce {
    fn estimate(&self, target: &Target, asked: &str, model: Model) -> Result<Staged> {
        let Self { input, output, rows, cols } = *self;
        let sum = PartialSum { partials: input, writes: output, outputs: cols, depth: rows };
        let variant = match asked {
            AUTO if sum.can_be_packed(target) => SINGLE,
            AUTO | MULTI => MULTI,
            _ if !sum.is_aligned() => {
                return Err(invalid!("--cols must be a multiple of {} for {asked} on {input}", sum.group()));
            }
            SINGLE => SINGLE,
            _ => FAST,
        };
        let name = CLASSES[0].checked(&[Term::Type(output), Term::Type(input), Term::Word(variant)])?;
        let vector = target.vector_width(input);
        let (partials, cycles) = match variant {
            MULTI => (rows, sum.scattered(target.workers, vector)),
            SINGLE => (rows - 1, sum.packed(target.workers, vector)),
            _ => (rows - 1, sum.packed(target.workers, 2 * vector)),
        };
        // PopLibs' flops leave out the first partial where the vertex holds that apart.
        let additions = if model.corrects() { rows - 1 } else { partials - 1 };
        let vertex = VertexCost::new(name, cycles.setup, cycles.looped.into(), Checked::new(cols) * additions)?;
        let tensors =
            [("partials", Checked::new(rows) * cols * input.bytes()), ("output", Checked::new(cols) * output.bytes())];
        Ok(Staged::new(vec![Stage::of_tile_vertex(vertex)], &tensors)?.with_short_field(rows.max(cols)))
    }
}

static ROWS: Param = Param::count("rows", "N", 2..=parse::MOST_ELEMS, "Partial sums of each output, 2 or more");
static COLS: Param = size_param("cols", "Outputs");
static VARIANT: Param = vertex_stages::variant_param(VARIANTS, |text| parse::word(text, VARIANTS));
static OWN: Group = Group { heading: "Reduction", params: &[&ROWS, &COLS, &TO, &VARIANT] };

pub static OP: Op = Op {
    name: "conv-reduce",
    about: "The sum of a convolution's or a matmul's partial results",
    examples: &["--rows 8 --cols 512 --to half", "--half --rows 4 --cols 256 --variant fast --explain"],
    groups: || vertex_stages::groups(&[&OWN]),
    names: Names::of(&[&CLASSES]),
    sizes: &[&ROWS, &COLS],
    columns: columns![
        input input_format tensor column decimal type rows cols seed to variant target tiles workers data_path_width
        clock tile_memory model budget cycles poplibs_cycles counted_cycles flops seconds tile_bytes tiles_used
        detail.steps detail.stages detail.memory detail.solved header no_header no_comments detail.parts comments
    ],
    evaluate,
    ..vertex_stages::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let (data, [rows, cols]) = FirstTensor::with_axes(&mut arguments, context, [&ROWS, &COLS], ANY_TYPE)?;
    first_tensor::check_one_tile(&[(&ROWS, rows), (&COLS, cols)])?;
    let (output, variant) = (arguments.element_or(&TO, data.element), arguments.word(&VARIANT)?);
    let target = vertex_stages::read_target(&mut arguments)?;
    let estimate = |model| ConvReduce { input: data.element, output, rows, cols }.estimate(&target, variant, model);
    let record = vertex_stages::record(arguments, context, &target, estimate)?;
    let (blocks, finish) =
        (Blocks { count: 1, depth: rows, width: cols }, Finish { scale: None, updated: None, dtype: output.dtype() });
    let accuracy = kernel::accuracy(context, Operation::Add, || data.read_again(), blocks, None)?;
    let again = data.read_again();
    data.with_accuracy(accuracy).stream(context, record, (output, &[cols]), 0, |input| {
        Reduced::new(&context.engine, Operation::Add, [input, again], blocks, finish)
    })
}
