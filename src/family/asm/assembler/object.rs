//! What the assembler makes of one source: sections that have no addresses yet, and symbols.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::family::asm::expression::{Evaluated, Expression, Failure, Number, Term};
use crate::family::asm::instructions::Register;
use crate::family::asm::memory_map::{STACK_OVERFLOW_ADDRESS, SUPERVISOR_STACK_BYTES, WORKER_STACK_BYTES};
use crate::family::asm::source::Origin;

const MOST_NESTED_ALIASES: usize = 200;

/// The symbols that Poplar's linker would give.
const DEFAULT_SYMBOLS: [(&str, u32); 3] = [
    ("__worker_stack_max_growth_plus_one", WORKER_STACK_BYTES + 1),
    ("__supervisor_stack_max_growth_plus_one", SUPERVISOR_STACK_BYTES + 1),
    ("_stackoverflow", STACK_OVERFLOW_ADDRESS),
];

#[derive(Default)]
pub struct Object {
    /// In the order in which the source names them.
    pub sections: Vec<Section>,
    pub symbols: HashMap<Rc<str>, Symbol>,
    pub globals: HashSet<String>,
    pub aliases: Vec<Expression>,
}

pub struct Symbol {
    /// A number or an alias.
    pub value: Term,
    /// Where it is written, if it is a label.
    pub label: Option<Origin>,
}

pub struct Section {
    pub name: Rc<str>,
    pub is_code: bool,
    pub alignment: u64,
    pub bytes: u64,
    pub items: Vec<Item>,
    /// The last one that is not a number.
    pub last_label: Rc<str>,
}

pub struct Item {
    pub offset: u64,
    pub origin: Origin,
    pub label: Rc<str>,
    pub is_for_the_supervisor: bool,
    pub content: Content,
}

pub enum Content {
    Instruction(Written),
    Bundle {
        instructions: Vec<Written>,
        allows_any_order: bool,
    },
    /// It is `nop` in code, and zeros in data.
    Padding {
        bytes: u64,
    },
    Datum {
        bytes: u64,
        value: Expression,
    },
    Repeated {
        pattern: Vec<u8>,
        count: u64,
    },
}

/// An instruction that has not been matched with a row of the table.
pub struct Written {
    /// In lower case.
    pub mnemonic: String,
    /// A mistake here matters only if the section is live.
    pub operands: Result<Vec<WrittenOperand>, String>,
    pub origin: Origin,
}

#[derive(Clone)]
pub enum WrittenOperand {
    Register(Register),
    Value(Expression),
}

impl Content {
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let (instructions, datum) = match self {
            Self::Instruction(written) => (std::slice::from_ref(written), None),
            Self::Bundle { instructions, .. } => (&instructions[..], None),
            Self::Datum { value, .. } => (&[][..], Some(value)),
            Self::Padding { .. } | Self::Repeated { .. } => (&[][..], None),
        };
        let operands = instructions.iter().flat_map(|written| written.operands.iter().flatten());
        operands
            .filter_map(|operand| if let WrittenOperand::Value(value) = operand { Some(value) } else { None })
            .chain(datum)
    }
}

/// The index of the object that gives a name to the object `user`, and the name's value there.
pub fn look_up<'a>(objects: &'a [Object], user: usize, name: &str) -> Option<(usize, &'a Term)> {
    let exporters = (0..objects.len()).filter(|&index| objects[index].globals.contains(name));
    [user].into_iter().chain(exporters).find_map(|index| Some((index, &objects[index].symbols.get(name)?.value)))
}

/// Works out expressions through the symbols that they name.
pub struct Resolver<'a> {
    objects: &'a [Object],
    /// Of each object's sections. Before linking there are none.
    addresses: Option<&'a [Vec<u64>]>,
    /// By object and alias.
    aliases: HashMap<(usize, usize), Evaluated>,
    depth: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(objects: &'a [Object], addresses: Option<&'a [Vec<u64>]>) -> Self {
        Self { objects, addresses, aliases: HashMap::new(), depth: 0 }
    }

    /// How many aliases it has followed.
    pub fn work(&self) -> usize {
        self.aliases.len()
    }

    pub fn evaluate(&mut self, object: usize, expression: &Expression) -> Evaluated {
        expression.evaluate(|term| self.leaf(object, term))
    }

    fn leaf(&mut self, object: usize, term: &Term) -> Evaluated {
        match (term, self.addresses) {
            (&Term::Number(Number::Offset { section, offset }), Some(addresses)) => {
                Ok(Number::Int(offset.wrapping_add_unsigned(addresses[object][section])))
            }
            (Term::Number(number), _) => Ok(*number),
            (Term::Alias(alias), _) => self.alias(object, *alias),
            (Term::Name(name), _) => match look_up(self.objects, object, name) {
                Some((owner, value)) => self.leaf(owner, value),
                None => DEFAULT_SYMBOLS
                    .iter()
                    .find(|(known, _)| self.addresses.is_some() && *known == &**name)
                    .map(|&(_, value)| Number::Int(value.into()))
                    .ok_or_else(|| Failure::Undefined(Rc::clone(name))),
            },
            _ => unreachable!("an operator is no leaf"),
        }
    }

    fn alias(&mut self, object: usize, alias: usize) -> Evaluated {
        if let Some(known) = self.aliases.get(&(object, alias)) {
            return known.clone();
        } else if self.depth == MOST_NESTED_ALIASES {
            return Err(Failure::Invalid(format!("its symbols refer to each other more than {} deep", self.depth)));
        }
        // This is what the alias finds if it meets itself.
        self.aliases.insert((object, alias), Err(Failure::Invalid("its symbols are defined in a circle".into())));
        self.depth += 1;
        let value = self.evaluate(object, &self.objects[object].aliases[alias]);
        self.depth -= 1;
        self.aliases.insert((object, alias), value.clone());
        value
    }
}
