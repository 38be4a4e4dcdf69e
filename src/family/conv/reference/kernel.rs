//! The reference convolution, as products of the weights with the input's patches. Each result is rounded once.
//!
//! The outputs of a transposed convolution fall into phases, by their remainder over the stride. Each phase is a plain
//! convolution with some of the kernel's positions, so no zeros are put between the inputs and then multiplied.

use std::ops::Range;
use std::sync::Arc;

use crate::error::Result;
use crate::family::conv::Convolution;
use crate::family::conv::matmul::block::{BLOCK_ROWS, Block, RightMatrix, Scratch};
use crate::kernel::accuracy::Terms;
use crate::kernel::{Buffer, ResultRounder, SimdLevel};
use crate::plan::window::Window;
use crate::source::{Source, Visitor};

/// A slab of the patches of this many outputs stays in the second cache.
const JOB_POSITIONS: usize = 512;
const MOST_PHASES_OF_A_FULL_JOB: usize = 16;
const LEAST_PRODUCTS_FOR_THREADS: usize = 1 << 24;

/// The tensors are in PyTorch's layouts.
pub struct Convolving<'a> {
    pub level: SimdLevel,
    pub layer: &'a Convolution,
    pub input: &'a [f32],
    pub weights: &'a [f32],
    pub bias: Option<&'a [f32]>,
    pub rounder: &'a ResultRounder,
}

/// Evenly spaced outputs along one axis, which all use the same positions of the kernel.
struct Phase {
    /// Its first output, counted from the job's first.
    first: usize,
    outputs: usize,
    output_step: usize,
    input_step: usize,
    input_size: usize,
    /// Each position of the kernel, with the input that it takes for the first output.
    taps: Vec<(usize, isize)>,
}

impl Phase {
    fn all(window: Window, is_transposed: bool, outputs: Range<usize>) -> Vec<Self> {
        let [stride, dilation, padding] =
            [window.stride, window.dilation, window.padding_before].map(|size| size as isize);
        let (output_step, input_step) = if is_transposed { (stride as usize, 1) } else { (1, stride as usize) };
        let phase = |first: usize| {
            let output = (outputs.start + first) as isize;
            let input_of = |tap: usize| match (is_transposed, tap as isize * dilation - padding) {
                (false, reach) => Some(output * stride + reach),
                (true, reach) => ((output - reach) % stride == 0).then_some((output - reach) / stride),
            };
            Self {
                first,
                outputs: (outputs.len() - first).div_ceil(output_step),
                output_step,
                input_step,
                input_size: window.size as usize,
                taps: (0..window.kernel as usize).filter_map(|tap| Some((tap, input_of(tap)?))).collect(),
            }
        };
        (0..output_step.min(outputs.len())).map(phase).collect()
    }

    /// The outputs for which a tap that starts at this input is not in the padding.
    fn inside(&self, start: isize) -> Range<usize> {
        let reaching = |input: isize| ((input - start).max(0) as usize).div_ceil(self.input_step).min(self.outputs);
        reaching(0)..reaching(self.input_size as isize)
    }

    fn input(&self, start: isize, output: usize) -> usize {
        (output * self.input_step).wrapping_add_signed(start)
    }
}

/// A matrix with a row for each channel and tap, and a column for each output of a phase.
struct Patches<'a> {
    /// From the group's first channel on.
    input: &'a [f32],
    rows: &'a Phase,
    cols: &'a Phase,
    slab: &'a mut Vec<f32>,
}

impl RightMatrix for Patches<'_> {
    fn slab(&mut self, steps: Range<usize>) -> (&[f32], usize) {
        let Self { input, rows, cols, .. } = *self;
        let positions = rows.outputs * cols.outputs;
        self.slab.clear();
        self.slab.resize(steps.len() * positions, 0.0);
        for (step, patches) in steps.zip(self.slab.chunks_exact_mut(positions)) {
            let channel = step / (rows.taps.len() * cols.taps.len());
            let (_, first_row) = rows.taps[step / cols.taps.len() % rows.taps.len()];
            let (_, first_col) = cols.taps[step % cols.taps.len()];
            let inside = cols.inside(first_col);
            for row in rows.inside(first_row).filter(|_| !inside.is_empty()) {
                let line = (channel * rows.input_size + rows.input(first_row, row)) * cols.input_size;
                let values = &input[line + cols.input(first_col, inside.start)..];
                let patches = &mut patches[row * cols.outputs..][inside.clone()];
                if cols.input_step == 1 {
                    patches.copy_from_slice(&values[..inside.len()]);
                } else {
                    patches.iter_mut().enumerate().for_each(|(col, patch)| *patch = values[col * cols.input_step]);
                }
            }
        }
        (self.slab, positions)
    }
}

