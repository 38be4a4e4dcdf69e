//! A record as `--json` printed it, in this release or an earlier one.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value as Json};

use crate::data::{name_of, read_text};
use crate::error::{Error, Result};
use crate::gate::baseline::Costs;
use crate::report::SCHEMA_VERSION;
use crate::words::one_line;

/// Room for the record of the largest graph.
const MOST_BYTES: usize = 1 << 28;

#[derive(Deserialize)]
pub struct Saved {
    #[serde(skip)]
    pub file: String,
    schema: u32,
    pub op: String,
    pub vertex: Option<String>,
    pub params: Map<String, Json>,
    pub cost: Costs,
    #[serde(default)]
    pub detail: Map<String, Json>,
    #[serde(default)]
    pub notes: Vec<SavedNote>,
}

#[derive(Deserialize)]
pub struct SavedNote {
    pub code: String,
    pub message: String,
}

impl Saved {
    pub fn read(path: &Path) -> Result<Self> {
        let file = name_of(path);
        let text = read_text(path, MOST_BYTES)?;
        let mut records = serde_json::Deserializer::from_str(&text).into_iter::<Self>();
        let problem = match (records.next(), records.next()) {
            (Some(Ok(record)), None) if record.schema == SCHEMA_VERSION => return Ok(Self { file, ..record }),
            (Some(Ok(record)), None) => {
                format!("the record has schema {}, and this ipucost reads schema {SCHEMA_VERSION}", record.schema)
            }
            (Some(Ok(_)), Some(Ok(_))) => {
                "it holds several records, as a sweep prints; put one line in each file".into()
            }
            (Some(Err(error)), _) | (_, Some(Err(error))) => {
                format!("it is not one record, as --json prints: {}", one_line(&error.to_string()))
            }
            (None, _) => "it is empty; save a record in it with --json".into(),
        };
        Err(Error::file(file, problem))
    }

    /// Whether its rows have what a table shows of a graph's, which says more than the name of a row's first node.
    pub fn has_summaries(&self) -> bool {
        self.detail.get("operations").is_some_and(|rows| rows[0].get("summary").is_some())
    }

    /// The name and cycles of each part in one of the detail's lists, or in a map of names to cycles. `name_key` says
    /// what names an item of a list.
    pub fn parts(&self, key: &str, name_key: &str) -> Vec<(&str, u64)> {
        let of_an_item = |item| {
            let name = Json::get(item, name_key).or(item.get("name"))?;
            Some((name.as_str()?, item.get("cycles")?.as_u64()?))
        };
        match self.detail.get(key) {
            Some(Json::Array(items)) => items.iter().filter_map(of_an_item).collect(),
            Some(Json::Object(parts)) => {
                parts.iter().filter_map(|(name, cycles)| Some((&**name, cycles.as_u64()?))).collect()
            }
            _ => Vec::new(),
        }
    }
}
