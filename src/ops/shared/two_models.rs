//! The record of a vertex that has two figures: PopLibs' own estimate, and a count of its assembly.

use schemars::JsonSchema;
use serde::Serialize;

use super::data::{self, Data};
use super::whole::{self, WHOLE};
use super::{advice, input, target};
use crate::error::{Result, invalid};
use crate::estimate::call::Call;
use crate::estimate::vertex::{Coverage, Estimate, KernelLimit, MOST_ELEMS_PER_TILE, Model, Placement, Vertex};
use crate::estimate::{Parts, Step};
use crate::ipu::WORKERS;
use crate::ops::{Arguments, Context, Group};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::document::Align::{Left, Right};
use crate::report::document::{Document, Grid};
use crate::report::metric::{self, Figures, Metrics};
use crate::report::view::bars::{BAR_CELLS, bar};
use crate::report::view::figures::percent;
use crate::report::view::shares::{byte_shares, cycle_shares};
use crate::report::{BytePart, CyclePart, Detail, KERNEL_LIMIT, Record};
use crate::words::{counted, grouped, rounded};

const MODELS: &[&str] = &["poplibs", "counted"];
/// `models-differ` when the larger figure passes this fraction of the smaller.
const AGREEMENT: (u128, u128) = (5, 4);

pub static MODEL: Param = Param::new(
    "model",
    ValueKind::Word(MODELS),
    "MODEL",
    |text| parse::word(text, MODELS),
    "Which model gives `cycles`: PopLibs' estimator, or a count of its assembly",
)
.with_default(Value::Word(MODELS[0]));
static MODEL_GROUP: Group = Group { heading: "Estimate", params: &[&MODEL] };

pub static COSTS: Metrics = Metrics {
    main: &[metric::POPLIBS_CYCLES, metric::COUNTED_CYCLES, metric::TILE_BYTES],
    plotted: &[metric::POPLIBS_CYCLES, metric::COUNTED_CYCLES],
    ..whole::COSTS
};

/// `Own` is what the family adds.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "VertexWith{Own}")]
pub struct VertexDetail<Own> {
    elems: u64,
    /// Elements on the tile that is slowest by `poplibs`.
    tile_elems: u64,
    /// For each model's own slowest tile. They sum to its cycles.
    parts: ModelParts,
    /// The instructions that each worker issues, by the counted model.
    worker_slots: Option<[u64; WORKERS]>,
    #[serde(flatten)]
    own: Own,
    /// With `--explain`: the bytes on the fullest tile. They sum to `tile_bytes`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    memory: Vec<BytePart>,
    /// With `--whole`. They sum to `cycles`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    steps: Vec<Step>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ModelParts {
    pub poplibs: Vec<CyclePart>,
    pub counted: Option<Vec<CyclePart>>,
}

/// A vertex's own groups and those of its data, and then those that every vertex has.
pub fn groups(own: &[&'static Group], data: &[&'static Group]) -> Vec<&'static Group> {
    [own, data, &[&target::GROUP, &MODEL_GROUP]].concat()
}

/// As [`groups`], for a command that has `--whole`.
pub fn groups_of_a_call(own: &[&'static Group], data: &[&'static Group]) -> Vec<&'static Group> {
    [groups(own, data), vec![&whole::GROUP]].concat()
}

/// Reads the target, and lays the data over its tiles.
pub fn place(arguments: &mut Arguments<'_>, data: &Data) -> Result<Placement> {
    let (target, tiles) = target::read(arguments)?;
    let placement = Placement { target, element: data.element, elems: data.elems, tiles };
    let most_on_a_tile = |tiles| Placement { tiles, ..placement }.most_elems_on_a_tile();
    if most_on_a_tile(tiles) > MOST_ELEMS_PER_TILE {
        let flag = if data.input.is_some() { &input::INPUT } else { &data::ELEMS };
        let advice = advice::on_tiles(&target, tiles, |tiles| most_on_a_tile(tiles) <= MOST_ELEMS_PER_TILE);
        return Err(advice::too_many_for_a_tile(flag, most_on_a_tile(tiles), &advice));
    }
    Ok(placement)
}

/// Advice on tiles where the vertex both fits and runs; failing that, where `cures` holds.
fn advice_for<V: Vertex>(placement: &Placement, vertex: &V, cures: fn(&Placement, &V) -> bool) -> String {
    let is_sound = |placement: &Placement, vertex: &V| fits(placement, vertex) && runs(placement, vertex);
    let on = |tiles| Placement { tiles, ..*placement };
    let works = if is_sound(&on(placement.target.tiles), vertex) { is_sound } else { cures };
    advice::on_tiles(&placement.target, placement.tiles, |tiles| works(&on(tiles), vertex))
}

fn fits(placement: &Placement, vertex: &impl Vertex) -> bool {
    placement.bytes(vertex).is_ok_and(|bytes| bytes.total() <= placement.target.tile_memory)
}

fn runs(placement: &Placement, vertex: &impl Vertex) -> bool {
    !matches!(placement.coverage(vertex), Coverage::Fails(_))
}

