//! A network with every use costed, and each block summed up.

use std::sync::Arc;

use crate::cost::{Checked, Overflow};
use crate::kernel::Engine;
use crate::network::graph::{Block, Kind, Network, Operation, Place, Refused, Use};
use crate::network::price::{Priced, Pricer};
use crate::network::reader::Built;
use crate::network::work::Work;

/// Whether a product's plan is searched for. Any other product is free.
type IsPlanned<'a> = &'a dyn Fn(&Work) -> bool;

pub struct PricedUse {
    pub request: Use,
    pub priced: Arc<Priced>,
    pub move_cycles: u64,
}

impl PricedUse {
    fn new(request: Use, pricer: &Pricer, is_planned: IsPlanned<'_>) -> Result<Self, crate::cost::Refusal> {
        let is_free = request.work.is_planned() && !is_planned(&request.work);
        let priced = if is_free { Priced::free() } else { pricer.price(&request.work)? };
        Ok(Self { request, priced, move_cycles: pricer.move_cycles(request.moved, request.copied)? })
    }

    fn cycles(&self) -> Checked {
        (Checked::new(self.priced.cycles) + self.move_cycles) * self.request.count
    }

    /// In inference a matmul needs no second copy of weights that it reads where they lie.
    fn temp_bytes(&self, pricer: &Pricer, is_training: bool) -> u64 {
        let cost = &self.priced.cost;
        let reads_in_place =
            !is_training && self.request.multiplies_weights && self.priced.leaves_right_matrix_in_place;
        match self.request.work {
            Work::Matmul(product) if reads_in_place => {
                let weight_bytes = product.groups * product.inner * product.cols * pricer.element.bytes();
                cost.temp_bytes.saturating_sub(weight_bytes / cost.tiles_used)
            }
            _ => cost.temp_bytes,
        }
    }
}

pub struct PricedOperation {
    pub forward: Vec<PricedUse>,
    pub backward: Vec<PricedUse>,
}

/// The bytes on a tile at one operation.
#[derive(Debug, Clone, Copy, Default)]
pub struct Peak<'a> {
    pub activations: u64,
    pub temporary: u64,
    pub operation: Option<&'a str>,
}

impl Peak<'_> {
    pub fn bytes(&self) -> u64 {
        self.activations + self.temporary
    }

    /// On a tie it is the earlier.
    pub fn or_later(self, later: Self) -> Self {
        if later.bytes() > self.bytes() { later } else { self }
    }
}

pub struct PricedBlock<'a> {
    pub block: &'a Block,
    pub operations: Vec<PricedOperation>,
    /// Adding the block's gradients to those of earlier micro-batches.
    pub accumulate: Option<PricedUse>,
    pub forward_cycles: u64,
    /// With `accumulate`.
    pub backward_cycles: u64,
    /// At its fullest operation, where what it keeps lies in the stash, and where that is made on the spot.
    pub stashed_peak: Peak<'a>,
    pub remade_peak: Peak<'a>,
}

impl<'a> PricedBlock<'a> {
    fn new(
        block: &'a Block,
        pricer: &Pricer,
        is_training: bool,
        has_optimizer: bool,
        is_planned: IsPlanned<'_>,
    ) -> Result<Self, Refused> {
        let price = |operation: &Operation, requests: &[Use]| {
            let priced = |request: &Use| {
                PricedUse::new(*request, pricer, is_planned).map_err(|refusal| Refused::of(operation, request, refusal))
            };
            requests.iter().map(priced).collect::<Result<Vec<_>, _>>()
        };
        let share = |elems: u64| (elems * pricer.element.bytes()).div_ceil(pricer.tiles());
        let mut operations = Vec::with_capacity(block.operations.len());
        let mut stashed_peak = Peak::default();
        let mut remade_peak = Peak::default();
        for (operation, footprint) in block.operations.iter().zip(&block.footprint.operations) {
            let forward = price(operation, &operation.forward)?;
            let backward = price(operation, &operation.backward)?;
            let temporary = forward.iter().chain(&backward).map(|priced| priced.temp_bytes(pricer, is_training)).max();
            let peak = |elems| Peak {
                activations: share(elems),
                temporary: temporary.unwrap_or(0),
                operation: Some(&operation.name),
            };
            let (gradient, kept) = if is_training { (footprint.gradient, footprint.kept) } else { (0, 0) };
            stashed_peak = stashed_peak.or_later(peak(footprint.live + gradient));
            remade_peak = remade_peak.or_later(peak(footprint.live + gradient + kept));
            operations.push(PricedOperation { forward, backward });
        }
        let elems = block.footprint.gradients;
        let accumulating =
            (has_optimizer && elems > 0).then(|| Use::new(Work::ScaledAdd { elems }, Kind::Optimizer, elems));
        let accumulate = accumulating.map(|request| PricedUse::new(request, pricer, is_planned)).transpose()?;
        let forward = operations.iter().flat_map(|operation| &operation.forward);
        let backward = operations.iter().flat_map(|operation| &operation.backward).chain(&accumulate);
        let forward_cycles = forward.map(PricedUse::cycles).sum::<Checked>().get()?;
        let backward_cycles = backward.map(PricedUse::cycles).sum::<Checked>().get()?;
        Ok(Self { block, operations, accumulate, forward_cycles, backward_cycles, stashed_peak, remade_peak })
    }
}

