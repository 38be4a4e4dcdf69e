//! The case file: TOML with optional `[defaults]` and a `[[case]]` for each request.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value as Json;
use toml::{Spanned, Table};

use super::total;
use crate::catalogue;
use crate::data::name_of;
use crate::error::{Error, Result, invalid};
use crate::ops::{BUDGET, Op, Origin, Request, normalised_key};
use crate::param::parse;
use crate::report::metric::{self, Metric};
use crate::words::{one_line, quoted, unknown};

pub const DEFAULT_FILE: &str = "ipucost.toml";
/// What the sum is called in a report and in a baseline.
const TOTAL_NAME: &str = "[total]";
const REPEAT_KEY: &str = "repeat";
const GATE_KEY: &str = "gate";
const NAME_KEY: &str = "name";
const OP_KEY: &str = "op";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Toml {
    baseline: Option<PathBuf>,
    defaults: Option<Spanned<Table>>,
    total: Option<Spanned<Table>>,
    #[serde(default)]
    case: Vec<Spanned<Table>>,
}

pub struct CaseFile {
    pub cases: Vec<Case>,
    /// The sum of the cases, with its budget, if the file has a `[total]`.
    pub total: Option<Case>,
    /// The baseline to compare with, unless a flag names one.
    pub baseline: Option<PathBuf>,
}

pub struct Case {
    pub name: String,
    /// Of its `[[case]]`, from 1.
    pub line: usize,
    /// How many times it counts in the total.
    pub repeat: u64,
    pub gate: Gate,
    /// A case that is invalid does not stop the others.
    pub request: Result<Request>,
}

/// The metrics that the baseline holds a case to.
#[derive(Default)]
pub enum Gate {
    #[default]
    Usual,
    Own(Vec<&'static Metric>),
    /// Those of `[defaults]`, of which a case is held to the ones that it has.
    Shared(Vec<&'static Metric>),
}

type Keys = Vec<(String, Json)>;

fn keys_of(table: &Table) -> Keys {
    table.iter().map(|(key, value)| (key.clone(), to_json(value))).collect()
}

/// Serde would turn an infinite float into null, which means absent.
fn to_json(value: &toml::Value) -> Json {
    match value {
        toml::Value::Float(number) if !number.is_finite() => number.to_string().into(),
        toml::Value::Array(items) => items.iter().map(to_json).collect(),
        toml::Value::Table(table) => keys_of(table).into_iter().collect(),
        toml::Value::Datetime(date) => date.to_string().into(),
        plain => serde_json::json!(plain),
    }
}

fn find<'a>(keys: &'a Keys, wanted: &str) -> Option<&'a Json> {
    keys.iter().find(|(key, _)| normalised_key(key) == wanted).map(|(_, value)| value)
}

/// `text` is what the file at `path` holds.
pub fn parse(path: &Path, text: &str) -> Result<CaseFile> {
    let file = name_of(path);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_at = |offset: usize| 1 + line_ends.partition_point(|&end| end < offset);
    let place = |offset: usize| format!("{file}, line {}", line_at(offset));
    let parsed: Toml = toml::from_str(&text).map_err(|error| {
        Error::Invalid(one_line(error.message().trim())).at(place(error.span().map_or(0, |span| span.start)))
    })?;
    if parsed.case.is_empty() {
        return Err(invalid!("{file} has no [[case]], so there is nothing to check"));
    }
    let defaults = parsed.defaults.as_ref().map(|table| keys_of(table.get_ref())).unwrap_or_default();
    if let Some(table) = &parsed.defaults {
        check_defaults(&defaults)
            .map_err(|error| error.at(format_args!("{}, [defaults]", place(table.span().start))))?;
    }

    let mut lines_by_name = HashMap::new();
    let case = |table: Spanned<Table>| {
        let (keys, start) = (keys_of(table.get_ref()), table.span().start);
        let name = find(&keys, NAME_KEY).and_then(Json::as_str).filter(|name| !name.trim().is_empty());
        let name =
            name.ok_or_else(|| invalid!("{}: a case needs a name, as in name = \"attention dropout\"", place(start)))?;
        if let Some(earlier) = lines_by_name.insert(name.to_owned(), line_at(start)) {
            return Err(invalid!("{}: the name {} is taken by the case on line {earlier}", place(start), quoted(name)));
        }
        let request = request(&keys, &defaults).and_then(|request| request.relative_to(path));
        Ok(Case::new(name, line_at(start), repeat(&keys), gate(&keys, &defaults), request))
    };
    let cases = parsed.case.into_iter().map(case).collect::<Result<_>>()?;
    let total = parsed.total.map(|table| {
        let keys = keys_of(table.get_ref());
        let request = match lines_by_name.get(TOTAL_NAME) {
            Some(line) => Err(invalid!("the name {TOTAL_NAME} is taken by the case on line {line}")),
            None => total_request(&keys),
        };
        Case::new(TOTAL_NAME, line_at(table.span().start), Ok(1), gate(&keys, &Keys::new()), request)
    });
    Ok(CaseFile { cases, total, baseline: parsed.baseline.map(|baseline| path.with_file_name("").join(baseline)) })
}

