//! The summary of a kernel's output that is a tensor.

use schemars::JsonSchema;
use serde::Serialize;

use super::document::Document;
use super::plot::{Axis, Panel};
use super::view::bars::{Bars, finite_ends};
use super::view::figures::{figure, listed, percent};
use super::view::shares::facts;
use super::{Output, Record};
use crate::param::{Figure, Real};
use crate::words::{counted, grouped, rounded};

const SPARKLINE_CELLS: usize = 32;
const MOST_PLOTTED_BARS: usize = 48;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Samples {
    pub elems: u64,
    /// `min` and `max` pass over NaN. The four statistics are null without elements.
    pub min: Option<Figure>,
    pub max: Option<Figure>,
    pub mean: Option<Real>,
    /// Of the population.
    pub std_dev: Option<Real>,
    pub zeros: u64,
    /// The first 8 values.
    pub first: Vec<Figure>,
    /// Evenly spaced values, for pictures.
    #[serde(skip)]
    pub subset: Vec<f64>,
}

impl Output for Samples {
    fn show(&self, document: &mut Document, _: &Record) {
        let statistics = [
            ("min", self.min),
            ("max", self.max),
            ("mean", self.mean.map(Figure::Real)),
            ("std_dev", self.std_dev.map(Figure::Real)),
        ];
        let mut rows: Vec<_> =
            statistics.into_iter().filter_map(|(name, value)| Some((name, figure(value?)))).collect();
        if self.elems > 0 {
            rows.push(("zeros", format!("{} ({})", grouped(self.zeros), percent(self.zeros, self.elems))));
            rows.push(("first", listed(self.first.iter().copied())));
        }
        if let Some((bars, (first, last))) = Bars::of_samples(self, SPARKLINE_CELLS).zip(finite_ends(self)) {
            rows.push(("shape", [rounded(first, 4), bars.sparkline(SPARKLINE_CELLS), rounded(last, 4)].join(" ")));
        }
        facts(document, &format!("Output of {}", counted(self.elems, "value")), rows);
    }

    fn plot(&self, _: &Record) -> Option<Panel> {
        let no_bars = Bars { edges: vec![0.0, 1.0], counts: vec![0] };
        let Bars { edges, counts } = Bars::of_samples(self, MOST_PLOTTED_BARS).unwrap_or(no_bars);
        let drawn = self.subset.len() as u64;
        let y_label = if drawn < self.elems {
            format!("count among {} evenly spaced elements", grouped(drawn))
        } else {
            "count (elements)".into()
        };
        let bars = edges.windows(2).zip(counts).map(|(edges, count)| (edges[0]..edges[1], count as f64)).collect();
        Some(Panel::of_bars(Axis::linear("value", edges[0]..edges[edges.len() - 1]), &y_label, bars))
    }
}
