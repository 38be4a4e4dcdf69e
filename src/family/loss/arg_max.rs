//! `argmax` and `argmin`: a tile vertex finds each chunk's best, and worker vertices then choose among those.

use super::SIZED;
use crate::error::{Result, invalid};
use crate::estimate::Checked;
use crate::estimate::stage::{Stage, Staged, VertexCost};
use crate::ipu::ElementType::{self, Float, Half, Int, Uint};
use crate::ipu::{Argument, Class, Domain, Target, Term};
use crate::kernel::Buffer;
use crate::kernel::operand::Operand;
use crate::number::Scalar;
use crate::ops::shared::patterned::Patterned;
use crate::ops::shared::staged::{self, AUTO, INDEX_TYPE};
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, parse};
use crate::report::Record;
use crate::words::grouped;

const SPARSE: &str = "sparse";
const VARIANTS: &[&str] = &[AUTO, "gather", SPARSE];
/// The fewest values worth a chunk, and the most candidates for a sparse vertex.
const CHUNK_ELEMS: u64 = 32;
const SIGNATURE: &[Argument] = &[Argument::TYPE, Argument::new("index_type", Domain::Types)];

const fn classes(gather: &'static str, sparse: &'static str) -> [Class; 2] {
    [
        Class::new(gather, SIGNATURE, "variant=gather", |terms| {
            matches!(terms, [Term::Type(Half | Float | Int | Uint), Term::Type(Int | Uint)])
        }),
        Class::new(sparse, SIGNATURE, "variant=sparse", |terms| {
            matches!(terms, [Term::Type(Float | Int | Uint), Term::Type(Int | Uint)])
        }),
    ]
}

static MAX_CLASSES: [Class; 2] = classes("popnn::ReduceMaxClassGather", "popnn::ReduceMaxClassSparse");
static MIN_CLASSES: [Class; 2] = classes("popnn::ReduceMinClassGather", "popnn::ReduceMinClassSparse");

struct Search {
    finds_least: bool,
    element: ElementType,
    index: ElementType,
    elems: u64,
}

impl Search {
    fn estimate(&self, target: &Target, variant: &str) -> Result<Staged> {
        let Self { finds_least, element, index, elems } = *self;
        let ([gather, sparse], workers) = (if finds_least { &MIN_CLASSES } else { &MAX_CLASSES }, target.workers);
        let is_floating = element.is_floating();
        let chosen_among = |name, candidates: u64| {
            let (setup, per_candidate) = if is_floating { (24, 3) } else { (23, 6) };
            VertexCost::new(
                name,
                setup,
                Checked::new(candidates) * per_candidate,
                Checked::new(candidates) * (is_floating && finds_least),
            )
        };
        let tensors = [("values", Checked::new(elems) * element.bytes()), ("index", index.bytes().into())];
        let terms = [Term::Type(element), Term::Type(index)];
        if variant == SPARSE {
            return Ok(Staged::new(
                vec![Stage::of_one_worker(target, chosen_among(sparse.checked(&terms)?, elems)?)?],
                &tensors,
            )?);
        }
        let (chunk, mut candidates) = if elems / workers < CHUNK_ELEMS {
            (CHUNK_ELEMS, elems.div_ceil(CHUNK_ELEMS))
        } else {
            (elems.div_ceil(workers), workers)
        };
        let (setup, looped) =
            if is_floating { (27, 3 * chunk.min(elems)) } else { (22, elems.div_ceil(chunk) * (6 * chunk + 25)) };
        let flops = Checked::new(elems) * is_floating;
        let first =
            VertexCost::new(gather.checked(&terms)?, 9 + workers * setup, Checked::new(looped) * workers, flops)?;
        let mut stages = vec![Stage::of_tile_vertex(first)];
        let name = sparse.of(&[Term::Type(element.half_or(Float, element)), Term::Type(index)]);
        while variant == AUTO && candidates > 1 {
            let shares = (0..candidates).step_by(CHUNK_ELEMS as usize).map(|start| CHUNK_ELEMS.min(candidates - start));
            stages.push(Stage::of_workers(target, shares.map(|share| Ok((chosen_among(name.clone(), share)?, 1))))?);
            candidates = candidates.div_ceil(CHUNK_ELEMS);
        }
        Ok(Staged::new(stages, &tensors)?)
    }

    /// The first of the best values, leaving out NaN.
    fn find(&self, values: &Operand) -> Result<u64> {
        let mut bytes = Buffer::new(self.elems as usize * values.dtype.bytes());
        values.fill(0, &mut bytes)?;
        let numbers = (0..).zip(values.dtype.values(&bytes).map(Scalar::to_f64)).filter(|(_, value)| !value.is_nan());
        let is_better = |value: f64, best: f64| if self.finds_least { value < best } else { value > best };
        Ok(numbers
            .reduce(|best, next| if is_better(next.1, best.1) { next } else { best })
            .map_or(0, |(index, _)| index))
    }
}

static VARIANT: Param = staged::variant_param(VARIANTS, |text| parse::word(text, VARIANTS));
static OWN: Group = Group { heading: "Search", params: &[&INDEX_TYPE, &VARIANT] };

pub static ARGMAX: Op = Op {
    name: "argmax",
    about: "The index of a row's largest value",
    examples: &["--half --elems 1000", "--int --elems 1000 --explain"],
    groups: || staged::groups(&[&OWN, &SIZED]),
    types: &[Half, Float, Int, Uint],
    names: Names::of(&[&MAX_CLASSES]),
    evaluate: |arguments, context| evaluate(arguments, context, false),
    ..staged::COMMAND
};

pub static ARGMIN: Op = Op {
    name: "argmin",
    about: "The index of a row's smallest value",
    names: Names::of(&[&MIN_CLASSES]),
    evaluate: |arguments, context| evaluate(arguments, context, true),
    ..ARGMAX
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context, finds_least: bool) -> Result<Record> {
    let data = Patterned::flat(&mut arguments, context)?;
    let search =
        Search { finds_least, element: data.element, index: arguments.element(&INDEX_TYPE)?, elems: data.elems() };
    let (variant, target) = (arguments.word(&VARIANT)?, staged::read_target(&mut arguments)?);
    let most = target.workers * target.max_repeat;
    if search.elems > most {
        return Err(invalid!(
            "{}: {} elements are out of range; a tile takes 1 to {}",
            data.size_flag(),
            grouped(search.elems),
            grouped(most)
        ));
    }
    let record = staged::record(arguments, context, &target, &search.estimate(&target, variant)?)?;
    data.run(context, record, (search.index, &[1]), |values| {
        Ok(Operand::constant(search.index.dtype(), Scalar::Int(search.find(&values)?.into())))
    })
}
