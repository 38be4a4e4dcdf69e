//! The record's `detail`: where a run's slots went, by worker, label and line.

use std::collections::{BTreeMap, HashMap};

use schemars::JsonSchema;
use serde::Serialize;

use super::kernel::Trial;
use crate::family::asm::fault::Fault;
use crate::family::asm::formula::Formula;
use crate::family::asm::instructions::Instruction;
use crate::family::asm::instructions::effect::Effect;
use crate::family::asm::link::{Packet, Program};
use crate::family::asm::memory_map::Area;
use crate::family::asm::source::{Place, as_shown};
use crate::family::asm::state::PlacedBuffer;
use crate::family::asm::tile::{Count, Launch};
use crate::ipu::WORKERS;
use crate::report::Named;
use crate::words::counted;

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Profile {
    /// It is null if nothing ran.
    #[schemars(with = "Option<String>")]
    pub launch: Option<Launch>,
    pub supervisor_instructions: u64,
    /// What each worker issued.
    pub worker_slots: [u64; WORKERS],
    pub worker_stalls: [u64; WORKERS],
    /// It has the most slots with its stalls. The figures that follow are its own.
    pub busiest_worker: usize,
    pub latency_slots: u64,
    pub branch_slots: u64,
    /// The slots under each label, with their stalls.
    pub labels: Named<u64, String>,
    /// With `--explain`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<Vec<LineProfile>>,
    pub fault: Option<FaultReport>,
    pub formula: Option<Formula>,
    #[serde(skip)]
    pub supervisor_lines: Vec<LineProfile>,
    /// How many slots gave the main pipe work, and the aux pipe.
    #[serde(skip)]
    pub pipe_slots: [u64; 2],
    #[serde(skip)]
    pub areas: Vec<Area>,
    #[serde(skip)]
    pub has_its_state_in_the_source: bool,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct LineProfile {
    pub file: String,
    pub line: usize,
    /// With the stalls that it causes.
    pub slots: u64,
    #[serde(skip)]
    pub latency_slots: u64,
    #[serde(skip)]
    pub branch_slots: u64,
    #[serde(skip)]
    pub text: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct FaultReport {
    pub kind: &'static str,
    pub message: String,
    pub file: String,
    pub line: usize,
    /// It is null for the supervisor, and for a fault that is found before the run.
    pub worker: Option<usize>,
    #[serde(skip)]
    pub quotation: Vec<String>,
}

/// A packet that a thread ran.
struct Used<'a> {
    packet: &'a Packet,
    count: Count,
}

impl Used<'_> {
    fn latency_slots(&self) -> u64 {
        self.count.issues * (self.packet.slots - 1)
    }

    fn stalls(&self) -> u64 {
        self.latency_slots() + self.count.branch_stalls
    }

    fn slots(&self) -> u64 {
        self.count.issues + self.stalls()
    }
}

fn used<'a>(program: &'a Program, counts: &'a [Count]) -> impl Iterator<Item = Used<'a>> {
    program
        .packets
        .iter()
        .zip(counts)
        .filter(|(_, count)| count.issues > 0)
        .map(|(packet, &count)| Used { packet, count })
}

/// In the order of their addresses.
fn labels(program: &Program, counts: &[Count]) -> Vec<(String, u64)> {
    let mut labels = Vec::new();
    let mut places = HashMap::new();
    for used in used(program, counts) {
        let place = *places.entry(&used.packet.label).or_insert(labels.len());
        if place == labels.len() {
            labels.push((used.packet.label.to_string(), 0));
        }
        labels[place].1 += used.slots();
    }
    labels
}

