//! `qr --sparse`

use std::path::Path;
use std::sync::Arc;

use super::command::PIPELINED;
use super::estimate::Front;
use super::estimate::sparse::{self, FrontTree, Fronts, SparseRows, ordering};
use super::kernel::multifrontal::Problem;
use super::limits;
use super::report::{FrontDetail, QrDetail, SparseDetail};
use super::results::{Results, Rhs};
use crate::data::{DecimalMark, Pass, Tensor};
use crate::error::{Error, Result, invalid};
use crate::estimate::Checked;
use crate::number::Dtype;
use crate::ops::shared::input;
use crate::ops::{Arguments, Context, ExtraOutput, Running};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::Record;
use crate::report::metric::{self, Figures};
use crate::words::{counted, grouped, real};

/// Every column takes time and memory, even one with no entries.
const MOST_COLS: u64 = 1 << 25;
/// COLAMD's indices have 31 bits, and it needs room for over twice the entries.
const MOST_ENTRIES: u64 = 1 << 29;
/// Somewhat more than the ordering and the analysis take.
const BYTES_PER_COLUMN: u64 = 160;
const BYTES_PER_ROW: u64 = 40;
const BYTES_PER_ENTRY: u64 = 32;
const LISTED_FRONTS: usize = 10;
/// Of an ordering in a file of bare values, or in one that is written.
const INDEX_TYPE: Dtype = Dtype::Integer { signed: true, bytes: 8 };

const COLAMD: &str = "colamd";
const NATURAL: &str = "natural";

pub static SPARSE: Param =
    Param::rare_switch("sparse", "Factorize the input as a sparse matrix, by a tree of fronts").appended();
pub static ORDERING: Param = Param::new(
    "ordering",
    ValueKind::Text,
    "ORDER",
    |text| parse::word(text, &[COLAMD, NATURAL]).or_else(|_| parse::path(text)),
    "The order of the columns: colamd, natural, or a file that lists them",
)
.with_default(Value::Word(COLAMD))
.appended();
pub static OUTPUT_ORDERING: ExtraOutput = ExtraOutput {
    flag: "output-ordering",
    help: "With --sparse: write the column of A, from 0, that each column of R stands for",
    needs: &SPARSE,
    runs_kernel: false,
};

pub fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let rhs = Rhs::open(&mut arguments, context)?;
    let chosen = arguments.required(&ORDERING)?;
    let order_file = chosen.as_path().map(|path| open_order(&mut arguments, context, path)).transpose()?;
    let (input, rows, cols) = input::open_matrix(&mut arguments, context)?;
    let (size, pipelined) = (Front { rows, cols }, arguments.switch(&PIPELINED));
    rhs.as_ref().map_or(Ok(()), |rhs| rhs.check_against(size))?;

    let pass = Pass::over(&input);
    let matrix = read_rows(&input, &pass, size)?;
    let order = match &order_file {
        Some(file) => read_order(file, matrix.cols())?,
        None if chosen.as_str() == Some(NATURAL) => ordering::natural(&matrix),
        None => ordering::colamd(&matrix)?,
    };
    let matrix = matrix.ordered(order);
    let fronts = Fronts::of(&matrix);
    let tiles = fronts.tiles();
    limits::TO_ESTIMATE.check_fronts(fronts.listed_tiles())?;
    if context.running.get() == Running::Always {
        limits::TO_RUN.check_fronts(tiles)?;
    }
    let tree = fronts.into_tree()?;

    let (totals, flops_of_fronts) = sparse::totals(&tree, pipelined, QrDetail::lists_launches(context))?;
    let (figures, detail) = QrDetail::with_figures(size, &totals, context)?;
    let sparse = Some(detail_of(&tree, &flops_of_fronts, context));
    let mut record = arguments.into_record(None, &with_fronts(figures, &tree)?, QrDetail { sparse, ..detail })?;
    input::note_reading(&mut record, Some(&input));
    input::note_reading(&mut record, order_file.as_deref());
    if let Some(file) = context.extra_output(&OUTPUT_ORDERING) {
        let order: Vec<i64> = matrix.order.iter().map(|&col| col.into()).collect();
        file.write_list(INDEX_TYPE, bytemuck::cast_slice(&order))?;
    }

    let flops = totals.work.flops()?.plain;
    if Results::are_wanted(context, &mut record, flops, rhs.as_ref()) {
        limits::TO_RUN.check_fronts(tiles)?;
        if let Some((row, col, entry)) = matrix.first_non_finite() {
            return Err(limits::not_finite(row, col, entry));
        }
        input::note_rounding(&mut record, pass.rounding(), "to f64");
        let results = Results::open(context, size)?;
        let rhs = rhs.map(|rhs| rhs.values(&mut record)).transpose()?;
        let problem = Problem { tree: &tree, pipelined, rhs: rhs.as_deref(), keeps_r: results.wants_r(), flops };
        results.deliver(&mut record, problem.factorize(&context.engine)?, Some(&matrix.order))?;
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

fn open_order(arguments: &mut Arguments<'_>, context: &Context, path: &Path) -> Result<Arc<Tensor>> {
    let mut options = input::options_of_list(arguments, path, INDEX_TYPE)?;
    // Between integers a comma can only split them.
    options.text.decimal = Some(DecimalMark::Point);
    context.inputs.open(path, options).map_err(|error| match error {
        Error::File(message) if path.extension().is_none() && !path.exists() => {
            Error::File(format!("{ORDERING}: {message}; use {COLAMD}, {NATURAL} or a file"))
        }
        error => error,
    })
}

/// A permutation that counts from 0 or from 1.
fn read_order(file: &Arc<Tensor>, cols: usize) -> Result<Vec<u32>> {
    let malformed = |problem: String| Error::file(&file.name, format_args!("not an {ORDERING}: {problem}"));
    if !file.is_a_list() || file.elems != cols as u64 {
        let (found, wanted) = (input::described_shape(file), counted(cols as u64, "column"));
        return Err(malformed(format!("it has {found}, and the matrix has {wanted}")));
    }
    let mut values = vec![0.0; cols];
    Pass::over(file).read_as(Dtype::F64, 0, bytemuck::cast_slice_mut(&mut values))?;
    let first = usize::from(!values.contains(&0.0));
    let mut is_taken = vec![false; cols];
    let column_at = |(place, value): (u64, f64)| {
        let col = (value as usize).checked_sub(first).filter(|&col| col < cols && value == (col + first) as f64);
        let refusal = |problem: String| malformed(format!("value {place} is {}, {problem}", real(value)));
        let col = col.ok_or_else(|| refusal(format!("and the columns are {first} to {}", cols + first - 1)))?;
        if std::mem::replace(&mut is_taken[col], true) {
            Err(refusal("which came before".into()))
        } else {
            Ok(col as u32)
        }
    };
    (1..).zip(values).map(column_at).collect()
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
