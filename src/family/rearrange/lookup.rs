//! `gather` and `scatter`: rows of a table, by a list of indices.

use super::{INDEX_BYTES, TABLE_COLS, TABLE_ROWS};
use crate::error::{Result, invalid};
use crate::estimate::stage::{Stage, Staged, VertexCost};
use crate::estimate::{Caveat, Checked};
use crate::ipu::ElementType::{self, Bool, Char, Float, Half, Int, Schar, Uchar, Uint};
use crate::ipu::{Argument, Class, Domain, Target, Term, VertexName};
use crate::kernel::operand::{Operand, Streamed};
use crate::number::Scalar;
use crate::ops::shared::data::type_param;
use crate::ops::shared::patterned::{self, Patterned, size_param};
use crate::ops::shared::staged::{self, AUTO};
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Figure, Param, Value, ValueKind, parse};
use crate::report::Record;

const TYPES: &[ElementType] = &[Half, Float, Int, Uint, Bool, Char, Schar, Uchar];
const SET: &str = "set";
const ADD: &str = "add";
const MAX: &str = "max";
const MUL: &str = "mul";
const OPERATIONS: &[&str] = &[SET, ADD, MAX, MUL];
const WORD: &str = "word";
const SUBWORD: &str = "subword";
const VARIANTS: &[&str] = &[AUTO, WORD, SUBWORD];
const WORD_BYTES: u64 = 4;
const SORTED_SEARCH_CYCLES: u64 = 29;

const SEARCHES: Caveat =
    Caveat::defect("for one lookup PopLibs charges a search of sorted indices, where sharing the row was meant");
const CHARGES_EVERY_WORKER: Caveat = Caveat::defect(
    "PopLibs charges every lookup to every worker, though they share them, so this is up to six times too high",
);
const GUESSES_SUBWORD: Caveat = Caveat::defect("PopLibs' 20 cycles for each element of an odd row are a placeholder");

const IS_SUBWORD: Argument =
    Argument { label: SUBWORD, ..Argument::new("variant", Domain::Spelt(&[(WORD, "false"), (SUBWORD, "true")])) };

const fn operation(spellings: &'static [(&'static str, &'static str)]) -> Argument {
    Argument { scopes: &["popops::Operation::"], ..Argument::new("operation", Domain::Spelt(spellings)) }
}

fn can_copy(terms: &[Term]) -> bool {
    matches!(terms, [Term::Type(element)] if TYPES.contains(element))
}

fn can_update(terms: &[Term]) -> bool {
    match *terms {
        [Term::Type(Half), Term::Type(scale), ..] => scale.is_floating(),
        [Term::Type(Half), ..] => true,
        [element, scale @ Term::Type(_), ..] if scale != element => false,
        [Term::Type(Float | Int | Uint), ..] => terms.contains(&Term::Word(WORD)),
        _ => false,
    }
}

static SLICE_CLASS: [Class; 1] = [Class::new("popops::MultiSlice", &[Argument::TYPE], "", can_copy)];
static UPDATE_CLASSES: [Class; 3] = [
    Class::new("popops::MultiUpdate", &[Argument::TYPE], "operation=set", can_copy),
    Class::new(
        "popops::MultiUpdateOp",
        &[Argument::TYPE, IS_SUBWORD, operation(&[(MAX, "MAX"), (MUL, "MUL")])],
        "",
        can_update,
    ),
    Class::new(
        "popops::ScaledMultiUpdateOp",
        &[Argument::TYPE, Argument::new("scale_type", Domain::Types), IS_SUBWORD, operation(&[(ADD, "ADD")])],
        "",
        can_update,
    ),
];

struct Lookups {
    element: ElementType,
    rows: u64,
    cols: u64,
    count: u64,
}

impl Lookups {
    /// One tile vertex, whose slowest worker takes `setup` and then `per_lookup` for each.
    fn estimate(
        &self,
        target: &Target,
        name: VertexName,
        (setup, per_lookup): (u64, Checked),
        flops: u64,
    ) -> Result<Staged> {
        let vertex = VertexCost::new(name, target.workers * setup, per_lookup * self.count * target.workers, flops)?;
        let row_bytes = Checked::new(self.cols) * self.element.bytes();
        let tensors = [
            ("table", self.rows * row_bytes),
            ("indices", Checked::new(self.count) * INDEX_BYTES),
            ("rows", self.count * row_bytes),
        ];
        Ok(Staged::new(vec![Stage::of_tile_vertex(vertex)], &tensors)?.with_short_field(self.cols))
    }

