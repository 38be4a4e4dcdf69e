//! The executions that `--pod` chooses among, in the order that breaks a tie.

use super::{Pod, Round};
use crate::error::Result;
use crate::network::execution::{
    Execution, MOST_CHIPS, MOST_MICRO_BATCHES, MOST_REPLICAS, Residence, USUAL_PROPORTION,
};
use crate::network::lowered::Network;
use crate::network::pipeline::ways::LEAN_PROPORTIONS;
use crate::network::pipeline::workloads::Workloads;

const USUAL_GLOBAL_BATCH: u64 = 4096;
const MOST_BATCH_DOUBLINGS: u32 = 10;
const PROPORTIONS: [f64; 3] = [USUAL_PROPORTION, 0.3, LEAN_PROPORTIONS[0]];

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
    /// Without a budget on latency, generating looks for the quickest reply, which is that to one request.
    pub fn seeks_the_quickest_reply(&self) -> bool {
        self.asked.task.generate.is_some() && !self.limits_latency
    }

    pub fn batches(&self, least_batch: u64) -> Vec<u64> {
        if !self.open.batch || self.seeks_the_quickest_reply() {
            return vec![self.asked.task.batch];
        }
        (0..=MOST_BATCH_DOUBLINGS).map(|doublings| least_batch << doublings).collect()
    }

    /// The candidate with the replicas and the micro-batches that follow from its pipeline, if those suit it.
    fn arranged(&self, candidate: Execution, network: &Network) -> Option<Execution> {
        let replicas = self.chips / candidate.chips_of_a_copy();
        if replicas * candidate.chips_of_a_copy() != self.chips || replicas > MOST_REPLICAS {
            return None;
        } else if candidate.task.generate.is_some() {
            return Some(Execution { replicas, ..candidate });
        }
        let global_batch = self.global_batch.unwrap_or(USUAL_GLOBAL_BATCH);
        let samples_at_once = candidate.task.batch * replicas;
        let micro_batches = global_batch.div_ceil(samples_at_once);
        let fills_the_pipeline = (network.stages(candidate.pipeline)..=MOST_MICRO_BATCHES).contains(&micro_batches);
        (samples_at_once <= global_batch && fills_the_pipeline).then_some(Execution {
            replicas,
            micro_batches,
            ..candidate
        })
    }

    /// The candidates of one batch, of which there are at most 432. They share two networks and six sets of plans.
    pub fn candidates(&self, workloads: &Workloads<'_>, round: Round, batch: u64) -> Result<Vec<Execution>> {
        let open = self.open;
        let base = round.base.with_batch(batch);
        let is_resident = !base.streams_weights();
        let model = workloads.built(&base.task)?;
        let powers: Vec<u64> = (0..=MOST_CHIPS.ilog2()).map(|power| 1 << power).collect();
        let mut all = varied(vec![base], open.pipeline && is_resident, &powers, |it, length| it.pipeline = length);
        all = all.into_iter().filter_map(|candidate| self.arranged(candidate, &model.pass)).collect();
        if base.task.generate.is_some() {
            all = varied(all, self.limits_latency, &powers, |it, in_flight| it.micro_batches = in_flight);
            all.retain(|candidate| candidate.micro_batches <= candidate.pipeline);
        } else if let (false, None, [candidate]) = (is_resident, self.global_batch, &mut all[..]) {
            *candidate = workloads.unplanned(candidate)?.with_a_step_that_streams(*candidate);
        }
        let enough_slices = if round.tries_slices { workloads.enough_slices(&base)? } else { 1 };
        all = varied(all, enough_slices > 1, &[1, enough_slices], |it, slices| it.task.slices = slices);
        all = varied(all, open.memory_proportion, &PROPORTIONS, |it, proportion| it.memory_proportion = proportion);
        if !is_resident {
            return Ok(all);
        }
        let has_state = base.state_bytes > 0;
        all = varied(all, open.recompute && base.task.is_training, &[false, true], |it, is_on| it.recompute = is_on);
        all = varied(all, open.state && has_state, &[Residence::Chip, Residence::Streaming], |it, place| {
            it.state = place
        });
        all = varied(all, open.shard_state && has_state, &[false, true], |it, is_on| it.shard_state = is_on);
        all.retain(|candidate| candidate.replicas > 1 || candidate.shard_state == base.shard_state);
        Ok(all)
    }
}
