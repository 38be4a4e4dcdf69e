//! `model`: will it fit, on how many chips, and how fast?

mod advice;
mod asked;
mod choices;
mod conflicts;
mod defaults;
mod detail;
mod figures;
mod flags;
mod modules;
mod notes;
mod open;
mod poptorch;
mod rows;
mod search;
mod trust;
mod view;
mod ways;

use asked::Asked;
use detail::ModelDetail;
use flags::{CONFIG, DEPTH, GLOBAL_BATCH, POD};
use ways::Ways;

use std::rc::Rc;

use super::execution::Execution;
use super::lowered::Network;
use super::pipeline::{Fitting, Judge, Obstacle, Outcome, Workload, Workloads};
use super::reader::{Model, Reader};
use crate::error::{Result, invalid};
use crate::family::work::params;
use crate::family::work::price::Pricer;
use crate::ipu::ElementType;
use crate::ops::params::planning;
use crate::ops::{Arguments, Context, Kernel, Names, Op, Request, schemas_of};
use crate::param::Value;
use crate::report::metric::{self, Highlights};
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
        "config.json --seq 512 --half --lora 16 --weights streaming",
        "model.onnx --batch 8 --seq 50 --half --plot memory.svg",
    ],
    positional: Some(&CONFIG),
    groups: || {
        params::groups(&[
            &flags::OF_THE_PASS,
            &flags::OF_CHIPS,
            &flags::OF_TRAINING,
            &flags::OF_LARGE_MODELS,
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
        tensor_parallel slices weights streaming_memory weight_type lora resident_chips link_cycles all_reduce_bytes
        transfer_bytes streaming_memory_bytes detail.phase detail.ways peak_share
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
    /// The model with no layer split and no slices.
    whole: Rc<Model<Network>>,
    ways: Ways,
    fewest: Option<Fitting>,
    /// Why there is no way to fit, if there is none.
    no_way: Option<String>,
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
        let mut asked = Asked::read(arguments, &machine)?;
        let reader = open::open(arguments, context, &asked.execution)?;
        asked.suit(&*reader, arguments)?;
        Ok(Self { asked, machine, reader })
    }
}

/// The execution that the flags give, or the one that wins the pod.
fn settle(request: &Request, asked: &Asked<'_>, workloads: &Workloads<'_>) -> Result<Execution> {
    let model = workloads.built(&asked.execution.task)?;
    asked.check_layers(model.pass.layer_count())?;
    let Some(chips) = asked.pod else { return asked.with_micro_batches(asked.execution, &model.pass) };
    let budgets: Vec<_> = metric::ALL.iter().filter_map(|&metric| Some((metric, request.budget_on(metric)?))).collect();
    let needs_rows = figures::needs_rows(request);
    let judge: Judge<'_> = &|workload, candidate, outcome| {
        let rows = if needs_rows { rows::rows(workload, candidate).0 } else { Vec::new() };
        let whole = workloads.built(&candidate.task.unsplit())?;
        Ok(figures::judgement(&figures::figures(workload, &whole, candidate, outcome, &rows)?, &budgets))
    };
    let limits_latency = budgets.iter().any(|(metric, _)| figures::LATENCIES.contains(metric));
    asked.pod(chips, workloads.machine.target(), limits_latency, (!budgets.is_empty()).then_some(judge))?.choose(workloads)?.ok_or_else(|| {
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
    let execution = settle(&request, asked, workloads)?;
    choices::record(&execution, &mut arguments);

    let workload = workloads.priced(&execution)?;
    let outcome = workload.run_balanced(execution, asked.layers)?;
    let obstacle = Obstacle::of(&execution, machine.target(), workload.network(), &outcome.layers());
    let whole = workloads.built(&execution.task.unsplit())?;
    let mut run = Run {
        asked,
        workloads,
        workload,
        execution,
        outcome,
        obstacle,
        whole,
        ways: Ways::default(),
        fewest: None,
        no_way: None,
    };
    // A search has no use for the ways of a point that it only tries, unless it judges the point by them.
    if !context.is_a_trial
        || [metric::CHIPS, metric::RESIDENT_CHIPS].iter().any(|metric| request.budget_on(metric).is_some())
    {
        run.ways = Ways::find(&execution, asked, workloads)?;
        run.fewest = workloads.fewest_chips(execution, asked.open)?;
        if run.ways.sorted().is_empty() && !context.costs_only {
            run.no_way = run.why_there_is_no_way();
        }
    }

    let (rows, notes_of_rows) = rows::rows(&run.workload, &execution);
    let figures = figures::figures(&run.workload, &run.whole, &execution, &run.outcome, &rows)?
        .with_optional(metric::CHIPS, run.ways.fewest_chips(asked.execution.streams_weights()))
        .with_optional(metric::RESIDENT_CHIPS, run.ways.resident.as_ref().map(|way| way.chips));
    let mut detail = ModelDetail::new(&run, rows);
    detail.depth = request.get(&DEPTH).and_then(Value::as_count).unwrap_or(USUAL_DEPTH);
    detail.winning_flags = asked.pod.map(|_| asked.flags(&execution, &execution, run.workload.network()));
    if context.is_for_people {
        detail.precision_line = run.precision_line(&request);
    }
    if !context.costs_only {
        detail.remedies = run.remedies();
    }
    let notes = run.notes(&detail.operations, &detail.remedies, context);
    let mut record = arguments.into_record(Some(*machine.target()), &figures, detail)?;
    record
        .notes
        .extend(notes.into_iter().chain(run.workload.model.description.notes.iter().cloned()).chain(notes_of_rows));
    planning::note_large_proportion(context, &mut record, execution.memory_proportion);
    record.must_run = asked.pod.is_some();
    Ok(record)
}
