//! The command line: the only part that prints, and that knows exit codes.

mod batch;
mod check;
mod console;
mod definition;
mod flags;
mod interrupt;
mod listing;
mod options;
mod progress;
mod single;
pub mod sweep;

use std::process::ExitCode;

use clap::ArgMatches;
use console::{Console, Status};
pub use definition::command;

use crate::error::Result;
use crate::ops::{Op, schema};

pub fn main() -> ExitCode {
    let mut console = Console::new();
    let outcome = match command().try_get_matches() {
        Ok(matches) => run(&matches, &mut console),
        Err(error) => console.show_usage(&error),
    };
    console.finish(outcome)
}

fn run(matches: &ArgMatches, console: &mut Console) -> Result<()> {
    let (name, matches) = matches.subcommand().expect("clap requires a command");
    match name {
        "list" => console.print(&listing::vertices_and_tasks(options::format(matches), console.has_colour())),
        "targets" => console.print(&listing::targets(options::format(matches), console.has_colour())),
        "batch" => return batch::run(matches, console),
        "check" => return check::run(matches, console),
        "schema" => console.print(&format!("{:#}\n", schema::record_schema())),
        "completions" => {
            console.print(&completions(*matches.get_one(definition::SHELL).expect("clap requires a shell")))
        }
        op => {
            let (request, options) = options::read(Op::named(op)?, matches)?;
            return if options.sweeps.is_empty() {
                single::run(&request, options, console)
            } else {
                sweep::run(request, options, console)
            };
        }
    }
    Ok(())
}

pub fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "ipucost", &mut script);
    String::from_utf8_lossy(&script).into()
}
