//! How PopLibs shares a tile's elements among worker vertices, and cuts each one's part into regions.

use smallvec::{SmallVec, smallvec};

use crate::cost::Checked;
use crate::ipu::{Division, Target};

/// One worker vertex's regions: each length, and how many have it.
#[derive(Debug, Clone)]
pub struct Regions(SmallVec<[(u64, u64); 2]>);

impl Regions {
    pub fn listed(lengths: &[u64]) -> Self {
        Self(lengths.iter().map(|&length| (length, 1)).collect())
    }

    /// No elements make one empty region.
    fn cut(elems: u64, longest: Option<u64>) -> Self {
        match longest.filter(|&longest| elems > longest) {
            Some(longest) if elems.is_multiple_of(longest) => Self(smallvec![(longest, elems / longest)]),
            Some(longest) => Self(smallvec![(longest, elems / longest), (elems % longest, 1)]),
            None => Self(smallvec![(elems, 1)]),
        }
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|(_, count)| count).sum()
    }

    pub fn sum(&self, of_length: impl Fn(u64) -> Checked) -> Checked {
        self.0.iter().map(|&(length, count)| of_length(length) * count).sum()
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Cap {
    None,
    /// A longer part is cut into several regions.
    Region(u64),
    /// There are more parts than workers if any would be longer.
    Part(u64),
}

#[derive(Debug, Clone, Copy)]
pub struct Sharing {
    pub grain: u64,
    /// The fewest elements worth a vertex.
    pub least: u64,
    pub most_vertices: u64,
    pub cap: Cap,
}

impl Sharing {
    /// All of a tile's elements in one region of one vertex.
    pub const UNSHARED: Self = Self { grain: 1, least: 1, most_vertices: 1, cap: Cap::None };

    /// The usual way: among all the workers, with at least two grains each.
    pub fn new(target: &Target, grain: u64, cap: Cap) -> Self {
        Self { grain, least: 2 * grain, most_vertices: target.workers, cap }
    }

    /// The regions of each size of vertex, in order of first appearance, and how many vertices have that size.
    pub fn vertices(self, elems: u64) -> impl Iterator<Item = (Regions, u64)> {
        let Self { grain, least, most_vertices, cap } = self;
        let (parts, longest_region) = match cap {
            Cap::None => (most_vertices, None),
            Cap::Region(cap) => (most_vertices, Some(cap / grain * grain)),
            Cap::Part(cap) => (most_vertices.max(elems.div_ceil(grain).div_ceil(cap / grain)), None),
        };
        Division::new(elems, parts, grain, least)
            .classes()
            .map(move |class| (Regions::cut(class.elems, longest_region), class.parts))
    }
}

/// The most elements that the 16-bit count in a tile vertex's state can hold.
pub const MOST_IN_16_BITS: u64 = u16::MAX as u64;
/// The most vectors that the kernels' division by six workers gets right.
pub const MOST_DIVISIBLE: u64 = 98_298;
/// Many operations take four elements at once, whatever the type.
pub const LEAST_GRAIN: u64 = 4;

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::ipu::target::MK2;

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn the_regions_hold_every_element_once_and_keep_to_their_cap(elems in 0u64..90_000, grain in 1u64..9, cap in 20u64..5000, by_part: bool) {
            let sharing = Sharing::new(&MK2, grain, if by_part { Cap::Part(cap) } else { Cap::Region(cap) });
            let total: Checked = sharing.vertices(elems).map(|(regions, vertices)| regions.sum(Checked::new) * vertices).sum();
            prop_assert_eq!(total.get(), Ok(elems));
            prop_assert!(sharing.vertices(elems).all(|(regions, _)| regions.0.iter().all(|&(length, _)| length <= cap)));
        }
    }
}
