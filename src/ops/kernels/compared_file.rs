//! The file of `--compare`, held to a kernel's values as they arrive.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::delivery::{Results, shapes_agree};
use crate::data::{self, DecimalMark, Pass, ReadOptions};
use crate::error::Result;
use crate::kernel::Buffer;
use crate::kernel::accuracy::{RoundingRule, root_mean_square};
use crate::kernel::compare::{Difference, Differences, Tolerance};
use crate::note::NoteCode;
use crate::number::{Dtype, Scalar};
use crate::ops::params::input;
use crate::ops::{Compare, Context};
use crate::param::{Param, Real};
use crate::report::{Allowed, Comparison, Mismatch, Record};
use crate::words::rounded;

pub struct ComparedFile {
    pass: Pass,
    dtype: Dtype,
    shape: Vec<u64>,
    pub has_the_shape: bool,
    /// This is 0 unless a flag gives it.
    tolerance: Tolerance,
    /// This is `None` if a flag gives a tolerance, or the results are exact.
    rounding: Option<RoundingRule>,
    same_as: Option<&'static Param>,
    differences: Mutex<Differences>,
}

impl ComparedFile {
    pub fn open(compare: &Compare, context: &Context, results: &Results<'_>) -> Result<Self> {
        let Results { dtype, shape, ref accuracy } = *results;
        let mut options = ReadOptions { wanted_type: Some(dtype), ..compare.options.clone() };
        options.text.all_columns = shape.len() > 1;
        // Between integers a comma can only split them.
        if dtype.is_integer() && shape.len() > 1 {
            options.text.decimal.get_or_insert(DecimalMark::Point);
        }
        let file = context.open(&compare.path, options)?;
        let row_length = shape.last().copied().unwrap_or(1);
        let rounding = RoundingRule::new(accuracy.clone(), dtype, file.dtype(), row_length);
        Ok(Self {
            has_the_shape: shapes_agree(shape, &file.shape),
            pass: Pass::over(&file),
            dtype,
            shape: shape.into(),
            tolerance: compare.tolerance.unwrap_or_default(),
            rounding: if compare.tolerance.is_some() { None } else { rounding },
            same_as: compare.same_as,
            differences: Mutex::default(),
        })
    }

    pub fn is_sparse(&self) -> bool {
        self.pass.tensor.is_sparse()
    }

    /// Takes the kernel's values from a row-major index on.
    pub fn compare(&self, offset: u64, values: &[u8]) -> Result<()> {
        let dtype = self.dtype;
        // Rounding the file's 1.5 to an integer could hide a difference.
        let found_type = if dtype.is_integer() { self.pass.tensor.dtype() } else { dtype };
        let count = values.len() / dtype.bytes();
        let mut found = Buffer::new(count * found_type.bytes());
        self.pass.read_as(found_type, offset, &mut found)?;
        if found_type == dtype && *found == *values {
            return Ok(());
        }
        let mut pairs = (offset..)
            .zip(dtype.values(values).zip(found_type.values(&found)))
            .map(|(index, (reference, found))| Difference { index, reference, found });
        let mut differences = Differences::default();
        let mut done = 0;
        while done < count {
            let left = count - done;
            let length = self.rounding.as_ref().map_or(left, |rule| rule.neighbours(offset + done as u64, left));
            let neighbours = &values[done * dtype.bytes()..][..length * dtype.bytes()];
            let references = neighbours.chunks_exact(dtype.bytes()).map(|bytes| dtype.load(bytes).to_f64());
            self.judge(pairs.by_ref().take(length), references, &mut differences);
            done += length;
        }
        self.add(differences);
        Ok(())
    }

