//! What a matrix must keep to, to be estimated or factorized.

use super::estimate::{Front, TILE};
use crate::error::{Error, Result, invalid};
use crate::ops::Context;
use crate::report::Record;
use crate::words::grouped;

#[derive(Clone, Copy)]
pub struct TileLimit {
    most: u64,
    purpose: &'static str,
}

pub const TO_ESTIMATE: TileLimit = TileLimit { most: 100_000_000, purpose: "estimate" };
pub const TO_RUN: TileLimit = TileLimit { most: 1 << 20, purpose: "run the kernel" };
pub const LONGEST_SIDE: u64 = TO_ESTIMATE.most * TILE as u64;
const MOST_FLOPS_UNASKED: u64 = 20_000_000_000;

impl TileLimit {
    /// `flags` gave the size.
    pub fn check_front(self, front: Front, flags: &str) -> Result<()> {
        if front.tiles() <= self.most && front.rows.max(front.cols) <= LONGEST_SIDE {
            return Ok(());
        }
        let (rows, cols) = (grouped(front.rows), grouped(front.cols));
        let advice = if flags == "--input" { ", or --sparse if most of it is zeros" } else { "" };
        Err(invalid!("{flags}: a {rows} x {cols} matrix is out of range; {self}{advice}"))
    }

    pub fn check_fronts(self, tiles: u64) -> Result<()> {
        if tiles <= self.most {
            Ok(())
        } else {
            Err(invalid!("--input: its fronts have {} tiles in all; {self}", grouped(tiles)))
        }
    }
}

impl std::fmt::Display for TileLimit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "use at most {} tiles of 32 x 32 to {}", grouped(self.most), self.purpose)
    }
}

/// Whether to run a QR kernel of these flops.
pub fn runs_kernel(context: &Context, record: &mut Record, flops: u64) -> bool {
    context.runs_kernel(record, (flops > MOST_FLOPS_UNASKED).then_some("2e10 flops"))
}

/// Rows and columns count from 0 here, and from 1 in the message.
pub fn not_finite(row: u64, col: u64, entry: f64) -> Error {
    invalid!("--input: row {}, column {} is {entry}; QR needs finite entries", row + 1, col + 1)
}
