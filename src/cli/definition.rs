//! The clap definition, built from the registry. Help, completions and man pages all come from it.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, Command, ValueHint, value_parser};

use super::{batch, check, diff, flags};
use crate::catalogue::{REGISTRY, vertex};
use crate::commands;
use crate::gate::total;
use crate::ipu::ElementType;
use crate::ops::params::data::TYPE;
use crate::ops::params::input::{FILE_OPTIONS, INPUT};
use crate::ops::params::{data, target};
use crate::ops::{Kernel, Op, running, solve};
use crate::param::{Param, ValueKind};

pub const SHELL: &str = "shell";
pub const PATTERN: &str = "pattern";

const AFTER_HELP: &str = "\
Examples:
  ipucost histogram --half --elems 4096
  ipucost uniform --elems 1Mi --tiles all --model counted --print cycles
  ipucost model config.json --batch 16 --seq 128 --half
  ipucost qr --rows 2048 --cols 2048 --estimate-only

`ipucost COMMAND --help` gives a command's flags and examples.

Exit codes:
  0  success
  1  a file is missing, malformed or unsupported, or could not be written
  2  the request is invalid
  3  a budget, a baseline or --compare failed";

pub fn command() -> Command {
    // Only the command that is used has its flags built, which keeps the start quick.
    let ops = commands::ops().map(|op| Command::new(op.name).about(op.about).defer(op_command));
    let others = [
        Command::new("list").about("The families, or the names that match a pattern").defer(|command| {
            let pattern = Arg::new(PATTERN).value_name("PATTERN").value_hint(ValueHint::Other);
            command.arg(pattern.help("A command, or part of a name, with * and ?")).args(flags::format(flags::FORMATS))
        }),
        Command::new("targets")
            .about("Every target, with its parameters")
            .defer(|command| command.args(flags::format(flags::FORMATS))),
        Command::new("batch").about("A record for each request in a file of JSON Lines").defer(batch::command),
        Command::new("check").about("Hold a file's cases to their budgets and a baseline").defer(check::command),
        Command::new("diff").about("What changed between two saved records, and why").defer(diff::command),
        Command::new("schema").about("The JSON Schema of a record"),
        Command::new("completions").about("A completion script for a shell").defer(|command| {
            let shell =
                Arg::new(SHELL).value_name("SHELL").required(true).value_parser(value_parser!(clap_complete::Shell));
            command.arg(shell.ignore_case(true).help("The shell"))
        }),
    ];
    Command::new("ipucost")
        .version(env!("CARGO_PKG_VERSION"))
        .about("What an IPU vertex, a matmul, a whole model or a QR costs, without the SDK")
        .help_template(help_template(&others))
        .after_help(AFTER_HELP)
        .max_term_width(80)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(ops)
        .subcommands(others)
}

/// clap puts all commands under one heading, so they are listed here.
fn help_template(others: &[Command]) -> String {
    const NAME_COLUMNS: usize = 18;
    let mut help = String::from("{about}\n\n{usage-heading} {usage}\n");
    let mut add_section = |heading: &str, commands: &mut dyn Iterator<Item = (&str, &str)>| {
        help.extend(["\n", heading, ":\n"]);
        for (name, about) in commands {
            help.extend(["  ", name, &" ".repeat(NAME_COLUMNS - name.len()), about, "\n"]);
        }
    };
    add_section("By name", &mut [(vertex::OP.name, vertex::OP.about)].into_iter());
    for section in REGISTRY {
        add_section(section.heading, &mut section.ops.iter().map(|op| (op.name, op.about)));
    }
    let abouts: Vec<String> =
        others.iter().map(|command| command.get_about().map(ToString::to_string).unwrap_or_default()).collect();
    let tools = others.iter().map(Command::get_name).zip(abouts.iter().map(String::as_str));
    add_section("Tools", &mut [(total::OP.name, total::OP.about)].into_iter().chain(tools));
    help + "\nOptions:\n{options}{after-help}"
}

