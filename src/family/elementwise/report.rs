//! What an element-wise record holds of its own, and how that is shown.

use schemars::JsonSchema;
use serde::Serialize;

use super::tile::{Unit, Variant};
use crate::ops::records::model_parts::ModelParts;
use crate::param::Value;
use crate::report::document::{Document, Grid, Holds};
use crate::report::view::shares::byte_shares;
use crate::report::{BytePart, Detail, Record};
use crate::words::{counted, grouped};

/// All but `elems` and `memory` are of the slowest tile.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ElementwiseDetail {
    pub elems: u64,
    pub tile_elems: u64,
    /// Null for a command that has no `--variant`.
    pub variant: Option<&'static str>,
    pub unit: Unit,
    pub vertices: u64,
    /// What the slowest vertex's estimator returns: tile cycles for a tile's vertex, and its own for a worker's.
    pub vertex_cycles: u64,
    /// In tile cycles.
    pub parts: ModelParts,
    /// With `--explain`: what each variant would cost.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variants: Vec<VariantCost>,
    /// With `--explain`: the bytes on the fullest tile. They sum to `tile_bytes`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub memory: Vec<BytePart>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct VariantCost {
    pub variant: &'static str,
    pub cycles: u64,
    /// Whether the real kernel fails at this size.
    pub kernel_limit: bool,
}

impl Detail for ElementwiseDetail {
    fn summarise(&self, document: &mut Document, _: &Record) {
        document.text("One compute step, without exchange. tile_bytes leaves out scalars and vertex state.");
        if self.unit == Unit::Worker {
            let vertices = if self.vertices == 1 {
                "One worker vertex".into()
            } else {
                format!("The slowest of {} worker vertices", grouped(self.vertices))
            };
            document.text(format!("{vertices} takes {} of its own.", counted(self.vertex_cycles, "cycle")));
        }
    }

    fn explain(&self, document: &mut Document, _: &Record) {
        self.parts.explain(document, &format!("on the slowest tile, with {}", counted(self.tile_elems, "element")));
        if self.variants.len() > 1 {
            let rows = self.variants.iter().map(|option| {
                let remarks = [(Some(option.variant) == self.variant, "chosen"), (option.kernel_limit, "kernel-limit")];
                let remarks: Vec<&str> =
                    remarks.into_iter().filter_map(|(holds, remark)| holds.then_some(remark)).collect();
                vec![option.variant.into(), grouped(option.cycles), remarks.join(", ")]
            });
            document.heading("What each variant would cost");
            document.grid(Grid::new([("variant", Holds::Names), ("cycles", Holds::Figures), ("", Holds::Names)], rows));
        }
        byte_shares(document, "Bytes of tensors on the fullest tile", &self.memory);
    }

    fn automatic_choice(&self, record: &Record) -> Option<(&'static str, &'static str)> {
        let is_automatic = record.params.get("variant").and_then(Value::as_str) == Some(Variant::Auto.name());
        self.variant.filter(|_| is_automatic).map(|variant| ("variant", variant))
    }
}
