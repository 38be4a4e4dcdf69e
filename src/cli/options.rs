//! From what was typed to a request, and to how it is to be run and printed.

use std::path::{Path, PathBuf};

use clap::ArgMatches;

use super::progress::ProgressBar;
use super::sweep::Sweep;
use super::{flags, interrupt};
use crate::data::{AtomicFile, STDIN};
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::kernel::compare::Tolerance;
use crate::kernel::{Engine, SimdLevel};
use crate::ops::shared::data::{self, FILE_OPTIONS, INPUT, INPUT_FORMAT, TYPE};
use crate::ops::{Compare, Context, Op, Origin, Request, Running};
use crate::param::{Kind, Value};
use crate::report::document::Document;
use crate::report::{markdown, select, terminal};
use crate::words::{alternatives, quoted};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Table,
    Json,
    Csv,
    Markdown,
    Junit,
    Github,
}

impl Format {
    pub fn is_for_people(self) -> bool {
        matches!(self, Self::Table | Self::Markdown)
    }

    /// For a format that is for people.
    pub fn render(self, document: &Document, colour: bool) -> String {
        if self == Self::Markdown { markdown::render(document) } else { terminal::render(document, colour) }
    }
}

pub struct Options {
    pub context: Context,
    pub format: Format,
    pub print: Option<String>,
    pub plot: Option<AtomicFile>,
    pub sweeps: Vec<Sweep>,
}

/// A flag's value, if the command has that flag and it was given.
pub fn value<'a, T: Clone + Send + Sync + 'static>(matches: &'a ArgMatches, name: &str) -> Option<&'a T> {
    matches.try_get_one(name).ok().flatten()
}

fn is_on(matches: &ArgMatches, name: &str) -> bool {
    value(matches, name) == Some(&true)
}

fn repeated<'a>(matches: &'a ArgMatches, name: &str) -> impl Iterator<Item = &'a String> {
    matches.get_many(name).into_iter().flatten()
}

pub fn format(matches: &ArgMatches) -> Format {
    match value::<String>(matches, flags::FORMAT).map(String::as_str) {
        _ if is_on(matches, flags::JSON) => Format::Json,
        Some("json") => Format::Json,
        Some("csv") => Format::Csv,
        Some("markdown") => Format::Markdown,
        Some("junit") => Format::Junit,
        Some("github") => Format::Github,
        _ => Format::Table,
    }
}

/// The context of `batch` and `check`, in which the kernel runs only if it is asked for.
pub fn context(matches: &ArgMatches) -> Result<Context> {
    let level = match value::<String>(matches, flags::SIMD).filter(|&name| name != "auto") {
        None => SimdLevel::best(),
        Some(name) => SimdLevel::available().find(|level| level.name() == name).ok_or_else(|| {
            let mut names: Vec<&str> =
                ["auto"].into_iter().chain(SimdLevel::available().map(SimdLevel::name)).collect();
            names.dedup();
            invalid!("--simd: this CPU lacks {name}; use {}", alternatives(names))
        })?,
    };
    let mut engine = Engine::new(level, value::<u64>(matches, flags::THREADS).map(|&threads| threads as usize));
    if let Some(bar) = ProgressBar::on_a_terminal() {
        engine = engine.with_progress(Box::new(bar));
    }
    let running = if is_on(matches, flags::RUN) { Running::Always } else { Running::Never };
    Ok(Context { running, explain: is_on(matches, flags::EXPLAIN), engine, ..Context::default() })
}

fn request(op: &'static Op, matches: &ArgMatches) -> Result<Request> {
    let mut request = Request::of(op);
    let is_comparing = value::<PathBuf>(matches, flags::COMPARE).is_some();
    for param in op.params() {
        let text = if param.kind == Kind::Switch {
            is_on(matches, param.key).then_some("true")
        } else {
            value::<String>(matches, param.key).map(String::as_str)
        };
        // With --compare, an option that the input has no use for is meant for the other file.
        let is_shared = is_comparing && FILE_OPTIONS.params.iter().any(|option| option.key == param.key);
        text.iter()
            .try_for_each(|text| request.set(param, text, if is_shared { Origin::Default } else { Origin::Given }))?;
    }
    for element in ElementType::ALL.iter().filter(|element| is_on(matches, element.name())) {
        request.set(&TYPE, element.name(), Origin::Given)?;
    }
    repeated(matches, flags::BUDGET).try_for_each(|budget| request.add_budget(budget, Origin::Given))?;
    Ok(request)
}

fn compare(matches: &ArgMatches, request: &Request) -> Result<Option<Compare>> {
    let Some(path) = value::<PathBuf>(matches, flags::COMPARE) else { return Ok(None) };
    let input = request.get(&INPUT).and_then(Value::as_str);
    if input == Some(STDIN) && path == Path::new(STDIN) {
        return Err(invalid!("--input and --compare cannot both read standard input"));
    }
    let mut given = Request::of(request.op);
    for &param in FILE_OPTIONS.params.iter().filter(|param| input.is_none() || param.key != INPUT_FORMAT.key) {
        value::<String>(matches, param.key).iter().try_for_each(|text| given.set(param, text, Origin::Given))?;
    }
    let tolerance = |name| value::<f64>(matches, name).copied().unwrap_or(0.0);
    let tolerance = Tolerance { relative: tolerance(flags::RTOL), absolute: tolerance(flags::ATOL) };
    Ok(Some(Compare { path: path.clone(), options: data::read_options(|param| given.get(param)), tolerance }))
}

pub fn read(op: &'static Op, matches: &ArgMatches) -> Result<(Request, Options)> {
    let request = request(op, matches)?;
    let sweeps = Sweep::parse_all(op, repeated(matches, flags::SWEEP))?;
    let (print, plot) = (value::<String>(matches, flags::PRINT).cloned(), value::<PathBuf>(matches, flags::PLOT));
    let mut context = Context {
        output: value(matches, flags::OUTPUT).cloned(),
        compare: compare(matches, &request)?,
        ..context(matches)?
    };
    context.explain |= print.as_deref().is_some_and(select::needs_explanation);
    let output_is_seen = plot.is_some() || print.as_deref().is_none_or(select::needs_kernel);
    if context.output.is_some() || context.compare.is_some() {
        context.running = Running::Always;
    } else if context.running == Running::Never
        && !is_on(matches, flags::ESTIMATE_ONLY)
        && sweeps.is_empty()
        && output_is_seen
    {
        context.running = Running::UnlessLarge;
    }

    if let Some(path) =
        plot.filter(|path| !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")))
    {
        return Err(invalid!("--plot: {} must end in .svg", quoted(&path.to_string_lossy())));
    }
    if plot.is_some() || context.output.is_some() {
        interrupt::clean_up_on_signals();
    }
    let plot = plot.map(|path| AtomicFile::create(path)).transpose()?;
    Ok((request, Options { context, format: format(matches), print, plot, sweeps }))
}
