//! Writes a kernel's output as `.npy`, `.bin`, `.csv` or `.mtx`.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::content::name_of;
use super::mtx::BANNER;
use super::text::NO_VALUES;
use super::{AtomicFile, FileFormat, elems_of, npy};
use crate::error::{Result, invalid};
use crate::number::{Dtype, Scalar};
use std::path::PathBuf;

/// A file such as that of `--output`. It takes the place of any old one only when it is committed.
pub struct OutputFile {
    pub path: PathBuf,
    file: AtomicFile,
    format: FileFormat,
    is_written: AtomicBool,
}

/// Takes pieces of a tensor in any order, from any thread.
pub struct TensorWriter<'a> {
    output: &'a AtomicFile,
    dtype: Dtype,
    /// Text has no fixed offsets, so its values wait here until all have come.
    waiting: Option<File>,
    header_bytes: u64,
    elems: u64,
    row_length: u64,
    /// Held while the file's position is in use.
    position: Mutex<()>,
}

impl OutputFile {
    pub fn create(flag: &str, path: &Path, takes_matrix_market: bool) -> Result<Self> {
        let format = match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some("npy") => FileFormat::Npy,
            Some("bin" | "raw") => FileFormat::Raw,
            Some("csv") => FileFormat::Text,
            Some("mtx") if takes_matrix_market => FileFormat::MatrixMarket,
            _ if takes_matrix_market => {
                return Err(invalid!("--{flag}: {} must end in .npy, .bin, .csv or .mtx", name_of(path)));
            }
            _ => return Err(invalid!("--{flag}: {} must end in .npy, .bin or .csv", name_of(path))),
        };
        Ok(Self { path: path.into(), file: AtomicFile::create(path)?, format, is_written: AtomicBool::new(false) })
    }

    pub fn is_matrix_market(&self) -> bool {
        self.format == FileFormat::MatrixMarket
    }

    pub fn write_list(&self, dtype: Dtype, values: &[u8]) -> Result<()> {
        let writer = self.writer(dtype, &[(values.len() / dtype.bytes()) as u64])?;
        writer.write_at(0, values)?;
        writer.finish()
    }

    /// As Matrix Market coordinates, from each entry's row, column and value.
    pub fn write_entries<Entries>(&self, [rows, cols]: [u64; 2], entries: impl Fn() -> Entries) -> Result<()>
    where
        Entries: Iterator<Item = (usize, usize, f64)>,
    {
        self.is_written.store(true, Ordering::Relaxed);
        let (mut text, nonzeros) = (BufWriter::new(&self.file.file), || entries().filter(|&(.., value)| value != 0.0));
        let mut write = || {
            writeln!(text, "{BANNER} matrix coordinate real general\n{rows} {cols} {}", nonzeros().count())?;
            for (row, col, value) in nonzeros() {
                write!(text, "{} {} ", row + 1, col + 1)?;
                serde_json::to_writer(&mut text, &value)?;
                text.write_all(b"\n")?;
            }
            text.flush()
        };
        write().map_err(|error| self.file.error(error))
    }

    /// Matrix Market takes only a list this way.
    pub fn writer(&self, dtype: Dtype, shape: &[u64]) -> Result<TensorWriter<'_>> {
        self.is_written.store(true, Ordering::Relaxed);
        let output = &self.file;
        let start = || {
            let field = if dtype.is_integer() { "integer" } else { "real" };
            let header = match self.format {
                FileFormat::Npy => npy::header(dtype, shape)?,
                FileFormat::MatrixMarket => format!("{BANNER} matrix array {field} general\n{} 1\n", shape[0]).into(),
                FileFormat::Text if elems_of(shape) == 0 => NO_VALUES.into(),
                _ => Vec::new(),
            };
            (&output.file).write_all(&header)?;
            Ok(match self.format {
                FileFormat::Text | FileFormat::MatrixMarket => (0, Some(tempfile::tempfile_in(output.folder())?)),
                _ => (header.len() as u64, None),
            })
        };
        let (header_bytes, waiting) = start().map_err(|error| output.error(error))?;
        let row_length = if let [_, .., last] = *shape { last } else { 1 };
        Ok(TensorWriter {
            output,
            dtype,
            waiting,
            header_bytes,
            elems: elems_of(shape),
            row_length,
            position: Mutex::new(()),
        })
    }

    /// If nothing was written, as after a search with no answer, any old file stays and no new one is made.
    pub fn commit(self) -> Result<()> {
        if self.is_written.into_inner() { self.file.commit() } else { Ok(()) }
    }
}

impl TensorWriter<'_> {
    pub fn write_at(&self, offset: u64, values: &[u8]) -> Result<()> {
        let mut file = self.waiting.as_ref().unwrap_or(&self.output.file);
        let _position = self.position.lock();
        file.seek(io::SeekFrom::Start(self.header_bytes + offset * self.dtype.bytes() as u64))
            .and_then(|_| file.write_all(values))
            .map_err(|error| self.output.error(error))
    }

    pub fn finish(self) -> Result<()> {
        self.waiting
            .as_ref()
            .map_or(Ok(()), |waiting| self.write_csv(waiting))
            .map_err(|error| self.output.error(error))
    }

    fn write_csv(&self, mut waiting: &File) -> io::Result<()> {
        waiting.rewind()?;
        let (mut waiting, mut text) = (BufReader::new(waiting), BufWriter::new(&self.output.file));
        let (mut bytes, mut comma) = (vec![0; self.dtype.bytes()], ",");
        for index in 0..self.elems {
            waiting.read_exact(&mut bytes)?;
            let value = self.dtype.load(&bytes);
            // Without a space, `1,5` could be read as one and a half, and `1,500,000` as one number.
            if self.dtype.is_integer() && index == 1 && (self.row_length == 2 || (100..1000).contains(&value.to_i128()))
            {
                comma = ", ";
            }
            if index > 0 {
                text.write_all(if index.is_multiple_of(self.row_length) { "\n" } else { comma }.as_bytes())?;
            }
            // The shortest digits that read back as the same value.
            match value {
                Scalar::Int(int) => serde_json::to_writer(&mut text, &int)?,
                Scalar::Real(real) if !real.is_finite() => text.write_all(crate::words::real(real).as_bytes())?,
                Scalar::Real(real) if self.dtype == Dtype::F32 => serde_json::to_writer(&mut text, &(real as f32))?,
                Scalar::Real(real) => serde_json::to_writer(&mut text, &real)?,
            }
        }
        text.write_all(b"\n")?;
        text.flush()
    }
}
