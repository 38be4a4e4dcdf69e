//! The reference kernel of a scatter. Each lookup's row of updates is applied in turn, and each result is rounded once.
//!
//! Only the rows that some index names are held in memory. The updates pass through once, in order.

use std::ops::Range;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use memmap2::MmapMut;

use super::indices::Indices;
use crate::error::Result;
use crate::kernel::operand::Operand;
use crate::kernel::simd::{dispatch, prefetch};
use crate::kernel::{Buffer, ResultRounder, SimdLevel, conversion, floats, zeroed_memory};
use crate::number::{Dtype, Number, Scalar};

const CHUNK_ELEMS: u64 = 1 << 15;

#[derive(Clone, Copy, PartialEq)]
pub enum Update {
    Set,
    /// With its scale.
    Add(Scalar),
    Max,
    Mul,
}

/// A bit for each row of the table that some index names.
struct NamedRows {
    bits: Vec<u64>,
    /// How many rows are named before each word of bits.
    before: Vec<u32>,
    count: u64,
}

impl NamedRows {
    fn of(indices: &Indices) -> Self {
        let mut bits = vec![0u64; (indices.choices / 64 + 1) as usize];
        for start in (0..indices.count).step_by(CHUNK_ELEMS as usize) {
            for &row in &*indices.within(start..indices.count.min(start + CHUNK_ELEMS)) {
                bits[row as usize / 64] |= 1 << (row % 64);
            }
        }
        let mut count = 0;
        let mut before = Vec::with_capacity(bits.len());
        for word in &bits {
            before.push(count);
            count += word.count_ones();
        }
        Self { bits, before, count: count.into() }
    }

    /// Where a named row is among those that are held.
    #[inline(always)]
    fn place(&self, row: u32) -> u32 {
        let word = row as usize / 64;
        self.before[word] + (self.bits[word] & !(u64::MAX << (row % 64))).count_ones()
    }

    /// The first row from here on that is named, or that is not; or else the end.
    fn next(&self, mut rows: Range<u64>, is_named: bool) -> u64 {
        while !rows.is_empty() {
            let word = self.bits[rows.start as usize / 64];
            match (if is_named { word } else { !word }) >> (rows.start % 64) {
                0 => rows.start = (rows.start + 1).next_multiple_of(64),
                ahead => return rows.end.min(rows.start + u64::from(ahead.trailing_zeros())),
            }
        }
        rows.end
    }

    /// Each run of named rows among some elements of the table: where it is among those, and among the held ones.
    fn runs(&self, elems: Range<u64>, cols: u64) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        let mut rows = elems.start / cols..elems.end.div_ceil(cols);
        std::iter::from_fn(move || {
            let first = self.next(rows.clone(), true);
            rows.start = self.next(first..rows.end, false);
            let start = elems.start.max(first * cols);
            let length = elems.end.min(rows.start * cols).checked_sub(start).filter(|_| first < rows.end)? as usize;
            let held = (u64::from(self.place(first as u32)) * cols + start % cols) as usize;
            let among = (start - elems.start) as usize;
            Some((among..among + length, held..held + length))
        })
    }
}

pub struct Scatter {
    pub level: SimdLevel,
    pub update: Update,
    pub indices: Indices,
    pub updates: Operand,
    pub cols: u64,
}

