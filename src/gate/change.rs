//! One figure of one case, against its budget and its baseline.

use serde::Serialize;

use crate::param::{Decimal, Figure};
use crate::report::metric::Better;
use crate::report::view::figures;
use crate::words::{joined_by, quoted, real, rounded};

/// How much worse than its baseline a figure may get. Exact, so that a change of just that much passes.
#[derive(Debug, Clone, Copy)]
pub struct AllowedChange {
    percent: Decimal,
}

impl Default for AllowedChange {
    fn default() -> Self {
        Self { percent: Decimal::new(0, 0) }
    }
}

impl AllowedChange {
    pub fn parse(text: &str) -> Result<Self, String> {
        // Without the sign, 0.05 could mean 5% or 0.05%.
        let number = text.trim().strip_suffix('%').filter(|number| number.trim().parse::<f64>().is_ok());
        let percent = number.and_then(Decimal::parse).filter(|percent| percent.times(u64::MAX).is_some());
        percent
            .map(|percent| Self { percent })
            .ok_or_else(|| format!("{} is not a percentage of 0% or more; write the sign, as in 2.5%", quoted(text)))
    }

    fn allows(self, old: Figure, new: Figure, better: Better) -> bool {
        // Seconds and rates are quotients, so a change of just the tolerance may be off in its last bits.
        const ROUNDING: f64 = 8.0 * f64::EPSILON;
        if !better.is_worse(new, old) {
            return true;
        }
        let (Figure::Count(old), Figure::Count(new)) = (old, new) else {
            return (new.to_f64() - old.to_f64()).abs() <= old.to_f64() * (self.percent.to_f64() / 100.0 + ROUNDING);
        };
        u128::from(new.abs_diff(old)) * 100 <= self.percent.times(old).map_or(0, |(whole, _)| whole)
    }
}

impl std::fmt::Display for AllowedChange {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}%", real(self.percent.to_f64()))
    }
}

#[derive(Debug, Serialize)]
pub struct Change {
    /// Or the key that the case searches for.
    pub metric: &'static str,
    pub old: Option<Figure>,
    pub new: Option<Figure>,
    pub budget: Option<Figure>,
    pub passed: bool,
    #[serde(skip)]
    pub better: Better,
    #[serde(skip)]
    pub breaks_budget: bool,
    /// How it fails against the baseline, in a few words for its row of a table.
    #[serde(skip)]
    pub regression: Option<&'static str>,
}

impl Change {
    pub fn new(metric: &'static str, better: Better, old: Option<Figure>, new: Option<Figure>) -> Self {
        Self { metric, old, new, budget: None, passed: true, better, breaks_budget: false, regression: None }
    }

    /// `over 50,000, rose`, or nothing if the figure has no failure of its own.
    pub fn failures_in_brief(&self) -> String {
        let side = if self.better == Better::Lower { "over" } else { "under" };
        let of_budget = self.breaks_budget.then(|| format!("{side} {}", figures::metric(self.metric, self.budget)));
        joined_by(of_budget.as_deref().into_iter().chain(self.regression), ", ")
    }

    pub fn has_moved(&self) -> bool {
        self.old.is_some_and(|old| self.new != Some(old))
    }

    /// Holds the figure to the baseline, and gives the sentence that says why it fails, if it does.
    pub fn hold_to_baseline(&mut self, allowed: AllowedChange) -> Option<String> {
        let difference = self.difference(allowed)?;
        self.passed = false;
        self.regression = Some(match (self.old, self.new, self.better) {
            (None, ..) => "not in the baseline",
            (_, None, _) => "now null",
            (.., Better::Lower) => "rose",
            (.., Better::Higher) => "fell",
        });
        Some(difference)
    }

    fn difference(&self, allowed: AllowedChange) -> Option<String> {
        let metric = self.metric;
        let shown = |figure| figures::metric(metric, Some(figure));
        match (self.old, self.new) {
            (Some(old), Some(new)) if !allowed.allows(old, new, self.better) => Some(format!(
                "{metric} {} from {} to {} ({}), beyond the tolerance of {allowed}",
                if self.better == Better::Lower { "rose" } else { "fell" },
                shown(old),
                shown(new),
                self.relative(),
            )),
            (Some(old), None) => Some(format!("{metric} was {} and is now null", shown(old))),
            (None, Some(_)) => Some(format!("the baseline has no {metric} to compare with")),
            _ => None,
        }
    }

    /// By what factor the figure has got worse, if there are two to compare.
    pub fn worsening(&self) -> Option<f64> {
        let ratio = self.new?.to_f64() / self.old?.to_f64();
        Some(if self.better == Better::Lower { ratio } else { ratio.recip() })
    }

    /// The old figure, the new one and the change, for a row of a table.
    pub fn cells(&self) -> [String; 3] {
        let old = self.old.map(|old| figures::metric(self.metric, Some(old)));
        [old.unwrap_or_default(), figures::metric(self.metric, self.new), self.relative()]
    }

    /// `+4.2%`, or nothing without two figures to compare.
    fn relative(&self) -> String {
        match (self.old.map(Figure::to_f64), self.new.map(Figure::to_f64)) {
            (Some(_), Some(_)) if !self.has_moved() => "0%".into(),
            (Some(0.0), Some(_)) => "from 0".into(),
            (Some(old), Some(new)) => {
                let percent = (new / old - 1.0) * 100.0;
                let digits =
                    if percent.abs() < 0.1 { rounded(percent.abs(), 1) } else { format!("{:.1}", percent.abs()) };
                format!("{}{digits}%", if percent < 0.0 { '-' } else { '+' })
            }
            _ => String::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rise_of_exactly_the_tolerance_passes() {
        let allows = |tolerance, old: u64, new: u64| {
            AllowedChange::parse(tolerance).unwrap().allows(old.into(), new.into(), Better::Lower)
        };
        assert!(allows("0.7%", 1000, 1007) && !allows("0.7%", 1000, 1008));
        assert!(allows("0%", u64::MAX, 0) && !allows("0%", u64::MAX - 1, u64::MAX) && !allows("500%", 0, 1));
        assert!(
            ["5", "0.05", "-1%", "nan%", "inf%", "1k%", "%", "1e30%"]
                .iter()
                .all(|text| AllowedChange::parse(text).is_err())
        );
    }

    #[test]
    fn where_higher_is_better_only_a_fall_counts() {
        let allows =
            |old: f64, new: f64| AllowedChange::parse("2%").unwrap().allows(old.into(), new.into(), Better::Higher);
        assert!(allows(100.0, 500.0) && allows(100.0, 98.0) && !allows(100.0, 97.9));
    }
}
