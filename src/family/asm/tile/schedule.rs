//! Who issues in each cycle. A *round* is six cycles, of which each worker has one.
//!
//! The workers' timing is the manual's. The supervisor's is assumed, from comments in PopLibs.

use super::memory::Memory;
use super::thread::{Next, Shared, Thread};
use super::{Conditions, Count, Launch, Run, Stop};
use crate::family::asm::fault::{Fault, FaultKind};
use crate::family::asm::instructions::Registers;
use crate::family::asm::instructions::effect::Effect;
use crate::family::asm::instructions::float_unit::FP_CONTROL_BITS;
use crate::family::asm::link::{Packet, Program};
use crate::family::asm::memory_map::{RETURN_ADDRESS, STACK_OVERFLOW_ADDRESS, SUPERVISOR_STACK_BYTES, worker_stack};
use crate::family::asm::source::Origin;
use crate::family::random::kernel::Generator;
use crate::ipu::WORKERS;
use crate::words::grouped;

const ROUND_CYCLES: u64 = WORKERS as u64;
/// The supervisor waits so long for a register, and after a jump.
const PIPELINE_CYCLES: u64 = 6;
/// The index of the supervisor among the contexts.
const SUPERVISOR: usize = WORKERS;

struct Context {
    thread: Thread,
    /// The index of the packet that it issues next, while it runs.
    packet: Option<usize>,
    started_at_the_entry: bool,
    /// A worker takes its cycles from this round on.
    first_round: u64,
    /// The round after its last slot so far, stalls included.
    next_round: u64,
    counts: Vec<Count>,
}

impl Context {
    fn is_busy(&self, round: u64) -> bool {
        self.packet.is_some() || round < self.next_round
    }
}

pub struct Tile<'a> {
    program: &'a Program,
    shared: Shared,
    contexts: [Context; WORKERS + 1],
    issued: u64,
    slot_limit: u64,
    /// The context that issued last, and its packet.
    latest: (usize, Option<usize>),
}

impl<'a> Tile<'a> {
    pub fn new(program: &'a Program, memory: Memory, conditions: Conditions, watches_for_sharing: bool) -> Self {
        let generators = conditions.seed.workers(0);
        let context = |index: usize| Context {
            thread: Thread::new(
                (index < WORKERS).then_some(index),
                generators.get(index).copied().unwrap_or(Generator::default()),
            ),
            packet: None,
            started_at_the_entry: false,
            first_round: 0,
            next_round: 0,
            counts: vec![Count::default(); program.packets.len()],
        };
        let shared = Shared {
            memory,
            cycle: 0,
            most_repeats: conditions.most_repeats,
            initial_fp_control: conditions.fp_control & FP_CONTROL_BITS,
            weights_address: 0,
            has_read_fp_status: false,
            watches_for_sharing,
        };
        Self {
            program,
            shared,
            contexts: std::array::from_fn(context),
            issued: 0,
            slot_limit: conditions.slot_limit,
            latest: (0, None),
        }
    }

    /// The worker that issued last, if it was one, and where.
    pub fn whereabouts(&self) -> (Option<usize>, &'a Origin) {
        let (context, packet) = self.latest;
        let origin = packet.map_or(&self.program.entry_origin, |packet| &self.program.packets[packet].origin);
        (self.contexts[context].thread.worker, origin)
    }

    pub fn into_run(self, launch: Launch, cycles: Result<u64, Fault>) -> Run {
        let [workers @ .., supervisor] = self.contexts.map(|context| context.counts);
        Run {
            launch,
            cycles: cycles.as_ref().ok().copied(),
            fault: cycles.err(),
            workers,
            supervisor,
            has_read_fp_status: self.shared.has_read_fp_status,
            memory: self.shared.memory,
        }
    }

