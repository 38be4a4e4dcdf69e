//! `select`

use super::job::{self, IN_PLACE, Job};
use super::kernel::{Draw, Formula, integer, one_step};
use super::operands::Operands;
use super::sharing::{Cap, LEAST_GRAIN, Regions, Sharing};
use super::tile::{Elementwise, Run, Share, Tile, Variant, WorkerFigure, bytes_of};
use crate::cost::Refusal;
use crate::cost::unsuited;
use crate::cost::{Caveat, Checked, Model};
use crate::error::Result;
use crate::ipu::ElementType::{self, Bool, Float, Half, Int, Uint};
use crate::ipu::{Argument, Class, Target, Term};
use crate::kernel::accuracy::Accuracy;
use crate::number::Dtype;
use crate::ops::params::further::{self, SECOND, THIRD};
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::{Record, columns};

const TYPES: &[ElementType] = &[Half, Float, Int, Uint, Bool];
const TYPED: &[Argument] = &[Argument::TYPE];

fn exists(terms: &[Term]) -> bool {
    matches!(terms, [Term::Type(element)] if TYPES.contains(element))
}

static OF_TENSORS: [Class; 2] =
    [Class::new("popops::Select", TYPED, "", exists), Class::new("popops::SelectInPlace", TYPED, "in_place", exists)];
static OF_VALUES: [Class; 1] = [Class::new("popops::BroadcastSelect", TYPED, "broadcast=values", exists)];
static BY_ONE_CONDITION: [Class; 2] = [
    Class::new("popops::BroadcastSelectorSelect", TYPED, "broadcast=condition", exists),
    Class::new("popops::BroadcastSelectorSelectInPlace", TYPED, "broadcast=condition in_place", exists),
];

/// Which operands are scalars.
#[derive(Clone, Copy, PartialEq)]
enum Scalars {
    None,
    Values,
    Condition,
}

pub struct Select {
    element: ElementType,
    in_place: bool,
    scalars: Scalars,
}

impl Select {
    pub fn in_place(element: ElementType) -> Self {
        Self { element, in_place: true, scalars: Scalars::None }
    }

    fn figure(&self, regions: &Regions, model: Model) -> WorkerFigure {
        const PER_ELEMENT: u64 = 5;
        match (self.scalars, self.element) {
            // The kernel takes small elements one at a time, and then packs them into words.
            (Scalars::None, Half | Bool) if model.corrects() => {
                const PER_WORD: u64 = 6;
                let (elems_per_word, short_word) = self.element.half_or((2, 1), (4, 7));
                WorkerFigure::new(regions, 6, 15, |length| {
                    let packing = PER_WORD * Checked::new(length.div_ceil(elems_per_word));
                    PER_ELEMENT * Checked::new(length)
                        + packing
                        + Checked::new(short_word) * (length % elems_per_word > 0)
                })
            }
            (Scalars::None, _) => WorkerFigure::new(regions, 5, 6, |length| {
                let is_miscounted = self.in_place && !model.corrects();
                PER_ELEMENT * Checked::new(if is_miscounted { regions.count() } else { length })
            }),
            (Scalars::Values, Bool) => WorkerFigure::new(regions, 10, 66, |length| 17 * Checked::new(length / 4)),
            (Scalars::Values, element) => WorkerFigure {
                setup: 10,
                regions: regions.sum(|length| element.half_or(30 - 7 * (length % 2), 8).into()),
                looped: regions.sum(|length| 4 * Checked::new(length)),
            },
            // It copies words, and then bytes.
            (Scalars::Condition, element) => WorkerFigure::new(regions, 12, 35, |length| {
                bytes_of(length, element) / 4 + 5 * (length * element.bytes() % 4)
            }),
        }
    }
}

impl Elementwise for Select {
    fn element(&self) -> ElementType {
        self.element
    }

