//! Text files, in UTF-8 or (with a byte order mark) UTF-16.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::STDIN;
use super::content::{name_of, open_readable};
use crate::error::{Error, Result};

/// Longer than any real line, or any case file or baseline.
const MOST_BYTES: usize = 1 << 26;

fn decoded<R: Read>(bytes: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes)
}

fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new(STDIN) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(open_readable(path).map_err(|error| Error::file(name_of(path), error))?))
}

/// The whole of a small text file.
pub fn read_text(path: &Path) -> Result<String> {
    let mut text = String::new();
    match decoded(open(path)?).take(MOST_BYTES as u64).read_to_string(&mut text) {
        Ok(MOST_BYTES) => Err(Error::file(name_of(path), "is 64 MiB or more, which is too large")),
        Ok(_) => Ok(text),
        Err(error) => Err(Error::file(name_of(path), error)),
    }
}

/// Numbered lines, ending in LF, CR LF or CR.
pub struct Lines<R> {
    name: String,
    reader: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    line: Vec<u8>,
    after_carriage_return: bool,
    /// Of the line last given, from 1.
    pub number: u64,
}

impl Lines<Box<dyn Read>> {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self::new(&name_of(path), open(path)?))
    }
}

impl<R: Read> Lines<R> {
    pub fn new(name: &str, bytes: R) -> Self {
        Self {
            name: name.into(),
            reader: BufReader::new(decoded(bytes)),
            line: Vec::new(),
            after_carriage_return: false,
            number: 0,
        }
    }

    pub fn error(&self, problem: impl Display) -> Error {
        Error::file(format_args!("{}, line {}", self.name, self.number), problem)
    }

    /// Moves to the next line. False at the end.
    pub fn advance(&mut self) -> Result<bool> {
        self.line.clear();
        self.number += 1;
        loop {
            let buffer = self.reader.fill_buf().map_err(|error| Error::file(&self.name, error))?;
            let skipped =
                usize::from(std::mem::take(&mut self.after_carriage_return) && buffer.first() == Some(&b'\n'));
            let end = buffer[skipped..].iter().position(|byte| matches!(byte, b'\n' | b'\r')).map(|end| end + skipped);
            self.line.extend_from_slice(&buffer[skipped..end.unwrap_or(buffer.len())]);
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.reader.consume(used);
            if self.line.len() >= MOST_BYTES {
                return Err(self.error("is 64 MiB or more, which is too long"));
            } else if end.is_some() || used == 0 {
                return Ok(end.is_some() || !self.line.is_empty());
            }
        }
    }

    pub fn line(&self) -> &str {
        str::from_utf8(&self.line).expect("the decoder gives UTF-8")
    }

    /// Whether the next line can be had without waiting for more input.
    pub fn has_line_ready(&self) -> bool {
        self.reader.buffer().iter().skip(1).any(|&byte| byte == b'\n')
    }
}