    /// It returns the cycles. `arguments` are the registers of whoever starts at the entry.
    pub fn launch(&mut self, launch: Launch, state: u32, arguments: &[(u8, u32)]) -> Result<u64, Stop> {
        let starters = match launch {
            Launch::Supervisor => SUPERVISOR..SUPERVISOR + 1,
            Launch::All => 0..WORKERS,
            Launch::One | Launch::Auto => 0..1,
        };
        let stacks = self.program.stacks.start as u32;
        self.latest.0 = starters.start;
        for index in starters.clone() {
            let stack = if index == SUPERVISOR { stacks + SUPERVISOR_STACK_BYTES } else { worker_stack(stacks, index) };
            if index == SUPERVISOR {
                self.contexts[index].packet = Some(self.packet_at(self.program.entry_address)?);
                self.contexts[index].thread.registers.set(Registers::FIRST_ARGUMENT, state);
            } else {
                self.start_worker(index, self.program.entry_address, state, 0)?;
            }
            let context = &mut self.contexts[index];
            context.started_at_the_entry = true;
            for &(register, value) in
                [(Registers::LINK, RETURN_ADDRESS), (Registers::STACK_POINTER, stack)].iter().chain(arguments)
            {
                context.thread.registers.set(register, value);
            }
        }
        if launch == Launch::Supervisor { self.supervise() } else { self.finish_workers(starters.end, 0) }
    }

    #[inline]
    fn packet_at(&self, address: u32) -> Result<usize, Stop> {
        self.program.packet_at(address).ok_or_else(|| match address {
            STACK_OVERFLOW_ADDRESS => Stop::fault(FaultKind::StackOverflow, "it jumps to _stackoverflow".into()),
            _ => Stop::fault(FaultKind::BadJump, format!("it goes on to {address:#x}, where no instruction starts")),
        })
    }

    fn start_worker(&mut self, worker: usize, entry: u32, state: u32, round: u64) -> Result<(), Stop> {
        if !state.is_multiple_of(4) {
            let message = format!("the state of worker {worker} is at {state:#x}, which is no multiple of 4");
            return Err(Stop::fault_at(FaultKind::Misaligned, message, Some(state)));
        }
        let packet = self.packet_at(entry)?;
        let context = &mut self.contexts[worker];
        context.packet = Some(packet);
        context.first_round = round;
        context.next_round = round;
        context.thread.float_unit.control = self.shared.initial_fp_control;
        context.thread.registers.set(Registers::WORKER_BASE, worker_stack(self.program.stacks.start as u32, worker));
        context.thread.registers.set(Registers::VERTEX_BASE, state);
        Ok(())
    }

    /// Issues a context's next packet, and moves it on.
    #[inline(always)]
    fn step(&mut self, index: usize, packet_index: usize, cycle: u64) -> Result<Next, Stop> {
        let packet = &self.program.packets[packet_index];
        self.latest = (index, Some(packet_index));
        self.shared.cycle = cycle;
        self.issued += 1;
        let context = &mut self.contexts[index];
        context.counts[packet_index].issues += 1;
        let next = context.thread.issue(packet, &mut self.shared)?;
        let target = match next {
            Next::Jump(RETURN_ADDRESS) if context.started_at_the_entry => None,
            Next::Exit => None,
            Next::At(address) | Next::Jump(address) => Some(self.packet_at(address)?),
            Next::Run { .. } | Next::RunAll { .. } | Next::Sync => Some(self.packet_at(packet.end())?),
        };
        let stalls = matches!(next, Next::Jump(_))
            && target.is_some_and(|target| self.program.packets[target].is_a_crooked_bundle());
        let context = &mut self.contexts[index];
        context.packet = target;
        context.counts[packet_index].branch_stalls += u64::from(stalls);
        context.next_round += packet.slots + u64::from(stalls);
        if self.issued > self.slot_limit {
            return Err(Stop::fault(
                FaultKind::SlotLimit,
                format!("it is still running after {} slots", grouped(self.slot_limit)),
            ));
        }
        Ok(next)
    }

    #[inline(never)]
    fn give_slot(&mut self, worker: usize, round: u64) -> Result<(), Stop> {
        match self.contexts[worker] {
            Context { packet: Some(packet), next_round, .. } if next_round == round => {
                self.step(worker, packet, round * ROUND_CYCLES + worker as u64).map(drop)
            }
            _ => Ok(()),
        }
    }

