//! One axis of a convolution, by where its products fall.
//!
//! A *hit* is an input position, a kernel position and an output position that meet in a product.

use std::mem::swap;

use crate::plan::window::Window;

/// The hits of one kernel position.
fn hits_at(window: &Window, kernel: u64, is_transposed: bool) -> Option<HitRun> {
    // One of the input and the output is read densely, and the other at every stride.
    let outputs = window.outputs(is_transposed);
    let (dense_size, strided_size, tap) = match is_transposed {
        true => (window.size, outputs, window.kernel - 1 - kernel),
        false => (outputs, window.size, kernel),
    };
    let offset = tap * window.dilation;
    let first = window.padding_before.saturating_sub(offset).div_ceil(window.stride);
    let last = ((strided_size - 1 + window.padding_before).checked_sub(offset)? / window.stride).min(dense_size - 1);
    let count = last.checked_sub(first)? + 1;
    let dense = Progression { first, step: 1 };
    let strided = Progression { first: first * window.stride + offset - window.padding_before, step: window.stride };
    let (input, output) = if is_transposed { (dense, strided) } else { (strided, dense) };
    Some(HitRun { input, kernel: Progression { first: kernel, step: 0 }, output, count })
}

#[derive(Debug, Clone, Copy)]
struct Progression {
    first: u64,
    step: u64,
}

impl Progression {
    fn at(self, index: u64) -> u64 {
        self.first + index * self.step
    }
}

/// Hits that lie evenly spaced along all three lines.
#[derive(Debug, Clone, Copy)]
struct HitRun {
    input: Progression,
    kernel: Progression,
    output: Progression,
    count: u64,
}

/// The input's, the kernel's or the output's positions along an axis.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Line {
    pub size: u64,
    /// From its first position in any hit to its last.
    pub used: u64,
    pub step: u64,
    pub is_flipped: bool,
}

impl Line {
    const fn dense(size: u64) -> Self {
        Self { size, used: size, step: 1, is_flipped: false }
    }

    pub fn is_whole(&self) -> bool {
        self.used == self.size
    }

    fn span(&self) -> u64 {
        (self.used - 1).saturating_mul(self.step)
    }
}

#[derive(Debug, Clone)]
pub struct Axis {
    pub input: Line,
    pub kernel: Line,
    pub output: Line,
    pub hits: u64,
    /// Only [`Self::reach`] needs them, so they may be dropped.
    runs: Vec<HitRun>,
}

impl Axis {
    pub const fn plain(length: u64) -> Self {
        let line = Line::dense(length);
        Self { input: line, kernel: Line::dense(1), output: line, hits: length, runs: Vec::new() }
    }

    /// `None` if every product is with padding. The window must have an output.
    pub fn of(window: &Window, is_transposed: bool) -> Option<Self> {
        let runs: Vec<HitRun> =
            (0..window.kernel).filter_map(|kernel| hits_at(window, kernel, is_transposed)).collect();
        let line = |size: u64, step: u64, along: fn(&HitRun) -> Progression| {
            let first = runs.iter().map(|run| along(run).first).min()?;
            let last = runs.iter().map(|run| along(run).at(run.count - 1)).max()?;
            let step = if first == last { 1 } else { step };
            Some(Line { size, used: last - first + 1, step, is_flipped: false })
        };
        let (input_step, output_step) = if is_transposed { (window.stride, 1) } else { (1, window.stride) };
        Some(Self {
            input: line(window.size, input_step, |run| run.input)?,
            kernel: line(window.kernel, window.dilation, |run| run.kernel)?,
            output: line(window.outputs(is_transposed), output_step, |run| run.output)?,
            hits: runs.iter().map(|run| run.count).sum(),
            runs,
        })
    }

    pub fn forget_hits(&mut self) {
        self.runs = Vec::new();
    }

    /// Whether other positions can be laid end to end with this axis's.
    pub fn is_mergeable(&self) -> bool {
        let is_dense = |line: &Line| line.is_whole() && line.step == 1;
        self.kernel.used == 1 && is_dense(&self.input) && is_dense(&self.output) && !self.input.is_flipped
    }

    pub fn is_plain(&self) -> bool {
        self.is_mergeable() && self.kernel.size == 1
    }

    /// The padding that the axis really reads.
    pub fn border(&self) -> u64 {
        self.kernel.span().saturating_add(self.output.span()).saturating_sub(self.input.span())
    }

