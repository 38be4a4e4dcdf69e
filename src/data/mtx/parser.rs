//! The lines of a Matrix Market file: its banner, its sizes and its entries.

use super::super::sparse::Entries;
use super::super::tensor::Parsed;
use super::super::text::parse_number;
use super::super::{Content, Lines};
use super::BANNER;
use crate::error::{Error, Result};
use crate::words::{counted, quoted};

#[derive(Clone, Copy, PartialEq)]
enum Symmetry {
    General,
    Symmetric,
    Skew,
}

#[derive(Clone, Copy)]
pub struct Kind {
    pub is_array: bool,
    is_pattern: bool,
    symmetry: Symmetry,
}

pub struct Header {
    pub kind: Kind,
    pub rows: u64,
    pub cols: u64,
    /// The entries that the file says it lists.
    pub promised: u64,
}

pub struct Parser<'a> {
    content: &'a Content,
    lines: Lines,
}

/// A whole number at the start of some bytes, after any blanks, and the bytes after it.
#[inline(always)]
fn leading_index(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let bytes = after_blanks(bytes);
    let (index, digits) = atoi_simd::parse_prefix_pos::<u64, false>(bytes).ok()?;
    bytes.get(digits)?.is_ascii_whitespace().then(|| (index, &bytes[digits..]))
}

#[inline(always)]
fn leading_value(bytes: &[u8]) -> Option<(f64, &[u8])> {
    let bytes = after_blanks(bytes);
    // The sign is taken off without a branch, which random signs would mispredict.
    let is_negative = bytes.first() == Some(&b'-');
    let digits = &bytes[usize::from(is_negative)..];
    let (magnitude, length) = fast_float2::parse_partial::<f64, _>(digits).ok()?;
    let value = f64::from_bits(magnitude.to_bits() | u64::from(is_negative) << 63);
    (value.is_finite() && !matches!(digits[0], b'-' | b'+')).then(|| (value, &digits[length..]))
}

#[inline]
fn after_blanks(mut bytes: &[u8]) -> &[u8] {
    while let [b' ' | b'\t', rest @ ..] = bytes {
        bytes = rest;
    }
    bytes
}

impl<'a> Parser<'a> {
    pub fn new(content: &'a Content) -> Self {
        Self { content, lines: Lines::new(&content.name, content.cursor()) }
    }

    /// `file_bytes` is the length of the whole file, of which this parser may have only the start.
    pub fn header(&mut self, file_bytes: u64) -> Result<Header> {
        let kind = self.banner()?;
        if !self.next_data_line()? {
            return Err(self.content.error("cut short: the size line is missing"));
        }
        let (rows, cols, listed) = if kind.is_array {
            let [rows, cols] = self.fields("rows and columns")?;
            (rows, cols, None)
        } else {
            let [rows, cols, entries] = self.fields("rows, columns and entries")?;
            (rows, cols, Some(self.whole_number(entries)?))
        };
        let rows = self.whole_number(rows)?;
        let cols = self.whole_number(cols)?;
        let cells = rows
            .checked_mul(cols)
            .ok_or_else(|| self.lines.error(format_args!("{rows} x {cols} is more than 2^64 entries")))?;
        if kind.symmetry != Symmetry::General && rows != cols {
            return Err(self.lines.error(format_args!("a symmetric matrix must be square, not {rows} x {cols}")));
        }
        let promised = listed.unwrap_or_else(|| match kind.symmetry {
            Symmetry::General => cells,
            Symmetry::Symmetric => (cells - rows) / 2 + rows,
            Symmetry::Skew => (cells - rows) / 2,
        });
        // An entry is at least a digit and a line end.
        if promised > file_bytes / 2 {
            let problem = format!("{promised} entries are promised, but the file has only {file_bytes} bytes");
            return Err(self.lines.error(problem));
        }
        Ok(Header { kind, rows, cols, promised })
    }

    fn banner(&mut self) -> Result<Kind> {
        while self.lines.advance()? && self.lines.line().trim().is_empty() {}
        let banner = self.lines.line().to_lowercase();
        let words: Vec<&str> = banner.split_whitespace().take(6).collect();
        let ["%%matrixmarket" | "%matrixmarket", "matrix", layout, field, symmetry] = words[..] else {
            return Err(self
                .lines
                .error(format_args!("expected a banner such as '{BANNER} matrix coordinate real general'")));
        };
        let unsupported = |word: &str, choices: &str| {
            self.lines.error(format_args!("{} matrices are not supported, only {choices}", quoted(word)))
        };
        let is_array = match layout {
            "coordinate" => false,
            "array" => true,
            _ => return Err(unsupported(layout, "coordinate and array")),
        };
        let is_pattern = match field {
            "real" | "double" | "integer" | "unsigned-integer" => false,
            "pattern" if !is_array => true,
            _ => return Err(unsupported(field, "real, integer and (with coordinates) pattern")),
        };
        let symmetry = match symmetry {
            "general" => Symmetry::General,
            "symmetric" | "hermitian" => Symmetry::Symmetric,
            "skew-symmetric" => Symmetry::Skew,
            _ => return Err(unsupported(symmetry, "general, symmetric, hermitian and skew-symmetric")),
        };
        Ok(Kind { is_array, is_pattern, symmetry })
    }

