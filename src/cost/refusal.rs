//! Why an estimator gives no cost. Whoever knows the flag or the node puts that in the message.

use std::fmt;

use super::Overflow;
use crate::error::Error;
use crate::ipu::NoVertex;

#[derive(Debug, Clone)]
pub enum Refusal {
    /// The limit that a size passes, as a sentence.
    OutOfRange(&'static str),
    Overflow,
    /// The kernel is larger than the padded input.
    NoOutput,
    OnlyPadding,
    NoVertex(NoVertex),
    /// A flag asks for a vertex that does not suit the work. The sentence names the flag.
    Unsuited(String),
}

impl From<NoVertex> for Refusal {
    fn from(missing: NoVertex) -> Self {
        Self::NoVertex(missing)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        if matches!(refusal, Refusal::Overflow) { Overflow.into() } else { Self::Invalid(refusal.to_string()) }
    }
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
            Self::NoVertex(missing) => return Error::from(missing.clone()).fmt(f),
            Self::Unsuited(sentence) => sentence,
        })
    }
}

/// A [`Refusal::Unsuited`] from a format string.
macro_rules! unsuited {
    ($($message:tt)*) => { $crate::cost::Refusal::Unsuited(format!($($message)*)) };
}
pub(crate) use unsuited;

/// The product, if it is no more than `most`.
pub fn product_within(factors: &[u64], most: u64) -> Option<u64> {
    factors.iter().try_fold(1u64, |product, &factor| product.checked_mul(factor)).filter(|&product| product <= most)
}
