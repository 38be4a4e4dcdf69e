//! The nonlinearities: what each computes, and what its kernels cost.

use std::f64::consts::TAU;

use crate::cost::Model;
use crate::family::elementwise::kernel::{Formula, RealFormula, flag, function};
use crate::family::elementwise::operation;
use crate::family::elementwise::unary::{self, gated, normal_below, sigmoid};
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

/// The two constants of GELU's tanh form.
const GELU_SCALE: f64 = 0.7978845608;
const GELU_CUBIC: f64 = 0.044715;

/// (1 + tanh) / 2, as a sigmoid, which loses no digits in the lower tail.
fn gelu_share(x: f64) -> f64 {
    sigmoid(2.0 * GELU_SCALE * x * (1.0 + GELU_CUBIC * x * x))
}

/// The slope of `x` times a share. Far from 0 the share's own slope vanishes faster than `x` grows.
fn gated_slope(x: f64, share: f64, slope_of_share: f64) -> f64 {
    if x.is_infinite() { share } else { share + x * slope_of_share }
}

fn gelu_slope(x: f64) -> f64 {
    let inner_slope = 2.0 * GELU_SCALE * (1.0 + 3.0 * GELU_CUBIC * x * x);
    gated_slope(x, gelu_share(x), gelu_share(x) * gelu_share(-x) * inner_slope)
}

fn gelu_erf_slope(x: f64) -> f64 {
    gated_slope(x, normal_below(x), libm::exp(-x * x / 2.0) / TAU.sqrt())
}

fn swish_slope(x: f64) -> f64 {
    let sigmoid = sigmoid(x);
    gated_slope(x, sigmoid, sigmoid * (1.0 - sigmoid))
}

pub static KINDS: [Kind; 6] = [
    Kind { name: "relu", forward: None, slope: |x| flag(x > 0.0), gradient: counted((3, 3), (3, 3), 1) },
    Kind { name: "sigmoid", forward: None, slope: |x| x * (1.0 - x), gradient: counted((3, 3), (3, 3), 2) },
    Kind { name: "tanh", forward: None, slope: |x| 1.0 - x * x, gradient: counted((3, 3), (3, 3), 2) },
    Kind {
        name: "gelu",
        forward: Some((
            function(|[x, ..]| gated(x, gelu_share(x))),
            guessed(5, 10, 8, Correction::Counted { half: 8, float: 21 }),
        )),
        slope: gelu_slope,
        gradient: guessed(5, 10, 15, Correction::Counted { half: 17, float: 28 }),
    },
    Kind {
        name: "gelu-erf",
        forward: None,
        slope: gelu_erf_slope,
        gradient: guessed(15, 30, 15, Correction::OneByOne { per_element: 22 }),
    },
    Kind {
        name: "swish",
        forward: Some((function(|[x, ..]| gated(x, sigmoid(x))), counted((3, 5), (6, 11), 2))),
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
