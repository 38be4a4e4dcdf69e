//! For few bins: compare every value with every limit, as the IPU does, and count those below.

use std::hint::black_box;

use bytemuck::cast_slice;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x32, i32x16};
use half::f16;

use super::{Bins, Counts, FEW_LIMITS};
use crate::kernel::Floating;
use crate::kernel::simd::{LANES, Line, PREFETCH_BYTES, is_wide, kept_bits, masked, prefetch};

/// Vectors held in registers while the limits go by.
const HELD: usize = 4;
/// So many blocks cannot overflow a lane's 16-bit counter.
const LONGEST_RUN: usize = i16::MAX as usize / HELD;

/// How many values are below each limit, and then how many are not NaN.
type Below = [u64; FEW_LIMITS + 1];

/// Adds 1 in the lanes of a mask, in one instruction: with AVX-512 under the mask, and elsewhere by taking away its -1.
/// Unless `$one` is hidden from it, the compiler turns the first way into a slower form of the second.
macro_rules! count_lanes {
    ($counters:expr, $mask:expr, $one:expr) => {
        $counters =
            if is_wide::<S>() { $mask.select($counters + $one, $counters) } else { $counters - $mask.to_vector() }
    };
}

/// Returns the values at the end that do not fill a block.
#[inline(always)]
pub fn count<'a, S: Simd, T: Floating>(simd: S, bins: &Bins, values: &'a [T], counts: &mut Counts) -> &'a [T] {
    let block = HELD * size_of::<Line>() / size_of::<T>();
    let (blocks, left_over) = values.split_at(values.len() / block * block);
    for run in blocks.chunks(LONGEST_RUN * block) {
        let below = if size_of::<T>() == size_of::<f16>() {
            halves_below(simd, bins, cast_slice(run))
        } else {
            floats_below(simd, bins, cast_slice(run))
        };
        let mut below_previous = 0;
        for (count, below) in counts.bins.iter_mut().zip(below) {
            *count += below - below_previous;
            below_previous = below;
        }
        let nan = run.len() as u64 - below_previous;
        counts.bins[bins.limits.len()] += nan;
        counts.nan += nan;
    }
    left_over
}

#[inline(always)]
fn floats_below<S: Simd>(simd: S, bins: &Bins, blocks: &[[[f32; LANES]; HELD]]) -> Below {
    let (kept_bits, one) = (kept_bits(simd, bins.abs), black_box(1));
    let (mut below, mut numbers) = ([i32x16::splat(simd, 0); FEW_LIMITS + 1], i32x16::splat(simd, 0));
    for block in blocks {
        let mut held = [f32x16::splat(simd, 0.0); HELD];
        for (values, group) in held.iter_mut().zip(block) {
            prefetch(group, PREFETCH_BYTES);
            *values = masked(f32::load(simd, group), kept_bits);
            count_lanes!(numbers, values.simd_eq(*values), one);
        }
        for (below, &limit) in below.iter_mut().zip(&bins.limits) {
            for values in held {
                count_lanes!(*below, values.simd_lt(limit), one);
            }
        }
    }
    below[bins.limits.len()] = numbers;
    below.map(|lanes| lanes.iter().map(|&lane| lane as u64).sum())
}

/// Compares keys, twice as many to a vector as floats. A half's key is the bits of its magnitude, negated if it is
/// negative. So both zeros are 0, and NaN is above infinity.
#[inline(always)]
fn halves_below<S: Simd>(simd: S, bins: &Bins, blocks: &[[[i16; 2 * LANES]; HELD]]) -> Below {
    let magnitude = |value: f32| f16::from_f32(value.abs()).to_bits().cast_signed();
    let above_infinity = magnitude(f32::INFINITY) + 1;
    let mut limits = [above_infinity; FEW_LIMITS + 1];
    for (key, &limit) in limits.iter_mut().zip(&bins.limits) {
        *key = if limit < 0.0 { -magnitude(limit) } else { magnitude(limit) };
    }
    // As signed integers, the bits rise from -0 to -infinity, and the NaNs with a sign come after.
    let negative_below = i16::MIN + if bins.abs { 0 } else { above_infinity };

    let (mut below, one) = ([i16x32::splat(simd, 0); FEW_LIMITS + 1], black_box(1));
    for block in blocks {
        let mut held = [i16x32::splat(simd, 0); HELD];
        for (keys, bits) in held.iter_mut().zip(block) {
            prefetch(bits, PREFETCH_BYTES);
            let bits = i16x32::load_array_ref(simd, bits);
            let negative = bits.simd_lt(negative_below).to_vector();
            *keys = ((bits & i16::MAX) ^ negative) - negative;
        }
        for (below, &limit) in below.iter_mut().zip(&limits[..=bins.limits.len()]) {
            for keys in held {
                count_lanes!(*below, keys.simd_lt(limit), one);
            }
        }
    }
    below.map(|lanes| lanes.iter().map(|&lane| lane as u64).sum())
}
