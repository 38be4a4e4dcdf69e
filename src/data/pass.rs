//! Reads a tensor's values in pieces, and converts them on the way.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::tensor::{CHUNK_ELEMS, Storage, Tensor};
use crate::error::Result;
use crate::number::{Dtype, Number, Rounding, Scalar};
use crate::source::{Source, Visitor};

/// Elements that a thread takes at once.
const JOB_ELEMS: u64 = 1 << 20;

/// One pass over a tensor. As a [`Source`] it gives the values in the order of storage.
pub struct Pass {
    pub tensor: Arc<Tensor>,
    rounding: Mutex<Rounding>,
}

impl Pass {
    pub fn over(tensor: &Arc<Tensor>) -> Self {
        Self { tensor: Arc::clone(tensor), rounding: Mutex::default() }
    }

    /// What conversion has done to the values read so far.
    pub fn rounding(&self) -> Rounding {
        *self.rounding.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn converting<R>(&self, convert: impl FnOnce(&mut Rounding) -> R) -> R {
        let mut rounding = Rounding::default();
        let result = convert(&mut rounding);
        self.rounding.lock().unwrap_or_else(PoisonError::into_inner).add(rounding);
        result
    }

    /// The values from a row-major index on.
    pub fn read<T: Number>(&self, offset: u64, values: &mut [T]) -> Result<()> {
        self.read_as(T::DTYPE, offset, bytemuck::cast_slice_mut(values))
    }

    /// As [`Self::read`], into bytes that are aligned for the type.
    pub fn read_as(&self, to: Dtype, offset: u64, values: &mut [u8]) -> Result<()> {
        match &self.tensor.storage {
            Storage::Binary(stored) => {
                let binary = self.tensor.in_row_major_order(stored)?;
                self.converting(|rounding| binary.read(offset, to, values, rounding))
            }
            Storage::Sparse(_) => self.read_as_stored(to, offset, values),
        }
    }

    /// The values from an index in the order of storage on.
    pub fn read_as_stored(&self, to: Dtype, offset: u64, values: &mut [u8]) -> Result<()> {
        self.converting(|rounding| match &self.tensor.storage {
            Storage::Binary(binary) => binary.read(offset, to, values, rounding),
            Storage::Sparse(entries) => {
                let width = to.bytes();
                values.fill(0);
                for (index, value) in entries.within(offset..offset + (values.len() / width) as u64) {
                    rounding.store(Scalar::Real(value), to, &mut values[(index - offset) as usize * width..][..width]);
                }
                Ok(())
            }
        })
    }

    /// The row, column and value of each entry of a matrix that is not zero as a `T`, in the order of storage.
    /// A sparse file takes time for its entries only.
    pub fn each_nonzero<T: Number>(&self, each: impl FnMut(u64, u64, T)) -> Result<()> {
        self.each_nonzero_in_order(self.tensor.column_major, each)
    }

    /// As [`Self::each_nonzero`], in row-major order.
    pub fn each_nonzero_by_row<T: Number>(&self, each: impl FnMut(u64, u64, T)) -> Result<()> {
        self.each_nonzero_in_order(false, each)
    }

    fn each_nonzero_in_order<T: Number>(&self, column_major: bool, mut each: impl FnMut(u64, u64, T)) -> Result<()> {
        let (rows, cols) = self.tensor.matrix_size().unwrap_or((self.tensor.elems, 1));
        let (line_length, mut line, mut line_start) = (if column_major { rows } else { cols }, 0, 0);
        let mut entry = |index: u64, value: T| {
            // Dividing is slow, and needed only at a new row or column.
            if index - line_start >= line_length {
                line = index / line_length;
                line_start = line * line_length;
            }
            match (value != T::zeroed(), column_major) {
                (true, true) => each(index - line_start, line, value),
                (true, false) => each(line, index - line_start, value),
                (false, _) => {}
            }
        };
        if let Storage::Sparse(entries) = &self.tensor.storage {
            self.converting(|rounding| {
                entries.within(0..self.tensor.elems).for_each(|(index, value)| entry(index, rounding.nearest(value)));
            });
            return Ok(());
        }
        let read = if column_major { Self::read_as_stored } else { Self::read_as };
        self.each_chunk(0..self.tensor.elems, read, |offset, values: &[T]| {
            (offset..).zip(values).for_each(|(index, &value)| entry(index, value));
            Ok(())
        })
    }

    /// Shows `each` the values at some indices, in the order that `read` counts them in.
    fn each_chunk<T: Number>(
        &self,
        Range { start, end }: Range<u64>,
        read: fn(&Self, Dtype, u64, &mut [u8]) -> Result<()>,
        mut each: impl FnMut(u64, &[T]) -> Result<()>,
    ) -> Result<()> {
        let length_from = |offset: u64| (end - offset).min(CHUNK_ELEMS as u64) as usize;
        let mut buffer = vec![T::zeroed(); length_from(start)];
        for offset in (start..end).step_by(CHUNK_ELEMS) {
            let values = &mut buffer[..length_from(offset)];
            read(self, T::DTYPE, offset, bytemuck::cast_slice_mut(values))?;
            each(offset, values)?;
        }
        Ok(())
    }
}

impl<T: Number> Source<T> for Pass {
    fn elems(&self) -> u64 {
        self.tensor.elems
    }

    fn jobs(&self) -> usize {
        self.tensor.elems.div_ceil(JOB_ELEMS) as usize
    }

    fn visit(&self, job: usize, each: &mut Visitor<'_, T>) -> Result<()> {
        let start = job as u64 * JOB_ELEMS;
        self.each_chunk(start..self.tensor.elems.min(start + JOB_ELEMS), Self::read_as_stored, each)
    }
}