    fn copying(&self, target: &Target, class: &'static Class, setup: u64) -> Result<Staged> {
        let (cycles, elems) = match self.element.bytes() {
            1 => (3, 4),
            2 => (2, 2),
            _ => (2, target.vector_width(self.element)),
        };
        let searches = self.count == 1 && (self.cols * self.element.bytes()).is_multiple_of(WORD_BYTES);
        let figure =
            (setup + SORTED_SEARCH_CYCLES * u64::from(searches), 19 + Checked::new(cycles) * self.cols.div_ceil(elems));
        Ok(self.estimate(target, class.checked(&[Term::Type(self.element)])?, figure, 0)?.with(searches, SEARCHES))
    }

    /// `scale` is the type of an addition's scale.
    fn updating(
        &self,
        target: &Target,
        operation: &'static str,
        scale: Option<ElementType>,
        asked: &str,
    ) -> Result<Staged> {
        let Self { element, cols, .. } = *self;
        let needs_subword = element == Half && cols % 2 == 1;
        let is_subword = asked == SUBWORD || (asked == AUTO && needs_subword);
        if needs_subword && !is_subword {
            return Err(invalid!("--cols must be even for the variant word on half"));
        }
        let (variant, operation) = (Term::Word(if is_subword { SUBWORD } else { WORD }), Term::Word(operation));
        let name = match scale {
            Some(scale) => UPDATE_CLASSES[2].checked(&[Term::Type(element), Term::Type(scale), variant, operation]),
            None => UPDATE_CLASSES[1].checked(&[Term::Type(element), variant, operation]),
        }?;
        let (adds, converts_scale) = (u64::from(scale.is_some()), u64::from(element == Half && scale == Some(Float)));
        let is_unrolled = scale.is_some() && (cols == 4 || (element != Half && cols == 2));
        let row_setup = element.half_or(12 + adds, 11);
        let per_row = match (is_subword, is_unrolled) {
            (true, _) => row_setup + 20 * Checked::new(cols),
            (false, true) => Checked::new(element.half_or(9 + 3 * converts_scale, 4 * cols)),
            (false, false) => row_setup + Checked::new(element.half_or(cols / 2, cols) - 1) * (3 + converts_scale),
        };
        let setup = element.half_or(33 + 4 * adds, 32 + 6 * adds) - u64::from(is_unrolled);
        Ok(self.estimate(target, name, (setup, per_row), cols * (1 + adds))?.with(is_subword, GUESSES_SUBWORD))
    }
}

static LOOKUPS: Param = size_param("lookups", "Indices, each of which picks a row");
static ONLY_VARIANT: Param =
    staged::variant_param(&[AUTO], |text| parse::word(text, &[AUTO])).with_help("There is only one class").quiet();
static VARIANT: Param = staged::variant_param(VARIANTS, |text| parse::word(text, VARIANTS))
    .with_help("For add, max and mul: subword is the class for an odd row of halves");
static OPERATION: Param = Param::new(
    "operation",
    ValueKind::Word(OPERATIONS),
    "OP",
    |text| parse::word(text, OPERATIONS),
    "What each lookup does to its row",
);
static SCALE: Param =
    Param::scalar("scale", "For add: multiplies what is added").with_default(Value::Number(Figure::Count(1)));
static SCALE_TYPE: Param = type_param("scale_type", "For add: the type of the scale [default: --type]");
static GATHERING: Group = Group { heading: "Lookups", params: &[&TABLE_ROWS, &TABLE_COLS, &LOOKUPS, &ONLY_VARIANT] };
static SCATTERING: Group =
    Group { heading: "Lookups", params: &[&TABLE_ROWS, &TABLE_COLS, &LOOKUPS, &SCALE, &SCALE_TYPE, &VARIANT] };

pub static GATHER: Op = Op {
    name: "gather",
    about: "Rows of a table by their indices, as in an embedding",
    examples: &["--half --rows 1000 --cols 64 --lookups 32", "--rows 256 --cols 128 --sweep lookups=1..64:x2"],
    groups: || staged::groups(&[&GATHERING]),
    types: TYPES,
    names: Names::of(&[&SLICE_CLASS]),
    evaluate: gather,
    ..staged::COMMAND
};

