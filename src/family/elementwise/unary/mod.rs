//! `unary OP`

mod table;

pub use table::OPERATIONS;

use super::job::{self, IN_PLACE, Job, VARIANT};
use super::operands::Operands;
use super::operation::{self, Operation, TypeCost, cost_for};
use super::sharing::{Cap, MOST_IN_16_BITS, Sharing};
use super::tile::{Elementwise, Run, Share, Tile, TileFigure, Variant, WorkerFigure, bytes_of, flops_of};
use crate::cost::Refusal;
use crate::cost::{Caveat, Checked, Model};
use crate::error::Result;
use crate::ipu::ElementType::{self, Bool, Float, Half, Int, Longlong, Short, Uint, Ulonglong, Ushort};
use crate::ipu::{Argument, Class, Domain, Target, Term};
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, Value, ValueKind};
use crate::report::{Record, columns};

const SIGNATURE: &[Argument] = &[
    Argument {
        scopes: &["popops::expr::UnaryOpType::"],
        ..Argument::new("operation", Domain::Enumerators(|| operation::names(OPERATIONS)))
    },
    Argument::TYPE,
];

fn has_loop(terms: &[Term], in_place: bool) -> bool {
    let &[Term::Word(name), Term::Type(element)] = terms else { return false };
    operation::find(OPERATIONS, name)
        .and_then(|operation| cost_for(operation.costs, element)?.loop_for(in_place))
        .is_some()
}

/// Each pair is the plain class and then the one that works in place.
static ONE_D: [Class; 2] = [
    Class::new("popops::UnaryOp1D", SIGNATURE, "variant=1d", |terms| has_loop(terms, false)),
    Class::new("popops::UnaryOp1DInPlace", SIGNATURE, "variant=1d in_place", |terms| has_loop(terms, true)),
];
static TWO_D: [Class; 2] = [
    Class::new("popops::UnaryOp2D", SIGNATURE, "variant=2d", |terms| has_loop(terms, false)),
    Class::new("popops::UnaryOp2DInPlace", SIGNATURE, "variant=2d in_place", |terms| has_loop(terms, true)),
];

/// In place, these keep their length in a field of 16 bits or fewer.
const NONLINEARITIES: [&str; 4] = ["relu", "sigmoid", "tanh", "gelu-erf"];

/// The longest region that a 2d vertex's short span holds. This is inferred.
pub fn longest_span(element: ElementType, in_place: bool) -> u64 {
    if in_place { element.half_or(4095, 8191) } else { 16_383 }
}

pub struct Unary {
    operation: &'static Operation,
    cost: &'static TypeCost,
    in_place: bool,
}

impl Unary {
    /// `name` is one of the table's.
    pub fn new(name: &str, element: ElementType, in_place: bool) -> Result<Self, Refusal> {
        let operation = operation::find(OPERATIONS, name).expect("the name is the table's");
        ONE_D[usize::from(in_place)].checked(&[Term::Word(operation.name), Term::Type(element)])?;
        Ok(Self { operation, cost: cost_for(operation.costs, element).expect("the vertex exists"), in_place })
    }

