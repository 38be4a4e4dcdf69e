//! `--maximize` and `--minimize`: the furthest value of a whole-number key that keeps to the budgets.

mod walk;

use std::ops::RangeInclusive;

use walk::{MOST_TRIED_WHOLE, Miss, Trial, Walk};

use super::{Context, Group, Origin, Request, normalised_key};
use crate::error::{Error, Result, invalid};
use crate::note::NoteCode;
use crate::param::{Param, ValueKind, parse};
use crate::plan::bisect;
use crate::report::metric::{self, Better};
use crate::report::{Budgeted, Record, Solved};
use crate::words::{grouped, quoted};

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
    pub step_of: fn(&Request, &Param, &Context) -> Result<u64>,
    /// What can be told of a request that has a value for the key, in much less time than it takes to cost.
    pub screen: Option<fn(&Request, &Param, &Context) -> Prospect>,
    /// In a long range, this many values beyond an answer must fail before it stands.
    pub patience: u64,
    /// Whether a search needs no budget, since it ends where the work no longer fits.
    pub is_bounded_by_memory: bool,
}

impl SearchRules {
    pub const PLAIN: Self =
        Self { step_of: |_, _, _| Ok(1), screen: None, patience: 1024, is_bounded_by_memory: false };
    /// These are for a command that may take many milliseconds over one request.
    pub const SLOW: Self = Self { patience: 64, ..Self::PLAIN };
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prospect {
    MayPass,
    Fails,
    /// This value fails, and so does every larger one.
    TooLarge,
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

/// It counts in steps, so each `multiple` below stands for that many steps.
struct Search<'a> {
    request: &'a Request,
    /// This is the context of the values that are tried, and not of the answer.
    context: Context,
    key: &'static Param,
    step: u64,
}

impl Search<'_> {
    fn request_at(&self, multiple: u64) -> Result<Request> {
        let mut request = self.request.clone();
        request.set(self.key, &(multiple * self.step).to_string(), Origin::Given)?;
        Ok(request)
    }

    fn record_at(&self, multiple: u64, context: &Context) -> Result<Record> {
        Ok(super::evaluate(&self.request_at(multiple)?, context)?.required_to_run())
    }

    fn prospect(&self, multiple: u64) -> Prospect {
        let screened =
            || Some(self.request.op.search.screen?(&self.request_at(multiple).ok()?, self.key, &self.context));
        screened().unwrap_or(Prospect::MayPass)
    }

    /// The range without the values that are too large. Its first value stays, to be the nearest miss.
    fn within_reach(&self, range: RangeInclusive<u64>) -> RangeInclusive<u64> {
        let (low, high) = range.into_inner();
        let is_too_large = |multiple| self.prospect(multiple) == Prospect::TooLarge;
        let mut reached = low;
        while reached < high {
            let next = reached.saturating_mul(2).clamp(reached + 1, high);
            if is_too_large(next) {
                return low..=bisect(reached, next, is_too_large) - 1;
            }
            reached = next;
        }
        low..=high
    }

    fn trial(&self, multiple: u64) -> Result<Trial> {
        const CANNOT_RUN: u64 = 1;
        const INVALID: u64 = 2;
        const FIRST_BUDGET: u64 = 4;
        if self.prospect(multiple) != Prospect::MayPass {
            return Ok(Trial::Failed { reasons: CANNOT_RUN, miss: Miss::Skipped });
        }
        let record = match self.record_at(multiple, &self.context) {
            Ok(record) if record.passed() => return Ok(Trial::Passed),
            Ok(record) => record,
            Err(error @ Error::File(_)) => return Err(error),
            Err(_) => return Ok(Trial::Failed { reasons: INVALID, miss: Miss::Invalid }),
        };
        if !record.can_run() {
            let bytes = record.figure(metric::TILE_BYTES.name).or(record.figure(metric::TEMP_BYTES.name));
            return Ok(Trial::Failed { reasons: CANNOT_RUN, miss: Miss::CannotRun(bytes.unwrap_or(f64::INFINITY)) });
        }
        let broken = (0..).zip(&record.budgets).filter(|(_, budget)| !budget.is_within);
        let reasons = broken.map(|(place, _)| FIRST_BUDGET << place).sum();
        let excess = record.budgets.iter().map(Budgeted::excess).fold(0.0, f64::max);
        Ok(Trial::Failed { reasons, miss: Miss::OverBudget(excess) })
    }
}

/// `goal` is one of the two flags, and `request` no longer has it.
pub fn solve(request: &Request, goal: &Param, text: &str, context: &Context) -> Result<Record> {
    let (key, range) = parse_goal(request, text).map_err(|error| error.at(goal))?;
    let rules = request.op.search;
    let step = (rules.step_of)(request, key, context).map_err(|error| error.at(goal))?.max(1);
    let multiples = range.start().div_ceil(step)..=range.end() / step;
    let bounds = format!("from {} to {}", grouped(*range.start()), grouped(*range.end()));
    if multiples.is_empty() {
        return Err(invalid!("{goal}: {key} must be a multiple of {}, and none is {bounds}", grouped(step)));
    }
    let search = Search { request, context: context.for_trials(), key, step };
    let multiples = search.within_reach(multiples);
    let is_maximizing = goal.key == MAXIMIZE.key;
    let most_trials = (multiples.end() - multiples.start()).min(MOST_TRIED_WHOLE) + 1;
    let progress = context.engine.watch("searching", most_trials);
    let mut walk = Walk::new(multiples, is_maximizing, rules.patience, |multiple| {
        progress.advance(1);
        search.trial(multiple)
    });
    let found = walk.furthest();
    progress.finish();
    let name = key.long();

    let Some(multiple) = found? else {
        let nearest = walk.nearest_miss().expect("a value was tried");
        let place = format!("{name}={}", nearest * step);
        let mut record = search
            .record_at(nearest, &context.without_kernel())
            .map_err(|error| error.at(format_args!("{goal}: no value is valid; at {place}")))?;
        record
            .note(NoteCode::NoSolution, format!("no {name} that was tried, {bounds}, passes; the nearest is {place}"));
        return Ok(record.judged());
    };
    let mut record = search.record_at(multiple, context)?;
    let exact = walk.has_tried_all_beyond(multiple);
    let better = if is_maximizing { Better::Higher } else { Better::Lower };
    record.detail.solved = Some(Solved { key: key.key, value: multiple * step, exact, better });
    if !exact {
        let message = format!(
            "the range is too long to try whole; none of the next {} values passes, but {} values may",
            grouped(rules.patience),
            if is_maximizing { "larger" } else { "smaller" }
        );
        record.note(NoteCode::InexactSearch, message);
    }
    Ok(record)
}
