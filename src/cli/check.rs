//! `check`: the cost gate.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, ValueHint, value_parser};

use super::{Console, Format, flags, interrupt, options};
use crate::data::{self, AtomicFile, name_of};
use crate::error::{Error, Result, invalid};
use crate::gate::baseline::Baseline;
use crate::gate::cases::{Case, CaseFile, DEFAULT_FILE};
use crate::gate::report::Report;
use crate::gate::{self, AllowedChange, Verdict, baseline, cases};
use crate::note::{Note, NoteCode};
use crate::ops::{Context, Request};
use crate::words::{counted, quoted, shell_word};

const FILE: &str = "file";
const USUAL_BASELINE: &str = "ipucost.baseline.json";
const BASELINE: &str = "baseline";
const NO_BASELINE: &str = "no-baseline";
const SAVE_BASELINE: &str = "save-baseline";
const TOLERANCE: &str = "tolerance";

const FIRST_CASE: &str = r#"  [[case]]
  name = "gradient histogram"
  op = "histogram"
  type = "half"
  elems = "4Ki"
  budget = { cycles = 50_000 }"#;

fn after_help() -> String {
    format!(
        "A case has a name, an op, that command's long flags, and perhaps a budget.
The baseline is {USUAL_BASELINE} beside the cases, if there is one.
A line such as baseline = \"FILE\" at the top names another.
A case's gate = [\"METRIC\", ..] names the metrics that the baseline holds it to.
A budget under [total] holds the sum of the cases, each times its repeat.
  [defaults]
  target = \"bow\"

{FIRST_CASE}

Examples:
  ipucost check --save-baseline
  ipucost check --tolerance 2%"
    )
}

pub fn command(command: Command) -> Command {
    let file = Arg::new(FILE).value_name("FILE").value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath);
    let baseline = [
        flags::file(BASELINE, "Fail if a cost is worse than this file's, or a case has come or gone"),
        flags::switch(NO_BASELINE, "Hold the cases to their budgets only").conflicts_with_all([
            BASELINE,
            SAVE_BASELINE,
            TOLERANCE,
        ]),
        flags::file(
            SAVE_BASELINE,
            "Write the costs to the baseline or to this file, to keep in git; - is standard output",
        )
        .num_args(0..=1)
        .conflicts_with(BASELINE),
        flags::valued(TOLERANCE, "PERCENT%", "How much worse a cost may get [default: 0%]")
            .value_parser(AllowedChange::parse)
            .allow_hyphen_values(true)
            .conflicts_with(SAVE_BASELINE),
    ];
    command
        .arg(file.default_value(DEFAULT_FILE).help("The cases"))
        .args(baseline.map(|arg| arg.help_heading("Baseline")))
        .arg(flags::explain().help("Add what lies behind each cost to the JSON"))
        .args(flags::running())
        .args(flags::format(&["table", "json", "csv", "markdown", "junit", "github"]))
        .after_help(after_help())
}

/// A path as one word of a shell command, which must not look like a flag.
fn path_word(path: &Path) -> String {
    let path = path.to_string_lossy();
    shell_word(&if path.starts_with('-') && path != data::STDIN { format!("./{path}") } else { path.into() })
}

fn save_command(cases: &Path, baseline: &Path) -> String {
    let cases = if cases == Path::new(DEFAULT_FILE) { String::new() } else { path_word(cases) + " " };
    format!("ipucost check {cases}--{SAVE_BASELINE} {}", path_word(baseline))
}

fn read_baseline(cases: &Path, path: &Path) -> Result<Baseline> {
    if !path.exists() && path != Path::new(data::STDIN) {
        let command = save_command(cases, path);
        return Err(Error::file(name_of(path), format_args!("there is no such baseline; make one with: {command}")));
    }
    baseline::read(path)
}

/// With no baseline, a case without a budget or a comparison could never fail.
fn require_budget(case: &mut Case) {
    if case.request.as_ref().is_ok_and(|request| !request.is_held_to_something()) {
        case.request =
            Err(invalid!("the case has no budget, so nothing would be checked; give it one, or use --baseline"));
    }
}

