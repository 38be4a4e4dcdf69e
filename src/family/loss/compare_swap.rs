//! `compare-swap`: one step of a bitonic sort.

use super::SIZED;
use crate::cost::stage::{Stage, Staged, VertexCost};
use crate::cost::{Caveat, Checked, Model, Refusal};
use crate::error::{Result, invalid};
use crate::ipu::ElementType::{self, Float, Int, Uint};
use crate::ipu::{Argument, Class, Domain, Target, Term};
use crate::kernel::Buffer;
use crate::kernel::operand::Operand;
use crate::kernel::pattern::Pattern;
use crate::number::Scalar;
use crate::ops::kernels::first_tensor::{FirstTensor, size_param};
use crate::ops::params::data::type_param;
use crate::ops::records::vertex_stages;
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, Value};
use crate::report::{Record, columns};

const TYPES: &[ElementType] = &[Float, Int, Uint];
const SHORTER_JUMPS: &str =
    "even if every pair is swapped, the kernel is faster between its runs of comparisons than PopLibs says";
const WITH_VALUES: &[Argument] = &[
    Argument::TYPE,
    Argument::new("values", Domain::Types),
    Argument::new("secondary", Domain::Switch),
    Argument::new("reverse", Domain::Switch),
];

static CLASSES: [Class; 2] = [
    Class::new("popops::CompareAndSwapAtDistance", &[Argument::TYPE], "", |terms| {
        matches!(terms, [Term::Type(Float | Int | Uint)])
    }),
    Class::new("popops::CompareAndSwapAtDistanceKeyVal", WITH_VALUES, "", |terms| {
        let &[Term::Type(keys), Term::Type(values), Term::Switch(secondary), Term::Switch(reverse)] = terms else {
            return false;
        };
        TYPES.contains(&keys) && TYPES.contains(&values) && (secondary || (!reverse && [keys, values].contains(&Float)))
    }),
];

/// A worker's cycles.
struct Kernel {
    setup: u64,
    /// For each entry of its list of work.
    start: u64,
    per_comparison: u64,
    /// For each jump over the elements that have been compared against.
    per_jump: u64,
}

const fn kernel(setup: u64, start: u64, per_comparison: u64, per_jump: u64) -> Kernel {
    Kernel { setup, start, per_comparison, per_jump }
}

#[derive(Clone, Copy)]
struct Step {
    keys: ElementType,
    values: Option<ElementType>,
    /// Whether the values break ties, and whether they do so backwards.
    is_secondary: bool,
    is_reversed: bool,
    elems: u64,
    distance: u64,
    run_length: u64,
}

impl Step {
    /// Whether it has the one kernel whose jumps PopLibs overcharges.
    fn has_shorter_jumps(&self) -> bool {
        (self.keys, self.values, self.is_secondary) == (Float, Some(Float), false)
    }

    fn kernel(&self, model: Model) -> Kernel {
        match (self.keys, self.values, self.is_secondary) {
            _ if self.has_shorter_jumps() && model.corrects() => kernel(23, 23, 11, 8),
            (Float, None, _) => kernel(40, 33, 13, 13),
            (Float, Some(_), false) => kernel(23, 23, 11, 11),
            (Float, Some(_), true) => kernel(45, 61, 25, 24),
            (_, None, _) => kernel(42, 37, 12, 17),
            (_, Some(_), false) => kernel(43, 52, 17, 22),
            (_, Some(_), true) => kernel(49, 64, 27, 25),
        }
    }

    /// For the worker that makes `count` comparisons from number `first` on.
    fn worker_cycles(&self, first: u64, count: u64, model: Model) -> u64 {
        let (Self { distance, run_length, .. }, kernel) = (*self, self.kernel(model));
        let until_turn = run_length - first % run_length;
        let entry = |count: u64, until_jump: u64| {
            let turns = count.checked_sub(until_turn).map_or(0, |rest| 1 + rest / run_length);
            let jumps = count.saturating_sub(until_jump).div_ceil(distance);
            kernel.start + kernel.per_comparison * (count - 1) + kernel.per_jump * jumps + 2 * turns
        };
        let until_jump = distance - first % distance;
        if first < distance && count > until_jump {
            entry(until_jump, until_jump) + entry(count - until_jump, distance)
        } else {
            entry(count, until_jump)
        }
    }

    fn estimate(&self, target: &Target, model: Model) -> Result<Staged, Refusal> {
        let keys = Term::Type(self.keys);
        let name = match self.values {
            Some(values) => CLASSES[1].checked(&[
                keys,
                Term::Type(values),
                Term::Switch(self.is_secondary),
                Term::Switch(self.is_reversed),
            ]),
            None => CLASSES[0].checked(&[keys]),
        }?;
        let (comparisons, workers) = (self.elems / 2, target.workers);
        let share = comparisons.div_ceil(workers);
        let slowest = (0..comparisons)
            .step_by(share as usize)
            .map(|first| self.worker_cycles(first, share.min(comparisons - first), model))
            .max();
        let vertex = VertexCost::new(
            name,
            19 + workers * self.kernel(model).setup,
            Checked::new(slowest.unwrap_or(0)) * workers,
            comparisons,
        )?;
        let bytes = |element: ElementType| Checked::new(self.elems) * element.bytes();
        let tensors = [("keys", bytes(self.keys)), ("values", self.values.map_or(Checked::new(0), bytes))];
        Ok(Staged::new(vec![Stage::of_tile_vertex(vertex)], &tensors)?
            .with(self.has_shorter_jumps(), Caveat::slip(model, SHORTER_JUMPS)))
    }

