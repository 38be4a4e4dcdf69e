//! The order in which a search tries values.
//!
//! Costs are not monotonic, so a short range is tried whole. In a long one, a floor and a ceiling together may leave
//! only a narrow window. That lies between two values that fail for different reasons, so the walk looks there.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::error::Result;

pub const MOST_TRIED_WHOLE: u64 = 4096;
/// A long range always has this many values tried at each of its ends.
const TRIED_AT_EACH_END: u64 = 64;
/// Noise can make every pair of neighbours fail differently, so the look for a window stops after this many values.
const MOST_TRIED_FOR_A_WINDOW: usize = 512;
const MOST_MOVES_OF_THE_NEAREST_MISS: usize = 4;

/// How one value fared.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Trial {
    Passed,
    /// `reasons` has a bit for each thing that failed.
    Failed {
        reasons: u64,
        miss: Miss,
    },
}

/// How far a value is from passing. The smaller is the nearer.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Miss {
    /// The work can run, and a figure is on the wrong side of its budget by this factor.
    OverBudget(f64),
    /// The work cannot run, and needs this many bytes on a tile.
    CannotRun(f64),
    /// The value was passed over without being costed.
    Skipped,
    Invalid,
}

pub struct Walk<Try> {
    range: RangeInclusive<u64>,
    is_maximizing: bool,
    /// This many values beyond an answer must fail before it stands.
    patience: u64,
    try_value: Try,
    trials: BTreeMap<u64, Trial>,
}

impl<Try: FnMut(u64) -> Result<Trial>> Walk<Try> {
    pub fn new(range: RangeInclusive<u64>, is_maximizing: bool, patience: u64, try_value: Try) -> Self {
        Self { range, is_maximizing, patience, try_value, trials: BTreeMap::new() }
    }

    /// The furthest value that was found to pass.
    pub fn furthest(&mut self) -> Result<Option<u64>> {
        if self.range.end() - self.range.start() < MOST_TRIED_WHOLE {
            let values = self.range.clone();
            return if self.is_maximizing { self.first_passing(values.rev()) } else { self.first_passing(values) };
        }
        match self.any_passing()? {
            Some(value) => self.go_beyond(value).map(Some),
            None => Ok(None),
        }
    }

    /// Whether every value beyond this one was tried.
    pub fn has_tried_all_beyond(&self, value: u64) -> bool {
        let rest = if self.is_maximizing { value..=*self.range.end() } else { *self.range.start()..=value };
        self.trials.range(rest.clone()).count() as u64 - 1 == rest.end() - rest.start()
    }

    /// Of the values that failed, the one that came closest. On a tie it is the lowest.
    pub fn nearest_miss(&self) -> Option<u64> {
        let misses = self.trials.iter().filter_map(|(&value, trial)| match *trial {
            Trial::Failed { miss, .. } => Some((miss, value)),
            Trial::Passed => None,
        });
        misses.reduce(|nearest, next| if next.0 < nearest.0 { next } else { nearest }).map(|(_, value)| value)
    }

    /// What made the value fail, or `None` if it passes.
    fn reasons(&mut self, value: u64) -> Result<Option<u64>> {
        let trial = match self.trials.get(&value) {
            Some(&trial) => trial,
            None => (self.try_value)(value)?,
        };
        self.trials.insert(value, trial);
        Ok(if let Trial::Failed { reasons, .. } = trial { Some(reasons) } else { None })
    }

    fn first_passing(&mut self, values: impl IntoIterator<Item = u64>) -> Result<Option<u64>> {
        for value in values {
            if self.range.contains(&value) && self.reasons(value)?.is_none() {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    fn any_passing(&mut self) -> Result<Option<u64>> {
        let (low, high) = self.range.clone().into_inner();
        let powers = (0..u64::BITS).map(|bit| 1 << bit).filter(|&power| low < power && power < high);
        let rungs: Vec<u64> = [low].into_iter().chain(powers).chain([high]).collect();
        // The low rungs come first in either direction, since large sizes are the slow ones to cost.
        if let Some(value) = self.first_passing(rungs.iter().copied())? {
            return Ok(Some(value));
        }
        for pair in rungs.windows(2) {
            if let Some(value) = self.window_between(pair[0], pair[1])? {
                return Ok(Some(value));
            }
        }
        let ends = (1..=TRIED_AT_EACH_END).flat_map(|offset| [high - offset, low + offset]);
        match self.first_passing(ends)? {
            Some(value) => Ok(Some(value)),
            None => self.passing_near_the_nearest_miss(),
        }
    }

    /// Both ends have failed.
    fn window_between(&mut self, low: u64, high: u64) -> Result<Option<u64>> {
        let may_have_one = high - low > 1 && self.reasons(low)? != self.reasons(high)?;
        if !may_have_one || self.trials.len() >= MOST_TRIED_FOR_A_WINDOW {
            return Ok(None);
        }
        let middle = low.midpoint(high);
        if self.reasons(middle)?.is_none() {
            return Ok(Some(middle));
        }
        match self.window_between(low, middle)? {
            Some(value) => Ok(Some(value)),
            None => self.window_between(middle, high),
        }
    }

    fn passing_near_the_nearest_miss(&mut self) -> Result<Option<u64>> {
        for _ in 0..MOST_MOVES_OF_THE_NEAREST_MISS {
            let Some(nearest) = self.nearest_miss() else { break };
            let around =
                (1..=self.patience).flat_map(|distance| [nearest.checked_add(distance), nearest.checked_sub(distance)]);
            if let Some(value) = self.first_passing(around.flatten())? {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    /// The value this far past `value` in the direction of the search, if it is in range and passes.
    fn beyond(&mut self, value: u64, distance: u64) -> Result<Option<u64>> {
        self.first_passing(if self.is_maximizing { value.checked_add(distance) } else { value.checked_sub(distance) })
    }

    /// Brackets and bisects in multiples of `stride`, which keeps to values that must be multiples of something.
    fn gallop(&mut self, mut best: u64, stride: u64) -> Result<u64> {
        let mut step = stride;
        while let Some(further) = self.beyond(best, step)? {
            best = further;
            step = step.saturating_mul(2);
        }
        while step > stride {
            step /= 2;
            best = self.beyond(best, step)?.unwrap_or(best);
        }
        Ok(best)
    }

    fn go_beyond(&mut self, mut best: u64) -> Result<u64> {
        let mut stride = 1;
        'further: loop {
            best = self.gallop(best, stride)?;
            for distance in (1..=self.patience).rev() {
                if self.beyond(best, distance)?.is_some() {
                    stride = distance;
                    continue 'further;
                }
            }
            return Ok(best);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn a_window_between_a_floor_and_a_ceiling_is_found(
            floor in 1..1u64 << 40, width in prop_oneof![0..3u64, 0..100_000u64], is_maximizing: bool,
        ) {
            let ceiling = floor + width;
            let trial = |value: u64| Ok(match u64::from(value < floor) + 2 * u64::from(value > ceiling) {
                0 => Trial::Passed,
                reasons => Trial::Failed { reasons, miss: Miss::OverBudget(2.0) },
            });
            let found = Walk::new(1..=u64::MAX, is_maximizing, 64, trial).furthest().unwrap();
            prop_assert_eq!(found, Some(if is_maximizing { ceiling } else { floor }));
        }
    }
}
