//! Every `model_type`, as its differences from an earlier one. The defaults are those of Transformers.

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

const PLAIN: Type = NOTHING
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
    .deriving(ExpertInner);

const UNTIED: Switch = If(TIE_KEY, false);
const HIDDEN_SITES: &[Trait] = &[DropEmbedding, DropAttention, DropMlp];
const BRANCH_SITES: &[Trait] = &[DropAttention, DropMlp];
const BIASES: &[Trait] = &[QkvBias, OutputBias, MlpBias];

const BERT: Type = PLAIN
    .called("bert")
    .with(&[NormAfter, FirstNorm])
    .without(&[NormBefore, LastNorm])
    .reading(Positions, POSITIONS_KEY, 512)
    .reading(TokenTypes, "type_vocab_size", 2)
    .dropping(HIDDEN_SITES, "hidden_dropout_prob", 0.1)
    .dropping(&[DropProbabilities], "attention_probs_dropout_prob", 0.1);

const XLM_ROBERTA: Type = BERT.called("xlm-roberta").with(&[PositionsAfterPadding]);
const ROBERTA: Type = XLM_ROBERTA.called("roberta").defaulting(Vocabulary, 50_265);
const CAMEMBERT: Type = XLM_ROBERTA.called("camembert");

const DISTILBERT: Type = BERT
    .called("distilbert")
    .keyed("dim", "n_layers", "n_heads")
    .defaulting(Layers, 6)
    .reading(Inner, "hidden_dim", 3072)
    .lacking(TokenTypes)
    .activated(Some("activation"), "gelu")
    .dropping(&[DropEmbedding, DropMlp], "dropout", 0.1)
    .dropping(&[DropProbabilities], "attention_dropout", 0.1)
    .without(&[DropAttention]);

const MPNET: Type = ROBERTA.called("mpnet").defaulting(Vocabulary, 30_527).lacking(TokenTypes).reading(
    Buckets,
    "relative_attention_num_buckets",
    32,
);

const ELECTRA: Type = BERT.called("electra").sized(256, 12, 4, 1024, 30_522).with(&[Narrow]).reading(
    EmbeddingWidth,
    "embedding_size",
    128,
);

const ALBERT: Type = ELECTRA
    .called("albert")
    .sized(4096, 12, 64, 16_384, 30_000)
    .activated(ACTIVATION_KEY, "gelu_new")
    .with(&[AlwaysProjects, SharedLayers])
    .dropping(&[DropEmbedding, DropAttention], "hidden_dropout_prob", 0.0)
    .dropping(&[DropProbabilities], "attention_probs_dropout_prob", 0.0)
    .without(&[DropMlp]);

const VIT: Type = PLAIN
    .called("vit")
    .patched(16)
    .without(&[Mask])
    .reading_or_deriving(HeadWidth, "head_dim")
    .when(&[QkvBias], If("qkv_bias", true))
    .dropping(HIDDEN_SITES, "hidden_dropout_prob", 0.0)
    .dropping(&[DropProbabilities], "attention_probs_dropout_prob", 0.0);

const CLIP_VISION: Type = VIT
    .called("clip_vision_model")
    .patched(32)
    .deriving(HeadWidth)
    .activated(ACTIVATION_KEY, "quick_gelu")
    .with(&[FirstNorm, QkvBias, ClassNorm])
    .without(&[PatchBias])
    .without(HIDDEN_SITES)
    .dropping(&[DropProbabilities], "attention_dropout", 0.0);

const DINOV2: Type = VIT
    .called("dinov2")
    .patched(14)
    .deriving(Inner)
    .with(&[LayerScale, InnerByRatio])
    .when(&[Gated], If("use_swiglu_ffn", false))
    .when(&[MaskToken], If("use_mask_token", true))
    .without(BRANCH_SITES);

const GPT2: Type = PLAIN
    .called("gpt2")
    .with(&[Causal])
    .keyed("n_embd", "n_layer", "n_head")
    .reading_or_deriving(Inner, "n_inner")
    .defaulting(Vocabulary, 50_257)
    .reading(Positions, "n_positions", 1024)
    .activated(Some("activation_function"), "gelu_new")
    .dropping(&[DropEmbedding], "embd_pdrop", 0.1)
    .dropping(BRANCH_SITES, "resid_pdrop", 0.1)
    .dropping(&[DropProbabilities], "attn_pdrop", 0.1);

