//! The classes of the binary operations. Each pair is the plain class and then the one that works in place.

use super::OPERATIONS;
use crate::family::elementwise::operation::{self, Operation, TypeCost, cost_for};
use crate::ipu::ElementType::{Bool, Float, Half, Uint};
use crate::ipu::Term::{Type, Word};
use crate::ipu::class::is_floating;
use crate::ipu::{Argument, Class, Domain, Term};

const OPERATION: Argument = Argument {
    scopes: &["popops::expr::BinaryOpType::", "popops::expr::BroadcastOpType::"],
    ..Argument::new("operation", Domain::Enumerators(|| operation::names(OPERATIONS)))
};
const PLAIN: &[Argument] = &[OPERATION, Argument::TYPE];
const WITH_RESULT: &[Argument] = &[OPERATION, Argument::TYPE, Argument::new("to", Domain::Types)];
const WITH_ALIGNMENT: &[Argument] = &[OPERATION, Argument::TYPE, Argument::new("unaligned", Domain::Switch)];
const WITH_SCALAR_TYPE: &[Argument] = &[Argument::TYPE, Argument::new("b_type", Domain::Types)];

fn cost(terms: &[Term], costs: fn(&Operation) -> &'static [TypeCost]) -> Option<&'static TypeCost> {
    let &[Word(name), Type(element), ..] = terms else { return None };
    cost_for(costs(operation::find(OPERATIONS, name)?), element)
}

fn of_tensors(terms: &[Term]) -> bool {
    cost(terms, |operation| operation.costs).is_some()
}

fn of_tensors_in_place(terms: &[Term]) -> bool {
    cost(terms, |operation| operation.costs).is_some_and(|cost| cost.in_place.is_some())
}

fn with_scalar(terms: &[Term]) -> bool {
    cost(terms, |operation| operation.scalar_costs).is_some()
}

fn with_scalar_in_place(terms: &[Term]) -> bool {
    cost(terms, |operation| operation.scalar_costs).is_some_and(|cost| cost.in_place.is_some())
}

fn of_two_types(terms: &[Term]) -> bool {
    let &[Word(name), Type(element), Type(to)] = terms else { return false };
    let costs = operation::find(OPERATIONS, name).map_or(&[][..], |operation| operation.scalar_costs);
    to != element && to != Bool && costs.iter().any(|cost| (cost.element, cost.result) == (element, to))
}

fn compares_uints(terms: &[Term]) -> bool {
    matches!(terms, [_, Type(Uint), Type(Half | Float)])
        && cost(terms, |operation| operation.scalar_costs).is_some_and(|cost| cost.result == Bool)
}

pub fn is_inner(terms: &[Term]) -> bool {
    matches!(terms, [Word("add" | "subtract" | "multiply" | "divide"), Type(Half | Float)])
}

pub fn is_outer(terms: &[Term]) -> bool {
    matches!(terms, [Word("add" | "subtract" | "multiply"), Type(Half | Float), ..])
}

fn is_half_by_float(terms: &[Term]) -> bool {
    terms == [Type(Half), Type(Float)]
}

pub static TENSORS_1D: [Class; 2] = [
    Class::new("popops::BinaryOp1D", PLAIN, "variant=1d", of_tensors),
    Class::new("popops::BinaryOp1DInPlace", PLAIN, "variant=1d in_place", of_tensors_in_place),
];
pub static TENSORS_2D: [Class; 2] = [
    Class::new("popops::BinaryOp2D", PLAIN, "variant=2d", of_tensors),
    Class::new("popops::BinaryOp2DInPlace", PLAIN, "variant=2d in_place", of_tensors_in_place),
];
pub static HADAMARD: [Class; 1] = [Class::new(
    "popops::HadamardProd",
    &[Argument::TYPE],
    "operation=multiply variant=hadamard in_place",
    is_floating,
)];

pub static SCALAR_1D: [Class; 2] = [
    Class::new("popops::BroadcastScalar1D", PLAIN, "broadcast=scalar variant=1d", with_scalar),
    Class::new("popops::BroadcastScalar1DInPlace", PLAIN, "broadcast=scalar variant=1d in_place", with_scalar_in_place),
];
pub static SCALAR_2D: [Class; 2] = [
    Class::new("popops::BroadcastScalar2DData", PLAIN, "broadcast=scalar variant=2d", with_scalar),
    Class::new(
        "popops::BroadcastScalar2DDataInPlace",
        PLAIN,
        "broadcast=scalar variant=2d in_place",
        with_scalar_in_place,
    ),
];
/// With a scalar for each region.
pub static SCALAR_EACH: [Class; 2] = [
    Class::new("popops::BroadcastScalar2D", PLAIN, "broadcast=scalar variant=each", with_scalar),
    Class::new(
        "popops::BroadcastScalar2DInPlace",
        PLAIN,
        "broadcast=scalar variant=each in_place",
        with_scalar_in_place,
    ),
];
/// The tile's class and then the worker's; neither works in place.
pub static TWO_TYPES: [Class; 2] = [
    Class::new("popops::BroadcastScalar2Types1D", WITH_RESULT, "broadcast=scalar variant=1d", of_two_types),
    Class::new("popops::BroadcastScalar2Types2DData", WITH_RESULT, "broadcast=scalar variant=2d", of_two_types),
];
pub static DUAL_OUTPUT: [Class; 1] = [Class::new(
    "popops::BroadcastScalar1DRelationalOpDualOutput",
    WITH_RESULT,
    "broadcast=scalar variant=1d",
    compares_uints,
)];
#[rustfmt::skip]
pub static SCALAR_MULTIPLY_1D: [Class; 2] = [
    Class::new("popops::ScalarMultiply1D", WITH_SCALAR_TYPE, "operation=multiply broadcast=scalar variant=1d", is_half_by_float),
    Class::new("popops::ScalarMultiply1DInplace", WITH_SCALAR_TYPE, "operation=multiply broadcast=scalar variant=1d in_place", is_half_by_float),
];
#[rustfmt::skip]
pub static SCALAR_MULTIPLY_2D: [Class; 2] = [
    Class::new("popops::ScalarMultiply2D", WITH_SCALAR_TYPE, "operation=multiply broadcast=scalar variant=2d", is_half_by_float),
    Class::new("popops::ScalarMultiply2DInplace", WITH_SCALAR_TYPE, "operation=multiply broadcast=scalar variant=2d in_place", is_half_by_float),
];

pub static INNER_1D: [Class; 2] = [
    Class::new("popops::BroadcastVectorInner1D", PLAIN, "broadcast=inner variant=1d", is_inner),
    Class::new("popops::BroadcastVectorInner1DInPlace", PLAIN, "broadcast=inner variant=1d in_place", is_inner),
];
pub static INNER_2D: [Class; 2] = [
    Class::new("popops::BroadcastVectorInner2D", PLAIN, "broadcast=inner variant=2d", is_inner),
    Class::new("popops::BroadcastVectorInner2DInPlace", PLAIN, "broadcast=inner variant=2d in_place", is_inner),
];
#[rustfmt::skip]
pub static OUTER_BY_ROW: [Class; 2] = [
    Class::new("popops::BroadcastVectorOuterByRow1D", WITH_ALIGNMENT, "broadcast=outer variant=by-row", is_outer),
    Class::new("popops::BroadcastVectorOuterByRow1DInPlace", WITH_ALIGNMENT, "broadcast=outer variant=by-row in_place", is_outer),
];
#[rustfmt::skip]
pub static OUTER_BY_COLUMN: [Class; 2] = [
    Class::new("popops::BroadcastVectorOuterByColumn1D", WITH_ALIGNMENT, "broadcast=outer variant=by-column", is_outer),
    Class::new("popops::BroadcastVectorOuterByColumn1DInPlace", WITH_ALIGNMENT, "broadcast=outer variant=by-column in_place", is_outer),
];

pub static ALL: [&[Class]; 14] = [
    &TENSORS_1D,
    &TENSORS_2D,
    &HADAMARD,
    &SCALAR_1D,
    &SCALAR_2D,
    &SCALAR_EACH,
    &TWO_TYPES,
    &DUAL_OUTPUT,
    &SCALAR_MULTIPLY_1D,
    &SCALAR_MULTIPLY_2D,
    &INNER_1D,
    &INNER_2D,
    &OUTER_BY_ROW,
    &OUTER_BY_COLUMN,
];
