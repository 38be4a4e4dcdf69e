//! `list` and `targets`.

use serde_json::{Value as Json, json};

use super::{Console, Format};
use crate::estimate::qr::task::TASKS;
use crate::ipu::Target;
use crate::ipu::target::TARGETS;
use crate::ops::vertex;
use crate::report::document::Align::{Left, Right};
use crate::report::document::{Document, Grid};
use crate::report::view::figures::with_prefix;
use crate::report::{csv, select};
use crate::words::grouped;

fn cells(entry: &Json) -> Vec<String> {
    let cell = |value: &Json| {
        value
            .as_array()
            .map_or_else(|| select::bare(value), |items| items.iter().map(select::bare).collect::<Vec<_>>().join(" "))
    };
    entry.as_object().into_iter().flatten().map(|(_, value)| cell(value)).collect()
}

/// `entries` are objects with the same keys.
fn render(entries: &[Json], document: &Document, format: Format, console: &mut Console) {
    match format {
        Format::Json => entries.iter().for_each(|entry| console.print(&format!("{entry}\n"))),
        Format::Csv => {
            let header = entries[0].as_object().into_iter().flatten().map(|(key, _)| key.clone()).collect();
            console.print(&csv::table([header].into_iter().chain(entries.iter().map(cells))));
        }
        _ => console.show(document, format),
    }
}

pub fn vertices_and_tasks(format: Format, console: &mut Console) {
    let vertices = vertex::classes().map(|(op, class)| {
        let types: Vec<&str> = op.types.iter().map(|element| element.name()).collect();
        json!({"name": vertex::signature(op, class), "op": op.name, "types": types})
    });
    let layer =
        json!({"name": "popsparse::dynamic::FullyConnectedParams", "op": "sparse-fc", "types": ["half", "float"]});
    let tasks = TASKS.iter().map(|(name, _)| json!({"name": name, "op": "qr-task", "types": ["f64"]}));
    let entries: Vec<Json> = vertices.chain([layer]).chain(tasks).collect();
    let mut document = Document::default();
    document.grid(Grid::new([("name", Left), ("command", Left), ("types", Left)], entries.iter().map(cells)));
    render(&entries, &document, format, console);
}

pub fn targets(format: Format, console: &mut Console) {
    let row =
        |label: &str, cell: fn(&Target) -> String| [label.into()].into_iter().chain(TARGETS.iter().map(cell)).collect();
    let rows = [
        row("tiles", |target| grouped(target.tiles)),
        row("bytes per tile", |target| grouped(target.tile_memory)),
        row("clock", |target| with_prefix(target.clock as f64, "Hz")),
        row("workers", |target| grouped(target.workers)),
        row("data path, bits", |target| grouped(target.data_path_width)),
        row("largest repeat count", |target| grouped(target.max_repeat)),
        row("scaled pointers", |target| if target.scaled_pointers { "yes" } else { "no" }.into()),
        row("matrix flops a cycle, half", |target| grouped(target.matrix_flops_half)),
        row("matrix flops a cycle, float", |target| grouped(target.matrix_flops_float)),
    ];
    let mut document = Document::default();
    document.grid(Grid::new([("", Left)].into_iter().chain(TARGETS.iter().map(|target| (target.name, Right))), rows));
    document.text("The c600's clock and pointers are inferred, not published.");
    render(&TARGETS.map(|target| json!(target)), &document, format, console);
}
