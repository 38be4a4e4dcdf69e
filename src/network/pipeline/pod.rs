//! `--pod`: the best way to use a number of chips.

use super::fewest::LEAN_PROPORTIONS;
use super::obstacle::Obstacle;
use super::priced::Workload;
use super::schedule::Outcome;
use super::split::Splitter;
use super::workloads::Workloads;
use crate::error::Result;
use crate::network::execution::{
    Execution, MOST_CHIPS, MOST_MICRO_BATCHES, MOST_REPLICAS, Open, Residence, USUAL_PROPORTION,
};
use crate::network::lowered::{Network, Refused};
use crate::report::Fit;

const MOST_BATCH_DOUBLINGS: u32 = 10;
const PROPORTIONS: [f64; 3] = [USUAL_PROPORTION, 0.3, LEAN_PROPORTIONS[0]];

pub struct Pod<'a> {
    pub chips: u64,
    pub global_batch: u64,
    pub layers: Option<&'a [u64]>,
    /// It has the only value of each choice that is not open.
    pub asked: Execution,
    pub open: Open,
}

#[derive(Clone, Copy)]
pub struct Score {
    pub verdict: Fit,
    pub samples: u64,
    pub cycles: u64,
    pub tile_bytes: u64,
}

impl Score {
    pub fn of(candidate: &Execution, outcome: &Outcome) -> Self {
        Self {
            verdict: outcome.verdict,
            samples: candidate.samples(),
            cycles: outcome.cycles,
            tile_bytes: outcome.tile_bytes(),
        }
    }

    pub fn beats(&self, other: &Self) -> bool {
        match (self.verdict, other.verdict) {
            (own, others) if own != others => own < others,
            (Fit::DoesNotFit, _) => self.tile_bytes < other.tile_bytes,
            _ => {
                u128::from(self.samples) * u128::from(other.cycles)
                    > u128::from(other.samples) * u128::from(self.cycles)
            }
        }
    }
}

/// Each candidate with each value of an open choice. The choices that are made first vary slowest.
fn varied<T: Copy>(
    candidates: Vec<Execution>,
    is_open: bool,
    values: &[T],
    set: fn(&mut Execution, T),
) -> Vec<Execution> {
    if !is_open {
        return candidates;
    }
    let mut varied = Vec::with_capacity(candidates.len() * values.len());
    for mut candidate in candidates {
        for &value in values {
            set(&mut candidate, value);
            varied.push(candidate);
        }
    }
    varied
}

