//! The values of one `--sweep`: a list, or a linear or geometric range with its ends included.

use crate::catalogue::vertex;
use crate::error::{Error, Result, invalid};
use crate::ops::{Op, Origin, Request, normalised_key};
use crate::param::range::{self, Range};
use crate::param::{Param, Value, ValueKind, parse};
use crate::words::{one_line, quoted};

pub struct Sweep {
    pub param: &'static Param,
    /// Its name in a table.
    pub key: &'static str,
    /// The key of a model's config that is swept, if one is. `param` is then `--set`.
    pub config_key: Option<&'static str>,
    values: Values,
}

enum Values {
    Listed(Vec<Value>),
    Range(Range),
}

impl Sweep {
    pub fn parse_all<'a>(request: &Request, texts: impl Iterator<Item = &'a String> + Clone) -> Result<Vec<Self>> {
        // A vertex's name says what the other keys mean. If it is swept itself, the first name does.
        let (mut named, mut sweeps) = (request.clone(), Vec::<Self>::new());
        let of_names =
            |text: &String| Self::parse(request.op, text).ok().filter(|sweep| sweep.param.key == vertex::NAME.key);
        if let Some(names) = texts.clone().filter(|_| request.op.name == Op::VERTEX).find_map(of_names) {
            named.replace(names.param, names.value(0)?, Origin::Given);
        }
        let meant = vertex::op_meant_by(&named);
        for text in texts {
            let key = normalised_key(text.split('=').next().unwrap_or(text).trim().trim_start_matches('-'));
            let sweep =
                Self::parse(if meant.param(&key).is_some() && key != "operation" { meant } else { request.op }, text)?;
            if sweeps
                .iter()
                .any(|earlier| (earlier.param.key, earlier.config_key) == (sweep.param.key, sweep.config_key))
            {
                return Err(invalid!("--sweep: {} is swept twice", sweep.key));
            }
            sweeps.push(sweep);
        }
        Ok(sweeps)
    }

    pub fn parse(op: &'static Op, text: &str) -> Result<Self> {
        let (key, values) = text
            .split_once('=')
            .ok_or_else(|| invalid!("--sweep: {} is not NAME=VALUES, such as elems=1Ki..64Ki:x2", quoted(text)))?;
        let key = key.trim().trim_start_matches('-');
        if let Some(sweep) = Self::of_a_config(op, key, values) {
            return sweep;
        }
        let param = match op.param(&normalised_key(key)) {
            Some(param) if !matches!(param.kind, ValueKind::List | ValueKind::Texts) => param,
            None if normalised_key(key) != crate::ops::BUDGET.key => {
                return Err(Request::of(op).unknown_key(key).at("--sweep"));
            }
            _ => return Err(invalid!("--sweep: {key} holds several values, so it cannot be swept")),
        };
        Self::of(param, param.key, None, values)
    }

    /// `KEY` is a config's key if it is not a flag, nor one slip away from a flag. `set.KEY` and `set=KEY` always are.
    fn of_a_config(op: &'static Op, key: &str, values: &str) -> Option<Result<Self>> {
        let set = op.param("set")?;
        if key == set.key {
            return values
                .split_once('=')
                .and_then(|(key, values)| Self::of_a_config(op, &format!("set.{key}"), values));
        }
        let keys = op.params().chain([&crate::ops::BUDGET]).map(|param| param.key);
        let is_like_a_flag = keys.map(|flag| strsim::osa_distance(flag, &normalised_key(key))).min() <= Some(1);
        // It is wanted for as long as the program runs.
        let key: &'static str = String::leak(key.trim().into());
        let config_key = key.strip_prefix("set.").or((!is_like_a_flag).then_some(key))?;
        Some(Self::of(set, key, Some(config_key), values))
    }

    fn of(param: &'static Param, key: &'static str, config_key: Option<&'static str>, values: &str) -> Result<Self> {
        let mut sweep = Self { param, key, config_key, values: Values::Listed(Vec::new()) };
        let values = match values.split_once("..").zip(sweep.range_kind()) {
            Some(((first, rest), kind)) => range::parse(kind, first, rest)
                .ok_or_else(|| format!("{} is not a range such as 2..64:2 or 1Ki..64Ki:x2", quoted(values)))
                .flatten()
                .map(Values::Range),
            None => {
                items(values).map(|item| sweep.parse_value(item.trim())).collect::<Result<_, _>>().map(Values::Listed)
            }
        };
        sweep.values = values.map_err(|problem| sweep.refusal(problem))?;
        // So that a range that runs out of bounds is refused before anything is printed.
        [0, 1, sweep.count() - 1]
            .into_iter()
            .filter(|&index| index < sweep.count())
            .try_for_each(|index| sweep.value(index).map(drop))?;
        Ok(sweep)
    }

    pub fn is_geometric(&self) -> bool {
        matches!(self.values, Values::Range(Range::Geometric(_)))
    }

    /// At least 1.
    pub fn count(&self) -> u64 {
        match &self.values {
            Values::Listed(values) => values.len() as u64,
            Values::Range(range) => range.count(),
        }
    }

    pub fn value(&self, index: u64) -> Result<Value> {
        let text = match &self.values {
            Values::Listed(values) => return Ok(values[index as usize].clone()),
            Values::Range(range) => range.text(self.range_kind().expect("it was parsed as a range"), index),
        };
        self.parse_value(&text).map_err(|problem| self.refusal(problem))
    }

    fn parse_value(&self, text: &str) -> Result<Value, String> {
        match self.config_key {
            Some(_) => {
                Ok(parse::whole_number(text, 0..=u64::MAX).map_or_else(|_| Value::Text(text.into()), Value::count))
            }
            None => self.param.parse(text),
        }
    }

    /// What a range's values are, if it can have a range. One number stands for the size of every axis.
    fn range_kind(&self) -> Option<ValueKind> {
        match self.param.kind {
            ValueKind::Count | ValueKind::Sizes => Some(ValueKind::Count),
            ValueKind::Real => Some(ValueKind::Real),
            _ => self.config_key.map(|_| ValueKind::Count),
        }
    }

    fn refusal(&self, problem: String) -> Error {
        invalid!("--sweep {}: {problem}", self.config_key.map_or_else(|| self.param.long(), one_line))
    }
}

