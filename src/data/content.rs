//! An input's bytes, with random access whether they come from a file, a pipe or a decompressor.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use positioned_io::{ReadAt, Size, SizeCursor};
use tempfile::{SpooledData, SpooledTempFile};

use super::STDIN;
use crate::error::{Error, Result};
use crate::words::one_line;

/// A spool moves to a temporary file at this size.
const MOST_SPOOLED_IN_MEMORY: usize = 1 << 20;

#[derive(Clone)]
pub struct Content {
    /// For messages.
    pub name: String,
    pub length: u64,
    /// Whether the bytes came from a pipe or a decompressor, and so cannot simply be opened again.
    pub is_spooled: bool,
    start: u64,
    bytes: Arc<dyn ReadAt + Send + Sync>,
}

/// Keeps bytes that come in order, to be read again in any order.
pub struct Spool {
    name: String,
    length: u64,
    bytes: SpooledTempFile,
}

impl Spool {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), length: 0, bytes: SpooledTempFile::new(MOST_SPOOLED_IN_MEMORY) }
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn add(&mut self, bytes: &[u8]) -> Result<()> {
        self.length += bytes.len() as u64;
        self.bytes.write_all(bytes).map_err(|error| temporary_file_error(&self.name, error))
    }

    /// Adds the next piece that `source` has. False at its end.
    pub fn add_from(&mut self, source: &mut impl Read) -> Result<bool> {
        const PIECE_BYTES: usize = 1 << 18;
        let mut piece = Vec::with_capacity(PIECE_BYTES);
        source.take(PIECE_BYTES as u64).read_to_end(&mut piece).map_err(|error| Error::file(&self.name, error))?;
        self.add(&piece).map(|()| piece.len() == PIECE_BYTES)
    }

    pub fn into_content(self) -> Content {
        let content = match self.bytes.into_inner() {
            SpooledData::InMemory(memory) => Content::new(self.name, self.length, memory.into_inner()),
            SpooledData::OnDisk(file) => Content::new(self.name, self.length, file),
        };
        Content { is_spooled: true, ..content }
    }
}

pub(super) fn temporary_file_error(name: &str, error: io::Error) -> Error {
    Error::file(name, format_args!("cannot keep it in a temporary file, in the folder that TMPDIR names: {error}"))
}

/// Opens a file or a pipe, and refuses a folder or a device such as /dev/zero, which never ends.
pub(super) fn open_readable(path: &Path) -> Result<File> {
    let open = || {
        if path.is_dir() {
            return Err(io::Error::other("is a folder, not a file"));
        }
        let file = File::open(path)?;
        #[cfg(unix)]
        if std::os::unix::fs::FileTypeExt::is_char_device(&file.metadata()?.file_type()) {
            return Err(io::Error::other("is a device, not a file"));
        }
        Ok(file)
    };
    open().map_err(|error| Error::file(name_of(path), error))
}

/// A path as messages give it.
pub fn name_of(path: &Path) -> String {
    if path == Path::new(STDIN) { "standard input".into() } else { one_line(&path.to_string_lossy()) }
}

impl Content {
    pub fn new(name: String, length: u64, bytes: impl ReadAt + Send + Sync + 'static) -> Self {
        Self { name, length, is_spooled: false, start: 0, bytes: Arc::new(bytes) }
    }

    pub fn open(path: &Path) -> Result<Self> {
        let name = name_of(path);
        if path == Path::new(STDIN) {
            return Self::spooled(&name, io::stdin().lock());
        }
        let file = open_readable(path)?;
        let metadata = file.metadata().map_err(|error| Error::file(&name, error))?;
        if metadata.is_file() { Ok(Self::new(name, metadata.len(), file)) } else { Self::spooled(&name, file) }
    }

    /// All of something that can be read only once and in order.
    pub fn spooled(name: &str, mut source: impl Read) -> Result<Self> {
        let mut spool = Spool::new(name);
        while spool.add_from(&mut source)? {}
        Ok(spool.into_content())
    }

    pub fn error(&self, problem: impl Display) -> Error {
        Error::file(&self.name, problem)
    }

    /// Refuses a file that is shorter than its header says.
    pub fn require(&self, bytes: u128) -> Result<()> {
        if bytes <= self.length.into() {
            return Ok(());
        }
        Err(self.error(format_args!("cut short: {bytes} bytes are needed and {} are present", self.length)))
    }

    /// A clone without Git LFS has a few lines of text in place of each large file.
    pub fn refuse_a_pointer(&self) -> Result<()> {
        const POINTER: &[u8] = b"version https://git-lfs";
        if self.first(POINTER.len() as u64)? == POINTER {
            return Err(self.error("it is a Git LFS pointer, not the data; run `git lfs pull`"));
        }
        Ok(())
    }

    /// Some of the bytes, which must be there.
    pub fn part(&self, bytes: Range<u64>) -> Self {
        Self { start: self.start + bytes.start, length: bytes.end - bytes.start, ..self.clone() }
    }

    /// The first bytes, or all if there are fewer.
    pub fn first(&self, count: u64) -> Result<Vec<u8>> {
        let mut bytes = vec![0; count.min(self.length) as usize];
        self.fill(0, &mut bytes).map(|()| bytes)
    }

    pub fn fill(&self, offset: u64, bytes: &mut [u8]) -> Result<()> {
        self.read_exact_at(offset, bytes).map_err(|error| self.error(error))
    }

    /// The bytes from their start, for a reader that takes them in order.
    pub fn cursor(&self) -> SizeCursor<Self> {
        SizeCursor::new(self.clone())
    }
}

impl ReadAt for Content {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.length.saturating_sub(offset).min(buffer.len() as u64) as usize;
        if wanted == 0 {
            return Ok(0);
        }
        match self.bytes.read_at(self.start + offset, &mut buffer[..wanted])? {
            0 => Err(io::Error::other("it was cut short while it was being read")),
            read => Ok(read),
        }
    }
}

impl Size for Content {
    fn size(&self) -> io::Result<Option<u64>> {
        Ok(Some(self.length))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_shrinks_is_an_error_that_names_it() {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(&[1; 100]).unwrap();
        let content = Content::open(file.path()).unwrap();
        file.as_file().set_len(10).unwrap();
        let expected = format!("{}: it was cut short while it was being read", file.path().display());
        assert_eq!(content.fill(0, &mut [0; 100]), Err(Error::File(expected)));
        assert!(content.cursor().read_to_end(&mut Vec::new()).is_err());
    }
}
