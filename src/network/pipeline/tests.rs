//! The balanced split, the sum of the beats and the choice of `--pod`, each against brute force.

use proptest::prelude::*;

use super::obstacle::Obstacle;
use super::pod::{Pod, Score};
use super::schedule::{Beat, Stage};
use super::split::Splitter;
use super::workloads::Workloads;
use crate::error::Result;
use crate::family::work::Activation;
use crate::family::work::price::Pricer;
use crate::ipu::ElementType::{self, Half};
use crate::ipu::Target;
use crate::ipu::target::MK2;
use crate::kernel::Engine;
use crate::network::execution::{Execution, GradientType, Host, HostLink, Kernels, Open, Optimizer, Residence, Task};
use crate::network::form::Form;
use crate::network::forward::{Block, ForwardGraph, Input, Keeps, Layout, Operation, Storage, Title, Weight};
use crate::network::reader::{Description, Model, Reader};
use crate::plan::Options;
use crate::report::Fit;

/// A model of one operation in each block. The first block is the front and the last is the tail.
#[derive(Debug)]
struct Chain {
    /// A block's result for each sample, its weights, and whether those are the ones that blocks share.
    blocks: Vec<(u64, u64, bool)>,
    is_tied: bool,
}

impl Reader for Chain {
    fn element(&self) -> ElementType {
        Half
    }

    fn read(&self, task: &Task) -> Result<Model<ForwardGraph>> {
        let mut graph = ForwardGraph::default();
        let shared = graph.weight(Weight { elems: 9000, is_shared: true, ..Weight::default() });
        let mut input = graph.tensor(100, Storage::Floats);
        let mut ids = Vec::new();
        for &(size, weights, shares) in &self.blocks {
            let elems = 1000 * size * task.batch;
            let result = graph.tensor(elems, Storage::Floats);
            let weight =
                if shares { shared } else { graph.weight(Weight { elems: 4000 * weights, ..Weight::default() }) };
            let operation = Operation {
                title: Title::default(),
                form: Form::Activation(Activation::Tanh),
                kind: None,
                elems,
                inputs: vec![Input::of_tensor(input, elems), Input::constant([weight], 1)],
                results: vec![result],
                keeps: Keeps::Inputs,
                is_a_node: false,
            };
            ids.push(graph.block(Block { operations: vec![operation], cache_elems: 0 }));
            input = result;
        }
        graph.layout =
            Some(Layout { front: ids.remove(0), tail: ids.pop().unwrap(), layers: ids, is_tied: self.is_tied });
        graph.outputs = vec![input];
        Ok(Model { pass: graph, later_token: None, description: Description::default() })
    }
}

fn chain() -> impl Strategy<Value = Chain> {
    let block = (prop_oneof![Just(1u64), 1..9u64], 0..5u64, prop::bool::weighted(0.2));
    (prop::collection::vec(block, 3..11), any::<bool>()).prop_map(|(blocks, is_tied)| Chain { blocks, is_tied })
}

fn machine(tile_memory: u64) -> Pricer {
    let options = Options { target: Target { tile_memory, ..MK2 }, tiles: 2, partials: Half, memory_proportion: 0.6 };
    Pricer { element: Half, model: crate::cost::Model::Auto, options }
}

fn plain_execution(is_training: bool) -> Execution {
    Execution {
        task: Task { element: Half, ..Task::for_a_test(is_training, 2) },
        partials: Half,
        memory_proportion: 0.6,
        pipeline: 1,
        replicas: 1,
        micro_batches: 8,
        optimizer: Optimizer::None,
        recompute: false,
        state: Residence::Chip,
        shard_state: false,
        state_bytes: 0,
        gradient_type: GradientType::Float,
        kernels: Kernels::Stock,
        host: Host { link: HostLink::Wait, input_bytes: None, seconds: 0.0, loader_rate: None },
    }
}

