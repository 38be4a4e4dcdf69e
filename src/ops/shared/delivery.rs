//! Sends a kernel's values to `--output`, and checks them against `--compare`.

use crate::data::{self, ReadOptions, Stored, Tensor, TensorWriter};
use crate::error::Result;
use crate::kernel::compare::{Differences, Tolerance};
use crate::ops::Context;
use crate::param::Real;
use crate::report::{Comparison, Mismatch, Record};

pub struct Delivery<T> {
    elems: u64,
    writer: Option<TensorWriter<T>>,
    compared: Option<(Tensor, Tolerance)>,
}

impl<T: Stored> Delivery<T> {
    /// Opens both files, so that a bad path is found before the kernel runs.
    pub fn open(context: &Context, shape: &[u64]) -> Result<Self> {
        let compared = context.compare.as_ref().map(|compare| {
            let options =
                ReadOptions { raw_type: Some(T::DTYPE), as_matrix: shape.len() > 1, ..compare.options.clone() };
            data::open(&compare.path, &options).map(|tensor| (tensor, compare.tolerance))
        });
        let compared = compared.transpose()?;
        let writer = context.output.as_ref().map(|path| TensorWriter::create(path, shape)).transpose()?;
        Ok(Self { elems: data::elems_of(shape), writer, compared })
    }

    pub fn is_wanted(&self) -> bool {
        self.writer.is_some() || self.compared.is_some()
    }

    /// Takes the values from a row-major index on. Pieces may come in any order, from any thread.
    pub fn send(&self, offset: u64, values: &[T], differences: &mut Differences) -> Result<()> {
        fn compare<T: Stored, Found: Stored>(
            file: &Tensor,
            offset: u64,
            values: &[T],
            tolerance: Tolerance,
            differences: &mut Differences,
        ) -> Result<()> {
            let mut found = vec![Found::zeroed(); values.len()];
            file.reader().read(offset, &mut found)?;
            differences.add(offset, values, &found, tolerance);
            Ok(())
        }
        self.writer.iter().try_for_each(|writer| writer.write_at(offset, values))?;
        match self.compared.as_ref().filter(|(file, _)| file.elems == self.elems) {
            // Rounding the file's 1.5 to an integer could hide a difference.
            Some((file, tolerance)) if T::IS_INTEGER => {
                compare::<T, f64>(file, offset, values, *tolerance, differences)
            }
            Some((file, tolerance)) => compare::<T, T>(file, offset, values, *tolerance, differences),
            None => Ok(()),
        }
    }

    /// Leaves the file in the context and the comparison in the record. `maker` gives an element's tile and worker.
    pub fn finish(
        self,
        context: &Context,
        record: &mut Record,
        differences: Differences,
        maker: impl Fn(u64) -> Option<(u64, u64)>,
    ) -> Result<()> {
        if let Some((file, _)) = &self.compared {
            super::data::note_skipped_lines(record, file);
            let same_size = file.elems == self.elems;
            record.compare = Some(Comparison {
                passed: same_size && differences.count == 0,
                elems: self.elems,
                file_elems: file.elems,
                differing: same_size.then_some(differences.count),
                first: differences.first.map(|first| {
                    let (tile, worker) = maker(first.index).unzip();
                    Mismatch {
                        index: first.index,
                        expected: Real(first.reference),
                        found: Real(first.found),
                        tile,
                        worker,
                    }
                }),
                largest_error: same_size.then_some(Real(differences.largest_error)),
            });
        }
        context.written_output.replace(self.writer.map(TensorWriter::finish).transpose()?);
        Ok(())
    }
}