fn lines(program: &Program, counts: &[Count]) -> Vec<LineProfile> {
    let texts: Vec<Vec<&str>> = program.files.0.iter().map(|file| file.text.lines().collect()).collect();
    let mut lines = BTreeMap::new();
    for used in used(program, counts) {
        let Place { file, line } = used.packet.origin.place;
        let profile = lines.entry((program.files.name(file), line)).or_insert_with(|| LineProfile {
            file: program.files.name(file),
            line,
            text: as_shown(texts[file].get(line - 1).unwrap_or(&"")),
            ..LineProfile::default()
        });
        profile.slots += used.slots();
        profile.latency_slots += used.latency_slots();
        profile.branch_slots += used.count.branch_stalls;
    }
    lines.into_values().collect()
}

/// Such as `4 bytes past the end of x`.
fn beside_a_buffer(address: u64, buffers: &[PlacedBuffer]) -> Option<String> {
    let distance = |buffer: &&PlacedBuffer| {
        buffer.extent.start.saturating_sub(address).max(address.saturating_sub(buffer.extent.end))
    };
    let PlacedBuffer { name, extent, .. } = buffers.iter().min_by_key(distance)?;
    Some(if address < extent.start {
        format!("{} before {name}", counted(extent.start - address, "byte"))
    } else if address < extent.end {
        format!("{} into {name}", counted(address - extent.start, "byte"))
    } else if address == extent.end {
        format!("just past the end of {name}")
    } else {
        format!("{} past the end of {name}", counted(address - extent.end, "byte"))
    })
}

impl FaultReport {
    fn new(fault: &Fault, Trial { program, layout, .. }: &Trial) -> Self {
        let nearest = fault.address.and_then(|address| beside_a_buffer(address.into(), &layout.buffers));
        let nearest = nearest.map_or(String::new(), |nearest| format!(" (it is {nearest})"));
        Self {
            kind: fault.kind.name(),
            message: format!("{}{nearest}; {}", fault.message, fault.kind.consequence()),
            file: program.files.name(fault.origin.place.file),
            line: fault.origin.place.line,
            worker: fault.worker,
            quotation: program.files.quotation(&fault.origin),
        }
    }
}

impl Profile {
    pub fn new(trial: &Trial, explain: bool) -> Self {
        let program = &*trial.program;
        let Some(run) = &trial.run else { return Self::default() };
        let sum =
            |counts: &[Count], figure: fn(&Used<'_>) -> u64| used(program, counts).map(|used| figure(&used)).sum();
        let worker_slots: [u64; WORKERS] = run.workers.each_ref().map(|counts| sum(counts, |used| used.count.issues));
        let worker_stalls: [u64; WORKERS] = run.workers.each_ref().map(|counts| sum(counts, |used| used.stalls()));
        let busiest_worker =
            (0..WORKERS).rev().max_by_key(|&worker| worker_slots[worker] + worker_stalls[worker]).unwrap_or(0);
        let busiest = &run.workers[busiest_worker];
        fn works(instruction: Option<&Instruction>) -> u64 {
            instruction.is_some_and(|instruction| !matches!(instruction.row.effect, Effect::Nothing)).into()
        }
        Self {
            launch: Some(run.launch),
            supervisor_instructions: sum(&run.supervisor, |used| used.count.issues),
            worker_slots,
            worker_stalls,
            busiest_worker,
            latency_slots: sum(busiest, |used| used.latency_slots()),
            branch_slots: sum(busiest, |used| used.count.branch_stalls),
            labels: Named(labels(program, busiest)),
            lines: explain.then(|| lines(program, busiest)),
            fault: run.fault.as_ref().map(|fault| FaultReport::new(fault, trial)),
            supervisor_lines: if explain { lines(program, &run.supervisor) } else { Vec::new() },
            pipe_slots: [
                sum(busiest, |used| used.count.issues * works(used.packet.main.as_ref())),
                sum(busiest, |used| used.count.issues * works(used.packet.aux.as_ref())),
            ],
            areas: if explain { trial.layout.areas(program) } else { Vec::new() },
            ..Self::default()
        }
    }

    /// The busiest worker's, with its stalls.
    pub fn slots(&self) -> u64 {
        self.worker_slots[self.busiest_worker] + self.worker_stalls[self.busiest_worker]
    }
}
