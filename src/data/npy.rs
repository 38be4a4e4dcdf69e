//! NumPy's `.npy` format.

use std::io;

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, WriterBuilder};

use super::tensor::Binary;
use super::{Content, Tensor, elems_of};
use crate::error::Result;
use crate::number::Dtype;

pub const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy's own limit on a header.
pub const LONGEST_HEADER: u64 = 10_000;
/// The dictionary and the shape. More are a record type, and the parser takes exponential time over deep nesting.
const MOST_BRACKETS: usize = 2;
const FIRST_TEXT_BYTE: usize = 10;

/// Whether a file that starts so holds text, dates or objects.
pub fn holds_no_numbers(start: &[u8]) -> bool {
    const KEY: &[u8] = b"'descr': '";
    // A type is its byte order, and then a letter for its kind.
    let kind = memchr::memmem::find(start, KEY).and_then(|at| start.get(at + KEY.len() + 1));
    kind.is_some_and(|kind| b"USMmO".contains(kind))
}

/// NumPy has no 8-bit floats, so where those are `wanted`, unsigned or untyped bytes are their patterns.
pub fn read(content: Content, wanted: Option<Dtype>) -> Result<Tensor> {
    let mut start = content.first(LONGEST_HEADER)?;
    // `npyz` allocates whatever length the file states, so that is checked first.
    let data_start = match *start.strip_prefix(MAGIC).ok_or_else(|| content.error("not a .npy file"))? {
        [1, _, a, b, ..] => 10 + u64::from(u16::from_le_bytes([a, b])),
        [2 | 3, _, a, b, c, d, ..] => 12 + u64::from(u32::from_le_bytes([a, b, c, d])),
        [version @ (0 | 4..), ..] => return Err(content.error(format_args!(".npy version {version} is not supported"))),
        _ => 12,
    };
    content.require(data_start.into())?;
    let header = start.get_mut(..data_start as usize).ok_or_else(|| content.error("the header is too long"))?;
    if header.iter().skip(FIRST_TEXT_BYTE).filter(|byte| b"{[(".contains(byte)).count() > MOST_BRACKETS {
        return Err(content.error("a structured or datetime dtype is not supported; save a plain array of numbers"));
    }
    // Python 2 wrote a long integer as `2L`.
    for at in FIRST_TEXT_BYTE + 1..header.len() {
        if header[at] == b'L' && header[at - 1].is_ascii_digit() {
            header[at] = b' ';
        }
    }
    let header = NpyHeader::from_reader(&*header)
        .map_err(|error| content.error(format_args!("bad header: {}", crate::words::quoted(&error.to_string()))))?;

    let unsupported = || {
        content.error(format_args!(
            "dtype {} is not supported; save it as float64 or an integer or bool type",
            header.dtype().descr()
        ))
    };
    let DType::Plain(kind) = header.dtype() else { return Err(unsupported()) };
    let dtype = match (kind.type_char(), kind.size_field() as usize) {
        (TypeChar::Uint | TypeChar::RawData, 1) if matches!(wanted, Some(Dtype::F8(_))) => {
            wanted.unwrap_or(Dtype::BYTE)
        }
        (TypeChar::Float, 2) => Dtype::F16,
        (TypeChar::Float, 4) => Dtype::F32,
        (TypeChar::Float, 8) => Dtype::F64,
        (TypeChar::Bool, 1) => Dtype::Bool,
        (sign @ (TypeChar::Int | TypeChar::Uint), bytes @ (1 | 2 | 4 | 8)) => {
            Dtype::Integer { signed: sign == TypeChar::Int, bytes }
        }
        (TypeChar::Complex, _) => return Err(content.error("complex values are not supported")),
        (TypeChar::RawData, bytes @ (1 | 2)) => {
            let meant = if bytes == 2 { "bfloat16" } else { "an 8-bit float" };
            return Err(
                content.error(format_args!("its dtype is V{bytes}, as NumPy saves {meant}; that needs .safetensors"))
            );
        }
        _ => return Err(unsupported()),
    };
    let data_end = u128::from(data_start) + u128::from(elems_of(header.shape())) * dtype.bytes() as u128;
    content.require(data_end)?;
    let (values, big_endian) = (content.part(data_start..data_end as u64), kind.endianness() == Endianness::Big);
    let mut tensor = Binary { content: values, dtype, big_endian }.into_tensor(header.shape().to_vec());
    tensor.note_trailing_bytes(content.length - data_end as u64);
    tensor.column_major = header.order() == Order::Fortran;
    Ok(tensor)
}

/// What comes before the values of a little-endian, row-major array.
pub fn header(dtype: Dtype, shape: &[u64]) -> io::Result<Vec<u8>> {
    let kind = match dtype {
        Dtype::Integer { signed: true, .. } => 'i',
        Dtype::Integer { signed: false, .. } | Dtype::F8(_) => 'u',
        Dtype::Bool => 'b',
        _ => 'f',
    };
    let dtype = DType::Plain(
        format!("{}{kind}{}", if dtype.bytes() == 1 { '|' } else { '<' }, dtype.bytes())
            .parse()
            .map_err(io::Error::other)?,
    );
    npyz::WriteOptions::new_header_only().dtype(dtype).shape(shape).writer(Vec::new()).write_header_only()
}
