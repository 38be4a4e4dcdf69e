//! A file as a kernel's operand, and the notes that reading it calls for.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::data::{Pass, Tensor};
use crate::kernel::SimdLevel;
use crate::kernel::floats;
use crate::kernel::operand::Operand;
use crate::note::NoteCode;
use crate::number::Dtype;
use crate::ops::params::input;
use crate::report::Record;
use crate::words::counted;

#[derive(Clone)]
pub struct OperandFile {
    dtype: Dtype,
    pass: Arc<Pass>,
    nan: Arc<AtomicU64>,
}

impl OperandFile {
    pub fn new(tensor: &Arc<Tensor>, dtype: Dtype) -> Self {
        Self { dtype, pass: Arc::new(Pass::over(tensor)), nan: Arc::default() }
    }

    pub fn tensor(&self) -> &Tensor {
        &self.pass.tensor
    }

    pub fn afresh(&self) -> Self {
        Self::new(&self.pass.tensor, self.dtype)
    }

    pub fn operand(&self) -> Operand {
        let Self { dtype, pass, nan } = self.clone();
        Operand::new(dtype, move |offset, bytes| {
            pass.read_as(dtype, offset, bytes)?;
            nan.fetch_add(floats::count_nan(SimdLevel::best(), dtype, bytes), Ordering::Relaxed);
            Ok(())
        })
    }

    /// Elements that the file holds one by one, so that reading them takes no longer than its size suggests.
    pub fn elems_held(&self) -> u64 {
        if self.pass.tensor.is_sparse() { 0 } else { self.pass.tensor.elems }
    }

    pub fn note_reading(&self, record: &mut Record) {
        input::note_reading(record, Some(&self.pass.tensor));
    }

    /// Once the kernel has run.
    pub fn note_values(&self, record: &mut Record) {
        let name = &self.pass.tensor.name;
        input::note_rounding(record, self.pass.rounding(), &format!("{name} to the operand's type"));
        if let nan @ 1.. = self.nan.load(Ordering::Relaxed) {
            record.note(NoteCode::NanInput, format!("{name} holds {}", counted(nan, "NaN value")));
        }
    }
}