/// The path as GitHub needs it to place an annotation: from the repository's root.
fn path_in_workspace(path: &Path) -> String {
    let relative = || {
        let workspace = Path::new(&std::env::var_os("GITHUB_WORKSPACE")?).canonicalize().ok()?;
        let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
        Some(folder.strip_prefix(workspace).ok()?.join(path.file_name()?))
    };
    relative()
        .as_deref()
        .unwrap_or(path)
        .to_string_lossy()
        .trim_start_matches("./")
        .replace(std::path::MAIN_SEPARATOR, "/")
}

fn read_cases(path: &Path, context: &Context) -> Result<CaseFile> {
    if !path.exists() && path != Path::new(data::STDIN) {
        let advice = format!("there is no such case file; here is a first case to put in it:\n\n{FIRST_CASE}");
        return Err(Error::file(name_of(path), advice));
    }
    cases::parse(path, &context.inputs.text(path)?)
}

/// The baseline that the file names, or else the usual one beside it.
fn own_baseline(path: &Path, file: &CaseFile) -> PathBuf {
    file.baseline.clone().unwrap_or_else(|| path.with_file_name(USUAL_BASELINE))
}

/// The file of `--save-baseline`. Left to itself it does not replace the baseline of a neighbouring case file.
fn file_to_save(matches: &ArgMatches, path: &Path, file: &CaseFile) -> Result<Option<PathBuf>> {
    if let Some(named) = matches.get_one::<PathBuf>(SAVE_BASELINE) {
        return Ok(Some(named.clone()));
    } else if !matches.contains_id(SAVE_BASELINE) {
        return Ok(None);
    }
    let own = own_baseline(path, file);
    refuse_replacing_other_files(&own)?;
    let is_of_other_cases = |old: Baseline| file.cases.iter().all(|case| !old.cases.contains_key(&case.name));
    if file.baseline.is_none() && baseline::read(&own).is_ok_and(is_of_other_cases) {
        let command = save_command(path, &own);
        return Err(invalid!(
            "{} has none of these cases; name another file, or replace it with: {command}",
            name_of(&own)
        ));
    }
    Ok(Some(own))
}

/// Only an empty file, or a baseline of a version that this release reads, is ever replaced.
fn refuse_replacing_other_files(path: &Path) -> Result<()> {
    let has_contents = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    if !has_contents || data::is_standard_output(path) {
        return Ok(());
    }
    let Err(problem) = baseline::read(path) else { return Ok(()) };
    let name = name_of(path);
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
        return Err(invalid!("--{SAVE_BASELINE} would replace {problem}; name another file, or delete this one first"));
    }
    Err(invalid!(
        "--{SAVE_BASELINE} would overwrite {name}, which is not a baseline; a case file is named before the flag, as in: \
         ipucost check {} --{SAVE_BASELINE}",
        path_word(path)
    ))
}

fn file_to_compare(matches: &ArgMatches, path: &Path, file: &CaseFile) -> Option<PathBuf> {
    if let Some(named) = matches.get_one::<PathBuf>(BASELINE) {
        return Some(named.clone());
    } else if flags::is_on(matches, NO_BASELINE) || matches.contains_id(SAVE_BASELINE) {
        return None;
    }
    Some(own_baseline(path, file)).filter(|own| file.baseline.is_some() || own.symlink_metadata().is_ok())
}

fn note_unchecked_repeats(file: &CaseFile) -> Option<Note> {
    let repeated = file.cases.iter().find(|case| case.repeat != 1).filter(|_| file.total.is_none())?;
    let message = format!(
        "the file has no [total], so no repeat is checked, such as that of {}; add [total] to gate the sum",
        quoted(&repeated.name)
    );
    Some(Note { code: NoteCode::UncheckedRepeat, message })
}

