//! `loss KIND`

use super::SIZED;
use crate::cost::stage::{Stage, Staged, VertexCost};
use crate::cost::{Caveat, Checked};
use crate::error::Result;
use crate::family::elementwise::kernel::{Formula, Map, RealFormula, function, several_steps};
use crate::ipu::class::is_floating;
use crate::ipu::{Argument, Class, Division, ElementType, Target, Term};
use crate::kernel::accuracy::Accuracy;
use crate::kernel::near;
use crate::kernel::operand::Operand;
use crate::kernel::pattern::PERIOD;
use crate::number::Scalar;
use crate::ops::Group;
use crate::ops::kernels::first_tensor::FirstTensor;
use crate::ops::params::further::SECOND;
use crate::ops::records::vertex_stages;
use crate::ops::{Arguments, Context, Names, Op};
use crate::param::{Param, ValueKind, parse};
use crate::report::{Record, columns};

/// A vertex's largest size, which PopLibs passes as its smallest.
const LEAST_VERTEX_ELEMS: u64 = 4095;
const LEAST_POSITIVE_HALF: f64 = 1.0 / (1 << 24) as f64;
const NAMES: &[&str] = &["squared", "cross-entropy"];

static CLASSES: [Class; 2] = [
    Class::new("popnn::LossSumSquaredTransform", &[Argument::TYPE], "operation=squared", is_floating),
    Class::new("popnn::LossCrossEntropyTransform", &[Argument::TYPE], "operation=cross-entropy", is_floating),
];

struct Loss {
    class: &'static Class,
    float_setup: u64,
    /// For a float, or a pair of halves.
    per_word: u64,
    flops_per_elem: u64,
    flops_per_vertex: u64,
    /// Of a value, what was expected, and the least value that a logarithm is taken of.
    formula: RealFormula,
    /// Whether generated operands must not be negative.
    takes_probabilities: bool,
}

/// In the order of [`NAMES`].
static LOSSES: [Loss; 2] = [
    Loss {
        class: &CLASSES[0],
        float_setup: 19,
        per_word: 4,
        flops_per_elem: 3,
        flops_per_vertex: 0,
        formula: several_steps!(|[value, expected, ..]| (value - expected) * (value - expected) / 2.0),
        takes_probabilities: false,
    },
    Loss {
        class: &CLASSES[1],
        float_setup: 20,
        per_word: 9,
        flops_per_elem: 6,
        flops_per_vertex: 2,
        formula: function!(
            |[value, expected, epsilon, _]| -expected * (value + epsilon).ln(),
            -expected * near::log(value + epsilon)
        ),
        takes_probabilities: true,
    },
];

impl Loss {
    fn estimate(&self, target: &Target, element: ElementType, elems: u64) -> Result<Staged> {
        let vertex = |elems: u64| {
            let (words, odd_half) = element.half_or((elems / 2, elems % 2), (elems, 0));
            let looped = Checked::new(words) * self.per_word + odd_half * (self.per_word + 2);
            let flops = Checked::new(elems) * self.flops_per_elem + self.flops_per_vertex;
            VertexCost::new(
                self.class.of(&[Term::Type(element)]),
                self.float_setup + element.half_or(3, 0),
                looped,
                flops,
            )
        };
        let division = |least| Division::new(elems, target.workers, target.vector_width(element), least);
        let parts = division(LEAST_VERTEX_ELEMS);
        let stage = Stage::of_workers(target, parts.classes().map(|class| Ok((vertex(class.elems)?, class.parts))))?;
        let bytes = Checked::new(elems) * element.bytes();
        let idles = Caveat::kernel_defect(
            "PopLibs gives each worker at least 4,095 elements, where at most was meant, so some stay idle",
        );
        let staged =
            Staged::new(vec![stage], &[("values", bytes), ("expected", bytes), ("losses", bytes), ("deltas", bytes)])?;
        Ok(staged.with(parts.largest() > division(1).largest(), idles).with_short_field(parts.largest()))
    }
}

static KIND: Param =
    Param::new("operation", ValueKind::Word(NAMES), "KIND", |text| parse::word(text, NAMES), "The loss");

static EXPECTED: Group = Group {
    heading: "What was expected, as the second operand",
    params: &[&SECOND.input, &SECOND.tensor, &SECOND.column],
};

pub static OP: Op = Op {
    name: "loss",
    about: "A squared or cross-entropy loss, element by element",
    examples: &["cross-entropy --half --elems 32x1000", "squared --sweep elems=1Ki..32Ki:x2"],
    positional: Some(&KIND),
    groups: || vertex_stages::groups(&[&SIZED, &EXPECTED]),
    names: Names::of(&[&CLASSES]),
    columns: columns![
        operation input input_format tensor column decimal type elems seed target tiles workers data_path_width clock
        tile_memory model budget cycles poplibs_cycles counted_cycles flops seconds tile_bytes tiles_used detail.steps
        detail.stages detail.memory detail.solved header no_header no_comments detail.parts comments
        input2 tensor2 column2
    ],
    evaluate,
    ..vertex_stages::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let loss = &LOSSES[usize::from(arguments.word(&KIND)? == NAMES[1])];
    let mut data = FirstTensor::flat(&mut arguments, context)?.with_accuracy(Accuracy::Rounded);
    let target = vertex_stages::read_target(&mut arguments)?;
    let elems = data.elems();
    let dtype = data.element.dtype();
    let pattern = data.pattern;
    let expected = SECOND.open_shaped(&mut arguments, context, dtype, &data.shape)?;
    let record = vertex_stages::record(arguments, context, &target, |_| loss.estimate(&target, data.element, elems))?;

    let epsilon = data.element.half_or(LEAST_POSITIVE_HALF, f32::MIN_POSITIVE.into());
    let generated = |place_of: &dyn Fn(u64) -> u64| {
        Operand::cycle(dtype, PERIOD, |index| match pattern.value(dtype, place_of(index)) {
            value if loss.takes_probabilities => Scalar::Real(value.to_f64().abs()),
            value => value,
        })
    };
    let expected = data.further(&SECOND, expected.as_ref(), dtype);
    let expected = expected.unwrap_or_else(|| generated(&|index| elems - 1 + PERIOD - index));
    data.run(context, record, (data.element, &data.shape), |values| {
        let values = if data.is_generated() { generated(&|index| index) } else { values };
        let operands = vec![values, expected, Operand::constant(dtype, Scalar::Real(epsilon))];
        Ok(Map::new(context.engine.level, Formula::Real(loss.formula), operands, dtype, elems).into_operand())
    })
}
