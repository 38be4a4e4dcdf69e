//! `inv-std-dev`: a norm's inverse standard deviations, from means and powers.

use super::SIZED;
use crate::cost::stage::{Stage, Staged, VertexCost};
use crate::cost::{Checked, Refusal};
use crate::error::Result;
use crate::ipu::ElementType::{self, Float, Half};
use crate::ipu::{Argument, Class, Division, Domain, Target, Term};
use crate::kernel::accuracy::Accuracy;
use crate::ops::kernels::first_tensor::FirstTensor;
use crate::ops::params::data::type_param;
use crate::ops::records::vertex_stages::{self, TO};
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::{Record, columns};

const FLOPS_PER_ELEM: u64 = 4;
const SIGNATURE: &[Argument] = &[
    Argument::TYPE,
    Argument::new("power_type", Domain::Types),
    Argument::new("to", Domain::Types),
    Argument::new("stable", Domain::Switch),
];

static CLASSES: [Class; 1] = [Class::new("poplin::InverseStdDeviation", SIGNATURE, "", |terms| {
    let &[Term::Type(mean), Term::Type(power), Term::Type(output), _] = terms else { return false };
    matches!((mean, power, output), (Float, Float, Float | Half) | (Half, Float | Half, Half))
})];

pub fn estimate(
    target: &Target,
    [mean, power, output]: [ElementType; 3],
    is_stable: bool,
    elems: u64,
) -> Result<Staged, Refusal> {
    let name =
        CLASSES[0].checked(&[Term::Type(mean), Term::Type(power), Term::Type(output), Term::Switch(is_stable)])?;
    let (grain, lanes) = (target.vector_width(output), target.vector_width(Float));
    let vertices = Division::new(elems, target.workers, grain, 2 * grain).classes().map(|class| {
        let (looped, flops) =
            (Checked::new(3 + lanes) * class.elems.div_ceil(lanes), Checked::new(class.elems) * FLOPS_PER_ELEM);
        Ok((VertexCost::new(name.clone(), 10, looped, flops)?, class.parts))
    });
    let tensors = [("means", mean), ("powers", power), ("output", output)]
        .map(|(name, element)| (name, Checked::new(elems) * element.bytes()));
    Ok(Staged::new(vec![Stage::of_workers(target, vertices)?], &tensors)?)
}

static POWER_TYPE: Param = type_param("power_type", "The type of the powers [default: --type]");
static STABLE: Param = Param::switch("stable", "The powers are already about the mean");
static EPS: Param =
    Param::new("eps", ValueKind::Real, "X", parse::real, "Added to each variance").with_default(Value::real(1e-5));
static OWN: Group = Group { heading: "Norm", params: &[&POWER_TYPE, &TO, &STABLE, &EPS] };

pub static OP: Op = Op {
    name: "inv-std-dev",
    about: "A norm's inverse standard deviations",
    examples: &["--half --power-type float --elems 256", "--elems 64 --stable --eps 1e-12"],
    groups: || vertex_stages::groups(&[&OWN, &SIZED]),
    names: Names::of(&[&CLASSES]),
    columns: columns![
        input input_format tensor column decimal type elems seed power_type to stable eps target tiles workers
        data_path_width clock tile_memory model budget cycles poplibs_cycles counted_cycles flops seconds tile_bytes
        tiles_used detail.steps detail.stages detail.memory detail.solved header no_header no_comments detail.parts
        comments
    ],
    evaluate,
    ..vertex_stages::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let data = FirstTensor::flat(&mut arguments, context)?.with_accuracy(Accuracy::Rounded);
    let (power, output) = (arguments.element_or(&POWER_TYPE, data.element), arguments.element_or(&TO, data.element));
    let (is_stable, eps, target) =
        (arguments.switch(&STABLE), arguments.real(&EPS)?, vertex_stages::read_target(&mut arguments)?);
    let estimate = |_| Ok(estimate(&target, [data.element, power, output], is_stable, data.elems())?);
    let record = vertex_stages::record(arguments, context, &target, estimate)?;
    data.run(context, record, (output, &data.shape), |means| {
        Ok(means.mapped(context.engine.level, output.dtype(), move |mean| {
            let square = mean * mean;
            let power = square + 1.0;
            1.0 / (if is_stable { power } else { power - square } + eps).sqrt()
        }))
    })
}
