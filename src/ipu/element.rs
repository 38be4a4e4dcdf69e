//! Element types, and rounding to them.

use std::fmt;

use half::f16;
use half::slice::HalfFloatSliceExt;

use super::DATA_PATH_BITS;

/// The type of a tensor's elements on the IPU.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ElementType {
    Half,
    Float,
    Int,
}

impl ElementType {
    pub const ALL: &[Self] = &[Self::Half, Self::Float, Self::Int];
    pub const FLOATING: &[Self] = &[Self::Half, Self::Float];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Half => "half",
            Self::Float => "float",
            Self::Int => "int",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|element| element.name() == name)
    }

    pub const fn bytes(self) -> u64 {
        match self {
            Self::Half => 2,
            Self::Float | Self::Int => 4,
        }
    }

    /// Elements in one vector of the real hardware.
    pub const fn lanes(self) -> u64 {
        DATA_PATH_BITS / 8 / self.bytes()
    }

    /// The nearest value of this type, by one rounding.
    pub fn round(self, value: f64) -> f64 {
        match self {
            Self::Half => f16::nearest(value).widen(),
            Self::Float => f32::nearest(value).widen(),
            Self::Int => i32::nearest(value).widen(),
        }
    }

    /// The gap between this type's values around a magnitude.
    pub fn spacing_at(self, magnitude: f64) -> f64 {
        let (digits, least_exponent) = match self {
            Self::Half => (f16::MANTISSA_DIGITS, f16::MIN_EXP),
            Self::Float => (f32::MANTISSA_DIGITS, f32::MIN_EXP),
            Self::Int => return 1.0,
        };
        libm::scalbn(1.0, libm::frexp(magnitude).1.max(least_exponent) - digits as i32)
    }

    /// A kernel's parameter as the vertex holds it: Poplar passes a float, which a half vertex rounds again.
    pub fn parameter(self, value: f64) -> f32 {
        self.round(f64::from(value as f32)) as f32
    }
}

impl fmt::Display for ElementType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A Rust type that kernels read or write.
pub trait Number: bytemuck::Pod + PartialOrd + Send + Sync {
    const IS_INTEGER: bool;

    /// The nearest value, ties to even.
    fn nearest(value: f64) -> Self;

    /// The nearest value to an integer that may be too long for an `f64`.
    fn nearest_to_integer(value: i128) -> Self;

    fn widen(self) -> f64;

    /// Rounds `floats` into `values`, and gives each result as a float again in `rounded`.
    fn round_floats(floats: &[f32], values: &mut [Self], rounded: &mut [f32]) {
        for ((&float, value), rounded) in floats.iter().zip(values).zip(rounded) {
            *value = Self::nearest(float.into());
            *rounded = value.widen() as f32;
        }
    }
}

impl Number for f16 {
    const IS_INTEGER: bool = false;

    fn nearest(value: f64) -> Self {
        // `f16::from_f64` rounds twice. Rounding to an odd float first keeps the side of a tie.
        let float = value as f32;
        let inexact = float.is_finite() && f64::from(float) != value;
        let toward_zero = float.to_bits() - u32::from(inexact && f64::from(float).abs() > value.abs());
        f16::from_f32(f32::from_bits(toward_zero | u32::from(inexact)))
    }

    fn nearest_to_integer(value: i128) -> Self {
        Self::nearest(value as f64)
    }

    fn widen(self) -> f64 {
        f64::from(self.to_f32_const())
    }

    fn round_floats(floats: &[f32], values: &mut [Self], rounded: &mut [f32]) {
        values.convert_from_f32_slice(floats);
        values.convert_to_f32_slice(rounded);
    }
}

macro_rules! primitive_number {
    ($type:ty, $is_integer:expr, $round:expr) => {
        impl Number for $type {
            const IS_INTEGER: bool = $is_integer;

            #[inline]
            fn nearest(value: f64) -> Self {
                $round(value) as $type
            }

            #[inline]
            fn nearest_to_integer(value: i128) -> Self {
                if $is_integer { Self::nearest(value as f64) } else { value as $type }
            }

            #[inline]
            fn widen(self) -> f64 {
                self as f64
            }
        }
    };
}

primitive_number!(f32, false, std::convert::identity::<f64>);
primitive_number!(f64, false, std::convert::identity::<f64>);
primitive_number!(i32, true, f64::round_ties_even);
primitive_number!(u64, true, f64::round_ties_even);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_is_rounded_once() {
        let value = 1.0 + 2f64.powi(-11) + 2f64.powi(-30);
        assert_eq!(ElementType::Half.round(value), 1.0009765625);
        assert_eq!(ElementType::Half.round(1e300), f64::INFINITY);
        assert_eq!(ElementType::Half.round(-1e-300).to_bits(), (-0f64).to_bits());
    }

    #[test]
    fn every_tie_between_halves_goes_to_even_and_its_neighbours_to_their_side() {
        for bits in 0..f16::MAX.to_bits() {
            let tie = (f16::from_bits(bits).widen() + f16::from_bits(bits + 1).widen()) / 2.0;
            assert_eq!(f16::nearest(tie.next_down()).to_bits(), bits);
            assert_eq!(f16::nearest(tie).to_bits(), bits + bits % 2);
            assert_eq!(f16::nearest(tie.next_up()).to_bits(), bits + 1);
        }
    }

    #[test]
    fn a_long_integer_is_rounded_once() {
        let just_past_a_tie = (1 << 60) + (1 << 36) + 1;
        assert_eq!(f32::nearest_to_integer(just_past_a_tie), 2f32.powi(60) + 2f32.powi(37));
    }
}
