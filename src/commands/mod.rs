//! Every command that gives a record: those of the catalogue, and `total`, which adds them up.

pub mod schema;

use serde_json::Value as Json;

use crate::catalogue;
use crate::error::{Result, invalid};
use crate::gate::total;
use crate::ops::{Op, Origin, Request, normalised_key};
use crate::param::json;

pub fn ops() -> impl Iterator<Item = &'static Op> + Clone {
    catalogue::ops().chain([&total::OP])
}

pub fn op_named(name: &str) -> Result<&'static Op> {
    catalogue::find_op(name, ops())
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
        Self::from_pairs(Self::pairs_in(text)?)
    }

    pub(crate) fn pairs_in(text: &str) -> Result<Vec<(String, Json)>> {
        if text.trim_start().starts_with('[') {
            return Err(invalid!("this is a JSON array; batch takes JSON Lines, which is one object on each line"));
        }
        json::flat_pairs(text).map_err(|problem| invalid!("not a JSON object: {problem}"))
    }

    pub(crate) fn from_pairs(pairs: Vec<(String, Json)>) -> Result<Self> {
        let (ops, pairs): (Vec<_>, Vec<_>) = pairs.into_iter().partition(|(key, _)| normalised_key(key) == "op");
        let mut request = match &ops[..] {
            [(_, Json::String(op))] => Self::new(op)?,
            _ => return Err(invalid!("a request needs one \"op\", the name of a command")),
        };
        pairs.iter().try_for_each(|(key, value)| request.set_json(key, value, Origin::Given))?;
        Ok(request)
    }
}
