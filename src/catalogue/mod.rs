//! All the commands together: finding one by its name or by a vertex's, and the schema of their records.

mod name;
pub mod schema;
pub mod vertex;

use serde::Deserialize;
use serde_json::Value as Json;

use crate::error::{Error, Result, invalid};
use crate::family::REGISTRY;
use crate::ops::{Op, Origin, Request, normalised_key};
use crate::param::{Pairs, parse};
use crate::words::unknown;

/// The commands of the families.
pub fn family_ops() -> impl Iterator<Item = &'static Op> + Clone {
    REGISTRY.iter().flat_map(|section| section.ops).copied()
}

/// Every command that gives a record.
pub fn ops() -> impl Iterator<Item = &'static Op> + Clone {
    [&vertex::OP].into_iter().chain(family_ops()).chain([&crate::gate::total::OP])
}

pub fn op_named(name: &str) -> Result<&'static Op> {
    let word = parse::plain_word(name);
    ops().find(|op| op.name == word).ok_or_else(|| Error::Invalid(unknown("op", name, ops().map(|op| op.name))))
}

impl Request {
    /// A request for a command, such as `histogram` or `qr-task`, with no parameters yet.
    ///
    /// # Errors
    /// If there is no such command.
    pub fn new(op: &str) -> Result<Self> {
        op_named(op).map(Self::of)
    }

    /// A request as `ipucost batch` reads it: a flat object of `op` and the parameters.
    ///
    /// # Errors
    /// As for [`Request::new`] and [`Request::with`], and if the text is not a JSON object.
    pub fn from_json(text: &str) -> Result<Self> {
        let Pairs::<Entry>(entries) =
            serde_json::from_str(text).map_err(|error| invalid!("not a JSON object: {error}"))?;
        let pairs = entries
            .into_iter()
            .flat_map(|(key, entry)| entry.values().into_iter().map(move |value| (key.clone(), value)));
        let (ops, pairs): (Vec<_>, Vec<_>) = pairs.partition(|(key, _)| normalised_key(key) == "op");
        let mut request = match &ops[..] {
            [(_, Json::String(op))] => Self::new(op)?,
            _ => return Err(invalid!("a request needs one \"op\", the name of a command")),
        };
        pairs.iter().try_for_each(|(key, value)| request.set_json(key, value, Origin::Given))?;
        Ok(request)
    }
}

/// A value in a request.
#[derive(Deserialize)]
#[serde(untagged)]
enum Entry {
    Object(Pairs<Json>),
    Other(Json),
}

impl Entry {
    /// An object gives one for each of its keys, so that a key given twice is seen twice.
    fn values(self) -> Vec<Json> {
        match self {
            Self::Object(Pairs(pairs)) if pairs.is_empty() => vec![serde_json::json!({})],
            Self::Object(Pairs(pairs)) => pairs.into_iter().map(|pair| Json::from_iter([pair])).collect(),
            Self::Other(value) => vec![value],
        }
    }
}
