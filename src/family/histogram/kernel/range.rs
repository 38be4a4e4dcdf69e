//! The default range of a histogram.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use crate::error::Result;
use crate::kernel::simd::{LANES, PREFETCH_BYTES, dispatch, greater, kept_bits, lesser, masked, prefetch};
use crate::kernel::{Engine, Floating};
use crate::source::Source;

/// Vectors with ranges of their own, so that no comparison waits for the one before.
const CHAINS: usize = 2;
const NO_VALUES: (f32, f32) = (f32::INFINITY, f32::NEG_INFINITY);

/// The smallest and largest finite value, or magnitude with `abs`.
pub fn finite_range<T: Floating>(engine: &Engine, source: &dyn Source<T>, abs: bool) -> Result<Option<(f32, f32)>> {
    let ranges = engine.fold(
        source,
        || NO_VALUES,
        |range, _, _, values| {
            let left_over = dispatch!(engine.level, simd => widen_range(simd, range, values, abs), scalar => values);
            for value in left_over.iter().map(|value| value.widen() as f32).filter(|value| value.is_finite()) {
                let value = if abs { value.abs() } else { value };
                *range = union(*range, (value, value));
            }
            Ok(())
        },
    )?;
    let (min, max) = ranges.into_iter().fold(NO_VALUES, union);
    // Adding zero turns -0 into 0, as the order of the values would otherwise choose between them.
    Ok((min <= max).then_some((min + 0.0, max + 0.0)))
}

fn union(a: (f32, f32), b: (f32, f32)) -> (f32, f32) {
    (a.0.min(b.0), a.1.max(b.1))
}

#[inline(always)]
fn widen_range<'a, S: Simd, T: Floating>(simd: S, range: &mut (f32, f32), values: &'a [T], abs: bool) -> &'a [T] {
    let kept_bits = kept_bits(simd, abs);
    let mut ranges = [(f32x16::splat(simd, range.0), f32x16::splat(simd, range.1)); CHAINS];
    let blocks = values.as_chunks::<LANES>().0.as_chunks::<CHAINS>().0;
    for block in blocks {
        for (group, (min, max)) in block.iter().zip(&mut ranges) {
            prefetch(group, PREFETCH_BYTES);
            let group = masked(T::load(simd, group), kept_bits);
            // x * 0 + x makes an infinity NaN, which the comparisons pass over.
            let finite = group.mul_add(0.0, group);
            (*min, *max) = (lesser(finite, *min), greater(finite, *max));
        }
    }
    for (min, max) in ranges {
        *range = union(*range, (min.reduce_min(), max.reduce_max()));
    }
    &values[blocks.len() * CHAINS * LANES..]
}
