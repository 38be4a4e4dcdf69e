//! `batch`: JSON Lines in, and a record for each out.

use crate::error::invalid;
use crate::ops::Context;
use crate::ops::ExtraOutput;
use crate::report::Record;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, ValueHint, value_parser};

use super::{Console, Format, flags, options};
use crate::data::{Lines, STDIN, name_of};
use crate::error::{Error, Result};
use crate::ops::{self, Request, Running, running};
use crate::report::terminal::Screen;
use crate::report::{SCHEMA_VERSION, plot, view};
use crate::words::{inert_json, quoted};
use serde_json::json;

const FILE: &str = "file";
const WRITE_RESULTS: &str = "write-results";
const END_WITH_INPUT: &str = "end-with-input";

const AFTER_HELP: &str = r#"A request is an object of "op" and that command's long flags.
A bad line gives {"schema": 1, "line": N, "error": "..."}, and the rest go on.
Each answer is flushed before more input is awaited.

Example:
  echo '{"op": "histogram", "type": "half", "elems": "4Ki"}' | ipucost batch"#;

pub fn command(command: Command) -> Command {
    let file = Arg::new(FILE).value_name("FILE").value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath);
    command
        .arg(file.default_value(STDIN).help("The requests; - is standard input"))
        .arg(
            flags::switch(
                END_WITH_INPUT,
                "For a co-process: end as soon as standard input closes, even in the middle of a request",
            )
            .conflicts_with(FILE),
        )
        .arg(flags::switch(
            WRITE_RESULTS,
            "Let a request have the key \"result\", a file for the kernel's values or for a QR's solution; or the key \
             \"show\", for its table or its plot",
        ))
        .arg(flags::explain())
        .args(flags::running())
        .args(flags::format(&["json"]).map(|arg| arg.hide(true)))
        .after_help(AFTER_HELP)
}

/// Standard input, through a thread that ends the process when there is no more.
fn watched_input() -> Result<Lines> {
    let name = name_of(Path::new(STDIN));
    let (reader, mut writer) = io::pipe().map_err(|error| Error::file(&name, error))?;
    let watch = move || {
        let mut block = [0; 1 << 13];
        while let Ok(length @ 1..) = io::stdin().read(&mut block)
            && writer.write_all(&block[..length]).is_ok()
        {}
        std::process::exit(0)
    };
    std::thread::Builder::new().spawn(watch).map_err(|error| Error::file(&name, error))?;
    Ok(Lines::new(&name, reader))
}

/// As `--output` does; or as `--solution`, where the request has a right-hand side.
fn evaluate_into(result: &PathBuf, request: &Request, context: &Context) -> Result<Record> {
    if !request.op.kernel.writes() {
        return Err(invalid!("{} has no array of values to give; its record has all its figures", request.op.name));
    }
    let is_the_answer = |extra: &&&ExtraOutput| extra.runs_kernel && request.get(extra.needs).is_some();
    let flag = request.op.kernel.extra_outputs().iter().find(is_the_answer).map_or(flags::OUTPUT, |extra| extra.flag);
    let mut context = context.clone();
    options::open_outputs(request, &mut context, None, |wanted| (wanted == flag).then_some(result))?;
    let record = ops::evaluate(request, &context)?;
    context.refuse_losing_inputs(None)?;
    context.commit_outputs().map(|()| record)
}

/// The cost, with the table or the plot that the command itself would give.
fn shown(form: &str, request: &Request, context: &Context) -> Result<Answer> {
    let is_plotted = form == "plot";
    let context = Context { is_plotted, is_for_people: !is_plotted, ..context.clone() };
    let (request, mut context) = running::take_keys(request, &context)?.unwrap_or((request.clone(), context));
    if context.running == Running::Never && !context.refuses_kernel {
        context.running = Running::UnlessLarge;
    }
    let record = ops::evaluate(&request, &context)?;
    let shown = match form {
        "plot" => plot::record(&record)?,
        "table" => Format::Table.render(&view::record(&record, context.explain), Screen::new(None, false)),
        _ => return Err(invalid!("show: {} is neither table nor plot", quoted(form))),
    };
    let json = json!({"schema": SCHEMA_VERSION, "cost": record.cost, "shown": shown});
    Ok(Answer { passed: record.passed(), json: inert_json(json.to_string()) })
}

struct Answer {
    passed: bool,
    json: String,
}

fn answer(line: &str, file: &Path, context: &Context, writes_results: bool) -> Result<Answer> {
    let mut pairs = Request::pairs_in(line)?;
    let [result, form] = ["result", "show"].map(|wanted| {
        let taken = pairs.extract_if(.., |(key, text)| writes_results && key == wanted && text.is_string()).last();
        taken.and_then(|(_, text)| text.as_str().map(String::from))
    });
    let request = Request::from_pairs(pairs)?.relative_to(file)?;
    let record = match (result, form) {
        (Some(result), _) => evaluate_into(&file.with_file_name("").join(result), &request, context)?,
        (None, Some(form)) => return shown(&form, &request, context),
        (None, None) => ops::evaluate(&request, context)?,
    };
    Ok(Answer { passed: record.passed(), json: record.to_json() })
}

pub fn run(matches: &ArgMatches, console: &mut Console) -> Result<()> {
    let path: &PathBuf = matches.get_one(FILE).expect("it has a default");
    let context = options::context(matches)?;
    let mut lines = if flags::is_on(matches, END_WITH_INPUT) { watched_input()? } else { Lines::open(path)? };
    let mut is_first = true;
    // After a pipe has closed, the rest of the lines still decide the exit code.
    while !console.has_failed() && lines.advance()? {
        let line = lines.line().trim();
        if !line.is_empty() {
            match answer(line, path, &context, flags::is_on(matches, WRITE_RESULTS)) {
                Ok(Answer { passed, json }) => {
                    console.status.gate(passed);
                    console.print(&(json + "\n"));
                }
                Err(error) => {
                    console.status.error(&error);
                    let answer = json!({"schema": SCHEMA_VERSION, "line": lines.number, "error": error.to_string()});
                    console.print(&inert_json(format!("{answer}\n")));
                    // Each later line of an array would only be one more error.
                    if is_first && line.starts_with('[') && !line.ends_with(']') {
                        break;
                    }
                }
            }
            is_first = false;
            context.inputs.end_request();
        }
        if !lines.has_line_ready() {
            console.flush();
            // A co-process that has seen its answers may rewrite a file.
            context.inputs.start_afresh();
        }
    }
    Ok(())
}
