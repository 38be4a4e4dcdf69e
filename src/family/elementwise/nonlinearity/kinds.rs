//! The nonlinearities: what each computes, and what its kernels cost.

use crate::cost::Model;
use crate::family::elementwise::activations::{Libm, Near, Nearer, Slope, gated, gelu_share, sigmoid};
use crate::family::elementwise::kernel::{Formula, RealFormula, function, one_step, several_steps};
use crate::family::elementwise::operation;
use crate::family::elementwise::unary;
use crate::ipu::ElementType;

pub struct Kind {
    pub name: &'static str,
    /// `None` where the forward pass is the unary operation of that name.
    pub forward: Option<(RealFormula, KernelCost)>,
    /// The second operand times the slope, which is a function of the forward pass's output for relu, sigmoid and tanh,
    /// and of its input for the others.
    pub backward: RealFormula,
    pub gradient: KernelCost,
}

#[derive(Clone, Copy)]
pub struct KernelCost {
    pub half: LoopCost,
    pub float: LoopCost,
    /// For each element.
    pub flops: u64,
    /// Where PopLibs' figures are only placeholders.
    pub correction: Option<Correction>,
}

#[derive(Clone, Copy)]
pub enum Correction {
    /// The instructions of the kernel's loop, with PopLibs' own latencies, for a vector or an element alike.
    Counted { half: u64, float: u64 },
    /// There is no assembly: one worker takes each element by itself, as a float. The cycles are PopLibs' own for the
    /// forward pass, which calls the same erf.
    OneByOne { per_element: u64 },
}

impl KernelCost {
    pub fn loop_cost(&self, element: ElementType, model: Model) -> LoopCost {
        match self.correction {
            Some(Correction::Counted { half, float }) if model.corrects() => {
                let cycles = element.half_or(half, float);
                LoopCost { single: cycles, vector: cycles }
            }
            _ => element.half_or(self.half, self.float),
        }
    }
}

/// Cycles for an element by itself, and for a whole vector.
#[derive(Clone, Copy)]
pub struct LoopCost {
    pub single: u64,
    pub vector: u64,
}

const fn counted(half: (u64, u64), float: (u64, u64), flops: u64) -> KernelCost {
    KernelCost {
        half: LoopCost { single: half.0, vector: half.1 },
        float: LoopCost { single: float.0, vector: float.1 },
        flops,
        correction: None,
    }
}

const fn guessed(half: u64, float: u64, flops: u64, correction: Correction) -> KernelCost {
    KernelCost { correction: Some(correction), ..counted((half, half), (float, float), flops) }
}

pub static KINDS: [Kind; 6] = [
    Kind {
        name: "relu",
        forward: None,
        backward: one_step!(|[x, y, ..]| y * if x > 0.0 { 1.0 } else { 0.0 }),
        gradient: counted((3, 3), (3, 3), 1),
    },
    Kind {
        name: "sigmoid",
        forward: None,
        backward: several_steps!(|[x, y, ..]| y * (x * (1.0 - x))),
        gradient: counted((3, 3), (3, 3), 2),
    },
    Kind {
        name: "tanh",
        forward: None,
        backward: several_steps!(|[x, y, ..]| y * (1.0 - x * x)),
        gradient: counted((3, 3), (3, 3), 2),
    },
    Kind {
        name: "gelu",
        forward: Some((
            function!(|[x, ..]| gated(x, gelu_share::<Libm>(x)), gated(x, gelu_share::<Near>(x))),
            guessed(5, 10, 8, Correction::Counted { half: 8, float: 21 }),
        )),
        backward: function!(
            |[x, y, ..]| Slope::of_gelu::<Libm>(x).times(y),
            Slope::of_gelu::<Nearer>(x).nearly_times(y)
        ),
        gradient: guessed(5, 10, 15, Correction::Counted { half: 17, float: 28 }),
    },
    Kind {
        name: "gelu-erf",
        forward: None,
        backward: function!(
            |[x, y, ..]| Slope::of_gelu_erf::<Libm>(x).times(y),
            Slope::of_gelu_erf::<Nearer>(x).nearly_times(y)
        ),
        gradient: guessed(15, 30, 15, Correction::OneByOne { per_element: 22 }),
    },
    Kind {
        name: "swish",
        forward: Some((
            function!(|[x, ..]| gated(x, sigmoid::<Libm>(x)), gated(x, sigmoid::<Near>(x))),
            counted((3, 5), (6, 11), 2),
        )),
        backward: function!(
            |[x, y, ..]| Slope::of_swish::<Libm>(x).times(y),
            Slope::of_swish::<Nearer>(x).nearly_times(y)
        ),
        gradient: counted((7, 9), (10, 15), 5),
    },
];

pub fn names() -> Vec<&'static str> {
    KINDS.iter().map(|kind| kind.name).collect()
}

impl Kind {
    /// `name` is one of the table's.
    pub fn named(name: &str) -> &'static Self {
        KINDS.iter().find(|kind| kind.name == name).expect("the name is the table's")
    }

    pub fn forward_formula(&self, element: ElementType) -> Formula {
        match self.forward {
            Some((formula, _)) => Formula::Real(formula),
            None => operation::find(unary::OPERATIONS, self.name).expect("it is a unary operation").formula(element),
        }
    }
}
