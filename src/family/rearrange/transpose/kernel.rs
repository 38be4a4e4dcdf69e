//! The reference kernel of a transpose. A job is several small matrices, or a patch of a large one.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u32x4};

use super::estimate::Transpose;
use crate::error::Result;
use crate::kernel::operand::Operand;
use crate::kernel::simd::dispatch;
use crate::kernel::{Buffer, SimdLevel};
use crate::source::{Source, Visitor};

const JOB_ELEMS: u64 = 1 << 20;
/// A square patch is read and written in the fewest pieces.
const PATCH_SIDE: u64 = JOB_ELEMS.isqrt();
/// Rows that are finished together, so that each line of the cache is written once.
const BAND_ROWS: usize = 32;

pub struct Transposed {
    pub level: SimdLevel,
    pub input: Operand,
    pub work: Transpose,
}

impl Transposed {
    fn job_matrices(&self) -> u64 {
        (JOB_ELEMS / (self.work.rows * self.work.cols)).max(1)
    }

    /// Its rows and columns.
    fn patch(&self) -> (u64, u64) {
        let rows = self.work.rows.min(PATCH_SIDE.max(JOB_ELEMS / self.work.cols));
        (rows, self.work.cols.min(JOB_ELEMS / rows))
    }

    /// Down and across a matrix.
    fn patches(&self) -> (u64, u64) {
        (self.work.rows.div_ceil(self.patch().0), self.work.cols.div_ceil(self.patch().1))
    }

    fn transpose(&self, from: &[u8], to: &mut [u8], cols: usize) {
        if self.input.dtype.bytes() == size_of::<u16>() {
            let (from, to) = (cast_slice::<u8, u16>(from), cast_slice_mut(to));
            let done = dispatch!(self.level, simd => squares::<_, u16x8<_>, 8>(simd, from, to, cols), scalar => (0, 0));
            one_by_one(from, to, cols, done);
        } else {
            let (from, to) = (cast_slice::<u8, u32>(from), cast_slice_mut(to));
            let done = dispatch!(self.level, simd => squares::<_, u32x4<_>, 4>(simd, from, to, cols), scalar => (0, 0));
            one_by_one(from, to, cols, done);
        }
    }
}

/// The oracle, for all but a corner that is `done`.
fn one_by_one<T: Copy>(from: &[T], to: &mut [T], cols: usize, (done_rows, done_cols): (usize, usize)) {
    let rows = from.len() / cols;
    for row in 0..rows {
        for col in if row < done_rows { done_cols } else { 0 }..cols {
            to[col * rows + row] = from[row * cols + col];
        }
    }
}

/// Transposes whole squares of a vector's side, in registers. Returns the rows and columns that they cover.
#[inline(always)]
fn squares<S: Simd, V: SimdBase<S>, const SIDE: usize>(
    simd: S,
    from: &[V::Element],
    to: &mut [V::Element],
    cols: usize,
) -> (usize, usize) {
    let rows = from.len() / cols;
    let (done_rows, done_cols) = (rows / SIDE * SIDE, cols / SIDE * SIDE);
    for band in (0..done_rows).step_by(BAND_ROWS) {
        for col in (0..done_cols).step_by(SIDE) {
            for row in (band..done_rows.min(band + BAND_ROWS)).step_by(SIDE) {
                let mut square = [V::from_slice(simd, &from[..SIDE]); SIDE];
                for (line, vector) in square.iter_mut().enumerate() {
                    *vector = V::from_slice(simd, &from[(row + line) * cols + col..][..SIDE]);
                }
                for _round in 0..SIDE.ilog2() {
                    let before = square;
                    for line in 0..SIDE / 2 {
                        let (upper, lower) = (before[line], before[line + SIDE / 2]);
                        (square[2 * line], square[2 * line + 1]) = (upper.zip_low(lower), upper.zip_high(lower));
                    }
                }
                for (line, vector) in square.iter().enumerate() {
                    to[(col + line) * rows + row..][..SIDE].copy_from_slice(vector.as_slice());
                }
            }
        }
    }
    (done_rows, done_cols)
}

impl Source<u8> for Transposed {
    fn elems(&self) -> u64 {
        self.work.matrices * self.work.rows * self.work.cols * self.work.element.bytes()
    }

    fn jobs(&self) -> usize {
        let (down, across) = self.patches();
        (self.work.matrices.div_ceil(self.job_matrices()) * down * across) as usize
    }

    fn visit(&self, job: usize, each: &mut Visitor<'_, u8>) -> Result<()> {
        let (Transpose { matrices, rows, cols, .. }, width) = (self.work, self.work.element.bytes());
        let (job, (patch_rows, patch_cols), (down, across)) = (job as u64, self.patch(), self.patches());
        let (first_matrix, first_row, first_col) =
            (job / (down * across) * self.job_matrices(), job / across % down * patch_rows, job % across * patch_cols);
        let (own_rows, own_cols) = (patch_rows.min(rows - first_row), patch_cols.min(cols - first_col));
        let (start, patch_bytes) = (first_matrix * rows * cols, (own_rows * own_cols * width) as usize);
        let job_bytes = self.job_matrices().min(matrices - first_matrix) as usize * patch_bytes;
        let (mut from, mut to) = (Buffer::new(job_bytes), Buffer::new(job_bytes));
        // Whole lines lie together, so they go in one piece.
        let piece_bytes = |own: u64, whole: u64| if own == whole { job_bytes } else { (own * width) as usize };
        for (row, bytes) in (first_row..).zip(from.chunks_exact_mut(piece_bytes(own_cols, cols))) {
            self.input.fill(start + row * cols + first_col, bytes)?;
        }
        for (from, to) in from.chunks_exact(patch_bytes).zip(to.chunks_exact_mut(patch_bytes)) {
            self.transpose(from, to, own_cols as usize);
        }
        let mut pieces = (first_col..).zip(to.chunks_exact(piece_bytes(own_rows, rows)));
        pieces.try_for_each(|(col, bytes)| each((start + col * rows + first_row) * width, bytes))
    }
}
