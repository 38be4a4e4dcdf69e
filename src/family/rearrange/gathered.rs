//! The reference kernel of a gather.

use super::indices::Indices;
use crate::error::Result;
use crate::kernel::operand::Operand;
use crate::kernel::simd::prefetch;
use crate::kernel::zeroed_memory;

/// Asking the system for one row takes about as long as reading this many bytes more.
const BYTES_OF_A_READ: u64 = 4096;
const MOST_HELD_BYTES: u64 = 1 << 30;

/// The table is held in memory if that is quicker than reading each row as it is wanted.
pub fn gathered(table: Operand, cols: u64, indices: Indices) -> Result<Operand> {
    let width = table.dtype.bytes();
    let row_bytes = cols as usize * width;
    let table_bytes = indices.choices * row_bytes as u64;
    if table_bytes > MOST_HELD_BYTES.min(indices.count * (row_bytes as u64 + BYTES_OF_A_READ) / 2) {
        return Ok(table.rows(cols, move |lookup| indices.within(lookup..lookup + 1)[0].into()));
    }
    let mut held = zeroed_memory(table_bytes, "the table")?;
    table.fill(0, &mut held)?;
    Ok(Operand::new(table.dtype, move |offset, bytes| {
        let rows = indices.of_rows(offset, bytes.len() / width, cols);
        let Some((&first, rest)) = rows.split_first() else { return Ok(()) };
        let skipped = (offset % cols) as usize * width;
        let (head, bytes) = bytes.split_at_mut(bytes.len().min(row_bytes - skipped));
        head.copy_from_slice(&held[first as usize * row_bytes + skipped..][..head.len()]);
        // With a length that the compiler knows, a short row is copied without a call.
        match row_bytes {
            1 => copy_rows(&held, 1, rest, bytes),
            2 => copy_rows(&held, 2, rest, bytes),
            4 => copy_rows(&held, 4, rest, bytes),
            8 => copy_rows(&held, 8, rest, bytes),
            16 => copy_rows(&held, 16, rest, bytes),
            32 => copy_rows(&held, 32, rest, bytes),
            _ => copy_rows(&held, row_bytes, rest, bytes),
        }
        Ok(())
    }))
}

/// The last row may be cut short.
#[inline(always)]
fn copy_rows(table: &[u8], row_bytes: usize, rows: &[u32], bytes: &mut [u8]) {
    const LOOKUPS_AHEAD: usize = 16;
    let mut results = bytes.chunks_exact_mut(row_bytes);
    for (lookup, (result, &row)) in results.by_ref().zip(rows).enumerate() {
        if let Some(&later) = rows.get(lookup + LOOKUPS_AHEAD) {
            prefetch(&table[0], later as usize * row_bytes);
        }
        result.copy_from_slice(&table[row as usize * row_bytes..][..row_bytes]);
    }
    let cut = results.into_remainder();
    if let Some(&row) = rows.last() {
        cut.copy_from_slice(&table[row as usize * row_bytes..][..cut.len()]);
    }
}
