//! Latent attention, as in DeepSeek: keys and values are made from one narrow vector for each token, which is the cache.

use super::architecture::Latent;
use super::branches::{Attending, LayerKind, MOVES_OF_THE_CACHE, Pass};
use super::operations::Writer;
use super::traits::Trait;
use crate::family::conv::Product;
use crate::family::work::Matrix;
use crate::network::forward::{Kind, TensorId, elems_of};

impl Latent {
    /// The latent vector, and the one rotated key that all heads share.
    pub fn cached_width(&self) -> u64 {
        self.key_value_rank + self.rotated_width
    }
}

impl Pass<'_> {
    /// The narrow vector is normalised in its first `rank` columns.
    fn narrowed(&self, writer: &mut Writer, name: &str, rank: u64, cols: u64) -> TensorId {
        let narrow = writer.layer_matrix(name, self.all_tokens(), self.model.width, cols);
        if self.model.has(Trait::QkvBias) {
            writer.bias(&format!("{name}-bias"), Kind::Bias, self.all_tokens(), cols);
        }
        let rows = Matrix { rows: self.tokens(), cols: rank };
        self.norm_in_place(writer, &format!("{name}-norm"), Kind::Normalisation, rows).with_weights(rank);
        narrow
    }

    /// A product of each head with a matrix of its own.
    fn by_each_head(&self, writer: &mut Writer, name: &str, inner: u64, cols: u64) {
        let product = Product { groups: self.stack.heads, rows: self.tokens(), inner, cols };
        writer.stacked_layer_matrices(name, product);
    }

    pub fn latent_attention(&self, writer: &mut Writer, kind: LayerKind, latent: Latent) {
        let heads = self.stack.heads;
        let query_width = self.stack.head_width;
        let plain_width = query_width - latent.rotated_width;
        let input = writer.current;
        let mut source = self.narrowed(writer, "latent", latent.key_value_rank, latent.cached_width());
        if !kind.is_cached {
            let cols = heads * (plain_width + latent.value_width);
            source = writer.layer_matrix("key-value", self.all_tokens(), latent.key_value_rank, cols);
        }
        writer.current = input;
        if latent.query_rank > 0 {
            self.narrowed(writer, "query-latent", latent.query_rank, latent.query_rank);
        }
        let inner = if latent.query_rank > 0 { latent.query_rank } else { self.model.width };
        writer.layer_matrix("query", self.all_tokens(), inner, heads * query_width);
        self.rotate(writer, (heads + 1) * latent.rotated_width);

        let expanded =
            Attending { value_width: latent.value_width, ..self.attending(kind.keys, source, self.tokens()) };
        if kind.is_cached {
            // A later token attends to the latent vectors themselves, so the cache is never expanded.
            self.by_each_head(writer, "key", plain_width, latent.key_value_rank);
            let moved_rows = self.tokens() + MOVES_OF_THE_CACHE * elems_of(&[self.batch, kind.keys]);
            let widths = (latent.cached_width(), latent.key_value_rank);
            self.attend(
                writer,
                Attending { key_heads: 1, key_width: widths.0, value_width: widths.1, moved_rows, ..expanded },
            );
            self.by_each_head(writer, "value", latent.key_value_rank, latent.value_width);
        } else {
            self.attend(writer, expanded);
        }
        self.project_out_of_attention(writer, heads * latent.value_width);
    }
}
