//! The exact histogram: bin i counts `limits[i - 1] <= x < limits[i]`, and NaN lands in the last bin.
//!
//! The method depends on the limits and the size; the counts do not.

mod cell_map;
mod cells;
mod few_limits;
mod patterns;
mod range;
#[cfg(test)]
mod tests;

use bytemuck::cast_slice;
use half::f16;
pub use range::finite_range;

use crate::error::Result;
use crate::kernel::simd::dispatch;
use crate::kernel::{Engine, Floating, SimdLevel};
use crate::source::Source;

/// Up to this many limits, comparing with each of them is the fastest way.
const FEW_LIMITS: usize = 20;
/// A table is worth making for this many elements per entry.
const ELEMS_PER_TABLE_ENTRY: u64 = 4;
/// Values taken at once, so that 32-bit counters cannot overflow between checks.
const LONGEST_CHUNK: usize = 1 << 24;

/// Counters whose places are all worked out before any is changed. Many virtual machines let no load pass a store
/// whose place is unknown, and there this doubles the speed.
const BATCH: usize = 8;
const SLOTS: usize = 1 << 17;

/// A method's table of counters. Only the pages that it uses take memory.
type Slots = [u32; SLOTS];

#[inline(always)]
fn increment(slots: &mut Slots, batch: [usize; BATCH]) {
    for slot in batch {
        slots[slot] += 1;
    }
}

/// Limits that do not decrease, are not NaN, and are values of the element type.
#[derive(Debug, Clone)]
pub struct Bins {
    pub limits: Vec<f32>,
    pub abs: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Counts {
    pub bins: Vec<u64>,
    pub nan: u64,
}

impl Bins {
    /// The oracle.
    fn count_value(&self, value: f32, times: u64, counts: &mut Counts) {
        let value = if self.abs { value.abs() } else { value };
        counts.bins[self.limits.partition_point(|&limit| value >= limit || value.is_nan())] += times;
        counts.nan += times * u64::from(value.is_nan());
    }

    fn count_plainly<T: Floating>(&self, values: &[T], counts: &mut Counts) {
        for value in values {
            self.count_value(value.widen() as f32, 1, counts);
        }
    }

    fn no_counts(&self) -> Counts {
        Counts { bins: vec![0; self.limits.len() + 1], nan: 0 }
    }
}

enum Method {
    Plain,
    FewLimits,
    Cells(cells::Grid),
    HalfPatterns,
}

impl Method {
    fn choose<T: Floating>(level: SimdLevel, bins: &Bins, elems: u64) -> Self {
        let entries_worth_making = usize::try_from(elems / ELEMS_PER_TABLE_ENTRY).unwrap_or(usize::MAX);
        if matches!(level, SimdLevel::Scalar) {
            Self::Plain
        } else if bins.limits.len() <= FEW_LIMITS {
            Self::FewLimits
        } else if size_of::<T>() == size_of::<f16>() && entries_worth_making >= patterns::PATTERNS {
            Self::HalfPatterns
        } else if entries_worth_making >= bins.limits.len() {
            Self::Cells(cells::Grid::new(bins, entries_worth_making))
        } else {
            Self::Plain
        }
    }
}

/// One thread's counts, some of which may still be in the method's table of 32-bit counters.
struct Tally {
    counts: Counts,
    table: Option<Box<Slots>>,
    in_table: u32,
}

impl Tally {
    fn add<T: Floating>(&mut self, level: SimdLevel, method: &Method, bins: &Bins, values: &[T]) {
        if self.in_table.checked_add(values.len() as u32).is_none() {
            self.empty_table(method, bins);
        }
        self.in_table += values.len() as u32;
        let Self { counts, table, .. } = self;
        let left_over = match method {
            Method::Plain => values,
            Method::FewLimits => {
                dispatch!(level, simd => few_limits::count(simd, bins, values, counts), scalar => values)
            }
            Method::Cells(grid) => {
                let slots = table.get_or_insert_with(bytemuck::zeroed_box);
                dispatch!(level.for_scalar_loops(), simd => grid.count(simd, values, slots, counts), scalar => values)
            }
            Method::HalfPatterns => {
                patterns::count(cast_slice(values), table.get_or_insert_with(bytemuck::zeroed_box));
                &[]
            }
        };
        bins.count_plainly(left_over, counts);
    }

    fn empty_table(&mut self, method: &Method, bins: &Bins) {
        match (method, self.table.take()) {
            (Method::Cells(grid), Some(slots)) => grid.collect(&slots, &mut self.counts),
            (Method::HalfPatterns, Some(slots)) => patterns::collect(&slots, bins, &mut self.counts),
            _ => {}
        }
        self.in_table = 0;
    }
}

pub fn count<T: Floating>(engine: &Engine, source: &dyn Source<T>, bins: &Bins) -> Result<Counts> {
    count_by(&Method::choose::<T>(engine.level, bins, source.elems()), engine, source, bins)
}

fn count_by<T: Floating>(method: &Method, engine: &Engine, source: &dyn Source<T>, bins: &Bins) -> Result<Counts> {
    let new_tally = || Tally { counts: bins.no_counts(), table: None, in_table: 0 };
    let tallies = engine.fold(source, new_tally, |tally, _, _, values| {
        values.chunks(LONGEST_CHUNK).for_each(|values| tally.add(engine.level, method, bins, values));
        Ok(())
    })?;
    let mut total = bins.no_counts();
    for mut tally in tallies {
        tally.empty_table(method, bins);
        total.bins.iter_mut().zip(tally.counts.bins).for_each(|(total, count)| *total += count);
        total.nan += tally.counts.nan;
    }
    Ok(total)
}
