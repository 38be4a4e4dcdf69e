//! A sweep as curves over a number, or as bars over categories, with a panel for each unit.

use std::collections::HashSet;

use super::axis::Axis;
use super::chart::{Chart, Curve, MOST_CURVE_COLOURS, Marks, Panel};
use crate::error::{Result, invalid};
use crate::report::Fit;
use crate::report::metric::{self, Highlights, Metric, Unit};
use crate::report::view::sweep::{Point, Swept, label, shared_parameters};
use crate::report::view::{self, figures};

/// The swept key along the x axis.
struct Along {
    /// Among the swept keys.
    place: usize,
    /// `None` for a number.
    categories: Option<Vec<String>>,
}

impl Along {
    /// The number with the most values, if there is a number.
    fn choose(keys: usize, points: &[Point]) -> Self {
        let distinct_values = |place: usize| {
            let mut seen = HashSet::new();
            points
                .iter()
                .map(|point| point.values[place].to_string())
                .filter(|text| seen.insert(text.clone()))
                .collect::<Vec<_>>()
        };
        let is_number = |place: usize| points[0].values[place].as_real().is_some();
        let place = (0..keys).max_by_key(|&place| (is_number(place), distinct_values(place).len())).unwrap_or(0);
        Self { place, categories: (!is_number(place)).then(|| distinct_values(place)) }
    }

    fn x_of(&self, point: &Point) -> f64 {
        let value = &point.values[self.place];
        let category = || self.categories.iter().flatten().position(|word| *word == value.to_string()).unwrap_or(0);
        value.as_real().unwrap_or_else(|| category() as f64)
    }

    fn axis(&self, swept: Swept, points: &[Point]) -> Axis {
        let (label, symbol) = match swept.key {
            "elems" => ("elems (elements)", ""),
            "clock" => ("clock", "Hz"),
            "tile_memory" => ("tile_memory", "B"),
            "data_path_width" => ("data_path_width (bits)", ""),
            key => (key, ""),
        };
        match &self.categories {
            Some(categories) => Axis::labelled(label, categories.clone(), 0.5),
            None => Axis::over(label, points.iter().map(|point| self.x_of(point)), swept.is_geometric).in_unit(symbol),
        }
    }
}

/// The points that share the values of all the other swept keys, with those values as a name.
type Group<'a> = (String, Vec<&'a Point>);

fn groups<'a>(swept: &[Swept], along: &Along, points: &'a [Point]) -> Result<Vec<Group<'a>>> {
    let mut groups: Vec<Group<'a>> = Vec::new();
    for point in points {
        let others = swept.iter().zip(&point.values).enumerate().filter(|&(place, _)| place != along.place);
        let others = label(others.map(|(_, setting)| setting));
        match groups.iter_mut().find(|(name, _)| *name == others) {
            Some((_, members)) => members.push(point),
            None => groups.push((others, vec![point])),
        }
        if groups.len() > MOST_CURVE_COLOURS {
            let key = swept[along.place].key;
            return Err(invalid!(
                "--plot: the sweeps beside {key} make more than {MOST_CURVE_COLOURS} sets of curves; give them fewer values"
            ));
        }
    }
    Ok(groups)
}

/// The family's own, and any that has a budget. Each comes once.
fn drawn_metrics(family: &Highlights, points: &[Point]) -> Vec<&'static Metric> {
    let first = &points[0].record;
    // Cycles at different clocks cannot be compared.
    let clock = |point: &Point| point.record.target.map(|target| target.clock);
    let has_several_clocks = points.iter().any(|point| clock(point) != clock(&points[0]));
    let of_clocks = (has_several_clocks && first.cost.get(metric::SECONDS.name).is_some()).then_some(metric::SECONDS);
    let says_more =
        |metric: &&Metric| !points.iter().all(|point| view::only_repeats_cycles(&point.record, metric.name));
    let own = of_clocks.into_iter().chain(family.plotted.iter().copied()).filter(says_more);
    let mut seen = HashSet::new();
    own.chain(first.budgets.iter().map(|budget| budget.metric)).filter(|metric| seen.insert(metric.name)).collect()
}

