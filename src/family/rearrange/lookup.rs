//! `gather` and `scatter`: rows of a table, by a list of indices.

use super::gathered::gathered;
use super::indices::{IndexFile, Indices};
use super::scattered::{Scatter, Update};
use super::{INDEX_BYTES, TABLE_COLS, TABLE_ROWS};
use crate::cost::Refusal;
use crate::cost::stage::{Stage, Staged, VertexCost};
use crate::cost::{Caveat, Checked, Model};
use crate::data::Tensor;
use crate::error::{Result, invalid};
use crate::ipu::ElementType::{self, Bool, Char, Float, Half, Int, Schar, Uchar, Uint};
use crate::ipu::{Argument, Class, Domain, Target, Term, VertexName};
use crate::kernel::accuracy::Accuracy;
use crate::kernel::operand::Streamed;
use crate::number::Dtype;
use crate::number::Scalar;
use crate::ops::kernels::first_tensor::{self, FirstTensor, size_param};
use crate::ops::params::data;
use crate::ops::params::data::{ANY_TYPE, Suits, type_param};
use crate::ops::params::further::{SECOND, THIRD};
use crate::ops::records::vertex_stages::{self, AUTO};
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Figure, Param, Value, ValueKind, parse};
use crate::report::{Record, columns};
use crate::words::{counted, grouped};
use std::sync::Arc;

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

const SEARCHES: &str = "for one lookup PopLibs charges a search of sorted indices, where the workers share the row";
const CHARGES_EVERY_WORKER: &str = "PopLibs charges every lookup to every worker, though they share them";
const COPIES_BYTES_BY_WORDS: &str =
    "the kernel copies aligned bytes in 2 slots a word, after a longer start than PopLibs says";
const LONGER_LOOKUPS: &str = "each lookup takes 4 slots more than PopLibs says, which matters for short rows";
const GUESSES_SUBWORD: Caveat = Caveat::rough("PopLibs' 20 cycles for each element of an odd row are a placeholder");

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

#[derive(Debug, Clone, Copy)]
pub struct Lookups {
    pub element: ElementType,
    pub rows: u64,
    pub cols: u64,
    pub count: u64,
}

/// The slowest worker's own cycles.
struct WorkerCycles {
    setup: u64,
    per_lookup: Checked,
    lookups: u64,
}

impl Lookups {
    fn estimate(
        &self,
        target: &Target,
        name: VertexName,
        worker: WorkerCycles,
        flops: Checked,
    ) -> Result<Staged, Refusal> {
        let looped = worker.per_lookup * worker.lookups * target.workers;
        let vertex = VertexCost::new(name, target.workers * worker.setup, looped, flops)?;
        let row_bytes = Checked::new(self.cols) * self.element.bytes();
        let tensors = [
            ("table", self.rows * row_bytes),
            ("indices", Checked::new(self.count) * INDEX_BYTES),
            ("rows", self.count * row_bytes),
        ];
        Ok(Staged::new(vec![Stage::of_tile_vertex(vertex)], &tensors)?.with_short_field(self.cols))
    }

    pub fn gathering(&self, target: &Target, model: Model) -> Result<Staged, Refusal> {
        const SETUP: u64 = 30;
        // The workers share the lookups in whole words of the result.
        let grain = WORD_BYTES / self.element.bytes();
        let busiest_share = self.count.min(grain * self.count.div_ceil(grain).div_ceil(target.workers));
        let lookups = if model.corrects() { busiest_share } else { self.count };
        let staged = self.copying(target, &SLICE_CLASS[0], SETUP, lookups, model)?;
        Ok(staged.with(self.count > 1, Caveat::slip(model, CHARGES_EVERY_WORKER)))
    }

    /// The operation is `add`, `max` or `mul`.
    pub fn combining(&self, operation: &'static str, target: &Target, model: Model) -> Result<Staged, Refusal> {
        self.updating(target, operation, (operation == ADD).then_some(self.element), AUTO, model)
    }

    pub fn setting(&self, target: &Target, model: Model) -> Result<Staged, Refusal> {
        const SETUP: u64 = 29;
        self.copying(target, &UPDATE_CLASSES[0], SETUP, self.count, model)
    }

