//! `truncated-normal`

use half::f16;

use super::normal;
use crate::error::{Result, invalid};
use crate::estimate::truncated_normal::{Luck, TruncatedNormal, default_iterations};
use crate::estimate::vertex::Placement;
use crate::ipu::{self, ElementType, Number};
use crate::kernel::random::Distribution;
use crate::ops::shared::data::Data;
use crate::ops::shared::sampling::{self, Sampling};
use crate::ops::shared::vertex_cost;
use crate::ops::{Class, Context, Group, Kernel, Op, Reader};
use crate::param::{Kind, Param, Value, parse};
use crate::report::{Record, Rounds};
use crate::words::{grouped, real, rounded};

const MOST_ITERATIONS: u64 = 65_535;

static ALPHA: Param =
    Param::new("alpha", Kind::Real, "X", parse_alpha, "Keep values within this many standard deviations")
        .with_default(Value::real(2.0));
static ITERATIONS: Param = Param::new(
    "iterations",
    Kind::Count,
    "N",
    |text| parse::count(text, 0..=MOST_ITERATIONS),
    "Retries before a value is set to the mean [default: from alpha]",
);
static OWN: Group = Group { heading: "Truncation", params: &[&ALPHA, &ITERATIONS] };

pub static OP: Op = Op {
    name: "truncated-normal",
    about: "Cost and values of poprand's truncated normal",
    examples: &["--elems 768x768 --std-dev 0.02 --tiles all", "--elems 4096 --sweep alpha=0.5..3:0.5"],
    positional: None,
    groups: || sampling::groups(&[&normal::OWN, &OWN]),
    types: ElementType::FLOATING,
    classes: &[Class::plain("poprand::TruncatedNormal")],
    costs: &vertex_cost::COSTS,
    kernel: Kernel::Writes,
    evaluate,
};

fn parse_alpha(text: &str) -> Result<Value, String> {
    let alpha = parse::real(text)?;
    if alpha.as_real() > Some(0.0) { Ok(alpha) } else { Err(format!("{alpha} is out of range; use a number above 0")) }
}

fn evaluate(mut reader: Reader<'_>, context: &Context) -> Result<Record> {
    let data = Data::generated(&mut reader)?;
    let element = data.element;
    let (mean, std_dev) = normal::moments(&mut reader, element)?;
    let alpha = reader.real(&ALPHA)?;
    let held_alpha = f64::from(sampling::held(&ALPHA, alpha, element)?);
    let iterations = reader.count_or(&ITERATIONS, default_iterations(alpha) as u64);
    if iterations > MOST_ITERATIONS {
        return Err(invalid!(
            "--alpha: {} needs more than {} iterations; raise it, or give --iterations",
            real(alpha),
            grouped(MOST_ITERATIONS)
        ));
    }
    let sampling = Sampling::read(&mut reader, data)?;
    let with_luck = |luck| TruncatedNormal { element, iterations, luck };
    let mut record = vertex_cost::record(
        reader,
        context,
        &sampling.placement,
        &with_luck(Luck::expected(element, alpha, iterations)),
    )?;
    if !context.costs_only {
        let counted =
            |luck| sampling.placement.counted(&with_luck(luck)).map(|tile| tile.map(|tile| tile.cycles.total()));
        vertex_cost::detail(&mut record).rounds = Some(Rounds {
            iterations,
            counted_best: counted(Luck::BEST)?,
            counted_worst: counted(Luck::worst(iterations))?,
        });
    }

    let steps = ipu::gaussian_steps_within(held_alpha);
    if steps == 0 {
        context.note(&mut record, "small-alpha", || "below 1/32, every value is the mean; raise --alpha".into());
    }
    note_defects(context, &mut record, &sampling.placement, alpha, held_alpha);
    // Where only z = 0 is kept, every retry leads to the same value as none.
    let iterations = if steps == 0 { 0 } else { iterations as u32 };
    let distribution = Distribution::TruncatedNormal { mean, std_dev, steps, iterations };
    sampling.run(context, record, distribution)
}

/// Where PopLibs' assembly does not do what it means to.
fn note_defects(context: &Context, record: &mut Record, placement: &Placement, alpha: f64, held_alpha: f64) {
    const CODE: &str = "kernel-defect";
    if placement.element == ElementType::Half {
        let misread = f16::from_bits(((alpha as f32).to_bits() >> 16) as u16).widen();
        if misread != held_alpha {
            context.note(record, CODE, || {
                format!("PopLibs misreads alpha {} as {}; use --alpha 2 or --float", real(alpha), rounded(misread, 5))
            });
        }
    } else if placement.elems % 2 == 1 {
        context.note(record, CODE, || "PopLibs mishandles an odd last element; use an even --elems".into());
    }
}
