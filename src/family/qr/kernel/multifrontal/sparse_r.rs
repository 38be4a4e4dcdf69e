//! A sparse R: each front's rows as a packed trapezoid, whose columns are the front's.

use memmap2::MmapMut;

use crate::error::Result;
use crate::family::qr::estimate::sparse::FrontTree;
use crate::family::qr::kernel::Triangle;
use crate::kernel::zeroed_memory;

/// Where a row starts among rows that lie end to end, if the first is `width` long and each is one shorter.
#[inline]
pub fn row_start(width: usize, row: usize) -> usize {
    row * width - row * row.saturating_sub(1) / 2
}

/// What each row of R keeps.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keeping {
    /// Its first entry alone, which is all that a record shows.
    Diagonal,
    /// All its entries, and then those of this many right-hand sides.
    Rows { rhs_cols: usize },
}

pub struct SparseR<'a> {
    tree: &'a FrontTree<'a>,
    keeping: Keeping,
    /// For each front and then for the end, the values before it.
    starts: Vec<usize>,
    /// For each row, its front and its place among that front's rows.
    rows: Vec<(u32, u32)>,
    values: MmapMut,
}

impl Keeping {
    /// Where a row starts among the kept values of a front with these columns.
    pub fn row_start(self, cols: usize, row: usize) -> usize {
        match self {
            Self::Diagonal => row,
            Self::Rows { rhs_cols } => row_start(cols + rhs_cols, row),
        }
    }
}

impl<'a> SparseR<'a> {
    pub(super) fn zeros(tree: &'a FrontTree<'a>, keeping: Keeping) -> Result<Self> {
        let (mut starts, mut rows, mut values) = (vec![0], Vec::new(), 0);
        for (index, front) in (0..).zip(tree.iter()) {
            rows.extend((0..front.r_rows() as u32).map(|row| (index, row)));
            values += keeping.row_start(front.size().cols as usize, front.r_rows());
            starts.push(values);
        }
        Ok(Self { tree, keeping, starts, rows, values: zeroed_memory((values * size_of::<f64>()) as u64, "R")? })
    }

    pub(super) fn rows_of_each_front(&mut self) -> impl Iterator<Item = &mut [f64]> {
        let mut rest = bytemuck::cast_slice_mut(&mut self.values);
        self.starts.windows(2).map(move |ends| rest.split_off_mut(..ends[1] - ends[0]).expect("they add up to this"))
    }

    /// Its columns, and the values that it keeps. Both are empty past the last front.
    #[inline]
    fn row(&self, row: usize) -> (&[u32], &[f64]) {
        let Some(&(index, row)) = self.rows.get(row) else { return (&[], &[]) };
        let (columns, row) = (self.tree.columns(index as usize), row as usize);
        let start_of = |row: usize| self.starts[index as usize] + self.keeping.row_start(columns.len(), row);
        (&columns[row..], &bytemuck::cast_slice(&self.values)[start_of(row)..start_of(row + 1)])
    }

    pub(super) fn column_from_the_end(&self, from_last: usize) -> Vec<f64> {
        (0..self.tree.matrix.order.len())
            .map(|row| self.row(row).1.iter().nth_back(from_last).copied().unwrap_or(0.0))
            .collect()
    }
}

impl Triangle for SparseR<'_> {
    fn stored(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        let (columns, values) = self.row(row);
        columns.iter().zip(values).map(|(&col, &value)| (col as usize, value))
    }
}
