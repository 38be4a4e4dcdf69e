//! Whose figure a cost is.

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Model {
    /// PopLibs' figure, except where its estimator is known to be wrong.
    Auto,
    /// PopLibs' own figure, to the cycle.
    Poplibs,
    /// A count of the assembly kernel. Whatever has not been counted is as by `Auto`.
    Counted,
}

impl Model {
    pub const ALL: [Self; 3] = [Self::Auto, Self::Poplibs, Self::Counted];
    pub const NAMES: [&str; 3] = ["auto", "poplibs", "counted"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether the known faults of PopLibs' estimators are put right.
    pub fn corrects(self) -> bool {
        self != Self::Poplibs
    }
}
