//! Every `model_type`, as its differences from an earlier one. The defaults are those of Transformers.

use std::sync::LazyLock;

use super::traits::Dimension::*;
use super::traits::Switch::{If, Unless, UnlessNull};
use super::traits::Trait::*;
use super::traits::{Dimension, RefusedValue, Rotary, Size, Switch, Trait, Type, Windowed};
use crate::named::NamedEnum;

/// These three are read beside a type's own keys for the same sizes.
pub const WIDTH_KEY: &str = "hidden_size";
pub const LAYERS_KEY: &str = "num_hidden_layers";
pub const HEADS_KEY: &str = "num_attention_heads";
pub const POSITIONS_KEY: &str = "max_position_embeddings";
pub const TIE_KEY: &str = "tie_word_embeddings";
const ACTIVATION_KEY: Option<&str> = Some("hidden_act");

const NOTHING: Type = Type {
    name: "",
    switches: [Switch::Fixed(false); Trait::ALL.len()],
    sizes: [Size { key: None, default: Some(0) }; Dimension::ALL.len()],
    activation_key: ACTIVATION_KEY,
    activation: "gelu",
    rotary: Rotary::None,
    patch: 0,
    windowed: Windowed::None,
    window: None,
    refused: &[],
    known_modules: &[],
};

fn plain() -> Type {
    NOTHING
        .with(&[NormBefore, LastNorm, Shift, QkvBias, KeyBias, OutputBias, MlpBias, PatchBias, Scale, Mask])
        .when(&[Tied], If(TIE_KEY, true))
        .dropping(&[DropProbabilities], "attention_dropout", 0.0)
        .reading(Width, WIDTH_KEY, 768)
        .reading(Layers, LAYERS_KEY, 12)
        .reading(Heads, HEADS_KEY, 12)
        .reading(Inner, "intermediate_size", 3072)
        .reading(Vocabulary, "vocab_size", 30_522)
        .deriving(KeyHeads)
        .deriving(HeadWidth)
        .deriving(EmbeddingWidth)
        .deriving(ExpertInner)
}

const UNTIED: Switch = If(TIE_KEY, false);
const HIDDEN_SITES: &[Trait] = &[DropEmbedding, DropAttention, DropMlp];
const BRANCH_SITES: &[Trait] = &[DropAttention, DropMlp];
const BIASES: &[Trait] = &[QkvBias, OutputBias, MlpBias];

fn bert() -> Type {
    plain()
        .called("bert")
        .with(&[NormAfter, FirstNorm])
        .without(&[NormBefore, LastNorm])
        .reading(Positions, POSITIONS_KEY, 512)
        .reading(TokenTypes, "type_vocab_size", 2)
        .dropping(HIDDEN_SITES, "hidden_dropout_prob", 0.1)
        .dropping(&[DropProbabilities], "attention_probs_dropout_prob", 0.1)
}

fn xlm_roberta() -> Type {
    bert().called("xlm-roberta").with(&[PositionsAfterPadding])
}

fn roberta() -> Type {
    xlm_roberta().called("roberta").defaulting(Vocabulary, 50_265)
}

fn camembert() -> Type {
    xlm_roberta().called("camembert")
}

fn distilbert() -> Type {
    bert()
        .called("distilbert")
        .keyed("dim", "n_layers", "n_heads")
        .defaulting(Layers, 6)
        .reading(Inner, "hidden_dim", 3072)
        .lacking(TokenTypes)
        .activated(Some("activation"), "gelu")
        .dropping(&[DropEmbedding, DropMlp], "dropout", 0.1)
        .dropping(&[DropProbabilities], "attention_dropout", 0.1)
        .without(&[DropAttention])
}

fn mpnet() -> Type {
    roberta().called("mpnet").defaulting(Vocabulary, 30_527).lacking(TokenTypes).reading(
        Buckets,
        "relative_attention_num_buckets",
        32,
    )
}

