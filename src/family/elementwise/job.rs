//! The steps that the element-wise commands share: reading the size and the target, and making the record.

use super::operands::{self, QuarterFlags};
use super::report::{ElementwiseDetail, VariantCost};
use super::tile::{self, Elementwise, Extent, Variant};
use crate::cost::vertex::MOST_ELEMS_PER_TILE;
use crate::cost::{Caveat, Model};
use crate::error::{Result, invalid};
use crate::ipu::{ElementType, Target};
use crate::named::NamedEnum;
use crate::note::NoteCode;
use crate::number::Dtype;
use crate::ops::params::data::{self, Data, ELEMS, Suits};
use crate::ops::params::input::{self, INPUT};
use crate::ops::params::{model, target};
use crate::ops::records::estimated_vertex::Estimated;
use crate::ops::records::model_parts::ModelParts;
use crate::ops::records::{advice, counted_vertex, estimated_vertex};
use crate::ops::{Arguments, Context, Group, Op};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::Record;
use crate::words::grouped;

const MOST_REGIONS: usize = 65_535;

pub static IN_PLACE: Param = Param::switch("in_place", "The result replaces the first operand");
static REGIONS: Param = Param::new(
    "regions",
    ValueKind::List,
    "L1,L2,..",
    |text| parse::counts(text, 1..=MOST_REGIONS, 1..=MOST_ELEMS_PER_TILE),
    "In place of --elems: one worker vertex, over regions of these lengths",
);
/// Any one of these gives the size.
pub static SIZES: [&Param; 3] = [&ELEMS, &INPUT, &REGIONS];
static BY_REGIONS: Group = Group { heading: data::HEADING, params: &[&REGIONS] };

/// `words` are those that help shows.
pub const fn variant_param(words: &'static [&'static str]) -> Param {
    Param::new(
        "variant",
        ValueKind::Word(words),
        "VARIANT",
        |text| parse::word(text, Variant::NAMES),
        "Force a class of vertex; 1d uses a whole tile, and 2d one worker",
    )
    .with_default(Value::Word(Variant::Auto.name()))
    .pasted()
}

pub static VARIANT: Param = variant_param(&["auto", "1d", "2d"]);

/// What the element-wise commands have in common, for them to complete.
pub const COMMAND: Op = Op::template::<ElementwiseDetail>(|| groups(&[]), &estimated_vertex::HIGHLIGHTS);

