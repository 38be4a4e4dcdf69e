//! For many bins: map each value to a cell that holds at most one limit, then compare it with that limit.
//!
//! The map never decreases, and the limits are placed by the same map. So a value is above every limit in an earlier
//! cell and below every limit in a later one, however the map rounds: arithmetic never decides a bin.

use fearless_simd::{f32x16, i32x16, prelude::*, u32x16};

use super::{Bins, Counts};
use crate::kernel::Floating;
use crate::kernel::simd::{LANES, PREFETCH_BYTES, greater, lesser, prefetch};

/// A 16-bit index into tables of this length needs no bounds check.
const MOST_CELLS: usize = 1 << 16;
/// Small tables are repeated, so that neighbouring values seldom wait on one counter.
const MOST_COPIES: usize = 4;
const MOST_COPIED_CELLS: usize = 1 << 11;
/// Vectors mapped before their values are counted.
const BLOCK_VECTORS: usize = 16;
/// The threshold of a cell with several limits. No limit has this key.
const CROWDED: u32 = u32::MAX;

/// Two counters for each cell: at or above its limit, then below.
pub type Slots = [u32; 2 * MOST_CELLS];

/// An integer with the order of the floats, and one value for both zeros.
fn signed_key(value: f32) -> i32 {
    let magnitude = value.abs().to_bits().cast_signed();
    if value < 0.0 { -magnitude } else { magnitude }
}

/// The same order, unsigned: a CPU adds the outcome of an unsigned comparison in one instruction.
fn key(value: f32) -> u32 {
    (signed_key(value) ^ i32::MIN).cast_unsigned()
}

#[derive(Debug, Clone, Copy)]
enum Map {
    /// Cells of equal width.
    Linear { origin: f32, scale: f32, last: f32 },
    /// Cells by the top bits of the key, leaving out the keys within `gap` of zero.
    Logarithmic { gap: i32, shift: u32, first: i32, last: i32 },
}

impl Map {
    /// At most `cells` cells over the finite limits, with the first and last limit in the middle of theirs.
    fn linear(finite: &[f32], cells: usize) -> Option<Self> {
        let (first, last) = (f64::from(*finite.first()?), f64::from(*finite.last()?));
        let width = (last - first) / (cells - 1) as f64;
        let (origin, scale) = ((first - width / 2.0) as f32, width.recip() as f32);
        (origin.is_finite() && scale.is_normal()).then_some(Self::Linear { origin, scale, last: (cells - 1) as f32 })
    }

    /// The finest such map with at most `cells` cells, which must be two or more.
    fn logarithmic(limits: &[f32], cells: usize) -> Self {
        let nearest_zero =
            limits.iter().map(|&limit| signed_key(limit).abs()).filter(|&key| key > 0).min().unwrap_or(0);
        let with_shift = |shift: u32| {
            let gap = (i64::from(nearest_zero) - (1 << shift)).max(0) as i32;
            let place = |limit: f32| (signed_key(limit) - signed_key(limit).clamp(-gap, gap)) >> shift;
            let (first, last) = (place(limits[0]), place(limits[limits.len() - 1]));
            ((last.abs_diff(first) as usize) < cells).then_some(Self::Logarithmic { gap, shift, first, last })
        };
        (0..i32::BITS).find_map(with_shift).expect("the largest shift leaves only the sign")
    }

    fn cells(self) -> usize {
        match self {
            Self::Linear { last, .. } => last as usize + 1,
            Self::Logarithmic { first, last, .. } => last.abs_diff(first) as usize + 1,
        }
    }

    fn cell_of_limit(self, limit: f32) -> usize {
        match self {
            Self::Linear { origin, scale, last } => ((limit - origin) * scale).clamp(0.0, last) as usize,
            Self::Logarithmic { gap, shift, first, last } => {
                let key = signed_key(limit);
                (((key - key.clamp(-gap, gap)) >> shift).clamp(first, last) - first) as usize
            }
        }
    }

    /// [`Self::cell_of_limit`], operation for operation. NaN goes to the last cell.
    #[inline(always)]
    fn cells_of<S: Simd>(self, simd: S, values: f32x16<S>, keys: i32x16<S>) -> i32x16<S> {
        match self {
            Self::Linear { origin, scale, last } => {
                greater(lesser((values - origin) * scale, f32x16::splat(simd, last)), f32x16::splat(simd, 0.0)).to_int()
            }
            Self::Logarithmic { gap, shift, first, last } => {
                ((keys - keys.max(-gap).min(gap)) >> shift).max(first).min(last) - first
            }
        }
    }

    /// How many of the distinct limits share a cell with the one before.
    fn collisions(self, distinct: &[f32]) -> usize {
        distinct.windows(2).filter(|pair| self.cell_of_limit(pair[0]) == self.cell_of_limit(pair[1])).count()
    }