fn electra() -> Type {
    bert().called("electra").sized(256, 12, 4, 1024, 30_522).with(&[Narrow]).reading(
        EmbeddingWidth,
        "embedding_size",
        128,
    )
}

fn albert() -> Type {
    electra()
        .called("albert")
        .sized(4096, 12, 64, 16_384, 30_000)
        .activated(ACTIVATION_KEY, "gelu_new")
        .with(&[AlwaysProjects, SharedLayers])
        .dropping(&[DropEmbedding, DropAttention], "hidden_dropout_prob", 0.0)
        .dropping(&[DropProbabilities], "attention_probs_dropout_prob", 0.0)
        .without(&[DropMlp])
}

fn vit() -> Type {
    plain()
        .called("vit")
        .patched(16)
        .without(&[Mask])
        .reading_or_deriving(HeadWidth, "head_dim")
        .when(&[QkvBias], If("qkv_bias", true))
        .dropping(HIDDEN_SITES, "hidden_dropout_prob", 0.0)
        .dropping(&[DropProbabilities], "attention_probs_dropout_prob", 0.0)
}

fn clip_vision() -> Type {
    vit()
        .called("clip_vision_model")
        .patched(32)
        .deriving(HeadWidth)
        .activated(ACTIVATION_KEY, "quick_gelu")
        .with(&[FirstNorm, QkvBias, ClassNorm])
        .without(&[PatchBias])
        .without(HIDDEN_SITES)
        .dropping(&[DropProbabilities], "attention_dropout", 0.0)
}

fn dinov2() -> Type {
    vit()
        .called("dinov2")
        .patched(14)
        .deriving(Inner)
        .with(&[LayerScale, InnerByRatio])
        .when(&[Gated], If("use_swiglu_ffn", false))
        .when(&[MaskToken], If("use_mask_token", true))
        .without(BRANCH_SITES)
}

fn gpt2() -> Type {
    plain()
        .called("gpt2")
        .with(&[Causal])
        .keyed("n_embd", "n_layer", "n_head")
        .reading_or_deriving(Inner, "n_inner")
        .defaulting(Vocabulary, 50_257)
        .reading(Positions, "n_positions", 1024)
        .activated(Some("activation_function"), "gelu_new")
        .dropping(&[DropEmbedding], "embd_pdrop", 0.1)
        .dropping(BRANCH_SITES, "resid_pdrop", 0.1)
        .dropping(&[DropProbabilities], "attn_pdrop", 0.1)
}

fn gpt_bigcode() -> Type {
    gpt2().called("gpt_bigcode").when(&[OneKeyHead], If("multi_query", true))
}

fn gptj() -> Type {
    gpt2()
        .called("gptj")
        .sized(4096, 28, 16, 0, 50_400)
        .reading_or_deriving(Inner, "n_inner")
        .lacking(Positions)
        .rotating(Rotary::Columns("rotary_dim", 64))
        .with(&[Parallel, OneNorm, LogitsBias])
        .without(&[QkvBias, OutputBias])
        .when(&[Tied], UNTIED)
        .dropping(&[DropEmbedding], "embd_pdrop", 0.0)
        .dropping(BRANCH_SITES, "resid_pdrop", 0.0)
        .dropping(&[DropProbabilities], "attn_pdrop", 0.0)
}

fn gpt_neox() -> Type {
    plain()
        .called("gpt_neox")
        .sized(6144, 44, 64, 24_576, 50_432)
        .with(&[Causal])
        .rotating(Rotary::Share("rotary_pct", 0.25))
        .when(&[Parallel], If("use_parallel_residual", true))
        .when(&[QkvBias, OutputBias], If("attention_bias", true))
        .when(&[Tied], UNTIED)
        .dropping(HIDDEN_SITES, "hidden_dropout", 0.0)
}

