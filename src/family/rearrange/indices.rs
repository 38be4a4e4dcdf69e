//! The indices of a gather, a scatter or a one-hot, from a file or from the fixed pattern.

use std::borrow::Cow;
use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use memmap2::MmapMut;

use crate::error::{Result, invalid};
use crate::kernel::operand::Operand;
use crate::kernel::pattern::Pattern;
use crate::kernel::simd::dispatch;
use crate::kernel::{SimdLevel, floats, near, zeroed_memory};
use crate::param::Param;
use crate::words::{grouped, real};

const READ_AT_ONCE: usize = 1 << 14;
/// Those of a file are held in memory.
const MOST_FROM_A_FILE: u64 = 1 << 28;

pub struct Indices {
    listed: Option<MmapMut>,
    pattern: Pattern,
    pub count: u64,
    /// Every index is below this.
    pub choices: u64,
}

/// A file of indices, which must be read as doubles, so that none has been rounded or clamped into range.
pub struct IndexFile {
    pub operand: Operand,
    pub flag: &'static Param,
    /// What an error says before the last index that is allowed.
    pub allowed: &'static str,
}

impl IndexFile {
    fn read(&self, count: u64, choices: u64) -> Result<MmapMut> {
        let Self { operand, flag, allowed } = self;
        if count > MOST_FROM_A_FILE {
            return Err(invalid!("{flag}: the kernel takes at most 2^28 indices; use --estimate-only"));
        }
        let level = SimdLevel::best();
        let is_wrong = |index: f64| (index.trunc() != index) | (index < 0.0) | (index >= choices as f64);
        let mut memory = zeroed_memory(count * size_of::<u32>() as u64, "a list of indices")?;
        let mut values = vec![0f64; READ_AT_ONCE.min(count as usize)];
        for (start, indices) in (0..).step_by(READ_AT_ONCE).zip(cast_slice_mut(&mut memory).chunks_mut(READ_AT_ONCE)) {
            let values = &mut values[..indices.len()];
            operand.fill(start, cast_slice_mut(values))?;
            if floats::any(level, values, is_wrong)
                && let Some((place, &index)) = (start + 1..).zip(&*values).find(|&(_, &index)| is_wrong(index))
            {
                let (place, index, last) = (grouped(place), real(index), choices - 1);
                return Err(invalid!("{flag}: value {place} is the index {index}, but {allowed} 0 to {last}"));
            }
            dispatch!(level, _simd => floats::each(values, indices, |index| near::whole(index) as u32));
        }
        Ok(memory)
    }
}

impl Indices {
    pub fn new(file: Option<IndexFile>, pattern: Pattern, count: u64, choices: u64) -> Result<Self> {
        Ok(Self { listed: file.map(|file| file.read(count, choices)).transpose()?, pattern, count, choices })
    }

    pub fn within(&self, places: Range<u64>) -> Cow<'_, [u32]> {
        match &self.listed {
            Some(listed) => cast_slice(listed)[places.start as usize..places.end as usize].into(),
            None => places.map(|place| self.pattern.index(place, self.choices) as u32).collect(),
        }
    }

    /// Those of the rows that some elements lie in, if each index stands for a row of `cols`.
    pub fn of_rows(&self, offset: u64, elems: usize, cols: u64) -> Cow<'_, [u32]> {
        self.within(offset / cols..(offset + elems as u64).div_ceil(cols))
    }
}
