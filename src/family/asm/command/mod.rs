//! The command: from a request to a run, and from that to a record.

mod buffers;
mod files;
mod flags;
mod kernel;
mod profile;
mod view;

use buffers::Buffers;
use files::InputFiles;
use flags::*;
use kernel::{Kernel, Source, Trial};
use profile::Profile;

use super::formula::Formula;
use super::instructions::Kind;
use super::state::{Data, Sizes, State, state_in_comments};
use super::tile::{Conditions, Launch, Run};
use crate::error::{Result, invalid};
use crate::family::random::kernel::Seed;
use crate::family::random::read_seed;
use crate::ipu::{Target, WORKERS};
use crate::note::NoteCode;
use crate::ops::params::{data, input, target};
use crate::ops::{self, Arguments, Context, Names, Op, SearchRules, schemas_of};
use crate::param::Value;
use crate::report::metric::{self, Figures, Highlights};
use crate::report::{Record, columns};
use crate::words::{all_of, grouped};

pub static OP: Op = Op {
    name: "asm",
    about: "Assemble your own kernel, and run it on a model of a tile",
    examples: &[
        "histogram.S --n 4096",
        "histogram.S --n 100 --explain",
        "histogram.S --formula",
        "histogram.S --sweep n=64..4Ki:x2 --plot cycles.svg",
    ],
    positional: Some(&FILE),
    groups: || vec![&SOURCE, &RUN, &input::FROM_FILE, &input::FILE_OPTIONS, &FURTHER_FILES, &data::SEEDED, &TARGET],
    sizes: &[],
    types: &[],
    names: Names::of(&[]),
    columns: columns![
        file entry link include_dir define state n m k launch fp_control slot_limit formula buffer input tensor column
        decimal header no_header comments no_comments input_format input2 tensor2 column2 input3 tensor3 column3 seed
        seed_modifier target clock budget cycles counted_cycles seconds code_bytes tile_bytes detail.launch
        detail.supervisor_instructions detail.worker_slots detail.worker_stalls detail.busiest_worker
        detail.latency_slots detail.branch_slots detail.labels detail.lines detail.fault detail.formula detail.solved
    ],
    highlights: &Highlights {
        main: &[metric::CYCLES, metric::COUNTED_CYCLES, metric::TILE_BYTES],
        plotted: &[metric::CYCLES, metric::COUNTED_CYCLES],
    },
    search: SearchRules::SLOW,
    kernel: ops::Kernel::GivesTheCost,
    schemas: schemas_of::<Profile, Buffers>,
    evaluate,
};

fn read_sizes(arguments: &mut Arguments<'_>, input_elems: Option<u64>) -> Result<Sizes> {
    let n = arguments.count_or(&N, input_elems.unwrap_or(USUAL_N).min(MOST_SIZE));
    Ok(Sizes { n, m: arguments.count(&M)?, k: arguments.count(&K)? })
}

