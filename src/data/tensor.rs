//! An input's shape, and where its values are kept.

use std::any::Any;
use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::content::{Content, Spool};
use super::row_major;
use super::sparse::Entries;
use crate::error::Result;
use crate::kernel::{Buffer, SimdLevel, conversion};
use crate::note::NoteCode;
use crate::number::{Dtype, Rounding, Scalar};
use crate::words::counted;

/// Elements read at once, few enough to stay in the cache.
pub(super) const CHUNK_ELEMS: usize = 1 << 15;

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
    /// How many may wait before they are spooled.
    most_waiting: usize,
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
    /// Whether the file states its shape. In text, one column is only the usual way to write a list.
    pub states_its_shape: bool,
    /// The code and message of each thing that the user should know about how the file was read.
    pub notes: Vec<(NoteCode, String)>,
    /// Whether the file holds nothing else, such as other columns, other tensors or a header.
    pub is_whole_file: bool,
    /// The last line of text that was taken for a title or a header, in quotes.
    pub skipped_line: Option<String>,
    pub(super) storage: Storage,
    /// What has been worked out from the values, so that a sweep reads them only once.
    findings: Mutex<Vec<Box<dyn Any + Send>>>,
    /// Column-major values in the other order, once something needs that.
    row_major: OnceLock<Result<Binary>>,
}

impl Binary {
    pub fn into_tensor(self, shape: Vec<u64>) -> Tensor {
        Tensor::new(self.content.name.clone(), shape, Storage::Binary(self))
    }

    pub(super) fn read(&self, offset: u64, to: Dtype, values: &mut [u8], rounding: &mut Rounding) -> Result<()> {
        let width = self.dtype.bytes();
        if self.dtype == to && !self.big_endian {
            return self.content.fill(offset * width as u64, values);
        }
        let mut stored = Buffer::new(CHUNK_ELEMS.min(values.len() / to.bytes()) * width);
        for (offset, values) in (offset..).step_by(CHUNK_ELEMS).zip(values.chunks_mut(CHUNK_ELEMS * to.bytes())) {
            let stored = &mut stored[..values.len() / to.bytes() * width];
            self.content.fill(offset * width as u64, stored)?;
            if self.big_endian {
                stored.chunks_exact_mut(width).for_each(<[u8]>::reverse);
            }
            rounding.add(conversion::convert(SimdLevel::best(), self.dtype, stored, to, values));
        }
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
        Self { spool: Spool::new(name), waiting: Vec::new(), dtype, has_misfit: false, most_waiting: CHUNK_ELEMS }
    }

    /// For values that will be appended to others, and so are not spooled by themselves.
    pub fn kept_in_memory(self) -> Self {
        Self { most_waiting: usize::MAX, ..self }
    }

    pub fn append(&mut self, kept_in_memory: &Self) -> Result<()> {
        self.has_misfit |= kept_in_memory.has_misfit;
        self.flush()?;
        self.spool.add(bytemuck::cast_slice(&kept_in_memory.waiting))
    }

    #[inline]
    pub fn push(&mut self, value: f64) -> Result<()> {
        self.push_written(value, "")
    }

    /// `text` is what `value` was read from.
    #[inline(always)]
    pub fn push_written(&mut self, value: f64, text: &str) -> Result<()> {
        let bits = if matches!(self.dtype, Dtype::F64) { value.to_bits() } else { self.as_a_long(value, text) };
        self.waiting.push(bits);
        if self.waiting.len() == self.most_waiting { self.flush() } else { Ok(()) }
    }

    fn as_a_long(&mut self, value: f64, text: &str) -> u64 {
        let exact = text.parse().map_or(Scalar::Real(value), Scalar::Int);
        let mut bits = 0;
        self.dtype.store_nearest(exact, bytemuck::bytes_of_mut(&mut bits));
        self.has_misfit |= !self.dtype.load(bytemuck::bytes_of(&bits)).is_same(exact);
        bits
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
        Self {
            name,
            shape,
            elems,
            column_major: false,
            states_its_shape: true,
            notes: Vec::new(),
            is_whole_file: true,
            skipped_line: None,
            storage,
            findings: Mutex::default(),
            row_major: OnceLock::new(),
        }
    }

    pub(super) fn note_trailing_bytes(&mut self, bytes: u64) {
        if bytes > 0 {
            self.is_whole_file = false;
            let message = format!("{} has {} after its data, which are not read", self.name, counted(bytes, "byte"));
            self.notes.push((NoteCode::TrailingBytes, message));
        }
    }

    /// The answer that `find` gave to this question before, or else gives now.
    pub fn remembered<Question: PartialEq + Send + 'static, Answer: Clone + Send + 'static>(
        &self,
        question: Question,
        find: impl FnOnce() -> Result<Answer>,
    ) -> Result<Answer> {
        let mut findings = self.findings.lock().unwrap_or_else(PoisonError::into_inner);
        let mut known = findings.iter().filter_map(|finding| finding.downcast_ref::<(Question, Answer)>());
        if let Some((_, answer)) = known.find(|(asked, _)| *asked == question) {
            return Ok(answer.clone());
        }
        let answer = find()?;
        findings.push(Box::new((question, answer.clone())));
        Ok(answer)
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

    /// The length of a row, for a command that works along the last axis.
    pub fn row_length(&self) -> u64 {
        if self.is_a_list() && !self.states_its_shape { self.elems } else { self.shape.last().copied().unwrap_or(1) }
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

    pub(super) fn in_row_major_order<'a>(&'a self, stored: &'a Binary) -> Result<&'a Binary> {
        if !self.column_major || self.elems == 0 || self.shape.contains(&self.elems) {
            return Ok(stored);
        }
        let rewritten = self.row_major.get_or_init(|| {
            Ok(Binary { content: row_major::rewrite(&stored.content, &self.shape, stored.dtype.bytes())?, ..*stored })
        });
        rewritten.as_ref().map_err(Clone::clone)
    }
}
