//! gzip, and the limit on how far any compressed input may expand.

use flate2::read::MultiGzDecoder;

use super::content::{Content, Spool};
use crate::error::Result;

pub const GZIP_MAGIC: &[u8] = b"\x1f\x8b\x08";

/// Any input may expand to this...
const ALWAYS_ALLOWED_BYTES: u64 = 1 << 29;
/// ...and beyond it by this factor, which only long runs of one value pass.
const MOST_EXPANSION: u64 = 100;

pub fn check_expansion(content: &Content, compressed_bytes: u64, expanded_bytes: u64) -> Result<()> {
    if expanded_bytes <= ALWAYS_ALLOWED_BYTES.max(compressed_bytes.saturating_mul(MOST_EXPANSION)) {
        return Ok(());
    }
    Err(content.error(format_args!(
        "it expands past the limit, which is {} MiB or {MOST_EXPANSION} times its size; decompress it first",
        ALWAYS_ALLOWED_BYTES >> 20
    )))
}

pub fn gunzip(content: &Content) -> Result<Content> {
    let (mut decoder, mut spool) = (MultiGzDecoder::new(content.cursor()), Spool::new(&content.name));
    while spool.add_from(&mut decoder)? {
        check_expansion(content, decoder.get_ref().position(), spool.length())?;
    }
    Ok(spool.into_content())
}
