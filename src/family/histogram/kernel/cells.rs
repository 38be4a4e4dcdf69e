//! For many bins: map each value to a cell that holds at most one limit, then compare it with that limit.
//!
//! The map never decreases, and the limits are placed by the same map. So a value that it puts before a limit is
//! below that limit, and one that it puts after is above. Only where it cannot tell are the two compared.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use super::cell_map::{CellMap, FRACTION_BITS, FRACTION_MASK, Linear, Logarithmic, key, keys};
use super::{BATCH, Bins, Counts, SLOTS, Slots, increment};
use crate::kernel::Floating;
use crate::kernel::simd::{LANES, PREFETCH_BYTES, kept_bits, masked, prefetch};

/// A 16-bit index into tables of this length needs no bounds check.
const MOST_CELLS: usize = SLOTS / 2;
/// Small tables are repeated, so that neighbouring values seldom wait on one counter.
const MOST_COPIES: usize = 4;
const MOST_COPIED_CELLS: usize = 1 << 10;
/// Vectors mapped before their values are counted.
const BLOCK_VECTORS: usize = 32;
/// The addend of a cell with several limits.
const CROWDED: u64 = 0;

fn unsigned_key(value: f32) -> u32 {
    (key(value) ^ i32::MIN).cast_unsigned()
}

/// What a value's key is added to, so that the top half of the sum is its slot: the comparison is the carry.
fn addend(cell: usize, limit_key: u32) -> u64 {
    ((2 * cell as u64 + 1) << u32::BITS) - u64::from(limit_key)
}

/// Each cell has two slots: below its limit, then at or above.
pub struct Grid {
    map: CellMap,
    /// For a linear map, the least and the greatest way through its cell that any limit lies.
    band: (i32, i32),
    abs: bool,
    has_crowded_cells: bool,
    copies_log2: u32,
    /// An [`addend`] for each copy of each cell.
    addends: Box<[u64; MOST_CELLS]>,
    /// The number of limits before each cell, and then of all.
    limits_before: Vec<u32>,
    limit_keys: Vec<u32>,
}

/// A block of values that are mapped but not yet counted.
#[repr(C, align(64))]
struct Mapped {
    /// Of values whose side of the limit is known.
    slots: [[u32; LANES]; BLOCK_VECTORS],
    /// Of values that are still to be compared.
    cells: [[u32; LANES]; BLOCK_VECTORS],
    keys: [[u32; LANES]; BLOCK_VECTORS],
    settled: usize,
    unsettled: usize,
}

impl Mapped {
    #[inline(always)]
    fn push_unsettled<S: Simd>(&mut self, cells: i32x16<S>, keys: i32x16<S>) {
        self.cells[self.unsettled % BLOCK_VECTORS] = cells.cast_unsigned().to_array();
        self.keys[self.unsettled % BLOCK_VECTORS] = (keys ^ i32::MIN).cast_unsigned().to_array();
        self.unsettled += 1;
    }
}

impl Grid {
    pub fn new(bins: &Bins, most_cells: usize) -> Self {
        let map = CellMap::fitting(&bins.limits, most_cells.clamp(2, MOST_CELLS));
        let copies_log2 = (MOST_COPIED_CELLS / map.cells()).clamp(1, MOST_COPIES).ilog2();
        let limit_keys: Vec<u32> = bins.limits.iter().map(|&limit| unsigned_key(limit)).collect();
        let (mut limits_before, mut band) = (vec![0; map.cells() + 1], (FRACTION_MASK, 0));
        for &limit in &bins.limits {
            limits_before[map.cell(limit) + 1] += 1;
            if let CellMap::Linear(map) = map {
                let fraction = map.position(limit) & FRACTION_MASK;
                band = (band.0.min(fraction), band.1.max(fraction));
            }
        }
        let (mut addends, mut has_crowded_cells) = (bytemuck::zeroed_box::<[u64; MOST_CELLS]>(), false);
        for (cell, copies) in addends.chunks_mut(1 << copies_log2).take(map.cells()).enumerate() {
            limits_before[cell + 1] += limits_before[cell];
            let keys = &limit_keys[limits_before[cell] as usize..limits_before[cell + 1] as usize];
            let is_crowded = keys.first() != keys.last();
            has_crowded_cells |= is_crowded;
            for (copy, entry) in (cell << copies_log2..).zip(copies) {
                *entry = if is_crowded { CROWDED } else { addend(copy, keys.first().copied().unwrap_or(0)) };
            }
        }
        Self { map, band, abs: bins.abs, has_crowded_cells, copies_log2, addends, limits_before, limit_keys }
    }

