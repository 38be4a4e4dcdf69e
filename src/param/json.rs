//! JSON as Python writes it, which may hold `NaN` and `Infinity`.

use jiter::JsonValue;
use serde_json::Value as Json;

use crate::words::real;

fn parse(text: &str) -> Result<JsonValue<'_>, String> {
    JsonValue::parse(text.as_bytes(), true).map_err(|error| error.description(text.as_bytes()))
}

/// A number that is not finite becomes the text that a flag takes for it.
fn plain(value: &JsonValue<'_>) -> Json {
    match value {
        JsonValue::Null => Json::Null,
        &JsonValue::Bool(holds) => holds.into(),
        &JsonValue::Int(int) => int.into(),
        JsonValue::BigInt(int) => u64::try_from(int).map_or_else(|_| int.to_string().into(), Json::from),
        &JsonValue::Float(number) if number.is_finite() => number.into(),
        &JsonValue::Float(number) => real(number).into(),
        JsonValue::Str(text) => text.as_ref().into(),
        JsonValue::Array(items) => items.iter().map(plain).collect(),
        JsonValue::Object(pairs) => pairs.iter().map(|(key, value)| (key.as_ref(), plain(value))).collect(),
    }
}

pub fn value(text: &str) -> Result<Json, String> {
    parse(text).map(|value| plain(&value))
}

/// An object's keys and values in order, since a map would drop a repeated key in silence.
/// An object within it gives a pair for each of its own keys, so that one given twice is seen twice there too.
pub fn flat_pairs(text: &str) -> Result<Vec<(String, Json)>, String> {
    let JsonValue::Object(entries) = parse(text)? else { return Err("it is another kind of value".into()) };
    let mut pairs = Vec::new();
    for (key, value) in entries.iter() {
        match value {
            JsonValue::Object(inner) if !inner.is_empty() => {
                let alone = inner.iter().map(|(name, value)| Json::from_iter([(name.as_ref(), plain(value))]));
                pairs.extend(alone.map(|object| (key.to_string(), object)));
            }
            _ => pairs.push((key.to_string(), plain(value))),
        }
    }
    Ok(pairs)
}
