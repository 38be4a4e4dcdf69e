//! `--print`: the bare value at a path in the record.

use serde_json::Value as Json;

use super::Record;
use crate::error::{Result, invalid};
use crate::note::NoteCode;
use crate::words::{inert, one_line, quoted, unknown};

/// Whether one of the paths leads to something that the kernel gives or adds to.
pub fn needs_kernel(paths: &str) -> bool {
    paths.split(',').any(|path| keys(path).next().is_some_and(|key| key == "output" || key == "notes"))
}

/// Whether one of the paths leads into the detail, some of which only `--explain` gives.
pub fn needs_explanation(paths: &str) -> bool {
    paths.split(',').any(|path| keys(path).next().is_some_and(|key| key == "detail") && keys(path).nth(1).is_some())
}

fn keys(path: &str) -> impl Iterator<Item = String> {
    path.split(['.', '/', '[', ']'])
        .filter(|key| !key.is_empty())
        .map(|key| key.trim().to_lowercase().replace('-', "_"))
}

/// One list gives a line for each item. Several paths, split by commas, give one line with tabs between their values.
pub fn select(record: &Record, paths: &str) -> Result<String> {
    let values = paths.split(',').map(|path| value_at(record, path)).collect::<Result<Vec<Json>>>()?;
    let text = |value: &Json| inert(&one_line(&bare(value))).into_owned();
    Ok(match &values[..] {
        [Json::Array(items)] => items.iter().map(|item| text(item) + "\n").collect(),
        values => values.iter().map(text).collect::<Vec<_>>().join("\t") + "\n",
    })
}

/// `path` is a metric's name, or keys and indices joined by dots.
fn value_at(record: &Record, path: &str) -> Result<Json> {
    let mut keys: Vec<String> = keys(path).collect();
    if let [metric] = &keys[..]
        && let Some(figure) = record.metric(metric)
    {
        return Ok(serde_json::json!(figure));
    }
    // What is missing because the request has failed must not turn that failure into a mistake in the request.
    let is_of_the_answer = keys.starts_with(&["detail".into(), "solved".into()]);
    let is_of_the_comparison = keys.first().is_some_and(|key| key == "compare") && record.compare.is_some();
    let is_unknown_metric = keys.last().is_some_and(|key| record.cost.get(key) == Some(&None));
    if (is_of_the_answer && record.has_note(NoteCode::NoSolution)) || (is_unknown_metric && !record.passed()) {
        return Ok(Json::Null);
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
        Json::Null if is_of_the_comparison && !record.passed() => Ok(Json::Null),
        Json::Null if needs_kernel(path) && record.output.is_none() => {
            Err(invalid!("--print: {} is null, as the kernel did not run; see --run", one_line(path)))
        }
        Json::Null => Err(invalid!("--print: {} is null (unknown) for this request", one_line(path))),
        value => Ok(value.clone()),
    }
}

/// A string without its quotes; anything else as JSON.
pub fn bare(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