/// The record of a vertex on the tiles of a placement. `call` gives the steps of `--whole` from the vertex's cycles.
pub fn record(
    mut arguments: Arguments<'_>,
    context: &Context,
    placement: &Placement,
    vertex: &impl Vertex,
    estimate: Estimate,
    own: impl Detail + Serialize + 'static,
    call: impl FnOnce(&Placement, u64) -> Result<Call>,
) -> Result<Record> {
    let target = placement.target;
    let model = if arguments.word(&MODEL)? == MODELS[0] { Model::Poplibs } else { Model::Counted };
    let mut cost = estimate.cost(model).ok_or_else(|| match estimate.coverage {
        Coverage::Fails(limit) => {
            invalid!("--model counted has no figure here: {}", kernel_limit(limit, placement, vertex))
        }
        _ => invalid!("--model counted covers only 6 workers, a 64-bit data path, and splits other than 2d"),
    })?;
    let (poplibs, counted) =
        (estimate.poplibs.total(), estimate.counted.as_ref().map(|counted| counted.cycles.total()));
    let is_whole = arguments.switch(&WHOLE);
    let steps = if is_whole { call(placement, cost.cycles()?)?.steps } else { Vec::new() };
    let figures = if is_whole {
        cost.steps = steps.as_slice().into();
        whole::with_cycles_by_kind(Figures::of(&cost, &target)?, &steps)?
    } else {
        Figures::of(&cost, &target)?
    };
    let figures = figures.with(metric::POPLIBS_CYCLES, poplibs).with_optional(metric::COUNTED_CYCLES, counted);

    let cycle_parts = |parts: &Parts| context.cycle_parts(parts);
    let detail = VertexDetail {
        elems: placement.elems,
        tile_elems: estimate.slowest_elems,
        parts: ModelParts {
            poplibs: cycle_parts(&estimate.poplibs),
            counted: estimate.counted.as_ref().map(|counted| cycle_parts(&counted.cycles)),
        },
        worker_slots: estimate.counted.as_ref().map(|counted| counted.worker_slots),
        own,
        memory: context.byte_parts(&estimate.bytes),
        steps,
    };
    let mut record = arguments.into_record(Some(target), &figures, detail)?;
    record.vertex = Some(vertex.name(&target, estimate.slowest_elems).to_string());

    if is_whole {
        whole::mark(context, &mut record);
    }
    if let Some(counted) = counted.filter(|&counted| models_differ(poplibs, counted)) {
        context.note(&mut record, "models-differ", || {
            let remedy =
                if model == Model::Counted { "IPUModel reports the latter" } else { "budget with --model counted" };
            format!("counted is {}x poplibs; {remedy}", rounded(counted as f64 / poplibs as f64, 3))
        });
    }
    advice::note_fit(context, &mut record, cost.tile_bytes, &target, || advice_for(placement, vertex, fits));
    if let Coverage::Fails(limit) = estimate.coverage {
        context.note(&mut record, KERNEL_LIMIT, || kernel_limit(limit, placement, vertex));
    }
    Ok(record)
}

fn models_differ(one: u64, other: u64) -> bool {
    u128::from(one.max(other)) * AGREEMENT.1 > u128::from(one.min(other)) * AGREEMENT.0
}

fn kernel_limit(limit: KernelLimit, placement: &Placement, vertex: &impl Vertex) -> String {
    match limit {
        KernelLimit::TooManyElems => {
            format!("the real kernel fails at this size; {}", advice_for(placement, vertex, runs))
        }
        KernelLimit::Other(explain) => explain(&placement.target),
    }
}

impl<Own: Detail + Serialize> Detail for VertexDetail<Own> {
    fn meaning(&self, metric: &str, record: &Record) -> Option<String> {
        let fails = record.notes.iter().any(|note| note.code == KERNEL_LIMIT);
        let reason = if fails { "the real kernel fails at this size" } else { "not modelled for 2d or other hardware" };
        (metric == metric::COUNTED_CYCLES.name && self.worker_slots.is_none()).then(|| reason.into())
    }

    fn steps(&self) -> &[Step] {
        &self.steps
    }

    fn summarise(&self, document: &mut Document, record: &Record) {
        if self.steps.is_empty() {
            document.text("One compute step: --whole adds exchange, seeding and sums across tiles.");
        }
        self.own.summarise(document, record);
    }

    fn explain(&self, document: &mut Document, record: &Record) {
        let heading = format!("Cycles by the poplibs model, on a tile with {}", counted(self.tile_elems, "element"));
        cycle_shares(document, &heading, &self.parts.poplibs);
        if let Some((parts, slots)) = self.parts.counted.as_ref().zip(self.worker_slots) {
            cycle_shares(document, "Cycles by the counted model: 6 for each slot of the busiest worker", parts);
            let busiest = slots.into_iter().max().unwrap_or(0);
            let rows = (0..).zip(slots).map(|(worker, slots): (u64, _)| {
                vec![
                    format!("worker {worker}"),
                    grouped(slots),
                    percent(slots, busiest),
                    bar(slots, busiest, BAR_CELLS),
                ]
            });
            document.heading("Slots that each worker issues");
            document.grid(
                Grid::new([("worker", Left), ("slots", Right), ("load", Right), ("", Left)], rows).without_header(),
            );
        }
        self.own.explain(document, record);
        byte_shares(document, "Bytes on the fullest tile, without code and stacks", &self.memory);
    }

    fn automatic_choice(&self, record: &Record) -> Option<(&'static str, &'static str)> {
        self.own.automatic_choice(record)
    }
}
