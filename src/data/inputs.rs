//! Opens the files that a run reads, and remembers them.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::archive::{Archive, Member};
use super::compressed::{GZIP_MAGIC, gunzip};
use super::format::is_named_gzip;
use super::{
    Content, FileFormat, ReadOptions, STDIN, Tensor, is_same_file, mtx, name_of, npy, npz, raw, safetensors, text,
};
use crate::error::{Result, invalid};
use crate::words::{alternatives, one_line, quoted};

/// Each keeps a file open, and a process may have only a few hundred.
const MOST_OPEN_ARCHIVES: usize = 128;
/// The coarsest step of a file system's clock. A file changed more recently could change again unnoticed.
const CLOCK_STEP: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Inputs {
    /// So that a sweep reads its input once, as it must if that is a pipe.
    last: RefCell<Option<(PathBuf, ReadOptions, Arc<Tensor>)>>,
    /// So that a header is parsed once, however many of its tensors are read.
    archives: RefCell<HashMap<PathBuf, OpenArchive>>,
    paths: RefCell<HashSet<PathBuf>>,
    has_read_stdin: Cell<bool>,
}

struct OpenArchive {
    format: FileFormat,
    archive: Rc<Archive>,
    stamp: Option<(u64, SystemTime)>,
}

/// A file's length and time, if any change to it will change them.
fn stamp_of(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok()?;
    let modified = metadata.modified().ok()?;
    (modified.elapsed().ok()? > CLOCK_STEP).then_some((metadata.len(), modified))
}

impl Inputs {
    /// Reads a binary file's header, or the whole of a text file.
    pub fn open(&self, path: &Path, options: ReadOptions) -> Result<Arc<Tensor>> {
        if let Some((last_path, last_options, tensor)) = &*self.last.borrow()
            && (last_path.as_path(), last_options) == (path, &options)
        {
            return Ok(Arc::clone(tensor));
        }
        let tensor = Arc::new(self.read(path, &options)?);
        self.last.replace(Some((path.into(), options, Arc::clone(&tensor))));
        Ok(tensor)
    }

    fn read(&self, path: &Path, options: &ReadOptions) -> Result<Tensor> {
        let format = options.format.or_else(|| FileFormat::of(path));
        let content = || self.content(path, format);
        match format {
            Some(FileFormat::Npy) => npy::read(content()?, options.wanted_type),
            Some(FileFormat::Raw) => raw::read(content()?, options.wanted_type),
            Some(FileFormat::MatrixMarket) => mtx::read(&content()?),
            Some(format @ (FileFormat::Text | FileFormat::Tsv)) => {
                text::read(&content()?, format, options.wanted_type, &options.text)
            }
            Some(format) if self.is_pattern(path, options)? => self.only_match(path, format, options),
            Some(format) => self.member(path, format, options.tensor.as_deref(), options),
            None => Err(content()?.error(format_args!(
                "unknown format; name it with --input-format, or use the extension {}",
                alternatives(FileFormat::EXTENSIONS)
            ))),
        }
    }

    /// Whether the options name an archive's tensors by a pattern.
    pub fn is_pattern(&self, path: &Path, options: &ReadOptions) -> Result<bool> {
        match (options.format.or_else(|| FileFormat::of(path)), &options.tensor) {
            (Some(format), Some(wanted)) if format.names_its_tensors() && wanted.contains(['*', '?']) => {
                Ok(self.archive(path, format)?.is_pattern(wanted))
            }
            _ => Ok(false),
        }
    }

    /// Opens, one at a time, an archive's floating tensors that match the options' pattern, or all if there is none.
    pub fn each_match(
        &self,
        path: &Path,
        format: FileFormat,
        options: &ReadOptions,
        mut each: impl FnMut(&str, Tensor) -> Result<()>,
    ) -> Result<()> {
        let (archive, pattern, mut found) =
            (self.archive(path, format)?, options.tensor.as_deref().unwrap_or("*"), false);
        for name in archive.matching(pattern) {
            let tensor = self.member(path, format, Some(name), options)?;
            if !tensor.dtype().is_integer() {
                found = true;
                each(name, tensor)?;
            }
        }
        if found {
            Ok(())
        } else {
            Err(invalid!(
                "--tensor: no floating tensor of {} matches {}; it has:{}",
                archive.name,
                quoted(pattern),
                archive.listing()
            ))
        }
    }

    fn only_match(&self, path: &Path, format: FileFormat, options: &ReadOptions) -> Result<Tensor> {
        let (mut names, mut last) = (Vec::new(), None);
        self.each_match(path, format, options, |name, tensor| {
            names.push(one_line(name));
            last = Some(tensor);
            Ok(())
        })?;
        last.filter(|_| names.len() == 1).ok_or_else(|| {
            invalid!(
                "--tensor: only histogram and loss-scale take several tensors, and the pattern matches:\n  {}",
                names.join("\n  ")
            )
        })
    }

    fn content(&self, path: &Path, format: Option<FileFormat>) -> Result<Content> {
        if path == Path::new(STDIN) && self.has_read_stdin.replace(true) {
            return Err(invalid!("standard input can be read only once; save it to a file"));
        }
        self.remember(path);
        let mut content = Content::open(path)?;
        // Bare values may start with any bytes.
        if content.first(3)? == GZIP_MAGIC && (format != Some(FileFormat::Raw) || is_named_gzip(path)) {
            content = gunzip(&content)?;
        }
        FileFormat::check_signature(format, &content).map(|()| content)
    }

    fn member(&self, path: &Path, format: FileFormat, wanted: Option<&str>, options: &ReadOptions) -> Result<Tensor> {
        let archive = self.archive(path, format)?;
        match archive.find(wanted)? {
            (name, Member::Safetensor(tensor)) => tensor.read(name),
            (name, Member::Zipped(array)) => array.read(name, options.wanted_type),
            (name, Member::InShard(shard)) => {
                self.member(&path.with_file_name(shard), FileFormat::Safetensors, Some(name), options)
            }
        }
    }

    fn archive(&self, path: &Path, format: FileFormat) -> Result<Rc<Archive>> {
        if let Some(open) = self.archives.borrow().get(path).filter(|open| open.format == format) {
            return Ok(Rc::clone(&open.archive));
        }
        let (stamp, content) = (stamp_of(path), self.content(path, Some(format))?);
        let archive = Rc::new(match format {
            FileFormat::Npz => npz::list(&content)?,
            FileFormat::ShardIndex => safetensors::list_shards(&content)?,
            _ => safetensors::list(&content)?,
        });
        let mut archives = self.archives.borrow_mut();
        if archives.len() >= MOST_OPEN_ARCHIVES {
            archives.clear();
        }
        archives.insert(path.into(), OpenArchive { format, archive: Rc::clone(&archive), stamp });
        Ok(archive)
    }

    /// Makes later requests see any change to their files.
    pub fn refresh(&self) {
        self.last.take();
        self.archives.borrow_mut().retain(|path, open| open.stamp.is_some() && open.stamp == stamp_of(path));
    }

    /// Counts a file among those that the run reads.
    pub fn remember(&self, path: &Path) {
        self.paths.borrow_mut().insert(path.into());
    }

    /// Refuses a destination that is one of the files read so far.
    pub fn refuse_overwriting(&self, flag: &str, destination: &Path) -> Result<()> {
        if self.paths.borrow().iter().any(|path| is_same_file(path, destination)) {
            return Err(invalid!(
                "{flag} would overwrite {}, which this run reads; name another file",
                name_of(destination)
            ));
        }
        Ok(())
    }
}
