//! The kinds of record that several commands have in common.

pub mod advice;
pub mod counted_vertex;
pub mod estimated_vertex;
pub mod model_parts;
pub mod part_notes;
pub mod vertex_stages;
pub mod whole_call;
