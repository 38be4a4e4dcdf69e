//! Flags of `model` that cannot be used together.

use super::asked::Asked;
use super::flags::*;
use crate::error::{Result, invalid};
use crate::network::execution::{Head, Residence, WeightType};

impl Asked<'_> {
    /// The first of the request's flags that streaming weights refuse.
    pub fn rival_of_streaming(&self) -> Option<&'static str> {
        let execution = &self.execution;
        let rivals = [
            (execution.pipeline > 1 && self.layers.is_some(), "--layers for more than one chip"),
            (execution.pipeline > 1, "a --pipeline of more than one chip"),
            (!self.open.state && execution.state == Residence::Chip, "--state chip"),
            (!self.open.recompute && execution.task.is_training && !execution.recompute, "--recompute false"),
            (
                execution.task.generate.is_some() && self.micro_batches > Some(1),
                "--generate and --micro-batches above 1; raise --batch instead",
            ),
        ];
        rivals.into_iter().find_map(|(holds, rival)| holds.then_some(rival))
    }

    fn rival_of_generating(&self) -> Option<&'static str> {
        let task = &self.execution.task;
        let rivals = [
            (task.lora.is_some(), "--lora"),
            (task.is_training, "--pass training, or an --optimizer"),
            (self.global_batch.is_some(), "--global-batch"),
            (!matches!(task.head, Head::Auto | Head::CausalLm), "a --head other than causal-lm"),
        ];
        rivals.into_iter().find_map(|(holds, rival)| holds.then_some(rival))
    }

    pub fn check_conflicts(&self) -> Result<()> {
        let execution = &self.execution;
        let task = &execution.task;
        if !task.is_training && execution.has_optimizer() {
            return Err(invalid!("{OPTIMIZER} cannot be used with {PASS} inference"));
        } else if !task.is_training && task.lora.is_some() {
            return Err(invalid!("{LORA} cannot be used with {PASS} inference"));
        } else if !task.is_training && execution.recompute {
            return Err(invalid!("{RECOMPUTE} true needs {PASS} training"));
        } else if let (Some(_), Some(rival)) = (task.generate, self.rival_of_generating()) {
            return Err(invalid!("{GENERATE} cannot be used with {rival}"));
        } else if let (true, Some(rival)) = (execution.streams_weights(), self.rival_of_streaming()) {
            return Err(invalid!("{WEIGHTS} streaming cannot be used with {rival}"));
        }
        Ok(())
    }

    pub fn check_weight_type(&self, is_from_the_config: bool, asks_for_float: bool) -> Result<()> {
        let task = &self.execution.task;
        let rival = match task.weight_type {
            WeightType::Same => return Ok(()),
            _ if asks_for_float => "--float, as such weights are unpacked to half",
            _ if task.is_training && task.lora.is_none() => {
                "training without --lora, as such weights cannot be trained"
            }
            _ => return Ok(()),
        };
        let origin = match is_from_the_config {
            true => "; it comes from the config's quantization_config, and --weight-type same sets that aside",
            false => "",
        };
        Err(invalid!("{WEIGHT_TYPE} {} cannot be used with {rival}{origin}", task.weight_type))
    }
}
