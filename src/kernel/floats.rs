//! Converts blocks of values to floats and back, in SIMD. Each result is the one that [`Dtype`] gives a value at a time.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};
use half::f16;

use super::simd::{LANES, dispatch};
use super::{Floating, SimdLevel};
use crate::number::{Dtype, Float8, Scalar};

const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
const EXPONENT_BIAS: i32 = f32::MAX_EXP - 1;

/// For float, or a type of one or two bytes.
pub fn widen(level: SimdLevel, dtype: Dtype, bytes: &[u8], floats: &mut [f32]) {
    let done = dispatch!(level, simd => widen_vectors(simd, dtype, bytes, floats), scalar => 0);
    for (value, float) in dtype.values(&bytes[done * dtype.bytes()..]).zip(&mut floats[done..]) {
        *float = value.to_f64() as f32;
    }
}

/// As a kernel's results, for any type. It returns false only if none can have been out of the type's range.
pub fn narrow(level: SimdLevel, floats: &[f32], dtype: Dtype, bytes: &mut [u8]) -> bool {
    if dtype == Dtype::F16 && dispatch!(level, simd => narrow_ordinary_halves(simd, floats, bytes), scalar => false) {
        return false;
    }
    let done = dispatch!(level, simd => narrow_vectors(simd, floats, dtype, bytes), scalar => 0);
    for (&float, bytes) in floats[done..].iter().zip(bytes[done * dtype.bytes()..].chunks_exact_mut(dtype.bytes())) {
        dtype.store_result(Scalar::Real(float.into()), bytes);
    }
    true
}

/// As `Iterator::any`, but it looks at every value, and so is vectorised.
pub fn any<T: Copy>(level: SimdLevel, values: &[T], holds: impl Fn(T) -> bool) -> bool {
    dispatch!(level, _simd => {
        let mut any = false;
        for &value in values {
            any |= holds(value);
        }
        any
    })
}

/// For a type of the IPU.
pub fn count_nan(level: SimdLevel, dtype: Dtype, bytes: &[u8]) -> u64 {
    fn count<T: bytemuck::Pod>(level: SimdLevel, bytes: &[u8], is_nan: impl Fn(T) -> bool + Copy) -> u64 {
        // Most data has none, and looking is quicker than counting.
        let values = if any(level, cast_slice(bytes), is_nan) { cast_slice(bytes) } else { &[][..] };
        dispatch!(level, _simd => {
            let mut count = 0;
            for &value in values {
                count += u64::from(is_nan(value));
            }
            count
        })
    }
    match dtype {
        Dtype::F16 => count(level, bytes, |bits: i16| bits & i16::MAX > f16::INFINITY.to_bits().cast_signed()),
        Dtype::F32 => count(level, bytes, f32::is_nan),
        Dtype::F8(_) => count(level, bytes, |bits: u8| bits == Float8::SIGN),
        _ => 0,
    }
}

/// A loop that the compiler vectorises. Returns its length.
#[inline(always)]
pub fn each<From: Copy, To>(from: &[From], to: &mut [To], convert: impl Fn(From) -> To) -> usize {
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
        Dtype::Bf16 => each(cast_slice(bytes), floats, |bits: u16| f32::from_bits(u32::from(bits) << u16::BITS)),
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

/// The usual case, of whole vectors with no NaN and nothing to saturate. It says whether these were such.
#[inline(always)]
fn narrow_ordinary_halves<S: Simd>(simd: S, floats: &[f32], bytes: &mut [u8]) -> bool {
    let (vectors, rest) = floats.as_chunks::<LANES>();
    let mut largest_bits = u32x16::splat(simd, 0);
    for (floats, halves) in vectors.iter().zip(cast_slice_mut::<u8, f16>(bytes).as_chunks_mut::<LANES>().0) {
        let floats = f32x16::load_array_ref(simd, floats);
        largest_bits = largest_bits.max(floats.abs().bitcast::<u32x16<S>>());
        *halves = f16::narrow(simd, floats);
    }
    rest.is_empty() && largest_bits.reduce_max() <= f16::MAX.to_f32_const().to_bits()
}

/// Toward zero, stopping at the ends of a type of at most 32 bits. A plain `as` does not vectorise.
#[inline(always)]
fn to_integers<S: Simd, T: bytemuck::Pod>(
    simd: S,
    floats: &[f32],
    dtype: Dtype,
    bytes: &mut [u8],
    low_bits: impl Fn(i32) -> T,
) -> usize {
    let (least, greatest) = dtype.integer_range().expect("it is an integer type");
    let vectors = floats.as_chunks::<LANES>().0;
    for (floats, integers) in vectors.iter().zip(cast_slice_mut::<u8, T>(bytes).as_chunks_mut::<LANES>().0) {
        let floats = f32x16::load_array_ref(simd, floats);
        let wholes: i32x16<S> = match i32::try_from(greatest) {
            Ok(greatest) => floats.to_int_precise::<i32x16<S>>().max(least as i32).min(greatest),
            Err(_) => floats.to_int_precise::<u32x16<S>>().bitcast(),
        };
        each(wholes.as_slice(), integers, &low_bits);
    }
    vectors.len() * LANES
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
        Dtype::Integer { bytes: 1, .. } => to_integers(simd, floats, dtype, bytes, |whole| whole as u8),
        Dtype::Integer { bytes: 2, .. } => to_integers(simd, floats, dtype, bytes, |whole| whole as u16),
        Dtype::Integer { bytes: 4, .. } => to_integers(simd, floats, dtype, bytes, |whole| whole),
        _ => 0,
    }
}
