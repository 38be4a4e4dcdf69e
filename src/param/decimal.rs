//! Exact decimal numbers with size suffixes, so that `1.5M` is a count and `0.1 + 0.2` is `0.3`.

use std::fmt;

/// Digits times a power of ten. The digits do not end in zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Decimal {
    digits: i128,
    exponent: i32,
}

/// `k` is 1000 and `Ki` is 1024, and so on upward.
const SUFFIXES: [char; 4] = ['k', 'm', 'g', 't'];

impl Decimal {
    pub fn new(mut digits: i128, mut exponent: i32) -> Self {
        while digits != 0 && digits % 10 == 0 {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        Self { digits, exponent: if digits == 0 { 0 } else { exponent } }
    }

    /// `4096`, `4k`, `4Ki`, `1.5M`, `1e6`, `1_000` or `-0.25`, in any letter case.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        let (rest, is_binary) = text.strip_suffix('i').map_or((text.as_str(), false), |rest| (rest, true));
        let suffix = (1..).zip(SUFFIXES).find_map(|(power, suffix)| Some((rest.strip_suffix(suffix)?, power)));
        let (number, power) = suffix.or((!is_binary).then_some((rest, 0)))?;
        let number = number.trim_end();
        let (mantissa, exponent) = number.split_once('e').unwrap_or((number, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        if !fraction.bytes().all(|byte| byte.is_ascii_digit()) || whole.starts_with('_') || whole.ends_with('_') {
            return None;
        }
        let digits: i128 = (whole.replace('_', "") + fraction).parse().ok()?;
        let exponent = i32::from(exponent.parse::<i16>().ok()?) - i32::from(i16::try_from(fraction.len()).ok()?);
        Some(Self::new(digits.checked_mul(if is_binary { 1024i128 } else { 1000 }.pow(power))?, exponent))
    }

    /// The shortest decimal that reads back as this number, if it is finite.
    pub fn of(number: f64) -> Option<Self> {
        Self::parse(&format!("{number:e}"))
    }

    /// Times ten to the `power`.
    pub fn shifted(self, power: i32) -> Self {
        Self::new(self.digits, self.exponent + power)
    }

    pub fn exponent(self) -> i32 {
        self.exponent
    }

    /// The number in units of ten to the `exponent`, if that is whole and fits.
    pub fn in_units_of(self, exponent: i32) -> Option<i128> {
        if self.digits == 0 {
            return Some(0);
        }
        self.digits.checked_mul(10i128.checked_pow(u32::try_from(self.exponent - exponent).ok()?)?)
    }

    /// The product with a count, rounded down, and whether that was exact. `None` if negative or too large.
    pub fn times(self, count: u64) -> Option<(u128, bool)> {
        let product = u128::try_from(self.digits).ok()?.checked_mul(count.into())?;
        match (10u128.checked_pow(self.exponent.unsigned_abs()), self.exponent >= 0) {
            (power, true) => Some((product.checked_mul(power?)?, true)),
            (Some(power), false) => Some((product / power, product.is_multiple_of(power))),
            (None, false) => Some((0, product == 0)),
        }
    }

    pub fn to_f64(self) -> f64 {
        self.to_string().parse().unwrap_or(f64::NAN)
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.in_units_of(0) {
            Some(whole) => whole.fmt(f),
            None => write!(f, "{}e{}", self.digits, self.exponent),
        }
    }
}
