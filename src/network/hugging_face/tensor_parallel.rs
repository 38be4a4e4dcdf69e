//! `--tensor-parallel`: the sizes that one chip has, of a group that shares each layer as in Megatron.

use super::architecture::{Architecture, Stack};

/// A chip's key heads, and the heads that use them. Where the chips outnumber the key heads, several repeat each.
fn heads_of_a_chip(key_heads: u64, heads: u64, width: u64) -> (u64, u64) {
    let heads_of_a_key = heads / key_heads;
    if width <= key_heads {
        let own_key_heads = key_heads.div_ceil(width);
        return (own_key_heads, own_key_heads * heads_of_a_key);
    }
    (1, heads_of_a_key.div_ceil(width / key_heads))
}

fn split_stack(stack: &mut Stack, width: u64) {
    (stack.key_heads, stack.heads) = heads_of_a_chip(stack.key_heads, stack.heads, width);
    stack.inner = stack.inner.div_ceil(width);
}

/// Everything else is whole on every chip, and repeated there.
pub fn share_of_one_chip(mut model: Architecture, width: u64) -> Architecture {
    for stack in [&mut model.stack].into_iter().chain(&mut model.decoder) {
        split_stack(stack, width);
    }
    if let Some(experts) = &mut model.experts {
        experts.inner = experts.inner.div_ceil(width);
        experts.shared_inner = experts.shared_inner.div_ceil(width);
    }
    if let Some(delta) = &mut model.delta {
        (delta.key_heads, delta.value_heads) = heads_of_a_chip(delta.key_heads, delta.value_heads, width);
    }
    model.vocabulary = model.vocabulary.div_ceil(width);
    model
}
