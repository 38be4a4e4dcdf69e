//! Places a state, its blocks and its buffers in memory.

use std::ops::Range;

use super::field_error;
use super::syntax::{Buffer, Field, Fill, Holds, Pointer, State};
use crate::error::Result;
use crate::family::asm::expression::{Expression, Failure, Number, Term};
use crate::family::asm::instructions::Registers;
use crate::family::asm::link::Program;
use crate::family::asm::memory_map::{Area, ELEMENT_BYTES, OVERREAD_BYTES};
use crate::ipu::ElementType;
use crate::words::{counted, quoted};

const WORD_BYTES: u64 = 4;
const STATE_ALIGNMENT: u64 = 16;
/// Of blocks, and of a buffer's rows.
const ALIGNMENT: u64 = 8;
/// Buffers that start at different multiples of this share no element.
const APART: u64 = 2 * ELEMENT_BYTES;
const PACKED: u64 = 16;
/// A count, a skew or an address above this is no mere matter of not fitting.
const MOST_COUNT: u64 = 1 << 40;

/// The sizes that a state may use.
#[derive(Debug, Clone, Copy)]
pub struct Sizes {
    pub n: u64,
    pub m: u64,
    pub k: u64,
}

impl Sizes {
    pub fn named(self, name: &str) -> Option<u64> {
        match name {
            "n" => Some(self.n),
            "m" => Some(self.m),
            "k" => Some(self.k),
            _ => None,
        }
    }
}

/// What the names in an expression stand for.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub sizes: Sizes,
    pub row: u64,
    /// Of an element, in a fill.
    pub index: Option<u64>,
    /// The buffers and blocks that have been placed.
    pub addresses: &'a [(String, u64)],
}

impl Scope<'_> {
    fn lookup(&self, name: &str) -> Option<u64> {
        match (name, self.index) {
            ("n" | "m" | "k", _) => self.sizes.named(name),
            ("r", _) => Some(self.row),
            ("i", Some(index)) => Some(index),
            _ => self.addresses.iter().find(|(known, _)| known == name).map(|&(_, address)| address),
        }
    }

    /// `field` is the text of the field that has the expression.
    pub fn value(&self, expression: &Expression, field: &str) -> Result<Number> {
        let leaf = |term: &Term| {
            let Term::Name(name) = term else { unreachable!("a state has no sections") };
            self.lookup(name)
                .map(|value| Number::Int(value.cast_signed()))
                .ok_or_else(|| Failure::Undefined(name.clone()))
        };
        expression.evaluate(leaf).map_err(|failure| field_error(field, failure))
    }

    fn count(&self, expression: &Expression, field: &str) -> Result<u64> {
        let value = self.value(expression, field)?.real().unwrap_or(f64::NAN);
        let is_a_count = value.fract() == 0.0 && (0.0..=MOST_COUNT as f64).contains(&value);
        if is_a_count {
            Ok(value as u64)
        } else {
            Err(field_error(field, format_args!("{value} must be a whole number from 0 to 2^40")))
        }
    }
}

/// Where the fields of a struct lie in it.
#[derive(Debug, Clone, Default)]
pub struct Struct {
    pub offsets: Vec<u64>,
    pub bytes: u64,
}

impl Field {
    pub fn bytes(&self) -> u64 {
        match self.holds {
            Holds::Value(element, _) => element.bytes(),
            Holds::Buffer(_, pointer) | Holds::Block(_, pointer) => match pointer {
                Pointer::None => 0,
                Pointer::Scaled32 | Pointer::Scaled64 | Pointer::Scaled128 => 2,
                Pointer::Plain | Pointer::ShortSpan => WORD_BYTES,
                Pointer::Span => 2 * WORD_BYTES,
            },
        }
    }

    /// Where it goes in place of the state, if it is named after a register.
    pub fn register(&self) -> Option<u8> {
        Registers::writable_named(self.name.as_deref()?)
    }
}

impl Struct {
    fn of(sizes: impl Iterator<Item = u64>) -> Self {
        let mut laid = Self::default();
        let mut largest_alignment = 1;
        for bytes in sizes {
            let alignment = bytes.clamp(1, WORD_BYTES);
            largest_alignment = largest_alignment.max(alignment);
            let offset = laid.bytes.next_multiple_of(alignment);
            laid.offsets.push(offset);
            laid.bytes = offset + bytes;
        }
        laid.bytes = laid.bytes.next_multiple_of(largest_alignment);
        laid
    }
}

