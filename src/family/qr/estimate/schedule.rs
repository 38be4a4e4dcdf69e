//! The engine's bucket scheduler: which tiles are factorized and applied in each launch.
//!
//! A row tile waits in bucket k until column tile k is eliminated from it. Tiles leave a bucket in bundles of up
//! to three. A bundle is factorized in one launch and applied in the next; its lowest tile, the leader, then goes
//! back to the same bucket and its followers go on to the next.

use std::ops::Range;

use super::stair::Staircase;
use super::{BUNDLE_TILES, Front, TILE};
use crate::error::{Result, invalid};
use crate::words::grouped;

/// Column tiles that one apply task covers.
pub const APPLY_SPAN: u32 = 16;
const NONE: u32 = u32::MAX;

/// Up to three row tiles, ascending, so the leader is first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tiles([u32; BUNDLE_TILES]);

impl Tiles {
    const EMPTY: Self = Self([NONE; BUNDLE_TILES]);

    #[inline]
    fn sorted([a, b, c]: [u32; BUNDLE_TILES]) -> Self {
        let (low, high) = (a.min(b), a.max(b));
        Self([low.min(c), c.clamp(low, high), high.max(c)])
    }

    #[inline]
    pub fn count(&self) -> u8 {
        self.0.iter().map(|&tile| u8::from(tile != NONE)).sum()
    }

    #[inline]
    pub fn as_slice(&self) -> &[u32] {
        &self.0[..usize::from(self.count())]
    }

    fn leader(&self) -> u32 {
        self.0[0]
    }
}

/// What a bundle does in a launch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Factorize,
    Apply,
    /// An apply whose first column tile is then factorized on these tiles.
    Fused(Tiles),
}

#[derive(Debug, Clone, Copy)]
pub struct Bundle {
    /// The column tile that the bundle eliminates.
    pub column: u32,
    pub tiles: Tiles,
    pub phase: Phase,
}

impl Bundle {
    /// The column tiles that the bundle's plain apply tasks cover.
    #[inline]
    pub fn applied_columns(&self, col_tiles: u32) -> Range<u32> {
        match self.phase {
            Phase::Factorize => col_tiles..col_tiles,
            Phase::Apply => self.column + 1..col_tiles,
            Phase::Fused(_) => self.column + 2..col_tiles,
        }
    }

    /// The tiles that the bundle factorizes in this launch, and their column tile.
    pub fn factorized(&self) -> Option<(Tiles, u32)> {
        match self.phase {
            Phase::Factorize => Some((self.tiles, self.column)),
            Phase::Apply => None,
            Phase::Fused(tiles) => Some((tiles, self.column + 1)),
        }
    }

    /// Whether a factorize reaches past the last row or column.
    #[inline]
    pub fn is_edge(&self, front: Front) -> bool {
        let ragged = |size: u64| !size.is_multiple_of(TILE as u64);
        (ragged(front.rows) && self.tiles.0.contains(&(front.row_tiles() as u32 - 1)))
            || (ragged(front.cols) && u64::from(self.column) + 1 == front.col_tiles())
    }
}

/// Stacks of row tiles. A tile is on one stack at most, so they are linked through one array.
struct Buckets {
    tops: Vec<u32>,
    below: Vec<u32>,
    /// Whether tile k has been in a bundle with column tile k.
    diagonal_bundled: Vec<bool>,
}

impl Buckets {
    #[inline]
    fn push(&mut self, bucket: u32, tile: u32) {
        self.below[tile as usize] = std::mem::replace(&mut self.tops[bucket as usize], tile);
    }

    /// `NONE` from an empty bucket.
    #[inline]
    fn pop(&mut self, bucket: u32) -> u32 {
        let top = &mut self.tops[bucket as usize];
        let tile = *top;
        if tile != NONE {
            *top = self.below[tile as usize];
        }
        tile
    }

    /// Two tiles make a bundle. One waits, unless it is the diagonal tile and not yet triangular.
    #[inline]
    fn can_bundle(&self, bucket: u32) -> bool {
        let top = self.tops[bucket as usize];
        top != NONE && (self.below[top as usize] != NONE || (top == bucket && !self.diagonal_bundled[bucket as usize]))
    }

    #[inline]
    fn bundle(&mut self, column: u32, tiles: [u32; BUNDLE_TILES]) -> Tiles {
        let tiles = Tiles::sorted(tiles);
        self.diagonal_bundled[column as usize] |= tiles.leader() == column;
        tiles
    }
}

/// The launches of a front, one at a time, in memory that grows with the row tiles only.
pub struct Schedule {
    col_tiles: u32,
    pipelined: bool,
    /// The first bucket that does not start with exactly one tile. Only there may a lone follower be fused.
    first_busy_bucket: u32,
    buckets: Buckets,
    bundles: Vec<Bundle>,
}

impl Schedule {
    /// The front must have fewer than 2^32 tiles.
    pub fn new(staircase: Staircase<'_>, pipelined: bool) -> Result<Self> {
        let (front, mut tops, mut below, mut bundles) = (staircase.front, Vec::new(), Vec::new(), Vec::new());
        let row_tiles = staircase.bucket_ends().last().unwrap_or(0) as usize;
        below
            .try_reserve_exact(row_tiles)
            .and_then(|()| bundles.try_reserve(row_tiles / 2))
            .map_err(|_| invalid!("there is not enough memory to schedule {} row tiles", grouped(front.row_tiles())))?;
        for end in staircase.bucket_ends() {
            let first = below.len() as u32;
            tops.push(if first < end { first } else { NONE });
            below.extend((first + 1..=end).map(|next| if next == end { NONE } else { next }));
        }
        let first_busy_bucket =
            (1..).zip(staircase.bucket_ends()).take_while(|(tiles, end)| tiles == end).count() as u32;
        let buckets = Buckets { diagonal_bundled: vec![false; tops.len()], tops, below };
        Ok(Self { col_tiles: front.col_tiles() as u32, pipelined, first_busy_bucket, buckets, bundles })
    }

