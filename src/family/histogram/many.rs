//! One histogram of all the tensors that `--tensor` matches. On the chip each is a call of its own.

use schemars::JsonSchema;
use serde::Serialize;

use super::Settings;
use super::report::Splits;
use super::run::Job;
use crate::cost::Checked;
use crate::cost::vertex::Placement;
use crate::error::Result;
use crate::family::random::kernel::Seed;
use crate::ipu::ElementType;
use crate::note::NoteCode;
use crate::number::Dtype;
use crate::ops::params::data::{self, ELEMS, TYPE};
use crate::ops::params::input::{self, FILE_OPTIONS, INPUT, Selection};
use crate::ops::records::counted_vertex::VertexDetail;
use crate::ops::records::part_notes;
use crate::ops::{self, Arguments, Context, Origin};
use crate::param::Value;
use crate::report::document::Document;
use crate::report::document::Holds;
use crate::report::metric::{self, Figures};
use crate::report::view::shares::{Repeated, repeated_shares};
use crate::report::{Detail, Record};

/// What a histogram's `detail` can be.
#[derive(JsonSchema)]
#[schemars(untagged)]
#[expect(dead_code, reason = "it only describes the schema")]
pub enum HistogramDetail {
    One(Box<VertexDetail<Splits>>),
    Many(Tensors),
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Tensors {
    elems: u64,
    tensors: Vec<TensorCost>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct TensorCost {
    pub name: String,
    pub elems: u64,
    pub cycles: u64,
}

impl Detail for Tensors {
    fn summarise(&self, document: &mut Document, _: &Record) {
        document.text("Each tensor is a call of its own, so their cycles and flops are summed.");
        let rows = self.tensors.iter().map(|tensor| Repeated {
            peak_share: None,
            name: &tensor.name,
            kind: "",
            count: tensor.elems,
            cycles: tensor.cycles,
        });
        repeated_shares(document, ["tensor", "", "elems"], Holds::Names, &rows.collect::<Vec<_>>());
    }
}

pub fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    arguments.exactly_one_of(&[&ELEMS, &INPUT])?;
    arguments.refuse(data::SEEDED.params, "has no use with --input, since nothing is generated")?;
    let (selection, mut sizes, mut are_all_half) = (Selection::read(&mut arguments, context, None)?, Vec::new(), true);
    selection.each(|name, tensor| {
        sizes.push((name.to_owned(), tensor.elems));
        are_all_half &= tensor.dtype() == Dtype::F16;
        Ok(())
    })?;
    let element =
        data::named_type(&arguments).unwrap_or(if are_all_half { ElementType::Half } else { ElementType::Float });
    let mut request = arguments
        .request
        .without(&[FILE_OPTIONS.params, &[&INPUT, &input::SKIP_MISSING, &input::KEEP_MISSING]].concat())
        .without_budgets();
    request.replace(&TYPE, Value::Word(element.name()), Origin::Given);
    let mut cost_of = |(name, elems): &(String, u64)| {
        request.replace(&ELEMS, Value::count(*elems), Origin::Given);
        ops::evaluate(&request, &context.without_kernel()).map_err(|error| error.at(format_args!("the tensor {name}")))
    };
    let parts = sizes.iter().map(&mut cost_of).collect::<Result<Vec<Record>>>()?;
    let slowest = parts.iter().max_by_key(|part| part.count(metric::CYCLES.name)).expect("a pattern matches a tensor");
    let target = slowest.target.expect("a histogram has a target");

    let settings = Settings::read(&mut Arguments::new(&request), element)?;
    for (param, value) in slowest
        .params
        .0
        .iter()
        .filter(|(param, _)| ![ELEMS.key, data::SEED.key, data::SEED_MODIFIER.key].contains(&param.key))
    {
        arguments.fill(param, value.clone());
    }
    let elems = sizes.iter().map(|(_, elems)| Checked::new(*elems)).sum::<Checked>().get()?;
    let cost = |((name, elems), part): (&(String, u64), &Record)| TensorCost {
        name: name.clone(),
        elems: *elems,
        cycles: part.count(metric::CYCLES.name).unwrap_or(0),
    };
    let detail = Tensors { elems, tensors: sizes.iter().zip(&parts).map(cost).collect() };
    let mut record = arguments.into_record(Some(target), &together(&parts, slowest)?, detail)?;
    (record.vertex, record.highlights) = (slowest.vertex.clone(), slowest.highlights);
    let is_of_the_limits = |code| matches!(code, NoteCode::EqualLimits | NoteCode::InfiniteLimits);
    part_notes::pass_up_notes(&mut record, sizes.iter().map(|(name, _)| name.as_str()).zip(&parts), |code| {
        !is_of_the_limits(code)
    });
    let known_limits = settings.known_limits(&mut record);
    if context.runs_kernel(&mut record, None) {
        let tiles = slowest.params.get("tiles").and_then(Value::as_count).unwrap_or(1);
        let placement =
            Placement { target, element, elems: sizes.iter().map(|(_, elems)| *elems).max().unwrap_or(0), tiles };
        let job = Job {
            each_input: &|count| selection.each(|_, tensor| count(Some(tensor))),
            seed: Seed::default(),
            placement,
            vertex: settings.vertex,
            known_limits,
        };
        job.run(context, &mut record)?;
    }
    Ok(record)
}

/// The calls run one after another, so each has the tiles and their memory to itself.
fn together(parts: &[Record], first: &Record) -> Result<Figures> {
    let mut figures = Figures::default();
    for metric in
        first.cost.0.iter().filter_map(|(name, _)| metric::named(name)).filter(|&metric| metric != metric::SECONDS)
    {
        let counts: Option<Vec<u64>> = parts.iter().map(|part| part.count(metric.name)).collect();
        let combined = match counts {
            Some(counts) if [metric::TILE_BYTES, metric::TILES_USED].contains(&metric) => counts.into_iter().max(),
            Some(counts) => Some(counts.into_iter().map(Checked::new).sum::<Checked>().get()?),
            None => None,
        };
        figures = match first.target.filter(|_| metric == metric::CYCLES) {
            Some(target) => figures.with_cycles(combined, &target),
            None => figures.with_optional(metric, combined),
        };
    }
    Ok(figures)
}
