//! What a loss scale's record holds, and how that is shown.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Serialize;

use super::magnitudes::Magnitudes;
use crate::family::histogram::many::TensorCost;
use crate::param::Real;
use crate::report::document::Align::{Left, Right};
use crate::report::document::{Document, Grid};
use crate::report::plot::{Axis, Panel};
use crate::report::view::figures::percent;
use crate::report::{Detail, Output, Record, metric};
use crate::words::{counted, grouped, rounded};

const POWERS: RangeInclusive<i32> = -8..=32;
/// The powers of two between which a half has its subnormal and normal values.
const HALF_RANGE: (i32, i32) = (-24, 16);
const ROWS_BELOW: i32 = 4;
const ROWS_ABOVE: i32 = 3;
const NAMED_TENSORS: usize = 3;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Watching {
    pub tensors: Vec<TensorCost>,
}

impl Detail for Watching {
    fn title(&self, _: &Record) -> Option<String> {
        Some(format!("Loss scale for {}", counted(self.tensors.len() as u64, "tensor")))
    }

    fn meaning(&self, name: &str, _: &Record) -> Option<String> {
        (name == metric::CYCLES.name).then(|| "tile cycles to watch them on the chip, in each step".into())
    }
}

/// What is kept of each tensor.
#[derive(Debug, Clone)]
pub struct Extremes {
    name: String,
    largest: f64,
    /// Values that would be zero or subnormal, at each of [`POWERS`].
    underflowing: Vec<u64>,
}

impl Extremes {
    pub fn new(name: &str, magnitudes: &Magnitudes) -> Self {
        let underflowing = POWERS.map(|power| magnitudes.lost(power) + magnitudes.subnormal(power)).collect();
        Self { name: name.into(), largest: magnitudes.largest, underflowing }
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Scales {
    elems: u64,
    zeros: u64,
    not_finite: u64,
    /// The largest finite magnitude.
    largest: Real,
    /// The largest at which nothing overflows, even with the headroom added.
    recommended_power: Option<i32>,
    scales: Vec<Scale>,
    #[serde(skip)]
    by_power: Vec<(i32, u64)>,
    #[serde(skip)]
    tensors: Vec<Extremes>,
}

/// What becomes of the finite magnitudes that are not zero, as halves, times 2 to the `power`.
#[derive(Debug, Clone, Serialize, JsonSchema)]
struct Scale {
    power: i32,
    zero: u64,
    subnormal: u64,
    overflow: u64,
}

impl Scales {
    pub fn new(all: &Magnitudes, tensors: Vec<Extremes>, headroom: i32) -> Self {
        let scale = |power| Scale {
            power,
            zero: all.lost(power),
            subnormal: all.subnormal(power),
            overflow: all.overflowing(power),
        };
        Self {
            elems: all.elems(),
            zeros: all.zeros(),
            not_finite: all.not_finite(),
            largest: Real(all.largest),
            recommended_power: POWERS.rev().find(|power| all.overflowing(power + headroom) == 0),
            scales: POWERS.map(scale).collect(),
            by_power: all.by_power(),
            tensors,
        }
    }

    fn shown_power(&self) -> i32 {
        self.recommended_power.unwrap_or(*POWERS.start())
    }

    /// The few tensors that have the most of something, if they have any.
    fn show_leaders(
        &self,
        document: &mut Document,
        heading: &str,
        amount: impl Fn(&Extremes) -> f64,
        text: impl Fn(f64) -> String,
    ) {
        let mut leaders: Vec<&Extremes> = self.tensors.iter().filter(|tensor| amount(tensor) > 0.0).collect();
        leaders.sort_by(|one, other| amount(other).total_cmp(&amount(one)));
        if self.tensors.len() > 1 && !leaders.is_empty() {
            let rows =
                leaders.into_iter().take(NAMED_TENSORS).map(|tensor| vec![text(amount(tensor)), tensor.name.clone()]);
            document.heading(heading);
            document.grid(Grid::new([("amount", Right), ("tensor", Left)], rows).without_header());
        }
    }
}

impl Output for Scales {
    fn show(&self, document: &mut Document, _: &Record) {
        let (shown, counted_values) = (self.shown_power(), self.elems - self.zeros - self.not_finite);
        document.heading(match self.recommended_power {
            Some(power) => format!("Use a scale of 2^{power} = {}", rounded(2f64.powi(power), 10)),
            None => format!("No scale from 2^{} up keeps these values from overflowing", POWERS.start()),
        });
        document.text(format!(
            "Of {}, {} are zero; the largest is {}.",
            counted(self.elems, "value"),
            grouped(self.zeros),
            rounded(self.largest.0, 4)
        ));
        let with_share = |count: u64| format!("{} ({})", grouped(count), percent(count, counted_values));
        let rows = self
            .scales
            .iter()
            .filter(|scale| (shown - ROWS_BELOW..=shown + ROWS_ABOVE).contains(&scale.power) || scale.power == 0)
            .map(|scale| {
                let mark = if Some(scale.power) == self.recommended_power { "recommended" } else { "" };
                vec![
                    format!("2^{}", scale.power),
                    with_share(scale.zero),
                    with_share(scale.subnormal),
                    grouped(scale.overflow),
                    mark.into(),
                ]
            });
        document.grid(Grid::new(
            [("scale", Right), ("become zero", Right), ("subnormal", Right), ("overflow", Right), ("", Left)],
            rows,
        ));
        self.show_leaders(document, "The largest values", |tensor| tensor.largest, |largest| rounded(largest, 4));
        let underflowing = |tensor: &Extremes| tensor.underflowing[(shown - POWERS.start()) as usize] as f64;
        self.show_leaders(
            document,
            &format!("The most values that are zero or subnormal at 2^{shown}"),
            underflowing,
            |count| grouped(count as u64),
        );
    }

    fn plot(&self, _: &Record) -> Option<Panel> {
        let (low, high) = (HALF_RANGE.0 - self.shown_power(), HALF_RANGE.1 - self.shown_power());
        let (least, most) = self
            .by_power
            .iter()
            .fold((low, high), |(least, most), &(power, _)| (least.min(power), most.max(power + 1)));
        let label = format!("log2 of the magnitude; a half's range at a scale of 2^{} is shaded", self.shown_power());
        let bars = self.by_power.iter().map(|&(power, count)| (f64::from(power)..f64::from(power + 1), count as f64));
        let panel = Panel::of_bars(
            Axis::linear(&label, f64::from(least - 1)..f64::from(most + 1)),
            "count (elements)",
            bars.collect(),
        );
        Some(Panel { shaded: Some(low.into()..high.into()), ..panel.showing_thin_tails() })
    }
}
