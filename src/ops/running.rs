//! The keys of a request that say how to run it, and change no cost. The command line has flags of its own for them.

use super::params::input::{self, FILE_OPTIONS, INPUT};
use super::{Arguments, Compare, Context, Kernel, Origin, Request, Running};
use crate::error::{Result, invalid};
use crate::kernel::compare::Tolerance;
use crate::param::{Param, Value, ValueKind, parse};

const fn tolerance(key: &'static str) -> Param {
    Param::new(key, ValueKind::Real, "X", |text| parse::finite_number(text, 0.0..=f64::MAX).map(Value::real), "")
}

static RUN: Param = Param::rare_switch("run", "");
static EXPLAIN: Param = Param::rare_switch("explain", "");
static COMPARE: Param = Param::new("compare", ValueKind::Path, "FILE", parse::path, "");
static RTOL: Param = tolerance("rtol");
static ATOL: Param = tolerance("atol");

static ALL: [&Param; 5] = [&RUN, &EXPLAIN, &COMPARE, &RTOL, &ATOL];

pub fn keys(kernel: Kernel) -> &'static [&'static Param] {
    if kernel.writes() { &ALL } else { &ALL[..2] }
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
    if let Some(path) = request.get(&COMPARE).and_then(Value::as_path) {
        let mut options = input::read_options(&Arguments::new(request))?;
        options.format = options.format.filter(|_| request.get(&INPUT).is_none());
        let allowed = |param| request.get(param).and_then(Value::as_real).unwrap_or(0.0);
        let tolerance = Tolerance { relative: allowed(&RTOL), absolute: allowed(&ATOL) };
        context.compare = Some(Compare { path: path.into(), options, tolerance });
        // An option that the input has no use for is meant for this file.
        for (param, value, _) in
            request.settings().filter(|(param, ..)| FILE_OPTIONS.params.iter().any(|option| option.key == param.key))
        {
            rest.replace(param, value.clone(), Origin::Default);
        }
    } else if let Some(param) = [&RTOL, &ATOL].into_iter().find(|param| request.given(param).is_some()) {
        return Err(invalid!("{param} needs {COMPARE}"));
    }
    if is_on(&RUN) || request.get(&COMPARE).is_some() {
        context.running.set(Running::Always);
    }
    Ok(Some((rest, context)))
}
