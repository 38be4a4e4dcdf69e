//! Readers and writers, a file for each format. Every reader gives a [`Tensor`].

mod atomic;
mod content;
mod dtype;
mod lines;
mod mtx;
mod npy;
mod raw;
mod safetensors;
mod tensor;
mod text;
mod writer;

use std::path::Path;

pub use atomic::{AtomicFile, remove_unfinished_files};
use content::Content;
pub use dtype::{Dtype, Rounding, Stored};
pub use lines::{Lines, read_text};
pub use tensor::{Tensor, elems_of};
pub use text::{DecimalMark, Skipped};
pub use writer::TensorWriter;

use crate::error::{Error, Result};

/// The name that stands for standard input.
pub const STDIN: &str = "-";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Npy,
    Safetensors,
    Raw,
    MatrixMarket,
    Text,
}

impl Format {
    pub const EXTENSIONS: [&str; 8] = ["npy", "safetensors", "bin", "raw", "mtx", "csv", "tsv", "txt"];

    pub fn named(extension: &str) -> Option<Self> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "npy" => Self::Npy,
            "safetensors" => Self::Safetensors,
            "bin" | "raw" => Self::Raw,
            "mtx" => Self::MatrixMarket,
            "csv" | "tsv" | "txt" => Self::Text,
            _ => return None,
        })
    }

    /// By the extension. Standard input has none, and is text.
    pub fn of(path: &Path) -> Option<Self> {
        if path == Path::new(STDIN) { Some(Self::Text) } else { Self::named(path.extension()?.to_str()?) }
    }

    /// The format that a file's first bytes announce, with its extension.
    fn announced_by(start: &[u8]) -> Option<(Self, &'static str)> {
        if start.starts_with(npy::MAGIC) {
            Some((Self::Npy, "npy"))
        } else if start.get(..mtx::BANNER.len()).is_some_and(|start| start.eq_ignore_ascii_case(mtx::BANNER.as_bytes()))
        {
            Some((Self::MatrixMarket, "mtx"))
        } else {
            start.get(4..10).filter(|&bytes| bytes == b"\0\0\0\0{\"").map(|_| (Self::Safetensors, "safetensors"))
        }
    }
}

/// How to read a file.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ReadOptions {
    /// `None` goes by the extension.
    pub format: Option<Format>,
    pub tensor: Option<String>,
    pub column: Option<String>,
    pub decimal: Option<DecimalMark>,
    /// The type of a raw file's values.
    pub raw_type: Option<Dtype>,
    /// Whether several named columns are a matrix, instead of a choice to make.
    pub as_matrix: bool,
}

/// Reads a binary file's header, or the whole of a text file.
pub fn open(path: &Path, options: &ReadOptions) -> Result<Tensor> {
    let content = Content::open(path)?;
    let format = options.format.or_else(|| Format::of(path)).ok_or_else(|| {
        content.error(format_args!(
            "unknown format; name it with --input-format, or use the extension {}",
            crate::words::alternatives(Format::EXTENSIONS)
        ))
    })?;
    if let Some((_, extension)) =
        Format::announced_by(&content.start(16)?).filter(|&(announced, _)| announced != format)
    {
        return Err(content.error(format_args!("its contents are .{extension}; use --input-format {extension}")));
    }
    match format {
        Format::Npy => npy::read(content),
        Format::Safetensors => safetensors::read(content, options.tensor.as_deref()),
        Format::Raw => raw::read(content, options.raw_type),
        Format::MatrixMarket => mtx::read(&content),
        Format::Text => text::read(&content, options),
    }
}

/// Appends to a list that grows with a file, and fails instead of aborting when memory runs out.
fn push<T>(list: &mut Vec<T>, item: T, name: &str) -> Result<()> {
    list.try_reserve(1)
        .map_err(|_| Error::file(name, "too large for the memory; save it as .npy, which is streamed"))?;
    list.push(item);
    Ok(())
}