/// Split at commas, except those in a vertex's template arguments.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut in_arguments = false;
    list.split(move |character| {
        in_arguments = (in_arguments || character == '<') && character != '>';
        character == ',' && !in_arguments
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn values(text: &str) -> Result<String> {
        let sweep = Sweep::parse(&vertex::OP, text)?;
        Ok((0..sweep.count().min(100))
            .map(|index| sweep.value(index).map(|value| value.to_string()))
            .collect::<Result<Vec<_>>>()?
            .join(" "))
    }

    #[test]
    fn lists_and_ranges_give_their_values_exactly() {
        for (text, expected) in [
            ("type=half, F32", "half float"),
            ("bins=2..9:3", "2 5 8"),
            ("bins=4..2:-1", "4 3 2"),
            ("elems=1Ki..8Ki:x2", "1024 2048 4096 8192"),
            ("elems=1..1k:x10", "1 10 100 1000"),
            ("elems=1..5:x1.3", "1 2 3 4 5"),
            ("keep-prob=0..0.3:0.1", "0 0.1 0.2 0.3"),
            ("std_dev=1e-3..0.1:x10", "0.001 0.01 0.1"),
            ("prob=1/64..1/8:x2", "0.015625 0.03125 0.0625 0.125"),
            ("prob=2^-24..2^-23:x2", "5.960464477539063e-8 1.1920928955078125e-7"),
            ("prob=0..1/2:1/4", "0 0.25 0.5"),
            ("mean=-1..1", "-1 0 1"),
            ("seed=18446744073709551614..18446744073709551615", "18446744073709551614 18446744073709551615"),
            ("vertex=Histogram2D<half,true>,SetSeed", "Histogram2D<half,true> SetSeed"),
        ] {
            assert_eq!(values(text).unwrap(), expected);
        }
    }

    #[test]
    fn a_range_that_never_ends_or_leaves_its_bounds_is_refused() {
        let texts = [
            "bins=2..8:0",
            "bins=8..2",
            "bins=2..8:x1",
            "elems=0..8:x2",
            "bins=1..8",
            "bins=2..70000",
            "bins=2..8:0.5",
            "elems=1..1Ti",
            "mean=1...5",
            "bins=",
            "limits=1,2",
            "bins",
        ];
        assert!(texts.iter().all(|text| values(text).is_err()));
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn a_linear_range_is_its_arithmetic_progression(first in 0u64..1000, count in 1u64..50, step in 1u64..1000, short in 0u64..1000) {
            let expected: Vec<String> = (0..count).map(|index| (first + index * step).to_string()).collect();
            prop_assert_eq!(values(&format!("elems={first}..{}:{step}", first + (count - 1) * step + short % step)).unwrap(), expected.join(" "));
        }

        #[test]
        fn any_text_gives_values_or_names_the_flag(text in "(elems|mean)=-?[0-9.ek]{1,6}\\.\\.-?[0-9.ek]{1,6}(:x?-?[0-9.e]{1,4})?") {
            prop_assert!(values(&text).map_or_else(|error| error.to_string().starts_with("--sweep"), |values| !values.is_empty()));
        }
    }
}
