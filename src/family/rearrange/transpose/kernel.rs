//! The reference kernel of a transpose. A job is several small matrices, or a patch of a large one.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x16, u32x4, u32x16};

use super::estimate::Transpose;
use crate::error::Result;
use crate::kernel::operand::Operand;
use crate::kernel::simd::{dispatch, is_wide};
use crate::kernel::{Buffer, SimdLevel};
use crate::source::{Source, Visitor};

const JOB_ELEMS: u64 = 1 << 20;
/// A square patch is read and written in the fewest pieces.
const PATCH_SIDE: u64 = JOB_ELEMS.isqrt();
/// Rows that are finished together, so that each line of the cache is written once.
const LEAST_BAND_ROWS: usize = 64;
const BAND_BYTES: usize = 1 << 17;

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

    /// `to` starts where the first of these rows goes, and its own rows are `to_cols` long.
    fn transpose(&self, from: &[u8], cols: usize, to: &mut [u8], to_cols: usize) {
        let is_large = cols >= 16 && from.len() / cols >= 16 * self.input.dtype.bytes();
        if self.input.dtype.bytes() == size_of::<u16>() {
            let mut band = Band::<u16> { from: cast_slice(from), cols, to: cast_slice_mut(to), to_cols };
            let done = dispatch!(self.level, simd => match is_large {
                true => band.by_squares::<_, u16x16<_>, 16>(simd),
                false => band.by_squares::<_, u16x8<_>, 8>(simd),
            }, scalar => (0, 0));
            band.one_by_one(done);
        } else {
            let mut band = Band::<u32> { from: cast_slice(from), cols, to: cast_slice_mut(to), to_cols };
            let done = dispatch!(self.level, simd => match is_large && is_wide_for(simd) {
                true => band.by_squares::<_, u32x16<_>, 16>(simd),
                false => band.by_squares::<_, u32x4<_>, 4>(simd),
            }, scalar => (0, 0));
            band.one_by_one(done);
        }
    }
}

#[inline(always)]
fn is_wide_for<S: Simd>(_: S) -> bool {
    is_wide::<S>()
}

/// Some rows of a matrix, and where they go as columns.
struct Band<'a, T> {
    from: &'a [T],
    cols: usize,
    to: &'a mut [T],
    to_cols: usize,
}

impl<T: Copy> Band<'_, T> {
    /// The oracle, for all but a corner that is `done`.
    fn one_by_one(&mut self, (done_rows, done_cols): (usize, usize)) {
        for (row, values) in self.from.chunks_exact(self.cols).enumerate() {
            for (col, &value) in values.iter().enumerate().skip(if row < done_rows { done_cols } else { 0 }) {
                self.to[col * self.to_cols + row] = value;
            }
        }
    }

    /// Transposes whole squares of a vector's side, in registers. Returns the rows and columns that they cover.
    #[inline(always)]
    fn by_squares<S: Simd, V: SimdBase<S, Element = T>, const SIDE: usize>(&mut self, simd: S) -> (usize, usize) {
        let Self { from, cols, to_cols, .. } = *self;
        let (done_rows, done_cols) = (from.len() / cols / SIDE * SIDE, cols / SIDE * SIDE);
        for col in (0..done_cols).step_by(SIDE) {
            for row in (0..done_rows).step_by(SIDE) {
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
                    self.to[(col + line) * to_cols + row..][..SIDE].copy_from_slice(vector.as_slice());
                }
            }
        }
        (done_rows, done_cols)
    }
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
        let mut to = Buffer::new(job_bytes);
        // Whole lines lie together, so they go in one piece.
        let piece_bytes = |own: u64, whole: u64| if own == whole { job_bytes } else { (own * width) as usize };
        let row_bytes = (own_cols * width) as usize;
        let band_rows = (BAND_BYTES / row_bytes).max(LEAST_BAND_ROWS).next_multiple_of(LEAST_BAND_ROWS);
        // A band is several small matrices, or some rows of a larger one.
        let band_matrices = (band_rows / own_rows as usize).max(1);
        let mut buffer = Buffer::new(job_bytes.min(band_rows * row_bytes));
        for (matrix, to) in (0..).step_by(band_matrices).zip(to.chunks_mut(band_matrices * patch_bytes)) {
            for band in (0..own_rows as usize).step_by(band_rows) {
                let of_a_matrix = band_rows.min(own_rows as usize - band) * row_bytes;
                let from = &mut buffer[..to.len() / patch_bytes * of_a_matrix];
                let piece = from.len().min(piece_bytes(own_cols, cols));
                for (row, bytes) in (matrix * rows + first_row + band as u64..).zip(from.chunks_exact_mut(piece)) {
                    self.input.fill(start + row * cols + first_col, bytes)?;
                }
                for (from, to) in from.chunks_exact(of_a_matrix).zip(to.chunks_exact_mut(patch_bytes)) {
                    self.transpose(from, own_cols as usize, &mut to[band * width as usize..], own_rows as usize);
                }
            }
        }
        let mut pieces = (first_col..).zip(to.chunks_exact(piece_bytes(own_rows, rows)));
        pieces.try_for_each(|(col, bytes)| each((start + col * rows + first_row) * width, bytes))
    }
}
