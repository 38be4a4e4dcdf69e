//! Functions of doubles that have no branches and no tables, so that the compiler vectorises any loop of them.
//!
//! Each is meant for arguments that were floats, and is then within [`TOLERANCE`] of the true value, or else both are
//! beyond a float's range. `None` is for an argument that the function leaves to libm. Multiply-adds are fused on every
//! instruction set, so each gives the same bits.

use std::f64::consts::{FRAC_1_PI, FRAC_2_SQRT_PI, FRAC_PI_2, FRAC_PI_4, LN_2, LOG2_E, PI, SQRT_2};

/// Relative. It leaves a formula room for a few more roundings.
pub const TOLERANCE: f64 = 1.0 / (1u64 << 37) as f64;
/// The terms of [`exp`] that keep it within the tolerance, and those that leave room for some cancellation.
pub const FEW_TERMS: usize = 10;
pub const MORE_TERMS: usize = 11;

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
/// Adding this leaves the nearest whole number in the low bits.
const ROUNDER: f64 = (3u64 << (FRACTION_BITS - 1)) as f64;

/// The nearest whole number to a value below 2^51. An `as` would saturate, which does not vectorise.
#[inline(always)]
pub fn whole(value: f64) -> i64 {
    (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()).cast_signed()
}

/// Of every `step`th coefficient from the `first` on. They are in order from the constant one up.
#[inline(always)]
fn by_horner<const TERMS: usize>(coefficients: [f64; TERMS], first: usize, step: usize, x: f64) -> f64 {
    let last = (TERMS - 1 - first) / step;
    let mut sum = coefficients[first + last * step];
    for term in (0..last).rev() {
        sum = sum.mul_add(x, coefficients[first + term * step]);
    }
    sum
}

/// The even powers and the odd ones go side by side, since each step of a sum must wait for the one before.
#[inline(always)]
fn polynomial<const TERMS: usize>(coefficients: [f64; TERMS], x: f64) -> f64 {
    by_horner(coefficients, 1, 2, x * x).mul_add(x, by_horner(coefficients, 0, 2, x * x))
}

/// One over the factorials of 1, `1 + step`, and so on.
const fn inverse_factorials<const TERMS: usize>(step: usize) -> [f64; TERMS] {
    let mut series = [1.0; TERMS];
    let mut inverse = 1.0;
    let mut factor = 1;
    while factor <= (TERMS - 1) * step {
        inverse /= (factor + 1) as f64;
        series[factor.div_ceil(step)] = inverse;
        factor += 1;
    }
    series
}

/// One over 1, 3, 5 and so on.
const fn inverse_odd_numbers<const TERMS: usize>() -> [f64; TERMS] {
    let mut series = [1.0; TERMS];
    let mut term = 1;
    while term < TERMS {
        series[term] /= (2 * term + 1) as f64;
        term += 1;
    }
    series
}

/// A power of e, as `2^doublings * e^rest`.
struct Exponential {
    /// In the place of a double's exponent. A NaN that was a float has no low bits, and so has none.
    doublings: u64,
    rest: f64,
}

impl Exponential {
    #[inline(always)]
    fn of(power: f64) -> Self {
        /// Beyond this a float is 0 or infinite, whatever float it is multiplied by.
        const MOST_POWER: f64 = 700.0;
        const LN_2_HIGH: f64 = 6.931_471_803_691_238e-1;
        const LN_2_LOW: f64 = 1.908_214_929_270_587_7e-10;
        let power = power.clamp(-MOST_POWER, MOST_POWER);
        let shifted = power.mul_add(LOG2_E, ROUNDER);
        let doublings = shifted - ROUNDER;
        let rest = doublings.mul_add(-LN_2_LOW, doublings.mul_add(-LN_2_HIGH, power));
        Self { doublings: shifted.to_bits() << FRACTION_BITS, rest }
    }

    /// `(e^rest - 1) / rest`
    #[inline(always)]
    fn slope<const TERMS: usize>(&self) -> f64 {
        polynomial(const { inverse_factorials::<TERMS>(1) }, self.rest)
    }

    #[inline(always)]
    fn doubled(&self, value: f64) -> f64 {
        f64::from_bits(value.to_bits().wrapping_add(self.doublings))
    }
}

#[inline(always)]
pub fn exp<const TERMS: usize>(x: f64) -> f64 {
    let parts = Exponential::of(x);
    parts.doubled(parts.slope::<TERMS>().mul_add(parts.rest, 1.0))
}

