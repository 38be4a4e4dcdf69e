//! The values of parameters and costs, and their JSON.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

use crate::number::Scalar;
use crate::words::real;

/// A number that may not be finite, which JSON then holds as `"inf"`, `"-inf"` or `"nan"`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Real(pub f64);

impl Serialize for Real {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_finite() { serializer.serialize_f64(self.0) } else { serializer.serialize_str(&real(self.0)) }
    }
}

impl JsonSchema for Real {
    fn schema_name() -> Cow<'static, str> {
        "Real".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [{"type": "number"}, {"enum": ["inf", "-inf", "nan"]}]})
    }
}

/// A number in a record. Whole numbers are exact.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Figure {
    Count(u64),
    Int(i64),
    Real(Real),
}

impl Figure {
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Count(count) => count as f64,
            Self::Int(int) => int as f64,
            Self::Real(Real(real)) => real,
        }
    }

    pub fn exceeds(self, limit: Self) -> bool {
        match (self, limit) {
            (Self::Count(count), Self::Count(limit)) => count > limit,
            _ => self.to_f64() > limit.to_f64(),
        }
    }
}

impl From<u64> for Figure {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<Scalar> for Figure {
    fn from(value: Scalar) -> Self {
        match value {
            Scalar::Real(real) => real.into(),
            Scalar::Int(int) => i64::try_from(int).map_or(Self::Count(int as u64), Self::Int),
        }
    }
}

impl From<f64> for Figure {
    fn from(value: f64) -> Self {
        Self::Real(Real(value))
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Count(count) => count.fmt(f),
            Self::Int(int) => int.fmt(f),
            Self::Real(Real(value)) => f.write_str(&real(value)),
        }
    }
}

/// A parameter's value.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Switch(bool),
    Number(Figure),
    /// A count that was given as a product.
    Shape(Arc<[u64]>),
    /// A string in JSON, since JavaScript would round it as a number.
    Seed(u64),
    List(Arc<[Real]>),
    Counts(Arc<[u64]>),
    Word(&'static str),
    Text(Arc<str>),
    Texts(Arc<[String]>),
    /// Spelt lossily, if it is not UTF-8.
    Path(Arc<Path>),
    Block(u64, u64),
    Budget(Arc<[(&'static str, Figure)]>),
}

impl Value {
    pub const fn count(count: u64) -> Self {
        Self::Number(Figure::Count(count))
    }

    pub const fn real(value: f64) -> Self {
        Self::Number(Figure::Real(Real(value)))
    }

    pub fn as_figure(&self) -> Option<Figure> {
        match self {
            Self::Number(figure) => Some(*figure),
            Self::Shape(shape) => Some(Figure::Count(shape.iter().fold(1, |elems, &size| size.saturating_mul(elems)))),
            Self::Seed(seed) => Some(Figure::Count(*seed)),
            _ => None,
        }
    }

    pub fn as_count(&self) -> Option<u64> {
        if let Figure::Count(count) = self.as_figure()? { Some(count) } else { None }
    }

    pub fn as_real(&self) -> Option<f64> {
        self.as_figure().map(Figure::to_f64)
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Word(word) => Some(word),
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_path(&self) -> Option<&Path> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }

    pub fn as_list(&self) -> Option<&[Real]> {
        if let Self::List(list) = self { Some(list) } else { None }
    }
}

/// As a flag would take it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |texts: Vec<String>, separator| texts.join(separator);
        match self {
            Self::Switch(on) => on.fmt(f),
            Self::Number(figure) => figure.fmt(f),
            Self::Seed(seed) => seed.fmt(f),
            Self::Shape(shape) => f.write_str(&joined(shape.iter().map(u64::to_string).collect(), "x")),
            Self::List(list) => f.write_str(&joined(list.iter().map(|value| real(value.0)).collect(), ",")),
            Self::Counts(counts) => f.write_str(&joined(counts.iter().map(u64::to_string).collect(), ",")),
            Self::Word(word) => f.write_str(word),
            Self::Text(text) => f.write_str(text),
            Self::Texts(texts) => f.write_str(&texts.join(" ")),
            Self::Path(path) => path.display().fmt(f),
            Self::Block(rows, cols) => write!(f, "{rows}x{cols}"),
            Self::Budget(limits) => {
                f.write_str(&joined(limits.iter().map(|(metric, limit)| format!("{metric}={limit}")).collect(), " "))
            }
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Switch(on) => on.serialize(serializer),
            Self::Number(_) | Self::Shape(_) => self.as_figure().serialize(serializer),
            Self::List(list) => list[..].serialize(serializer),
            Self::Counts(counts) => counts[..].serialize(serializer),
            Self::Texts(texts) => texts[..].serialize(serializer),
            Self::Budget(limits) => serializer.collect_map(limits.iter().copied()),
            Self::Seed(_) | Self::Word(_) | Self::Text(_) | Self::Path(_) | Self::Block(..) => {
                serializer.collect_str(self)
            }
        }
    }
}
