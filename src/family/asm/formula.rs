//! Finds a kernel's cycles as a function of its size, by running it. The result is checked, and never proved.

use schemars::JsonSchema;
use serde::Serialize;

/// Every size up to this is run.
const LAST_TRIED: usize = 512;
const MOST_PERIOD: usize = 128;
const LATEST_START: usize = 128;

/// The cycles are `slope * (n / period) + offsets[n % period]`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Formula {
    /// The least size for which it holds.
    pub from: u64,
    /// The largest size at which it was checked.
    pub to: u64,
    pub period: u64,
    pub slope: i64,
    pub offsets: Vec<i64>,
}

/// The size at which the search failed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Broken {
    NoCycles(u64),
    Irregular(u64),
    Mispredicted(u64),
}

impl Formula {
    pub fn cycles(&self, size: u64) -> i128 {
        i128::from(self.slope) * i128::from(size / self.period)
            + i128::from(self.offsets[(size % self.period) as usize])
    }

    /// `cycles_at` takes a size, and whether to use other data than the first runs did.
    pub fn find(asked_size: u64, cycles_at: impl Fn(u64, bool) -> Option<u64>) -> Result<Self, Broken> {
        // From the largest down, since nothing below a size that fails can matter.
        let mut cycles = [0; LAST_TRIED + 1];
        let mut least = LAST_TRIED + 1;
        while let Some(found) = (least > 1).then(|| cycles_at(least as u64 - 1, false)).flatten() {
            least -= 1;
            cycles[least] = found.cast_signed();
        }
        if least > LATEST_START {
            return Err(Broken::NoCycles(least as u64 - 1));
        }
        let slope_of = |period: usize| cycles[LAST_TRIED] - cycles[LAST_TRIED - period];
        let start_of = |period: usize| {
            let is_irregular = |&size: &usize| cycles[size + period] - cycles[size] != slope_of(period);
            (least..LAST_TRIED - period).rfind(is_irregular).map_or(least, |size| size + 1)
        };
        let Some(period) = (1..=MOST_PERIOD).find(|&period| start_of(period) <= LATEST_START) else {
            return Err(Broken::Irregular((1..=MOST_PERIOD).map(start_of).min().unwrap_or(least) as u64 - 1));
        };
        let slope = slope_of(period);
        let periods = LAST_TRIED / period - 1;
        let offsets =
            cycles[periods * period..][..period].iter().map(|cycles| cycles - slope * periods as i64).collect();
        let to = asked_size.max(LAST_TRIED as u64);
        let formula = Self { from: start_of(period) as u64, to, period: period as u64, slope, offsets };

        let checked = [to, to / 2, to / 4, to / 8, to - 1, to - 2, to - 3, to - 4];
        for size in checked.into_iter().filter(|&size| size >= formula.from) {
            match cycles_at(size, true) {
                None => return Err(Broken::NoCycles(size)),
                Some(found) if i128::from(found) != formula.cycles(size) => return Err(Broken::Mispredicted(size)),
                Some(_) => {}
            }
        }
        Ok(formula)
    }

    /// A function to paste beside `setPerfEstimate`.
    pub fn in_cpp(&self) -> Vec<String> {
        let Self { period, slope, offsets, .. } = self;
        let mut lines = vec!["std::uint64_t cycles(std::int64_t n) {".into()];
        if let [offset] = offsets[..] {
            lines.push(format!("  return {slope} * n {} {};", if offset < 0 { '-' } else { '+' }, offset.abs()));
        } else {
            let listed =
                format!("static const std::int64_t offsets[] = {{{}}};", crate::words::joined_by(offsets, ", "));
            let layout = textwrap::Options::new(76).initial_indent("  ").subsequent_indent("      ");
            lines.extend(textwrap::wrap(&listed, layout).into_iter().map(String::from));
            lines.push(format!("  return {slope} * (n / {period}) + offsets[n % {period}];"));
        }
        lines.push("}".into());
        lines
    }
}

impl std::fmt::Display for Broken {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::NoCycles(size) => write!(f, "the kernel does not run to its end with --n {size}"),
            Self::Irregular(size) => {
                write!(f, "the cycles have no period of up to {MOST_PERIOD} that holds at --n {size}")
            }
            Self::Mispredicted(size) => {
                write!(
                    f,
                    "the cycles at --n {size} with other data are not those that the sizes up to {LAST_TRIED} predict"
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_least_period_and_start_and_says_what_breaks_it() {
        let stepped =
            |size: u64, _| Some(if size < 5 { 1 } else { 54 * (size / 4) + [684, 738, 738, 792][size as usize % 4] });
        let expected = Formula { from: 5, to: 4096, period: 4, slope: 54, offsets: vec![684, 738, 738, 792] };
        assert_eq!(Formula::find(4096, stepped), Ok(expected));
        assert_eq!(Formula::find(9, |size, is_other| Some(size + u64::from(is_other))), Err(Broken::Mispredicted(512)));
        assert_eq!(Formula::find(9, |size, _| (size != 300).then_some(size)), Err(Broken::NoCycles(300)));
        assert!(matches!(Formula::find(9, |size, _| Some(size * size)), Err(Broken::Irregular(_))));
    }
}