/// The outputs of one job.
struct Part {
    image: usize,
    group: usize,
    /// Among the group's.
    channels: Range<usize>,
    rows: Range<usize>,
    cols: Range<usize>,
}

impl Convolving<'_> {
    /// Of a group: its channels in, and out.
    fn channels(&self) -> [usize; 2] {
        [self.layer.in_channels, self.layer.out_channels].map(|channels| (channels / self.layer.groups) as usize)
    }

    fn kernel_positions(&self) -> usize {
        self.layer.axes().iter().map(|window| window.kernel as usize).product()
    }

    fn phases(&self) -> usize {
        self.layer
            .axes()
            .iter()
            .map(|window| if self.layer.is_transposed { window.stride as usize } else { 1 })
            .product()
    }

    /// The channels, rows and columns of a group's output, each with how many a job takes. It takes whole rows, or part
    /// of one, so that they lie end to end.
    fn division(&self) -> [(usize, usize); 3] {
        let [rows, cols] = self.layer.axes().map(|window| window.outputs(self.layer.is_transposed) as usize);
        let positions = JOB_POSITIONS * self.phases().min(MOST_PHASES_OF_A_FULL_JOB);
        let evenly = |all: usize, most: usize| (all, all.div_ceil(all.div_ceil(most)));
        [evenly(self.channels()[1], 2 * BLOCK_ROWS), evenly(rows, (positions / cols).max(1)), evenly(cols, positions)]
    }

    fn part(&self, mut job: usize) -> Part {
        let [channels, rows, cols] = self.division().map(|(all, share)| {
            let start = job % all.div_ceil(share) * share;
            job /= all.div_ceil(share);
            start..all.min(start + share)
        });
        let groups = self.layer.groups as usize;
        Part { image: job / groups, group: job % groups, channels, rows, cols }
    }

    /// The kernel that joins two channels of a group.
    fn kernel(&self, group: usize, out_channel: usize, in_channel: usize) -> &[f32] {
        let [ins, outs] = self.channels();
        let pair =
            if self.layer.is_transposed { in_channel * outs + out_channel } else { out_channel * ins + in_channel };
        &self.weights[(group * ins * outs + pair) * self.kernel_positions()..][..self.kernel_positions()]
    }

    /// Puts in `matrix` a row of a phase's weights for each of the part's channels.
    fn gather_weights(&self, part: &Part, rows: &Phase, cols: &Phase, matrix: &mut Vec<f32>) {
        let kernel_cols = self.layer.cols.kernel as usize;
        let in_a_row = |&(row, _): &(usize, isize)| cols.taps.iter().map(move |(col, _)| row * kernel_cols + col);
        let taps: Vec<usize> = rows.taps.iter().flat_map(in_a_row).collect();
        matrix.clear();
        for out_channel in part.channels.clone() {
            for in_channel in 0..self.channels()[0] {
                let kernel = self.kernel(part.group, out_channel, in_channel);
                matrix.extend(taps.iter().map(|&tap| kernel[tap]));
            }
        }
    }

    /// The sums of a part, by channel, row and column.
    fn sums(&self, part: &Part) -> Vec<f64> {
        let [row_window, col_window] = self.layer.axes();
        let [ins, outs] = self.channels();
        let plane = (row_window.size * col_window.size) as usize;
        let input = &self.input[(part.image * self.layer.groups as usize + part.group) * ins * plane..];
        let positions = part.rows.len() * part.cols.len();
        let row_phases = Phase::all(row_window, self.layer.is_transposed, part.rows.clone());
        let col_phases = Phase::all(col_window, self.layer.is_transposed, part.cols.clone());
        let mut sums = vec![0.0; part.channels.len() * positions];
        let most_positions = row_phases[0].outputs * col_phases[0].outputs;
        let mut scratch = Scratch::new(part.channels.len(), ins * self.kernel_positions(), most_positions);
        let mut slab = Vec::new();
        let mut gathered = Vec::new();
        let mut of_a_channel = Vec::new();
        for (rows, cols) in row_phases.iter().flat_map(|rows| col_phases.iter().map(move |cols| (rows, cols))) {
            let inner = ins * rows.taps.len() * cols.taps.len();
            let left = if self.layer.is_transposed {
                self.gather_weights(part, rows, cols, &mut gathered);
                &gathered
            } else {
                &self.weights[(part.group * outs + part.channels.start) * inner..]
            };
            let block = Block { left, rows: part.channels.len(), inner, cols: rows.outputs * cols.outputs };
            let products =
                block.multiply(self.level, &mut Patches { input, rows, cols, slab: &mut slab }, &mut scratch);
            for (channel, sums) in sums.chunks_exact_mut(positions).enumerate() {
                of_a_channel.clear();
                products.append_row(channel, &mut of_a_channel);
                for (row, values) in
                    (rows.first..).step_by(rows.output_step).zip(of_a_channel.chunks_exact(cols.outputs))
                {
                    let line = &mut sums[row * part.cols.len() + cols.first..];
                    if cols.output_step == 1 {
                        line[..values.len()].copy_from_slice(values);
                    } else {
                        values.iter().enumerate().for_each(|(col, &value)| line[col * cols.output_step] = value);
                    }
                }
            }
        }
        sums
    }

    /// The size of each result's terms, if its weights and its image's values were paired at random.
    pub fn typical_terms(&self) -> Terms {
        let [ins, outs] = self.channels();
        let squares = |values: &[f32]| values.iter().map(|&value| f64::from(value).powi(2)).sum::<f64>();
        let of_a_channel = |channel: usize| {
            let kernels = (0..ins).map(|in_channel| squares(self.kernel(channel / outs, channel % outs, in_channel)));
            kernels.sum::<f64>() / self.phases() as f64
        };
        let of_weights: Vec<f64> = (0..self.layer.out_channels as usize).map(of_a_channel).collect();
        let group_elems = self.input.len() / (self.layer.batch * self.layer.groups) as usize;
        let of_input: Vec<f64> =
            self.input.chunks(group_elems).map(|group| squares(group) / group_elems as f64).collect();
        let [_, (rows, _), (cols, _)] = self.division();
        Arc::new(move |index| {
            let plane = index as usize / (rows * cols);
            (of_weights[plane % of_weights.len()] * of_input[plane / outs]).sqrt()
        })
    }
}

