//! Tables that any family's explanation may use.

use super::bars::{BAR_CELLS, bar};
use super::figures::percent;
use crate::report::document::{Document, Grid, Holds};
use crate::report::{BytePart, CyclePart};
use crate::words::grouped;

/// Amounts with their share of the whole, and the whole.
pub fn shares<'a>(
    document: &mut Document,
    heading: &str,
    unit: &str,
    parts: impl Iterator<Item = (&'a str, u64)> + Clone,
) {
    let total = parts.clone().map(|(_, amount)| amount).sum();
    let rows = parts.map(|(name, amount)| {
        vec![name.into(), grouped(amount), percent(amount, total), bar(amount, total, BAR_CELLS)]
    });
    let total_row = vec!["total".into(), grouped(total), String::new(), String::new()];
    document.heading(heading);
    document.grid(
        Grid::new(
            [("part", Holds::Names), (unit, Holds::Figures), ("share", Holds::Figures), ("", Holds::Names)],
            rows.chain([total_row]),
        )
        .without_header(),
    );
}

pub fn cycle_shares(document: &mut Document, heading: &str, parts: &[CyclePart]) {
    shares(document, heading, "cycles", parts.iter().map(|part| (part.name, part.cycles)));
}

pub fn byte_shares(document: &mut Document, heading: &str, parts: &[BytePart]) {
    shares(document, heading, "bytes", parts.iter().map(|part| (part.name, part.bytes)));
}

/// Names, each with some words.
pub fn facts<'a>(document: &mut Document, heading: &str, facts: impl IntoIterator<Item = (&'a str, String)>) {
    document.heading(heading);
    let rows = facts.into_iter().map(|(name, words)| vec![name.into(), words]);
    document.grid(Grid::new([("what", Holds::Names), ("value", Holds::Prose)], rows).without_header());
}

/// Names, each with a command line to copy.
pub fn requests<'a>(document: &mut Document, heading: &str, requests: impl IntoIterator<Item = (&'a str, String)>) {
    document.heading(heading);
    let rows = requests.into_iter().map(|(name, request)| vec![name.into(), request]);
    document.grid(Grid::new([("what", Holds::Names), ("request", Holds::Names)], rows).without_header());
}

/// One of the things that a total is made of.
#[derive(Debug, Clone, Copy)]
pub struct Repeated<'a> {
    pub name: &'a str,
    pub kind: &'a str,
    pub count: u64,
    /// Of all its uses.
    pub cycles: u64,
    pub peak_share: Option<f64>,
}

/// The headings are those of the name, the kind and the count. `names` says whether a name may be shortened.
pub fn repeated_shares(document: &mut Document, [name, kind, count]: [&str; 3], names: Holds, parts: &[Repeated<'_>]) {
    const SHORT_BAR_CELLS: usize = 10;
    let (total, largest) =
        (parts.iter().map(|part| part.cycles).sum(), parts.iter().map(|part| part.cycles).max().unwrap_or(0));
    let rows = parts.iter().map(|part| {
        let (share, bar) = (percent(part.cycles, total), bar(part.cycles, largest, SHORT_BAR_CELLS));
        let of_peak = part.peak_share.map_or(String::new(), |share| format!("{:.0}%", 100.0 * share));
        vec![part.name.into(), part.kind.into(), grouped(part.count), grouped(part.cycles), of_peak, share, bar]
    });
    let columns = [
        (name, names),
        (kind, Holds::Names),
        (count, Holds::Figures),
        ("cycles", Holds::Figures),
        ("peak", Holds::Figures),
        ("share", Holds::Figures),
        ("", Holds::Names),
    ];
    document.grid(Grid::new(columns, rows).without_empty_columns().dropping_if_wide(&["", "share"]));
}
