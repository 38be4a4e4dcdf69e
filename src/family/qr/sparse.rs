//! `qr --sparse`

use std::sync::Arc;

use super::command::PIPELINED;
use super::estimate::Front;
use super::estimate::sparse::{self, FrontTree, Fronts, SparseRows};
use super::kernel::multifrontal::Problem;
use super::limits;
use super::ordering_flag::{self, Ordering};
use super::report::{FrontDetail, QrDetail, SparseDetail};
use super::results::{Results, Rhs};
use super::system::{Entries, System};
use crate::cost::Checked;
use crate::data::{Pass, Tensor};
use crate::error::{Result, invalid};
use crate::ops::params::input;
use crate::ops::{Arguments, Context, Running};
use crate::param::Param;
use crate::report::Record;
use crate::report::metric::{self, Figures};
use crate::words::{counted, grouped};

/// Every column takes time and memory, even one with no entries.
const MOST_COLS: u64 = 1 << 25;
/// COLAMD's indices have 31 bits, and it needs room for over twice the entries.
const MOST_ENTRIES: u64 = 1 << 29;
/// Somewhat more than the ordering and the analysis take.
const BYTES_PER_COLUMN: u64 = 160;
const BYTES_PER_ROW: u64 = 40;
const BYTES_PER_ENTRY: u64 = 32;
const LISTED_FRONTS: usize = 10;

pub static SPARSE: Param = Param::rare_switch("sparse", "Factorize the input as a sparse matrix, by a tree of fronts");
pub fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let rhs = Rhs::open(&mut arguments, context)?;
    let ordering = Ordering::read(&mut arguments, context)?;
    let (input, rows, cols) =
        input::open_matrix(&mut arguments, context, rhs.as_ref().and_then(|rhs| rhs.column_beside_a.clone()))?;
    let (size, pipelined) = (Front { rows, cols }, arguments.switch(&PIPELINED));
    rhs.as_ref().map_or(Ok(()), |rhs| rhs.check_against(size))?;

    let pass = Pass::over(&input);
    let matrix = read_rows(&input, &pass, size)?;
    let order = ordering.of(&matrix)?;
    let matrix = matrix.ordered(order, &context.engine);
    let fronts = Fronts::of(&matrix);
    let tiles = fronts.tiles();
    limits::TO_ESTIMATE.check_fronts(fronts.listed_tiles())?;
    if context.running == Running::Always {
        limits::TO_RUN.check_fronts(tiles)?;
    }
    let tree = fronts.into_tree()?;

    let (totals, flops_of_fronts) = sparse::totals(&tree, pipelined, QrDetail::lists_launches(context))?;
    let (figures, detail) = QrDetail::with_figures(size, &totals, context)?;
    let sparse = Some(detail_of(&tree, &flops_of_fronts, context));
    let mut record = arguments.into_record(None, &with_fronts(figures, &tree)?, QrDetail { sparse, ..detail })?;
    input::note_reading(&mut record, Some(&input));
    input::note_reading(&mut record, ordering.file());
    ordering_flag::write(&matrix.order, context)?;

    let flops = totals.work.flops()?.plain;
    if Results::are_wanted(context, &mut record, flops, rhs.as_ref()) {
        limits::TO_RUN.check_fronts(tiles)?;
        if let Some((row, col, entry)) = matrix.first_non_finite() {
            return Err(limits::not_finite(row, col, entry));
        }
        input::note_rounding(&mut record, pass.rounding(), "to f64");
        let results = Results::open(context, size)?;
        let rhs = rhs.map_or(Ok(Vec::new()), |rhs| rhs.columns(size, &mut record))?;
        let problem = Problem { tree: &tree, pipelined, rhs: &rhs, keeps_r: results.wants_r(), flops };
        let system = System { a: Entries::File(&input), b: &rhs };
        results.deliver(&mut record, problem.factorize(&context.engine)?, Some(&matrix.order), system)?;
    }
    Ok(record)
}

/// Counts the entries first, so that a matrix which is too large is refused before anything is allocated.
fn read_rows(input: &Arc<Tensor>, pass: &Pass, size: Front) -> Result<SparseRows> {
    let refusal = |amount: String, most: u64| {
        invalid!("--input: {} has {amount}; the limit with {SPARSE} is {}", input.name, grouped(most))
    };
    if size.cols > MOST_COLS {
        return Err(refusal(counted(size.cols, "column"), MOST_COLS));
    }
    let (mut rows, mut entries, mut last_row) = (0, 0, None);
    Pass::over(input).each_nonzero_by_row(|row, _, _: f64| {
        rows += u64::from(last_row.replace(row) != Some(row));
        entries += 1;
    })?;
    if entries > MOST_ENTRIES {
        return Err(refusal(counted(entries, "non-zero"), MOST_ENTRIES));
    }
    let bytes = size.cols * BYTES_PER_COLUMN + rows * BYTES_PER_ROW + entries * BYTES_PER_ENTRY;
    let mut trial = Vec::<u8>::new();
    trial.try_reserve_exact(bytes as usize).map_err(|_| {
        invalid!(
            "--input: analysing {} needs about {} bytes of memory, which are not there",
            input.name,
            grouped(bytes)
        )
    })?;
    // Or the compiler would drop an allocation that nothing uses.
    drop(std::hint::black_box(trial));
    let mut matrix = SparseRows::with_capacity(size, rows as usize, entries as usize);
    pass.each_nonzero_by_row(|row, col, entry| matrix.push(row, col as u32, entry))?;
    Ok(matrix)
}

fn with_fronts(figures: Figures, tree: &FrontTree<'_>) -> Result<Figures> {
    let entries: Checked = tree.iter().map(|front| Checked::new(front.size().rows) * front.size().cols).sum();
    Ok(figures
        .with_optional(metric::TEXTBOOK_FLOPS, None::<u64>)
        .with(metric::FRONTS, tree.len() as u64)
        .with(metric::R_NONZEROS, tree.iter().map(|front| Checked::new(front.r_entries())).sum::<Checked>().get()?)
        .with(metric::FRONT_BYTES, (entries * size_of::<f64>() as u64).get()?))
}

fn detail_of(tree: &FrontTree<'_>, flops: &[u64], context: &Context) -> SparseDetail {
    let mut by_flops: Vec<usize> = (0..tree.len()).filter(|_| QrDetail::lists_launches(context)).collect();
    by_flops.sort_by_key(|&index| std::cmp::Reverse(flops[index]));
    let of_front = |&index: &usize| FrontDetail {
        front: index as u64,
        rows: tree[index].size().rows,
        cols: tree[index].size().cols,
        pivots: tree[index].pivots().len() as u64,
        parent: tree.parent(index).map(|parent| parent as u64),
        flops: flops[index],
    };
    let largest: Vec<FrontDetail> = by_flops.iter().take(LISTED_FRONTS).map(of_front).collect();
    SparseDetail {
        nonzeros: tree.matrix.rows.values.len() as u64,
        r_rows: tree.iter().map(|front| front.r_rows() as u64).sum(),
        largest_fronts: context.explain.then(|| largest.clone()),
        plotted_fronts: largest,
    }
}
