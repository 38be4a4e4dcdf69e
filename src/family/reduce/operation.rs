//! The operations that reduce.

use crate::ipu::ElementType::{self, Bool, Float, Half, Int, Uint};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operation {
    Add,
    SquareAdd,
    LogAdd,
    Mul,
    Min,
    Max,
    And,
    Or,
}

use Operation::{Add, And, LogAdd, Max, Min, Mul, Or, SquareAdd};

/// As flags have each, and as vertex names do.
pub const SPELLINGS: [(&str, &str); 8] = [
    ("add", "ReduceAdd"),
    ("square-add", "ReduceSquareAdd"),
    ("log-add", "ReduceLogAdd"),
    ("mul", "ReduceMul"),
    ("min", "ReduceMin"),
    ("max", "ReduceMax"),
    ("and", "ReduceAnd"),
    ("or", "ReduceOr"),
];

impl Operation {
    pub const ALL: [Self; 8] = [Add, SquareAdd, LogAdd, Mul, Min, Max, And, Or];

    pub fn name(self) -> &'static str {
        SPELLINGS[self as usize].0
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|operation| operation.name() == name)
    }

    pub fn exists_for(self, input: ElementType, output: ElementType) -> bool {
        let both_floating = input.is_floating() && output.is_floating();
        match self {
            Add | SquareAdd | Mul => both_floating || (input, output) == (Int, Int),
            LogAdd => both_floating,
            Min | Max => input == output && [Half, Float, Int, Uint].contains(&input),
            And | Or => (input, output) == (Bool, Bool),
        }
    }

    /// Whether it runs on the accumulators, which take twice a vector at once.
    pub fn accumulates(self) -> bool {
        matches!(self, Add | SquareAdd)
    }

    /// Whether PopLibs' own planner takes a scale and an update with it.
    pub fn can_scale(self) -> bool {
        matches!(self, Add | SquareAdd | LogAdd)
    }

    pub fn flops_per_step(self) -> u64 {
        match self {
            SquareAdd => 2,
            LogAdd => 6,
            _ => 1,
        }
    }

    /// What combines its partial results.
    pub fn on_partials(self) -> Self {
        if self == SquareAdd { Add } else { self }
    }

    /// The type of its partial results.
    pub fn partial_type(self, output: ElementType) -> ElementType {
        if output == Half && !matches!(self, Min | Max) { Float } else { output }
    }
}
