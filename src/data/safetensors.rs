//! The `.safetensors` format, and the index of a model that is split over several such files.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::path::{Component, Path};

use safetensors::tensor::{Dtype as FileDtype, Metadata, TensorInfo};
use serde::Deserialize;

use super::archive::{Archive, Member};
use super::tensor::Binary;
use super::{Content, Tensor};
use crate::error::Result;
use crate::number::{Dtype, Float8};
use crate::words::{one_line, quoted};

const LENGTH_BYTES: u64 = 8;
/// The format's own limit.
const LONGEST_HEADER: u64 = 100_000_000;

/// It keeps no file open, since a model may have more shards than a process may have files.
pub struct Entry {
    /// Where the values of all the file's tensors are.
    data: Range<u64>,
    info: TensorInfo,
}

pub fn list(content: &Content) -> Result<Archive> {
    content.require(LENGTH_BYTES.into())?;
    let header_length: u64 = bytemuck::pod_read_unaligned(&content.first(LENGTH_BYTES)?);
    if header_length > LONGEST_HEADER {
        let present = content.length;
        return Err(content.error(format_args!(
            "not a .safetensors file: its header would need {header_length} bytes, and {present} are present"
        )));
    }
    let data_start = LENGTH_BYTES + header_length;
    content.require(data_start.into())?;
    // The crate's own entry point wants the whole file in memory, and does not say how much is missing.
    let metadata: Metadata = serde_json::from_slice(&content.first(data_start)?[LENGTH_BYTES as usize..])
        .map_err(|error| content.error(format_args!("bad header: {}", one_line(&error.to_string()))))?;
    content.require(u128::from(data_start) + metadata.data_len() as u128)?;
    let data_end = data_start + metadata.data_len() as u64;
    let entry = |info: &TensorInfo| Member::Safetensor(Entry { data: data_start..data_end, info: info.clone() });
    let members = metadata.tensors().into_iter().map(|(name, info)| (name, entry(info)));
    Ok(Archive { name: content.name.clone(), members: members.collect() })
}

pub fn list_shards(content: &Content) -> Result<Archive> {
    #[derive(Deserialize)]
    struct Index {
        weight_map: BTreeMap<String, String>,
    }
    let index: Index = serde_json::from_slice(&content.first(LONGEST_HEADER)?).map_err(|error| {
        content.error(format_args!("not the index of a sharded .safetensors model: {}", one_line(&error.to_string())))
    })?;
    let leaves_the_folder = |shard: &&String| {
        !Path::new(shard).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
    };
    if let Some(shard) = index.weight_map.values().find(leaves_the_folder) {
        return Err(content.error(format_args!("the shard {} is not in or below the index's folder", quoted(shard))));
    }
    let members = index.weight_map.into_iter().map(|(name, shard)| (name, Member::InShard(shard)));
    Ok(Archive { name: content.name.clone(), members: members.collect() })
}

impl Entry {
    pub fn read(&self, name: &str, file: &Content) -> Result<Tensor> {
        file.require(self.data.end.into())?;
        let bytes = self.info.dtype.bitsize() / 8;
        let dtype = match self.info.dtype {
            FileDtype::F16 => Dtype::F16,
            FileDtype::BF16 => Dtype::Bf16,
            FileDtype::F32 => Dtype::F32,
            FileDtype::F64 => Dtype::F64,
            FileDtype::F8_E4M3 => Dtype::F8(Float8::E4M3),
            FileDtype::F8_E5M2 => Dtype::F8(Float8::E5M2),
            FileDtype::F8_E4M3FNUZ => Dtype::F8(Float8::IPU_143),
            FileDtype::F8_E5M2FNUZ => Dtype::F8(Float8::IPU_152),
            FileDtype::F8_E8M0 => Dtype::F8(Float8::E8M0),
            FileDtype::BOOL => Dtype::Bool,
            FileDtype::I8 | FileDtype::I16 | FileDtype::I32 | FileDtype::I64 => Dtype::Integer { signed: true, bytes },
            FileDtype::U8 | FileDtype::U16 | FileDtype::U32 | FileDtype::U64 => Dtype::Integer { signed: false, bytes },
            other => {
                return Err(file.error(format_args!(
                    "{} is {other:?}; only integers, bools and real floats of 8 to 64 bits are supported",
                    quoted(name)
                )));
            }
        };
        let (start, end) = self.info.data_offsets;
        let binary =
            Binary { content: file.part(self.data.clone()).part(start as u64..end as u64), dtype, big_endian: false };
        let mut tensor = binary.into_tensor(self.info.shape.iter().map(|&size| size as u64).collect());
        tensor.note_trailing_bytes(file.length - self.data.end);
        Ok(tensor)
    }
}

/// The type and the shape.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {:?}", self.info.dtype, self.info.shape)
    }
}
