//! The baseline file: every case's costs as versioned JSON, made for reading in a diff.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::data::{name_of, read_text};
use crate::error::{Error, Result, invalid};
use crate::named::NamedEnum;
use crate::param::{Figure, Pairs};
use crate::report::metric::{self, Gating};
use crate::report::{Columns, Fit, Named, Record};
use crate::words::{one_line, quoted};

/// A later format must still read this one.
const VERSION: u64 = 1;
/// Room for the costs of the largest case file.
const MOST_BYTES: usize = 1 << 30;

/// The last release that corrected any figure.
const LAST_CORRECTION: [u64; 3] = [0, 3, 0];

#[derive(Serialize, Deserialize)]
struct Stored<Cases> {
    version: u64,
    /// The release that wrote the file. The first did not say.
    #[serde(default)]
    ipucost: String,
    cases: Cases,
}

#[derive(Serialize, Deserialize)]
struct StoredCase<Name, Cost> {
    name: Name,
    cost: Cost,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    solved: Option<StoredAnswer>,
    /// A model's cycles in each kind of operation. They are not gated.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    kinds: BTreeMap<String, u64>,
    /// Whether a model that was searched for fits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    verdict: Option<String>,
    /// The flags that `pod` chose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    choice: Option<String>,
}

/// What `maximize` or `minimize` found.
#[derive(Serialize, Deserialize)]
pub struct StoredAnswer {
    pub key: String,
    pub value: u64,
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
            let is_gated = metric.gating != Gating::Free;
            let real = value.as_f64().filter(|_| !(is_gated && metric.unit.is_whole()));
            let figure = value.as_u64().map(Figure::from).or(real.map(Figure::from));
            if figure.is_none() && !value.is_null() && is_gated {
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

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.0.iter().map(|&(name, _)| name)
    }

    pub fn is_null(&self, metric: &str) -> bool {
        self.0.get(metric) == Some(&None)
    }

    pub fn lacks(&self, metric: &str) -> bool {
        self.0.get(metric).is_none()
    }

    /// Whether the metric comes later among the command's columns than all that are stored, and so is new since.
    pub fn are_older_than(&self, metric: &str, columns: Columns) -> bool {
        let last_stored = self.0.0.iter().filter_map(|(name, _)| columns.place_of(name)).max();
        last_stored.is_some() && last_stored < columns.place_of(metric)
    }
}

pub struct OldCase {
    pub costs: Costs,
    pub solved: Option<StoredAnswer>,
    pub kinds: BTreeMap<String, u64>,
    pub verdict: Option<Fit>,
    pub choice: Option<String>,
}

pub struct Baseline {
    /// Whether a later release has corrected some figures.
    pub is_outdated: bool,
    /// By case name.
    pub cases: BTreeMap<String, OldCase>,
}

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
    let mut cases = BTreeMap::new();
    for StoredCase { name, cost, solved, kinds, verdict, choice } in stored.cases {
        if cases.contains_key(&name) {
            return Err(malformed(format!("it has {} twice", quoted(&name))));
        }
        cases.insert(
            name,
            OldCase { costs: cost, solved, kinds, verdict: verdict.as_deref().and_then(Fit::named), choice },
        );
    }
    let release = stored.ipucost.split('.').map_while(|number| number.parse::<u64>().ok());
    Ok(Baseline { is_outdated: release.lt(LAST_CORRECTION), cases })
}

pub fn to_text<'a>(cases: impl Iterator<Item = (&'a str, &'a Record)>) -> Result<String> {
    let stored_case = |(name, record): (&'a str, &'a Record)| {
        let solved = record.detail.solved.map(|solved| StoredAnswer { key: solved.key.into(), value: solved.value });
        let kinds = record.detail.cycles_by_kind().iter().filter(|&&(_, cycles)| cycles > 0);
        StoredCase {
            name,
            cost: &record.cost,
            solved,
            kinds: kinds.map(|&(kind, cycles)| (kind.into(), cycles)).collect(),
            verdict: record.detail.verdict().filter(|_| record.is_of_a_search()).map(|verdict| verdict.to_string()),
            choice: record.detail.chosen_flags().map(String::from),
        }
    };
    let mut cases: Vec<_> = cases.map(stored_case).collect();
    cases.sort_by_key(|case| case.name);
    let stored = Stored { version: VERSION, ipucost: env!("CARGO_PKG_VERSION").into(), cases };
    let text = serde_json::to_string_pretty(&stored).expect("every key is a string") + "\n";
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
    fn only_a_metric_after_all_the_stored_ones_is_new() {
        let is_new = |stored: &str, metric| {
            let columns = crate::report::columns![elems flops cycles seconds tile_bytes];
            serde_json::from_str::<Costs>(stored).unwrap().are_older_than(metric, columns)
        };
        assert!(is_new(r#"{"flops": 1}"#, "cycles"));
        assert!(is_new(r#"{"flops": 1, "cycles": 2}"#, "tile_bytes"));
        assert!(!is_new(r#"{"flops": 1, "seconds": 0.5}"#, "cycles"));
        assert!(!is_new(r#"{"cycles": null}"#, "cycles"));
        assert!(!is_new("{}", "flops"));
    }
}
