//! `scaled-add`

mod estimate;
mod forms;

pub use estimate::ScaledAdd;
pub use forms::FORMS;

use super::job::{self, Job, VARIANT};
use super::kernel::{Draw, Formula};
use super::operands::Operands;
use crate::error::Result;
use crate::ipu::ElementType::{Float, Half, Int, Uint};
use crate::kernel::accuracy::Accuracy;
use crate::ops::params::data;
use crate::ops::params::data::type_param;
use crate::ops::params::further::{self, SECOND};
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::{Record, columns};

fn names() -> Vec<&'static str> {
    FORMS.iter().map(|form| form.name).collect()
}

static FORM: Param = Param::new(
    "form",
    ValueKind::Listed(names),
    "FORM",
    |text| parse::word(text, &names()),
    "What replaces x; add is x + by, and subtract x - by",
)
.with_default(Value::Word("add"));
static B_TYPE: Param = type_param("b_type", "The type of y [default: --type]");
static SCALE_TYPE: Param = type_param("scale_type", "The type of a and b [default: --type]");
static CONSTRAINED: Param =
    Param::switch("constrained", "x and y are in different memory elements, as with PopLibs' optimizeForSpeed");
static SCALE_A: Param = Param::scalar("scale_a", "a, the scale of x").with_default(Value::count(1));
static SCALE_B: Param = Param::scalar("scale_b", "b, the scale of y").with_default(Value::count(1));
static OWN: Group = Group { heading: "Scaled add", params: &[&FORM, &B_TYPE, &SCALE_TYPE, &CONSTRAINED, &VARIANT] };
static OPERANDS: Group =
    Group { heading: further::HEADING, params: &[&SECOND.input, &SECOND.tensor, &SECOND.column, &SCALE_A, &SCALE_B] };

pub static OP: Op = Op {
    name: "scaled-add",
    about: "x + by in place and its kin, as in a weight update",
    examples: &["--half --elems 4096 --scale-b -0.01", "--half --form ax-plus-by --scale-type float --elems 768"],
    groups: || job::groups(&[&OWN, &OPERANDS]),
    types: &[Half, Float, Int, Uint],
    names: Names::of(&forms::CLASSES),
    columns: columns![
        input input_format tensor column decimal type elems regions seed seed_modifier target tiles workers
        data_path_width clock tile_memory form b_type scale_type constrained input2 tensor2 column2 scale_b scale_a
        variant model budget cycles poplibs_cycles counted_cycles flops seconds tile_bytes tiles_used detail.elems
        detail.tile_elems detail.variant detail.unit detail.vertices detail.vertex_cycles detail.parts detail.variants
        detail.memory detail.solved header no_header no_comments comments
    ],
    evaluate,
    ..job::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let asked_form = arguments.request.get(&FORM).and_then(Value::as_str).unwrap_or(FORMS[0].name);
    let takes_integers = FORMS.iter().any(|form| form.name == asked_form && form.integer.is_some())
        && data::are_whole(&arguments, &[&SCALE_B]);
    let job = Job::read(&mut arguments, context, &|_| takes_integers)?;
    let (element, name) = (job.element(), arguments.word(&FORM)?);
    let form = FORMS.iter().find(|form| form.name == name).expect("its parser gives a form");
    let (b_type, scale_type) = (arguments.element_or(&B_TYPE, element), arguments.element_or(&SCALE_TYPE, element));
    let work = ScaledAdd { form, element, b_type, scale_type, constrained: arguments.switch(&CONSTRAINED) };
    let operands = Operands::new(&job).first(Draw::Any).further(&mut arguments, context, &SECOND, b_type, Draw::Any)?;
    let mut operands = operands.scalar(&mut arguments, &SCALE_B, scale_type.dtype())?;
    if form.scales_x {
        operands = operands.scalar(&mut arguments, &SCALE_A, scale_type.dtype())?;
    }
    let record = job.record(arguments, context, &work)?;
    let formula = form.integer.filter(|_| !element.is_floating()).map_or(Formula::Real(form.real), Formula::Integer);
    operands.run(context, record, formula, element.dtype(), Accuracy::Rounded)
}