    /// Each key with its value, after the step.
    fn run(&self, keys: &Operand, pattern: Pattern) -> Result<Vec<[f64; 2]>> {
        let mut bytes = Buffer::new(self.elems as usize * keys.dtype.bytes());
        keys.fill(0, &mut bytes)?;
        let value_type = self.values.unwrap_or(self.keys).dtype();
        let pair = |(index, key): (u64, Scalar)| [key, pattern.value(value_type, index)].map(Scalar::to_f64);
        let mut pairs: Vec<[f64; 2]> = (0..).zip(keys.dtype.values(&bytes)).map(pair).collect();
        let tie_weight = f64::from(self.is_secondary) * if self.is_reversed { -1.0 } else { 1.0 };
        let rank = |[key, value]: [f64; 2]| (key, tie_weight * value);
        for comparison in 0..self.elems / 2 {
            let low = (2 * self.distance * (comparison / self.distance) + comparison % self.distance) as usize;
            let high = low + self.distance as usize;
            let (earlier, later) =
                if (comparison / self.run_length).is_multiple_of(2) { (low, high) } else { (high, low) };
            if rank(pairs[earlier]) > rank(pairs[later]) {
                pairs.swap(low, high);
            }
        }
        Ok(pairs)
    }
}

/// A step over neighbouring floats, each of which has an index beside it.
pub fn estimate_with_indices(elems: u64, target: &Target, model: Model) -> Result<Staged, Refusal> {
    Step { keys: Float, values: Some(Uint), is_secondary: false, is_reversed: false, elems, distance: 1, run_length: 1 }
        .estimate(target, model)
}

static DISTANCE: Param =
    size_param("distance", "Between the two elements of a comparison").with_default(Value::count(1));
static RUN_LENGTH: Param = size_param("run_length", "Comparisons before the direction turns [default: --distance]");
static VALUES: Param = type_param("values", "The type of values that move with the keys");
static SECONDARY: Param = Param::switch("secondary", "The values break ties");
static REVERSE: Param = Param::switch("reverse", "They break them backwards");
static OUTPUT_VALUES: Param = Param::rare_switch("output_values", "The kernel's output is the values, not the keys");
static OWN: Group =
    Group { heading: "Sorting", params: &[&DISTANCE, &RUN_LENGTH, &VALUES, &SECONDARY, &REVERSE, &OUTPUT_VALUES] };

pub static OP: Op = Op {
    name: "compare-swap",
    about: "One step of a bitonic sort",
    examples: &["--elems 1024 --distance 4", "--elems 1024 --distance 4 --run-length 8 --values uint"],
    groups: || vertex_stages::groups(&[&OWN, &SIZED]),
    types: TYPES,
    names: Names::of(&[&CLASSES]),
    columns: columns![
        input input_format tensor column decimal type elems seed distance run_length values secondary reverse output_values
        target
        tiles workers data_path_width clock tile_memory model budget cycles poplibs_cycles counted_cycles flops
        seconds tile_bytes tiles_used detail.steps detail.stages detail.memory detail.solved header no_header
        no_comments detail.parts comments
    ],
    evaluate,
    ..vertex_stages::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let data = FirstTensor::flat(&mut arguments, context)?;
    let (elems, distance) = (data.elems(), arguments.count(&DISTANCE)?);
    let run_length = arguments.count_or(&RUN_LENGTH, distance);
    let values = arguments.optional(&VALUES).and_then(Value::as_str).and_then(ElementType::named);
    let [is_secondary, is_reversed, outputs_values] =
        [&SECONDARY, &REVERSE, &OUTPUT_VALUES].map(|param| arguments.switch(param));
    if elems > u16::MAX.into() || !elems.is_multiple_of(2 * distance) {
        return Err(invalid!(
            "{}: {elems} elements are out of range; use a multiple of twice --distance, below 65,536",
            data.size_flag()
        ));
    } else if !run_length.is_multiple_of(distance) {
        return Err(invalid!("--run-length must be a multiple of --distance"));
    } else if values.is_none() && (is_secondary || is_reversed || outputs_values) {
        return Err(invalid!("--secondary, --reverse and --output-values need --values"));
    }
    let step = Step { keys: data.element, values, is_secondary, is_reversed, elems, distance, run_length };
    let target = vertex_stages::read_target(&mut arguments)?;
    let record = vertex_stages::record(arguments, context, &target, |model| Ok(step.estimate(&target, model)?))?;
    let output = values.filter(|_| outputs_values).unwrap_or(step.keys);
    data.run(context, record, (output, &data.shape), |keys| {
        let pairs = step.run(&keys, data.pattern)?;
        Ok(Operand::by_index(output.dtype(), move |index| {
            Scalar::Real(pairs[index as usize][usize::from(outputs_values)])
        }))
    })
}
