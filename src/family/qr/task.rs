//! `qr-task TASK`

use std::sync::Arc;

use super::command::SEEDED;
use super::estimate::task::{TASKS, Task};
use super::estimate::{Front, TILE};
use super::output::Factorized;
use super::report::TaskDetail;
use super::{kernel, limits};
use crate::error::{Result, invalid};
use crate::ops::params::data::SEED;
use crate::ops::{Arguments, Context, Group, Kernel, Names, Op, SearchRules, schemas_of};
use crate::param::parse::{self, MOST_ELEMS};
use crate::param::{Param, Real, Value, ValueKind};
use crate::report::metric::{self, Figures, Highlights};
use crate::report::{Record, columns};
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
    Param::new("task", ValueKind::Word(&NAMES), "TASK", parse_task, "The task; GPUQREngine's own spellings work too");
static ROWS: Param = Param::count("rows", "N", 1..=Front::SMALL.rows, "Rows of factorize-3x1w [default: 96]");
static COLS: Param =
    Param::count("cols", "N", 1..=MOST_ELEMS, "Columns of factorize-3x1w or of an apply [default: 32]");
static OWN: Group = Group { heading: "Task", params: &[&ROWS, &COLS] };

pub static OP: Op = Op {
    name: "qr-task",
    about: "Flops of one GPUQREngine task, and its residual",
    examples: &["factorize-3x1", "apply3 --cols 512", "TASKTYPE_Apply3_Factorize2"],
    positional: Some(&TASK),
    groups: || vec![&OWN, &SEEDED],
    types: &[],
    names: Names { others: &NAMES, ..Names::of(&[]) },
    schemas: schemas_of::<TaskDetail, Factorized>,
    highlights: &Highlights { main: METRICS, plotted: METRICS },
    kernel: Kernel::Reports,
    sizes: &[],
    columns: columns![
        task rows cols seed budget flops weighted_flops detail.solved
    ],
    search: SearchRules::PLAIN,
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

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let name = arguments.optional(&TASK).and_then(Value::as_str);
    let (name, task) = TASKS
        .into_iter()
        .find(|&(known, _)| Some(known) == name)
        .ok_or_else(|| invalid!("qr-task needs a TASK; `ipucost list qr-task` has them all"))?;
    let mut size = Front::SMALL;
    if task == Task::SmallFront {
        size.rows = arguments.count_or(&ROWS, size.rows);
    } else {
        arguments.refuse(&[&ROWS], "is for factorize-3x1w only: the other tasks have whole tiles")?;
    }
    if matches!(task, Task::SmallFront | Task::Apply { .. }) {
        size.cols = arguments.count_or(&COLS, size.cols);
    } else {
        arguments
            .refuse(&[&COLS], "is for factorize-3x1w and the plain applies only: the other tasks have one size")?;
    }
    if task == Task::SmallFront && !size.is_small() {
        return Err(invalid!("--cols: {} is out of range for {name}; use 1 to {}", size.cols, Front::SMALL.cols));
    }
    let seed = arguments.count(&SEED)?;
    let flops = task.flops(size)?;
    let figures = Figures::default().with(metric::FLOPS, flops.plain).with(metric::WEIGHTED_FLOPS, flops.weighted);
    let mut record = arguments.into_record(None, &figures, TaskDetail { name })?;
    if limits::runs_kernel(context, &mut record, flops.plain) {
        limits::TO_RUN.check_front(Front { cols: TILE as u64 + size.cols, ..Front::SMALL }, "--cols")?;
        if let Some(residual) = kernel::run_task(&context.engine, task, size, seed)? {
            record.output =
                Some(Arc::new(Factorized { residual: Real(residual), r_diagonal: None, least_squares: None }));
        }
    }
    Ok(record)
}
