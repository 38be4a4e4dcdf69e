//! The directives that choose sections, align, emit data and mark symbols.

use super::emitter::Emitter;
use super::object::Content;
use super::statements::{items, string_bytes, unquoted};
use crate::family::asm::source::{Origin, as_shown};
use crate::words::{grouped, quoted};

/// No tile has this much memory.
const MOST_BYTES: u64 = 1 << 20;

const IGNORED: [&str; 11] =
    [".type", ".size", ".file", ".loc", ".ident", ".extern", ".hidden", ".protected", ".local", ".warning", ".print"];
const IGNORED_PREFIXES: [&str; 5] = [".addrsig", ".cfi_", ".allow_invalid_", ".error_on_", ".warn_on_"];

fn datum_bytes(directive: &str) -> Option<u64> {
    match directive {
        ".byte" => Some(1),
        ".short" | ".half" | ".hword" | ".2byte" => Some(2),
        ".int" | ".long" | ".word" | ".4byte" => Some(4),
        ".quad" | ".8byte" => Some(8),
        _ => None,
    }
}

impl Emitter {
    pub fn follow_directive(&mut self, directive: &str, text: &str, origin: &Origin) -> Result<(), String> {
        match directive {
            ".set" | ".equ" => {
                let (name, value) =
                    text.split_once(',').ok_or_else(|| format!("{directive} takes a name and a value"))?;
                self.set_symbol(name.trim(), value)?;
            }
            ".globl" | ".global" | ".weak" => self.object.globals.extend(items(text).into_iter().map(String::from)),
            ".worker" | ".supervisor" => self.is_for_the_supervisor = directive == ".supervisor",
            ".allow_optimizations" => self.allows_optimizations = true,
            ".error" | ".err" => return Err(format!("{directive} {}", as_shown(text))),
            _ if IGNORED.contains(&directive) || IGNORED_PREFIXES.iter().any(|start| directive.starts_with(start)) => {}
            _ => {
                self.change_sections(directive, &items(text), origin)?;
                self.refuse_in_a_bundle(directive)?;
            }
        }
        Ok(())
    }

    fn change_sections(&mut self, directive: &str, items: &[&str], origin: &Origin) -> Result<(), String> {
        let first = items.first().copied().unwrap_or_default();
        match directive {
            ".text" | ".data" | ".bss" => self.enter_section(directive, ""),
            ".section" | ".pushsection" if first.is_empty() => return Err("expected the name of a section".into()),
            ".section" | ".pushsection" => {
                self.pushed.extend((directive == ".pushsection").then_some((self.current, self.previous)));
                self.enter_section(unquoted(first), items.get(1).copied().unwrap_or_default());
            }
            ".popsection" => (self.current, self.previous) = self.pushed.pop().ok_or("this has no .pushsection")?,
            ".previous" => std::mem::swap(&mut self.current, &mut self.previous),
            ".align" | ".balign" => {
                let bytes = self.size(first)?;
                self.align(bytes.max(1), origin)?;
            }
            ".p2align" => {
                let power = self.size(first)?;
                self.align(2u64.saturating_pow(power as u32), origin)?;
            }
            ".zero" | ".space" | ".skip" => {
                let count = self.size(first)?;
                let byte = items.get(1).map_or(Ok(0), |byte| self.known(byte))?;
                self.add(Content::Repeated { pattern: vec![byte as u8], count }, count, origin);
            }
            ".float" | ".ascii" | ".asciz" | ".string" => {
                for item in items {
                    let pattern = if directive == ".float" { self.float(item)? } else { string_bytes(item)? };
                    let pattern = [pattern, vec![0; usize::from(matches!(directive, ".asciz" | ".string"))]].concat();
                    let bytes = pattern.len() as u64;
                    self.add(Content::Repeated { pattern, count: 1 }, bytes, origin);
                }
            }
            _ => {
                let bytes = datum_bytes(directive).ok_or_else(|| format!("unknown directive {}", quoted(directive)))?;
                for item in items {
                    let value = self.expression(item)?;
                    self.add(Content::Datum { bytes, value }, bytes, origin);
                }
            }
        }
        Ok(())
    }

    fn size(&mut self, text: &str) -> Result<u64, String> {
        let value = self.known(text)?;
        let size = u64::try_from(value).ok().filter(|&size| size <= MOST_BYTES);
        size.ok_or_else(|| format!("{value} is out of range; a tile has fewer than {} bytes", grouped(MOST_BYTES)))
    }

    fn float(&mut self, text: &str) -> Result<Vec<u8>, String> {
        let value: f32 = text.parse().or_else(|_| self.known(text).map(|value| value as f32))?;
        Ok(value.to_le_bytes().into())
    }

    fn align(&mut self, alignment: u64, origin: &Origin) -> Result<(), String> {
        if !alignment.is_power_of_two() || alignment > MOST_BYTES {
            return Err(format!("an alignment must be a power of two, and at most {} bytes", grouped(MOST_BYTES)));
        }
        let section = self.section();
        section.alignment = section.alignment.max(alignment);
        let bytes = section.bytes.next_multiple_of(alignment) - section.bytes;
        if bytes > 0 {
            self.add(Content::Padding { bytes }, bytes, origin);
        }
        Ok(())
    }
}
