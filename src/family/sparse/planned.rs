//! What the planner adds to a sparse layer's request and record.

use super::break_even;
use super::estimate::Layer;
use super::plan::{Found, Planner, Sides};
use super::report::{PlanDetail, Planning};
use crate::error::{Result, invalid};
use crate::ipu::{ElementType, Target};
use crate::note::NoteCode;
use crate::ops::params::planning;
use crate::ops::records::advice;
use crate::ops::{Arguments, Context, Group};
use crate::param::{Param, ValueKind, parse};
use crate::plan::Options;
use crate::report::Record;
use crate::report::metric::{self, Figures};
use crate::words::grouped;

static PARTIALS: Param = planning::partials_param();
static DENSE_PARTIALS: Param = planning::partials_without_default(
    "dense_partials",
    "With --break-even: the dense layer's partials [default: --partials if it is given, or else --type]",
);
static PROPORTION: Param = planning::proportion_param();
static SPLIT: Param = Param::new(
    "split",
    ValueKind::List,
    "OUT,IN,BATCH",
    |text| parse::counts(text, 3..=3, 1..=parse::MOST_ELEMS),
    "The parts that each side is cut into [default: searched]",
);
pub static BREAK_EVEN: Param =
    Param::rare_switch("break_even", "Compare with the dense layer, and find the density at which they cost the same");
pub static GROUP: Group =
    Group { heading: "Plan", params: &[&PARTIALS, &PROPORTION, &SPLIT, &BREAK_EVEN, &DENSE_PARTIALS] };

pub struct Planned {
    layer: Layer,
    planner: Planner,
    /// Or why there is no plan.
    found: Result<Found, &'static str>,
    pub break_even: Option<break_even::BreakEven>,
}

impl Planned {
    pub fn read(
        arguments: &mut Arguments<'_>,
        layer: Layer,
        element: ElementType,
        is_training: bool,
        (target, tiles): (Target, u64),
    ) -> Result<Self> {
        let options = Options {
            target,
            tiles,
            partials: arguments.element(&PARTIALS)?,
            memory_proportion: arguments.real(&PROPORTION)?,
        };
        let split = arguments.optional_counts(&SPLIT).map(|[rows, cols, batch]| Sides { batch, cols, rows });
        let planner = Planner { element, is_training, options, split };
        let found = planner.plan(&layer);
        if let (Some(_), Err(reason)) = (split, &found) {
            return Err(invalid!("--split gives no plan: {reason}"));
        }
        let mut break_even = None;
        if arguments.switch(&BREAK_EVEN) {
            // The published comparisons give the dense layer half partials, with which it is much faster.
            let usual = if arguments.request.get(&PARTIALS).is_some() { options.partials } else { element };
            let dense_partials = arguments.element_or(&DENSE_PARTIALS, usual);
            break_even = Some(break_even::find(layer.dimensions, &planner, dense_partials)?);
        }
        Ok(Self { layer, planner, found, break_even })
    }

    pub fn add_figures(&self, figures: Figures) -> Figures {
        let found = self.found.as_ref().ok();
        let cycles = found.map(|found| found.cost.cycles);
        let figures = figures
            .with_cycles(cycles, &self.planner.options.target)
            .with_optional(metric::TEMP_BYTES, found.map(|found| found.cost.temp_bytes))
            .with_optional(metric::TILES_USED, found.map(|found| found.plan.tiles))
            .with_optional(
                metric::STORED_BYTES,
                found.map(|found| found.problem.stored_bytes(&found.plan, found.cost.bucket)),
            );
        let Some(break_even::BreakEven { dense, ratio }) = self.break_even else { return figures };
        let dense_cycles = dense.cycles;
        figures
            .with(metric::DENSE_CYCLES, dense_cycles)
            .with_optional(metric::SPEEDUP, cycles.map(|cycles| dense_cycles as f64 / cycles as f64))
            .with_optional(metric::BREAK_EVEN_RATIO, ratio)
    }

    pub fn detail(&self, context: &Context) -> Planning {
        let Ok(found) = &self.found else { return Planning::default() };
        let replanned = |&options: &Options| {
            Planner { options, ..self.planner }
                .plan(&self.layer)
                .ok()
                .map(|found| (found.cost.cycles, found.cost.temp_bytes))
        };
        let options = &self.planner.options;
        let plan = PlanDetail::from(found);
        Planning {
            memory_limit: found.limit,
            steps: Some(found.cost.steps(plan.passes.0.len())),
            plan: Some(plan),
            alternatives: if context.explain {
                planning::faster_alternatives(options, found.cost.cycles, replanned)
            } else {
                Vec::new()
            },
        }
    }

    pub fn add_notes(&self, context: &Context, record: &mut Record) {
        planning::note_large_proportion(context, record, self.planner.options.memory_proportion);
        if self.break_even.as_ref().is_some_and(|break_even| !break_even.dense.fits) {
            let message = "the dense layer does not fit these tiles, so its cycles and the speedup are only nominal";
            record.note(NoteCode::DenseDoesNotFit, message.into());
        }
        let Found { problem, plan, cost, first_limit, limit } = match &self.found {
            Ok(found) => found,
            Err(reason) => return record.note(NoteCode::NoPlan, (*reason).into()),
        };
        if problem.partials != self.planner.options.partials {
            record.note(NoteCode::PartialsIgnored, "half partials need half data in blocks, so these are float".into());
        }
        let grain = plan.variant.batch_grain;
        if !problem.batch.is_multiple_of(grain) {
            context.note(record, NoteCode::BatchPadded, || {
                let padded = grouped(problem.batch.next_multiple_of(grain));
                format!(
                    "PopLibs builds this layer only for a batch that is a multiple of {grain}; the plan is for {padded}"
                )
            });
        }
        record.notes.extend(planning::raised_limit(*first_limit, *limit));
        let bucket_bytes = problem.bucket_bytes(cost.bucket);
        advice::note_fit(context, record, cost.temp_bytes + bucket_bytes, &self.planner.options.target, || {
            format!("its bucket takes {} of them beside the temporary data", grouped(bucket_bytes))
        });
    }
}
