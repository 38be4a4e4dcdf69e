//! Where a histogram's limits come from.

use crate::error::Result;
use crate::ipu::ElementType;
use crate::note::NoteCode;
use crate::ops::Arguments;
use crate::param::{Param, Real, Value, ValueKind, parse};
use crate::report::Record;
use crate::words::{counted, real};

const MOST_BINS: u64 = 65_535;

pub static BINS: Param =
    Param::count("bins", "N", 2..=MOST_BINS, "Even bins; the two at the ends are open").with_default(Value::count(16));
pub static RANGE: Param = Param::new(
    "range",
    ValueKind::List,
    "LO,HI",
    parse_range,
    "The range of the even bins, also as LO..HI [default: that of the data]",
);
pub static LIMITS: Param = Param::new(
    "limits",
    ValueKind::List,
    "L1,L2,..",
    |text| parse::ascending(text, 1..=MOST_BINS as usize - 1),
    "The limits between bins, instead of even bins; 1/64, 2^-14 and 2^-24..2^15:x2 work too",
);

fn parse_range(text: &str) -> Result<Value, String> {
    let has_only_ends = !text.contains([',', ':']) && !text.contains("...");
    let range = parse::ascending(&if has_only_ends { text.replacen("..", ",", 1) } else { text.into() }, 2..=2)?;
    // Limits are worked out as LO + i (HI - LO) / bins.
    let is_finite = range.as_list().is_some_and(|ends| ((ends[1].0 - ends[0].0) * MOST_BINS as f64).is_finite());
    if is_finite { Ok(range) } else { Err("the range is too wide, or not finite".into()) }
}

/// Where the limits come from.
#[derive(Clone, Copy)]
pub enum Limits<'a> {
    Listed(&'a [Real]),
    /// Over the data's own range if none is given.
    Even {
        bins: u64,
        range: Option<(f64, f64)>,
    },
}

impl<'a> Limits<'a> {
    pub fn read(arguments: &mut Arguments<'a>) -> Result<Self> {
        let is_listed =
            |rival| arguments.one_of(&[&LIMITS, rival]).map(|param| param.is_some_and(|param| param.key == LIMITS.key));
        if is_listed(&BINS)? & is_listed(&RANGE)? {
            return Ok(Self::Listed(arguments.required(&LIMITS)?.as_list().unwrap_or_default()));
        }
        Ok(Self::Even {
            bins: arguments.count(&BINS)?,
            range: arguments.optional(&RANGE).and_then(Value::as_list).map(|ends| (ends[0].0, ends[1].0)),
        })
    }

    pub fn bins(self) -> u64 {
        match self {
            Self::Listed(limits) => limits.len() as u64 + 1,
            Self::Even { bins, .. } => bins,
        }
    }

    /// The limits before rounding, unless they wait for the data's range.
    pub fn exact(self) -> Option<Vec<f64>> {
        match self {
            Self::Listed(limits) => Some(limits.iter().map(|limit| limit.0).collect()),
            Self::Even { bins, range } => range.map(|range| even_limits(bins, range)),
        }
    }
}

pub fn even_limits(bins: u64, (low, high): (f64, f64)) -> Vec<f64> {
    (1..bins).map(|index| low + index as f64 * (high - low) / bins as f64).collect()
}

/// Rounds limits to the element type, and notes what that does to the bins.
pub fn rounded_limits(exact: &[f64], element: ElementType, record: &mut Record) -> Vec<f32> {
    let limits: Vec<f32> = exact.iter().map(|&limit| element.round(limit) as f32).collect();
    if let Some((&exact, _)) = exact.iter().zip(&limits).find(|(exact, limit)| exact.is_finite() && limit.is_infinite())
    {
        record.note(
            NoteCode::InfiniteLimits,
            format!("the limit {} is infinite as a {element}; narrow the range", real(exact)),
        );
    }
    if let equal @ 1.. = limits.windows(2).filter(|pair| pair[0] == pair[1]).count() {
        record.note(
            NoteCode::EqualLimits,
            format!(
                "{} must stay empty, between limits that are equal as {element}; use fewer bins or a wider range",
                counted(equal as u64, "bin")
            ),
        );
    }
    limits
}
