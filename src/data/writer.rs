//! Writes a kernel's output as `.npy`, `.bin` or `.csv`.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;
use std::sync::Mutex;

use super::content::name_of;
use super::text::NO_VALUES;
use super::{AtomicFile, FileFormat, elems_of, npy};
use crate::error::{Result, invalid};
use crate::number::{Dtype, Scalar};

/// The file of `--output`. It takes the place of any old one only when it is committed.
pub struct OutputFile {
    file: AtomicFile,
    format: FileFormat,
}

/// Takes pieces of a tensor in any order, from any thread.
pub struct TensorWriter<'a> {
    output: &'a AtomicFile,
    dtype: Dtype,
    /// Text has no fixed offsets, so for CSV the values wait here until all have come.
    waiting: Option<File>,
    header_bytes: u64,
    elems: u64,
    row_length: u64,
    /// Held while the file's position is in use.
    position: Mutex<()>,
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<Self> {
        let format = match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some("npy") => FileFormat::Npy,
            Some("bin" | "raw") => FileFormat::Raw,
            Some("csv") => FileFormat::Text,
            _ => return Err(invalid!("--output: {} must end in .npy, .bin or .csv", name_of(path))),
        };
        Ok(Self { file: AtomicFile::create(path)?, format })
    }

    pub fn writer(&self, dtype: Dtype, shape: &[u64]) -> Result<TensorWriter<'_>> {
        let output = &self.file;
        let start = || {
            let header = if self.format == FileFormat::Npy { npy::header(dtype, shape)? } else { Vec::new() };
            (&output.file).write_all(&header)?;
            let waiting = (self.format == FileFormat::Text).then(|| tempfile::tempfile_in(output.folder()));
            Ok((header.len() as u64, waiting.transpose()?))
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

    pub fn commit(self) -> Result<()> {
        self.file.commit()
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
        text.write_all(if self.elems == 0 { NO_VALUES } else { "" }.as_bytes())?;
        text.write_all(b"\n")?;
        text.flush()
    }
}
