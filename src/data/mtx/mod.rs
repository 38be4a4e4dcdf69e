//! Matrix Market files of real numbers, as coordinates or as an array, with any symmetry.

mod parser;

use self::parser::{Header, Parser};
use super::sparse::Entries;
use super::tensor::Storage;
use super::{Content, Tensor};
use crate::error::Result;
use crate::kernel::Engine;

pub const BANNER: &str = "%%MatrixMarket";

/// Less than this is not worth a thread.
const LEAST_PART_BYTES: u64 = 1 << 19;
/// Several, so that a thread which falls behind holds up the others little.
const PARTS_PER_THREAD: u64 = 4;
/// How far a cut may move to reach the end of a line.
const MOST_BYTES_TO_A_LINE_END: u64 = 1 << 10;

pub fn read(content: &Content, engine: &Engine) -> Result<Tensor> {
    let mut parser = Parser::new(content);
    let header = parser.header(content.length)?;
    let shape = vec![header.rows, header.cols];
    if header.kind.is_array {
        let mut tensor = parser.array(&header)?.into_tensor(shape)?;
        tensor.column_major = true;
        return parser.finish(header.promised).map(|()| tensor);
    }
    let entries = match coordinates_on_threads(content, &header, engine) {
        Some(entries) => entries,
        None => coordinates_in_order(parser, &header)?.merged(),
    };
    Ok(Tensor::new(content.name.clone(), shape, Storage::Sparse(entries)))
}

fn coordinates_in_order(mut parser: Parser<'_>, header: &Header) -> Result<Entries> {
    let (entries, read) = parser.coordinates(header)?;
    if read < header.promised {
        return Err(parser.cut_short(read, header.promised));
    }
    parser.finish(header.promised).map(|()| entries)
}

/// `None` for a small file, and for a faulty one, since only reading in order can tell the line of the first fault.
fn coordinates_on_threads(content: &Content, header: &Header, engine: &Engine) -> Option<Entries> {
    let most_parts = content.length / LEAST_PART_BYTES;
    if most_parts < 2 || engine.threads() == 1 {
        return None;
    }
    let parts = cut_at_line_ends(content, most_parts.min(PARTS_PER_THREAD * engine.threads() as u64))?;
    let read_part = |(place, part): (usize, Content)| {
        let mut parser = Parser::new(&part);
        if place == 0 {
            parser.header(content.length).ok()?;
        }
        let found = parser.coordinates(header).ok()?;
        parser.finish(header.promised).ok().map(|()| found)
    };
    let found = engine.map(parts.into_iter().enumerate().collect(), read_part);
    let (parts, counts): (Vec<Entries>, Vec<u64>) = found.into_iter().collect::<Option<_>>()?;
    (counts.iter().sum::<u64>() == header.promised).then(|| Entries::merged_from(parts, engine))
}

/// Parts of about one length. Each but the first starts at a line feed.
fn cut_at_line_ends(content: &Content, parts: u64) -> Option<Vec<Content>> {
    let mut cuts = vec![0];
    for part in 1..parts {
        let start = content.length / parts * part;
        let ahead = content.part(start..content.length).first(MOST_BYTES_TO_A_LINE_END).ok()?;
        cuts.push(start + memchr::memchr(b'\n', &ahead)? as u64);
    }
    cuts.push(content.length);
    Some(cuts.windows(2).map(|cuts| content.part(cuts[0]..cuts[1])).collect())
}
