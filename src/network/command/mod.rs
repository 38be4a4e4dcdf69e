//! `model`: will it fit, on how many chips, and how fast?

mod advice;
mod asked;
mod choices;
mod defaults;
mod detail;
mod flags;
mod modules;
mod notes;
mod open;
mod poptorch;
mod rows;
mod search;
mod trust;
mod view;

use asked::Asked;
use detail::ModelDetail;
use flags::{CONFIG, DEPTH, GLOBAL_BATCH, POD};
use rows::Row;

use std::rc::Rc;

use super::execution::Execution;
use super::forward::Weight;
use super::pipeline::{Fewest, Obstacle, Outcome, Workload, Workloads};
use super::reader::Reader;
use crate::cost::{Checked, Overflow};
use crate::error::{Result, invalid};
use crate::family::work::params;
use crate::family::work::price::Pricer;
use crate::ipu::ElementType;
use crate::ops::params::planning;
use crate::ops::{Arguments, Context, Kernel, Names, Op, schemas_of};
use crate::param::Value;
use crate::report::metric::{self, Figures, Highlights};
use crate::report::{NoDetail, Record, columns};

const USUAL_DEPTH: u64 = 2;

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
            &flags::OF_THE_HOST,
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
        value freeze batch_norm depth detail.trained_parameters detail.modules
        gradient_type masked_share kernels host host_seconds loader_rate chips_reserved launch_cycles layout_cycles
        stream_cycles input_bytes host_cycles samples_per_second_low samples_per_second_high detail.poptorch
    ],
    search: search::RULES,
    evaluate,
};

/// A model as it is run, with all that was worked out about that.
struct Run<'a> {
    asked: &'a Asked<'a>,
    workloads: &'a Workloads<'a>,
    workload: Rc<Workload>,
    execution: Execution,
    outcome: Outcome,
    obstacle: Option<Obstacle>,
    fewest: Option<Fewest>,
}

impl Run<'_> {
    fn figures(&self, rows: &[Row]) -> Result<Figures, Overflow> {
        let Self { workload, execution, outcome, .. } = self;
        let network = workload.network();
        let target = workload.pricer().target();
        let seconds = |cycles: u64| cycles as f64 / target.clock as f64;
        let rate = |things: f64| (outcome.cycles > 0).then(|| things / seconds(outcome.cycles));
        let samples = execution.samples();
        let tokens = workload.model.description.tokens_per_sample.map(|tokens| tokens as f64 * samples as f64);
        let later_token = workload.model.later_token.as_ref();
        let later_flops =
            later_token.zip(execution.task.generate).map_or(0, |(token, tokens)| token.flops * u128::from(tokens - 1));
        let passes = execution.micro_batches * execution.replicas;
        // A long step's flops can pass 64 bits, which need not cost the user the rest of the answer.
        let flops =
            (network.flops + later_flops).checked_mul(passes.into()).and_then(|flops| u64::try_from(flops).ok());
        let blocks = later_token.iter().flat_map(|token| &token.blocks);
        let cache_bytes: Checked = blocks.map(|block| Checked::new(block.footprint.cache_bytes) * block.count).sum();
        let over_rows = |cycles: fn(&Row) -> u64| rows.iter().map(|row| row.count * cycles(row)).sum::<u64>();
        let [low_rate, high_rate] =
            self.likely_cycles().map(|cycles| (cycles > 0.0).then(|| samples as f64 * target.clock as f64 / cycles));
        let timing = &outcome.timing;
        Ok(Figures::default()
            .with_cycles(Some(outcome.cycles), target)
            .with(metric::MOVE_CYCLES, over_rows(|row| row.move_cycles))
            .with_optional(metric::SAMPLES_PER_SECOND, rate(samples as f64))
            .with_optional(metric::TOKENS_PER_SECOND, tokens.and_then(rate))
            .with_optional(metric::FLOPS, flops)
            .with(metric::PARAMETERS, network.sum_of_weights(Weight::parameters))
            .with(metric::WEIGHT_BYTES, network.parameter_bytes())
            .with_optional(metric::CHIPS, self.fewest.as_ref().map(|fewest| fewest.layers.len() as u64))
            .with(metric::TILE_BYTES, outcome.tile_bytes())
            .with(metric::CHIPS_USED, execution.chips_used())
            .with(metric::SAMPLES, samples)
            .with_optional(metric::BEAT_CYCLES, timing.beat_cycles)
            .with(metric::UPDATE_CYCLES, timing.update_cycles)
            .with_optional(metric::LATENCY_CYCLES, timing.latency_cycles)
            .with_optional(metric::LATENCY_SECONDS, timing.latency_cycles.map(seconds))
            .with_optional(metric::TOKEN_CYCLES, timing.token_cycles)
            .with_optional(metric::TOKEN_SECONDS, timing.token_cycles.map(seconds))
            .with(metric::CACHE_BYTES, cache_bytes.get()?)
            .with(metric::CHIPS_RESERVED, execution.chips_used().next_power_of_two())
            .with(metric::LAUNCH_CYCLES, over_rows(|row| row.launch_cycles))
            .with(metric::LAYOUT_CYCLES, over_rows(|row| row.layout_cycles))
            .with(metric::STREAM_CYCLES, outcome.stream_cycles)
            .with(metric::INPUT_BYTES, workload.input_bytes(execution))
            .with(metric::HOST_CYCLES, outcome.host_cycles)
            .with_optional(metric::LOW_RATE, low_rate)
            .with_optional(metric::HIGH_RATE, high_rate))
    }
}

