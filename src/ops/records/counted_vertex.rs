//! The record of a vertex that has two figures: PopLibs' own estimate, and a count of its assembly.

use schemars::JsonSchema;
use serde::Serialize;

use crate::cost::call::Call;
use crate::cost::vertex::{Coverage, Estimate, KernelLimit, MOST_ELEMS_PER_TILE, Placement, Vertex};
use crate::cost::{Model, Parts, Step};
use crate::error::{Result, invalid};
use crate::ipu::WORKERS;
use crate::note::NoteCode;
use crate::ops::params::data::{self, Data};
use crate::ops::params::{input, model, target};
use crate::ops::records::model_parts::ModelParts;
use crate::ops::records::whole_call::{self, WHOLE};
use crate::ops::records::{advice, estimated_vertex};
use crate::ops::{Arguments, Context, Group};
use crate::report::document::{Document, Grid, Holds};
use crate::report::metric::{self, Figures, Highlights};
use crate::report::view::bars::{BAR_CELLS, bar};
use crate::report::view::figures::percent;
use crate::report::view::shares::{byte_shares, cycle_shares};
use crate::report::{BytePart, Detail, Record};
use crate::words::{counted, grouped, rounded};

/// `models-differ` when the larger figure passes this fraction of the smaller.
const AGREEMENT: (u128, u128) = (5, 4);

pub static HIGHLIGHTS: Highlights = Highlights {
    main: &[metric::CYCLES, metric::POPLIBS_CYCLES, metric::COUNTED_CYCLES, metric::TILE_BYTES],
    plotted: &[metric::CYCLES, metric::POPLIBS_CYCLES, metric::COUNTED_CYCLES],
};

/// `Own` is what the family adds.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "VertexWith{Own}")]
pub struct VertexDetail<Own> {
    elems: u64,
    /// Elements on the tile that is slowest by `poplibs`.
    tile_elems: u64,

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

/// A vertex's own groups and those of its data, and then those that every vertex has.
pub fn groups(own: &[&'static Group], data: &[&'static Group]) -> Vec<&'static Group> {
    [own, data, &[&target::GROUP, &model::GROUP]].concat()
}

/// As [`groups`], for a command that has `--whole`.
pub fn groups_of_a_call(own: &[&'static Group], data: &[&'static Group]) -> Vec<&'static Group> {
    [groups(own, data), vec![&whole_call::GROUP]].concat()
}

/// Reads the target, and lays the data over its tiles.
pub fn place(arguments: &mut Arguments<'_>, data: &Data) -> Result<Placement> {
    let (target, tiles) = target::read(arguments)?;
    let placement = Placement { target, element: data.element, elems: data.elems, tiles };
    let most_on_a_tile = |tiles| Placement { tiles, ..placement }.most_elems_on_a_tile();
    if most_on_a_tile(tiles) > MOST_ELEMS_PER_TILE {
        let flag = if data.input.is_some() { &input::INPUT } else { &data::ELEMS };
        let advice = advice::on_tiles(&target, tiles, |tiles| most_on_a_tile(tiles) <= MOST_ELEMS_PER_TILE, || None);
        return Err(advice::too_many_for_a_tile(flag, most_on_a_tile(tiles), &advice));
    }
    Ok(placement)
}

/// Advice on tiles where the vertex both fits and runs; failing that, where `cures` holds.
fn advice_for<V: Vertex>(
    placement: &Placement,
    vertex: &V,
    cures: fn(&Placement, &V) -> bool,
    cycles_on_all: impl FnOnce() -> Option<u64>,
) -> String {
    let is_sound = |placement: &Placement, vertex: &V| fits(placement, vertex) && runs(placement, vertex);
    let on = |tiles| Placement { tiles, ..*placement };
    let works = if is_sound(&on(placement.target.tiles), vertex) { is_sound } else { cures };
    advice::on_tiles(&placement.target, placement.tiles, |tiles| works(&on(tiles), vertex), cycles_on_all)
}

fn fits(placement: &Placement, vertex: &impl Vertex) -> bool {
    placement.bytes(vertex).is_ok_and(|bytes| bytes.total() <= placement.target.tile_memory)
}

fn runs(placement: &Placement, vertex: &impl Vertex) -> bool {
    !matches!(placement.coverage(vertex), Coverage::Fails(_))
}

