//! Counts the non-zeros of a matrix in a file.

use std::collections::HashSet;
use std::sync::Arc;

use crate::data::{Pass, Tensor};
use crate::error::Result;
use crate::number::{Number, Rounding};

/// The blocks that hold a non-zero, in memory for one row of blocks at a time.
pub fn occupied_blocks<T: Number>(
    matrix: &Arc<Tensor>,
    (block_rows, block_cols): (u64, u64),
) -> Result<(u64, Rounding)> {
    let (pass, mut blocks, mut band, mut seen) = (Pass::over(matrix), 0, 0, HashSet::new());
    pass.each_nonzero::<T>(|row, col, _| {
        if (block_rows, block_cols) == (1, 1) {
            blocks += 1;
            return;
        }
        let (row, col) = (row / block_rows, col / block_cols);
        let (outer, inner) = if matrix.column_major { (col, row) } else { (row, col) };
        if std::mem::replace(&mut band, outer) != outer {
            seen = HashSet::new();
        }
        blocks += u64::from(seen.insert(inner));
    })?;
    Ok((blocks, pass.rounding()))
}
