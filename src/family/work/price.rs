//! Costs typed work by the estimators that its own command calls, and remembers the result for the whole run.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use super::{Matrix, Operand, Sampling, Update, Work};
use crate::cost::stage::Staged;
use crate::cost::vertex::{MOST_ELEMS_PER_TILE, Placement};
use crate::cost::{Caveat, Checked, Cost, Model, Overflow, Refusal, call};
use crate::family::conv::{self, Pins, Problem};
use crate::family::elementwise::binary::{Binary, Broadcast};
use crate::family::elementwise::cast::Cast;
use crate::family::elementwise::clamp::Clamp;
use crate::family::elementwise::nonlinearity::{Kind, Nonlinearity};
use crate::family::elementwise::scaled_add::ScaledAdd;
use crate::family::elementwise::select::Select;
use crate::family::elementwise::tile::{self, Elementwise, Extent, Variant};
use crate::family::elementwise::unary::Unary;
use crate::family::loss::{compare_swap, inv_std_dev};
use crate::family::random;
use crate::family::random::estimate::{Random, RandomKind};
use crate::family::rearrange::Lookups;
use crate::family::reduce::Reduction;
use crate::family::reduce::plan::{self as on_tile, Over};
use crate::family::reduce::whole::{self, Blocks};
use crate::family::softmax_and_norm;
use crate::ipu::ElementType::{self, Float, Half};
use crate::ipu::Target;
use crate::ipu::target::TARGETS;
use crate::kernel::Engine;
use crate::note::{Note, NoteCode};
use crate::ops::params::planning;
use crate::plan::Options;
use crate::words::real;

/// More than any model has. Past it the prices are all forgotten, so a long sweep takes no more memory than a short one.
const MOST_REMEMBERED: usize = 1 << 14;

static PRICES: LazyLock<RwLock<HashMap<Key, Arc<Priced>>>> = LazyLock::new(RwLock::default);

/// All that changes a cost. The clock does not.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    work: Work,
    element: ElementType,
    chip: &'static str,
    tiles: u64,
    choices: Choices,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Choices {
    OfVertices(Model),
    OfPlanner { partials: ElementType, first_limit: Option<u64>, tile_memory: u64 },
}

pub struct Priced {
    pub cost: Cost,
    pub cycles: u64,
    /// The cycles to start its vertices and to sync between them, which `cycles` leaves out.
    pub launch_cycles: u64,
    /// Those that a model passes on.
    pub notes: Vec<Note>,
    /// Whether a matmul can read its right matrix where that lies.
    pub leaves_right_matrix_in_place: bool,
}

impl Priced {
    pub fn new(cost: Cost, notes: Vec<Note>) -> Result<Self, Refusal> {
        Ok(Self {
            cycles: cost.cycles()?,
            launch_cycles: call::LAUNCH_CYCLES,
            cost,
            notes,
            leaves_right_matrix_in_place: false,
        })
    }

    pub fn free() -> Arc<Self> {
        Arc::new(Self {
            cost: Cost::of_one_step(0, 0, 0, 1),
            cycles: 0,
            launch_cycles: 0,
            notes: Vec::new(),
            leaves_right_matrix_in_place: false,
        })
    }

    fn with_limits(cost: Cost, caveats: &[Caveat]) -> Result<Self, Refusal> {
        let limits = caveats.iter().filter(|caveat| caveat.code == NoteCode::KernelLimit);
        Self::new(cost, limits.map(|caveat| Note { code: caveat.code, message: caveat.reason.into() }).collect())
    }

    fn of_stages(staged: &Staged) -> Result<Self, Refusal> {
        Self::with_limits(staged.cost()?, &staged.caveats)
    }
}

/// What all the work of one request has in common.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pricer {
    pub element: ElementType,
    pub model: Model,
    pub options: Options,
}

impl Pricer {
    pub fn target(&self) -> &Target {
        &self.options.target
    }

    pub fn tiles(&self) -> u64 {
        self.options.tiles
    }

    /// What the matrix units of all the chip's tiles could do in so many cycles, in this type.
    pub fn peak_flops(&self, cycles: u64) -> f64 {
        (self.target().tiles * self.target().matrix_peak(self.element)) as f64 * cycles as f64
    }

    pub fn in_float(self) -> Self {
        Self { element: Float, ..self }
    }

