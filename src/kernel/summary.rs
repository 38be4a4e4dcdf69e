//! The extremes, mean, spread and zeros of a kernel's output.
//!
//! Sums are made in fixed lanes over each chunk and the chunks are merged in order, so that the result has the same
//! bits on every SIMD level and thread count.

use bytemuck::cast_slice;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, f64x8, i32x16};
use half::f16;

use super::simd::{LANES, dispatch, greater, lesser};
use super::{Floating, SimdLevel, floats};
use crate::number::{Dtype, Number};

/// Lane i of a sum takes elements i and i + 8 of every sixteen.
const SUM_LANES: usize = LANES / 2;
/// A spread this much smaller than the sum of squares has lost too many digits, and is summed again about the mean.
const WORST_CANCELLATION: f64 = 1e-3;
/// Types of one or two bytes are summed in blocks of this many values, whose sums cannot overflow.
const NARROW_BLOCK: usize = 4096;

/// `min` and `max` pass over NaN.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Summary {
    pub elems: u64,
    pub zeros: u64,
    min: f64,
    max: f64,
    sum: f64,
    squared_deviations: f64,
}

impl Summary {
    pub const EMPTY: Self =
        Self { elems: 0, zeros: 0, min: f64::INFINITY, max: f64::NEG_INFINITY, sum: 0.0, squared_deviations: 0.0 };

    /// As [`Self::of`], for values of any type.
    pub fn of_any(level: SimdLevel, dtype: Dtype, bytes: &[u8]) -> Self {
        match dtype {
            Dtype::F16 => Self::of::<f16>(level, cast_slice(bytes)),
            Dtype::F32 => Self::of::<f32>(level, cast_slice(bytes)),
            Dtype::F64 => Self::of::<f64>(level, cast_slice(bytes)),
            i32::DTYPE => Self::of::<i32>(level, cast_slice(bytes)),
            u32::DTYPE => Self::of::<u32>(level, cast_slice(bytes)),
            i64::DTYPE => Self::of::<i64>(level, cast_slice(bytes)),
            u64::DTYPE => Self::of::<u64>(level, cast_slice(bytes)),
            _ => {
                let blocks = bytes.chunks(NARROW_BLOCK * dtype.bytes());
                blocks.map(|block| Self::of_narrow(level, dtype, block)).fold(Self::EMPTY, Self::merge)
            }
        }
    }

    fn of_narrow(level: SimdLevel, dtype: Dtype, block: &[u8]) -> Self {
        match dtype {
            i8::DTYPE => Self::of::<i8>(level, cast_slice(block)),
            u8::DTYPE => Self::of(level, block),
            Dtype::Bool if !floats::any(level, block, |byte| byte > 1) => Self::of(level, block),
            i16::DTYPE => Self::of::<i16>(level, cast_slice(block)),
            u16::DTYPE => Self::of::<u16>(level, cast_slice(block)),
            _ => {
                let widened = &mut [0.0; NARROW_BLOCK][..block.len() / dtype.bytes()];
                floats::widen(level, dtype, block, widened);
                Self::of(level, widened)
            }
        }
    }

    /// Of one chunk, which has fewer than 2^31 values.
    fn of<T: Summed>(level: SimdLevel, values: &[T]) -> Self {
        if values.is_empty() {
            return Self::EMPTY;
        }
        let sums = dispatch!(level, simd => T::sums(simd, values), scalar => Sums::NONE.add(values, 0.0));
        let count = values.len() as f64;
        let (mut squared_deviations, squares) = sums.spread(count);
        if sums.min == sums.max && squares.is_finite() {
            squared_deviations = 0.0;
        } else if squared_deviations < WORST_CANCELLATION * squares {
            let mean = sums.total() / count;
            let centred = dispatch!(level, _simd => Sums::NONE.add_moments(values, mean));
            squared_deviations = centred.spread(count).0.max(0.0);
        }
        // Adding zero turns -0 into 0, as the order of the lanes would otherwise choose between them.
        Self {
            elems: values.len() as u64,
            zeros: sums.zeros,
            min: sums.min + 0.0,
            max: sums.max + 0.0,
            sum: sums.total(),
            squared_deviations,
        }
    }

    /// Chan's rule for the spread of two groups.
    pub fn merge(self, other: Self) -> Self {
        let between = self.mean().zip(other.mean()).map_or(0.0, |(mean, other_mean)| {
            let (count, other_count) = (self.elems as f64, other.elems as f64);
            (mean - other_mean) * (mean - other_mean) * count * other_count / (count + other_count)
        });
        Self {
            elems: self.elems + other.elems,
            zeros: self.zeros + other.zeros,
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            sum: self.sum + other.sum,
            squared_deviations: self.squared_deviations + other.squared_deviations + between,
        }
    }

