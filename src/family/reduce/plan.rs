//! How PopLibs cuts a reduction on one tile into vertices, in one stage or two.

use super::operation::Operation::{And, Mul, Or};
use super::vertex::{Job, Reduction, Variant};
use crate::cost::stage::{Stage, Staged};
use crate::cost::{Caveat, Checked, Model, Overflow};
use crate::ipu::{Division, Target};

/// PopLibs' allowance for starting a vertex, when it weighs a split.
const VERTEX_OVERHEAD: u64 = 30;
const STRIDE_BYTES: u64 = 8;
/// A folded matrix of up to this many rows for each worker is left to one.
const MOST_UNSHARED_FOLDED_ROWS: u64 = 4;

const MISSES_AN_OUTPUT: &str =
    "PopLibs charges each ContinuousReduce for one output too few, so a sum to one value is nearly free";
const OTHER_LOOP_LENGTHS: &str = "the kernel's loops over the values are not of the lengths that PopLibs says";
const AS_STRIDED: &str = "the kernel runs the loop of the strided vertex, for which PopLibs has a count";
const GUESSES: Caveat = Caveat::rough("PopLibs' figure for this operation is a rough guess at compiled code");

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Over {
    Rows,
    Cols,
}

/// `outputs` results from `depth` values each.
#[derive(Debug, Clone, Copy)]
pub struct Extent {
    pub outputs: u64,
    pub depth: u64,
    pub over: Over,
}

#[derive(Default)]
pub struct Plan {
    first: Vec<Job>,
    second: Vec<Job>,
}

impl Plan {
    pub fn of_one_vertex(job: Job) -> Self {
        Self { first: vec![job], second: Vec::new() }
    }

    pub fn new(reduction: Reduction, extent: Extent, target: &Target) -> Self {
        let Extent { outputs, depth, over } = extent;
        if over == Over::Cols && outputs > 1 {
            let workers = target.workers;
            let jobs = if outputs.div_ceil(workers) == 2 { outputs.div_ceil(2) } else { outputs.min(workers) };
            let first = evenly(outputs, jobs).map(|outputs| job(reduction, Extent { outputs, depth, over }, false));
            return Self { first: first.collect(), second: Vec::new() };
        }
        folded(reduction, extent, target).unwrap_or_else(|| by_columns_and_depth(reduction, extent, target))
    }

    fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.first.iter().chain(&self.second)
    }

    pub fn stage_count(&self) -> u64 {
        1 + u64::from(!self.second.is_empty())
    }

    fn stages(&self, target: &Target, model: Model) -> Result<Vec<Stage>, Overflow> {
        let stage =
            |jobs: &Vec<Job>| Stage::of_workers(target, jobs.iter().map(|job| Ok((job.cost(target, model)?, 1))));
        [&self.first, &self.second].into_iter().filter(|jobs| !jobs.is_empty()).map(stage).collect()
    }

    pub fn cycles(&self, target: &Target, model: Model) -> Result<u64, Overflow> {
        self.stages(target, model)?.iter().map(|stage| Checked::new(stage.cycles.total())).sum::<Checked>().get()
    }

    pub fn caveats(&self, target: &Target, model: Model) -> Vec<Caveat> {
        let faults = [
            (self.jobs().any(|job| job.variant == Variant::Continuous), MISSES_AN_OUTPUT),
            (self.jobs().any(|job| job.has_counted_regions(target)), OTHER_LOOP_LENGTHS),
            (self.jobs().any(Job::runs_the_strided_log_add), AS_STRIDED),
        ];
        let slips = faults.into_iter().filter(|&(holds, _)| holds).map(|(_, reason)| Caveat::slip(model, reason));
        let is_guessed = self.jobs().any(|job| job.is_guessed(model));
        slips.chain(is_guessed.then_some(GUESSES)).collect()
    }

    /// `reduction` and `extent` are those that the plan was made for.
    pub fn estimate(
        &self,
        reduction: Reduction,
        extent: Extent,
        target: &Target,
        model: Model,
    ) -> Result<Staged, Overflow> {
        let Extent { outputs, depth, .. } = extent;
        let tensors = [
            ("input", Checked::new(outputs) * depth * reduction.input.bytes()),
            ("output", Checked::new(outputs) * reduction.output.bytes()),
        ];
        let mut staged = Staged::new(self.stages(target, model)?, &tensors)?;
        // PopLibs' flops count some vertices' outputs twice over, and others not at all.
        if model.corrects() {
            staged.flops = reduction.flops(outputs, depth);
        }
        staged.caveats.extend(self.caveats(target, model));
        Ok(staged.with_short_field(self.jobs().map(Job::short_field).max().unwrap_or(0)))
    }
}

/// Nearly equal shares, the larger first.
fn evenly(total: u64, shares: u64) -> impl Iterator<Item = u64> {
    (0..shares).map(move |share| total / shares + u64::from(share < total % shares))
}

/// The vertex that PopLibs picks. One that reads only some columns has each row as a piece of its own.
fn job(reduction: Reduction, Extent { outputs, depth, over }: Extent, skips_columns: bool) -> Job {
    let can_stride = reduction.output.is_floating() && (outputs * reduction.input.bytes()).is_multiple_of(STRIDE_BYTES);
    let variant = match (outputs == 1 || over == Over::Cols, reduction.operation) {
        (true, Mul | And | Or) => Variant::ScalarRegions,
        (true, _) => Variant::Continuous,
        (false, operation) if can_stride && operation != Mul => Variant::Strided,
        (false, _) => Variant::Default,
    };
    Job { reduction, variant, outputs, depth, pieces: if skips_columns && variant.has_regions() { depth } else { 1 } }
}

