//! `diff`: what differs between two saved records of one command, and what accounts for it.

mod saved;
mod view;

use std::collections::HashSet;
use std::path::Path;

use saved::Saved;
use serde::Serialize;
use serde_json::Value as Json;

use super::change::Change;
use super::shifts::{Shift, shifts};
use crate::error::{Result, invalid};
use crate::report::SCHEMA_VERSION;
use crate::report::metric;
use crate::words::quoted;

/// Modules that are nested more deeply count only towards those above them.
const MODULE_DEPTH: usize = 2;

/// Something that is not a metric. Where a record lacks it, it is null.
#[derive(Serialize)]
struct Setting {
    name: String,
    old: Json,
    new: Json,
}

/// Its JSON is what `--json` prints.
#[derive(Serialize)]
pub struct Diff {
    schema: u32,
    op: String,
    old: String,
    new: String,
    flags: Vec<Setting>,
    /// The vertex, the verdict and the like.
    outcomes: Vec<Setting>,
    /// All of them, whether they moved or not.
    changes: Vec<Change>,
    steps: Vec<Shift>,
    kinds: Vec<Shift>,
    rows: Vec<Shift>,
    modules: Vec<Shift>,
    new_notes: Vec<String>,
    gone_notes: Vec<String>,
}

fn settings<'a>(
    names: impl Iterator<Item = &'a str>,
    records: [&Saved; 2],
    value: impl Fn(&Saved, &str) -> Option<Json>,
) -> Vec<Setting> {
    let mut seen = HashSet::new();
    let setting = |name: &str| {
        let [old, new] = records.map(|record| value(record, name).unwrap_or_default());
        (old != new).then(|| Setting { name: name.into(), old, new })
    };
    names.filter(|&name| seen.insert(name)).filter_map(setting).collect()
}

fn outcome(record: &Saved, name: &str) -> Option<Json> {
    match name {
        "vertex" => record.vertex.clone().map(Json::from),
        "solved" => record.detail.get(name)?.get("value").cloned(),
        _ => record.detail.get(name).cloned(),
    }
}

fn notes_only_in(record: &Saved, other: &Saved) -> Vec<String> {
    let own = record.notes.iter().filter(|note| other.notes.iter().all(|others| others.code != note.code));
    own.map(|note| format!("{}: {}", note.code, note.message)).collect()
}

/// Only the innermost of those that are shown, so that no cycle is counted twice.
fn innermost_modules(mut modules: Vec<Shift>) -> Vec<Shift> {
    modules.retain(|module| module.name.trim_start_matches('/').split('/').count() <= MODULE_DEPTH);
    let parents: HashSet<String> =
        modules.iter().filter_map(|module| Some(module.name.rsplit_once('/')?.0.into())).collect();
    modules.retain(|module| !parents.contains(&module.name));
    modules
}

impl Diff {
    pub fn of(old: &Path, new: &Path) -> Result<Self> {
        let records @ [old, new] = [&Saved::read(old)?, &Saved::read(new)?];
        if old.op != new.op {
            let [old, new] = records.map(|record| format!("{} is of {}", record.file, quoted(&record.op)));
            return Err(invalid!("{old}, and {new}; diff takes two records of one command"));
        }
        let mut seen = HashSet::new();
        let metrics =
            new.cost.names().chain(old.cost.names()).filter(|&name| seen.insert(name)).filter_map(metric::named);
        let changes = metrics
            .map(|metric| {
                Change::new(metric.name, metric.better, old.cost.figure(metric.name), new.cost.figure(metric.name))
            })
            .filter(|change| change.old.or(change.new).is_some());
        let name_key = if old.has_summaries() && new.has_summaries() { "summary" } else { "name" };
        let parts = |key| shifts(old.parts(key, name_key).into_iter(), new.parts(key, name_key).into_iter());
        // A lone step would only repeat the change in cycles.
        let has_several_steps =
            |record: &Saved| record.parts("steps", name_key).iter().filter(|(_, cycles)| *cycles > 0).count() > 1;
        Ok(Self {
            schema: SCHEMA_VERSION,
            op: new.op.clone(),
            old: old.file.clone(),
            new: new.file.clone(),
            flags: settings(new.params.keys().chain(old.params.keys()).map(String::as_str), records, |record, key| {
                record.params.get(key).cloned()
            }),
            outcomes: settings(["vertex", "verdict", "solved", "inputs"].into_iter(), records, outcome),
            changes: changes.collect(),
            steps: if has_several_steps(old) || has_several_steps(new) { parts("steps") } else { Vec::new() },
            kinds: parts("kinds"),
            rows: parts("operations"),
            modules: innermost_modules(parts("modules")),
            new_notes: notes_only_in(new, old),
            gone_notes: notes_only_in(old, new),
        })
    }
}
