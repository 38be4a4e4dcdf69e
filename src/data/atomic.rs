//! Output that replaces a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::content::name_of;
use crate::error::{Error, Result};

/// The temporary files that an interrupt must remove.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every temporary file, and lets no other be made or renamed until `then` has run.
pub fn remove_unfinished_files(then: impl FnOnce()) {
    let paths = unfinished();
    for path in paths.iter() {
        let _ = fs::remove_file(path);
    }
    then();
}

/// A temporary file beside the destination, which takes its place on [`Self::commit`] and is otherwise removed.
pub struct AtomicFile {
    name: String,
    destination: PathBuf,
    temporary: PathBuf,
    pub(super) file: File,
}

impl AtomicFile {
    pub fn create(path: &Path) -> Result<Self> {
        let name = name_of(path);
        // Through any link, so that the link stays one.
        let destination = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let create = || {
            let existing = fs::metadata(&destination).ok();
            let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
                return Err(io::Error::other("it is a folder or a device"));
            } else if !folder.is_dir() {
                return Err(io::Error::other(format!("there is no folder {}", name_of(folder))));
            }
            let mut paths = unfinished();
            // Opened as any new file is, so that it gets the usual permissions.
            let (file, temporary) =
                tempfile::Builder::new().prefix(".ipucost-").make_in(folder, |path| File::create_new(path))?.keep()?;
            paths.push(temporary.clone());
            Ok((file, temporary, existing))
        };
        let (file, temporary, existing) =
            create().map_err(|error| Error::file(&name, format_args!("cannot write: {error}")))?;
        let atomic = Self { name, destination, temporary, file };
        existing
            .map_or(Ok(()), |existing| atomic.file.set_permissions(existing.permissions()))
            .map_err(|error| atomic.error(error))?;
        Ok(atomic)
    }

    pub(super) fn folder(&self) -> &Path {
        self.temporary.parent().unwrap_or(Path::new("."))
    }

    pub(super) fn error(&self, error: io::Error) -> Error {
        Error::file(&self.name, format_args!("cannot write: {error}"))
    }

    pub fn commit_with(self, contents: &str) -> Result<()> {
        (&self.file).write_all(contents.as_bytes()).map_err(|error| self.error(error))?;
        self.commit()
    }

    pub fn commit(self) -> Result<()> {
        let _no_interrupt = unfinished();
        fs::rename(&self.temporary, &self.destination).map_err(|error| self.error(error))
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.temporary);
        unfinished().retain(|path| *path != self.temporary);
    }
}
