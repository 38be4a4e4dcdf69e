//! The vertices that can do a tile's products.

use crate::ipu::ElementType::{self, Float, Half};
use crate::ipu::Target;

/// What a matrix unit holds of the inner side: four pipeline stages of 64 bits.
const UNIT_BYTES: u64 = 32;
const FEWEST_UNITS: u64 = 8;
const MOST_UNITS: u64 = 16;

/// In PopLibs' order of preference.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Method {
    Amp,
    Slic,
    Hmac,
    Vmac,
    OuterProduct,
}

impl Method {
    pub const ALL: [Self; 5] = [Self::Amp, Self::Slic, Self::Hmac, Self::Vmac, Self::OuterProduct];
    pub const NAMES: [&str; 5] = ["amp", "slic", "hmac", "vmac", "outer-product"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether a tile can have only one grain of the inner side.
    pub fn needs_one_inner_grain(self) -> bool {
        matches!(self, Self::Slic | Self::OuterProduct)
    }

    pub fn needs_one_held_grain(self) -> bool {
        matches!(self, Self::Slic | Self::Vmac)
    }
}

/// The elements that a vertex takes at once along each side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grain {
    pub groups: u64,
    pub inner: u64,
    pub held: u64,
}

#[derive(Debug, Clone, Copy)]
pub struct Vertex {
    pub method: Method,
    pub input: ElementType,
    pub partials: ElementType,
    /// The matrix units in use, or for slic the chains of them. Other methods use none.
    pub units: u64,
    pub grain: Grain,
    /// The zeros sent for each element, to fill the vertex's window.
    pub zeros_per_elem: u64,
}

/// Only a Mk2 has 16, and only where the partials are of the inputs' type.
pub fn matrix_units(target: &Target, input: ElementType, partials: ElementType) -> u64 {
    if input == partials { target.matrix_flops_half / (2 * Half.lanes()) } else { FEWEST_UNITS }
}

/// The inner elements that fill a matrix unit.
pub fn unit_depth(input: ElementType) -> u64 {
    UNIT_BYTES / input.bytes()
}

/// Every number of parts that is the fewest to give its share, rising.
pub fn tight_splits(length: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(1), move |&parts| (parts < length).then(|| length.div_ceil(length.div_ceil(parts) - 1)))
}

pub fn is_tight(parts: u64, length: u64) -> bool {
    parts <= length && (parts - 1) * length.div_ceil(parts) < length
}

impl Vertex {
    /// Those that exist for the types and an inner side of this length.
    pub fn all(target: &Target, input: ElementType, partials: ElementType, inner: u64) -> Vec<Self> {
        let mut vertices = Vec::new();
        let mut add = |method, partials, units, [groups, inner, held]: [u64; 3], zeros_per_elem| {
            vertices.push(Self {
                method,
                input,
                partials,
                units,
                grain: Grain { groups, inner, held },
                zeros_per_elem,
            });
        };
        let depth = unit_depth(input);
        for inner_grain in [depth, depth / 2, depth / 4] {
            // A sum that is done in one pass has no need of wide partials.
            let is_one_pass = (input, partials) == (Half, Float) && inner.next_multiple_of(inner_grain) == depth;
            for partials in [partials].into_iter().chain(is_one_pass.then_some(Half)) {
                let available = matrix_units(target, input, partials);
                let wide = (available == MOST_UNITS || input == Half).then_some((available, MOST_UNITS));
                for (units, held) in [(FEWEST_UNITS, FEWEST_UNITS)].into_iter().chain(wide) {
                    let window = if inner_grain == depth { 1 } else { depth * units / (available * inner_grain) };
                    add(Method::Amp, partials, units, [1, inner_grain, held], window - 1);
                }
            }
        }
        if input == Half {
            let has_all_units = matrix_units(target, input, partials) == MOST_UNITS;
            let (grains, chains) = if has_all_units { (5, &[2, 4][..]) } else { (3, &[2][..]) };
            for &grain in &[[1, 4, 4], [2, 2, 2], [4, 1, 1], [8, 1, 1], [16, 1, 1]][..grains] {
                chains.iter().for_each(|&chains| add(Method::Slic, partials, chains, grain, 3));
            }
            for &groups in partials.half_or(&[4, 8, 16][..], &[4]) {
                add(Method::Vmac, partials, 0, [groups, 1, 1], 0);
            }
        }
        let word = input.half_or(2, 1);
        for words in tight_splits(inner.div_ceil(word)) {
            add(Method::Hmac, partials, 0, [1, word * words, partials.half_or(2, 1)], 0);
        }
        if partials == input || inner == 1 {
            add(Method::OuterProduct, input, 0, [1, 1, input.lanes()], 0);
        }
        vertices
    }

    /// The products in a cycle, at best.
    pub fn nominal_rate(&self) -> u64 {
        match self.method {
            Method::Amp => self.units * self.input.lanes(),
            Method::Slic => 8 * self.grain.inner,
            _ => self.input.lanes(),
        }
    }
}
