//! Text files, in UTF-8 or (with a byte order mark) UTF-16.

use std::fmt::Display;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::STDIN;
use super::content::{name_of, open_readable};
use crate::error::{Error, Result};

/// Longer than any real line, or any case file.
pub const MOST_LINE_BYTES: usize = 1 << 26;
const BLOCK_BYTES: usize = 1 << 16;

/// The whole of a text file, which must be shorter than `most_bytes`.
pub fn read_text(path: &Path, most_bytes: usize) -> Result<String> {
    let mut lines = Lines::open(path)?;
    while lines.read_block()? {
        if lines.text.len() >= most_bytes {
            return Err(Error::file(
                &lines.name,
                format_args!("is {} MiB or more, which is too large", most_bytes >> 20),
            ));
        }
    }
    Ok(lines.text)
}

/// The kinds of character that make a line slower to cut up.
#[derive(Clone, Copy, Default)]
pub struct Characters {
    pub quotes_or_comments: bool,
    /// Anything but the printing characters of ASCII, and the ends of lines.
    pub blanks: bool,
}

impl Characters {
    fn add(&mut self, text: &[u8]) {
        let is_blank = |byte: u8| !byte.is_ascii_graphic() & (byte != b'\n') & (byte != b'\r');
        self.quotes_or_comments |= memchr::memchr2(b'"', b'#', text).is_some();
        self.blanks |= text.iter().fold(false, |any, &byte| any | is_blank(byte));
    }
}

/// Numbered lines, ending in LF, CR LF or CR.
pub struct Lines {
    name: String,
    /// It gives whole characters of UTF-8.
    decoded: Box<dyn Read>,
    block: Vec<u8>,
    /// The current line, and whatever has been read after it.
    text: String,
    line: Range<usize>,
    /// Where the next line starts, or the LF of a CR LF.
    next: usize,
    after_carriage_return: bool,
    /// Of the current line, from 1.
    pub number: u64,
    /// What the current line may have in it. It is found for many lines at once.
    pub may_have: Characters,
}

impl Lines {
    pub fn open(path: &Path) -> Result<Self> {
        let name = name_of(path);
        Ok(if path == Path::new(STDIN) {
            Self::new(&name, io::stdin())
        } else {
            Self::new(&name, open_readable(path)?)
        })
    }

    pub fn new(name: &str, bytes: impl Read + 'static) -> Self {
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .strip_bom(true)
            .build_with_buffer(bytes, vec![0; BLOCK_BYTES])
            .expect("the buffer holds a character");
        Self {
            name: name.into(),
            decoded: Box::new(decoded),
            block: vec![0; 2 * BLOCK_BYTES],
            text: String::new(),
            line: 0..0,
            next: 0,
            after_carriage_return: false,
            number: 0,
            may_have: Characters::default(),
        }
    }

    pub fn error(&self, problem: impl Display) -> Error {
        Error::file(format_args!("{}, line {}", self.name, self.number), problem)
    }

    /// Adds whatever input has arrived to the text. False if there can be no more.
    fn read_block(&mut self) -> Result<bool> {
        let length = self.decoded.read(&mut self.block).map_err(|error| Error::file(&self.name, error))?;
        self.text.try_reserve(length).map_err(|_| Error::file(&self.name, "is too large for the memory"))?;
        self.text.push_str(str::from_utf8(&self.block[..length]).expect("the decoder gives whole characters"));
        self.may_have.add(&self.block[..length]);
        Ok(length > 0)
    }

    /// Moves to the next line. False at the end.
    #[inline]
    pub fn advance(&mut self) -> Result<bool> {
        self.number += 1;
        let mut searched = self.next;
        loop {
            let bytes = self.text.as_bytes();
            if let Some(distance) = memchr::memchr2(b'\n', b'\r', &bytes[searched..]) {
                let end = searched + distance;
                let ends_last_line = self.after_carriage_return && end == self.next && bytes[end] == b'\n';
                (self.line, self.next, searched) = (self.next..end, end + 1, end + 1);
                self.after_carriage_return = bytes[end] == b'\r';
                if !ends_last_line {
                    return Ok(true);
                }
                continue;
            }
            if self.next > 0 {
                self.text.drain(..self.next);
                self.may_have = Characters::default();
                self.may_have.add(self.text.as_bytes());
            }
            (self.next, searched) = (0, self.text.len());
            if searched >= MOST_LINE_BYTES {
                return Err(self.error("is 64 MiB or more, which is too long"));
            } else if !self.read_block()? {
                (self.line, self.next) = (0..searched, searched);
                return Ok(searched > 0);
            }
        }
    }

    /// Skips the search for a line's end, where `parse` can take the whole of the next line from the bytes ahead.
    /// It gives what it found and the bytes after that.
    #[inline]
    pub fn parse_next<T>(&mut self, parse: impl FnOnce(&[u8]) -> Option<(T, &[u8])>) -> Option<T> {
        let ahead = &self.text.as_bytes()[self.next..];
        let (found, [end @ (b'\n' | b'\r'), rest @ ..]) =
            parse(ahead.strip_prefix(b"\n").filter(|_| self.after_carriage_return).unwrap_or(ahead))?
        else {
            return None;
        };
        (self.next, self.after_carriage_return) = (self.text.len() - rest.len(), *end == b'\r');
        self.number += 1;
        Some(found)
    }

    #[inline]
    pub fn line(&self) -> &str {
        &self.text[self.line.clone()]
    }

    /// Whether the next line can be had without waiting for more input.
    pub fn has_line_ready(&self) -> bool {
        self.text[self.next..].bytes().skip(1).any(|byte| byte == b'\n')
    }
}
