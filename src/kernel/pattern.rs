//! The fixed pattern that stands in for a tensor or for indices where no file gives them.

use super::operand::Operand;
use crate::number::{Dtype, Scalar};

const STRIDE: u64 = 37;
pub const PERIOD: u64 = 101;
/// Floating values are centred and scaled by a power of two, so a half holds them exactly.
const CENTRE: f64 = 50.0;
const SPREAD: f64 = 64.0;

#[derive(Debug, Clone, Copy)]
pub struct Pattern {
    pub seed: u64,
}

impl Pattern {
    /// The index at a place in a list of indices below `choices`.
    pub fn index(self, place: u64, choices: u64) -> u64 {
        (STRIDE * place + self.seed % choices) % choices
    }

    pub fn value(self, dtype: Dtype, place: u64) -> Scalar {
        let drawn = self.index(place % PERIOD, PERIOD);
        match dtype {
            Dtype::Bool => Scalar::Int((drawn > 0).into()),
            Dtype::Integer { .. } => Scalar::Int(drawn.into()),
            _ => Scalar::Real((drawn as f64 - CENTRE) / SPREAD),
        }
    }

    pub fn values(self, dtype: Dtype) -> Operand {
        Operand::cycle(dtype, PERIOD, |place| self.value(dtype, place))
    }
}