/// To about an ulp, for a kernel that has no other definition to fall back on.
#[inline(always)]
pub fn precise_exp(x: f64) -> f64 {
    let parts = Exponential::of(x);
    parts.doubled(by_horner(const { inverse_factorials::<12>(1) }, 0, 1, parts.rest).mul_add(parts.rest, 1.0))
}

#[inline(always)]
pub fn exp2(x: f64) -> f64 {
    exp::<FEW_TERMS>(x * LN_2)
}

#[inline(always)]
pub fn expm1(x: f64) -> f64 {
    let parts = Exponential::of(x);
    let scale = parts.doubled(1.0);
    scale.mul_add(parts.slope::<FEW_TERMS>() * parts.rest, scale - 1.0).copysign(x)
}

#[inline(always)]
pub fn tanh(x: f64) -> f64 {
    let growth = expm1(2.0 * x);
    growth / (growth + 2.0)
}

/// By the series of atanh, once the mantissa is within a factor of root 2 of one.
#[inline(always)]
fn log_with<const TERMS: usize>(x: f64) -> f64 {
    let centred = x.to_bits().wrapping_add(1f64.to_bits() - (SQRT_2 / 2.0).to_bits());
    let biased_exponent = centred >> FRACTION_BITS;
    let doublings = f64::from_bits(ROUNDER.to_bits() | biased_exponent) - (ROUNDER + f64::from(f64::MAX_EXP - 1));
    let mantissa = x.to_bits().wrapping_sub(biased_exponent << FRACTION_BITS).wrapping_add(1f64.to_bits());
    let mantissa = f64::from_bits(mantissa);
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let of_mantissa = (ratio + ratio) * polynomial(const { inverse_odd_numbers::<TERMS>() }, ratio * ratio);
    let at_the_ends = if x == 0.0 { f64::NEG_INFINITY } else { x };
    let log = if (x > 0.0) & (x < f64::INFINITY) { doublings.mul_add(LN_2, of_mantissa) } else { at_the_ends };
    if x < 0.0 { f64::NAN } else { log }
}

#[inline(always)]
pub fn log(x: f64) -> f64 {
    log_with::<7>(x)
}

#[inline(always)]
pub fn log1p(x: f64) -> f64 {
    /// From here on, a double holds one more than a float exactly.
    const LEAST_EXACT: f64 = 1.0 / (1 << 28) as f64;
    let of_the_sum = log(1.0 + x);
    if x.abs() < LEAST_EXACT { x * x.mul_add(-0.5, 1.0) } else { of_the_sum }
}

#[inline(always)]
pub fn pow(base: f64, power: f64) -> Option<f64> {
    // The power multiplies the logarithm's error.
    let magnitude = exp::<FEW_TERMS>(power * log_with::<9>(base.abs()));
    let is_even = (power / 2.0).trunc() == power / 2.0;
    let is_whole = power.trunc() == power;
    let signed = if is_whole & !is_even { magnitude.copysign(base) } else { magnitude };
    let result = if (base < 0.0) & !is_whole { f64::NAN } else { signed };
    (base.is_finite() & power.is_finite() & (power != 0.0)).then_some(result)
}

/// Refines a guess at one over the root, by the binomial series.
#[inline(always)]
pub fn cbrt(x: f64) -> f64 {
    /// A third of a double's high bits, taken from this, gives those of one over its root to within 4%.
    const GUESS: u32 = 0x553e_f0ff;
    let magnitude = x.abs();
    let mut inverse = f64::from_bits(u64::from(GUESS.wrapping_sub((magnitude.to_bits() >> 32) as u32 / 3)) << 32);
    for _ in 0..2 {
        let shortfall = (magnitude * inverse).mul_add(-inverse * inverse, 1.0);
        inverse = (inverse * shortfall).mul_add(polynomial([1.0 / 3.0, 2.0 / 9.0, 14.0 / 81.0], shortfall), inverse);
    }
    if (x != 0.0) & x.is_finite() { x * inverse * inverse } else { x }
}

