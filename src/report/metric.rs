//! The names in a record's `cost`, which `--print`, `--budget`, CSV and baselines use.

use Unit::{Bytes, Cycles, Flops, Rate, Ratio, Seconds, Things};
use serde::{Serialize, Serializer};
use smallvec::SmallVec;

use super::Named;
use crate::cost::{Cost, Overflow};
use crate::ipu::Target;
use crate::param::Figure;
use crate::report::Columns;

#[derive(Debug, PartialEq, Eq)]
pub struct Metric {
    pub name: &'static str,
    pub unit: Unit,
    pub better: Better,
    pub gating: Gating,
    pub about: &'static str,
}

/// Metrics with one unit share an axis in a plot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Cycles,
    Flops,
    Bytes,
    Things(&'static str),
    Seconds,
    Rate(&'static str),
    Ratio,
}

/// A budget is a ceiling where lower is better, and a floor where higher is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Better {
    Lower,
    Higher,
}

/// Whether a baseline fails when the metric gets worse.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gating {
    Gated,
    /// It is gated, but an older release may have left it out of a baseline.
    IfStored,
    Free,
}

macro_rules! metrics {
    ($($constant:ident: $name:literal, $unit:expr, $better:ident, $gating:ident, $about:literal;)*) => {
        $(pub const $constant: &Metric =
            &Metric { name: $name, unit: $unit, better: Better::$better, gating: Gating::$gating, about: $about };)*
        pub const ALL: &[&Metric] = &[$($constant),*];
    };
}

