//! What was asked: a command and its parameters, each parsed but not yet checked against the others.

use std::fmt;
use std::path::Path;

use serde_json::Value as Json;

use super::Op;
use crate::data::is_a_standard_stream;
use crate::error::{Error, Result, invalid};
use crate::ops::params::data::TYPE;
use crate::ops::params::input::FILE_OPTIONS;
use crate::param::{Decimal, Figure, Param, Value, ValueKind, parse};
use crate::report::metric;
use crate::report::metric::{Metric, Unit};
use crate::words::{alternatives, nearest, quoted, unknown};

/// Not a parameter like the others, since it may be repeated, but a record lists it among them.
pub static BUDGET: Param = Param::new("budget", ValueKind::List, "METRIC=N", parse::text, "");

/// A command and its parameters.
///
/// Keys are the command's long flags, and values are written as on the command line.
#[derive(Clone)]
#[non_exhaustive]
pub struct Request {
    pub(crate) op: &'static Op,
    pub(super) settings: Vec<Setting>,
    pub(super) budgets: Vec<Budget>,
    /// Defaults that suit other commands only. Each is an error if this request turns out to need its parameter.
    pub(super) unfit_defaults: Vec<(&'static str, Error)>,
}

/// Where a value comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Given,
    /// A case file's `[defaults]`. It gives way to what is given, and is ignored where it has no use.
    Default,
}

#[derive(Debug, Clone)]
pub(super) struct Setting {
    pub param: &'static Param,
    pub value: Value,
    pub origin: Origin,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Budget {
    pub metric: &'static Metric,
    pub limit: Figure,
}

impl fmt::Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settings = self.settings.iter().map(|setting| (setting.param.key, setting.value.to_string()));
        let budgets = self.budgets.iter().map(|budget| (budget.metric.name, format!("budget {}", budget.limit)));
        f.debug_map().entry(&"op", &self.op.name).entries(settings).entries(budgets).finish()
    }
}

/// Keys ignore case, and take `-` or `_`.
pub fn normalised_key(key: &str) -> String {
    key.trim().to_lowercase().replace('-', "_")
}

impl Request {
    /// Adds a parameter. The key `budget` takes `METRIC=N`, and may be repeated.
    ///
    /// # Errors
    /// If the command has no such key, the value is not valid for it, or it was given already.
    pub fn with(mut self, key: &str, value: impl fmt::Display) -> Result<Self> {
        self.set_json(key, &Json::String(value.to_string()), Origin::Given)?;
        Ok(self)
    }

    pub(crate) fn of(op: &'static Op) -> Self {
        Self { op, settings: Vec::new(), budgets: Vec::new(), unfit_defaults: Vec::new() }
    }

    pub(crate) fn get(&self, param: &Param) -> Option<&Value> {
        self.settings.iter().find(|setting| setting.param.key == param.key).map(|setting| &setting.value)
    }

    /// The value, unless it is only a default.
    pub(crate) fn given(&self, param: &Param) -> Option<&Value> {
        self.settings()
            .find(|&(set, _, origin)| set.key == param.key && origin == Origin::Given)
            .map(|(_, value, _)| value)
    }

    pub(crate) fn settings(&self) -> impl Iterator<Item = (&'static Param, &Value, Origin)> {
        self.settings.iter().map(|setting| (setting.param, &setting.value, setting.origin))
    }

    /// A request for another command.
    pub(crate) fn with_only_its_budgets(&self, op: &'static Op) -> Self {
        Self { budgets: self.budgets.clone(), ..Self::of(op) }
    }

    pub(crate) fn without(&self, params: &[&Param]) -> Self {
        let mut request = self.clone();
        request.settings.retain(|setting| !params.iter().any(|param| param.key == setting.param.key));
        request
    }

    pub(crate) fn without_budgets(self) -> Self {
        Self { budgets: Vec::new(), ..self }
    }

    /// Those on metrics that have none here.
    pub(crate) fn add_other_budgets_of(&mut self, other: &Self) {
        for budget in &other.budgets {
            if self.budgets.iter().all(|own| own.metric != budget.metric) {
                self.budgets.push(*budget);
            }
        }
    }

