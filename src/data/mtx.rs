//! Matrix Market files: coordinate or array; real, integer or pattern; general, symmetric or skew-symmetric.

use std::fs::File;

use arrayvec::ArrayVec;

use super::tensor::Storage;
use super::text::parse_number;
use super::{Content, Lines, Tensor, push};
use crate::error::Result;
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
    lines: Lines<&'a File>,
}

pub fn read(content: &Content) -> Result<Tensor> {
    let mut parser = Parser { content, lines: Lines::new(&content.name, content.rewound()?) };
    let header = parser.header()?;
    if !parser.next_data_line()? {
        return Err(content.error("cut short: the size line is missing"));
    }
    let (count, meaning) = if header.is_array { (2, "rows and columns") } else { (3, "rows, columns and entries") };
    let sizes: Vec<u64> =
        parser.fields(count, meaning)?.iter().map(|size| parser.whole_number(size)).collect::<Result<_>>()?;
    let (rows, cols) = (sizes[0], sizes[1]);
    let cells = rows
        .checked_mul(cols)
        .ok_or_else(|| parser.lines.error(format_args!("{rows} x {cols} is more than 2^64 entries")))?;
    if header.symmetry != Symmetry::General && rows != cols {
        return Err(parser.lines.error(format_args!("a symmetric matrix must be square, not {rows} x {cols}")));
    }
    let entries = match (sizes.get(2), header.symmetry) {
        (Some(&entries), _) => entries,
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

    let storage = if header.is_array {
        parser.array(&header, rows, entries)?
    } else {
        parser.coordinates(&header, rows, cols, entries)?
    };
    if parser.next_data_line()? {
        return Err(parser.lines.error(format_args!("there are more entries than the {entries} promised")));
    }
    let mut tensor = Tensor::new(content.name.clone(), vec![rows, cols], storage);
    tensor.column_major = header.is_array;
    Ok(tensor)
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
            "real" | "double" | "integer" => false,
            "pattern" if !is_array => true,
            _ => return Err(unsupported(field, "real, integer and (with coordinates) pattern")),
        };
        let symmetry = match symmetry {
            "general" => Symmetry::General,
            "symmetric" => Symmetry::Symmetric,
            "skew-symmetric" => Symmetry::Skew,
            _ => return Err(unsupported(symmetry, "general, symmetric and skew-symmetric")),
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

    fn fields(&self, count: usize, meaning: &str) -> Result<ArrayVec<&str, 4>> {
        let fields: ArrayVec<&str, 4> = self.lines.line().split_whitespace().take(4).collect();
        if fields.len() == count {
            return Ok(fields);
        }
        Err(self.lines.error(format_args!(
            "expected {} ({meaning}), found {}",
            counted(count as u64, "number"),
            quoted(self.lines.line())
        )))
    }

    fn whole_number(&self, text: &str) -> Result<u64> {
        text.parse().map_err(|_| self.lines.error(format_args!("{} is not a whole number below 2^64", quoted(text))))
    }

    /// From 0.
    fn index(&self, text: &str, size: u64, axis: &str) -> Result<u64> {
        let index = self.whole_number(text)?;
        index
            .checked_sub(1)
            .filter(|&index| index < size)
            .ok_or_else(|| self.lines.error(format_args!("{axis} {index} is outside 1 to {size}")))
    }

    fn value(&self, text: &str) -> Result<f64> {
        // Fortran writes its exponents with D.
        parse_number(text)
            .or_else(|| parse_number(&text.replace(['D', 'd'], "e")))
            .ok_or_else(|| self.lines.error(format_args!("{} is not a number", quoted(text))))
    }

    /// Column by column; for a symmetric matrix, the lower triangle only.
    fn array(&mut self, header: &Header, rows: u64, entries: u64) -> Result<Storage> {
        let (rows, mut values) = (rows as usize, Vec::new());
        let add_mirrored = |values: &mut Vec<f64>| -> Result<()> {
            while header.symmetry != Symmetry::General && values.len() < rows * rows {
                let (row, col) = (values.len() % rows, values.len() / rows);
                let value = match header.symmetry {
                    Symmetry::Symmetric if row < col => values[row * rows + col],
                    Symmetry::Skew if row < col => 0.0 - values[row * rows + col],
                    Symmetry::Skew if row == col => 0.0,
                    _ => break,
                };
                push(values, value, &self.content.name)?;
            }
            Ok(())
        };
        add_mirrored(&mut values)?;
        for read in 0..entries {
            self.next_entry(read, entries)?;
            push(&mut values, self.value(self.fields(1, "a value")?[0])?, &self.content.name)?;
            add_mirrored(&mut values)?;
        }
        Ok(Storage::Dense(values))
    }

    fn coordinates(&mut self, header: &Header, rows: u64, cols: u64, promised: u64) -> Result<Storage> {
        let mut entries: Vec<(u64, f64)> = Vec::new();
        for read in 0..promised {
            self.next_entry(read, promised)?;
            let fields = if header.is_pattern {
                self.fields(2, "row and column")?
            } else {
                self.fields(3, "row, column and value")?
            };
            let (row, col) = (self.index(fields[0], rows, "row")?, self.index(fields[1], cols, "column")?);
            let value = fields.get(2).map_or(Ok(1.0), |text| self.value(text))?;
            push(&mut entries, (row * cols + col, value), &self.content.name)?;
            match header.symmetry {
                Symmetry::Skew if row == col && value != 0.0 => {
                    return Err(self.lines.error("a skew-symmetric matrix has a zero diagonal"));
                }
                Symmetry::Skew => push(&mut entries, (col * cols + row, -value), &self.content.name)?,
                Symmetry::Symmetric if row != col => push(&mut entries, (col * cols + row, value), &self.content.name)?,
                Symmetry::Symmetric | Symmetry::General => {}
            }
        }
        entries.sort_by_key(|&(index, _)| index);
        entries.dedup_by(|duplicate, first| {
            let same = duplicate.0 == first.0;
            first.1 += if same { duplicate.1 } else { 0.0 };
            same
        });
        entries.retain(|&(_, value)| value != 0.0);
        Ok(Storage::Sparse(entries))
    }
}
