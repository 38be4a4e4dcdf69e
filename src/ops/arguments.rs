//! Hands a request's values to a command, and starts its record.
//!
//! Whatever is read goes into the record's `params`, and whatever was given but never read is an error. So `params`
//! is exactly what was in force, and no flag is ignored in silence.

use super::Op;
use super::request::{BUDGET, Origin, Request};
use crate::error::{Error, Result, invalid};
use crate::ipu::{ElementType, Target};
use crate::named::NamedEnum;
use crate::number::{Dtype, Scalar};
use crate::param::{Figure, Param, Value};
use crate::report::metric::Figures;
use crate::report::{Budgeted, Detail, Details, Params, Record, SCHEMA_VERSION};
use crate::words::{all_of, alternatives};

/// More than any command has, so that the list is allocated once.
const USUAL_PARAMS: usize = 20;

pub struct Arguments<'a> {
    pub request: &'a Request,
    params: Vec<(&'static Param, Value)>,
    /// Keys that were read only to choose others.
    unlisted: Vec<&'static str>,
}

impl<'a> Arguments<'a> {
    pub fn new(request: &'a Request) -> Self {
        Self { request, params: Vec::with_capacity(USUAL_PARAMS), unlisted: Vec::new() }
    }

    pub fn op(&self) -> &'static Op {
        self.request.op
    }

    /// Whether the user gave the parameter for this very request.
    pub fn is_given(&self, param: &Param) -> bool {
        self.request.given(param).is_some()
    }

    pub fn has_read(&self, key: &str) -> bool {
        self.params.iter().any(|(read, _)| read.key == key) || self.unlisted.contains(&key)
    }

    /// Records a value that the command worked out itself.
    pub fn fill(&mut self, param: &'static Param, value: Value) {
        self.params.push((param, value));
    }

    /// The value, or the declared default, if there is either.
    pub fn optional(&mut self, param: &'static Param) -> Option<&'a Value> {
        self.request.get(param).or(param.default.as_ref()).inspect(|&value| self.fill(param, value.clone()))
    }

    pub fn required(&mut self, param: &'static Param) -> Result<&'a Value> {
        let unfit = self.request.unfit_defaults.iter().find(|(key, _)| *key == param.key);
        self.optional(param).ok_or_else(|| unfit.map_or_else(|| self.missing(param), |(_, error)| error.clone()))
    }

    pub fn missing(&self, param: &Param) -> Error {
        let op = self.op();
        match op.positional.filter(|positional| positional.key == param.key) {
            Some(_) => {
                invalid!("{} needs the key {}; `ipucost {} --help` lists its values", op.name, param.key, op.name)
            }
            None => {
                let sizes = op.sizes.iter().filter(|size| self.request.get(size).is_none() && !self.has_read(size.key));
                let mut missing: Vec<String> = sizes.map(ToString::to_string).collect();
                if !missing.contains(&param.to_string()) {
                    missing = vec![param.to_string()];
                }
                invalid!("{} needs {}", op.name, all_of(missing))
            }
        }
    }

    fn typed<T>(&mut self, param: &'static Param, as_type: impl Fn(&'a Value) -> Option<T>) -> Result<T> {
        Ok(as_type(self.required(param)?).expect("a parameter is read as the type that its parser gives"))
    }

    pub fn count(&mut self, param: &'static Param) -> Result<u64> {
        self.typed(param, Value::as_count)
    }

    pub fn real(&mut self, param: &'static Param) -> Result<f64> {
        self.typed(param, Value::as_real)
    }

    pub fn word(&mut self, param: &'static Param) -> Result<&'a str> {
        self.typed(param, Value::as_str)
    }

    /// For a parameter whose parser gives one of a table's words.
    pub fn known_word(&mut self, param: &'static Param) -> Result<&'static str> {
        self.typed(param, |value| if let &Value::Word(word) = value { Some(word) } else { None })
    }

    pub fn choice<T: NamedEnum>(&mut self, param: &'static Param) -> Result<T> {
        self.typed(param, |value| T::named(value.as_str()?))
    }

    pub fn optional_choice<T: NamedEnum>(&mut self, param: &'static Param) -> Option<T> {
        T::named(self.optional(param)?.as_str()?)
    }

    pub fn optional_boolean(&mut self, param: &'static Param) -> Option<bool> {
        self.optional(param).map(|value| *value == Value::Switch(true))
    }

    /// Those of a flag that may be repeated.
    pub fn texts(&mut self, param: &'static Param) -> &'a [String] {
        if let Some(Value::Texts(texts)) = self.optional(param) { texts } else { &[] }
    }

    /// A value that only chooses other parameters, and so is not among the record's.
    pub fn unlisted(&mut self, param: &'static Param) -> Option<&'a Value> {
        self.unlisted.push(param.key);
        self.request.get(param)
    }

    pub fn path(&mut self, param: &'static Param) -> Result<&'a std::path::Path> {
        self.typed(param, Value::as_path)
    }

    pub fn counts(&mut self, param: &'static Param) -> Result<&'a [u64]> {
        self.typed(param, |value| if let Value::Counts(counts) = value { Some(&counts[..]) } else { None })
    }

    /// A list of counts, if it is given. Any that it lacks at its end are 1.
    pub fn optional_counts<const LENGTH: usize>(&mut self, param: &'static Param) -> Option<[u64; LENGTH]> {
        let Value::Counts(counts) = self.optional(param)? else { return None };
        Some(std::array::from_fn(|index| counts.get(index).copied().unwrap_or(1)))
    }

    pub fn element(&mut self, param: &'static Param) -> Result<ElementType> {
        self.typed(param, |value| ElementType::named(value.as_str()?))
    }

    /// A value rounded to a type, which must be able to hold it.
    pub fn scalar(&mut self, param: &'static Param, dtype: Dtype) -> Result<Scalar> {
        let figure = self.typed(param, Value::as_figure)?;
        let exact = match figure {
            Figure::Count(count) => Scalar::Int(count.into()),
            Figure::Int(int) => Scalar::Int(int.into()),
            Figure::Real(real) => Scalar::Real(real.0),
        };
        let mut bytes = vec![0; dtype.bytes()];
        dtype.store_nearest(exact, &mut bytes);
        match (dtype.load(&bytes), dtype) {
            (rounded, Dtype::Integer { .. }) if !rounded.is_same(exact) => {
                let (least, greatest) = dtype.integer_range().unwrap_or_default();
                Err(invalid!(
                    "{param}: {figure} is out of range for this type; use a whole number from {least} to {greatest}"
                ))
            }
            (rounded, _) if rounded.to_f64().is_infinite() && exact.to_f64().is_finite() => {
                Err(invalid!("{param}: {figure} overflows this type"))
            }
            (rounded, _) => Ok(rounded),
        }
    }

    pub fn switch(&mut self, param: &'static Param) -> bool {
        self.optional(param) == Some(&Value::Switch(true))
    }

    /// Two switches that cannot both be on. One that is only a case file's default gives way to the other.
    pub fn rival_switches(&mut self, switches: [&'static Param; 2]) -> [bool; 2] {
        let is_given_as_on = switches.map(|switch| self.request.given(switch) == Some(&Value::Switch(true)));
        [0, 1].map(|place| {
            if is_given_as_on[1 - place] && !is_given_as_on[place] {
                self.fill(switches[place], Value::Switch(false));
                return false;
            }
            self.switch(switches[place])
        })
    }

    /// For a parameter whose default depends on others.
    pub fn count_or(&mut self, param: &'static Param, default: u64) -> u64 {
        let count = self.request.get(param).and_then(Value::as_count).unwrap_or(default);
        self.fill(param, Value::count(count));
        count
    }

    pub fn real_or(&mut self, param: &'static Param, default: f64) -> f64 {
        let real = self.request.get(param).and_then(Value::as_real).unwrap_or(default);
        self.fill(param, Value::real(real));
        real
    }

    pub fn word_or(&mut self, param: &'static Param, default: &'static str) -> &'static str {
        let word = if let Some(&Value::Word(word)) = self.request.get(param) { word } else { default };
        self.fill(param, Value::Word(word));
        word
    }

    pub fn element_or(&mut self, param: &'static Param, default: ElementType) -> ElementType {
        ElementType::named(self.word_or(param, default.name())).unwrap_or(default)
    }

    /// Which of some rival parameters is in force, if any.
    pub fn one_of(&self, rivals: &[&'static Param]) -> Result<Option<&'static Param>> {
        let any_given = rivals.iter().any(|param| self.is_given(param));
        let mut present = rivals
            .iter()
            .copied()
            .filter(|param| if any_given { self.is_given(param) } else { self.request.get(param).is_some() });
        match (present.next(), present.next()) {
            (Some(first), Some(second)) => Err(invalid!("{first} cannot be used with {second}")),
            (first, _) => Ok(first),
        }
    }

    pub fn exactly_one_of(&self, rivals: &[&'static Param]) -> Result<&'static Param> {
        self.one_of(rivals)?.ok_or_else(|| {
            invalid!("{} needs {}", self.op().name, alternatives(rivals.iter().map(ToString::to_string)))
        })
    }

    /// Refuses parameters that have no use here, with the reason.
    pub fn refuse(&self, params: &[&Param], reason: &str) -> Result<()> {
        params.iter().find(|param| self.is_given(param)).map_or(Ok(()), |param| Err(invalid!("{param} {reason}")))
    }

    /// Starts the record, and checks its budgets.
    pub fn into_record(
        mut self,
        target: Option<Target>,
        figures: &Figures,
        detail: impl Detail + 'static,
    ) -> Result<Record> {
        let Request { op, settings, budgets, unfit_defaults } = self.request;
        if let Some(unused) =
            settings.iter().find(|setting| setting.origin == Origin::Given && !self.has_read(setting.param.key))
        {
            return Err(invalid!("{} has no use in this {} request", unused.param, op.name));
        }
        // A word that the command does not know is meant for other commands, but a number may just be out of range.
        let is_meant_for_it = |key: &str| self.has_read(key) && !op.param(key).is_some_and(Param::takes_words);
        if let Some((_, error)) = unfit_defaults.iter().find(|(key, _)| is_meant_for_it(key)) {
            return Err(error.clone());
        }
        let cost = figures.in_order(op.columns);
        let checked = budgets
            .iter()
            .map(|budget| Budgeted::new(budget.metric, cost.get(budget.metric.name).copied().flatten(), budget.limit));
        if !budgets.is_empty() {
            let limits = budgets.iter().map(|budget| (budget.metric.name, budget.limit));
            self.params.push((&BUDGET, Value::Budget(limits.collect())));
        }
        let checked = checked.collect();
        let params = Params(self.params);
        Ok(Record {
            schema: SCHEMA_VERSION,
            op: op.name,
            vertex: None,
            params,
            target,
            cost,
            detail: Details::new(detail),
            output: None,
            notes: Vec::new(),
            budgets: checked,
            compare: None,
            passed: None,
            columns: op.columns,
            highlights: op.highlights,
            must_run: false,
        })
    }
}
