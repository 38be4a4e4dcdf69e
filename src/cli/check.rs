//! `check`: the cost gate.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, ValueHint, value_parser};

use super::options::{self, Format};
use super::{Console, flags, interrupt};
use crate::data::AtomicFile;
use crate::error::{Error, Result, invalid};
use crate::gate::cases::Case;
use crate::gate::report::Report;
use crate::gate::{self, Tolerance, baseline, cases};
use crate::words::{counted, quoted};

const FILE: &str = "file";
const DEFAULT_FILE: &str = "ipucost.toml";
const BASELINE: &str = "baseline";
const SAVE_BASELINE: &str = "save-baseline";
const TOLERANCE: &str = "tolerance";

const AFTER_HELP: &str = r#"A case has a name, an op, that command's long flags, and perhaps a budget:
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
        flags::file(SAVE_BASELINE, "Write the costs to this file, to keep in git").conflicts_with(BASELINE),
        flags::valued(TOLERANCE, "PERCENT%", "How far a cost may rise [default: 0%]")
            .value_parser(Tolerance::parse)
            .allow_hyphen_values(true)
            .requires(BASELINE),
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
    let path = path.to_string_lossy();
    let path = if path.starts_with('-') { format!("./{path}") } else { path.into() };
    let is_plain = path.chars().all(|character| character.is_alphanumeric() || "._-/+".contains(character));
    if is_plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) }
}

fn save_command(cases: &Path, baseline: &Path) -> String {
    let cases = if cases == Path::new(DEFAULT_FILE) { String::new() } else { shell_word(cases) + " " };
    format!("ipucost check {cases}--{SAVE_BASELINE} {}", shell_word(baseline))
}

/// With no baseline, a case without a budget could never fail.
fn require_budget(case: &mut Case) {
    if case.request.as_ref().is_ok_and(|request| !request.has_budget()) {
        case.request =
            Err(invalid!("the case has no budget, so nothing would be checked; give it one, or use --baseline"));
    }
}

pub fn run(matches: &ArgMatches, console: &mut Console) -> Result<()> {
    let path: &PathBuf = matches.get_one(FILE).expect("it has a default");
    let (compared, saved) = (matches.get_one::<PathBuf>(BASELINE), matches.get_one::<PathBuf>(SAVE_BASELINE));
    let context = options::context(matches)?;
    let accept = compared.map(|baseline| save_command(path, baseline));
    let baseline = compared.map(|file| match (file.exists(), &accept) {
        (false, Some(command)) => {
            Err(Error::file(file.display(), format_args!("there is no such baseline; make one with: {command}")))
        }
        _ => baseline::read(file),
    });
    let baseline = baseline.transpose()?;
    let mut cases = cases::read(path)?;
    if saved.is_some_and(|saved| {
        saved.canonicalize().is_ok_and(|saved| path.canonicalize().is_ok_and(|path| path == saved))
    }) {
        return Err(invalid!("--{SAVE_BASELINE} would overwrite the case file; name another file"));
    } else if compared.or(saved).is_none() {
        cases.iter_mut().for_each(require_budget);
    }

    let verdicts = gate::judge(cases, baseline, matches.get_one(TOLERANCE).copied().unwrap_or_default(), &context);
    let file = path.to_string_lossy();
    let report = Report { file: &file, verdicts: &verdicts, accept };
    let format = options::format(matches);
    console.print(&match format {
        Format::Json => report.json(),
        Format::Csv => report.csv(),
        Format::Junit => report.junit(),
        Format::Github => report.github(),
        Format::Table | Format::Markdown => format.render(&report.document(), console.has_colour()),
    });
    for verdict in &verdicts {
        console.status.gate(verdict.passed());
        match &verdict.error {
            Some(error) if format.is_for_people() && console.is_one_screen() => console.status.error(error),
            Some(error) => console.error(&error.clone().at(format_args!(
                "{file}, line {}, case {}",
                verdict.line.unwrap_or(1),
                quoted(&verdict.name)
            ))),
            None => {}
        }
    }

    let Some(saved) = saved else { return Ok(()) };
    let records: Option<Vec<_>> =
        verdicts.iter().map(|verdict| Some((verdict.name.as_str(), verdict.record.as_ref()?))).collect();
    let records = records.ok_or_else(|| invalid!("{} was not written, since a case has no cost", saved.display()))?;
    interrupt::clean_up_on_signals();
    AtomicFile::create(saved)?.commit_with(&baseline::to_text(records.iter().copied()))?;
    console.note(format_args!("saved the costs of {} to {}", counted(records.len() as u64, "case"), saved.display()));
    Ok(())
}
