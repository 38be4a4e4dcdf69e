//! What an estimator has to say against its own figure.

use crate::cost::Model;
use crate::note::NoteCode;

/// It becomes a note.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Caveat {
    pub code: NoteCode,
    pub reason: &'static str,
}

impl Caveat {
    /// Goes with a correction for which there is no assembly to count.
    pub const INFERRED: Self =
        Self::rough("the kernel is compiled code, so the corrected figure is inferred from its structure, not counted");

    /// Upstream's estimator has this slip, which the model either corrects or repeats.
    pub fn slip(model: Model, reason: &'static str) -> Self {
        Self { code: if model.corrects() { NoteCode::Corrected } else { NoteCode::EstimatorDefect }, reason }
    }

    /// Upstream's figure is a placeholder that is far from the kernel, which the model either corrects or repeats.
    pub fn placeholder(model: Model, reason: &'static str) -> Self {
        Self { code: if model.corrects() { NoteCode::Corrected } else { NoteCode::RoughEstimate }, reason }
    }

    /// The figure is right, but the kernel does not do what was meant.
    pub const fn kernel_defect(reason: &'static str) -> Self {
        Self { code: NoteCode::KernelDefect, reason }
    }

    pub fn is_a_correction(&self) -> bool {
        self.code == NoteCode::Corrected
    }

    /// Upstream's estimator is only a guess or an average.
    pub const fn rough(reason: &'static str) -> Self {
        Self { code: NoteCode::RoughEstimate, reason }
    }

    /// The real kernel would not work.
    pub const fn limit(reason: &'static str) -> Self {
        Self { code: NoteCode::KernelLimit, reason }
    }
}
