//! What the commands that cost stages of vertices on one tile share: their flags, and their record.

use schemars::JsonSchema;
use serde::Serialize;

use crate::cost::stage::Staged;
use crate::cost::{Caveat, Model, Step};
use crate::error::{Result, invalid};
use crate::ipu::Target;
use crate::ops::params::{data, input, model, target};
use crate::ops::records::estimated_vertex::Estimated;
use crate::ops::records::model_parts::ModelParts;
use crate::ops::records::{advice, counted_vertex, estimated_vertex};
use crate::ops::{Arguments, Context, Group, Op};
use crate::param::{Param, Value, ValueKind};
use crate::report::document::Document;
use crate::report::view::shares::{byte_shares, cycle_shares};
use crate::report::{BytePart, CyclePart, Detail, Record, metric};
use crate::words::grouped;

pub const AUTO: &str = "auto";
const WIDEST_DATA_PATH_BITS: u64 = 256;

pub static INDEX_TYPE: Param =
    data::type_param("index_type", "The type of an index: uint or int").with_default(Value::Word("uint"));
pub static TO: Param = data::type_param("to", "The type of the result [default: --type]");

static TYPED: Group = Group { heading: data::HEADING, params: &[&data::TYPE] };
static SEEDED: Group = Group { heading: data::HEADING, params: &[&data::SEED] };

/// For the commands to complete.
pub const COMMAND: Op = Op::template::<StagedDetail>(|| groups(&[]), &estimated_vertex::HIGHLIGHTS);

pub fn groups(own: &[&'static Group]) -> Vec<&'static Group> {
    counted_vertex::groups(own, &[&TYPED, &input::FROM_FILE, &input::FILE_OPTIONS, &SEEDED])
}

/// `words` start with `auto`, and `parse` takes them.
pub const fn variant_param(words: &'static [&'static str], parse: crate::param::Parser) -> Param {
    let help = "One vertex of this class does all the work; auto chooses and shares it as PopLibs does";
    Param::new("variant", ValueKind::Word(words), "VARIANT", parse, help).with_default(Value::Word(AUTO))
}

/// Refuses a data path that the formulas do not hold for.
pub fn check_data_path(target: &Target) -> Result<()> {
    let bits = target.data_path_width;
    if bits.is_power_of_two() && bits <= WIDEST_DATA_PATH_BITS {
        return Ok(());
    }
    Err(invalid!("--data-path-width: {bits} is out of range here; use 32, 64, 128 or 256"))
}

pub fn read_target(arguments: &mut Arguments<'_>) -> Result<Target> {
    let reason = match arguments.op().param(crate::ops::records::whole_call::WHOLE.key) {
        Some(_) => "add --whole to cost a call over many",
        None => "this command costs one tile's share",
    };
    let target = target::read_one_tile(arguments, reason)?;
    check_data_path(&target).map(|()| target)
}

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct StagedDetail {
    /// They sum to `cycles`.
    pub steps: Vec<Step>,
    /// For `reduce`: the cycles by the model `auto`, whichever was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repaired_cycles: Option<u64>,
    /// With `--explain`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<StageDetail>,
    /// With `--explain`. They sum to `tile_bytes`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub memory: Vec<BytePart>,
    /// Over all the stages. A whole call has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parts: Option<ModelParts>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct StageDetail {
    /// The slowest.
    vertex: String,
    vertices: u64,
    /// In tile cycles.
    parts: Vec<CyclePart>,
}

/// `estimate` gives the stages by a model.
pub fn record(
    arguments: Arguments<'_>,
    context: &Context,
    target: &Target,
    estimate: impl Fn(Model) -> Result<Staged>,
) -> Result<Record> {
    record_with_repair(arguments, context, target, estimate, None)
}

/// The parts of all the stages, with those of one name added up.
fn summed_parts(context: &Context, staged: &Staged) -> Vec<CyclePart> {
    let mut sums: Vec<CyclePart> = Vec::new();
    for part in staged.stages.iter().flat_map(|stage| context.cycle_parts(&stage.cycles)) {
        match sums.iter_mut().find(|sum| sum.name == part.name) {
            Some(sum) => sum.cycles += part.cycles,
            None => sums.push(part),
        }
    }
    sums
}

pub fn record_with_repair(
    mut arguments: Arguments<'_>,
    context: &Context,
    target: &Target,
    estimate: impl Fn(Model) -> Result<Staged>,
    repaired_cycles: Option<u64>,
) -> Result<Record> {
    let staged = estimate(model::read_uncounted(&mut arguments)?)?;
    let uncorrected =
        staged.caveats.iter().any(Caveat::is_a_correction).then(|| estimate(Model::Poplibs)).transpose()?;
    let poplibs = uncorrected.as_ref().unwrap_or(&staged);
    let cost = staged.cost()?;
    let poplibs_cycles = poplibs.cost()?.cycles()?;
    let stages = staged.stages.iter().filter(|_| context.explain).map(|stage| StageDetail {
        vertex: stage.slowest.to_string(),
        vertices: stage.vertices,
        parts: context.cycle_parts(&stage.cycles),
    });
    let corrected = (cost.cycles()? != poplibs_cycles).then(|| summed_parts(context, &staged));
    let detail = StagedDetail {
        steps: cost.steps.to_vec(),
        repaired_cycles,
        stages: stages.collect(),
        memory: context.byte_parts(&staged.bytes),
        parts: Some(ModelParts { poplibs: summed_parts(context, poplibs), counted: None, corrected }),
    };
    let estimated =
        Estimated { cost: &cost, poplibs_cycles, vertex: &staged.stages[0].slowest, caveats: &staged.caveats };
    let mut record = estimated_vertex::record(arguments, context, target, estimated, detail)?;
    advice::note_fit(context, &mut record, cost.tile_bytes, target, || "give the sizes of one tile's share".into());
    Ok(record)
}

impl Detail for StagedDetail {
    fn title(&self, record: &Record) -> Option<String> {
        record.vertex.is_none().then(|| "A whole reduction".into())
    }

    fn meaning(&self, name: &str, record: &Record) -> Option<String> {
        let repaired = self.repaired_cycles.filter(|&cycles| Some(cycles) != record.count(name));
        let repaired = repaired.filter(|_| name == metric::CYCLES.name)?;
        Some(format!("tile cycles; {} as corrected", grouped(repaired)))
    }

    fn steps(&self) -> &[Step] {
        &self.steps
    }

    fn summarise(&self, document: &mut Document, record: &Record) {
        match (self.steps[0].kind, record.columns.place_of(metric::SYNC_CYCLES.name).is_some()) {
            (Some(_), _) => {}
            (None, true) => document.text("One tile's work. --whole costs a call over many, with sync and exchange."),
            (None, false) => document.text("One tile's work, without exchange. tile_bytes counts only the tensors."),
        }
    }

    fn explain(&self, document: &mut Document, _: &Record) {
        for (step, stage) in self.steps.iter().zip(&self.stages) {
            let vertices =
                if stage.vertices == 1 { "one vertex".into() } else { format!("{} vertices", stage.vertices) };
            cycle_shares(document, &format!("Cycles of {}, with {vertices}", step.name), &stage.parts);
            if self.stages.len() > 1 {
                document.text(format!("The slowest is {}", stage.vertex));
            }
        }
        if let Some(parts) = self.parts.as_ref().filter(|parts| parts.corrected.is_some()) {
            cycle_shares(document, "Cycles by the poplibs model, before the correction", &parts.poplibs);
        }
        byte_shares(document, "Bytes of tensors on the fullest tile", &self.memory);
    }
}
