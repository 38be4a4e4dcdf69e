//! The reference kernel's output.

use super::bars::{Bars, bar, finite_ends};
use super::figures::{distinct, figure, percent};
use crate::param::{Figure, Real};
use crate::report::document::Align::{Left, Right};
use crate::report::document::{Document, Grid};
use crate::report::{Output, Record, Samples};
use crate::words::{counted, grouped, rounded};

const MOST_BIN_ROWS: usize = 64;
const BAR_CELLS: usize = 24;
const SPARKLINE_CELLS: usize = 32;

pub fn show(document: &mut Document, output: &Output, record: &Record) {
    let residual_row = |residual: &Real| {
        vec!["residual".into(), format!("{:.1e}  (|Rx| against |Ax|; about 1e-16 is rounding)", residual.0)]
    };
    match output {
        Output::Histogram { limits, counts, .. } => histogram(document, limits, counts, record),
        Output::Samples(samples) => summary(document, samples),
        Output::States { states } => {
            document.heading("Generator states on tile 0");
            let rows =
                (0..).zip(states).map(|(worker, [s0, s1]): (u64, _)| vec![worker.to_string(), s0.clone(), s1.clone()]);
            document.grid(Grid::new([("worker", Right), ("s0", Left), ("s1", Left)], rows));
        }
        Output::Qr { residual, r_diagonal } => {
            let diagonal = listed(r_diagonal.iter().map(|&entry| Figure::Real(entry)));
            facts(document, "R", vec![residual_row(residual), vec!["diagonal starts".into(), diagonal]]);
        }
        Output::QrTask { residual } => facts(document, "Run on seeded data", vec![residual_row(residual)]),
    }
}

fn facts(document: &mut Document, heading: &str, rows: Vec<Vec<String>>) {
    document.heading(heading);
    document.grid(Grid::new([("what", Left), ("value", Left)], rows).without_header());
}

fn listed(values: impl Iterator<Item = Figure>) -> String {
    values
        .map(|value| if let Figure::Real(real) = value { rounded(real.0, 4) } else { figure(value) })
        .collect::<Vec<_>>()
        .join(" ")
}

fn histogram(document: &mut Document, limits: &[Real], counts: &[u64], record: &Record) {
    let of_magnitudes = record.params.get("abs") == Some(&crate::param::Value::Switch(true));
    let (bars, total) = (Bars::of_bins(limits, counts, of_magnitudes, MOST_BIN_ROWS), counts.iter().sum());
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
    document.grid(Grid::new([("from", Right), ("below", Right), ("count", Right), ("share", Right), ("", Left)], rows));
    if bars.counts.len() < counts.len() {
        document.text(format!(
            "Each row adds up {} bins; --print output.counts gives every one.",
            counts.len().div_ceil(MOST_BIN_ROWS)
        ));
    }
}

fn summary(document: &mut Document, samples: &Samples) {
    let statistics = [
        ("min", samples.min),
        ("max", samples.max),
        ("mean", samples.mean.map(Figure::Real)),
        ("std_dev", samples.std_dev.map(Figure::Real)),
    ];
    let mut rows: Vec<Vec<String>> =
        statistics.into_iter().filter_map(|(name, value)| Some(vec![name.into(), figure(value?)])).collect();
    if samples.elems > 0 {
        rows.push(vec![
            "zeros".into(),
            format!("{} ({})", grouped(samples.zeros), percent(samples.zeros, samples.elems)),
        ]);
        rows.push(vec!["first".into(), listed(samples.first.iter().copied())]);
    }
    if let Some((bars, (first, last))) = Bars::of_samples(samples, SPARKLINE_CELLS).zip(finite_ends(samples)) {
        let shape = [rounded(first, 4), bars.sparkline(SPARKLINE_CELLS), rounded(last, 4)];
        rows.push(vec!["shape".into(), shape.join(" ")]);
    }
    facts(document, &format!("Output of {}", counted(samples.elems, "value")), rows);
}
