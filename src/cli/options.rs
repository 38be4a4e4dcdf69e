//! From what was typed to a request, and to how it is to be run and printed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::ArgMatches;

use super::flags::{self, is_on, value};
use super::progress::ProgressBar;
use super::{Format, interrupt};
use crate::data::{self, AtomicFile, OutputFile, STDIN, name_of};
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::kernel::{Engine, SimdLevel};
use crate::ops::params::data::TYPE;
use crate::ops::params::input::{FILE_OPTIONS, INPUT};
use crate::ops::{Context, Kernel, Op, Origin, Request, Running, running};
use crate::param::{Param, Value, ValueKind};
use crate::report::select;
use crate::words::{alternatives, quoted};

pub struct Options {
    pub context: Context,
    pub format: Format,
    pub print: Option<String>,
    pub plot: Option<Plot>,
}

impl Options {
    /// Whether the output is a table or Markdown.
    pub fn is_a_document(&self) -> bool {
        self.print.is_none() && self.format.is_for_people()
    }
}

/// The file of `--plot`, opened early so that a bad path is found before any work.
pub struct Plot {
    path: PathBuf,
    file: AtomicFile,
}

impl Plot {
    fn create(path: &Path) -> Result<Self> {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
            return Err(invalid!("--plot: {} must end in .svg", quoted(&path.to_string_lossy())));
        }
        Ok(Self { path: path.into(), file: AtomicFile::create(path)? })
    }

    pub fn write(self, svg: &str, context: &Context) -> Result<()> {
        // A sweep or an index of shards may have led to more files since.
        context.inputs.refuse_overwriting("--plot", &self.path)?;
        self.file.commit_with(svg)
    }
}

pub fn repeated<'a>(matches: &'a ArgMatches, name: &str) -> impl Iterator<Item = &'a String> + Clone {
    matches.get_many(name).into_iter().flatten()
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
    // More threads than cores would only take memory.
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let mut engine =
        Engine::new(level, value::<u64>(matches, flags::THREADS).map(|&threads| cores().min(threads as usize)));
    if let Some(bar) = ProgressBar::on_a_terminal() {
        engine = engine.with_progress(Box::new(bar));
    }
    let running = if is_on(matches, flags::RUN) { Running::Always } else { Running::Never };
    Ok(Context {
        running,
        refuses_kernel: is_on(matches, flags::ESTIMATE_ONLY),
        explain: is_on(matches, flags::EXPLAIN),
        engine: engine.into(),
        ..Context::default()
    })
}

/// Sets a parameter if its flag was given.
fn set_from_flag(request: &mut Request, param: &'static Param, matches: &ArgMatches) -> Result<()> {
    if let Some(path) = value::<PathBuf>(matches, param.key) {
        request.replace(param, Value::Path(path.as_path().into()), Origin::Given);
    } else if param.kind == ValueKind::Switch && is_on(matches, param.key) {
        request.set(param, "true", Origin::Given)?;
    } else if param.kind == ValueKind::Texts {
        repeated(matches, param.key).try_for_each(|text| request.set(param, text, Origin::Given))?;
    } else if let Some(text) = value::<String>(matches, param.key) {
        request.set(param, text, Origin::Given)?;
    }
    Ok(())
}

pub fn request(op: &'static Op, matches: &ArgMatches) -> Result<Request> {
    let mut request = Request::of(op);
    // A command that has no input still takes the options for reading the file of --compare.
    let is_comparing = value::<PathBuf>(matches, running::COMPARE.key).is_some();
    let of_compared_file = if is_comparing { FILE_OPTIONS.params } else { &[] };
    for param in op.params().chain(of_compared_file.iter().copied()) {
        set_from_flag(&mut request, param, matches)?;
    }
    for element in ElementType::WITH_FLAGS.iter().filter(|element| is_on(matches, element.name())) {
        request.set(&TYPE, element.name(), Origin::Given)?;
    }
    repeated(matches, flags::BUDGET).try_for_each(|budget| request.add_budget(budget, Origin::Given))?;
    Ok(request)
}

