//! `model CONFIG`

use super::config::{Config, MOST_SIZE};
use super::operations::{KINDS, Pass};
use super::pricing::{self, Pricer};
use super::report::{ModelDetail, Row};
use crate::cost::{Checked, Overflow, call};
use crate::error::{Result, invalid};
use crate::family::matmul;
use crate::ipu::ElementType;
use crate::note::NoteCode;
use crate::ops::params::{data, planning};
use crate::ops::records::part_notes;
use crate::ops::{Arguments, Context, Group, Kernel, Names, Op, SearchRules, schemas_of};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::metric::{self, Figures, Highlights};
use crate::report::{Named, NoDetail, Record, columns};
use crate::words::{grouped, real};

const PASSES: &[&str] = &["inference", "training"];
const NOTES_OF_ROWS: [NoteCode; 4] =
    [NoteCode::DoesNotFit, NoteCode::KernelLimit, NoteCode::MemoryLimitRaised, NoteCode::PartialsIgnored];

static CONFIG: Param = Param::new(
    "config",
    ValueKind::Path,
    "CONFIG",
    parse::path,
    "The Hugging Face config.json of a BERT, RoBERTa, DistilBERT, ViT, GPT-2, Llama, Mistral or Qwen2",
);
static BATCH: Param =
    Param::count("batch", "N", 1..=MOST_SIZE, "Sequences or images at once").with_default(Value::count(1));
static SEQ: Param = Param::count("seq", "N", 2..=MOST_SIZE, "Tokens in a sequence; a ViT has its own");
static PASS: Param = Param::new(
    "pass",
    ValueKind::Word(PASSES),
    "PASS",
    |text| parse::word(text, PASSES),
    "Training adds dropout and the backward pass",
)
.with_default(Value::Word(PASSES[0]));
const GELUS: &[&str] = &["tanh", "exact"];
static GELU: Param = Param::new(
    "gelu",
    ValueKind::Word(GELUS),
    "FORM",
    |text| parse::word(text, GELUS),
    "How to cost an exact GELU; PopTorch runs the tanh form in its place",
)
.with_default(Value::Word(GELUS[0]));
static PARTIALS: Param =
    planning::partials_param().with_help("The type of every matmul's sums; half is much faster for half data");
static PROPORTION: Param = planning::proportion_param();
static OWN: Group = Group { heading: "Pass", params: &[&BATCH, &SEQ, &PASS, &PARTIALS, &PROPORTION, &GELU] };

pub static OP: Op = Op {
    name: "model",
    about: "A whole transformer, from its Hugging Face config.json",
    examples: &[
        "config.json --batch 16 --seq 128 --half",
        "config.json --seq 128 --half --pass training --plot shares.svg",
        "config.json --seq 128 --budget seconds=5ms --maximize batch",
    ],
    positional: Some(&CONFIG),
    groups: || pricing::groups(&OWN),
    types: ElementType::FLOATING,
    names: Names::of(&[]),
    highlights: &Highlights {
        main: &[metric::CYCLES, metric::SECONDS, metric::SAMPLES_PER_SECOND],
        plotted: &[metric::SECONDS, metric::SAMPLES_PER_SECOND],
    },
    kernel: Kernel::None,
    schemas: schemas_of::<ModelDetail, NoDetail>,
    sizes: &[],
    columns: columns![
        config batch seq pass partials memory_proportion type target tiles clock tile_memory model budget cycles
        move_cycles seconds samples_per_second tokens_per_second flops parameters weight_bytes chips detail.model_type
        detail.weights_fit detail.kinds detail.operations detail.solved gelu
    ],
    search: SearchRules::PLAIN,
    evaluate,
};

fn narrowed(count: u128) -> Result<u64, Overflow> {
    count.try_into().map_err(|_| Overflow)
}

