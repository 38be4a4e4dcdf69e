//! `--print`: the bare value at a path in the record.

use serde_json::Value as Json;

use super::Record;
use crate::error::{Result, invalid};
use crate::words::{quoted, unknown};

/// Whether the path leads to something that the kernel gives or adds to.
pub fn needs_kernel(path: &str) -> bool {
    keys(path).next().is_some_and(|key| key == "output" || key == "notes")
}

/// Whether the path leads to something that only `--explain` gives.
pub fn needs_explanation(path: &str) -> bool {
    ["launches", "splits", "memory"].iter().any(|key| keys(path).take(2).eq(["detail", key]))
}

fn keys(path: &str) -> impl Iterator<Item = String> {
    path.split(['.', '/', '[', ']'])
        .filter(|key| !key.is_empty())
        .map(|key| key.trim().to_lowercase().replace('-', "_"))
}

/// A metric's name, or keys and indices joined by dots. A list gives a line for each item.
pub fn select(record: &Record, path: &str) -> Result<String> {
    let mut keys: Vec<String> = keys(path).collect();
    if let [metric] = &keys[..]
        && let Some(figure) = record.figure(metric)
    {
        return Ok(format!("{}\n", serde_json::json!(figure)));
    }
    let whole = serde_json::json!(record);
    if keys.first().is_none_or(|first| whole.get(first).is_none()) {
        keys.insert(0, "cost".into());
        keys.resize(keys.len().max(2), String::new());
    }
    let mut value = &whole;
    for key in &keys {
        value = match value {
            Json::Object(object) => {
                object.iter().find(|(name, _)| name.replace('-', "_") == *key).map(|(_, value)| value).ok_or_else(
                    || {
                        let deeper = ["output", "detail"].into_iter().find(|&part| whole[part].get(key).is_some());
                        let problem = deeper.map_or_else(
                            || unknown("name", key, object.keys().map(String::as_str)),
                            |part| format!("use {part}.{key}"),
                        );
                        invalid!("--print: {problem}")
                    },
                )?
            }
            Json::Array(items) => key
                .parse()
                .ok()
                .and_then(|index: usize| items.get(index))
                .ok_or_else(|| invalid!("--print: {} is not an index below {}", quoted(key), items.len()))?,
            Json::Null => break,
            _ => return Err(invalid!("--print: there is nothing at {}", quoted(path))),
        };
    }
    match value {
        Json::Null if needs_kernel(path) && record.output.is_none() => {
            Err(invalid!("--print: {path} is null, as the kernel did not run; see --run"))
        }
        Json::Null => Err(invalid!("--print: {path} is null (unknown) for this request")),
        Json::Array(items) => Ok(items.iter().map(|item| bare(item) + "\n").collect()),
        value => Ok(bare(value) + "\n"),
    }
}

/// A string without its quotes; anything else as JSON.
pub fn bare(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
