//! A random tensor as a [`Source`]: cut into segments, and made a chunk at a time in reused buffers.

use std::ops::Range;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::draw::{self, BUFFER_ROWS, Buffer, SEGMENTS, Workers};
use super::generator::jump;
use super::{Distribution, Seed, oracle, shape};
use crate::error::Result;
use crate::ipu::{Division, ElementType, WORKERS};
use crate::kernel::SimdLevel;
use crate::kernel::simd::{Line, dispatch};
use crate::number::Number;
use crate::source::{Source, Visitor};

/// Rows in a segment: enough that the jump to its start costs little.
const SEGMENT_ROWS: u64 = 1 << 16;
/// Segments grow instead once there are this many, since a summary is kept for each job.
const MOST_SEGMENTS: u64 = 1 << 16;
/// From this many rows on, a tile is worth cutting just to fill the SIMD lanes.
const LEAST_ROWS_TO_CUT: u64 = 1 << 12;
const BUFFER_LINES: usize = size_of::<Buffer>() / size_of::<Line>();

/// Reads dropout's input from an element's index on.
pub type Input<'a, T> = &'a (dyn Fn(u64, &mut [T]) -> Result<()> + Sync);

pub struct Stream<'a, T> {
    level: SimdLevel,
    distribution: Distribution,
    element: ElementType,
    seed: Seed,
    elems: u64,
    tiles: Division,
    segments_per_tile: u64,
    segment_rows: u64,
    input: Option<Input<'a, T>>,
}

impl<'a, T: Number> Stream<'a, T> {
    /// `T` must be `element`'s Rust type. The layout is the hardware's, whatever the target's overrides.
    pub fn new(
        level: SimdLevel,
        distribution: Distribution,
        element: ElementType,
        seed: Seed,
        elems: u64,
        tiles: u64,
    ) -> Self {
        let tiles = Division::over_tiles(elems, element, tiles, element.lanes());
        let row_elems = (WORKERS * distribution.lanes(element)) as u64;
        let tile_rows = tiles.classes().map(|class| class.elems.div_ceil(row_elems)).max().unwrap_or(0);
        let mut segments_per_tile = 1;
        if distribution.steps_per_vector(element).is_some() && tile_rows >= LEAST_ROWS_TO_CUT {
            segments_per_tile = tile_rows.div_ceil(SEGMENT_ROWS).min(MOST_SEGMENTS.div_ceil(tiles.parts()));
            if tiles.parts() < (SEGMENTS * SEGMENTS) as u64 {
                segments_per_tile = segments_per_tile.next_multiple_of(SEGMENTS as u64);
            }
        }
        let segment_rows = tile_rows.div_ceil(segments_per_tile);
        Self { level, distribution, element, seed, elems, tiles, segments_per_tile, segment_rows, input: None }
    }

    /// Dropout of this input instead of ones.
    pub fn with_input(self, input: Input<'a, T>) -> Self {
        Self { input: Some(input), ..self }
    }

    fn lanes(&self) -> usize {
        self.distribution.lanes(self.element)
    }

    /// The tile and worker that make an element.
    pub fn maker(&self, index: u64) -> (u64, u64) {
        let tile = (0..self.tiles.parts()).find(|&tile| self.tiles.part(tile).contains(&index)).unwrap_or(0);
        (tile, (index - self.tiles.part(tile).start) / self.lanes() as u64 % WORKERS as u64)
    }

    /// The elements of a job's segments, and their workers' states at the start.
    fn segments(&self, job: usize) -> (Vec<Range<u64>>, Workers) {
        let row_elems = (WORKERS * self.lanes()) as u64;
        let steps_per_row = self.distribution.steps_per_vector(self.element).unwrap_or(0);
        let mut workers = Workers::default();
        let indices = (job * SEGMENTS) as u64..self.tiles.parts() * self.segments_per_tile;
        let segments = workers.iter_mut().zip(indices).map(|(workers, index)| {
            let (tile, first_row) =
                (index / self.segments_per_tile, index % self.segments_per_tile * self.segment_rows);
            *workers = jump(self.seed.workers(tile), first_row * steps_per_row);
            let part = self.tiles.part(tile);
            let start_of = |row: u64| (part.start + row * row_elems).min(part.end);
            start_of(first_row)..start_of(first_row + self.segment_rows)
        });
        (segments.collect(), workers)
    }
}

impl<T: Number> Source<T> for Stream<'_, T> {
    fn elems(&self) -> u64 {
        self.elems
    }

    fn jobs(&self) -> usize {
        (self.tiles.parts() * self.segments_per_tile).div_ceil(SEGMENTS as u64) as usize
    }

    fn visit(&self, job: usize, each: &mut Visitor<'_, T>) -> Result<()> {
        let (mut segments, mut workers) = self.segments(job);
        let (distribution, lanes, live) = (self.distribution, self.lanes(), segments.len());
        let mut buffers = [[Line::zeroed(); BUFFER_LINES]; SEGMENTS];
        let mut input = Vec::new();
        if matches!(distribution, Distribution::Dropout { .. }) {
            input.resize(BUFFER_LINES, Line::zeroed());
            cast_slice_mut(&mut input).fill(T::nearest(1.0));
        }
        let chunk_length =
            |segment: &Range<u64>| (segment.end - segment.start).min((BUFFER_ROWS * WORKERS * lanes) as u64) as usize;

        while let Some(longest @ 1..) = segments.iter().map(chunk_length).max() {
            let rows = longest.div_ceil(WORKERS * lanes);
            let words = bytemuck::cast_mut(&mut buffers);
            // The oracle draws and shapes in one go, below.
            dispatch!(self.level, simd => draw::draw(simd, distribution, lanes, &mut workers, live, rows, words),
                scalar => ());
            for ((segment, buffer), workers) in segments.iter_mut().zip(&mut buffers).zip(&mut workers) {
                let length @ 1.. = chunk_length(segment) else { continue };
                if let Some(read) = self.input {
                    read(segment.start, &mut cast_slice_mut(&mut input)[..length])?;
                }
                // An even number of lines, since a large integer range turns two into one.
                let lines = (length.div_ceil(lanes) * size_of::<u64>()).div_ceil(size_of::<Line>()).next_multiple_of(2);
                dispatch!(self.level,
                    simd => shape::shape(simd, distribution, self.element, &mut buffer[..lines], &input),
                    scalar => {
                        buffer[..input.len()].copy_from_slice(&input);
                        oracle::fill::<T>(distribution, lanes, workers, &mut cast_slice_mut(buffer)[..length]);
                    }
                );
                each(segment.start, &cast_slice(buffer)[..length])?;
                segment.start += length as u64;
            }
        }
        Ok(())
    }
}
