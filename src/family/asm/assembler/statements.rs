//! Cuts lines into statements, and statements into their parts.

use crate::family::asm::expression::split_label;
use crate::family::asm::preprocessor::{closing_quote, piece_length};
use crate::family::asm::source::Place;
use crate::words::quoted;

/// A label with its colon, a brace, a directive, the call of a macro or an instruction.
#[derive(Debug, Clone)]
pub struct Statement {
    pub text: String,
    pub place: Place,
}

impl Statement {
    /// Its first word, and the rest.
    pub fn parts(&self) -> (&str, &str) {
        let (word, rest) = split_label(&self.text);
        (word, rest.trim_start())
    }
}

fn statement_length(text: &str) -> usize {
    let (label, rest) = split_label(text);
    if text.starts_with(['{', '}']) {
        return 1;
    } else if let Some(after) = rest.trim_start().strip_prefix(':').filter(|_| !label.is_empty()) {
        return text.len() - after.len();
    }
    let mut length = 0;
    while let Some(found) = text[length..].find([';', '{', '}', '#', '"']) {
        length += found;
        if !text[length..].starts_with('"') {
            return length;
        }
        length += piece_length(&text[length..]);
    }
    text.len()
}

/// The statements of a line, each with its offset.
pub fn split(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|character: char| character.is_whitespace() || character == ';');
        if rest.is_empty() || rest.starts_with('#') {
            return None;
        }
        let offset = line.len() - rest.len();
        let statement;
        (statement, rest) = rest.split_at(statement_length(rest));
        Some((offset, statement.trim_end()))
    })
}

/// The trimmed items between the commas that are outside quotes.
pub fn items(text: &str) -> Vec<&str> {
    let mut items = Vec::new();
    let mut start = 0;
    let mut offset = 0;
    while offset < text.len() {
        if text[offset..].starts_with(',') {
            items.push(text[start..offset].trim());
            start = offset + 1;
        }
        offset += piece_length(&text[offset..]);
    }
    if !text.trim().is_empty() {
        items.push(text[start..].trim());
    }
    items
}

/// Without the quotes, if they are around the whole text.
pub fn unquoted(text: &str) -> &str {
    let inside = text.strip_prefix('"').filter(|rest| closing_quote(rest).is_some_and(|end| end + 1 == rest.len()));
    inside.map_or(text, |rest| &rest[..rest.len() - 1])
}

/// The bytes of a string in quotes, with C's escapes.
pub fn string_bytes(text: &str) -> Result<Vec<u8>, String> {
    let mut rest = unquoted(text);
    if rest.len() == text.len() {
        return Err(format!("expected a string in double quotes, and not {}", quoted(text)));
    }
    let mut bytes = Vec::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let number = |digits: &str, radix, most| {
            let length = digits.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
            u32::from_str_radix(&digits[..length], radix).ok().map(|value| (value as u8, length))
        };
        let (byte, length) = match escape.as_bytes().first() {
            Some(b'n') => Some((b'\n', 1)),
            Some(b't') => Some((b'\t', 1)),
            Some(b'r') => Some((b'\r', 1)),
            Some(b'b') => Some((0x08, 1)),
            Some(b'f') => Some((0x0c, 1)),
            Some(&byte @ (b'\\' | b'"' | b'\'')) => Some((byte, 1)),
            Some(b'x') => number(&escape[1..], 16, 2).map(|(byte, length)| (byte, length + 1)),
            _ => number(escape, 8, 3),
        }
        .ok_or_else(|| format!("{} has an unknown escape", quoted(text)))?;
        bytes.push(byte);
        rest = &escape[length..];
    }
    bytes.extend(rest.bytes());
    Ok(bytes)
}
