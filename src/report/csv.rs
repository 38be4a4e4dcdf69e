//! Records as CSV: `op`, `vertex`, the `params` and the `cost`.

use std::borrow::Cow;
use std::io::{self, Write};

use super::{Record, select};
use crate::param::{Figure, Value};

/// A spreadsheet runs a cell that starts like a formula. An apostrophe keeps it text.
pub fn as_text(text: &str) -> Cow<'_, str> {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}").into() } else { text.into() }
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
    params: Vec<&'static str>,
    metrics: Vec<&'static str>,
    /// With `--explain`, the keys of `detail` follow, with lists and maps as JSON.
    details: Vec<String>,
    cell: Vec<u8>,
}

fn detail_of(record: &Record) -> serde_json::Map<String, serde_json::Value> {
    if let serde_json::Value::Object(detail) = serde_json::json!(record.detail) { detail } else { Default::default() }
}

fn add_new<T: PartialEq>(list: &mut Vec<T>, items: impl Iterator<Item = T>) {
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
    }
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
        let (mut params, mut metrics, mut details) = (Vec::new(), Vec::new(), Vec::new());
        for record in models {
            add_new(&mut metrics, record.cost.0.iter().map(|&(name, _)| name));
            // A parameter that is also a metric has the same value there, so it gets one column.
            add_new(&mut params, record.params.0.iter().map(|&(key, _)| key).filter(|key| !metrics.contains(key)));
            add_new(&mut details, explain.then(|| detail_of(record)).into_iter().flatten().map(|(key, _)| key));
        }
        let mut writer = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(out);
        let names = ["op", "vertex"].iter().chain(&params).chain(&metrics).map(|&name| name.into());
        writer.write_record(names.chain(details.iter().map(|key| format!("detail.{key}")))).map_err(io_error)?;
        Ok(Self { writer, params, metrics, details, cell: Vec::new() })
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
        for key in &self.params {
            match record.params.get(key) {
                Some(Value::Word(word)) => writer.write_field(word)?,
                Some(Value::Text(text)) => writer.write_field(&*as_text(text))?,
                Some(value) if value.as_figure().is_none() => writer.write_field(value.to_string())?,
                value => write_figure(writer, value.and_then(Value::as_figure))?,
            }
        }
        for metric in &self.metrics {
            write_figure(writer, record.figure(metric))?;
        }
        if !self.details.is_empty() {
            let detail = detail_of(record);
            for key in &self.details {
                writer.write_field(
                    detail.get(key).filter(|value| !value.is_null()).map(select::bare).unwrap_or_default(),
                )?;
            }
        }
        writer.write_record(None::<&[u8]>)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
