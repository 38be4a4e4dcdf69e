//! `nonlinearity KIND`

mod kinds;

#[cfg(test)]
pub use kinds::KINDS;
pub use kinds::Kind;
use kinds::{Correction, LoopCost};

use super::job::{self, IN_PLACE, Job, VARIANT};
use super::kernel::{Draw, Formula};
use super::operands::Operands;
use super::sharing::{Cap, MOST_IN_16_BITS, Regions, Sharing};
use super::tile::{Elementwise, Run, Share, Tile, TileFigure, Variant, WorkerFigure, bytes_of, flops_of};
use super::unary::{Unary, longest_span};
use crate::cost::Refusal;
use crate::cost::{Caveat, Checked, Model};
use crate::error::{Result, invalid};
use crate::ipu::class::is_floating;
use crate::ipu::{Argument, Class, Domain, ElementType, Target, Term};
use crate::kernel::accuracy::Accuracy;
use crate::ops::params::data::ANY_TYPE;
use crate::ops::params::further::{self, SECOND};
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, ValueKind, parse};
use crate::report::{Record, columns};

const SIGNATURE: &[Argument] = &[
    Argument::TYPE,
    Argument {
        scopes: &["popnn::NonLinearityType::"],
        label: "kind",
        ..Argument::new("operation", Domain::Enumerators(kinds::names))
    },
];

fn has_own_kernel(terms: &[Term]) -> bool {
    is_floating(terms) && Kind::named(terms[1].word()).forward.is_some()
}

fn is_swish(terms: &[Term]) -> bool {
    is_floating(terms) && terms[1] == Term::Word("swish")
}

/// Each pair is the tile's class and then the worker's.
static FORWARD: [Class; 2] = [
    Class::new("popnn::NonLinearity1D", SIGNATURE, "variant=1d", is_swish),
    Class::new("popnn::NonLinearity2D", SIGNATURE, "variant=2d", is_swish),
];
static FORWARD_IN_PLACE: [Class; 2] = [
    Class::new("popnn::NonLinearity1DInPlace", SIGNATURE, "variant=1d in_place", has_own_kernel)
        .formerly(&["popnn::NonLinearitySupervisor"]),
    Class::new("popnn::NonLinearity2DInPlace", SIGNATURE, "variant=2d in_place", has_own_kernel),
];
static GRADIENT_CLASSES: [Class; 2] = [
    Class::new("popnn::NonLinearityGrad1D", SIGNATURE, "gradient variant=1d", is_floating),
    Class::new("popnn::NonLinearityGrad2D", SIGNATURE, "gradient variant=2d", is_floating),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    Forward,
    ForwardInPlace,
    Gradient,
}

pub struct Nonlinearity {
    pub kind: &'static Kind,
    pub element: ElementType,
    pub direction: Direction,
}

impl Nonlinearity {
    /// GELU has only an in-place kernel, so PopLibs copies its operand first.
    fn class_is_in_place(&self) -> bool {
        self.direction == Direction::ForwardInPlace
            || (self.direction == Direction::Forward && self.kind.name == "gelu")
    }

    /// One worker's whole vectors and the `tail` after them. `has_float_tail` differs between the classes.
    fn looped(&self, cost: LoopCost, vectors: u64, tail: u64, has_float_tail: bool) -> Checked {
        let LoopCost { single, vector } = cost;
        let (first_vector, last_half, last_float) = if self.direction == Direction::Gradient {
            (5, single + 4, single + 1)
        } else {
            (3 + 2 * single, single + 3, single + 2)
        };
        let ragged = self
            .element
            .half_or(tail / 2 % 2 * (single + 2) + tail % 2 * last_half, u64::from(has_float_tail) * last_float);
        (first_vector + Checked::new(vectors.saturating_sub(1)) * vector) * (vectors > 0) + ragged
    }
}

impl Elementwise for Nonlinearity {
    fn element(&self) -> ElementType {
        self.element
    }