    /// The smallest and largest value; NaN if all values are.
    pub fn extremes(&self) -> Option<(f64, f64)> {
        (self.elems > 0).then_some(if self.min <= self.max { (self.min, self.max) } else { (f64::NAN, f64::NAN) })
    }

    pub fn mean(&self) -> Option<f64> {
        (self.elems > 0).then(|| self.sum / self.elems as f64)
    }

    /// Of the population.
    pub fn std_dev(&self) -> Option<f64> {
        (self.elems > 0).then(|| (self.squared_deviations / self.elems as f64).sqrt())
    }
}

struct Sums {
    values: [f64; SUM_LANES],
    squares: [f64; SUM_LANES],
    min: f64,
    max: f64,
    zeros: u64,
}

impl Sums {
    const NONE: Self = Self {
        values: [0.0; SUM_LANES],
        squares: [0.0; SUM_LANES],
        min: f64::INFINITY,
        max: f64::NEG_INFINITY,
        zeros: 0,
    };

    /// The oracle. Sums are of the values less `centre`.
    #[inline(always)]
    fn add<T: Number>(mut self, values: &[T], centre: f64) -> Self {
        for &value in values {
            let value = value.widen();
            self.min = if value < self.min { value } else { self.min };
            self.max = if value > self.max { value } else { self.max };
            self.zeros += u64::from(value == 0.0);
        }
        self.add_moments(values, centre)
    }

    #[inline(always)]
    fn add_moments<T: Number>(mut self, values: &[T], centre: f64) -> Self {
        let (groups, rest) = values.as_chunks::<LANES>();
        for group in groups {
            for lane in 0..SUM_LANES {
                let (low, high) = (group[lane].widen() - centre, group[lane + SUM_LANES].widen() - centre);
                self.values[lane] += low + high;
                self.squares[lane] += low * low + high * high;
            }
        }
        for value in rest {
            let value = value.widen() - centre;
            self.values[0] += value;
            self.squares[0] += value * value;
        }
        self
    }

    fn total(&self) -> f64 {
        self.values.iter().sum::<f64>() + 0.0
    }

    /// The squared deviations from the mean, and the sum of squares that they were taken from.
    fn spread(&self, count: f64) -> (f64, f64) {
        let squares: f64 = self.squares.iter().sum();
        (squares - self.total() * self.total() / count, squares)
    }
}

/// An element type that can be summarised.
trait Summed: Number {
    fn sums<S: Simd>(simd: S, values: &[Self]) -> Sums;
}

/// Integer extremes do not depend on order, so the compiler vectorises them. There is at least one value.
#[inline(always)]
fn extremes<T: Number + Ord>(values: &[T]) -> (T, T) {
    let (mut min, mut max) = (values[0], values[0]);
    for &value in values {
        min = min.min(value);
        max = max.max(value);
    }
    (min, max)
}

/// The extremes of 64-bit integers, which a [`Summary`] cannot hold exactly.
pub fn long_extremes(level: SimdLevel, dtype: Dtype, bytes: &[u8]) -> Option<[i128; 2]> {
    fn of<T: Number + Ord + Into<i128>>(level: SimdLevel, values: &[T]) -> [i128; 2] {
        let (min, max) = dispatch!(level, _simd => extremes(values));
        [min.into(), max.into()]
    }
    match dtype {
        _ if bytes.is_empty() => None,
        i64::DTYPE => Some(of::<i64>(level, cast_slice(bytes))),
        u64::DTYPE => Some(of::<u64>(level, cast_slice(bytes))),
        _ => None,
    }
}

/// `$counter` is as narrow as can be, so that a vector holds more of them. A narrow type's sums are exact in `$total`.
macro_rules! summed_integer {
    ($type:ty, $counter:ty $(, $total:ty)?) => {
        impl Summed for $type {
            #[inline(always)]
            fn sums<S: Simd>(_: S, values: &[Self]) -> Sums {
                let (min, max) = extremes(values);
                let mut zeros: $counter = 0;
                for &value in values {
                    zeros = zeros.wrapping_add((value == 0).into());
                }
                let mut sums = Sums { min: min.widen(), max: max.widen(), zeros: zeros.into(), ..Sums::NONE };
                summed_integer!(@moments sums, values $(, $total)?);
                sums
            }
        }
    };
    (@moments $sums:ident, $values:ident) => {
        $sums = $sums.add_moments($values, 0.0)
    };
    (@moments $sums:ident, $values:ident, $total:ty) => {
        let mut sum = 0i32;
        let mut squares: $total = 0;
        for &value in $values {
            sum = sum.wrapping_add(value.into());
            squares = squares.wrapping_add(i32::from(value).wrapping_mul(value.into()).cast_unsigned().into());
        }
        $sums.values[0] = sum.into();
        $sums.squares[0] = squares as f64;
    };
}

