//! The flags of `asm`.

use crate::family::asm::tile::Launch;
use crate::ops::Group;
use crate::ops::params::further::{SECOND, THIRD};
use crate::ops::params::{data, target};
use crate::param::{Param, Value, ValueKind, parse};

pub const MOST_SIZE: u64 = u32::MAX as u64;
pub const USUAL_N: u64 = 1024;

const fn text(key: &'static str, value_name: &'static str, help: &'static str) -> Param {
    Param::new(key, ValueKind::Text, value_name, |text| Ok(Value::Text(text.into())), help)
}

const fn size(key: &'static str, help: &'static str) -> Param {
    Param::count(key, "N", 0..=MOST_SIZE, help)
}

pub static FILE: Param = Param::new("file", ValueKind::Path, "FILE", parse::path, "The source, in tile assembly");
pub static ENTRY: Param = text("entry", "NAME", "The label or vertex at which to start [default: the only one]");
pub static LINK: Param = Param::texts("link", "FILE", "Another source; may be repeated").of_paths();
pub static INCLUDE_DIR: Param =
    Param::texts("include_dir", "DIR", "A folder for #include; may be repeated").of_paths().with_letter('I');
pub static DEFINE: Param =
    Param::texts("define", "NAME[=VALUE]", "A macro, whose value may be n, m or k; may be repeated").with_letter('D');
pub static SOURCE: Group = Group { heading: "Source", params: &[&ENTRY, &LINK, &INCLUDE_DIR, &DEFINE] };

pub static STATE: Param = text(
    "state",
    "FIELDS",
    "The vertex's fields, such as 'x:half[n], uint=n' [default: those after `ipucost state:` in the source]",
);
pub static N: Param = size("n", "A size that the state may use [default: the elements of --input, or else 1024]");
pub static M: Param = size("m", "A second size").with_default(Value::count(1)).quiet();
pub static K: Param = size("k", "A third size").with_default(Value::count(1)).quiet();
pub static LAUNCH: Param =
    Param::choice::<Launch>("launch", "WHO", "Who starts at the entry").with_default(Value::Word("auto")).quiet();
pub static FP_CONTROL: Param = Param::count(
    "fp_control",
    "N",
    0..=u32::MAX as u64,
    "The first value of $FP_CTL: 0x80000 rounds stochastically, and 0x100000 makes an overflow NaN",
)
.parsed_by(|text| parse::bits(text, u32::MAX.into()).map(Value::count))
.with_default(Value::count(0))
.quiet();
pub static SLOT_LIMIT: Param = Param::count("slot_limit", "N", 0..=u64::MAX, "Stop a run that issues more than this")
    .with_default(Value::count(100_000_000))
    .quiet();
pub static FORMULA: Param = Param::switch("formula", "Find the cycles as a function of n");
pub static BUFFER: Param =
    text("buffer", "NAME", "The buffer for --output and --compare [default: the only one that is stored to]");
pub static RUN: Group =
    Group { heading: "Run", params: &[&STATE, &N, &M, &K, &LAUNCH, &FP_CONTROL, &SLOT_LIMIT, &FORMULA, &BUFFER] };

pub static FURTHER_FILES: Group = Group {
    heading: data::HEADING,
    params: &[&SECOND.input, &SECOND.tensor, &SECOND.column, &THIRD.input, &THIRD.tensor, &THIRD.column],
};
pub static TARGET: Group = Group { heading: target::HEADING, params: &[&target::TARGET, &target::CLOCK] };
