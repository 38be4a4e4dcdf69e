//! Registers: as they are written, as decoded operands, and as a thread holds them.

use crate::family::asm::expression::split_label;
use crate::words::quoted;

/// One list holds `$m0` to `$m15`, and then `$a0` to `$a15`.
const FILE_SIZE: u8 = 16;
const MZERO: u8 = 15;
const AZERO: u8 = 31;
/// A bit for each of `$m0` to `$m11` and `$a0` to `$a7`.
const WRITABLE: u32 = 0x00ff_0fff;

const ALIASES: [(&str, u8); 7] = [
    ("fp", 9),
    ("lr", Registers::LINK),
    ("sp", Registers::STACK_POINTER),
    ("mworker_base", Registers::WORKER_BASE),
    ("mvertex_base", Registers::VERTEX_BASE),
    ("mzero", MZERO),
    ("azero", AZERO),
];
const SUFFIXES: [&str; 7] = ["", "+=", "++", "@", ">>", ":BL", ":BU"];

/// A register, a pair or a four, as it is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Register {
    first: u8,
    /// `None` for `$azeros`, which is a pair or a four.
    count: Option<u8>,
    pub suffix: &'static str,
}

/// The index of a name such as `m3`.
fn index_of(name: &str) -> Option<u8> {
    let start = match name.as_bytes() {
        [b'm', b'0'..=b'9', ..] => 0,
        [b'a', b'0'..=b'9', ..] => FILE_SIZE,
        _ => return None,
    };
    name[1..].parse().ok().filter(|&number: &u8| number < FILE_SIZE).map(|number| start + number)
}

impl Register {
    /// `None` if the text does not start with a register, and so is an expression.
    pub fn parse(text: &str) -> Option<Result<Self, String>> {
        let (name, rest) = split_label(text.strip_prefix('$')?);
        let alias = || ALIASES.iter().find(|(alias, _)| *alias == name).map(|&(_, index)| index);
        let (first, mut count) = match name {
            "azeros" => (AZERO, None),
            _ => (index_of(name).or_else(alias)?, Some(1)),
        };
        let rest: String = rest.split_whitespace().collect();
        let mut suffix = rest.as_str();
        if let Some((Ok(last), after)) =
            rest.strip_prefix(':').map(split_label).map(|(last, after)| (last.parse::<u8>(), after))
        {
            let size = last.saturating_add(1).saturating_sub(first % FILE_SIZE);
            if !matches!(size, 2 | 4) || !first.is_multiple_of(size) {
                return Some(Err(format!(
                    "{} must be a pair or a four that starts at a multiple of its size",
                    quoted(text)
                )));
            }
            (count, suffix) = (Some(size), after);
        }
        let suffix = SUFFIXES.into_iter().find(|&known| known == if suffix == ":B" { ":BL" } else { suffix });
        Some(
            suffix
                .map(|suffix| Self { first, count, suffix })
                .ok_or_else(|| format!("{} is not a register", quoted(text))),
        )
    }

    /// As an operand of so many registers of the `m` or the `a` file, if it can be one.
    pub fn as_operand(self, is_aux: bool, count: u8) -> Option<Operand> {
        let has_the_size = self.count.map_or(count > 1, |own| own == count);
        let first = self.first - self.first % count;
        (has_the_size && (self.first >= FILE_SIZE) == is_aux).then_some(Operand { first, count, ..Operand::ZERO })
    }

    pub fn is_azero(self) -> bool {
        self.first == AZERO && self.count == Some(1)
    }
}

/// Which lane is put in every lane.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Broadcast {
    None,
    Word,
    LowerHalf,
    UpperHalf,
}

/// An immediate is `$mzero` with a value, so reading it takes no test.
#[derive(Debug, Clone, Copy)]
pub struct Operand {
    first: u8,
    count: u8,
    pub(super) broadcast: Broadcast,
    pub immediate: u32,
}

impl Operand {
    pub const ZERO: Self = Self::immediate(0);

    pub const fn immediate(immediate: u32) -> Self {
        Self { first: MZERO, count: 1, broadcast: Broadcast::None, immediate }
    }

    /// A bit for each of its registers.
    pub fn mask(self) -> u32 {
        ((1 << self.count) - 1) << self.first
    }

    /// So many of its registers, after skipping some.
    pub fn part(self, skipped: u8, count: u8) -> Self {
        Self { first: self.first + skipped, count, ..self }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Registers([u32; 2 * FILE_SIZE as usize]);

impl Registers {
    pub const COUNT: usize = 2 * FILE_SIZE as usize;
    pub const FIRST_ARGUMENT: u8 = 0;
    pub const LINK: u8 = 10;
    pub const STACK_POINTER: u8 = 11;
    pub const WORKER_BASE: u8 = 12;
    pub const VERTEX_BASE: u8 = 13;

    /// The index of a name such as `m3`, if that register can be written.
    pub fn writable_named(name: &str) -> Option<u8> {
        index_of(name).filter(|&index| Self::kept(1 << index) != 0)
    }

    /// Those of a mask that keep what is written to them.
    pub fn kept(mask: u32) -> u32 {
        mask & WRITABLE
    }

    #[inline]
    pub fn get(&self, index: u8) -> u32 {
        self.0[usize::from(index) % Self::COUNT]
    }

    /// It sets even a register that no instruction can write.
    #[inline]
    pub fn set(&mut self, index: u8, value: u32) {
        self.0[usize::from(index) % Self::COUNT] = value;
    }

    #[inline]
    pub fn word(&self, operand: Operand) -> u32 {
        self.get(operand.first) | operand.immediate
    }

    #[inline]
    pub fn read(&self, operand: Operand) -> u128 {
        const EVERY_HALF: u128 = 0x0001_0001_0001_0001;
        let word = u128::from(self.word(operand));
        let later = |place: u8| u128::from(self.get(operand.first + place)) << (32 * place);
        match (operand.count, operand.broadcast) {
            (1, Broadcast::None) => word,
            (1, Broadcast::Word) => word << 32 | word,
            (1, Broadcast::LowerHalf) => (word & 0xffff) * EVERY_HALF,
            (1, Broadcast::UpperHalf) => (word >> 16) * EVERY_HALF,
            (2, _) => word | later(1),
            _ => word | later(1) | later(2) | later(3),
        }
    }

    #[inline]
    pub fn write_word(&mut self, operand: Operand, value: u32) {
        if Self::kept(1 << operand.first) != 0 {
            self.set(operand.first, value);
        }
    }

    #[inline]
    pub fn write(&mut self, operand: Operand, value: u128) {
        self.write_word(operand, value as u32);
        for place in 1..operand.count {
            self.write_word(operand.part(place, 1), (value >> (32 * place)) as u32);
        }
    }
}
