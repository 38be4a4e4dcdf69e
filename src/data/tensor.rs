//! An input's values, read in pieces and converted on the way.

use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::content::{Content, View};
use super::{Dtype, Rounding, Skipped, Stored};
use crate::error::Result;
use crate::source::{Source, Visitor};

/// Elements mapped at once, which bounds the memory that a large file takes.
const WINDOW_ELEMS: u64 = 1 << 20;
/// Elements converted at once, few enough to stay in the cache.
const CHUNK_ELEMS: usize = 1 << 14;

/// A count past 64 bits stays at the largest, which every limit refuses.
pub fn elems_of(shape: &[u64]) -> u64 {
    shape.iter().copied().fold(1, u64::saturating_mul)
}

/// Values that stay in their file.
pub(super) struct Binary {
    pub content: Content,
    /// The offset of the first value.
    pub start: u64,
    pub dtype: Dtype,
    pub big_endian: bool,
}

pub(super) enum Storage {
    Binary(Binary),
    Dense(Vec<f64>),
    /// The index and value of each entry that is not zero, in order.
    Sparse(Vec<(u64, f64)>),
}

pub struct Tensor {
    /// The file, for messages.
    pub name: String,
    pub shape: Vec<u64>,
    pub elems: u64,
    /// Whether the first index varies fastest in storage.
    pub column_major: bool,
    /// Lines above the numbers of a text file.
    pub skipped: Skipped,
    storage: Storage,
    /// All of a binary file, for reading it against its order.
    whole: OnceLock<Result<View>>,
}

impl Binary {
    fn view(&self, elems: Range<u64>) -> Result<View> {
        let offset = |index: u64| self.start + index * self.dtype.bytes() as u64;
        self.content.view(offset(elems.start)..offset(elems.end))
    }

    fn decode<T: Stored>(&self, bytes: &[u8], values: &mut [T], rounding: &mut Rounding) {
        if self.big_endian {
            let mut swapped = bytes.to_vec();
            swapped.chunks_exact_mut(self.dtype.bytes()).for_each(<[u8]>::reverse);
            self.dtype.decode(&swapped, values, rounding);
        } else {
            self.dtype.decode(bytes, values, rounding);
        }
    }

    /// Refuses a shape that the file does not hold.
    pub fn into_tensor(self, shape: Vec<u64>) -> Result<Tensor> {
        let elems = elems_of(&shape);
        self.content.require(u128::from(self.start) + u128::from(elems) * self.dtype.bytes() as u128)?;
        Ok(Tensor::new(self.content.name.clone(), shape, Storage::Binary(self)))
    }
}

impl Tensor {
    pub(super) fn new(name: String, shape: Vec<u64>, storage: Storage) -> Self {
        let elems = elems_of(&shape);
        Self { name, shape, elems, column_major: false, skipped: Skipped::default(), storage, whole: OnceLock::new() }
    }

    pub fn holds_halves(&self) -> bool {
        matches!(self.storage, Storage::Binary(Binary { dtype: Dtype::F16, .. }))
    }

    /// Whether the file lists only the entries that are not zero.
    pub fn is_sparse(&self) -> bool {
        matches!(self.storage, Storage::Sparse(_))
    }

    /// Rows and columns, for a rank up to 2. A lower rank is a column.
    pub fn matrix_size(&self) -> Option<(u64, u64)> {
        match self.shape[..] {
            [] | [_] => Some((self.elems, 1)),
            [rows, cols] => Some((rows, cols)),
            _ => None,
        }
    }

    /// Where the element with this row-major index is stored.
    fn stored_index(&self, mut index: u64) -> u64 {
        if !self.column_major {
            return index;
        }
        self.shape.iter().rev().fold(0, |stored, &size| {
            let coordinate = index % size;
            index /= size;
            stored * size + coordinate
        })
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader { tensor: self, rounding: Mutex::default() }
    }
}

/// One pass over a tensor. As a [`Source`] it gives the values in the order of storage.
pub struct Reader<'a> {
    tensor: &'a Tensor,
    rounding: Mutex<Rounding>,
}

