//! Vectors for the kernels: the choice of instruction set, and the few operations that `fearless_simd` lacks.
//!
//! Kernels are written once over 512-bit vectors, which narrower CPUs run as two or four registers. So the lanes,
//! and with them the results, are the same on every level.

mod level;
pub mod row_vector;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use half::f16;
#[cfg(target_arch = "x86_64")]
pub use level::Avx512Core;
pub use level::SimdLevel;
pub(crate) use level::{dispatch, vectorized};

use crate::number::Number;

const _: () = assert!(cfg!(target_endian = "little"), "lanes and files are taken to be little-endian");

/// 32-bit lanes in a vector.
pub const LANES: usize = 16;

/// How far ahead of a pass over memory to prefetch. The CPU does not do so across pages.
pub const PREFETCH_BYTES: usize = 4096;

/// One vector's worth of memory, on a cache line of its own.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Line(pub [u64; 8]);

/// Whether a vector is one register, which leaves room for larger blocks.
#[inline(always)]
pub fn is_wide<S: Simd>() -> bool {
    <S::f32s as SimdBase<S>>::LEN == LANES
}

/// Asks for the cache line `bytes` past `place`, which need not be mapped.
#[inline(always)]
pub fn prefetch<T>(place: &T, bytes: usize) {
    let address = std::ptr::from_ref(place).cast::<i8>().wrapping_add(bytes);
    #[cfg(target_arch = "x86_64")]
    #[allow(unused_unsafe, reason = "the intrinsic is unsafe on older compilers only")]
    // SAFETY: a prefetch is a hint that never faults, and every x86-64 CPU has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
    }
    let _ = address;
}

/// What [`masked`] keeps: every bit, or with `abs` all but the sign.
#[inline(always)]
pub fn kept_bits<S: Simd>(simd: S, abs: bool) -> u32x16<S> {
    u32x16::splat(simd, u32::MAX >> u32::from(abs))
}

/// Takes magnitudes or not, without a branch.
#[inline(always)]
pub fn masked<S: Simd>(values: f32x16<S>, kept_bits: u32x16<S>) -> f32x16<S> {
    (values.bitcast::<u32x16<S>>() & kept_bits).bitcast()
}

/// The smaller of each pair of lanes; `kept` where `other` is NaN.
#[inline(always)]
pub fn lesser<S: Simd>(other: f32x16<S>, kept: f32x16<S>) -> f32x16<S> {
    other.simd_lt(kept).select(other, kept)
}

/// The larger of each pair of lanes; `kept` where `other` is NaN.
#[inline(always)]
pub fn greater<S: Simd>(other: f32x16<S>, kept: f32x16<S>) -> f32x16<S> {
    other.simd_gt(kept).select(other, kept)
}

/// Half or float: an element type that kernels compute on as floats.
pub trait Floating: Number {
    fn load<S: Simd>(simd: S, values: &[Self; LANES]) -> f32x16<S>;

    /// Rounds to nearest even.
    fn narrow<S: Simd>(simd: S, values: f32x16<S>) -> [Self; LANES];
}

impl Floating for f32 {
    #[inline(always)]
    fn load<S: Simd>(simd: S, values: &[Self; LANES]) -> f32x16<S> {
        f32x16::load_array_ref(simd, values)
    }

    #[inline(always)]
    fn narrow<S: Simd>(_: S, values: f32x16<S>) -> [Self; LANES] {
        values.to_array()
    }
}

impl Floating for f16 {
    #[inline(always)]
    fn load<S: Simd>(simd: S, values: &[Self; LANES]) -> f32x16<S> {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = simd.level().as_avx2() {
            return f32x16::load_array(simd, f16c::widen(avx2, values));
        }
        let mut floats = [0.0; LANES];
        half::slice::HalfFloatSliceExt::convert_to_f32_slice(&values[..], &mut floats);
        f32x16::load_array(simd, floats)
    }

    #[inline(always)]
    fn narrow<S: Simd>(simd: S, values: f32x16<S>) -> [Self; LANES] {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = simd.level().as_avx2() {
            return f16c::narrow(avx2, values.to_array());
        }
        let _ = simd;
        let mut halves = [f16::ZERO; LANES];
        half::slice::HalfFloatSliceExt::convert_from_f32_slice(&mut halves[..], values.as_slice());
        halves
    }
}

/// The `half` crate's conversions check the CPU on every call, so they cannot stay in registers.
#[cfg(target_arch = "x86_64")]
mod f16c {
    use std::arch::x86_64::{__m128i, __m256, _MM_FROUND_TO_NEAREST_INT, _mm256_cvtph_ps, _mm256_cvtps_ph};

    use bytemuck::cast;
    use half::f16;

    use super::LANES;

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn widen(_token: Avx2, halves: &[f16; LANES]) -> [f32; LANES] {
            let [low, high]: [__m128i; 2] = cast(*halves);
            cast([_mm256_cvtph_ps(low), _mm256_cvtph_ps(high)])
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn narrow(_token: Avx2, floats: [f32; LANES]) -> [f16; LANES] {
            let [low, high]: [__m256; 2] = cast(floats);
            cast([
                _mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(low),
                _mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(high),
            ])
        }
    );
}
