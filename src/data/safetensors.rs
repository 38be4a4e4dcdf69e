//! The `.safetensors` format.

use safetensors::tensor::{Dtype as FileDtype, Metadata};

use super::tensor::Binary;
use super::{Content, Dtype, Tensor};
use crate::error::{Result, invalid};
use crate::words::{nearest, one_line, quoted};

const LENGTH_BYTES: u64 = 8;
/// The format's own limit.
const LONGEST_HEADER: u64 = 100_000_000;

pub fn read(content: Content, wanted: Option<&str>) -> Result<Tensor> {
    content.require(LENGTH_BYTES.into())?;
    let header_length: u64 = bytemuck::pod_read_unaligned(&content.start(LENGTH_BYTES)?);
    if header_length > LONGEST_HEADER {
        let present = content.length;
        return Err(content.error(format_args!(
            "not a .safetensors file: its header would need {header_length} bytes, and {present} are present"
        )));
    }
    let data_start = LENGTH_BYTES + header_length;
    content.require(data_start.into())?;
    // The crate's own entry point wants the whole file in memory, and does not say how much is missing.
    let metadata: Metadata = serde_json::from_slice(&content.view(LENGTH_BYTES..data_start)?)
        .map_err(|error| content.error(format_args!("bad header: {}", one_line(&error.to_string()))))?;
    content.require(u128::from(data_start) + metadata.data_len() as u128)?;

    let mut tensors: Vec<_> = metadata.tensors().into_iter().collect();
    tensors.sort_by(|a, b| a.0.cmp(&b.0));
    let listing = || -> String {
        tensors.iter().map(|(name, info)| format!("\n  {} {:?} {:?}", one_line(name), info.dtype, info.shape)).collect()
    };
    let (name, info) = match (wanted, &tensors[..]) {
        (_, []) => return Err(content.error("holds no tensors")),
        (None, [only]) => only,
        (None, _) => {
            return Err(invalid!(
                "{} holds {} tensors; choose one with --tensor:{}",
                content.name,
                tensors.len(),
                listing()
            ));
        }
        (Some(wanted), _) => tensors.iter().find(|(name, _)| name == wanted).ok_or_else(|| {
            let hint = nearest(wanted, tensors.iter().map(|(name, _)| name.as_str()))
                .map_or_else(|| format!("it has:{}", listing()), |name| format!("did you mean '{}'?", one_line(name)));
            invalid!("--tensor: {} has no tensor {}; {hint}", content.name, quoted(wanted))
        })?,
    };
    let dtype = match info.dtype {
        FileDtype::F16 => Dtype::F16,
        FileDtype::BF16 => Dtype::Bf16,
        FileDtype::F32 => Dtype::F32,
        FileDtype::F64 => Dtype::F64,
        other => {
            return Err(
                content.error(format_args!("{} is {other:?}; only F16, BF16, F32 and F64 are supported", quoted(name)))
            );
        }
    };
    let binary = Binary { content, start: data_start + info.data_offsets.0 as u64, dtype, big_endian: false };
    binary.into_tensor(info.shape.iter().map(|&size| size as u64).collect())
}