impl Scatter {
    /// The table is read twice, so it is given twice.
    pub fn apply_to(self, table: Operand, table_again: &Operand) -> Result<Operand> {
        let Self { level, cols, .. } = self;
        let dtype = table.dtype;
        let width = dtype.bytes();
        let named = NamedRows::of(&self.indices);
        let held_type = if dtype.is_integer() || self.update == Update::Set { dtype } else { Dtype::F64 };
        let mut held = zeroed_memory(named.count * cols * held_type.bytes() as u64, "the rows to update")?;
        if self.update != Update::Set {
            self.hold(&named, table_again, held_type, &mut held)?;
        }
        self.update_all(&named, &mut held)?;
        let rounder = ResultRounder::new(level, dtype);
        Ok(Operand::new(dtype, move |offset, bytes| {
            table.fill(offset, bytes)?;
            for (among, places) in named.runs(offset..offset + (bytes.len() / width) as u64, cols) {
                let results = &mut bytes[among.start * width..among.end * width];
                match held_type == dtype {
                    true => results.copy_from_slice(&held[places.start * width..places.end * width]),
                    false => rounder.round(&cast_slice(&held)[places], results),
                }
            }
            if floats::count_nan(level, dtype, bytes) > 0 {
                // That makes every NaN the same one.
                bytes.chunks_exact_mut(width).for_each(|value| dtype.store_result(dtype.load(value), value));
            }
            Ok(())
        }))
    }

    fn hold(&self, named: &NamedRows, table: &Operand, held_type: Dtype, held: &mut MmapMut) -> Result<()> {
        let (width, held_width) = (table.dtype.bytes(), held_type.bytes());
        let elems = self.indices.choices * self.cols;
        let mut buffer = Buffer::new(CHUNK_ELEMS.min(elems) as usize * width);
        for start in (0..elems).step_by(CHUNK_ELEMS as usize) {
            let end = elems.min(start + CHUNK_ELEMS);
            let mut runs = named.runs(start..end, self.cols).peekable();
            if runs.peek().is_some() {
                table.fill(start, &mut buffer[..(end - start) as usize * width])?;
            }
            for (among, places) in runs {
                let held = &mut held[places.start * held_width..places.end * held_width];
                conversion::convert(
                    self.level,
                    table.dtype,
                    &buffer[among.start * width..among.end * width],
                    held_type,
                    held,
                );
            }
        }
        Ok(())
    }

    fn update_all(&self, named: &NamedRows, held: &mut [u8]) -> Result<()> {
        let dtype = self.updates.dtype;
        let elems = self.indices.count * self.cols;
        let chunk = if self.cols <= CHUNK_ELEMS { CHUNK_ELEMS / self.cols * self.cols } else { self.cols }.min(elems);
        let mut buffer = Buffer::new(chunk as usize * dtype.bytes());
        let mut widened = vec![0.0; if dtype == Dtype::F16 { chunk as usize } else { 0 }];
        for start in (0..elems).step_by(chunk as usize) {
            let count = chunk.min(elems - start) as usize;
            let mut bytes = &mut buffer[..count * dtype.bytes()];
            self.updates.fill(start, bytes)?;
            if dtype == Dtype::F16 && self.update != Update::Set {
                floats::widen(self.level, dtype, bytes, &mut widened[..count]);
                bytes = cast_slice_mut(&mut widened[..count]);
            }
            let mut places = self.indices.of_rows(start, count, self.cols).into_owned();
            dispatch!(self.level, _simd => {
                for place in &mut places {
                    *place = named.place(*place);
                }
                self.update_rows(Rows { held, places: &places, updates: bytes });
            });
        }
        Ok(())
    }

    #[inline(always)]
    fn update_rows(&self, rows: Rows<'_>) {
        match (self.update, self.updates.dtype) {
            (Update::Set, _) => rows.combine(|_, update: u8| update),
            (Update::Max, i32::DTYPE) => rows.combine(i32::max),
            (Update::Max, u32::DTYPE) => rows.combine(u32::max),
            (Update::Mul, Dtype::Integer { .. }) => rows.combine(u32::wrapping_mul),
            (Update::Add(scale), Dtype::Integer { .. }) => {
                let scale = scale.to_i128() as u32;
                rows.combine(|old: u32, update| old.wrapping_add(scale.wrapping_mul(update)));
            }
            (Update::Max, _) => rows.combine(|old: f64, update: f32| old.max(update.into())),
            (Update::Mul, _) => rows.combine(|old: f64, update: f32| old * f64::from(update)),
            (Update::Add(scale), _) => {
                let scale = scale.to_f64();
                rows.combine(|old: f64, update: f32| old + scale * f64::from(update));
            }
        }
    }
}