    pub fn on_one_tile(self) -> Self {
        Self { options: Options { tiles: 1, ..self.options }, ..self }
    }

    fn tiles_for(&self, work: &Work) -> u64 {
        if work.is_on_one_tile() { 1 } else { self.tiles() }
    }

    /// The command line that gives the work's cost, without the program's name.
    pub fn request(&self, work: &Work) -> String {
        let Options { target, partials, memory_proportion, .. } = self.options;
        let mut request = work.to_string();
        if work.is_planned() {
            request += &format!(" --partials {partials} --memory-proportion {}", real(memory_proportion));
        }
        let flag = if matches!(self.element, Half | Float) { "--" } else { "--type " };
        request += &format!(" --tiles {} {flag}{} --target {}", self.tiles_for(work), self.element, target.name);
        if !TARGETS.contains(&target) {
            request += &format!(" --clock {} --tile-memory {}", target.clock, target.tile_memory);
        }
        if !work.is_planned() && self.model != Model::Auto {
            request += &format!(" --model {}", self.model.name());
        }
        request
    }

    fn key(&self, work: &Work) -> Key {
        let choices = match work.is_planned() {
            true => Choices::OfPlanner {
                partials: self.options.partials,
                first_limit: conv::first_limit(&self.options),
                tile_memory: self.target().tile_memory,
            },
            false => Choices::OfVertices(self.model),
        };
        Key { work: *work, element: self.element, chip: self.target().name, tiles: self.tiles_for(work), choices }
    }

    fn remembered(&self, work: &Work) -> Option<Arc<Priced>> {
        PRICES.read().unwrap_or_else(PoisonError::into_inner).get(&self.key(work)).cloned()
    }

    pub fn price(&self, work: &Work) -> Result<Arc<Priced>, Refusal> {
        if let Some(priced) = self.remembered(work) {
            return Ok(priced);
        }
        let mut priced = self.estimate(work)?;
        match work {
            Work::Softmax { .. } | Work::Norm { .. } => priced.launch_cycles *= priced.cost.steps.len() as u64,
            // A whole call has paid for its launches already.
            Work::Random { .. } | Work::ReduceColumns { .. } => priced.launch_cycles = 0,
            _ => {}
        }
        let priced = Arc::new(priced);
        let mut prices = PRICES.write().unwrap_or_else(PoisonError::into_inner);
        if prices.len() == MOST_REMEMBERED {
            prices.clear();
        }
        prices.insert(self.key(work), Arc::clone(&priced));
        Ok(priced)
    }

