//! A sparse matrix by rows, as it is read and in the order in which it is factorized.

use std::ops::Range;

use super::groups::Groups;
use crate::family::qr::estimate::Front;
use crate::kernel::Engine;

const LEAST_ENTRIES_FOR_THREADS: usize = 1 << 16;

/// The rows that have an entry. The others take no memory, and no part in any front.
pub struct SparseRows {
    /// With the empty rows.
    pub size: Front,
    /// Each row's number in the matrix.
    pub numbers: Vec<u64>,
    pub(super) columns: Groups,
    pub values: Vec<f64>,
}

impl SparseRows {
    pub fn with_capacity(size: Front, rows: usize, entries: usize) -> Self {
        let columns = Groups::with_capacity(rows, entries);
        Self { size, numbers: Vec::with_capacity(rows), columns, values: Vec::with_capacity(entries) }
    }

    /// The entries of a row must come together.
    #[inline]
    pub fn push(&mut self, row: u64, col: u32, value: f64) {
        if self.numbers.last() != Some(&row) {
            self.numbers.push(row);
            self.columns.starts.push(0);
        }
        self.columns.members.push(col);
        self.values.push(value);
        self.columns.starts[self.numbers.len()] = self.values.len() as u32;
    }

    pub fn cols(&self) -> usize {
        self.size.cols as usize
    }

    /// The column and value of each entry, for an index into [`Self::numbers`].
    #[inline]
    pub fn entries(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        let values = &self.values[self.columns.span(row..row + 1)];
        self.columns[row].iter().zip(values).map(|(&col, &value)| (col as usize, value))
    }

    /// `order` has the column that goes first, then the one that goes second, and so on.
    pub fn ordered(self, order: Vec<u32>, engine: &Engine) -> OrderedRows {
        let mut places = vec![0; order.len()];
        for (place, &col) in (0..).zip(&order) {
            places[col as usize] = place;
        }
        let leftmost = |row: usize| self.columns[row].iter().map(|&col| places[col as usize]).min().unwrap_or(0);
        let leftmost: Vec<u32> = (0..self.numbers.len()).map(leftmost).collect();
        let by_leftmost = Groups::deal(self.cols(), leftmost.iter().copied().zip(0..));
        let old_rows = by_leftmost.members.iter().map(|&row| row as usize);
        let gather_columns = || {
            let mut columns = Groups::with_capacity(self.numbers.len(), self.values.len());
            for row in old_rows.clone() {
                columns.members.extend(self.columns[row].iter().map(|&col| places[col as usize]));
                columns.starts.push(columns.members.len() as u32);
            }
            columns
        };
        let gather_numbers_and_values = || {
            let mut values = Vec::with_capacity(self.values.len());
            old_rows
                .clone()
                .for_each(|row| values.extend(self.values[self.columns.span(row..row + 1)].iter().copied()));
            (old_rows.clone().map(|row| self.numbers[row]).collect(), values)
        };
        let is_large = self.values.len() >= LEAST_ENTRIES_FOR_THREADS;
        let (columns, (numbers, values)) = engine.join(is_large, gather_columns, gather_numbers_and_values);
        let rows = Self { size: self.size, numbers, columns, values };
        OrderedRows { rows, order, first_rows: by_leftmost.starts }
    }
}

/// A matrix with its columns renumbered by an ordering, and its rows sorted by their leftmost entries.
pub struct OrderedRows {
    pub rows: SparseRows,
    /// For each column, its number before the ordering.
    pub order: Vec<u32>,
    /// For each column and then for the end, how many rows start before it.
    first_rows: Vec<u32>,
}

impl OrderedRows {
    /// With the row and the column that it had before the ordering.
    pub fn first_non_finite(&self) -> Option<(u64, u64, f64)> {
        let entry = self.rows.values.iter().position(|value| !value.is_finite())?;
        let row = self.rows.columns.starts.partition_point(|&start| start as usize <= entry) - 1;
        let col = self.order[self.rows.columns.members[entry] as usize];
        Some((self.rows.numbers[row], col.into(), self.rows.values[entry]))
    }

    #[inline]
    pub fn rows_starting_in(&self, cols: Range<usize>) -> Range<usize> {
        self.first_rows[cols.start] as usize..self.first_rows[cols.end] as usize
    }

    /// The column of every entry of the rows that start in some columns.
    #[inline]
    pub(super) fn columns_of_rows_starting_in(&self, cols: Range<usize>) -> &[u32] {
        &self.rows.columns.members[self.rows.columns.span(self.rows_starting_in(cols))]
    }

    pub(super) fn entries_starting_in(&self, cols: Range<usize>) -> usize {
        self.columns_of_rows_starting_in(cols).len()
    }
}
