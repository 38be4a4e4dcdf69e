//! For many halves: count each of the 65,536 bit patterns, and find the bins afterwards.
//!
//! Narrower counters would be slower, as they need a check for overflow.

use half::f16;

use super::{Bins, Counts, Slots, increment};
use crate::kernel::simd::{PREFETCH_BYTES, prefetch};

pub const PATTERNS: usize = 1 << 16;
/// Halves in a cache line.
const LINE: usize = 32;

pub fn count(patterns: &[u16], slots: &mut Slots) {
    let (lines, rest) = patterns.as_chunks::<LINE>();
    for line in lines {
        prefetch(line, PREFETCH_BYTES);
        // Loaded two at a time, since the counters need all the loads that the CPU can make.
        for [a, b, c, d] in bytemuck::cast::<_, [[u32; 4]; 4]>(*line) {
            let batch = [a, a >> 16, b, b >> 16, c, c >> 16, d, d >> 16];
            increment(slots, batch.map(|pattern| usize::from(pattern as u16)));
        }
    }
    for &pattern in rest {
        slots[usize::from(pattern)] += 1;
    }
}

pub fn collect(slots: &Slots, bins: &Bins, counts: &mut Counts) {
    for (pattern, &times) in (0..=u16::MAX).zip(slots).filter(|&(_, &times)| times > 0) {
        bins.count_value(f16::from_bits(pattern).to_f32(), times.into(), counts);
    }
}
