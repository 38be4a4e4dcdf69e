//! `transpose`

mod estimate;
mod kernel;

use estimate::{CLASSES, Transpose, VARIANTS};
use kernel::Transposed;

use crate::error::Result;
use crate::ipu::ElementType::{Float, Half, Int, Short, Uint, Ushort};
use crate::ops::shared::patterned::{self, Patterned};
use crate::ops::shared::staged;
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::Record;

const fn side_param(key: &'static str, help: &'static str) -> Param {
    Param::new(key, ValueKind::Count, "N", |text| parse::count(text, 1..=u16::MAX.into()), help)
}

static ROWS: Param = side_param("rows", "Rows of each matrix");
static COLS: Param = side_param("cols", "Columns of each matrix");
static MATRICES: Param = Param::new(
    "matrices",
    ValueKind::Count,
    "N",
    |text| parse::count(text, 1..=4096),
    "Matrices, each transposed by itself",
)
.with_default(Value::count(1));
static VARIANT: Param = staged::variant_param(VARIANTS, |text| parse::word(text, VARIANTS));
static OWN: Group = Group { heading: "Transpose", params: &[&ROWS, &COLS, &MATRICES, &VARIANT] };

pub static OP: Op = Op {
    name: "transpose",
    about: "Matrices with their rows and columns swapped",
    examples: &["--half --rows 64 --cols 32", "--rows 16 --cols 16 --matrices 12 --explain"],
    groups: || staged::groups(&[&OWN]),
    types: &[Half, Float, Int, Uint, Short, Ushort],
    names: Names::of(&[&CLASSES]),
    evaluate,
    ..staged::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let (data, [matrices, rows, cols]) =
        Patterned::with_axes(&mut arguments, context, [&MATRICES, &ROWS, &COLS], None)?;
    patterned::check_one_tile(&[(&MATRICES, matrices), (&ROWS, rows), (&COLS, cols)])?;
    let (work, variant) = (Transpose { element: data.element, matrices, rows, cols }, arguments.word(&VARIANT)?);
    let target = staged::read_target(&mut arguments)?;
    let record = staged::record(arguments, context, &target, &work.estimate(&target, variant)?)?;
    let shape = &[matrices, cols, rows][usize::from(matrices == 1)..];
    data.stream(context, record, (data.element, shape), 0, |input| {
        Ok(Transposed { level: context.engine.level, input, work })
    })
}