    fn on_tile(&self, target: &Target, share: Share<'_>, variant: Variant, model: Model) -> Result<Tile, Refusal> {
        let (&Self { kind, element, direction }, elems, vector) =
            (self, share.elems(), target.vector_width(self.element));
        let (longest_loop, in_place, is_gradient) =
            (target.max_repeat * vector, self.class_is_in_place(), direction == Direction::Gradient);
        let is_unbounded = kind.forward.is_none() && direction == Direction::Forward;
        let (most_elems, longest_part) =
            if is_unbounded { (u64::MAX, u64::MAX) } else { (MOST_IN_16_BITS, longest_span(element, in_place)) };
        let limit = Some(most_elems.min(longest_loop * target.workers));
        let sharing = Sharing::new(target, vector, Cap::Part(longest_part.min(longest_loop)));
        let ([of_tile, of_workers], cost) = match (is_gradient, kind.forward) {
            (true, _) => (&GRADIENT_CLASSES, kind.gradient),
            (false, Some((_, cost))) => (if in_place { &FORWARD_IN_PLACE } else { &FORWARD }, cost),
            (false, None) => {
                return Unary::new(kind.name, element, in_place)?
                    .on_tile_by(target, share, variant, limit, sharing, model);
            }
        };
        let (terms, is_swish_in_place) =
            ([Term::Type(element), Term::Word(kind.name)], in_place && kind.name == "swish");
        let variant = variant.or_by_size(share, limit);
        let loop_cost = cost.loop_cost(element, model);
        let one_by_one = match cost.correction {
            Some(Correction::OneByOne { per_element }) if model.corrects() => Some(Checked::new(per_element)),
            _ => None,
        };
        let run = if variant == Variant::OneD {
            let setup = if is_gradient {
                element.half_or(26, 24)
            } else {
                element.half_or(24, 23) + u64::from(is_swish_in_place)
            };
            let tail = elems % vector;
            let has_float_tail = if is_gradient { tail > 0 } else { tail % 2 == 1 };
            let looped = match one_by_one {
                Some(per_element) => per_element * elems,
                None => self.looped(loop_cost, (elems / vector).div_ceil(target.workers), tail, has_float_tail),
            };
            Run::of_tile_vertex(
                of_tile.checked(&terms)?,
                target,
                share,
                TileFigure { launch: Checked::new(9), setup, looped },
            )?
        } else {
            let (setup, per_region) = if is_gradient {
                (17, element.half_or(14, 12))
            } else {
                (if is_swish_in_place { 6 } else { 14 }, element.half_or(17, 12))
            };
            let looped = |length: u64| match one_by_one {
                Some(per_element) => per_element * length,
                None => self.looped(loop_cost, length / vector, length % vector, !length.is_multiple_of(vector)),
            };
            Run::of_workers(of_workers.checked(&terms)?, target, share, sharing, |regions: &Regions| {
                WorkerFigure::new(regions, setup, per_region, looped)
            })?
        };
        let bytes = bytes_of(elems, element);
        let tensors = [
            ("operand", bytes),
            ("gradient", bytes * is_gradient),
            ("result", bytes * (direction != Direction::ForwardInPlace)),
        ];
        let guess = cost
            .correction
            .map(|_| Caveat::placeholder(model, "PopLibs' estimate is a placeholder, far below the kernel"));
        Ok(Tile::new(run, Some(variant), flops_of(elems, element, cost.flops), &tensors)?
            .with(guess)
            .inferred_if(one_by_one.is_some(), model)
            .limited_to(limit, elems))
    }
}

static KIND: Param = Param::new(
    "operation",
    ValueKind::Listed(kinds::names),
    "KIND",
    |text| parse::word(if text.eq_ignore_ascii_case("silu") { "swish" } else { text }, &kinds::names()),
    "The nonlinearity; gelu is the tanh form",
);
static GRADIENT: Param =
    Param::switch("gradient", "The backward pass, whose second operand is the gradient of the output");
static OWN: Group = Group { heading: "Nonlinearity", params: &[&IN_PLACE, &GRADIENT, &VARIANT] };
static OPERANDS: Group = Group { heading: further::HEADING, params: &[&SECOND.input, &SECOND.tensor, &SECOND.column] };

pub static OP: Op = Op {
    name: "nonlinearity",
    about: "An activation such as relu or gelu, or its gradient",
    examples: &["gelu --half --in-place --elems 4096", "swish --gradient --elems 128x3072 --tiles all"],
    positional: Some(&KIND),
    groups: || job::groups(&[&OWN, &OPERANDS]),
    names: Names::of(&[&FORWARD, &FORWARD_IN_PLACE, &GRADIENT_CLASSES]),
    columns: columns![
        operation input input_format tensor column decimal type elems regions seed seed_modifier target tiles workers
        data_path_width clock tile_memory in_place gradient input2 tensor2 column2 variant model budget cycles
        poplibs_cycles counted_cycles flops seconds tile_bytes tiles_used detail.elems detail.tile_elems
        detail.variant detail.unit detail.vertices detail.vertex_cycles detail.parts detail.variants detail.memory
        detail.solved header no_header no_comments comments
    ],
    evaluate,
    ..job::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let kind = Kind::named(arguments.word(&KIND)?);
    let job = Job::read(&mut arguments, context, ANY_TYPE)?;
    let (element, first) = (job.element(), Operands::new(&job).first(Draw::Any));
    let direction = match arguments.rival_switches([&IN_PLACE, &GRADIENT]).into() {
        (true, true) => return Err(invalid!("--in-place cannot be used with --gradient")),
        (false, true) => Direction::Gradient,
        (true, false) => Direction::ForwardInPlace,
        (false, false) => Direction::Forward,
    };
    let (operands, formula) = match direction {
        Direction::Gradient => {
            (first.further(&mut arguments, context, &SECOND, element, Draw::Any)?, Formula::Real(kind.backward))
        }
        _ => (first, kind.forward_formula(element)),
    };
    let record = job.record(arguments, context, &Nonlinearity { kind, element, direction })?;
    let accuracy = if kind.name == "relu" { Accuracy::Nearest } else { Accuracy::Rounded };
    operands.run(context, record, formula, element.dtype(), accuracy)
}