/// The record of a vertex on the tiles of a placement. `call` gives the steps of `--whole` from the vertex's cycles.
pub fn record<Failure>(
    mut arguments: Arguments<'_>,
    context: &Context,
    placement: &Placement,
    vertex: &impl Vertex,
    estimate: Estimate,
    own: impl Detail + Serialize + 'static,
    call: impl FnOnce(&Placement, Model, u64) -> Result<Call, Failure>,
) -> Result<Record>
where
    crate::Error: From<Failure>,
{
    let target = placement.target;
    let model = model::read(&mut arguments, || match estimate.coverage {
        Coverage::Counted => None,
        Coverage::Fails(limit) => {
            Some(invalid!("--model counted has no figure here: {}", kernel_limit(limit, placement, vertex)))
        }
        Coverage::NotModelled => {
            Some(invalid!("--model counted covers only 6 workers, a 64-bit data path, and splits other than 2d"))
        }
    })?;
    let mut cost = estimate.cost(model);
    let own_cycles = cost.cycles()?;
    let poplibs = estimate.poplibs.total();
    let counted = estimate.counted.as_ref().map(|counted| counted.cycles.total());
    let defect = vertex.defect().filter(|_| model == Model::Auto);
    let corrected = estimate.corrected.as_ref().filter(|_| defect.is_some() && own_cycles != poplibs);
    let is_whole = arguments.switch(&WHOLE);
    let steps = if is_whole { call(placement, model, own_cycles)?.into_steps() } else { Vec::new() };
    let figures = if is_whole {
        cost.steps = steps.as_slice().into();
        whole_call::with_cycles_by_kind(Figures::of(&cost, &target)?, &steps)?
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
            corrected: corrected.map(cycle_parts),
        },
        worker_slots: estimate.counted.as_ref().map(|counted| counted.worker_slots),
        own,
        memory: context.byte_parts(&estimate.bytes),
        steps,
    };
    let mut record = arguments.into_record(Some(target), &figures, detail)?;
    record.vertex = Some(vertex.name(&target, estimate.slowest_elems).to_string());

    if is_whole {
        whole_call::mark(context, &mut record);
    }
    if let Some(defect) = defect {
        if corrected.is_some() {
            estimated_vertex::note_correction(context, &mut record, defect, poplibs);
        } else if estimate.corrected.is_none() {
            context.note(&mut record, NoteCode::EstimatorDefect, || {
                format!("{defect}; on other workers or another data path there is no kernel to count instead")
            });
        }
    } else if let Some(counted) = counted.filter(|&counted| models_differ(poplibs, counted)) {
        context.note(&mut record, NoteCode::ModelsDiffer, || {
            let remedy =
                if model == Model::Counted { "IPUModel reports the latter" } else { "budget with --model counted" };
            format!("counted is {}x poplibs; {remedy}", rounded(counted as f64 / poplibs as f64, 3))
        });
    }
    // A whole call's other steps depend on the tiles too, so it is offered no figure.
    let cycles_on_all = || {
        let on_all = Placement { tiles: target.tiles, ..*placement }.estimate(vertex).ok()?;
        let has_a_figure = !is_whole && (model != Model::Counted || on_all.counted.is_some());
        has_a_figure.then(|| on_all.cost(model).cycles().ok())?
    };
    advice::note_fit(context, &mut record, cost.tile_bytes, &target, || {
        advice_for(placement, vertex, fits, cycles_on_all)
    });
    if let Coverage::Fails(limit) = estimate.coverage {
        context.note(&mut record, NoteCode::KernelLimit, || kernel_limit(limit, placement, vertex));
    }
    Ok(record)
}

fn models_differ(one: u64, other: u64) -> bool {
    u128::from(one.max(other)) * AGREEMENT.1 > u128::from(one.min(other)) * AGREEMENT.0
}

fn kernel_limit(limit: KernelLimit, placement: &Placement, vertex: &impl Vertex) -> String {
    match limit {
        KernelLimit::TooManyElems => {
            format!("the real kernel fails at this size; {}", advice_for(placement, vertex, runs, || None))
        }
        KernelLimit::Other(explain) => explain(&placement.target),
    }
}

impl<Own: Detail + Serialize> Detail for VertexDetail<Own> {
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
        self.parts.explain(document, &format!("on a tile with {}", counted(self.tile_elems, "element")));
        if let Some((parts, slots)) = self.parts.counted.as_ref().zip(self.worker_slots) {
            if self.parts.corrected.is_none() {
                cycle_shares(document, "Cycles by the counted model: 6 for each slot of the busiest worker", parts);
            }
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
                Grid::new(
                    [("worker", Holds::Names), ("slots", Holds::Figures), ("load", Holds::Figures), ("", Holds::Names)],
                    rows,
                )
                .without_header(),
            );
        }
        self.own.explain(document, record);
        byte_shares(document, "Bytes on the fullest tile, without code and stacks", &self.memory);
    }

    fn automatic_choice(&self, record: &Record) -> Option<(&'static str, &'static str)> {
        self.own.automatic_choice(record)
    }
}
