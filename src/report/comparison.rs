//! The verdict of `--compare`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::param::{Figure, Real};
use crate::words::{counted, grouped, rounded};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Comparison {
    pub passed: bool,
    /// Values in the kernel's output.
    pub elems: u64,
    /// Values in the file. If the numbers or the shapes differ, nothing else is compared.
    pub file_elems: u64,
    pub differing: Option<u64>,
    pub first: Option<Mismatch>,
    pub largest_error: Option<Real>,
    pub shape: Vec<u64>,
    pub file_shape: Vec<u64>,
    /// Where the largest error is, even if that is within the tolerance.
    pub worst: Option<Mismatch>,
    /// That error in units of the last place of the kernel's value there.
    pub largest_ulps: Option<Real>,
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

impl std::fmt::Display for Comparison {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let values = counted(self.elems, "value");
        let Some((differing, Real(error))) = self.differing.zip(self.largest_error) else {
            if self.elems == self.file_elems {
                let [file, result] = [&self.file_shape, &self.shape]
                    .map(|shape| shape.iter().map(u64::to_string).collect::<Vec<_>>().join(" x "));
                return write!(f, "--compare: the file is {file}, but the kernel gives {result}");
            }
            return write!(
                f,
                "--compare: the file has {}, but the kernel gives {}",
                counted(self.file_elems, "value"),
                grouped(self.elems)
            );
        };
        match &self.first {
            None if self.worst.is_none() => return write!(f, "--compare: no difference in {values}"),
            None => write!(f, "--compare: {values}, all within the tolerance")?,
            Some(first) => {
                write!(
                    f,
                    "--compare: {} of {values} differ; the first is at index {}",
                    grouped(differing),
                    first.index
                )?;
                if let Some((tile, worker)) = first.tile.zip(first.worker) {
                    write!(f, " (tile {tile}, worker {worker})")?;
                }
                write!(f, ", where the file has {} and the kernel gives {}", first.found, first.expected)?;
            }
        }
        write!(f, "; the largest error is {}", rounded(error, 6))?;
        if let Some(Real(ulps)) = self.largest_ulps.filter(|ulps| ulps.0.is_finite()) {
            write!(f, " ({} {})", rounded(ulps, 3), if ulps == 1.0 { "ulp" } else { "ulps" })?;
        }
        self.worst.as_ref().map_or(Ok(()), |worst| write!(f, ", at index {}", worst.index))
    }
}