// A report lists the gated metrics in this order, the most telling first.
metrics! {
    CYCLES:             "cycles",             Cycles,                   Lower,  Gated, "tile cycles, by the chosen model";
    FLOPS:              "flops",              Flops,                    Lower,  Gated, "floating-point operations";
    TILE_BYTES:         "tile_bytes",         Bytes,                    Lower,  Gated, "bytes on the fullest tile";
    WEIGHT_BYTES:       "weight_bytes",       Bytes,                    Lower,  Gated, "bytes of values, without index data";
    CODE_BYTES:         "code_bytes",         Bytes,                    Lower,  Gated, "bytes of the code that is linked";
    FLOOR_CYCLES:       "floor_cycles",       Cycles,                   Lower,  Gated, "a lower bound, at the peak flop rate";
    LAUNCHES:           "launches",           Things("launches"),       Lower,  Gated, "kernel launches, one after another";
    SECONDS:            "seconds",            Seconds,                  Lower,  Gated, "cycles over the clock";
    TEMP_BYTES:         "temp_bytes",         Bytes,                    Lower,  Gated, "temporary bytes on the fullest tile";
    STORED_BYTES:       "stored_bytes",       Bytes,                    Lower,  Gated, "bytes of values and index data";
    FRONT_BYTES:        "front_bytes",        Bytes,                    Lower,  Gated, "bytes of all the fronts at once";
    CHIPS:              "chips",              Things("chips"),          Lower,  Gated, "the fewest that could hold the model";
    SAMPLES_PER_SECOND: "samples_per_second", Rate("samples a second"), Higher, Gated, "sequences or images, over all replicas";
    TOKENS_PER_SECOND:  "tokens_per_second",  Rate("tokens a second"),  Higher, Gated, "over all replicas";
    SPEEDUP:            "speedup",            Ratio,                    Higher, Gated, "dense cycles over sparse";
    BREAK_EVEN_RATIO:   "break_even_ratio",   Ratio,                    Higher, Gated, "the density up to which sparse keeps up";
    POPLIBS_CYCLES:     "poplibs_cycles",     Cycles,                   Lower,  Free,  "by PopLibs' own estimator";
    COUNTED_CYCLES:     "counted_cycles",     Cycles,                   Lower,  Free,  "counted from the assembly kernel";
    TILES_USED:         "tiles_used",         Things("tiles"),          Lower,  Free,  "tiles that run a vertex";
    SYNC_CYCLES:        "sync_cycles",        Cycles,                   Lower,  Free,  "waiting for all tiles";
    EXCHANGE_CYCLES:    "exchange_cycles",    Cycles,                   Lower,  Free,  "moving data between tiles";
    COMPUTE_CYCLES:     "compute_cycles",     Cycles,                   Lower,  Free,  "running vertices";
    MOVE_CYCLES:        "move_cycles",        Cycles,                   Lower,  Free,  "a micro-batch's moves between operations";
    PARAMETERS:         "parameters",         Things("weights"),        Lower,  Free,  "of one copy, with its head";
    CHIPS_USED:         "chips_used",         Things("chips"),          Lower,  IfStored, "in all replicas";
    SAMPLES:            "samples",            Things("samples"),        Lower,  Free,  "in one step";
    BEAT_CYCLES:        "beat_cycles",        Cycles,                   Lower,  Free,  "the slowest chip's micro-batch, a hop and a stream";
    UPDATE_CYCLES:      "update_cycles",      Cycles,                   Lower,  Free,  "the optimizer's part of the step";
    LATENCY_CYCLES:     "latency_cycles",     Cycles,                   Lower,  Free,  "one micro-batch alone, or the first token";
    LATENCY_SECONDS:    "latency_seconds",    Seconds,                  Lower,  IfStored, "one micro-batch alone, or the first token";
    TOKEN_CYCLES:       "token_cycles",       Cycles,                   Lower,  Free,  "each token after the first";
    TOKEN_SECONDS:      "token_seconds",      Seconds,                  Lower,  IfStored, "each token after the first";
    CACHE_BYTES:        "cache_bytes",        Bytes,                    Lower,  Free,  "one replica's keys and values";
    CHIPS_RESERVED:     "chips_reserved",     Things("chips"),          Lower,  Free,  "the power of two to ask for";
    LAUNCH_CYCLES:      "launch_cycles",      Cycles,                   Lower,  Free,  "a micro-batch's launches and syncs";
    LAYOUT_CYCLES:      "layout_cycles",      Cycles,                   Lower,  Free,  "what uneven layouts add to a micro-batch";
    STREAM_CYCLES:      "stream_cycles",      Cycles,                   Lower,  Free,  "a micro-batch's copies from and to the host";
    INPUT_BYTES:        "input_bytes",        Bytes,                    Lower,  Free,  "sent by the host for a micro-batch";
    HOST_CYCLES:        "host_cycles",        Cycles,                   Lower,  Free,  "what the host adds to the step";
    LOW_RATE:           "samples_per_second_low", Rate("samples a second"), Higher, Free, "the low end of the likely range";
    HIGH_RATE:          "samples_per_second_high", Rate("samples a second"), Higher, Free, "the high end of the likely range";
    RESIDENT_CHIPS:     "resident_chips",     Things("chips"),          Lower,  IfStored, "the fewest that could hold its weights";
    LINK_CYCLES:        "link_cycles",        Cycles,                   Lower,  Free,  "a micro-batch's sums between chips";
    ALL_REDUCE_BYTES:   "all_reduce_bytes",   Bytes,                    Lower,  Free,  "what those add up";
    TRANSFER_BYTES:     "transfer_bytes",     Bytes,                    Lower,  Free,  "a step's traffic with streaming memory";
    STREAMING_MEMORY_BYTES: "streaming_memory_bytes", Bytes,            Lower,  Free,  "what a chip's streaming memory holds";
    PEAK_SHARE:         "peak_share",         Ratio,                    Higher, Free,  "of the chips' peak rate of flops";
    WEIGHTED_FLOPS:     "weighted_flops",     Flops,                    Lower,  Free,  "as the engine weighs tasks to order them";
    TEXTBOOK_FLOPS:     "textbook_flops",     Flops,                    Lower,  Free,  "of Householder QR without tiles";
    TASKS:              "tasks",              Things("tasks"),          Lower,  Free,  "tasks in all the launches";
    NONZEROS:           "nonzeros",           Things("weights"),        Lower,  Free,  "weights that are stored";
    NZ_RATIO:           "nz_ratio",           Ratio,                    Lower,  Free,  "their share of all weights";
    DENSE_FLOPS:        "dense_flops",        Flops,                    Lower,  Free,  "of the dense layer";
    DENSE_WEIGHT_BYTES: "dense_weight_bytes", Bytes,                    Lower,  Free,  "bytes of the dense layer";
    DENSE_FLOOR_CYCLES: "dense_floor_cycles", Cycles,                   Lower,  Free,  "the dense layer's lower bound";
    DENSE_CYCLES:       "dense_cycles",       Cycles,                   Lower,  Free,  "of the dense layer, as a matmul";
    HOUSEHOLDER_FLOPS:  "householder_flops",  Flops,                    Lower,  Free,  "SPQR's count, which skips known zeros";
    FRONTS:             "fronts",             Things("fronts"),         Lower,  Free,  "dense pieces, in a tree";
    R_NONZEROS:         "r_nonzeros",         Things("entries"),        Lower,  Free,  "entries of R, with padding";
}

