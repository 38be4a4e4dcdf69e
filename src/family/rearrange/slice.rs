//! `slice` and `update-slice`: a run of a table's rows, from an offset that is known only at run time.

use super::{TABLE_COLS, TABLE_ROWS};
use crate::cost::stage::{Stage, Staged, VertexCost};
use crate::cost::{Caveat, Checked, Model};
use crate::data::Tensor;
use crate::error::{Result, invalid};
use crate::ipu::ElementType::{self, Bool, Char, Float, Half, Int, Longlong, Schar, Uchar, Uint, Ulonglong};
use crate::ipu::{Argument, Class, Target, Term};
use crate::kernel::operand::Operand;
use crate::ops::kernels::first_tensor::{self, FirstTensor, size_param};
use crate::ops::params::data::ANY_TYPE;
use crate::ops::params::further::SECOND;
use crate::ops::records::vertex_stages;
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, Value};
use crate::report::{Record, columns};

const TYPES: &[ElementType] = &[Half, Float, Int, Uint, Bool, Char, Schar, Uchar, Longlong, Ulonglong];

const OTHER_ROW_SETUP: &str = "the kernel's cost to start each row is not what PopLibs says";

fn exists(terms: &[Term]) -> bool {
    matches!(terms, [Term::Type(element)] if TYPES.contains(element))
}

static READING: [Class; 1] = [Class::new("popops::DynamicSlice1D", &[Argument::TYPE], "", exists)];
static WRITING: [Class; 1] = [Class::new("popops::DynamicUpdateSlice1D", &[Argument::TYPE], "", exists)];

#[derive(Clone, Copy)]
struct Slice {
    element: ElementType,
    rows: u64,
    cols: u64,
    count: u64,
    offset: u64,
}

impl Slice {
    fn estimate(&self, target: &Target, class: &'static Class, model: Model) -> Result<Staged> {
        let Self { element, rows, cols, count, .. } = *self;
        // A 64-bit element is copied as two words.
        let worker_elems = (cols * element.bytes().div_ceil(4)).div_ceil(target.workers);
        let (setup, row_setup, step) = match element.bytes() {
            1 => (76, 72, 4),
            _ => (39, 24, target.vector_width(element.half_or(Half, Float))),
        };
        let writing = if std::ptr::eq(class, &WRITING[0]) { 2 } else { 0 };
        // The assembly for misaligned rows of bytes was not counted.
        let counted_row_setup = match element.bytes() {
            1 => cols.is_multiple_of(4).then_some(32 + writing),
            _ => Some(36 + writing),
        };
        let row_setup = if model.corrects() { counted_row_setup.unwrap_or(row_setup) } else { row_setup };
        let looped = Checked::new(row_setup + 2 * (worker_elems / step)) * count * target.workers;
        let vertex = VertexCost::new(class.of(&[Term::Type(element)]), 25 + target.workers * setup, looped, 0)?;
        let row_bytes = Checked::new(cols) * element.bytes();
        let tensors = [("table", rows * row_bytes), ("slice", count * row_bytes)];
        Ok(Staged::new(vec![Stage::of_tile_vertex(vertex)], &tensors)?
            .with(counted_row_setup.is_some(), Caveat::slip(model, OTHER_ROW_SETUP))
            .with_short_field(cols))
    }
}

static COUNT: Param = size_param("count", "Rows in the slice").with_default(Value::count(1));
static OFFSET: Param = Param::count("offset", "ROW", 0..=u32::MAX as u64, "The first of them; they wrap round the end")
    .with_default(Value::count(0));
static OWN: Group = Group { heading: "Slice", params: &[&TABLE_ROWS, &TABLE_COLS, &COUNT, &OFFSET] };

static UPDATE: Group =
    Group { heading: "The new rows, as the second operand", params: &[&SECOND.input, &SECOND.tensor, &SECOND.column] };

