//! Rounds results that were worked out in doubles to half or float, once.

use std::sync::atomic::{AtomicBool, Ordering};

use half::f16;

use super::floats;
use super::simd::{SimdLevel, dispatch};
use crate::number::{Dtype, Scalar};

const BLOCK: usize = 512;
const LARGEST_HALF: f64 = f16::MAX.to_f64_const();
/// From here on a half would round to infinity.
const HALF_OVERFLOW: f64 = 65_520.0;
/// The bits of a double's fraction that a float lacks.
const DROPPED_BITS: u64 = (1 << (f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS)) - 1;

pub struct ResultRounder {
    level: SimdLevel,
    pub dtype: Dtype,
    has_saturated: AtomicBool,
}

#[inline(always)]
fn saturates(value: f64) -> bool {
    (value.abs() >= HALF_OVERFLOW) & (value.abs() < f64::INFINITY)
}

/// A float that rounds to the same half as the double would: its last bit is set if any bit was dropped.
#[inline(always)]
fn towards_a_half(value: f64) -> f32 {
    let bits = value.to_bits();
    f64::from_bits((bits | (bits & DROPPED_BITS).wrapping_add(DROPPED_BITS)) & !DROPPED_BITS) as f32
}

/// Says whether any value saturated. That is rare, so it is mended in a second pass.
#[inline(always)]
fn towards_halves(values: &[f64], floats: &mut [f32]) -> bool {
    let mut has_a_large_one = false;
    for (&value, float) in values.iter().zip(&mut *floats) {
        *float = towards_a_half(value);
        has_a_large_one |= float.abs() >= HALF_OVERFLOW as f32;
    }
    let mut has_saturated = false;
    if has_a_large_one {
        for (&value, float) in values.iter().zip(floats).filter(|(value, _)| saturates(**value)) {
            *float = LARGEST_HALF.copysign(value) as f32;
            has_saturated = true;
        }
    }
    has_saturated
}

#[inline(always)]
fn to_floats(values: &[f64], floats: &mut [f32]) -> bool {
    values.iter().zip(floats).for_each(|(&value, float)| *float = value as f32);
    false
}

impl ResultRounder {
    pub fn new(level: SimdLevel, dtype: Dtype) -> Self {
        Self { level, dtype, has_saturated: AtomicBool::new(false) }
    }

    pub fn has_saturated(&self) -> bool {
        self.has_saturated.load(Ordering::Relaxed)
    }

    /// The oracle.
    fn round_plainly(&self, values: &[f64], bytes: &mut [u8]) -> bool {
        for (&value, bytes) in values.iter().zip(bytes.chunks_exact_mut(self.dtype.bytes())) {
            self.dtype.store_result(Scalar::Real(value), bytes);
        }
        self.dtype == Dtype::F16 && values.iter().copied().any(saturates)
    }

    #[inline(always)]
    fn round_by_blocks(&self, values: &[f64], bytes: &mut [u8]) -> bool {
        let mut floats = [0.0; BLOCK];
        let mut has_saturated = false;
        for (values, bytes) in values.chunks(BLOCK).zip(bytes.chunks_mut(BLOCK * self.dtype.bytes())) {
            let floats = &mut floats[..values.len()];
            has_saturated |=
                if self.dtype == Dtype::F16 { towards_halves(values, floats) } else { to_floats(values, floats) };
            floats::narrow(self.level, floats, self.dtype, bytes);
        }
        has_saturated
    }

    /// `bytes` must be aligned for the type.
    pub fn round(&self, values: &[f64], bytes: &mut [u8]) {
        if dispatch!(self.level, _simd => self.round_by_blocks(values, bytes), scalar => self.round_plainly(values, bytes))
        {
            self.has_saturated.store(true, Ordering::Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::Buffer;

    #[test]
    fn every_level_rounds_once_on_both_sides_of_every_tie() {
        let halves = (0..0x7c00).map(|bits| f16::from_bits(bits).to_f64()).chain([65_536.0]).collect::<Vec<_>>();
        let ties = halves.windows(2).map(|pair| pair[0].midpoint(pair[1]));
        let odd = [f64::INFINITY, f64::NAN, 1e300, 1e-300, 0.0];
        let values: Vec<f64> = ties
            .flat_map(|tie| [tie.next_down(), tie, tie.next_up()])
            .chain(odd)
            .flat_map(|value| [value, -value])
            .collect();
        for dtype in [Dtype::F16, Dtype::F32] {
            let rounded = |level| {
                let rounder = ResultRounder::new(level, dtype);
                let mut bytes = Buffer::new(values.len() * dtype.bytes());
                rounder.round(&values, &mut bytes);
                (bytes.to_vec(), rounder.has_saturated())
            };
            assert!(SimdLevel::available().all(|level| rounded(level) == rounded(SimdLevel::Scalar)));
        }
    }
}