impl Unit {
    pub fn name(self) -> &'static str {
        match self {
            Cycles => "tile cycles",
            Flops => "flops",
            Bytes => "bytes",
            Seconds => "seconds",
            Ratio => "ratio",
            Things(name) | Rate(name) => name,
        }
    }

    pub fn is_whole(self) -> bool {
        matches!(self, Cycles | Flops | Bytes | Things(_))
    }
}

impl Better {
    pub fn is_worse(self, figure: Figure, than: Figure) -> bool {
        match self {
            Self::Lower => figure.exceeds(than),
            Self::Higher => than.exceeds(figure),
        }
    }
}

impl Serialize for Metric {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

pub fn gated() -> impl Iterator<Item = &'static Metric> {
    ALL.iter().copied().filter(|metric| metric.gating != Gating::Free)
}

pub fn named(name: &str) -> Option<&'static Metric> {
    ALL.iter().copied().find(|metric| metric.name == name)
}

/// What a sweep shows of a command's metrics.
#[derive(Debug)]
pub struct Highlights {
    /// The columns of a sweep's table.
    pub main: &'static [&'static Metric],
    /// The curves of a sweep's plot.
    pub plotted: &'static [&'static Metric],
}

/// A record's metrics, set by name and in any order. `None` is unknown.
#[derive(Default)]
pub struct Figures(SmallVec<[(&'static str, Option<Figure>); 12]>);

impl Figures {
    /// What any cost on an IPU gives.
    pub fn of(cost: &Cost, target: &Target) -> Result<Self, Overflow> {
        let figures = Self::default().with_cycles(Some(cost.cycles()?), target);
        Ok(figures.with(FLOPS, cost.flops).with(TILE_BYTES, cost.tile_bytes).with(TILES_USED, cost.tiles_used))
    }

    /// The cycles, and their seconds.
    pub fn with_cycles(self, cycles: Option<u64>, target: &Target) -> Self {
        self.with_optional(CYCLES, cycles)
            .with_optional(SECONDS, cycles.map(|cycles| cycles as f64 / target.clock as f64))
    }

    pub fn get(&self, metric: &Metric) -> Option<Figure> {
        self.0.iter().find(|(name, _)| *name == metric.name)?.1
    }

    pub fn with(self, metric: &Metric, figure: impl Into<Figure>) -> Self {
        self.with_optional(metric, Some(figure))
    }

    pub fn with_optional(mut self, metric: &Metric, figure: Option<impl Into<Figure>>) -> Self {
        self.0.push((metric.name, figure.map(Into::into)));
        self
    }

    pub fn in_order(&self, columns: Columns) -> Named<Option<Figure>> {
        let mut ordered = Vec::with_capacity(self.0.len());
        ordered.extend(columns.0.iter().filter_map(|column| self.0.iter().find(|(name, _)| name == column)));
        debug_assert_eq!(ordered.len(), self.0.len(), "a metric has no column");
        Named(ordered)
    }
}
