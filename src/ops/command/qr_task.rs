//! `qr-task TASK`

use super::qr::{self, SEEDED};
use crate::error::{Result, invalid};
use crate::estimate::qr::task::{TASKS, Task};
use crate::estimate::qr::{Front, TILE};
use crate::kernel;
use crate::ops::shared::data::SEED;
use crate::ops::{Context, Group, Kernel, Op, Reader};
use crate::param::parse::{self, MOST_ELEMS};
use crate::param::{Kind, Param, Real, Value};
use crate::report::metric::{self, Family};
use crate::report::{Detail, Output, Record};
use crate::words::unknown;

const NAMES: [&str; TASKS.len()] = {
    let mut names = [""; TASKS.len()];
    let mut index = 0;
    while index < names.len() {
        names[index] = TASKS[index].0;
        index += 1;
    }
    names
};

static TASK: Param =
    Param::new("task", Kind::Word(&NAMES), "TASK", parse_task, "The task; GPUQREngine's own spellings work too");
static ROWS: Param = Param::new(
    "rows",
    Kind::Count,
    "N",
    |text| parse::count(text, 1..=Front::SMALL.rows),
    "Rows of factorize-3x1w [default: 96]",
);
static COLS: Param = Param::new(
    "cols",
    Kind::Count,
    "N",
    |text| parse::count(text, 1..=MOST_ELEMS),
    "Columns of factorize-3x1w or of an apply [default: 32]",
);
static OWN: Group = Group { heading: "Task", params: &[&ROWS, &COLS] };

pub static OP: Op = Op {
    name: "qr-task",
    about: "Flops of one GPUQREngine task, and its residual on seeded data",
    examples: &["factorize-3x1", "apply3 --cols 512", "TASKTYPE_Apply3_Factorize2"],
    positional: Some(&TASK),
    groups: || vec![&OWN, &SEEDED],
    types: &[],
    classes: &[],
    costs: &Family { all: METRICS, added: &[], main: METRICS, plotted: METRICS },
    kernel: Kernel::Reports,
    evaluate,
};
const METRICS: &[&metric::Metric] = &[metric::FLOPS, metric::WEIGHTED_FLOPS];

/// The engine writes `TASKTYPE_FactorizeVT_3x1e` and `TASKTYPE_SAssembly`.
fn parse_task(text: &str) -> Result<Value, String> {
    let letters = |name: &str| parse::plain_word(name).replace('-', "");
    let typed = letters(text).replacen("factorizevt", "factorize", 1);
    let found = NAMES.into_iter().find(|name| letters(name) == typed.strip_prefix("tasktype").unwrap_or(&typed));
    found.map(Value::Word).ok_or_else(|| unknown("task", text, NAMES))
}

fn evaluate(mut reader: Reader<'_>, context: &Context) -> Result<Record> {
    let name = reader.optional(&TASK).and_then(Value::as_str);
    let (name, task) = TASKS
        .into_iter()
        .find(|&(known, _)| Some(known) == name)
        .ok_or_else(|| invalid!("qr-task needs a TASK; `ipucost list` has them all"))?;
    let mut size = Front::SMALL;
    if task == Task::SmallFront {
        size.rows = reader.count_or(&ROWS, size.rows);
    } else {
        reader.refuse(&[&ROWS], "is for factorize-3x1w only: the other tasks have whole tiles")?;
    }
    if matches!(task, Task::SmallFront | Task::Apply { .. }) {
        size.cols = reader.count_or(&COLS, size.cols);
    } else {
        reader.refuse(&[&COLS], "is for factorize-3x1w and the plain applies only: the other tasks have one size")?;
    }
    if task == Task::SmallFront && !size.is_small() {
        return Err(invalid!("--cols: {} is out of range for {name}; use 1 to {}", size.cols, Front::SMALL.cols));
    }
    let seed = reader.count(&SEED)?;
    let flops = task.flops(size)?;
    let mut record =
        reader.into_record(None, [Some(flops.plain.into()), Some(flops.weighted.into())], Detail::Nothing {})?;
    let largest_matrix = Front { cols: TILE as u64 + size.cols, ..Front::SMALL };
    if qr::runs_kernel(context, &mut record, flops.plain, largest_matrix, "--cols")? {
        record.output = kernel::qr::run_task(&context.engine, task, size, seed)?
            .map(|residual| Output::QrTask { residual: Real(residual) });
    }
    Ok(record)
}
