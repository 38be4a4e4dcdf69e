//! A diff in each format.

use serde_json::Value as Json;

use super::{Diff, Setting};
use crate::gate::change::Change;
use crate::gate::shifts::Shift;
use crate::param::Figure;
use crate::report::document::{Document, Grid, Holds, Tone};
use crate::report::metric::Better;
use crate::report::{csv, select};
use crate::words::{counted, grouped, inert_json, joined_by};

const MOST_PARTS_SHOWN: usize = 10;

fn text_of(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::Array(items) => joined_by(items.iter().map(text_of), ","),
        Json::Object(entries) => joined_by(entries.iter().map(|(key, value)| format!("{key}={}", text_of(value))), " "),
        value => select::bare(value),
    }
}

fn show_settings(document: &mut Document, heading: &str, settings: &[Setting], name_of: fn(&str) -> String) {
    let shown = |value: &Json| if value.is_null() { "-".into() } else { text_of(value) };
    let rows = settings.iter().map(|Setting { name, old, new }| vec![name_of(name), shown(old), shown(new)]);
    document.grid(Grid::new([(heading, Holds::Names), ("old", Holds::Labels), ("new", Holds::Labels)], rows));
}

fn show_shifts(document: &mut Document, heading: &str, what: &str, shifts: &[Shift]) {
    let (shown, others) = shifts.split_at(shifts.len().min(MOST_PARTS_SHOWN));
    let sum = |side: fn(&Shift) -> u64| others.iter().map(side).fold(0, u64::saturating_add);
    let rest =
        Shift { name: counted(others.len() as u64, "other"), old: sum(|shift| shift.old), new: sum(|shift| shift.new) };
    let row = |shift: &Shift| {
        let [old, new, relative] =
            Change::new("cycles", Better::Lower, Some(shift.old.into()), Some(shift.new.into())).cells();
        let sign = if shift.new < shift.old { '-' } else { '+' };
        vec![shift.name.clone(), old, new, format!("{sign}{}", grouped(shift.size())), relative]
    };
    if !shifts.is_empty() {
        let figures = ["old", "new", "cycles", "change"].map(|name| (name, Holds::Figures));
        let rows = shown.iter().chain((!others.is_empty()).then_some(&rest)).map(row);
        document.heading(heading);
        document.grid(Grid::new([(what, Holds::Labels)].into_iter().chain(figures), rows).dropping_if_wide(&["old"]));
    }
}

impl Diff {
    /// Each list of parts, with its name for one of them and its heading.
    fn parts(&self) -> [(&'static str, &'static str, &[Shift]); 4] {
        [
            ("step", "The steps that account for the cycles", &self.steps),
            ("kind", "The kinds that changed, in one micro-batch", &self.kinds),
            ("row", "The rows that changed, in one micro-batch", &self.rows),
            ("module", "The modules that changed, in one micro-batch", &self.modules),
        ]
    }

    pub fn document(&self) -> Document {
        let mut document = Document::default();
        document.title(format!("{}, from {} to {}", self.op, self.old, self.new));
        if self.flags.is_empty() {
            document.text("The flags are the same.");
        }
        show_settings(&mut document, "flag", &self.flags, |key| format!("--{}", key.replace('_', "-")));
        show_settings(&mut document, "outcome", &self.outcomes, str::to_owned);

        let (moved, same): (Vec<&Change>, Vec<&Change>) =
            self.changes.iter().partition(|change| change.old != change.new);
        let rows = moved.iter().map(|change| [change.metric.into()].into_iter().chain(change.cells()).collect());
        let figures = ["old", "new", "change"].map(|name| (name, Holds::Figures));
        document.grid(Grid::new([("metric", Holds::Names)].into_iter().chain(figures), rows));
        if moved.is_empty() {
            document.text("No metric has changed.");
        } else if !same.is_empty() {
            document.text(format!("Unchanged: {}.", joined_by(same.iter().map(|change| change.metric), ", ")));
        }

        for (what, heading, shifts) in self.parts() {
            show_shifts(&mut document, heading, what, shifts);
        }
        for (when, notes) in [("new", &self.new_notes), ("gone", &self.gone_notes)] {
            notes.iter().for_each(|note| document.remark(Tone::Note, format!("{when}: {note}")));
        }
        document
    }

    pub fn json(&self) -> String {
        inert_json(format!("{}\n", serde_json::json!(self)))
    }

    /// A row for each thing that is compared.
    pub fn csv(&self) -> String {
        let mut rows = vec![["what", "name", "old", "new"].map(String::from)];
        let cell = |value: &Json| if value.is_number() { value.to_string() } else { csv::as_text(&text_of(value)) };
        for (what, settings) in [("flag", &self.flags), ("outcome", &self.outcomes)] {
            rows.extend(
                settings
                    .iter()
                    .map(|Setting { name, old, new }| [what.into(), csv::as_text(name), cell(old), cell(new)]),
            );
        }
        let figure = |figure: Option<Figure>| figure.map(|figure| figure.to_string()).unwrap_or_default();
        rows.extend(
            self.changes
                .iter()
                .map(|change| ["metric".into(), change.metric.into(), figure(change.old), figure(change.new)]),
        );
        for (what, _, shifts) in self.parts() {
            rows.extend(
                shifts.iter().map(|Shift { name, old, new }| {
                    [what.into(), csv::as_text(name), old.to_string(), new.to_string()]
                }),
            );
        }
        csv::table(rows.into_iter().map(Vec::from))
    }
}
