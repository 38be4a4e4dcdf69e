//! Facts about the IPU's random numbers that both the estimators and the kernels need.

/// The hardware's Gaussian is a sum of this many fields of one random word...
pub const GAUSSIAN_FIELDS: u32 = 12;
/// ...each this wide...
pub const GAUSSIAN_FIELD_BITS: u32 = 5;
/// ...less the mean of that sum...
pub const GAUSSIAN_MEAN: u32 = 186;
/// ...in units of this size.
pub const GAUSSIAN_STEP: f64 = 1.0 / 32.0;

/// The Gaussian that a sum of fields stands for.
pub fn gaussian_of(sum: u32) -> f64 {
    (f64::from(sum) - f64::from(GAUSSIAN_MEAN)) * GAUSSIAN_STEP
}

/// How many steps from zero a Gaussian may lie and still be within `alpha`.
pub fn gaussian_steps_within(alpha: f64) -> u32 {
    ((alpha / GAUSSIAN_STEP) as u32).min(GAUSSIAN_MEAN)
}

/// Integer uniform has one kernel for each class of range.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IntRange {
    /// All 2^32 values.
    Full,
    /// Fewer than 2^24 values, which a float counts exactly.
    Small,
    Large,
}

impl IntRange {
    /// Both ends are included.
    pub fn between(min: i32, max: i32) -> Self {
        match max.abs_diff(min) {
            u32::MAX => Self::Full,
            steps if steps + 1 < 1 << f32::MANTISSA_DIGITS => Self::Small,
            _ => Self::Large,
        }
    }
}