fn opt() -> Type {
    plain()
        .called("opt")
        .with(&[Causal, Spare, NarrowVocabulary])
        .reading(Inner, "ffn_dim", 3072)
        .defaulting(Vocabulary, 50_272)
        .reading(Positions, POSITIONS_KEY, 2048)
        .reading_or_deriving(EmbeddingWidth, "word_embed_proj_dim")
        .activated(Some("activation_function"), "relu")
        .when(&[NormBefore, LastNorm], If("do_layer_norm_before", true))
        .when(&[NormAfter], Unless("do_layer_norm_before", true))
        .when(BIASES, If("enable_bias", true))
        .dropping(BRANCH_SITES, "dropout", 0.1)
        .refusing(&[
            RefusedValue {
                key: "_remove_final_layer_norm",
                value: true,
                reason: "a model without its last norm is not modelled",
            },
            RefusedValue {
                key: "layer_norm_elementwise_affine",
                value: false,
                reason: "norms without weights are not modelled",
            },
        ])
}

fn bloom() -> Type {
    plain()
        .called("bloom")
        .sized(64, 2, 8, 0, 250_880)
        .deriving(Inner)
        .keyed("n_embed", "n_layer", "n_head")
        .activated(None, "gelu_new")
        .with(&[Causal, Alibi, FirstNorm])
        .dropping(BRANCH_SITES, "hidden_dropout", 0.0)
}

fn llama() -> Type {
    plain()
        .called("llama")
        .sized(4096, 32, 32, 11_008, 32_000)
        .reading_or_deriving(KeyHeads, "num_key_value_heads")
        .reading_or_deriving(HeadWidth, "head_dim")
        .activated(ACTIVATION_KEY, "silu")
        .rotating(Rotary::Whole)
        .with(&[Causal, Rms, Gated])
        .when(&[QkvBias, OutputBias], If("attention_bias", false))
        .when(&[MlpBias], If("mlp_bias", false))
        .when(&[Tied], UNTIED)
}

fn mistral() -> Type {
    llama()
        .called("mistral")
        .defaulting(Inner, 14_336)
        .defaulting(KeyHeads, 8)
        .without(BIASES)
        .windowed(Windowed::All, Some(4096))
}

fn qwen2() -> Type {
    llama()
        .called("qwen2")
        .sized(4096, 32, 32, 22_016, 151_936)
        .defaulting(KeyHeads, 32)
        .without(BIASES)
        .with(&[QkvBias])
        .windowed(Windowed::FromALayer(28), Some(4096))
}

fn modernbert() -> Type {
    llama()
        .called("modernbert")
        .sized(768, 22, 12, 1152, 50_368)
        .deriving(KeyHeads)
        .deriving(HeadWidth)
        .activated(Some("hidden_activation"), "gelu")
        .without(&[Causal, Rms])
        .with(&[IgnoresPositionType])
        .when(&[Shift], If("norm_bias", false))
        .when(&[Tied], If(TIE_KEY, true))
        .dropping(&[DropEmbedding], "embedding_dropout", 0.0)
        .dropping(&[DropInner], "mlp_dropout", 0.0)
        .dropping(&[DropAttention], "attention_dropout", 0.0)
}

fn phi() -> Type {
    llama()
        .called("phi")
        .sized(2048, 24, 32, 8192, 51_200)
        .activated(ACTIVATION_KEY, "gelu_new")
        .rotating(Rotary::Share("partial_rotary_factor", 0.5))
        .without(&[Rms, Gated])
        .with(&[Parallel, OneNorm, LogitsBias])
        .with(BIASES)
        .when(&[HeadNorm], If("qk_layernorm", false))
        .dropping(&[DropEmbedding], "embd_pdrop", 0.0)
        .dropping(BRANCH_SITES, "resid_pdrop", 0.0)
}

fn phi3() -> Type {
    mistral()
        .called("phi3")
        .sized(3072, 32, 32, 8192, 32_064)
        .reading_or_deriving(KeyHeads, "num_key_value_heads")
        .rotating(Rotary::Share("partial_rotary_factor", 1.0))
        .dropping(BRANCH_SITES, "resid_pdrop", 0.0)
        .windowed(Windowed::All, None)
        .known_as(&["configuration_phi3", "modeling_phi3"])
}

