//! Turns a placed section into what runs, and the bytes that it puts in memory.

use std::rc::Rc;

use crate::family::asm::assembler::object::{Content, Item, Resolver, Section, Written, WrittenOperand};
use crate::family::asm::expression::{Expression, Failure, Number, not_linked};
use crate::family::asm::instructions::{BUNDLE_BYTES, Given, INSTRUCTION_BYTES, Instruction, Pipe, RunsOn, decode};
use crate::family::asm::source::{Mistake, Origin};

/// What issues in one slot: an instruction, or a bundle.
pub struct Packet {
    pub address: u32,
    pub is_a_bundle: bool,
    pub main: Option<Instruction>,
    pub aux: Option<Instruction>,
    /// Why it is no legal bundle.
    pub flaw: Option<&'static str>,
    pub runs_on: RunsOn,
    /// With its latency.
    pub slots: u64,
    pub origin: Origin,
    pub label: Rc<str>,
}

impl Packet {
    fn of(address: u64, item: &Item, origin: &Origin, instructions: Vec<Instruction>, is_a_bundle: bool) -> Self {
        let on = |pipe| instructions.iter().find(|instruction| instruction.row.pipe == pipe).cloned();
        let rows = || instructions.iter().map(|instruction| instruction.row);
        Self {
            address: address as u32,
            is_a_bundle,
            main: on(Pipe::Main),
            aux: on(Pipe::Aux),
            flaw: if is_a_bundle { flaw_of(&instructions) } else { None },
            // A bundle that has one of the supervisor's instructions is refused for its aux one.
            runs_on: rows().map(|row| row.runs_on).find(|&runs_on| runs_on != RunsOn::Both).unwrap_or(RunsOn::Both),
            slots: rows().map(|row| row.slots).max().unwrap_or(1),
            origin: origin.clone(),
            label: Rc::clone(&item.label),
        }
    }

    #[inline]
    pub fn end(&self) -> u32 {
        self.address + if self.is_a_bundle { BUNDLE_BYTES } else { INSTRUCTION_BYTES }
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.main.iter().chain(&self.aux)
    }

    /// A branch to it takes one more slot.
    #[inline]
    pub fn is_a_crooked_bundle(&self) -> bool {
        self.is_a_bundle && !self.address.is_multiple_of(BUNDLE_BYTES)
    }
}

fn pipes(instructions: &[Instruction]) -> Vec<Pipe> {
    instructions.iter().map(|instruction| instruction.row.pipe).collect()
}

fn flaw_of(bundle: &[Instruction]) -> Option<&'static str> {
    if pipes(bundle) != [Pipe::Main, Pipe::Aux] {
        return Some("a bundle must be one main instruction and then one aux instruction");
    }
    (bundle[0].writes & bundle[1].writes != 0).then_some("both instructions of the bundle write the same register")
}

pub struct Decoder<'a, 'objects> {
    pub resolver: &'a mut Resolver<'objects>,
    pub object: usize,
    pub start: u64,
}

type Constants = Vec<(u64, Vec<u8>)>;

impl Decoder<'_, '_> {
    pub fn decode(mut self, section: &Section) -> Result<(Vec<Packet>, Constants), Mistake> {
        let mut packets = Vec::new();
        let mut constants = Vec::new();
        for item in &section.items {
            let address = self.start + item.offset;
            match &item.content {
                Content::Instruction(written) => {
                    packets.push(Packet::of(address, item, &item.origin, vec![self.instruction(written)?], false));
                }
                Content::Bundle { instructions: written, allows_any_order } => {
                    let mut bundle = written.iter().map(|one| self.instruction(one)).collect::<Result<Vec<_>, _>>()?;
                    let is_swapped = *allows_any_order && pipes(&bundle) == [Pipe::Aux, Pipe::Main];
                    if is_swapped {
                        bundle.reverse();
                    }
                    let origin = written.get(usize::from(is_swapped)).map_or(&item.origin, |main| &main.origin);
                    packets.push(Packet::of(address, item, origin, bundle, true));
                }
                Content::Padding { bytes } if section.is_code => {
                    let nop = decode("nop", &[]).expect("the table has it");
                    let words =
                        address.div_ceil(INSTRUCTION_BYTES.into())..(address + bytes) / u64::from(INSTRUCTION_BYTES);
                    let addresses = words.map(|word| word * u64::from(INSTRUCTION_BYTES));
                    packets.extend(
                        addresses.map(|address| Packet::of(address, item, &item.origin, vec![nop.clone()], false)),
                    );
                }
                Content::Padding { bytes } => constants.push((address, vec![0; *bytes as usize])),
                Content::Repeated { pattern, count } => constants.push((address, pattern.repeat(*count as usize))),
                Content::Datum { bytes, value } => {
                    constants
                        .push((address, self.datum(*bytes, value).map_err(|problem| item.origin.mistake(problem))?));
                }
            }
        }
        Ok((packets, constants))
    }

    fn value(&mut self, expression: &Expression) -> Result<i64, Failure> {
        self.resolver.evaluate(self.object, expression).and_then(Number::int)
    }

    fn datum(&mut self, bytes: u64, expression: &Expression) -> Result<Vec<u8>, String> {
        let value = self.value(expression).map_err(|failure| match failure {
            Failure::Undefined(name) => not_linked(&name),
            Failure::Invalid(problem) => format!("this value cannot be worked out, as {problem}"),
        })?;
        let values = 1i128 << (8 * bytes);
        if !(-values / 2..values).contains(&value.into()) {
            return Err(format!("{value} does not fit {} bits", 8 * bytes));
        }
        Ok(value.to_le_bytes()[..bytes as usize].into())
    }

    fn instruction(&mut self, written: &Written) -> Result<Instruction, Mistake> {
        let mut given = |operand: &WrittenOperand| match operand {
            WrittenOperand::Register(register) => Ok(Given::Register(*register)),
            WrittenOperand::Value(expression) => match self.value(expression) {
                Ok(value) => Ok(Given::Number(value)),
                Err(Failure::Undefined(name)) => Ok(Given::Undefined(name)),
                Err(failure) => Err(format!("an operand cannot be worked out, as {failure}")),
            },
        };
        let operands = written.operands.as_ref().map_err(String::clone);
        let operands = operands.and_then(|operands| operands.iter().map(&mut given).collect::<Result<Vec<_>, _>>());
        operands
            .and_then(|operands| decode(&written.mnemonic, &operands))
            .map_err(|problem| written.origin.mistake(problem))
    }
}
