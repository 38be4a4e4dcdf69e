//! What a type of model is made of: traits that are on or off, and sizes. Each is fixed, or read from a key.

use crate::named::{NamedEnum, named_enum};

named_enum! {
    pub enum Trait {
        /// A norm starts each branch of a layer.
        NormBefore = "norm-before",
        /// A norm works on a branch's result, before that is added.
        NormOutput = "norm-output",
        /// A norm follows the residual.
        NormAfter = "norm-after",
        /// A norm ends the embedding.
        FirstNorm = "first-norm",
        /// A norm follows the last layer.
        LastNorm = "last-norm",
        /// The last norm is of the class token only.
        ClassNorm = "class-norm",
        Rms = "rms",
        /// A norm that is not RMS has the weights of a shift.
        Shift = "shift",
        /// Both branches read the layer's input.
        Parallel = "parallel",
        /// The two parallel branches share one norm.
        OneNorm = "one-norm",
        /// The queries and the keys are normalised head by head, with one gain for all heads.
        HeadNorm = "head-norm",
        /// The same, with a gain for each head and no shift.
        OwnHeadNorm = "own-head-norm",
        /// They are normalised over all their heads together.
        FullNorm = "full-norm",
        QkvBias = "qkv-bias",
        /// Without it, the bias of the queries and the values leaves out the keys.
        KeyBias = "key-bias",
        OutputBias = "output-bias",
        MlpBias = "mlp-bias",
        PatchBias = "patch-bias",
        /// A causal language head has a bias too.
        LogitsBias = "logits-bias",
        Gated = "gated",
        /// The MLP clamps its first product.
        Clamp = "clamp",
        /// These two are of the attention's scores.
        Scale = "scale",
        Mask = "mask",
        /// A token sees only earlier ones, so the model can generate.
        Causal = "causal",
        /// A model of a causal type has been set to see later tokens too.
        SeesAhead = "sees-ahead",
        /// The heads need not divide the width.
        RoundsHeadWidthDown = "rounds-head-width-down",
        /// Attention's result is multiplied by a sigmoid of gates, which are made beside the queries.
        GatedAttention = "gated-attention",
        LatentAttention = "latent-attention",
        /// In most layers a gated delta rule takes the place of attention.
        DeltaLayers = "delta-layers",
        /// The first layers have no experts, and the others have some that every token uses.
        DenseFirstLayers = "dense-first-layers",
        /// The result of the expert that every token uses is weighted too.
        SharedExpertGate = "shared-expert-gate",
        OneKeyHead = "one-key-head",
        Alibi = "alibi",
        /// The scores are capped by a tanh.
        Cap = "cap",
        /// Each head's softmax has one more column.
        Sinks = "sinks",
        /// The table of positions has two more rows.
        Spare = "spare",
        /// Positions are counted from after the padding token's number.
        PositionsAfterPadding = "positions-after-padding",
        EmbeddingScale = "embedding-scale",
        BranchScale = "branch-scale",
        /// A branch's result is multiplied by weights.
        LayerScale = "layer-scale",
        /// The whole embedding has its own width, and is projected to the layers' if that differs.
        Narrow = "narrow",
        AlwaysProjects = "always-projects",
        /// Only the vocabulary has its own width, and the result is projected back to it.
        NarrowVocabulary = "narrow-vocabulary",
        /// The input is an image.
        Patches = "patches",
        MaskToken = "mask-token",
        /// The input is sound, which two convolutions read.
        Stem = "stem",
        /// A second stack attends to the first.
        Decoder = "decoder",
        /// The layers share their weights in groups.
        SharedLayers = "shared-layers",
        /// Some layers of a model with experts may keep a plain MLP.
        PlainLayers = "plain-layers",
        /// A language head uses the vocabulary as its matrix.
        Tied = "tied",
        /// The inner width is `mlp_ratio` times the width, and a gate means SwiGLU.
        InnerByRatio = "inner-by-ratio",
        /// `feed_forward_proj` names the activation and the gate.
        ProjectionNamesActivation = "projection-names-activation",
        /// `gelu` in a config means the tanh form.
        GeluIsTanh = "gelu-is-tanh",
        IgnoresPositionType = "ignores-position-type",
        /// These are the sites of dropout in training.
        DropEmbedding = "drop-embedding",
        DropAttention = "drop-attention",
        DropMlp = "drop-mlp",
        DropProbabilities = "drop-probabilities",
        DropInner = "drop-inner",
        /// The embedding's dropout follows the last norm too.
        DropAfterLastNorm = "drop-after-last-norm",
    }
}

