//! `fill` and `iota`, the vertices that have only a result.

use super::job::{self, Job};
use super::kernel::Formula;
use super::operands::{FP8, FP8_SCALE, Operands};
use super::sharing::{Cap, Regions, Sharing};
use super::tile::{Elementwise, Run, Share, Tile, Variant, WorkerFigure, bytes_of};
use crate::cost::Refusal;
use crate::cost::unsuited;
use crate::cost::{Caveat, Checked, Model};
use crate::error::Result;
use crate::ipu::ElementType::{self, Bool, Char, Float, Half, Int, Longlong, Quarter, Schar, Uchar, Uint, Ulonglong};
use crate::ipu::{Argument, Class, Target, Term};
use crate::kernel::accuracy::Accuracy;
use crate::ops::params::further::{self};
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, Value};
use crate::report::{Record, columns};

const TYPED: &[Argument] = &[Argument::TYPE];
const FILL_TYPES: &[ElementType] = &[Half, Float, Int, Uint, Bool, Char, Schar, Uchar, Quarter, Longlong, Ulonglong];

fn can_fill(terms: &[Term]) -> bool {
    matches!(terms, [Term::Type(element)] if FILL_TYPES.contains(element))
}

/// Both are a worker's.
static FILL_CLASSES: [Class; 2] = [
    Class::new("popops::Fill", TYPED, "variant=1d", can_fill),
    Class::new("popops::Fill2d", TYPED, "variant=2d", can_fill),
];
static IOTA_CLASSES: [Class; 1] =
    [Class::new("popops::Iota", TYPED, "", |terms| matches!(terms, [Term::Type(Int | Uint)]))];

struct Fill(ElementType);

impl Fill {
    fn looped(&self, target: &Target, elems: u64) -> Checked {
        const LEAST_BYTES_FOR_WIDE_STORES: u64 = 64;
        let (count, words) = (Checked::new(elems), target.vector_width(Float));
        match (self.0, elems) {
            (Longlong | Ulonglong, _) => 5 + count,
            (Bool | Char | Schar | Uchar, ..LEAST_BYTES_FOR_WIDE_STORES) => 28 + count / 4,
            (Bool | Char | Schar | Uchar, _) => 39 + count / 8,
            (Half, 1) => Checked::new(15),
            (Half, 2) => Checked::new(21),
            (Half, _) => 26 + count / target.vector_width(Half),
            _ => 23 + count / words + (elems % words == 1),
        }
    }
}

impl Elementwise for Fill {
    fn element(&self) -> ElementType {
        self.0
    }

    fn on_tile(&self, target: &Target, share: Share<'_>, variant: Variant, _: Model) -> Result<Tile, Refusal> {
        let (element, [one_region, several_regions]) = (self.0, &FILL_CLASSES);
        let variant = match (variant, share) {
            (Variant::OneD, Share::Regions([_, _, ..])) => {
                return Err(unsuited!("--regions: {} takes one length", one_region.name));
            }
            (Variant::TwoD, _) | (_, Share::Regions([_, _, ..])) => Variant::TwoD,
            _ => Variant::OneD,
        };
        // The 2d vertex does once some of what the other does for its one region.
        let shared_setup = if element == Half || element.bytes() == 8 { 2 } else { 3 };
        let (class, setup, saved) = if variant == Variant::OneD {
            (one_region, 0, 0)
        } else {
            (several_regions, 3 + shared_setup, shared_setup)
        };
        let cap = Cap::Part(target.max_repeat * target.vector_width(element.half_or(Half, Float)));
        let figure =
            |regions: &Regions| WorkerFigure::new(regions, setup, 0, |length| self.looped(target, length) - saved);
        let run = Run::of_workers(
            class.of(&[Term::Type(element)]),
            target,
            share,
            Sharing::new(target, target.vector_width(element), cap),
            figure,
        )?;
        let defect = (element == Quarter).then_some(Caveat::rough("a quarter is costed as a type of 4 bytes"));
        Ok(Tile::new(run, Some(variant), Checked::new(0), &[("result", bytes_of(share.elems(), element))])?
            .with(defect))
    }
}

