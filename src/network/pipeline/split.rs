//! Chooses the layers of each chip.

use super::chip::Loader;
use super::priced::Workload;
use crate::network::execution::Execution;
use crate::network::lowered::Place;
use crate::plan::bisect;
use crate::report::Fit;

/// What every chip must keep to.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub tile_bytes: u64,
    counts_margin: bool,
    pub cycles: u64,
}

pub struct Splitter<'a> {
    loader: Loader<'a>,
    layers: usize,
}

impl<'a> Splitter<'a> {
    pub fn new(workload: &'a Workload, execution: Execution) -> Self {
        Self { loader: Loader::new(workload, execution), layers: workload.network().layer_count() }
    }

    fn is_within(&self, limits: Limits) -> bool {
        let margin = if limits.counts_margin { self.loader.margin() } else { 0 };
        self.loader.cycles() <= limits.cycles
            && self.loader.memory().total().saturating_add(margin) <= limits.tile_bytes
    }

    /// How many of these layers a chip can take, in their order. `None` if it passes the limits even with none.
    fn capacity(&mut self, chip: u64, layers: impl Iterator<Item = usize>, limits: Limits) -> Option<usize> {
        self.loader.load(chip, 0..0);
        if !self.is_within(limits) {
            return None;
        }
        let still_fits = |&layer: &usize| {
            self.loader.add(Place::Layer(layer));
            self.is_within(limits)
        };
        Some(layers.take_while(still_fits).count())
    }

    /// Where each chip starts at the latest, if any split keeps to the limits. Each chip takes all that it can.
    fn latest_starts(&mut self, limits: Limits) -> Option<Vec<usize>> {
        let mut starts = Vec::new();
        let mut next = 0;
        for chip in 0..self.loader.execution.pipeline {
            starts.push(next);
            next += self.capacity(chip, next..self.layers, limits)?;
        }
        (next == self.layers).then_some(starts)
    }

    fn allows(&mut self, limits: Limits) -> bool {
        self.latest_starts(limits).is_some()
    }

    fn tile_limits(&self, counts_margin: bool) -> Limits {
        Limits { tile_bytes: self.loader.workload.tile_memory(), counts_margin, cycles: u64::MAX }
    }

    pub fn may_fit(&mut self) -> bool {
        self.allows(self.tile_limits(false))
    }

    /// The best verdict of any split, and the limits on memory that go with it.
    pub fn least_memory(&mut self) -> (Fit, Limits) {
        let whole_tile = self.tile_limits(false);
        if self.allows(self.tile_limits(true)) {
            return (Fit::Fits, self.tile_limits(true));
        } else if self.allows(whole_tile) {
            return (Fit::Tight, whole_tile);
        }
        let last_chip = self.loader.execution.pipeline - 1;
        let of_chip = |chip| {
            self.loader.load(chip, if chip == 0 { 0..self.layers } else { 0..0 });
            self.loader.memory().total()
        };
        let with_all_on_the_first = [0, last_chip].map(of_chip).into_iter().fold(0, u64::max);
        let tile_bytes = match self.loader.execution.pipeline {
            1 => with_all_on_the_first,
            _ => bisect(whole_tile.tile_bytes, with_all_on_the_first, |tile_bytes| {
                self.allows(Limits { tile_bytes, ..whole_tile })
            }),
        };
        (Fit::DoesNotFit, Limits { tile_bytes, ..whole_tile })
    }

    /// The limits with the fewest cycles that the slowest chip can have under these limits on memory.
    pub fn fastest(&mut self, memory: Limits) -> Limits {
        let most_cycles = self.loader.workload.pass.most_cycles + 1;
        Limits { cycles: bisect(0, most_cycles, |cycles| self.allows(Limits { cycles, ..memory })), ..memory }
    }

    /// Of the splits that keep to the limits, the one with the least sum of squares, and then the smallest list.
    pub fn most_even(&mut self, limits: Limits) -> Vec<u64> {
        let latest_starts = self.latest_starts(limits).expect("some split keeps to the limits");
        // For each start of the next chip, from its earliest: the least sum from there on, and that chip's end.
        let mut next_earliest = self.layers;
        let mut next_best = vec![(0, self.layers)];
        let mut tables = Vec::new();
        for (chip, &latest) in latest_starts.iter().enumerate().rev() {
            let chip = chip as u64;
            let earliest = next_earliest - self.capacity(chip, (0..next_earliest).rev(), limits).unwrap_or(0);
            let mut best = vec![(usize::MAX, 0); latest + 1 - earliest];
            // Squares are convex, so an earlier start never has a later best end.
            let mut last_end = next_earliest + next_best.len() - 1;
            for start in (earliest..=latest).rev() {
                if last_end > next_earliest {
                    last_end = start + self.capacity(chip, start..last_end, limits).unwrap_or(0);
                }
                let sum_to = |end: usize| ((end - start).pow(2) + next_best[end - next_earliest].0, end);
                best[start - earliest] = (next_earliest.max(start)..=last_end).map(sum_to).min().expect("it can end");
                last_end = best[start - earliest].1;
            }
            tables.push((earliest, best.clone()));
            next_earliest = earliest;
            next_best = best;
        }
        let mut start = 0;
        let count_of = |(earliest, best): &(usize, Vec<(usize, usize)>)| {
            let end = best[start - earliest].1;
            (end - std::mem::replace(&mut start, end)) as u64
        };
        tables.iter().rev().map(count_of).collect()
    }

    /// The fastest split among those with the best verdict, and that verdict.
    pub fn balanced(&mut self) -> (Vec<u64>, Fit) {
        let (verdict, memory) = self.least_memory();
        if self.loader.execution.pipeline == 1 {
            return (vec![self.layers as u64], verdict);
        }
        let limits = self.fastest(memory);
        (self.most_even(limits), verdict)
    }
}
