//! The search of PopLibs' planner for dynamic sparsity: the fastest plan under the first memory limit that can be met.

mod block_kernels;
mod cost;
mod element_kernels;
mod kernels;
mod problem;
mod walk;

pub use cost::{PASS_NAMES, PlanCost};
pub use problem::{Plan, Problem, Rotation, Sides};

use super::estimate::Layer;
use crate::ipu::ElementType;
use crate::plan::Options;

/// What is asked for, besides the layer.
#[derive(Debug, Clone, Copy)]
pub struct Planner {
    pub element: ElementType,
    pub is_training: bool,
    pub options: Options,
    pub split: Option<Sides>,
}

pub struct Found {
    pub problem: Problem,
    pub plan: Plan,
    pub cost: PlanCost,
    /// The limit that the options ask for, and the one that was met. `None` is no limit.
    pub first_limit: Option<u64>,
    pub limit: Option<u64>,
}

/// A plan, and the first rung of the ladder that it meets.
struct Candidate {
    rung: usize,
    plan: Plan,
    cost: PlanCost,
}

impl Candidate {
    fn rank(&self) -> (usize, u64, u64, Sides) {
        (self.rung, self.cost.cycles, self.cost.temp_bytes, self.plan.split)
    }
}

impl Planner {
    /// The limits to try in turn, before trying with none.
    fn ladder(&self) -> Vec<u64> {
        let memory = self.options.target.tile_memory;
        let first = (self.options.memory_proportion * memory as f64) as u64;
        std::iter::successors((first > 0).then_some(first), |&limit| (limit < memory).then_some(2 * limit)).collect()
    }

    /// The error says why there is no plan.
    pub fn plan(&self, layer: &Layer) -> Result<Found, &'static str> {
        let (problem, ladder) = (Problem::new(layer, self.element, self.is_training, &self.options)?, self.ladder());
        let rung_for = |bytes: u64| ladder.partition_point(|&limit| limit < bytes);
        let (mut chosen, mut reason): (Option<Candidate>, _) =
            (None, "no split of the layer suits these tiles; each group needs tiles of its own");
        for variant in problem.variants() {
            let mut best: Option<Candidate> = None;
            let mut consider = |plan: Plan| {
                let (least_cycles, least_bytes) = problem.least_cost(&plan);
                if best
                    .as_ref()
                    .is_some_and(|best| (rung_for(least_bytes), least_cycles) > (best.rung, best.cost.cycles))
                {
                    return;
                }
                let cost = problem.cost(&plan);
                let candidate = Candidate { rung: rung_for(cost.temp_bytes), plan, cost };
                if best.as_ref().is_none_or(|best| candidate.rank() < best.rank()) {
                    best = Some(candidate);
                }
            };
            match self.split.map(|split| problem.plan(variant, split)) {
                None => problem.each_plan(variant, consider),
                Some(Ok(plan)) => consider(plan),
                Some(Err(rule)) => reason = rule,
            }
            chosen = chosen
                .into_iter()
                .chain(best)
                .reduce(|earlier, later| if replaces(&later, &earlier, &ladder) { later } else { earlier });
        }
        let Candidate { rung, plan, cost } = chosen.ok_or(reason)?;
        Ok(Found { problem, plan, cost, first_limit: ladder.first().copied(), limit: ladder.get(rung).copied() })
    }
}

/// PopLibs never lets a variant that is exactly at the limit replace one that is below it.
fn replaces(later: &Candidate, earlier: &Candidate, ladder: &[u64]) -> bool {
    let is_at_limit = |candidate: &Candidate| ladder.get(candidate.rung) == Some(&candidate.cost.temp_bytes);
    let figures = |candidate: &Candidate| (candidate.rung, candidate.cost.cycles, candidate.cost.temp_bytes);
    let is_barred = later.rung == earlier.rung && is_at_limit(later) && !is_at_limit(earlier);
    figures(later) < figures(earlier) && !is_barred
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::family::sparse::estimate::Dimensions;
    use crate::ipu::ElementType::{Float, Half};
    use crate::ipu::target::MK2;

    /// Costs every split of every variant under one limit.
    fn unpruned(problem: &Problem, limit: u64) -> Option<Plan> {
        let parts = |most: u64| 1..=most;
        let splits = parts(problem.tiles).flat_map(|rows| {
            parts(problem.tiles / rows)
                .flat_map(move |cols| parts(problem.tiles / rows / cols).map(move |batch| Sides { batch, cols, rows }))
        });
        let best_of_each = problem.variants().into_iter().filter_map(|variant| {
            let costed = splits
                .clone()
                .filter_map(|split| problem.plan(variant, split).ok())
                .map(|plan| (problem.cost(&plan), plan));
            let within = costed.filter(|(cost, _)| cost.temp_bytes <= limit);
            within
                .map(|(cost, plan)| ((cost.cycles, cost.temp_bytes), plan))
                .min_by_key(|&(cost, plan)| (cost, plan.split))
        });
        let is_better =
            |later: (u64, u64), earlier: (u64, u64)| later < earlier && (later.1 < limit || earlier.1 == limit);
        best_of_each
            .reduce(|earlier, later| if is_better(later.0, earlier.0) { later } else { earlier })
            .map(|(_, plan)| plan)
    }

    proptest! {
        #![proptest_config(crate::seeded(400))]

        #[test]
        fn pruning_changes_no_plan(
            (rows, cols, batch, groups) in (1u64..60, 1u64..60, 1u64..70, 1u64..4), side in prop::sample::select(&[1u64, 4, 8, 16][..]),
            (is_half, half_partials, is_training) in any::<(bool, bool, bool)>(), ratio in 0.001..1.0, tiles in 1u64..80, memory_proportion in 0.0..0.03,
        ) {
            let dimensions = Dimensions { groups, out_channels: rows * side, in_channels: cols * side, batch, block: (side, side) };
            let options = Options { target: MK2, tiles, partials: if half_partials { Half } else { Float }, memory_proportion };
            let planner = Planner { element: if is_half { Half } else { Float }, is_training, options, split: None };
            let layer = Layer::with_ratio(dimensions, ratio).unwrap();
            let problem = Problem::new(&layer, planner.element, is_training, &options).unwrap();
            let limits = planner.ladder().into_iter().map(Some).chain([None]);
            let expected = limits.into_iter().find_map(|limit| Some((unpruned(&problem, limit.unwrap_or(u64::MAX))?, limit)));
            prop_assert_eq!(planner.plan(&layer).ok().map(|found| (found.plan, found.limit)), expected);
        }
    }
}
