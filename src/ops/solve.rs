//! `--maximize` and `--minimize`: the furthest value of a whole-number key that keeps to the budgets.
//!
//! Costs are not monotonic, so a short range is tried whole, and the answer in a long one is checked beyond itself.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Context, Group, Origin, Request, Running, normalised_key};
use crate::error::{Error, Result, invalid};
use crate::note::NoteCode;
use crate::param::{Param, ValueKind, parse};
use crate::report::metric::Better;
use crate::report::{Budgeted, Record, Solved};
use crate::words::{grouped, quoted};

const MOST_TRIED_WHOLE: u64 = 4096;
const CHECKED_BEYOND: u64 = 64;
const MOST_BATCH: u64 = 65_536;

const fn goal(key: &'static str, help: &'static str) -> Param {
    Param::new(key, ValueKind::Text, "KEY[=LO..HI]", parse::text, help)
}

pub static MAXIMIZE: Param =
    goal("maximize", "Find the largest value of a flag, such as batch, that keeps to --budget");
pub static MINIMIZE: Param =
    goal("minimize", "Find the smallest value of a flag, such as tiles, that keeps to --budget");
pub static GROUP: Group = Group { heading: "Estimate", params: &[&MAXIMIZE, &MINIMIZE] };

/// What a command can tell a search.
#[derive(Clone, Copy)]
pub struct SearchRules {
    /// What a key's values must be multiples of, given the rest of the request.
    pub step_of: fn(&Request, &Param, &Context) -> u64,
    /// Whether a search needs no budget, since it ends where the work no longer fits.
    pub is_bounded_by_memory: bool,
}

impl SearchRules {
    pub const PLAIN: Self = Self { step_of: |_, _, _| 1, is_bounded_by_memory: false };
}

fn parse_goal(request: &Request, text: &str) -> Result<(&'static Param, RangeInclusive<u64>)> {
    let (name, range) = text.split_once('=').map_or((text, None), |(name, range)| (name, Some(range)));
    let name = name.trim().trim_start_matches('-');
    let key = request.op.param(&normalised_key(name)).ok_or_else(|| request.unknown_key(name))?;
    if key.kind != ValueKind::Count {
        return Err(invalid!("{key} is not a whole number, so it cannot be searched"));
    } else if request.given(key).is_some() {
        return Err(invalid!("{key} is what is searched, so leave it out; {}=LO..HI gives a range", key.long()));
    } else if !request.has_budget() && !request.op.search.is_bounded_by_memory {
        return Err(invalid!("a search needs a --budget to keep to"));
    }
    let Some(range) = range else {
        let most = if key.key == "batch" { MOST_BATCH } else { u64::MAX };
        return Ok((key, *key.range.start().max(&1)..=most.min(*key.range.end())));
    };
    let (low, high) =
        range.split_once("..").ok_or_else(|| invalid!("{} is not a range such as 1..64", quoted(range)))?;
    let low = parse::whole_number(low.trim(), 0..=u64::MAX).map_err(Error::Invalid)?;
    Ok((key, low..=parse::whole_number(high.trim(), low..=u64::MAX).map_err(Error::Invalid)?))
}

struct Search<'a> {
    request: &'a Request,
    context: &'a Context,
    key: &'static Param,
    /// The search counts in these, so `range` and every value below are multiples of it.
    step: u64,
    range: RangeInclusive<u64>,
    is_maximizing: bool,
    passed: BTreeMap<u64, bool>,
    /// Of the values that failed, the one least over budget, and by what factor.
    nearest: Option<(u64, f64)>,
    first_error: Option<Error>,
}

