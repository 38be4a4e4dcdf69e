//! A tensor that the file stores: its shape, and its values if it is small enough for a shape to depend on them.

use std::fs::File;
use std::path::{Component, Path};

use half::{bf16, f16};
use positioned_io::ReadAt;
use rten_onnx::onnx::{DataType, TensorProto};

use crate::network::forward::elems_of;
use crate::words::quoted;

/// The most values of one tensor that are kept.
pub const MOST_NUMBERS: u64 = 128;
/// A negative integer takes ten bytes in protobuf.
pub const MOST_DATA_BYTES: u64 = 10 * MOST_NUMBERS;
/// The scales of a `Resize` or a constant of an activation may be as long. Any longer run of floats is weights.
const MOST_EXTERNAL_FLOATS: u64 = 8;

pub struct Stored {
    pub shape: Vec<u64>,
    pub dtype: DataType,
    pub numbers: Option<Vec<f64>>,
    /// The external file that should have held the numbers.
    pub missing_file: Option<String>,
}

pub fn is_float(dtype: DataType) -> bool {
    let eight_bits = DataType::FLOAT8E4M3FN.0..=DataType::FLOAT8E5M2FNUZ.0;
    matches!(dtype, DataType::FLOAT | DataType::FLOAT16 | DataType::BFLOAT16 | DataType::DOUBLE)
        || eight_bits.contains(&dtype.0)
}

pub fn bits_of(dtype: DataType) -> u64 {
    match dtype {
        DataType::UINT4 | DataType::INT4 | DataType::FLOAT4E2M1 => 4,
        _ => encoding(dtype).map_or(8, |(bytes, _)| 8 * bytes as u64),
    }
}

/// A type's bytes, and the number that those bits hold.
type Encoding = (usize, fn(u64) -> f64);

fn encoding(dtype: DataType) -> Option<Encoding> {
    Some(match dtype {
        DataType::BOOL | DataType::UINT8 => (1, |bits| (bits as u8).into()),
        DataType::INT8 => (1, |bits| (bits as i8).into()),
        DataType::UINT16 => (2, |bits| (bits as u16).into()),
        DataType::INT16 => (2, |bits| (bits as i16).into()),
        DataType::FLOAT16 => (2, |bits| f16::from_bits(bits as u16).into()),
        DataType::BFLOAT16 => (2, |bits| bf16::from_bits(bits as u16).into()),
        DataType::UINT32 => (4, |bits| (bits as u32).into()),
        DataType::INT32 => (4, |bits| (bits as i32).into()),
        DataType::FLOAT => (4, |bits| f32::from_bits(bits as u32).into()),
        DataType::UINT64 => (8, |bits| bits as f64),
        DataType::INT64 => (8, |bits| bits as i64 as f64),
        DataType::DOUBLE => (8, f64::from_bits),
        _ => return None,
    })
}

fn external<'a>(tensor: &'a TensorProto, key: &str) -> Option<&'a str> {
    tensor.external_data.iter().find(|entry| entry.key.as_deref() == Some(key))?.value.as_deref()
}

/// `None` if the data is not there. A link may lead only to the folder that the model is in or is a link into.
fn read_external(tensor: &TensorProto, model: &Path, bytes: usize) -> Option<Vec<u8>> {
    let path = model.with_file_name(external(tensor, "location")?).canonicalize().ok()?;
    let folders = [model.with_file_name(".").canonicalize().ok()?, model.canonicalize().ok()?.parent()?.into()];
    if !path.is_file() || !folders.iter().any(|folder| path.starts_with(folder)) {
        return None;
    }
    let offset = external(tensor, "offset").unwrap_or("0").parse().ok()?;
    let mut data = vec![0; bytes];
    File::open(path).ok()?.read_exact_at(offset, &mut data).ok()?;
    Some(data)
}

fn numbers(tensor: &TensorProto, dtype: DataType, elems: u64, model: &Path) -> Option<Vec<f64>> {
    let (width, decode) = encoding(dtype)?;
    let of_bytes = |bytes: &[u8]| {
        let bits = |bytes: &[u8]| bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        bytes.chunks_exact(width).map(bits).map(decode).collect()
    };
    if let Some(raw) = &tensor.raw_data {
        return Some(of_bytes(&raw.borrow()));
    } else if !tensor.external_data.is_empty() && elems > 0 {
        let is_weights = is_float(dtype) && elems > MOST_EXTERNAL_FLOATS;
        return if is_weights { None } else { Some(of_bytes(&read_external(tensor, model, elems as usize * width)?)) };
    }
    let floats = tensor.float_data.iter().copied().map(f64::from).chain(tensor.double_data.iter().copied());
    let integers = tensor.int32_data.iter().copied().map(i64::from).chain(tensor.int64_data.iter().copied());
    Some(floats.chain(integers.map(|bits| decode(bits as u64))).collect())
}

impl Stored {
    /// The error is what is wrong with the tensor.
    pub fn new(tensor: &TensorProto, model: &Path) -> Result<Self, String> {
        let name = || quoted(tensor.name.as_deref().unwrap_or_default());
        let stays_within = |part: Component<'_>| matches!(part, Component::Normal(_) | Component::CurDir);
        if let Some(location) = external(tensor, "location")
            && !Path::new(location).components().all(stays_within)
        {
            return Err(format!(
                "the tensor {} has its data at {}, outside the model's folder",
                name(),
                quoted(location)
            ));
        }
        let shape: Result<Vec<u64>, _> = tensor.dims.iter().map(|&size| u64::try_from(size)).collect();
        let shape = shape.map_err(|_| format!("the tensor {} has a negative size", name()))?;
        let dtype = tensor.data_type.unwrap_or(DataType::FLOAT);
        let elems = elems_of(&shape);
        let numbers = (elems <= MOST_NUMBERS).then(|| numbers(tensor, dtype, elems, model)).flatten();
        let numbers = numbers.filter(|numbers| numbers.len() as u64 == elems);
        let is_wanted = elems <= if is_float(dtype) { MOST_EXTERNAL_FLOATS } else { MOST_NUMBERS };
        let missing_file = external(tensor, "location").filter(|_| is_wanted && numbers.is_none()).map(String::from);
        Ok(Self { shape, dtype, numbers, missing_file })
    }
}
