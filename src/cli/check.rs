//! `check`: the cost gate.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, ValueHint, value_parser};

use super::{Console, Format, flags, interrupt, options};
use crate::data::{self, AtomicFile, name_of};
use crate::error::{Error, Result, invalid};
use crate::gate::baseline::Baseline;
use crate::gate::cases::{Case, DEFAULT_FILE};
use crate::gate::report::Report;
use crate::gate::{self, AllowedRise, Verdict, baseline, cases};
use crate::words::{counted, one_line, quoted};

const FILE: &str = "file";
const USUAL_BASELINE: &str = "ipucost.baseline.json";
const BASELINE: &str = "baseline";
const SAVE_BASELINE: &str = "save-baseline";
const TOLERANCE: &str = "tolerance";

const AFTER_HELP: &str = r#"A case has a name, an op, that command's long flags, and perhaps a budget.
A line such as baseline = "FILE" at the top stands for --baseline.
A budget under [total] holds the sum of the cases, each times its repeat.
  [defaults]
  target = "bow"

  [[case]]
  name = "gradient histogram"
  op = "histogram"
  type = "half"
  elems = "4Ki"
  budget = { cycles = 50_000 }

Examples:
  ipucost check --save-baseline ipucost.baseline.json
  ipucost check --baseline ipucost.baseline.json --tolerance 2%"#;

pub fn command(command: Command) -> Command {
    let file = Arg::new(FILE).value_name("FILE").value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath);
    let baseline = [
        flags::file(BASELINE, "Fail if a cost has risen above this file's, or a case has come or gone"),
        flags::file(SAVE_BASELINE, "Write the costs to this file, to keep in git; - is standard output")
            .conflicts_with(BASELINE),
        flags::valued(TOLERANCE, "PERCENT%", "How far a cost may rise [default: 0%]")
            .value_parser(AllowedRise::parse)
            .allow_hyphen_values(true)
            .conflicts_with(SAVE_BASELINE),
    ];
    command
        .arg(file.default_value(DEFAULT_FILE).help("The cases"))
        .args(baseline.map(|arg| arg.help_heading("Baseline")))
        .arg(flags::explain().help("Add what lies behind each cost to the JSON"))
        .args(flags::running())
        .args(flags::format(&["table", "json", "csv", "markdown", "junit", "github"]))
        .after_help(AFTER_HELP)
}

/// A path as one word of a shell command.
fn shell_word(path: &Path) -> String {
    let path = one_line(&path.to_string_lossy());
    let path = if path.starts_with('-') && path != data::STDIN { format!("./{path}") } else { path };
    let is_plain = path.chars().all(|character| character.is_alphanumeric() || "._-/+".contains(character));
    if is_plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) }
}

fn save_command(cases: &Path, baseline: &Path) -> String {
    let cases = if cases == Path::new(DEFAULT_FILE) { String::new() } else { shell_word(cases) + " " };
    format!("ipucost check {cases}--{SAVE_BASELINE} {}", shell_word(baseline))
}

fn read_baseline(cases: &Path, path: &Path) -> Result<Baseline> {
    if !path.exists() && path != Path::new(data::STDIN) {
        let command = save_command(cases, path);
        return Err(Error::file(name_of(path), format_args!("there is no such baseline; make one with: {command}")));
    }
    baseline::read(path)
}

/// With no baseline, a case without a budget could never fail.
fn require_budget(case: &mut Case) {
    if case.request.as_ref().is_ok_and(|request| !request.has_budget()) {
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

pub fn run(matches: &ArgMatches, console: &mut Console) -> Result<()> {
    let path: &PathBuf = matches.get_one(FILE).expect("it has a default");
    let (context, saved) = (options::context(matches)?, matches.get_one::<PathBuf>(SAVE_BASELINE));
    let cases::CaseFile { mut cases, total, baseline: own_baseline } = cases::read(path)?;
    let compared = matches.get_one::<PathBuf>(BASELINE).or(own_baseline.as_ref().filter(|_| saved.is_none()));
    let baseline = compared.map(|baseline| read_baseline(path, baseline)).transpose()?;
    let allowed_rise = matches.get_one::<AllowedRise>(TOLERANCE).copied();
    if allowed_rise.is_some() && compared.is_none() {
        return Err(invalid!("--{TOLERANCE} needs --{BASELINE}"));
    } else if compared.or(saved).is_none() {
        if !total.as_ref().is_some_and(|total| total.request.as_ref().is_ok_and(|request| request.has_budget())) {
            cases.iter_mut().for_each(require_budget);
        }
        let unused = path.with_file_name(USUAL_BASELINE);
        if unused.exists() {
            console.note(format_args!(
                "unused-baseline: {} was not used; add --{BASELINE}, or baseline = \"{USUAL_BASELINE}\" at the top of {}",
                name_of(&unused),
                name_of(path)
            ));
        }
    }

    let verdicts = gate::judge(cases, total, baseline, allowed_rise.unwrap_or_default(), &context);
    if let Some(saved) = saved.filter(|saved| *saved != Path::new(data::STDIN)) {
        context.inputs.remember(path);
        context.inputs.refuse_overwriting("--save-baseline", saved)?;
    }
    let accept = compared.map(|baseline| save_command(path, baseline));
    let report = Report { file: &name_of(path), verdicts: &verdicts, accept };
    // A baseline on standard output must be all that is there.
    let format = (!saved.is_some_and(|saved| data::is_standard_output(saved))).then(|| Format::of(matches));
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
    if let Some(note) = report.note_on_new_metrics().filter(|_| !format.is_some_and(Format::is_for_people)) {
        console.note(note);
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