/// Takes any text, since the parameter's own parser reads it, but tells help and completions the usual words.
#[derive(Clone)]
struct Suggesting(Vec<&'static str>);

impl TypedValueParser for Suggesting {
    type Value = String;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

fn positional(param: &'static Param) -> Arg {
    let arg = Arg::new(param.key).value_name(param.value_name).help(param.help);
    match param.kind {
        ValueKind::Switch => arg.value_name(None).action(ArgAction::SetTrue),
        ValueKind::Count | ValueKind::Real | ValueKind::List | ValueKind::Sizes => arg,
        ValueKind::Texts => arg.action(ArgAction::Append).value_hint(ValueHint::Other),
        ValueKind::Type => arg
            .value_parser(Suggesting(ElementType::ALL.iter().map(|element| element.name()).collect()))
            .hide_possible_values(true),
        ValueKind::Listed(words) => arg.value_parser(Suggesting(words())),
        ValueKind::Word(words) => arg.value_parser(Suggesting(words.into())),
        ValueKind::Text => arg.value_hint(ValueHint::Other),
        ValueKind::Path => arg.value_parser(value_parser!(std::path::PathBuf)).value_hint(ValueHint::FilePath),
    }
}

fn flag(param: &'static Param, heading: &'static str) -> Arg {
    let is_numeric = matches!(param.kind, ValueKind::Count | ValueKind::Real | ValueKind::List | ValueKind::Sizes);
    let arg = positional(param)
        .long(param.long())
        .short(param.letter)
        .visible_aliases(param.alias)
        .overrides_with_all(param.is_pasted.then_some(param.key))
        .help_heading(heading)
        .hide_short_help(param.is_for_experts)
        .allow_hyphen_values(is_numeric);
    match &param.default {
        Some(default) if param.kind != ValueKind::Switch => arg.help(format!("{} [default: {default}]", param.help)),
        _ => arg,
    }
}

/// `--type` and its shorthands. A type that the command lacks is hidden, and refused with those that it has.
fn type_flags(op: &Op, heading: &'static str) -> Vec<Arg> {
    let shorthand = |element: &ElementType| {
        flags::switch(element.name(), "")
            .help(format!("The same as --type {element}"))
            .help_heading(heading)
            .hide(!op.types.contains(element))
    };
    let default = match op.default_type() {
        ElementType::Float if op.param(INPUT.key).is_some() => "the file's own, or else float",
        default => default.name(),
    };
    let named = flag(&TYPE, heading)
        .help(format!("{} [default: {default}]", TYPE.help))
        .hide_possible_values(false)
        .value_parser(Suggesting(op.types.iter().map(|element| element.name()).collect()));
    [named].into_iter().chain(ElementType::WITH_FLAGS.iter().map(shorthand)).collect()
}

fn op_command(command: Command) -> Command {
    let op = commands::op_named(command.get_name()).expect("the command was made from the registry");
    let required = |arg: Arg| if op.name == total::OP.name { arg } else { arg.required_unless_present(flags::SWEEP) };
    let mut args: Vec<Arg> = op.positional.map(positional).map(required).into_iter().collect();
    for group in (op.groups)() {
        // `vertex` has every family's flags, and shows those that they share.
        let is_hidden =
            op.name == Op::VERTEX && ![data::HEADING, target::HEADING, flags::ESTIMATE].contains(&group.heading);
        for &param in group.params {
            if args.iter().any(|arg| arg.get_id() == param.key) {
                continue;
            } else if param.key == TYPE.key {
                args.extend(type_flags(op, group.heading))
            } else {
                args.push(flag(param, group.heading).hide(is_hidden))
            }
        }
    }
    args.extend(flags::estimate());
    args.extend(solve::GROUP.params.iter().map(|param| flag(param, solve::GROUP.heading)));
    // A script may pass these to every command, so one without a kernel takes them too.
    args.extend(flags::running().map(|arg| arg.hide(matches!(op.kernel, Kernel::None | Kernel::GivesTheCost))));
    if op.kernel.writes() {
        args.extend(flags::delivery(op.kernel));
        args.extend(running::comparing_keys().iter().map(|param| flag(param, flags::KERNEL)));
        if op.param(INPUT.key).is_none() {
            args.extend(
                FILE_OPTIONS
                    .params
                    .iter()
                    .map(|param| flag(param, "Reading the file of --compare").requires(running::COMPARE.key)),
            );
        }
    }
    args.extend(flags::format(flags::FORMATS).into_iter().chain(flags::selection()));

    let metrics: Vec<&str> = op.columns.metrics().map(|metric| metric.name).collect();
    let completed = |arg: Arg| match arg.get_id().as_str() {
        flags::PRINT | flags::BUDGET => arg.value_parser(Suggesting(metrics.clone())).hide_possible_values(true),
        flags::SWEEP => arg.value_hint(ValueHint::Other),
        "vertex" => arg
            .value_parser(Suggesting(vertex::classes().map(|(_, class)| class.name).collect()))
            .hide_possible_values(true),
        _ => arg,
    };
    let examples: String = op.examples.iter().map(|example| format!("\n  ipucost {} {example}", op.name)).collect();
    command
        .args(args.into_iter().map(completed))
        .after_help(format!("Metrics: {}\n\nExamples:{examples}", metrics.join(", ")))
}
