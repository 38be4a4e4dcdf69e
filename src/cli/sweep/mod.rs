//! `--sweep`: a request at every crossing of some values, the last varying fastest.

mod ahead;
mod values;

pub use values::Sweep;

use super::options::Options;
use super::{Console, Format, Status};
use crate::catalogue::vertex;
use crate::data::STDIN;
use crate::error::{Error, Result, invalid};
use crate::kernel::Engine;
use crate::note::NoteCode;
use crate::ops::params::input::INPUT;
use crate::ops::{self, Context, Origin, Request, Running};
use crate::param::range::MOST_POINTS;
use crate::param::{Param, Value, ValueKind};
use crate::report::csv::RecordWriter;
use crate::report::view::sweep::{self as view, Point, Swept};
use crate::report::{Record, plot, select};
use crate::words::{counted, grouped};
use std::path::Path;
use std::sync::Arc;

/// As a table, Markdown or a plot, which hold every point.
const MOST_HELD_POINTS: u64 = 10_000;
/// With fewer for each thread, one slow point can leave the other threads idle.
const POINTS_TO_FILL_A_CORE: u64 = 4;

/// Moves a request from point to point.
#[derive(Clone)]
struct Walk<'a> {
    request: Request,
    sweeps: &'a [Sweep],
    swept: Vec<Swept>,
    indices: Vec<u64>,
    values: Vec<Value>,
}

impl<'a> Walk<'a> {
    fn new(request: Request, sweeps: &'a [Sweep]) -> Self {
        let swept =
            sweeps.iter().map(|sweep| Swept { key: sweep.param.key, is_geometric: sweep.is_geometric() }).collect();
        Self {
            request,
            sweeps,
            swept,
            indices: vec![u64::MAX; sweeps.len()],
            values: vec![Value::Switch(false); sweeps.len()],
        }
    }

    fn label(&self) -> String {
        view::label(self.swept.iter().zip(&self.values))
    }

    fn go_to(&mut self, mut point: u64) -> Result<()> {
        for ((sweep, index), value) in self.sweeps.iter().zip(&mut self.indices).zip(&mut self.values).rev() {
            if std::mem::replace(index, point % sweep.count()) != *index {
                *value = sweep.value(*index)?;
                self.request.replace(sweep.param, value.clone(), Origin::Given);
            }
            point /= sweep.count();
        }
        Ok(())
    }

    /// Whether threads can each read the files for themselves, which they cannot if one is a pipe.
    fn can_be_shared(&self, context: &Context) -> bool {
        let mut paths = self.request.settings().filter_map(|(_, value, _)| value.as_path());
        let sweeps_files = self.sweeps.iter().any(|sweep| sweep.param.kind == ValueKind::Path);
        let reads_data = self.request.get(&INPUT).is_some() || context.running.get() != Running::Never;
        self.request.op.searches_for_plans()
            && !sweeps_files
            && !reads_data
            && paths.all(|path| path != Path::new(STDIN) && (path.is_file() || path.is_dir()))
    }

    fn evaluate(&mut self, point: u64, context: &Context) -> Result<Record> {
        self.go_to(point)?;
        ops::evaluate(&self.request, context).map_err(|error| self.at_this_point(error))
    }

    /// Shows `each` every point's record in order, for as long as it wants more.
    fn each_point(
        &mut self,
        points: u64,
        context: &Context,
        mut each: impl FnMut(&Self, Record) -> Result<bool>,
    ) -> Result<()> {
        let threads = if self.can_be_shared(context) { context.engine.threads().min(points as usize) } else { 1 };
        let start = self.clone();
        let Context { explain, costs_only, ref engine, .. } = *context;
        // Where the points keep every core busy, handing a point's plans to a pool only makes its thread wait.
        let fills_every_core = points >= POINTS_TO_FILL_A_CORE * engine.threads() as u64;
        let engine = if fills_every_core { Arc::new(Engine::new(engine.level, Some(1))) } else { Arc::clone(engine) };
        let new_worker = || {
            let mut walk = start.clone();
            let context = Context { explain, costs_only, engine: Arc::clone(&engine), ..Context::default() };
            move |point| walk.evaluate(point, &context)
        };
        let queue = ahead::Queue::new(points);
        std::thread::scope(|scope| {
            let mut ahead = (threads > 1).then(|| queue.start(scope, threads, &new_worker)).flatten();
            for point in 0..points {
                self.go_to(point)?;
                let record =
                    ahead.as_mut().and_then(Iterator::next).unwrap_or_else(|| self.evaluate(point, context))?;
                if !each(self, record)? {
                    break;
                }
            }
            Ok(())
        })
    }

    fn at_this_point(&self, error: Error) -> Error {
        error.at(format_args!("--sweep at {}", self.label()))
    }

