//! Sends a kernel's values to `--output`, and checks them against `--compare`.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use crate::data::{self, DecimalMark, OutputFile, Pass, ReadOptions, TensorWriter};
use crate::error::Result;
use crate::kernel::Buffer;
use crate::kernel::compare::{Difference, Differences, Tolerance};
use crate::number::{Dtype, Scalar};
use crate::ops::params::input;
use crate::ops::{Compare, Context};
use crate::param::Real;
use crate::report::{Comparison, Mismatch, Record};

pub struct Delivery<'a> {
    dtype: Dtype,
    shape: Vec<u64>,
    writer: Option<TensorWriter<'a>>,
    /// A Matrix Market file, which takes only what [`Self::send_rows`] gives.
    sparse_output: Option<&'a OutputFile>,
    reference: Option<Reference>,
}

/// The file of `--compare`.
struct Reference {
    pass: Pass,
    fits: bool,
    tolerance: Tolerance,
    differences: Mutex<Differences>,
}

/// Whether a file's values can stand for a result's. Axes of length 1 do not count, a flat list fits any shape, and a
/// table fits any shape with its length of row.
pub fn shapes_agree(result: &[u64], file: &[u64]) -> bool {
    let [result_axes, file_axes] =
        [result, file].map(|shape| shape.iter().filter(|&&size| size != 1).collect::<Vec<_>>());
    let is_alike = result_axes.len() < 2 || file_axes.len() < 2 || result_axes == file_axes;
    data::elems_of(result) == data::elems_of(file) && (is_alike || (file.len() == 2 && file.last() == result.last()))
}

impl Reference {
    fn open(compare: &Compare, context: &Context, dtype: Dtype, shape: &[u64]) -> Result<Self> {
        let mut options = ReadOptions { wanted_type: Some(dtype), ..compare.options.clone() };
        options.text.all_columns = shape.len() > 1;
        // Between integers a comma can only split them.
        options.text.decimal =
            options.text.decimal.or((dtype.is_integer() && shape.len() > 1).then_some(DecimalMark::Point));
        let file = context.open(&compare.path, options)?;
        let fits = shapes_agree(shape, &file.shape);
        Ok(Self { pass: Pass::over(&file), fits, tolerance: compare.tolerance, differences: Mutex::default() })
    }

    fn compare(&self, dtype: Dtype, offset: u64, values: &[u8]) -> Result<()> {
        // Rounding the file's 1.5 to an integer could hide a difference.
        let found_type = if dtype.is_integer() { self.pass.tensor.dtype() } else { dtype };
        let mut found = Buffer::new(values.len() / dtype.bytes() * found_type.bytes());
        self.pass.read_as(found_type, offset, &mut found)?;
        if found_type != dtype || *found != *values {
            self.add(Differences::between(offset, dtype.values(values), found_type.values(&found), self.tolerance));
        }
        Ok(())
    }

    /// For a sparse file: looks only where it or the kernel has an entry among these row-major indices.
    fn compare_entries(&self, indices: Range<u64>, entries: impl Iterator<Item = (u64, f64)>) {
        let found = self.pass.tensor.sparse_entries(indices).map(|(index, found)| (index, 0.0, found));
        let mut both: Vec<_> = entries.map(|(index, expected)| (index, expected, 0.0)).chain(found).collect();
        both.sort_by_key(|&(index, ..)| index);
        let at_one_index = |pair: &[(u64, f64, f64)]| {
            let [expected, found] =
                [pair[0].1, pair[pair.len() - 1].2].map(|value| std::iter::once(Scalar::Real(value)));
            Differences::between(pair[0].0, expected, found, self.tolerance)
        };
        self.add(
            both.chunk_by(|one, other| one.0 == other.0)
                .map(at_one_index)
                .fold(Differences::default(), Differences::merge),
        );
    }

    fn add(&self, differences: Differences) {
        let mut so_far = self.differences.lock().unwrap_or_else(PoisonError::into_inner);
        *so_far = so_far.merge(differences);
    }
}

impl<'a> Delivery<'a> {
    /// Opens the file to compare with now, so that a bad path is found before the kernel runs.
    pub fn open(context: &'a Context, dtype: Dtype, shape: &[u64]) -> Result<Self> {
        let reference =
            context.compare.as_ref().map(|compare| Reference::open(compare, context, dtype, shape)).transpose()?;
        let sparse_output = context.output.as_deref().filter(|file| file.is_matrix_market());
        let dense_output = context.output.as_deref().filter(|_| sparse_output.is_none());
        let writer = dense_output.map(|file| file.writer(dtype, shape)).transpose()?;
        Ok(Self { dtype, shape: shape.into(), writer, sparse_output, reference })
    }

    pub fn is_wanted(&self) -> bool {
        self.writer.is_some() || self.sparse_output.is_some() || self.reference.is_some()
    }

    /// Takes the values from a row-major index on. Pieces may come in any order, from any thread.
    pub fn send(&self, offset: u64, values: &[u8]) -> Result<()> {
        if let Some(writer) = &self.writer {
            writer.write_at(offset, values)?;
        }
        self.reference
            .iter()
            .filter(|reference| reference.fits)
            .try_for_each(|reference| reference.compare(self.dtype, offset, values))
    }

    /// Takes a whole matrix of doubles, as the column and value of the entries in each row. Sparse files take time
    /// for those entries only.
    pub fn send_rows<Entries: Iterator<Item = (usize, f64)>>(&self, entries: impl Fn(usize) -> Entries) -> Result<()> {
        let (rows, cols) = (self.shape[0], self.shape[1]);
        if let Some(file) = self.sparse_output {
            let of_row = |row| entries(row).map(move |(col, value)| (row, col, value));
            file.write_entries([rows, cols], || (0..rows as usize).flat_map(of_row))?;
        }
        let reference = self.reference.as_ref().filter(|reference| reference.fits);
        let sparse_reference = reference.filter(|reference| reference.pass.tensor.is_sparse());
        for row in (0..rows).take_while(|_| self.writer.is_some() || reference.is_some()) {
            let start = row * cols;
            if let Some(reference) = sparse_reference.filter(|_| self.writer.is_none()) {
                let indexed = entries(row as usize).map(|(col, value)| (start + col as u64, value));
                reference.compare_entries(start..start + cols, indexed);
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
        if let Some(Reference { pass, fits, differences, .. }) = self.reference {
            let (file, differences) = (&pass.tensor, differences.into_inner().unwrap_or_else(PoisonError::into_inner));
            input::note_reading(record, Some(file));
            input::note_rounding(
                record,
                pass.rounding(),
                &format!("{} to the kernel's type, to compare it,", file.name),
            );
            let mismatch = |Difference { index, reference, found }| {
                let (tile, worker) = maker(index).unzip();
                Mismatch { index, expected: reference.into(), found: found.into(), tile, worker }
            };
            record.compare = Some(Comparison {
                passed: fits && differences.count == 0,
                elems: data::elems_of(&self.shape),
                file_elems: file.elems,
                differing: fits.then_some(differences.count),
                first: differences.first.map(mismatch),
                worst: differences.worst.map(mismatch),
                largest_ulps: differences
                    .worst
                    .map(|worst| Real(differences.largest_error / self.dtype.ulp_at(worst.reference.to_f64()))),
                largest_error: fits.then_some(Real(differences.largest_error)),
                shape: self.shape,
                file_shape: file.shape.clone(),
            });
        }
        self.writer.map_or(Ok(()), TensorWriter::finish)
    }
}
