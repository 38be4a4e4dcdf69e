//! NumPy's `.npz` format: a zip archive of `.npy` files.

use std::io::Read;

use positioned_io::SizeCursor;
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::archive::{Archive, Member};
use super::compressed::check_expansion;
use super::{Content, Tensor, npy};
use crate::error::{Error, Result};
use crate::number::Dtype;
use crate::words::{one_line, quoted};

pub struct Entry {
    content: Content,
    zip: ZipArchive<SizeCursor<Content>>,
    index: usize,
}

fn damaged(content: &Content, error: &ZipError) -> Error {
    content.error(format_args!("not a readable .npz file: {}", one_line(&error.to_string())))
}

pub fn list(content: &Content) -> Result<Archive> {
    let zip = ZipArchive::new(content.cursor()).map_err(|error| damaged(content, &error))?;
    let members = zip.file_names().enumerate().filter_map(|(index, file_name)| {
        let name = file_name.ok()?.strip_suffix(".npy")?.into();
        Some((name, Member::Zipped(Entry { content: content.clone(), zip: zip.clone(), index })))
    });
    Ok(Archive { name: content.name.clone(), members: members.collect() })
}

impl Entry {
    pub fn read(&self, name: &str, wanted: Option<Dtype>) -> Result<Tensor> {
        let (mut zip, name) = (self.zip.clone(), format!("{}, array {}", self.content.name, quoted(name)));
        let file = zip.by_index(self.index).map_err(|error| damaged(&self.content, &error))?;
        let length = file.size();
        let mut content = match (file.compression(), file.data_start()) {
            (CompressionMethod::Stored, Some(start)) => {
                self.content.require(u128::from(start) + u128::from(length))?;
                self.content.part(start..start + length)
            }
            _ => {
                check_expansion(&self.content, file.compressed_size().min(self.content.length), length)?;
                // The checksum is tested by the read that finds the end.
                Content::spooled(&name, file.take(length + 1))?
            }
        };
        content.name = name;
        npy::read(content, wanted)
    }
}
