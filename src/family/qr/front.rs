//! `qr`

use std::sync::Arc;

use super::estimate::schedule::Schedule;
use super::estimate::totals::{self, Work};
use super::estimate::{Front, TILE};
use super::kernel::{Matrix, factorize_and_check};
use super::report::{Factorized, Launch, QrDetail};
use crate::data::{Pass, Tensor};
use crate::error::{Result, invalid};
use crate::number::Dtype;
use crate::ops::shared::data::{self, SEED};
use crate::ops::shared::delivery::Delivery;
use crate::ops::shared::input::{self, INPUT};
use crate::ops::{Arguments, Context, Group, Kernel, Names, Op, schemas_of};
use crate::param::{Param, Real, ValueKind, parse};
use crate::report::metric::{self, Figures, Metrics};
use crate::report::{Named, Record};
use crate::words::grouped;

const MOST_TILES_TO_ESTIMATE: u64 = 100_000_000;
const MOST_TILES_TO_RUN: u64 = 1 << 20;
const MOST_FLOPS_UNASKED: u64 = 20_000_000_000;
const LONGEST_SIDE: u64 = MOST_TILES_TO_ESTIMATE * TILE as u64;
/// Entries in the record's `r_diagonal`.
const DIAGONAL: usize = 8;

static ROWS: Param =
    Param::new("rows", ValueKind::Count, "M", |text| parse::count(text, 0..=LONGEST_SIDE), "Rows of a seeded matrix");
static COLS: Param = Param::new(
    "cols",
    ValueKind::Count,
    "N",
    |text| parse::count(text, 0..=LONGEST_SIDE),
    "Columns of a seeded matrix",
);
static PIPELINED: Param =
    Param::switch("pipelined", "The engine's experimental schedule, which fuses applies with factorizes");
static OWN: Group = Group { heading: "Front", params: &[&ROWS, &COLS, &PIPELINED] };
pub static SEEDED: Group = Group { heading: data::HEADING, params: &[&SEED] };

pub static OP: Op = Op {
    name: "qr",
    about: "GPUQREngine's schedule for one dense front, and its R",
    examples: &[
        "--rows 200 --cols 70 --explain",
        "--rows 2048 --cols 2048 --sweep pipelined=false,true",
        "--input matrix.mtx --output r.npy",
    ],
    positional: None,
    groups: || vec![&OWN, &input::FROM_FILE, &input::FILE_OPTIONS, &SEEDED],
    types: &[],
    names: Names::of(&[]),
    schemas: schemas_of::<QrDetail, Factorized>,
    costs: &Metrics {
        all: &[metric::FLOPS, metric::WEIGHTED_FLOPS, metric::TEXTBOOK_FLOPS, metric::LAUNCHES, metric::TASKS],
        added: &[],
        main: &[metric::LAUNCHES, metric::TASKS, metric::FLOPS, metric::WEIGHTED_FLOPS],
        plotted: &[metric::FLOPS, metric::TEXTBOOK_FLOPS, metric::LAUNCHES],
    },
    kernel: Kernel::Writes,
    evaluate,
};

fn too_many_tiles(front: Front, flags: &str, most: u64, purpose: &str) -> Result<()> {
    if front.tiles() <= most && front.rows.max(front.cols) <= LONGEST_SIDE {
        return Ok(());
    }
    let (rows, cols, most) = (grouped(front.rows), grouped(front.cols), grouped(most));
    Err(invalid!("{flags}: a {rows} x {cols} matrix is out of range; use at most {most} tiles of 32 x 32 to {purpose}"))
}