    /// Runs the first so many workers from a round on, and returns the time at which none is busy.
    fn finish_workers(&mut self, workers: usize, mut round: u64) -> Result<u64, Stop> {
        while self.contexts[..workers].iter().any(|worker| worker.packet.is_some()) {
            (0..workers).try_for_each(|worker| self.give_slot(worker, round))?;
            round += 1;
        }
        Ok(ROUND_CYCLES * self.contexts[..workers].iter().map(|worker| worker.next_round).max().unwrap_or(0))
    }

    fn supervise(&mut self) -> Result<u64, Stop> {
        let mut waits = Waits::default();
        let mut cycle = 0;
        // It goes on to the end of the round in which the supervisor ends.
        while self.contexts[SUPERVISOR].packet.is_some() || cycle % ROUND_CYCLES != 0 {
            let round = cycle / ROUND_CYCLES;
            let worker = (cycle % ROUND_CYCLES) as usize;
            let is_taken = self.contexts[worker].is_busy(round) && round >= self.contexts[worker].first_round;
            if is_taken {
                self.give_slot(worker, round)?;
            } else if let Some(packet) = self.contexts[SUPERVISOR].packet {
                self.offer_cycle(packet, cycle, &mut waits)?;
            }
            cycle += 1;
        }
        Ok(self.finish_workers(WORKERS, cycle / ROUND_CYCLES)?.max(waits.earliest))
    }

    /// The supervisor issues its next instruction in this cycle, if it can.
    fn offer_cycle(&mut self, packet_index: usize, cycle: u64, waits: &mut Waits) -> Result<(), Stop> {
        if cycle < waits.earliest {
            return Ok(());
        }
        let packet = &self.program.packets[packet_index];
        let round = cycle / ROUND_CYCLES;
        let workers = &self.contexts[..WORKERS];
        let free_worker = workers.iter().position(|worker| !worker.is_busy(round));
        let are_all_free = workers.iter().all(|worker| !worker.is_busy(round));
        let needs_a_worker = packet.main.as_ref().is_some_and(|main| matches!(main.row.effect, Effect::Run));
        if (waits.follows_a_sync && !are_all_free) || (needs_a_worker && free_worker.is_none()) {
            return Ok(());
        }
        let next = self.step(SUPERVISOR, packet_index, cycle)?;
        let following = self.contexts[SUPERVISOR].packet.map(|following| &self.program.packets[following]);
        waits.after(packet, next, cycle, following);
        match (next, free_worker) {
            (Next::Run { entry, offset }, Some(worker)) => {
                self.start_worker(worker, entry, offset.wrapping_add(self.program.map.base as u32), round + 1)
            }
            (Next::RunAll { entry, state, stride }, _) if are_all_free => (0..WORKERS).try_for_each(|worker| {
                self.start_worker(worker, entry, state.wrapping_add(worker as u32 * stride), round + 1)
            }),
            (Next::RunAll { .. }, _) => {
                Err(Stop::fault(FaultKind::WorkersBusy, "runall finds a worker still busy".into()))
            }
            _ => Ok(()),
        }
    }
}

/// What holds the supervisor up.
#[derive(Default)]
struct Waits {
    /// For its next instruction, or for its end.
    earliest: u64,
    /// The cycle from which each register can be read.
    ready: [u64; Registers::COUNT],
    follows_a_sync: bool,
}

fn indices_in(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

impl Waits {
    fn after(&mut self, issued: &Packet, next: Next, cycle: u64, following: Option<&Packet>) {
        for register in issued.instructions().flat_map(|instruction| indices_in(Registers::kept(instruction.writes))) {
            self.ready[register] = cycle + PIPELINE_CYCLES;
        }
        let read =
            following.into_iter().flat_map(Packet::instructions).flat_map(|instruction| indices_in(instruction.reads));
        let free = cycle + if matches!(next, Next::Jump(_)) { PIPELINE_CYCLES } else { 1 };
        self.earliest = read.map(|register| self.ready[register]).fold(free, u64::max);
        self.follows_a_sync = matches!(next, Next::Sync);
    }
}
