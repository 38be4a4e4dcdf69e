//! An execution as the values of flags, for the record and for advice.

use super::asked::Asked;
use super::flags::*;
use crate::network::execution::{ALL_TOKENS, Execution, Head};
use crate::network::lowered::Network;
use crate::ops::Arguments;
use crate::param::{Param, Value};

fn values(execution: &Execution) -> Vec<(&'static Param, Value)> {
    let task = &execution.task;
    let pass = if task.is_training { Pass::Training } else { Pass::Inference };
    vec![
        (&WEIGHTS, Value::Word(execution.weights.name())),
        (&WIDTH, Value::count(task.width)),
        (&SLICES, Value::count(task.slices)),
        (&BATCH, Value::count(task.batch)),
        (&PASS, Value::Word(pass.name())),
        (&PIPELINE, Value::count(execution.pipeline)),
        (&REPLICAS, Value::count(execution.replicas)),
        (&MICRO_BATCHES, Value::count(execution.micro_batches)),
        (&PROPORTION, Value::real(execution.memory_proportion)),
        (&OPTIMIZER, Value::Word(execution.optimizer.name())),
        (&HEAD, Value::Word(task.head.name())),
        (&RECOMPUTE, Value::Switch(execution.recompute)),
        (&STATE, Value::Word(execution.state.name())),
        (&SHARD_STATE, Value::Switch(execution.shard_state)),
        (&STATE_BYTES, Value::count(execution.state_bytes)),
        (&GRADIENT_TYPE, Value::Word(execution.gradient_element().name())),
        (&WEIGHT_TYPE, Value::Word(task.weight_type.name())),
        (&STREAMING_MEMORY, Value::count(execution.streaming_memory)),
        (&KERNELS, Value::Word(execution.kernels.name())),
        (&HOST, Value::Word(execution.host.link.name())),
        (&INPUT_BYTES, Value::count(execution.input_bytes())),
        (&HOST_SECONDS, Value::real(execution.host.seconds)),
    ]
}

/// Puts the flags in the record as they were settled.
pub fn record(execution: &Execution, arguments: &mut Arguments<'_>) {
    for (param, value) in values(execution) {
        arguments.fill(param, value);
    }
    arguments.optional(&LAYERS);
    if execution.task.head == Head::MaskedLm {
        arguments.fill(&MASKED_SHARE, Value::real(execution.task.masked_millionths as f64 / ALL_TOKENS as f64));
    } else {
        arguments.unlisted(&MASKED_SHARE);
    }
    if execution.host.loader_rate.is_some() {
        arguments.optional(&LOADER_RATE);
    }
    if execution.task.lora.is_some() {
        arguments.optional(&LORA);
    }
    if execution.task.generate.is_some() {
        arguments.optional(&GENERATE);
    }
}

impl Asked<'_> {
    /// The flags that change the `current` run into the `wanted` one. Under `--pod` they take its place.
    pub fn flags(&self, current: &Execution, wanted: &Execution, network: &Network) -> String {
        let replaces_pod = self.pod.is_some();
        let is_among = |param: &Param, params: &[&Param]| params.iter().any(|listed| listed.key == param.key);
        // What the request gives without these flags.
        let unchanged = if replaces_pod { self.execution.with_batch(current.task.batch) } else { *current };
        let mut flags = Vec::new();
        for ((param, value), (_, unchanged_value)) in values(wanted).into_iter().zip(values(&unchanged)) {
            let is_always_spelt_out = param.key == PIPELINE.key
                || (param.key == RECOMPUTE.key && wanted.task.is_training)
                || (is_among(param, &[&STATE, &SHARD_STATE]) && wanted.state_bytes > 0);
            // Without any state, its place matters only to streaming weights, which choose it for themselves.
            let is_idle = is_among(param, &[&STATE, &SHARD_STATE]) && wanted.state_bytes == 0;
            let is_chosen_by_pod = is_among(param, &[&BATCH, &REPLICAS, &PROPORTION]);
            if param.key == MICRO_BATCHES.key {
                flags.extend(self.flag_for_the_step(wanted, network));
            } else if is_always_spelt_out
                || (replaces_pod && is_chosen_by_pod)
                || (value != unchanged_value && !is_idle)
            {
                flags.push(format!("{param} {value}"));
            }
        }
        flags.join(" ")
    }

    /// The flag that gives an execution its micro-batches, if the request would give it others.
    fn flag_for_the_step(&self, wanted: &Execution, network: &Network) -> Option<String> {
        let is_chosen_by_pod = self.pod.is_some() && self.global_batch.is_none() && wanted.task.generate.is_none();
        let is_as_requested = self.with_micro_batches(*wanted, network).is_ok_and(|requested| requested == *wanted);
        let spelt_out =
            || (is_chosen_by_pod || !is_as_requested).then(|| format!("{MICRO_BATCHES} {}", wanted.micro_batches));
        self.enough_micro_batches(wanted, network.stages(wanted.pipeline)).or_else(spelt_out)
    }

    /// The flag that fills a pipeline of this many stages, if the request's own does not.
    pub fn enough_micro_batches(&self, execution: &Execution, stages: u64) -> Option<String> {
        let samples_at_once = execution.task.batch * execution.replicas;
        match (self.micro_batches, self.global_batch) {
            _ if execution.task.generate.is_some() => None,
            (Some(given), _) if given < stages => Some(format!("{MICRO_BATCHES} {stages}")),
            (_, Some(given)) if given.div_ceil(samples_at_once) < stages => {
                Some(format!("{GLOBAL_BATCH} {}", stages * samples_at_once))
            }
            _ => None,
        }
    }
}