    pub(crate) fn has_budget(&self) -> bool {
        !self.budgets.is_empty()
    }

    pub(crate) fn budget_on(&self, metric: &Metric) -> Option<f64> {
        self.budgets.iter().find(|budget| budget.metric == metric).map(|budget| budget.limit.to_f64())
    }

    /// Whether a figure or a value could make the request fail.
    pub(crate) fn is_held_to_something(&self) -> bool {
        self.has_budget() || self.get(&super::running::COMPARE).is_some()
    }

    /// Sets a value whatever was there.
    pub(crate) fn replace(&mut self, param: &'static Param, value: Value, origin: Origin) {
        self.settings.retain(|setting| setting.param.key != param.key);
        self.settings.push(Setting { param, value, origin });
    }

    pub(crate) fn set(&mut self, param: &'static Param, text: &str, origin: Origin) -> Result<()> {
        let name = if self.op.positional.is_some_and(|positional| positional.key == param.key) {
            param.key.into()
        } else {
            param.to_string()
        };
        // These mean the same to every command.
        let is_known = self.op.name != Op::VERTEX
            || [Op::VERTEX, TYPE.key].contains(&param.key)
            || param.kind == ValueKind::Path
            || super::running::is_a_key(param)
            || FILE_OPTIONS.params.iter().any(|option| option.key == param.key);
        let value = if is_known { param.parse(text) } else { parse::text(text) }
            .map_err(|problem| invalid!("{name}: {problem}"))?;
        match self.settings.iter().find(|setting| setting.param.key == param.key) {
            Some(Setting { value: Value::Texts(earlier), origin: first, .. }) if *first == origin => {
                let texts = earlier.iter().cloned().chain([text.into()]).collect();
                self.replace(param, Value::Texts(texts), origin);
            }
            Some(earlier) if earlier.origin == origin && earlier.value != value => {
                return Err(invalid!(
                    "{name} is given twice, as {} and {}",
                    quoted(&earlier.value.to_string()),
                    quoted(&value.to_string())
                ));
            }
            Some(_) if origin == Origin::Default => {}
            _ => self.replace(param, value, origin),
        }
        Ok(())
    }

    /// Sets a key of a JSON or TOML request. Null means absent.
    pub(crate) fn set_json(&mut self, key: &str, value: &Json, origin: Origin) -> Result<()> {
        let name = normalised_key(key);
        if name == BUDGET.key {
            return self.set_json_budget(value, origin);
        }
        let shorthand = self.op.type_flagged(&name);
        let param = if shorthand.is_some() { Some(&TYPE) } else { self.op.param(&name) };
        let param = param.ok_or_else(|| self.unknown_key(key))?;
        let text = match value {
            Json::Null => return Ok(()),
            Json::Array(items) if param.kind == ValueKind::Texts && items.iter().all(Json::is_string) => {
                return items.iter().try_for_each(|item| self.set_json(key, item, origin));
            }
            Json::Object(pairs) if param.kind == ValueKind::Texts => {
                return pairs.iter().try_for_each(|(name, value)| {
                    self.set(
                        param,
                        &format!("{name}={}", scalar_text(value).unwrap_or_else(|| value.to_string())),
                        origin,
                    )
                });
            }
            Json::Array(items) if matches!(param.kind, ValueKind::List | ValueKind::Sizes) => {
                items.iter().map(scalar_text).collect::<Option<Vec<_>>>().map(|items| items.join(","))
            }
            scalar => scalar_text(scalar),
        };
        let text =
            text.ok_or_else(|| invalid!("{param}: {} is not a value that it takes", quoted(&value.to_string())))?;
        match shorthand.map(|element| (element, parse::switch(&text))) {
            None => self.set(param, &text, origin),
            Some((element, Ok(Value::Switch(true)))) => self.set(param, element.name(), origin),
            Some((_, Ok(_))) => Ok(()),
            Some((element, Err(problem))) => Err(invalid!("--{element}: {problem}")),
        }
    }

    /// Sets a key of a case file's `[defaults]`.
    pub(crate) fn set_default(&mut self, key: &str, value: &Json) -> Result<()> {
        let Err(error) = self.set_json(key, value, Origin::Default) else { return Ok(()) };
        let param = self.op.param(&normalised_key(key)).ok_or_else(|| error.clone())?;
        self.unfit_defaults.push((param.key, error.at("[defaults]")));
        Ok(())
    }