const GPT_BIGCODE: Type = GPT2.called("gpt_bigcode").when(&[OneKeyHead], If("multi_query", true));

const GPTJ: Type = GPT2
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
    .dropping(&[DropProbabilities], "attn_pdrop", 0.0);

const GPT_NEOX: Type = PLAIN
    .called("gpt_neox")
    .sized(6144, 44, 64, 24_576, 50_432)
    .with(&[Causal])
    .rotating(Rotary::Share("rotary_pct", 0.25))
    .when(&[Parallel], If("use_parallel_residual", true))
    .when(&[QkvBias, OutputBias], If("attention_bias", true))
    .when(&[Tied], UNTIED)
    .dropping(HIDDEN_SITES, "hidden_dropout", 0.0);

const OPT: Type = PLAIN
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
    ]);

const BLOOM: Type = PLAIN
    .called("bloom")
    .sized(64, 2, 8, 0, 250_880)
    .deriving(Inner)
    .keyed("n_embed", "n_layer", "n_head")
    .activated(None, "gelu_new")
    .with(&[Causal, Alibi, FirstNorm])
    .dropping(BRANCH_SITES, "hidden_dropout", 0.0);

const LLAMA: Type = PLAIN
    .called("llama")
    .sized(4096, 32, 32, 11_008, 32_000)
    .reading_or_deriving(KeyHeads, "num_key_value_heads")
    .reading_or_deriving(HeadWidth, "head_dim")
    .activated(ACTIVATION_KEY, "silu")
    .rotating(Rotary::Whole)
    .with(&[Causal, Rms, Gated])
    .when(&[QkvBias, OutputBias], If("attention_bias", false))
    .when(&[MlpBias], If("mlp_bias", false))
    .when(&[Tied], UNTIED);

const MISTRAL: Type = LLAMA
    .called("mistral")
    .defaulting(Inner, 14_336)
    .defaulting(KeyHeads, 8)
    .without(BIASES)
    .windowed(Windowed::All, Some(4096));

const QWEN2: Type = LLAMA
    .called("qwen2")
    .sized(4096, 32, 32, 22_016, 151_936)
    .defaulting(KeyHeads, 32)
    .without(BIASES)
    .with(&[QkvBias])
    .windowed(Windowed::FromALayer(28), Some(4096));

const MODERNBERT: Type = LLAMA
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
    .dropping(&[DropAttention], "attention_dropout", 0.0);

const PHI: Type = LLAMA
    .called("phi")
    .sized(2048, 24, 32, 8192, 51_200)
    .activated(ACTIVATION_KEY, "gelu_new")
    .rotating(Rotary::Share("partial_rotary_factor", 0.5))
    .without(&[Rms, Gated])
    .with(&[Parallel, OneNorm, LogitsBias])
    .with(BIASES)
    .when(&[HeadNorm], If("qk_layernorm", false))
    .dropping(&[DropEmbedding], "embd_pdrop", 0.0)
    .dropping(BRANCH_SITES, "resid_pdrop", 0.0);

const PHI3: Type = MISTRAL
    .called("phi3")
    .sized(3072, 32, 32, 8192, 32_064)
    .reading_or_deriving(KeyHeads, "num_key_value_heads")
    .rotating(Rotary::Share("partial_rotary_factor", 1.0))
    .dropping(BRANCH_SITES, "resid_pdrop", 0.0)
    .windowed(Windowed::All, None)
    .known_as(&["configuration_phi3", "modeling_phi3"]);

const STABLELM: Type = MISTRAL
    .called("stablelm")
    .sized(2560, 32, 32, 6912, 50_304)
    .defaulting(KeyHeads, 32)
    .deriving(HeadWidth)
    .rotating(Rotary::Share("partial_rotary_factor", 0.25))
    .without(&[Rms])
    .when(&[QkvBias], If("use_qkv_bias", false))
    .when(&[Parallel, OneNorm], If("use_parallel_residual", false))
    .when(&[OwnHeadNorm], If("qk_layernorm", false))
    .dropping(&[DropMlp], "hidden_dropout", 0.0);

