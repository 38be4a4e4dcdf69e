//! A vertex that works on one run of elements, and its cost by both models over the tiles that a tensor is laid on.

use super::{Checked, Cost, Overflow, Parts, first_largest};
use crate::cost::Model;
use crate::ipu::{Division, ElementType, Target, VertexName, WORKERS};

/// The most elements that a vertex's 32-bit size field holds.
pub const MOST_ELEMS_PER_TILE: u64 = u32::MAX as u64;

/// A vertex's formulas. `n` is always the elements on one tile.
pub trait Vertex: Copy {
    /// The name that profiles show.
    fn name(&self, target: &Target, n: u64) -> VertexName;

    /// Tile cycles by PopLibs' own estimator.
    fn poplibs(&self, target: &Target, n: u64) -> Result<Parts, Overflow>;

    fn flops(&self, n: u64) -> Checked;

    /// Vertex state and tensors.
    fn bytes(&self, target: &Target, n: u64) -> Result<Parts, Overflow>;

    /// Whether the assembly kernel is modelled, and works, at this size.
    fn coverage(&self, _target: &Target, _n: u64) -> Coverage {
        Coverage::NotModelled
    }

    /// The slots that one worker issues in the assembly kernel, where [`Self::coverage`] is `Counted`.
    fn slots(&self, _target: &Target, _n: u64, _worker: u64) -> Result<Parts, Overflow> {
        Parts::new([])
    }

    /// What is wrong with PopLibs' estimate, if it is so far off that the model `auto` takes the counted figure.
    fn defect(&self) -> Option<&'static str> {
        None
    }

    /// The vertex with any choice that depends on the size made, so that it is not made for every worker.
    fn settled(&self, _target: &Target, _n: u64) -> Self {
        *self
    }
}

/// What the counted model can say of a vertex.
#[derive(Debug, Clone, Copy)]
pub enum Coverage {
    Counted,
    NotModelled,
    Fails(KernelLimit),
}

/// Why the real kernel would not work.
#[derive(Debug, Clone, Copy)]
pub enum KernelLimit {
    /// A loop count or the work split overflows, which more tiles may cure.
    TooManyElems,
    /// A limit of the family's own, and what to do about it.
    Other(fn(&Target) -> String),
}

impl Coverage {
    /// Over several tiles the gravest holds.
    fn gravity(&self) -> u8 {
        match self {
            Self::Counted => 0,
            Self::NotModelled => 1,
            Self::Fails(KernelLimit::TooManyElems) => 2,
            Self::Fails(KernelLimit::Other(_)) => 3,
        }
    }
}

/// The counted model's figure for one tile.
#[derive(Debug, Clone)]
pub struct Counted {
    /// Tile cycles: the busiest worker's slots, each of which waits for the other workers' turns.
    pub cycles: Parts,
    pub worker_slots: [u64; WORKERS],
}

/// How a request's elements are spread over tiles.
#[derive(Debug, Clone, Copy)]
pub struct Placement {
    pub target: Target,
    pub element: ElementType,
    pub elems: u64,
    pub tiles: u64,
}

/// The cost of a vertex on every tile of a placement.
#[derive(Debug, Clone)]
pub struct Estimate {
    /// Elements on the tile that is slowest by `poplibs`, the first on a tie.
    pub slowest_elems: u64,
    pub poplibs: Parts,
    pub coverage: Coverage,
    pub counted: Option<Counted>,
    /// The counted formula, where it replaces PopLibs'. It holds past the kernel's limit too.
    pub corrected: Option<Parts>,
    pub flops: u64,
    /// Of the fullest tile.
    pub bytes: Parts,
    pub tiles_used: u64,
}

impl Estimate {
    pub fn cost(&self, model: Model) -> Cost {
        let counted = self.counted.as_ref().filter(|_| model == Model::Counted).map(|counted| &counted.cycles);
        let corrected = self.corrected.as_ref().filter(|_| model.corrects());
        let cycles = counted.or(corrected).unwrap_or(&self.poplibs);
        Cost::of_one_step(cycles.total(), self.flops, self.bytes.total(), self.tiles_used)
    }
}

/// How many of `items`, dealt out in turn, a worker gets.
pub fn share(items: u64, worker: u64) -> u64 {
    (items + (WORKERS as u64 - 1) - worker) / WORKERS as u64
}

fn count_tile(vertex: &impl Vertex, target: &Target, n: u64) -> Result<Counted, Overflow> {
    let vertex = vertex.settled(target, n);
    let mut worker_slots = [0; WORKERS];
    let workers = (0..)
        .zip(&mut worker_slots)
        .map(|(worker, total)| vertex.slots(target, n, worker).inspect(|slots| *total = slots.total()));
    let cycles = first_largest(workers, Parts::total)?.times(WORKERS as u64)?;
    Ok(Counted { cycles, worker_slots })
}

impl Placement {
    fn division(&self) -> Division {
        Division::over_tiles(self.elems, self.element, self.tiles, self.target.vector_width(self.element))
    }

    /// Each size that some tile has. There are at most three, so every figure takes constant time.
    fn sizes(&self) -> impl Iterator<Item = u64> + use<> {
        self.division().sizes()
    }

    pub fn most_elems_on_a_tile(&self) -> u64 {
        self.division().largest()
    }

    /// The slowest tile's elements and cycles by PopLibs' estimator.
    pub fn poplibs(&self, vertex: &impl Vertex) -> Result<(u64, Parts), Overflow> {
        let tiles = self.sizes().map(|n| vertex.poplibs(&self.target, n).map(|cycles| (n, cycles)));
        first_largest(tiles, |(_, cycles)| cycles.total())
    }

    pub fn bytes(&self, vertex: &impl Vertex) -> Result<Parts, Overflow> {
        first_largest(self.sizes().map(|n| vertex.bytes(&self.target, n)), Parts::total)
    }

    pub fn coverage(&self, vertex: &impl Vertex) -> Coverage {
        let tiles = self.target.runs_real_kernels().then(|| self.sizes()).into_iter().flatten();
        tiles.map(|n| vertex.coverage(&self.target, n)).max_by_key(Coverage::gravity).unwrap_or(Coverage::NotModelled)
    }

    /// The slowest tile by the counted model, if that covers every tile.
    pub fn counted(&self, vertex: &impl Vertex) -> Result<Option<Counted>, Overflow> {
        let covered = matches!(self.coverage(vertex), Coverage::Counted);
        covered.then(|| self.count_slowest_tile(vertex)).transpose()
    }

    fn count_slowest_tile(&self, vertex: &impl Vertex) -> Result<Counted, Overflow> {
        first_largest(self.sizes().map(|n| count_tile(vertex, &self.target, n)), |tile| tile.cycles.total())
    }

    pub fn estimate(&self, vertex: &impl Vertex) -> Result<Estimate, Overflow> {
        let division = self.division();
        let (slowest_elems, poplibs) = self.poplibs(vertex)?;
        let flops =
            division.classes().fold(Checked::new(0), |sum, class| sum + vertex.flops(class.elems) * class.parts);
        let counted = self.counted(vertex)?;
        let corrected = match &counted {
            _ if vertex.defect().is_none() || !self.target.runs_real_kernels() => None,
            Some(counted) => Some(counted.cycles.clone()),
            None => Some(self.count_slowest_tile(vertex)?.cycles),
        };
        Ok(Estimate {
            slowest_elems,
            poplibs,
            coverage: self.coverage(vertex),
            counted,
            corrected,
            flops: flops.get()?,
            bytes: self.bytes(vertex)?,
            tiles_used: division.parts(),
        })
    }
}
