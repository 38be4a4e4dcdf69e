//! An input's values, read in pieces and converted on the way.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::content::{Content, Spool};
use super::row_major;
use super::sparse::Entries;
use crate::error::Result;
use crate::number::{Dtype, Number, Rounding, Scalar};
use crate::source::{Source, Visitor};
use crate::words::counted;

/// Elements that a thread takes at once.
const JOB_ELEMS: u64 = 1 << 20;
/// Elements read at once, few enough to stay in the cache.
const CHUNK_ELEMS: usize = 1 << 15;

/// A count past 64 bits stays at the largest, which every limit refuses.
pub fn elems_of(shape: &[u64]) -> u64 {
    shape.iter().copied().fold(1, u64::saturating_mul)
}

/// Values that stay in their file.
pub(super) struct Binary {
    /// The values and nothing else.
    pub content: Content,
    pub dtype: Dtype,
    pub big_endian: bool,
}

/// Numbers parsed from text, on their way to a [`Binary`].
pub(super) struct Parsed {
    spool: Spool,
    /// The bits of values of `dtype`.
    waiting: Vec<u64>,
    dtype: Dtype,
    /// Whether a value was not one of the integer type, so that the text must be read again as doubles.
    pub has_misfit: bool,
}

pub(super) enum Storage {
    Binary(Binary),
    Sparse(Entries),
}

pub struct Tensor {
    /// The file, for messages.
    pub name: String,
    pub shape: Vec<u64>,
    pub elems: u64,
    /// Whether the first index varies fastest in storage.
    pub column_major: bool,
    /// The code and message of each thing that the user should know about how the file was read.
    pub notes: Vec<(&'static str, String)>,
    storage: Storage,
    /// Column-major values in the other order, once something needs that.
    row_major: OnceLock<Result<Binary>>,
}

impl Binary {
    pub fn into_tensor(self, shape: Vec<u64>) -> Tensor {
        Tensor::new(self.content.name.clone(), shape, Storage::Binary(self))
    }

    fn read(&self, offset: u64, to: Dtype, values: &mut [u8], rounding: &mut Rounding) -> Result<()> {
        let width = self.dtype.bytes();
        if self.dtype == to && !self.big_endian {
            return self.content.fill(offset * width as u64, values);
        }
        let mut bytes = vec![0; values.len() / to.bytes() * width];
        self.content.fill(offset * width as u64, &mut bytes)?;
        if self.big_endian {
            bytes.chunks_exact_mut(width).for_each(<[u8]>::reverse);
        }
        rounding.convert(self.dtype, &bytes, to, values);
        Ok(())
    }
}

impl Parsed {
    pub fn new(name: &str) -> Self {
        Self::for_type(name, None)
    }

    /// Values are kept as doubles, unless they are wanted as 64-bit integers, which a double cannot hold.
    pub fn for_type(name: &str, wanted: Option<Dtype>) -> Self {
        let dtype =
            wanted.filter(|dtype| dtype.is_integer() && dtype.bytes() == size_of::<u64>()).unwrap_or(Dtype::F64);
        Self { spool: Spool::new(name), waiting: Vec::new(), dtype, has_misfit: false }
    }

    #[inline]
    pub fn push(&mut self, value: f64) -> Result<()> {
        self.push_written(value, "")
    }

    /// `text` is what `value` was read from.
    #[inline]
    pub fn push_written(&mut self, value: f64, text: &str) -> Result<()> {
        let mut bits = value.to_bits();
        if self.dtype != Dtype::F64 {
            let exact = text.parse().map_or(Scalar::Real(value), Scalar::Int);
            self.dtype.store_nearest(exact, bytemuck::bytes_of_mut(&mut bits));
            self.has_misfit |= !self.dtype.load(bytemuck::bytes_of(&bits)).is_same(exact);
        }
        self.waiting.push(bits);
        if self.waiting.len() == CHUNK_ELEMS { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        self.spool.add(bytemuck::cast_slice(&self.waiting))?;
        self.waiting.clear();
        Ok(())
    }

    pub fn count(&self) -> u64 {
        self.spool.length() / size_of::<f64>() as u64 + self.waiting.len() as u64
    }

    pub fn into_tensor(mut self, shape: Vec<u64>) -> Result<Tensor> {
        self.flush()?;
        Ok(Binary { content: self.spool.into_content(), dtype: self.dtype, big_endian: false }.into_tensor(shape))
    }
}

impl Tensor {
    pub(super) fn new(name: String, shape: Vec<u64>, storage: Storage) -> Self {
        let elems = elems_of(&shape);
        Self { name, shape, elems, column_major: false, notes: Vec::new(), storage, row_major: OnceLock::new() }
    }

    pub(super) fn note_trailing_bytes(&mut self, bytes: u64) {
        if bytes > 0 {
            let message = format!("{} has {} after its data, which are not read", self.name, counted(bytes, "byte"));
            self.notes.push(("trailing-bytes", message));
        }
    }

    /// The type that the values are held in.
    pub fn dtype(&self) -> Dtype {
        if let Storage::Binary(binary) = &self.storage { binary.dtype } else { Dtype::F64 }
    }

    /// Whether the file lists only the entries that are not zero.
    pub fn is_sparse(&self) -> bool {
        matches!(self.storage, Storage::Sparse(_))
    }

    /// Whether at most one axis has other than one value.
    pub fn is_a_list(&self) -> bool {
        self.elems == 0 || self.shape.iter().filter(|&&size| size != 1).count() <= 1
    }

    /// The index and value of a sparse file's entries in a range of row-major indices. Any other file has none.
    pub fn sparse_entries(&self, indices: Range<u64>) -> impl Iterator<Item = (u64, f64)> {
        let entries = if let Storage::Sparse(entries) = &self.storage { Some(entries) } else { None };
        entries.map(|entries| entries.within(indices)).into_iter().flatten()
    }

    /// Rows and columns, for a rank up to 2. A lower rank is a column.
    pub fn matrix_size(&self) -> Option<(u64, u64)> {
        match self.shape[..] {
            [] | [_] => Some((self.elems, 1)),
            [rows, cols] => Some((rows, cols)),
            _ => None,
        }
    }

    fn in_row_major_order<'a>(&'a self, stored: &'a Binary) -> Result<&'a Binary> {
        if !self.column_major || self.elems == 0 || self.shape.contains(&self.elems) {
            return Ok(stored);
        }
        let rewritten = self.row_major.get_or_init(|| {
            Ok(Binary { content: row_major::rewrite(&stored.content, &self.shape, stored.dtype.bytes())?, ..*stored })
        });
        rewritten.as_ref().map_err(Clone::clone)
    }
}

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
        let mut buffer = vec![T::zeroed(); self.tensor.elems.min(CHUNK_ELEMS as u64) as usize];
        for offset in (0..self.tensor.elems).step_by(CHUNK_ELEMS) {
            let values = &mut buffer[..(self.tensor.elems - offset).min(CHUNK_ELEMS as u64) as usize];
            read(self, T::DTYPE, offset, bytemuck::cast_slice_mut(values))?;
            (offset..).zip(values).for_each(|(index, value)| entry(index, *value));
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
        let end = self.tensor.elems.min(start + JOB_ELEMS);
        let mut buffer = vec![T::zeroed(); CHUNK_ELEMS.min((end - start) as usize)];
        for offset in (start..end).step_by(CHUNK_ELEMS) {
            let values = &mut buffer[..CHUNK_ELEMS.min((end - offset) as usize)];
            self.read_as_stored(T::DTYPE, offset, bytemuck::cast_slice_mut(values))?;
            each(offset, values)?;
        }
        Ok(())
    }
}
