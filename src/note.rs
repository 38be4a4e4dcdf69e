//! What a record says beside its figures.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::named::named_enum;

named_enum! {
    /// Scripts go by these. `docs/usage.md` says what each means.
    pub enum NoteCode {
        ApproximateResult = "approximate-result",
        Approximated = "approximated",
        BatchPadded = "batch-padded",
        CaseFailed = "case-failed",
        ChipsRounded = "chips-rounded",
        ChoiceChanged = "choice-changed",
        CommentHeader = "comment-header",
        CommentRows = "comment-rows",
        ComparedWithInput = "compared-with-input",
        ConfigDefaults = "config-defaults",
        Converted = "converted",
        Corrected = "corrected",
        CountAboveFloat = "count-above-float",
        DenseDoesNotFit = "dense-does-not-fit",
        DoesNotFit = "does-not-fit",
        EmptyRows = "empty-rows",
        EqualLimits = "equal-limits",
        EstimatorDefect = "estimator-defect",
        Fault = "fault",
        FewMicroBatches = "few-micro-batches",
        FewRows = "few-rows",
        GeneratedOperand = "generated-operand",
        GlobalBatchRounded = "global-batch-rounded",
        HostBound = "host-bound",
        InexactSearch = "inexact-search",
        InferenceExport = "inference-export",
        InfiniteLimits = "infinite-limits",
        KernelDefect = "kernel-defect",
        KernelLimit = "kernel-limit",
        KernelSkipped = "kernel-skipped",
        LargeProportion = "large-proportion",
        MemoryLimitRaised = "memory-limit-raised",
        MissingValues = "missing-values",
        Modelled = "modelled",
        ModelsDiffer = "models-differ",
        NanInput = "nan-input",
        NewMetrics = "new-metrics",
        NewOpset = "new-opset",
        NoFormula = "no-formula",
        NoParameters = "no-parameters",
        NoPlan = "no-plan",
        NoSolution = "no-solution",
        NoStreamingMemory = "no-streaming-memory",
        NoVertex = "no-vertex",
        NotFinite = "not-finite",
        NotInPoptorch = "not-in-poptorch",
        OldBaseline = "old-baseline",
        OldName = "old-name",
        OtherPass = "other-pass",
        OutsideRange = "outside-range",
        PackedBuffers = "packed-buffers",
        PartialsIgnored = "partials-ignored",
        Quantised = "quantised",
        Ragged = "ragged",
        RankDeficient = "rank-deficient",
        RatioRounded = "ratio-rounded",
        Rebatched = "rebatched",
        RoughEstimate = "rough-estimate",
        RoundedInput = "rounded-input",
        RoundedScalar = "rounded-scalar",
        RowNames = "row-names",
        SamplesGuessed = "samples-guessed",
        Saturated = "saturated",
        SeqTooLong = "seq-too-long",
        SharedWeights = "shared-weights",
        SkippedLines = "skipped-lines",
        SmallAlpha = "small-alpha",
        TextModelOnly = "text-model-only",
        Tight = "tight",
        TimingOnly = "timing-only",
        TooManyChips = "too-many-chips",
        TrailingBytes = "trailing-bytes",
        UncheckedRepeat = "unchecked-repeat",
        Uncosted = "uncosted",
        UndefinedResult = "undefined-result",
        UnusedBaseline = "unused-baseline",
    }
}

impl NoteCode {
    /// Whether the work would not run on a real chip. Such work fails every budget, case, total and search.
    pub fn is_fatal(self) -> bool {
        matches!(
            self,
            Self::DoesNotFit
                | Self::Fault
                | Self::FewMicroBatches
                | Self::KernelLimit
                | Self::NoPlan
                | Self::SeqTooLong
                | Self::TooManyChips
        )
    }

    /// Whether the request has failed, even if it has no budget of its own.
    pub fn is_a_failure(self) -> bool {
        matches!(self, Self::NoSolution | Self::CaseFailed)
    }
}

/// Something that the user should know. Scripts should go by the code.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Note {
    #[schemars(with = "String")]
    pub(crate) code: NoteCode,
    pub(crate) message: String,
}

impl Note {
    /// A word such as `does-not-fit`, which stays the same in later releases.
    pub fn code(&self) -> &str {
        self.code.name()
    }

    /// A sentence for people, whose wording may change.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.code, self.message)
    }
}
