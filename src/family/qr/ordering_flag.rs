//! `--ordering` and `--output-ordering`.

use std::path::Path;
use std::sync::Arc;

use super::estimate::sparse::{SparseRows, ordering};
use super::sparse::SPARSE;
use crate::data::{DecimalMark, Pass, Tensor};
use crate::error::{Error, Result};
use crate::number::Dtype;
use crate::ops::params::input;
use crate::ops::{Arguments, Context, ExtraOutput};
use crate::param::{Param, Value, ValueKind, parse};
use crate::words::{counted, real};

/// Of an ordering in a file of bare values, or in one that is written.
const INDEX_TYPE: Dtype = Dtype::Integer { signed: true, bytes: 8 };
const COLAMD: &str = "colamd";
const NATURAL: &str = "natural";

pub static ORDERING: Param = Param::new(
    "ordering",
    ValueKind::Text,
    "ORDER",
    |text| parse::word(text, &[COLAMD, NATURAL]).or_else(|_| parse::path(text)),
    "The order of the columns: colamd, natural, or a file that lists them",
)
.with_default(Value::Word(COLAMD));
pub static OUTPUT_ORDERING: ExtraOutput = ExtraOutput {
    flag: "output-ordering",
    help: "With --sparse: write the column of A, from 0, that each column of R stands for",
    needs: &SPARSE,
    runs_kernel: false,
};

pub enum Ordering {
    Colamd,
    Natural,
    File(Arc<Tensor>),
}

impl Ordering {
    pub fn read(arguments: &mut Arguments<'_>, context: &Context) -> Result<Self> {
        Ok(match arguments.required(&ORDERING)? {
            Value::Path(path) => Self::File(open_order(arguments, context, path)?),
            Value::Word(NATURAL) => Self::Natural,
            _ => Self::Colamd,
        })
    }

    pub fn file(&self) -> Option<&Tensor> {
        if let Self::File(file) = self { Some(file) } else { None }
    }

    /// The column that goes first, then the one that goes second, and so on.
    pub fn of(&self, matrix: &SparseRows) -> Result<Vec<u32>> {
        match self {
            Self::Colamd => ordering::colamd(matrix),
            Self::Natural => Ok(ordering::natural(matrix)),
            Self::File(file) => read_order(file, matrix.cols()),
        }
    }
}

/// If that was asked for.
pub fn write(order: &[u32], context: &Context) -> Result<()> {
    let Some(file) = context.extra_output(&OUTPUT_ORDERING) else { return Ok(()) };
    let order: Vec<i64> = order.iter().map(|&col| col.into()).collect();
    file.write_list(INDEX_TYPE, bytemuck::cast_slice(&order))
}

fn open_order(arguments: &mut Arguments<'_>, context: &Context, path: &Path) -> Result<Arc<Tensor>> {
    let mut options = input::options_of_list(arguments, path, INDEX_TYPE)?;
    // Between integers a comma can only split them.
    options.text.decimal = Some(DecimalMark::Point);
    context.open(path, options).map_err(|error| match error {
        Error::File(message) if path.extension().is_none() && !path.exists() => {
            Error::File(format!("{ORDERING}: {message}; use {COLAMD}, {NATURAL} or a file"))
        }
        error => error,
    })
}

/// A permutation that counts from 0 or from 1.
fn read_order(file: &Arc<Tensor>, cols: usize) -> Result<Vec<u32>> {
    let malformed = |problem: String| Error::file(&file.name, format_args!("not an {ORDERING}: {problem}"));
    if let Some(found) = input::misfit_of_list(file, cols as u64) {
        return Err(malformed(format!("it has {found}, and the matrix has {}", counted(cols as u64, "column"))));
    }
    let mut values = vec![0.0; cols];
    Pass::over(file).read::<f64>(0, &mut values)?;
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
