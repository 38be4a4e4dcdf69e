//! The bytes of a state, its blocks and its buffers.

use half::f16;

use super::field_error;
use super::layout::{Layout, PlacedBuffer, Scope, Struct};
use super::syntax::{Field, Fill, Holds, Pointer, State};
use crate::error::Result;
use crate::family::asm::expression::Number;
use crate::family::asm::memory_map::MemoryMap;
use crate::family::random::kernel::{Distribution, Seed, Stream};
use crate::ipu::ElementType;
use crate::kernel::SimdLevel;
use crate::number::{self, Scalar};
use crate::source::collected;

const SHORT_SPAN_ADDRESS_BITS: u64 = 20;
const MOST_IN_A_SHORT_SPAN: u64 = 2047;
/// An integer buffer counts up to this, and then starts again.
const USUAL_PERIOD: u64 = 100;

/// What the buffers are filled from.
#[derive(Clone, Copy)]
pub struct Data<'a> {
    pub seed: Seed,
    pub level: SimdLevel,
    /// Of each input file that is given.
    pub file_elems: [Option<u64>; 3],
    /// It gives the elements of one of the input files in a type.
    pub read_file: &'a dyn Fn(usize, ElementType) -> Result<Vec<u8>>,
}

#[derive(Default)]
pub struct Contents {
    /// Runs of bytes, by their addresses.
    pub memory: Vec<(u64, Vec<u8>)>,
    /// The registers of whoever starts at the entry, by their indices.
    pub registers: Vec<(u8, u32)>,
}

/// The bits of a value in a type. An integer may have a sign or not, whatever the type.
fn bits_of(element: ElementType, value: Number, field: &str) -> Result<u64> {
    let real = value.real().unwrap_or(f64::NAN);
    if element.is_floating() || element == ElementType::Bool {
        let mut bytes = [0; 8];
        element.dtype().store_nearest(Scalar::Real(real), &mut bytes[..element.bytes() as usize]);
        return Ok(u64::from_le_bytes(bytes));
    }
    let values = (1u64 << (8 * element.bytes())) as f64;
    if real.fract() != 0.0 || !(-values / 2.0..values).contains(&real) {
        return Err(field_error(field, format_args!("{real} is not an integer that fits the type {element}")));
    }
    Ok((real as i64).cast_unsigned())
}

fn pointer_bits(pointer: Pointer, address: u64, count: u64, map: MemoryMap) -> Option<u64> {
    let scaled = |offset: u64, unit: u64| {
        Some(offset / unit).filter(|&units| offset.is_multiple_of(unit) && units <= u16::MAX.into())
    };
    match pointer {
        Pointer::None | Pointer::Plain => Some(address),
        Pointer::Span => Some(count << 32 | address),
        Pointer::ShortSpan => (count <= MOST_IN_A_SHORT_SPAN).then_some(count << SHORT_SPAN_ADDRESS_BITS | address),
        Pointer::Scaled32 => scaled(address - map.base, 4),
        Pointer::Scaled64 => scaled(address, 8),
        Pointer::Scaled128 => scaled(address, 16),
    }
}

fn normal_values<T: number::Number>(buffer: &PlacedBuffer, seed: Seed, level: SimdLevel) -> Result<Vec<u8>> {
    let standard = Distribution::Normal { mean: 0.0, std_dev: 1.0 };
    let stream = Stream::<T>::new(level, standard, buffer.element, seed, buffer.elems(), 1);
    Ok(bytemuck::cast_slice(&collected(&stream, T::zeroed())?).into())
}

struct Filler<'a> {
    state: &'a State,
    layout: &'a Layout,
    map: MemoryMap,
    contents: Contents,
}

impl Filler<'_> {
    fn field_bits(&self, field: &Field, row: u64) -> Result<u64> {
        let (pointer, address, count) = match field.holds {
            Holds::Value(element, ref value) => {
                return bits_of(element, self.layout.scope(row).value(value, &field.text)?, &field.text);
            }
            Holds::Buffer(buffer, pointer) => {
                let row = self.layout.buffers[buffer].rows[row as usize];
                (pointer, row.address, row.elems)
            }
            Holds::Block(block, pointer) => {
                (pointer, self.layout.blocks[block].address, self.layout.blocks[block].count)
            }
        };
        pointer_bits(pointer, address, count, self.map).ok_or_else(|| {
            field_error(
                &field.text,
                format_args!("@{pointer} cannot hold the address {address:#x} with a count of {count}"),
            )
        })
    }

    fn add_struct(&mut self, fields: &[Field], members: &Struct, address: u64, row: Option<u64>) -> Result<()> {
        for (field, offset) in fields.iter().zip(&members.offsets).filter(|(field, _)| field.bytes() > 0) {
            let bits = self.field_bits(field, row.unwrap_or(0))?;
            let bytes = &bits.to_le_bytes()[..field.bytes() as usize];
            match field.register().filter(|_| row.is_none()) {
                Some(_) if bytes.len() > size_of::<u32>() => {
                    return Err(field_error(&field.text, "a span does not fit a register"));
                }
                Some(register) => self.contents.registers.push((register, bits as u32)),
                None => self.contents.memory.push((address + offset, bytes.into())),
            }
        }
        Ok(())
    }

    /// The elements of all its rows, end to end.
    fn elements(&self, index: usize, data: Data<'_>) -> Result<Vec<u8>> {
        let buffer = &self.state.buffers[index];
        let placed = &self.layout.buffers[index];
        let seed = Seed { modifier: data.seed.modifier.wrapping_add(index as u32), ..data.seed };
        let formula = match (&buffer.fill, buffer.element) {
            (&Fill::File(file), element) => return (data.read_file)(file, element),
            (Fill::Usual, ElementType::Half) => return normal_values::<f16>(placed, seed, data.level),
            (Fill::Usual, ElementType::Float) => return normal_values::<f32>(placed, seed, data.level),
            (Fill::Usual, _) => None,
            (Fill::Formula(formula), _) => Some(formula),
        };
        let period = if buffer.element == ElementType::Bool { 2 } else { USUAL_PERIOD };
        let rows = (0..).zip(&placed.rows).flat_map(|(number, row)| std::iter::repeat_n(number, row.elems as usize));
        let mut bytes = Vec::new();
        for (element, row) in (0..).zip(rows) {
            let scope = Scope { index: Some(element), ..self.layout.scope(row) };
            let bits = match formula {
                Some(formula) => bits_of(buffer.element, scope.value(formula, &buffer.text)?, &buffer.text)?,
                None => element % period,
            };
            bytes.extend(&bits.to_le_bytes()[..buffer.element.bytes() as usize]);
        }
        Ok(bytes)
    }
}

impl Contents {
    /// The layout must fit.
    pub fn new(state: &State, layout: &Layout, map: MemoryMap, data: Data<'_>) -> Result<Self> {
        let mut filler = Filler { state, layout, map, contents: Self::default() };
        filler.add_struct(&state.fields, &layout.members, layout.address, None)?;
        for (block, placed) in state.blocks.iter().zip(&layout.blocks) {
            for row in 0..placed.count {
                filler.add_struct(
                    &block.fields,
                    &placed.members,
                    placed.address + row * placed.members.bytes,
                    Some(row),
                )?;
            }
        }
        for (index, buffer) in layout.buffers.iter().enumerate() {
            let mut elements = filler.elements(index, data)?.into_iter();
            let rows = buffer
                .row_ranges()
                .map(|row| (row.start, elements.by_ref().take((row.end - row.start) as usize).collect()));
            filler.contents.memory.extend(rows);
        }
        Ok(filler.contents)
    }
}
