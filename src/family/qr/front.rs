//! `qr` on one front, which is full or a staircase.

use std::sync::Arc;

use super::command::PIPELINED;
use super::estimate::stair::{Stair, Staircase};
use super::estimate::totals::{self, Totals};
use super::estimate::{Front, TILE};
use super::kernel::Matrix;
use super::kernel::one_front::Problem;
use super::limits::{self, LONGEST_SIDE};
use super::report::QrDetail;
use super::results::{Results, Rhs};
use super::sorted_rows::SortedRows;
use super::stair_flag::{self, STAIR};
use super::system::{Entries, System};
use crate::data::{Pass, Tensor};
use crate::error::Result;
use crate::number::Dtype;
use crate::ops::params::data::SEED;
use crate::ops::params::input;
use crate::ops::{Arguments, Context, Running};
use crate::param::Param;
use crate::report::{Record, metric};

pub static ROWS: Param = Param::count("rows", "M", 0..=LONGEST_SIDE, "Rows of a seeded matrix");
pub static COLS: Param = Param::count("cols", "N", 0..=LONGEST_SIDE, "Columns of a seeded matrix");
pub static BAND: Param =
    Param::count("band", "B", 0..=u64::MAX, "Only this many diagonals below the main one have entries");
pub static STAIRCASE: Param =
    Param::rare_switch("staircase", "Sort the input's rows by their first entries, as one staircase front");

/// `zeros` is the parameter that gives the stair, if any.
pub fn evaluate(
    mut arguments: Arguments<'_>,
    context: &Context,
    reads_input: bool,
    zeros: Option<&Param>,
) -> Result<Record> {
    let rhs = Rhs::open(&mut arguments, context)?;
    let (input, front, seed, flags) = if reads_input {
        let (input, rows, cols) =
            input::open_matrix(&mut arguments, context, rhs.as_ref().and_then(|rhs| rhs.column_beside_a.clone()))?;
        (Some(input), Front { rows, cols }, 0, "--input")
    } else {
        input::refuse_file_options(&mut arguments)?;
        let front = Front { rows: arguments.count(&ROWS)?, cols: arguments.count(&COLS)? };
        (None, front, arguments.count(&SEED)?, "--rows and --cols")
    };
    limits::TO_ESTIMATE.check_front(front, flags)?;
    if context.running == Running::Always {
        limits::TO_RUN.check_front(front, flags)?;
    }
    rhs.as_ref().map_or(Ok(()), |rhs| rhs.check_against(front))?;
    let pipelined = arguments.switch(&PIPELINED);

    // The engine finds the stair of any matrix that it is given.
    let sorted_rows = match &input {
        Some(input) if zeros.is_some() || !is_full(input, front)? => {
            Some(input.remembered((), || SortedRows::of(input, front).map(Arc::new))?)
        }
        _ => None,
    };
    let steps;
    let stair = match (zeros, &sorted_rows) {
        (_, Some(sorted_rows)) => Stair::Steps(&sorted_rows.steps),
        (None, None) => Stair::Full,
        (Some(param), None) if param.key == BAND.key => Stair::Band(arguments.count(&BAND)?),
        (Some(_), None) => {
            steps = stair_flag::steps(arguments.word(&STAIR)?, front)?;
            Stair::Steps(&steps)
        }
    };
    let staircase = Staircase::new(front, stair);
    let totals = Totals::of_front(staircase, pipelined, QrDetail::lists_launches(context))?;
    let (figures, detail) = QrDetail::with_figures(front, &totals, context)?;
    let figures = figures.with(metric::TEXTBOOK_FLOPS, totals::textbook_flops(front)?);
    let is_staircase = zeros.is_some() || sorted_rows.is_some();
    let suggests_sparse = zeros.is_none() && input.as_ref().is_some_and(|input| input.is_sparse());
    let detail = QrDetail { is_staircase, suggests_sparse, ..detail };
    let mut record = arguments.into_record(None, &figures, detail)?;

    input::note_reading(&mut record, input.as_deref());
    if Results::are_wanted(context, &mut record, totals.work.flops()?.plain, rhs.as_ref()) {
        limits::TO_RUN.check_front(front, flags)?;
        let results = Results::open(context, front)?;
        let rhs = rhs.map_or(Ok(Vec::new()), |rhs| rhs.columns(front, &mut record))?;
        let sorted_rhs: Option<Vec<_>> =
            sorted_rows.as_ref().map(|rows| rhs.iter().map(|rhs| rows.sorted(rhs)).collect());
        // The kernel keeps figures for each row and column, which an empty matrix may have billions of.
        let is_empty = front.tiles() == 0 && rhs.is_empty();
        let staircase = if is_empty { Staircase::full(Front { rows: 0, cols: 0 }) } else { staircase };
        let problem = Problem { staircase, pipelined, rhs: sorted_rhs.as_ref().unwrap_or(&rhs) };
        let factorization = match &input {
            Some(input) => {
                problem.factorize(&context.engine, load(input, &problem, sorted_rows.as_deref(), &mut record)?)?
            }
            None => problem.factorize_seeded(&context.engine, seed)?,
        };
        let a = input.as_ref().map_or(Entries::Seeded(staircase, seed), Entries::File);
        results.deliver(&mut record, factorization, None, System { a, b: &rhs })?;
    }
    Ok(record)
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

fn load(
    input: &Arc<Tensor>,
    problem: &Problem<'_>,
    sorted: Option<&SortedRows>,
    record: &mut Record,
) -> Result<Matrix> {
    let (mut matrix, pass, mut first_non_finite) = (problem.zeros()?, Pass::over(input), None);
    let places = sorted.map(|sorted| sorted.places(matrix.rows));
    pass.each_nonzero(|row, col, entry: f64| {
        matrix.set(places.as_ref().map_or(row as usize, |places| places[row as usize] as usize), col as usize, entry);
        if !entry.is_finite() {
            first_non_finite.get_or_insert((row, col, entry));
        }
    })?;
    input::note_rounding(record, pass.rounding(), "to f64");
    first_non_finite.map_or(Ok(matrix), |(row, col, entry)| Err(limits::not_finite(row, col, entry)))
}
