//! A row of the tables of unary and binary operations: what an operation computes, and what its loops cost.

use super::kernel::{Draw, Formula, IntegerFormula, RealFormula};
use super::sharing::{Cap, LEAST_GRAIN, MOST_DIVISIBLE, Sharing};
use crate::cost::{Caveat, Checked};
use crate::ipu::{ElementType, Target};
use crate::kernel::accuracy::Accuracy;
use crate::param::{Value, parse};
use crate::words::unknown;

pub struct Operation {
    /// The vertex's enumerator, in lower case and with `-` for `_`.
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// For half and float.
    pub real: Option<RealFormula>,
    /// For integers and bool.
    pub integer: Option<IntegerFormula>,
    /// What suits it as generated data.
    pub draw: Draw,
    /// Whether no result is ever rounded, as for a maximum or a comparison.
    pub is_exact: bool,
    /// For each type, with every operand a tensor...
    pub costs: &'static [TypeCost],
    /// ...and with a scalar for the second.
    pub scalar_costs: &'static [TypeCost],
}

/// PopLibs' constants for an operation on one type.
pub struct TypeCost {
    pub element: ElementType,
    pub result: ElementType,
    /// For each element.
    pub flops: u64,
    /// Elements in each turn of its hardware loop. Without one there is no limit on its length.
    pub lanes: Option<u64>,
    pub looped: Loop,
    /// `None` where there is no in-place vertex.
    pub in_place: Option<Loop>,
    pub caveat: Option<Caveat>,
    pub correction: Option<Correction>,
}

/// The loop that the kernel really runs, in place too, where PopLibs' constants are wrong.
#[derive(Debug, Clone, Copy)]
pub struct Correction {
    pub looped: Loop,
    pub reason: &'static str,
    /// Whether the kernel is compiled code, with no assembly to count.
    pub is_inferred: bool,
}

/// A loop of so many `cycles` for each step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Loop {
    /// Elements in a step. `None` is a vector.
    step: Option<u64>,
    pub cycles: u64,
}

pub const fn per(elems: u64, cycles: u64) -> Loop {
    Loop { step: Some(elems), cycles }
}

pub const fn per_vector(cycles: u64) -> Loop {
    Loop { step: None, cycles }
}

pub const fn cost(
    element: ElementType,
    result: ElementType,
    flops: u64,
    lanes: Option<u64>,
    looped: Loop,
    in_place: Option<Loop>,
    caveat: Option<Caveat>,
) -> TypeCost {
    TypeCost { element, result, flops, lanes, looped, in_place, caveat, correction: None }
}

/// How a correction was found: from the kernel's assembly, or from the structure of its compiled code.
pub const COUNTED: bool = false;
pub const INFERRED: bool = true;

pub const TYPICAL: Option<Caveat> =
    Some(Caveat::rough("the real cost depends heavily on the data; this is one average"));

impl Loop {
    pub fn over(self, elems: u64, vector: u64) -> Checked {
        Checked::new(self.cycles) * elems.div_ceil(self.step.unwrap_or(vector))
    }

    /// For a step of a vector, PopLibs' unary estimate multiplies before it divides.
    pub fn over_as_unary(self, elems: u64, vector: u64) -> Checked {
        if self.step.is_some() {
            self.over(elems, vector)
        } else {
            self.cycles * (Checked::new(elems) + vector - 1) / vector
        }
    }
}

impl TypeCost {
    pub const fn corrected(self, looped: Loop, reason: &'static str, is_inferred: bool) -> Self {
        Self { correction: Some(Correction { looped, reason, is_inferred }), ..self }
    }

    /// The correction, unless PopLibs' own loop for this class is right already.
    pub fn correction_for(&self, in_place: bool) -> Option<Correction> {
        self.correction.filter(|correction| Some(correction.looped) != self.loop_for(in_place))
    }

    pub fn loop_for(&self, in_place: bool) -> Option<Loop> {
        if in_place { self.in_place } else { Some(self.looped) }
    }

    /// The most elements for which PopLibs uses the tile vertex.
    pub fn limit(&self, target: &Target) -> Option<u64> {
        self.lanes.map(|lanes| lanes * (target.max_repeat * target.workers).min(MOST_DIVISIBLE))
    }

    pub fn sharing(&self, target: &Target) -> Sharing {
        let cap = self.lanes.map_or(Cap::None, |lanes| Cap::Region(target.max_repeat * lanes));
        Sharing::new(target, target.vector_width(self.element).max(LEAST_GRAIN), cap)
    }
}

/// The first cost for the type, which is the one with the operation's own result.
pub fn cost_for(costs: &'static [TypeCost], element: ElementType) -> Option<&'static TypeCost> {
    costs.iter().find(|cost| cost.element == element)
}

impl Operation {
    /// For rows to complete.
    pub const BLANK: Self = Self {
        name: "",
        aliases: &[],
        real: None,
        integer: None,
        draw: Draw::Any,
        is_exact: false,
        costs: &[],
        scalar_costs: &[],
    };

    pub fn accuracy(&self) -> Accuracy {
        if self.is_exact { Accuracy::Nearest } else { Accuracy::Rounded }
    }

    pub fn formula(&self, element: ElementType) -> Formula {
        let formula =
            if element.is_floating() { self.real.map(Formula::Real) } else { self.integer.map(Formula::Integer) };
        formula.expect("an operation is defined for each type that it has a cost for")
    }
}

pub fn find(table: &'static [Operation], name: &str) -> Option<&'static Operation> {
    table.iter().find(|operation| operation.name == name || operation.aliases.contains(&name))
}

pub fn names(table: &'static [Operation]) -> Vec<&'static str> {
    table.iter().map(|operation| operation.name).collect()
}

pub fn parse_name(table: &'static [Operation], text: &str) -> Result<Value, String> {
    find(table, &parse::plain_word(text))
        .map(|operation| Value::Word(operation.name))
        .ok_or_else(|| unknown("operation", text, names(table)))
}
