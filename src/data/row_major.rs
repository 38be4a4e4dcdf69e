//! Rewrites column-major values in row-major order, a box at a time, so that memory stays flat.

use positioned_io::WriteAt;

use super::Content;
use super::content::temporary_file_error;
use crate::error::Result;

/// A box is at least this many elements long in both orders, so that no read or write is short.
const RUN_ELEMS: u64 = 1024;

/// One axis of a box.
#[derive(Clone, Copy)]
struct Side {
    /// Of the whole tensor.
    size: u64,
    start: u64,
    length: u64,
}

/// The offsets of `start + index * stride` over all indices, the first axis varying fastest.
fn offsets(start: u64, lengths_and_strides: impl Iterator<Item = (u64, u64)>) -> Vec<u64> {
    lengths_and_strides.fold(vec![start], |faster, (length, stride)| {
        (0..length).flat_map(|index| faster.iter().map(move |offset| offset + index * stride)).collect()
    })
}

fn strides(sizes: impl Iterator<Item = u64>) -> Vec<u64> {
    sizes.scan(1, |stride, size| Some(std::mem::replace(stride, *stride * size))).collect()
}

/// The length of a box's contiguous runs and where they start, in a tensor whose first axis varies fastest.
fn runs(sides: &[Side]) -> (usize, Vec<u64>) {
    let strides = strides(sides.iter().map(|side| side.size));
    let joined = sides.iter().position(|side| side.length < side.size).map_or(sides.len(), |cut| cut + 1);
    let corner = sides.iter().zip(&strides).map(|(side, stride)| side.start * stride).sum();
    let starts = offsets(corner, sides.iter().map(|side| side.length).zip(strides).skip(joined));
    (sides[..joined].iter().map(|side| side.length as usize).product(), starts)
}

/// `values` holds a tensor of this shape and of `width` bytes to an element, which is not empty.
pub fn rewrite(values: &Content, shape: &[u64], width: usize) -> Result<Content> {
    let mut extents = vec![1; shape.len()];
    for axes in [(0..shape.len()).collect::<Vec<_>>(), (0..shape.len()).rev().collect()] {
        let mut run = 1;
        for axis in axes {
            let needed = shape[axis].min(RUN_ELEMS.div_ceil(run));
            extents[axis] = needed.max(extents[axis]);
            run *= needed;
        }
    }
    let failed = |error| temporary_file_error(&values.name, error);
    let mut file = tempfile::tempfile().map_err(failed)?;
    let boxes_along: Vec<u64> = shape.iter().zip(&extents).map(|(size, &extent)| size.div_ceil(extent)).collect();
    let box_strides = strides(boxes_along.iter().copied());
    let (mut stored, mut run) = (Vec::new(), Vec::new());
    for number in 0..boxes_along.iter().product() {
        let side = |axis: usize| {
            let start = number / box_strides[axis] % boxes_along[axis] * extents[axis];
            Side { size: shape[axis], start, length: extents[axis].min(shape[axis] - start) }
        };
        let mut sides: Vec<Side> = (0..shape.len()).map(side).collect();
        let (length, starts) = runs(&sides);
        stored.resize(starts.len() * length * width, 0);
        for (start, bytes) in starts.into_iter().zip(stored.chunks_mut(length * width)) {
            values.fill(start * width as u64, bytes)?;
        }

        let strides_in_box = strides(sides.iter().map(|side| side.length));
        let places = offsets(0, sides.iter().map(|side| side.length).zip(strides_in_box).rev());
        sides.reverse();
        let (length, starts) = runs(&sides);
        for (start, places) in starts.into_iter().zip(places.chunks(length)) {
            run.clear();
            for &place in places {
                run.extend_from_slice(&stored[place as usize * width..][..width]);
            }
            file.write_all_at(start * width as u64, &run).map_err(failed)?;
        }
    }
    Ok(Content::new(values.name.clone(), values.length, file))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_element_moves_to_its_row_major_place() {
        for shape in [&[3, 2][..], &[1030, 1025], &[2, 3000], &[3000, 2], &[40, 30, 7, 50], &[1, 1500, 1, 3]] {
            let elems: u64 = shape.iter().product();
            let stored: Vec<u8> = (0..elems as u32).flat_map(u32::to_le_bytes).collect();
            let rewritten = rewrite(&Content::new(String::new(), 4 * elems, stored), shape, 4).unwrap();
            let found: Vec<u32> = bytemuck::pod_collect_to_vec(&rewritten.first(u64::MAX).unwrap());
            let stored_index = |index: u64| {
                shape.iter().rev().fold((0, index), |(stored, rest), size| (stored * size + rest % size, rest / size)).0
            };
            assert!(found.into_iter().map(u64::from).eq((0..elems).map(stored_index)), "{shape:?}");
        }
    }
}
