//! What `qr` does with a factorization: it writes and compares R, and solves for a right-hand side.

use crate::data::OutputFile;
use crate::kernel::accuracy::Accuracy;
use std::sync::Arc;

use super::estimate::Front;
use super::kernel::least_squares::{self, Unsolvable};
use super::kernel::{Factorization, Reflected, Triangle};
use super::limits;
use super::output::{Factorized, LeastSquares};
use crate::data::{ChoiceFlags, Pass, Tensor, is_same_file};
use crate::error::{Result, invalid};
use crate::family::qr::system::System;
use crate::note::NoteCode;
use crate::number::Dtype;
use crate::ops::kernels::delivery::{self, Delivery};
use crate::ops::params::input;
use crate::ops::{Arguments, Context, ExtraOutput, Running};
use crate::param::{Param, Real, Value, ValueKind, parse};
use crate::report::Record;
use crate::words::{counted, grouped};

/// The entries of R's diagonal, and of x, that a record has.
const SHOWN: usize = 8;
/// As many as one front may have.
const MOST_DENSE_ENTRIES: u64 = 1 << 30;
/// b is held with its zeros, even if A is sparse.
const MOST_RHS_VALUES: u64 = 1 << 28;
/// Each makes every front one column wider.
const MOST_RIGHT_HAND_SIDES: u64 = 1024;

pub static RHS: Param = Param::new(
    "rhs",
    ValueKind::Path,
    "FILE",
    parse::path,
    "Find the x that minimises |Ax - b| for this b, or for each of its columns",
);
pub static RHS_TENSOR: Param = Param::new("rhs_tensor", ValueKind::Text, "NAME", parse::text, "As --tensor, for --rhs");
pub static RHS_COLUMN: Param =
    Param::new("rhs_column", ValueKind::Text, "NAME_OR_NUMBER", parse::text, "As --column, for --rhs").for_experts();
pub static SOLUTION: ExtraOutput = ExtraOutput {
    flag: "solution",
    help: "With --rhs: write x as .npy, .bin, .csv or .mtx",
    needs: &RHS,
    runs_kernel: true,
};

/// The file of `--rhs`.
pub struct Rhs {
    file: Arc<Tensor>,
    /// Its column, if the file is that of A too, which must then do without it.
    pub column_beside_a: Option<String>,
}

impl Rhs {
    pub fn open(arguments: &mut Arguments<'_>, context: &Context) -> Result<Option<Self>> {
        let Some(path) = arguments.optional(&RHS).and_then(Value::as_path) else {
            return arguments.refuse(&[&RHS_TENSOR, &RHS_COLUMN], "needs --rhs").map(|()| None);
        };
        let mut options = input::options_of_list(arguments, path, Dtype::F64)?;
        let format = crate::data::FileFormat::of(path);
        let mut text = |param, applies: bool| {
            applies.then(|| arguments.optional(param))?.and_then(Value::as_str).map(String::from)
        };
        options.tensor = text(&RHS_TENSOR, format.is_some_and(|format| format.names_its_tensors()));
        options.text.column = text(&RHS_COLUMN, format.is_some_and(|format| format.is_text()));
        options.flags = ChoiceFlags { tensor: RHS_TENSOR.key, column: RHS_COLUMN.key };
        let input = arguments.request.get(&input::INPUT).and_then(Value::as_path);
        let is_beside_a = input.is_some_and(|input| is_same_file(input, path));
        options.text.all_columns = !is_beside_a;
        options.text.one_column_would_do = true;
        let column_beside_a = options.text.column.clone().filter(|_| is_beside_a);
        Ok(Some(Self { file: context.open(path, options)?, column_beside_a }))
    }

    /// A file that is not a matrix with A's rows is taken for one list.
    fn count(&self, size: Front) -> u64 {
        self.file.matrix_size().filter(|&(rows, _)| rows == size.rows).map_or(1, |(_, cols)| cols.max(1))
    }

