//! Matrix Market files of real numbers, as coordinates or as an array, with any symmetry.

use super::sparse::Entries;
use super::tensor::{Parsed, Storage};
use super::text::parse_number;
use super::{Content, Lines, Tensor};
use crate::error::{Error, Result};
use crate::words::{counted, quoted};

pub const BANNER: &str = "%%MatrixMarket";

#[derive(Clone, Copy, PartialEq)]
enum Symmetry {
    General,
    Symmetric,
    Skew,
}

struct Header {
    is_array: bool,
    is_pattern: bool,
    symmetry: Symmetry,
}

struct Parser<'a> {
    content: &'a Content,
    lines: Lines,
}

pub fn read(content: &Content) -> Result<Tensor> {
    let mut parser = Parser { content, lines: Lines::new(&content.name, content.cursor()) };
    let header = parser.header()?;
    if !parser.next_data_line()? {
        return Err(content.error("cut short: the size line is missing"));
    }
    let (rows, cols, promised) = if header.is_array {
        let [rows, cols] = parser.fields("rows and columns")?;
        (rows, cols, None)
    } else {
        let [rows, cols, entries] = parser.fields("rows, columns and entries")?;
        (rows, cols, Some(parser.whole_number(entries)?))
    };
    let (rows, cols) = (parser.whole_number(rows)?, parser.whole_number(cols)?);
    let cells = rows
        .checked_mul(cols)
        .ok_or_else(|| parser.lines.error(format_args!("{rows} x {cols} is more than 2^64 entries")))?;
    if header.symmetry != Symmetry::General && rows != cols {
        return Err(parser.lines.error(format_args!("a symmetric matrix must be square, not {rows} x {cols}")));
    }
    let entries = match (promised, header.symmetry) {
        (Some(entries), _) => entries,
        (None, Symmetry::General) => cells,
        (None, Symmetry::Symmetric) => (cells - rows) / 2 + rows,
        (None, Symmetry::Skew) => (cells - rows) / 2,
    };
    // An entry is at least a digit and a line end.
    if entries > content.length / 2 {
        return Err(parser
            .lines
            .error(format_args!("{entries} entries are promised, but the file has only {} bytes", content.length)));
    }

    let tensor = if header.is_array {
        let mut tensor = parser.array(header.symmetry, rows as usize, entries)?.into_tensor(vec![rows, cols])?;
        tensor.column_major = true;
        tensor
    } else {
        let entries = parser.coordinates(&header, rows, cols, entries)?;
        Tensor::new(content.name.clone(), vec![rows, cols], Storage::Sparse(entries.merged()))
    };
    if parser.next_data_line()? {
        return Err(parser.lines.error(format_args!("there are more entries than the {entries} promised")));
    }
    Ok(tensor)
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

impl Parser<'_> {
    fn header(&mut self) -> Result<Header> {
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
        Ok(Header { is_array, is_pattern, symmetry })
    }

    fn next_data_line(&mut self) -> Result<bool> {
        while self.lines.advance()? {
            if !matches!(self.lines.line().trim_start().chars().next(), None | Some('%')) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn next_entry(&mut self, read: u64, promised: u64) -> Result<()> {
        let cut_short =
            || self.content.error(format_args!("cut short: {promised} entries are promised and {read} are present"));
        if self.next_data_line()? { Ok(()) } else { Err(cut_short()) }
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
        self.next_entry(read, promised)?;
        let [value] = self.fields("a value")?;
        self.value(value)
    }

    /// Column by column. A symmetric matrix gives its lower triangle, which is held so as to mirror it.
    fn array(&mut self, symmetry: Symmetry, rows: usize, promised: u64) -> Result<Parsed> {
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
    fn entry(&mut self, is_pattern: bool, read: u64, promised: u64) -> Result<(u64, u64, f64)> {
        let plain = self.lines.parse_next(|bytes| {
            let (row, bytes) = leading_index(bytes)?;
            let (col, bytes) = leading_index(bytes)?;
            let (value, bytes) = if is_pattern { (1.0, bytes) } else { leading_value(bytes)? };
            Some(((row, col, value), bytes))
        });
        if let Some(entry) = plain {
            return Ok(entry);
        }
        self.next_entry(read, promised)?;
        let (row, col, value) = if is_pattern {
            let [row, col] = self.fields("row and column")?;
            (row, col, 1.0)
        } else {
            let [row, col, value] = self.fields("row, column and value")?;
            (row, col, self.value(value)?)
        };
        Ok((self.whole_number(row)?, self.whole_number(col)?, value))
    }

    fn coordinates(&mut self, header: &Header, rows: u64, cols: u64, promised: u64) -> Result<Entries> {
        let mut entries = Entries::new(rows * cols);
        for read in 0..promised {
            let (row, col, value) = self.entry(header.is_pattern, read, promised)?;
            let (row, col) = (self.index(row, rows, "row")?, self.index(col, cols, "column")?);
            let mirrored = match header.symmetry {
                Symmetry::Skew if row == col && value != 0.0 => {
                    return Err(self.lines.error("a skew-symmetric matrix has a zero diagonal"));
                }
                Symmetry::Skew => entries.push(col * cols + row, -value),
                Symmetry::Symmetric if row != col => entries.push(col * cols + row, value),
                Symmetry::Symmetric | Symmetry::General => Ok(()),
            };
            mirrored.and(entries.push(row * cols + col, value)).map_err(|_| self.too_large())?;
        }
        Ok(entries)
    }
}
