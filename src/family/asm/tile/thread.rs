//! A worker or the supervisor, and what one instruction or bundle does to it.

use std::ops::Range;

use super::Stop;
use super::accesses::{Port, pack};
use super::memory::{Access, Memory};
use crate::family::asm::expression::not_linked;
use crate::family::asm::fault::FaultKind;
use crate::family::asm::instructions::effect::{Effect, chosen_bytes};
use crate::family::asm::instructions::float_unit::{FP_CONTROL_BITS, FloatUnit, Inputs};
use crate::family::asm::instructions::{
    BUNDLE_BYTES, INSTRUCTION_BYTES, Instruction, Registers, RunsOn, control_registers,
};
use crate::family::asm::link::Packet;
use crate::family::random::kernel::Generator;

/// How far past an instruction its thread may be fetching.
const WORKER_PREFETCH_BYTES: u32 = 16;
const SUPERVISOR_PREFETCH_BYTES: u32 = 64;
const LOCAL_SYNC_ZONE: u32 = 2;

/// What the threads share.
pub struct Shared {
    pub memory: Memory,
    pub cycle: u64,
    pub most_repeats: u64,
    /// `$FP_ICTL`.
    pub initial_fp_control: u32,
    /// `$CCCSLOAD`.
    pub weights_address: u32,
    pub has_read_fp_status: bool,
    /// Whether a worker that reads its number is to stop the run.
    pub watches_for_sharing: bool,
}

/// Where a thread goes after a packet.
#[derive(Clone, Copy)]
pub enum Next {
    /// It is no branch, so it never stalls.
    At(u32),
    Jump(u32),
    Exit,
    /// It starts one worker, whose state is so far past the base of memory.
    Run {
        entry: u32,
        offset: u32,
    },
    RunAll {
        entry: u32,
        state: u32,
        stride: u32,
    },
    Sync,
}

pub struct Thread {
    /// `None` for the supervisor.
    pub worker: Option<usize>,
    pub registers: Registers,
    pub float_unit: FloatUnit,
    repeat_body: Range<u32>,
    turns_left: u32,
}

fn check_defined(instruction: &Instruction) -> Result<(), Stop> {
    instruction.undefined.as_ref().map_or(Ok(()), |name| Err(Stop::Unmodelled(not_linked(name))))
}

fn unmodelled_register(number: u32) -> Stop {
    Stop::Unmodelled(format!("reading the control register {number} is not modelled"))
}

impl Thread {
    pub fn new(worker: Option<usize>, generator: Generator) -> Self {
        Self {
            worker,
            registers: Registers::default(),
            float_unit: FloatUnit::new(generator),
            repeat_body: 0..0,
            turns_left: 0,
        }
    }

    fn check_context(&self, packet: &Packet) -> Result<(), Stop> {
        let problem = match (self.worker, packet.runs_on) {
            (Some(_), RunsOn::Supervisor) => "only the supervisor can run this",
            (None, _) if packet.is_a_bundle => "the supervisor cannot run a bundle",
            (None, RunsOn::Worker) => "only a worker can run this",
            _ => return Ok(()),
        };
        Err(Stop::fault(FaultKind::WrongContext, problem.into()))
    }

    /// Both instructions of a bundle read their registers before either writes.
    #[inline]
    pub fn issue(&mut self, packet: &Packet, shared: &mut Shared) -> Result<Next, Stop> {
        self.check_context(packet)?;
        let aux = packet.aux.as_ref().filter(|aux| !matches!(aux.row.effect, Effect::Nothing));
        let aux_result = aux.map_or(Ok(0), |aux| self.run_aux(aux, shared))?;
        let mut next = Next::At(packet.end());
        let is_in_a_repeat = self.turns_left > 0;
        if let Some(main) = &packet.main {
            next = self.run_main(main, packet, shared)?;
        }
        if let Some(aux) = aux.filter(|aux| aux.has_result) {
            self.registers.write(aux.operands[0], aux_result.into());
        }
        if is_in_a_repeat && packet.end() == self.repeat_body.end {
            self.turns_left -= 1;
            next = Next::At(if self.turns_left > 0 { self.repeat_body.start } else { packet.end() });
        }
        Ok(next)
    }

    #[inline]
    fn run_aux(&mut self, instruction: &Instruction, shared: &mut Shared) -> Result<u64, Stop> {
        check_defined(instruction)?;
        let sources = &instruction.operands[usize::from(instruction.has_result)..];
        let x = self.registers.read(sources[0]);
        let y = self.registers.read(sources[1]);
        let control_register = control_registers::FIRST_OF_THE_AUX_PIPE + u32::from(x as u8);
        match instruction.row.effect {
            Effect::Get => {
                shared.has_read_fp_status |= control_register == control_registers::FP_STS;
                self.float_unit
                    .get(control_register)
                    .map(u64::from)
                    .ok_or_else(|| unmodelled_register(control_register))
            }
            Effect::Put => {
                self.float_unit.put(control_register, y as u32);
                Ok(0)
            }
            effect => {
                Ok(self.float_unit.apply(effect, Inputs { lanes: instruction.lanes, x, y, z: sources[2].immediate }))
            }
        }
    }