/// A request's flags, with its file open.
struct Opened<'a> {
    asked: Asked<'a>,
    machine: Pricer,
    reader: Box<dyn Reader>,
}

impl<'a> Opened<'a> {
    fn read(arguments: &mut Arguments<'a>, context: &Context) -> Result<Self> {
        let machine = params::read_pricer(arguments)?;
        let mut asked = Asked::read(arguments, machine.tiles())?;
        let reader = open::open(arguments, context, &asked.execution)?;
        asked.suit(&*reader, arguments)?;
        Ok(Self { asked, machine, reader })
    }
}

/// The execution that the flags give, or the one that wins the pod.
fn settle(asked: &Asked<'_>, workloads: &Workloads<'_>) -> Result<Execution> {
    let model = workloads.built(&asked.execution.task)?;
    asked.check_layers(model.pass.layer_count())?;
    let Some(chips) = asked.pod else { return asked.with_micro_batches(asked.execution, &model.pass) };
    asked.pod(chips, workloads.machine.target())?.choose(workloads)?.ok_or_else(|| {
        invalid!(
            "{POD} has no candidate: a step needs a micro-batch for each stage of each replica, and there can be at most \
             4,096 replicas and 2^24 micro-batches; change {GLOBAL_BATCH}, --batch or --pipeline"
        )
    })
}

fn evaluate(arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let request = defaults::settled(arguments.request, context);
    let mut arguments = Arguments::new(&request);
    let Opened { asked, machine, reader } = &Opened::read(&mut arguments, context)?;
    let workloads = &Workloads::new(&**reader, *machine, &context.engine);
    let execution = settle(asked, workloads)?;
    choices::record(&execution, &mut arguments);

    let workload = workloads.priced(&execution)?;
    let outcome = workload.run_balanced(execution, asked.layers)?;
    let needs_chips = !context.is_a_trial || request.budget_on(metric::CHIPS).is_some();
    let fewest = if needs_chips { workloads.fewest_chips(execution, asked.open)? } else { None };
    let obstacle = Obstacle::of(&execution, machine.target(), workload.network(), &outcome.layers());
    let run = Run { asked, workloads, workload, execution, outcome, obstacle, fewest };

    let (rows, notes_of_rows) = rows::rows(&run.workload, &execution);
    let figures = run.figures(&rows)?;
    let mut detail = ModelDetail::new(&run, rows);
    detail.depth = request.get(&DEPTH).and_then(Value::as_count).unwrap_or(USUAL_DEPTH);
    detail.winning_flags = asked.pod.map(|_| asked.flags(&execution, &execution, run.workload.network()));
    if context.is_for_people {
        detail.precision_line = run.precision_line(&request);
    }
    if !context.costs_only {
        detail.remedy = run.remedy();
    }
    let notes = run.notes(&detail.operations, detail.remedy.as_ref(), context);
    let mut record = arguments.into_record(Some(*machine.target()), &figures, detail)?;
    record
        .notes
        .extend(notes.into_iter().chain(run.workload.model.description.notes.iter().cloned()).chain(notes_of_rows));
    planning::note_large_proportion(context, &mut record, execution.memory_proportion);
    record.must_run = asked.pod.is_some();
    Ok(record)
}
