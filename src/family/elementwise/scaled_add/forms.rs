//! The scaled forms: what each computes, and its classes.

use crate::family::elementwise::kernel::{IntegerFormula, RealFormula, integer, several_steps};
use crate::ipu::ElementType::{Float, Half, Int, Uint};
use crate::ipu::Term::{Switch, Type};
use crate::ipu::{Argument, Class, Domain, Term};

pub struct Form {
    pub name: &'static str,
    /// The tile's and then the worker's.
    pub classes: &'static [Class; 2],
    /// The formulas take x, y, b and, if `scales_x`, a.
    pub real: RealFormula,
    pub integer: Option<IntegerFormula>,
    pub scales_x: bool,
    /// Whether its kernels are those with a scale for each operand.
    pub has_two_scales: bool,
    /// PopLibs charges some kernels for negating a scale...
    pub negates: bool,
    /// ...and some for loading a second one.
    pub loads_second_scale: bool,
}

const B_TYPE: Argument = Argument::new("b_type", Domain::Types);
const SCALE_TYPE: Argument = Argument::new("scale_type", Domain::Types);
const CONSTRAINED: Argument = Argument::new("constrained", Domain::Switch);
const THREE_TYPES: &[Argument] = &[Argument::TYPE, B_TYPE, SCALE_TYPE, CONSTRAINED];
const TWO_TYPES: &[Argument] = &[Argument::TYPE, SCALE_TYPE, CONSTRAINED];
const ONE_TYPE: &[Argument] = &[Argument::TYPE, CONSTRAINED];

fn is_common(terms: &[Term]) -> bool {
    matches!(
        terms,
        [Type(Float), Type(Float), Type(Float), _]
            | [Type(Half), Type(Half), Type(Half | Float), _]
            | [Type(Int), Type(Int), Type(Int), Switch(false)]
            | [Type(Uint), Type(Uint), Type(Uint), Switch(false)]
    )
}

fn adds(terms: &[Term]) -> bool {
    is_common(terms)
        || matches!(
            terms,
            [Type(Float), Type(Half), Type(Half | Float), Switch(false)]
                | [Type(Half), Type(Float), Type(Half | Float), Switch(false)]
        )
}

fn subtracts(terms: &[Term]) -> bool {
    is_common(terms) || matches!(terms, [Type(Half), Type(Float), Type(Half), _])
}

fn subtracts_in_2d(terms: &[Term]) -> bool {
    matches!(*terms, [element, scale, constrained] if is_common(&[element, element, scale, constrained]))
}

fn scales_both(terms: &[Term]) -> bool {
    matches!(terms, [Type(Float), Type(Float), Switch(false)] | [Type(Half), Type(Half | Float), _])
}

fn is_half(terms: &[Term]) -> bool {
    terms[0] == Type(Half)
}

static ADD: [Class; 2] = [
    Class::new("popops::ScaledAddSupervisor", THREE_TYPES, "form=add variant=1d", adds),
    Class::new("popops::ScaledAdd2D", THREE_TYPES, "form=add variant=2d", adds),
];
static SUBTRACT: [Class; 2] = [
    Class::new("popops::ScaledSubtractSupervisor", THREE_TYPES, "form=subtract variant=1d", subtracts),
    Class::new("popops::ScaledSubtract2D", TWO_TYPES, "form=subtract variant=2d", subtracts_in_2d),
];
static AX_PLUS_BY: [Class; 2] = [
    Class::new("popops::aXPlusbYSupervisor", TWO_TYPES, "form=ax-plus-by variant=1d", scales_both),
    Class::new("popops::aXPlusbY2D", TWO_TYPES, "form=ax-plus-by variant=2d", scales_both),
];
static AX_MINUS_BY: [Class; 2] = [
    Class::new("popops::aXMinusbYSupervisor", TWO_TYPES, "form=ax-minus-by variant=1d", scales_both),
    Class::new("popops::aXMinusbY2D", TWO_TYPES, "form=ax-minus-by variant=2d", scales_both),
];
static X_MINUS_AX_PLUS_BY: [Class; 2] = [
    Class::new("popops::XMinusaXPlusbYSupervisor", ONE_TYPE, "form=x-minus-ax-plus-by variant=1d", is_half),
    Class::new("popops::XMinusaXPlusbY2D", ONE_TYPE, "form=x-minus-ax-plus-by variant=2d", is_half),
];
pub static CLASSES: [&[Class]; 5] = [&ADD, &SUBTRACT, &AX_PLUS_BY, &AX_MINUS_BY, &X_MINUS_AX_PLUS_BY];

const PLAIN: Form = Form {
    name: "add",
    classes: &ADD,
    real: several_steps!(|[x, y, b, _]| x + b * y),
    integer: None,
    scales_x: false,
    has_two_scales: false,
    negates: false,
    loads_second_scale: false,
};

pub static FORMS: [Form; 5] = [
    Form { integer: Some(integer!(|[x, y, b, _], _| x + b * y)), ..PLAIN },
    Form {
        name: "subtract",
        classes: &SUBTRACT,
        real: several_steps!(|[x, y, b, _]| x - b * y),
        integer: Some(integer!(|[x, y, b, _], _| x - b * y)),
        negates: true,
        ..PLAIN
    },
    Form {
        name: "ax-plus-by",
        classes: &AX_PLUS_BY,
        real: several_steps!(|[x, y, b, a]| a * x + b * y),
        scales_x: true,
        has_two_scales: true,
        loads_second_scale: true,
        ..PLAIN
    },
    Form {
        name: "ax-minus-by",
        classes: &AX_MINUS_BY,
        real: several_steps!(|[x, y, b, a]| a * x - b * y),
        scales_x: true,
        has_two_scales: true,
        ..PLAIN
    },
    Form {
        name: "x-minus-ax-plus-by",
        classes: &X_MINUS_AX_PLUS_BY,
        real: several_steps!(|[x, y, b, a]| x - a * x + b * y),
        scales_x: true,
        loads_second_scale: true,
        ..PLAIN
    },
];
