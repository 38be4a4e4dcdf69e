//! The IPU chips, with the parameters that the cost models read.

use schemars::JsonSchema;
use serde::Serialize;

use super::{DATA_PATH_BITS, ElementType, WORKERS};

/// An IPU chip, after any overrides.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Target {
    pub name: &'static str,
    /// Tiles on the chip.
    pub tiles: u64,
    /// Bytes per tile.
    pub tile_memory: u64,
    /// Tile clock in Hz.
    pub clock: u64,
    pub workers: u64,
    /// In bits.
    pub data_path_width: u64,
    /// The most turns of a hardware repeat loop.
    pub max_repeat: u64,
    /// Whether vertex state holds 16-bit pointers, which cost cycles to unpack.
    pub scaled_pointers: bool,
    /// Matrix-unit flops per tile cycle in half.
    pub matrix_flops_half: u64,
    /// Matrix-unit flops per tile cycle in float.
    pub matrix_flops_float: u64,
    #[serde(skip)]
    pub multiplies_quarters: bool,
    /// Whether the vertex that sums partials has a form with its state packed into a few words.
    #[serde(skip)]
    pub packs_partial_sums: bool,
    #[serde(skip)]
    pub has_streaming_memory: bool,
    /// Cards in a server have only a few links. A pod has no such limit.
    #[serde(skip)]
    pub most_linked_chips: Option<u64>,
}

pub const MK2: Target = Target {
    name: "mk2",
    tiles: 1472,
    tile_memory: 638_976,
    clock: 1_325_000_000,
    workers: WORKERS as u64,
    data_path_width: DATA_PATH_BITS,
    max_repeat: 65535,
    scaled_pointers: false,
    matrix_flops_half: 128,
    matrix_flops_float: 32,
    multiplies_quarters: false,
    packs_partial_sums: true,
    has_streaming_memory: true,
    most_linked_chips: None,
};

pub const MK1: Target = Target {
    name: "mk1",
    tiles: 1216,
    tile_memory: 262_144,
    clock: 1_600_000_000,
    max_repeat: 4095,
    scaled_pointers: true,
    matrix_flops_half: 64,
    matrix_flops_float: 16,
    packs_partial_sums: false,
    has_streaming_memory: false,
    ..MK2
};

pub const TARGETS: [Target; 4] = [
    MK1,
    MK2,
    Target { name: "bow", clock: 1_850_000_000, ..MK2 },
    // The C600's clock and pointer size are inferred, not published.
    Target {
        name: "c600",
        clock: 1_500_000_000,
        multiplies_quarters: true,
        most_linked_chips: Some(8),
        has_streaming_memory: false,
        ..MK2
    },
];

impl Target {
    /// Elements that pass through the data path at once.
    pub fn vector_width(&self, element: ElementType) -> u64 {
        (self.data_path_width / (8 * element.bytes())).max(1)
    }

    /// Whether the workers and the data path are those that the assembly kernels are written for.
    pub fn runs_real_kernels(&self) -> bool {
        self.workers == WORKERS as u64 && self.data_path_width == DATA_PATH_BITS
    }

    /// Peak flops per tile cycle of the vector unit: a multiply and an add per lane.
    pub fn vector_peak(&self, element: ElementType) -> u64 {
        2 * element.lanes()
    }

    /// Peak flops per tile cycle of the matrix unit.
    pub fn matrix_peak(&self, element: ElementType) -> u64 {
        match element {
            ElementType::Quarter => 2 * self.matrix_flops_half,
            ElementType::Half => self.matrix_flops_half,
            _ => self.matrix_flops_float,
        }
    }
}
