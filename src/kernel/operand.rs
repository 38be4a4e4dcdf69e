//! A kernel's operand: values of one type that can be had from any index on, by any thread.

use memmap2::MmapMut;

use super::simd::dispatch;
use super::{Buffer, ResultRounder, SimdLevel, conversion, floats, zeroed_memory};
use crate::error::Result;
use crate::number::{Dtype, Scalar};
use crate::source::{Source, Visitor};

/// A vector that is broadcast is held in memory up to this size, and beyond it read again for each row.
const MOST_HELD_BYTES: u64 = 1 << 22;
/// A short cycle is repeated to this length, so that it is copied in long runs.
const LEAST_CYCLE_BYTES: usize = 4096;

const JOB_ELEMS: u64 = 1 << 18;
/// Values that are read at once, few enough to stay in the cache.
const CHUNK_ELEMS: usize = 1 << 15;

type Fill = dyn Fn(u64, &mut [u8]) -> Result<()> + Send + Sync;

pub struct Operand {
    pub dtype: Dtype,
    /// If every element is the same.
    pub constant: Option<Scalar>,
    fill: Box<Fill>,
}

impl Operand {
    /// `fill` is given an index, and bytes that are aligned for the type.
    pub fn new(dtype: Dtype, fill: impl Fn(u64, &mut [u8]) -> Result<()> + Send + Sync + 'static) -> Self {
        Self { dtype, constant: None, fill: Box::new(fill) }
    }

    /// The values from an index on.
    pub fn fill(&self, offset: u64, bytes: &mut [u8]) -> Result<()> {
        (self.fill)(offset, bytes)
    }

    pub fn constant(dtype: Dtype, value: Scalar) -> Self {
        let mut stored = vec![0; dtype.bytes()];
        dtype.store_result(value, &mut stored);
        Self { constant: Some(dtype.load(&stored)), ..Self::repeating(dtype, &stored) }
    }

    /// Values that repeat after `period` elements.
    pub fn cycle(dtype: Dtype, period: u64, value_at: impl Fn(u64) -> Scalar) -> Self {
        let mut bytes = vec![0; period.max(1) as usize * dtype.bytes()];
        for (index, bytes) in (0..).zip(bytes.chunks_exact_mut(dtype.bytes())) {
            dtype.store_result(value_at(index), bytes);
        }
        Self::repeating(dtype, &bytes)
    }

    fn repeating(dtype: Dtype, values: &[u8]) -> Self {
        let cycle = values.repeat(LEAST_CYCLE_BYTES.div_ceil(values.len()));
        Self::new(dtype, move |offset, bytes| {
            let start = (offset * dtype.bytes() as u64 % cycle.len() as u64) as usize;
            let (head, rest) = bytes.split_at_mut(bytes.len().min(cycle.len() - start));
            head.copy_from_slice(&cycle[start..][..head.len()]);
            for run in rest.chunks_mut(cycle.len()) {
                run.copy_from_slice(&cycle[..run.len()]);
            }
            Ok(())
        })
    }

    pub fn by_index(dtype: Dtype, value_at: impl Fn(u64) -> Scalar + Send + Sync + 'static) -> Self {
        Self::new(dtype, move |offset, bytes| {
            for (index, bytes) in (offset..).zip(bytes.chunks_exact_mut(dtype.bytes())) {
                dtype.store_result(value_at(index), bytes);
            }
            Ok(())
        })
    }

    /// The first `elems` values, read once if they are few enough to hold.
    pub fn held(self, elems: u64) -> Result<Self> {
        let length = elems * self.dtype.bytes() as u64;
        if !(1..=MOST_HELD_BYTES).contains(&length) {
            return Ok(self);
        }
        let mut bytes = Buffer::new(length as usize);
        self.fill(0, &mut bytes).map(|()| Self::repeating(self.dtype, &bytes))
    }

    /// The first `elems` values, in memory.
    pub fn as_floats(&self, level: SimdLevel, elems: u64) -> Result<MmapMut> {
        let mut memory = zeroed_memory(elems * size_of::<f32>() as u64, "an operand")?;
        let mut bytes = Buffer::new(CHUNK_ELEMS.min(elems as usize) * self.dtype.bytes());
        for (offset, floats) in
            (0..).step_by(CHUNK_ELEMS).zip(bytemuck::cast_slice_mut(&mut memory).chunks_mut(CHUNK_ELEMS))
        {
            let bytes = &mut bytes[..floats.len() * self.dtype.bytes()];
            self.fill(offset, bytes)?;
            floats::widen(level, self.dtype, bytes, floats);
        }
        Ok(memory)
    }

    /// A matrix whose rows are rows of this one, each `cols` long. `row_of` says which.
    pub fn rows(self, cols: u64, row_of: impl Fn(u64) -> u64 + Send + Sync + 'static) -> Self {
        Self::spliced([self], move |index| (0, row_of(index / cols) * cols + index % cols, cols - index % cols))
    }

