//! An input's bytes, with random access whether they come from a file or a pipe.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::Mutex;

use memmap2::{Mmap, MmapOptions};

use super::STDIN;
use crate::error::{Error, Result};
use crate::words::{grouped, one_line};

/// Below this, copying bytes is quicker than mapping them.
const LEAST_BYTES_TO_MAP: u64 = 1 << 18;

pub struct Content {
    /// For messages.
    pub name: String,
    pub length: u64,
    file: File,
    /// Held while the file's position is in use.
    position: Mutex<()>,
}

/// Some of a file's bytes.
pub enum View {
    Mapped(Mmap),
    Copied(Vec<u8>),
}

impl Deref for View {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped(bytes) => bytes,
            Self::Copied(bytes) => bytes,
        }
    }
}

/// A pipe can be read only once and in order, so it is kept in a temporary file.
fn spool(mut pipe: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut pipe, &mut file)?;
    Ok(file)
}

/// Opens a file or a pipe, and refuses a folder or a device such as /dev/zero, which never ends.
pub(super) fn open_readable(path: &Path) -> io::Result<File> {
    let file = File::open(path)?;
    let kind = file.metadata()?.file_type();
    #[cfg(unix)]
    if std::os::unix::fs::FileTypeExt::is_char_device(&kind) {
        return Err(io::Error::other("is a device, not a file"));
    }
    if kind.is_dir() { Err(io::Error::other("is a folder, not a file")) } else { Ok(file) }
}

pub(super) fn name_of(path: &Path) -> String {
    if path == Path::new(STDIN) { "standard input".into() } else { one_line(&path.to_string_lossy()) }
}

impl Content {
    pub fn open(path: &Path) -> Result<Self> {
        let name = name_of(path);
        let open = || {
            if path == Path::new(STDIN) {
                return spool(io::stdin().lock());
            }
            let file = open_readable(path)?;
            if file.metadata()?.is_file() { Ok(file) } else { spool(file) }
        };
        let (length, file) =
            open().and_then(|file| Ok((file.metadata()?.len(), file))).map_err(|error| Error::file(&name, error))?;
        Ok(Self { name, length, file, position: Mutex::new(()) })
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

    /// The first bytes, or all if there are fewer.
    pub fn start(&self, bytes: u64) -> Result<View> {
        self.view(0..bytes.min(self.length))
    }

    pub fn view(&self, bytes: Range<u64>) -> Result<View> {
        let length = bytes.end - bytes.start;
        let view = if length >= LEAST_BYTES_TO_MAP {
            // SAFETY: the map is only read. As with any mapped file, another process must not change it meanwhile;
            // this program's own outputs replace files by renaming, which leaves a map intact.
            unsafe { MmapOptions::new().offset(bytes.start).len(length as usize).populate().map(&self.file) }
                .map(View::Mapped)
        } else {
            let mut copy = vec![0; length as usize];
            let _position = self.position.lock();
            (&self.file)
                .seek(io::SeekFrom::Start(bytes.start))
                .and_then(|_| (&self.file).read_exact(&mut copy))
                .map(|()| View::Copied(copy))
        };
        view.map_err(|error| self.error(format_args!("cannot read {} bytes: {error}", grouped(length))))
    }

    /// The whole file from its start, for a text reader.
    pub fn rewound(&self) -> Result<&File> {
        (&self.file).rewind().map(|()| &self.file).map_err(|error| self.error(error))
    }
}
