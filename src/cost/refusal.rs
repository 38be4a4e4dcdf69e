//! Why an estimator gives no cost. Whoever knows the flag or the node puts that in the message.

use std::fmt;

use super::Overflow;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    /// The limit that a size passes, as a sentence.
    OutOfRange(&'static str),
    Overflow,
    /// The kernel is larger than the padded input.
    NoOutput,
    OnlyPadding,
}

impl From<Overflow> for Refusal {
    fn from(_: Overflow) -> Self {
        Self::Overflow
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OutOfRange(limit) => limit,
            Self::Overflow => "the cost would overflow 64 bits",
            Self::NoOutput => "the layer has no output",
            Self::OnlyPadding => "every product would be with padding",
        })
    }
}

/// The product, if it is no more than `most`.
pub fn product_within(factors: &[u64], most: u64) -> Option<u64> {
    factors.iter().try_fold(1u64, |product, &factor| product.checked_mul(factor)).filter(|&product| product <= most)
}