pub static SCATTER: Op = Op {
    name: "scatter",
    about: "Updates to a table's rows, as in an embedding's gradient",
    examples: &[
        "add --half --rows 1000 --cols 64 --lookups 32 --scale -0.25",
        "set --int --rows 100 --cols 8 --lookups 4",
    ],
    positional: Some(&OPERATION),
    groups: || staged::groups(&[&SCATTERING]),
    types: TYPES,
    names: Names::of(&[&UPDATE_CLASSES]),
    evaluate: scatter,
    ..staged::COMMAND
};

fn read(arguments: &mut Arguments<'_>, context: &Context) -> Result<(Patterned, Lookups)> {
    let (table, [rows, cols]) = Patterned::with_axes(arguments, context, [&TABLE_ROWS, &TABLE_COLS], None)?;
    let lookups = Lookups { element: table.element, rows, cols, count: arguments.count(&LOOKUPS)? };
    patterned::check_one_tile(&[(&TABLE_ROWS, rows), (&TABLE_COLS, cols)])?;
    patterned::check_one_tile(&[(&LOOKUPS, lookups.count), (&TABLE_COLS, cols)])?;
    Ok((table, lookups))
}

fn gather(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let (table, lookups) = read(&mut arguments, context)?;
    arguments.word(&ONLY_VARIANT)?;
    let (target, Lookups { element, rows, cols, count }) = (staged::read_target(&mut arguments)?, &lookups);
    let estimate = lookups.copying(&target, &SLICE_CLASS[0], 30)?.with(*count > 1, CHARGES_EVERY_WORKER);
    let record = staged::record(arguments, context, &target, &estimate)?;
    let (pattern, rows) = (table.pattern, *rows);
    table.run(context, record, (*element, &[*count, *cols]), |table| {
        Ok(table.held(rows * cols)?.rows(*cols, move |lookup| pattern.index(lookup, rows)))
    })
}

fn scatter(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let asked = arguments.word(&OPERATION)?;
    let operation = *OPERATIONS.iter().find(|&&known| known == asked).expect("the name is the table's");
    let (table, lookups) = read(&mut arguments, context)?;
    let Lookups { element, rows, cols, count } = lookups;
    let scale_type = (operation == ADD).then(|| arguments.element_or(&SCALE_TYPE, element));
    let (variant, target) = (arguments.word(&VARIANT)?, staged::read_target(&mut arguments)?);
    let estimate = match operation {
        SET if variant != AUTO => Err(invalid!("--variant {variant} is for add, max and mul")),
        SET => lookups.copying(&target, &UPDATE_CLASSES[0], 29),
        _ => lookups.updating(&target, operation, scale_type, variant),
    }?;
    let scale = scale_type.map_or(Ok(Scalar::Int(1)), |scale_type| arguments.scalar(&SCALE, scale_type.dtype()))?;
    let record = staged::record(arguments, context, &target, &estimate)?;
    let (pattern, dtype) = (table.pattern, element.dtype());
    let updated = move |index: u64, old: Scalar| {
        let updates = pattern
            .places_of(index / cols, rows, count)
            .map(|lookup| pattern.value(dtype, lookup * cols + index % cols));
        updates.fold(old, |old, update| apply(operation, old, update, scale))
    };
    table.stream(context, record, (element, &[rows, cols]), count * cols, |table: Operand| {
        Ok(Streamed::new(table.mapped(dtype, updated), rows * cols))
    })
}

/// Integers wrap at 128 bits, which keeps their low 32 right.
fn apply(operation: &str, old: Scalar, update: Scalar, scale: Scalar) -> Scalar {
    match (operation, old, update) {
        (ADD, Scalar::Int(old), Scalar::Int(update)) => Scalar::Int(old.wrapping_add(scale.to_i128() * update)),
        (MAX, Scalar::Int(old), Scalar::Int(update)) => Scalar::Int(old.max(update)),
        (MUL, Scalar::Int(old), Scalar::Int(update)) => Scalar::Int(old.wrapping_mul(update)),
        (ADD, ..) => Scalar::Real(old.to_f64() + scale.to_f64() * update.to_f64()),
        (MAX, ..) => Scalar::Real(old.to_f64().max(update.to_f64())),
        (MUL, ..) => Scalar::Real(old.to_f64() * update.to_f64()),
        _ => update,
    }
}