pub fn groups(own: &[&'static Group]) -> Vec<&'static Group> {
    counted_vertex::groups(own, &[&data::SIZED, &BY_REGIONS, &input::FROM_FILE, &input::FILE_OPTIONS, &data::SEEDED])
}

/// A request's first operand, and where it lies.
pub struct Job<'a> {
    pub data: Data,
    /// That of `data`, which for a quarter has its format and scale.
    pub dtype: Dtype,
    pub regions: Option<&'a [u64]>,
    pub seed: u64,
    pub target: Target,
    pub tiles: u64,
}

impl<'a> Job<'a> {
    /// `suits` says whether the rest of the request can be met in an integer type, should the input have one.
    pub fn read(arguments: &mut Arguments<'a>, context: &Context, suits: Suits<'_>) -> Result<Self> {
        let quarter = QuarterFlags::OF_OPERAND;
        let (data, regions) = if arguments.exactly_one_of(&SIZES)?.key == REGIONS.key {
            input::refuse_file_options(arguments)?;
            let (element, lengths) = (data::element_type(arguments, None)?, arguments.counts(&REGIONS)?);
            (Data::of_shape(element, &[lengths.iter().sum()]), Some(lengths))
        } else {
            let request = arguments.request;
            let suits = |element| suits(element) && operands::further_files_fit(request, context, element);
            (Data::with_quarters(arguments, context, quarter.peek(arguments), &suits)?, None)
        };
        let dtype = quarter.dtype(arguments, data.element)?;
        let seed = operands::seed(arguments)?;
        let (target, tiles) = match regions {
            Some(_) => (target::read_one_tile(arguments, "--regions is one vertex on one tile")?, 1),
            None => target::read(arguments)?,
        };
        Ok(Self { data, dtype, regions, seed, target, tiles })
    }

    pub fn element(&self) -> ElementType {
        self.data.element
    }

    pub fn extent(&self) -> Extent<'a> {
        self.regions.map_or(Extent::Spread { elems: self.data.elems, tiles: self.tiles }, Extent::Regions)
    }

    /// The flag that gave the size.
    pub fn size_flag(&self) -> &'static Param {
        match (self.regions, &self.data.input) {
            (Some(_), _) => &REGIONS,
            (_, Some(_)) => &INPUT,
            _ => &ELEMS,
        }
    }

    fn check_size(&self, work: &dyn Elementwise) -> Result<()> {
        let most_on_a_tile = |tiles| tile::layout(work, &self.target, self.data.elems, tiles).largest();
        match (most_on_a_tile(self.tiles), self.regions) {
            (..=MOST_ELEMS_PER_TILE, _) => Ok(()),
            (elems, Some(_)) => Err(invalid!(
                "--regions: {} elements are out of range; a tile takes at most {}",
                grouped(elems),
                grouped(MOST_ELEMS_PER_TILE)
            )),
            (elems, None) => {
                let advice = advice::on_tiles(
                    &self.target,
                    self.tiles,
                    |tiles| most_on_a_tile(tiles) <= MOST_ELEMS_PER_TILE,
                    || None,
                );
                Err(advice::too_many_for_a_tile(self.size_flag(), elems, &advice))
            }
        }
    }

    /// The record of the work's cost.
    pub fn record(&self, mut arguments: Arguments<'_>, context: &Context, work: &dyn Elementwise) -> Result<Record> {
        let asked = arguments.op().param(VARIANT.key).map(|param| arguments.word(param)).transpose()?;
        let variant = asked.and_then(Variant::named).unwrap_or(Variant::Auto);
        self.check_size(work)?;
        let (target, extent) = (&self.target, self.extent());
        let model = model::read_uncounted(&mut arguments)?;
        let tile::Estimate { cost, slowest: (slowest, tile_elems), bytes, caveats } =
            tile::estimate(work, target, extent, variant, model)?;
        let by_poplibs = || tile::estimate(work, target, extent, variant, Model::Poplibs);
        let uncorrected = caveats.iter().any(Caveat::is_a_correction).then(by_poplibs).transpose()?;
        let own = &slowest.run.cycles;
        let poplibs = uncorrected.as_ref().map_or(own, |estimate| &estimate.slowest.0.run.cycles);
        let corrected = (own.total() != poplibs.total()).then(|| context.cycle_parts(own));
        let alternative = |&variant: &Variant| {
            let estimate = tile::estimate(work, target, extent, variant, model).ok()?;
            let kernel_limit = estimate.caveats.iter().any(|caveat| caveat.code == NoteCode::KernelLimit);
            Some(VariantCost { variant: variant.name(), cycles: estimate.cost.cycles().ok()?, kernel_limit })
        };
        let detail = ElementwiseDetail {
            elems: self.data.elems,
            tile_elems,
            variant: slowest.variant.map(Variant::name),
            unit: slowest.run.unit,
            vertices: slowest.run.vertices,
            vertex_cycles: slowest.run.figure,
            parts: ModelParts { poplibs: context.cycle_parts(poplibs), counted: None, corrected },
            variants: work.variants().iter().filter(|_| context.explain).filter_map(alternative).collect(),
            memory: context.byte_parts(&bytes),
        };
        let estimated =
            Estimated { cost: &cost, poplibs_cycles: poplibs.total(), vertex: &slowest.run.name, caveats: &caveats };
        let mut record = estimated_vertex::record(arguments, context, target, estimated, detail)?;
        advice::note_fit(context, &mut record, cost.tile_bytes, target, || {
            let on_tiles =
                |tiles| tile::estimate(work, target, Extent::Spread { elems: self.data.elems, tiles }, variant, model);
            match self.regions {
                Some(_) => "use fewer or shorter regions".into(),
                None => advice::on_tiles(
                    target,
                    self.tiles,
                    |tiles| on_tiles(tiles).is_ok_and(|estimate| estimate.cost.tile_bytes <= target.tile_memory),
                    || on_tiles(target.tiles).ok()?.cost.cycles().ok(),
                ),
            }
        });
        Ok(record)
    }
}
