//! Turns drawn words into a distribution's values, in place.

use bytemuck::{cast, cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u16x16, u32x16};
use half::f16;

use super::Distribution;
use crate::family::random::hardware::{GAUSSIAN_MEAN, GAUSSIAN_STEP, IntRange};
use crate::ipu::ElementType;
use crate::kernel::Floating;
use crate::kernel::simd::{LANES, Line};

/// `input` is dropout's, as long as `words`.
#[inline(always)]
pub fn shape<S: Simd>(simd: S, distribution: Distribution, element: ElementType, words: &mut [Line], input: &[Line]) {
    match (element, distribution) {
        (ElementType::Half, _) => floating::<S, f16>(simd, distribution, cast_slice_mut(words), cast_slice(input)),
        (ElementType::Float, _) => floating::<S, f32>(simd, distribution, cast_slice_mut(words), cast_slice(input)),
        (ElementType::Int, Distribution::Bernoulli { threshold }) => {
            for line in cast_slice_mut::<_, [u32; LANES]>(words) {
                *line = (below(u32x16::load_array(simd, *line), threshold).to_vector() & 1).cast_unsigned().to_array();
            }
        }
        (ElementType::Int, Distribution::UniformInt { min, max }) => match IntRange::between(min, max) {
            IntRange::Full => {}
            IntRange::Small => small_range(simd, min, max, cast_slice_mut(words)),
            IntRange::Large => large_range(simd, min, max, cast_slice_mut(words)),
        },
        _ => unreachable!("no other random vertex has this type"),
    }
}

/// Arithmetic in an element type, on floats that hold its values.
trait Shaped: Floating {
    /// The drawn bits that lie where these elements will.
    fn fields<S: Simd>(simd: S, drawn: &[Self; LANES]) -> u32x16<S>;

    /// Fields spread evenly over (-1/2, 1/2), rounded once.
    fn centred<S: Simd>(simd: S, fields: u32x16<S>) -> f32x16<S>;

    /// Holds a finite result within the type's range, where the type saturates.
    fn saturated<S: Simd>(values: f32x16<S>) -> f32x16<S>;

    /// z * scale + offset, rounding after each operation. A float holds a half's result closely enough that
    /// rounding it again is the same as rounding once.
    #[inline(always)]
    fn scaled<S: Simd>(simd: S, z: f32x16<S>, scale: f32, offset: f32) -> [Self; LANES] {
        let product = Self::load(simd, &Self::narrow(simd, Self::saturated(z * scale)));
        Self::narrow(simd, Self::saturated(product + offset))
    }
}

impl Shaped for f32 {
    #[inline(always)]
    fn fields<S: Simd>(simd: S, drawn: &[Self; LANES]) -> u32x16<S> {
        u32x16::load_array(simd, cast(*drawn))
    }

    #[inline(always)]
    fn centred<S: Simd>(_: S, fields: u32x16<S>) -> f32x16<S> {
        // Each half of a field is put in the low mantissa bits of a float whose last bit has that half's weight.
        // Both subtractions are exact, so only the sum rounds.
        const HIGH_BASE: f32 = 128.0;
        const LOW_BASE: f32 = HIGH_BASE / 65536.0;
        const HALF_A_STEP: f32 = 1.0 / (1u64 << 33) as f32;
        let high = ((fields >> 16) | HIGH_BASE.to_bits()).bitcast::<f32x16<S>>() - (HIGH_BASE + 0.5);
        let low = ((fields & 0xffff) | LOW_BASE.to_bits()).bitcast::<f32x16<S>>() - (LOW_BASE - HALF_A_STEP);
        high + low
    }

    #[inline(always)]
    fn saturated<S: Simd>(values: f32x16<S>) -> f32x16<S> {
        values
    }
}

impl Shaped for f16 {
    #[inline(always)]
    fn fields<S: Simd>(simd: S, drawn: &[Self; LANES]) -> u32x16<S> {
        let (low, high) = u16x16::load_array(simd, cast(*drawn)).widen();
        low.combine(high)
    }

    #[inline(always)]
    fn centred<S: Simd>(simd: S, fields: u32x16<S>) -> f32x16<S> {
        const STEP: f32 = 1.0 / 65536.0;
        let exact = fields.cast_signed().to_float::<f32x16<S>>().mul_add(STEP, (STEP - 1.0) / 2.0);
        Self::load(simd, &Self::narrow(simd, exact))
    }

    #[inline(always)]
    fn saturated<S: Simd>(values: f32x16<S>) -> f32x16<S> {
        values.min(f16::MAX.to_f32_const()).max(f16::MIN.to_f32_const())
    }
}

#[inline(always)]
fn below<S: Simd>(fields: u32x16<S>, threshold: u32) -> fearless_simd::mask32x16<S> {
    (fields & 0xffff).cast_signed().simd_lt(threshold as i32)
}

#[inline(always)]
fn floating<S: Simd, T: Shaped>(simd: S, distribution: Distribution, groups: &mut [[T; LANES]], input: &[[T; LANES]]) {
    let zero = f32x16::splat(simd, 0.0);
    match distribution {
        Distribution::Uniform { scale, offset } => {
            for group in groups {
                *group = T::scaled(simd, T::centred(simd, T::fields(simd, group)), scale, offset);
            }
        }
        Distribution::Bernoulli { threshold } => {
            for group in groups {
                *group =
                    T::narrow(simd, below(T::fields(simd, group), threshold).select(f32x16::splat(simd, 1.0), zero));
            }
        }
        Distribution::Dropout { threshold, scale } => {
            for (group, input) in groups.iter_mut().zip(input) {
                let product = below(T::fields(simd, group), threshold).select(T::load(simd, input), zero) * scale;
                *group = T::narrow(simd, product.is_finite().select(T::saturated(product), product));
            }
        }
        Distribution::Normal { mean, std_dev } | Distribution::TruncatedNormal { mean, std_dev, .. } => {
            const STEP: f32 = GAUSSIAN_STEP as f32;
            for group in groups {
                let sums: f32x16<S> = T::fields(simd, group).cast_signed().to_float();
                *group = T::scaled(simd, sums.mul_add(STEP, -STEP * GAUSSIAN_MEAN as f32), std_dev, mean);
            }
        }
        Distribution::UniformInt { .. } => unreachable!("its elements are ints"),
    }
}

#[inline(always)]
fn small_range<S: Simd>(simd: S, min: i32, max: i32, lines: &mut [[u64; LANES / 2]]) {
    let most_above_min = max - min;
    let scale = (most_above_min + 1) as f32 / 2f32.powi(32);
    for line in lines {
        let high_first = u32x16::load_array(simd, cast(line.map(|word| word.rotate_left(32))));
        let above_min: i32x16<S> = (high_first.to_float::<f32x16<S>>() * scale).to_int();
        *line = cast((above_min.min(most_above_min) + min).to_array());
    }
}

/// Only a word's low half is used, so the values fill the first half of the lines.
#[inline(always)]
fn large_range<S: Simd>(simd: S, min: i32, max: i32, lines: &mut [[u32; LANES]]) {
    let count = max.abs_diff(min) + 1;
    let (count_high, count_low) = (count >> 16, count & 0xffff);
    for index in 0..lines.len() / 2 {
        let fields =
            u32x16::load_array(simd, lines[2 * index]).unzip_low(u32x16::load_array(simd, lines[2 * index + 1]));
        let (high, low) = (fields >> 16, fields & 0xffff);
        let above_min = high * count_high + ((high * count_low) >> 16) + ((low * count_high) >> 16);
        lines[index] = (above_min + min.cast_unsigned()).to_array();
    }
}