pub static SLICE: Op = Op {
    name: "slice",
    about: "A run of a table's rows, from an offset",
    examples: &["--half --rows 128 --cols 64 --count 4 --offset 126", "--rows 16 --sweep cols=64..4Ki:x4"],
    groups: || vertex_stages::groups(&[&OWN]),
    types: TYPES,
    names: Names::of(&[&READING]),
    sizes: &[&TABLE_ROWS, &TABLE_COLS],
    columns: columns![
        input input_format tensor column decimal type rows cols seed count offset target tiles workers data_path_width
        clock tile_memory model budget cycles poplibs_cycles counted_cycles flops seconds tile_bytes tiles_used
        detail.steps detail.stages detail.memory detail.solved header no_header no_comments detail.parts comments
    ],
    evaluate: slice,
    ..vertex_stages::COMMAND
};

pub static UPDATE_SLICE: Op = Op {
    name: "update-slice",
    about: "A table with a run of its rows overwritten",
    names: Names::of(&[&WRITING]),
    columns: columns![
        input input_format tensor column decimal type rows cols seed count offset target tiles workers data_path_width
        clock tile_memory model budget cycles poplibs_cycles counted_cycles flops seconds tile_bytes tiles_used
        detail.steps detail.stages detail.memory detail.solved header no_header no_comments detail.parts comments
        input2 tensor2 column2
    ],
    groups: || vertex_stages::groups(&[&OWN, &UPDATE]),
    evaluate: update_slice,
    ..SLICE
};

fn read_table(arguments: &mut Arguments<'_>, context: &Context) -> Result<FirstTensor> {
    let (table, [rows, cols]) = FirstTensor::with_axes(arguments, context, [&TABLE_ROWS, &TABLE_COLS], ANY_TYPE)?;
    first_tensor::check_one_tile(&[(&TABLE_ROWS, rows), (&TABLE_COLS, cols)]).map(|()| table)
}

/// `update` is the file of the new rows, if there is one.
fn costed(
    mut arguments: Arguments<'_>,
    context: &Context,
    class: &'static Class,
    table: &FirstTensor,
    update: Option<&Tensor>,
) -> Result<(Slice, Record)> {
    let rows = table.shape[0];
    let cols = table.shape[1];
    let count = match update {
        Some(file) => first_tensor::size_from_file(&mut arguments, &COUNT, SECOND.rows_in(file, cols)?, file)?,
        None => arguments.count(&COUNT)?,
    };
    let offset = arguments.count(&OFFSET)? % rows;
    if count > rows {
        let flag = if update.is_some() { &SECOND.input } else { &COUNT };
        return Err(invalid!("{flag}: {count} is out of range; use 1 to the table's {rows} rows"));
    }
    let slice = Slice { element: table.element, rows, cols, count, offset };
    let target = vertex_stages::read_target(&mut arguments)?;
    Ok((slice, vertex_stages::record(arguments, context, &target, |model| slice.estimate(&target, class, model))?))
}

fn slice(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let table = read_table(&mut arguments, context)?;
    let (Slice { element, rows, cols, count, offset }, record) = costed(arguments, context, &READING[0], &table, None)?;
    table.run(context, record, (element, &[count, cols]), |table| {
        Ok(Operand::spliced([table], move |index| {
            let start = (offset * cols + index) % (rows * cols);
            (0, start, rows * cols - start)
        }))
    })
}

fn update_slice(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let mut table = read_table(&mut arguments, context)?;
    let dtype = table.element.dtype();
    let file = SECOND.open_table(&mut arguments, context, dtype)?;
    let (Slice { element, rows, cols, count, offset }, record) =
        costed(arguments, context, &WRITING[0], &table, file.as_deref())?;
    let update = table.further(&SECOND, file.as_ref(), dtype).unwrap_or_else(|| table.pattern.values(dtype));
    table.run(context, record, (element, &[rows, cols]), |table| {
        Ok(Operand::spliced([update, table], move |index| match (index + (rows - offset) * cols) % (rows * cols) {
            within if within < count * cols => (0, within, count * cols - within),
            within => (1, index, rows * cols - within),
        }))
    })
}
