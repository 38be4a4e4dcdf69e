//! The entries of a sparse matrix, by row-major index.
//!
//! They are dealt into bands of indices as they are read, so that each band can be sorted within the cache.

use std::collections::TryReserveError;
use std::mem::take;
use std::ops::Range;

use crate::kernel::Engine;

const BAND_BITS: u32 = 8;

/// Indices with their values.
type Band = Vec<(u64, f64)>;

pub struct Entries {
    /// An index without this many low bits is its band.
    shift: u32,
    bands: Vec<Band>,
}

impl Entries {
    /// For a matrix of this many cells.
    pub fn new(cells: u64) -> Self {
        let index_bits = u64::BITS - cells.saturating_sub(1).leading_zeros();
        Self { shift: index_bits.saturating_sub(BAND_BITS), bands: vec![Vec::new(); 1 << BAND_BITS] }
    }

    #[inline]
    pub fn push(&mut self, index: u64, value: f64) -> Result<(), TryReserveError> {
        let band = &mut self.bands[(index >> self.shift) as usize];
        band.try_reserve(1).map(|()| band.push((index, value)))
    }

    /// Puts the entries in order, sums duplicates in the order in which they came, and drops zeros.
    pub fn merged(mut self) -> Self {
        self.bands.iter_mut().for_each(merge);
        self
    }

    /// As [`Self::merged`], of the entries of each part of one matrix in turn. There must be a part.
    pub fn merged_from(mut parts: Vec<Self>, engine: &Engine) -> Self {
        let pieces_of = |band: usize| parts.iter_mut().map(|part| take(&mut part.bands[band])).collect();
        let pieces: Vec<Vec<Band>> = (0..1 << BAND_BITS).map(pieces_of).collect();
        let bands = engine.map(pieces, |mut pieces| {
            pieces.retain(|piece| !piece.is_empty());
            let mut band = if let [only] = &mut pieces[..] { take(only) } else { pieces.concat() };
            merge(&mut band);
            band
        });
        Self { shift: parts[0].shift, bands }
    }

    /// The index and value of each merged entry in a range, in order.
    pub fn within(&self, indices: Range<u64>) -> impl Iterator<Item = (u64, f64)> {
        let bands = self.bands.iter().skip((indices.start >> self.shift) as usize);
        let later = bands.flat_map(move |band| &band[band.partition_point(|&(index, _)| index < indices.start)..]);
        later.copied().take_while(move |&(index, _)| index < indices.end)
    }
}

fn merge(band: &mut Band) {
    if !band.is_sorted_by_key(|&(index, _)| index) {
        radsort::sort_by_key(band, |&(index, _)| index);
    }
    band.dedup_by(|duplicate, first| {
        let same = duplicate.0 == first.0;
        first.1 += if same { duplicate.1 } else { 0.0 };
        same
    });
    band.retain(|&(_, value)| value != 0.0);
}
