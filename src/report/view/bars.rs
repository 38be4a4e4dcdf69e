//! Distributions as bars, for the table and for plots.

use crate::param::Figure;
use crate::report::Samples;

/// The length of a whole bar in a table.
pub const BAR_CELLS: usize = 24;

/// Counts between edges; there is one more edge than there are bars.
pub struct Bars {
    pub edges: Vec<f64>,
    pub counts: Vec<u64>,
}

impl Bars {
    /// At most `most` bars over the finite values in a sample's subset.
    pub fn of_samples(samples: &Samples, most: usize) -> Option<Self> {
        let mut values: Vec<f64> = samples.subset.iter().copied().filter(|value| value.is_finite()).collect();
        values.sort_by(f64::total_cmp);
        let (first, last) = finite_ends(samples)?;
        // Integers and the hardware's Gaussians lie on a grid. Bars of whole grid steps show no false ripple.
        let gaps = values.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 0.0);
        let step = gaps.min_by(f64::total_cmp).unwrap_or(1f64.max(first.abs()));
        let points = ((last - first) / step).round() + 1.0;
        let steps_per_bar = (points / most as f64).ceil();
        let (start, width) = (first - step / 2.0, step * steps_per_bar);
        let mut counts = vec![0; ((points / steps_per_bar).ceil() as usize).clamp(1, most)];
        let last_bar = counts.len() - 1;
        for value in values {
            counts[(((value - start) / width) as usize).min(last_bar)] += 1;
        }
        Some(Self { edges: (0..=counts.len()).map(|bar| start + width * bar as f64).collect(), counts })
    }

    pub fn tallest(&self) -> u64 {
        self.counts.iter().copied().max().unwrap_or(0)
    }

    /// One line, each bar as many characters wide as fill `width`.
    pub fn sparkline(&self, width: usize) -> String {
        const HEIGHTS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
        let repeats = (width / self.counts.len()).clamp(1, 4);
        self.counts.iter().map(|&count| HEIGHTS[eighths(count, self.tallest(), 1)].repeat(repeats)).collect()
    }
}

/// The extremes; or, for one that is infinite, that of the subset's finite values.
pub fn finite_ends(samples: &Samples) -> Option<(f64, f64)> {
    let extremes = [samples.min, samples.max].into_iter().flatten().map(Figure::to_f64);
    let finite = extremes.chain(samples.subset.iter().copied()).filter(|value| value.is_finite());
    finite.clone().reduce(f64::min).zip(finite.reduce(f64::max))
}

/// A value's length where the largest is `cells` long. Only zero has none.
fn eighths(value: u64, largest: u64, cells: usize) -> usize {
    ((value as f64 / largest.max(1) as f64 * (8 * cells) as f64).round() as usize).max((value > 0).into())
}

/// A horizontal bar, `cells` characters long for the largest value.
pub fn bar(value: u64, largest: u64, cells: usize) -> String {
    const ENDS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = eighths(value, largest, cells);
    "█".repeat(eighths / 8) + ENDS[eighths % 8]
}
