//! What a loss scale's record holds, and how that is shown.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Serialize;

use super::magnitudes::Magnitudes;
use crate::family::histogram::many::TensorCost;
use crate::param::Real;
use crate::report::document::{Document, Grid, Holds};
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
    /// The largest at which nothing overflows, even with the headroom added. It is relative to the dump's own scale.
    /// Null if the dump is all zeros, or has overflowed already.
    recommended_power: Option<i32>,
    scales: Vec<Scale>,
    /// That power of two times the dump's own scale. Null for a dump of halves without `--dump-scale`.
    recommended_scale: Option<Real>,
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
    pub fn new(all: &Magnitudes, tensors: Vec<Extremes>, headroom: i32, dump_scale: Option<f64>) -> Self {
        let has_evidence = all.not_finite() == 0 && all.zeros() < all.elems();
        let recommended_power = POWERS.rev().find(|power| has_evidence && all.overflowing(power + headroom) == 0);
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
            recommended_power,
            recommended_scale: recommended_power.zip(dump_scale).map(|(power, scale)| Real(libm::scalbn(scale, power))),
            scales: POWERS.map(scale).collect(),
            by_power: all.by_power(),
            tensors,
        }
    }

    fn shown_power(&self) -> i32 {
        let is_too_large = self.not_finite == 0 && self.zeros < self.elems;
        self.recommended_power.unwrap_or(if is_too_large { *POWERS.start() } else { 0 })
    }

    fn answer(&self) -> String {
        let in_full =
            |scale: f64| if scale.fract() == 0.0 && scale < 1e18 { grouped(scale as u64) } else { rounded(scale, 10) };
        match (self.recommended_power, self.recommended_scale) {
            (Some(power), Some(Real(scale))) if scale == 2f64.powi(power) => {
                format!("Use a scale of 2^{power} = {}", in_full(scale))
            }
            (Some(power), Some(Real(scale))) => {
                format!(
                    "Use a scale of {}, which is {} times the scale of this dump",
                    in_full(scale),
                    in_full(2f64.powi(power))
                )
            }
            (Some(power), None) => format!("Use {} times the scale of this dump", in_full(2f64.powi(power))),
            (None, _) if self.not_finite > 0 => {
                "No scale can be given: the dump has overflowed already, so make it again with a lower scale".into()
            }
            (None, _) if self.zeros == self.elems => {
                "No scale can be given: every value is zero, so there is nothing to go by".into()
            }
            (None, _) => format!("No scale from 2^{} up keeps these values from overflowing", POWERS.start()),
        }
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
            document.grid(Grid::new([("amount", Holds::Figures), ("tensor", Holds::Names)], rows).without_header());
        }
    }
}

impl Output for Scales {
    fn is_the_answer(&self) -> bool {
        true
    }

    fn show(&self, document: &mut Document, _: &Record) {
        let (shown, counted_values) = (self.shown_power(), self.elems - self.zeros - self.not_finite);
        document.heading(self.answer());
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
                    grouped(scale.overflow + self.not_finite),
                    mark.into(),
                ]
            });
        document.grid(Grid::new(
            [
                ("scale", Holds::Figures),
                ("become zero", Holds::Figures),
                ("subnormal", Holds::Figures),
                ("overflow", Holds::Figures),
                ("", Holds::Names),
            ],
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
        let range = format!("a half's range at a scale of 2^{}", self.shown_power());
        let bars = self.by_power.iter().map(|&(power, count)| (f64::from(power)..f64::from(power + 1), count as f64));
        let panel = Panel::of_bars(
            Axis::linear("log2 of the magnitude", f64::from(least - 1)..f64::from(most + 1)),
            "count (elements)",
            bars.collect(),
        );
        Some(Panel { shaded: Some((range, low.into()..high.into())), ..panel.showing_thin_tails() })
    }
}
