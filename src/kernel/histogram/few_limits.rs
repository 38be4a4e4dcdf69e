//! For few bins: compare every value with every limit, as the IPU does, and count those below.

use fearless_simd::{f32x16, i32x16, prelude::*};

use super::{Bins, Counts, FEW_LIMITS};
use crate::kernel::Floating;
use crate::kernel::simd::{LANES, PREFETCH_BYTES, kept_bits, masked, prefetch};

/// Vectors held in registers while the limits go by.
const HELD: usize = 4;

/// Returns the values at the end that do not fill a block.
#[inline(always)]
pub fn count<'a, S: Simd, T: Floating>(simd: S, bins: &Bins, values: &'a [T], counts: &mut Counts) -> &'a [T] {
    let kept_bits = kept_bits(simd, bins.abs);
    let mut below = [i32x16::splat(simd, 0); FEW_LIMITS];
    let mut nan = i32x16::splat(simd, 0);
    let (blocks, _) = values.as_chunks::<LANES>().0.as_chunks::<HELD>();
    for block in blocks {
        let mut held = [f32x16::splat(simd, 0.0); HELD];
        for (vector, group) in held.iter_mut().zip(block) {
            prefetch(group, PREFETCH_BYTES);
            *vector = masked(T::load(simd, group), kept_bits);
            nan -= vector.is_nan().to_vector();
        }
        for (below, &limit) in below.iter_mut().zip(&bins.limits) {
            for vector in held {
                *below -= vector.simd_lt(limit).to_vector();
            }
        }
    }

    let (counted, left_over) = values.split_at(blocks.len() * HELD * LANES);
    let mut below_previous = 0;
    for (limit, count) in counts.bins.iter_mut().enumerate() {
        let below_limit =
            if limit < bins.limits.len() { below[limit].reduce_sum() as u64 } else { counted.len() as u64 };
        *count += below_limit - below_previous;
        below_previous = below_limit;
    }
    counts.nan += nan.reduce_sum() as u64;
    left_over
}
