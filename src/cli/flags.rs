//! The flags that say how to run and print a request, and so are not part of it.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, ValueHint, value_parser};

use crate::ops::Kernel;
use crate::param::parse;

pub const EXPLAIN: &str = "explain";
pub const BUDGET: &str = "budget";
pub const SWEEP: &str = "sweep";
pub const ESTIMATE_ONLY: &str = "estimate-only";
pub const RUN: &str = "run";
pub const OUTPUT: &str = "output";
pub const THREADS: &str = "threads";
pub const SIMD: &str = "simd";
pub const FORMAT: &str = "format";
pub const JSON: &str = "json";
pub const PRINT: &str = "print";
pub const PLOT: &str = "plot";

const MOST_THREADS: u64 = 1024;
pub const ESTIMATE: &str = "Estimate";
pub const KERNEL: &str = "Reference kernel";
const PRINTING: &str = "Printing";

/// A flag's value, if the command has that flag and it was given.
pub fn value<'a, T: Clone + Send + Sync + 'static>(matches: &'a ArgMatches, name: &str) -> Option<&'a T> {
    matches.try_get_one(name).ok().flatten()
}

pub fn is_on(matches: &ArgMatches, name: &str) -> bool {
    value(matches, name) == Some(&true)
}

pub fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

pub fn valued(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value_name).help(help)
}

pub fn file(name: &'static str, help: &'static str) -> Arg {
    valued(name, "FILE", help).value_parser(value_parser!(std::path::PathBuf)).value_hint(ValueHint::FilePath)
}

/// The first word is the default.
fn one_of(name: &'static str, value_name: &'static str, words: &'static [&'static str], help: &'static str) -> Arg {
    valued(name, value_name, help)
        .value_parser(PossibleValuesParser::new(words).map(|word| word.to_lowercase()))
        .ignore_case(true)
        .default_value(words[0])
}

pub fn explain() -> Arg {
    switch(EXPLAIN, "Show where the cost comes from").help_heading(ESTIMATE)
}

pub fn estimate() -> [Arg; 3] {
    [
        explain(),
        valued(BUDGET, "METRIC=N", "Exit with 3 if a metric is above N, such as cycles=50k; may be repeated")
            .action(ArgAction::Append),
        valued(
            SWEEP,
            "NAME=VALUES",
            "Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated",
        )
        .action(ArgAction::Append),
    ]
    .map(|arg| arg.help_heading(ESTIMATE))
}

pub fn running() -> [Arg; 4] {
    [
        switch(ESTIMATE_ONLY, "Do not run the kernel"),
        switch(RUN, "Run the kernel, even for large work or many requests").conflicts_with(ESTIMATE_ONLY),
        valued(THREADS, "N", "The most threads for the kernel [default: one per core]")
            .value_parser(|text: &str| parse::whole_number(text, 1..=MOST_THREADS))
            .allow_hyphen_values(true),
        one_of(SIMD, "LEVEL", &["auto", "avx512", "avx2", "neon", "scalar"], "The instruction set for the kernel"),
    ]
    .map(|arg| arg.help_heading(KERNEL))
}

pub fn delivery(kernel: Kernel) -> impl Iterator<Item = Arg> {
    let output_help = match kernel {
        Kernel::WritesMatrices(_) => "Write R as .npy, .bin or .csv, or without its zeros as .mtx",
        _ => "Write the kernel's values as .npy, .bin or .csv",
    };
    let extra = kernel.extra_outputs().iter().map(|output| {
        let rivals = [SWEEP].into_iter().chain(output.runs_kernel.then_some(ESTIMATE_ONLY));
        file(output.flag, output.help).requires(output.needs.key).conflicts_with_all(rivals)
    });
    let output = file(OUTPUT, output_help).conflicts_with_all([ESTIMATE_ONLY, SWEEP]);
    [output].into_iter().chain(extra).map(|arg| arg.help_heading(KERNEL))
}

pub const FORMATS: &[&str] = &["table", "json", "csv", "markdown"];

pub fn format(formats: &'static [&'static str]) -> [Arg; 2] {
    [
        one_of(FORMAT, "FORMAT", formats, "How to print"),
        switch(JSON, "The same as --format json").conflicts_with(FORMAT),
    ]
    .map(|arg| arg.help_heading(PRINTING))
}

pub fn selection() -> [Arg; 2] {
    [
        valued(
            PRINT,
            "METRIC",
            "Print bare values: a metric such as cycles, a path such as output.counts, or several with commas",
        )
        .conflicts_with_all([FORMAT, JSON]),
        file(PLOT, "Draw a sweep, the steps of a cost or the kernel's output").value_name("FILE.svg"),
    ]
    .map(|arg| arg.help_heading(PRINTING))
}
