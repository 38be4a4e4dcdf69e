//! The random vertices' names.

use crate::ipu::ElementType::{Float, Half, Int};
use crate::ipu::class::is_floating;
use crate::ipu::{Argument, Class, Term};

const TYPED: &[Argument] = &[Argument::TYPE];

fn is_floating_or_int(terms: &[Term]) -> bool {
    matches!(terms, [Term::Type(Half | Float | Int)])
}

pub static UNIFORM: [Class; 1] =
    [Class::new("poprand::Uniform", TYPED, "", is_floating_or_int).also(&["poprand::UniformSupervisor"])];
pub static BERNOULLI: [Class; 1] =
    [Class::new("poprand::Bernoulli", TYPED, "", is_floating_or_int).also(&["poprand::BernoulliSupervisor"])];
pub static NORMAL: [Class; 1] =
    [Class::new("poprand::Normal", TYPED, "", is_floating).also(&["poprand::NormalSupervisor"])];
pub static TRUNCATED_NORMAL: [Class; 1] =
    [Class::new("poprand::TruncatedNormal", TYPED, "", is_floating).also(&["poprand::TruncatedNormalSupervisor"])];
pub static DROPOUT: [Class; 1] =
    [Class::new("poprand::Dropout", TYPED, "", is_floating).also(&["poprand::DropoutSupervisor"])];
pub static SET_SEED: [Class; 1] =
    [Class::new("poprand::SetSeed", &[], "", |_| true).also(&["poprand::SetSeedSupervisor"])];
