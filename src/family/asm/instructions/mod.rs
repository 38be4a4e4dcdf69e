//! The instruction set: one table, and what its rows are made of.

pub(super) mod control_registers;
pub(super) mod effect;
pub(super) mod float_unit;
mod forms;
mod lanes;
mod register;
mod table;

use effect::Effect;
pub(super) use forms::{Given, Instruction, MOST_OPERANDS, decode};
pub(super) use register::{Operand, Register, Registers};
pub use table::GROUPS;

pub(super) const INSTRUCTION_BYTES: u32 = 4;
pub(super) const BUNDLE_BYTES: u32 = 8;

/// Rows under one heading in the manual.
pub struct Group {
    pub heading: &'static str,
    pub rows: &'static [Row],
}

/// One mnemonic on one pipe.
pub struct Row {
    pub mnemonic: &'static str,
    pub(super) forms: &'static str,
    pub(super) pipe: Pipe,
    pub(super) runs_on: RunsOn,
    pub(super) kind: Kind,
    pub slots: u64,
    pub(super) effect: Effect,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pipe {
    Main,
    Aux,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum RunsOn {
    Both,
    Worker,
    Supervisor,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    /// It cannot be in a repeat body.
    Control,
    /// Nor can this.
    System,
    /// The hardware's result may be a few ulps from ours.
    Approximate,
    /// It is counted, but its values are not modelled.
    Timing,
}

fn rows() -> impl Iterator<Item = &'static Row> {
    GROUPS.iter().flat_map(|group| group.rows)
}