    /// Finds the plans that are not known yet on the engine's threads, so that [`Self::price`] only looks them up.
    pub fn plan_ahead<'a>(&self, works: impl Iterator<Item = &'a Work>, engine: &Engine) {
        let mut seen = HashSet::new();
        let unplanned = works.filter(|work| work.is_planned() && self.remembered(work).is_none() && seen.insert(*work));
        engine.map(unplanned.collect(), |work| drop(self.price(work)));
    }

    /// The sync and the exchange that bring this many elements to a tile.
    pub fn exchange_cycles(&self, elems: u64) -> Result<u64, Overflow> {
        call::move_cycles(Checked::new(elems) * self.element.bytes())
    }

    /// Sending `moved` elements to their new tiles, and putting `copied` of them into place there.
    pub fn move_cycles(&self, moved: u64, copied: u64) -> Result<u64, Overflow> {
        match self.tiles() {
            1 => Ok(0),
            tiles => Ok(self.exchange_cycles(moved.div_ceil(tiles))? + call::copy_cycles(copied.div_ceil(tiles))?),
        }
    }

    fn estimate(&self, work: &Work) -> Result<Priced, Refusal> {
        let Self { element, model, .. } = *self;
        let target = self.target();
        let tiles = self.tiles_for(work);
        let elems = work.elems()?;
        if elems.div_ceil(tiles) > MOST_ELEMS_PER_TILE {
            return Err(Refusal::OutOfRange("a tile takes at most 2^32 - 1 elements of a tensor"));
        }
        let elementwise = |vertex: &dyn Elementwise| {
            let extent = Extent::Spread { elems, tiles };
            let estimate = tile::estimate(vertex, target, extent, Variant::Auto, model)?;
            Priced::with_limits(estimate.cost, &estimate.caveats)
        };
        let lookups = |table: Matrix| Lookups { element, rows: table.rows, cols: table.cols, count: table.rows };
        match *work {
            Work::Matmul(product) => self.plan(&product.problem(element)?),
            Work::Conv(layer) => self.plan(&layer.problem(element)?),
            Work::Pool(pooling) => Priced::new(pooling.estimate(element, target, tiles, model)?, Vec::new()),
            Work::Softmax { .. } | Work::Norm { .. } => softmax_and_norm::estimate(work, self),
            Work::Binary { operation, operand, in_place, .. } => {
                let broadcast = match operand {
                    Operand::Whole => Broadcast::None,
                    Operand::Scalar => Broadcast::Scalar,
                    Operand::EachRow { cols } => Broadcast::Outer { cols, unaligned: false },
                    Operand::EachColumn { cols } => Broadcast::Inner { cols, slices: 1 },
                };
                elementwise(&Binary::new(operation.name(), element, in_place, broadcast))
            }
            Work::Unary { function, .. } => elementwise(&Unary::new(function.name(), element, true)?),
            Work::Clamp { .. } => elementwise(&Clamp { element, in_place: true, has_scalar_bounds: true }),
            Work::Select { .. } => elementwise(&Select::in_place(element)),
            Work::Nonlinearity { activation, direction, .. } => {
                elementwise(&Nonlinearity { kind: Kind::named(activation.name()), element, direction })
            }
            Work::ScaledAdd { .. } => elementwise(&ScaledAdd::plain(element)),
            Work::Cast { to, .. } => elementwise(&Cast { from: element, to }),
            Work::Random { sampling, .. } => {
                let kind = match sampling {
                    Sampling::Dropout => RandomKind::Dropout,
                    Sampling::Normal => RandomKind::Normal,
                    Sampling::Uniform => RandomKind::Uniform,
                };
                let placement = Placement { target: *target, element, elems, tiles };
                let (cost, limit) = random::whole::estimate(&Random { kind, element }, &placement, model)?;
                Priced::with_limits(cost, limit.as_slice())
            }
            Work::ReduceColumns { reducer, batch, matrix } => {
                let blocks = Blocks { count: batch, depth: matrix.rows, width: matrix.cols };
                let estimate = whole::estimate(Reduction::plain(reducer, element), blocks, target, tiles, model)?;
                Priced::with_limits(estimate.cost, &estimate.caveats)
            }
            Work::ReduceRows { reducer, matrix, is_scaled, to_float } => {
                let output = if to_float { Float } else { element };
                let reduction = Reduction { output, is_scaled, ..Reduction::plain(reducer, element) };
                let extent = on_tile::Extent { outputs: matrix.rows, depth: matrix.cols, over: Over::Cols };
                Priced::of_stages(
                    &on_tile::Plan::new(reduction, extent, target).estimate(reduction, extent, target, model)?,
                )
            }
            Work::InvStdDev { has_float_power, .. } => {
                let power = if has_float_power { Float } else { element };
                Priced::of_stages(&inv_std_dev::estimate(target, [element, power, element], false, elems)?)
            }
            Work::Gather(table) => Priced::of_stages(&lookups(table).gathering(target, model)?),
            Work::Scatter { update: Update::Set, table } => Priced::of_stages(&lookups(table).setting(target, model)?),
            Work::Scatter { update, table } => {
                Priced::of_stages(&lookups(table).combining(update.name(), target, model)?)
            }
            Work::CompareSwap { .. } => Priced::of_stages(&compare_swap::estimate_with_indices(elems, target, model)?),
        }
    }

    fn plan(&self, problem: &Problem) -> Result<Priced, Refusal> {
        // With no pins, only its size can leave a problem without a plan.
        let found = conv::search(problem, &self.options, &Pins::default()).map_err(|_| Refusal::Overflow)?;
        let notes =
            [problem.ignored_partials(self.options.partials), planning::raised_limit(found.first_limit, found.limit)];
        let priced = Priced::new(found.to_cost(problem, self.tiles()), notes.into_iter().flatten().collect())?;
        let sync_cycles = if self.tiles() > 1 { self.exchange_cycles(0)? } else { 0 };
        let launch_cycles = found.compute_sets() * (call::LAUNCH_CYCLES + sync_cycles);
        Ok(Priced { launch_cycles, leaves_right_matrix_in_place: found.leaves_right_matrix_in_place(), ..priced })
    }
}