/// A key has its default beside it.
#[derive(Debug, Clone, Copy)]
pub enum Switch {
    Fixed(bool),
    If(&'static str, bool),
    Unless(&'static str, bool),
    /// A probability.
    Above0(&'static str, f64),
    /// A number, which a null turns off.
    UnlessNull(&'static str),
}

named_enum! {
    /// One that is 0 does not apply.
    pub enum Dimension {
        Width = "width",
        Layers = "layers",
        Heads = "heads",
        /// If it is derived, it is four times the width.
        Inner = "inner",
        Vocabulary = "vocabulary",
        /// If it is derived, it is the heads.
        KeyHeads = "key-heads",
        /// If it is derived, it is the width over the heads.
        HeadWidth = "head-width",
        Positions = "positions",
        TokenTypes = "token-types",
        /// The rows of a table of relative positions.
        Buckets = "buckets",
        /// If it is derived, it is the width.
        EmbeddingWidth = "embedding-width",
        Experts = "experts",
        /// The experts that a token uses.
        Top = "top",
        /// If it is derived, it is the inner width.
        ExpertInner = "expert-inner",
        /// The inner width of an expert that every token uses.
        SharedInner = "shared-inner",
        /// The experts that every token uses, which are as wide as the others.
        SharedExperts = "shared-experts",
        DenseLayers = "dense-layers",
        /// If they are derived, these three are the encoder's.
        DecoderLayers = "decoder-layers",
        DecoderHeads = "decoder-heads",
        DecoderInner = "decoder-inner",
        DecoderPositions = "decoder-positions",
    }
}

/// With no default, an absent size is derived from the others.
#[derive(Debug, Clone, Copy)]
pub struct Size {
    pub key: Option<&'static str>,
    pub default: Option<u64>,
}

/// What rotary positions turn of each head.
#[derive(Debug, Clone, Copy)]
pub enum Rotary {
    None,
    Whole,
    Share(&'static str, f64),
    Columns(&'static str, u64),
}

/// The layers that have a sliding window, where `layer_types` does not say.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Windowed {
    None,
    All,
    /// The first, the third and so on.
    EveryOther,
    /// All but every `sliding_window_pattern`-th, whose default this is.
    ByPattern(u64),
    /// This pattern and the next two hold only if `use_sliding_window` is true.
    AllIfAsked,
    /// The layer is `max_window_layers`, whose default this is.
    FromALayer(u64),
    EveryOtherUpToALayer(u64),
}

impl Windowed {
    pub fn is_optional(self) -> bool {
        matches!(self, Self::AllIfAsked | Self::FromALayer(_) | Self::EveryOtherUpToALayer(_))
    }
}

/// A value of a key that makes a model something else, and why.
pub struct RefusedValue {
    pub key: &'static str,
    pub value: bool,
    pub reason: &'static str,
}

#[derive(Clone, Copy)]
pub struct Type {
    pub name: &'static str,
    pub switches: [Switch; Trait::ALL.len()],
    pub sizes: [Size; Dimension::ALL.len()],
    pub activation_key: Option<&'static str>,
    pub activation: &'static str,
    pub rotary: Rotary,
    /// The default side of an image's patch.
    pub patch: u64,
    /// A type does not inherit its windows, its refusals or its modules from the one that it is derived from.
    pub windowed: Windowed,
    pub window: Option<u64>,
    pub refused: &'static [RefusedValue],
    /// Modules of an `auto_map` that are known to be this very type.
    pub known_modules: &'static [&'static str],
}

/// Each of these gives the type with one change, so that a row reads as its differences from another.
impl Type {
    pub const fn called(self, name: &'static str) -> Self {
        Self { name, windowed: Windowed::None, window: None, refused: &[], known_modules: &[], ..self }
    }

    pub const fn when(mut self, traits: &[Trait], switch: Switch) -> Self {
        let mut index = 0;
        while index < traits.len() {
            self.switches[traits[index] as usize] = switch;
            index += 1;
        }
        self
    }

    pub const fn with(self, traits: &[Trait]) -> Self {
        self.when(traits, Switch::Fixed(true))
    }

    pub const fn without(self, traits: &[Trait]) -> Self {
        self.when(traits, Switch::Fixed(false))
    }

    pub const fn dropping(self, sites: &[Trait], key: &'static str, default: f64) -> Self {
        self.when(sites, Switch::Above0(key, default))
    }

    pub const fn size(mut self, dimension: Dimension, key: Option<&'static str>, default: Option<u64>) -> Self {
        self.sizes[dimension as usize] = Size { key, default };
        self
    }

    pub const fn reading(self, dimension: Dimension, key: &'static str, default: u64) -> Self {
        self.size(dimension, Some(key), Some(default))
    }

    pub const fn reading_or_deriving(self, dimension: Dimension, key: &'static str) -> Self {
        self.size(dimension, Some(key), None)
    }

    pub const fn deriving(self, dimension: Dimension) -> Self {
        self.size(dimension, None, None)
    }

    pub const fn lacking(self, dimension: Dimension) -> Self {
        self.size(dimension, None, Some(0))
    }

    pub const fn defaulting(self, dimension: Dimension, default: u64) -> Self {
        self.size(dimension, self.sizes[dimension as usize].key, Some(default))
    }

    /// The keys of the width, the layers and the heads.
    pub const fn keyed(mut self, width: &'static str, layers: &'static str, heads: &'static str) -> Self {
        self.sizes[Dimension::Width as usize].key = Some(width);
        self.sizes[Dimension::Layers as usize].key = Some(layers);
        self.sizes[Dimension::Heads as usize].key = Some(heads);
        self
    }

    /// The defaults of the five main sizes.
    pub const fn sized(self, width: u64, layers: u64, heads: u64, inner: u64, vocabulary: u64) -> Self {
        self.defaulting(Dimension::Width, width)
            .defaulting(Dimension::Layers, layers)
            .defaulting(Dimension::Heads, heads)
            .defaulting(Dimension::Inner, inner)
            .defaulting(Dimension::Vocabulary, vocabulary)
    }

    pub const fn activated(self, key: Option<&'static str>, default: &'static str) -> Self {
        Self { activation_key: key, activation: default, ..self }
    }

    pub const fn rotating(self, rotary: Rotary) -> Self {
        Self { rotary, ..self }
    }

    pub const fn patched(self, patch: u64) -> Self {
        Self { patch, ..self }.with(&[Trait::Patches]).lacking(Dimension::Vocabulary)
    }

    pub const fn windowed(self, windowed: Windowed, window: Option<u64>) -> Self {
        Self { windowed, window, ..self }
    }

    pub const fn refusing(self, refused: &'static [RefusedValue]) -> Self {
        Self { refused, ..self }
    }

    pub const fn known_as(self, known_modules: &'static [&'static str]) -> Self {
        Self { known_modules, ..self }
    }
}
