//! `model`: will it fit, on how many chips, and how fast?

mod advice;
mod asked;
mod defaults;
mod detail;
mod flags;
mod open;
mod rows;
mod search;
mod view;

use asked::Asked;
use detail::ModelDetail;
use flags::{BATCH, CONFIG, GLOBAL_BATCH, PARTIALS, POD};

use super::params;
use super::pipeline::{Fewest, Optimizer, Outcome, Settings, Workload};
use super::price::Pricer;
use super::reader::{Reader, Task};
use crate::cost::{Checked, Overflow};
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::ops::params::{data, planning};
use crate::ops::{Arguments, Context, Kernel, Names, Op, schemas_of};
use crate::report::metric::{self, Figures, Highlights};
use crate::report::{NoDetail, Record, columns};

pub static OP: Op = Op {
    name: "model",
    about: "Whether a whole model fits, on how many chips, and how fast",
    examples: &[
        "config.json --batch 16 --seq 128 --half",
        "config.json --seq 128 --half --optimizer adam --pipeline 4",
        "config.json --seq 128 --half --partials half --pod 4",
        "config.json --seq 128 --budget seconds=5ms --maximize batch",
        "model.onnx --batch 8 --seq 50 --half --plot memory.svg",
    ],
    positional: Some(&CONFIG),
    groups: || {
        params::groups(&[
            &flags::OF_THE_PASS,
            &flags::OF_CHIPS,
            &flags::OF_TRAINING,
            &flags::OF_A_CONFIG,
            &flags::OF_A_GRAPH,
        ])
    },
    types: ElementType::FLOATING,
    names: Names::of(&[]),
    highlights: &Highlights {
        main: &[metric::SECONDS, metric::SAMPLES_PER_SECOND, metric::TILE_BYTES, metric::CHIPS],
        plotted: &[metric::SAMPLES_PER_SECOND, metric::SECONDS, metric::TILE_BYTES],
    },
    kernel: Kernel::None,
    schemas: schemas_of::<ModelDetail, NoDetail>,
    sizes: &[],
    columns: columns![
        config batch seq pass partials memory_proportion type target tiles clock tile_memory model budget cycles
        move_cycles seconds samples_per_second tokens_per_second flops parameters weight_bytes chips detail.model_type
        detail.weights_fit detail.kinds detail.operations detail.solved gelu decoder_seq set head generate pipeline
        layers replicas micro_batches optimizer recompute state shard_state state_bytes tile_bytes chips_used samples
        beat_cycles update_cycles latency_cycles latency_seconds token_cycles token_seconds cache_bytes detail.verdict
        detail.fits detail.head detail.base_parameters detail.active_parameters detail.wrapper detail.left_out
        detail.inputs detail.layers detail.fewest detail.pipeline detail.steps dim shape stop_at free
    ],
    search: search::RULES,
    evaluate,
};

/// A model as it is run, with all that was worked out about that.
struct Run<'a> {
    opened: &'a Opened<'a>,
    workload: &'a Workload<'a>,
    batch: u64,
    settings: Settings,
    outcome: Outcome,
    fewest: Option<Fewest>,
}

impl Run<'_> {
    fn figures(&self, move_cycles: u64) -> Result<Figures, Overflow> {
        let Self { workload, settings, outcome, .. } = self;
        let target = workload.pricer.target();
        let seconds = |cycles: u64| cycles as f64 / target.clock as f64;
        let rate = |things: f64| (outcome.cycles > 0).then(|| things / seconds(outcome.cycles));
        let passes = settings.micro_batches * settings.replicas;
        let samples = self.batch * passes;
        let tokens = workload.built.description.tokens_per_sample.map(|tokens| tokens as f64 * samples as f64);
        let later_token = workload.built.later_token.as_ref();
        let later_flops =
            later_token.zip(settings.generate).map_or(0, |(token, tokens)| token.flops * u128::from(tokens - 1));
        // A long step's flops can pass 64 bits, which need not cost the user the rest of the answer.
        let flops = (workload.network().flops + later_flops)
            .checked_mul(passes.into())
            .and_then(|flops| u64::try_from(flops).ok());
        let bytes = |elems: u64| (Checked::new(elems) * workload.pricer.element.bytes()).get();
        let parameters = workload.network().sum_of_weights(|weight| weight.elems);
        let cache =
            later_token.iter().flat_map(|token| &token.blocks).map(|block| block.cache_elems * block.count).sum();
        Ok(Figures::default()
            .with_cycles(Some(outcome.cycles), target)
            .with(metric::MOVE_CYCLES, move_cycles)
            .with_optional(metric::SAMPLES_PER_SECOND, rate(samples as f64))
            .with_optional(metric::TOKENS_PER_SECOND, tokens.and_then(rate))
            .with_optional(metric::FLOPS, flops)
            .with(metric::PARAMETERS, parameters)
            .with(metric::WEIGHT_BYTES, bytes(parameters)?)
            .with_optional(metric::CHIPS, self.fewest.as_ref().map(|fewest| fewest.layers.len() as u64))
            .with(metric::TILE_BYTES, outcome.tile_bytes())
            .with(metric::CHIPS_USED, settings.chips * settings.replicas)
            .with(metric::SAMPLES, samples)
            .with_optional(metric::BEAT_CYCLES, outcome.beat_cycles)
            .with(metric::UPDATE_CYCLES, outcome.update_cycles)
            .with_optional(metric::LATENCY_CYCLES, outcome.latency_cycles)
            .with_optional(metric::LATENCY_SECONDS, outcome.latency_cycles.map(seconds))
            .with_optional(metric::TOKEN_CYCLES, outcome.token_cycles)
            .with_optional(metric::TOKEN_SECONDS, outcome.token_cycles.map(seconds))
            .with(metric::CACHE_BYTES, bytes(cache)?))
    }
}

