//! The command line: the only part that prints, and that knows exit codes.

mod batch;
mod check;
mod console;
mod definition;
mod diff;
mod flags;
mod format;
mod interrupt;
mod listing;
mod options;
mod progress;
mod single;
pub mod sweep;

use std::process::ExitCode;

use clap::ArgMatches;
use clap::error::{ContextKind, ErrorKind};
use console::{Console, Status};
pub use definition::command;
use format::Format;

use crate::commands::schema;
use crate::error::{Result, invalid};
use crate::ops::records::whole_call::WHOLE;
use crate::param::Param;
use crate::words::{alternatives, one_line};
use crate::{catalogue, commands};

pub fn main() -> ExitCode {
    let mut console = Console::new();
    interrupt::survive_the_file_size_limit();
    interrupt::survive_running_out_of_memory();
    keep_freed_memory();
    let outcome = match command().try_get_matches() {
        Ok(matches) => run(&matches, &mut console),
        Err(error) if is_about_an_unknown(&error, &WHOLE) => {
            let having = catalogue::family_ops().filter(|op| op.param(WHOLE.key).is_some()).map(|op| op.name);
            Err(invalid!("{WHOLE} is not a flag of this command; use it with {}", alternatives(having)))
        }
        Err(error) if error.use_stderr() => {
            // clap quotes what it refuses, so it is asked again with any control characters escaped.
            let escaped = std::env::args_os().map(|argument| one_line(&argument.to_string_lossy()));
            console.show_usage(&command().try_get_matches_from(escaped).err().unwrap_or(error))
        }
        Err(help) => console.show_usage(&help),
    };
    console.finish(outcome)
}

/// Each job of a kernel frees its buffers, and the next asks for as much again. Left to itself, glibc hands those pages
/// back to the system each time, which can take longer than the job does.
fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (setting, bytes) in [(libc::M_MMAP_THRESHOLD, 8 << 20), (libc::M_TRIM_THRESHOLD, 16 << 20)] {
        // SAFETY: it takes two plain numbers, and no other thread has started.
        unsafe { libc::mallopt(setting, bytes) };
    }
}

fn is_about_an_unknown(error: &clap::Error, param: &Param) -> bool {
    let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string);
    error.kind() == ErrorKind::UnknownArgument && flag == Some(param.to_string())
}

fn run(matches: &ArgMatches, console: &mut Console) -> Result<()> {
    let (name, matches) = matches.subcommand().expect("clap requires a command");
    match name {
        "list" => match matches.get_one::<String>(definition::PATTERN) {
            Some(pattern) => return listing::matching(pattern, Format::of(matches), console),
            None => listing::families(Format::of(matches), console),
        },
        "targets" => listing::targets(Format::of(matches), console),
        "batch" => return batch::run(matches, console),
        "check" => return check::run(matches, console),
        "diff" => return diff::run(matches, console),
        "schema" => console.print(&format!("{:#}\n", schema::record_schema())),
        "completions" => {
            console.print(&completions(*matches.get_one(definition::SHELL).expect("clap requires a shell")))
        }
        op => {
            let request = options::request(commands::op_named(op)?, matches)?;
            let sweeps = sweep::Sweep::parse_all(&request, options::repeated(matches, flags::SWEEP))?;
            let (request, options) = options::read(request, matches)?;
            return if sweeps.is_empty() {
                single::run(&request, options, console)
            } else {
                sweep::run(request, &sweeps, options, console)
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
