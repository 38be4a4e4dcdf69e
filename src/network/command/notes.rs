//! The notes of a model's record.

use super::Run;
use super::advice::{fullest, largest_parts};
use super::rows::Row;
use super::ways::Way;
use crate::network::execution::{HostLink, WeightType};
use crate::network::pipeline::Obstacle;
use crate::note::{Note, NoteCode};
use crate::ops::Context;
use crate::report::Fit;
use crate::report::view::figures::whole_percent;
use crate::words::{alternatives, counted, grouped, real};

impl Run<'_> {
    pub fn notes(&self, rows: &[Row], remedies: &[Way], context: &Context) -> Vec<Note> {
        let obstacle_code = match self.obstacle {
            Some(Obstacle::TooManyLinkedChips { .. }) => NoteCode::TooManyChips,
            _ => NoteCode::NotInPoptorch,
        };
        let notes = [
            (NoteCode::Modelled, Some(self.trust(rows))),
            (NoteCode::Tight, self.tightness(context)),
            (NoteCode::DoesNotFit, self.overflow(remedies)),
            (NoteCode::FewMicroBatches, self.lack_of_micro_batches()),
            (NoteCode::GlobalBatchRounded, self.rounding_of_the_step()),
            (NoteCode::NoStreamingMemory, self.lack_of_streaming_memory()),
            (obstacle_code, self.obstacle.map(worded)),
            (NoteCode::ChipsRounded, self.rounding_of_the_chips()),
            (NoteCode::HostBound, self.wait_for_the_host()),
            (NoteCode::Quantised, self.quantisation()),
        ];
        notes.into_iter().filter_map(|(code, message)| Some(Note { code, message: message? })).collect()
    }

    fn tightness(&self, context: &Context) -> Option<String> {
        if self.outcome.verdict != Fit::Tight {
            return None;
        }
        let mut message = String::from("the margin for uneven tiles and gaps is used up, but it may compile");
        if !context.costs_only
            && let Some(proportion) = self.proportion_that_fits()
        {
            message += &format!("; it fits with --memory-proportion {}", real(proportion));
        }
        Some(message)
    }

    /// What is too large, as a clause.
    pub fn what_overflows(&self) -> String {
        let tile_memory = self.workload.tile_memory();
        let (number, chip) = fullest(&self.outcome.chips);
        let holder = match self.outcome.streaming {
            Some(streaming) if streaming.held_bytes > self.execution.streaming_memory => {
                let [needed, held] = [streaming.held_bytes, self.execution.streaming_memory].map(grouped);
                return format!("streaming memory needs {needed} bytes, and holds {held}");
            }
            Some(streaming) => streaming.fullest_phase.in_words(),
            None => format!("{} {number}", self.execution.unit()),
        };
        format!(
            "{holder} needs {} of a tile, mostly for {}",
            whole_percent(chip.tile_bytes, tile_memory),
            largest_parts(chip, tile_memory)
        )
    }

    fn overflow(&self, remedies: &[Way]) -> Option<String> {
        if self.outcome.verdict != Fit::DoesNotFit {
            return None;
        }
        let replaces = if self.asked.pod.is_some() { ", in place of --pod," } else { "" };
        let mut clauses = vec![self.what_overflows()];
        clauses.extend(self.no_way.clone());
        clauses.extend(remedies.iter().map(|way| format!("{}; try{replaces} {}", way.outcome(), way.flags)));
        let changes = self.what_else_could_change();
        if self.no_way.is_some() && remedies.is_empty() && !changes.is_empty() {
            clauses.push(format!("what may help is {}", alternatives(changes)));
        }
        Some(clauses.join("; "))
    }

    fn lack_of_micro_batches(&self) -> Option<String> {
        let stages = self.workload.network().stages(self.execution.pipeline);
        let flag = self.asked.enough_micro_batches(&self.execution, stages)?;
        let given = grouped(self.execution.micro_batches);
        Some(format!(
            "PopART refuses a step with fewer micro-batches than its {}, and this has {given}; try {flag}",
            counted(stages, "stage")
        ))
    }

    fn rounding_of_the_step(&self) -> Option<String> {
        let samples = self.execution.samples();
        let asked = self.asked.global_batch.filter(|&asked| asked != samples)?;
        Some(format!(
            "a step has {}, not the {} of --global-batch, since each replica takes whole micro-batches",
            counted(samples, "sample"),
            grouped(asked)
        ))
    }

    fn lack_of_streaming_memory(&self) -> Option<String> {
        let target = self.workload.pricer().target();
        let (what, flag) = match self.execution {
            _ if target.has_streaming_memory => return None,
            execution if execution.streams_weights() => ("the weights", "--weights"),
            execution if execution.streams_state() => ("the optimizer's state", "--state"),
            _ => return None,
        };
        Some(format!(
            "a {} has no streaming memory for {what}, so the host's stands in; or use {flag} chip",
            target.name
        ))
    }

    fn quantisation(&self) -> Option<String> {
        let task = &self.execution.task;
        let unpacking = match task.weight_type {
            WeightType::Same => return None,
            _ if task.multiplies_fp8() => "",
            _ => {
                ", and are unpacked to half each time they are used; the one published speed-up from that was 1.5, where we say 2.8"
            }
        };
        Some(format!("all the layers' matrices are taken to be {}{unpacking}", task.weight_type))
    }

    fn rounding_of_the_chips(&self) -> Option<String> {
        let used = self.execution.chips_used();
        let reserved = used.next_power_of_two();
        let target = self.workload.pricer().target();
        match self.asked.pod {
            Some(pod) if pod > used && target.most_linked_chips == Some(used) && pod >= 2 * used => Some(format!(
                "--pod uses {used} of its {} chips, since no more of these cards can be linked",
                grouped(pod)
            )),
            Some(pod) if pod > used => Some(format!(
                "--pod uses {} of its {} chips, since PopTorch reserves a power of two",
                grouped(used),
                grouped(pod)
            )),
            _ => (reserved > used).then(|| {
                format!(
                    "it uses {} chips, but PopTorch reserves a power of two, so ask for {}",
                    grouped(used),
                    grouped(reserved)
                )
            }),
        }
    }

    fn wait_for_the_host(&self) -> Option<String> {
        let Self { outcome, execution, workload, .. } = self;
        if outcome.host_cycles <= outcome.cycles / 5 {
            return None;
        }
        let beyond_the_chips = u128::from(outcome.cycles - outcome.timing.cycles().ok()?);
        let of_streams = u128::from(outcome.host_cycles) - beyond_the_chips;
        let of_own_work = workload.hosts_own_cycles(execution);
        let of_loader = beyond_the_chips - of_own_work;
        let cause = if of_streams >= of_own_work.max(of_loader) {
            let bytes = grouped(workload.input_bytes(execution));
            let has_an_image = workload.model.description.streams.float_input_elems > 0 && execution.input_bytes() > 1;
            let ways = match (execution.host.link == HostLink::Wait, has_an_image) {
                (true, true) => "; try --host overlap, or for an image --input-bytes 1",
                (true, false) => "; try --host overlap",
                (false, true) => "; for an image, try --input-bytes 1",
                (false, false) => "",
            };
            format!("its streams, with {bytes} bytes of input for each micro-batch{ways}")
        } else if of_own_work >= of_loader {
            "the host's seconds, which --host-seconds gives".into()
        } else {
            "its loader, whose --loader-rate is below what the chips could take".into()
        };
        Some(format!(
            "the host takes {} of the time, mostly for {cause}",
            whole_percent(outcome.host_cycles, outcome.cycles)
        ))
    }
}

fn worded(obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::TooManyLinkedChips { .. } => obstacle.to_string(),
        _ => format!("{obstacle}, so the figures are for a program that is written in another way"),
    }
}