    pub fn check_against(&self, size: Front) -> Result<()> {
        let file = &self.file;
        if size.rows < size.cols {
            let (rows, cols) = (counted(size.rows, "row"), counted(size.cols, "column"));
            Err(invalid!("{RHS}: A is wide, with {rows} and {cols}, so many x are as good as each other"))
        } else if let Some(found) = input::misfit_of_list(file, size.rows).filter(|_| self.count(size) == 1) {
            let advice = if file.is_a_list() { "" } else { "; each right-hand side is a column" };
            Err(invalid!("{RHS}: {} has {found}, and A has {}{advice}", file.name, counted(size.rows, "row")))
        } else if self.count(size) > MOST_RIGHT_HAND_SIDES {
            let most = grouped(MOST_RIGHT_HAND_SIDES);
            Err(invalid!("{RHS}: {} has {}; the limit is {most}", file.name, counted(self.count(size), "column")))
        } else if file.elems > MOST_RHS_VALUES {
            Err(invalid!(
                "{RHS}: {} has {} values; the limit is {}",
                file.name,
                grouped(file.elems),
                grouped(MOST_RHS_VALUES)
            ))
        } else {
            Ok(())
        }
    }

    /// Each right-hand side.
    pub fn columns(self, size: Front, record: &mut Record) -> Result<Vec<Vec<f64>>> {
        let count = self.count(size) as usize;
        let file = self.file;
        let mut values = Vec::new();
        values
            .try_reserve_exact(file.elems as usize)
            .map_err(|_| invalid!("{RHS}: {} does not fit in memory", file.name))?;
        values.resize(file.elems as usize, 0.0);
        let pass = Pass::over(&file);
        pass.read(0, &mut values)?;
        input::note_reading(record, Some(&file));
        input::note_rounding(record, pass.rounding(), &format!("{} to f64", file.name));
        match values.iter().position(|value: &f64| !value.is_finite()) {
            Some(row) => {
                Err(invalid!("{RHS}: value {} of {} is {}; b must be finite", row + 1, file.name, values[row]))
            }
            None if count == 1 => Ok(vec![values]),
            None => Ok(least_squares::columns_of(&values, count)),
        }
    }
}

pub struct Results<'a> {
    context: &'a Context,
    /// Of A.
    size: Front,
    delivery: Delivery<'a>,
}

impl<'a> Results<'a> {
    /// Whether to run the kernel. A right-hand side asks for it at any size.
    pub fn are_wanted(context: &Context, record: &mut Record, flops: u64, rhs: Option<&Rhs>) -> bool {
        match (rhs, context.running) {
            (None, _) => limits::runs_kernel(context, record, flops),
            (Some(_), Running::Never) => {
                record.note(NoteCode::KernelSkipped, "x is found only when the kernel runs; see --run".into());
                false
            }
            (Some(_), _) => true,
        }
    }

    pub fn open(context: &'a Context, size: Front) -> Result<Self> {
        let (rows, cols) = (size.rows.min(size.cols), size.cols);
        if rows * cols > MOST_DENSE_ENTRIES && context.output.as_ref().is_some_and(|file| !file.is_matrix_market()) {
            let (rows, cols) = (grouped(rows), grouped(cols));
            return Err(invalid!(
                "--output: R is {rows} x {cols}, too large to write with its zeros; name a .mtx file"
            ));
        }
        let accuracy = Accuracy::Summed { length: size.rows, terms: None };
        let delivery =
            Delivery::open(context, &delivery::Results { dtype: Dtype::F64, shape: &[rows, cols], accuracy })?;
        Ok(Self { context, size, delivery })
    }

    pub fn wants_r(&self) -> bool {
        self.delivery.is_wanted()
    }

