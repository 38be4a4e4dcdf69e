//! The commands that give a record. Each declares its parameters, checks them, and calls its estimator and kernel.

mod command;
mod context;
mod reader;
mod request;
pub mod schema;
pub mod shared;

pub use command::{REGISTRY, vertex};
pub use context::{Compare, Context, Running};
pub use reader::Reader;
pub use request::{BUDGET_KEY, Origin, Request, normalised_key};

use crate::error::{Error, Result};
use crate::ipu::ElementType;
use crate::param::{Param, parse};
use crate::report::Record;
use crate::report::metric::Family;
use crate::words::unknown;

/// Parameters under one heading in help.
pub struct Group {
    pub heading: &'static str,
    pub params: &'static [&'static Param],
}

/// What a command's reference kernel gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kernel {
    None,
    /// Figures in the record only.
    Reports,
    /// Values that can be written and compared too.
    Writes,
}

/// A vertex class as Poplar names it.
pub struct Class {
    pub name: &'static str,
    /// Its name before SDK 2.2, without `Supervisor`.
    pub old_name: &'static str,
    /// The boolean template arguments that follow the element type.
    pub switches: &'static [&'static str],
    /// The parameters that those arguments fix.
    pub implies: fn(&[bool]) -> Vec<(&'static Param, String)>,
}

impl Class {
    /// A class with no template argument but any element type.
    const fn plain(name: &'static str) -> Self {
        Self { name, old_name: name, switches: &[], implies: |_| Vec::new() }
    }
}

/// A command.
pub struct Op {
    pub name: &'static str,
    pub about: &'static str,
    /// Arguments that follow the command's name, for help. A test runs them.
    pub examples: &'static [&'static str],
    /// A parameter that the command line gives without a flag.
    pub positional: Option<&'static Param>,
    pub groups: fn() -> Vec<&'static Group>,
    pub types: &'static [ElementType],
    pub classes: &'static [Class],
    pub costs: &'static Family,
    pub kernel: Kernel,
    evaluate: fn(Reader<'_>, &Context) -> Result<Record>,
}

impl Op {
    pub fn named(name: &str) -> Result<&'static Self> {
        let word = parse::plain_word(name);
        let found = REGISTRY.iter().copied().find(|op| op.name == word);
        found.ok_or_else(|| Error::Invalid(unknown("op", name, REGISTRY.iter().map(|op| op.name))))
    }

    pub fn params(&self) -> impl Iterator<Item = &'static Param> + use<> {
        self.positional.into_iter().chain((self.groups)().into_iter().flat_map(|group| group.params).copied())
    }

    pub fn param(&self, key: &str) -> Option<&'static Param> {
        self.params().find(|param| param.key == key)
    }
}

/// The one path from a request to its record, for flags, sweeps, `batch`, `check` and the library.
pub fn evaluate(request: &Request, context: &Context) -> Result<Record> {
    (request.op.evaluate)(Reader::new(request), context)
}
