//! Matches an instruction's operands with the forms in the table.
//!
//! `|` parts a row's forms, and `/` the choices for one operand.
//!
//! | choice | meaning |
//! |---|---|
//! | `m`, `mm`, `a`, `aa`, `aaaa` | A register, a pair or a four that is read. In capitals it is written, and with `!` both. |
//! | `m+=`, `m++`, `m@`, `m>>` | A register that has this suffix, and that is read and then changed. |
//! | `a:BL`, `a:BU` | A register of which one lane is put in every lane. |
//! | `u12`, `s16` | An unsigned or a signed number of so many bits. |
//! | `h12`, `neg16`, `label` | The top 12 bits of 32; a number whose negative has 16 bits; an address. |

use std::rc::Rc;

use super::effect::Effect;
use super::lanes::Lanes;
use super::register::{Broadcast, Operand, Register, Registers};
use super::{Row, rows};
use crate::words::lacking;

pub const MOST_OPERANDS: usize = 5;
const LOW_20_BITS: i64 = (1 << 20) - 1;

/// An operand after linking.
pub enum Given {
    Register(Register),
    Number(i64),
    Undefined(Rc<str>),
}

/// It needs no look-up or allocation when it runs.
#[derive(Clone)]
pub struct Instruction {
    pub row: &'static Row,
    pub lanes: Lanes,
    /// As they are written, but a plain load or store always has its data, base, delta, and offset or stride.
    pub operands: [Operand; MOST_OPERANDS],
    /// Whether the first operand is written.
    pub has_result: bool,
    /// A bit for each register that it reads.
    pub reads: u32,
    pub writes: u32,
    /// A symbol that it names, and that no source defines.
    pub undefined: Option<Rc<str>>,
}

fn takes_number(choice: &str, value: i64) -> bool {
    let is_a_word = (i64::from(i32::MIN)..=i64::from(u32::MAX)).contains(&value);
    let bits = || choice[1..].parse::<u32>().expect("the table gives a number its bits");
    match choice {
        "label" => u32::try_from(value).is_ok(),
        "h12" => is_a_word && value & LOW_20_BITS == 0,
        "neg16" => i16::try_from(value.wrapping_neg()).is_ok(),
        _ if choice.starts_with('u') => (0..1 << bits()).contains(&value),
        _ => is_a_word && matches!((value as i32) >> (bits() - 1), 0 | -1),
    }
}

/// The letters of a register's choice, and its suffix. A number's has no such letters.
fn split_choice(choice: &str) -> (&str, &str) {
    choice.split_at(choice.find(|letter| !matches!(letter, 'm' | 'M' | 'a' | 'A')).unwrap_or(choice.len()))
}

impl Instruction {
    fn is_a_plain_access(&self) -> bool {
        matches!(self.row.effect, Effect::Load(..) | Effect::Store(..))
    }

    fn take_register(&mut self, place: usize, choice: &str, register: Register) -> Option<Operand> {
        let (letters, suffix) = split_choice(choice);
        if letters.is_empty() || suffix.trim_end_matches('!') != register.suffix {
            return None;
        }
        let stands_for_mzero = register.is_azero() && place > 0 && self.is_a_plain_access();
        let mut operand =
            register.as_operand(letters.starts_with(['a', 'A']) || stands_for_mzero, letters.len() as u8)?;
        operand.broadcast = match suffix {
            ":BL" if self.row.mnemonic.starts_with("f32") => Broadcast::Word,
            ":BL" => Broadcast::LowerHalf,
            ":BU" => Broadcast::UpperHalf,
            _ => Broadcast::None,
        };
        let is_only_written = letters.starts_with(['M', 'A']);
        let is_changed = !suffix.is_empty() && operand.broadcast == Broadcast::None;
        self.reads |= if is_only_written { 0 } else { operand.mask() };
        self.writes |= if is_only_written || is_changed { operand.mask() } else { 0 };
        self.has_result |= place == 0 && (is_only_written || suffix == "!");
        Some(operand)
    }

    fn take(&mut self, place: usize, choice: &str, given: &Given) -> Option<Operand> {
        match given {
            Given::Register(register) => self.take_register(place, choice, *register),
            _ if !split_choice(choice).0.is_empty() => None,
            Given::Number(value) => takes_number(choice, *value).then_some(Operand::immediate(*value as u32)),
            Given::Undefined(name) => {
                self.undefined = Some(Rc::clone(name));
                Some(Operand::ZERO)
            }
        }
    }

    fn matching(row: &'static Row, form: &str, given: &[Given]) -> Option<Self> {
        if form.split_ascii_whitespace().count() != given.len() {
            return None;
        }
        let mut instruction = Self {
            row,
            lanes: Lanes::of(row.mnemonic),
            operands: [Operand::ZERO; MOST_OPERANDS],
            has_result: false,
            reads: 0,
            writes: 0,
            undefined: None,
        };
        for (place, (choices, given)) in form.split_ascii_whitespace().zip(given).enumerate() {
            instruction.operands[place] =
                choices.split('/').find_map(|choice| instruction.take(place, choice, given))?;
        }
        if instruction.is_a_plain_access() && given.len() == 3 {
            instruction.operands[1..].rotate_right(1);
        }
        Some(instruction)
    }

    fn loads_a_register_twice(&self) -> bool {
        let [first, second, ..] = self.operands;
        let has_two_destinations = matches!(self.row.effect, Effect::Paced([_, second]) if !second.is_a_store);
        has_two_destinations && Registers::kept(first.mask() & second.mask()) != 0
    }
}

/// Such as `$aN:N+1`, for a message.
fn described(choice: &str) -> String {
    let (letters, suffix) = split_choice(choice);
    let registers = match letters.len() {
        0 if choice == "h12" => return "a number whose low 20 bits are 0".into(),
        0 if choice == "neg16" => return "-32767..32768".into(),
        0 if choice == "label" => return choice.into(),
        0 => {
            let values = 1i64 << choice[1..].parse::<u32>().expect("the table gives a number its bits");
            let least = if choice.starts_with('u') { 0 } else { -values / 2 };
            return format!("{least}..{}", least + values - 1);
        }
        1 => "N".into(),
        count => format!("N:N+{}", count - 1),
    };
    format!("${}{registers}{}", letters[..1].to_lowercase(), suffix.trim_end_matches('!'))
}

/// The error says what the mnemonic takes, or which one was perhaps meant.
pub fn decode(mnemonic: &str, given: &[Given]) -> Result<Instruction, String> {
    let forms = || {
        rows().filter(|row| row.mnemonic == mnemonic).flat_map(|row| row.forms.split('|').map(move |form| (row, form)))
    };
    match forms().find_map(|(row, form)| Instruction::matching(row, form, given)) {
        Some(found) if found.loads_a_register_twice() => {
            Err(format!("the two destinations of {mnemonic} share a register"))
        }
        Some(found) => Ok(found),
        None if forms().next().is_none() => {
            Err(lacking("unknown mnemonic", mnemonic, rows().map(|row| row.mnemonic).chain(["ldconst"])))
        }
        None => {
            let operand = |choices: &str| choices.split('/').map(described).collect::<Vec<_>>().join(" or ");
            let form = |(_, form): (_, &str)| {
                format!(
                    "\n       {mnemonic} {}",
                    form.split_ascii_whitespace().map(operand).collect::<Vec<_>>().join(", ")
                )
            };
            Err(format!(
                "these operands do not suit {mnemonic}, whose forms are{}",
                forms().map(form).collect::<String>()
            ))
        }
    }
}
