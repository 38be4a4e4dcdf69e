//! What the records that add up other records share.

use crate::report::{Note, Record};
use crate::words::{grouped, one_line};

const MOST_NAMED_PARTS: usize = 12;

/// Gives `record` one note for each code that its parts have: their names, and the first one's message.
pub fn pass_up_notes<'a>(
    record: &mut Record,
    parts: impl Iterator<Item = (&'a str, &'a Record)>,
    is_wanted: impl Fn(&str) -> bool,
) {
    let mut gathered: Vec<(&Note, Vec<&str>)> = Vec::new();
    for (name, note) in parts.flat_map(|(name, part)| part.notes.iter().map(move |note| (name, note))) {
        match gathered.iter_mut().find(|(first, _)| first.code == note.code) {
            Some((_, names)) if names.last() == Some(&name) => {}
            Some((_, names)) => names.push(name),
            None if is_wanted(note.code) => gathered.push((note, vec![name])),
            None => {}
        }
    }
    for (first, names) in gathered {
        let listed = one_line(&names[..names.len().min(MOST_NAMED_PARTS)].join(", "));
        let more = match names.len().saturating_sub(MOST_NAMED_PARTS) {
            0 => String::new(),
            more => format!(" and {} more", grouped(more as u64)),
        };
        let of_first = if names.len() > 1 { "; for the first, " } else { ": " };
        record.note(first.code, format!("in {listed}{more}{of_first}{}", first.message));
    }
}
