//! Converts blocks of values to floats and back, in SIMD. Each result is the one that [`Dtype`] gives a value at a time.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use half::f16;

use super::simd::{LANES, dispatch};
use super::{Floating, SimdLevel};
use crate::number::{Dtype, Float8, Scalar};

const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
const EXPONENT_BIAS: i32 = f32::MAX_EXP - 1;

/// Whether a float holds every value of the type.
pub fn holds(dtype: Dtype) -> bool {
    dtype == Dtype::F32 || dtype.bytes() <= size_of::<f16>()
}

/// For a type that a float [`holds`].
pub fn widen(level: SimdLevel, dtype: Dtype, bytes: &[u8], floats: &mut [f32]) {
    let done = dispatch!(level, simd => widen_vectors(simd, dtype, bytes, floats), scalar => 0);
    for (value, float) in dtype.values(&bytes[done * dtype.bytes()..]).zip(&mut floats[done..]) {
        *float = value.to_f64() as f32;
    }
}

/// As a kernel's results, for any type.
pub fn narrow(level: SimdLevel, floats: &[f32], dtype: Dtype, bytes: &mut [u8]) {
    let done = dispatch!(level, simd => narrow_vectors(simd, floats, dtype, bytes), scalar => 0);
    for (&float, bytes) in floats[done..].iter().zip(bytes[done * dtype.bytes()..].chunks_exact_mut(dtype.bytes())) {
        dtype.store_result(Scalar::Real(float.into()), bytes);
    }
}

/// For a type of the IPU.
pub fn count_nan(dtype: Dtype, bytes: &[u8]) -> u64 {
    fn count<T: bytemuck::Pod>(bytes: &[u8], is_nan: impl Fn(T) -> bool) -> u64 {
        // Counters as narrow as the values fill a vector with them.
        let of_run = |run: &[T]| run.iter().fold(0u16, |count, &value| count.wrapping_add(is_nan(value).into()));
        cast_slice(bytes).chunks(u16::MAX.into()).map(|run| u64::from(of_run(run))).sum()
    }
    match dtype {
        Dtype::F16 => count(bytes, |bits: i16| bits & i16::MAX > f16::INFINITY.to_bits().cast_signed()),
        Dtype::F32 => count(bytes, f32::is_nan),
        Dtype::F8(_) => count(bytes, |bits: u8| bits == Float8::SIGN),
        _ => 0,
    }
}

/// A loop that the compiler vectorises. Returns its length.
#[inline(always)]
fn each<From: Copy, To>(from: &[From], to: &mut [To], convert: impl Fn(From) -> To) -> usize {
    for (&from, to) in from.iter().zip(&mut *to) {
        *to = convert(from);
    }
    to.len()
}

/// Returns how many values it has done.
#[inline(always)]
fn widen_vectors<S: Simd>(simd: S, dtype: Dtype, bytes: &[u8], floats: &mut [f32]) -> usize {
    match dtype {
        Dtype::F16 => {
            let vectors = cast_slice::<u8, f16>(bytes).as_chunks::<LANES>().0;
            for (halves, floats) in vectors.iter().zip(floats.as_chunks_mut::<LANES>().0) {
                *floats = f16::load(simd, halves).to_array();
            }
            vectors.len() * LANES
        }
        Dtype::F32 => each(cast_slice::<u8, f32>(bytes), floats, |float| float),
        Dtype::F8(format) if format.is_of_the_ipu() => {
            let (shift, smallest) = (FRACTION_BITS - format.fraction_bits, format.value(1));
            let rebias = ((EXPONENT_BIAS - format.bias) as u32) << FRACTION_BITS;
            each(bytes, floats, |bits| {
                let (sign, magnitude) = (u32::from(bits & Float8::SIGN) << 24, u32::from(bits & !Float8::SIGN));
                let is_subnormal = magnitude < 1 << format.fraction_bits;
                let size = if is_subnormal {
                    (magnitude as i32 as f32 * smallest).to_bits()
                } else {
                    (magnitude << shift).wrapping_add(rebias)
                };
                if bits == Float8::SIGN { f32::NAN } else { f32::from_bits(sign | size) }
            })
        }
        Dtype::Bool => each(bytes, floats, |byte| f32::from(u8::from(byte != 0))),
        Dtype::Integer { signed: true, bytes: 1 } => each(cast_slice::<u8, i8>(bytes), floats, f32::from),
        Dtype::Integer { signed: false, bytes: 1 } => each(bytes, floats, f32::from),
        Dtype::Integer { signed: true, bytes: 2 } => each(cast_slice::<u8, i16>(bytes), floats, f32::from),
        Dtype::Integer { signed: false, bytes: 2 } => each(cast_slice::<u8, u16>(bytes), floats, f32::from),
        _ => 0,
    }
}