/// The sine of `x` and a `phase`, which is in half turns.
#[inline(always)]
fn sine(x: f64, phase: f64) -> Option<f64> {
    /// Up to here, two doubles hold enough of pi.
    const LARGEST: f64 = (1 << 30) as f64;
    const PI_LOW: f64 = 1.224_646_799_147_353_2e-16;
    let shifted = x.mul_add(FRAC_1_PI, phase) + ROUNDER;
    let half_turns = shifted - ROUNDER - phase;
    let rest = half_turns.mul_add(-PI_LOW, half_turns.mul_add(-PI, x));
    let of_rest = rest * polynomial(const { inverse_factorials::<9>(2) }, -rest * rest);
    (x.abs() < LARGEST).then_some(f64::from_bits(of_rest.to_bits() ^ shifted.to_bits() << 63))
}

#[inline(always)]
pub fn sin(x: f64) -> Option<f64> {
    sine(x, 0.0)
}

#[inline(always)]
pub fn cos(x: f64) -> Option<f64> {
    sine(x, 0.5)
}

#[inline(always)]
pub fn tan(x: f64) -> Option<f64> {
    let cosine = cos(x).unwrap_or(1.0);
    sin(x).map(|sine| sine / cosine)
}

/// Mirrors the angle until it is within a sixteenth of a turn of zero. NaN stays NaN in `run`.
#[inline(always)]
fn angle(rise: f64, run: f64) -> f64 {
    let is_steep = rise.abs() > run.abs();
    let (shorter, longer) = if is_steep { (run.abs(), rise.abs()) } else { (rise.abs(), run.abs()) };
    let is_near_the_diagonal = shorter > (SQRT_2 - 1.0) * longer;
    let (above, below, start) =
        if is_near_the_diagonal { (shorter - longer, shorter + longer, FRAC_PI_4) } else { (shorter, longer, 0.0) };
    let slope = above / below;
    let flat = slope.mul_add(polynomial(const { inverse_odd_numbers::<14>() }, -slope * slope), start);
    let acute = if is_steep { FRAC_PI_2 - flat } else { flat };
    (if run.is_sign_negative() { PI - acute } else { acute }).copysign(rise)
}

#[inline(always)]
pub fn atan2(rise: f64, run: f64) -> Option<f64> {
    let size = rise.abs() + run.abs();
    ((size > 0.0) & (size < f64::INFINITY)).then_some(angle(rise, run))
}

#[inline(always)]
pub fn asin(x: f64) -> f64 {
    angle(x, x.mul_add(-x, 1.0).sqrt())
}

/// It is exact.
#[inline(always)]
pub fn fmod(x: f64, divisor: f64) -> Option<f64> {
    /// Below this, a quotient of floats cannot round to a whole number that it is not.
    const LARGEST_QUOTIENT: f64 = (1 << 26) as f64;
    let quotient = (x / divisor).trunc();
    ((quotient.abs() < LARGEST_QUOTIENT) & divisor.is_finite()).then_some(quotient.mul_add(-divisor, x).copysign(x))
}

/// Within 2^-45 up to 13, where it is already 10^-75.
#[inline(always)]
pub fn erfc(x: f64) -> f64 {
    /// These interpolate `erfc(x) * exp(x^2) / nearness` at the Chebyshev nodes of `nearness - CENTRE`, from x = 0 to 13.
    #[rustfmt::skip]
    const SCALED: [f64; 18] = [
        0.34959797525925307, 0.7445678333352569, 1.3351659512070357, 2.016545996778295, 2.544292100702248,
        2.628388275900105, 2.130275891968399, 1.2208343919219322, 0.32178775464794246, -0.18142594405891346,
        -0.21997837076851653, -0.04085876245785899, 0.07082605227042041, 0.04127830643448916, -0.019578297185990953,
        -0.022342867892314433, 0.004736393107279528, 0.008739155430587928,
    ];
    const CENTRE: f64 = 0.625;
    let nearness = 4.0 / (4.0 + x.abs());
    let tail = exp::<MORE_TERMS>(-x * x) * (nearness * polynomial(SCALED, nearness - CENTRE));
    if x < 0.0 { 2.0 - tail } else { tail }
}

#[inline(always)]
pub fn erf(x: f64) -> f64 {
    /// Below this, one less erfc would lose too many digits.
    const SMALL: f64 = 1.0 / 32.0;
    let by_its_series = FRAC_2_SQRT_PI * x * polynomial([1.0, -1.0 / 3.0, 1.0 / 10.0, -1.0 / 42.0], x * x);
    let by_its_tail = (1.0 - erfc(x.abs())).copysign(x);
    if x.abs() < SMALL { by_its_series } else { by_its_tail }
}