summed_integer!(i8, u16, u32);
summed_integer!(u8, u16, u32);
summed_integer!(i16, u16, u64);
summed_integer!(u16, u16, u64);
summed_integer!(i32, u32);
summed_integer!(u32, u32);
summed_integer!(i64, u64);
summed_integer!(u64, u64);

impl Summed for f64 {
    #[inline(always)]
    fn sums<S: Simd>(_: S, values: &[Self]) -> Sums {
        Sums::NONE.add(values, 0.0)
    }
}

impl Summed for f32 {
    #[inline(always)]
    fn sums<S: Simd>(simd: S, values: &[Self]) -> Sums {
        floating_sums(simd, values)
    }
}

impl Summed for f16 {
    #[inline(always)]
    fn sums<S: Simd>(simd: S, values: &[Self]) -> Sums {
        floating_sums(simd, values)
    }
}

#[inline(always)]
fn floating_sums<S: Simd, T: Floating>(simd: S, values: &[T]) -> Sums {
    let (mut min, mut max) = (f32x16::splat(simd, f32::INFINITY), f32x16::splat(simd, f32::NEG_INFINITY));
    let (mut sums, mut squares) = (f64x8::splat(simd, 0.0), f64x8::splat(simd, 0.0));
    let mut zeros = i32x16::splat(simd, 0);
    let (groups, rest) = values.as_chunks::<LANES>();
    for group in groups {
        let group = T::load(simd, group);
        (min, max) = (lesser(group, min), greater(group, max));
        zeros -= group.simd_eq(0.0).to_vector();
        let (low, high) = group.widen();
        sums += low + high;
        // A float's square is exact in f64, so fusing changes nothing.
        squares += low.mul_add(low, high * high);
    }
    let sums = Sums {
        values: sums.to_array(),
        squares: squares.to_array(),
        min: min.reduce_min().into(),
        max: max.reduce_max().into(),
        zeros: zeros.reduce_sum() as u64,
    };
    sums.add(rest, 0.0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_small_spread_survives_a_large_mean() {
        let values: Vec<i32> = (0..4000).map(|index| 2_000_000_000 + index % 2).collect();
        for level in SimdLevel::available() {
            let summary = Summary::of(level, &values[..1001]).merge(Summary::of(level, &values[1001..]));
            assert_eq!(summary.mean(), Some(2_000_000_000.5));
            assert!((summary.std_dev().unwrap() - 0.5).abs() < 1e-9);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn every_level_gives_the_oracles_bits(values in prop::collection::vec(prop::num::f32::ANY, 0..100)) {
            let halves: Vec<f16> = values.iter().map(|value| f16::from_bits((value.to_bits() >> 16) as u16)).collect();
            let longs: Vec<u64> = values.iter().map(|value| crate::kernel::split_mix(0, value.to_bits().into())).collect();
            let integers = [i8::DTYPE, u8::DTYPE, i16::DTYPE, u16::DTYPE, i32::DTYPE, u32::DTYPE, i64::DTYPE, u64::DTYPE];
            let of_integers = |level| integers.map(|dtype| Summary::of_any(level, dtype, cast_slice(&longs)));
            let all = |level| format!("{:?}", (Summary::of(level, &values), Summary::of(level, &halves), of_integers(level)));
            for level in SimdLevel::available() {
                prop_assert_eq!(all(level), all(SimdLevel::Scalar));
            }
        }

        #[test]
        fn merged_chunks_match_the_definition(values in prop::collection::vec(-50f32..90.0, 1..200), chunk in 1usize..70) {
            let summary = values.chunks(chunk).map(|chunk| Summary::of(SimdLevel::best(), chunk)).fold(Summary::EMPTY, Summary::merge);
            let count = values.len() as f64;
            let mean = values.iter().map(|&x| f64::from(x)).sum::<f64>() / count;
            let variance = values.iter().map(|&x| (f64::from(x) - mean).powi(2)).sum::<f64>() / count;
            prop_assert!((summary.mean().unwrap() - mean).abs() < 1e-11);
            prop_assert!((summary.std_dev().unwrap() - variance.sqrt()).abs() < 1e-10);
        }
    }
}
