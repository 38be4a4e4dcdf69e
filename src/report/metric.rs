//! The names in a record's `cost`, which `--print`, `--budget`, CSV and baselines use.

use smallvec::SmallVec;

use super::Named;
use crate::estimate::{Cost, Overflow};
use crate::ipu::Target;
use crate::param::Figure;

#[derive(Debug, PartialEq, Eq)]
pub struct Metric {
    pub name: &'static str,
    /// Metrics with one unit share an axis in a plot.
    pub unit: &'static str,
    pub about: &'static str,
}

macro_rules! metrics {
    ($($constant:ident = $name:literal, $unit:literal, $about:literal;)*) => {
        $(pub const $constant: &Metric = &Metric { name: $name, unit: $unit, about: $about };)*
        pub const ALL: &[&Metric] = &[$($constant),*];
    };
}

metrics! {
    CYCLES = "cycles", "tile cycles", "tile cycles, by the chosen model";
    POPLIBS_CYCLES = "poplibs_cycles", "tile cycles", "by PopLibs' own estimator";
    COUNTED_CYCLES = "counted_cycles", "tile cycles", "counted from the assembly kernel";
    FLOPS = "flops", "flops", "floating-point operations";
    SECONDS = "seconds", "seconds", "cycles over the clock";
    TILE_BYTES = "tile_bytes", "bytes", "bytes on the fullest tile";
    TILES_USED = "tiles_used", "tiles", "tiles that run a vertex";
    SYNC_CYCLES = "sync_cycles", "tile cycles", "waiting for all tiles";
    EXCHANGE_CYCLES = "exchange_cycles", "tile cycles", "moving data between tiles";
    COMPUTE_CYCLES = "compute_cycles", "tile cycles", "running vertices";
    MOVE_CYCLES = "move_cycles", "tile cycles", "of those, moving data between operations";
    SAMPLES_PER_SECOND = "samples_per_second", "samples a second", "sequences or images, on one chip";
    TOKENS_PER_SECOND = "tokens_per_second", "tokens a second", "on one chip";
    PARAMETERS = "parameters", "weights", "of the base model, without heads";
    CHIPS = "chips", "chips", "the fewest that could hold them";
    WEIGHTED_FLOPS = "weighted_flops", "flops", "as the engine weighs tasks to order them";
    TEXTBOOK_FLOPS = "textbook_flops", "flops", "of Householder QR without tiles";
    LAUNCHES = "launches", "launches", "kernel launches, one after another";
    TASKS = "tasks", "tasks", "tasks in all the launches";
    NONZEROS = "nonzeros", "weights", "weights that are stored";
    NZ_RATIO = "nz_ratio", "ratio", "their share of all weights";
    DENSE_FLOPS = "dense_flops", "flops", "of the dense layer";
    WEIGHT_BYTES = "weight_bytes", "bytes", "bytes of values, without index data";
    DENSE_WEIGHT_BYTES = "dense_weight_bytes", "bytes", "bytes of the dense layer";
    FLOOR_CYCLES = "floor_cycles", "tile cycles", "a lower bound, at the peak flop rate";
    DENSE_FLOOR_CYCLES = "dense_floor_cycles", "tile cycles", "the dense layer's lower bound";
    TEMP_BYTES = "temp_bytes", "bytes", "temporary bytes on the fullest tile";
    STORED_BYTES = "stored_bytes", "bytes", "bytes of values and index data";
    DENSE_CYCLES = "dense_cycles", "tile cycles", "of the dense layer, as a matmul";
    SPEEDUP = "speedup", "ratio", "dense cycles over sparse";
    BREAK_EVEN_RATIO = "break_even_ratio", "ratio", "the density up to which sparse keeps up";
    HOUSEHOLDER_FLOPS = "householder_flops", "flops", "SPQR's count, which skips known zeros";
    FRONTS = "fronts", "fronts", "dense pieces, in a tree";
    R_NONZEROS = "r_nonzeros", "entries", "entries of R, with padding";
    FRONT_BYTES = "front_bytes", "bytes", "bytes of all the fronts at once";
}

pub fn named(name: &str) -> Option<&'static Metric> {
    ALL.iter().copied().find(|metric| metric.name == name)
}

/// The metrics of one family of commands.
#[derive(Debug)]
pub struct Metrics {
    /// In the order of the record.
    pub all: &'static [&'static Metric],
    /// Those that came after the command was released. Their CSV columns are last, and a baseline may predate them.
    pub added: &'static [&'static Metric],
    /// The columns of a sweep's table.
    pub main: &'static [&'static Metric],
    /// The curves of a sweep's plot.
    pub plotted: &'static [&'static Metric],
}

/// Those of any vertex's record.
pub const OF_A_VERTEX: &[&Metric] = &[CYCLES, POPLIBS_CYCLES, COUNTED_CYCLES, FLOPS, SECONDS, TILE_BYTES, TILES_USED];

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

    pub fn with(self, metric: &Metric, figure: impl Into<Figure>) -> Self {
        self.with_optional(metric, Some(figure))
    }

    pub fn with_optional(mut self, metric: &Metric, figure: Option<impl Into<Figure>>) -> Self {
        self.0.push((metric.name, figure.map(Into::into)));
        self
    }

    /// Those of a command's `metrics` that have been set.
    pub fn in_order(&self, metrics: &[&Metric]) -> Named<Option<Figure>> {
        let mut ordered = Vec::with_capacity(metrics.len());
        ordered.extend(metrics.iter().filter_map(|metric| self.0.iter().find(|(name, _)| *name == metric.name)));
        Named(ordered)
    }
}