/// Curves that would lie on top of each other are drawn once, with all their names.
fn curves(metrics: &[&Metric], groups: &[Group<'_>], along: &Along) -> Vec<Curve> {
    let mut curves: Vec<Curve> = Vec::new();
    for (index, metric) in metrics.iter().enumerate() {
        let first_of_metric = curves.len();
        let mut groups_of_first = 0;
        for (group, (others, members)) in groups.iter().enumerate() {
            let figure = |point: &&Point| Some((along.x_of(point), point.record.metric(metric.name)?.to_f64()));
            let mut points: Vec<(f64, f64)> = members.iter().filter_map(figure).collect();
            points.sort_by(|one, other| one.0.total_cmp(&other.0));
            let name = format!("{} {others}", metric.name).trim_end().to_owned();
            match curves.iter().position(|curve| curve.points == points) {
                _ if points.is_empty() => {}
                Some(same) if same >= first_of_metric => {
                    groups_of_first += usize::from(same == first_of_metric);
                    curves[same].name += &format!(", {others}");
                }
                Some(same) => curves[same].name += &format!(", {name}"),
                None => curves.push(Curve {
                    name,
                    colour: if groups.len() > 1 { group } else { index },
                    is_dashed: index > 0,
                    points,
                }),
            }
        }
        if groups_of_first + 1 == groups.len() && groups.len() > 1 {
            curves[first_of_metric].name = format!("{}, the same for all", metric.name);
        }
    }
    curves
}

/// It is `None` if the points' tiles differ.
fn tile_memory(points: &[Point]) -> Option<u64> {
    let memory = |point: &Point| point.record.target.map(|target| target.tile_memory);
    memory(&points[0]).filter(|&first| points.iter().all(|point| memory(point) == Some(first)))
}

fn symbol(unit: Unit) -> &'static str {
    match unit {
        Unit::Seconds => "s",
        Unit::Bytes => "B",
        _ => "",
    }
}

/// The other swept keys tell the curves apart. There must be a point.
pub fn sweep(op: &str, family: &Highlights, swept: &[Swept], points: &[Point]) -> Result<String> {
    let along = Along::choose(swept.len(), points);
    let x = along.axis(swept[along.place], points);
    let groups = groups(swept, &along, points)?;
    let mut metrics = drawn_metrics(family, points);
    let mut panels = Vec::new();
    while let Some(unit) = metrics.first().map(|metric| metric.unit) {
        let drawn: Vec<&Metric> = metrics.extract_if(.., |metric| metric.unit == unit).collect();
        let curves = curves(&drawn, &groups, &along);
        let misfits = points.iter().filter(|point| point.verdict == Some(Fit::DoesNotFit));
        let figures_of = |point: &'_ Point| -> Vec<(f64, f64)> {
            drawn
                .iter()
                .filter_map(|metric| Some((along.x_of(point), point.record.metric(metric.name)?.to_f64())))
                .collect()
        };
        let misfits = misfits.flat_map(figures_of).collect();
        let budgets = points[0].record.budgets.iter().filter(|budget| budget.metric.unit == unit).map(|budget| {
            let name = budget.metric.name;
            (format!("budget {name}={}", figures::metric(name, Some(budget.limit))), budget.limit.to_f64())
        });
        let mut budgets: Vec<(String, f64)> = budgets.collect();
        if drawn.contains(&metric::TILE_BYTES) {
            budgets.extend(tile_memory(points).map(|bytes| ("a tile's memory".into(), bytes as f64)));
        }
        let of_curves = curves.iter().flat_map(|curve| &curve.points).map(|&(_, height)| height);
        let heights: Vec<f64> = of_curves.chain(budgets.iter().map(|&(_, limit)| limit)).collect();
        let y = Axis::of_heights(unit.name(), &heights, &x).in_unit(symbol(unit));
        panels.push(Panel {
            x: x.clone(),
            y,
            marks: Marks::Curves { curves, budgets, misfits, as_bars: along.categories.is_some() },
            shaded: None,
        });
    }
    Chart {
        title: format!("{op}: cost against {}", swept[along.place].key),
        subtitle: shared_parameters(swept, points),
        panels,
    }
    .to_svg()
}