    /// A function of each value, worked out in doubles and rounded once to half or float.
    pub fn mapped(self, level: SimdLevel, dtype: Dtype, map: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        let rounder = ResultRounder::new(level, dtype);
        Self::new(dtype, move |offset, bytes| {
            let mut stored = Buffer::new(CHUNK_ELEMS * self.dtype.bytes());
            let mut doubles = vec![0.0; CHUNK_ELEMS];
            for (offset, results) in (offset..).step_by(CHUNK_ELEMS).zip(bytes.chunks_mut(CHUNK_ELEMS * dtype.bytes()))
            {
                let doubles = &mut doubles[..results.len() / dtype.bytes()];
                let stored = &mut stored[..doubles.len() * self.dtype.bytes()];
                self.fill(offset, stored)?;
                conversion::convert(level, self.dtype, stored, Dtype::F64, bytemuck::cast_slice_mut(doubles));
                dispatch!(level, _simd => for double in &mut *doubles {
                    *double = map(*double);
                });
                rounder.round(doubles, results);
            }
            Ok(())
        })
    }

    /// Values that come in runs. `run_at` gives the operand that an index's value is in, its index there, and how many
    /// follow on from it, itself included.
    pub fn spliced<const PARTS: usize>(
        parts: [Self; PARTS],
        run_at: impl Fn(u64) -> (usize, u64, u64) + Send + Sync + 'static,
    ) -> Self {
        let dtype = parts[0].dtype;
        Self::new(dtype, move |mut offset, mut bytes| {
            while !bytes.is_empty() {
                let (part, start, length) = run_at(offset);
                let (run, rest) = bytes.split_at_mut(bytes.len().min(length as usize * dtype.bytes()));
                parts[part].fill(start, run)?;
                offset += length;
                bytes = rest;
            }
            Ok(())
        })
    }

    /// Each value `times` over.
    pub fn stretched(self, times: u64) -> Self {
        let width = self.dtype.bytes();
        Self::new(self.dtype, move |offset, mut bytes| {
            let (first, end) = (offset / times, (offset + (bytes.len() / width) as u64).div_ceil(times));
            let mut values = Buffer::new((end - first) as usize * width);
            self.fill(first, &mut values)?;
            let mut repeats = times - offset % times;
            for value in values.chunks_exact(width) {
                let (run, rest) = bytes.split_at_mut(bytes.len().min(repeats as usize * width));
                repeat_into(run, value);
                (bytes, repeats) = (rest, times);
            }
            Ok(())
        })
    }
}

/// An operand's first elements, as a [`Source`] of their bytes.
pub struct Streamed {
    operand: Operand,
    elems: u64,
}

impl Streamed {
    pub fn new(operand: Operand, elems: u64) -> Self {
        Self { operand, elems }
    }
}

impl Source<u8> for Streamed {
    fn elems(&self) -> u64 {
        self.elems * self.operand.dtype.bytes() as u64
    }

    fn jobs(&self) -> usize {
        self.elems.div_ceil(JOB_ELEMS) as usize
    }

    fn visit(&self, job: usize, each: &mut Visitor<'_, u8>) -> Result<()> {
        let (start, width) = (job as u64 * JOB_ELEMS, self.operand.dtype.bytes() as u64);
        let mut bytes = Buffer::new((JOB_ELEMS.min(self.elems - start) * width) as usize);
        self.operand.fill(start, &mut bytes)?;
        each(start * width, &bytes)
    }
}

/// Each copy doubles what is there.
fn repeat_into(run: &mut [u8], value: &[u8]) {
    let mut filled = value.len().min(run.len());
    run[..filled].copy_from_slice(&value[..filled]);
    while filled < run.len() {
        let more = filled.min(run.len() - filled);
        run.copy_within(..more, filled);
        filled += more;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::number::Number;

    fn values(operand: &Operand, offset: u64, count: usize) -> Vec<i32> {
        let mut values = vec![0; count];
        operand.fill(offset, bytemuck::cast_slice_mut(&mut values)).map(|()| values).unwrap()
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn each_arrangement_is_its_rule_for_indices(offset in 0u64..5000, count in 0usize..3000, size in 1u64..1500) {
            let counting = || Operand::by_index(i32::DTYPE, |index| Scalar::Int(index.into()));
            let expected = |rule: &dyn Fn(u64) -> u64| (offset..).take(count).map(|index| rule(index) as i32).collect::<Vec<_>>();
            prop_assert_eq!(values(&counting().held(size).unwrap(), offset, count), expected(&|index| index % size));
            prop_assert_eq!(values(&counting().stretched(size), offset, count), expected(&|index| index / size));
            prop_assert_eq!(values(&counting().rows(size, |row| row % 3), offset, count), expected(&|index| index % (3 * size)));
        }
    }
}