pub struct PricedNetwork<'a> {
    pub network: &'a Network,
    pub blocks: Vec<PricedBlock<'a>>,
    /// Of all its places.
    pub forward_cycles: u64,
    /// No chip can take longer over a micro-batch.
    pub most_cycles: u64,
}

impl<'a> PricedNetwork<'a> {
    fn new(
        network: &'a Network,
        pricer: &Pricer,
        has_optimizer: bool,
        is_planned: IsPlanned<'_>,
    ) -> Result<Self, Refused> {
        let blocks = network
            .blocks
            .iter()
            .map(|block| PricedBlock::new(block, pricer, network.is_training, has_optimizer, is_planned));
        let blocks = blocks.collect::<Result<Vec<_>, _>>()?;
        let total = |cycles: fn(&PricedBlock<'_>) -> u64| {
            blocks.iter().map(|priced| Checked::new(cycles(priced)) * priced.block.count).sum::<Checked>()
        };
        let forward = total(|block| block.forward_cycles);
        let most_cycles = (forward * 2 + total(|block| block.backward_cycles)).get()?;
        if most_cycles > u64::MAX / 2 {
            return Err(Overflow.into());
        }
        Ok(Self { network, forward_cycles: forward.get()?, most_cycles, blocks })
    }

    pub fn at(&self, place: Place) -> &PricedBlock<'a> {
        &self.blocks[self.network.block_at(place).0]
    }
}

/// A model at one batch size and one memory proportion.
pub struct Workload<'a> {
    pub built: &'a Built,
    pub pricer: Pricer,
    pub pass: PricedNetwork<'a>,
    pub later_token: Option<PricedNetwork<'a>>,
}

impl<'a> Workload<'a> {
    pub fn new(built: &'a Built, pricer: Pricer, has_optimizer: bool, engine: &Engine) -> Result<Self, Refused> {
        let blocks = built.network.blocks.iter().chain(built.later_token.iter().flat_map(|network| &network.blocks));
        let uses = blocks.flat_map(|block| &block.operations).flat_map(Operation::uses);
        pricer.plan_ahead(uses.map(|request| &request.work), engine);
        Self::partly_planned(built, pricer, has_optimizer, &|_| true)
    }

    pub fn partly_planned(
        built: &'a Built,
        pricer: Pricer,
        has_optimizer: bool,
        is_planned: IsPlanned<'_>,
    ) -> Result<Self, Refused> {
        let price = |network| PricedNetwork::new(network, &pricer, has_optimizer, is_planned);
        Ok(Self {
            built,
            pricer,
            pass: price(&built.network)?,
            later_token: built.later_token.as_ref().map(price).transpose()?,
        })
    }

    pub fn network(&self) -> &'a Network {
        &self.built.network
    }

    /// Whether the tail is one more stage, back on the first chip.
    pub fn tail_returns(&self, chips: u64) -> bool {
        self.network().layout.is_tied && chips > 1
    }

    pub fn forward_stages(&self, chips: u64) -> u64 {
        chips + u64::from(self.tail_returns(chips))
    }

    /// Forward and backward. The last forward stage goes straight on to its backward pass.
    pub fn stages(&self, chips: u64) -> u64 {
        let forward = self.forward_stages(chips);
        if self.network().is_training { 2 * forward - 1 } else { forward }
    }
}
