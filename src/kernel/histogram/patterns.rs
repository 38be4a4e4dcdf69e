//! For many halves: count each of the 65,536 bit patterns, and find the bins afterwards.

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
        for batch in line.as_chunks().0 {
            increment(slots, batch.map(usize::from));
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