    pub(crate) fn unknown_key(&self, key: &str) -> Error {
        let mut keys: Vec<&str> = Vec::new();
        for key in self.op.params().chain([&BUDGET]).map(|param| param.key) {
            keys.extend((!keys.contains(&key)).then_some(key));
        }
        match nearest(key, keys.iter().copied()) {
            Some(_) => Error::Invalid(unknown("key", key, keys)),
            None => invalid!("{} has no key {}; use {}", self.op.name, quoted(key), alternatives(keys)),
        }
    }

    fn set_json_budget(&mut self, value: &Json, origin: Origin) -> Result<()> {
        let malformed = || {
            invalid!(
                "--budget: {} is not a map of metrics to limits, such as {{\"cycles\": 50000}}",
                quoted(&value.to_string())
            )
        };
        match value {
            Json::Null => Ok(()),
            Json::String(budget) => self.add_budget(budget, origin),
            Json::Array(budgets) => {
                budgets.iter().try_for_each(|budget| self.add_budget(budget.as_str().ok_or_else(malformed)?, origin))
            }
            Json::Object(limits) => limits.iter().try_for_each(|(metric, limit)| {
                self.add_budget(&format!("{metric}={}", scalar_text(limit).ok_or_else(malformed)?), origin)
            }),
            Json::Bool(_) | Json::Number(_) => Err(malformed()),
        }
    }

    /// `METRIC=N`.
    pub(crate) fn add_budget(&mut self, budget: &str, origin: Origin) -> Result<()> {
        let (name, limit) = budget
            .split_once('=')
            .ok_or_else(|| invalid!("--budget: {} is not METRIC=N, such as cycles=50k", quoted(budget)))?;
        let known = self.op.columns.metrics().map(|metric| metric.name);
        let metric = match metric::named(&normalised_key(name)) {
            Some(metric) if self.op.columns.place_of(metric.name).is_some() => metric,
            Some(_) if origin == Origin::Default => return Ok(()),
            Some(metric) => {
                return Err(invalid!("--budget: {} has no {}; use {}", self.op.name, metric.name, alternatives(known)));
            }
            None => return Err(invalid!("--budget: {}", unknown("metric", name, known))),
        };
        if self.budgets.iter().any(|budget| budget.metric == metric) {
            return Err(invalid!("--budget: {} is given twice", metric.name));
        }
        // No suffixes on a fraction, where `5m` would be five million and not five milliseconds.
        let is_fraction = metric.unit == Unit::Ratio || Decimal::parse(limit).is_some_and(|limit| limit.exponent() < 0);
        let limit = if metric.unit == Unit::Seconds {
            parse::seconds(limit).map(Figure::from)
        } else if is_fraction {
            parse::finite_number(limit, 0.0..=f64::MAX).map(Figure::from)
        } else {
            parse::whole_number(limit, 0..=u64::MAX).map(Figure::from)
        };
        let limit = limit.map_err(|problem| invalid!("--budget {}: {problem}", metric.name))?;
        self.budgets.push(Budget { metric, limit });
        Ok(())
    }

    /// Takes the request's paths as relative to the file that it came from.
    pub(crate) fn relative_to(mut self, file: &Path) -> Result<Self> {
        let folder = file.parent().unwrap_or(Path::new(""));
        for Setting { param, value, .. } in &mut self.settings {
            match value {
                Value::Texts(paths) if param.has_paths => {
                    *paths = paths.iter().map(|path| folder.join(path).display().to_string()).collect();
                }
                Value::Path(path) if is_a_standard_stream(path) => {
                    return Err(invalid!("{param}: a request in a file cannot read standard input or output"));
                }
                Value::Path(path) => *path = folder.join(&path).into(),
                _ => {}
            }
        }
        Ok(self)
    }
}

fn scalar_text(value: &Json) -> Option<String> {
    match value {
        Json::String(text) => Some(text.clone()),
        Json::Number(_) | Json::Bool(_) => Some(value.to_string()),
        Json::Null | Json::Array(_) | Json::Object(_) => None,
    }
}
