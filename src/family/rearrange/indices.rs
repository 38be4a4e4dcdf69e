//! The indices of a gather or a scatter, from a file or from the fixed pattern.

use crate::error::{Result, invalid};
use crate::kernel::Buffer;
use crate::kernel::operand::Operand;
use crate::kernel::pattern::Pattern;
use crate::number::Scalar;
use crate::ops::params::further::SECOND;
use crate::words::{grouped, real};

const READ_AT_ONCE: u64 = 1 << 15;
/// Those of a file are held in memory.
const MOST_FROM_A_FILE: u64 = 1 << 28;

pub struct Indices {
    listed: Option<Vec<u32>>,
    pattern: Pattern,
    count: u64,
    /// Of the table.
    rows: u64,
}

fn read(file: &Operand, count: u64, rows: u64) -> Result<Vec<u32>> {
    if count > MOST_FROM_A_FILE {
        return Err(invalid!("{}: the kernel takes at most 2^28 indices; use --estimate-only", SECOND.input));
    }
    let mut indices = Vec::with_capacity(count as usize);
    for start in (0..count).step_by(READ_AT_ONCE as usize) {
        let mut values = vec![0f64; READ_AT_ONCE.min(count - start) as usize];
        file.fill(start, bytemuck::cast_slice_mut(&mut values))?;
        for (place, index) in (start + 1..).zip(values) {
            if index.fract() != 0.0 || !(0.0..rows as f64).contains(&index) {
                let place = grouped(place);
                let last = rows - 1;
                return Err(invalid!(
                    "{}: value {place} is the index {}, but the table's rows are 0 to {last}",
                    SECOND.input,
                    real(index)
                ));
            }
            indices.push(index as u32);
        }
    }
    Ok(indices)
}

impl Indices {
    /// A file's operand must be of doubles, so that no index has been rounded or clamped into range.
    pub fn new(file: Option<Operand>, pattern: Pattern, count: u64, rows: u64) -> Result<Self> {
        Ok(Self { listed: file.map(|file| read(&file, count, rows)).transpose()?, pattern, count, rows })
    }

    pub fn at(&self, lookup: u64) -> u64 {
        self.listed
            .as_ref()
            .map_or_else(|| self.pattern.index(lookup, self.rows), |listed| listed[lookup as usize].into())
    }

    /// The table after each lookup's row of `updates` has been applied in turn. Each result is rounded once.
    pub fn scatter(
        self,
        table: Operand,
        updates: Operand,
        cols: u64,
        apply: impl Fn(Scalar, Scalar) -> Scalar + Send + Sync + 'static,
    ) -> Operand {
        let dtype = table.dtype;
        let width = dtype.bytes();
        let mut by_row: Vec<(u32, u32)> = self.listed.iter().flatten().copied().zip(0..).collect();
        by_row.sort_unstable();
        Operand::new(dtype, move |mut offset, mut bytes| {
            table.fill(offset, bytes)?;
            let mut update = Buffer::new(bytes.len().min(cols as usize * width));
            let mut results: Vec<Scalar> = Vec::new();
            while let Some(piece) = bytes
                .split_off_mut(..bytes.len().min((cols - offset % cols) as usize * width))
                .filter(|piece| !piece.is_empty())
            {
                let row = offset / cols;
                let listed = by_row[by_row.partition_point(|&(index, _)| u64::from(index) < row)..].iter();
                let listed =
                    listed.take_while(|&&(index, _)| u64::from(index) == row).map(|&(_, lookup)| lookup.into());
                let generated =
                    self.pattern.places_of(row, self.rows, if self.listed.is_none() { self.count } else { 0 });
                results.clear();
                results.extend(dtype.values(piece));
                for lookup in listed.chain(generated) {
                    updates.fill(lookup * cols + offset % cols, &mut update[..piece.len()])?;
                    results
                        .iter_mut()
                        .zip(dtype.values(&update))
                        .for_each(|(result, update)| *result = apply(*result, update));
                }
                piece
                    .chunks_exact_mut(width)
                    .zip(&results)
                    .for_each(|(bytes, &result)| dtype.store_result(result, bytes));
                offset += results.len() as u64;
            }
            Ok(())
        })
    }
}
