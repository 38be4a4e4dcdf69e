//! An element-wise vertex's cost on one tile, and over all the tiles that its tensor is laid on.

use schemars::JsonSchema;
use serde::Serialize;

use super::sharing::{Regions, Sharing};
use crate::cost::Refusal;
use crate::cost::unsuited;
use crate::cost::{Caveat, Checked, Cost, Model, Parts, first_largest};
use crate::ipu::{Division, ElementType, Target, VertexName};
use crate::named::named_enum;
use crate::words::alternatives;

/// An element-wise operation with its types and switches, but no size.
pub trait Elementwise {
    /// Of the first operand.
    fn element(&self) -> ElementType;

    /// The classes that can be forced.
    fn variants(&self) -> &'static [Variant] {
        &[Variant::OneD, Variant::TwoD]
    }

    /// A tile holds a whole number of these.
    fn grain(&self, target: &Target) -> u64 {
        target.vector_width(self.element())
    }

    fn on_tile(&self, target: &Target, share: Share<'_>, variant: Variant, model: Model) -> Result<Tile, Refusal>;

    /// The same work in a layout that leaves fewer tiles or workers idle, if this one leaves most of them so.
    fn with_idlers_put_to_work(&self, _target: &Target, _elems: u64, _tiles: u64) -> Option<Box<dyn Elementwise>> {
        None
    }
}

named_enum! {
    pub enum Variant {
        Auto = "auto",
        OneD = "1d",
        TwoD = "2d",
        Each = "each",
        Hadamard = "hadamard",
        ByRow = "by-row",
        ByColumn = "by-column",
        Single = "single",
    }
}

impl Variant {
    /// What `auto` means where the tile vertex is used up to `limit` elements, and worker vertices beyond.
    pub fn or_by_size(self, share: Share<'_>, limit: Option<u64>) -> Self {
        match (self, share) {
            (Self::Auto, Share::Elems(elems)) if limit.is_none_or(|limit| elems <= limit) => Self::OneD,
            (Self::Auto, _) => Self::TwoD,
            _ => self,
        }
    }
}

/// What one tile has to do.
#[derive(Debug, Clone, Copy)]
pub enum Share<'a> {
    /// One contiguous run.
    Elems(u64),
    /// One worker vertex's regions, by their lengths.
    Regions(&'a [u64]),
}

impl Share<'_> {
    pub fn elems(self) -> u64 {
        match self {
            Self::Elems(elems) => elems,
            Self::Regions(lengths) => lengths.iter().sum(),
        }
    }

    pub fn is_one_region(self) -> bool {
        matches!(self, Self::Regions([_]))
    }
}

/// What one vertex is the job of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Tile,
    Worker,
}

/// The estimate of a vertex that uses all of a tile's workers.
pub struct TileFigure {
    /// In tile cycles.
    pub launch: Checked,
    /// These two are the slowest worker's own cycles.
    pub setup: u64,
    pub looped: Checked,
}

/// The estimate of a vertex that is one worker's job, in that worker's own cycles.
pub struct WorkerFigure {
    pub setup: u64,
    /// These two are over all its regions.
    pub regions: Checked,
    pub looped: Checked,
}

impl WorkerFigure {
    pub fn new(regions: &Regions, setup: u64, per_region: u64, of_length: impl Fn(u64) -> Checked) -> Self {
        Self { setup, regions: Checked::new(per_region) * regions.count(), looped: regions.sum(of_length) }
    }
}

/// A tile's vertices.
pub struct Run {
    /// The slowest.
    pub name: VertexName,
    pub unit: Unit,
    pub vertices: u64,
    /// Of all the vertices.
    pub regions: u64,
    /// What the slowest one's estimator returns.
    pub figure: u64,
    pub cycles: Parts,
}

impl Run {
    pub fn of_tile_vertex(
        name: VertexName,
        target: &Target,
        share: Share<'_>,
        figure: TileFigure,
    ) -> Result<Self, Refusal> {
        if matches!(share, Share::Regions(_)) {
            return Err(unsuited!("--regions is for a worker's vertex, and {name} takes a whole tile; use --elems"));
        }
        let workers = Checked::new(target.workers);
        let cycles = Parts::new([
            ("launch", figure.launch),
            ("setup", workers * figure.setup),
            ("loop", workers * figure.looped),
        ])?;
        Ok(Self { name, unit: Unit::Tile, vertices: 1, regions: 1, figure: cycles.total(), cycles })
    }

    pub fn of_workers(
        name: VertexName,
        target: &Target,
        share: Share<'_>,
        sharing: Sharing,
        figure: impl Fn(&Regions) -> WorkerFigure,
    ) -> Result<Self, Refusal> {
        Self::of_unlike_workers(target, share, sharing, |regions| (name.clone(), figure(regions)))
    }

    /// For vertices whose class depends on their regions.
    pub fn of_unlike_workers(
        target: &Target,
        share: Share<'_>,
        sharing: Sharing,
        vertex: impl Fn(&Regions) -> (VertexName, WorkerFigure),
    ) -> Result<Self, Refusal> {
        let sizes: Vec<(Regions, u64)> = match share {
            Share::Elems(elems) => sharing.vertices(elems).collect(),
            Share::Regions(lengths) => vec![(Regions::listed(lengths), 1)],
        };
        let figures = sizes.iter().map(|(regions, _)| {
            let (name, figure) = vertex(regions);
            Parts::new([("setup", figure.setup.into()), ("region", figure.regions), ("loop", figure.looped)])
                .map(|parts| (name, parts))
        });
        let (name, slowest) = first_largest(figures, |(_, parts)| parts.total())?;
        let vertices: u64 = sizes.iter().map(|(_, count)| count).sum();
        let regions = sizes.iter().map(|(regions, count)| regions.count() * count).sum();
        // A worker gets one tile cycle in each round of the workers, and vertices beyond their number wait their turn.
        let (figure, cycles) = (slowest.total(), slowest.times(vertices.next_multiple_of(target.workers))?);
        Ok(Self { name, unit: Unit::Worker, vertices, regions, figure, cycles })
    }
}

