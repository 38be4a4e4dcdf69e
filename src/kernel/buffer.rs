//! Bytes that can be seen as values of any type.

use std::ops::{Deref, DerefMut};

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::simd::Line;

/// Zeroed bytes that start on a cache line.
#[derive(Clone)]
pub struct Buffer {
    lines: Vec<Line>,
    length: usize,
}

impl Buffer {
    pub fn new(length: usize) -> Self {
        Self { lines: vec![Line::zeroed(); length.div_ceil(size_of::<Line>())], length }
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &cast_slice(&self.lines)[..self.length]
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut cast_slice_mut(&mut self.lines)[..self.length]
    }
}
