//! `transpose`

mod estimate;
mod kernel;

use estimate::{CLASSES, Transpose, VARIANTS};
use kernel::Transposed;

use crate::error::Result;
use crate::ipu::ElementType::{Float, Half, Int, Short, Uint, Ushort};
use crate::ops::kernels::first_tensor::{self, FirstTensor};
use crate::ops::params::data::ANY_TYPE;
use crate::ops::records::vertex_stages;
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, Value, parse};
use crate::report::{Record, columns};

const fn side_param(key: &'static str, help: &'static str) -> Param {
    Param::count(key, "N", 1..=u16::MAX as u64, help)
}

static ROWS: Param = side_param("rows", "Rows of each matrix");
static COLS: Param = side_param("cols", "Columns of each matrix");
static MATRICES: Param =
    Param::count("matrices", "N", 1..=4096, "Matrices, each transposed by itself").with_default(Value::count(1));
static VARIANT: Param = vertex_stages::variant_param(VARIANTS, |text| parse::word(text, VARIANTS));
static OWN: Group = Group { heading: "Transpose", params: &[&ROWS, &COLS, &MATRICES, &VARIANT] };

pub static OP: Op = Op {
    name: "transpose",
    about: "Matrices with their rows and columns swapped",
    examples: &["--half --rows 64 --cols 32", "--rows 16 --cols 16 --matrices 12 --explain"],
    groups: || vertex_stages::groups(&[&OWN]),
    types: &[Half, Float, Int, Uint, Short, Ushort],
    names: Names::of(&[&CLASSES]),
    sizes: &[&ROWS, &COLS],
    columns: columns![
        input input_format tensor column decimal type matrices rows cols seed variant target tiles workers
        data_path_width clock tile_memory model budget cycles poplibs_cycles counted_cycles flops seconds tile_bytes
        tiles_used detail.steps detail.stages detail.memory detail.solved header no_header no_comments detail.parts
        comments
    ],
    evaluate,
    ..vertex_stages::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let (data, [matrices, rows, cols]) =
        FirstTensor::with_axes(&mut arguments, context, [&MATRICES, &ROWS, &COLS], ANY_TYPE)?;
    first_tensor::check_one_tile(&[(&MATRICES, matrices), (&ROWS, rows), (&COLS, cols)])?;
    let (work, variant) = (Transpose { element: data.element, matrices, rows, cols }, arguments.word(&VARIANT)?);
    let target = vertex_stages::read_target(&mut arguments)?;
    let record = vertex_stages::record(arguments, context, &target, |_| work.estimate(&target, variant))?;
    let shape = &[matrices, cols, rows][usize::from(matrices == 1)..];
    data.stream(context, record, (data.element, shape), 0, |input| {
        Ok(Transposed { level: context.engine.level, input, work })
    })
}
