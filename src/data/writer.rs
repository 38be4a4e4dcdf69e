//! Writes a kernel's output as `.npy`, `.bin` or `.csv`.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::marker::PhantomData;
use std::path::Path;
use std::sync::Mutex;

use super::content::name_of;
use super::text::NO_VALUES;
use super::{AtomicFile, Dtype, FileFormat, Stored, elems_of, npy};
use crate::error::{Result, invalid};

/// Takes pieces of a tensor in any order, from any thread.
pub struct TensorWriter<T> {
    output: AtomicFile,
    /// Text has no fixed offsets, so for CSV the values wait here until all have come.
    waiting: Option<File>,
    header_bytes: u64,
    elems: u64,
    row_length: u64,
    /// Held while the file's position is in use.
    position: Mutex<()>,
    values: PhantomData<T>,
}

impl<T: Stored> TensorWriter<T> {
    pub fn create(path: &Path, shape: &[u64]) -> Result<Self> {
        let format = match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some("npy") => FileFormat::Npy,
            Some("bin" | "raw") => FileFormat::Raw,
            Some("csv") => FileFormat::Text,
            _ => return Err(invalid!("--output: {} must end in .npy, .bin or .csv", name_of(path))),
        };
        let output = AtomicFile::create(path)?;
        let start = || {
            let header = if format == FileFormat::Npy { npy::header(T::DTYPE, shape)? } else { Vec::new() };
            (&output.file).write_all(&header)?;
            Ok((
                header.len() as u64,
                (format == FileFormat::Text).then(|| tempfile::tempfile_in(output.folder())).transpose()?,
            ))
        };
        let (header_bytes, waiting) = start().map_err(|error| output.error(error))?;
        let elems = elems_of(shape);
        let row_length = if let [_, .., last] = *shape { last } else { 1 };
        Ok(Self { output, waiting, header_bytes, elems, row_length, position: Mutex::new(()), values: PhantomData })
    }

    pub fn write_at(&self, offset: u64, values: &[T]) -> Result<()> {
        let mut file = self.waiting.as_ref().unwrap_or(&self.output.file);
        let _position = self.position.lock();
        file.seek(io::SeekFrom::Start(self.header_bytes + offset * size_of::<T>() as u64))
            .and_then(|_| file.write_all(bytemuck::cast_slice(values)))
            .map_err(|error| self.output.error(error))
    }

    /// The whole file, still to be committed.
    pub fn finish(self) -> Result<AtomicFile> {
        if let Some(waiting) = &self.waiting {
            self.write_csv(waiting).map_err(|error| self.output.error(error))?;
        }
        Ok(self.output)
    }

    fn write_csv(&self, mut waiting: &File) -> io::Result<()> {
        waiting.rewind()?;
        let (mut waiting, mut text) = (BufReader::new(waiting), BufWriter::new(&self.output.file));
        let mut next_value = || {
            let mut value = T::zeroed();
            waiting.read_exact(bytemuck::bytes_of_mut(&mut value)).map(|()| value)
        };
        let mut comma = ",";
        for index in 0..self.elems {
            let value = next_value()?.widen();
            // Without a space, `1,5` could be read as one and a half, and `1,500,000` as one number.
            if T::IS_INTEGER && index == 1 && (self.row_length == 2 || (100.0..1000.0).contains(&value)) {
                comma = ", ";
            }
            if index > 0 {
                text.write_all(if index.is_multiple_of(self.row_length) { "\n" } else { comma }.as_bytes())?;
            }
            // The shortest digits that read back as the same value.
            match T::DTYPE {
                _ if !value.is_finite() => text.write_all(crate::words::real(value).as_bytes())?,
                Dtype::Integer { .. } => serde_json::to_writer(&mut text, &(value as i64))?,
                Dtype::F32 => serde_json::to_writer(&mut text, &(value as f32))?,
                _ => serde_json::to_writer(&mut text, &value)?,
            }
        }
        text.write_all(if self.elems == 0 { NO_VALUES } else { "" }.as_bytes())?;
        text.write_all(b"\n")?;
        text.flush()
    }
}
