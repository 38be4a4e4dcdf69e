//! NumPy's `.npy` format.

use std::io;

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, WriterBuilder};

use super::tensor::Binary;
use super::{Content, Dtype, Tensor};
use crate::error::Result;

pub const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy's own limit on a header.
const LONGEST_HEADER: u64 = 10_000;
/// The dictionary and the shape. More are a record type, and the parser takes exponential time over deep nesting.
const MOST_BRACKETS: usize = 2;

pub fn read(content: Content) -> Result<Tensor> {
    let start = content.start(LONGEST_HEADER)?;
    // `npyz` allocates whatever length the file states, so that is checked first.
    let data_start = match *start.strip_prefix(MAGIC).ok_or_else(|| content.error("not a .npy file"))? {
        [1, _, a, b, ..] => 10 + u64::from(u16::from_le_bytes([a, b])),
        [2 | 3, _, a, b, c, d, ..] => 12 + u64::from(u32::from_le_bytes([a, b, c, d])),
        [version @ (0 | 4..), ..] => return Err(content.error(format_args!(".npy version {version} is not supported"))),
        _ => 12,
    };
    content.require(data_start.into())?;
    let header = start.get(..data_start as usize).ok_or_else(|| content.error("the header is too long"))?;
    if header.iter().skip(10).filter(|byte| b"{[(".contains(byte)).count() > MOST_BRACKETS {
        return Err(content.error("a structured or datetime dtype is not supported; save a plain array of numbers"));
    }
    let header = NpyHeader::from_reader(header)
        .map_err(|error| content.error(format_args!("bad header: {}", crate::words::quoted(&error.to_string()))))?;

    let unsupported = || {
        content.error(format_args!(
            "dtype {} is not supported; save it as float64 or an integer or bool type",
            header.dtype().descr()
        ))
    };
    let DType::Plain(kind) = header.dtype() else { return Err(unsupported()) };
    let dtype = match (kind.type_char(), kind.size_field() as usize) {
        (TypeChar::Float, 2) => Dtype::F16,
        (TypeChar::Float, 4) => Dtype::F32,
        (TypeChar::Float, 8) => Dtype::F64,
        (TypeChar::Bool, 1) => Dtype::Bool,
        (sign @ (TypeChar::Int | TypeChar::Uint), bytes @ (1 | 2 | 4 | 8)) => {
            Dtype::Integer { signed: sign == TypeChar::Int, bytes }
        }
        (TypeChar::Complex, _) => return Err(content.error("complex values are not supported")),
        _ => return Err(unsupported()),
    };
    let binary = Binary { content, start: data_start, dtype, big_endian: kind.endianness() == Endianness::Big };
    let mut tensor = binary.into_tensor(header.shape().to_vec())?;
    tensor.column_major = header.order() == Order::Fortran;
    Ok(tensor)
}

/// What comes before the values of a little-endian, row-major array.
pub fn header(dtype: Dtype, shape: &[u64]) -> io::Result<Vec<u8>> {
    let kind = match dtype {
        Dtype::Integer { signed: true, .. } => 'i',
        Dtype::Integer { signed: false, .. } => 'u',
        _ => 'f',
    };
    let dtype = DType::Plain(format!("<{kind}{}", dtype.bytes()).parse().map_err(io::Error::other)?);
    npyz::WriteOptions::new_header_only().dtype(dtype).shape(shape).writer(Vec::new()).write_header_only()
}
