//! Adds labels, symbols and instructions to an object.

use std::collections::HashMap;
use std::rc::Rc;

use super::object::{Content, Item, Object, Resolver, Section, Symbol, Written, WrittenOperand};
use super::statements::{Statement, items};
use crate::family::asm::expression::{Dialect, Evaluated, Expression, Number, Term, numbered_label, split_label};
use crate::family::asm::instructions::{BUNDLE_BYTES, INSTRUCTION_BYTES, MOST_OPERANDS, Register, control_registers};
use crate::family::asm::source::{Allowance, Mistake, Origin};
use crate::words::quoted;

/// The bits that `setzi` can set.
const LOW_BITS: u32 = (1 << 20) - 1;

pub struct Emitter {
    pub object: Object,
    pub allowance: Allowance,
    pub current: usize,
    pub previous: usize,
    /// What `.pushsection` kept of those two.
    pub pushed: Vec<(usize, usize)>,
    pub is_for_the_supervisor: bool,
    pub allows_optimizations: bool,
    section_indices: HashMap<Rc<str>, usize>,
    /// How often each number has been a label so far.
    numbered_labels: HashMap<String, usize>,
    open_bundle: Option<(Origin, Vec<Written>)>,
}

/// No symbol in a source can have this name, as it has a space.
fn numbered_name(number: &str, turn: usize) -> Rc<str> {
    format!("{number}f {turn}").into()
}

impl Emitter {
    pub fn new(allowance: Allowance) -> Self {
        let mut emitter = Self {
            object: Object::default(),
            allowance,
            current: 0,
            previous: 0,
            pushed: Vec::new(),
            is_for_the_supervisor: false,
            allows_optimizations: false,
            section_indices: HashMap::new(),
            numbered_labels: HashMap::new(),
            open_bundle: None,
        };
        emitter.enter_section(".text", "");
        emitter
    }

    pub fn finish(self) -> Result<Object, Mistake> {
        self.open_bundle.map_or(Ok(self.object), |(origin, _)| Err(origin.mistake("this bundle is never closed")))
    }

    pub fn section(&mut self) -> &mut Section {
        &mut self.object.sections[self.current]
    }

    pub fn enter_section(&mut self, name: &str, flags: &str) {
        let name: Rc<str> = name.into();
        let sections = &mut self.object.sections;
        self.previous = self.current;
        self.current = *self.section_indices.entry(Rc::clone(&name)).or_insert_with(|| {
            let is_code = name.starts_with(".text");
            let last_label = Rc::clone(&name);
            sections.push(Section { name, is_code, alignment: 1, bytes: 0, items: Vec::new(), last_label });
            sections.len() - 1
        });
        self.section().is_code |= flags.contains('x');
    }

    pub fn refuse_in_a_bundle(&self, what: &str) -> Result<(), String> {
        if self.open_bundle.is_some() { Err(format!("{what} cannot be in a bundle")) } else { Ok(()) }
    }

    pub fn add(&mut self, content: Content, bytes: u64, origin: &Origin) {
        let is_for_the_supervisor = self.is_for_the_supervisor;
        let section = self.section();
        section.is_code |= matches!(content, Content::Instruction(_) | Content::Bundle { .. });
        let label = Rc::clone(&section.last_label);
        section.items.push(Item {
            offset: section.bytes,
            origin: origin.clone(),
            label,
            is_for_the_supervisor,
            content,
        });
        section.bytes += bytes;
    }

    fn here(&self) -> Term {
        let offset = self.object.sections[self.current].bytes.cast_signed();
        Term::Number(Number::Offset { section: self.current, offset })
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.object.symbols.contains_key(name)
    }

    pub fn define_label(&mut self, written: &str, origin: &Origin) -> Result<(), String> {
        let name = if written.bytes().all(|byte| byte.is_ascii_digit()) {
            let turns = self.numbered_labels.entry(written.into()).or_default();
            *turns += 1;
            numbered_name(written, *turns)
        } else {
            self.section().last_label = written.into();
            Rc::clone(&self.section().last_label)
        };
        let symbol = Symbol { value: self.here(), label: Some(origin.clone()) };
        match self.object.symbols.insert(name, symbol) {
            Some(_) => Err(format!("{} is already defined", quoted(written))),
            None => Ok(()),
        }
    }

    pub fn set_symbol(&mut self, name: &str, text: &str) -> Result<(), String> {
        if name.is_empty() || name == "." || !split_label(name).1.is_empty() {
            return Err(format!("expected the name of a symbol, and not {}", quoted(name)));
        } else if self.object.symbols.get(name).is_some_and(|symbol| symbol.label.is_some()) {
            return Err(format!("{} is already a label", quoted(name)));
        }
        let expression = self.expression(text)?;
        let value = self.evaluate(&expression)?.map(Term::Number).unwrap_or_else(|_| {
            self.object.aliases.push(expression);
            Term::Alias(self.object.aliases.len() - 1)
        });
        self.object.symbols.insert(name.into(), Symbol { value, label: None });
        Ok(())
    }

    /// Each name that means something by now is replaced by that meaning.
    pub fn expression(&mut self, text: &str) -> Result<Expression, String> {
        let mut expression = Expression::parse(text, Dialect::Assembler)?;
        // Terms take far more memory than their text.
        self.allowance.spend(0, size_of::<Term>() * expression.terms.len().saturating_sub(1))?;
        for term in &mut expression.terms {
            if let Term::Name(name) = term {
                *term = self.meaning(name)?;
            }
        }
        Ok(expression)
    }