impl Source<u8> for Convolving<'_> {
    fn elems(&self) -> u64 {
        let of_a_group: usize = self.division().iter().map(|(all, _)| all).product();
        self.layer.batch * self.layer.groups * (of_a_group * self.rounder.dtype.bytes()) as u64
    }

    fn jobs(&self) -> usize {
        let of_a_group: usize = self.division().iter().map(|(all, share)| all.div_ceil(*share)).product();
        (self.layer.batch * self.layer.groups) as usize * of_a_group
    }

    fn is_worth_threads(&self) -> bool {
        let results = self.elems() as usize / self.rounder.dtype.bytes();
        results.saturating_mul(self.channels()[0] * self.kernel_positions()) >= LEAST_PRODUCTS_FOR_THREADS
    }

    fn visit(&self, job: usize, each: &mut Visitor<'_, u8>) -> Result<()> {
        let part = self.part(job);
        let [(outs, _), (rows, _), (cols, _)] = self.division();
        let positions = part.rows.len() * part.cols.len();
        let width = self.rounder.dtype.bytes();
        let mut bytes = Buffer::new(positions * width);
        for (channel, sums) in
            (part.group * outs + part.channels.start..).zip(self.sums(&part).chunks_exact_mut(positions))
        {
            if let Some(bias) = self.bias {
                sums.iter_mut().for_each(|sum| *sum += f64::from(bias[channel]));
            }
            self.rounder.round(sums, &mut bytes);
            let plane = part.image * self.layer.out_channels as usize + channel;
            each((((plane * rows + part.rows.start) * cols + part.cols.start) * width) as u64, &bytes)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::family::conv::ConvPass;
    use crate::kernel::split_mix;
    use crate::number::Dtype;

    /// The textbook's loops. A transposed convolution joins the same pairs of places, with their parts exchanged.
    fn by_definition(layer: &Convolution, input: &[f32], weights: &[f32], bias: &[f32]) -> Vec<f32> {
        let pairs = |window: Window| {
            let outputs = window.outputs(layer.is_transposed);
            let (near, far) = if layer.is_transposed { (window.size, outputs) } else { (outputs, window.size) };
            let mut pairs = Vec::new();
            for (place, tap) in (0..near).flat_map(|place| (0..window.kernel).map(move |tap| (place, tap))) {
                let reached = (place * window.stride + tap * window.dilation).wrapping_sub(window.padding_before);
                if reached < far {
                    pairs.push(if layer.is_transposed { [reached, place, tap] } else { [place, reached, tap] });
                }
            }
            (outputs, pairs)
        };
        let (rows, cols) = (layer.rows.unwrap(), layer.cols);
        let ((out_rows, row_pairs), (out_cols, col_pairs)) = (pairs(rows), pairs(cols));
        let (ins, outs) = (layer.in_channels / layer.groups, layer.out_channels / layer.groups);
        let mut results = Vec::new();
        for (image, out) in (0..layer.batch).flat_map(|image| (0..layer.out_channels).map(move |out| (image, out))) {
            let mut plane = vec![bias[out as usize]; (out_rows * out_cols) as usize];
            for channel in out / outs * ins..(out / outs + 1) * ins {
                let kernel = if layer.is_transposed { channel * outs + out % outs } else { out * ins + channel % ins };
                for ([out_row, row, row_tap], [out_col, col, col_tap]) in
                    row_pairs.iter().flat_map(|row| col_pairs.iter().map(move |col| (row, col)))
                {
                    plane[(out_row * out_cols + out_col) as usize] += input
                        [(((image * layer.in_channels + channel) * rows.size + row) * cols.size + col) as usize]
                        * weights[((kernel * rows.kernel + row_tap) * cols.kernel + col_tap) as usize];
                }
            }
            results.extend(plane);
        }
        results
    }

    fn windows(most_size: u64) -> impl Strategy<Value = Window> {
        (1..most_size, 1u64..4, 1u64..4, 1u64..3, 0u64..4, 0u64..4).prop_map(
            |(size, kernel, stride, dilation, padding_before, padding_after)| Window {
                size,
                kernel,
                stride,
                dilation,
                padding_before,
                padding_after,
                output_padding: size % stride,
            },
        )
    }

    proptest! {
        #![proptest_config(crate::seeded(80))]

        #[test]
        fn every_level_gives_the_textbooks_results(
            rows in windows(12),
            cols in prop_oneof![windows(20), windows(700)],
            (batch, groups, ins, outs) in (1u64..3, 1u64..3, prop_oneof![1u64..4, Just(23)], 1u64..5),
            is_transposed: bool,
        ) {
            prop_assume!(rows.outputs(is_transposed) > 0 && cols.outputs(is_transposed) > 0);
            let (in_channels, out_channels) = (groups * ins, groups * outs);
            let layer = &Convolution { batch, groups, in_channels, out_channels, rows: Some(rows), cols, is_transposed, pass: ConvPass::Inference };
            // Small whole numbers, whose sums are exact in any order.
            let values = |seed, count| (0..count).map(|index| (split_mix(seed, index) % 9) as f32 - 4.0).collect::<Vec<_>>();
            let input = &values(1, batch * in_channels * rows.size * cols.size);
            let weights = &values(2, out_channels * ins * rows.kernel * cols.kernel);
            let bias = &values(3, out_channels);
            let expected = by_definition(layer, input, weights, bias);
            for level in SimdLevel::available() {
                let rounder = &ResultRounder::new(level, Dtype::F32);
                let convolving = Convolving { level, layer, input, weights, bias: Some(bias), rounder };
                prop_assert!(bytemuck::pod_collect_to_vec::<u8, f32>(&crate::source::collected(&convolving, 0xff).unwrap()) == expected);
            }
        }
    }
}