    /// The smallest map that keeps the limits apart, or failing that the one that comes nearest.
    fn fitting(limits: &[f32], most_cells: usize) -> (Self, usize) {
        let mut distinct = limits.to_vec();
        distinct.dedup();
        let finite: Vec<f32> = distinct.iter().copied().filter(|limit| limit.is_finite()).collect();
        let mut cells = distinct.len().clamp(2, most_cells);
        loop {
            let maps = Self::linear(&finite, cells).into_iter().chain([Self::logarithmic(&distinct, cells)]);
            let best = maps.map(|map| (map, map.collisions(&distinct))).min_by_key(|&(_, collisions)| collisions);
            match best {
                Some(best) if best.1 == 0 || cells == most_cells => return best,
                _ => cells = (cells + cells / 2).min(most_cells),
            }
        }
    }
}

pub struct Grid {
    map: Map,
    abs: bool,
    has_crowded_cells: bool,
    copies_log2: u32,
    /// The key of each cell's limit, once for each copy.
    thresholds: Box<[u32; MOST_CELLS]>,
    /// The number of limits before each cell, and then of all.
    limits_before: Vec<u32>,
    limit_keys: Vec<u32>,
}

impl Grid {
    pub fn new(bins: &Bins, most_cells: usize) -> Self {
        let (map, collisions) = Map::fitting(&bins.limits, most_cells.clamp(2, MOST_CELLS));
        let copies_log2 = (MOST_COPIED_CELLS / map.cells()).clamp(1, MOST_COPIES).ilog2();
        let limit_keys: Vec<u32> = bins.limits.iter().map(|&limit| key(limit)).collect();
        let mut limits_before = vec![0; map.cells() + 1];
        for &limit in &bins.limits {
            limits_before[map.cell_of_limit(limit) + 1] += 1;
        }
        let mut thresholds: Box<[u32; MOST_CELLS]> = bytemuck::zeroed_box();
        for (cell, copies) in thresholds.chunks_mut(1 << copies_log2).take(map.cells()).enumerate() {
            limits_before[cell + 1] += limits_before[cell];
            let keys = &limit_keys[limits_before[cell] as usize..limits_before[cell + 1] as usize];
            copies.fill(if keys.first() == keys.last() { keys.first().copied().unwrap_or(0) } else { CROWDED });
        }
        Self {
            map,
            abs: bins.abs,
            has_crowded_cells: collisions > 0,
            copies_log2,
            thresholds,
            limits_before,
            limit_keys,
        }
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
        let kept_bits = u32x16::splat(simd, u32::MAX >> u32::from(self.abs));
        let copy = i32x16::from_fn(simd, |lane| lane as i32 % (1 << self.copies_log2));
        let mut nan = i32x16::splat(simd, 0);
        let mut mapped = [[i32x16::splat(simd, 0); 2]; BLOCK_VECTORS];
        let (groups, left_over) = values.as_chunks::<LANES>();
        for block in groups.chunks(BLOCK_VECTORS) {
            for (group, mapped) in block.iter().zip(&mut mapped) {
                prefetch(group, PREFETCH_BYTES);
                let bits = (T::load(simd, group).to_bits() & kept_bits).cast_signed();
                let values: f32x16<S> = bits.bitcast();
                let is_nan = values.is_nan().to_vector();
                nan -= is_nan;
                // A NaN's magnitude is above infinity's, so with its sign cleared it is above every limit.
                let negative = (bits >> 31) & !is_nan;
                let keys = ((bits & i32::MAX) ^ negative) - negative;
                *mapped = [(self.map.cells_of(simd, values, keys) << self.copies_log2) | copy, keys ^ i32::MIN];
            }
            // Hiding the buffer keeps the compiler from picking lanes out of registers, which is slower than loads.
            for [cells, keys] in std::hint::black_box(&mapped[..block.len()]) {
                if self.has_crowded_cells {
                    self.count_vector::<true>(cells, keys, slots, counts);
                } else {
                    self.count_vector::<false>(cells, keys, slots, counts);
                }
            }
        }
        counts.nan += nan.reduce_sum() as u64;
        left_over
    }

    #[inline(always)]
    fn count_vector<const MAY_BE_CROWDED: bool>(
        &self,
        cells: &[i32; LANES],
        keys: &[i32; LANES],
        slots: &mut Slots,
        counts: &mut Counts,
    ) {
        let thresholds = &*self.thresholds;
        for (&cell, &key) in cells.iter().zip(keys) {
            let (cell, key) = (usize::from(cell as u16), key.cast_unsigned());
            if MAY_BE_CROWDED && thresholds[cell] == CROWDED {
                counts.bins[self.search(cell >> self.copies_log2, key)] += 1;
            } else {
                slots[2 * cell + usize::from(key < thresholds[cell])] += 1;
            }
        }
    }

    #[inline(never)]
    fn search(&self, cell: usize, key: u32) -> usize {
        let (first, end) = (self.limits_before[cell] as usize, self.limits_before[cell + 1] as usize);
        first + self.limit_keys[first..end].partition_point(|&limit| limit <= key)
    }

    pub fn collect(&self, slots: &Slots, counts: &mut Counts) {
        for (bounds, copies) in self.limits_before.windows(2).zip(slots.chunks(2 << self.copies_log2)) {
            for &[at_or_above, below] in copies.as_chunks().0 {
                counts.bins[bounds[0] as usize] += u64::from(below);
                counts.bins[bounds[1] as usize] += u64::from(at_or_above);
            }
        }
    }
}
