//! Takes a factorized front apart: its first rows go to R, and the next are its block.

use std::ops::Range;

use super::assembly::Sources;
use super::sparse_r::{Keeping, row_start};
use crate::error::{Result, invalid};
use crate::family::qr::estimate::TILE;
use crate::family::qr::kernel::matrix::Matrix;
use crate::family::qr::kernel::residual::{Probe, Squares};
use crate::family::qr::kernel::scaling;
use crate::kernel::Stage;

pub struct Packing<'a> {
    pub sources: &'a Sources<'a>,
    pub index: usize,
    pub matrix: &'a Matrix,
}

/// Cuts rows and their memory into pieces of a tile's height. `start_of` gives a row's place in that memory.
fn pieces(
    rows: Range<usize>,
    mut memory: &mut [f64],
    start_of: impl Fn(usize) -> usize,
) -> impl Iterator<Item = (Range<usize>, &mut [f64])> {
    rows.clone().step_by(TILE).map(move |first| {
        let end = rows.end.min(first + TILE);
        (first..end, memory.split_off_mut(..start_of(end) - start_of(first)).expect("there is room for the rows"))
    })
}

impl Packing<'_> {
    /// With the right-hand sides.
    fn width(&self) -> usize {
        self.matrix.cols + self.sources.rhs.len()
    }

    /// Row after row, each from its diagonal on.
    pub fn block(&self, stage: &Stage<'_>) -> Result<Vec<f64>> {
        let (front, width, mut block) = (self.sources.tree[self.index], self.width(), Vec::new());
        let rows = front.r_rows()..front.r_rows() + front.block_rows();
        let entries = row_start(width, rows.end) - row_start(width, rows.start);
        block
            .try_reserve_exact(entries)
            .map_err(|_| invalid!("the fronts do not fit in memory; use --estimate-only"))?;
        block.resize(entries, 0.0);
        stage.for_each(pieces(rows, &mut block, |row| row_start(width, row)), |(rows, mut piece)| {
            for row in rows {
                self.matrix.copy_from_diagonal(row, piece.split_off_mut(..width - row).expect("the piece has room"));
            }
        });
        Ok(block)
    }

    /// Fills `kept` with what is wanted of the rows of R, and probes all of them.
    pub fn rows_of_r(&self, stage: &Stage<'_>, probe: &Probe, keeping: Keeping, kept: &mut [f64]) -> Result<Squares> {
        let rows = self.sources.tree[self.index].r_rows();
        let start_of = |row: usize| keeping.row_start(self.matrix.cols, row);
        let mut of_pieces = vec![Ok(Squares::default()); rows.div_ceil(TILE)];
        stage.for_each(pieces(0..rows, kept, start_of).zip(&mut of_pieces), |((rows, mut piece), squares)| {
            let mut values = vec![0.0; self.width() - rows.start];
            let of_row = |row: usize| {
                let values = &mut values[..self.width() - row];
                let columns = self.row_of_r(row, values)?;
                let kept = piece.split_off_mut(..start_of(row + 1) - start_of(row)).expect("the piece has room");
                kept.copy_from_slice(&values[..kept.len()]);
                Ok(probe.squares_of_row(columns.iter().zip(values).map(|(&col, entry)| (col as usize, *entry))))
            };
            *squares = rows.map(of_row).sum();
        });
        of_pieces.into_iter().sum()
    }

    /// Fills `values`, with any scaling undone, and gives their columns.
    fn row_of_r(&self, row: usize, values: &mut [f64]) -> Result<&[u32]> {
        let columns = &self.sources.tree.columns(self.index)[row..];
        self.matrix.copy_from_diagonal(row, values);
        if let Some(scaling) = self.sources.scaling {
            for (&col, entry) in columns.iter().zip(values) {
                let overflow = || scaling::overflow(columns[0] as usize, col as usize);
                *entry = scaling.restored(col as usize, *entry).ok_or_else(overflow)?;
            }
        }
        Ok(columns)
    }
}