    /// `lookups` are those of the slowest worker.
    fn copying(
        &self,
        target: &Target,
        class: &'static Class,
        mut setup: u64,
        lookups: u64,
        model: Model,
    ) -> Result<Staged, Refusal> {
        const LOOKUP_SETUP: u64 = 19;
        const ALIGNED_BYTES_SETUP: u64 = 14;
        const LONGEST_SHORT_COPY: u64 = 20;
        const SHORT_ROW_EXCESS: u64 = 4;
        let (cycles_per_turn, elems_per_turn) = match self.element.bytes() {
            1 => (3, 4),
            2 => (2, 2),
            _ => (2, target.vector_width(self.element)),
        };
        let mut turns = self.cols.div_ceil(elems_per_turn);
        let shares_the_row = self.count == 1 && (self.cols * self.element.bytes()).is_multiple_of(WORD_BYTES);
        if shares_the_row && model.corrects() {
            turns = turns.div_ceil(target.workers);
        } else if shares_the_row {
            setup += SORTED_SEARCH_CYCLES;
        }
        let mut copy = Checked::new(cycles_per_turn) * turns;
        let copies_aligned_bytes = self.element.bytes() == 1 && self.cols.is_multiple_of(WORD_BYTES);
        let is_gather = std::ptr::eq(class, &SLICE_CLASS[0]);
        let has_short_rows =
            is_gather && self.element.bytes() > 1 && self.count > 1 && copy.get()? <= LONGEST_SHORT_COPY;
        if model.corrects() && copies_aligned_bytes {
            copy = ALIGNED_BYTES_SETUP + Checked::new(2) * turns;
        } else if model.corrects() && has_short_rows {
            copy = copy + SHORT_ROW_EXCESS;
        }
        let worker = WorkerCycles { setup, per_lookup: LOOKUP_SETUP + copy, lookups };
        let staged = self.estimate(target, class.checked(&[Term::Type(self.element)])?, worker, Checked::new(0))?;
        Ok(staged
            .with(shares_the_row, Caveat::slip(model, SEARCHES))
            .with(copies_aligned_bytes, Caveat::slip(model, COPIES_BYTES_BY_WORDS))
            .with(has_short_rows, Caveat::slip(model, LONGER_LOOKUPS)))
    }