fn stablelm() -> Type {
    mistral()
        .called("stablelm")
        .sized(2560, 32, 32, 6912, 50_304)
        .defaulting(KeyHeads, 32)
        .deriving(HeadWidth)
        .rotating(Rotary::Share("partial_rotary_factor", 0.25))
        .without(&[Rms])
        .when(&[QkvBias], If("use_qkv_bias", false))
        .when(&[Parallel, OneNorm], If("use_parallel_residual", false))
        .when(&[OwnHeadNorm], If("qk_layernorm", false))
        .dropping(&[DropMlp], "hidden_dropout", 0.0)
}

fn granite() -> Type {
    llama().called("granite").with(&[EmbeddingScale, BranchScale])
}

fn olmo2() -> Type {
    llama().called("olmo2").defaulting(Vocabulary, 50_304).with(&[NormOutput, FullNorm]).without(&[NormBefore, MlpBias])
}

fn gemma() -> Type {
    llama()
        .called("gemma")
        .sized(3072, 28, 16, 24_576, 256_000)
        .defaulting(KeyHeads, 16)
        .defaulting(HeadWidth, 256)
        .activated(ACTIVATION_KEY, "gelu_new")
        .with(&[EmbeddingScale, GeluIsTanh])
        .when(&[SeesAhead], If("use_bidirectional_attention", false))
        .without(&[MlpBias])
        .when(&[Tied], If(TIE_KEY, true))
}

fn gemma2() -> Type {
    gemma()
        .called("gemma2")
        .sized(2304, 26, 8, 9216, 256_000)
        .defaulting(KeyHeads, 4)
        .activated(Some("hidden_activation"), "gelu_new")
        .with(&[NormOutput])
        .without(&[GeluIsTanh])
        .when(&[Cap], UnlessNull("attn_logit_softcapping"))
        .windowed(Windowed::EveryOther, Some(4096))
}

fn gemma3_text() -> Type {
    gemma2()
        .called("gemma3_text")
        .defaulting(Vocabulary, 262_208)
        .with(&[HeadNorm])
        .without(&[Cap])
        .windowed(Windowed::ByPattern(6), Some(4096))
}

fn qwen3() -> Type {
    llama()
        .called("qwen3")
        .sized(4096, 32, 32, 22_016, 151_936)
        .defaulting(KeyHeads, 32)
        .defaulting(HeadWidth, 128)
        .with(&[HeadNorm])
        .without(&[MlpBias])
        .windowed(Windowed::FromALayer(28), Some(4096))
}

fn qwen3_vl_text() -> Type {
    qwen3().called("qwen3_vl_text")
}

fn qwen2_vl_text() -> Type {
    qwen2()
        .called("qwen2_vl_text")
        .sized(8192, 80, 64, 29_568, 152_064)
        .defaulting(KeyHeads, 8)
        .deriving(HeadWidth)
        .windowed(Windowed::FromALayer(80), Some(4096))
}

fn qwen2_5_vl_text() -> Type {
    Type { name: "qwen2_5_vl_text", ..qwen2_vl_text() }
}

const TOP_KEY: &str = "num_experts_per_tok";

fn mixtral() -> Type {
    mistral()
        .called("mixtral")
        .reading(Experts, "num_local_experts", 8)
        .reading(Top, TOP_KEY, 2)
        .windowed(Windowed::All, None)
}

fn gpt_oss() -> Type {
    mixtral()
        .called("gpt_oss")
        .sized(2880, 36, 64, 2880, 201_088)
        .defaulting(HeadWidth, 64)
        .defaulting(Experts, 128)
        .defaulting(Top, 4)
        .activated(None, "silu")
        .with(&[Sinks, Clamp, MlpBias])
        .when(&[QkvBias, OutputBias], If("attention_bias", true))
        .windowed(Windowed::EveryOther, Some(128))
}

