//! What a random vertex computes, with its parameters as the vertex holds them.

use crate::family::random::hardware::IntRange;
use crate::ipu::ElementType;

/// A mask lane is 16 random bits.
const MASK_VALUES: f64 = 65536.0;
/// The smallest magnitude that PopLibs lets the end of a half range have.
const SMALLEST_HALF_END: f32 = 1.0 / 8192.0;
/// What is then left of a half range's width.
const HALF_WIDTH_KEPT: (f32, f32) = (1023.0, 1024.0);

/// Parameters of type `f32` are already rounded to the element type.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Distribution {
    Uniform {
        scale: f32,
        offset: f32,
    },
    UniformInt {
        min: i32,
        max: i32,
    },
    Bernoulli {
        threshold: u32,
    },
    Dropout {
        threshold: u32,
        scale: f32,
    },
    Normal {
        mean: f32,
        std_dev: f32,
    },
    /// Keeps Gaussians within `steps` of zero, and gives up after `iterations` retries.
    TruncatedNormal {
        mean: f32,
        std_dev: f32,
        steps: u32,
        iterations: u32,
    },
}

/// Why a uniform range cannot be used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RangeError {
    HoldsNoFloat,
    Overflows,
}

/// Whether a + b > c, taken exactly.
fn sum_exceeds(a: f64, b: f64, c: f64) -> bool {
    let sum = a + b;
    let b_share = sum - a;
    let lost = (a - (sum - b_share)) + (b - b_share);
    sum > c || (sum == c && lost > 0.0)
}

impl Distribution {
    /// The mask lanes below which an element is 1, or kept.
    pub fn threshold(probability: f64) -> u32 {
        (probability * MASK_VALUES) as u32
    }

    /// PopLibs' scale and offset for a half or float range, both ends included.
    pub fn uniform(element: ElementType, min: f64, max: f64) -> Result<Self, RangeError> {
        let lo = if f64::from(min as f32) < min { (min as f32).next_up() } else { min as f32 };
        let hi = if f64::from(max as f32) > max { (max as f32).next_down() } else { max as f32 };
        if lo > hi {
            return Err(RangeError::HoldsNoFloat);
        }
        let mut scale = hi - lo;
        if scale.is_infinite() {
            return Err(RangeError::Overflows);
        }
        if sum_exceeds(scale.into(), lo.into(), hi.into()) {
            scale = scale.next_down();
        }
        let offset = scale / 2.0 + lo;
        if element == ElementType::Half {
            let lo = if lo > 0.0 { lo.max(SMALLEST_HALF_END) } else { lo };
            let hi = if hi < 0.0 { hi.min(-SMALLEST_HALF_END) } else { hi };
            if lo == SMALLEST_HALF_END || hi == -SMALLEST_HALF_END {
                scale = (hi - lo) * HALF_WIDTH_KEPT.0 / HALF_WIDTH_KEPT.1;
            }
        } else {
            let (centre, reach) = (f64::from(offset), f64::from(scale) / 2.0);
            if sum_exceeds(centre, reach, hi.into()) || sum_exceeds(-centre, reach, (-lo).into()) {
                scale = scale.next_down().next_down().max(0.0);
            }
        }
        let (scale, offset) = (element.parameter(scale.into()), element.parameter(offset.into()));
        if scale.is_finite() && offset.is_finite() {
            Ok(Self::Uniform { scale, offset })
        } else {
            Err(RangeError::Overflows)
        }
    }

    /// Elements in one of this distribution's vectors.
    pub(super) fn lanes(self, element: ElementType) -> usize {
        match self {
            Self::UniformInt { min, max } if IntRange::between(min, max) == IntRange::Large => 1,
            _ => element.lanes() as usize,
        }
    }

    /// Generator steps per vector, where that does not depend on the draws.
    pub(super) fn steps_per_vector(self, element: ElementType) -> Option<u64> {
        match self {
            Self::TruncatedNormal { .. } => None,
            Self::Normal { .. } => Some(element.lanes()),
            _ => Some(2),
        }
    }
}
