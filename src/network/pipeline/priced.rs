//! A network with every use costed, and each block summed up.

use std::rc::Rc;
use std::sync::Arc;

use super::schedule::narrowed;
use crate::cost::{Checked, Overflow, Refusal};
use crate::family::work::Work;
use crate::family::work::price::{Priced, Pricer};
use crate::ipu::{ElementType, Link};
use crate::network::execution::{Execution, Kernels};
use crate::network::forward::Kind;
use crate::network::lowered::{Network, Operation, Place, Refused, Use};
use crate::network::reader::Model;
use crate::plan::Options;

/// PopLibs' general calls work on a tensor wherever the last product left it, which adds this many tenths of their
/// cycles. This is calibrated.
const LAYOUT_TENTHS: u64 = 11;

/// A model at one batch size and one memory proportion.
pub struct Workload {
    pub model: Rc<Model<Network>>,
    pub pricing: Pricing,
    pub pass: PricedNetwork,
    pub later_token: Option<PricedNetwork>,
}

/// All that an execution changes in the prices of a network.
#[derive(Clone, Copy, PartialEq)]
pub struct Pricing {
    pub pricer: Pricer,
    /// The type in which the gradients of the micro-batches are added up, if there is an optimizer.
    accumulates_in: Option<ElementType>,
    kernels: Kernels,
    width: u64,
}

pub struct PricedNetwork {
    pub blocks: Vec<PricedBlock>,
    /// The cycles of all its places.
    pub forward_cycles: u64,
    /// No chip can take longer over a micro-batch.
    pub most_cycles: u64,
}

pub struct PricedBlock {
    pub operations: Vec<PricedOperation>,
    /// It adds the block's gradients to those of earlier micro-batches.
    pub accumulate: Option<PricedUse>,
    pub forward_cycles: u64,
    /// The backward cycles include `accumulate`.
    pub backward_cycles: u64,
    /// The fullest operation, if what the block keeps lies in the stash.
    pub stashed_peak: Peak,
    /// The fullest operation, if what the block keeps is made on the spot.
    pub remade_peak: Peak,
}

pub struct PricedOperation {
    pub forward: Vec<PricedUse>,
    pub backward: Vec<PricedUse>,
}

pub struct PricedUse {
    pub usage: Use,
    pub priced: Arc<Priced>,
    pub move_cycles: u64,
    pub layout_cycles: u64,
    /// The cycles in which a collective crosses the links of its group.
    pub link_cycles: u64,
}

/// The bytes on a tile at one operation.
#[derive(Debug, Clone, Copy, Default)]
pub struct Peak {
    pub activations: u64,
    pub temporary: u64,
    /// The operation's block, and its place in that block.
    pub at: Option<(usize, usize)>,
}

/// Whether a product's plan is searched for. Any other product is free.
type IsPlanned<'a> = &'a dyn Fn(&Work) -> bool;

impl Workload {
    pub fn new(model: Rc<Model<Network>>, pricing: Pricing, is_planned: IsPlanned<'_>) -> Result<Self, Refused> {
        let price = |network| PricedNetwork::new(network, &pricing, is_planned);
        let pass = price(&model.pass)?;
        let later_token = model.later_token.as_ref().map(price).transpose()?;
        Ok(Self { model, pricing, pass, later_token })
    }

    pub fn network(&self) -> &Network {
        &self.model.pass
    }

    /// The network of each token after the first, with its prices.
    pub fn token(&self) -> Option<(&Network, &PricedNetwork)> {
        self.model.later_token.as_ref().zip(self.later_token.as_ref())
    }

    pub fn pricer(&self) -> &Pricer {
        &self.pricing.pricer
    }

    pub fn tile_memory(&self) -> u64 {
        self.pricer().target().tile_memory
    }
}

impl Pricing {
    pub fn of(execution: &Execution, machine: Pricer) -> Self {
        let options =
            Options { partials: execution.partials, memory_proportion: execution.memory_proportion, ..machine.options };
        Self {
            pricer: Pricer { element: execution.task.element, options, ..machine },
            accumulates_in: execution.has_optimizer().then(|| execution.gradient_element()),
            kernels: execution.kernels,
            width: execution.task.width,
        }
    }

    fn price(&self, usage: Use, is_planned: IsPlanned<'_>) -> Result<PricedUse, Refusal> {
        let is_free = usage.work.is_planned() && !is_planned(&usage.work);
        let priced = if is_free { Priced::free() } else { self.pricer_of(&usage).price(&usage.work)? };
        let lies_unevenly = self.kernels == Kernels::Stock && !usage.work.is_planned() && !usage.is_grouped;
        let layout_cycles = if lies_unevenly { (Checked::new(priced.cycles) * LAYOUT_TENTHS).get()? / 10 } else { 0 };
        let summed_bytes = if usage.kind == Kind::Collective { usage.moved * self.pricer.element.bytes() } else { 0 };
        let link_cycles =
            Link::TO_A_NEIGHBOUR.all_reduce(self.pricer.target().clock, self.width, summed_bytes.div_ceil(self.width));
        Ok(PricedUse {
            usage,
            priced,
            layout_cycles,
            link_cycles: narrowed(link_cycles)?,
            move_cycles: self.pricer.move_cycles(usage.moved, usage.copied)?,
        })
    }

