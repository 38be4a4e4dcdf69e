//! The baseline file: every case's costs as versioned JSON, made for reading in a diff.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::data::read_text;
use crate::error::{Error, Result};
use crate::report::Record;
use crate::report::metric::{self, Metric};
use crate::words::{one_line, quoted};

/// A later format must still read this one.
const VERSION: u64 = 1;

/// The metrics that may not rise, the most telling first.
pub const GATED: [&Metric; 6] =
    [metric::CYCLES, metric::FLOPS, metric::TILE_BYTES, metric::WEIGHT_BYTES, metric::FLOOR_CYCLES, metric::LAUNCHES];

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    cases: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
pub struct Entry {
    name: String,
    cost: Map<String, Json>,
}

impl Entry {
    /// `None` if the metric is absent or null.
    pub fn count(&self, metric: &str) -> Option<u64> {
        self.cost.get(metric)?.as_u64()
    }
}

/// By case name.
pub type Baseline = BTreeMap<String, Entry>;

pub fn read(path: &Path) -> Result<Baseline> {
    let file = one_line(&path.to_string_lossy());
    let malformed = |problem: String| Error::file(&file, format_args!("not a baseline: {}", one_line(&problem)));
    let text = read_text(path)?;
    let json: Json = serde_json::from_str(&text).map_err(|error| malformed(error.to_string()))?;
    if let Some(version) = json.get("version").filter(|&version| *version != VERSION) {
        return Err(Error::file(
            &file,
            format_args!("the baseline has version {version}, and this ipucost reads version {VERSION}; upgrade it"),
        ));
    }
    let stored: Stored = serde_json::from_str(&text).map_err(|error| malformed(error.to_string()))?;
    let mut baseline = Baseline::new();
    for entry in stored.cases {
        let is_sound =
            |metric: &&Metric| entry.cost.get(metric.name).is_none_or(|value| value.is_u64() || value.is_null());
        if let Some(metric) = GATED.into_iter().find(|metric| !is_sound(metric)) {
            return Err(malformed(format!("{} of {} is not a count", metric.name, quoted(&entry.name))));
        }
        if let Some(twin) = baseline.insert(entry.name.clone(), entry) {
            return Err(malformed(format!("it has {} twice", quoted(&twin.name))));
        }
    }
    Ok(baseline)
}

pub fn to_text<'a>(cases: impl Iterator<Item = (&'a str, &'a Record)>) -> String {
    let cost = |record: &Record| {
        record.cost.0.iter().map(|(metric, figure)| ((*metric).into(), serde_json::json!(figure))).collect()
    };
    let mut cases: Vec<Entry> = cases.map(|(name, record)| Entry { name: name.into(), cost: cost(record) }).collect();
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    format!("{:#}\n", serde_json::json!(Stored { version: VERSION, cases }))
}