pub struct Tile {
    pub run: Run,
    /// `None` where there is no choice.
    pub variant: Option<Variant>,
    pub flops: Checked,
    pub bytes: Parts,
    pub caveats: Vec<Caveat>,
}

impl Tile {
    /// `tensors` has the bytes of each operand and result.
    pub fn new(
        run: Run,
        variant: Option<Variant>,
        flops: Checked,
        tensors: &[(&'static str, Checked)],
    ) -> Result<Self, Refusal> {
        Ok(Self { run, variant, flops, bytes: Parts::new(tensors.iter().copied())?, caveats: Vec::new() })
    }

    pub fn with(mut self, caveat: Option<Caveat>) -> Self {
        self.caveats.extend(caveat);
        self
    }

    /// Notes that the model's correction, if it makes one, has no assembly behind it.
    pub fn inferred_if(self, holds: bool, model: Model) -> Self {
        self.with((holds && model.corrects()).then_some(Caveat::INFERRED))
    }

    /// Notes a tile vertex that was forced past the size at which PopLibs stops using it.
    pub fn limited_to(self, limit: Option<u64>, elems: u64) -> Self {
        let is_past = self.run.unit == Unit::Tile && limit.is_some_and(|limit| elems > limit);
        self.with(
            is_past.then_some(Caveat::limit(
                "this vertex cannot take so many elements; use --variant auto, or more tiles",
            )),
        )
    }
}

/// The bytes of this many elements.
pub fn bytes_of(elems: u64, element: ElementType) -> Checked {
    Checked::new(elems) * element.bytes()
}

/// Only half and float have flops.
pub fn flops_of(elems: u64, element: ElementType, per_element: u64) -> Checked {
    Checked::new(elems) * per_element * element.is_floating()
}

/// Where the elements are.
#[derive(Debug, Clone, Copy)]
pub enum Extent<'a> {
    Spread { elems: u64, tiles: u64 },
    Regions(&'a [u64]),
}

pub struct Estimate {
    pub cost: Cost,
    /// The first on a tie, and its elements.
    pub slowest: (Tile, u64),
    /// Of the fullest tile.
    pub bytes: Parts,
    /// Of any tile.
    pub caveats: Vec<Caveat>,
}

pub fn layout(work: &dyn Elementwise, target: &Target, elems: u64, tiles: u64) -> Division {
    Division::over_tiles(elems, work.element(), tiles, work.grain(target))
}

pub fn estimate(
    work: &dyn Elementwise,
    target: &Target,
    extent: Extent<'_>,
    variant: Variant,
    model: Model,
) -> Result<Estimate, Refusal> {
    let own = estimate_as_laid_out(work, target, extent, variant, model)?;
    if let Extent::Spread { elems, tiles } = extent
        && variant == Variant::Auto
        && model.corrects()
        && let Some(rearranged) = work.with_idlers_put_to_work(target, elems, tiles)
    {
        let mut rival = estimate_as_laid_out(&*rearranged, target, extent, variant, model)?;
        if rival.cost.cycles()? < own.cost.cycles()? {
            let reason = "whole rows would leave most tiles or workers idle, so this is the cost with a whole second \
                          tensor. PopLibs' estimator is given whole rows";
            rival.caveats.push(Caveat::slip(model, reason));
            return Ok(rival);
        }
    }
    Ok(own)
}

fn estimate_as_laid_out(
    work: &dyn Elementwise,
    target: &Target,
    extent: Extent<'_>,
    variant: Variant,
    model: Model,
) -> Result<Estimate, Refusal> {
    if variant != Variant::Auto && !work.variants().contains(&variant) {
        let names = [Variant::Auto].iter().chain(work.variants()).map(|variant| variant.name());
        return Err(unsuited!(
            "--variant: there is no {} vertex for this request; use {}",
            variant.name(),
            alternatives(names)
        ));
    }
    let shares: Vec<(Share<'_>, u64)> = match extent {
        Extent::Spread { elems, tiles } => {
            layout(work, target, elems, tiles).classes().map(|class| (Share::Elems(class.elems), class.parts)).collect()
        }
        Extent::Regions(lengths) => vec![(Share::Regions(lengths), 1)],
    };
    let tiles = shares
        .iter()
        .map(|&(share, _)| Ok((work.on_tile(target, share, variant, model)?, share.elems())))
        .collect::<Result<Vec<_>, Refusal>>()?;
    let flops = tiles.iter().zip(&shares).map(|((tile, _), (_, count))| tile.flops * *count).sum::<Checked>().get()?;
    let bytes =
        tiles.iter().map(|(tile, _)| &tile.bytes).max_by_key(|bytes| bytes.total()).cloned().expect("there is a tile");
    let mut caveats = Vec::new();
    for caveat in tiles.iter().flat_map(|(tile, _)| &tile.caveats) {
        caveats.extend((!caveats.contains(caveat)).then_some(*caveat));
    }
    let slowest = first_largest(tiles.into_iter().map(Ok::<_, Refusal>), |(tile, _)| tile.run.cycles.total())?;
    let cost = Cost::of_one_step(
        slowest.0.run.cycles.total(),
        flops,
        bytes.total(),
        shares.iter().map(|(_, count)| count).sum(),
    );
    Ok(Estimate { cost, slowest, bytes, caveats })
}