#[derive(Debug, Clone)]
pub struct PlacedBlock {
    pub address: u64,
    pub count: u64,
    pub members: Struct,
}

#[derive(Debug, Clone, Copy)]
pub struct Row {
    pub address: u64,
    pub elems: u64,
    skew: u64,
}

#[derive(Debug, Clone)]
pub struct PlacedBuffer {
    pub name: String,
    pub element: ElementType,
    pub rows: Vec<Row>,
    /// From its first address to the end of its last row.
    pub extent: Range<u64>,
}

impl PlacedBuffer {
    pub fn elems(&self) -> u64 {
        self.rows.iter().map(|row| row.elems).sum()
    }

    pub fn row_ranges(&self) -> impl Iterator<Item = Range<u64>> {
        self.rows.iter().map(|row| row.address..row.address + row.elems * self.element.bytes())
    }

    /// Several rows of one length are a matrix.
    pub fn shape(&self) -> Vec<u64> {
        match self.rows[..] {
            [first, _, ..] if self.rows.iter().all(|row| row.elems == first.elems) => {
                vec![self.rows.len() as u64, first.elems]
            }
            _ => vec![self.elems()],
        }
    }

    fn place(&mut self, start: u64) {
        let mut free = start;
        let mut end = start;
        for row in &mut self.rows {
            row.address = free + row.skew;
            end = row.address + row.elems * self.element.bytes();
            free = end.next_multiple_of(ALIGNMENT);
        }
        self.extent = self.rows.first().map_or(start, |row| row.address)..end;
    }
}

pub struct Layout {
    pub sizes: Sizes,
    pub address: u64,
    pub members: Struct,
    pub blocks: Vec<PlacedBlock>,
    pub buffers: Vec<PlacedBuffer>,
    /// Of the state, the blocks and the buffers' elements.
    pub bytes: u64,
    /// Whether the buffers had to share elements.
    pub is_packed: bool,
    /// If not, the buffers have no places.
    pub fits: bool,
    /// The first address of each buffer and block that has a name.
    pub addresses: Vec<(String, u64)>,
}

impl Layout {
    /// `file_elems` has the size of each input that is given.
    pub fn new(state: &State, sizes: Sizes, file_elems: [Option<u64>; 3], program: &Program) -> Result<Self> {
        let members =
            Struct::of(state.fields.iter().map(|field| if field.register().is_some() { 0 } else { field.bytes() }));
        let mut layout = Self {
            sizes,
            address: program.end().next_multiple_of(STATE_ALIGNMENT),
            bytes: members.bytes.next_multiple_of(WORD_BYTES),
            members,
            blocks: Vec::new(),
            buffers: Vec::new(),
            is_packed: false,
            fits: program.fits,
            addresses: Vec::new(),
        };
        let mut free = layout.address + layout.members.bytes;
        for block in &state.blocks {
            let count = layout.scope(0).count(&block.count, &block.text)?;
            let members = Struct::of(block.fields.iter().map(Field::bytes));
            let address = free.next_multiple_of(ALIGNMENT);
            free = address + count * members.bytes;
            layout.bytes += count * members.bytes;
            layout.blocks.push(PlacedBlock { address, count, members });
        }
        let rows_of = |buffer: &Buffer| buffer.block.map_or(1, |block| layout.blocks[block].count);
        let rows: Vec<u64> = state.buffers.iter().map(rows_of).collect();
        let structs = layout.blocks.iter().map(|block| block.count);
        layout.fits &=
            free <= program.map.end && rows.iter().copied().chain(structs).sum::<u64>() <= program.map.bytes();
        for (buffer, rows) in state.buffers.iter().zip(rows) {
            layout.add_buffer(buffer, rows, file_elems)?;
        }
        layout.fits &= layout.bytes <= program.map.bytes();
        if layout.fits {
            layout.place_buffers(state, free, program)?;
        }
        Ok(layout)
    }

