//! `--plot`: what each kind of record, and a sweep, shows as SVG.

mod axis;
mod chart;

pub use axis::Axis;
pub use chart::Panel;
use chart::{Chart, Curve, Marks};

use super::Record;
use super::metric::{self, Highlights, Metric, Unit};
use super::view::sweep::{self, Point, Swept};
use super::view::{self, figures};
use crate::error::{Result, invalid};

/// What the record's family draws of its detail; or else a whole call's steps, the kernel's output, or any steps.
pub fn record(record: &Record) -> Result<String> {
    let steps = record.detail.steps();
    let is_a_call = steps.iter().any(|step| step.kind.is_some());
    let of_output = || record.output.as_ref().filter(|_| !is_a_call)?.plot(record);
    let panel = record.detail.plot().or_else(of_output).or_else(|| Panel::timeline(steps)).ok_or_else(|| {
        invalid!("--plot: there is no output to draw; use --sweep for curves, or --run if the kernel was skipped")
    })?;
    let panels = [panel].into_iter().chain(record.detail.second_plot()).collect();
    Chart { title: view::title(record), subtitle: view::parameters(record, &[]), panels }.to_svg()
}

/// Costs against the swept number with the most values. The other swept keys tell the curves apart.
pub fn sweep(op: &str, family: &Highlights, swept: &[Swept], points: &[Point]) -> Result<String> {
    let distinct_values = |index: usize| {
        let mut seen = std::collections::HashSet::new();
        points
            .iter()
            .map(|point| point.values[index].to_string())
            .filter(|text| seen.insert(text.clone()))
            .collect::<Vec<_>>()
    };
    let is_number = |index: usize| points[0].values[index].as_real().is_some();
    let along = (0..swept.len()).max_by_key(|&index| (is_number(index), distinct_values(index).len())).unwrap_or(0);
    let words = distinct_values(along);
    let x_of = |point: &Point| {
        let value = &point.values[along];
        value.as_real().unwrap_or_else(|| words.iter().position(|word| *word == value.to_string()).unwrap_or(0) as f64)
    };
    let x_label = axis_label(swept[along].key);
    let x_axis = if is_number(along) {
        Axis::over(&x_label, points.iter().map(x_of), swept[along].is_geometric)
    } else {
        Axis::labelled(&x_label, words.clone(), 0.5)
    };

    let mut groups: Vec<(String, Vec<&Point>)> = Vec::new();
    for point in points {
        let others = sweep::label(
            swept
                .iter()
                .zip(&point.values)
                .enumerate()
                .filter(|&(index, _)| index != along)
                .map(|(_, setting)| setting),
        );
        match groups.iter_mut().find(|(name, _)| *name == others) {
            Some((_, members)) => members.push(point),
            None => groups.push((others, vec![point])),
        }
        if groups.len() > chart::MOST_CURVE_COLOURS {
            let most = chart::MOST_CURVE_COLOURS;
            return Err(invalid!(
                "--plot: the sweeps beside {} make more than {most} sets of curves; give them fewer values",
                swept[along].key
            ));
        }
    }

    // A budget on a metric that is not drawn already brings its curve, on a panel for its unit.
    let budgets = &points[0].record.budgets;
    let mut metrics: Vec<&Metric> = family.plotted.to_vec();
    // Cycles at different clocks cannot be compared.
    let clock = |point: &Point| point.record.target.map(|target| target.clock);
    if points[0].record.cost.get(metric::SECONDS.name).is_some()
        && points.iter().any(|point| clock(point) != clock(&points[0]))
    {
        metrics.insert(0, metric::SECONDS);
    }
    metrics.retain(|metric| !points.iter().all(|point| view::only_repeats_cycles(&point.record, metric.name)));
    let drawn = metrics.clone();
    metrics.extend(
        budgets
            .iter()
            .map(|budget| budget.metric)
            .filter(|&metric| metric != metric::CYCLES && !drawn.contains(&metric)),
    );
    let mut units: Vec<Unit> = Vec::new();
    for metric in &metrics {
        if !units.contains(&metric.unit) {
            units.push(metric.unit);
        }
    }

    let panels = units.into_iter().map(|unit| {
        let mut curves = Vec::new();
        for (group, (others, members)) in groups.iter().enumerate() {
            for (index, metric) in metrics.iter().filter(|metric| metric.unit == unit).enumerate() {
                let mut points: Vec<(f64, f64)> = members
                    .iter()
                    .filter_map(|point| Some((x_of(point), point.record.figure(metric.name)?.to_f64())))
                    .collect();
                points.sort_by(|a, b| a.0.total_cmp(&b.0));
                let colour = if groups.len() > 1 { group } else { index };
                curves.push(Curve { name: format!("{} {others}", metric.name), colour, is_dashed: index > 0, points });
            }
        }
        curves.retain(|curve| !curve.points.is_empty());
        let of_unit = budgets.iter().filter(|budget| budget.metric.unit == unit);
        let budgets: Vec<_> = of_unit
            .map(|budget| {
                (format!("budget {}={}", budget.metric.name, figures::figure(budget.limit)), budget.limit.to_f64())
            })
            .collect();
        let heights = curves
            .iter()
            .flat_map(|curve| &curve.points)
            .map(|point| point.1)
            .chain(budgets.iter().map(|budget| budget.1));
        Panel {
            x: x_axis.clone(),
            y: Axis::of_heights(unit.name(), &heights.collect::<Vec<_>>(), &x_axis),
            marks: Marks::Curves { curves, budgets },
            shaded: None,
        }
    });
    Chart {
        title: format!("{op}: cost against {}", swept[along].key),
        subtitle: sweep::shared_parameters(swept, points),
        panels: panels.collect(),
    }
    .to_svg()
}

fn axis_label(key: &str) -> String {
    match key {
        "elems" => "elems (elements)".into(),
        "clock" => "clock (Hz)".into(),
        "tile_memory" => "tile_memory (bytes)".into(),
        "data_path_width" => "data_path_width (bits)".into(),
        key => key.into(),
    }
}
