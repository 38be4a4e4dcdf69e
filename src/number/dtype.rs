//! How values are laid out in bytes, known at run time, so that one piece of code serves every type.

use half::{bf16, f16};

use super::{Float8, Number};

/// Little-endian.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dtype {
    F8(Float8),
    F16,
    Bf16,
    F32,
    F64,
    Bool,
    Integer { signed: bool, bytes: usize },
}

/// One value of any type, exactly.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scalar {
    Real(f64),
    Int(i128),
}

impl Scalar {
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Real(real) => real,
            Self::Int(int) => int as f64,
        }
    }

    /// Toward zero, and 0 for NaN.
    pub fn to_i128(self) -> i128 {
        match self {
            Self::Real(real) => real as i128,
            Self::Int(int) => int,
        }
    }

    /// Whether both are the same number, or both NaN.
    pub fn is_same(self, other: Self) -> bool {
        let (one, another) = (self.to_f64(), other.to_f64());
        (one == another && self.to_i128() == other.to_i128()) || (one.is_nan() && another.is_nan())
    }
}

impl Dtype {
    pub const BYTE: Self = Self::Integer { signed: false, bytes: 1 };

    pub const fn bytes(self) -> usize {
        match self {
            Self::Bool | Self::F8(_) => 1,
            Self::F16 | Self::Bf16 => 2,
            Self::F32 => 4,
            Self::F64 => 8,
            Self::Integer { bytes, .. } => bytes,
        }
    }

    /// Bools count as integers.
    pub fn is_integer(self) -> bool {
        self.integer_range().is_some()
    }

    /// The least and the greatest value of an integer type.
    pub fn integer_range(self) -> Option<(i128, i128)> {
        let largest = |bits: usize| i128::MAX >> (i128::BITS as usize - 1 - bits);
        match self {
            Self::Bool => Some((0, 1)),
            Self::Integer { signed: true, bytes } => Some((!largest(8 * bytes - 1), largest(8 * bytes - 1))),
            Self::Integer { signed: false, bytes } => Some((0, largest(8 * bytes))),
            Self::F8(_) | Self::F16 | Self::Bf16 | Self::F32 | Self::F64 => None,
        }
    }

    /// The gap between 1 and the next value.
    pub fn epsilon(self) -> f64 {
        self.ulp_at(1.0)
    }

    /// The other type, if both are floating and it has fewer digits.
    pub fn coarser(self, other: Self) -> Self {
        if !other.is_integer() && other.epsilon() > self.epsilon() { other } else { self }
    }

    /// The largest finite value of a floating type.
    pub fn largest(self) -> f64 {
        match self {
            Self::F8(format) => (0..=u8::MAX)
                .map(|bits| f64::from(format.value(bits)))
                .filter(|value| value.is_finite())
                .fold(0.0, f64::max),
            Self::F16 => f16::MAX.into(),
            Self::Bf16 => bf16::MAX.into(),
            Self::F32 => f32::MAX.into(),
            _ => f64::MAX,
        }
    }

    /// What messages call a floating type.
    pub fn float_name(self) -> &'static str {
        match self {
            Self::F8(_) => "fp8",
            Self::F16 => "half",
            Self::Bf16 => "bfloat16",
            Self::F32 => "float",
            _ => "double",
        }
    }

    /// The gap between this type's values around a magnitude: one unit in the last place.
    pub fn ulp_at(self, magnitude: f64) -> f64 {
        let (digits, least_exponent) = match self {
            Self::F8(format) => (format.fraction_bits + 1, 2 - format.bias),
            Self::F16 => (f16::MANTISSA_DIGITS, f16::MIN_EXP),
            Self::Bf16 => (bf16::MANTISSA_DIGITS, bf16::MIN_EXP),
            Self::F32 => (f32::MANTISSA_DIGITS, f32::MIN_EXP),
            Self::F64 => (f64::MANTISSA_DIGITS, f64::MIN_EXP),
            Self::Bool | Self::Integer { .. } => return 1.0,
        };
        let exponent = if magnitude == 0.0 { least_exponent } else { libm::frexp(magnitude).1.max(least_exponent) };
        libm::scalbn(1.0, exponent - digits as i32)
    }

    /// `bytes` is one value.
    #[inline]
    pub fn load(self, bytes: &[u8]) -> Scalar {
        match self {
            Self::F8(format) => Scalar::Real(format.value(bytes[0]).into()),
            Self::F16 => Scalar::Real(bytemuck::pod_read_unaligned::<f16>(bytes).widen()),
            Self::Bf16 => Scalar::Real(bytemuck::pod_read_unaligned::<bf16>(bytes).into()),
            Self::F32 => Scalar::Real(bytemuck::pod_read_unaligned::<f32>(bytes).into()),
            Self::F64 => Scalar::Real(bytemuck::pod_read_unaligned(bytes)),
            Self::Bool => Scalar::Int((bytes[0] != 0).into()),
            Self::Integer { signed, bytes: width } => {
                let sign = -i128::from(signed && bytes[width - 1].cast_signed() < 0);
                Scalar::Int(bytes.iter().rev().fold(sign, |high, &byte| high << 8 | i128::from(byte)))
            }
        }
    }

    pub fn values(self, bytes: &[u8]) -> impl Iterator<Item = Scalar> {
        bytes.chunks_exact(self.bytes()).map(move |value| self.load(value))
    }

    /// Stores the nearest value, as an input is converted: a float may overflow, and an integer stops at its ends.
    #[inline]
    pub fn store_nearest(self, value: Scalar, bytes: &mut [u8]) {
        match (self, value) {
            (Self::F8(format), _) => bytes[0] = format.nearest(value.to_f64()),
            (Self::F16, _) => bytes.copy_from_slice(&f16::nearest(value.to_f64()).to_le_bytes()),
            (Self::Bf16, _) => bytes.copy_from_slice(&bf16::from_f64(value.to_f64()).to_le_bytes()),
            (Self::F32, Scalar::Int(int)) => bytes.copy_from_slice(&(int as f32).to_le_bytes()),
            (Self::F32, Scalar::Real(real)) => bytes.copy_from_slice(&(real as f32).to_le_bytes()),
            (Self::F64, _) => bytes.copy_from_slice(&value.to_f64().to_le_bytes()),
            (Self::Bool, _) => bytes[0] = (value.to_f64() != 0.0).into(),
            (Self::Integer { bytes: width, .. }, _) => {
                let (least, greatest) = self.integer_range().expect("it is an integer type");
                let whole =
                    if let Scalar::Real(real) = value { real.round_ties_even() as i128 } else { value.to_i128() };
                bytes.copy_from_slice(&whole.clamp(least, greatest).to_le_bytes()[..width]);
            }
        }
    }

    /// Stores a kernel's result. A finite half saturates, and every NaN is the same one. An integer wraps; a real
    /// number becomes one by rounding toward zero and stopping at the type's ends.
    #[inline]
    pub fn store_result(self, value: Scalar, bytes: &mut [u8]) {
        let largest_half = f64::from(f16::MAX);
        let value = match (self, value) {
            (Self::Integer { bytes: width, .. }, Scalar::Int(int)) => {
                return bytes.copy_from_slice(&int.to_le_bytes()[..width]);
            }
            (Self::Integer { .. }, Scalar::Real(_)) => Scalar::Int(value.to_i128()),
            (_, Scalar::Real(real)) if real.is_nan() => Scalar::Real(f64::NAN),
            (Self::F16, _) if value.to_f64().is_finite() => {
                Scalar::Real(value.to_f64().clamp(-largest_half, largest_half))
            }
            _ => value,
        };
        self.store_nearest(value, bytes);
    }
}
