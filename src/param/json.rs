//! JSON as Python writes it, which may hold `NaN` and `Infinity`.

use jiter::{Jiter, JiterError, Peek};
use serde_json::Value as Json;

use crate::words::real;

const DEEPEST: usize = 128;

/// Objects keep every pair, since a map would drop a repeated key in silence.
enum Parsed {
    Scalar(Json),
    List(Vec<Parsed>),
    Object(Vec<(String, Parsed)>),
    TooDeep,
}

/// A number that JSON values cannot hold becomes the text that a flag takes for it.
fn number(digits: &str) -> Json {
    let is_whole = digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    match (digits.parse::<u64>(), digits.parse::<i64>(), digits.parse::<f64>()) {
        (Ok(count), ..) => count.into(),
        (_, Ok(negative), _) => negative.into(),
        (.., Ok(number)) if !is_whole && number.is_finite() => number.into(),
        (.., Ok(number)) if !is_whole => real(number).into(),
        _ => digits.into(),
    }
}

impl Parsed {
    fn of(text: &str) -> Result<Self, String> {
        let mut reader = Jiter::new(text.as_bytes()).with_allow_inf_nan();
        let parsed = Self::next(&mut reader, 0).and_then(|parsed| reader.finish().map(|()| parsed));
        parsed.map_err(|error| error.description(&reader))
    }

    fn next(reader: &mut Jiter<'_>, depth: usize) -> Result<Self, JiterError> {
        Ok(match reader.peek()? {
            _ if depth > DEEPEST => reader.next_skip().map(|()| Self::TooDeep)?,
            Peek::Null => Self::Scalar(reader.next_null().map(|()| Json::Null)?),
            Peek::True | Peek::False => Self::Scalar(reader.next_bool()?.into()),
            Peek::String => Self::Scalar(reader.next_str()?.into()),
            Peek::Array => {
                let mut items = Vec::new();
                let mut item = reader.next_array()?;
                while item.is_some() {
                    items.push(Self::next(reader, depth + 1)?);
                    item = reader.array_step()?;
                }
                Self::List(items)
            }
            Peek::Object => {
                let mut pairs = Vec::new();
                let mut next_key = reader.next_object()?.map(String::from);
                while let Some(key) = next_key {
                    pairs.push((key, Self::next(reader, depth + 1)?));
                    next_key = reader.next_key()?.map(String::from);
                }
                Self::Object(pairs)
            }
            _ => Self::Scalar(number(&String::from_utf8_lossy(reader.next_number_bytes()?))),
        })
    }

    fn into_json(self) -> Result<Json, String> {
        match self {
            Self::Scalar(value) => Ok(value),
            Self::List(items) => items.into_iter().map(Self::into_json).collect(),
            Self::Object(pairs) => pairs.into_iter().map(|(key, value)| Ok((key, value.into_json()?))).collect(),
            Self::TooDeep => Err(format!("it is nested more than {DEEPEST} deep")),
        }
    }
}

pub fn value(text: &str) -> Result<Json, String> {
    Parsed::of(text)?.into_json()
}

/// An object's keys and values in order, with any that are repeated.
/// An object within it gives a pair for each of its own keys, so that one given twice is seen twice there too.
pub fn flat_pairs(text: &str) -> Result<Vec<(String, Json)>, String> {
    let Parsed::Object(entries) = Parsed::of(text)? else { return Err("it is another kind of value".into()) };
    let mut pairs = Vec::new();
    for (key, value) in entries {
        match value {
            Parsed::Object(inner) if !inner.is_empty() => {
                for pair in inner {
                    pairs.push((key.clone(), Parsed::Object(vec![pair]).into_json()?));
                }
            }
            _ => pairs.push((key, value.into_json()?)),
        }
    }
    Ok(pairs)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::value;

    #[test]
    fn numbers_keep_all_their_digits() {
        let text = "[18446744073709551615, 18446744073709551616, -3, 0.1, 1e2, NaN, -Infinity, 1e999]";
        assert_eq!(value(text), Ok(json!([u64::MAX, "18446744073709551616", -3, 0.1, 100.0, "nan", "-inf", "inf"])));
    }

    #[test]
    fn what_is_deep_or_unfinished_is_refused() {
        for depth in [150, 100_000] {
            assert!(value(&("[".repeat(depth) + &"]".repeat(depth))).is_err());
        }
        for text in ["", "{", "[1,]", "{\"a\": 1,}", "1 2", "01", "}"] {
            assert!(value(text).is_err(), "{text}");
        }
    }
}
