//! Opens the files that a run reads, and remembers them.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::archive::{Archive, Member};
use super::atomic::resolved;
use super::compressed::{GZIP_MAGIC, gunzip};
use super::format::is_named_gzip;
use super::stamp::Stamp;
use super::{
    Content, FileFormat, MOST_LINE_BYTES, ReadOptions, STDIN, Tensor, is_same_file, mtx, name_of, npy, npz, raw,
    read_text, safetensors, scipy, text,
};
use crate::error::{Result, invalid};
use crate::kernel::Engine;
use crate::words::{alternatives, one_line, quoted};

/// Each may keep a file open, and a process may have only a few hundred.
const MOST_OPEN_FILES: usize = 64;

/// A sweep or a search reads each file once, as it must if that is a pipe.
#[derive(Default)]
pub struct Inputs {
    tensors: Kept<(PathBuf, ReadOptions), Arc<Tensor>>,
    texts: Kept<PathBuf, Rc<str>>,
    /// What readers outside this folder made of their files.
    parsed: Kept<PathBuf, Rc<dyn Any>>,
    /// Pipes and decompressed files, which may be read again with other options.
    spooled: Kept<PathBuf, Content>,
    /// So that a header is parsed once, however many of its tensors are read.
    archives: RefCell<HashMap<PathBuf, OpenArchive>>,
    /// The files of the current request.
    paths: RefCell<HashSet<PathBuf>>,
    /// Where those of earlier requests really lie, so that one look tells whether a destination is among them.
    earlier_paths: RefCell<HashSet<PathBuf>>,
    /// Those that hold more than was read from them.
    partly_read: RefCell<HashSet<PathBuf>>,
    has_read_stdin: Cell<bool>,
}

struct OpenArchive {
    format: FileFormat,
    archive: Rc<Archive>,
    stamp: Option<Stamp>,
}

/// What was read lately, the latest last, each with whether the current request has used it.
struct Kept<Key, Item>(RefCell<Vec<(Key, Item, bool)>>);

impl<Key, Item> Default for Kept<Key, Item> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<Key: PartialEq, Item: Clone> Kept<Key, Item> {
    fn get(&self, key: &Key) -> Option<Item> {
        let mut kept = self.0.borrow_mut();
        let place = kept.iter().rposition(|(known, ..)| known == key)?;
        let (key, item, _) = kept.remove(place);
        kept.push((key, item.clone(), true));
        Some(item)
    }

    fn keep(&self, key: Key, item: &Item) {
        let mut kept = self.0.borrow_mut();
        if kept.len() == MOST_OPEN_FILES {
            kept.remove(0);
        }
        kept.push((key, item.clone(), true));
    }

    fn forget_unused(&self) {
        self.0.borrow_mut().retain_mut(|(.., is_used)| std::mem::take(is_used));
    }
}

impl Inputs {
    /// Reads a binary file's header, or the whole of a text file.
    pub fn open(&self, path: &Path, options: ReadOptions, engine: &Engine) -> Result<Arc<Tensor>> {
        let key = (path.into(), options);
        let known = self.tensors.get(&key);
        let is_new = known.is_none();
        let tensor = known.map_or_else(|| self.read(path, &key.1, engine).map(Arc::new), Ok)?;
        self.remember(path);
        if !tensor.is_whole_file {
            self.partly_read.borrow_mut().insert(path.into());
        }
        if is_new {
            self.tensors.keep(key, &tensor);
        }
        Ok(tensor)
    }

    /// The whole of a small text file, such as a config or a case file.
    pub fn text(&self, path: &Path) -> Result<Rc<str>> {
        self.remember(path);
        if let Some(text) = self.texts.get(&path.into()) {
            return Ok(text);
        }
        let text = read_text(path, MOST_LINE_BYTES)?.into();
        self.texts.keep(path.into(), &text);
        Ok(text)
    }

    /// What `parse` makes of a file in a format that is not a tensor's.
    pub fn parsed<T: Any>(&self, path: &Path, parse: impl FnOnce(&Content) -> Result<T>) -> Result<Rc<T>> {
        self.made_of(path, || parse(&Content::open(path)?))
    }

    /// What `make` gives for a file that it reads by itself.
    pub fn made_of<T: Any>(&self, path: &Path, make: impl FnOnce() -> Result<T>) -> Result<Rc<T>> {
        self.remember(path);
        if let Some(parsed) = self.parsed.get(&path.into()).and_then(|parsed| parsed.downcast().ok()) {
            return Ok(parsed);
        }
        let parsed = Rc::new(make()?);
        self.parsed.keep(path.into(), &(Rc::clone(&parsed) as Rc<dyn Any>));
        Ok(parsed)
    }

