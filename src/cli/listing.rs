//! `list` and `targets`.

use serde_json::{Value as Json, json};
use wildmatch::WildMatch;

use super::{Console, Format};
use crate::catalogue::{self, vertex};
use crate::error::{Result, invalid};
use crate::ipu::target::TARGETS;
use crate::ipu::{Class, ElementType, Target};
use crate::ops::Op;
use crate::report::document::{Block, Document, Grid, Holds};
use crate::report::view::figures::with_prefix;
use crate::report::{csv, select};
use crate::words::{grouped, quoted};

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

/// What a command costs: each of its vertices, or other things, with the command line for it.
fn names_of(op: &'static Op) -> impl Iterator<Item = (String, String)> {
    let vertices =
        op.classes().flat_map(Class::instances).map(|name| (name.to_string(), vertex::command_for(op, &name)));
    let command = |other: &str| if op.positional.is_some() { format!("{} {other}", op.name) } else { op.name.into() };
    let has_no_names = op.names.classes.is_empty() && op.names.others.is_empty();
    let itself = has_no_names.then(|| (op.name.into(), op.name.into()));
    vertices.chain(op.names.others.iter().map(move |&other| (other.into(), command(other)))).chain(itself)
}

/// For programs, a line for each class; for people, one for each command.
pub fn families(format: Format, console: &mut Console) {
    let (mut entries, mut rows, mut total) = (Vec::new(), Vec::new(), 0);
    for op in catalogue::family_ops() {
        let mut count = op.names.others.len();
        for class in op.classes() {
            let instances = class.instances();
            let has = |element: &&ElementType| {
                instances.iter().any(|name| name.settings().any(|setting| setting == ("type", element.name())))
            };
            let types: Vec<&str> = op.types.iter().filter(has).map(|element| element.name()).collect();
            entries.push(json!({"name": class.signature(), "op": op.name, "types": types}));
            (count, total) = (count + instances.len(), total + instances.len());
        }
        let types: Vec<&str> =
            op.types.iter().map(|element| element.name()).chain(op.types.is_empty().then_some("f64")).collect();
        entries.extend(op.names.others.iter().map(|name| json!({"name": name, "op": op.name, "types": types})));
        if let Some(example) = op.classes().map(|class| class.name).chain(op.names.others.iter().copied()).next() {
            rows.push(vec![op.name.into(), grouped(count as u64), example.into()]);
        }
    }
    let mut document = Document::default();
    document.grid(Grid::new([("command", Holds::Names), ("names", Holds::Figures), ("such as", Holds::Names)], rows));
    document.text(format!(
        "{} vertices. `ipucost list PATTERN` shows names, such as: list 'cast*half'",
        grouped(total as u64)
    ));
    render(&entries, &document, format, console);
}

/// The names that hold `pattern`, and all those of a command that does, with `*` and `?`, whatever the case and spaces.
pub fn matching(pattern: &str, format: Format, console: &mut Console) -> Result<()> {
    let compact = |text: &str| text.to_lowercase().replace(' ', "").replace('-', "_");
    let exact = vertex::resolve(pattern).ok().map(|resolved| resolved.name.to_string());
    let wildcards = WildMatch::new(&format!("*{}*", compact(pattern)));
    let mut entries = Vec::new();
    for op in catalogue::family_ops() {
        let is_wanted = |name: &String| {
            wildcards.matches(&compact(op.name)) || exact.as_ref() == Some(name) || wildcards.matches(&compact(name))
        };
        let names = names_of(op).filter(|(name, _)| is_wanted(name));
        entries.extend(names.map(|(name, command)| json!({"name": name, "op": op.name, "command": command})));
    }
    if entries.is_empty() {
        return Err(invalid!("no name matches {}; `ipucost list` shows the families", quoted(pattern)));
    }
    let mut document = Document::default();
    for entry in &entries {
        let [name, command] = ["name", "command"].map(|key| select::bare(&entry[key]));
        document.0.push(Block::Example { name, command: format!("ipucost {command}") });
    }
    render(&entries, &document, format, console);
    Ok(())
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
    document.grid(Grid::new(
        [("", Holds::Names)].into_iter().chain(TARGETS.iter().map(|target| (target.name, Holds::Figures))),
        rows,
    ));
    document.text("The c600's clock and pointers are inferred, not published.");
    render(&TARGETS.map(|target| json!(target)), &document, format, console);
}
