//! What a run left in its buffers.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::flags::BUFFER;
use crate::error::{Result, invalid};
use crate::family::asm::state::PlacedBuffer;
use crate::family::asm::tile::Memory;
use crate::kernel::Buffer;
use crate::kernel::accuracy::Accuracy;
use crate::ops::Context;
use crate::ops::kernels::delivery::{Delivery, Results};
use crate::ops::kernels::samples;
use crate::report::document::{Document, Grid, Holds};
use crate::report::view::figures::listed;
use crate::report::{Named, Output, Record, Samples};
use crate::words::{alternatives, counted, grouped, quoted};

const MOST_SHOWN_VALUES: usize = 4;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Buffers {
    /// Each buffer that was stored to, by its name.
    buffers: Named<Stored, String>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Stored {
    #[serde(flatten)]
    summary: Samples,
    /// The elements that a store covered, whether or not it changed them.
    written: u64,
}

impl Output for Buffers {
    fn show(&self, document: &mut Document, _: &Record) {
        if self.buffers.0.is_empty() {
            return document.text("It stored to no buffer.");
        }
        let row = |(name, Stored { summary, written }): &(String, Stored)| {
            let first = listed(summary.first.iter().copied().take(MOST_SHOWN_VALUES));
            vec![name.clone(), grouped(summary.elems), grouped(*written), first]
        };
        let columns = [
            ("buffer", Holds::Labels),
            ("elements", Holds::Figures),
            ("written", Holds::Figures),
            ("first", Holds::Prose),
        ];
        document.heading("What it stored");
        document.grid(Grid::new(columns, self.buffers.0.iter().map(row)));
        for (name, stored) in self.buffers.0.iter().filter(|(_, stored)| stored.written < stored.summary.elems) {
            let untouched = counted(stored.summary.elems - stored.written, "element");
            document.text(format!("{name} was only partly written: no store covered {untouched} of it."));
        }
    }
}

fn written(buffer: &PlacedBuffer, memory: &Memory) -> u64 {
    buffer.row_ranges().map(|row| memory.written_elements(row, buffer.element.bytes())).sum()
}

/// Its rows, end to end.
fn elements(buffer: &PlacedBuffer, memory: &Memory) -> Buffer {
    let rows: Vec<&[u8]> = buffer.row_ranges().map(|row| memory.contents(row)).collect();
    let mut aligned = Buffer::new((buffer.elems() * buffer.element.bytes()) as usize);
    aligned.copy_from_slice(&rows.concat());
    aligned
}

fn choice_among(buffers: &[PlacedBuffer]) -> String {
    match buffers {
        [] => "the state has no buffer".into(),
        _ => format!("use {}", alternatives(buffers.iter().map(|buffer| &buffer.name))),
    }
}

pub fn named<'a>(buffers: &'a [PlacedBuffer], name: &str) -> Result<&'a PlacedBuffer> {
    let found = buffers.iter().find(|buffer| buffer.name == name);
    found.ok_or_else(|| invalid!("{BUFFER}: there is no buffer {}; {}", quoted(name), choice_among(buffers)))
}

pub fn summarise(context: &Context, record: &mut Record, buffers: &[PlacedBuffer], memory: &Memory) {
    let stored = |buffer: &PlacedBuffer| {
        let written = Some(written(buffer, memory)).filter(|&written| written > 0)?;
        let summary = samples::summary(context.engine.level, buffer.element.dtype(), &elements(buffer, memory));
        Some((buffer.name.clone(), Stored { summary, written }))
    };
    record.output = Some(Arc::new(Buffers { buffers: Named(buffers.iter().filter_map(stored).collect()) }));
}

/// Sends the chosen buffer, or else the only one that was stored to, to `--output` and `--compare`.
pub fn deliver(
    context: &Context,
    record: &mut Record,
    buffers: &[PlacedBuffer],
    chosen: Option<&PlacedBuffer>,
    memory: &Memory,
) -> Result<()> {
    let stored: Vec<&PlacedBuffer> = buffers.iter().filter(|buffer| written(buffer, memory) > 0).collect();
    let buffer = match (chosen, &stored[..]) {
        (Some(buffer), _) | (None, &[buffer]) => buffer,
        _ => {
            let count = counted(stored.len() as u64, "buffer");
            return Err(invalid!(
                "the kernel stored to {count}, so {BUFFER} must name the result; {}",
                choice_among(buffers)
            ));
        }
    };
    let results = Results { dtype: buffer.element.dtype(), shape: &buffer.shape(), accuracy: Accuracy::Rounded };
    let delivery = Delivery::open(context, &results)?;
    delivery.send(0, &elements(buffer, memory))?;
    delivery.finish(record, |_| None)
}
