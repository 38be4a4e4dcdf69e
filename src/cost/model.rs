//! Whose figure a cost is.

use crate::named::named_enum;

named_enum! {
    pub enum Model {
        /// PopLibs' figure, except where its estimator is known to be wrong.
        Auto = "auto",
        /// PopLibs' own figure, to the cycle.
        Poplibs = "poplibs",
        /// A count of the assembly kernel. Whatever has not been counted is as by `Auto`.
        Counted = "counted",
    }
}

impl Model {
    /// Whether the known faults of PopLibs' estimators are put right.
    pub fn corrects(self) -> bool {
        self != Self::Poplibs
    }
}
