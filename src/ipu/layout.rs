//! How Poplar divides elements among tiles, and a tile's elements among workers.

use std::ops::Range;

use super::ElementType;

/// `mapTensorLinearly` puts at least this much on a tile.
const LEAST_BYTES_PER_TILE: u64 = 128;

/// Elements cut into nearly equal parts of whole grains.
#[derive(Debug, Clone, Copy)]
pub struct Division {
    elems: u64,
    grain: u64,
    grains: u64,
    parts: u64,
}

/// The parts of a [`Division`] that have one size.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SizeClass {
    pub elems: u64,
    pub parts: u64,
}

impl Division {
    /// At most `most_parts` parts of at least `least_elems` each. No elements make one empty part.
    pub fn new(elems: u64, most_parts: u64, grain: u64, least_elems: u64) -> Self {
        let grains = elems.div_ceil(grain);
        let most_parts = most_parts.min(grains / least_elems.div_ceil(grain)).max(1);
        let parts = if grains == 0 { 1 } else { grains.div_ceil(grains.div_ceil(most_parts)) };
        Self { elems, grain, grains, parts }
    }

    /// A tensor laid over tiles as `mapTensorLinearly` does.
    pub fn over_tiles(elems: u64, element: ElementType, tiles: u64, grain: u64) -> Self {
        Self::new(elems, tiles, grain, LEAST_BYTES_PER_TILE / element.bytes())
    }

    pub fn parts(&self) -> u64 {
        self.parts
    }

    /// The elements of one part.
    pub fn part(&self, index: u64) -> Range<u64> {
        let start = |index: u64| (index * self.grains / self.parts * self.grain).min(self.elems);
        start(index)..start(index + 1)
    }

    /// The part that an element is in.
    pub fn part_holding(&self, element: u64) -> u64 {
        ((element / self.grain + 1) * self.parts - 1) / self.grains
    }

    /// The elements of the fullest part.
    pub fn largest(&self) -> u64 {
        self.sizes().max().unwrap_or(0)
    }

    /// Each size that some part has, in order of first appearance.
    pub fn sizes(&self) -> impl Iterator<Item = u64> + use<> {
        let mut previous = None;
        self.classes().map(|class| class.elems).filter(move |&elems| previous.replace(elems) != Some(elems))
    }

    /// The sizes of the parts, in order of first appearance: the smaller, the larger and the last.
    pub fn classes(&self) -> impl Iterator<Item = SizeClass> + use<> {
        let smaller = self.grains / self.parts * self.grain;
        // When any part has an extra grain, the last has one and the first has not.
        let larger_before_last = (self.grains % self.parts).saturating_sub(1);
        let last = self.part(self.parts - 1);
        let classes = [
            SizeClass { elems: smaller, parts: self.parts - 1 - larger_before_last },
            SizeClass { elems: smaller + self.grain, parts: larger_before_last },
            SizeClass { elems: last.end - last.start, parts: 1 },
        ];
        classes.into_iter().filter(|class| class.parts > 0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn classes_describe_the_parts(elems in 0u64..50_000, most in 1u64..1500, grain in 1u64..9, least in 1u64..70) {
            let division = Division::new(elems, most, grain, least);
            let mut sizes: Vec<u64> = (0..division.parts()).map(|i| division.part(i).count() as u64).collect();
            prop_assert!(division.parts() <= most);
            prop_assert!((0..elems).step_by(97).all(|at| division.part(division.part_holding(at)).contains(&at)));
            prop_assert_eq!(sizes.iter().sum::<u64>(), elems);
            prop_assert_eq!(division.classes().next().unwrap().elems, sizes[0]);
            let mut described: Vec<u64> = division.classes().flat_map(|c| vec![c.elems; c.parts as usize]).collect();
            sizes.sort_unstable();
            described.sort_unstable();
            prop_assert_eq!(sizes, described);
        }
    }
}
