//! The balanced split, the sum of the beats and the choice of `--pod`, each against brute force.

use proptest::prelude::*;

use super::obstacle::Obstacle;
use super::pod::{Judgement, Pod, Round, Winner};
use super::priced::Workload;
use super::schedule::{Beat, Outcome, Stage};
use super::split::Splitter;
use super::ways::streamed;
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
use crate::network::forward::{Extras, Marks};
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
        Ok(Model {
            pass: self.graph(task),
            later_token: task.generate.map(|_| self.graph(task)),
            description: Description::default(),
        })
    }
}

impl Chain {
    fn graph(&self, task: &Task) -> ForwardGraph {
        let mut graph = ForwardGraph::default();
        let shared = graph.weight(Weight { elems: 9000, is_shared: true, ..Weight::default() });
        let mut input = graph.tensor(100, Storage::Floats);
        let mut ids = Vec::new();
        for &(size, weights, shares) in &self.blocks {
            let elems = 1000 * size * task.batch;
            let result = graph.tensor(elems, Storage::Floats);
            let weight = if shares {
                shared
            } else {
                graph.weight(Weight { elems: 4000 * weights / task.width, ..Weight::default() })
            };
            let operation = Operation {
                title: Title::default(),
                form: Form::Activation(Activation::Tanh),
                kind: None,
                elems,
                inputs: vec![Input::of_tensor(input, elems), Input::constant([weight], 1)],
                results: vec![result],
                keeps: Keeps::Inputs,
                is_a_node: false,
                marks: Marks::default(),
                extras: Extras::default(),
            };
            ids.push(graph.block(Block { operations: vec![operation], ..Block::default() }));
            input = result;
        }
        graph.layout =
            Some(Layout { front: ids.remove(0), tail: ids.pop().unwrap(), layers: ids, is_tied: self.is_tied });
        graph.outputs = vec![input];
        graph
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
        weights: Residence::Chip,
        streaming_memory: 1 << 20,
        host: Host { link: HostLink::Wait, input_bytes: None, seconds: 0.0, loader_rate: None },
    }
}

/// Splits and runs every candidate of a round.
fn best_of_all(pod: &Pod<'_>, workloads: &Workloads<'_>, round: Round) -> Option<Winner> {
    let mut winner: Option<Winner> = None;
    for batch in pod.batches(1) {
        let mut is_promising = false;
        for candidate in pod.candidates(workloads, round, batch).unwrap() {
            let workload = workloads.priced(&candidate).unwrap();
            let outcome = workload.run_balanced(candidate, None).unwrap();
            if Obstacle::of(&candidate, workload.pricer().target(), workload.network(), &outcome.layers()).is_some() {
                continue;
            }
            let (score, promises) = pod.score(&workload, &candidate, &outcome).unwrap();
            is_promising |= promises;
            if winner.is_none_or(|(_, best)| score.beats(&best)) {
                winner = Some((candidate, score));
            }
        }
        if !is_promising {
            break;
        }
    }
    winner.filter(|(_, score)| round.ranks_misfits || score.verdict != Fit::DoesNotFit)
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
        global_batch in prop::option::of(1..300u64),
        (is_training, generates, streams, tries_slices, ranks_misfits) in any::<(bool, bool, bool, bool, bool)>(),
        width in 1..3u64,
        budget in prop::option::of((5_000..200_000u64, any::<bool>())),
        tile_memory in 20_000..400_000u64,
    ) {
        let mut asked = plain_execution(is_training);
        if is_training {
            asked = Execution { optimizer: Optimizer::Adam, state_bytes: 6, ..asked };
        } else if generates {
            asked = Execution { micro_batches: 1, task: Task { generate: Some(5), ..asked.task }, ..asked };
        }
        let open = Open {
            batch: true, pipeline: true, memory_proportion: false, recompute: true, state: true, shard_state: true,
            micro_batches: true, width: true, slices: true, weights: true,
        };
        let limits_latency = budget.is_some_and(|(_, is_on_latency)| is_on_latency);
        let judge = |_: &Workload, _: &Execution, outcome: &Outcome| {
            let figure = if limits_latency { outcome.timing.latency_cycles.unwrap_or(0) } else { outcome.tile_bytes() };
            let excess = budget.map_or(1.0, |(most, _)| figure as f64 / most as f64).max(1.0);
            Ok(Judgement { excess, keeps_to_its_latency: !limits_latency || excess <= 1.0 })
        };
        let pod = Pod { chips, global_batch, layers: None, asked, open, allows_streaming: true, limits_latency, judge: Some(&judge) };
        let base = if streams { streamed(asked, open) } else { asked };
        let round = Round { base: base.with_width(width), tries_slices, ranks_misfits };
        let engine = Engine::default();
        let workloads = Workloads::new(&chain, machine(tile_memory), &engine);
        let execution_of = |winner: Option<Winner>| winner.map(|(execution, _)| execution);
        prop_assert_eq!(execution_of(pod.search(&workloads, round).unwrap()), execution_of(best_of_all(&pod, &workloads, round)));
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
