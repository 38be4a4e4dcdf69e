//! What a histogram's record holds of its own, and how that is shown.

use schemars::JsonSchema;
use serde::Serialize;

use crate::param::{Real, Value};
use crate::report::document::{Document, Grid, Holds};
use crate::report::plot::{Axis, Panel};
use crate::report::view::bars::{BAR_CELLS, Bars, bar};
use crate::report::view::figures::{distinct, percent};
use crate::report::{Detail, Output, Record};
use crate::words::{counted, grouped};

const MOST_ROWS: usize = 64;
const MOST_PLOTTED_BARS: usize = 512;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Splits {
    pub split: &'static str,
    /// With `--explain`: what each split would cost.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub splits: Vec<SplitCost>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct SplitCost {
    pub split: &'static str,
    pub poplibs_cycles: u64,
    pub counted_cycles: Option<u64>,
    pub tile_bytes: u64,
    /// Whether the real kernel fails at this size.
    pub kernel_limit: bool,
}

impl Detail for Splits {
    fn summarise(&self, document: &mut Document, record: &Record) {
        if let Some((_, split)) = self.automatic_choice(record) {
            let tip = if self.splits.is_empty() { "; --explain shows what the others would cost" } else { "" };
            document.text(format!("The automatic split is {split}{tip}."));
        }
    }

    fn explain(&self, document: &mut Document, _: &Record) {
        let rows = self.splits.iter().map(|option| {
            let remarks = [(option.split == self.split, "chosen"), (option.kernel_limit, "kernel-limit")];
            let remarks: Vec<&str> =
                remarks.into_iter().filter_map(|(holds, remark)| holds.then_some(remark)).collect();
            let counted_cycles = option.counted_cycles.map_or("-".into(), grouped);
            vec![
                option.split.into(),
                grouped(option.poplibs_cycles),
                counted_cycles,
                grouped(option.tile_bytes),
                remarks.join(", "),
            ]
        });
        document.heading("What each split would cost");
        document.grid(Grid::new(
            [
                ("split", Holds::Names),
                ("poplibs_cycles", Holds::Figures),
                ("counted_cycles", Holds::Figures),
                ("tile_bytes", Holds::Figures),
                ("", Holds::Names),
            ],
            rows,
        ));
    }

    fn automatic_choice(&self, record: &Record) -> Option<(&'static str, &'static str)> {
        (record.params.get("split").and_then(Value::as_str) != Some(self.split)).then_some(("split", self.split))
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct BinCounts {
    pub limits: Vec<Real>,
    pub counts: Vec<u64>,
    /// How many of the last bin's values are NaN.
    pub nan: u64,
    #[serde(skip)]
    pub of_magnitudes: bool,
}

impl BinCounts {
    /// With neighbouring bins added together if there are more than `most`.
    fn bars(&self, most: usize) -> Bars {
        let merged = self.counts.len().div_ceil(most);
        let inner = self.limits.iter().skip(merged - 1).step_by(merged).map(|limit| limit.0);
        let lowest = if self.of_magnitudes && self.limits[0].0 >= 0.0 { 0.0 } else { f64::NEG_INFINITY };
        let edges = [lowest].into_iter().chain(inner).chain([f64::INFINITY]).collect();
        Bars { edges, counts: self.counts.chunks(merged).map(|bins| bins.iter().sum()).collect() }
    }
}

impl Output for BinCounts {
    fn show(&self, document: &mut Document, record: &Record) {
        let (bars, total) = (self.bars(MOST_ROWS), self.counts.iter().sum());
        let origin = if record.params.get("input").is_some() { "" } else { " from a seeded normal distribution" };
        document.heading(format!("Histogram of {}{origin}", counted(total, "value")));
        let edges = distinct(&bars.edges);
        let rows = edges.windows(2).zip(&bars.counts).map(|(edges, &count)| {
            vec![
                edges[0].clone(),
                edges[1].clone(),
                grouped(count),
                percent(count, total),
                bar(count, bars.tallest(), BAR_CELLS),
            ]
        });
        document.grid(Grid::new(
            [
                ("from", Holds::Figures),
                ("below", Holds::Figures),
                ("count", Holds::Figures),
                ("share", Holds::Figures),
                ("", Holds::Names),
            ],
            rows,
        ));
        if let merged @ 2.. = self.counts.len().div_ceil(MOST_ROWS) {
            document.text(format!("Each row adds up {merged} bins; --print output.counts gives every one."));
        }
    }

    /// Every bin gets one width, so that uneven limits and the open ends can be seen.
    fn plot(&self, _: &Record) -> Option<Panel> {
        let Bars { edges, counts } = self.bars(MOST_PLOTTED_BARS);
        let quantity = if self.of_magnitudes { "magnitude" } else { "value" };
        let axis = Axis::labelled(&format!("{quantity}, at the limits of the bins"), distinct(&edges), 0.0);
        let bars = (0..).zip(counts).map(|(bin, count)| (f64::from(bin)..f64::from(bin + 1), count as f64));
        Some(Panel::of_bars(axis, "count (elements)", bars.collect()).showing_thin_tails())
    }
}
