//! `--pod`: the best way to use a number of chips.

use super::priced::Workload;
use super::settings::{MOST_CHIPS, MOST_MICRO_BATCHES, MOST_REPLICAS, Optimizer, Settings, StatePlace};
use super::split::{LEAN_PROPORTIONS, Splitter};
use crate::error::Result;
use crate::kernel::Engine;
use crate::network::graph::Refused;
use crate::network::price::Pricer;
use crate::network::reader::Reader;
use crate::report::Fit;

const MOST_BATCH_DOUBLINGS: u32 = 10;
const PROPORTIONS: [f64; 3] = [0.6, 0.3, LEAN_PROPORTIONS[0]];

/// A choice that was given is the only one tried.
pub struct Pod<'a> {
    pub chips: u64,
    pub global_batch: u64,
    pub batch: Option<u64>,
    pub pipeline: Option<u64>,
    pub layers: Option<&'a [u64]>,
    pub proportion: Option<f64>,
    pub recompute: Option<bool>,
    pub state: Option<StatePlace>,
    /// What is not chosen here.
    pub settings: Settings,
}

pub struct Winner {
    pub batch: u64,
    pub proportion: f64,
    pub settings: Settings,
    score: Score,
}

#[derive(Clone, Copy)]
struct Score {
    verdict: Fit,
    samples: u64,
    cycles: u64,
    tile_bytes: u64,
}

impl Score {
    fn beats(&self, other: &Self) -> bool {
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

fn given_or<T: Copy>(given: Option<T>, choices: &[T]) -> Vec<T> {
    given.map_or_else(|| choices.into(), |given| vec![given])
}

impl Pod<'_> {
    /// The pipelines and replicas that suit the global batch.
    fn arrangements(&self, workload: &Workload<'_>, batch: u64) -> Vec<Settings> {
        let powers: Vec<u64> = (0..=MOST_CHIPS.ilog2()).map(|power| 1 << power).collect();
        let arranged = |chips: u64| {
            let replicas = Some(self.chips / chips)
                .filter(|&replicas| replicas * chips == self.chips && replicas <= MOST_REPLICAS)?;
            let micro_batches = self.global_batch.div_ceil(batch * replicas);
            let fills_the_pipeline = (workload.stages(chips)..=MOST_MICRO_BATCHES).contains(&micro_batches);
            (batch * replicas <= self.global_batch && fills_the_pipeline).then_some(Settings {
                chips,
                replicas,
                micro_batches,
                ..self.settings
            })
        };
        given_or(self.pipeline, &powers).into_iter().filter_map(arranged).collect()
    }

    /// The ways to save memory, or time, in one arrangement.
    fn variations(&self, arranged: Settings, is_training: bool) -> Vec<Settings> {
        let recomputing = given_or(self.recompute, if is_training { &[false, true] } else { &[false] });
        let places: &[StatePlace] = if arranged.state_bytes > 0 {
            &[StatePlace::Streaming, StatePlace::Chip]
        } else {
            &[StatePlace::Streaming]
        };
        let with_each_place = |recompute| {
            given_or(self.state, places).into_iter().map(move |state| Settings { recompute, state, ..arranged })
        };
        recomputing.into_iter().flat_map(with_each_place).collect()
    }

    /// The candidate's verdict, and its score unless it is sure to lose.
    fn score(
        &self,
        workload: &Workload<'_>,
        batch: u64,
        settings: Settings,
        best: Option<Score>,
    ) -> Result<(Fit, Option<Score>), Refused> {
        let samples = batch * settings.replicas * settings.micro_batches;
        let loses = |at_best: &Score| best.is_some_and(|best| !at_best.beats(&best));
        let layers = match self.layers {
            Some(layers) => layers.into(),
            None => {
                let mut splitter = Splitter::new(workload, settings);
                if best.is_some_and(|best| best.verdict < Fit::DoesNotFit) && !splitter.may_fit() {
                    return Ok((Fit::DoesNotFit, None));
                }
                let (verdict, memory) = splitter.least_memory();
                let at_best = Score { verdict, samples, cycles: 0, tile_bytes: memory.tile_bytes };
                if verdict == Fit::DoesNotFit || loses(&at_best) {
                    return Ok((verdict, Some(at_best)));
                }
                let limits = splitter.fastest(memory);
                if loses(&Score { cycles: limits.cycles.saturating_mul(settings.micro_batches), ..at_best }) {
                    return Ok((verdict, None));
                }
                splitter.most_even(limits)
            }
        };
        let outcome = workload.run(settings, &layers)?;
        let score =
            Score { verdict: outcome.verdict, samples, cycles: outcome.cycles, tile_bytes: outcome.tile_bytes() };
        Ok((outcome.verdict, Some(score)))
    }

    /// Whether any candidate of this batch may fit.
    fn try_batch(
        &self,
        reader: &dyn Reader,
        batch: u64,
        pricer: Pricer,
        engine: &Engine,
        winner: &mut Option<Winner>,
    ) -> Result<bool> {
        let built = reader.build(batch)?;
        let has_optimizer = self.settings.optimizer != Optimizer::None;
        let priced = |proportion| Workload::new(&built, pricer.with_proportion(proportion), has_optimizer, engine);
        let workloads =
            given_or(self.proportion, &PROPORTIONS).into_iter().map(priced).collect::<Result<Vec<_>, _>>()?;
        let mut may_fit = false;
        for arranged in self.arrangements(&workloads[0], batch) {
            for workload in &workloads {
                for settings in self.variations(arranged, built.network.is_training) {
                    let best = winner.as_ref().map(|winner| winner.score);
                    let (verdict, score) = self.score(workload, batch, settings, best)?;
                    may_fit |= verdict != Fit::DoesNotFit;
                    if let Some(score) = score.filter(|score| best.is_none_or(|best| score.beats(&best))) {
                        *winner = Some(Winner {
                            batch,
                            proportion: workload.pricer.options.memory_proportion,
                            settings,
                            score,
                        });
                    }
                }
            }
        }
        Ok(may_fit)
    }

    /// `None` if there is no candidate.
    pub fn choose(&self, reader: &dyn Reader, pricer: Pricer, engine: &Engine) -> Result<Option<Winner>> {
        let doubled: Vec<u64> = (0..=MOST_BATCH_DOUBLINGS).map(|doublings| reader.least_batch() << doublings).collect();
        let mut winner = None;
        for batch in given_or(self.batch, &doubled) {
            match self.try_batch(reader, batch, pricer, engine, &mut winner) {
                Ok(true) => {}
                Err(error) if winner.is_none() => return Err(error),
                // A larger batch would not fit either.
                _ => break,
            }
        }
        Ok(winner)
    }
}
