//! The balanced split and the sum of the beats, against brute force.

use proptest::prelude::*;

use super::priced::Workload;
use super::settings::{Optimizer, Settings, StatePlace};
use super::split::Splitter;
use super::step::{Stage, sum_of_beats};
use crate::cost::Model;
use crate::ipu::ElementType::Half;
use crate::ipu::Target;
use crate::ipu::target::MK2;
use crate::kernel::Engine;
use crate::network::backward::Gradient;
use crate::network::graph::{Builder, Kind, Layout, Operation, Use, Weight};
use crate::network::price::Pricer;
use crate::network::reader::{Built, Description, Head};
use crate::network::work::{Arithmetic, Work};
use crate::plan::Options;
use crate::report::Fit;

/// A block's result, its weights, and whether those are the ones that blocks share.
type Sizes = (u64, u64, bool);

/// The first block is the front and the last is the tail.
fn chain(blocks: &[Sizes], is_training: bool, is_tied: bool) -> Built {
    let mut builder = Builder::default();
    let shared = builder.weight(Weight { elems: 9000, is_shared: true, ..Weight::default() });
    let mut input = builder.tensor(100);
    let mut ids = Vec::new();
    for &(elems, weights, shares) in blocks {
        let request = Use::new(Work::each(Arithmetic::Add, 1000 * elems), Kind::Other, 0);
        let result = builder.tensor(1000 * elems);
        let weight =
            if shares { shared } else { builder.weight(Weight { elems: 4000 * weights, ..Weight::default() }) };
        builder.add(Operation {
            forward: vec![request],
            backward: request.gradients(if is_training { Gradient::Own } else { Gradient::None }),
            reads: vec![input],
            writes: vec![result],
            keeps: vec![input, result],
            weights: vec![weight],
            ..Operation::default()
        });
        input = result;
        ids.push(builder.end_block(0));
    }
    let layout = Layout { front: ids.remove(0), tail: ids.pop().unwrap(), layers: ids, is_tied };
    let network = builder.finish(layout, &[input], is_training).unwrap();
    Built { network, later_token: None, description: Description::new("test", Head::None) }
}

fn every_split(layers: u64, chips: u64) -> Vec<Vec<u64>> {
    if chips == 1 {
        return vec![vec![layers]];
    }
    let starting_with =
        |first| every_split(layers - first, chips - 1).into_iter().map(move |rest| [vec![first], rest].concat());
    (0..=layers).flat_map(starting_with).collect()
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn the_balanced_split_is_the_best_of_all(
        blocks in prop::collection::vec((prop_oneof![Just(1u64), 1..9u64], 0..5u64, prop::bool::weighted(0.2)), 3..11),
        chips in 1..6u64,
        (is_training, is_tied, recompute) in any::<(bool, bool, bool)>(),
        tile_memory in 20_000..150_000u64,
    ) {
        let built = chain(&blocks, is_training, is_tied);
        let options = Options { target: Target { tile_memory, ..MK2 }, tiles: 2, partials: Half, memory_proportion: 0.6 };
        let workload = Workload::new(&built, Pricer { element: Half, model: Model::Auto, options }, false, &Engine::default()).unwrap();
        let settings = Settings {
            chips,
            replicas: 1,
            micro_batches: 8,
            optimizer: Optimizer::None,
            recompute: recompute && is_training,
            state: StatePlace::Streaming,
            shard_state: true,
            state_bytes: 0,
            generate: None,
        };
        let rank = |layers: Vec<u64>| {
            let outcome = workload.run(settings, &layers).unwrap();
            let excess = if outcome.verdict == Fit::DoesNotFit { outcome.tile_bytes() } else { 0 };
            let slowest = outcome.chips.iter().map(|chip| chip.cycles).max();
            (outcome.verdict, excess, slowest, layers.iter().map(|count| count * count).sum::<u64>(), layers)
        };
        let (verdict, .., layers) = every_split(blocks.len() as u64 - 2, chips).into_iter().map(rank).min().unwrap();
        prop_assert_eq!(Splitter::new(&workload, settings).balanced(), (layers, verdict));
    }

    #[test]
    fn the_beats_sum_as_when_each_is_played_out(
        stages in prop::collection::vec((0..4usize, 0..100u64), 1..10),
        micro_batches in 1..25u64,
    ) {
        let stages: Vec<Stage> = stages.into_iter().map(|(chip, cycles)| Stage { chip, cycles }).collect();
        let mut beats = vec![[0; 4]; stages.len() + micro_batches as usize];
        for (place, stage) in stages.iter().enumerate() {
            (0..micro_batches as usize).for_each(|micro_batch| beats[place + micro_batch][stage.chip] += stage.cycles);
        }
        let played_out: u64 = beats.iter().map(|work| work.iter().max().unwrap()).sum();
        prop_assert_eq!(sum_of_beats(&stages, 4, micro_batches), u128::from(played_out));
    }
}