impl Reader<'_> {
    /// What conversion has done to the values read so far.
    pub fn rounding(&self) -> Rounding {
        *self.rounding.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn converting(&self, convert: impl FnOnce(&mut Rounding)) {
        let mut rounding = Rounding::default();
        convert(&mut rounding);
        self.rounding.lock().unwrap_or_else(PoisonError::into_inner).add(rounding);
    }

    /// The values from a row-major index on.
    pub fn read<T: Stored>(&self, offset: u64, values: &mut [T]) -> Result<()> {
        self.read_in_order(offset, values, self.tensor.column_major)
    }

    fn read_in_order<T: Stored>(&self, offset: u64, values: &mut [T], transposing: bool) -> Result<()> {
        let tensor = self.tensor;
        let indices = offset..offset + values.len() as u64;
        let stored = indices.clone().map(|index| if transposing { tensor.stored_index(index) } else { index } as usize);
        match &tensor.storage {
            Storage::Binary(binary) if transposing => {
                let whole = tensor.whole.get_or_init(|| binary.view(0..tensor.elems)).as_ref().map_err(Clone::clone)?;
                let width = binary.dtype.bytes();
                let gathered: Vec<u8> = stored.flat_map(|index| &whole[index * width..][..width]).copied().collect();
                self.converting(|rounding| binary.decode(&gathered, values, rounding));
            }
            Storage::Binary(binary) => {
                let bytes = binary.view(indices)?;
                self.converting(|rounding| binary.decode(&bytes, values, rounding));
            }
            Storage::Dense(all) => {
                self.converting(|rounding| {
                    stored.zip(values).for_each(|(index, value)| *value = rounding.convert(all[index]))
                });
            }
            Storage::Sparse(entries) => self.converting(|rounding| {
                values.fill(T::zeroed());
                let later = &entries[entries.partition_point(|&(index, _)| index < offset)..];
                for &(index, value) in later.iter().take_while(|(index, _)| indices.contains(index)) {
                    values[(index - offset) as usize] = rounding.convert(value);
                }
            }),
        }
        Ok(())
    }

    /// The row, column and value of each entry of a matrix that is not zero as a `T`, in the order of storage.
    /// A sparse file takes time for its entries only.
    pub fn each_nonzero<T: Stored>(&self, mut each: impl FnMut(u64, u64, T)) -> Result<()> {
        let (rows, cols) = self.tensor.matrix_size().unwrap_or((self.tensor.elems, 1));
        let mut entry = |index: u64, value: T| match (value != T::zeroed(), self.tensor.column_major) {
            (true, true) => each(index % rows, index / rows, value),
            (true, false) => each(index / cols, index % cols, value),
            (false, _) => {}
        };
        if let Storage::Sparse(entries) = &self.tensor.storage {
            self.converting(|rounding| {
                entries.iter().for_each(|&(index, value)| entry(index, rounding.convert(value)))
            });
            return Ok(());
        }
        (0..Source::<T>::jobs(self)).try_for_each(|job| {
            self.visit(job, &mut |offset, values: &[T]| {
                (offset..).zip(values).for_each(|(index, &value)| entry(index, value));
                Ok(())
            })
        })
    }
}

impl<T: Stored> Source<T> for Reader<'_> {
    fn elems(&self) -> u64 {
        self.tensor.elems
    }

    fn jobs(&self) -> usize {
        self.tensor.elems.div_ceil(WINDOW_ELEMS) as usize
    }

    fn visit(&self, job: usize, each: &mut Visitor<'_, T>) -> Result<()> {
        let start = job as u64 * WINDOW_ELEMS;
        let window = start..self.tensor.elems.min(start + WINDOW_ELEMS);
        let mapped = match &self.tensor.storage {
            Storage::Binary(binary) => Some((binary, binary.view(window.clone())?)),
            Storage::Dense(_) | Storage::Sparse(_) => None,
        };
        if let Some((Binary { dtype, big_endian: false, .. }, bytes)) = &mapped
            && *dtype == T::DTYPE
            && let Ok(values) = bytemuck::try_cast_slice(bytes)
        {
            return each(start, values);
        }
        let mut buffer = vec![T::zeroed(); CHUNK_ELEMS.min((window.end - start) as usize)];
        for offset in window.clone().step_by(CHUNK_ELEMS) {
            let values = &mut buffer[..CHUNK_ELEMS.min((window.end - offset) as usize)];
            if let Some((binary, bytes)) = &mapped {
                let bytes =
                    &bytes[(offset - start) as usize * binary.dtype.bytes()..][..values.len() * binary.dtype.bytes()];
                self.converting(|rounding| binary.decode(bytes, values, rounding));
            } else {
                self.read_in_order(offset, values, false)?;
            }
            each(offset, values)?;
        }
        Ok(())
    }
}
