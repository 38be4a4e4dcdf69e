//! `--pod`: the best way to use a number of chips.
//!
//! A first round searches at the request's own width, slices and place of the weights. Only if its winner leaves
//! something to be desired does a second round try the other widths, slices and streaming weights.

mod candidates;
mod score;

pub use score::{Judgement, Score};

use super::obstacle::Obstacle;
use super::priced::Workload;
use super::schedule::Outcome;
use super::split::Splitter;
use super::ways::{streamed, widths};
use super::workloads::Workloads;
use crate::error::Result;
use crate::network::execution::{Execution, Open, Residence};
use crate::report::Fit;

pub type Judge<'a> = &'a dyn Fn(&Workload, &Execution, &Outcome) -> Result<Judgement>;

pub struct Pod<'a> {
    pub chips: u64,
    /// The samples of a step, if they were given.
    pub global_batch: Option<u64>,
    pub layers: Option<&'a [u64]>,
    /// It has the only value of each choice that is not open.
    pub asked: Execution,
    pub open: Open,
    /// Whether none of the flags that streaming weights refuse was given.
    pub allows_streaming: bool,
    /// Whether there is a budget on the time of the first token or of a later one.
    pub limits_latency: bool,
    /// It holds a candidate to the budgets, if there are any.
    pub judge: Option<Judge<'a>>,
}

/// One search over the batches and the choices that follow them.
#[derive(Clone, Copy)]
pub struct Round {
    /// It has the width and the place of the weights.
    pub base: Execution,
    pub tries_slices: bool,
    /// Otherwise a candidate that does not fit is passed over, which needs far fewer plans.
    pub ranks_misfits: bool,
}

pub type Winner = (Execution, Score);

