//! Cuts a source into lines without comments or continuations, and a line into tokens.

use smallvec::{SmallVec, smallvec};

use crate::family::asm::expression::number_length;

/// A line as the preprocessor sees it, which may be several of the file's.
#[derive(Debug, Clone, Default)]
pub struct Line {
    pub text: String,
    /// Offsets in the text, each with the file's line that starts there.
    pub starts: SmallVec<[(usize, usize); 1]>,
}

impl Line {
    fn starting_at(number: usize) -> Self {
        Self { text: String::new(), starts: smallvec![(0, number)] }
    }

    pub fn number_at(&self, offset: usize) -> usize {
        self.starts[self.starts.partition_point(|&(start, _)| start <= offset).saturating_sub(1)].1
    }

    pub fn push(&mut self, text: &str, number: usize) {
        if self.starts.last().is_none_or(|&(_, last)| last != number) {
            self.starts.push((self.text.len(), number));
        }
        self.text += text;
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Code,
    Quotes,
    LineComment,
    /// It opened on this line.
    BlockComment(usize),
}

/// The error is the line of a comment that never ends.
pub fn lines(source: &str) -> impl Iterator<Item = Result<Line, usize>> {
    let mut written_lines = (1..).zip(source.lines()).peekable();
    std::iter::from_fn(move || {
        let mut line = Line::starting_at(written_lines.peek()?.0);
        let mut within = Within::Code;
        for (number, written) in written_lines.by_ref() {
            let continued = written.trim_end().strip_suffix('\\');
            within = add_without_comments(&mut line, continued.unwrap_or(written), number, within);
            if continued.is_none() && !matches!(within, Within::BlockComment(_)) {
                break;
            }
        }
        Some(if let Within::BlockComment(number) = within { Err(number) } else { Ok(line) })
    })
}

fn add_without_comments(line: &mut Line, mut rest: &str, number: usize, mut within: Within) -> Within {
    while !rest.is_empty() {
        let (kept, after, next) = match within {
            Within::LineComment => ("", "", within),
            Within::BlockComment(_) => {
                rest.split_once("*/").map_or(("", "", within), |(_, after)| ("", after, Within::Code))
            }
            Within::Quotes => match closing_quote(rest) {
                Some(end) => (&rest[..=end], &rest[end + 1..], Within::Code),
                None => (rest, "", within),
            },
            Within::Code if rest.starts_with("//") => (" ", "", Within::LineComment),
            Within::Code if rest.starts_with("/*") => (" ", &rest[2..], Within::BlockComment(number)),
            Within::Code if rest.starts_with('"') => ("\"", &rest[1..], Within::Quotes),
            Within::Code => {
                let plain = 1 + rest.bytes().skip(1).take_while(|byte| !b"/\"".contains(byte)).count();
                (&rest[..plain], &rest[plain..], within)
            }
        };
        line.push(kept, number);
        (rest, within) = (after, next);
    }
    within
}

/// The offset of the quote that ends a string, in the text after the one that opens it.
pub fn closing_quote(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    text.bytes().position(|byte| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    })
}

/// The length of the string that starts a text, or else of its first character.
pub fn piece_length(text: &str) -> usize {
    match text.strip_prefix('"') {
        Some(rest) => closing_quote(rest).map_or(text.len(), |end| end + 2),
        None => text.chars().next().map_or(0, char::len_utf8),
    }
}

pub fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
}

pub fn is_space(token: &str) -> bool {
    token.starts_with(char::is_whitespace)
}

/// Names, numbers, strings, runs of spaces, `##` and single characters, each with its offset.
pub fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let rest = &text[offset..];
        let first = rest.chars().next()?;
        let run_of = |belongs: fn(char) -> bool| rest.find(|character| !belongs(character)).unwrap_or(rest.len());
        let length = match first {
            '#' if rest.starts_with("##") => 2,
            _ if is_name(rest) => run_of(|character| character.is_ascii_alphanumeric() || character == '_'),
            _ if is_space(rest) => run_of(char::is_whitespace),
            _ => number_length(rest).max(piece_length(rest)),
        };
        offset += length;
        Some((offset - length, &rest[..length]))
    })
}
