//! `cast`

use super::job::{self, Job};
use super::kernel::{Draw, Formula};
use super::operands::{FP8, FP8_SCALE, Operands, QuarterFlags, TO_FP8, TO_FP8_SCALE};
use super::sharing::{Cap, MOST_DIVISIBLE, Regions, Sharing};
use super::tile::{Elementwise, Run, Share, Tile, TileFigure, Variant, WorkerFigure, bytes_of};
use crate::cost::Refusal;
use crate::cost::unsuited;
use crate::cost::{Caveat, Checked, Model};
use crate::error::Result;
use crate::ipu::ElementType::{self, Char, Float, Half, Int, Longlong, Quarter, Schar, Short, Uchar, Ulonglong};
use crate::ipu::{Argument, Class, Domain, Target, Term};
use crate::kernel::accuracy::Accuracy;
use crate::ops::params::data::type_param;
use crate::ops::params::further::{self};
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, Value};
use crate::report::{Record, columns};

const SIGNATURE: &[Argument] = &[Argument::TYPE, Argument::new("to", Domain::Types)];

fn exists(terms: &[Term]) -> bool {
    let &[Term::Type(from), Term::Type(to)] = terms else { return false };
    match (from, to) {
        (Longlong | Ulonglong, _) | (Half | Float, Longlong | Ulonglong) => false,
        (Quarter, other) | (other, Quarter) => matches!(other, Quarter | Half | Float | Char | Schar | Uchar),
        _ => true,
    }
}

static CLASSES: [Class; 3] = [
    Class::new("popops::Cast1D", SIGNATURE, "variant=1d", exists),
    Class::new("popops::Cast1DSingleWorker", SIGNATURE, "variant=single", exists).formerly(&["popops::Cast"]),
    Class::new("popops::Cast2D", SIGNATURE, "variant=2d", exists).formerly(&["popops::Cast2d"]),
];

/// A kernel that takes `unroll` elements in each turn, and then those left over.
struct Unrolled {
    fixed: u64,
    unroll: u64,
    first_turn: u64,
    later_turn: u64,
    /// For one, two and three elements. More cost as one does, each.
    tails: [u64; 3],
}

/// How PopLibs costs a pair of types.
enum Kernel {
    Unrolled(Unrolled),
    /// So many cycles for each element.
    Widening(u64),
    /// Between floating types, in vectors.
    Vectors,
    /// From float to a char: four instructions for each element, a load, and a share of packing and storing.
    Narrowing,
    Guessed,
}

pub struct Cast {
    pub from: ElementType,
    pub to: ElementType,
}

impl Cast {
    #[rustfmt::skip]
    fn kernel(&self, model: Model) -> Kernel {
        let unrolled = |fixed, unroll, first_turn, later_turn, tails| Kernel::Unrolled(Unrolled { fixed, unroll, first_turn, later_turn, tails });
        match (self.from, self.to) {
            //                                          fixed  unroll  first  later  tails
            (Uchar, Half)                   => unrolled(4,     4,      14,    9,     [12, 14, 22]),
            (Half, Char | Schar | Uchar)    => unrolled(8,     4,      19,    16,    [14, 21, 29]),
            (Quarter, Char | Schar | Uchar) => unrolled(4,     8,      0,     28,    [5, 5, 5]),
            (Char | Schar | Uchar, Quarter) => unrolled(4,     8,      0,     37,    [7, 7, 7]),
            (Quarter, Quarter)              => unrolled(4,     8,      0,     13,    [5, 5, 5]),
            // These extend the sign. PopLibs forgets that `signed char` does too.
            (Char | Short | Int, Longlong | Ulonglong) => Kernel::Widening(5),
            (_, Longlong | Ulonglong) => Kernel::Widening(4),
            (Half | Float, Half | Float) | (Half, Quarter) | (Quarter, Half) => Kernel::Vectors,
            (Float, Char | Schar | Uchar) if model.corrects() => Kernel::Narrowing,
            _ => Kernel::Guessed,
        }
    }

    /// One worker's cycles for a run of elements.
    fn looped(&self, target: &Target, elems: u64, model: Model) -> Checked {
        match self.kernel(model) {
            Kernel::Unrolled(Unrolled { fixed, unroll, first_turn, later_turn, tails }) => {
                let turns = (elems / unroll)
                    .checked_sub(1)
                    .map_or(Checked::new(0), |later| first_turn + Checked::new(later) * later_turn);
                let tail = match elems % unroll {
                    0 => 2,
                    rest @ 1..=3 => tails[rest as usize - 1],
                    rest => rest * tails[0],
                };
                fixed + turns + tail
            }
            Kernel::Widening(per_element) => 3 + Checked::new(elems) * per_element,
            Kernel::Vectors => {
                let loaded = target.vector_width(self.from);
                let unroll = (2 * loaded).min(target.vector_width(self.to));
                // What is left goes in halving pieces, with a test for each size.
                let tail = unroll.next_power_of_two().ilog2() + 2 * (elems % unroll).count_ones();
                19 + Checked::new(elems / unroll) * (unroll / unroll.min(loaded)) + u64::from(tail)
            }
            Kernel::Narrowing => 19 + 6 * Checked::new(elems),
            Kernel::Guessed => 19 + 2 * Checked::new(elems),
        }
    }
}