fn qwen2_moe() -> Type {
    qwen2()
        .called("qwen2_moe")
        .sized(2048, 24, 16, 5632, 151_936)
        .defaulting(KeyHeads, 16)
        .reading(Experts, "num_experts", 60)
        .reading(Top, TOP_KEY, 4)
        .reading(ExpertInner, "moe_intermediate_size", 1408)
        .reading(SharedInner, "shared_expert_intermediate_size", 5632)
        .with(&[PlainLayers, SharedExpertGate])
        .when(&[QkvBias], If("qkv_bias", true))
        .windowed(Windowed::EveryOtherUpToALayer(28), Some(4096))
}

fn qwen3_moe() -> Type {
    qwen3()
        .called("qwen3_moe")
        .sized(2048, 24, 32, 6144, 151_936)
        .defaulting(KeyHeads, 4)
        .reading_or_deriving(HeadWidth, "head_dim")
        .reading(Experts, "num_experts", 128)
        .reading(Top, TOP_KEY, 8)
        .reading(ExpertInner, "moe_intermediate_size", 768)
        .with(&[PlainLayers])
        .windowed(Windowed::AllIfAsked, Some(4096))
}

fn smollm3() -> Type {
    llama()
        .called("smollm3")
        .sized(2048, 36, 16, 11_008, 128_256)
        .defaulting(KeyHeads, 4)
        .when(&[Tied], If(TIE_KEY, true))
}

fn olmo3() -> Type {
    olmo2().called("olmo3").windowed(Windowed::ByPattern(4), Some(4096))
}

fn ministral3() -> Type {
    mistral()
        .called("ministral3")
        .sized(4096, 34, 32, 14_336, 131_072)
        .defaulting(HeadWidth, 128)
        .windowed(Windowed::All, None)
}

fn glm4_moe() -> Type {
    llama()
        .called("glm4_moe")
        .sized(4096, 46, 96, 10_944, 151_552)
        .defaulting(KeyHeads, 8)
        .reading(Experts, "n_routed_experts", 128)
        .reading(Top, TOP_KEY, 8)
        .reading(ExpertInner, "moe_intermediate_size", 1408)
        .reading(SharedExperts, "n_shared_experts", 1)
        .reading(DenseLayers, "first_k_dense_replace", 1)
        .rotating(Rotary::Share("partial_rotary_factor", 0.5))
        .with(&[RoundsHeadWidthDown, DenseFirstLayers])
        .without(&[OutputBias, MlpBias])
        .when(&[HeadNorm], If("use_qk_norm", false))
}

fn deepseek_v3() -> Type {
    glm4_moe()
        .called("deepseek_v3")
        .sized(7168, 61, 128, 18_432, 129_280)
        .deriving(KeyHeads)
        .deriving(HeadWidth)
        .defaulting(Experts, 256)
        .defaulting(ExpertInner, 2048)
        .defaulting(DenseLayers, 3)
        .rotating(Rotary::None)
        .with(&[LatentAttention])
        .without(&[HeadNorm])
        .when(&[OutputBias], If("attention_bias", false))
        .known_as(&["configuration_deepseek", "modeling_deepseek"])
}

fn qwen3_5_text() -> Type {
    qwen3()
        .called("qwen3_5_text")
        .sized(4096, 32, 16, 12_288, 248_320)
        .defaulting(KeyHeads, 4)
        .defaulting(HeadWidth, 256)
        .rotating(Rotary::Share("partial_rotary_factor", 0.25))
        .with(&[GatedAttention, DeltaLayers])
}

fn qwen3_next() -> Type {
    qwen3_5_text()
        .called("qwen3_next")
        .sized(2048, 48, 16, 5632, 151_936)
        .defaulting(KeyHeads, 2)
        .reading(Experts, "num_experts", 512)
        .reading(Top, TOP_KEY, 10)
        .reading(ExpertInner, "moe_intermediate_size", 512)
        .reading(SharedInner, "shared_expert_intermediate_size", 512)
        .with(&[PlainLayers, SharedExpertGate])
}

