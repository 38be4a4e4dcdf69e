//! Floats and halves as a tile reads, compares and rounds them. In between they are doubles.

use half::f16;

use crate::number::Number as _;

const FLOAT_NAN: u32 = 0x7fc0_0000;
const HALF_NAN: u16 = 0x7ece;
const QUIET_BIT: u64 = 1 << (f64::MANTISSA_DIGITS - 2);
const SIGNALLING_NAN: f64 = f64::from_bits(f64::INFINITY.to_bits() | 1);
const LARGEST_HALF: f64 = f16::MAX.to_f64_const();

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lanes {
    pub are_halves: bool,
    pub count: usize,
}

impl Lanes {
    /// `f16v4` is four halves, and `f32` is one float.
    pub fn of(mnemonic: &str) -> Self {
        let count = match mnemonic.as_bytes() {
            [b'f', _, _, b'v', digit, ..] => usize::from(digit - b'0'),
            _ => 1,
        };
        Self { are_halves: mnemonic.starts_with("f16"), count }
    }

    pub fn width(self) -> usize {
        if self.are_halves { 16 } else { 32 }
    }

    pub fn all_ones(self) -> u32 {
        u32::MAX >> (32 - self.width())
    }

    pub fn bits(self, operand: u128, lane: usize) -> u32 {
        (operand >> (lane * self.width())) as u32 & self.all_ones()
    }

    /// It keeps an infinite half.
    #[inline(always)]
    pub fn exact(self, operand: u128, lane: usize) -> f64 {
        let bits = self.bits(operand, lane);
        if self.are_halves { from_half(bits as u16) } else { from_float(bits) }
    }

    /// As arithmetic reads it, for which an infinite half is NaN.
    #[inline(always)]
    pub fn value(self, operand: u128, lane: usize) -> f64 {
        let exact = self.exact(operand, lane);
        if self.are_halves { finite_or_nan(exact) } else { exact }
    }

    /// For a value that the type can hold, or that is only to be rounded to the nearest.
    pub fn nearest(self, value: f64) -> u32 {
        match self.are_halves {
            true if value.is_nan() => HALF_NAN.into(),
            true => f16::nearest(value).to_bits().into(),
            false => to_float(value),
        }
    }

    #[inline(always)]
    pub fn joined(self, mut bits_of: impl FnMut(usize) -> u32) -> u64 {
        (0..self.count).fold(0, |joined, lane| joined | u64::from(bits_of(lane)) << (lane * self.width()))
    }

    pub fn as_halves(self) -> Self {
        Self { are_halves: true, ..self }
    }

    pub fn as_floats(self) -> Self {
        Self { are_halves: false, ..self }
    }

    /// One for each two of these.
    pub fn pairs(self) -> Self {
        Self { count: self.count / 2, ..self }
    }

    /// 1 and 2 are a signalling and a quiet NaN. Then come the other kinds of value from -infinity up, which is inferred.
    pub fn class(self, value: f64) -> u8 {
        let least_normal = if self.are_halves { f16::MIN_POSITIVE.to_f64() } else { f32::MIN_POSITIVE.into() };
        let steps_from_zero = match value.abs() {
            _ if value.is_nan() => return if is_signalling(value) { 1 } else { 2 },
            0.0 => 0,
            f64::INFINITY => 3,
            magnitude if magnitude < least_normal => 1,
            _ => 2,
        };
        if value.is_sign_negative() { 6 - steps_from_zero } else { 7 + steps_from_zero }
    }
}

fn nan(is_quiet: bool) -> f64 {
    if is_quiet { f64::NAN } else { SIGNALLING_NAN }
}

fn is_signalling(value: f64) -> bool {
    value.is_nan() && value.to_bits() & QUIET_BIT == 0
}

fn flushed(float: f32) -> f32 {
    if float.is_subnormal() { 0f32.copysign(float) } else { float }
}

pub fn finite_or_nan(value: f64) -> f64 {
    if value.is_infinite() { f64::NAN } else { value }
}

#[inline(always)]
pub fn from_float(bits: u32) -> f64 {
    let float = f32::from_bits(bits);
    if float.is_nan() { nan(bits & 1 << (f32::MANTISSA_DIGITS - 2) != 0) } else { flushed(float).into() }
}

#[inline(always)]
fn from_half(bits: u16) -> f64 {
    let half = f16::from_bits(bits);
    if half.is_nan() { nan(bits & 1 << (f16::MANTISSA_DIGITS - 2) != 0) } else { half.widen() }
}

#[inline(always)]
pub fn to_float(value: f64) -> u32 {
    if value.is_nan() { FLOAT_NAN } else { flushed(value as f32).to_bits() }
}

/// The result of arithmetic, which is never infinite.
#[inline(always)]
pub fn to_half(value: f64, overflows_to_nan: bool) -> u32 {
    let half = f16::nearest(value);
    match half.is_infinite() {
        _ if value.is_nan() => HALF_NAN,
        true if overflows_to_nan => HALF_NAN,
        true => f16::nearest(LARGEST_HALF.copysign(value)).to_bits(),
        false => half.to_bits(),
    }
    .into()
}

/// Adds noise to the bits of a float that a half lacks, and then drops those bits.
pub fn rounded_with_noise(value: f64, noise: u32) -> f64 {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    const LEAST_NORMAL_EXPONENT: i32 = f16::MIN_EXP - 1;
    const LEAST_EXPONENT: i32 = LEAST_NORMAL_EXPONENT - f16::MANTISSA_DIGITS as i32;
    let bits = (value as f32).abs().to_bits();
    let exponent = (bits >> FRACTION_BITS).cast_signed() - (f32::MAX_EXP - 1);
    if !(value as f32).is_finite() {
        return value;
    } else if exponent < LEAST_EXPONENT {
        return 0f64.copysign(value);
    }
    let dropped_bits =
        f32::MANTISSA_DIGITS - f16::MANTISSA_DIGITS + (LEAST_NORMAL_EXPONENT - exponent).max(0).cast_unsigned();
    let dropped = (1 << dropped_bits) - 1;
    let significand = bits % (1 << FRACTION_BITS) + (1 << FRACTION_BITS);
    let kept = (significand + (noise & dropped)) & !dropped;
    libm::scalbn(kept.into(), exponent - FRACTION_BITS.cast_signed()).copysign(value)
}

/// A quiet NaN is ignored, and a signalling one wins.
fn chosen(x: f64, y: f64, prefers_x: bool) -> f64 {
    if is_signalling(x) || is_signalling(y) {
        f64::NAN
    } else if y.is_nan() || (prefers_x && !x.is_nan()) {
        x
    } else {
        y
    }
}

pub fn greatest(x: f64, y: f64) -> f64 {
    chosen(x, y, x.total_cmp(&y).is_ge())
}

pub fn least(x: f64, y: f64) -> f64 {
    chosen(x, y, x.total_cmp(&y).is_le())
}
