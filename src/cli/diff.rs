//! `diff`: two saved records, side by side.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, ValueHint, value_parser};

use super::{Console, Format, flags};
use crate::data::STDIN;
use crate::error::{Result, invalid};
use crate::gate::Diff;

const OLD: &str = "old";
const NEW: &str = "new";

const AFTER_HELP: &str = "\
Each file holds one record of the same command, saved with --json.
A difference is no failure; `ipucost check` is the gate.

Examples:
  ipucost diff old.json new.json
  ipucost diff old.json new.json --format markdown";

pub fn command(command: Command) -> Command {
    let file = |name, value_name, help| {
        let path = Arg::new(name).value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath);
        path.value_name(value_name).required(true).help(help)
    };
    command
        .arg(file(OLD, "OLD", "The record from before; - is standard input"))
        .arg(file(NEW, "NEW", "The record from after"))
        .args(flags::format(flags::FORMATS))
        .after_help(AFTER_HELP)
}

pub fn run(matches: &ArgMatches, console: &mut Console) -> Result<()> {
    let [old, new] = [OLD, NEW].map(|name| matches.get_one::<PathBuf>(name).expect("clap requires it"));
    if old == Path::new(STDIN) && new == old {
        return Err(invalid!("the two records cannot both be read from standard input"));
    }
    let diff = Diff::of(old, new)?;
    match Format::of(matches) {
        Format::Json => console.print(&diff.json()),
        Format::Csv => console.print(&diff.csv()),
        format => console.show(&diff.document(), format),
    }
    Ok(())
}
