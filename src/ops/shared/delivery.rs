//! Sends a kernel's values to `--output`, and checks them against `--compare`.

use std::rc::Rc;

use super::input;
use crate::data::{self, DecimalMark, Pass, ReadOptions, Stored, Tensor, TensorWriter};
use crate::error::Result;
use crate::kernel::compare::{Differences, Tolerance};
use crate::ops::{Compare, Context};
use crate::param::Real;
use crate::report::{Comparison, Mismatch, Record};

/// The file of `--compare`, opened before the kernel runs so that a bad path is found at once.
pub struct Reference(Option<Rc<Tensor>>);

impl Reference {
    pub fn open<T: Stored>(context: &Context, shape: &[u64]) -> Result<Self> {
        let Some(Compare { path, options, .. }) = &context.compare else { return Ok(Self(None)) };
        let mut options = ReadOptions { raw_type: Some(T::DTYPE), ..options.clone() };
        options.text.all_columns = shape.len() > 1;
        // Between integers a comma can only split them.
        options.text.decimal =
            options.text.decimal.or((T::IS_INTEGER && shape.len() > 1).then_some(DecimalMark::Point));
        context.inputs.open(path, options).map(|tensor| Self(Some(tensor)))
    }
}

/// Whether a file's values can stand for a result's. Axes of length 1 do not count, a flat list fits any shape, and a
/// table fits any shape with its length of row.
fn shapes_agree(result: &[u64], file: &[u64]) -> bool {
    let [result_axes, file_axes] =
        [result, file].map(|shape| shape.iter().filter(|&&size| size != 1).collect::<Vec<_>>());
    let is_alike = result_axes.len() < 2 || file_axes.len() < 2 || result_axes == file_axes;
    data::elems_of(result) == data::elems_of(file) && (is_alike || (file.len() == 2 && file.last() == result.last()))
}

pub struct Delivery<'a, T> {
    shape: Vec<u64>,
    writer: Option<TensorWriter<T>>,
    reference: Option<&'a Tensor>,
    /// Over the reference, if its shape fits.
    pass: Option<(Pass<'a>, Tolerance)>,
}

impl<'a, T: Stored> Delivery<'a, T> {
    pub fn open(context: &Context, shape: &[u64], reference: &'a Reference) -> Result<Self> {
        let writer = context.output.as_ref().map(|path| TensorWriter::create(path, shape)).transpose()?;
        let reference = reference.0.as_deref();
        let pass = reference.filter(|file| shapes_agree(shape, &file.shape)).map(Tensor::pass);
        let pass = pass.zip(context.compare.as_ref().map(|compare| compare.tolerance));
        Ok(Self { shape: shape.into(), writer, reference, pass })
    }

    pub fn is_wanted(&self) -> bool {
        self.writer.is_some() || self.pass.is_some()
    }

    /// Takes the values from a row-major index on. Pieces may come in any order, from any thread.
    pub fn send(&self, offset: u64, values: &[T], differences: &mut Differences) -> Result<()> {
        if let Some(writer) = &self.writer {
            writer.write_at(offset, values)?;
        }
        // Rounding the file's 1.5 to an integer could hide a difference.
        if T::IS_INTEGER {
            self.compare::<f64>(offset, values, differences)
        } else {
            self.compare::<T>(offset, values, differences)
        }
    }

    fn compare<Found: Stored>(&self, offset: u64, values: &[T], differences: &mut Differences) -> Result<()> {
        if let Some((pass, tolerance)) = &self.pass {
            let mut found = vec![Found::zeroed(); values.len()];
            pass.read(offset, &mut found)?;
            differences.add(offset, values, &found, *tolerance);
        }
        Ok(())
    }

    /// Leaves the file in the context and the comparison in the record. `maker` gives an element's tile and worker.
    pub fn finish(
        self,
        context: &Context,
        record: &mut Record,
        differences: Differences,
        maker: impl Fn(u64) -> Option<(u64, u64)>,
    ) -> Result<()> {
        if let Some(file) = self.reference {
            input::note_reading(record, Some(file));
            if let Some((pass, _)) = &self.pass {
                input::note_rounding(
                    record,
                    pass.rounding(),
                    &format!("{} to the kernel's type, to compare it,", file.name),
                );
            }
            let was_compared = self.pass.is_some();
            record.compare = Some(Comparison {
                passed: was_compared && differences.count == 0,
                elems: data::elems_of(&self.shape),
                file_elems: file.elems,
                differing: was_compared.then_some(differences.count),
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
                largest_error: was_compared.then_some(Real(differences.largest_error)),
                shape: self.shape,
                file_shape: file.shape.clone(),
            });
        }
        context.written_output.replace(self.writer.map(TensorWriter::finish).transpose()?);
        Ok(())
    }
}