    /// The input positions that a tile receives, to make this many outputs with this many kernel positions.
    #[inline]
    pub fn window(&self, outputs: u64, taps: u64) -> u64 {
        if self.is_mergeable() {
            outputs
        } else if outputs == self.output.size && taps == self.kernel.size {
            self.input.used
        } else {
            let span = (outputs - 1) * self.output.step + (taps - 1) * self.kernel.step;
            self.input.used.min(span / self.input.step + 1)
        }
    }

    /// One more than the last input position that the first `outputs` read.
    pub fn reach(&self, outputs: u64) -> u64 {
        if self.is_mergeable() {
            return outputs;
        }
        let reach_of = |run: &HitRun| {
            let room = (outputs - 1).checked_sub(run.output.first)?;
            let last = room.checked_div(run.output.step).unwrap_or(u64::MAX).min(run.count - 1);
            Some(run.input.at(last) + 1)
        };
        self.runs.iter().filter_map(reach_of).max().unwrap_or(0)
    }

    /// The gradient of the input is made from that of the output.
    pub fn turn_backward(&mut self) {
        swap(&mut self.input, &mut self.output);
        for run in &mut self.runs {
            swap(&mut run.input, &mut run.output);
            run.kernel.first = self.kernel.size - 1 - run.kernel.first;
        }
    }

    /// The gradient of the output is the kernel that makes that of the weights.
    pub fn turn_to_weight_update(&mut self) {
        swap(&mut self.kernel, &mut self.output);
        self.runs.iter_mut().for_each(|run| swap(&mut run.kernel, &mut run.output));
    }

    /// Where the outputs would only be spread apart by zeros, those are put in afterwards for nothing.
    pub fn defer_spreading(&mut self) {
        if self.input.step == 1 || self.kernel.used > 1 || self.output.step > 1 {
            return;
        }
        self.input.step = 1;
        self.output.size = self.input.used;
        self.output.used = self.input.used;
        let least = self.runs.iter().map(|run| run.input.first).min().unwrap_or(0);
        for run in &mut self.runs {
            run.output = Progression { first: run.input.first - least, ..run.input };
        }
    }

    /// The input and the kernel change roles.
    pub fn swap_operands(&mut self) {
        swap(&mut self.input, &mut self.kernel);
        for line in [&mut self.input, &mut self.kernel] {
            line.is_flipped = line.used > 1;
        }
        self.runs.iter_mut().for_each(|run| swap(&mut run.input, &mut run.kernel));
    }

    /// For a mergeable axis, whose hits, inputs and outputs are equally many.
    pub fn set_length(&mut self, length: u64) {
        self.hits = length;
        for line in [&mut self.input, &mut self.output] {
            line.size = length;
            line.used = length;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Every input, kernel and output position, tried against the definition.
    fn every_hit(window: &Window, is_transposed: bool) -> Vec<[u64; 3]> {
        let mut hits = Vec::new();
        for input in 0..window.size {
            for kernel in 0..window.kernel {
                for output in 0..window.outputs(is_transposed) {
                    let before = window.padding_before;
                    let meets = match is_transposed {
                        true => {
                            output + before == input * window.stride + (window.kernel - 1 - kernel) * window.dilation
                        }
                        false => input + before == output * window.stride + kernel * window.dilation,
                    };
                    hits.extend(meets.then_some([input, kernel, output]));
                }
            }
        }
        hits
    }

    proptest! {
        #![proptest_config(crate::seeded(3000))]

        #[test]
        fn an_axis_has_the_hits_of_a_triple_loop(
            (size, kernel, stride, dilation) in (1..12u64, 1..6u64, 1..5u64, 1..4u64),
            (padding_before, padding_after, output_padding) in (0..9u64, 0..9u64, 0..4u64),
            is_transposed: bool,
            first_outputs in 1..12u64,
        ) {
            let window = Window { size, kernel, stride, dilation, padding_before, padding_after, output_padding };
            if window.outputs(is_transposed) == 0 {
                return Ok(());
            }
            let hits = every_hit(&window, is_transposed);
            let Some(axis) = Axis::of(&window, is_transposed) else {
                prop_assert!(hits.is_empty());
                return Ok(());
            };
            prop_assert_eq!(axis.hits, hits.len() as u64);
            for (place, line) in [axis.input, axis.kernel, axis.output].into_iter().enumerate() {
                let positions = || hits.iter().map(|hit| hit[place]);
                prop_assert_eq!(line.used, positions().max().unwrap() - positions().min().unwrap() + 1);
            }
            let outputs = first_outputs.min(axis.output.size);
            let read = hits.iter().filter(|[_, _, output]| *output < outputs).map(|[input, ..]| input + 1);
            prop_assert_eq!(axis.reach(outputs), read.max().unwrap_or(0));
        }
    }
}
