//! What every IPU vertex has, and its cost over the tiles that a tensor is laid on.

use super::{Checked, Overflow, Parts};
use crate::ipu::{Division, ElementType, Target, WORKERS};

/// The most elements that a vertex's 32-bit size field holds.
pub const MOST_ELEMS_PER_TILE: u64 = u32::MAX as u64;

/// A vertex's formulas. `n` is always the elements on one tile.
pub trait Vertex: Copy {
    /// The name that profiles show.
    fn name(&self, target: &Target, n: u64) -> String;

    /// Tile cycles by PopLibs' own estimator.
    fn poplibs(&self, target: &Target, n: u64) -> Result<Parts, Overflow>;

    fn flops(&self, n: u64) -> Checked;

    /// Vertex state and tensors.
    fn bytes(&self, target: &Target, n: u64) -> Result<Parts, Overflow>;

    /// Whether the assembly kernel is modelled, and works, at this size.
    fn coverage(&self, target: &Target, n: u64) -> Coverage;

    /// The slots that one worker issues in the assembly kernel, where [`Self::coverage`] is `Counted`.
    fn slots(&self, target: &Target, n: u64, worker: u64) -> Result<Parts, Overflow>;

    /// The vertex with any choice that depends on the size made, so that it is not made for every worker.
    fn settled(&self, _target: &Target, _n: u64) -> Self {
        *self
    }
}

/// What the counted model can say of a vertex. Over several tiles the greatest holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coverage {
    Counted,
    NotModelled,
    Fails(KernelLimit),
}

/// Why the real kernel would not work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum KernelLimit {
    /// A loop count or the work split overflows.
    TooManyElems,
    /// The data ends before its first 8-byte boundary.
    ShorterThanHead,
    /// The loop over the bins passes the repeat count.
    TooManyBins,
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
    pub flops: u64,
    /// Of the fullest tile.
    pub bytes: Parts,
    pub tiles_used: u64,
}

/// How many of `items`, dealt out in turn, a worker gets.
pub fn share(items: u64, worker: u64) -> u64 {
    (items + (WORKERS as u64 - 1) - worker) / WORKERS as u64
}

/// The first item with the largest key.
pub(super) fn first_largest<T>(
    items: impl Iterator<Item = Result<T, Overflow>>,
    key: impl Fn(&T) -> u64,
) -> Result<T, Overflow> {
    let mut largest: Option<T> = None;
    for item in items {
        let item = item?;
        if largest.as_ref().is_none_or(|largest| key(&item) > key(largest)) {
            largest = Some(item);
        }
    }
    Ok(largest.expect("a division has a part, and a tile has workers"))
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
        let mut previous = None;
        self.division().classes().map(|class| class.elems).filter(move |&n| previous.replace(n) != Some(n))
    }

    pub fn most_elems_on_a_tile(&self) -> u64 {
        self.sizes().max().unwrap_or(0)
    }

    /// The slowest tile's elements and cycles by PopLibs' estimator.
    pub fn poplibs(&self, vertex: &impl Vertex) -> Result<(u64, Parts), Overflow> {
        let tiles = self.sizes().map(|n| Ok((n, vertex.poplibs(&self.target, n)?)));
        first_largest(tiles, |(_, cycles)| cycles.total())
    }

    pub fn bytes(&self, vertex: &impl Vertex) -> Result<Parts, Overflow> {
        first_largest(self.sizes().map(|n| vertex.bytes(&self.target, n)), Parts::total)
    }

    pub fn coverage(&self, vertex: &impl Vertex) -> Coverage {
        let tiles = self.target.runs_real_kernels().then(|| self.sizes()).into_iter().flatten();
        tiles.map(|n| vertex.coverage(&self.target, n)).max().unwrap_or(Coverage::NotModelled)
    }

    /// The slowest tile by the counted model, if that covers every tile.
    pub fn counted(&self, vertex: &impl Vertex) -> Result<Option<Counted>, Overflow> {
        let tiles = self.sizes().map(|n| count_tile(vertex, &self.target, n));
        let covered = self.coverage(vertex) == Coverage::Counted;
        covered.then(|| first_largest(tiles, |tile| tile.cycles.total())).transpose()
    }

    pub fn estimate(&self, vertex: &impl Vertex) -> Result<Estimate, Overflow> {
        let division = self.division();
        let (slowest_elems, poplibs) = self.poplibs(vertex)?;
        let flops =
            division.classes().fold(Checked::new(0), |sum, class| sum + vertex.flops(class.elems) * class.parts);
        Ok(Estimate {
            slowest_elems,
            poplibs,
            coverage: self.coverage(vertex),
            counted: self.counted(vertex)?,
            flops: flops.get()?,
            bytes: self.bytes(vertex)?,
            tiles_used: division.parts(),
        })
    }

    /// A larger number of tiles at which `works` holds, the fewest that bisection finds.
    pub fn more_tiles_such_that(&self, works: impl Fn(&Self) -> bool) -> Option<u64> {
        let works_on = |tiles| works(&Self { tiles, ..*self });
        let mut failing = self.tiles;
        let mut working = (failing + 1..=self.target.tiles).rev().find(|&tiles| works_on(tiles))?;
        while working - failing > 1 {
            let middle = failing.midpoint(working);
            *(if works_on(middle) { &mut working } else { &mut failing }) = middle;
        }
        Some(working)
    }
}