pub fn run(matches: &ArgMatches, console: &mut Console) -> Result<()> {
    let path: &PathBuf = matches.get_one(FILE).expect("it has a default");
    let context = options::context(matches)?;
    // This comes first, since a case file that is named after the flag leaves the usual one to be read.
    if let Some(named) = matches.get_one::<PathBuf>(SAVE_BASELINE) {
        refuse_replacing_other_files(named)?;
    }
    let file = read_cases(path, &context)?;
    let saved = file_to_save(matches, path, &file)?;
    let saved = saved.as_deref();
    let compared = file_to_compare(matches, path, &file);
    let baseline = compared.as_ref().map(|baseline| read_baseline(path, baseline)).transpose()?;
    let is_baseline_outdated = baseline.as_ref().is_some_and(|baseline| baseline.is_outdated);
    let allowed = matches.get_one::<AllowedChange>(TOLERANCE).copied();
    let file_notes = note_unchecked_repeats(&file).into_iter().collect();
    let CaseFile { mut cases, total, .. } = file;
    let total_has_budget = total.as_ref().is_some_and(|total| total.request.as_ref().is_ok_and(Request::has_budget));
    if allowed.is_some() && compared.is_none() {
        return Err(invalid!("--{TOLERANCE} needs --{BASELINE}"));
    } else if compared.is_none() && saved.is_none() && !total_has_budget {
        cases.iter_mut().for_each(require_budget);
    }

    let allowed = allowed.unwrap_or_default();
    let verdicts = gate::judge(cases, total, baseline, allowed, &context);
    if let Some(saved) = saved.filter(|saved| *saved != Path::new(data::STDIN)) {
        context.inputs.refuse_overwriting("--save-baseline", saved)?;
    }
    let accept = compared.map(|baseline| save_command(path, &baseline));
    let report =
        Report { file: &name_of(path), verdicts: &verdicts, allowed, accept, is_baseline_outdated, file_notes };
    // A baseline on standard output must be all that is there.
    let format = (!saved.is_some_and(data::is_standard_output)).then(|| Format::of(matches));
    match format {
        Some(Format::Json) => report.json_lines().for_each(|line| console.print(&line)),
        Some(Format::Csv) => console.print(&report.csv()),
        Some(Format::Junit) => console.print(&report.junit()),
        Some(Format::Github) => console.print(&report.github(&path_in_workspace(path))),
        Some(format) => console.show(&report.document(), format),
        None => {}
    }
    tell_outcome(&report, format, console);
    saved.map_or(Ok(()), |saved| save(&verdicts, saved, console))
}

/// Sets the exit code, and says on standard error what the report may not have shown to anyone.
fn tell_outcome(report: &Report<'_>, format: Option<Format>, console: &mut Console) {
    let is_seen = format.is_some_and(Format::is_for_people) && console.is_one_screen();
    for verdict in report.verdicts {
        console.status.gate(verdict.passed());
        let place = || format!("{}, line {}, case {}", report.file, verdict.line.unwrap_or(1), quoted(&verdict.name));
        match &verdict.error {
            Some(error) if is_seen => console.status.error(error),
            Some(error) => console.error(&error.clone().at(place())),
            None if format.is_none() && !verdict.passed() => {
                console.failure(format_args!("{}: {}", place(), verdict.problems().join("; ")));
            }
            None => {}
        }
    }
    if matches!(format, None | Some(Format::Json | Format::Csv)) {
        report.own_notes().into_iter().for_each(|note| console.note(note));
    }
}

fn save(verdicts: &[Verdict], path: &Path, console: &mut Console) -> Result<()> {
    let is_printed = data::is_standard_output(path);
    let name = if is_printed { "standard output".into() } else { name_of(path) };
    let records: Option<Vec<_>> =
        verdicts.iter().map(|verdict| Some((verdict.name.as_str(), verdict.record.as_ref()?))).collect();
    let records = records.ok_or_else(|| invalid!("{name} was not written, since a case has no cost"))?;
    let text = baseline::to_text(records.into_iter())?;
    if is_printed {
        console.print(&text);
    } else {
        interrupt::clean_up_on_signals();
        AtomicFile::create(path)?.commit_with(&text)?;
    }
    console.note(format_args!("saved the costs of {} to {name}", counted(verdicts.len() as u64, "case")));
    Ok(())
}