impl Case {
    /// An error in any part becomes that of the request.
    fn new(name: &str, line: usize, repeat: Result<u64>, gate: Result<Gate>, request: Result<Request>) -> Self {
        match (repeat, gate) {
            (Ok(repeat), Ok(gate)) => Self { name: name.into(), line, repeat, gate, request },
            (Err(error), _) | (_, Err(error)) => {
                Self { name: name.into(), line, repeat: 1, gate: Gate::Usual, request: Err(error) }
            }
        }
    }
}

fn gate(keys: &Keys, defaults: &Keys) -> Result<Gate> {
    Ok(match (find(keys, GATE_KEY), find(defaults, GATE_KEY)) {
        (Some(names), _) => Gate::Own(gated_metrics(names)?),
        (None, Some(names)) => Gate::Shared(gated_metrics(names)?),
        (None, None) => Gate::Usual,
    })
}

fn gated_metrics(names: &Json) -> Result<Vec<&'static Metric>> {
    let malformed = || invalid!("{GATE_KEY} is a list of one or more metrics, as in {GATE_KEY} = [\"cycles\"]");
    let names = names.as_array().map_or(std::slice::from_ref(names), Vec::as_slice);
    let mut metrics = Vec::new();
    for name in names {
        let name = name.as_str().ok_or_else(malformed)?;
        let known = metric::ALL.iter().map(|metric| metric.name);
        let metric = metric::named(&normalised_key(name))
            .ok_or_else(|| invalid!("{GATE_KEY}: {}", unknown("metric", name, known)))?;
        if !metrics.contains(&metric) {
            metrics.push(metric);
        }
    }
    if metrics.is_empty() { Err(malformed()) } else { Ok(metrics) }
}

fn repeat(keys: &Keys) -> Result<u64> {
    let text =
        find(keys, REPEAT_KEY).map_or("1".into(), |value| value.as_str().map_or(value.to_string(), String::from));
    parse::whole_number(&text, 0..=u32::MAX.into()).map_err(|problem| invalid!("{REPEAT_KEY}: {problem}"))
}

fn total_request(keys: &Keys) -> Result<Request> {
    let mut request = Request::of(&total::OP);
    for (key, value) in keys.iter().filter(|(key, _)| normalised_key(key) != GATE_KEY) {
        if normalised_key(key) != BUDGET.key {
            return Err(invalid!("{TOTAL_NAME} takes only a budget and a gate, not {}", quoted(key)));
        }
        request.set_json(key, value, Origin::Given)?;
    }
    Ok(request)
}

fn takes(op: &Op, key: &str) -> bool {
    let key = normalised_key(key);
    key == BUDGET.key || op.param(&key).is_some() || op.type_flagged(&key).is_some()
}

/// A default may be of no use to a case, but it must be right for some command.
fn check_defaults(defaults: &Keys) -> Result<()> {
    gate(&Keys::new(), defaults)?;
    for (key, value) in defaults.iter().filter(|(key, _)| ![OP_KEY, GATE_KEY].contains(&normalised_key(key).as_str())) {
        // `vertex` takes any value for the other commands' keys.
        let ops = catalogue::ops()
            .filter(|op| takes(op, key) && (op.name == Op::VERTEX) == (normalised_key(key) == Op::VERTEX));
        let attempts = ops.map(|op| Request::of(op).set_json(key, value, Origin::Default));
        attempts.reduce(Result::or).unwrap_or_else(|| {
            let known = catalogue::ops()
                .flat_map(|op| op.params())
                .map(|param| param.key)
                .chain([BUDGET.key, OP_KEY, GATE_KEY]);
            Err(Error::Invalid(unknown("key", key, known.collect::<std::collections::BTreeSet<_>>())))
        })?;
    }
    Ok(())
}

fn request(keys: &Keys, defaults: &Keys) -> Result<Request> {
    let op = find(keys, OP_KEY).or(find(defaults, OP_KEY)).and_then(Json::as_str);
    let op = op.ok_or_else(|| invalid!("a case needs an op, as in op = \"histogram\""))?;
    if parse::plain_word(op) == total::OP.name {
        return Err(invalid!("a case cannot be a total; {TOTAL_NAME} gives the sum of this file a budget"));
    }
    let mut request = Request::of(catalogue::find_op(op, catalogue::ops())?);
    for (key, value) in
        keys.iter().filter(|(key, _)| ![NAME_KEY, OP_KEY, REPEAT_KEY, GATE_KEY].contains(&normalised_key(key).as_str()))
    {
        request.set_json(key, value, Origin::Given)?;
    }
    let op = request.op;
    for (key, value) in defaults.iter().filter(|(key, _)| takes(op, key) && find(keys, &normalised_key(key)).is_none())
    {
        request.set_default(key, value)?;
    }
    Ok(request)
}