    /// For a caller with its own rule for the class: the tile vertex up to `limit`, and beyond it workers by `sharing`.
    pub fn on_tile_by(
        &self,
        target: &Target,
        share: Share<'_>,
        variant: Variant,
        limit: Option<u64>,
        sharing: Sharing,
        model: Model,
    ) -> Result<Tile, Refusal> {
        let (Self { operation, cost, in_place }, elems) = (self, share.elems());
        let terms = [Term::Word(operation.name), Term::Type(cost.element)];
        let correction = cost.correction_for(*in_place);
        let looped = match correction {
            Some(correction) if model.corrects() => correction.looped,
            _ => cost.loop_for(*in_place).expect("the vertex exists"),
        };
        let looped = |elems| looped.over_as_unary(elems, target.vector_width(cost.element));
        let variant = variant.or_by_size(share, limit);
        let run = if variant == Variant::OneD {
            let setup = match (in_place, operation.name) {
                (true, _) => 55,
                (false, "exponent") => 33,
                (false, _) => 17,
            };
            let figure = TileFigure { launch: Checked::new(20), setup, looped: looped(elems.div_ceil(target.workers)) };
            Run::of_tile_vertex(ONE_D[usize::from(*in_place)].of(&terms), target, share, figure)?
        } else {
            Run::of_workers(TWO_D[usize::from(*in_place)].of(&terms), target, share, sharing, |regions| {
                WorkerFigure::new(regions, 20, 0, looped)
            })?
        };
        let tensors =
            [("operand", bytes_of(elems, cost.element)), ("result", bytes_of(elems, cost.result) * !in_place)];
        Ok(Tile::new(run, Some(variant), flops_of(elems, cost.element, cost.flops), &tensors)?
            .with(cost.caveat)
            .with(correction.map(|correction| Caveat::slip(model, correction.reason)))
            .inferred_if(correction.is_some_and(|correction| correction.is_inferred), model)
            .limited_to(limit, elems))
    }
}

impl Elementwise for Unary {
    fn element(&self) -> ElementType {
        self.cost.element
    }

    fn on_tile(&self, target: &Target, share: Share<'_>, variant: Variant, model: Model) -> Result<Tile, Refusal> {
        let (mut limit, mut sharing) = (self.cost.limit(target), self.cost.sharing(target));
        if self.in_place && NONLINEARITIES.contains(&self.operation.name) {
            limit = self.cost.lanes.map(|lanes| (target.max_repeat * target.workers * lanes).min(MOST_IN_16_BITS));
            sharing.cap = Cap::Region(longest_span(self.cost.element, true).min(target.max_repeat));
        }
        self.on_tile_by(target, share, variant, limit, sharing, model)
    }
}

static OPERATION: Param = Param::new(
    "operation",
    ValueKind::Listed(|| operation::names(OPERATIONS)),
    "OP",
    |text| operation::parse_name(OPERATIONS, text),
    "The operation; short names such as abs, exp and log work too",
);
static OWN: Group = Group { heading: "Operation", params: &[&IN_PLACE, &VARIANT] };

pub static OP: Op = Op {
    name: "unary",
    about: "An operation on one tensor, such as exp, sqrt or sigmoid",
    examples: &[
        "exponent --half --elems 4096",
        "sqrt --elems 128x768 --in-place --tiles all",
        "exp --half --regions 100,7 --explain",
    ],
    positional: Some(&OPERATION),
    groups: || job::groups(&[&OWN]),
    types: &[Half, Float, Int, Uint, Bool, Short, Ushort, Longlong, Ulonglong],
    names: Names::of(&[&ONE_D, &TWO_D]),
    columns: columns![
        operation input input_format tensor column decimal type elems regions seed seed_modifier target tiles workers
        data_path_width clock tile_memory in_place variant model budget cycles poplibs_cycles counted_cycles flops
        seconds tile_bytes tiles_used detail.elems detail.tile_elems detail.variant detail.unit detail.vertices
        detail.vertex_cycles detail.parts detail.variants detail.memory detail.solved header no_header no_comments
        comments
    ],
    evaluate,
    ..job::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let name = arguments.known_word(&OPERATION)?;
    let in_place = arguments.request.get(&IN_PLACE) == Some(&Value::Switch(true));
    let suits = |element| has_loop(&[Term::Word(name), Term::Type(element)], in_place);
    let job = Job::read(&mut arguments, context, &suits)?;
    let work = Unary::new(name, job.element(), arguments.switch(&IN_PLACE))?;
    let record = job.record(arguments, context, &work)?;
    Operands::new(&job).first(work.operation.draw).run(
        context,
        record,
        work.operation.formula(job.element()),
        work.cost.result.dtype(),
        work.operation.accuracy(),
    )
}
