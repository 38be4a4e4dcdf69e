//! Output that replaces a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

use super::STDIN;
use super::content::name_of;
use crate::error::{Error, Result, invalid};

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

/// As [`remove_unfinished_files`], from a thread that may have stopped anywhere, even with the list in its hands.
pub fn abandon_unfinished_files() {
    for path in UNFINISHED.try_lock().iter().flat_map(|paths| paths.iter()) {
        let _ = fs::remove_file(path);
    }
}

/// Where a path leads through any links, even if nothing is there yet.
pub(super) fn resolved(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let mut path = Path::new(".").join(path);
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = path.with_file_name("").join(target);
    }
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    in_real_folder().unwrap_or(path)
}

/// Only a plain file is opened, since opening a pipe would wait for its other end.
fn is_behind(stream: io::Result<Handle>, path: &Path) -> bool {
    path.is_file() && stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|file| file == stream))
}

/// Whether writing `destination` would replace `other`, which may be standard input.
pub fn is_same_file(other: &Path, destination: &Path) -> bool {
    if other == Path::new(STDIN) {
        return is_behind(Handle::stdin(), destination);
    }
    resolved(other) == resolved(destination) || (other.is_file() && is_behind(Handle::from_path(other), destination))
}

/// Whether reading the path would wait on one of this process's own pipes, as `/dev/stdin` would.
pub fn is_a_standard_stream(path: &Path) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let identity =
            |path: &Path| path.metadata().ok().filter(|file| !file.is_file()).map(|file| (file.dev(), file.ino()));
        let streams = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];
        if identity(path).is_some_and(|own| streams.iter().any(|stream| identity(stream.as_ref()) == Some(own))) {
            return true;
        }
    }
    path == Path::new(STDIN)
}

pub fn is_standard_output(path: &Path) -> bool {
    let names = [STDIN, "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
    names.iter().any(|name| path == Path::new(name)) || is_behind(Handle::stdout(), path)
}

/// Without set-uid and its like, which were granted to the old contents.
fn plain_permissions(metadata: &fs::Metadata) -> fs::Permissions {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        fs::Permissions::from_mode(metadata.permissions().mode() & 0o777)
    }
    #[cfg(not(unix))]
    metadata.permissions()
}

/// A rename would replace such a file, but its owner has asked for it to be left alone.
fn is_read_only_to_its_owner(metadata: &fs::Metadata) -> bool {
    #[cfg(unix)]
    {
        const OWNER_MAY_WRITE: u32 = 0o200;
        std::os::unix::fs::PermissionsExt::mode(&metadata.permissions()) & OWNER_MAY_WRITE == 0
    }
    #[cfg(not(unix))]
    metadata.permissions().readonly()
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
        let destination = resolved(path);
        if is_behind(Handle::stdout(), path) || is_behind(Handle::stderr(), path) {
            return Err(invalid!("{name} is where this run prints; name another file"));
        }
        let create = || {
            let existing = fs::symlink_metadata(&destination).ok();
            let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            if existing.iter().chain(&fs::metadata(path).ok()).any(|existing| !existing.is_file()) {
                return Err(io::Error::other("it is a folder, a device or a loop of links"));
            } else if existing.as_ref().is_some_and(is_read_only_to_its_owner) {
                return Err(io::Error::other("it is read-only"));
            } else if !folder.is_dir() {
                return Err(io::Error::other(format!(
                    "there is no folder {}",
                    name_of(path.parent().unwrap_or(folder))
                )));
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
            .map_or(Ok(()), |existing| atomic.file.set_permissions(plain_permissions(&existing)))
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
        // Or a crash could leave the new name on data that never reached the disk.
        self.file.sync_data().map_err(|error| self.error(error))?;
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
