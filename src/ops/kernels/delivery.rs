//! Sends a kernel's values to `--output`, and checks them against `--compare`.

use super::compared_file::ComparedFile;
use crate::data::{self, OutputFile, TensorWriter};
use crate::error::Result;
use crate::kernel::accuracy::Accuracy;
use crate::number::Dtype;
use crate::ops::Context;
use crate::report::Record;

/// What a kernel's values are.
pub struct Results<'a> {
    pub dtype: Dtype,
    pub shape: &'a [u64],
    pub accuracy: Accuracy,
}

impl<'a> Results<'a> {
    pub fn exact(dtype: Dtype, shape: &'a [u64]) -> Self {
        Self { dtype, shape, accuracy: Accuracy::Exact }
    }
}

pub struct Delivery<'a> {
    shape: Vec<u64>,
    writer: Option<TensorWriter<'a>>,
    /// A Matrix Market file, which takes only what [`Self::send_rows`] gives.
    sparse_output: Option<&'a OutputFile>,
    compared: Option<ComparedFile>,
}

/// Whether a file's values can stand for a result's. Axes of length 1 do not count, a flat list fits any shape, and a
/// table fits any shape with its length of row.
pub fn shapes_agree(result: &[u64], file: &[u64]) -> bool {
    let [result_axes, file_axes] =
        [result, file].map(|shape| shape.iter().filter(|&&size| size != 1).collect::<Vec<_>>());
    let is_alike = result_axes.len() < 2 || file_axes.len() < 2 || result_axes == file_axes;
    data::elems_of(result) == data::elems_of(file) && (is_alike || (file.len() == 2 && file.last() == result.last()))
}

impl<'a> Delivery<'a> {
    /// Opens the file to compare with now, so that a bad path is found before the kernel runs.
    pub fn open(context: &'a Context, results: &Results<'_>) -> Result<Self> {
        let compared =
            context.compare.as_ref().map(|compare| ComparedFile::open(compare, context, results)).transpose()?;
        let sparse_output = context.output.as_deref().filter(|file| file.is_matrix_market());
        let dense_output = context.output.as_deref().filter(|file| !file.is_matrix_market());
        let writer = dense_output.map(|file| file.writer(results.dtype, results.shape)).transpose()?;
        Ok(Self { shape: results.shape.into(), writer, sparse_output, compared })
    }

    pub fn is_wanted(&self) -> bool {
        self.writer.is_some() || self.sparse_output.is_some() || self.compared.is_some()
    }

    fn comparable(&self) -> Option<&ComparedFile> {
        self.compared.as_ref().filter(|file| file.has_the_shape)
    }

    /// Takes the values from a row-major index on. Pieces may come in any order, from any thread.
    pub fn send(&self, offset: u64, values: &[u8]) -> Result<()> {
        if let Some(writer) = &self.writer {
            writer.write_at(offset, values)?;
        }
        self.comparable().map_or(Ok(()), |file| file.compare(offset, values))
    }

    /// Takes a whole matrix of doubles, as the column and value of the entries in each row. Sparse files take time
    /// for those entries only.
    pub fn send_rows<Entries: Iterator<Item = (usize, f64)>>(&self, entries: impl Fn(usize) -> Entries) -> Result<()> {
        let (rows, cols) = (self.shape[0], self.shape[1]);
        if let Some(file) = self.sparse_output {
            let of_row = |row| entries(row).map(move |(col, value)| (row, col, value));
            file.write_entries([rows, cols], || (0..rows as usize).flat_map(of_row))?;
        }
        if self.writer.is_none() && self.comparable().is_none() {
            return Ok(());
        }
        for row in 0..rows {
            let start = row * cols;
            if let Some(file) = self.comparable().filter(|file| file.is_sparse() && self.writer.is_none()) {
                let indexed = entries(row as usize).map(|(col, value)| (start + col as u64, value));
                file.compare_entries(start..start + cols, indexed);
            } else {
                let mut values = vec![0.0; cols as usize];
                entries(row as usize).for_each(|(col, value)| values[col] = value);
                self.send(start, bytemuck::cast_slice(&values))?;
            }
        }
        Ok(())
    }

    /// Completes the file, and puts the comparison in the record. `maker` gives an element's tile and worker.
    pub fn finish(self, record: &mut Record, maker: impl Fn(u64) -> Option<(u64, u64)>) -> Result<()> {
        if let Some(file) = self.compared {
            file.finish(record, maker);
        }
        self.writer.map_or(Ok(()), TensorWriter::finish)
    }
}