struct Iota(ElementType);

impl Elementwise for Iota {
    fn element(&self) -> ElementType {
        self.0
    }

    fn variants(&self) -> &'static [Variant] {
        &[]
    }

    fn on_tile(&self, target: &Target, share: Share<'_>, _: Variant, _: Model) -> Result<Tile, Refusal> {
        let (name, vector) = (IOTA_CLASSES[0].of(&[Term::Type(self.0)]), target.vector_width(self.0));
        let figure =
            |regions: &Regions| WorkerFigure::new(regions, 10, 4, |length| 3 * Checked::new(length).div_ceil(vector));
        let run = Run::of_workers(name, target, share, Sharing::new(target, vector, Cap::None), figure)?;
        let sketch = Caveat::rough("PopLibs' figure is a sketch of a loop, not a count of the kernel");
        Ok(Tile::new(run, None, Checked::new(0), &[("result", bytes_of(share.elems(), self.0))])?.with(Some(sketch)))
    }
}

static VALUE: Param = Param::scalar("value", "The value of every element").with_default(Value::count(1));
static START: Param = Param::scalar("value", "The value of the first element").with_default(Value::count(0));
static VARIANT: Param =
    job::variant_param(&["auto", "1d", "2d"]).with_help("Force a class of vertex; 1d takes one region, and 2d several");
static FILLING: Group = Group { heading: "Fill", params: &[&VARIANT] };
static FILL_OPERANDS: Group = Group { heading: further::HEADING, params: &[&VALUE, &FP8, &FP8_SCALE] };
static IOTA_OPERANDS: Group = Group { heading: further::HEADING, params: &[&START] };

pub static FILL: Op = Op {
    name: "fill",
    about: "A tensor of one value",
    examples: &["--half --elems 4096 --value 0"],
    groups: || job::groups(&[&FILLING, &FILL_OPERANDS]),
    types: FILL_TYPES,
    names: Names::of(&[&FILL_CLASSES]),
    columns: columns![
        input input_format tensor column decimal type elems regions fp8 fp8_scale seed seed_modifier target tiles
        workers data_path_width clock tile_memory value variant model budget cycles poplibs_cycles counted_cycles
        flops seconds tile_bytes tiles_used detail.elems detail.tile_elems detail.variant detail.unit detail.vertices
        detail.vertex_cycles detail.parts detail.variants detail.memory detail.solved header no_header no_comments
        comments
    ],
    evaluate: fill,
    ..job::COMMAND
};

pub static IOTA: Op = Op {
    name: "iota",
    about: "A tensor that counts up",
    examples: &["--int --elems 4096 --value 100"],
    groups: || job::groups(&[&IOTA_OPERANDS]),
    types: &[Int, Uint],
    names: Names::of(&[&IOTA_CLASSES]),
    columns: columns![
        input input_format tensor column decimal type elems regions seed seed_modifier target tiles workers
        data_path_width clock tile_memory value model budget cycles poplibs_cycles counted_cycles flops seconds
        tile_bytes tiles_used detail.elems detail.tile_elems detail.variant detail.unit detail.vertices
        detail.vertex_cycles detail.parts detail.memory detail.solved header no_header no_comments comments
    ],
    evaluate: iota,
    ..job::COMMAND
};

fn fill(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let job = Job::read(&mut arguments, context, &|_| false)?;
    let operands = Operands::new(&job).scalar(&mut arguments, &VALUE, job.dtype)?;
    let record = job.record(arguments, context, &Fill(job.element()))?;
    operands.run(context, record, Formula::copy(job.dtype.is_integer()), job.dtype, Accuracy::Nearest)
}

fn iota(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let job = Job::read(&mut arguments, context, &|_| false)?;
    let operands = Operands::new(&job).counting(arguments.scalar(&START, job.dtype)?);
    let record = job.record(arguments, context, &Iota(job.element()))?;
    operands.run(context, record, Formula::copy(true), job.dtype, Accuracy::Exact)
}