    /// For a sparse file: looks only where it or the kernel has an entry among the indices of one row.
    pub fn compare_entries(&self, indices: Range<u64>, entries: impl Iterator<Item = (u64, f64)>) {
        let found = self.pass.tensor.sparse_entries(indices).map(|(index, found)| (index, 0.0, found));
        let mut both: Vec<_> = entries.map(|(index, reference)| (index, reference, 0.0)).chain(found).collect();
        both.sort_by_key(|&(index, ..)| index);
        let at_one_index = |entries: &[(u64, f64, f64)]| {
            let (index, reference, _) = entries[0];
            let (.., found) = entries[entries.len() - 1];
            Difference { index, reference: Scalar::Real(reference), found: Scalar::Real(found) }
        };
        let pairs: Vec<Difference> = both.chunk_by(|one, other| one.0 == other.0).map(at_one_index).collect();
        let mut differences = Differences::default();
        self.judge(pairs.iter().copied(), pairs.iter().map(|pair| pair.reference.to_f64()), &mut differences);
        self.add(differences);
    }

    /// The pairs lie around each other, and `references` has the kernel's value of each.
    fn judge(
        &self,
        pairs: impl Iterator<Item = Difference>,
        references: impl Iterator<Item = f64> + Clone,
        differences: &mut Differences,
    ) {
        let around = if self.rounding.is_some() { root_mean_square(references) } else { 0.0 };
        for pair in pairs {
            differences.add(pair, || match &self.rounding {
                Some(rule) => rule.allowance(pair, around),
                None => self.tolerance.allowance(pair.reference.to_f64()),
            });
        }
    }

    fn add(&self, differences: Differences) {
        let mut so_far = self.differences.lock().unwrap_or_else(PoisonError::into_inner);
        *so_far = so_far.merge(differences);
    }

    fn allowed(&self) -> Allowed {
        match (&self.rounding, self.tolerance) {
            (Some(rule), _) => Allowed::Rounding { steps: rule.steps(), of_type: rule.dtype.float_name() },
            (None, Tolerance { relative: 0.0, absolute: 0.0 }) => Allowed::Exact,
            (None, Tolerance { relative, absolute }) => Allowed::Given { rtol: relative, atol: absolute },
        }
    }

    /// Puts the comparison in the record. `maker` gives an element's tile and worker.
    pub fn finish(self, record: &mut Record, maker: impl Fn(u64) -> Option<(u64, u64)>) {
        let file = &self.pass.tensor;
        let differences = *self.differences.lock().unwrap_or_else(PoisonError::into_inner);
        input::note_reading(record, Some(file));
        let conversion = format!("{} to the kernel's type, to compare it,", file.name);
        input::note_rounding(record, self.pass.rounding(), &conversion);
        if let Some(operand) = self.same_as {
            record.note(NoteCode::ComparedWithInput, format!("--compare reads the very values that {operand} does"));
        }
        let mismatch = |Difference { index, reference, found }| {
            let (tile, worker) = maker(index).unzip();
            Mismatch { index, expected: reference.into(), found: found.into(), tile, worker }
        };
        let own_type = self.dtype.coarser(file.dtype());
        let in_ulps = |worst: Difference| Real(differences.largest_error / own_type.ulp_at(worst.reference.to_f64()));
        record.compare = Some(Comparison {
            passed: self.has_the_shape && differences.count == 0,
            elems: data::elems_of(&self.shape),
            file_elems: file.elems,
            differing: self.has_the_shape.then_some(differences.count),
            first: differences.first.map(mismatch),
            worst: differences.worst.map(mismatch),
            largest_ulps: differences.worst.map(in_ulps),
            largest_error: self.has_the_shape.then_some(Real(differences.largest_error)),
            allowed: self.allowed(),
            would_pass_with: tolerances_that_pass(&differences),
            file_shape: file.shape.clone(),
            shape: self.shape,
        });
    }
}

fn tolerances_that_pass(differences: &Differences) -> Vec<String> {
    // Rounding to two digits takes off less than this adds.
    const HEADROOM: f64 = 1.06;
    if differences.count == 0 || differences.has_overflow {
        return Vec::new();
    }
    let errors = [("--rtol", differences.largest_relative_error), ("--atol", differences.largest_error)];
    let finite = errors.into_iter().filter(|(_, error)| (error * HEADROOM).is_finite());
    finite.map(|(flag, error)| format!("{flag} {}", rounded(error * HEADROOM, 2))).collect()
}