    pub(super) fn scope(&self, row: u64) -> Scope<'_> {
        Scope { sizes: self.sizes, row, index: None, addresses: &self.addresses }
    }

    fn add_buffer(&mut self, buffer: &Buffer, rows: u64, file_elems: [Option<u64>; 3]) -> Result<()> {
        let in_the_file = if let Fill::File(file) = buffer.fill { file_elems[file] } else { None };
        let row_at = |row| {
            let scope = self.scope(row);
            let elems = match (&buffer.count, in_the_file) {
                (Some(count), _) => scope.count(count, &buffer.text)?,
                (None, Some(elems)) => elems / rows,
                (None, None) => {
                    return Err(field_error(&buffer.text, "the count can be left out only with an input file"));
                }
            };
            let skew = buffer.skew.as_ref().map_or(Ok(0), |skew| scope.count(skew, &buffer.text))?;
            Ok(Row { address: 0, elems, skew })
        };
        // Where there are too many rows to list, the first stands for them all.
        let listed = if self.fits { rows } else { rows.min(1) };
        let listed_rows = (0..listed).map(row_at).collect::<Result<_>>()?;
        let placed =
            PlacedBuffer { name: buffer.name.clone(), element: buffer.element, rows: listed_rows, extent: 0..0 };
        let elems = placed.elems().saturating_mul(rows / listed.max(1));
        if let Some(found) = in_the_file.filter(|&found| found != elems) {
            let problem = format!("the buffer has {}, and its file has {found}", counted(elems, "element"));
            return Err(field_error(&buffer.text, problem));
        }
        self.bytes = self.bytes.saturating_add(elems.saturating_mul(buffer.element.bytes()));
        self.buffers.push(placed);
        Ok(())
    }

    /// It returns whether they fit before `end`.
    fn place_in_turn(&mut self, state: &State, mut start: u64, alignment: u64, end: u64) -> bool {
        let mut floating = self.buffers.iter_mut().zip(&state.buffers).filter(|(_, buffer)| buffer.at.is_none());
        floating.all(|(placed, _)| {
            placed.place(start);
            let needed = placed.extent.end.next_multiple_of(ALIGNMENT) + OVERREAD_BYTES;
            start = needed.next_multiple_of(alignment);
            needed <= end
        })
    }

    fn place_buffers(&mut self, state: &State, free: u64, program: &Program) -> Result<()> {
        let map = program.map;
        if !self.place_in_turn(state, free.max(map.interleaved).next_multiple_of(APART), APART, map.end) {
            self.fits = self.place_in_turn(state, free.next_multiple_of(ELEMENT_BYTES), PACKED, map.end);
            self.is_packed = self.fits;
        }
        if !self.fits {
            return Ok(());
        }
        let blocks = state
            .blocks
            .iter()
            .zip(&self.blocks)
            .filter_map(|(block, placed)| Some((block.name.clone()?, placed.address)));
        let floating = self.buffers.iter().zip(&state.buffers).filter(|(_, buffer)| buffer.at.is_none());
        self.addresses = blocks.chain(floating.map(|(placed, _)| (placed.name.clone(), placed.extent.start))).collect();

        let mut pinned = Vec::new();
        for (index, buffer) in state.buffers.iter().enumerate() {
            let Some(at) = &buffer.at else { continue };
            let start = self.scope(0).count(at, &buffer.text)?;
            let others = self.areas(program);
            self.buffers[index].place(start);
            let Range { start, end } = self.buffers[index].extent;
            let overlaps = |area: &&Area| start.max(area.addresses.start) < end.min(area.addresses.end);
            if start < map.base || end > map.end {
                let problem = format!("the buffer at {start:#x} is not within {:#x} to {:#x}", map.base, map.end);
                return Err(field_error(&buffer.text, problem));
            } else if let Some(area) = others.iter().find(overlaps) {
                return Err(field_error(
                    &buffer.text,
                    format_args!("the buffer at {start:#x} overlaps {}", quoted(&area.name)),
                ));
            }
            pinned.push((buffer.name.clone(), start));
        }
        self.addresses.extend(pinned);
        Ok(())
    }

    /// The state and the blocks.
    pub fn struct_ranges(&self) -> impl Iterator<Item = Range<u64>> {
        let blocks = self.blocks.iter().map(|block| block.address..block.address + block.count * block.members.bytes);
        std::iter::once(self.address..self.address + self.members.bytes).chain(blocks)
    }

    /// All that is in memory, by address.
    pub fn areas(&self, program: &Program) -> Vec<Area> {
        let named = |name: &str, addresses| Area { name: name.into(), addresses };
        let structs = self
            .struct_ranges()
            .enumerate()
            .map(|(index, range)| named(if index == 0 { "state" } else { "block" }, range));
        let buffers = self.buffers.iter().map(|buffer| named(&buffer.name, buffer.extent.clone()));
        let mut areas = [&program.code[..], &[named("stacks", program.stacks.clone())], &program.data].concat();
        areas.extend(structs.chain(buffers));
        areas.sort_by_key(|area| area.addresses.start);
        areas
    }
}