impl Search<'_> {
    fn record_at(&self, value: u64) -> Result<Record> {
        let mut request = self.request.clone();
        request.set(self.key, &(value * self.step).to_string(), Origin::Given)?;
        let record = super::evaluate(&request, self.context)?;
        Ok(Record { must_run: true, ..record })
    }

    fn passes(&mut self, value: u64) -> Result<bool> {
        if let Some(&passed) = self.passed.get(&value) {
            return Ok(passed);
        }
        let passed = match self.context.with_running(Running::Never, || self.record_at(value)) {
            Ok(record) if record.passed() => true,
            Ok(record) => {
                let excess = record.budgets.iter().map(Budgeted::excess).fold(0.0, f64::max);
                self.nearest = self.nearest.filter(|&(_, least)| least <= excess).or(Some((value, excess)));
                false
            }
            Err(error @ Error::File(_)) => return Err(error),
            Err(error) => {
                let place = format!("no value is valid; at {}={}", self.key.long(), value * self.step);
                self.first_error.get_or_insert(error.at(place));
                false
            }
        };
        self.passed.insert(value, passed);
        Ok(passed)
    }

    fn first_passing(&mut self, values: impl Iterator<Item = u64>) -> Result<Option<u64>> {
        for value in values {
            if self.passes(value)? {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    /// The value this far past `value` in the direction of the search, if it is in range and passes.
    fn beyond(&mut self, value: u64, distance: u64) -> Result<Option<u64>> {
        let further = if self.is_maximizing { value.checked_add(distance) } else { value.checked_sub(distance) };
        self.first_passing(further.filter(|further| self.range.contains(further)).into_iter())
    }

    /// Brackets and bisects in multiples of `stride`, which keeps to values that must be multiples of something.
    fn gallop(&mut self, mut best: u64, stride: u64) -> Result<u64> {
        let mut step = stride;
        while let Some(further) = self.beyond(best, step)? {
            (best, step) = (further, step.saturating_mul(2));
        }
        while step > stride {
            step /= 2;
            best = self.beyond(best, step)?.unwrap_or(best);
        }
        Ok(best)
    }

    fn bisected(&mut self) -> Result<Option<u64>> {
        let (low, high) = self.range.clone().into_inner();
        let powers = (0..u64::BITS).map(|bit| 1 << bit).filter(|power| (low..high).contains(power));
        let ends = (0..=CHECKED_BEYOND).flat_map(|offset| [high - offset, low + offset]);
        let Some(mut best) = self.first_passing([low].into_iter().chain(powers).chain(ends))? else { return Ok(None) };
        let mut stride = Some(1);
        while let Some(step) = stride.take() {
            best = self.gallop(best, step)?;
            for distance in (1..=CHECKED_BEYOND).rev() {
                if self.beyond(best, distance)?.is_some() {
                    stride = Some(distance);
                    break;
                }
            }
        }
        Ok(Some(best))
    }
}

/// `goal` is one of the two flags, and `request` no longer has it.
pub fn solve(request: &Request, goal: &Param, text: &str, context: &Context) -> Result<Record> {
    let (key, range) = parse_goal(request, text).map_err(|error| error.at(goal))?;
    let is_maximizing = goal.key == MAXIMIZE.key;
    let step = (request.op.search.step_of)(request, key, context).max(1);
    let multiples = range.start().div_ceil(step)..=range.end() / step;
    let (name, low, high) = (key.long(), grouped(*range.start()), grouped(*range.end()));
    if multiples.is_empty() {
        return Err(invalid!(
            "{goal}: {key} must be a multiple of {}, and none is from {low} to {high}",
            grouped(step)
        ));
    }
    let exact = multiples.end() - multiples.start() < MOST_TRIED_WHOLE;
    let mut search = Search {
        request,
        context,
        key,
        step,
        range: multiples.clone(),
        is_maximizing,
        passed: BTreeMap::new(),
        nearest: None,
        first_error: None,
    };
    let found = match (exact, is_maximizing) {
        (true, true) => search.first_passing(multiples.rev()),
        (true, false) => search.first_passing(multiples),
        (false, _) => search.bisected(),
    }?;
    if let Some(multiple) = found {
        let mut record = search.record_at(multiple)?;
        let better = if is_maximizing { Better::Higher } else { Better::Lower };
        record.detail.solved = Some(Solved { key: key.key, value: multiple * step, exact, better });
        return Ok(record);
    }
    let (multiple, _) =
        search.nearest.ok_or_else(|| search.first_error.clone().expect("a value was tried").at(goal))?;
    let mut record = context.with_running(Running::Never, || search.record_at(multiple))?;
    let nearest = multiple * step;
    record.note(
        NoteCode::NoSolution,
        format!("no {name} that was tried, from {low} to {high}, passes; the least over budget is {name}={nearest}"),
    );
    Ok(record)
}
