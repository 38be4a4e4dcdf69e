//! `qr`

use crate::data::Tensor;
use crate::error::{Result, invalid};
use crate::estimate::qr::schedule::Schedule;
use crate::estimate::qr::totals::{self, Work};
use crate::estimate::qr::{Front, TILE};
use crate::kernel::compare::Differences;
use crate::kernel::qr::{Matrix, factorize_and_check};
use crate::ops::shared::data::{self, SEED};
use crate::ops::shared::delivery::{Delivery, Reference};
use crate::ops::shared::input::{self, INPUT};
use crate::ops::{Context, Group, Kernel, Op, Reader};
use crate::param::{Kind, Param, Real, parse};
use crate::report::metric::{self, Family};
use crate::report::{Detail, Launch, Named, Output, QrDetail, Record};
use crate::words::grouped;

const MOST_TILES_TO_ESTIMATE: u64 = 100_000_000;
const MOST_TILES_TO_RUN: u64 = 1 << 20;
const MOST_FLOPS_UNASKED: u64 = 20_000_000_000;
const LONGEST_SIDE: u64 = MOST_TILES_TO_ESTIMATE * TILE as u64;
/// Entries in the record's `r_diagonal`.
const DIAGONAL: usize = 8;

static ROWS: Param =
    Param::new("rows", Kind::Count, "M", |text| parse::count(text, 0..=LONGEST_SIDE), "Rows of a seeded matrix");
static COLS: Param =
    Param::new("cols", Kind::Count, "N", |text| parse::count(text, 0..=LONGEST_SIDE), "Columns of a seeded matrix");
static PIPELINED: Param =
    Param::switch("pipelined", "The engine's experimental schedule, which fuses applies with factorizes");
static OWN: Group = Group { heading: "Front", params: &[&ROWS, &COLS, &PIPELINED] };
pub static SEEDED: Group = Group { heading: data::HEADING, params: &[&SEED] };

pub static OP: Op = Op {
    name: "qr",
    about: "Launches, tasks and flops of GPUQREngine on one dense front, and its R",
    examples: &[
        "--rows 200 --cols 70 --explain",
        "--rows 2048 --cols 2048 --sweep pipelined=false,true",
        "--input matrix.mtx --output r.npy",
    ],
    positional: None,
    groups: || vec![&OWN, &input::FROM_FILE, &input::FILE_OPTIONS, &SEEDED],
    types: &[],
    classes: &[],
    costs: &Family {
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

fn evaluate(mut reader: Reader<'_>, context: &Context) -> Result<Record> {
    let reads_input = |rival| reader.exactly_one_of(&[rival, &INPUT]).map(|param| param.key == INPUT.key);
    let (input, front, seed, flags) = if reads_input(&ROWS)? & reads_input(&COLS)? {
        reader.refuse(&[&SEED], "has no use with --input, since nothing is generated")?;
        let (input, rows, cols) = input::open_matrix(&mut reader, context)?;
        (Some(input), Front { rows, cols }, 0, "--input")
    } else {
        input::refuse_file_options(&reader)?;
        (
            None,
            Front { rows: reader.count(&ROWS)?, cols: reader.count(&COLS)? },
            reader.count(&SEED)?,
            "--rows and --cols",
        )
    };
    too_many_tiles(front, flags, MOST_TILES_TO_ESTIMATE, "estimate")?;
    if context.running == crate::ops::Running::Always {
        too_many_tiles(front, flags, MOST_TILES_TO_RUN, "run the kernel")?;
    }
    let pipelined = reader.switch(&PIPELINED);

    let schedule = Schedule::new(front, pipelined).map_err(|_| {
        invalid!("{flags}: there is not enough memory to schedule {} row tiles", grouped(front.row_tiles()))
    })?;
    let (lists_launches, mut each_launch) = (context.explain || context.lists_launches, Vec::new());
    let (launches, work) =
        totals::walk(front, schedule, |work| each_launch.extend(lists_launches.then(|| launch(front, work))));
    let total = launch(front, &work)?;
    let figures = [total.flops, total.weighted_flops, totals::textbook_flops(front)?, launches, total.tasks];
    let launches = lists_launches.then(|| each_launch.into_iter().collect()).transpose()?;
    let detail = QrDetail {
        rows: front.rows,
        cols: front.cols,
        elems: front.rows * front.cols,
        task_counts: total.task_counts,
        launches,
    };
    let mut record = reader.into_record(None, figures.map(|count| Some(count.into())), Detail::Qr(detail))?;

    if let Some(input) = &input {
        input::note_reading(&mut record, Some(input));
        if !is_full(input, front)? {
            record.note("not-full", "the last row tile starts with zeros; this is a full front's cost".into());
        }
    }
    if runs_kernel(context, &mut record, total.flops, front, flags)? {
        let shape = [front.rows.min(front.cols), front.cols];
        let reference = Reference::open::<f64>(context, &shape)?;
        let delivery = Delivery::open(context, &shape, &reference)?;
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
fn is_full(input: &Tensor, front: Front) -> Result<bool> {
    if front.tiles() == 0 {
        return Ok(true);
    }
    let (rows, cols) = ((front.row_tiles() - 1) * TILE as u64..front.rows, 0..front.cols.min(TILE as u64));
    let (lines, along, stride) = if input.column_major { (cols, rows, front.rows) } else { (rows, cols, front.cols) };
    let mut entries = vec![0.0; (along.end - along.start) as usize];
    for line in lines {
        input.pass().read_as_stored::<f64>(line * stride + along.start, &mut entries)?;
        if entries.iter().any(|&entry| entry != 0.0) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn load(input: &Tensor, front: Front, record: &mut Record) -> Result<Matrix> {
    let (mut matrix, reader) = (Matrix::zeros(front)?, input.pass());
    reader.each_nonzero(|row, col, entry| matrix.set(row as usize, col as usize, entry))?;
    input::note_rounding(record, reader.rounding(), "to f64");
    Ok(matrix)
}

fn run(
    context: &Context,
    record: &mut Record,
    mut matrix: Matrix,
    pipelined: bool,
    delivery: Delivery<'_, f64>,
) -> Result<()> {
    let residual = factorize_and_check(&context.engine, &mut matrix, pipelined)?;
    let mut differences = Differences::default();
    for row in (0..matrix.r_rows()).filter(|_| delivery.is_wanted()) {
        delivery.send((row * matrix.cols) as u64, &matrix.row(row).collect::<Vec<_>>(), &mut differences)?;
    }
    delivery.finish(context, record, differences, |_| None)?;
    note_rank(record, &matrix);
    let r_diagonal = (0..matrix.r_rows().min(DIAGONAL)).map(|index| Real(matrix.get(index, index))).collect();
    record.output = Some(Output::Qr { residual: Real(residual), r_diagonal });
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
