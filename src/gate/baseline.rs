//! The baseline file: every case's costs as versioned JSON, made for reading in a diff.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::data::{name_of, read_text};
use crate::error::{Error, Result, invalid};
use crate::param::{Figure, Pairs};
use crate::report::metric::{self, Metric};
use crate::report::{Named, Record};
use crate::words::{one_line, quoted};

/// A later format must still read this one.
const VERSION: u64 = 1;
/// Room for the costs of the largest case file.
const MOST_BYTES: usize = 1 << 30;

/// The metrics that may not rise, the most telling first.
pub const GATED: [&Metric; 10] = [
    metric::CYCLES,
    metric::FLOPS,
    metric::TILE_BYTES,
    metric::WEIGHT_BYTES,
    metric::FLOOR_CYCLES,
    metric::LAUNCHES,
    metric::SECONDS,
    metric::TEMP_BYTES,
    metric::STORED_BYTES,
    metric::FRONT_BYTES,
];

#[derive(Serialize, Deserialize)]
struct Stored<Cases> {
    version: u64,
    cases: Cases,
}

#[derive(Serialize, Deserialize)]
struct StoredCase<Name, Cost> {
    name: Name,
    cost: Cost,
}

/// One case's figures, for the metrics that this release knows.
#[derive(Deserialize)]
#[serde(try_from = "Pairs<Json>")]
pub struct Costs(Named<Option<Figure>>);

impl TryFrom<Pairs<Json>> for Costs {
    type Error = String;

    fn try_from(Pairs(pairs): Pairs<Json>) -> Result<Self, String> {
        let mut costs = Named(Vec::with_capacity(pairs.len()));
        for (metric, value) in pairs.iter().filter_map(|(name, value)| Some((metric::named(name)?, value))) {
            let real = value.as_f64().filter(|_| metric == metric::SECONDS || !GATED.contains(&metric));
            let figure = value.as_u64().map(Figure::from).or(real.map(Figure::from));
            if figure.is_none() && !value.is_null() && GATED.contains(&metric) {
                return Err(format!("{} cannot be {}", metric.name, quoted(&value.to_string())));
            } else if costs.get(metric.name).is_some() {
                return Err(format!("a case has {} twice", metric.name));
            }
            costs.0.push((metric.name, figure));
        }
        Ok(Self(costs))
    }
}

impl Costs {
    /// `None` if the metric is absent or null.
    pub fn figure(&self, metric: &str) -> Option<Figure> {
        *self.0.get(metric)?
    }

    /// Whether the release that saved these did not have the metric yet. One that had it wrote all of `added`.
    pub fn predate(&self, metric: &str, added: &[&Metric]) -> bool {
        added.iter().any(|added| added.name == metric) && added.iter().all(|added| self.0.get(added.name).is_none())
    }
}

/// By case name.
pub type Baseline = BTreeMap<String, Costs>;

pub fn read(path: &Path) -> Result<Baseline> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Json,
    }
    let (file, text) = (name_of(path), read_text(path, MOST_BYTES)?);
    let malformed = |problem: String| Error::file(&file, format_args!("not a baseline: {}", one_line(&problem)));
    let Versioned { version } = serde_json::from_str(&text).map_err(|error| malformed(error.to_string()))?;
    if version != VERSION {
        return Err(Error::file(
            &file,
            format_args!("the baseline has version {version}, and this ipucost reads version {VERSION}; upgrade it"),
        ));
    }
    let stored: Stored<Vec<StoredCase<String, Costs>>> =
        serde_json::from_str(&text).map_err(|error| malformed(error.to_string()))?;
    let mut baseline = Baseline::new();
    for StoredCase { name, cost } in stored.cases {
        if baseline.contains_key(&name) {
            return Err(malformed(format!("it has {} twice", quoted(&name))));
        }
        baseline.insert(name, cost);
    }
    Ok(baseline)
}

pub fn to_text<'a>(cases: impl Iterator<Item = (&'a str, &'a Record)>) -> Result<String> {
    let mut cases: Vec<_> = cases.map(|(name, record)| StoredCase { name, cost: &record.cost }).collect();
    cases.sort_by_key(|case| case.name);
    let text = serde_json::to_string_pretty(&Stored { version: VERSION, cases }).expect("every key is a string") + "\n";
    if text.len() < MOST_BYTES {
        Ok(text)
    } else {
        Err(invalid!("the baseline would be 1 GiB or more; split the case file"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_case_with_none_of_the_added_metrics_predates_them() {
        let predates = |stored: &str, metric| {
            serde_json::from_str::<Costs>(stored).unwrap().predate(metric, &[metric::CYCLES, metric::SECONDS])
        };
        assert!(predates(r#"{"flops": 1}"#, "cycles"));
        assert!(!predates(r#"{"flops": 1, "seconds": 0.5}"#, "cycles"));
        assert!(!predates(r#"{"cycles": null}"#, "cycles"));
        assert!(!predates("{}", "flops"));
    }
}
