//! A sweep as one table.

use super::{figures, parameters};
use crate::note::Note;
use crate::param::Value;
use crate::report::document::{Document, Grid, Holds, Tone};
use crate::report::metric::{CYCLES, Highlights};
use crate::report::view::only_repeats_cycles;
use crate::report::{Details, Fit, NoDetail, Record};
use crate::words::{counted, grouped, one_line};

/// A swept key.
#[derive(Debug, Clone, Copy)]
pub struct Swept {
    pub key: &'static str,
    /// Any other is a key of a model's config.
    pub is_a_flag: bool,
    pub is_geometric: bool,
}

/// What a sweep's table or plot shows of one point.
pub struct Point {
    /// One for each swept key.
    pub values: Vec<Value>,
    /// Without its detail and output, which may be large.
    pub record: Record,
    /// What was left to PopLibs to choose, and what it chose.
    choice: Option<(&'static str, &'static str)>,
    pub verdict: Option<Fit>,
    /// The flags that the command chose for itself.
    chosen_flags: Option<String>,
    /// The parameters that have no effect at this point.
    hidden_keys: Vec<&'static str>,
}

impl Point {
    pub fn new(values: Vec<Value>, record: Record) -> Self {
        let mut detail = Details::new(NoDetail {});
        detail.solved = record.detail.solved;
        let keys = record.params.0.iter().map(|(param, _)| param.key);
        Self {
            values,
            hidden_keys: keys.filter(|key| record.detail.hides_param(key, &record)).collect(),
            choice: record.detail.automatic_choice(&record),
            verdict: record.detail.verdict(),
            chosen_flags: record.detail.chosen_flags().map(String::from),
            record: Record { detail, output: None, ..record },
        }
    }
}

/// `elems=1024 type=half`.
pub fn label<'a>(settings: impl IntoIterator<Item = (&'a Swept, &'a Value)>) -> String {
    settings
        .into_iter()
        .map(|(swept, value)| {
            let key = if swept.is_a_flag { swept.key.replace('_', "-") } else { swept.key.into() };
            one_line(&format!("{key}={value}"))
        })
        .collect::<Vec<_>>()
        .join(" ")
}

/// The parameters that all points share.
pub fn shared_parameters(swept: &[Swept], points: &[Point]) -> String {
    let first = &points[0].record;
    let varying = first
        .params
        .0
        .iter()
        .filter(|(param, value)| points.iter().any(|point| point.record.params.get(param.key) != Some(value)));
    let left_out = varying.map(|(param, _)| param.key).chain(swept.iter().map(|swept| swept.key));
    parameters(first, &left_out.chain(points[0].hidden_keys.iter().copied()).collect::<Vec<_>>())
}