/// Two or three columns are too few for a vector, so several rows are taken as one.
fn folded(reduction: Reduction, Extent { outputs, depth, over }: Extent, target: &Target) -> Option<Plan> {
    let (vector, workers) = (target.vector_width(reduction.input), target.workers);
    if !matches!(outputs, 2 | 3) || outputs.is_multiple_of(vector) {
        return None;
    }
    let width = if (outputs, vector) == (2, 4) { vector } else { outputs * vector };
    let rows = Some(outputs * depth / width).filter(|&rows| rows > 1 && rows * width == outputs * depth)?;
    let jobs = if rows <= MOST_UNSHARED_FOLDED_ROWS * workers { 1 } else { workers };
    let first = (1..=jobs).map(|place| {
        let depth = rows / jobs + if place == jobs { rows % jobs } else { 0 };
        job(reduction.first_part(), Extent { outputs: width, depth, over }, false)
    });
    let partials = jobs * if (outputs, vector) == (3, 4) { 4 } else { 2 };
    let second = job(reduction.second_part(), Extent { outputs: 1, depth: partials, over }, false);
    Some(Plan { first: first.collect(), second: vec![second; outputs as usize] })
}

fn by_columns_and_depth(reduction: Reduction, Extent { outputs, depth, over }: Extent, target: &Target) -> Plan {
    let vector = target.vector_width(reduction.input);
    let grain = vector << u64::from(reduction.operation.accumulates());
    let division = Division::new(outputs, if outputs == 3 { 1 } else { target.workers }, grain, 1);
    let widths: Vec<u64> =
        (0..division.parts()).map(|part| division.part(part)).map(|part| part.end - part.start).collect();
    let mut plan = Plan::default();
    for (&width, splits) in widths.iter().zip(depth_splits(reduction, &widths, depth, target)) {
        let (of_depth, skips_columns) = (|depth| Extent { outputs: width, depth, over }, width < outputs);
        if splits == 1 {
            plan.first.push(job(reduction, of_depth(depth), skips_columns));
            continue;
        }
        let jobs = (depth / 2).min(depth.div_ceil(depth.div_ceil(splits)));
        let grain = if width == 1 { vector } else { 1 };
        plan.first.extend((1..).zip(evenly(depth / grain, jobs)).map(|(place, grains): (u64, _)| {
            let rest = if place == jobs { depth % grain } else { 0 };
            job(reduction.first_part(), of_depth(grains * grain + rest), skips_columns)
        }));
        plan.second.push(job(reduction.second_part(), of_depth(jobs), false));
    }
    plan
}

fn greatest_common_divisor(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}

/// Into how many jobs each part is split by depth. Spare workers go, one at a time, to the most loaded part.
fn depth_splits(reduction: Reduction, widths: &[u64], depth: u64, target: &Target) -> Vec<u64> {
    struct Part {
        work: u64,
        load: u64,
        splits: u64,
    }
    let is_doubled = reduction.operation.accumulates() && reduction.output.is_floating();
    let lanes = target.vector_width(reduction.output) << u64::from(is_doubled);
    let part = |&width: &u64| {
        let rate = if lanes.is_multiple_of(width) { lanes } else { greatest_common_divisor(width, lanes) };
        let work = (width * depth).div_ceil(rate);
        Part { work, load: VERTEX_OVERHEAD + work, splits: 1 }
    };
    let mut parts: Vec<Part> = widths.iter().map(part).collect();
    let highest_load = |parts: &[Part]| parts.iter().map(|part| part.load).max();
    let load_before = highest_load(&parts);
    for _spare in widths.len() as u64..target.workers {
        let busiest = parts.iter_mut().rev().max_by_key(|part| part.load).expect("there is a part");
        let most_splits = (depth / 2).min((VERTEX_OVERHEAD + busiest.work) / 4);
        let load = 2 * VERTEX_OVERHEAD + busiest.work / (busiest.splits + 1);
        if busiest.splits + 1 >= most_splits || load >= busiest.load {
            break;
        }
        (busiest.load, busiest.splits) = (load, busiest.splits + 1);
    }
    let has_helped = highest_load(&parts) < load_before;
    parts.iter().map(|part| if has_helped { part.splits } else { 1 }).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::family::reduce::Operation;
    use crate::ipu::ElementType;
    use crate::ipu::target::MK2;

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn the_first_stage_reads_each_value_once_on_no_more_than_the_workers(
            operation in prop::sample::select(&Operation::ALL[..]), input in prop::sample::select(ElementType::ALL),
            outputs in 1u64..40, depth in 1u64..600, over_rows: bool, workers in 1u64..65, path in 5u32..9,
        ) {
            let input = if operation.exists_for(input, input) { input } else if matches!(operation, And | Or) { ElementType::Bool } else { ElementType::Half };
            let target = Target { workers, data_path_width: 1 << path, ..MK2 };
            let over = if over_rows { Over::Rows } else { Over::Cols };
            let (reduction, extent) = (Reduction::new(operation, input, input), Extent { outputs, depth, over });
            let plan = Plan::new(reduction, extent, &target);
            prop_assert_eq!(plan.first.iter().map(|job| job.outputs * job.depth).sum::<u64>(), outputs * depth);
            prop_assert!(plan.first.len() as u64 <= workers);
            prop_assert!(plan.estimate(reduction, extent, &target, Model::Poplibs).and_then(|staged| staged.cost()).is_ok());
        }
    }
}