impl Elementwise for Cast {
    fn element(&self) -> ElementType {
        self.from
    }

    fn variants(&self) -> &'static [Variant] {
        &[Variant::OneD, Variant::TwoD, Variant::Single]
    }

    fn on_tile(&self, target: &Target, share: Share<'_>, asked: Variant, model: Model) -> Result<Tile, Refusal> {
        const MOST_VECTORS_FOR_ONE_WORKER: u64 = 6;
        const LANES: u64 = 4;
        let ([one_d, single, two_d], terms, elems) =
            (&CLASSES, [Term::Type(self.from), Term::Type(self.to)], share.elems());
        let name = one_d.checked(&terms)?;
        let [from_vector, to_vector] = [self.from, self.to].map(|element| target.vector_width(element));
        let limit = Some((LANES * target.max_repeat * target.workers).min(MOST_DIVISIBLE));
        let is_small =
            matches!(share, Share::Elems(_)) && elems <= MOST_VECTORS_FOR_ONE_WORKER * from_vector.min(to_vector);
        let variant = if asked == Variant::Auto && (is_small || share.is_one_region()) {
            Variant::Single
        } else {
            asked.or_by_size(share, limit)
        };
        let worker = |regions: &Regions| {
            let is_single = asked != Variant::TwoD && regions.count() == 1;
            let (class, per_region) = if is_single { (single, 0) } else { (two_d, 11) };
            (class.of(&terms), WorkerFigure::new(regions, 5, per_region, |length| self.looped(target, length, model)))
        };
        let run = match (variant, share) {
            (Variant::OneD, _) => {
                let figure = TileFigure {
                    launch: Checked::new(12),
                    setup: 18,
                    looped: self.looped(target, elems.div_ceil(target.workers), model),
                };
                Run::of_tile_vertex(name, target, share, figure)?
            }
            (Variant::Single, Share::Regions([_, _, ..])) => {
                return Err(unsuited!("--regions: {} takes one length", single.name));
            }
            (Variant::Single, _) => Run::of_unlike_workers(target, share, Sharing::UNSHARED, worker)?,
            _ => Run::of_unlike_workers(
                target,
                share,
                Sharing::new(target, from_vector.max(to_vector), Cap::Region(LANES * target.max_repeat)),
                worker,
            )?,
        };
        let has_flops = [self.from, self.to].iter().any(|element| !element.dtype().is_integer());
        let tensors = [("operand", bytes_of(elems, self.from)), ("result", bytes_of(elems, self.to))];
        let reason = "PopLibs has one guess for 94 pairs of types, and this is one";
        let guess = match self.kernel(model) {
            Kernel::Guessed => Some(Caveat::rough(reason)),
            Kernel::Narrowing => Some(Caveat::placeholder(model, reason)),
            _ => None,
        };
        Ok(Tile::new(run, Some(variant), Checked::new(elems) * has_flops, &tensors)?
            .with(guess)
            .inferred_if(matches!(self.kernel(model), Kernel::Narrowing), model)
            .limited_to(limit, elems))
    }
}

static TO: Param = type_param("to", "The result's type");
static VARIANT: Param = job::variant_param(&["auto", "1d", "2d", "single"]);
static OWN: Group = Group { heading: "Cast", params: &[&TO, &VARIANT] };
static QUARTERS: Group = Group { heading: further::HEADING, params: &[&FP8, &FP8_SCALE, &TO_FP8, &TO_FP8_SCALE] };

pub static OP: Op = Op {
    name: "cast",
    about: "A conversion between types, fp8 among them",
    examples: &["--float --to half --elems 4096", "--half --to quarter --to-fp8 152 --to-fp8-scale -4 --elems 1Mi"],
    groups: || job::groups(&[&OWN, &QUARTERS]),
    types: ElementType::ALL.split_at(ElementType::ALL.len() - 2).0,
    names: Names::of(&[&CLASSES]),
    columns: columns![
        input input_format tensor column decimal type elems fp8 fp8_scale regions seed seed_modifier target tiles
        workers data_path_width clock tile_memory to to_fp8 to_fp8_scale variant model budget cycles poplibs_cycles
        counted_cycles flops seconds tile_bytes tiles_used detail.elems detail.tile_elems detail.variant detail.unit
        detail.vertices detail.vertex_cycles detail.parts detail.variants detail.memory detail.solved header no_header
        no_comments comments
    ],
    evaluate,
    ..job::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let to = arguments.request.get(&TO).and_then(Value::as_str).and_then(ElementType::named);
    let suits = |from| to.is_some_and(|to| exists(&[Term::Type(from), Term::Type(to)]));
    let job = Job::read(&mut arguments, context, &suits)?;
    let work = Cast { from: job.element(), to: arguments.element(&TO)? };
    let result = QuarterFlags::OF_RESULT.dtype(&mut arguments, work.to)?;
    let record = job.record(arguments, context, &work)?;
    let is_unsigned = matches!(result, crate::number::Dtype::Integer { signed: false, .. });
    let draw = if is_unsigned && !job.dtype.is_integer() { Draw::Positive } else { Draw::Any };
    Operands::new(&job).first(draw).run(context, record, Formula::copy(job.dtype.is_integer()), result, Accuracy::Exact)
}