    /// Returns the values at the end that do not fill a vector.
    #[inline(always)]
    pub fn count<'a, S: Simd, T: Floating>(
        &self,
        simd: S,
        values: &'a [T],
        slots: &mut Slots,
        counts: &mut Counts,
    ) -> &'a [T] {
        let empty = [[0; LANES]; BLOCK_VECTORS];
        let mut mapped = Mapped { slots: empty, cells: empty, keys: empty, settled: 0, unsettled: 0 };
        let (groups, left_over) = values.as_chunks::<LANES>();
        for block in groups.chunks(BLOCK_VECTORS) {
            (mapped.settled, mapped.unsettled) = (0, 0);
            counts.nan += match self.map {
                CellMap::Linear(map) => self.map_linearly(simd, map, block, &mut mapped),
                CellMap::Logarithmic(map) => self.map_by_keys(simd, map, block, &mut mapped),
            };
            count_settled(mapped.slots[..mapped.settled].as_flattened(), slots);
            let (cells, keys) = (mapped.cells[..mapped.unsettled].as_flattened(), mapped.keys.as_flattened());
            if self.has_crowded_cells {
                self.compare_and_count::<true>(cells, keys, slots, counts);
            } else {
                self.compare_and_count::<false>(cells, keys, slots, counts);
            }
        }
        left_over
    }

    /// Which copy of its cell each lane uses.
    #[inline(always)]
    fn copy_of_lane<S: Simd>(&self, simd: S) -> i32x16<S> {
        i32x16::from_fn(simd, |lane| lane as i32) & ((1 << self.copies_log2) - 1)
    }

    /// Returns how many values are NaN.
    #[inline(always)]
    fn map_linearly<S: Simd, T: Floating>(
        &self,
        simd: S,
        map: Linear,
        block: &[[T; LANES]],
        mapped: &mut Mapped,
    ) -> u64 {
        let (kept_bits, copy, copies_log2) = (kept_bits(simd, self.abs), self.copy_of_lane(simd), self.copies_log2);
        let (band_start, band_width) = (self.band.0, (self.band.1 - self.band.0).cast_unsigned());
        let last_cell = i32x16::splat(simd, self.limits_before.len() as i32 - 2);
        let mut nan = 0;
        for group in block {
            prefetch(group, PREFETCH_BYTES);
            let values = masked(T::load(simd, group), kept_bits);
            let positions = map.positions(values);
            let (cells, past_band_start) = (positions >> FRACTION_BITS, (positions & FRACTION_MASK) - band_start);
            if (past_band_start.cast_unsigned().simd_le(band_width) | values.is_nan()).any_true() {
                nan += u64::from(values.is_nan().to_bitmask().count_ones());
                mapped.push_unsettled((values.is_nan().select(last_cell, cells) << copies_log2) | copy, keys(values));
            } else {
                // The sign is -1 below the band, and 0 above it.
                let slots = (cells << (copies_log2 + 1)) + (copy + copy + 1) + (past_band_start >> (i32::BITS - 1));
                mapped.slots[mapped.settled % BLOCK_VECTORS] = slots.cast_unsigned().to_array();
                mapped.settled += 1;
            }
        }
        nan
    }

    /// Returns how many values are NaN.
    #[inline(always)]
    fn map_by_keys<S: Simd, T: Floating>(
        &self,
        simd: S,
        map: Logarithmic,
        block: &[[T; LANES]],
        mapped: &mut Mapped,
    ) -> u64 {
        let (kept_bits, copy, copies_log2) = (kept_bits(simd, self.abs), self.copy_of_lane(simd), self.copies_log2);
        let mut nan = i32x16::splat(simd, 0);
        for group in block {
            prefetch(group, PREFETCH_BYTES);
            let values = masked(T::load(simd, group), kept_bits);
            nan -= values.is_nan().to_vector();
            mapped.push_unsettled((map.cells(keys(values)) << copies_log2) | copy, keys(values));
        }
        nan.reduce_sum() as u64
    }

    /// Kept out of the SIMD code, where the compiler would pick lanes out of registers, which is slower than loads.
    #[inline(never)]
    fn compare_and_count<const MAY_BE_CROWDED: bool>(
        &self,
        cells: &[u32],
        keys: &[u32],
        slots: &mut Slots,
        counts: &mut Counts,
    ) {
        let addends = &*self.addends;
        for (cells, keys) in cells.as_chunks::<BATCH>().0.iter().zip(keys.as_chunks::<BATCH>().0) {
            let cells = cells.map(|cell| usize::from(cell as u16));
            if MAY_BE_CROWDED && cells.iter().any(|&cell| addends[cell] == CROWDED) {
                for (cell, &key) in cells.into_iter().zip(keys) {
                    counts.bins[self.search(cell >> self.copies_log2, key)] += 1;
                }
            } else {
                let slot = |index: usize| (addends[cells[index]] + u64::from(keys[index])) >> u32::BITS;
                increment(slots, std::array::from_fn(|index| slot(index) as usize % SLOTS));
            }
        }
    }

    fn search(&self, cell: usize, key: u32) -> usize {
        let (first, end) = (self.limits_before[cell] as usize, self.limits_before[cell + 1] as usize);
        first + self.limit_keys[first..end].partition_point(|&limit| limit <= key)
    }

    pub fn collect(&self, slots: &Slots, counts: &mut Counts) {
        for (bounds, copies) in self.limits_before.windows(2).zip(slots.chunks(2 << self.copies_log2)) {
            for &[below, at_or_above] in copies.as_chunks().0 {
                counts.bins[bounds[0] as usize] += u64::from(below);
                counts.bins[bounds[1] as usize] += u64::from(at_or_above);
            }
        }
    }
}

#[inline(never)]
fn count_settled(settled: &[u32], slots: &mut Slots) {
    for batch in settled.as_chunks().0 {
        increment(slots, batch.map(|slot| slot as usize % SLOTS));
    }
}
