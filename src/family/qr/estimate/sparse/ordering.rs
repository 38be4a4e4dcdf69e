//! COLAMD, with the settings that give SPQR's default order of the columns.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::sparse::SymbolicSparseColMatRef;
use faer::sparse::linalg::colamd;

use super::SparseRows;
use crate::error::{Result, invalid};

/// A column with more entries than this, times the root of the matrix's shorter side, goes last.
const DENSE_COLUMN: f64 = 10.0;
/// faer's word for keeping every row but a full one.
const NO_DENSE_ROWS: f64 = -1.0;

pub fn natural(matrix: &SparseRows) -> Vec<u32> {
    (0..matrix.cols() as u32).collect()
}

/// COLAMD's order, and then a postorder of its column tree.
pub fn colamd(matrix: &SparseRows) -> Result<Vec<u32>> {
    let (rows, cols, entries) = (matrix.numbers.len(), matrix.cols(), matrix.values.len());
    if entries == 0 {
        return Ok(natural(matrix));
    }
    // faer wants the bound as a share of the shorter side that it sees, which is without the empty rows.
    let dense_entries = (DENSE_COLUMN * (matrix.size.rows.min(matrix.size.cols) as f64).sqrt()).floor();
    let dense_col = (dense_entries + 0.5) / rows.min(cols) as f64;
    let control = colamd::Control { dense_row: NO_DENSE_ROWS, dense_col, aggressive: true };

    let by_column = matrix.columns.transposed(cols);
    let pattern = SymbolicSparseColMatRef::new_checked(rows, cols, &by_column.starts, None, &by_column.members);
    let failed = |problem: String| invalid!("--ordering: COLAMD failed ({problem}); give another ordering");
    let mut scratch = MemBuffer::try_new(colamd::order_scratch::<u32>(rows, cols, entries))
        .map_err(|_| failed("there is not enough memory".into()))?;
    let (mut order, mut inverse) = (vec![0; cols], vec![0; cols]);
    colamd::order(&mut order, &mut inverse, pattern, control, MemStack::new(&mut scratch))
        .map_err(|error| failed(error.to_string()))?;
    Ok(order)
}
