//! What a sparse layer's record holds of its own, and how that is shown.

use schemars::JsonSchema;
use serde::Serialize;

use crate::report::document::Document;
use crate::report::view::shares::shares;
use crate::report::{Detail, Named, Record};
use crate::words::{counted, grouped};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct SparseDetail {
    pub out_channels: u64,
    pub in_channels: u64,
    /// Weights of the dense layer.
    pub elems: u64,
    /// `element` or `block`.
    pub sparsity: &'static str,
    pub structure: &'static str,
    /// Blocks that are stored.
    pub blocks: u64,
    /// A pass that is not made has 0.
    pub pass_flops: Named<u64>,
}

impl Detail for SparseDetail {
    fn title(&self, _: &Record) -> Option<String> {
        Some(format!(
            "Sparse fully connected layer, {} in, {} out",
            grouped(self.in_channels),
            grouped(self.out_channels)
        ))
    }

    fn summarise(&self, document: &mut Document, _: &Record) {
        document.text(match self.sparsity {
            "block" => format!("Block sparsity, {}: {}.", self.structure, counted(self.blocks, "block")),
            _ => format!("Element sparsity, {}.", self.structure),
        });
        let passes = self.pass_flops.0.iter().copied().filter(|&(_, flops)| flops > 0);
        if passes.clone().count() > 1 {
            shares(document, "Flops by pass", "flops", passes);
        }
    }
}
