//! `--sweep`: a request at every crossing of some values, the last varying fastest.

mod ahead;
mod values;
mod walk;

use std::io::Stdout;

pub use values::Sweep;
use walk::Walk;

use super::options::Options;
use super::{Console, Format, Status};
use crate::catalogue::vertex;
use crate::error::{Result, invalid};
use crate::note::NoteCode;
use crate::ops::{Op, Request, Running};
use crate::param::range::MOST_POINTS;
use crate::report::csv::RecordWriter;
use crate::report::terminal::Screen;
use crate::report::view::sweep::{self as view, Point};
use crate::report::{Record, plot, select};
use crate::words::{counted, grouped};

/// A table, Markdown and a plot hold every point, so they take only this many.
const MOST_HELD_POINTS: u64 = 10_000;

pub fn run(request: Request, sweeps: &[Sweep], mut options: Options, console: &mut Console) -> Result<()> {
    let names_are_swept = sweeps.iter().any(|sweep| sweep.param.key == vertex::NAME.key);
    let op = if names_are_swept { request.op } else { vertex::op_meant_by(&request) };
    let is_held = options.is_a_document() || options.plot.is_some();
    let points = count_points(sweeps, is_held)?;
    options.context.is_plotted = false;
    options.context.costs_only = !is_held && shows_only_costs(op, &options);
    // A closed pipe ends the printing only, where a verdict or a plot is still to come.
    let must_finish = is_held || request.has_budget() || options.context.compare.is_some();
    let is_wanted = |console: &Console| !console.has_failed() && (console.is_open() || must_finish);

    let mut walk = Walk::new(request, sweeps);
    let mut printer = Printer::start(&mut walk, &options, console)?;
    let mut findings = Findings::default();
    let mut held = Vec::new();
    walk.each_point(points, &options.context, |walk, record| {
        findings.see(&record, walk, &mut console.status);
        printer.print(&record, walk, &options, console)?;
        if is_held {
            held.push(Point::new(walk.values.clone(), record));
        }
        Ok(is_wanted(console))
    })?;
    if !is_wanted(console) {
        return Ok(());
    }
    console.wrote(printer.csv.map_or(Ok(()), RecordWriter::finish));

    if let Some(file) = options.plot.take() {
        file.write(&plot::sweep(op.name, held[0].record.highlights, &walk.swept, &held)?, &options.context)?;
    }
    if options.is_a_document() {
        console.show(&view::table(op.name, held[0].record.highlights, &walk.swept, &held), options.format);
        for appendix in &printer.appendices {
            console.print_rendered(appendix);
        }
    } else if options.format != Format::Json && console.is_open() {
        findings.tell_notes(console);
    }
    findings.tell_failures(points, console);
    Ok(())
}

fn count_points(sweeps: &[Sweep], is_held: bool) -> Result<u64> {
    let points = sweeps.iter().map(Sweep::count).fold(1, u64::saturating_mul);
    if points <= if is_held { MOST_HELD_POINTS } else { MOST_POINTS } {
        return Ok(points);
    }
    Err(invalid!(
        "--sweep: {} are too many; use at most {} as a table, Markdown or a plot, or {} as CSV or JSON",
        counted(points, "point"),
        grouped(MOST_HELD_POINTS),
        grouped(MOST_POINTS)
    ))
}

fn shows_only_costs(op: &Op, options: &Options) -> bool {
    let is_a_cost = |path: &str| op.columns.metrics().any(|metric| metric.name == path);
    let prints_costs = options.print.as_deref().is_some_and(|paths| paths.split(',').all(is_a_cost));
    (options.format == Format::Csv || prints_costs)
        && !options.context.explain
        && options.context.running == Running::Never
}

/// Prints each point as soon as it is ready, or keeps what is to follow the table.
struct Printer {
    csv: Option<RecordWriter<Stdout>>,
    appendices: Vec<Box<str>>,
    screen: Screen,
}

impl Printer {
    fn start(walk: &mut Walk<'_>, options: &Options, console: &mut Console) -> Result<Self> {
        let mut csv = None;
        if options.format == Format::Csv {
            let samples = walk.records_with_every_column(&options.context)?;
            let keys: Vec<&str> = walk.swept.iter().map(|swept| swept.key).collect();
            let writer = RecordWriter::new(std::io::stdout(), &samples, &keys, options.context.explain);
            console.wrote(writer.map(|writer| csv = Some(writer)));
        }
        Ok(Self { csv, appendices: Vec::new(), screen: console.screen() })
    }

    fn print(&mut self, record: &Record, walk: &Walk<'_>, options: &Options, console: &mut Console) -> Result<()> {
        match (&mut self.csv, &options.print) {
            (_, Some(paths)) => {
                console.print(&select::select(record, paths).map_err(|error| walk.at_this_point(error))?)
            }
            _ if !console.is_open() => {}
            (Some(csv), _) => console.wrote(csv.write(record, &walk.values)),
            _ if options.format == Format::Json => console.print(&(record.to_json() + "\n")),
            // A kernel that gives the cost has an output even where none was asked for.
            _ if options.context.running == Running::Never && !options.context.explain => {}
            _ => {
                if let Some(appendix) = view::appendix(|| walk.label(), record, options.context.explain) {
                    self.appendices.push(format!("\n{}", options.format.render(&appendix, self.screen)).into());
                }
            }
        }
        Ok(())
    }
}

/// The points that have something in common, and what is said of the first of them.
struct Tally {
    points: u64,
    first: String,
}

/// Counts what is wrong, so as to say each kind of thing once.
#[derive(Default)]
struct Findings {
    failed: Option<Tally>,
    notes: Vec<(NoteCode, Tally)>,
}

impl Findings {
    fn see(&mut self, record: &Record, walk: &Walk<'_>, status: &mut Status) {
        if let Some(failure) = record.failures().next() {
            status.gate(false);
            // A note has no text where only costs are shown.
            let first = || format!("{}: {}", walk.label(), failure.to_string().trim_end_matches(": "));
            self.failed.get_or_insert_with(|| Tally { points: 0, first: first() }).points += 1;
        }
        for note in &record.notes {
            match self.notes.iter_mut().find(|(code, _)| *code == note.code) {
                Some((_, tally)) => tally.points += 1,
                None => self.notes.push((note.code, Tally { points: 1, first: walk.label() })),
            }
        }
    }

    fn tell_notes(&self, console: &mut Console) {
        for (code, Tally { points, first }) in &self.notes {
            console.note(format_args!("{code} at {}, first at {first}", counted(*points, "point")));
        }
    }

    fn tell_failures(&self, all_points: u64, console: &mut Console) {
        if let Some(Tally { points, first }) = &self.failed {
            console.failure(format_args!("{} of {}, first at {first}", grouped(*points), counted(all_points, "point")));
        }
    }
}