    /// The bundles of the next launch, in the engine's order.
    pub fn next_launch(&mut self) -> Option<&[Bundle]> {
        self.sweep();
        if self.pipelined {
            self.fuse();
        }
        self.form();
        (!self.bundles.is_empty()).then_some(&self.bundles)
    }

    fn sweep(&mut self) {
        let mut position = 0;
        while let Some(bundle) = self.bundles.get_mut(position) {
            if let Phase::Fused(tiles) = bundle.phase {
                *bundle = Bundle { column: bundle.column + 1, tiles, phase: Phase::Factorize };
            }
            let stays = bundle.phase == Phase::Factorize && bundle.column + 1 < self.col_tiles;
            if bundle.phase == Phase::Factorize {
                self.buckets.push(bundle.column, bundle.tiles.leader());
                bundle.phase = Phase::Apply;
            } else {
                for &follower in &bundle.tiles.as_slice()[1..] {
                    self.buckets.push(bundle.column + 1, follower);
                }
            }
            if stays {
                position += 1;
            } else {
                // The engine fills the gap with its last bundle, and that order changes the counts.
                self.bundles.swap_remove(position);
            }
        }
    }

    fn fuse(&mut self) {
        let is_first = |bundle: &Bundle| bundle.column == self.first_busy_bucket;
        let is_alone = self.bundles.iter().filter(|bundle| is_first(bundle)).take(2).count() == 1;
        for bundle in self.bundles.iter_mut().filter(|bundle| bundle.tiles.count() > 1) {
            let next_column = bundle.column + 1;
            let [_, follower, mut second] = bundle.tiles.0;
            if second == NONE {
                second = self.buckets.pop(next_column);
            }
            if second != NONE || (is_first(bundle) && is_alone) {
                let third = self.buckets.pop(next_column);
                bundle.phase = Phase::Fused(self.buckets.bundle(next_column, [follower, second, third]));
            }
        }
    }

    fn form(&mut self) {
        for column in 0..self.buckets.tops.len() as u32 {
            while self.buckets.can_bundle(column) {
                let popped = Tiles::EMPTY.0.map(|_| self.buckets.pop(column));
                let tiles = self.buckets.bundle(column, popped);
                self.bundles.push(Bundle { column, tiles, phase: Phase::Factorize });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::family::qr::estimate::stair::{Stair, StairStep};

    fn launches(staircase: Staircase<'_>, pipelined: bool) -> Vec<String> {
        let set = |tiles: Tiles| format!("{:?}", tiles.as_slice()).replace(' ', "");
        let describe = |bundle: &Bundle| match bundle.phase {
            Phase::Factorize => format!("F{}{}", bundle.column, set(bundle.tiles)),
            Phase::Apply => format!("A{}{}", bundle.column, set(bundle.tiles)),
            Phase::Fused(next) => format!("A{}{}>{}", bundle.column, set(bundle.tiles), set(next)),
        };
        let mut schedule = Schedule::new(staircase, pipelined).unwrap();
        std::iter::from_fn(|| Some(schedule.next_launch()?.iter().map(describe).collect::<Vec<_>>().join(" ")))
            .collect()
    }

    #[test]
    fn the_default_schedule_of_200_by_70() {
        let expected = [
            "F0[0,1,2] F0[3,4,5]",
            "A0[0,1,2] A0[3,4,5] F0[0,3,6]",
            "A0[0,3,6] F1[2,4,5] F1[1]",
            "A1[1] A1[2,4,5] F1[1,2,6]",
            "A1[1,2,6] F1[1,3] F2[4,5]",
            "A1[1,3] F2[2,4,6]",
            "F2[2,3]",
        ];
        assert_eq!(launches(Staircase::full(Front { rows: 200, cols: 70 }), false), expected);
    }

    #[test]
    fn the_pipelined_schedule_of_200_by_70() {
        let expected = [
            "F0[0,1,2] F0[3,4,5]",
            "A0[0,1,2]>[1,2] A0[3,4,5]>[4,5] F0[0,3,6]",
            "A1[1,2] A1[4,5] A0[0,3,6]>[3,4,6]",
            "A1[3,4,6]>[4,5,6] F1[1,3] F2[2]",
            "A1[1,3]>[2,3,4]",
        ];
        assert_eq!(launches(Staircase::full(Front { rows: 200, cols: 70 }), true), expected);
    }

    #[test]
    fn both_schedules_of_a_stair_with_three_steps() {
        let steps = [(20, 32), (100, 64), (200, 100)].map(|(rows, end_col)| StairStep { rows, end_col });
        let staircase = Staircase::new(Front { rows: 200, cols: 100 }, Stair::Steps(&steps));
        let first = "F0[0] F1[1,2,3] F2[4,5,6]";
        let default = [first, "A0[0] A1[1,2,3] A2[4,5,6]", "F2[2,3,4] F3[5,6]", "A2[2,3,4]", "F3[3,4,5]"];
        assert_eq!(launches(staircase, false), default);
        let pipelined = [first, "A0[0] A1[1,2,3]>[2,3,4] A2[4,5,6]>[5,6]", "A2[2,3,4]>[3,4,5]"];
        assert_eq!(launches(staircase, true), pipelined);
    }
}