const GRANITE: Type = LLAMA.called("granite").with(&[EmbeddingScale, BranchScale]);

const OLMO2: Type =
    LLAMA.called("olmo2").defaulting(Vocabulary, 50_304).with(&[NormOutput, FullNorm]).without(&[NormBefore, MlpBias]);

const GEMMA: Type = LLAMA
    .called("gemma")
    .sized(3072, 28, 16, 24_576, 256_000)
    .defaulting(KeyHeads, 16)
    .defaulting(HeadWidth, 256)
    .activated(ACTIVATION_KEY, "gelu_new")
    .with(&[EmbeddingScale, GeluIsTanh])
    .when(&[SeesAhead], If("use_bidirectional_attention", false))
    .without(&[MlpBias])
    .when(&[Tied], If(TIE_KEY, true));

const GEMMA2: Type = GEMMA
    .called("gemma2")
    .sized(2304, 26, 8, 9216, 256_000)
    .defaulting(KeyHeads, 4)
    .activated(Some("hidden_activation"), "gelu_new")
    .with(&[NormOutput])
    .without(&[GeluIsTanh])
    .when(&[Cap], UnlessNull("attn_logit_softcapping"))
    .windowed(Windowed::EveryOther, Some(4096));

const GEMMA3_TEXT: Type = GEMMA2
    .called("gemma3_text")
    .defaulting(Vocabulary, 262_208)
    .with(&[HeadNorm])
    .without(&[Cap])
    .windowed(Windowed::ByPattern(6), Some(4096));

const QWEN3: Type = LLAMA
    .called("qwen3")
    .sized(4096, 32, 32, 22_016, 151_936)
    .defaulting(KeyHeads, 32)
    .defaulting(HeadWidth, 128)
    .with(&[HeadNorm])
    .without(&[MlpBias])
    .windowed(Windowed::FromALayer(28), Some(4096));

const QWEN3_VL_TEXT: Type = QWEN3.called("qwen3_vl_text");

const QWEN2_VL_TEXT: Type = QWEN2
    .called("qwen2_vl_text")
    .sized(8192, 80, 64, 29_568, 152_064)
    .defaulting(KeyHeads, 8)
    .deriving(HeadWidth)
    .windowed(Windowed::FromALayer(80), Some(4096));

const QWEN2_5_VL_TEXT: Type = Type { name: "qwen2_5_vl_text", ..QWEN2_VL_TEXT };

const TOP_KEY: &str = "num_experts_per_tok";

const MIXTRAL: Type = MISTRAL
    .called("mixtral")
    .reading(Experts, "num_local_experts", 8)
    .reading(Top, TOP_KEY, 2)
    .windowed(Windowed::All, None);

const GPT_OSS: Type = MIXTRAL
    .called("gpt_oss")
    .sized(2880, 36, 64, 2880, 201_088)
    .defaulting(HeadWidth, 64)
    .defaulting(Experts, 128)
    .defaulting(Top, 4)
    .activated(None, "silu")
    .with(&[Sinks, Clamp, MlpBias])
    .when(&[QkvBias, OutputBias], If("attention_bias", true))
    .windowed(Windowed::EveryOther, Some(128));

const QWEN2_MOE: Type = QWEN2
    .called("qwen2_moe")
    .sized(2048, 24, 16, 5632, 151_936)
    .defaulting(KeyHeads, 16)
    .reading(Experts, "num_experts", 60)
    .reading(Top, TOP_KEY, 4)
    .reading(ExpertInner, "moe_intermediate_size", 1408)
    .reading(SharedInner, "shared_expert_intermediate_size", 5632)
    .with(&[PlainLayers, SharedExpertGate])
    .when(&[QkvBias], If("qkv_bias", true))
    .windowed(Windowed::EveryOtherUpToALayer(28), Some(4096));

const QWEN3_MOE: Type = QWEN3
    .called("qwen3_moe")
    .sized(2048, 24, 32, 6144, 151_936)
    .defaulting(KeyHeads, 4)
    .reading_or_deriving(HeadWidth, "head_dim")
    .reading(Experts, "num_experts", 128)
    .reading(Top, TOP_KEY, 8)
    .reading(ExpertInner, "moe_intermediate_size", 768)
    .with(&[PlainLayers])
    .windowed(Windowed::AllIfAsked, Some(4096));

