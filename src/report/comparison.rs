//! The verdict of `--compare`.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::param::{Figure, Real};
use crate::words::{alternatives, counted, grouped, joined_by, real, rounded};

/// How a file's values compare with the kernel's. It displays as a sentence.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Comparison {
    pub(crate) passed: bool,
    /// Values in the kernel's output.
    pub(crate) elems: u64,
    /// Values in the file. If the numbers or the shapes differ, nothing else is compared.
    pub(crate) file_elems: u64,
    pub(crate) differing: Option<u64>,
    pub(crate) first: Option<Mismatch>,
    pub(crate) largest_error: Option<Real>,
    pub(crate) shape: Vec<u64>,
    pub(crate) file_shape: Vec<u64>,
    /// Where the largest error is, even if that is allowed.
    pub(crate) worst: Option<Mismatch>,
    /// That error in steps of the file's type, or of the kernel's if that is coarser.
    pub(crate) largest_ulps: Option<Real>,
    pub(crate) allowed: Allowed,
    /// After a failure: flags, any one of which would make the comparison pass.
    pub(crate) would_pass_with: Vec<String>,
}

/// How far a value may be from the kernel's.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(tag = "rule", rename_all = "lowercase")]
pub enum Allowed {
    Exact,
    /// What rounding can explain: this many steps of a type, at the size of a value and those around it.
    Rounding {
        steps: f64,
        #[serde(rename = "type")]
        of_type: &'static str,
    },
    Given {
        rtol: f64,
        atol: f64,
    },
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Mismatch {
    /// From 0, in row-major order.
    pub index: u64,
    pub expected: Figure,
    pub found: Figure,
    /// What made the element, for a random vertex.
    pub tile: Option<u64>,
    pub worker: Option<u64>,
}

impl Comparison {
    /// How many values are further off than is allowed. `None` if the file has another shape than the result.
    pub fn differing(&self) -> Option<u64> {
        self.differing
    }

    fn write_shapes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let described = |shape: &[u64], elems: u64| match shape {
            [] | [_] => format!("a list of {}", counted(elems, "value")),
            _ => joined_by(shape, " x "),
        };
        let file = described(&self.file_shape, self.file_elems);
        write!(f, "the file is {file}, but the kernel gives {}", described(&self.shape, self.elems))
    }

    fn write_values(&self, f: &mut fmt::Formatter<'_>, differing: u64) -> fmt::Result {
        let values = counted(self.elems, "value");
        match (&self.first, &self.worst) {
            (None, None) => return write!(f, "no difference in {values}"),
            (None, Some(_)) => write!(f, "{values}, all within {}", self.allowed)?,
            (Some(first), _) => {
                write!(f, "{} of {values} differ", grouped(differing))?;
                if !matches!(self.allowed, Allowed::Exact) {
                    write!(f, " by more than {}", self.allowed)?;
                }
                write!(f, "; the first is at index {}", first.index)?;
                if let Some((tile, worker)) = first.tile.zip(first.worker) {
                    write!(f, " (tile {tile}, worker {worker})")?;
                }
                write!(f, ", where the file has {} and the kernel gives {}", first.found, first.expected)?;
            }
        }
        let Some((Real(error), worst)) = self.largest_error.zip(self.worst.as_ref()) else { return Ok(()) };
        write!(f, "; the largest error is {}", rounded(error, 6))?;
        if let Some(Real(ulps)) = self.largest_ulps.filter(|ulps| ulps.0.is_finite()) {
            write!(f, " ({} {})", rounded(ulps, 3), if ulps == 1.0 { "ulp" } else { "ulps" })?;
        }
        write!(f, ", at index {}", worst.index)
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exact => f.write_str("nothing"),
            Self::Rounding { steps, of_type } => {
                write!(f, "the rounding of {of_type} ({} steps, at the size of the values nearby)", real(steps))
            }
            Self::Given { rtol, atol } => write!(f, "the tolerance (rtol {}, atol {})", real(rtol), real(atol)),
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("--compare: ")?;
        match self.differing {
            Some(differing) => self.write_values(f, differing)?,
            None => self.write_shapes(f)?,
        }
        if !self.would_pass_with.is_empty() {
            write!(f, "; it would pass with {}", alternatives(&self.would_pass_with))?;
        }
        Ok(())
    }
}
