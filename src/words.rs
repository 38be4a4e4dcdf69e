//! Wording that messages and reports share.

use std::borrow::Cow;

/// `1234567` as `1,234,567`.
pub fn grouped(count: u64) -> String {
    let digits = count.to_string();
    let mut text = String::with_capacity(digits.len() * 4 / 3);
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 tile`, `1,472 tiles`.
pub fn counted(count: u64, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(count))
}

/// `a, b or c`.
pub fn alternatives(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    joined(words, "or")
}

/// `a, b and c`.
pub fn all_of(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    joined(words, "and")
}

/// `56x56`, or `0,4,4,4`.
pub fn joined_by(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn joined(words: impl IntoIterator<Item = impl AsRef<str>>, conjunction: &str) -> String {
    let mut words: Vec<String> = words.into_iter().map(|word| word.as_ref().into()).collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} {conjunction} {last}", words.join(", ")) }
}

/// The user's text in quotes: on one line, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    format!("'{}'", one_line(&shortened(text, LONGEST)))
}

/// The first `most` characters, with dots if there were more.
pub fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// The text with its control characters escaped, so that it cannot steer a terminal or a log.
pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        let is_forbidden_in_xml = matches!(character, '\u{fffe}' | '\u{ffff}');
        if character.is_control() || turns_the_text(character) || is_forbidden_in_xml {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}

/// The text with a backslash in any `##[` or `##vso[`, which CI runners take for a command anywhere in a line.
pub fn inert_marks(text: &str) -> Cow<'_, str> {
    if text.contains("##") { text.replace("##[", "##\\[").replace("##vso[", "##vso\\[").into() } else { text.into() }
}

/// As [`inert_marks`], and with a backslash before any `::` that starts a line, which is a command to GitHub Actions.
pub fn inert(text: &str) -> Cow<'_, str> {
    let text = inert_marks(text);
    let starts_command = |line: &str| line.trim_start().starts_with("::");
    if !text.lines().any(starts_command) {
        return text;
    }
    let escaped = |line: &str| if starts_command(line) { line.replacen("::", "\\::", 1) } else { line.into() };
    text.split_inclusive('\n').map(escaped).collect::<String>().into()
}

/// JSON that means the same, but has nothing for a CI runner or a terminal to act on.
pub fn inert_json(json: String) -> String {
    // JSON's own writer escapes only the control characters that come before this one.
    const DELETE: char = '\u{7f}';
    if json.is_ascii() && !json.contains("##") && !json.contains(DELETE) {
        return json;
    }
    let mut safe = String::with_capacity(json.len());
    for character in json.replace("##", "#\\u0023").chars() {
        if turns_the_text(character) || (character >= DELETE && character.is_control()) {
            safe += &format!("\\u{:04x}", u32::from(character));
        } else {
            safe.push(character);
        }
    }
    safe
}

/// Whether the character changes the direction of what follows it, or starts a line.
fn turns_the_text(character: char) -> bool {
    matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The known word that `typed` most resembles, if it resembles any.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LEAST_SIMILARITY: f64 = 0.75;
    let typed: String = typed.to_lowercase().chars().take(200).collect();
    let scored = known.into_iter().map(|word| (strsim::jaro_winkler(&typed, &word.to_lowercase()), word));
    let (score, word) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (score >= LEAST_SIMILARITY).then_some(word)
}

/// `unknown key 'elms'; did you mean 'elems'?`, or the whole choice when nothing is near.
pub fn unknown<'a>(what: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(typed, known.iter().copied()) {
        Some(word) => format!("unknown {what} {}; did you mean '{word}'?", quoted(typed)),
        None => format!("unknown {what} {}; use {}", quoted(typed), alternatives(known)),
    }
}

/// `the graph has no tensor 'imge'; did you mean 'image'?`, for where there are too many names to list.
pub fn lacking<'a>(complaint: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let guess = nearest(typed, known).map_or(String::new(), |word| format!("; did you mean {}?", quoted(word)));
    format!("{complaint} {}{guess}", quoted(typed))
}

/// As one word of a command line that the user may paste.
pub fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|character| character.is_alphanumeric() || "_-./=:,+@".contains(character));
    if is_plain { text.into() } else { format!("'{}'", inert(&one_line(text)).replace('\'', r"'\''")) }
}

/// A number to at most `digits` significant digits, with an exponent only where it helps.
pub fn rounded(value: f64, digits: usize) -> String {
    let shortened = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    real(shortened)
}

/// The shortest text that reads back as the same number.
pub fn real(value: f64) -> String {
    if value.is_nan() {
        "nan".into()
    } else if value == 0.0 || (1e-4..1e15).contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        let texts = [0, 999, 1000, 48108, 1_234_567].map(grouped);
        assert_eq!(texts, ["0", "999", "1,000", "48,108", "1,234,567"]);
    }

    #[test]
    fn numbers_are_short() {
        let texts = [0.1 + 0.2, -1234.5678, 6.103515625e-5, 1e300, f64::NEG_INFINITY].map(|x| rounded(x, 4));
        assert_eq!(texts, ["0.3", "-1235", "6.104e-5", "1e300", "-inf"]);
    }

    #[test]
    fn a_near_word_is_suggested_and_a_far_one_is_not() {
        assert_eq!(unknown("key", "elms", ["bins", "elems"]), "unknown key 'elms'; did you mean 'elems'?");
        assert_eq!(unknown("key", "zz\n", ["bins", "elems"]), "unknown key 'zz\\n'; use bins or elems");
    }
}
