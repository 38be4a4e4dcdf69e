//! Finds the spaces in a sentence at which it must not be wrapped.

pub const NO_BREAK_SPACE: char = '\u{a0}';

const UNITS: [&str; 4] = ["s", "Hz", "FLOP/s", "B"];
const PREFIXES: [&str; 14] = ["", "n", "µ", "m", "k", "M", "G", "T", "P", "E", "Ki", "Mi", "Gi", "Ti"];

fn is_a_unit(word: &str) -> bool {
    let word = word.trim_end_matches([',', '.', ';', ':', ')']);
    UNITS.iter().any(|unit| word.strip_suffix(unit).is_some_and(|prefix| PREFIXES.contains(&prefix)))
}

fn is_a_flag(word: &str) -> bool {
    word.trim_start_matches('(').starts_with("--")
}

fn ends_a_clause(word: &str) -> bool {
    word.ends_with([',', '.', ';', ':'])
}

/// Marks the spaces inside a vertex's name, a figure with its unit, a shape, and a run of flags with their values.
pub fn with_no_break_spaces(text: &str) -> String {
    let words: Vec<&str> = text.split(' ').collect();
    let mut joined = String::with_capacity(text.len());
    let mut open_templates = 0;
    for (index, &word) in words.iter().enumerate() {
        joined += word;
        let Some(&next) = words.get(index + 1) else { break };
        let previous = index.checked_sub(1).map_or("", |previous| words[previous]);
        // A `<` that starts a word is a comparison, as in `<0.1%`.
        open_templates += word.trim_start_matches('<').matches('<').count();
        open_templates = open_templates.saturating_sub(word.matches('>').count());

        let is_a_number = word.ends_with(|last: char| last.is_ascii_digit());
        let is_in_a_figure = (is_a_number && (is_a_unit(next) || next == "x")) || word == "x";
        let is_in_flags = !ends_a_clause(word) && (is_a_flag(word) || (is_a_flag(previous) && is_a_flag(next)));
        joined.push(if open_templates > 0 || is_in_a_figure || is_in_flags { NO_BREAK_SPACE } else { ' ' });
    }
    joined
}
