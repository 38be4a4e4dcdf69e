//! A front whose columns are zero from some row down, and what that leaves to do.

use super::{Front, TILE};
use crate::cost::{Checked, Overflow};

/// Neighbouring columns with the same count of rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct StairStep {
    pub rows: u64,
    /// The column after the step's last.
    pub end_col: u64,
}

/// For each column, how many rows start in it or before it. The counts never fall.
#[derive(Debug, Clone, Copy)]
pub enum Stair<'a> {
    Full,
    /// This many diagonals lie below the main one.
    Band(u64),
    Steps(&'a [StairStep]),
    EachColumn(&'a [u32]),
}

#[derive(Debug, Clone, Copy)]
pub struct Staircase<'a> {
    pub front: Front,
    stair: Stair<'a>,
    /// Any columns after these are full.
    stair_cols: u64,
}

impl<'a> Staircase<'a> {
    pub fn new(front: Front, stair: Stair<'a>) -> Self {
        Self { front, stair, stair_cols: front.cols }
    }

    pub fn full(front: Front) -> Self {
        Self::new(front, Stair::Full)
    }

    /// With room for this many right-hand sides.
    pub fn with_full_columns(self, count: u64) -> Self {
        Self { front: Front { cols: self.front.cols + count, ..self.front }, ..self }
    }

    /// The rows of a column that may be other than zero.
    #[inline]
    pub fn rows_of(&self, col: u64) -> u64 {
        match self.stair {
            _ if col >= self.stair_cols => self.front.rows,
            Stair::Full => self.front.rows,
            Stair::Band(below) => self.front.rows.min(below.saturating_add(col + 1)),
            Stair::Steps(steps) => steps[steps.partition_point(|step| step.end_col <= col)].rows,
            Stair::EachColumn(counts) => counts[col as usize].into(),
        }
    }

    /// For each bucket that can hold a tile, the row tile after the last that starts in it.
    pub fn bucket_ends(&self) -> impl Iterator<Item = u32> + use<'a> {
        let (staircase @ Self { front, .. }, tile) = (*self, TILE as u64);
        // Only a tile numbered k or more reaches bucket k.
        (0..front.row_tiles().min(front.col_tiles())).map(move |bucket| {
            let last_col = (front.cols - 1).min(bucket * tile + tile - 1);
            // The engine takes the count for a row's number, so a step that ends with a tile brings in the next too.
            let last_row = if front.is_small() { front.rows } else { staircase.rows_of(last_col).max(last_col) };
            front.row_tiles().min(last_row / tile + 1) as u32
        })
    }

    /// SPQR's count of the work without tiles.
    pub fn householder_flops(&self) -> Result<u64, Overflow> {
        let of_reflector = |col: u64| {
            let length = self.rows_of(col).max(col + 1) - col;
            Checked::new(length) * (Checked::new(self.front.cols - col) * 4 - 1)
        };
        (0..self.front.rows.min(self.front.cols)).map(of_reflector).sum::<Checked>().get()
    }
}
