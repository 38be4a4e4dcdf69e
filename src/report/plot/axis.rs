//! An axis with ticks that read well: round numbers, powers of two, or words.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::RangedCoordf64;

use crate::report::view::figures::{distinct, with_prefix};
use crate::words::one_line;

const MOST_TICKS: usize = 9;
/// Values further apart than this factor get a log scale.
const WIDEST_LINEAR_SPAN: f64 = 100.0;

#[derive(Debug, Clone)]
pub struct Axis {
    pub label: String,
    range: Range<f64>,
    is_logarithmic: bool,
    ticks: Vec<(f64, String)>,
}

/// `20k` and `1.5M` where those are exact enough to tell the ticks apart.
fn named_ticks(places: Vec<f64>) -> Vec<(f64, String)> {
    let short =
        |&place: &f64| (place.abs() >= 1e3 || place.fract() == 0.0).then(|| with_prefix(place, "").replace(' ', ""));
    let short: Option<Vec<String>> = places.iter().map(short).collect();
    let names =
        short.filter(|names| names.windows(2).all(|pair| pair[0] != pair[1])).unwrap_or_else(|| distinct(&places));
    places.into_iter().zip(names).collect()
}

/// `4Ki` for 4096.
fn binary_name(count: u64) -> String {
    let power = (count.trailing_zeros() / 10).min(4);
    format!("{}{}", count >> (10 * power), ["", "Ki", "Mi", "Gi", "Ti"][power as usize])
}

fn thinned<T>(items: impl ExactSizeIterator<Item = T>) -> Vec<T> {
    let step = items.len().div_ceil(MOST_TICKS + 2).max(1);
    items.step_by(step).collect()
}

fn extent(values: &[f64]) -> Range<f64> {
    let extreme = |pick: fn(f64, f64) -> f64| values.iter().copied().reduce(pick).unwrap_or(0.0);
    extreme(f64::min)..extreme(f64::max)
}

impl Axis {
    pub fn linear(label: &str, range: Range<f64>) -> Self {
        // The tick search needs a range that is finite and has some width.
        let (start, end) = (range.start.clamp(-1e300, 1e300), range.end.clamp(-1e300, 1e300));
        let margin = if end - start > (start.abs() * 1e-9).max(1e-300) { 0.0 } else { (start.abs() / 2.0).max(0.5) };
        let range = start - margin..end + margin;
        let ticks = named_ticks(RangedCoordf64::from(range.clone()).key_points(MOST_TICKS));
        Self { label: label.into(), range, is_logarithmic: false, ticks }
    }

    /// With ticks at whole numbers only.
    pub fn counting(label: &str, range: Range<f64>) -> Self {
        let mut axis = Self::linear(label, range);
        axis.ticks.retain(|(place, _)| place.fract() == 0.0);
        axis
    }

    /// Puts a unit's symbol on every tick, as in `20 ms`.
    pub fn in_unit(mut self, symbol: &str) -> Self {
        let named: Vec<String> = self.ticks.iter().map(|&(place, _)| with_prefix(place, symbol)).collect();
        let tells_them_apart = named.windows(2).all(|pair| pair[0] != pair[1]);
        for ((_, name), with_its_prefix) in self.ticks.iter_mut().zip(named).filter(|_| !symbol.is_empty()) {
            *name = match name.find('i') {
                _ if symbol == "%" => format!("{name}%"),
                Some(binary_prefix_end) => {
                    format!("{} {}{symbol}", &name[..binary_prefix_end - 1], &name[binary_prefix_end - 1..])
                }
                None if tells_them_apart => with_its_prefix,
                None => format!("{name} {symbol}"),
            };
        }
        self
    }

    /// The characters of its longest tick.
    pub fn longest_name(&self) -> usize {
        self.ticks.iter().map(|(_, name)| name.chars().count()).max().unwrap_or(0)
    }