/// Splits and runs every candidate.
fn best_of_all(pod: &Pod<'_>, workloads: &Workloads<'_>) -> Option<Execution> {
    let mut winner: Option<(Execution, Score)> = None;
    for batch in pod.batches(1) {
        let model = workloads.built(&pod.asked.with_batch(batch).task).unwrap();
        let mut may_fit = false;
        for candidate in pod.candidates(batch, &model.pass) {
            let workload = workloads.priced(&candidate).unwrap();
            let outcome = workload.run_balanced(candidate, None).unwrap();
            if Obstacle::of(&candidate, workload.pricer().target(), &model.pass, &outcome.layers()).is_some() {
                continue;
            }
            let score = Score::of(&candidate, &outcome);
            may_fit |= outcome.verdict != Fit::DoesNotFit;
            if winner.is_none_or(|(_, best)| score.beats(&best)) {
                winner = Some((candidate, score));
            }
        }
        if !may_fit {
            break;
        }
    }
    winner.map(|(execution, _)| execution)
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
        chain in chain(),
        chips in 1..6u64,
        (is_training, recompute) in any::<(bool, bool)>(),
        tile_memory in 20_000..150_000u64,
    ) {
        let execution = Execution { pipeline: chips, recompute: recompute && is_training, ..plain_execution(is_training) };
        let workload = Workloads::new(&chain, machine(tile_memory), &Engine::default()).priced(&execution).unwrap();
        let rank = |layers: Vec<u64>| {
            let outcome = workload.run(execution, &layers).unwrap();
            let excess = if outcome.verdict == Fit::DoesNotFit { outcome.tile_bytes() } else { 0 };
            let slowest = outcome.chips.iter().map(|chip| chip.cycles).max();
            (outcome.verdict, excess, slowest, layers.iter().map(|count| count * count).sum::<u64>(), layers)
        };
        let (verdict, .., layers) = every_split(chain.blocks.len() as u64 - 2, chips).into_iter().map(rank).min().unwrap();
        prop_assert_eq!(Splitter::new(&workload, execution).balanced(), (layers, verdict));
    }

    #[test]
    fn the_pod_chooses_as_a_search_that_skips_nothing(
        chain in chain(),
        chips in prop::sample::select(&[1u64, 2, 4, 8, 16][..]),
        global_batch in 1..300u64,
        is_training: bool,
        tile_memory in 20_000..400_000u64,
    ) {
        let mut asked = plain_execution(is_training);
        if is_training {
            asked = Execution { optimizer: Optimizer::Adam, state_bytes: 6, ..asked };
        }
        let open = Open { batch: true, pipeline: true, memory_proportion: false, recompute: true, state: true, shard_state: true };
        let pod = Pod { chips, global_batch, layers: None, asked, open };
        let engine = Engine::default();
        let workloads = Workloads::new(&chain, machine(tile_memory), &engine);
        prop_assert_eq!(pod.choose(&workloads).unwrap(), best_of_all(&pod, &workloads));
    }

    #[test]
    fn the_beats_sum_as_when_each_is_played_out(
        stages in prop::collection::vec((0..4usize, 0..100u64), 1..10),
        micro_batches in 1..25u64,
        (hop, stream, overlaps) in (0..30u64, 0..200u64, any::<bool>()),
    ) {
        let stages: Vec<Stage> = stages.into_iter().map(|(chip, cycles)| Stage { chip, cycles }).collect();
        let mut beats = vec![[0; 4]; stages.len() + micro_batches as usize - 1];
        for (place, stage) in stages.iter().enumerate() {
            (0..micro_batches as usize).for_each(|micro_batch| beats[place + micro_batch][stage.chip] += stage.cycles);
        }
        let mut played_out = 0;
        for (beat, work) in (0..).zip(beats) {
            let busy = work.into_iter().max().unwrap() + hop;
            let streaming = if beat < micro_batches { stream } else { 0 };
            played_out += if overlaps { busy.max(streaming) } else { busy + streaming };
        }
        let beat = Beat { hop: hop.into(), stream: stream.into(), overlaps };
        prop_assert_eq!(beat.sum(&stages, 4, micro_batches), u128::from(played_out));
    }
}
