//! The classes of `popops`' reduce vertices.

use super::operation::{Operation, SPELLINGS};
use super::vertex::{Reduction, Variant};
use crate::error::Result;
use crate::ipu::{Argument, Class, Domain, ElementType, Term, VertexName};

const SPECIALISATIONS: [(&str, &str); 5] = [
    (Variant::Default.name(), "DEFAULT"),
    (Variant::ScalarRegions.name(), "SCALAR_OUTPUT_REGIONS"),
    (Variant::SingleInput.name(), "SCALAR_OUTPUT_SINGLE_INPUT"),
    (Variant::Strided.name(), "STRIDED_REDUCE"),
    (Variant::StridedOuter.name(), "STRIDED_REDUCE_OUTER"),
];

const SIGNATURE: &[Argument] = &[
    Argument { scopes: &["popops::"], ..Argument::new("operation", Domain::Spelt(&SPELLINGS)) },
    Argument::TYPE,
    Argument::new("to", Domain::Types),
    Argument::new("update", Domain::Switch),
    Argument {
        scopes: &["popops::ReductionSpecialisation::"],
        ..Argument::new("variant", Domain::Spelt(&SPECIALISATIONS))
    },
];
const WITHOUT_VARIANT: &[Argument] = SIGNATURE.split_at(SIGNATURE.len() - 1).0;

fn exists(terms: &[Term]) -> bool {
    let &[Term::Word(name), Term::Type(input), Term::Type(output), ..] = terms else { return false };
    Operation::named(name).is_some_and(|operation| operation.exists_for(input, output))
}

fn exists_scaled(terms: &[Term]) -> bool {
    let lacking = [Term::Type(ElementType::Uint), Term::Word(Variant::SingleInput.name())];
    exists(terms) && !terms.iter().any(|term| lacking.contains(term))
}

/// Each pair is the plain class and then the scaled one.
pub static CONTINUOUS: [Class; 2] = [
    Class::new("popops::ContinuousReduce", WITHOUT_VARIANT, "variant=continuous", exists),
    Class::new("popops::ScaledContinuousReduce", WITHOUT_VARIANT, "variant=continuous scale=1", exists_scaled),
];
pub static SPECIALISED: [Class; 2] = [
    Class::new("popops::Reduce", SIGNATURE, "", exists),
    Class::new("popops::ScaledReduce", SIGNATURE, "scale=1", exists_scaled),
];

pub fn name(reduction: &Reduction, variant: Variant) -> VertexName {
    let Reduction { operation, input, output, is_scaled, updates } = *reduction;
    let class = &(if variant == Variant::Continuous { &CONTINUOUS } else { &SPECIALISED })[usize::from(is_scaled)];
    let terms = [
        Term::Word(operation.name()),
        Term::Type(input),
        Term::Type(output),
        Term::Switch(updates),
        Term::Word(variant.name()),
    ];
    class.of(&terms[..class.arguments.len()])
}

/// Refuses a vertex that PopLibs lacks.
pub fn check(reduction: &Reduction, variant: Variant) -> Result<()> {
    let name = name(reduction, variant);
    Ok(name.class.checked(&name.terms).map(drop)?)
}
