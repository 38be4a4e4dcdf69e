//! NumPy's `.npz` format: a zip archive of `.npy` files.
//!
//! An array's shape is had from its first bytes. The rest is decompressed, and its checksum tested, only once a value is
//! wanted.

use std::io::{self, Read};
use std::sync::OnceLock;

use positioned_io::{ReadAt, SizeCursor};
use zip::{CompressionMethod, ZipArchive};

use super::archive::{Archive, Member};
use super::compressed::check_expansion;
use super::{Content, Tensor, npy};
use crate::error::{Error, Result};
use crate::note::NoteCode;
use crate::number::Dtype;
use crate::words::{one_line, quoted};

#[derive(Clone)]
pub struct Entry {
    content: Content,
    zip: ZipArchive<SizeCursor<Content>>,
    index: usize,
}

/// One array's `.npy` file.
struct Unzipped {
    entry: Entry,
    start: Vec<u8>,
    whole: OnceLock<Result<Content, String>>,
}

fn unreadable(problem: impl ToString) -> String {
    format!("not a readable .npz file: {}", one_line(&problem.to_string()))
}

pub fn list(content: &Content) -> Result<Archive> {
    let zip = ZipArchive::new(content.cursor()).map_err(|error| content.error(unreadable(error)))?;
    let members = zip.file_names().enumerate().filter_map(|(index, file_name)| {
        let file_name = file_name.ok()?;
        let entry = Entry { content: content.clone(), zip: zip.clone(), index };
        let is_an_array = || entry.first(npy::MAGIC.len() as u64).is_ok_and(|start| start == npy::MAGIC);
        let name = file_name.strip_suffix(".npy").or_else(|| is_an_array().then_some(&file_name))?;
        Some((name.into(), Member::Zipped(entry)))
    });
    Ok(Archive { name: content.name.clone(), members: members.collect() })
}

impl Entry {
    /// The first bytes, or all if there are fewer.
    pub fn first(&self, count: u64) -> Result<Vec<u8>> {
        let mut zip = self.zip.clone();
        let file = zip.by_index(self.index).map_err(|error| self.content.error(unreadable(error)))?;
        let mut start = Vec::new();
        file.take(count).read_to_end(&mut start).map_err(|error| self.content.error(unreadable(error)))?;
        Ok(start)
    }

    /// The checksum is tested by the read that finds the end.
    fn checked_whole(&self) -> Result<Content, String> {
        let mut zip = self.zip.clone();
        let file = zip.by_index(self.index).map_err(unreadable)?;
        let length = file.size();
        let stored_at = file.data_start().filter(|_| file.compression() == CompressionMethod::Stored);
        let mut bytes = file.take(length + 1);
        let whole = match stored_at {
            Some(start) => {
                let read = io::copy(&mut bytes, &mut io::sink()).map_err(unreadable)?;
                self.content.part(start..start + read)
            }
            None => Content::spooled("its data", bytes).map_err(unreadable)?,
        };
        if whole.length == length { Ok(whole) } else { Err(unreadable("an array is not as long as it says")) }
    }

    pub fn read(&self, name: &str, wanted: Option<Dtype>) -> Result<Tensor> {
        let name = format!("{}, array {}", self.content.name, quoted(name));
        let mut zip = self.zip.clone();
        let file = zip.by_index(self.index).map_err(|error| self.content.error(unreadable(error)))?;
        let length = file.size();
        check_expansion(&self.content, file.compressed_size().min(self.content.length), length)?;
        let unzipped =
            Unzipped { entry: self.clone(), start: self.first(npy::LONGEST_HEADER)?, whole: OnceLock::new() };
        let tensor = npy::read(Content::new(name.clone(), length, unzipped), wanted)?;
        // A header that leaves bytes over may itself be what is damaged.
        if tensor.notes.iter().any(|&(code, _)| code == NoteCode::TrailingBytes) {
            self.checked_whole().map_err(|problem| Error::file(name, problem))?;
        }
        Ok(tensor)
    }
}

impl ReadAt for Unzipped {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        // Only the reader of the header starts at 0.
        if offset == 0 && buffer.len() <= self.start.len() {
            return self.start.read_at(offset, buffer);
        }
        let whole = self.whole.get_or_init(|| self.entry.checked_whole());
        whole.as_ref().map_err(|problem| io::Error::other(problem.clone()))?.read_at(offset, buffer)
    }
}
