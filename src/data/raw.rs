//! Bare little-endian values.

use super::tensor::Binary;
use super::{Content, Tensor};
use crate::error::{Result, invalid};
use crate::number::Dtype;

pub fn read(content: Content, dtype: Option<Dtype>) -> Result<Tensor> {
    let dtype = dtype.ok_or_else(|| {
        invalid!("{} does not say what type its values have; add --type, --half or --float", content.name)
    })?;
    let (length, width) = (content.length, dtype.bytes() as u64);
    if !length.is_multiple_of(width) {
        return Err(content.error(format_args!("{length} bytes are not a whole number of {width}-byte values")));
    }
    Ok(Binary { content, dtype, big_endian: false }.into_tensor(vec![length / width]))
}