    fn meaning(&self, name: &Rc<str>) -> Result<Term, String> {
        let name = match numbered_label(name) {
            Some((number, looks_forward)) => match self.numbered_labels.get(number).copied().unwrap_or(0) {
                0 if !looks_forward => Rc::clone(name),
                turns => numbered_name(number, turns + usize::from(looks_forward)),
            },
            None => Rc::clone(name),
        };
        Ok(match self.object.symbols.get(&name) {
            Some(symbol) => symbol.value.clone(),
            None if &*name == "." => self.here(),
            None if name.starts_with('$') => Term::Number(Number::Int(control_registers::number(&name)?.into())),
            // These choose a mode of the matrix unit, whose values are not modelled.
            None if name.starts_with("TAMP_") || name.starts_with("TSLIC_") => Term::Number(Number::Int(0)),
            None => Term::Name(name),
        })
    }

    fn evaluate(&mut self, expression: &Expression) -> Result<Evaluated, String> {
        let mut resolver = Resolver::new(std::slice::from_ref(&self.object), None);
        let value = resolver.evaluate(0, expression);
        self.allowance.spend(resolver.work(), 0).map(|()| value)
    }

    /// The value of an expression that decides a size.
    pub fn known(&mut self, text: &str) -> Result<i64, String> {
        let expression = self.expression(text)?;
        let value = self.evaluate(&expression)?.and_then(Number::int);
        value.map_err(|failure| format!("{} must be known here, but {failure}", quoted(text.trim())))
    }

    /// Takes a brace, a directive or an instruction. `word` is its first, in lower case.
    pub fn take(&mut self, statement: &Statement, word: String, origin: &Origin) -> Result<(), String> {
        let (_, text) = statement.parts();
        // Each item of a long list takes as much memory as a statement does.
        self.allowance.spend(text.matches(',').count().saturating_sub(MOST_OPERANDS), 0)?;
        match statement.text.as_str() {
            "{" => self.refuse_in_a_bundle("a brace").map(|()| self.open_bundle = Some((origin.clone(), Vec::new()))),
            "}" => self.close_bundle(),
            whole if whole.starts_with("DEF_STACK_") || whole.starts_with("DEF_FUNC_") => Ok(()),
            _ if word.starts_with('.') => self.follow_directive(&word, text, origin),
            _ if word == "ldconst" => self.load_constant(text, origin),
            _ => {
                let operands = items(text).into_iter().map(|operand| self.operand(operand)).collect();
                self.add_instruction(Written { mnemonic: word, operands, origin: origin.clone() });
                self.allowance.spend(0, 0)
            }
        }
    }

    fn operand(&mut self, text: &str) -> Result<WrittenOperand, String> {
        match Register::parse(text) {
            Some(register) => register.map(WrittenOperand::Register),
            None => self.expression(text).map(WrittenOperand::Value),
        }
    }

    fn add_instruction(&mut self, written: Written) {
        if self.allows_optimizations && written.mnemonic == "rpt" {
            self.section().alignment = self.section().alignment.max(BUNDLE_BYTES.into());
        }
        match &mut self.open_bundle {
            Some((_, instructions)) => instructions.push(written),
            None => {
                let origin = written.origin.clone();
                self.add(Content::Instruction(written), INSTRUCTION_BYTES.into(), &origin);
            }
        }
    }

    fn close_bundle(&mut self) -> Result<(), String> {
        let (origin, mut instructions) = self.open_bundle.take().ok_or("this brace closes no bundle")?;
        let mnemonics: Vec<&str> = instructions.iter().map(|written| written.mnemonic.as_str()).collect();
        let is_a_padded_repeat = matches!(mnemonics[..], ["rpt", "fnop"] | ["fnop", "rpt"]);
        if self.allows_optimizations && is_a_padded_repeat && !self.section().bytes.is_multiple_of(BUNDLE_BYTES.into())
        {
            instructions.retain(|written| written.mnemonic == "rpt");
            self.add_instruction(instructions.remove(0));
        } else {
            let bundle = Content::Bundle { instructions, allows_any_order: self.allows_optimizations };
            self.add(bundle, BUNDLE_BYTES.into(), &origin);
        }
        Ok(())
    }

    fn load_constant(&mut self, text: &str, origin: &Origin) -> Result<(), String> {
        self.refuse_in_a_bundle("ldconst")?;
        let (register, value) = text.split_once(',').ok_or("ldconst takes a register and a value")?;
        let register = self.operand(register.trim());
        let bits = self.known(value)? as u32;
        let mut add = |mnemonic: &str, registers: usize, bits: u32| {
            let value = WrittenOperand::Value(Expression::constant(bits.into()));
            let operands = register.clone().map(|register| [vec![register; registers], vec![value]].concat());
            self.add_instruction(Written { mnemonic: mnemonic.into(), operands, origin: origin.clone() });
        };
        add("setzi", 1, bits & LOW_BITS);
        if bits > LOW_BITS {
            add("or", 2, bits & !LOW_BITS);
        }
        Ok(())
    }
}
