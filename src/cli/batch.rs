//! `batch`: JSON Lines in, and a record for each out.

use std::path::PathBuf;

use clap::{Arg, ArgMatches, Command, ValueHint, value_parser};

use super::{Console, flags, options};
use crate::data::{Lines, STDIN};
use crate::error::Result;
use crate::ops::{self, Request};
use crate::report::SCHEMA_VERSION;

const FILE: &str = "file";

const AFTER_HELP: &str = r#"A request is an object of "op" and that command's long flags.
A bad line gives {"schema": 1, "line": N, "error": "..."}, and the rest go on.
Each answer is flushed before more input is awaited.

Example:
  echo '{"op": "histogram", "type": "half", "elems": "4Ki"}' | ipucost batch"#;

pub fn command(command: Command) -> Command {
    let file = Arg::new(FILE).value_name("FILE").value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath);
    command
        .arg(file.default_value(STDIN).help("The requests; - is standard input"))
        .arg(flags::explain())
        .args(flags::running())
        .args(flags::format(&["json"]).map(|arg| arg.hide(true)))
        .after_help(AFTER_HELP)
}

pub fn run(matches: &ArgMatches, console: &mut Console) -> Result<()> {
    let path: &PathBuf = matches.get_one(FILE).expect("it has a default");
    let (context, mut lines) = (options::context(matches)?, Lines::open(path)?);
    // After a pipe has closed, the rest of the lines still decide the exit code.
    while !console.has_failed() && lines.advance()? {
        if !lines.line().trim().is_empty() {
            match Request::from_json(lines.line())
                .and_then(|request| ops::evaluate(&request.relative_to(path)?, &context))
            {
                Ok(record) => {
                    console.status.gate(record.passed());
                    console.print(&(record.to_json() + "\n"));
                }
                Err(error) => {
                    console.status.error(&error);
                    console.print(&format!(
                        "{}\n",
                        serde_json::json!({"schema": SCHEMA_VERSION, "line": lines.number, "error": error.to_string()})
                    ));
                }
            }
        }
        if !lines.has_line_ready() {
            console.flush();
            // A co-process that has seen its answers may rewrite a file.
            context.inputs.refresh();
        }
    }
    Ok(())
}
