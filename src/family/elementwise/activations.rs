//! The activations and their slopes. Each is written once, over libm for the oracle and over [`near`] for SIMD lanes.

use std::f64::consts::{SQRT_2, TAU};

use crate::kernel::near;

pub trait Math {
    fn exp(x: f64) -> f64;
    fn erfc(x: f64) -> f64;
}

pub struct Libm;

impl Math for Libm {
    fn exp(x: f64) -> f64 {
        libm::exp(x)
    }

    fn erfc(x: f64) -> f64 {
        libm::erfc(x)
    }
}

pub struct Near<const TERMS: usize = { near::FEW_TERMS }>;
/// For a slope, whose terms cancel.
pub type Nearer = Near<{ near::MORE_TERMS }>;

impl<const TERMS: usize> Math for Near<TERMS> {
    #[inline(always)]
    fn exp(x: f64) -> f64 {
        near::exp::<TERMS>(x)
    }

    #[inline(always)]
    fn erfc(x: f64) -> f64 {
        near::erfc(x)
    }
}

/// The two constants of GELU's tanh form.
const GELU_SCALE: f64 = 0.7978845608;
const GELU_CUBIC: f64 = 0.044715;

/// `x` times the chance that `share` gives. At minus infinity that is 0, as it is in the limit.
#[inline(always)]
pub fn gated(x: f64, share: f64) -> f64 {
    if x == f64::NEG_INFINITY { 0.0 } else { x * share }
}

/// The chance that a standard normal value is below `x`. By erfc, which loses no digits in the lower tail.
#[inline(always)]
pub fn normal_below<M: Math>(x: f64) -> f64 {
    M::erfc(-x / SQRT_2) / 2.0
}

#[inline(always)]
pub fn sigmoid<M: Math>(x: f64) -> f64 {
    1.0 / (1.0 + M::exp(-x))
}

/// (1 + tanh) / 2, as a sigmoid, which loses no digits in the lower tail.
#[inline(always)]
pub fn gelu_share<M: Math>(x: f64) -> f64 {
    sigmoid::<M>(2.0 * GELU_SCALE * x * (1.0 + GELU_CUBIC * x * x))
}

/// The slope of `x` times a share.
#[derive(Clone, Copy)]
pub struct Slope {
    x: f64,
    share: f64,
    slope_of_share: f64,
}

impl Slope {
    #[inline(always)]
    pub fn of_gelu<M: Math>(x: f64) -> Self {
        let inner_slope = 2.0 * GELU_SCALE * (1.0 + 3.0 * GELU_CUBIC * x * x);
        let share = gelu_share::<M>(x);
        Self { x, share, slope_of_share: share * gelu_share::<M>(-x) * inner_slope }
    }

    #[inline(always)]
    pub fn of_gelu_erf<M: Math>(x: f64) -> Self {
        Self { x, share: normal_below::<M>(x), slope_of_share: M::exp(-x * x / 2.0) / TAU.sqrt() }
    }

    #[inline(always)]
    pub fn of_swish<M: Math>(x: f64) -> Self {
        let share = sigmoid::<M>(x);
        Self { x, share, slope_of_share: share * (1.0 - share) }
    }

    /// Far from 0 the share's own slope vanishes faster than `x` grows.
    #[inline(always)]
    pub fn times(self, gradient: f64) -> f64 {
        gradient * if self.x.is_infinite() { self.share } else { self.share + self.x * self.slope_of_share }
    }

    /// This is `None` where the slope crosses zero, as too many digits cancel there, and far out in the tails.
    #[inline(always)]
    pub fn nearly_times(self, gradient: f64) -> Option<f64> {
        const FURTHEST: f64 = 18.0;
        const WORST_CANCELLATION: f64 = 1.0 / 256.0;
        let holds = (self.x.abs() < FURTHEST) & (self.times(1.0).abs() > WORST_CANCELLATION * self.share);
        holds.then_some(self.times(gradient))
    }
}
