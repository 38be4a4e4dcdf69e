//! The keys of a request that say how to run it, and change no cost. The flags of those names only set these.

use std::path::Path;

use super::params::further::{SECOND, THIRD};
use super::params::input::{self, FILE_OPTIONS, INPUT};
use super::{Arguments, Compare, Context, Kernel, Origin, Request};
use crate::data::{ChoiceFlags, FileFormat, ReadOptions, STDIN, is_same_file, name_of};
use crate::error::{Result, invalid};
use crate::kernel::compare::Tolerance;
use crate::param::{Param, Value, ValueKind, parse};

const fn tolerance(key: &'static str, help: &'static str) -> Param {
    let parse = |text: &str| parse::finite_number(text, 0.0..=f64::MAX).map(Value::real);
    Param::new(key, ValueKind::Real, "X", parse, help).pasted()
}

static RUN: Param = Param::rare_switch("run", "");
static EXPLAIN: Param = Param::rare_switch("explain", "");
pub static COMPARE: Param = Param::new(
    "compare",
    ValueKind::Path,
    "FILE",
    parse::path,
    "Exit with 3 unless this file holds the kernel's values",
);
static COMPARE_TENSOR: Param =
    Param::new("compare_tensor", ValueKind::Text, "NAME", parse::text, "Its tensor [default: that of --tensor]");
static COMPARE_COLUMN: Param = Param::new(
    "compare_column",
    ValueKind::Text,
    "NAME_OR_NUMBER",
    parse::text,
    "Its column [default: that of --column]",
)
.for_experts();
static RTOL: Param = tolerance("rtol", "Relative tolerance of --compare [default: what rounding can explain]");
static ATOL: Param = tolerance("atol", "Absolute tolerance of --compare [default: what rounding can explain]");

static ALL: [&Param; 7] = [&RUN, &EXPLAIN, &COMPARE, &COMPARE_TENSOR, &COMPARE_COLUMN, &RTOL, &ATOL];

pub fn keys(kernel: Kernel) -> &'static [&'static Param] {
    if kernel.writes() { &ALL } else { &ALL[..2] }
}

/// `compare`, and then the keys that need it.
pub fn comparing_keys() -> &'static [&'static Param] {
    &ALL[2..]
}

pub fn is_a_key(param: &Param) -> bool {
    ALL.iter().any(|own| own.key == param.key)
}

/// The request without these keys, and a context that has them. `None` if it has none.
pub fn take_keys(request: &Request, context: &Context) -> Result<Option<(Request, Context)>> {
    if !request.settings().any(|(param, ..)| is_a_key(param)) {
        return Ok(None);
    }
    let is_on = |param| request.get(param) == Some(&Value::Switch(true));
    let mut rest = request.without(&ALL);
    let mut context = context.clone();
    context.explain |= is_on(&EXPLAIN);
    let compared = request.get(&COMPARE).and_then(Value::as_path);
    if compared.is_some() || is_on(&RUN) {
        context.run_kernel_for(if compared.is_some() { COMPARE.key } else { RUN.key })?;
    }
    if let Some(path) = compared {
        context.compare = Some(read_compare(request, path)?);
        // An option that the input has no use for is meant for this file.
        for &option in FILE_OPTIONS.params {
            if let Some(value) = request.get(option) {
                rest.replace(option, value.clone(), Origin::Default);
            }
        }
    } else if let Some(param) = comparing_keys().iter().find(|param| request.given(param).is_some()) {
        return Err(invalid!("{param} needs {COMPARE}"));
    }
    Ok(Some((rest, context)))
}

fn read_compare(request: &Request, path: &Path) -> Result<Compare> {
    let own = |param| request.get(param).and_then(Value::as_str).map(String::from);
    let mut options = input::read_options(&Arguments::new(request))?;
    if request.get(&INPUT).is_some() {
        options.format = None;
    }
    options.tensor = own(&COMPARE_TENSOR).or(options.tensor);
    options.text.column = own(&COMPARE_COLUMN).or(options.text.column);
    options.flags = ChoiceFlags { tensor: COMPARE_TENSOR.key, column: COMPARE_COLUMN.key };

    let same_as = operand_that_is(request, path, &options)?;
    let (chooser, choice) = match FileFormat::of(path) {
        Some(format) if format.names_its_tensors() => (&COMPARE_TENSOR, &options.tensor),
        _ => (&COMPARE_COLUMN, &options.text.column),
    };
    if let Some(operand) = same_as
        && choice.is_some()
        && request.get(chooser).is_none()
    {
        let file = name_of(path);
        return Err(invalid!(
            "{COMPARE} would read the same values of {file} as {operand}; name the result with {chooser}"
        ));
    }
    let [relative, absolute] = [&RTOL, &ATOL].map(|param| request.get(param).and_then(Value::as_real));
    let tolerance = relative
        .or(absolute)
        .map(|_| Tolerance { relative: relative.unwrap_or(0.0), absolute: absolute.unwrap_or(0.0) });
    Ok(Compare { path: path.into(), options, tolerance, same_as })
}

/// The flag of the operand, if there is one, that reads the same tensor or column of the same file.
fn operand_that_is(request: &Request, path: &Path, options: &ReadOptions) -> Result<Option<&'static Param>> {
    let first = input::read_options(&Arguments::new(request))?;
    let is_an_archive = FileFormat::of(path).is_some_and(FileFormat::names_its_tensors);
    let choice =
        |options: &ReadOptions| if is_an_archive { options.tensor.clone() } else { options.text.column.clone() };
    let operands =
        [(&INPUT, first), (&SECOND.input, SECOND.choices(request)?), (&THIRD.input, THIRD.choices(request)?)];
    let is_the_same = |(flag, operand): &(&Param, ReadOptions)| {
        let file = request.get(flag).and_then(Value::as_path).filter(|&file| file != Path::new(STDIN));
        file.is_some_and(|file| is_same_file(file, path)) && choice(operand) == choice(options)
    };
    Ok(operands.into_iter().find(is_the_same).map(|(flag, _)| flag))
}
