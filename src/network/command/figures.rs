//! The metrics of a run.

use super::rows::Row;
use super::trust::likely_cycles;
use crate::cost::Checked;
use crate::error::Result;
use crate::network::execution::Execution;
use crate::network::forward::{Kind, Weight};
use crate::network::lowered::Network;
use crate::network::pipeline::{Judgement, Outcome, Workload};
use crate::network::reader::Model;
use crate::ops::Request;
use crate::report::metric::{self, Better, Figures, Metric};

/// The metrics that budgets on latency are about.
pub const LATENCIES: [&Metric; 2] = [metric::LATENCY_SECONDS, metric::TOKEN_SECONDS];

/// The figures of the whole model ignore the width and the slices.
fn of_the_whole_model(whole: &Model<Network>, execution: &Execution) -> Result<Figures> {
    let later_token = whole.later_token.as_ref();
    let later_flops =
        later_token.zip(execution.task.generate).map_or(0, |(token, tokens)| token.flops * u128::from(tokens - 1));
    let passes = execution.micro_batches * execution.replicas;
    // A long step's flops can pass 64 bits, which need not cost the user the rest of the answer.
    let flops = (whole.pass.flops + later_flops).checked_mul(passes.into()).and_then(|flops| u64::try_from(flops).ok());
    let blocks = later_token.iter().flat_map(|token| &token.blocks);
    let cache_bytes: Checked = blocks.map(|block| Checked::new(block.footprint.cache.bytes()) * block.count).sum();
    Ok(Figures::default()
        .with_optional(metric::FLOPS, flops)
        .with(metric::PARAMETERS, whole.pass.sum_of_weights(Weight::parameters))
        .with(metric::WEIGHT_BYTES, whole.pass.parameter_bytes())
        .with(metric::CACHE_BYTES, (cache_bytes * execution.micro_batches).get()?))
}

/// They lack the fewest chips, which do not depend on the run alone.
pub fn figures(
    workload: &Workload,
    whole: &Model<Network>,
    execution: &Execution,
    outcome: &Outcome,
    rows: &[Row],
) -> Result<Figures> {
    let target = workload.pricer().target();
    let seconds = |cycles: u64| cycles as f64 / target.clock as f64;
    let rate = |things: f64, cycles: u64| (cycles > 0).then(|| things / seconds(cycles));
    let samples = execution.samples();
    let tokens = whole.description.tokens_per_sample.map(|tokens| tokens as f64 * samples as f64);
    let over_rows =
        |figure: fn(&Row) -> u64| rows.iter().map(|row| Checked::new(figure(row)) * row.count).sum::<Checked>().get();
    let summed_elems = over_rows(|row| if row.kind == Kind::Collective { row.moved } else { 0 })?;
    let [slowest, fastest] = likely_cycles(workload, execution, outcome);
    let timing = &outcome.timing;
    let figures = of_the_whole_model(whole, execution)?;
    let peak_flops = workload.pricer().peak_flops(outcome.cycles) * execution.chips_used() as f64;
    let peak_share = figures.get(metric::FLOPS).filter(|_| peak_flops > 0.0).map(|flops| flops.to_f64() / peak_flops);
    Ok(figures
        .with_optional(metric::PEAK_SHARE, peak_share)
        .with_cycles(Some(outcome.cycles), target)
        .with_optional(metric::SAMPLES_PER_SECOND, rate(samples as f64, outcome.cycles))
        .with_optional(metric::LOW_RATE, rate(samples as f64, slowest))
        .with_optional(metric::HIGH_RATE, rate(samples as f64, fastest))
        .with_optional(metric::TOKENS_PER_SECOND, tokens.and_then(|tokens| rate(tokens, outcome.cycles)))
        .with(metric::TILE_BYTES, outcome.tile_bytes())
        .with(metric::CHIPS_USED, execution.chips_used())
        .with(metric::CHIPS_RESERVED, execution.chips_used().next_power_of_two())
        .with(metric::SAMPLES, samples)
        .with_optional(metric::BEAT_CYCLES, timing.beat_cycles)
        .with(metric::UPDATE_CYCLES, timing.update_cycles)
        .with_optional(metric::LATENCY_CYCLES, timing.latency_cycles)
        .with_optional(metric::LATENCY_SECONDS, timing.latency_cycles.map(seconds))
        .with_optional(metric::TOKEN_CYCLES, timing.token_cycles)
        .with_optional(metric::TOKEN_SECONDS, timing.token_cycles.map(seconds))
        .with(metric::MOVE_CYCLES, over_rows(|row| row.move_cycles)?)
        .with(metric::LAUNCH_CYCLES, over_rows(|row| row.launch_cycles)?)
        .with(metric::LAYOUT_CYCLES, over_rows(|row| row.layout_cycles)?)
        .with(metric::LINK_CYCLES, over_rows(|row| row.link_cycles)?)
        .with(metric::ALL_REDUCE_BYTES, (Checked::new(summed_elems) * execution.task.element.bytes()).get()?)
        .with(metric::STREAM_CYCLES, outcome.stream_cycles)
        .with(metric::INPUT_BYTES, workload.input_bytes(execution))
        .with(metric::HOST_CYCLES, outcome.host_cycles)
        .with_optional(metric::TRANSFER_BYTES, outcome.streaming.map(|streaming| streaming.transfer_bytes))
        .with_optional(metric::STREAMING_MEMORY_BYTES, outcome.streaming.map(|streaming| streaming.held_bytes)))
}

/// Whether a budget is about a figure that is summed over the rows.
pub fn needs_rows(request: &Request) -> bool {
    let of_rows = [
        metric::MOVE_CYCLES,
        metric::LAUNCH_CYCLES,
        metric::LAYOUT_CYCLES,
        metric::LINK_CYCLES,
        metric::ALL_REDUCE_BYTES,
    ];
    of_rows.into_iter().any(|metric| request.budget_on(metric).is_some())
}

/// A budget on a figure that is missing is left to be judged on the winner alone.
pub fn judgement(figures: &Figures, budgets: &[(&Metric, f64)]) -> Judgement {
    let mut judgement = Judgement::WITHIN_BUDGETS;
    for &(metric, limit) in budgets {
        let Some(figure) = figures.get(metric).map(|figure| figure.to_f64()) else { continue };
        let ratio = if metric.better == Better::Lower { figure / limit } else { limit / figure };
        judgement.excess = judgement.excess.max(ratio);
        judgement.keeps_to_its_latency &= !(ratio > 1.0 && LATENCIES.contains(&metric));
    }
    judgement
}