    pub fn pricer_of(&self, usage: &Use) -> Pricer {
        Pricer { element: usage.element.unwrap_or(self.pricer.element), ..self.pricer }
    }

    /// In inference a matmul needs no second copy of weights that it reads where they lie.
    fn temp_bytes(&self, PricedUse { usage, priced, .. }: &PricedUse, is_training: bool) -> u64 {
        let reads_in_place = !is_training && usage.multiplies_weights && priced.leaves_right_matrix_in_place;
        match usage.work {
            Work::Matmul(product) if reads_in_place => {
                let weight_bytes =
                    product.groups * product.inner * product.cols * self.pricer_of(usage).element.bytes();
                priced.cost.temp_bytes.saturating_sub(weight_bytes / priced.cost.tiles_used)
            }
            _ => priced.cost.temp_bytes,
        }
    }
}

impl PricedNetwork {
    fn new(network: &Network, pricing: &Pricing, is_planned: IsPlanned<'_>) -> Result<Self, Refused> {
        let blocks = (0..network.blocks.len()).map(|block| PricedBlock::new(network, block, pricing, is_planned));
        let blocks = blocks.collect::<Result<Vec<_>, _>>()?;
        let total = |cycles: fn(&PricedBlock) -> u64| {
            blocks
                .iter()
                .zip(&network.blocks)
                .map(|(priced, block)| Checked::new(cycles(priced)) * block.count)
                .sum::<Checked>()
        };
        let forward = total(|block| block.forward_cycles);
        let most_cycles = (forward * 2 + total(|block| block.backward_cycles)).get()?;
        if most_cycles > u64::MAX / 2 {
            return Err(Overflow.into());
        }
        Ok(Self { forward_cycles: forward.get()?, most_cycles, blocks })
    }

    pub fn at(&self, network: &Network, place: Place) -> &PricedBlock {
        &self.blocks[network.block_at(place).0]
    }
}

impl PricedBlock {
    fn new(network: &Network, number: usize, pricing: &Pricing, is_planned: IsPlanned<'_>) -> Result<Self, Refused> {
        let block = &network.blocks[number];
        let price = |operation: &Operation, uses: &[Use]| -> Result<Vec<PricedUse>, Refused> {
            // Most operations have one use, for which `collect` would make room for four.
            let mut priced = Vec::with_capacity(uses.len());
            for usage in uses {
                priced
                    .push(pricing.price(*usage, is_planned).map_err(|refusal| Refused::of(operation, usage, refusal))?);
            }
            Ok(priced)
        };
        let mut operations = Vec::with_capacity(block.operations.len());
        let mut stashed_peak = Peak::default();
        let mut remade_peak = Peak::default();
        for (place, (operation, footprint)) in block.operations.iter().zip(&block.footprint.operations).enumerate() {
            let forward = price(operation, &operation.forward)?;
            let backward = price(operation, &operation.backward)?;
            let temporaries =
                forward.iter().chain(&backward).map(|priced| pricing.temp_bytes(priced, network.is_training));
            let temporary = temporaries.max().unwrap_or(0);
            let peak = |bytes: u64| Peak {
                activations: bytes.div_ceil(pricing.pricer.tiles()),
                temporary,
                at: Some((number, place)),
            };
            let bytes = footprint.live_bytes + footprint.gradient_bytes;
            stashed_peak = stashed_peak.or_later(peak(bytes));
            remade_peak = remade_peak.or_later(peak(bytes + footprint.kept_bytes));
            operations.push(PricedOperation { forward, backward });
        }
        let elems = block.footprint.gradient_elems;
        let mut accumulate = None;
        if pricing.accumulates_in.is_some() && elems > 0 {
            let usage =
                Use { element: pricing.accumulates_in, ..Use::new(Work::ScaledAdd { elems }, Kind::Optimizer, elems) };
            accumulate = Some(pricing.price(usage, is_planned)?);
        }
        let forward = operations.iter().flat_map(|operation| &operation.forward);
        let backward = operations.iter().flat_map(|operation| &operation.backward).chain(&accumulate);
        let forward_cycles = forward.map(PricedUse::cycles).sum::<Checked>().get()?;
        let backward_cycles = backward.map(PricedUse::cycles).sum::<Checked>().get()?;
        Ok(Self { operations, accumulate, forward_cycles, backward_cycles, stashed_peak, remade_peak })
    }
}

impl PricedUse {
    pub fn cycles(&self) -> Checked {
        (Checked::new(self.priced.cycles)
            + self.move_cycles
            + self.priced.launch_cycles
            + self.layout_cycles
            + self.link_cycles)
            * self.usage.count
    }
}

impl Peak {
    pub fn bytes(&self) -> u64 {
        self.activations + self.temporary
    }

    /// On a tie it is the earlier.
    pub fn or_later(self, later: Self) -> Self {
        if later.bytes() > self.bytes() { later } else { self }
    }

    pub fn name_in(&self, network: &Network) -> Option<String> {
        self.at.map(|(block, place)| network.blocks[block].operations[place].title.name.clone())
    }
}
