//! Numbers as people read them.

use crate::param::{Figure, Value};
use crate::report::metric::Unit;
use crate::words::{grouped, rounded};

pub fn figure(figure: Figure) -> String {
    match figure {
        Figure::Count(count) => grouped(count),
        Figure::Int(int) => int.to_string(),
        Figure::Real(real) => rounded(real.0, 6),
    }
}

/// With spaces between, and few digits.
pub fn listed(values: impl Iterator<Item = Figure>) -> String {
    let texts = values.map(|value| if let Figure::Real(real) = value { rounded(real.0, 4) } else { figure(value) });
    texts.collect::<Vec<_>>().join(" ")
}

pub fn value(value: &Value) -> String {
    if let Value::Number(Figure::Count(count)) = value { grouped(*count) } else { value.to_string() }
}

pub fn metric(name: &str, value: Option<Figure>) -> String {
    let Some(value) = value else { return "-".into() };
    match super::metric::named(name).map(|metric| metric.unit) {
        _ if name == super::metric::PEAK_SHARE.name => share(value.to_f64()),
        Some(Unit::Seconds) => with_prefix(value.to_f64(), "s"),
        Some(Unit::Rate(_)) if value.to_f64() >= 1000.0 => grouped(value.to_f64().round() as u64),
        _ => figure(value),
    }
}

/// `36.31 µs`, `1.325 GHz`.
pub fn with_prefix(value: f64, unit: &str) -> String {
    const PREFIXES: [(f64, &str); 10] = [
        (1e18, "E"),
        (1e15, "P"),
        (1e12, "T"),
        (1e9, "G"),
        (1e6, "M"),
        (1e3, "k"),
        (1.0, ""),
        (1e-3, "m"),
        (1e-6, "µ"),
        (1e-9, "n"),
    ];
    let (size, prefix) = PREFIXES.into_iter().find(|&(size, _)| value.abs() >= size).unwrap_or((1.0, ""));
    format!("{} {prefix}{unit}", rounded(value / size, 4))
}

pub fn percent(part: u64, whole: u64) -> String {
    in_percent(100.0 * part as f64 / whole.max(1) as f64)
}

/// Of a number from 0 to 1.
pub fn share(share: f64) -> String {
    in_percent(100.0 * share)
}

fn in_percent(percent: f64) -> String {
    match percent {
        share if share > 0.0 && share < 0.05 => "<0.1%".into(),
        share => format!("{share:.1}%"),
    }
}

pub fn whole_percent(part: u64, whole: u64) -> String {
    format!("{}%", grouped((100.0 * part as f64 / whole.max(1) as f64).round() as u64))
}

/// An edge of a bin or a tick: never fewer digits than its whole part has, and a small power of two as one.
fn edge(value: f64, digits: usize) -> String {
    const LARGEST_AS_A_POWER: i32 = -5;
    let (fraction, exponent) = libm::frexp(value);
    if fraction.abs() == 0.5 && exponent - 1 <= LARGEST_AS_A_POWER {
        return format!("{}2^{}", if value < 0.0 { "-" } else { "" }, exponent - 1);
    }
    let whole_digits = if (1.0..1e15).contains(&value.abs()) { value.abs().log10() as usize + 1 } else { 0 };
    rounded(value, digits.max(whole_digits))
}

/// With four digits, or as many more as it takes to tell neighbours apart.
pub fn distinct(values: &[f64]) -> Vec<String> {
    let mut attempts = (4..=17).map(|digits| values.iter().map(|&value| edge(value, digits)).collect::<Vec<_>>());
    let tells_apart = |texts: &Vec<String>| {
        texts.windows(2).zip(values.windows(2)).all(|(texts, values)| texts[0] != texts[1] || values[0] == values[1])
    };
    attempts.find(tells_apart).unwrap_or_default()
}
