//! One tile: six workers and their supervisor, which take turns a cycle at a time.

mod accesses;
mod memory;
mod schedule;
mod thread;

pub use memory::Memory;
use schedule::Tile;

use super::fault::{Fault, FaultKind};
use super::link::Program;
use super::state::{Contents, Layout};
use crate::error::Result;
use crate::family::random::kernel::Seed;
use crate::ipu::WORKERS;
use crate::named::named_enum;

named_enum! {
    /// Who starts at the entry.
    pub enum Launch {
        Auto = "auto",
        One = "one",
        All = "all",
        Supervisor = "supervisor",
    }
}

/// All that a run needs besides the program and its state.
#[derive(Debug, Clone, Copy)]
pub struct Conditions {
    pub launch: Launch,
    pub seed: Seed,
    pub fp_control: u32,
    pub most_repeats: u64,
    pub slot_limit: u64,
}

/// What one thread did with one packet.
#[derive(Debug, Clone, Copy, Default)]
pub struct Count {
    pub issues: u64,
    pub branch_stalls: u64,
}

pub struct Run {
    /// It is never `Auto`.
    pub launch: Launch,
    /// `None` after a fault.
    pub cycles: Option<u64>,
    pub fault: Option<Fault>,
    /// For each worker, a count for each of the program's packets.
    pub workers: [Vec<Count>; WORKERS],
    pub supervisor: Vec<Count>,
    pub has_read_fp_status: bool,
    pub memory: Memory,
}

/// Why a thread cannot go on.
enum Stop {
    Fault(Box<(FaultKind, String, Option<u32>)>),
    /// The run cannot say what a tile would do.
    Unmodelled(String),
    /// A worker that runs alone has read its number, so it was written to run beside the others.
    SharesItsWork,
}

impl Stop {
    #[cold]
    fn fault_at(kind: FaultKind, message: String, address: Option<u32>) -> Self {
        Self::Fault(Box::new((kind, message, address)))
    }

    fn fault(kind: FaultKind, message: String) -> Self {
        Self::fault_at(kind, message, None)
    }
}

fn loaded_memory(program: &Program, layout: &Layout, contents: &Contents) -> Memory {
    let mut memory = Memory::new(program.map);
    for (address, bytes) in program.constants.iter().chain(&contents.memory) {
        memory.fill(*address, bytes);
    }
    let data = program.data.iter().map(|area| area.addresses.clone());
    let rows = layout.buffers.iter().flat_map(|buffer| buffer.row_ranges());
    for addresses in data.chain([program.stacks.clone()]).chain(layout.struct_ranges()).chain(rows) {
        memory.own(addresses);
    }
    memory
}

/// The layout must fit.
pub fn run(program: &Program, layout: &Layout, contents: &Contents, conditions: Conditions) -> Result<Run> {
    let launch = match conditions.launch {
        Launch::Auto if program.starts_as_the_supervisor => Launch::Supervisor,
        Launch::Auto => Launch::One,
        given => given,
    };
    let watches_for_sharing = conditions.launch == Launch::Auto && launch == Launch::One;
    let mut tile = Tile::new(program, loaded_memory(program, layout, contents), conditions, watches_for_sharing);
    let ended = match &program.fault {
        Some(fault) => return Ok(tile.into_run(launch, Err(fault.clone()))),
        None => tile.launch(launch, layout.address as u32, &contents.registers),
    };
    let (worker, origin) = tile.whereabouts();
    match ended {
        Ok(cycles) => Ok(tile.into_run(launch, Ok(cycles))),
        Err(Stop::Fault(fault)) => {
            let (kind, message, address) = *fault;
            Ok(tile.into_run(launch, Err(Fault { kind, message, address, origin: origin.clone(), worker })))
        }
        Err(Stop::Unmodelled(message)) => Err(program.files.error(origin, message)),
        Err(Stop::SharesItsWork) => {
            drop(tile);
            run(program, layout, contents, Conditions { launch: Launch::All, ..conditions })
        }
    }
}