    /// With these names at 0, 1, 2 and so on.
    pub fn labelled(label: &str, names: Vec<String>, margin: f64) -> Self {
        let range = -margin..names.len() as f64 - 1.0 + margin;
        let ticks = thinned(names.iter().enumerate().map(|(place, name)| (place as f64, one_line(name))));
        Self { label: label.into(), range, is_logarithmic: false, ticks }
    }

    /// Names that are stacked take little room, so none is left out.
    pub fn naming_every_row(names: Vec<String>) -> Self {
        let range = -0.5..names.len() as f64 - 0.5;
        Self { label: String::new(), range, is_logarithmic: false, ticks: (0..).map(f64::from).zip(names).collect() }
    }

    /// Spans swept values. A geometric sweep gets a log scale, with ticks at its own values.
    pub fn over(label: &str, values: impl Iterator<Item = f64>, is_geometric: bool) -> Self {
        let mut values: Vec<f64> = values.collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        let (range, all_whole) = (extent(&values), values.iter().all(|value| value.fract() == 0.0));
        if !is_geometric && range.start > 0.0 && range.end > WIDEST_LINEAR_SPAN * range.start {
            return Self::logarithmic(label, range);
        } else if !is_geometric || range.is_empty() {
            return if all_whole { Self::counting(label, range) } else { Self::linear(label, range) };
        }
        let places = thinned(values.into_iter());
        let ticks = if all_whole && places.iter().all(|&place| (place as u64).is_power_of_two()) {
            places.into_iter().map(|place| (place, binary_name(place as u64))).collect()
        } else {
            named_ticks(places)
        };
        Self { label: format!("{label}, log scale"), range, is_logarithmic: true, ticks }
    }

    /// With ticks at the powers of ten.
    fn logarithmic(label: &str, range: Range<f64>) -> Self {
        let powers = range.start.log10().ceil() as i32..range.end.log10().floor() as i32 + 1;
        let ticks = named_ticks(thinned(powers.map(|power| 10f64.powi(power))));
        Self { label: format!("{label}, log scale"), range, is_logarithmic: true, ticks }
    }

    /// From zero; or a log scale if the heights are far apart, and sooner if the other axis has one.
    pub fn of_heights(label: &str, heights: &[f64], beside: &Self) -> Self {
        const WIDEST_BESIDE_A_LOG_SCALE: f64 = 20.0;
        let widest = if beside.is_logarithmic { WIDEST_BESIDE_A_LOG_SCALE } else { WIDEST_LINEAR_SPAN };
        let Range { start, end } = extent(heights);
        if !(start > 0.0 && end > widest * start) {
            return Self::linear(label, 0.0..if end > 0.0 { end * 1.08 } else { 1.0 });
        }
        let (first, last) = (start.log10().floor() as i32, (end.log10().ceil() as i32).min(f64::MAX_10_EXP));
        Self::logarithmic(label, 10f64.powi(first)..10f64.powi(last))
    }

    /// A log scale for counts, if most of those that are not zero would be too low to see. It starts below 1, so that a
    /// 1 has a bar.
    pub fn for_thin_tails(self, counts: impl Iterator<Item = f64>) -> Self {
        const LEAST_VISIBLE_SHARE: f64 = 0.005;
        let counts: Vec<f64> = counts.filter(|&count| count > 0.0).collect();
        let tallest = extent(&counts).end;
        let unseen = counts.iter().filter(|&&count| count < LEAST_VISIBLE_SHARE * tallest).count();
        if 2 * unseen >= counts.len().max(1) { Self::logarithmic(&self.label, 0.5..tallest * 1.5) } else { self }
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first_pixel, last_pixel): (i32, i32)) -> i32 {
        let scaled = |value: f64| if self.is_logarithmic { value.ln() } else { value };
        let share = (scaled(*value) - scaled(self.range.start)) / (scaled(self.range.end) - scaled(self.range.start));
        first_pixel + (share.clamp(0.0, 1.0) * f64::from(last_pixel - first_pixel)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.ticks.iter().map(|&(place, _)| place).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks.iter().find(|(place, _)| place == value).map(|(_, name)| name.clone()).unwrap_or_default()
    }
}