const SMOLLM3: Type = LLAMA
    .called("smollm3")
    .sized(2048, 36, 16, 11_008, 128_256)
    .defaulting(KeyHeads, 4)
    .when(&[Tied], If(TIE_KEY, true));

const OLMO3: Type = OLMO2.called("olmo3").windowed(Windowed::ByPattern(4), Some(4096));

const MINISTRAL3: Type = MISTRAL
    .called("ministral3")
    .sized(4096, 34, 32, 14_336, 131_072)
    .defaulting(HeadWidth, 128)
    .windowed(Windowed::All, None);

const GLM4_MOE: Type = LLAMA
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
    .when(&[HeadNorm], If("use_qk_norm", false));

const DEEPSEEK_V3: Type = GLM4_MOE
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
    .known_as(&["configuration_deepseek", "modeling_deepseek"]);

const QWEN3_5_TEXT: Type = QWEN3
    .called("qwen3_5_text")
    .sized(4096, 32, 16, 12_288, 248_320)
    .defaulting(KeyHeads, 4)
    .defaulting(HeadWidth, 256)
    .rotating(Rotary::Share("partial_rotary_factor", 0.25))
    .with(&[GatedAttention, DeltaLayers]);

const QWEN3_NEXT: Type = QWEN3_5_TEXT
    .called("qwen3_next")
    .sized(2048, 48, 16, 5632, 151_936)
    .defaulting(KeyHeads, 2)
    .reading(Experts, "num_experts", 512)
    .reading(Top, TOP_KEY, 10)
    .reading(ExpertInner, "moe_intermediate_size", 512)
    .reading(SharedInner, "shared_expert_intermediate_size", 512)
    .with(&[PlainLayers, SharedExpertGate]);

const T5: Type = PLAIN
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
    .dropping(&[DropProbabilities, DropInner], "dropout_rate", 0.1);

const MT5: Type = T5
    .called("mt5")
    .sized(512, 8, 6, 1024, 250_112)
    .defaulting(DecoderLayers, 8)
    .activated(Some("dense_act_fn"), "gated-gelu");

const BART: Type = BERT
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
    }]);

const WHISPER: Type = BART
    .called("whisper")
    .sized(384, 4, 6, 1536, 51_865)
    .reading(Positions, "max_source_positions", 1500)
    .defaulting(DecoderLayers, 4)
    .defaulting(DecoderHeads, 6)
    .defaulting(DecoderInner, 1536)
    .reading(DecoderPositions, "max_target_positions", 448)
    .with(&[Stem, NormBefore, LastNorm])
    .without(&[NormAfter, FirstNorm, Spare, KeyBias, EmbeddingScale, Mask])
    .dropping(HIDDEN_SITES, "dropout", 0.0);

pub static TYPES: &[Type] = &[
    ALBERT,
    BART,
    BERT,
    BLOOM,
    CAMEMBERT,
    CLIP_VISION,
    DEEPSEEK_V3,
    DINOV2,
    DISTILBERT,
    ELECTRA,
    GEMMA,
    GEMMA2,
    GEMMA3_TEXT,
    GLM4_MOE,
    GPT2,
    GPT_BIGCODE,
    GPT_NEOX,
    GPT_OSS,
    GPTJ,
    GRANITE,
    LLAMA,
    MINISTRAL3,
    MISTRAL,
    MIXTRAL,
    MODERNBERT,
    MPNET,
    MT5,
    OLMO2,
    OLMO3,
    OPT,
    PHI,
    PHI3,
    QWEN2,
    QWEN2_5_VL_TEXT,
    QWEN2_MOE,
    QWEN2_VL_TEXT,
    QWEN3,
    QWEN3_5_TEXT,
    QWEN3_MOE,
    QWEN3_NEXT,
    QWEN3_VL_TEXT,
    ROBERTA,
    SMOLLM3,
    STABLELM,
    T5,
    VIT,
    WHISPER,
    XLM_ROBERTA,
];
