//! The flops, bytes and cycle floor of a `popsparse` fully connected layer.

use std::cmp::Ordering;

use crate::cost::{Checked, Overflow};
use crate::ipu::{ElementType, Target};

/// A multiply and an add.
const FLOPS_PER_WEIGHT: u64 = 2;

/// The dimensions of a layer. Channels are per group.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dimensions {
    pub groups: u64,
    pub out_channels: u64,
    pub in_channels: u64,
    pub batch: u64,
    /// Rows and columns of a block of weights.
    pub block: (u64, u64),
}

impl Dimensions {
    pub fn weights(&self) -> Result<u64, Overflow> {
        (Checked::new(self.groups) * self.out_channels * self.in_channels).get()
    }

    pub fn block_divides_matrix(&self) -> bool {
        self.out_channels.is_multiple_of(self.block.0) && self.in_channels.is_multiple_of(self.block.1)
    }

    pub fn is_element_sparse(&self) -> bool {
        self.block == (1, 1)
    }

    /// Flops in a tile cycle: elements run on the vector unit, and blocks on the matrix unit.
    pub fn peak(&self, element: ElementType, target: &Target) -> u64 {
        if self.is_element_sparse() { target.vector_peak(element) } else { target.matrix_peak(element) }
    }
}

/// `popsparse::dynamic::FullyConnectedParams`.
#[derive(Debug, Clone, Copy)]
pub struct Layer {
    pub dimensions: Dimensions,
    pub nonzeros: u64,
    pub ratio: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct LayerCost {
    pub pass_flops: u64,
    pub flops: u64,
    pub dense_flops: u64,
    pub weight_bytes: u64,
    pub dense_weight_bytes: u64,
    pub floor_cycles: u64,
    pub dense_floor_cycles: u64,
}

impl Layer {
    /// Rounds the product up in f64, as PopLibs does: 0.07 of 100 is 8.
    pub fn with_ratio(dimensions: Dimensions, ratio: f64) -> Result<Self, Overflow> {
        let weights = dimensions.weights()?;
        Ok(Self { dimensions, nonzeros: ((ratio * weights as f64).ceil() as u64).min(weights), ratio })
    }

    pub fn with_nonzeros(dimensions: Dimensions, nonzeros: u64) -> Result<Self, Overflow> {
        Ok(Self { dimensions, nonzeros, ratio: nonzeros as f64 / dimensions.weights()? as f64 })
    }

    pub fn cost(&self, element: ElementType, passes: u64, target: &Target, tiles: u64) -> Result<LayerCost, Overflow> {
        let weights = self.dimensions.weights()?;
        let pass_flops = |weights: u64| Checked::new(FLOPS_PER_WEIGHT) * weights * self.dimensions.batch;
        let flops = (pass_flops(self.nonzeros) * passes).get()?;
        let dense_flops = (pass_flops(weights) * passes).get()?;
        let dense_peak = target.matrix_peak(element);
        let peak = self.dimensions.peak(element, target);
        Ok(LayerCost {
            pass_flops: pass_flops(self.nonzeros).get()?,
            flops,
            dense_flops,
            weight_bytes: (Checked::new(self.nonzeros) * element.bytes()).get()?,
            dense_weight_bytes: (Checked::new(weights) * element.bytes()).get()?,
            floor_cycles: flops.div_ceil((Checked::new(tiles) * peak).get()?),
            dense_floor_cycles: dense_flops.div_ceil((Checked::new(tiles) * dense_peak).get()?),
        })
    }
}

/// By block, ratio, batch, groups, in and out. PopLibs leaves the groups out, and so confuses layers.
impl Ord for Layer {
    fn cmp(&self, other: &Self) -> Ordering {
        let sizes = |d: &Dimensions| (d.batch, d.groups, d.in_channels, d.out_channels);
        (self.dimensions.block.cmp(&other.dimensions.block))
            .then(self.ratio.abs().total_cmp(&other.ratio.abs()))
            .then(sizes(&self.dimensions).cmp(&sizes(&other.dimensions)))
    }
}

impl PartialOrd for Layer {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Layer {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Layer {}

#[cfg(test)]
mod tests {
    use super::*;

    const SMALL: Dimensions = Dimensions { groups: 1, out_channels: 10, in_channels: 10, batch: 1, block: (1, 1) };

    #[test]
    fn layers_are_ordered_by_block_ratio_batch_groups_in_and_out() {
        let layer = |dimensions, ratio| Layer::with_ratio(dimensions, ratio).unwrap();
        let ascending = [
            layer(SMALL, 0.5),
            layer(Dimensions { out_channels: 20, ..SMALL }, 0.5),
            layer(Dimensions { in_channels: 20, ..SMALL }, 0.5),
            layer(Dimensions { groups: 2, ..SMALL }, 0.5),
            layer(Dimensions { batch: 2, ..SMALL }, 0.5),
            layer(SMALL, 0.6),
            layer(Dimensions { block: (2, 2), ..SMALL }, 0.1),
        ];
        assert!(ascending.windows(2).all(|pair| pair[0] < pair[1] && pair[0] != pair[1]));
        assert_eq!(layer(SMALL, 0.5), Layer::with_nonzeros(SMALL, 50).unwrap());
    }

    #[test]
    fn a_ratio_rounds_up_in_f64_and_a_count_stays() {
        assert_eq!(Layer::with_ratio(SMALL, 0.07).unwrap().nonzeros, 8);
        assert_eq!(Layer::with_nonzeros(SMALL, 7).unwrap().nonzeros, 7);
    }
}
