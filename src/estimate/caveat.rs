//! What an estimator has to say against its own figure.

pub const KERNEL_LIMIT: &str = "kernel-limit";

/// It becomes a note.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Caveat {
    pub code: &'static str,
    pub reason: &'static str,
}

impl Caveat {
    /// Upstream's estimator is wrong, and the figure repeats that.
    pub const fn defect(reason: &'static str) -> Self {
        Self { code: "estimator-defect", reason }
    }

    /// Upstream's estimator is only a guess or an average.
    pub const fn rough(reason: &'static str) -> Self {
        Self { code: "rough-estimate", reason }
    }

    /// The real kernel would not work.
    pub const fn limit(reason: &'static str) -> Self {
        Self { code: KERNEL_LIMIT, reason }
    }
}
