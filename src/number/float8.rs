//! Floating-point numbers of 8 bits: the IPU's two formats, and the two that other chips use.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Float8 {
    pub fraction_bits: u32,
    pub bias: i32,
    specials: Specials,
}

/// The patterns that are not finite numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Specials {
    /// What would be -0 is the only NaN.
    NegativeZero,
    /// The largest magnitude is NaN.
    LargestMagnitude,
    /// The largest exponent holds infinity and NaN, as in IEEE 754.
    LargestExponent,
    /// There is no sign, no fraction and no zero, and the last pattern is NaN.
    OnlyExponents,
}

impl Float8 {
    pub const SIGN: u8 = 0x80;

    /// Also known as E4M3FNUZ.
    pub const IPU_143: Self = Self { fraction_bits: 3, bias: 8, specials: Specials::NegativeZero };
    /// Also known as E5M2FNUZ.
    pub const IPU_152: Self = Self { fraction_bits: 2, bias: 16, specials: Specials::NegativeZero };
    pub const E4M3: Self = Self { fraction_bits: 3, bias: 7, specials: Specials::LargestMagnitude };
    pub const E5M2: Self = Self { fraction_bits: 2, bias: 15, specials: Specials::LargestExponent };

    /// The powers of two that scale blocks of other small floats.
    pub const E8M0: Self = Self { fraction_bits: 0, bias: 127, specials: Specials::OnlyExponents };

    /// The format whose values are this one's times 2 to the `power`.
    pub const fn scaled(self, power: i32) -> Self {
        Self { bias: self.bias - power, ..self }
    }

    pub fn is_of_the_ipu(self) -> bool {
        self.specials == Specials::NegativeZero
    }

    /// For a format of the IPU: ties go to even, a finite value saturates, and any other is NaN.
    pub fn nearest(self, value: f64) -> u8 {
        if !value.is_finite() {
            return Self::SIGN;
        }
        let size = value.abs().min(self.value(!Self::SIGN).into());
        let exponent = (libm::frexp(size).1 - 1 + self.bias).max(1);
        let steps = libm::scalbn(size, self.fraction_bits as i32 + self.bias - exponent).round_ties_even() as u8;
        let magnitude = if size == 0.0 { 0 } else { (((exponent - 1) as u8) << self.fraction_bits) + steps };
        if value < 0.0 && magnitude > 0 { Self::SIGN | magnitude } else { magnitude }
    }

    pub fn value(self, bits: u8) -> f32 {
        let (magnitude, one) = (bits & !Self::SIGN, 1 << self.fraction_bits);
        let (exponent, fraction) = (magnitude / one, magnitude % one);
        let has_largest_exponent = exponent == !Self::SIGN / one;
        let size = match self.specials {
            Specials::OnlyExponents if bits == u8::MAX => return f32::NAN,
            Specials::OnlyExponents => return libm::scalbnf(1.0, i32::from(bits) - self.bias),
            Specials::NegativeZero if bits == Self::SIGN => return f32::NAN,
            Specials::LargestMagnitude if magnitude == !Self::SIGN => return f32::NAN,
            Specials::LargestExponent if has_largest_exponent && fraction > 0 => return f32::NAN,
            Specials::LargestExponent if has_largest_exponent => f32::INFINITY,
            _ => {
                let significand = if exponent == 0 { fraction } else { one + fraction };
                libm::scalbnf(significand.into(), i32::from(exponent.max(1)) - self.bias - self.fraction_bits as i32)
            }
        };
        if bits & Self::SIGN == 0 { size } else { -size }
    }
}

#[cfg(test)]
mod tests {
    use half::f16;

    use super::*;

    #[test]
    fn each_format_has_its_published_ends() {
        let ends = |format: Float8, largest| (format.value(1), format.value(largest));
        assert_eq!(ends(Float8::IPU_143, 0x7f), (2f32.powi(-10), 240.0));
        assert_eq!(ends(Float8::IPU_152, 0x7f), (2f32.powi(-17), 57344.0));
        assert_eq!(ends(Float8::E4M3, 0x7e), (2f32.powi(-9), 448.0));
        assert!(Float8::E4M3.value(0xff).is_nan() && Float8::IPU_143.value(0x80).is_nan());
    }

    #[test]
    fn rounding_goes_to_the_nearest_pattern_and_a_tie_to_the_even_one() {
        for format in [Float8::IPU_143, Float8::IPU_152, Float8::IPU_143.scaled(-32), Float8::IPU_152.scaled(31)] {
            for bits in 0..0x7f {
                let tie = (f64::from(format.value(bits)) + f64::from(format.value(bits + 1))) / 2.0;
                assert_eq!(
                    [tie.next_down(), tie, tie.next_up()].map(|value| format.nearest(value)),
                    [bits, bits + bits % 2, bits + 1]
                );
                assert_eq!(format.nearest(-tie.next_up()), 0x80 | (bits + 1));
            }
            assert_eq!(
                [-0.0, -1e-300, 1e300, -1e300, f64::INFINITY, f64::NAN].map(|value| format.nearest(value)),
                [0, 0, 0x7f, 0xff, 0x80, 0x80]
            );
        }
    }

    #[test]
    fn e5m2_is_the_top_byte_of_a_half() {
        for bits in 0..=u8::MAX {
            let half = f16::from_bits(u16::from(bits) << 8).to_f32();
            assert_eq!(Float8::E5M2.value(bits).to_string(), half.to_string());
        }
    }
}