    /// `scale` is the type of an addition's scale.
    fn updating(
        &self,
        target: &Target,
        operation: &'static str,
        scale: Option<ElementType>,
        asked: &str,
        model: Model,
    ) -> Result<Staged, Refusal> {
        let Self { element, cols, .. } = *self;
        let needs_subword = element == Half && cols % 2 == 1;
        let is_subword = asked == SUBWORD || (asked == AUTO && needs_subword);
        if needs_subword && !is_subword {
            return Err(Refusal::Unsuited("--cols must be even for the variant word on half".into()));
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
        // PopLibs counts the flops of one row only.
        let flops = Checked::new(cols * (1 + adds)) * if model.corrects() { self.count } else { 1 };
        let worker = WorkerCycles { setup, per_lookup: per_row, lookups: self.count };
        Ok(self.estimate(target, name, worker, flops)?.with(is_subword, GUESSES_SUBWORD))
    }
}

static LOOKUPS: Param = size_param("lookups", "Indices, each of which picks a row");
static ONLY_VARIANT: Param = vertex_stages::variant_param(&[AUTO], |text| parse::word(text, &[AUTO]))
    .with_help("There is only one class")
    .quiet();
static VARIANT: Param = vertex_stages::variant_param(VARIANTS, |text| parse::word(text, VARIANTS))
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

static INDICES: Group =
    Group { heading: "The indices, as the second operand", params: &[&SECOND.input, &SECOND.tensor, &SECOND.column] };
static UPDATES: Group = Group {
    heading: "A row for each index, as the third operand",
    params: &[&THIRD.input, &THIRD.tensor, &THIRD.column],
};

pub static GATHER: Op = Op {
    name: "gather",
    about: "Rows of a table by their indices, as in an embedding",
    examples: &["--half --rows 1000 --cols 64 --lookups 32", "--rows 256 --cols 128 --sweep lookups=1..64:x2"],
    groups: || vertex_stages::groups(&[&GATHERING, &INDICES]),
    types: TYPES,
    names: Names::of(&[&SLICE_CLASS]),
    sizes: &[&TABLE_ROWS, &TABLE_COLS, &LOOKUPS],
    columns: columns![
        input input_format tensor column decimal type rows cols seed lookups variant target tiles workers
        data_path_width clock tile_memory model budget cycles poplibs_cycles counted_cycles flops seconds tile_bytes
        tiles_used detail.steps detail.stages detail.memory detail.solved header no_header no_comments detail.parts comments
        input2 tensor2 column2
    ],
    evaluate: gather,
    ..vertex_stages::COMMAND
};

pub static SCATTER: Op = Op {
    name: "scatter",
    about: "Updates to a table's rows, as in an embedding's gradient",
    examples: &[
        "add --half --rows 1000 --cols 64 --lookups 32 --scale -0.25",
        "set --int --rows 100 --cols 8 --lookups 4",
    ],
    positional: Some(&OPERATION),
    groups: || vertex_stages::groups(&[&SCATTERING, &INDICES, &UPDATES]),
    types: TYPES,
    names: Names::of(&[&UPDATE_CLASSES]),
    sizes: &[&TABLE_ROWS, &TABLE_COLS, &LOOKUPS],
    columns: columns![
        operation input input_format tensor column decimal type rows cols seed lookups scale_type variant target tiles
        workers data_path_width clock tile_memory scale model budget cycles poplibs_cycles counted_cycles flops
        seconds tile_bytes tiles_used detail.steps detail.stages detail.memory detail.solved header no_header
        no_comments detail.parts comments
        input2 tensor2 column2 input3 tensor3 column3
    ],
    evaluate: scatter,
    ..vertex_stages::COMMAND
};

/// The table, and the files of the indices and of the updates where those are given.
struct Given {
    table: FirstTensor,
    indices: Option<Arc<Tensor>>,
    updates: Option<Arc<Tensor>>,
}

fn read(arguments: &mut Arguments<'_>, context: &Context, suits: Suits<'_>) -> Result<(Given, Lookups)> {
    let (table, [rows, cols]) = FirstTensor::with_axes(arguments, context, [&TABLE_ROWS, &TABLE_COLS], suits)?;
    let indices = SECOND.open_table(arguments, context, Uint.dtype())?;
    let updates = THIRD.open_table(arguments, context, table.element.dtype())?;
    let update_rows = updates.as_ref().map(|file| THIRD.rows_in(file, cols).map(|rows| (file, rows))).transpose()?;
    let count = match indices.as_ref().map(|file| (file, file.elems)).or(update_rows) {
        Some((file, count)) => first_tensor::size_from_file(arguments, &LOOKUPS, count, file)?,
        None => arguments.count(&LOOKUPS)?,
    };
    if let Some((file, rows)) = update_rows.filter(|&(_, rows)| rows != count) {
        let indices = grouped(count);
        return Err(invalid!(
            "{}: {} has {}, and the indices need {indices}",
            THIRD.input,
            file.name,
            counted(rows, "row")
        ));
    }
    first_tensor::check_one_tile(&[(&TABLE_ROWS, rows), (&TABLE_COLS, cols)])?;
    first_tensor::check_one_tile(&[(&LOOKUPS, count), (&TABLE_COLS, cols)])?;
    let lookups = Lookups { element: table.element, rows, cols, count };
    Ok((Given { table, indices, updates }, lookups))
}

fn index_file(table: &mut FirstTensor, file: Option<&Arc<Tensor>>) -> Option<IndexFile> {
    let operand = table.further(&SECOND, file, Dtype::F64)?;
    Some(IndexFile { operand, flag: &SECOND.input, allowed: "the table's rows are" })
}

fn gather(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let (Given { mut table, indices, .. }, lookups) = read(&mut arguments, context, ANY_TYPE)?;
    let Lookups { element, rows, cols, count } = lookups;
    arguments.word(&ONLY_VARIANT)?;
    let target = vertex_stages::read_target(&mut arguments)?;
    let record = vertex_stages::record(arguments, context, &target, |model| Ok(lookups.gathering(&target, model)?))?;
    // As in an embedding, a table of indices gives a row for each of its places.
    let mut shape = indices.as_ref().filter(|file| !file.is_a_list()).map_or(vec![count], |file| file.shape.clone());
    shape.push(cols);
    let from_file = index_file(&mut table, indices.as_ref());
    table.run(context, record, (element, &shape), |values| {
        gathered(values, cols, Indices::new(from_file, table.pattern, count, rows)?)
    })
}

fn scatter(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let asked = arguments.word(&OPERATION)?;
    let operation = *OPERATIONS.iter().find(|&&known| known == asked).expect("the name is the table's");
    let has_whole_scale = data::are_whole(&arguments, &[&SCALE]);
    let suits = |element| operation == SET || (matches!(element, Int | Uint) && has_whole_scale);
    let (Given { mut table, indices, updates }, lookups) = read(&mut arguments, context, &suits)?;
    let Lookups { element, rows, cols, count } = lookups;
    let scale_type = (operation == ADD).then(|| arguments.element_or(&SCALE_TYPE, element));
    let (variant, target) = (arguments.word(&VARIANT)?, vertex_stages::read_target(&mut arguments)?);
    let estimate = |model| match operation {
        SET if variant != AUTO => Err(invalid!("--variant {variant} is for add, max and mul")),
        SET => Ok(lookups.setting(&target, model)?),
        _ => Ok(lookups.updating(&target, operation, scale_type, variant, model)?),
    };
    let scale = scale_type.map_or(Ok(Scalar::Int(1)), |scale_type| arguments.scalar(&SCALE, scale_type.dtype()))?;
    let record = vertex_stages::record(arguments, context, &target, estimate)?;
    let dtype = element.dtype();
    let from_file = index_file(&mut table, indices.as_ref());
    let updates = table.further(&THIRD, updates.as_ref(), dtype).unwrap_or_else(|| table.pattern.values(dtype));
    let is_arithmetic = operation == ADD || operation == MUL;
    let table = table.with_accuracy(if is_arithmetic {
        Accuracy::Summed { length: count, terms: None }
    } else {
        Accuracy::Exact
    });
    table.stream(context, record, (element, &[rows, cols]), count * cols, |values| {
        let indices = Indices::new(from_file, table.pattern, count, rows)?;
        let update = match operation {
            SET => Update::Set,
            ADD => Update::Add(scale),
            MAX => Update::Max,
            _ => Update::Mul,
        };
        let scatter = Scatter { level: context.engine.level, update, indices, updates, cols };
        Ok(Streamed::new(scatter.apply_to(values, &table.read_again())?, rows * cols))
    })
}
