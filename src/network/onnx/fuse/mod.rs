//! Joins nodes as a compiler would, so that a model costs the same however its exporter spelt it.

mod activations;
mod dropping;
mod editor;
mod norms;
mod products;

use self::editor::Editor;
use super::nodes::{Graph, NodeId};

/// Looks for its pattern at one node, and fuses it. `None` means that it is not there.
type Pattern = fn(&mut Editor<'_, '_>, NodeId) -> Option<()>;

pub fn fuse(graph: &mut Graph<'_>, is_training: bool) {
    dropping::drop_what_does_nothing(graph, is_training);
    let nodes = 0..graph.nodes.len();
    let mut editor = Editor::new(graph);
    let mut look_for = |pattern: Pattern, places: &mut dyn Iterator<Item = NodeId>| {
        for node in places {
            if editor.node(node).is_present {
                pattern(&mut editor, node);
            }
        }
    };
    look_for(norms::layer_norm, &mut nodes.clone());
    look_for(norms::group_norm, &mut nodes.clone());
    look_for(norms::softmax, &mut nodes.clone());
    look_for(activations::activation, &mut nodes.clone().rev());
    if is_training {
        look_for(products::shifts_after_a_product, &mut nodes.clone());
    } else {
        look_for(products::chain_after_a_product, &mut nodes.clone());
        look_for(products::lone_chain, &mut nodes.clone());
    }
    products::join_siblings(&mut editor);
}