/// There must be a point.
pub fn table(op: &str, family: &Highlights, swept: &[Swept], points: &[Point]) -> Document {
    let mut metrics: Vec<&str> = family.main.iter().map(|metric| metric.name).collect();
    let is_swept = |key: &str| swept.iter().any(|swept| swept.key == key);
    let budgeted =
        points[0].record.budgets.iter().map(|budget| budget.metric.name).filter(|&metric| metric != CYCLES.name);
    let moved_by_sweep = [("clock", "seconds"), ("target", "seconds")]
        .into_iter()
        .filter(|(key, _)| is_swept(key))
        .map(|(_, metric)| metric);
    for metric in budgeted.chain(moved_by_sweep).filter(|metric| points[0].record.cost.get(metric).is_some()) {
        if !metrics.contains(&metric) {
            metrics.push(metric);
        }
    }
    metrics
        .retain(|metric| !is_swept(metric) && !points.iter().all(|point| only_repeats_cycles(&point.record, metric)));

    let solved = points.iter().find_map(|point| point.record.detail.solved);

    let is_shared = |note: &&Note| points.iter().all(|point| point.record.has_note(note.code));
    let shared_notes: Vec<&Note> = points[0].record.notes.iter().filter(is_shared).collect();
    // Any other note's first point, whose message stands for the rest. Rows refer to it by number.
    let mut footnotes: Vec<(&Point, &Note)> = Vec::new();
    let mut rows = Vec::new();
    for (index, point) in points.iter().enumerate() {
        let mut row: Vec<String> = point.values.iter().map(figures::value).collect();
        row.extend(solved.map(|_| point.record.detail.solved.map_or("-".into(), |solved| grouped(solved.value))));
        row.extend(metrics.iter().map(|metric| figures::metric(metric, point.record.metric(metric))));
        row.push(point.verdict.map(|verdict| verdict.to_string()).unwrap_or_default());
        let previous = index.checked_sub(1).and_then(|previous| points[previous].choice);
        let mark = if previous.is_some() && previous != point.choice { "*" } else { "" };
        row.push(point.choice.map_or(String::new(), |(_, chosen)| format!("{chosen}{mark}")));
        let mut remarks: Vec<String> = (!point.record.passed()).then(|| "FAIL".into()).into_iter().collect();
        for note in point.record.notes.iter().filter(|note| !shared_notes.iter().any(|shared| shared.code == note.code))
        {
            let number = footnotes.iter().position(|(_, first)| first.code == note.code).unwrap_or_else(|| {
                footnotes.push((point, note));
                footnotes.len() - 1
            });
            remarks.push(format!("[{}]", number + 1));
        }
        row.push(remarks.concat());
        rows.push(row);
    }
    let has_change = rows.iter().any(|row| row[row.len() - 2].ends_with('*'));

    let mut document = Document::default();
    document.title(format!("{op}, {}", counted(points.len() as u64, "point")));
    document.text(shared_parameters(swept, points));
    let keys = swept
        .iter()
        .zip(&points[0].values)
        .map(|(swept, value)| (swept.key, if value.as_figure().is_some() { Holds::Figures } else { Holds::Names }))
        .chain(solved.map(|solved| (solved.key, Holds::Figures)));
    let choice = points.iter().find_map(|point| point.choice).map_or("", |(what, _)| what);
    let choice_heading = format!("auto {choice}");
    let columns = keys.chain(metrics.iter().map(|&metric| (metric, Holds::Figures))).chain([
        ("verdict", Holds::Names),
        (&*choice_heading, Holds::Names),
        ("", Holds::Names),
    ]);
    // The second model's cycles give way on a narrow screen, unless a budget is about them.
    let is_budgeted = points[0].record.budgets.iter().any(|budget| budget.metric.name == "counted_cycles");
    let expendable: &[&str] = if is_budgeted { &[] } else { &["counted_cycles"] };
    document.grid(Grid::new(columns, rows).without_empty_columns().dropping_if_wide(expendable));
    if has_change {
        document.text(format!("* The {choice} changes here."));
    }
    let choices =
        points.iter().filter_map(|point| Some((label(swept.iter().zip(&point.values)), point.chosen_flags.clone()?)));
    let choices: Vec<Vec<String>> = choices.map(|(point, flags)| vec![point, flags]).collect();
    if !choices.is_empty() {
        document.heading("The flags that each point chose");
        document.grid(Grid::new([("point", Holds::Names), ("flags", Holds::Names)], choices).without_header());
    }
    for note in shared_notes {
        let is_same = |point: &Point| point.record.notes.iter().any(|other| other.message == note.message);
        let of_first = if points.iter().all(is_same) { "" } else { "; at the first" };
        document.remark(Tone::Note, format!("{}, at every point{of_first}: {}", note.code, note.message));
    }
    for (number, (point, note)) in (1..).zip(footnotes) {
        document.remark(
            Tone::Note,
            format!("[{number}] {}, first at {}: {}", note.code, label(swept.iter().zip(&point.values)), note.message),
        );
    }
    document
}

/// What follows the table for one point: its explanation and its kernel's output, if it has either.
pub fn appendix(label: impl FnOnce() -> String, record: &Record, explain: bool) -> Option<Document> {
    if !explain && record.output.is_none() {
        return None;
    }
    let mut document = Document::default();
    document.title(label());
    if explain {
        record.detail.explain(&mut document, record);
    }
    if let Some(result) = &record.output {
        result.show(&mut document, record);
    }
    Some(document)
}