impl Pod<'_> {
    pub fn batches(&self, least_batch: u64) -> Vec<u64> {
        match self.open.batch {
            true => (0..=MOST_BATCH_DOUBLINGS).map(|doublings| least_batch << doublings).collect(),
            false => vec![self.asked.task.batch],
        }
    }

    /// The candidate with the replicas and the micro-batches that follow from its pipeline, if those suit it.
    fn arranged(&self, candidate: Execution, network: &Network) -> Option<Execution> {
        let replicas = self.chips / candidate.pipeline;
        let samples_at_once = candidate.task.batch * replicas;
        if replicas * candidate.pipeline != self.chips
            || replicas > MOST_REPLICAS
            || samples_at_once > self.global_batch
        {
            return None;
        }
        let micro_batches = self.global_batch.div_ceil(samples_at_once);
        let fills_the_pipeline = (network.stages(candidate.pipeline)..=MOST_MICRO_BATCHES).contains(&micro_batches);
        fills_the_pipeline.then_some(Execution { replicas, micro_batches, ..candidate })
    }

    /// The candidates of one batch, which all share its network. There are at most 216, and the first wins a tie.
    pub fn candidates(&self, batch: u64, network: &Network) -> Vec<Execution> {
        let Self { asked, open, .. } = self;
        let lengths: Vec<u64> = (0..=MOST_CHIPS.ilog2()).map(|power| 1 << power).collect();
        let pipelines =
            varied(vec![asked.with_batch(batch)], open.pipeline, &lengths, |it, length| it.pipeline = length);
        let mut all = pipelines.into_iter().filter_map(|candidate| self.arranged(candidate, network)).collect();
        all = varied(all, open.memory_proportion, &PROPORTIONS, |it, proportion| it.memory_proportion = proportion);
        all = varied(all, open.recompute && asked.task.is_training, &[false, true], |it, is_on| it.recompute = is_on);
        let has_state = asked.state_bytes > 0;
        let residences = [Residence::Chip, Residence::Streaming];
        all = varied(all, open.state && has_state, &residences, |it, residence| it.state = residence);
        all = varied(all, open.shard_state && has_state, &[false, true], |it, is_on| it.shard_state = is_on);
        all.retain(|candidate| candidate.replicas > 1 || candidate.shard_state == asked.shard_state);
        all
    }

    /// A pipeline that the user gave is costed whatever it meets.
    fn skips(&self, workload: &Workload, candidate: Execution) -> bool {
        let network = workload.network();
        let target = workload.pricer().target();
        let depends_on_the_split =
            network.is_training && candidate.pipeline > 1 && network.shares_weights_between_blocks();
        let obstacle = match depends_on_the_split {
            true => Obstacle::of(&candidate, target, network, &Splitter::new(workload, candidate).balanced().0),
            false => Obstacle::of_chips(&candidate, target),
        };
        self.open.pipeline && obstacle.is_some()
    }

    /// The candidate's verdict, and its score unless it is sure to lose.
    fn score(
        &self,
        workload: &Workload,
        candidate: Execution,
        best: Option<Score>,
    ) -> Result<(Fit, Option<Score>), Refused> {
        let samples = candidate.samples();
        let loses = |at_best: &Score| best.is_some_and(|best| !at_best.beats(&best));
        let layers = match self.layers {
            Some(layers) => layers.into(),
            None => {
                let mut splitter = Splitter::new(workload, candidate);
                if best.is_some_and(|best| best.verdict < Fit::DoesNotFit) && !splitter.may_fit() {
                    return Ok((Fit::DoesNotFit, None));
                }
                let (verdict, memory) = splitter.least_memory();
                let at_best = Score { verdict, samples, cycles: 0, tile_bytes: memory.tile_bytes };
                if verdict == Fit::DoesNotFit || loses(&at_best) {
                    return Ok((verdict, Some(at_best)));
                }
                let limits = splitter.fastest(memory);
                if loses(&Score { cycles: limits.cycles.saturating_mul(candidate.micro_batches), ..at_best }) {
                    return Ok((verdict, None));
                }
                splitter.most_even(limits)
            }
        };
        let outcome = workload.run(candidate, &layers)?;
        Ok((outcome.verdict, Some(Score::of(&candidate, &outcome))))
    }

    /// It returns whether any candidate of this batch may fit.
    fn try_batch(
        &self,
        workloads: &Workloads<'_>,
        batch: u64,
        winner: &mut Option<(Execution, Score)>,
    ) -> Result<bool> {
        let model = workloads.built(&self.asked.with_batch(batch).task)?;
        let mut may_fit = false;
        for candidate in self.candidates(batch, &model.pass) {
            let best = winner.map(|(_, score)| score);
            let workload = workloads.priced(&candidate)?;
            if self.skips(&workload, candidate) {
                continue;
            }
            let (verdict, score) = self.score(&workload, candidate, best)?;
            may_fit |= verdict != Fit::DoesNotFit;
            if let Some(score) = score
                && best.is_none_or(|best| score.beats(&best))
            {
                *winner = Some((candidate, score));
            }
        }
        Ok(may_fit)
    }

    /// It is `None` if there is no candidate.
    pub fn choose(&self, workloads: &Workloads<'_>) -> Result<Option<Execution>> {
        let mut winner = None;
        for batch in self.batches(workloads.reader.least_batch()) {
            match self.try_batch(workloads, batch, &mut winner) {
                Ok(true) => {}
                Err(error) if winner.is_none() => return Err(error),
                // A larger batch would not fit either.
                _ => break,
            }
        }
        Ok(winner.map(|(execution, _)| execution))
    }
}