/// Takes the keys that say how to run the request out of it, once for all the points of a sweep.
pub fn read(request: Request, matches: &ArgMatches) -> Result<(Request, Options)> {
    let print = value::<String>(matches, flags::PRINT).cloned();
    let plot = value::<PathBuf>(matches, flags::PLOT);
    let context = Context { is_plotted: plot.is_some(), ..context(matches)? };
    if context.refuses_kernel && matches!(request.op.kernel, Kernel::GivesTheCost) {
        return Err(invalid!("{} has no --estimate-only, since its cost comes from the run", request.op.name));
    }
    let (request, mut context) = running::take_keys(&request, &context)?.unwrap_or((request, context));
    refuse_sharing_stdin(&request, &context)?;
    context.explain |= print.as_deref().is_some_and(select::needs_explanation);

    let output_is_seen = plot.is_some() || print.as_deref().is_none_or(select::needs_kernel);
    let is_a_sweep = repeated(matches, flags::SWEEP).next().is_some();
    if context.running == Running::Never && !context.refuses_kernel && !is_a_sweep && output_is_seen {
        context.running = Running::UnlessLarge;
    }
    open_outputs(&request, &mut context, plot, |flag| value::<PathBuf>(matches, flag))?;
    let plot = plot.map(|path| Plot::create(path)).transpose()?;
    Ok((request, Options { context, format: Format::of(matches), print, plot }))
}

/// Opens the files of `--output` and its like, which `path_of` gives by their flags. Most make the kernel run.
pub fn open_outputs<'a>(
    request: &Request,
    context: &mut Context,
    plot: Option<&'a PathBuf>,
    path_of: impl Fn(&str) -> Option<&'a PathBuf>,
) -> Result<()> {
    let output = path_of(flags::OUTPUT);
    let extra = request.op.kernel.extra_outputs().iter();
    let extra: Vec<_> = extra.filter_map(|&extra| Some((extra, path_of(extra.flag)?))).collect();
    if output.is_some() || extra.iter().any(|(extra, _)| extra.runs_kernel) {
        context.run_kernel_for(flags::OUTPUT)?;
    }
    let written = plot.map(|path| (flags::PLOT, path)).into_iter().chain(output.map(|path| (flags::OUTPUT, path)));
    let written: Vec<_> = written.chain(extra.iter().map(|&(extra, path)| (extra.flag, path))).collect();
    refuse_clashes(&written, request, context)?;
    if !written.is_empty() {
        interrupt::clean_up_on_signals();
    }
    let takes_matrix_market = matches!(request.op.kernel, Kernel::WritesMatrices(_));
    let create = |flag, path| OutputFile::create(flag, path, takes_matrix_market).map(Arc::new);
    context.output = output.map(|path| create(flags::OUTPUT, path)).transpose()?;
    for (extra, path) in extra {
        context.extra_outputs.push((extra.flag, create(extra.flag, path)?));
    }
    Ok(())
}

fn refuse_sharing_stdin(request: &Request, context: &Context) -> Result<()> {
    let paths = request.settings().filter_map(|(param, value, _)| Some((param.long(), value.as_path()?)));
    let paths = paths.chain(context.compare.as_ref().map(|compare| (running::COMPARE.long(), &*compare.path)));
    match &paths.filter(|&(_, path)| path == Path::new(STDIN)).collect::<Vec<_>>()[..] {
        [(one, _), (other, _), ..] => Err(invalid!("--{one} and --{other} cannot both read standard input")),
        _ => Ok(()),
    }
}

/// No two flags may write one file, and none may write a file that is read; but an input may be its own `--output`.
fn refuse_clashes(written: &[(&str, &PathBuf)], request: &Request, context: &Context) -> Result<()> {
    for (index, &(flag, path)) in written.iter().enumerate() {
        if let Some((other, _)) = written[index + 1..].iter().find(|(_, other)| data::is_same_file(other, path)) {
            return Err(invalid!("--{flag} and --{other} both name {}", name_of(path)));
        }
    }
    let others =
        request.settings().filter(|(param, ..)| param.key != INPUT.key).filter_map(|(_, value, _)| value.as_path());
    others.chain(context.compare.as_ref().map(|compare| &*compare.path)).for_each(|path| context.inputs.remember(path));
    let refuse = |&(flag, path): &(&str, &PathBuf)| context.inputs.refuse_overwriting(&format!("--{flag}"), path);
    written.iter().filter(|&&(flag, _)| flag == flags::OUTPUT).try_for_each(refuse)?;
    if let Some(input) = request.get(&INPUT).and_then(Value::as_path) {
        context.inputs.remember(input);
    }
    written.iter().filter(|&&(flag, _)| flag != flags::OUTPUT).try_for_each(refuse)
}
