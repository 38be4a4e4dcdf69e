//! A vertex class and its template signature, from which its names are printed, parsed and listed.

use std::fmt;

use smallvec::SmallVec;

use super::ElementType;
use crate::error::{Error, Result, invalid};
use crate::words::alternatives;

const MOST_ARGUMENTS: usize = 5;

pub struct Class {
    pub name: &'static str,
    pub arguments: &'static [Argument],
    /// The parameters that the class itself fixes, as `key=value` or a bare switch, with spaces between.
    pub fixes: &'static str,
    /// Which template arguments PopLibs builds it for.
    pub exists: fn(&[Term]) -> bool,
    /// Other names for it that need no remark.
    pub aliases: &'static [&'static str],
    /// Its names in earlier SDKs, besides the one that has `Supervisor` for `1D`.
    pub old_names: &'static [&'static str],
}

/// A template parameter, and the request's parameter that it stands for.
#[derive(Clone, Copy)]
pub struct Argument {
    pub key: &'static str,
    /// Stands for it in a signature.
    pub label: &'static str,
    pub domain: Domain,
    /// The C++ scope of an enumerator, and then any that it had in earlier SDKs.
    pub scopes: &'static [&'static str],
}

#[derive(Clone, Copy)]
pub enum Domain {
    Types,
    Switch,
    /// Words that C++ has in capitals, with `_` for `-`.
    Enumerators(fn() -> Vec<&'static str>),
    /// Each word, and how C++ has it.
    Spelt(&'static [(&'static str, &'static str)]),
}

/// A template argument.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Term {
    Type(ElementType),
    Switch(bool),
    Word(&'static str),
}

/// A class with its arguments, such as `popops::Cast1D<half,float>`.
#[derive(Clone)]
pub struct VertexName {
    pub class: &'static Class,
    pub terms: SmallVec<[Term; MOST_ARGUMENTS]>,
}

impl Term {
    /// As a flag takes it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Type(element) => element.name(),
            Self::Switch(true) => "true",
            Self::Switch(false) => "false",
            Self::Word(word) => word,
        }
    }
}

impl Argument {
    pub const TYPE: Self = Self::new("type", Domain::Types);

    pub const fn new(key: &'static str, domain: Domain) -> Self {
        Self { key, label: key, domain, scopes: &[] }
    }

    pub fn terms(&self) -> Vec<Term> {
        match self.domain {
            Domain::Types => ElementType::ALL.iter().copied().map(Term::Type).collect(),
            Domain::Switch => vec![Term::Switch(false), Term::Switch(true)],
            Domain::Enumerators(words) => words().into_iter().map(Term::Word).collect(),
            Domain::Spelt(spellings) => spellings.iter().map(|&(word, _)| Term::Word(word)).collect(),
        }
    }

    /// As C++ has it, without its scope.
    pub fn spelling(&self, term: Term) -> std::borrow::Cow<'static, str> {
        match (self.domain, term) {
            (_, Term::Type(element)) => element.cpp_name().into(),
            (Domain::Enumerators(_), _) => term.word().to_uppercase().replace('-', "_").into(),
            (Domain::Spelt(spellings), _) => {
                spellings.iter().find(|(word, _)| *word == term.word()).map_or("", |pair| pair.1).into()
            }
            _ => term.word().into(),
        }
    }
}

impl Class {
    pub const fn new(
        name: &'static str,
        arguments: &'static [Argument],
        fixes: &'static str,
        exists: fn(&[Term]) -> bool,
    ) -> Self {
        Self { name, arguments, fixes, exists, aliases: &[], old_names: &[] }
    }