    #[inline]
    fn port<'a>(&'a mut self, packet: &Packet, shared: &'a mut Shared) -> Port<'a> {
        let prefetch = if self.worker.is_some() { WORKER_PREFETCH_BYTES } else { SUPERVISOR_PREFETCH_BYTES };
        let fetched = match self.turns_left {
            0 => packet.address + INSTRUCTION_BYTES..=packet.address + prefetch,
            _ => self.repeat_body.start..=self.repeat_body.end,
        };
        Port { registers: &mut self.registers, memory: &mut shared.memory, fetched }
    }

    #[inline]
    fn run_main(&mut self, instruction: &Instruction, packet: &Packet, shared: &mut Shared) -> Result<Next, Stop> {
        let effect = instruction.row.effect;
        let result = instruction.operands[0];
        let [first, second, third] = [0, 1, 2].map(|place| self.registers.word(instruction.operands[place]));
        if matches!(effect, Effect::CountDown) {
            self.registers.write_word(result, first.wrapping_sub(1));
        }
        // A branch that is not taken may name a symbol that is not defined.
        match effect {
            Effect::Branch(is_taken) if !is_taken(first.cast_signed()) => return Ok(Next::At(packet.end())),
            Effect::CountDown if first == 0 => return Ok(Next::At(packet.end())),
            _ => check_defined(instruction)?,
        }
        match effect {
            Effect::Nothing => {}
            Effect::Integer(operation) => self.registers.write_word(result, operation(second, third)),
            Effect::Bytes(choice) => self.registers.write_word(result, chosen_bytes(choice, second, third)),
            Effect::MoveUnlessZero => self.registers.write_word(result, if second == 0 { first } else { third }),
            Effect::Pack => {
                self.registers.write(result, pack([second, third, self.registers.word(instruction.operands[3])]))
            }

            Effect::Load(bytes, addressing, extension) => {
                self.port(packet, shared).load(instruction, bytes, addressing, extension)?
            }
            Effect::Store(bytes, addressing) => self.port(packet, shared).store(instruction, bytes, addressing)?,
            Effect::Paced(paces) => self.port(packet, shared).paced(instruction, paces)?,
            Effect::Gather(gathering) => self.port(packet, shared).gather(instruction, gathering)?,
            Effect::LoadWeights(bytes) => {
                let access = Access::new(shared.weights_address, bytes);
                let port = self.port(packet, shared);
                port.memory.check(&[access], &port.fetched)?;
                shared.weights_address += bytes;
            }

            Effect::Jump => return Ok(Next::Jump(first)),
            Effect::Branch(_) | Effect::CountDown => return Ok(Next::Jump(second)),
            Effect::Call => {
                self.registers.write_word(result, packet.end());
                return Ok(Next::Jump(second));
            }
            Effect::Exit => return Ok(Next::Exit),
            Effect::Repeat => return self.start_repeat(first, second + 1, packet, shared),
            Effect::Get => {
                let value = self.control_register(second, packet, shared)?;
                self.registers.write_word(result, value);
            }
            Effect::Put => match (first, self.worker) {
                (control_registers::FP_ICTL, None) => shared.initial_fp_control = second & FP_CONTROL_BITS,
                (control_registers::CCCSLOAD, None) => shared.weights_address = second,
                _ => {}
            },
            Effect::Run => return Ok(Next::Run { entry: first, offset: second.wrapping_add(4 * third) }),
            Effect::RunAll => return Ok(Next::RunAll { entry: first, state: second, stride: 4 * third }),
            Effect::Sync if first == LOCAL_SYNC_ZONE => return Ok(Next::Sync),
            Effect::Sync => return Err(Stop::Unmodelled("only a sync of the local zone, 2, is modelled".into())),
            Effect::Trap => return Err(Stop::fault(FaultKind::Trap, "it runs trap".into())),
            _ => unreachable!("the table gives the main pipe no other effect"),
        }
        Ok(Next::At(packet.end()))
    }

    fn start_repeat(&mut self, turns: u32, bundles: u32, packet: &Packet, shared: &Shared) -> Result<Next, Stop> {
        if u64::from(turns) > shared.most_repeats {
            let message =
                format!("the count is {turns}, and this target repeats at most {} times", shared.most_repeats);
            return Err(Stop::fault(FaultKind::RepeatCount, message));
        }
        self.repeat_body = packet.end()..packet.end() + bundles * BUNDLE_BYTES;
        self.turns_left = turns;
        Ok(Next::At(if turns == 0 { self.repeat_body.end } else { self.repeat_body.start }))
    }

    fn control_register(&self, register: u32, packet: &Packet, shared: &Shared) -> Result<u32, Stop> {
        use control_registers::*;
        Ok(match register {
            PC => packet.address,
            WSR if shared.watches_for_sharing => return Err(Stop::SharesItsWork),
            WSR => self.worker.unwrap_or(0) as u32,
            VERTEX_BASE => self.registers.get(Registers::VERTEX_BASE),
            WORKER_BASE => self.registers.get(Registers::WORKER_BASE),
            REPEAT_COUNT => 0,
            REPEAT_FIRST => self.repeat_body.start,
            REPEAT_END => self.repeat_body.end,
            FP_ICTL => shared.initial_fp_control,
            CCCSLOAD => shared.weights_address,
            COUNT_L => shared.cycle as u32,
            COUNT_U => (shared.cycle >> 32) as u32,
            _ => return Err(unmodelled_register(register)),
        })
    }
}
