//! Maps from floats to a few thousand cells that never decrease, however they round.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

/// An integer with the order of the floats, and one value for both zeros.
pub fn key(value: f32) -> i32 {
    let magnitude = value.abs().to_bits().cast_signed();
    if value < 0.0 { -magnitude } else { magnitude }
}

/// [`key`] of each lane. A NaN loses its sign, which puts it above infinity.
#[inline(always)]
pub fn keys<S: Simd>(values: f32x16<S>) -> i32x16<S> {
    let negative = values.simd_lt(0.0).to_vector();
    ((values.bitcast::<i32x16<S>>() & i32::MAX) ^ negative) - negative
}

/// A position on a linear map is its cell, followed by this many bits for the way through that cell.
pub const FRACTION_BITS: u32 = 14;
pub const FRACTION_MASK: i32 = (1 << FRACTION_BITS) - 1;

/// Cells of equal width.
#[derive(Debug, Clone, Copy)]
pub struct Linear {
    origin: f32,
    scale: f32,
    /// The position at the very end of the last cell.
    top: f32,
}

impl Linear {
    /// The first and last limit lie in the middle of their cells.
    fn over(finite: &[f32], cells: usize) -> Option<Self> {
        let (first, last) = (f64::from(*finite.first()?), f64::from(*finite.last()?));
        let width = (last - first) / (cells - 1) as f64;
        let (origin, scale) = ((first - width / 2.0) as f32, (f64::from(1 << FRACTION_BITS) / width) as f32);
        let top = ((cells << FRACTION_BITS) as f32).next_down();
        (origin.is_finite() && scale.is_normal()).then_some(Self { origin, scale, top })
    }

    pub fn position(self, limit: f32) -> i32 {
        ((limit - self.origin) * self.scale).clamp(0.0, self.top) as i32
    }

    /// [`Self::position`], operation for operation. NaN gives anything.
    #[inline(always)]
    pub fn positions<S: Simd>(self, values: f32x16<S>) -> i32x16<S> {
        ((values - self.origin) * self.scale).min(self.top).max(0.0).to_int()
    }
}

/// Cells by the top bits of the key, leaving out the keys within `gap` of zero.
#[derive(Debug, Clone, Copy)]
pub struct Logarithmic {
    gap: i32,
    shift: u32,
    first: i32,
    last: i32,
}

impl Logarithmic {
    /// The finest such map with at most `cells` cells, which must be two or more.
    fn over(limits: &[f32], cells: usize) -> Self {
        let nearest_zero = limits.iter().map(|&limit| key(limit).abs()).filter(|&key| key > 0).min().unwrap_or(0);
        let with_shift = |shift: u32| {
            let gap = (i64::from(nearest_zero) - (1 << shift)).max(0) as i32;
            let unbounded = Self { gap, shift, first: i32::MIN, last: i32::MAX };
            let (first, last) = (unbounded.place(limits[0]), unbounded.place(limits[limits.len() - 1]));
            ((last.abs_diff(first) as usize) < cells).then_some(Self { first, last, ..unbounded })
        };
        (0..i32::BITS).find_map(with_shift).expect("the largest shift leaves only the sign")
    }

    fn place(self, limit: f32) -> i32 {
        ((key(limit) - key(limit).clamp(-self.gap, self.gap)) >> self.shift).clamp(self.first, self.last)
    }

    #[inline(always)]
    pub fn cells<S: Simd>(self, keys: i32x16<S>) -> i32x16<S> {
        ((keys - keys.max(-self.gap).min(self.gap)) >> self.shift).max(self.first).min(self.last) - self.first
    }
}

#[derive(Debug, Clone, Copy)]
pub enum CellMap {
    Linear(Linear),
    Logarithmic(Logarithmic),
}

impl CellMap {
    pub fn cells(self) -> usize {
        self.cell(f32::INFINITY) + 1
    }

    pub fn cell(self, limit: f32) -> usize {
        match self {
            Self::Linear(map) => (map.position(limit) >> FRACTION_BITS) as usize,
            Self::Logarithmic(map) => map.place(limit).abs_diff(map.first) as usize,
        }
    }

    /// The smallest map that keeps the limits apart, or failing that the one that comes nearest.
    pub fn fitting(limits: &[f32], most_cells: usize) -> Self {
        let mut distinct = limits.to_vec();
        distinct.dedup();
        let finite: Vec<f32> = distinct.iter().copied().filter(|limit| limit.is_finite()).collect();
        let collisions = |map: Self| distinct.windows(2).filter(|pair| map.cell(pair[0]) == map.cell(pair[1])).count();
        let mut cells = distinct.len().clamp(2, most_cells);
        loop {
            let maps = Linear::over(&finite, cells)
                .map(Self::Linear)
                .into_iter()
                .chain([Self::Logarithmic(Logarithmic::over(&distinct, cells))]);
            match maps.map(|map| (map, collisions(map))).min_by_key(|&(_, collisions)| collisions) {
                Some((map, collisions)) if collisions == 0 || cells == most_cells => return map,
                _ => cells = (cells + cells / 2).min(most_cells),
            }
        }
    }
}