    pub const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub const fn formerly(self, old_names: &'static [&'static str]) -> Self {
        Self { old_names, ..self }
    }

    /// For arguments that are known to exist.
    pub fn of(&'static self, terms: &[Term]) -> VertexName {
        VertexName { class: self, terms: terms.iter().copied().collect() }
    }

    /// Refuses arguments that PopLibs has no vertex for, with those that it has.
    pub fn checked(&'static self, terms: &[Term]) -> Result<VertexName, NoVertex> {
        let name = self.of(terms);
        if (self.exists)(terms) { Ok(name) } else { Err(NoVertex(name.into())) }
    }

    /// Every vertex of the class.
    pub fn instances(&'static self) -> Vec<VertexName> {
        let mut names = vec![self.of(&[])];
        for argument in self.arguments {
            let terms = argument.terms();
            let longer =
                names.iter().flat_map(|name| terms.iter().map(|&term| self.of(&[&name.terms[..], &[term]].concat())));
            names = longer.collect();
        }
        names.retain(|name| (self.exists)(&name.terms));
        names
    }

    /// `popops::Histogram2D<type,abs>`
    pub fn signature(&self) -> String {
        let labels: Vec<String> = self.arguments.iter().map(|argument| argument.label.replace('_', "-")).collect();
        if labels.is_empty() { self.name.into() } else { format!("{}<{}>", self.name, labels.join(",")) }
    }

    /// The key and value of each of [`Self::fixes`].
    pub fn fixed(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        self.fixes.split_whitespace().map(|fixed| fixed.split_once('=').unwrap_or((fixed, "true")))
    }
}

/// PopLibs has no vertex with this name.
#[derive(Clone)]
pub struct NoVertex(Box<VertexName>);

impl std::fmt::Debug for NoVertex {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "no vertex {}", self.0)
    }
}

impl From<NoVertex> for Error {
    fn from(NoVertex(name): NoVertex) -> Self {
        name.refusal()
    }
}

impl VertexName {
    /// The key and value of each parameter that the name stands for.
    pub fn settings(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let arguments =
            self.class.arguments.iter().zip(&self.terms).map(|(argument, term)| (argument.key, term.word()));
        arguments.chain(self.class.fixed())
    }

    /// Names the first argument that no vertex has beside the earlier ones, the operation coming first.
    fn refusal(&self) -> Error {
        let mut order: Vec<usize> = (0..self.terms.len()).collect();
        order.sort_by_key(|&place| !["operation", "type"].contains(&self.class.arguments[place].key));
        order.sort_by_key(|&place| self.class.arguments[place].key != "operation");
        let (mut possible, mut settled) = (self.class.instances(), Vec::new());
        for place in order {
            let (argument, term) = (&self.class.arguments[place], self.terms[place]);
            let (class, flag) = (self.class.name, argument.key.replace('_', "-"));
            let mut choices = argument.terms();
            choices.retain(|&choice| possible.iter().any(|name| name.terms[place] == choice));
            if choices.contains(&term) {
                possible.retain(|name| name.terms[place] == term);
                settled.push(if argument.key == "operation" {
                    term.word().into()
                } else {
                    format!("--{flag} {}", term.word())
                });
            } else if argument.key == "operation" {
                return invalid!("PopLibs 3.4 has no {class} for {}", term.word());
            } else {
                let beside = if settled.is_empty() { String::new() } else { format!(" for {}", settled.join(" ")) };
                let choices = alternatives(choices.into_iter().map(Term::word));
                return invalid!("--{flag}: {class} has no {} variant{beside}; use {choices}", term.word());
            }
        }
        unreachable!("a name whose every argument fits is one that exists")
    }
}

impl fmt::Display for VertexName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.class.name)?;
        for (index, (argument, &term)) in self.class.arguments.iter().zip(&self.terms).enumerate() {
            f.write_str(if index == 0 { "<" } else { "," })?;
            f.write_str(argument.scopes.first().unwrap_or(&""))?;
            f.write_str(&argument.spelling(term))?;
        }
        f.write_str(if self.terms.is_empty() { "" } else { ">" })
    }
}

/// For a class whose first argument is half or float, and whose others may be anything.
pub fn is_floating(terms: &[Term]) -> bool {
    matches!(terms, [Term::Type(ElementType::Half | ElementType::Float), ..])
}