/// Whether to run a QR kernel of these flops on this matrix, which `flags` gave.
pub fn runs_kernel(context: &Context, record: &mut Record, flops: u64, front: Front, flags: &str) -> Result<bool> {
    let runs = context.runs_kernel(record, (flops > MOST_FLOPS_UNASKED).then_some("2e10 flops"));
    if runs { too_many_tiles(front, flags, MOST_TILES_TO_RUN, "run the kernel").map(|()| true) } else { Ok(false) }
}

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let reads_input = |rival| arguments.exactly_one_of(&[rival, &INPUT]).map(|param| param.key == INPUT.key);
    let (input, front, seed, flags) = if reads_input(&ROWS)? & reads_input(&COLS)? {
        arguments.refuse(&[&SEED], "has no use with --input, since nothing is generated")?;
        let (input, rows, cols) = input::open_matrix(&mut arguments, context)?;
        (Some(input), Front { rows, cols }, 0, "--input")
    } else {
        input::refuse_file_options(&arguments)?;
        (
            None,
            Front { rows: arguments.count(&ROWS)?, cols: arguments.count(&COLS)? },
            arguments.count(&SEED)?,
            "--rows and --cols",
        )
    };
    too_many_tiles(front, flags, MOST_TILES_TO_ESTIMATE, "estimate")?;
    if context.running.get() == crate::ops::Running::Always {
        too_many_tiles(front, flags, MOST_TILES_TO_RUN, "run the kernel")?;
    }
    let pipelined = arguments.switch(&PIPELINED);

    let schedule = Schedule::new(front, pipelined).map_err(|_| {
        invalid!("{flags}: there is not enough memory to schedule {} row tiles", grouped(front.row_tiles()))
    })?;
    let (lists_launches, mut each_launch) = (context.explain || context.is_plotted, Vec::new());
    let (launches, work) =
        totals::walk(front, schedule, |work| each_launch.extend(lists_launches.then(|| launch(front, work))));
    let (total, each_launch) = (launch(front, &work)?, each_launch.into_iter().collect::<Result<Vec<_>>>()?);
    let figures = Figures::default()
        .with(metric::FLOPS, total.flops)
        .with(metric::WEIGHTED_FLOPS, total.weighted_flops)
        .with(metric::TEXTBOOK_FLOPS, totals::textbook_flops(front)?)
        .with(metric::LAUNCHES, launches)
        .with(metric::TASKS, total.tasks);
    let detail = QrDetail {
        rows: front.rows,
        cols: front.cols,
        elems: front.rows * front.cols,
        task_counts: total.task_counts,
        plotted_flops: each_launch.iter().map(|launch| launch.flops).collect(),
        launches: context.explain.then_some(each_launch),
    };
    let mut record = arguments.into_record(None, &figures, detail)?;

    if let Some(input) = &input {
        input::note_reading(&mut record, Some(input));
        if !is_full(input, front)? {
            record.note("not-full", "the last row tile starts with zeros; this is a full front's cost".into());
        }
    }
    if runs_kernel(context, &mut record, total.flops, front, flags)? {
        let delivery = Delivery::open(context, Dtype::F64, &[front.rows.min(front.cols), front.cols])?;
        // The kernel keeps figures for each row and column, which an empty matrix may have billions of.
        let front = if front.tiles() == 0 { Front { rows: 0, cols: 0 } } else { front };
        let matrix = match &input {
            Some(input) => load(input, front, &mut record)?,
            None => Matrix::seeded(&context.engine, front, seed)?,
        };
        run(context, &mut record, matrix, pipelined, delivery)?;
    }
    Ok(record)
}

fn launch(front: Front, work: &Work) -> Result<Launch> {
    let flops = work.flops(front)?;
    Ok(Launch {
        tasks: work.tasks(),
        task_counts: Named(work.task_counts().collect()),
        flops: flops.plain,
        weighted_flops: flops.weighted,
    })
}

/// Whether the engine would schedule the matrix as a full front.
fn is_full(input: &Arc<Tensor>, front: Front) -> Result<bool> {
    if front.tiles() == 0 {
        return Ok(true);
    }
    let (rows, cols) = ((front.row_tiles() - 1) * TILE as u64..front.rows, 0..front.cols.min(TILE as u64));
    let (lines, along, stride) = if input.column_major { (cols, rows, front.rows) } else { (rows, cols, front.cols) };
    let mut entries = vec![0f64; (along.end - along.start) as usize];
    for line in lines {
        Pass::over(input).read_as_stored(
            Dtype::F64,
            line * stride + along.start,
            bytemuck::cast_slice_mut(&mut entries),
        )?;
        if entries.iter().any(|&entry| entry != 0.0) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn load(input: &Arc<Tensor>, front: Front, record: &mut Record) -> Result<Matrix> {
    let (mut matrix, pass) = (Matrix::zeros(front)?, Pass::over(input));
    pass.each_nonzero(|row, col, entry| matrix.set(row as usize, col as usize, entry))?;
    input::note_rounding(record, pass.rounding(), "to f64");
    Ok(matrix)
}

fn run(
    context: &Context,
    record: &mut Record,
    mut matrix: Matrix,
    pipelined: bool,
    delivery: Delivery<'_>,
) -> Result<()> {
    let residual = factorize_and_check(&context.engine, &mut matrix, pipelined)?;
    for row in (0..matrix.r_rows()).filter(|_| delivery.is_wanted()) {
        delivery.send((row * matrix.cols) as u64, bytemuck::cast_slice(&matrix.row(row).collect::<Vec<_>>()))?;
    }
    delivery.finish(record, |_| None)?;
    note_rank(record, &matrix);
    let r_diagonal = (0..matrix.r_rows().min(DIAGONAL)).map(|index| Real(matrix.get(index, index))).collect();
    record.output = Some(Arc::new(Factorized { residual: Real(residual), r_diagonal: Some(r_diagonal) }));
    Ok(())
}

fn note_rank(record: &mut Record, r: &Matrix) {
    let diagonal = || (0..r.r_rows()).map(|index| r.get(index, index).abs());
    let threshold = r.rows.max(r.cols) as f64 * f64::EPSILON * diagonal().fold(0.0, f64::max);
    if let negligible @ 1.. = diagonal().filter(|&entry| entry < threshold || entry == 0.0).count() {
        let (negligible, all) = (grouped(negligible as u64), grouped(r.r_rows() as u64));
        let message = format!("{negligible} of R's {all} diagonal entries are zero to rounding, so R is not unique");
        record.note("rank-deficient", message);
    }
}
