//! A file's format, by its name and by its first bytes.

use std::path::Path;

use super::{Content, STDIN, mtx, npy};
use crate::error::Result;

const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
const SAVE_AS: &str = "save its tensors as .safetensors or .npy";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileFormat {
    Npy,
    Npz,
    Safetensors,
    /// The JSON file that says which `.safetensors` file holds each tensor of a model.
    ShardIndex,
    Raw,
    MatrixMarket,
    Text,
    /// Text in which every tab splits.
    Tsv,
}

impl FileFormat {
    pub const EXTENSIONS: [&str; 10] = ["npy", "npz", "safetensors", "json", "bin", "raw", "mtx", "csv", "tsv", "txt"];

    pub fn named(extension: &str) -> Option<Self> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "npy" => Self::Npy,
            "npz" => Self::Npz,
            "safetensors" => Self::Safetensors,
            "json" => Self::ShardIndex,
            "bin" | "raw" => Self::Raw,
            "mtx" => Self::MatrixMarket,
            "csv" | "txt" => Self::Text,
            "tsv" => Self::Tsv,
            _ => return None,
        })
    }

    /// By the extension, or the one before `.gz`. Standard input has none, and is text.
    pub fn of(path: &Path) -> Option<Self> {
        if path == Path::new(STDIN) {
            return Some(Self::Text);
        }
        let name = if is_named_gzip(path) { Path::new(path.file_stem()?) } else { path };
        Self::named(name.extension()?.to_str()?)
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::Tsv)
    }

    pub fn names_its_tensors(self) -> bool {
        matches!(self, Self::Npz | Self::Safetensors | Self::ShardIndex)
    }

    /// Refuses a file whose first bytes say that it is something else than `expected`.
    pub(super) fn check_signature(expected: Option<Self>, content: &Content) -> Result<()> {
        content.refuse_a_pointer()?;
        let start = content.first(64)?;
        let starts_with =
            |text: &str| start.get(..text.len()).is_some_and(|start| start.eq_ignore_ascii_case(text.as_bytes()));
        let other_format = |format, extension| {
            (expected != Some(format)).then(|| format!("its contents are .{extension}; use --input-format {extension}"))
        };
        let problem = if start.starts_with(npy::MAGIC) {
            other_format(Self::Npy, "npy")
        } else if starts_with(mtx::BANNER) {
            other_format(Self::MatrixMarket, "mtx")
        } else if start.get(4..10) == Some(b"\0\0\0\0{\"") {
            other_format(Self::Safetensors, "safetensors")
        } else if start.starts_with(ZIP_MAGIC) && expected != Some(Self::Npz) {
            Some(format!("it is a zip archive, as torch.save writes; {SAVE_AS}, or for NumPy's use --input-format npz"))
        } else if start.starts_with(b"\x80\x02\x8a\x0al\xfc\x9c") {
            Some(format!("it is a pickle, as torch.save used to write; {SAVE_AS}"))
        } else {
            None
        };
        problem.map_or(Ok(()), |problem| Err(content.error(problem)))
    }
}

pub(super) fn is_named_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}
