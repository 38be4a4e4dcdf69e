//! A sparse matrix as `scipy.sparse.save_npz` writes it: an `.npz` file of its format, its shape and three lists.

use std::sync::Arc;

use super::archive::{Archive, Member};
use super::sparse::Entries;
use super::tensor::Storage;
use super::{Pass, Tensor, npy};
use crate::error::{Error, Result};
use crate::words::quoted;

/// Indices and values are read this many at a time.
const CHUNK: u64 = 1 << 15;

pub fn is_a_matrix(archive: &Archive) -> bool {
    ["format", "shape", "data"].iter().all(|name| matches!(archive.members.get(*name), Some(Member::Zipped(_))))
}

/// One of the arrays, from its start to its end.
struct List {
    pass: Pass,
    read: u64,
    chunk: std::vec::IntoIter<f64>,
}

impl List {
    fn open(archive: &Archive, name: &str) -> Result<Self> {
        let Some(Member::Zipped(entry)) = archive.members.get(name) else {
            return Err(malformed(archive, format!("it has no array {}", quoted(name))));
        };
        Ok(Self { pass: Pass::over(&Arc::new(entry.read(name, None)?)), read: 0, chunk: Default::default() })
    }

    fn length(&self) -> u64 {
        self.pass.tensor.elems
    }

    fn next(&mut self) -> Result<f64> {
        if self.chunk.len() == 0 {
            let mut chunk = vec![0.0; CHUNK.min(self.length() - self.read) as usize];
            self.pass.read(self.read, &mut chunk)?;
            self.read += chunk.len() as u64;
            self.chunk = chunk.into_iter();
        }
        self.chunk.next().ok_or_else(|| Error::file(&self.pass.tensor.name, "it is too short for the matrix"))
    }

    fn next_below(&mut self, end: u64) -> Result<u64> {
        match self.next()? {
            index if index.fract() == 0.0 && (0.0..end as f64).contains(&index) => Ok(index as u64),
            index => Err(Error::file(&self.pass.tensor.name, format_args!("{index} is not an index below {end}"))),
        }
    }
}

fn malformed(archive: &Archive, problem: String) -> Error {
    Error::file(&archive.name, format_args!("not a sparse matrix that can be read: {problem}"))
}

/// The three letters after the header, which are bytes or wider characters.
fn format_of(archive: &Archive) -> Result<String> {
    let Some(Member::Zipped(entry)) = archive.members.get("format") else { return Ok(String::new()) };
    let bytes = entry.first(npy::LONGEST_HEADER)?;
    let after_header = bytes.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    Ok(after_header.iter().filter(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect())
}

pub fn read(archive: &Archive) -> Result<Tensor> {
    let mut shape = List::open(archive, "shape")?;
    if shape.length() != 2 {
        return Err(malformed(archive, format!("it has {} axes", shape.length())));
    }
    let rows = shape.next_below(u64::MAX)?;
    let cols = shape.next_below(u64::MAX)?;
    let cells = rows.checked_mul(cols).ok_or_else(|| malformed(archive, "it has more than 2^64 entries".into()))?;
    let mut values = List::open(archive, "data")?;
    let count = values.length();
    let mut entries = Entries::new(cells);
    let mut add = |row: u64, col: u64| {
        entries
            .push(row * cols + col, values.next()?)
            .map_err(|_| Error::file(&archive.name, "too large for the memory"))
    };
    match format_of(archive)?.as_str() {
        "coo" => {
            let [mut row_indices, mut col_indices] = coordinates(archive, count)?;
            (0..count).try_for_each(|_| add(row_indices.next_below(rows)?, col_indices.next_below(cols)?))?;
        }
        "csr" => each_compressed(archive, [rows, cols], count, add)?,
        "csc" => each_compressed(archive, [cols, rows], count, |col, row| add(row, col))?,
        other => return Err(malformed(archive, format!("its format is {}; save it after .tocsr()", quoted(other)))),
    }
    Ok(Tensor::new(archive.name.clone(), vec![rows, cols], Storage::Sparse(entries.merged())))
}

/// The rows and the columns of `count` values. They are two arrays, or the two rows of one.
fn coordinates(archive: &Archive, count: u64) -> Result<[List; 2]> {
    if !archive.members.contains_key("coords") {
        return Ok([List::open(archive, "row")?, List::open(archive, "col")?]);
    }
    let rows = List::open(archive, "coords")?;
    if rows.pass.tensor.shape != [2, count] {
        return Err(malformed(archive, format!("its coords have the shape {:?}", rows.pass.tensor.shape)));
    }
    let cols = List { pass: Pass::over(&rows.pass.tensor), read: count, chunk: Default::default() };
    Ok([rows, cols])
}

/// Shows `each` the line, and the place along it, of each of `count` values that are stored line by line.
fn each_compressed(
    archive: &Archive,
    [lines, line_length]: [u64; 2],
    count: u64,
    mut each: impl FnMut(u64, u64) -> Result<()>,
) -> Result<()> {
    let mut ends = List::open(archive, "indptr")?;
    let mut places = List::open(archive, "indices")?;
    let mut start = ends.next_below(1)?;
    for line in 0..lines {
        let end = ends.next_below(count + 1)?;
        if end < start {
            return Err(malformed(archive, format!("its indptr falls from {start} to {end}")));
        }
        (start..end).try_for_each(|_| each(line, places.next_below(line_length)?))?;
        start = end;
    }
    Ok(())
}