/// The batch, the memory proportion and the settings: the flags' own, or those that win the pod.
fn settle(asked: &Asked<'_>, reader: &dyn Reader, pricer: Pricer, context: &Context) -> Result<(u64, f64, Settings)> {
    let batch = asked.batch.unwrap_or(reader.least_batch());
    let Some(chips) = asked.pod else {
        return Ok((batch, asked.proportion_or_default(), asked.settings(batch, pricer.element)?));
    };
    if asked.layers.is_some() {
        asked.check_layers(reader.build(batch)?.network.layer_count())?;
    }
    let winner = asked.pod(chips, pricer.element)?.choose(reader, pricer, &context.engine)?.ok_or_else(|| {
        invalid!(
            "{POD} has no candidate: a step needs a micro-batch for each stage of each replica, and there can be at most \
             4,096 replicas and 2^24 micro-batches; change {GLOBAL_BATCH}, --batch or --pipeline"
        )
    })?;
    Ok((winner.batch, winner.proportion, winner.settings))
}

/// A request's flags, with its file open.
struct Opened<'a> {
    asked: Asked<'a>,
    task: Task,
    pricer: Pricer,
    reader: Box<dyn Reader>,
}

impl<'a> Opened<'a> {
    fn read(arguments: &mut Arguments<'a>, context: &Context) -> Result<Self> {
        let mut asked = Asked::read(arguments)?;
        let mut pricer = params::read_pricer(arguments)?;
        let task = asked.task(arguments, pricer.tiles())?;
        let reader = open::open(arguments, context, task)?;
        if let Some(only) = reader.only_batch() {
            if arguments.is_given(&BATCH) && asked.batch != Some(only) {
                return Err(invalid!("{BATCH} contradicts --dim, which makes the batch {only}; leave one of them out"));
            }
            asked.batch = Some(only);
        }
        pricer.element = arguments.element_or(&data::TYPE, reader.element());
        if !pricer.element.is_floating() {
            return Err(invalid!("--type: model has no {} variant; use half or float", pricer.element));
        }
        pricer.options.partials = arguments.element(&PARTIALS)?;
        Ok(Self { asked, task, pricer, reader })
    }
}

fn evaluate(arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let request = defaults::without_useless_defaults(arguments.request);
    let mut arguments = Arguments::new(&request);
    let opened = Opened::read(&mut arguments, context)?;
    let Opened { asked, task, pricer, reader } = &opened;

    let (batch, proportion, mut settings) = settle(asked, &**reader, *pricer, context)?;
    let built = reader.build(batch)?;
    asked.check_layers(built.network.layer_count())?;
    let has_optimizer = settings.optimizer != Optimizer::None;
    let workload = Workload::new(&built, pricer.with_proportion(proportion), has_optimizer, &context.engine)?;
    if asked.micro_batches.or(asked.global_batch).or(settings.generate).is_none() {
        settings.micro_batches = settings.micro_batches.max(workload.stages(settings.chips));
    }
    asked.fill(&mut arguments, batch, proportion, built.description.head, &settings);
    let layers = asked.layers.map_or_else(|| workload.balanced_split(settings), Vec::from);
    let needs_chips = !context.is_a_trial || request.budget_on(metric::CHIPS).is_some();
    let run = Run {
        opened: &opened,
        workload: &workload,
        batch,
        settings,
        outcome: workload.run(settings, &layers)?,
        fewest: if needs_chips { workload.fewest_chips(settings, &context.engine)? } else { None },
    };

    let (rows, notes_of_rows) = rows::rows(&workload, settings.recompute);
    let figures = run.figures(rows.iter().map(|row| row.count * row.move_cycles).sum())?;
    let mut detail = ModelDetail::new(&run, rows, *task);
    detail.winning_flags = asked.pod.map(|_| run.winning_flags());
    if !context.costs_only {
        detail.remedy = run.remedy(context);
    }
    if context.is_for_people {
        detail.faster_types = run.faster_types(&request, context);
    }
    let notes = run.notes(detail.remedy.as_ref(), context);
    let mut record = arguments.into_record(Some(*pricer.target()), &figures, detail)?;
    record.notes.extend(notes.into_iter().chain(built.description.notes.iter().cloned()).chain(notes_of_rows));
    planning::note_large_proportion(context, &mut record, proportion);
    record.must_run = asked.pod.is_some();
    Ok(record)
}
