//! `clamp`

use super::job::{self, IN_PLACE, Job};
use super::kernel::{Draw, Formula, integer, one_step};
use super::operands::Operands;
use super::sharing::{Cap, LEAST_GRAIN, Sharing};
use super::tile::{Elementwise, Run, Share, Tile, Variant, WorkerFigure, bytes_of, flops_of};
use crate::cost::Refusal;
use crate::cost::{Caveat, Checked, Model};
use crate::error::Result;
use crate::family::elementwise::sharing::Regions;
use crate::ipu::ElementType::{self, Float, Half, Int};
use crate::ipu::{Argument, Class, Target, Term};
use crate::kernel::accuracy::Accuracy;
use crate::ops::params::data;
use crate::ops::params::further::{self, SECOND, THIRD};
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::{Record, columns};

const TYPED: &[Argument] = &[Argument::TYPE];

fn exists(terms: &[Term]) -> bool {
    matches!(terms, [Term::Type(Half | Float | Int)])
}

static BY_TENSORS: [Class; 2] =
    [Class::new("popops::Clamp", TYPED, "", exists), Class::new("popops::ClampInPlace", TYPED, "in_place", exists)];
static BY_SCALARS: [Class; 2] = [
    Class::new("popops::BroadcastClamp", TYPED, "broadcast=bounds", exists),
    Class::new("popops::BroadcastClampInPlace", TYPED, "broadcast=bounds in_place", exists),
];

pub struct Clamp {
    pub element: ElementType,
    pub in_place: bool,
    pub has_scalar_bounds: bool,
}

impl Clamp {
    /// Counted from the assembly, which takes a float or a pair of halves at a time.
    fn counted_figure(&self, regions: &Regions) -> WorkerFigure {
        const ODD_HALF: u64 = 4;
        #[rustfmt::skip]
        let (setup, per_region, before_pairs, per_word) = match (self.has_scalar_bounds, self.element) {
            (false, Half) => (7,  14, 0, 7),
            (false, _)    => (7,  8,  0, 4),
            (true, Half)  => (10, 10, 4, 3),
            (true, _)     => (9,  6,  0, 2),
        };
        WorkerFigure::new(regions, setup, per_region, |length| {
            let (words, odd_halves) = self.element.half_or((length / 2, length % 2), (length, 0));
            Checked::new(before_pairs) * (words > 0) + Checked::new(per_word) * words + ODD_HALF * odd_halves
        })
    }
}

impl Elementwise for Clamp {
    fn element(&self) -> ElementType {
        self.element
    }

    fn variants(&self) -> &'static [Variant] {
        &[]
    }

    fn on_tile(&self, target: &Target, share: Share<'_>, _: Variant, model: Model) -> Result<Tile, Refusal> {
        let (&Self { element, in_place, has_scalar_bounds }, elems, vector) =
            (self, share.elems(), target.vector_width(self.element));
        let name =
            if has_scalar_bounds { &BY_SCALARS } else { &BY_TENSORS }[usize::from(in_place)].of(&[Term::Type(element)]);
        let cap =
            if in_place || element == Int { Cap::None } else { Cap::Region(element.half_or(2, 1) * target.max_repeat) };
        let looped = |length| {
            if element == Int { 7 * Checked::new(length) } else { 2 * (Checked::new(length) + vector - 1) / vector }
        };
        let sharing = Sharing::new(target, vector.max(LEAST_GRAIN), cap);
        let is_counted = element.is_floating() && model.corrects();
        let figure = |regions: &Regions| {
            if is_counted { self.counted_figure(regions) } else { WorkerFigure::new(regions, 5, 6, looped) }
        };
        let run = Run::of_workers(name, target, share, sharing, figure)?;
        let bytes = bytes_of(elems, element);
        let tensors = [("operand", bytes), ("bounds", bytes * 2 * !has_scalar_bounds), ("result", bytes * !in_place)];
        let sketch = "PopLibs' figure is a sketch of a loop, not a count of the kernel";
        let caveat = if is_counted { Caveat::placeholder(model, sketch) } else { Caveat::rough(sketch) };
        Ok(Tile::new(run, None, flops_of(elems, element, 2), &tensors)?
            .with(Some(caveat))
            .inferred_if(is_counted && in_place, model))
    }
}

const BROADCASTS: &[&str] = &["none", "bounds"];

static BROADCAST: Param = Param::new(
    "broadcast",
    ValueKind::Word(BROADCASTS),
    "WHAT",
    |text| parse::word(text, BROADCASTS),
    "Which operands are scalars",
)
.with_default(Value::Word(BROADCASTS[0]));
static MIN: Param = Param::scalar("min", "With --broadcast bounds, the lower").with_default(Value::count(0));
static MAX: Param = Param::scalar("max", "With --broadcast bounds, the upper").with_default(Value::count(1));
static OWN: Group = Group { heading: "Clamp", params: &[&IN_PLACE, &BROADCAST] };
static OPERANDS: Group = Group {
    heading: further::HEADING,
    params: &[&SECOND.input, &SECOND.tensor, &SECOND.column, &THIRD.input, &THIRD.tensor, &THIRD.column, &MIN, &MAX],
};

pub static OP: Op = Op {
    name: "clamp",
    about: "x raised to a lower bound y, then lowered to an upper z",
    examples: &["--half --elems 4096 --broadcast bounds --min -1 --max 1"],
    groups: || job::groups(&[&OWN, &OPERANDS]),
    types: &[Half, Float, Int],
    names: Names::of(&[&BY_TENSORS, &BY_SCALARS]),
    columns: columns![
        input input_format tensor column decimal type elems regions seed seed_modifier target tiles workers
        data_path_width clock tile_memory in_place broadcast min max input2 tensor2 column2 input3 tensor3 column3
        model budget cycles poplibs_cycles counted_cycles flops seconds tile_bytes tiles_used detail.elems
        detail.tile_elems detail.variant detail.unit detail.vertices detail.vertex_cycles detail.parts detail.memory
        detail.solved header no_header no_comments comments
    ],
    evaluate,
    ..job::COMMAND
};

/// NaN stays, as it is neither below nor above.
#[inline(always)]
fn clamped<T: PartialOrd>(value: T, lower: T, upper: T) -> T {
    let raised = if value < lower { lower } else { value };
    if raised > upper { upper } else { raised }
}

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let has_whole_bounds = data::are_whole(&arguments, &[&MIN, &MAX]);
    let job = Job::read(&mut arguments, context, &|_| has_whole_bounds)?;
    let (element, dtype, first) = (job.element(), job.dtype, Operands::new(&job).first(Draw::Any));
    let work = Clamp {
        element,
        in_place: arguments.switch(&IN_PLACE),
        has_scalar_bounds: arguments.word(&BROADCAST)? == "bounds",
    };
    let operands = if work.has_scalar_bounds {
        first.scalar(&mut arguments, &MIN, dtype)?.scalar(&mut arguments, &MAX, dtype)?
    } else {
        arguments.refuse(&[&MIN, &MAX], "needs --broadcast bounds")?;
        first.further(&mut arguments, context, &SECOND, element, Draw::Any)?.further(
            &mut arguments,
            context,
            &THIRD,
            element,
            Draw::Positive,
        )?
    };
    let record = job.record(arguments, context, &work)?;
    let formula = if element.is_floating() {
        Formula::Real(one_step!(|[x, y, z, _]| clamped(x, y, z)))
    } else {
        Formula::Integer(integer!(|[x, y, z, _], _| clamped(x, y, z)))
    };
    operands.run(context, record, formula, dtype, Accuracy::Nearest)
}
