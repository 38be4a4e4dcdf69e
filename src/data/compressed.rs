//! gzip, and the limit on how far any compressed input may expand.

use std::io::{BufRead, BufReader};

use flate2::bufread::GzDecoder;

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

/// A file may have several members, and zeros after any of them, as tapes and block devices pad it.
pub fn gunzip(content: &Content) -> Result<Content> {
    let mut compressed = BufReader::new(content.cursor());
    let mut spool = Spool::new(&content.name);
    loop {
        let ahead = compressed.fill_buf().map_err(|error| content.error(error))?;
        match ahead.iter().take_while(|&&byte| byte == 0).count() {
            _ if ahead.is_empty() => return Ok(spool.into_content()),
            0 => {
                let mut member = GzDecoder::new(&mut compressed);
                let mut has_more = true;
                while has_more {
                    has_more = spool.add_from(&mut member)?;
                    check_expansion(content, member.get_ref().get_ref().position(), spool.length())?;
                }
            }
            zeros => compressed.consume(zeros),
        }
    }
}