    fn read(&self, path: &Path, options: &ReadOptions, engine: &Engine) -> Result<Tensor> {
        let format = options.format.or_else(|| FileFormat::of(path));
        let content = || self.content(path, format);
        match format {
            Some(FileFormat::Npy) => npy::read(content()?, options.wanted_type),
            Some(FileFormat::Raw) => raw::read(content()?, options.wanted_type),
            Some(FileFormat::MatrixMarket) => mtx::read(&content()?, engine),
            Some(format @ (FileFormat::Text | FileFormat::Tsv)) => text::read(&content()?, format, options, engine),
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
        self.partly_read.borrow_mut().insert(path.into());
        for name in archive.matching(pattern) {
            if let Member::Zipped(array) = &archive.members[name]
                && npy::holds_no_numbers(&array.first(npy::LONGEST_HEADER)?)
            {
                continue;
            }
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
                "{}: no floating tensor of {} matches {}; it has:{}",
                options.flags.tensor(),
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
                "{}: only histogram and loss-scale take several tensors, and the pattern matches:\n  {}",
                options.flags.tensor(),
                names.join("\n  ")
            )
        })
    }

    fn content(&self, path: &Path, format: Option<FileFormat>) -> Result<Content> {
        let content = self.spooled.get(&path.into()).map_or_else(|| self.open_content(path, format), Ok)?;
        FileFormat::check_signature(format, &content).map(|()| content)
    }

    fn open_content(&self, path: &Path, format: Option<FileFormat>) -> Result<Content> {
        if path == Path::new(STDIN) && self.has_read_stdin.replace(true) {
            return Err(invalid!("standard input can be read only once; save it to a file"));
        }
        self.remember(path);
        let mut content = Content::open(path)?;
        // Bare values may start with any bytes.
        if content.first(3)? == GZIP_MAGIC && (format != Some(FileFormat::Raw) || is_named_gzip(path)) {
            content = gunzip(&content)?;
        }
        if content.is_spooled {
            self.spooled.keep(path.into(), &content);
        }
        Ok(content)
    }

    fn member(&self, path: &Path, format: FileFormat, wanted: Option<&str>, options: &ReadOptions) -> Result<Tensor> {
        let archive = self.archive(path, format)?;
        if wanted.is_none() && scipy::is_a_matrix(&archive) {
            return scipy::read(&archive);
        }
        let mut tensor = match archive.find(wanted, options.flags)? {
            (name, Member::Safetensor(tensor)) => tensor.read(name, &self.content(path, Some(format))?),
            (name, Member::Zipped(array)) => array.read(name, options.wanted_type),
            (name, Member::InShard(shard)) => {
                self.member(&path.with_file_name(shard), FileFormat::Safetensors, Some(name), options)
            }
        }?;
        tensor.is_whole_file = false;
        Ok(tensor)
    }

    fn archive(&self, path: &Path, format: FileFormat) -> Result<Rc<Archive>> {
        if let Some(open) = self.archives.borrow().get(path).filter(|open| open.format == format) {
            return Ok(Rc::clone(&open.archive));
        }
        let (stamp, content) = (Stamp::of(path), self.content(path, Some(format))?);
        let archive = Rc::new(match format {
            FileFormat::Npz => npz::list(&content)?,
            FileFormat::ShardIndex => safetensors::list_shards(&content)?,
            _ => safetensors::list(&content)?,
        });
        let mut archives = self.archives.borrow_mut();
        let keeps_its_file = |open: &OpenArchive| open.format == FileFormat::Npz;
        if format == FileFormat::Npz && archives.values().filter(|open| keeps_its_file(open)).count() >= MOST_OPEN_FILES
        {
            archives.retain(|_, open| !keeps_its_file(open));
        }
        archives.insert(path.into(), OpenArchive { format, archive: Rc::clone(&archive), stamp });
        Ok(archive)
    }

    /// For the end of a request that has files of its own, so that many such need no more memory than two.
    pub fn forget_unused(&self) {
        self.tensors.forget_unused();
        self.texts.forget_unused();
        self.parsed.forget_unused();
        self.spooled.forget_unused();
    }

    /// For the end of a request that may have written a file, so that the next takes no longer for all before it.
    pub fn end_request(&self) {
        self.forget_unused();
        self.partly_read.take();
        self.earlier_paths.borrow_mut().extend(self.paths.take().iter().map(|path| resolved(path)));
    }

    /// For a co-process that has seen all its answers, and so may now rewrite or reuse any of its files.
    pub fn start_afresh(&self) {
        self.forget_contents();
        self.earlier_paths.take();
    }

    /// Makes later requests see any change to their files.
    pub fn forget_contents(&self) {
        self.tensors.0.take();
        self.texts.0.take();
        self.parsed.0.take();
        self.spooled.0.take();
        self.archives.borrow_mut().retain(|path, open| open.stamp.is_some() && open.stamp == Stamp::of(path));
    }

    /// Counts a file among those that the run reads.
    pub fn remember(&self, path: &Path) {
        self.paths.borrow_mut().insert(path.into());
    }

    /// Refuses a destination that is one of the files read so far.
    pub fn refuse_overwriting(&self, flag: &str, destination: &Path) -> Result<()> {
        self.refuse_losing(flag, destination, None)
    }

    /// As [`Self::refuse_overwriting`], but a `replaceable` input may be overwritten if all of it was read.
    pub fn refuse_losing(&self, flag: &str, destination: &Path, replaceable: Option<&Path>) -> Result<()> {
        for path in self.paths.borrow().iter().filter(|path| is_same_file(path, destination)) {
            let reason = match (Some(path.as_path()) == replaceable, self.partly_read.borrow().contains(path)) {
                (true, false) => continue,
                (true, true) => "which holds more than the values that this run reads",
                (false, _) => "which this run reads",
            };
            return Err(invalid!("{flag} would overwrite {}, {reason}; name another file", name_of(destination)));
        }
        if self.earlier_paths.borrow().contains(&resolved(destination)) {
            let name = name_of(destination);
            return Err(invalid!("{flag} would overwrite {name}, which an earlier request read; name another file"));
        }
        Ok(())
    }
}
