//! The named parts of a vertex's cycles, by each model.

use schemars::JsonSchema;
use serde::Serialize;

use crate::report::CyclePart;
use crate::report::document::Document;
use crate::report::view::shares::cycle_shares;

/// Each list is for its model's own slowest tile, and sums to its cycles.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ModelParts {
    pub poplibs: Vec<CyclePart>,
    pub counted: Option<Vec<CyclePart>>,
    /// Where `cycles` by the model `auto` are not PopLibs' own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corrected: Option<Vec<CyclePart>>,
}

impl ModelParts {
    /// Shows the correction, if there is one, and PopLibs' figure. `place` says which tile they are of.
    pub fn explain(&self, document: &mut Document, place: &str) {
        if let Some(corrected) = &self.corrected {
            cycle_shares(document, &format!("Cycles as corrected, {place}"), corrected);
        }
        cycle_shares(document, &format!("Cycles by the poplibs model, {place}"), &self.poplibs);
    }
}