fn t5() -> Type {
    plain()
        .called("t5")
        .sized(512, 6, 8, 2048, 32_128)
        .keyed("d_model", "num_layers", "num_heads")
        .reading(Inner, "d_ff", 2048)
        .reading(HeadWidth, "d_kv", 64)
        .reading(Buckets, "relative_attention_num_buckets", 32)
        .reading_or_deriving(DecoderLayers, "num_decoder_layers")
        .deriving(DecoderHeads)
        .deriving(DecoderInner)
        .activated(Some("dense_act_fn"), "relu")
        .with(&[Decoder, Rms, ProjectionNamesActivation, DropAfterLastNorm])
        .without(&[Scale])
        .without(BIASES)
        .dropping(HIDDEN_SITES, "dropout_rate", 0.1)
        .dropping(&[DropProbabilities, DropInner], "dropout_rate", 0.1)
}

fn mt5() -> Type {
    t5().called("mt5")
        .sized(512, 8, 6, 1024, 250_112)
        .defaulting(DecoderLayers, 8)
        .activated(Some("dense_act_fn"), "gated-gelu")
}

fn bart() -> Type {
    bert()
        .called("bart")
        .sized(1024, 12, 16, 4096, 50_265)
        .keyed("d_model", "encoder_layers", "encoder_attention_heads")
        .reading(Inner, "encoder_ffn_dim", 4096)
        .reading(Positions, POSITIONS_KEY, 1024)
        .lacking(TokenTypes)
        .reading(DecoderLayers, "decoder_layers", 12)
        .reading(DecoderHeads, "decoder_attention_heads", 16)
        .reading(DecoderInner, "decoder_ffn_dim", 4096)
        .deriving(DecoderPositions)
        .activated(Some("activation_function"), "gelu")
        .with(&[Decoder, Spare])
        .when(&[EmbeddingScale], If("scale_embedding", false))
        .dropping(HIDDEN_SITES, "dropout", 0.1)
        .dropping(&[DropProbabilities], "attention_dropout", 0.0)
        .dropping(&[DropInner], "activation_dropout", 0.0)
        .refusing(&[RefusedValue {
            key: TIE_KEY,
            value: false,
            reason: "a table of words for each stack is not modelled",
        }])
}

fn whisper() -> Type {
    bart()
        .called("whisper")
        .sized(384, 4, 6, 1536, 51_865)
        .reading(Positions, "max_source_positions", 1500)
        .defaulting(DecoderLayers, 4)
        .defaulting(DecoderHeads, 6)
        .defaulting(DecoderInner, 1536)
        .reading(DecoderPositions, "max_target_positions", 448)
        .with(&[Stem, NormBefore, LastNorm])
        .without(&[NormAfter, FirstNorm, Spare, KeyBias, EmbeddingScale, Mask])
        .dropping(HIDDEN_SITES, "dropout", 0.0)
}

/// They are made when first needed, since as constants they would have to be relocated at every start.
pub static TYPES: LazyLock<Vec<Type>> = LazyLock::new(|| {
    vec![
        albert(),
        bart(),
        bert(),
        bloom(),
        camembert(),
        clip_vision(),
        deepseek_v3(),
        dinov2(),
        distilbert(),
        electra(),
        gemma(),
        gemma2(),
        gemma3_text(),
        glm4_moe(),
        gpt2(),
        gpt_bigcode(),
        gpt_neox(),
        gpt_oss(),
        gptj(),
        granite(),
        llama(),
        ministral3(),
        mistral(),
        mixtral(),
        modernbert(),
        mpnet(),
        mt5(),
        olmo2(),
        olmo3(),
        opt(),
        phi(),
        phi3(),
        qwen2(),
        qwen2_5_vl_text(),
        qwen2_moe(),
        qwen2_vl_text(),
        qwen3(),
        qwen3_5_text(),
        qwen3_moe(),
        qwen3_next(),
        qwen3_vl_text(),
        roberta(),
        smollm3(),
        stablelm(),
        t5(),
        vit(),
        whisper(),
        xlm_roberta(),
    ]
});
