//! What the records that add up other records share.

use crate::note::{Note, NoteCode};
use crate::report::Record;
use crate::words::{grouped, one_line};

const MOST_NAMED_PARTS: usize = 12;

/// Gives `record` one note for each code that its parts have: their names, and the first one's message.
pub fn pass_up_notes<'a>(
    record: &mut Record,
    parts: impl Iterator<Item = (&'a str, &'a Record)>,
    is_wanted: impl Fn(NoteCode) -> bool,
) {
    let notes = parts.flat_map(|(name, part)| part.notes.iter().map(move |note| (name, note)));
    record.notes.extend(gathered(notes.filter(|(_, note)| is_wanted(note.code))));
}

/// One note for each code, from each part's name and note.
pub fn gathered<'a>(notes: impl Iterator<Item = (&'a str, &'a Note)>) -> Vec<Note> {
    let mut by_code: Vec<(&Note, Vec<&str>)> = Vec::new();
    for (name, note) in notes {
        match by_code.iter_mut().find(|(first, _)| first.code == note.code) {
            Some((_, names)) if names.last() == Some(&name) => {}
            Some((_, names)) => names.push(name),
            None => by_code.push((note, vec![name])),
        }
    }
    let of_all = |(first, names): (&Note, Vec<&str>)| {
        let listed = one_line(&names[..names.len().min(MOST_NAMED_PARTS)].join(", "));
        let more = match names.len().saturating_sub(MOST_NAMED_PARTS) {
            0 => String::new(),
            more => format!(" and {} more", grouped(more as u64)),
        };
        let of_first = if names.len() > 1 { "; for the first, " } else { ": " };
        Note { code: first.code, message: format!("in {listed}{more}{of_first}{}", first.message) }
    };
    by_code.into_iter().map(of_all).collect()
}
