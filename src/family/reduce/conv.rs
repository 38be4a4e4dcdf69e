//! `conv-reduce`: the tile vertex that sums a convolution's partials.

use super::kernel::{Finish, Reduced};
use super::operation::Operation;
use super::vertex::accumulator_width;
use super::whole::Blocks;
use crate::error::{Result, invalid};
use crate::estimate::Checked;
use crate::estimate::stage::{Stage, Staged, VertexCost};
use crate::ipu::target::MK1;
use crate::ipu::{Argument, Class, Domain, ElementType, Target, Term};
use crate::ops::shared::patterned::{self, Patterned, size_param};
use crate::ops::shared::staged::{self, AUTO, TO};
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, ValueKind, parse};
use crate::report::Record;

const MULTI: &str = "multi";
const SINGLE: &str = "single";
const FAST: &str = "fast";
const VARIANTS: &[&str] = &[AUTO, MULTI, SINGLE, FAST];
/// The partials of `single` lie in one bank of memory. The size is inferred.
const BANK_BYTES: u64 = 32_768;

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
    fn estimate(&self, target: &Target, asked: &str) -> Result<Staged> {
        let Self { input, output, rows, cols } = *self;
        let (lanes, vector, workers) = (accumulator_width(input), target.vector_width(input), target.workers);
        let is_aligned = cols.is_multiple_of(lanes);
        let fits_a_bank = (rows - 1) * cols * input.bytes() <= BANK_BYTES && target.name != MK1.name;
        let variant = match asked {
            AUTO if is_aligned && fits_a_bank => SINGLE,
            AUTO | MULTI => MULTI,
            _ if !is_aligned => return Err(invalid!("--cols must be a multiple of {lanes} for {asked} on {input}")),
            SINGLE => SINGLE,
            _ => FAST,
        };
        let name = CLASSES[0].checked(&[Term::Type(output), Term::Type(input), Term::Word(variant)])?;
        let store = input.half_or(2, 0) + output.half_or(0, 1);
        let (partials, setup, looped) = if variant == MULTI {
            let groups = cols / lanes + u64::from((cols % lanes).count_ones());
            let has_spare = !groups.is_multiple_of(workers);
            let per_group = Checked::new(rows) * (lanes / lanes.min(vector) + 1) + 6 + store;
            let leftovers = (2 * Checked::new(rows) + input.half_or(11, 13)) * (has_spare && !is_aligned);
            (rows, 32 * workers, (groups / workers + u64::from(has_spare && is_aligned)) * per_group + leftovers)
        } else {
            let loaded = lanes.min(if variant == FAST { 2 * vector } else { vector });
            let per_group = Checked::new(rows - 1) * lanes / loaded + 7 + store;
            (rows - 1, 33 + 20 * workers, (cols / lanes).div_ceil(workers) * per_group)
        };
        let vertex = VertexCost::new(name, setup, workers * looped, Checked::new(cols) * (partials - 1))?;
        let tensors =
            [("partials", Checked::new(rows) * cols * input.bytes()), ("output", Checked::new(cols) * output.bytes())];
        Ok(Staged::new(vec![Stage::of_tile_vertex(vertex)], &tensors)?.with_short_field(rows.max(cols)))
    }
}

static ROWS: Param = Param::new(
    "rows",
    ValueKind::Count,
    "N",
    |text| parse::count(text, 2..=parse::MOST_ELEMS),
    "Partial sums of each output, 2 or more",
);
static COLS: Param = size_param("cols", "Outputs");
static VARIANT: Param = staged::variant_param(VARIANTS, |text| parse::word(text, VARIANTS));
static OWN: Group = Group { heading: "Reduction", params: &[&ROWS, &COLS, &TO, &VARIANT] };

pub static OP: Op = Op {
    name: "conv-reduce",
    about: "The sum of a convolution's or a matmul's partial results",
    examples: &["--rows 8 --cols 512 --to half", "--half --rows 4 --cols 256 --variant fast --explain"],
    groups: || staged::groups(&[&OWN]),
    names: Names::of(&[&CLASSES]),
    evaluate,
    ..staged::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let (data, [rows, cols]) = Patterned::with_axes(&mut arguments, context, [&ROWS, &COLS], None)?;
    patterned::check_one_tile(&[(&ROWS, rows), (&COLS, cols)])?;
    let (output, variant) = (arguments.element_or(&TO, data.element), arguments.word(&VARIANT)?);
    let target = staged::read_target(&mut arguments)?;
    let estimate = ConvReduce { input: data.element, output, rows, cols }.estimate(&target, variant)?;
    let record = staged::record(arguments, context, &target, &estimate)?;
    let (blocks, finish) =
        (Blocks { count: 1, depth: rows, width: cols }, Finish { scale: None, updated: None, dtype: output.dtype() });
    data.stream(context, record, (output, &[cols]), 0, |input| {
        Reduced::new(&context.engine, Operation::Add, input, blocks, finish)
    })
}