    fn variants(&self) -> &'static [Variant] {
        &[]
    }

    fn on_tile(&self, target: &Target, share: Share<'_>, _: Variant, model: Model) -> Result<Tile, Refusal> {
        let (&Self { element, in_place, scalars }, elems) = (self, share.elems());
        let sketch = Caveat::rough("PopLibs' figure is a sketch of a loop, not a count of the kernel");
        let (class, caveat) = match (scalars, in_place) {
            (Scalars::None, false) => (&OF_TENSORS[0], Some(Caveat::placeholder(model, sketch.reason))),
            (Scalars::None, true) => (
                &OF_TENSORS[1],
                Some(Caveat::slip(
                    model,
                    "PopLibs costs a region by the number of regions, so any size costs the same",
                )),
            ),
            (Scalars::Values, false) => (&OF_VALUES[0], None),
            (Scalars::Values, true) => return Err(unsuited!("--in-place cannot be used with --broadcast values")),
            (Scalars::Condition, _) => (&BY_ONE_CONDITION[usize::from(in_place)], Some(sketch)),
        };
        let has_hardware_loop = scalars == Scalars::None && !in_place && matches!(element, Float | Int);
        let cap = if has_hardware_loop { Cap::Region(target.max_repeat) } else { Cap::None };
        let sharing = Sharing::new(target, target.vector_width(element).max(LEAST_GRAIN), cap);
        let run = Run::of_workers(class.of(&[Term::Type(element)]), target, share, sharing, |regions| {
            self.figure(regions, model)
        })?;
        let tensors = [
            ("values", bytes_of(elems, element) * 2 * (scalars != Scalars::Values)),
            ("condition", bytes_of(elems, Bool) * (scalars != Scalars::Condition)),
            ("result", bytes_of(elems, element) * !in_place),
        ];
        Ok(Tile::new(run, None, Checked::new(0), &tensors)?
            .with(caveat)
            .inferred_if(scalars == Scalars::None && in_place, model))
    }
}

const BROADCASTS: &[&str] = &["none", "values", "condition"];

static BROADCAST: Param = Param::new(
    "broadcast",
    ValueKind::Word(BROADCASTS),
    "WHAT",
    |text| parse::word(text, BROADCASTS),
    "Which operands are scalars",
)
.with_default(Value::Word(BROADCASTS[0]));
static VALUE: Param = Param::scalar("value", "The condition, if it is a scalar").with_default(Value::count(1));
static MIN: Param =
    Param::scalar("min", "With scalar values, the one where the condition is false").with_default(Value::count(0));
static MAX: Param = Param::scalar("max", "With scalar values, the one where it is true").with_default(Value::count(1));
static OWN: Group = Group { heading: "Select", params: &[&IN_PLACE, &BROADCAST] };
static OPERANDS: Group = Group {
    heading: further::HEADING,
    params: &[
        &SECOND.input,
        &SECOND.tensor,
        &SECOND.column,
        &THIRD.input,
        &THIRD.tensor,
        &THIRD.column,
        &VALUE,
        &MIN,
        &MAX,
    ],
};

pub static OP: Op = Op {
    name: "select",
    about: "x where a condition z is true, and otherwise y",
    examples: &["--half --elems 4096", "--elems 12x128x128 --broadcast values --min -inf --max 0"],
    groups: || job::groups(&[&OWN, &OPERANDS]),
    types: TYPES,
    names: Names::of(&[&OF_TENSORS, &OF_VALUES, &BY_ONE_CONDITION]),
    columns: columns![
        input input_format tensor column decimal type elems regions seed seed_modifier target tiles workers
        data_path_width clock tile_memory in_place broadcast input2 tensor2 column2 value max min input3 tensor3
        column3 model budget cycles poplibs_cycles counted_cycles flops seconds tile_bytes tiles_used detail.elems
        detail.tile_elems detail.variant detail.unit detail.vertices detail.vertex_cycles detail.parts detail.memory
        detail.solved header no_header no_comments comments
    ],
    evaluate,
    ..job::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    // With scalar values the input is the condition, whose type says nothing of theirs.
    let input_holds_values = arguments.request.get(&BROADCAST) != Some(&Value::Word("values"));
    let job = Job::read(&mut arguments, context, &|_| input_holds_values)?;
    let (element, dtype, in_place) = (job.element(), job.dtype, arguments.switch(&IN_PLACE));
    let scalars = match arguments.word(&BROADCAST)? {
        "values" => Scalars::Values,
        "condition" => Scalars::Condition,
        _ => Scalars::None,
    };
    let values = match scalars {
        Scalars::Values => {
            Operands::new(&job).scalar(&mut arguments, &MAX, dtype)?.scalar(&mut arguments, &MIN, dtype)?
        }
        _ => Operands::new(&job).first(Draw::Any).further(&mut arguments, context, &SECOND, element, Draw::Any)?,
    };
    let operands = match scalars {
        Scalars::Condition => values.scalar(&mut arguments, &VALUE, Dtype::Bool)?,
        // The condition is then the only tensor, so it may be the input.
        Scalars::Values if arguments.request.get(&THIRD.input).is_none() => values.first_as(Dtype::Bool, Draw::Any),
        _ => values.further(&mut arguments, context, &THIRD, Bool, Draw::Any)?,
    };
    let record = job.record(arguments, context, &Select { element, in_place, scalars })?;
    let formula = if element.is_floating() {
        Formula::Real(one_step!(|[x, y, z, _]| if z == 0.0 { y } else { x }))
    } else {
        Formula::Integer(integer!(|[x, y, z, _], _| if z == 0 { y } else { x }))
    };
    operands.run(context, record, formula, dtype, Accuracy::Nearest)
}