fn read_seq(arguments: &mut Arguments<'_>, config: &Config) -> Result<u64> {
    if !config.takes_images() {
        return arguments.count(&SEQ);
    }
    let places =
        SEQ.parse(&config.places.to_string()).map_err(|problem| invalid!("the patches of an image: {problem}"))?;
    if arguments.request.given(&SEQ).is_some_and(|given| *given != places) {
        return Err(invalid!("--seq must be {places} for this ViT, one for each patch and one more; leave it out"));
    }
    arguments.fill(&SEQ, places);
    Ok(narrowed(config.places)?)
}

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let path = arguments.path(&CONFIG)?;

    let mut config = Config::read(path, &context.inputs.text(path)?)?;
    if arguments.word(&GELU)? == GELUS[0] && config.activation == "gelu-erf" {
        config.activation = "gelu";
    }
    let (batch, seq) = (arguments.count(&BATCH)?, read_seq(&mut arguments, &config)?);
    let is_training = arguments.word(&PASS)? == PASSES[1];
    let matmul_flags =
        format!("--partials {} --memory-proportion {}", arguments.word(&PARTIALS)?, real(arguments.real(&PROPORTION)?));
    let element =
        data::named_type(&arguments).unwrap_or(if config.is_half { ElementType::Half } else { ElementType::Float });
    arguments.fill(&data::TYPE, Value::Word(element.name()));
    let mut pricer = Pricer::read(&mut arguments, element)?;
    let Pricer { element, target, tiles, .. } = pricer;
    let pass = Pass { batch: batch.into(), seq: seq.into(), tiles: tiles.into(), is_training, matmul_flags };

    let (mut rows, mut parts, mut flops) = (Vec::new(), Vec::new(), Checked::new(0));
    for operation in pass.operations(&config) {
        let priced = pricer
            .price(&operation.command)
            .map_err(|error| error.at(format_args!("the operation {} ({})", operation.name, operation.command)))?;
        let move_cycles = match narrowed(operation.moved.div_ceil(pass.tiles))? {
            _ if tiles == 1 => 0,
            moved => pricer.move_cycles(moved)? + call::copy_cycles(moved)?,
        };
        let (count, request_cycles) = (narrowed(operation.count)?, priced.cycles);
        let cycles = ((Checked::new(request_cycles) + move_cycles) * count).get()?;
        if priced.record.op == matmul::OP.name {
            flops = flops + Checked::new(priced.record.count(metric::FLOPS.name).unwrap_or(0)) * count;
        }
        rows.push(Row {
            name: operation.name.clone(),
            kind: operation.kind,
            request: priced.request.clone(),
            count,
            request_cycles,
            move_cycles,
            cycles,
            share: 0.0,
        });
        parts.push((operation.name, priced));
    }
    let cycles = rows.iter().map(|row| Checked::new(row.cycles)).sum::<Checked>().get()?;
    for row in &mut rows {
        row.share = row.cycles as f64 / cycles as f64;
    }
    let (parameters, seconds) = (narrowed(config.parameters())?, cycles as f64 / target.clock as f64);
    let weight_bytes = (Checked::new(parameters) * element.bytes()).get()?;
    let chips = weight_bytes.div_ceil(tiles.saturating_mul(target.tile_memory));
    let figures = Figures::default()
        .with_cycles(Some(cycles), &target)
        .with(metric::MOVE_CYCLES, rows.iter().map(|row| row.count * row.move_cycles).sum::<u64>())
        .with(metric::SAMPLES_PER_SECOND, batch as f64 / seconds)
        .with(metric::TOKENS_PER_SECOND, (batch * seq) as f64 / seconds)
        .with(metric::FLOPS, flops.get()?)
        .with(metric::PARAMETERS, parameters)
        .with(metric::WEIGHT_BYTES, weight_bytes)
        .with(metric::CHIPS, chips);
    let kinds = KINDS.map(|kind| (kind, rows.iter().filter(|row| row.kind == kind).map(|row| row.cycles).sum()));
    let detail = ModelDetail {
        model_type: config.model_type,
        weights_fit: chips == 1,
        kinds: Named(kinds.into()),
        operations: rows,
    };
    let mut record = arguments.into_record(Some(target), &figures, detail)?;
    add_notes(&mut record, &config, &pass, chips);
    part_notes::pass_up_notes(
        &mut record,
        parts.iter().map(|(name, priced)| (name.as_str(), &priced.record)),
        |code| NOTES_OF_ROWS.contains(&code),
    );
    Ok(record)
}

fn add_notes(record: &mut Record, config: &Config, pass: &Pass, chips: u64) {
    let trust = if pass.is_training {
        "training figures are far too hopeful for a pipeline: published runs took 2 to 8 times as long"
    } else {
        "with half partials it is 6% to 11% slower than published inference runs of BERT and ViT"
    };
    record.note(NoteCode::Modelled, format!("this is our model of the base model alone, not PopLibs' figure; {trust}"));
    if chips > 1 {
        record.note(
            NoteCode::SeveralChips,
            format!(
                "the weights need at least {} chips; the cycles are still one chip's, as if it held them",
                grouped(chips)
            ),
        );
    }
    if !config.defaulted.is_empty() {
        record.note(
            NoteCode::ConfigDefaults,
            format!("the file lacks some sizes, which take Hugging Face's defaults: {}", config.defaulted.join(", ")),
        );
    }
    if config.places > 0 && pass.seq > config.usable_places() {
        record.note(
            NoteCode::SeqTooLong,
            format!("the model has embeddings for only {} positions", config.usable_places()),
        );
    }
}
