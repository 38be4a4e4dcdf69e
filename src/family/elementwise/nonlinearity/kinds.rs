//! The nonlinearities: what each computes, and what its kernels cost.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use crate::family::elementwise::kernel::{Formula, RealFormula, flag, function};
use crate::family::elementwise::operation;
use crate::family::elementwise::unary::{self, sigmoid};
use crate::ipu::ElementType;

pub struct Kind {
    pub name: &'static str,
    /// `None` where the forward pass is the unary operation of that name.
    pub forward: Option<(RealFormula, KernelCost)>,
    /// Of the forward pass's output for relu, sigmoid and tanh, and of its input for the others.
    pub slope: fn(f64) -> f64,
    pub gradient: KernelCost,
}

#[derive(Clone, Copy)]
pub struct KernelCost {
    pub half: LoopCost,
    pub float: LoopCost,
    /// For each element.
    pub flops: u64,
    /// Whether PopLibs' figures are only placeholders.
    pub is_guess: bool,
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
        is_guess: false,
    }
}

const fn guessed(half: u64, float: u64, flops: u64) -> KernelCost {
    KernelCost { is_guess: true, ..counted((half, half), (float, float), flops) }
}

/// The two constants of GELU's tanh form.
const GELU_SCALE: f64 = 0.7978845608;
const GELU_CUBIC: f64 = 0.044715;

fn gelu_tanh(x: f64) -> f64 {
    libm::tanh(GELU_SCALE * x * (1.0 + GELU_CUBIC * x * x))
}

fn gelu_slope(x: f64) -> f64 {
    let tanh = gelu_tanh(x);
    (1.0 + tanh) / 2.0 + x * (1.0 - tanh * tanh) * GELU_SCALE * (1.0 + 3.0 * GELU_CUBIC * x * x) / 2.0
}

fn gelu_erf_slope(x: f64) -> f64 {
    (1.0 + libm::erf(x * FRAC_1_SQRT_2)) / 2.0 + x * libm::exp(-x * x / 2.0) / TAU.sqrt()
}

fn swish_slope(x: f64) -> f64 {
    let sigmoid = sigmoid(x);
    sigmoid * (1.0 + x * (1.0 - sigmoid))
}

pub static KINDS: [Kind; 6] = [
    Kind { name: "relu", forward: None, slope: |x| flag(x > 0.0), gradient: counted((3, 3), (3, 3), 1) },
    Kind { name: "sigmoid", forward: None, slope: |x| x * (1.0 - x), gradient: counted((3, 3), (3, 3), 2) },
    Kind { name: "tanh", forward: None, slope: |x| 1.0 - x * x, gradient: counted((3, 3), (3, 3), 2) },
    Kind {
        name: "gelu",
        forward: Some((function(|[x, ..]| x * (1.0 + gelu_tanh(x)) / 2.0), guessed(5, 10, 8))),
        slope: gelu_slope,
        gradient: guessed(5, 10, 15),
    },
    Kind { name: "gelu-erf", forward: None, slope: gelu_erf_slope, gradient: guessed(15, 30, 15) },
    Kind {
        name: "swish",
        forward: Some((function(|[x, ..]| x * sigmoid(x)), counted((3, 5), (6, 11), 2))),
        slope: swish_slope,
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
