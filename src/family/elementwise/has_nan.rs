//! `has-nan`

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::job::{self, Job, VARIANT};
use super::kernel::{Draw, Formula, flag, one_step};
use super::operands::Operands;
use super::report::ElementwiseDetail;
use super::sharing::{Cap, Regions, Sharing};
use super::tile::{Elementwise, Run, Share, Tile, TileFigure, Variant, WorkerFigure, bytes_of};
use crate::cost::Refusal;
use crate::cost::{Caveat, Checked, Model};
use crate::error::Result;
use crate::ipu::class::is_floating;
use crate::ipu::{Argument, Class, Domain, ElementType, Target, Term};
use crate::number::Dtype;
use crate::ops::kernels::delivery::{Delivery, Results};
use crate::ops::params::data::ANY_TYPE;
use crate::ops::{Arguments, Context, Group, Names, Op, schemas_of};
use crate::param::Param;
use crate::report::document::Document;
use crate::report::view::shares::facts;
use crate::report::{Output, Record, columns};

const SIGNATURE: &[Argument] = &[Argument::TYPE, Argument::new("or_inf", Domain::Switch)];

static CLASSES: [Class; 2] = [
    Class::new("popops::HasNaNOrInf1D", SIGNATURE, "variant=1d", is_floating),
    Class::new("popops::HasNaNOrInf2D", SIGNATURE, "variant=2d", is_floating),
];

struct HasNan {
    element: ElementType,
    or_inf: bool,
}

impl HasNan {
    /// Groups of four or eight, and then what is left in halving pieces.
    fn looped(&self, elems: u64) -> Checked {
        let (fours, pair_and_single) = (Checked::new(elems / 4), elems % 4);
        match (self.element, self.or_inf) {
            (ElementType::Half, true) => 12 + 2 * (Checked::new(elems / 8) + u64::from((elems % 8).count_ones())),
            (ElementType::Half, false) => 12 + 3 * fours + pair_and_single,
            (_, or_inf) => 10 + (2 + u64::from(or_inf)) * fours + pair_and_single,
        }
    }
}

impl Elementwise for HasNan {
    fn element(&self) -> ElementType {
        self.element
    }

    fn on_tile(&self, target: &Target, share: Share<'_>, variant: Variant, model: Model) -> Result<Tile, Refusal> {
        let (&Self { element, or_inf }, [of_tile, of_workers], elems) = (self, &CLASSES, share.elems());
        let (terms, workers) = ([Term::Type(element), Term::Switch(or_inf)], target.workers);
        let variant = variant.or_by_size(share, None);
        let (run, flops, defect) = if variant == Variant::OneD {
            let busiest = (elems / element.lanes()).div_ceil(workers) * element.lanes() + elems % element.lanes();
            let figure = TileFigure {
                launch: Checked::new(24),
                setup: element.half_or(28, 24) + u64::from(or_inf),
                looped: self.looped(busiest),
            };
            let flops = if model.corrects() { elems } else { busiest };
            let run = Run::of_tile_vertex(of_tile.of(&terms), target, share, figure)?;
            (run, flops, "PopLibs' flops are only one worker's share")
        } else {
            let excess = if model.corrects() { 1 } else { workers };
            let setup = excess * (element.half_or(20, 16) + u64::from(or_inf));
            let figure =
                |regions: &Regions| WorkerFigure::new(regions, setup, 0, |length| excess * self.looped(length));
            let sharing = Sharing::new(target, target.vector_width(element), Cap::None);
            let run = Run::of_workers(of_workers.of(&terms), target, share, sharing, figure)?;
            (run, elems, "PopLibs multiplies the cycles by the workers twice, so they are that many times too high")
        };
        Ok(Tile::new(run, Some(variant), flops.into(), &[("operand", bytes_of(elems, element))])?
            .with(Some(Caveat::slip(model, defect))))
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
struct Found {
    found: bool,
}

impl Output for Found {
    fn show(&self, document: &mut Document, _: &Record) {
        facts(document, "Output", [("found", self.found.to_string())]);
    }
}

static OR_INF: Param = Param::switch("or_inf", "Look for infinities too");
static OWN: Group = Group { heading: "Search", params: &[&OR_INF, &VARIANT] };

pub static OP: Op = Op {
    name: "has-nan",
    about: "Whether a tensor holds NaN, or infinity too",
    examples: &["--half --or-inf --elems 4096", "--input activations.npy --print output.found"],
    groups: || job::groups(&[&OWN]),
    names: Names::of(&[&CLASSES]),
    schemas: schemas_of::<ElementwiseDetail, Found>,
    columns: columns![
        input input_format tensor column decimal type elems regions seed seed_modifier target tiles workers
        data_path_width clock tile_memory or_inf variant model budget cycles poplibs_cycles counted_cycles flops
        seconds tile_bytes tiles_used detail.elems detail.tile_elems detail.variant detail.unit detail.vertices
        detail.vertex_cycles detail.parts detail.variants detail.memory detail.solved header no_header no_comments
        comments
    ],
    evaluate,
    ..job::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let job = Job::read(&mut arguments, context, ANY_TYPE)?;
    let work = HasNan { element: job.element(), or_inf: arguments.switch(&OR_INF) };
    let record = job.record(arguments, context, &work)?;
    let is_sought =
        if work.or_inf { one_step!(|[x, ..]| flag(!x.is_finite())) } else { one_step!(|[x, ..]| flag(x.is_nan())) };
    Operands::new(&job).first(Draw::Any).run_with(
        context,
        record,
        Formula::Real(is_sought),
        Dtype::Bool,
        |flags, record| {
            let delivery = Delivery::open(context, &Results::exact(Dtype::Bool, &[1]))?;
            let threads = context.engine.fold(
                flags,
                || false,
                |found, _, _, flags| {
                    *found |= flags.contains(&1);
                    Ok(())
                },
            )?;
            let found = threads.contains(&true);
            record.output = Some(Arc::new(Found { found }));
            delivery.send(0, &[found.into()])?;
            delivery.finish(record, |_| None)
        },
    )
}