impl Pod<'_> {
    /// A pipeline that the user gave is costed whatever it meets.
    fn meets_an_obstacle(&self, workloads: &Workloads<'_>, candidate: Execution) -> Result<bool> {
        let network = &workloads.built(&candidate.task)?.pass;
        if !self.open.pipeline {
            return Ok(false);
        } else if !(network.is_training && candidate.pipeline > 1 && network.shares_weights_between_blocks()) {
            return Ok(Obstacle::of_chips(&candidate, workloads.machine.target()).is_some());
        }
        let (layers, _) = Splitter::new(&*workloads.priced(&candidate)?, candidate).balanced();
        Ok(Obstacle::of(&candidate, workloads.machine.target(), network, &layers).is_some())
    }

    /// The candidate's verdict, with its split unless it is sure to lose to `best`.
    fn split(&self, workload: &Workload, candidate: Execution, best: Option<Score>) -> (Fit, Option<Vec<u64>>) {
        let mut splitter = Splitter::new(workload, candidate);
        let (verdict, memory) = splitter.least_memory();
        // A candidate that loses may still be the one that lets the batch grow, which only its latency can tell.
        let loses = |at_best: Score| !self.limits_latency && best.is_some_and(|best| !at_best.beats(&best));
        let at_best = self.best_case(&candidate, verdict, memory.tile_bytes);
        if loses(at_best) {
            return (verdict, None);
        }
        let limits = splitter.fastest(memory);
        if loses(at_best.taking(limits.cycles.saturating_mul(candidate.micro_batches))) {
            return (verdict, None);
        }
        (verdict, Some(splitter.most_even(limits)))
    }

    /// It returns whether the candidate may fit and keeps to any budgets on latency.
    fn try_candidate(
        &self,
        workloads: &Workloads<'_>,
        round: Round,
        candidate: Execution,
        winner: &mut Option<Winner>,
    ) -> Result<bool> {
        let best = winner.map(|(_, score)| score);
        let needs_to_fit = !round.ranks_misfits || best.is_some_and(|best| best.verdict < Fit::DoesNotFit);
        if (needs_to_fit && !workloads.may_fit(candidate)?) || self.meets_an_obstacle(workloads, candidate)? {
            return Ok(false);
        }
        let workload = workloads.priced(&candidate)?;
        let outcome = if self.layers.is_some() || candidate.pipeline == 1 {
            workload.run_balanced(candidate, self.layers)?
        } else {
            match self.split(&workload, candidate, best) {
                (_, Some(layers)) => workload.run(candidate, &layers)?,
                (verdict, None) => return Ok(verdict != Fit::DoesNotFit),
            }
        };
        let (score, is_promising) = self.score(&workload, &candidate, &outcome)?;
        if (round.ranks_misfits || score.verdict != Fit::DoesNotFit) && best.is_none_or(|best| score.beats(&best)) {
            *winner = Some((candidate, score));
        }
        Ok(is_promising)
    }

    fn try_batch(
        &self,
        workloads: &Workloads<'_>,
        round: Round,
        batch: u64,
        winner: &mut Option<Winner>,
    ) -> Result<bool> {
        let mut is_promising = false;
        for candidate in self.candidates(workloads, round, batch)? {
            is_promising |= self.try_candidate(workloads, round, candidate, winner)?;
        }
        Ok(is_promising)
    }

    pub fn search(&self, workloads: &Workloads<'_>, round: Round) -> Result<Option<Winner>> {
        let mut winner = None;
        for batch in self.batches(workloads.reader.least_batch()) {
            match self.try_batch(workloads, round, batch, &mut winner) {
                Ok(true) => {}
                Err(error) if winner.is_none() => return Err(error),
                // A larger batch would do no better.
                _ => break,
            }
        }
        Ok(winner)
    }

    /// The widths are tried from the smallest, for as long as each that fits is better than the last.
    fn best_in_a_place(&self, workloads: &Workloads<'_>, base: Execution) -> Result<Option<Winner>> {
        let mut best: Option<Winner> = None;
        for width in widths(&base, self.open).into_iter().filter(|&width| self.chips.is_multiple_of(width)) {
            let round = Round { base: base.with_width(width), tries_slices: self.open.slices, ranks_misfits: false };
            match self.search(workloads, round)? {
                Some((_, score)) if best.is_some_and(|(_, best)| !score.beats(&best)) => break,
                Some(winner) => best = Some(winner),
                None => {}
            }
        }
        Ok(best)
    }

    fn second_round(&self, workloads: &Workloads<'_>) -> Result<Option<Winner>> {
        let asked = self.asked;
        let may_stream = self.open.weights && self.allows_streaming && workloads.machine.target().has_streaming_memory;
        let resident = match asked.weights {
            Residence::Chip => self.best_in_a_place(workloads, asked)?,
            Residence::Streaming => None,
        };
        let streaming = match asked.streams_weights() || may_stream {
            true => self.best_in_a_place(workloads, streamed(asked, self.open))?,
            false => None,
        };
        // Streaming can be a thousand times slower, so between the places a better verdict counts for nothing.
        Ok(match resident.zip(streaming) {
            Some(((_, on_chips), (_, streamed))) if streamed.beats_whatever_its_verdict(&on_chips) => streaming,
            _ => resident.or(streaming),
        })
    }

    /// It is `None` if the first round has no candidate.
    pub fn choose(&self, workloads: &Workloads<'_>) -> Result<Option<Execution>> {
        let first = Round { base: self.asked, tries_slices: false, ranks_misfits: false };
        if self.candidates(workloads, first, self.batches(workloads.reader.least_batch())[0])?.is_empty() {
            return Ok(None);
        } else if self.asked.task.generate.is_none()
            && let Some((winner, score)) = self.search(workloads, first)?
            && score.leaves_nothing_to_be_desired()
        {
            return Ok(Some(winner));
        }
        let winner = match self.second_round(workloads)? {
            None => self.search(workloads, Round { ranks_misfits: true, ..first })?,
            winner => winner,
        };
        Ok(winner.map(|(execution, _)| execution))
    }
}
