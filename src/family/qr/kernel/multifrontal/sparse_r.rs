//! A sparse R: each front's rows as a packed trapezoid, whose columns are the front's.

use memmap2::MmapMut;

use crate::error::Result;
use crate::family::qr::estimate::sparse::FrontTree;
use crate::family::qr::kernel::Triangle;
use crate::family::qr::kernel::matrix::zeroed_memory;

/// Where a row starts among rows that lie end to end, if the first is `width` long and each is one shorter.
#[inline]
pub fn row_start(width: usize, row: usize) -> usize {
    row * width - row * row.saturating_sub(1) / 2
}

pub struct SparseR<'a> {
    tree: &'a FrontTree<'a>,
    /// Each row ends with its entries of this many right-hand sides.
    rhs_cols: usize,
    /// For each front and then for the end: the rows and the values before it.
    starts: Vec<(usize, usize)>,
    values: MmapMut,
}

impl<'a> SparseR<'a> {
    pub(super) fn zeros(tree: &'a FrontTree<'a>, rhs_cols: usize) -> Result<Self> {
        let (mut starts, mut rows, mut values) = (vec![(0, 0)], 0, 0);
        for front in tree.iter() {
            rows += front.r_rows();
            values += row_start(front.size().cols as usize + rhs_cols, front.r_rows());
            starts.push((rows, values));
        }
        Ok(Self { tree, rhs_cols, starts, values: zeroed_memory((values * size_of::<f64>()) as u64, "R")? })
    }

    pub(super) fn rows_of_each_front(&mut self) -> impl Iterator<Item = &mut [f64]> {
        let mut rest = bytemuck::cast_slice_mut(&mut self.values);
        self.starts.windows(2).map(move |ends| rest.split_off_mut(..ends[1].1 - ends[0].1).expect("they add up to this"))
    }

    /// Its columns, and its values with those of any right-hand side. Both are empty past the last front.
    fn row(&self, row: usize) -> (&[u32], &[f64]) {
        let index = self.starts.partition_point(|&(first_row, _)| first_row <= row) - 1;
        if index == self.tree.len() {
            return (&[], &[]);
        }
        let ((first_row, first_value), columns) = (self.starts[index], self.tree.columns(index));
        let (row, width) = (row - first_row, columns.len() + self.rhs_cols);
        (&columns[row..], &bytemuck::cast_slice(&self.values)[first_value + row_start(width, row)..][..width - row])
    }

    pub(super) fn last_column(&self) -> Vec<f64> {
        (0..self.tree.matrix.order.len()).map(|row| self.row(row).1.last().copied().unwrap_or(0.0)).collect()
    }
}

impl Triangle for SparseR<'_> {
    fn stored(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        let (columns, values) = self.row(row);
        columns.iter().zip(values).map(|(&col, &value)| (col as usize, value))
    }
}