#[inline(always)]
fn narrow_vectors<S: Simd>(simd: S, floats: &[f32], dtype: Dtype, bytes: &mut [u8]) -> usize {
    match dtype {
        Dtype::F16 => {
            let (vectors, largest) = (floats.as_chunks::<LANES>().0, f32x16::splat(simd, f16::MAX.to_f32_const()));
            for (floats, halves) in vectors.iter().zip(cast_slice_mut::<u8, f16>(bytes).as_chunks_mut::<LANES>().0) {
                let floats = f32x16::load_array_ref(simd, floats);
                let overflows = floats.abs().simd_gt(largest) & floats.abs().simd_lt(f32::INFINITY);
                let saturated = overflows.select(largest.copysign(floats), floats);
                *halves = f16::narrow(simd, floats.is_nan().select(f32x16::splat(simd, f32::NAN), saturated));
            }
            vectors.len() * LANES
        }
        Dtype::F32 => each(floats, cast_slice_mut(bytes), |float| if float.is_nan() { f32::NAN } else { float }),
        Dtype::F8(format) => {
            let (shift, largest) = (FRACTION_BITS - format.fraction_bits, format.value(!Float8::SIGN));
            let rebias = ((EXPONENT_BIAS - format.bias) as u32) << FRACTION_BITS;
            // Beside this, a float's last bit is the format's smallest step, so adding it does the rounding.
            let (aligner, smallest_normal) =
                (format.value(1) * (1 << FRACTION_BITS) as f32, format.value(1 << format.fraction_bits));
            each(floats, bytes, |float| {
                let size = if float.abs() < largest { float.abs() } else { largest };
                let to_even = (1u32 << (shift - 1)).wrapping_sub(1).wrapping_add(size.to_bits() >> shift & 1);
                let normal = size.to_bits().wrapping_sub(rebias).wrapping_add(to_even) >> shift;
                let magnitude = if size < smallest_normal {
                    (size + aligner).to_bits().wrapping_sub(aligner.to_bits())
                } else {
                    normal
                };
                let sign = if magnitude == 0 { 0 } else { float.to_bits() >> 24 & u32::from(Float8::SIGN) };
                (if float.abs() < f32::INFINITY { sign | magnitude } else { Float8::SIGN.into() }) as u8
            })
        }
        Dtype::Bool => each(floats, bytes, |float| (float != 0.0).into()),
        Dtype::Integer { signed: true, bytes: 1 } => each(floats, cast_slice_mut(bytes), |float| float as i8),
        Dtype::Integer { signed: false, bytes: 1 } => each(floats, bytes, |float| float as u8),
        Dtype::Integer { signed: true, bytes: 2 } => each(floats, cast_slice_mut(bytes), |float| float as i16),
        Dtype::Integer { signed: false, bytes: 2 } => each(floats, cast_slice_mut(bytes), |float| float as u16),
        Dtype::Integer { signed: true, bytes: 4 } => each(floats, cast_slice_mut(bytes), |float| float as i32),
        Dtype::Integer { signed: false, bytes: 4 } => each(floats, cast_slice_mut(bytes), |float| float as u32),
        _ => 0,
    }
}