    fn next_data_line(&mut self) -> Result<bool> {
        while self.lines.advance()? {
            if !matches!(self.lines.line().trim_start().chars().next(), None | Some('%')) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn cut_short(&self, read: u64, promised: u64) -> Error {
        self.content.error(format_args!("cut short: {promised} entries are promised and {read} are present"))
    }

    /// Refuses any further entry.
    pub fn finish(&mut self, promised: u64) -> Result<()> {
        if self.next_data_line()? {
            return Err(self.lines.error(format_args!("there are more entries than the {promised} promised")));
        }
        Ok(())
    }

    #[inline]
    fn fields<const COUNT: usize>(&self, meaning: &str) -> Result<[&str; COUNT]> {
        let mut words = self.lines.line().split_ascii_whitespace();
        let fields = std::array::from_fn(|_| words.next().unwrap_or(""));
        if fields.last() != Some(&"") && words.next().is_none() {
            return Ok(fields);
        }
        Err(self.lines.error(format_args!(
            "expected {} ({meaning}), found {}",
            counted(COUNT as u64, "number"),
            quoted(self.lines.line())
        )))
    }

    fn whole_number(&self, text: &str) -> Result<u64> {
        text.parse().map_err(|_| self.lines.error(format_args!("{} is not a whole number below 2^64", quoted(text))))
    }

    /// From 0.
    #[inline]
    fn index(&self, index: u64, size: u64, axis: &str) -> Result<u64> {
        let from_zero = index.checked_sub(1).filter(|&index| index < size);
        from_zero.ok_or_else(|| self.lines.error(format_args!("{axis} {index} is outside 1 to {size}")))
    }

    fn value(&self, text: &str) -> Result<f64> {
        parse_number(text).ok_or_else(|| self.lines.error(format_args!("{} is not a number", quoted(text))))
    }

    fn too_large(&self) -> Error {
        self.content.error("too large for the memory; save it as .npy, which is streamed")
    }

    #[inline]
    fn array_value(&mut self, read: u64, promised: u64) -> Result<f64> {
        if let Some(value) = self.lines.parse_next(leading_value) {
            return Ok(value);
        }
        if !self.next_data_line()? {
            return Err(self.cut_short(read, promised));
        }
        let [value] = self.fields("a value")?;
        self.value(value)
    }

    /// Column by column. A symmetric matrix gives its lower triangle, which is held so as to mirror it.
    pub fn array(&mut self, header: &Header) -> Result<Parsed> {
        let Header { kind: Kind { symmetry, .. }, promised, .. } = *header;
        let rows = header.rows as usize;
        let mut values = Parsed::new(&self.content.name);
        if symmetry == Symmetry::General {
            return (0..promised).try_for_each(|read| values.push(self.array_value(read, promised)?)).map(|()| values);
        }
        let (mut triangle, mut column_starts) = (Vec::<f64>::new(), Vec::new());
        triangle.try_reserve_exact(promised as usize).map_err(|_| self.too_large())?;
        let skipped_diagonal = usize::from(symmetry == Symmetry::Skew);
        for col in 0..rows {
            for (row, start) in column_starts.iter().enumerate() {
                let mirrored = triangle[start + col - row - skipped_diagonal];
                values.push(if symmetry == Symmetry::Skew { 0.0 - mirrored } else { mirrored })?;
            }
            column_starts.push(triangle.len());
            if symmetry == Symmetry::Skew {
                values.push(0.0)?;
            }
            for _ in col + skipped_diagonal..rows {
                let value = self.array_value(triangle.len() as u64, promised)?;
                triangle.push(value);
                values.push(value)?;
            }
        }
        Ok(values)
    }

    /// The next entry's row and column, from 1, and its value. A plain line is taken in one pass; any other gets the
    /// slower reading that knows comments and can say what is wrong.
    #[inline]
    fn entry(&mut self, is_pattern: bool) -> Result<Option<(u64, u64, f64)>> {
        let plain = self.lines.parse_next(|bytes| {
            let (row, bytes) = leading_index(bytes)?;
            let (col, bytes) = leading_index(bytes)?;
            let (value, bytes) = if is_pattern { (1.0, bytes) } else { leading_value(bytes)? };
            Some(((row, col, value), bytes))
        });
        if plain.is_some() || !self.next_data_line()? {
            return Ok(plain);
        }
        let (row, col, value) = if is_pattern {
            let [row, col] = self.fields("row and column")?;
            (row, col, 1.0)
        } else {
            let [row, col, value] = self.fields("row, column and value")?;
            (row, col, self.value(value)?)
        };
        Ok(Some((self.whole_number(row)?, self.whole_number(col)?, value)))
    }

    /// As many entries as there are, up to those promised, and the number of lines that they took.
    pub fn coordinates(&mut self, header: &Header) -> Result<(Entries, u64)> {
        let Header { kind, rows, cols, promised } = *header;
        let mut entries = Entries::new(rows * cols);
        for read in 0..promised {
            let Some((row, col, value)) = self.entry(kind.is_pattern)? else { return Ok((entries, read)) };
            let (row, col) = (self.index(row, rows, "row")?, self.index(col, cols, "column")?);
            let mirrored = match kind.symmetry {
                Symmetry::Skew if row == col && value != 0.0 => {
                    return Err(self.lines.error("a skew-symmetric matrix has a zero diagonal"));
                }
                Symmetry::Skew => entries.push(col * cols + row, -value),
                Symmetry::Symmetric if row != col => entries.push(col * cols + row, value),
                Symmetry::Symmetric | Symmetry::General => Ok(()),
            };
            mirrored.and(entries.push(row * cols + col, value)).map_err(|_| self.too_large())?;
        }
        Ok((entries, promised))
    }
}
