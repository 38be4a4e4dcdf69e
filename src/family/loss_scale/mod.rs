//! `loss-scale`: what a half would lose of some gradients at each scale, and what watching them costs on the chip.

mod magnitudes;
mod report;

use std::sync::Arc;

use magnitudes::Magnitudes;
use report::{Extremes, Scales, Watching};

use super::histogram::many::TensorCost;
use super::histogram::{self};
use crate::cost::Checked;
use crate::error::Result;
use crate::ipu::ElementType;
use crate::note::NoteCode;
use crate::number::Dtype;
use crate::ops::params::data::{self, TYPE};
use crate::ops::params::input::{self, Selection};
use crate::ops::params::target::{self, TARGET};
use crate::ops::{self, Arguments, Context, Group, Kernel, Names, Op, Request, Running, SearchRules, schemas_of};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::metric::{self, Figures, Highlights};
use crate::report::{Record, columns};
use crate::words::counted;

static HEADROOM: Param = Param::count("headroom", "POWERS", 0..=32, "Powers of two to keep free below overflow")
    .with_default(Value::count(1));
static DUMP_SCALE: Param = Param::new(
    "dump_scale",
    ValueKind::Real,
    "X",
    |text| parse::finite_number(text, f64::MIN_POSITIVE..=f64::MAX).map(Value::real),
    "The loss scale that was in force when the dump was made, which the answer then includes",
);
static OWN: Group = Group { heading: "Scale", params: &[&HEADROOM, &DUMP_SCALE] };
static RAW_TYPE: Group = Group { heading: data::HEADING, params: &[&TYPE] };
static CHIP: Group = Group { heading: target::HEADING, params: &[&TARGET] };

pub static OP: Op = Op {
    name: "loss-scale",
    about: "The loss scale for a dump of gradients, and what it loses",
    examples: &["--input model.safetensors", "--input model.safetensors --tensor '*' --plot scale.svg"],
    positional: None,
    groups: || vec![&OWN, &input::FROM_FILE, &input::FILE_OPTIONS, &RAW_TYPE, &CHIP],
    types: ElementType::FLOATING,
    names: Names::of(&[]),
    highlights: &Highlights { main: &[metric::CYCLES, metric::SECONDS], plotted: &[metric::CYCLES] },
    kernel: Kernel::Reports,
    schemas: schemas_of::<Watching, Scales>,
    sizes: &[],
    columns: columns![
        type input input_format tensor column decimal headroom target budget cycles seconds flops detail.tensors
        detail.solved header no_header no_comments comments dump_scale
    ],
    search: SearchRules::SLOW,
    evaluate,
};

/// The call that counts a tensor's large magnitudes in each step.
fn watching(target: &str, elems: u64) -> Result<Record> {
    let flags =
        [("type", "half"), ("abs", "true"), ("bins", "2"), ("tiles", "all"), ("whole", "true"), ("target", target)];
    let request =
        flags.into_iter().try_fold(Request::of(&histogram::OP), |request, (key, value)| request.with(key, value))?;
    ops::evaluate(&request.with("elems", elems)?, &Context { costs_only: true, ..Context::default() })
}

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let raw_type = data::named_type(&arguments).map(|_| data::element_type(&mut arguments, None)).transpose()?;
    let selection = Selection::read(&mut arguments, context, raw_type.map(ElementType::dtype))?;
    let (headroom, target) = (arguments.count(&HEADROOM)?, target::named_chip(&mut arguments)?);
    let (mut all, mut extremes, mut tensors, mut notes) = (Magnitudes::default(), Vec::new(), Vec::new(), Vec::new());
    let (runs, mut flops) = (context.running != Running::Never, Checked::new(0));
    let dump_scale = arguments.optional(&DUMP_SCALE).and_then(Value::as_real);
    let mut has_halves = false;
    selection.each(|name, tensor| {
        has_halves |= tensor.dtype() == Dtype::F16;
        let call = watching(target.name, tensor.elems).map_err(|error| error.at(format_args!("the tensor {name}")))?;
        flops = flops + call.count(metric::FLOPS.name).unwrap_or(0);
        tensors.push(TensorCost {
            name: name.into(),
            elems: tensor.elems,
            cycles: call.count(metric::CYCLES.name).unwrap_or(0),
        });
        notes.extend(tensor.notes.iter().filter(|_| tensors.len() == 1).cloned());
        if runs {
            let magnitudes = tensor.remembered((), || Magnitudes::of(&context.engine, tensor))?;
            all.add(&magnitudes);
            extremes.push(Extremes::new(name, &magnitudes));
        }
        Ok(())
    })?;
    let cycles = tensors.iter().map(|tensor| Checked::new(tensor.cycles)).sum::<Checked>().get()?;
    let figures = Figures::default().with_cycles(Some(cycles), &target).with(metric::FLOPS, flops.get()?);
    let mut record = arguments.into_record(Some(target), &figures, Watching { tensors })?;
    record.note(
        NoteCode::Modelled,
        "the cycles are those of histogram --whole with two bins for each tensor, by our model".into(),
    );
    for (code, message) in notes {
        record.note(code, message);
    }
    if let count @ 1.. = all.not_finite() {
        record.note(
            NoteCode::NotFinite,
            format!("the input holds {} that no scale can save, being NaN or infinite", counted(count, "value")),
        );
    }
    if runs {
        // Gradients in half have nearly always been scaled, and those in float seldom.
        let dump_scale = dump_scale.or((!has_halves).then_some(1.0));
        record.output = Some(Arc::new(Scales::new(&all, extremes, headroom as i32, dump_scale)));
    }
    Ok(record)
}
