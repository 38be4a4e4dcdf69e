//! Records as CSV: `op`, `vertex`, those of the command's columns that the record has, and then its outcome.

use std::io::{self, Write};
use std::mem::discriminant;

use serde_json::Value as Json;

use super::Record;
use crate::note::Note;
use crate::param::{Figure, Value};
use crate::report::Column;
use crate::words::{inert_json, inert_marks, one_line};

/// Text on one line that neither a spreadsheet nor a CI log will run: an apostrophe goes before anything that would.
pub fn as_text(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let guard = if is_formula || text.trim_start().starts_with("::") { "'" } else { "" };
    format!("{guard}{}", inert_marks(&one_line(text)))
}

/// The cell of a record's notes.
pub fn note_codes<'a>(notes: impl Iterator<Item = &'a Note>) -> String {
    notes.map(Note::code).collect::<Vec<_>>().join(" ")
}

/// Rows of cells that are ready to be written.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("rows of one length, written to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("written to memory")).into()
}

/// Writes a row for each record, under one header.
pub struct RecordWriter<W: Write> {
    writer: csv::Writer<W>,
    /// After `op` and `vertex`.
    columns: Vec<Column>,
    has_verdict: bool,
    /// The places, among the swept keys, of those that have no other column.
    unlisted_sweeps: Vec<usize>,
    cell: Vec<u8>,
}

/// The columns that the record has, each with the number of its run of parameters, metrics or detail in the list.
fn columns_of(record: &Record, explain: bool) -> Vec<(usize, Column)> {
    let detail = if explain { detail_of(record) } else { Default::default() };
    let is_present = |column: &Column| match *column {
        Column::Param(key) => record.params.get(key).is_some(),
        Column::Metric(name) => record.cost.get(name).is_some(),
        Column::Detail(key) => detail.contains_key(key),
    };
    let listed: Vec<Column> = record.columns.iter().collect();
    let runs = listed.chunk_by(|one, next| discriminant(one) == discriminant(next)).enumerate();
    runs.flat_map(|(run, columns)| columns.iter().copied().filter(is_present).map(move |column| (run, column)))
        .collect()
}

fn detail_of(record: &Record) -> serde_json::Map<String, Json> {
    if let Json::Object(detail) = serde_json::json!(record.detail) { detail } else { Default::default() }
}

/// The `csv` crate's own conversion would hide a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

impl<W: Write> RecordWriter<W> {
    /// Writes a header with the columns of all the `samples`. Those of several commands are merged run by run.
    pub fn new(out: W, samples: &[Record], swept: &[&str], explain: bool) -> io::Result<Self> {
        let mut merged: Vec<(usize, Column)> = Vec::new();
        for (run, column) in samples.iter().flat_map(|record| columns_of(record, explain)) {
            if merged.iter().all(|&(_, listed)| listed != column) {
                merged.push((run, column));
            }
        }
        merged.sort_by_key(|&(run, _)| run);
        let columns: Vec<Column> = merged.into_iter().map(|(_, column)| column).collect();
        let mut header = vec!["op".to_owned(), "vertex".to_owned()];
        header.extend(columns.iter().map(|column| column.heading()));
        let has_verdict = samples.iter().any(|record| record.detail.verdict().is_some());
        header.extend(has_verdict.then_some("verdict").into_iter().chain(["passed", "notes"]).map(String::from));
        // A swept key may share its name with a metric that means something else.
        let heading_of = |key: &str| {
            let differs = |record: &Record| {
                record
                    .metric(key)
                    .zip(record.params.get(key).and_then(Value::as_figure))
                    .is_some_and(|(metric, value)| metric != value)
            };
            if samples.iter().any(|record| record.detail.verdict().is_some() && differs(record)) {
                format!("params.{key}")
            } else {
                key.to_owned()
            }
        };
        let unlisted_sweeps: Vec<usize> =
            (0..swept.len()).filter(|&place| !header.contains(&heading_of(swept[place]))).collect();
        header.extend(unlisted_sweeps.iter().map(|&place| as_text(&heading_of(swept[place]))));
        let mut writer = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(out);
        writer.write_record(header).map_err(io_error)?;
        Ok(Self { writer, columns, has_verdict, unlisted_sweeps, cell: Vec::new() })
    }

    /// `swept` has the value of each swept key at this point.
    pub fn write(&mut self, record: &Record, swept: &[Value]) -> io::Result<()> {
        self.write_cells(record, swept).map_err(io_error)
    }

    fn write_cells(&mut self, record: &Record, swept: &[Value]) -> csv::Result<()> {
        self.writer.write_field(record.op)?;
        self.writer.write_field(record.vertex.as_deref().unwrap_or(""))?;
        let mut detail = None;
        for place in 0..self.columns.len() {
            match self.columns[place] {
                Column::Param(key) => self.write_value(record.params.get(key))?,
                Column::Metric(name) => self.write_figure(record.metric(name))?,
                Column::Detail(key) => self.write_json(detail.get_or_insert_with(|| detail_of(record)).get(key))?,
            }
        }
        if self.has_verdict {
            self.writer.write_field(record.detail.verdict().map_or("", |verdict| verdict.name()))?;
        }
        self.writer.write_field(record.passed.map_or("", |passed| if passed { "true" } else { "false" }))?;
        self.writer.write_field(note_codes(record.notes.iter()))?;
        for place in 0..self.unlisted_sweeps.len() {
            self.write_value(Some(&swept[self.unlisted_sweeps[place]]))?;
        }
        self.writer.write_record(None::<&[u8]>)
    }

    fn write_figure(&mut self, figure: Option<Figure>) -> csv::Result<()> {
        self.cell.clear();
        if let Some(figure) = figure {
            serde_json::to_writer(&mut self.cell, &figure).map_err(io::Error::from)?;
        }
        self.writer.write_field(&self.cell)
    }

    fn write_value(&mut self, value: Option<&Value>) -> csv::Result<()> {
        match value {
            Some(Value::Word(word)) => self.writer.write_field(word),
            Some(text @ (Value::Text(_) | Value::Texts(_) | Value::Path(_))) => {
                self.writer.write_field(as_text(&text.to_string()))
            }
            Some(value) if value.as_figure().is_none() => self.writer.write_field(value.to_string()),
            value => self.write_figure(value.and_then(Value::as_figure)),
        }
    }

    fn write_json(&mut self, value: Option<&Json>) -> csv::Result<()> {
        match value {
            None | Some(Json::Null) => self.writer.write_field(""),
            Some(Json::String(text)) => self.writer.write_field(as_text(text)),
            Some(value) => self.writer.write_field(inert_json(value.to_string())),
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
