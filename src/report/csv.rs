//! Records as CSV: `op`, `vertex`, the `params` and the `cost`.

use std::io::{self, Write};

use super::{Record, select};
use crate::param::{Figure, Value};
use crate::words::one_line;

/// Text on one line that neither a spreadsheet nor a CI log will run: an apostrophe goes before anything that would.
pub fn as_text(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let guard = if is_formula || text.trim_start().starts_with("::") { "'" } else { "" };
    format!("{guard}{}", one_line(text))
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

#[derive(PartialEq)]
enum Column {
    Param(&'static str),
    Metric(&'static str),
    /// With `--explain`. Lists and maps are JSON.
    Detail(String),
}

impl Column {
    /// Columns are in the order of this, so that those which a later release adds never move the others.
    fn rank(&self, record: &Record) -> u8 {
        match self {
            Self::Param(key) if record.params.0.iter().any(|(param, _)| param.key == *key && param.is_appended) => 3,
            Self::Metric(name) if record.metrics.added.iter().any(|metric| metric.name == *name) => 4,
            Self::Param(_) => 0,
            Self::Metric(_) => 1,
            Self::Detail(_) => 2,
        }
    }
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
    /// Writes a header with the columns of all the `models`.
    pub fn new(out: W, models: &[Record], explain: bool) -> io::Result<Self> {
        let mut ranked: Vec<(u8, Column)> = Vec::new();
        for record in models {
            // A parameter that is also a metric has the same value there, so it gets one column.
            let params = record
                .params
                .0
                .iter()
                .map(|(param, _)| param.key)
                .filter(|key| record.cost.get(key).is_none())
                .map(Column::Param);
            let metrics = record.cost.0.iter().map(|(name, _)| Column::Metric(name));
            let details = explain.then(|| detail_of(record)).into_iter().flatten().map(|(key, _)| Column::Detail(key));
            for column in params.chain(metrics).chain(details) {
                if !ranked.iter().any(|(_, listed)| *listed == column) {
                    ranked.push((column.rank(record), column));
                }
            }
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        let columns: Vec<Column> = ranked.into_iter().map(|(_, column)| column).collect();
        let names = columns.iter().map(|column| match column {
            &Column::Param(name) | &Column::Metric(name) => name.into(),
            Column::Detail(key) => format!("detail.{key}"),
        });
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
                    Some(text @ (Value::Text(_) | Value::Path(_))) => writer.write_field(as_text(&text.to_string()))?,
                    Some(value) if value.as_figure().is_none() => writer.write_field(value.to_string())?,
                    value => write_figure(writer, value.and_then(Value::as_figure))?,
                },
                Column::Metric(name) => write_figure(writer, record.figure(name))?,
                Column::Detail(key) => {
                    let value = detail.get_or_insert_with(|| detail_of(record)).get(key);
                    writer.write_field(value.filter(|value| !value.is_null()).map(select::bare).unwrap_or_default())?;
                }
            }
        }
        writer.write_record(None::<&[u8]>)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
