//! Finds the label at which to start.

use std::rc::Rc;

use crate::error::{Result, invalid};
use crate::family::asm::assembler::object::{Content, Item, Object};
use crate::family::asm::expression::{Number, Term};
use crate::family::asm::source::{Files, Origin, as_shown};
use crate::words::{alternatives, counted, quoted};

const VERTEX_PREFIX: &str = "__runCodelet_";
const MOST_LISTED: usize = 12;

pub struct Entry {
    pub label: Rc<str>,
    pub origin: Origin,
    pub section: usize,
    pub offset: u64,
    pub is_for_the_supervisor: bool,
}

/// The symbol that the compiler makes of a vertex's name in C++.
fn symbol_of(name: &str) -> String {
    if !name.contains("::") && !name.contains('<') {
        return name.into();
    }
    let arguments: Vec<&str> = name.split(',').map(str::trim).collect();
    let joined = arguments.join("_").replace('<', "___").replace("::", "__").replace(' ', "_").replace('>', "");
    format!("{VERTEX_PREFIX}{joined}")
}

/// The nearest to `wanted` come first.
fn listed(mut labels: Vec<&str>, wanted: &str) -> String {
    let wanted: String = wanted.chars().take(200).collect();
    labels.sort_unstable();
    if !wanted.is_empty() {
        labels.sort_by_cached_key(|label| strsim::levenshtein(&wanted, &as_shown(label)));
    }
    let others = labels.len().saturating_sub(MOST_LISTED);
    let rest = (others > 0).then(|| counted(others as u64, "other"));
    alternatives(labels.into_iter().take(MOST_LISTED).map(as_shown).chain(rest))
}

/// The section and the offset of a label in code.
fn place_in_code(object: &Object, label: &str) -> Option<(usize, u64)> {
    match object.symbols.get(label).filter(|symbol| symbol.label.is_some())?.value {
        Term::Number(Number::Offset { section, offset }) if object.sections[section].is_code => {
            Some((section, offset.cast_unsigned()))
        }
        _ => None,
    }
}

fn only_candidate<'a>(object: &'a Object, file: &str, wanted: &str) -> Result<&'a str> {
    let mut candidates: Vec<&str> =
        object.globals.iter().map(String::as_str).filter(|label| place_in_code(object, label).is_some()).collect();
    if candidates.iter().any(|label| label.starts_with(VERTEX_PREFIX)) {
        candidates.retain(|label| label.starts_with(VERTEX_PREFIX));
    }
    let mut matching: Vec<&str> = candidates.iter().copied().filter(|label| label.contains(wanted)).collect();
    if matching.iter().any(|label| label.ends_with(wanted)) {
        matching.retain(|label| label.ends_with(wanted));
    }
    match matching[..] {
        [only] => Ok(only),
        [] if candidates.is_empty() => {
            Err(invalid!("--entry: {file} has no global label in its code; name a label there, or add .globl"))
        }
        [] => Err(invalid!("--entry: {file} has no {}; use {}", quoted(wanted), listed(candidates, wanted))),
        _ => Err(invalid!("--entry must choose among the vertices of {file}; use {}", listed(matching, wanted))),
    }
}

impl Entry {
    pub fn find(object: &Object, files: &Files, name: Option<&str>) -> Result<Self> {
        let wanted = symbol_of(name.unwrap_or_default().trim());
        let is_exact = place_in_code(object, &wanted).is_some();
        let label = if is_exact { &wanted } else { only_candidate(object, &files.name(0), &wanted)? };
        let (section, offset) = place_in_code(object, label).expect("only labels in code are candidates");
        let is_an_instruction = |item: &&Item| matches!(item.content, Content::Instruction(_) | Content::Bundle { .. });
        let first = object.sections[section].items.iter().filter(is_an_instruction).find(|item| item.offset >= offset);
        Ok(Self {
            label: label.into(),
            origin: object.symbols[label].label.clone().expect("it is a label"),
            section,
            offset,
            is_for_the_supervisor: first.is_some_and(|item| item.is_for_the_supervisor),
        })
    }
}
