//! Records as CSV: `op`, `vertex`, and then those of the command's columns that the record has.

use std::io::{self, Write};
use std::mem::discriminant;

use super::{Record, select};
use crate::param::{Figure, Value};
use crate::report::Column;
use crate::words::{inert_json, inert_marks, one_line};

/// Text on one line that neither a spreadsheet nor a CI log will run: an apostrophe goes before anything that would.
pub fn as_text(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let guard = if is_formula || text.trim_start().starts_with("::") { "'" } else { "" };
    format!("{guard}{}", inert_marks(&one_line(text)))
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

fn detail_of(record: &Record) -> serde_json::Map<String, serde_json::Value> {
    if let serde_json::Value::Object(detail) = serde_json::json!(record.detail) { detail } else { Default::default() }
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
    pub fn new(out: W, samples: &[Record], explain: bool) -> io::Result<Self> {
        let mut merged: Vec<(usize, Column)> = Vec::new();
        for (run, column) in samples.iter().flat_map(|record| columns_of(record, explain)) {
            if merged.iter().all(|&(_, listed)| listed != column) {
                merged.push((run, column));
            }
        }
        merged.sort_by_key(|&(run, _)| run);
        let columns: Vec<Column> = merged.into_iter().map(|(_, column)| column).collect();
        let names = columns.iter().map(|column| column.heading());
        let mut writer = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(out);
        writer.write_record(["op".into(), "vertex".into()].into_iter().chain(names)).map_err(io_error)?;
        Ok(Self { writer, columns, cell: Vec::new() })
    }

    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        self.write_cells(record).map_err(io_error)
    }

    fn write_cells(&mut self, record: &Record) -> csv::Result<()> {
        let Self { writer, cell, .. } = self;
        let mut write_figure = |writer: &mut csv::Writer<W>, figure: Option<Figure>| {
            cell.clear();
            figure.map_or(Ok(()), |figure| serde_json::to_writer(&mut *cell, &figure)).map_err(io::Error::from)?;
            writer.write_field(&cell)
        };
        writer.write_field(record.op)?;
        writer.write_field(record.vertex.as_deref().unwrap_or(""))?;
        let mut detail = None;
        for column in &self.columns {
            match column {
                Column::Param(key) => match record.params.get(key) {
                    Some(Value::Word(word)) => writer.write_field(word)?,
                    Some(text @ (Value::Text(_) | Value::Texts(_) | Value::Path(_))) => {
                        writer.write_field(as_text(&text.to_string()))?
                    }
                    Some(value) if value.as_figure().is_none() => writer.write_field(value.to_string())?,
                    value => write_figure(writer, value.and_then(Value::as_figure))?,
                },
                Column::Metric(name) => write_figure(writer, record.figure(name))?,
                Column::Detail(key) => {
                    let value = detail.get_or_insert_with(|| detail_of(record)).get(*key);
                    writer.write_field(
                        value
                            .filter(|value| !value.is_null())
                            .map(|value| inert_json(select::bare(value)))
                            .unwrap_or_default(),
                    )?;
                }
            }
        }
        writer.write_record(None::<&[u8]>)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
