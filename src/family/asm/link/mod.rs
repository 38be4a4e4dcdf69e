//! Keeps the sections that an entry reaches, places them, and decodes their instructions.

mod checks;
mod entry;
mod packets;

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use entry::Entry;
use packets::Decoder;
pub use packets::Packet;

use super::assembler::object::{Object, Resolver, Section, look_up};
use super::expression::{Number, Term};
use super::fault::Fault;
use super::instructions::{BUNDLE_BYTES, INSTRUCTION_BYTES};
use super::memory_map::{Area, ELEMENT_BYTES, MemoryMap, OVERREAD_BYTES};
use super::source::{Files, Origin};
use crate::error::Result;

/// A kernel that is ready to run, whatever its state.
pub struct Program {
    pub files: Files,
    pub map: MemoryMap,
    pub entry_label: Rc<str>,
    pub entry_origin: Origin,
    pub entry_address: u32,
    pub starts_as_the_supervisor: bool,
    pub code: Vec<Area>,
    pub stacks: Range<u64>,
    pub data: Vec<Area>,
    /// Whether the code fits region 0, and the data the tile. If not, there are no packets.
    pub fits: bool,
    /// In the order of their addresses.
    pub packets: Vec<Packet>,
    /// For each word of the code, the index of the packet that starts there.
    packet_starts: Vec<Option<u32>>,
    /// The bytes that the sources put in memory, by their addresses.
    pub constants: Vec<(u64, Vec<u8>)>,
    pub fault: Option<Fault>,
}

/// The indices of an object and of one of its sections.
type SectionId = (usize, usize);

fn bytes_of(areas: &[Area]) -> u64 {
    areas.iter().map(|area| area.addresses.end - area.addresses.start).sum()
}

impl Program {
    pub fn code_bytes(&self) -> u64 {
        bytes_of(&self.code)
    }

    pub fn data_bytes(&self) -> u64 {
        bytes_of(&self.data)
    }

    /// Where the state may start.
    pub fn end(&self) -> u64 {
        self.data.last().map_or(self.stacks.end, |area| area.addresses.end)
    }

    #[inline]
    pub fn packet_at(&self, address: u32) -> Option<usize> {
        let offset = address.wrapping_sub(self.map.base as u32);
        let start = self.packet_starts.get((offset / INSTRUCTION_BYTES) as usize).copied().flatten()?;
        offset.is_multiple_of(INSTRUCTION_BYTES).then_some(start as usize)
    }
}

/// In the order in which the sources name them.
fn live_sections(objects: &[Object], entry: SectionId) -> Vec<SectionId> {
    let mut live = HashSet::new();
    let mut followed_aliases = HashSet::new();
    let start = Term::Number(Number::Offset { section: entry.1, offset: 0 });
    let mut pending = vec![(entry.0, &start)];
    while let Some((object, term)) = pending.pop() {
        match *term {
            Term::Number(Number::Offset { section, .. }) if live.insert((object, section)) => {
                let expressions =
                    objects[object].sections[section].items.iter().flat_map(|item| item.content.expressions());
                pending.extend(expressions.flat_map(|expression| &expression.terms).map(|term| (object, term)));
            }
            Term::Alias(alias) if followed_aliases.insert((object, alias)) => {
                pending.extend(objects[object].aliases[alias].terms.iter().map(|term| (object, term)));
            }
            Term::Name(ref name) => pending.extend(look_up(objects, object, name)),
            _ => {}
        }
    }
    let mut live: Vec<SectionId> = live.into_iter().collect();
    live.sort_unstable();
    live
}

/// The first object is the one that has the entry. `entry` is what the user calls it.
pub fn link(objects: &[Object], files: Files, entry: Option<&str>, map: MemoryMap) -> Result<Program> {
    let entry = Entry::find(&objects[0], &files, entry)?;
    let section_of = |(object, section): SectionId| -> &Section { &objects[object].sections[section] };
    let (code, data): (Vec<SectionId>, Vec<SectionId>) =
        live_sections(objects, (0, entry.section)).into_iter().partition(|&id| section_of(id).is_code);

    let mut addresses: Vec<Vec<u64>> = objects.iter().map(|object| vec![0; object.sections.len()]).collect();
    let mut place = |sections: &[SectionId], mut free: u64| -> Vec<Area> {
        let placed = |&id: &SectionId| {
            let section = section_of(id);
            let start = free.next_multiple_of(section.alignment.max(BUNDLE_BYTES.into()));
            addresses[id.0][id.1] = start;
            free = start + section.bytes;
            Area { name: section.name.to_string(), addresses: start..free }
        };
        sections.iter().map(placed).collect()
    };
    let code_areas = place(&code, map.base);
    let code_end = code_areas.last().map_or(map.base, |area| area.addresses.end);
    let stacks = (code_end + OVERREAD_BYTES).next_multiple_of(ELEMENT_BYTES);
    let data_areas = place(&data, stacks + ELEMENT_BYTES);

    let mut program = Program {
        map,
        entry_address: (addresses[0][entry.section] + entry.offset) as u32,
        starts_as_the_supervisor: entry.is_for_the_supervisor,
        entry_label: entry.label,
        entry_origin: entry.origin,
        fits: code_end <= map.interleaved && data_areas.last().is_none_or(|area| area.addresses.end <= map.end),
        code: code_areas,
        stacks: stacks..stacks + ELEMENT_BYTES,
        data: data_areas,
        packets: Vec::new(),
        packet_starts: Vec::new(),
        constants: Vec::new(),
        fault: None,
        files,
    };
    if !program.fits {
        return Ok(program);
    }
    let mut resolver = Resolver::new(objects, Some(&addresses));
    for &(object, index) in code.iter().chain(&data) {
        let section = section_of((object, index));
        let decoder = Decoder { resolver: &mut resolver, object, start: addresses[object][index] };
        let (packets, constants) =
            decoder.decode(section).map_err(|mistake| program.files.error(&mistake.origin, mistake.message))?;
        program.fault = program.fault.or_else(|| checks::first_fault(&packets, section.alignment));
        program.packets.extend(packets);
        program.constants.extend(constants);
    }
    let word_of = |address: u64| ((address - map.base) / u64::from(INSTRUCTION_BYTES)) as usize;
    program.packet_starts = vec![None; word_of(code_end)];
    for (index, packet) in
        (0..).zip(&program.packets).filter(|(_, packet)| packet.address.is_multiple_of(INSTRUCTION_BYTES))
    {
        program.packet_starts[word_of(packet.address.into())] = Some(index);
    }
    Ok(program)
}