fn read_conditions(arguments: &mut Arguments<'_>, chip: &Target) -> Result<Conditions> {
    Ok(Conditions {
        launch: arguments.choice(&LAUNCH)?,
        seed: read_seed(arguments)?,
        fp_control: arguments.count(&FP_CONTROL)? as u32,
        most_repeats: chip.max_repeat,
        slot_limit: arguments.count(&SLOT_LIMIT)?,
    })
}

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let source = Source::open(arguments.path(&FILE)?, &context.inputs)?;
    let given_state = arguments.request.get(&STATE).and_then(Value::as_str);
    let state_text = given_state.map_or_else(|| state_in_comments(&source.text), String::from);
    let mut state = State::parse(&state_text)?;
    arguments.fill(&STATE, Value::Text(state_text.into()));
    let files = InputFiles::open(&mut arguments, context, &mut state)?;
    let sizes = read_sizes(&mut arguments, files.elems()[0])?;
    let chip = target::named_chip(&mut arguments)?;
    let target = Target { clock: arguments.count_or(&target::CLOCK, chip.clock), ..chip };
    let conditions = read_conditions(&mut arguments, &chip)?;
    let seeks_a_formula = arguments.switch(&FORMULA);
    if seeks_a_formula && files.elems() != [None; 3] {
        return Err(invalid!("{FORMULA} cannot be used with an input file, since it runs many sizes"));
    }
    let kernel = Kernel::read(&mut arguments, source, chip);
    let run_at = |sizes, seed| {
        let read_file = &|file, element| files.read(file, element);
        let data = Data { seed, level: context.engine.level, file_elems: files.elems(), read_file };
        kernel.run(&state, sizes, data, Conditions { seed, ..conditions })
    };

    let trial = run_at(sizes, conditions.seed)?;
    trial.program.files.0.iter().for_each(|file| context.inputs.remember(&file.path));
    let chosen =
        arguments.optional(&BUFFER).and_then(Value::as_str).map(|name| buffers::named(&trial.layout.buffers, name));
    let chosen = chosen.transpose()?;
    let formula = (seeks_a_formula && !context.is_a_trial).then(|| {
        Formula::find(sizes.n, |n, has_other_data| {
            let seed = Seed { value: conditions.seed.value.wrapping_add(has_other_data.into()), ..conditions.seed };
            run_at(Sizes { n, ..sizes }, seed).ok()?.run?.cycles
        })
    });

    let mut profile = Profile::new(&trial, context.explain);
    profile.formula = formula.clone().and_then(Result::ok);
    profile.has_its_state_in_the_source = given_state.is_none();
    let fault = profile.fault.as_ref().map(|fault| fault.sentence());
    let figures = figures(&trial, &profile, &target);
    let mut record = arguments.into_record(Some(target), &figures, profile)?;
    record.vertex = Some(trial.program.entry_label.to_string());
    if let Some(sentence) = fault {
        record.note(NoteCode::Fault, sentence);
    }
    add_notes(&mut record, &trial);
    files.add_notes(&mut record);
    if let Some(Err(broken)) = formula {
        record.note(NoteCode::NoFormula, broken.to_string());
    }

    let wants_the_values = context.output.is_some() || context.compare.is_some();
    match trial.run.as_ref().filter(|run| run.fault.is_none()) {
        None if wants_the_values => return Ok(record.required_to_run()),
        Some(_) if wants_the_values && record.has_note(NoteCode::TimingOnly) => {
            return Err(invalid!(
                "--output and --compare need values, and this kernel uses the matrix unit or $FP_STS, which are only timed"
            ));
        }
        Some(run) if !record.has_note(NoteCode::TimingOnly) && (wants_the_values || !context.costs_only) => {
            buffers::summarise(context, &mut record, &trial.layout.buffers, &run.memory);
            if wants_the_values {
                buffers::deliver(context, &mut record, &trial.layout.buffers, chosen, &run.memory)?;
            }
        }
        _ => {}
    }
    Ok(record)
}

fn figures(trial: &Trial, profile: &Profile, target: &Target) -> Figures {
    let cycles = trial.run.as_ref().and_then(|run| run.cycles);
    let most_issued = profile.worker_slots.into_iter().max().filter(|_| cycles.is_some());
    Figures::default()
        .with_cycles(cycles, target)
        .with_optional(metric::COUNTED_CYCLES, most_issued.map(|slots| slots * WORKERS as u64))
        .with(metric::CODE_BYTES, trial.program.code_bytes())
        .with(metric::TILE_BYTES, trial.layout.bytes.saturating_add(trial.program.data_bytes()))
}

/// The mnemonics of this kind that ran.
fn mnemonics_run(trial: &Trial, run: &Run, kind: Kind) -> Vec<&'static str> {
    let has_run = |index: usize| run.workers.iter().chain([&run.supervisor]).any(|counts| counts[index].issues > 0);
    let packets = trial.program.packets.iter().enumerate().filter(|&(index, _)| has_run(index));
    let rows = packets.flat_map(|(_, packet)| packet.instructions()).map(|instruction| instruction.row);
    let mut mnemonics: Vec<&str> = rows.filter(|row| row.kind == kind).map(|row| row.mnemonic).collect();
    mnemonics.sort_unstable();
    mnemonics.dedup();
    mnemonics
}

fn add_notes(record: &mut Record, trial: &Trial) {
    let Trial { program, layout, run } = trial;
    let Some(run) = run else {
        let room = program.map.interleaved - program.map.base;
        let message = match program.code.last().is_some_and(|area| area.addresses.end > program.map.interleaved) {
            true => format!("the code does not fit the {} bytes of region 0, so nothing ran", grouped(room)),
            false => "the data does not fit beside the code and the stacks, so nothing ran; use smaller sizes".into(),
        };
        return record.note(NoteCode::DoesNotFit, message);
    };
    if run.launch == Launch::Supervisor {
        record.note(NoteCode::Modelled, "the supervisor's timing is assumed, as the manual leaves it out".into());
    }
    let mut timed = mnemonics_run(trial, run, Kind::Timing);
    timed.extend(run.has_read_fp_status.then_some("$FP_STS"));
    if !timed.is_empty() {
        record.note(
            NoteCode::TimingOnly,
            format!("the values of {} are not modelled, so there is no output", all_of(timed)),
        );
    }
    let approximate = mnemonics_run(trial, run, Kind::Approximate);
    if !approximate.is_empty() {
        let message =
            format!("an IPU's {} may be up to 2.5 ulps from ours, or 16.5 for f16v2sigm", all_of(approximate));
        record.note(NoteCode::ApproximateResult, message);
    }
    if layout.is_packed {
        let message = "the buffers are too large to have elements of memory to themselves, which may cause a clash or a slower loop";
        record.note(NoteCode::PackedBuffers, message.into());
    }
}
