//! The fixed pattern that stands in for a tensor or for indices where no file gives them.

use super::operand::Operand;
use crate::number::{Dtype, Scalar};

const STRIDE: u64 = 37;
const PERIOD: u64 = 101;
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

    /// The places below `places` whose index is `wanted`, in order.
    pub fn places_of(self, wanted: u64, choices: u64, places: u64) -> impl Iterator<Item = u64> {
        let distance = (wanted + choices - self.seed % choices) % choices;
        let first = (0..STRIDE).map(|laps| distance + laps * choices).find(|walked| walked.is_multiple_of(STRIDE));
        let period = if choices.is_multiple_of(STRIDE) { choices / STRIDE } else { choices };
        (first.map_or(places, |walked| walked / STRIDE)..places).step_by(period as usize)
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn the_places_of_an_index_are_those_that_have_it(seed: u64, choices in 1u64..120, wanted in 0u64..120, places in 0u64..400) {
            let (pattern, wanted) = (Pattern { seed }, wanted % choices);
            let expected = (0..places).filter(|&place| pattern.index(place, choices) == wanted);
            prop_assert!(pattern.places_of(wanted, choices, places).eq(expected));
        }
    }
}