    /// Another task or vertex has other parameters, and a switch such as `--sparse` may bring more metrics.
    fn records_with_every_column(&mut self, context: &Context) -> Result<Vec<Record>> {
        let is_positional = |param: &Param| self.request.op.positional.is_some_and(|other| other.key == param.key);
        let mut points = vec![0];
        for (axis, Sweep { param, .. }) in self.sweeps.iter().enumerate() {
            if is_positional(param) || param.kind == ValueKind::Switch {
                let stride: u64 = self.sweeps[axis + 1..].iter().map(Sweep::count).product();
                points.extend((1..self.sweeps[axis].count()).map(|index| index * stride));
            }
        }
        points.into_iter().map(|point| self.evaluate(point, context)).collect()
    }
}

/// Counts what is wrong, and remembers where each kind first was, so as to say it once.
#[derive(Default)]
struct Findings {
    failed: Option<(u64, String)>,
    notes: Vec<(NoteCode, u64, String)>,
}

impl Findings {
    fn see(&mut self, record: &Record, walk: &Walk<'_>, status: &mut Status) {
        if let Some(failure) = record.failures().next() {
            status.gate(false);
            self.failed
                .get_or_insert_with(|| (0, format!("{}: {}", walk.label(), failure.trim_end_matches(": "))))
                .0 += 1;
        }
        for note in &record.notes {
            match self.notes.iter_mut().find(|(code, ..)| *code == note.code) {
                Some((_, count, _)) => *count += 1,
                None => self.notes.push((note.code, 1, walk.label())),
            }
        }
    }
}

pub fn run(request: Request, sweeps: &[Sweep], mut options: Options, console: &mut Console) -> Result<()> {
    let names_are_swept = sweeps.iter().any(|sweep| sweep.param.key == vertex::NAME.key);
    let (op, format) = (if names_are_swept { request.op } else { vertex::op_meant_by(&request) }, options.format);
    let is_document = options.print.is_none() && format.is_for_people();
    let is_held = is_document || options.plot.is_some();
    let points = sweeps.iter().map(Sweep::count).fold(1, u64::saturating_mul);
    if points > if is_held { MOST_HELD_POINTS } else { MOST_POINTS } {
        let (held, streamed) = (grouped(MOST_HELD_POINTS), grouped(MOST_POINTS));
        return Err(invalid!(
            "--sweep: {} are too many; use at most {held} as a table, Markdown or a plot, or {streamed} as CSV or JSON",
            counted(points, "point")
        ));
    }
    let context = &mut options.context;
    context.is_plotted = false;
    let is_a_cost = |path: &str| op.columns.metrics().any(|metric| metric.name == path);
    let prints_costs = options.print.as_deref().is_some_and(|paths| paths.split(',').all(is_a_cost));
    context.costs_only = (format == Format::Csv || prints_costs)
        && !is_held
        && !context.explain
        && context.running.get() == Running::Never;
    // A closed pipe ends the printing only, where a verdict or a plot is still to come.
    let must_finish = is_held || request.has_budget() || context.compare.is_some();

    let (mut walk, mut findings, mut held) = (Walk::new(request, sweeps), Findings::default(), Vec::new());
    let mut csv = None;
    let mut appendices = Vec::new();
    let screen = console.screen();
    if format == Format::Csv {
        let writer = RecordWriter::new(std::io::stdout(), &walk.records_with_every_column(context)?, context.explain);
        console.wrote(writer.map(|writer| csv = Some(writer)));
    }
    let is_wanted = |console: &Console| !console.has_failed() && (console.is_open() || must_finish);
    walk.each_point(points, context, |walk, record| {
        findings.see(&record, walk, &mut console.status);
        match (&mut csv, &options.print) {
            (_, Some(paths)) => {
                console.print(&select::select(&record, paths).map_err(|error| walk.at_this_point(error))?)
            }
            _ if !console.is_open() => {}
            (Some(csv), _) => console.wrote(csv.write(&record)),
            _ if format == Format::Json => console.print(&(record.to_json() + "\n")),
            _ => {
                let appendix = view::appendix(|| walk.label(), &record, context.explain);
                appendices.extend(
                    appendix.map(|appendix| format!("\n{}", format.render(&appendix, screen)).into_boxed_str()),
                );
            }
        }
        if is_held {
            held.push(Point::new(walk.values.clone(), record));
        }
        Ok(is_wanted(console))
    })?;
    if !is_wanted(console) {
        return Ok(());
    }
    console.wrote(csv.map_or(Ok(()), RecordWriter::finish));

    if let Some(file) = options.plot {
        file.write(&plot::sweep(op.name, held[0].record.highlights, &walk.swept, &held)?, context)?;
    }
    if is_document {
        console.show(&view::table(op.name, held[0].record.highlights, &walk.swept, &held), format);
        appendices.iter().for_each(|appendix| console.print_rendered(appendix));
    } else if format != Format::Json && console.is_open() {
        for (code, count, first) in findings.notes {
            console.note(format_args!("{code} at {}, first at {first}", counted(count, "point")));
        }
    }
    if let Some((count, first)) = findings.failed {
        console.failure(format_args!("{} of {}, first at {first}", grouped(count), counted(points, "point")));
    }
    Ok(())
}
