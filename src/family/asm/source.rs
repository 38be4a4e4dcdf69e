//! The files of a program, places in them, and errors that point at those places.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::data::name_of;
use crate::error::Error;
use crate::words::{counted, one_line, shortened};

pub const MOST_SOURCE_BYTES: usize = 1 << 24;
pub const MOST_NESTED_MACROS: usize = 100;
const MOST_EXPANDED_BYTES: usize = 1 << 26;
const MOST_SHOWN_CALLS: usize = 6;
const MOST_SHOWN_CHARACTERS: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: usize,
    pub line: usize,
}

/// Where something is written, and the call of an assembler's macro that led there.
#[derive(Debug, Clone)]
pub struct Origin {
    pub place: Place,
    pub call: Option<Rc<Call>>,
}

#[derive(Debug)]
pub struct Call {
    pub name: String,
    pub origin: Origin,
}

/// A mistake in a source.
#[derive(Debug)]
pub struct Mistake {
    pub origin: Origin,
    pub message: String,
}

impl Origin {
    pub fn mistake(&self, message: impl Into<String>) -> Mistake {
        Mistake { origin: self.clone(), message: message.into() }
    }

    fn calls(&self) -> impl Iterator<Item = &Call> {
        std::iter::successors(self.call.as_deref(), |call| call.origin.call.as_deref())
    }
}

impl From<Place> for Origin {
    fn from(place: Place) -> Self {
        Self { place, call: None }
    }
}

/// Stops an expansion that runs away.
pub struct Allowance {
    unit: &'static str,
    most_items: usize,
    items: usize,
    bytes: usize,
}

impl Allowance {
    pub fn new(most_items: usize, unit: &'static str) -> Self {
        Self { unit, most_items, items: 0, bytes: 0 }
    }

    pub fn spend(&mut self, items: usize, bytes: usize) -> Result<(), String> {
        self.items = self.items.saturating_add(items);
        self.bytes = self.bytes.saturating_add(bytes);
        if self.items > self.most_items {
            Err(format!("the source expands to more than {}", counted(self.most_items as u64, self.unit)))
        } else if self.bytes > MOST_EXPANDED_BYTES {
            Err(format!("the source expands to more than {} MiB of text", MOST_EXPANDED_BYTES >> 20))
        } else {
            Ok(())
        }
    }
}

#[derive(Debug)]
pub struct File {
    pub path: PathBuf,
    pub text: Rc<str>,
}

/// A [`Place`] names one of these by its index.
#[derive(Debug, Default)]
pub struct Files(pub Vec<File>);

impl Files {
    pub fn find(&self, path: &Path) -> Option<usize> {
        self.0.iter().position(|file| file.path == path)
    }

    pub fn add(&mut self, path: &Path, text: &str) -> usize {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        self.0.push(File { path: path.into(), text: text.into() });
        self.0.len() - 1
    }

    pub fn name(&self, file: usize) -> String {
        name_of(&self.0[file].path)
    }

    /// Such as `add.S:12`.
    pub fn position(&self, place: Place) -> String {
        format!("{}:{}", self.name(place.file), place.line)
    }

    /// The line as it is written, and then the macros that led to it.
    pub fn quotation(&self, origin: &Origin) -> Vec<String> {
        let Place { file, line } = origin.place;
        let text = self.0[file].text.lines().nth(line - 1).unwrap_or_default();
        let mut lines = vec![format!("{line:>4} | {}", as_shown(text))];
        let described = |call: &Call| {
            format!("     in the macro {}, called at {}", as_shown(&call.name), self.position(call.origin.place))
        };
        let calls: Vec<&Call> = origin.calls().collect();
        lines.extend(calls.iter().take(MOST_SHOWN_CALLS).map(|call| described(call)));
        if let Some([hidden @ .., outermost]) = calls.get(MOST_SHOWN_CALLS..) {
            lines.extend((!hidden.is_empty()).then(|| format!("     in {} more", hidden.len())));
            lines.push(described(outermost));
        }
        lines
    }

    pub fn error(&self, origin: &Origin, message: impl Display) -> Error {
        Error::file(self.position(origin.place), format_args!("{message}\n{}", self.quotation(origin).join("\n")))
    }
}

/// A piece of source that is safe and short enough to print.
pub fn as_shown(text: &str) -> String {
    one_line(&shortened(&text.trim().replace('\t', " "), MOST_SHOWN_CHARACTERS))
}