    /// `order` has the column of A that each of R's stands for, if they differ.
    pub fn deliver(
        self,
        record: &mut Record,
        factorization: Factorization<impl Triangle>,
        order: Option<&[u32]>,
        system: System<'_>,
    ) -> Result<()> {
        let Factorization { r, residual, reflected } = factorization;
        let least_squares = (!reflected.is_empty()).then(|| self.solve(&r, reflected, order, system)).transpose()?;
        self.delivery.send_rows(|row| r.entries(row))?;
        self.delivery.finish(record, |_| None)?;
        let diagonal: Vec<f64> = (0..self.size.rows.min(self.size.cols) as usize).map(|row| r.diagonal(row)).collect();
        // The solver's test of rank is the better one, and a wide matrix's diagonal does not show its rank.
        if least_squares.is_none() && self.size.rows >= self.size.cols {
            note_rank(record, &diagonal, self.size);
        }
        record.output = Some(Arc::new(Factorized {
            residual: Real(residual),
            r_diagonal: Some(first_of(&diagonal)),
            least_squares,
        }));
        Ok(())
    }

    fn solve(
        &self,
        r: &impl Triangle,
        reflected: Vec<Reflected>,
        order: Option<&[u32]>,
        system: System<'_>,
    ) -> Result<LeastSquares> {
        let column_of_a = |col: usize| order.map_or(col, |order| order[col] as usize);
        let solutions = least_squares::solve(self.context.engine.level, r, reflected, self.size).map_err(|problem| match problem {
            Unsolvable::DependentColumn(col) => invalid!(
                "{RHS}: A is rank-deficient, so many x are as good as each other; column {} is zero or, to rounding, a \
                 combination of others",
                column_of_a(col) + 1
            ),
            Unsolvable::Overflows => invalid!("{RHS}: x overflows f64; scale b down"),
        })?;
        let in_the_order_of_a = |solution: Vec<f64>| {
            let mut x = vec![0.0; solution.len()];
            solution.iter().enumerate().for_each(|(col, value)| x[column_of_a(col)] = value + 0.0);
            x
        };
        let x: Vec<Vec<f64>> = solutions.into_iter().map(in_the_order_of_a).collect();
        let by_rows = least_squares::transposed(&x);
        if let Some(file) = self.context.extra_output(&SOLUTION) {
            write_solution(file, &by_rows, x.len())?;
        }
        let norms = system.residual_norms(self.context.engine.level, &by_rows)?;
        Ok(LeastSquares {
            residual_norm: Real(norms.iter().copied().fold(0.0, libm::hypot)),
            solution: first_of(&by_rows),
            residual_norms: if norms.len() > 1 { norms.into_iter().map(Real).collect() } else { Vec::new() },
        })
    }
}

/// A list for one right-hand side, and otherwise a matrix with a column for each.
fn write_solution(file: &OutputFile, by_rows: &[f64], cols: usize) -> Result<()> {
    let shape = [(by_rows.len() / cols) as u64, cols as u64];
    if cols > 1 && file.is_matrix_market() {
        return file.write_entries(shape, || {
            by_rows.iter().enumerate().map(|(index, &value)| (index / cols, index % cols, value))
        });
    }
    let writer = file.writer(Dtype::F64, &shape[..cols.min(2)])?;
    writer.write_at(0, bytemuck::cast_slice(by_rows))?;
    writer.finish()
}

fn first_of(values: &[f64]) -> Vec<Real> {
    values.iter().take(SHOWN).copied().map(Real).collect()
}

fn note_rank(record: &mut Record, diagonal: &[f64], size: Front) {
    let threshold = size.rows.max(size.cols) as f64 * f64::EPSILON * diagonal.iter().copied().fold(0.0, f64::max);
    if let negligible @ 1.. = diagonal.iter().filter(|&&entry| entry < threshold || entry == 0.0).count() {
        let (negligible, all) = (grouped(negligible as u64), grouped(diagonal.len() as u64));
        let message = format!("{negligible} of R's {all} diagonal entries are zero to rounding, so R is not unique");
        record.note(NoteCode::RankDeficient, message);
    }
}
