//! Work on one tile, as stages of vertices that run one after another.

use super::{Caveat, Checked, Cost, Overflow, Parts, Step, first_largest};
use crate::ipu::{Target, VertexName};

/// No plan has more.
const STAGE_NAMES: [&str; 3] = ["stage 1", "stage 2", "stage 3"];

/// One vertex, with its cycles or, for a worker's, that worker's own.
pub struct VertexCost {
    pub name: VertexName,
    pub figure: Parts,
    pub flops: Checked,
}

impl VertexCost {
    pub fn new(
        name: VertexName,
        setup: impl Into<Checked>,
        looped: Checked,
        flops: impl Into<Checked>,
    ) -> Result<Self, Overflow> {
        Ok(Self { name, figure: Parts::new([("setup", setup.into()), ("loop", looped)])?, flops: flops.into() })
    }
}

/// Vertices that run side by side.
pub struct Stage {
    /// The first on a tie.
    pub slowest: VertexName,
    pub vertices: u64,
    /// In tile cycles.
    pub cycles: Parts,
    pub flops: Checked,
}

impl Stage {
    /// A vertex that starts the workers itself.
    pub fn of_tile_vertex(vertex: VertexCost) -> Self {
        Self { slowest: vertex.name, vertices: 1, cycles: vertex.figure, flops: vertex.flops }
    }

    /// Each kind of worker vertex, and how many there are of it. A worker gets one tile cycle in each round.
    pub fn of_workers(
        target: &Target,
        kinds: impl IntoIterator<Item = Result<(VertexCost, u64), Overflow>>,
    ) -> Result<Self, Overflow> {
        let (mut vertices, mut flops) = (0, Checked::new(0));
        let counted = kinds.into_iter().map(|kind| {
            let (vertex, count) = kind?;
            (vertices, flops) = (vertices + count, flops + vertex.flops * count);
            Ok(vertex)
        });
        let slowest = first_largest(counted, |vertex| vertex.figure.total())?;
        Ok(Self { slowest: slowest.name, vertices, cycles: slowest.figure.times(target.workers)?, flops })
    }

    pub fn of_one_worker(target: &Target, vertex: VertexCost) -> Result<Self, Overflow> {
        Self::of_workers(target, [Ok((vertex, 1))])
    }
}

pub struct Staged {
    pub stages: Vec<Stage>,
    pub flops: Checked,
    /// Of the inputs and outputs.
    pub bytes: Parts,
    pub caveats: Vec<Caveat>,
}

impl Staged {
    pub fn new(stages: Vec<Stage>, tensors: &[(&'static str, Checked)]) -> Result<Self, Overflow> {
        let flops = stages.iter().map(|stage| stage.flops).sum();
        Ok(Self { stages, flops, bytes: Parts::new(tensors.iter().copied())?, caveats: Vec::new() })
    }

    pub fn with(mut self, holds: bool, caveat: Caveat) -> Self {
        self.caveats.extend(holds.then_some(caveat));
        self
    }

    /// Notes a size that the vertex keeps in a field too short for it.
    pub fn with_short_field(self, size: u64) -> Self {
        self.with(
            size > u16::MAX.into(),
            Caveat::limit("the vertex keeps a size in 16 bits, and this one passes 65,535"),
        )
    }

    pub fn cost(&self) -> Result<Cost, Overflow> {
        let steps =
            self.stages.iter().enumerate().map(|(index, stage)| Step::new(STAGE_NAMES[index], stage.cycles.total()));
        let flops = self.flops.get()?;
        Ok(Cost { steps: steps.collect(), flops, tile_bytes: self.bytes.total(), temp_bytes: 0, tiles_used: 1 })
    }
}