/// Whole rows of updates, and which held row each is for.
struct Rows<'a> {
    held: &'a mut [u8],
    places: &'a [u32],
    updates: &'a [u8],
}

impl Rows<'_> {
    #[inline(always)]
    fn combine<Held: Pod, Value: Pod>(self, combine: impl Fn(Held, Value) -> Held) {
        const LINE_BYTES: usize = 64;
        const MOST_BYTES_AHEAD: usize = 2048;
        let held: &mut [Held] = cast_slice_mut(self.held);
        let updates: &[Value] = cast_slice(self.updates);
        let cols = updates.len() / self.places.len();
        let row_bytes = cols * size_of::<Held>();
        let lookups_ahead = MOST_BYTES_AHEAD.div_ceil(row_bytes.max(LINE_BYTES));
        for (lookup, (&place, updates)) in self.places.iter().zip(updates.chunks_exact(cols)).enumerate() {
            if let Some(&later) = self.places.get(lookup + lookups_ahead) {
                for line in 0..row_bytes.min(MOST_BYTES_AHEAD).div_ceil(LINE_BYTES) {
                    prefetch(&held[0], later as usize * row_bytes + line * LINE_BYTES);
                }
            }
            for (held, &update) in held[place as usize * cols..][..cols].iter_mut().zip(updates) {
                *held = combine(*held, update);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::gathered::gathered;
    use super::*;
    use crate::kernel::pattern::Pattern;

    fn values(operand: &Operand, elems: Range<u64>) -> Vec<f64> {
        let mut bytes = Buffer::new((elems.end - elems.start) as usize * operand.dtype.bytes());
        operand.fill(elems.start, &mut bytes).unwrap();
        operand.dtype.values(&bytes).map(Scalar::to_f64).collect()
    }

    proptest! {
        #![proptest_config(crate::seeded(100))]

        #[test]
        fn any_part_of_a_result_is_that_of_a_plain_loop(rows in 1u64..400, cols in 1u64..9, count in 1u64..300, seed in 0u64..500, start in 0u64..50) {
            let pattern = Pattern { seed };
            let indices = || Indices::new(None, pattern, count, rows).unwrap();
            let row_of = |lookup: usize| pattern.index(lookup as u64 / cols, rows) as usize * cols as usize + lookup % cols as usize;
            for (dtype, level) in [Dtype::F16, Dtype::F32, i32::DTYPE].into_iter().flat_map(|dtype| SimdLevel::available().map(move |level| (dtype, level))) {
                let table = || Operand::by_index(dtype, |index| Scalar::Int((index % 7).into()));
                let updates = || Operand::by_index(dtype, |index| Scalar::Int(i128::from(index % 3) - 1));
                let old = values(&table(), 0..rows * cols);
                let picked = start.min(count * cols)..count * cols;
                let expected: Vec<f64> = picked.clone().map(|index| old[row_of(index as usize)]).collect();
                prop_assert_eq!(values(&gathered(table(), cols, indices()).unwrap(), picked), expected);
                for update in [Update::Set, Update::Add(Scalar::Int(2)), Update::Max, Update::Mul] {
                    let mut expected = old.clone();
                    for (index, value) in values(&updates(), 0..count * cols).into_iter().enumerate() {
                        let total = &mut expected[row_of(index)];
                        *total = match update {
                            Update::Set => value,
                            Update::Add(_) => *total + 2.0 * value,
                            Update::Max => total.max(value),
                            Update::Mul => *total * value,
                        };
                    }
                    let scatter = Scatter { level, update, indices: indices(), updates: updates(), cols };
                    let part = start.min(rows * cols)..rows * cols;
                    prop_assert_eq!(values(&scatter.apply_to(table(), &table()).unwrap(), part.clone()), &expected[part.start as usize..]);
                }
            }
        }
    }
}
