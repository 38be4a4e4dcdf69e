//! What `model` can tell `--maximize` and `--minimize`.

use super::flags::{BATCH, DECODER_SEQ, GENERATE, REPLICAS, SEQ};
use super::{Opened, defaults};
use crate::error::{Result, invalid};
use crate::network::pipeline::{self, Workloads};
use crate::ops::{Arguments, Context, Origin, Prospect, Request, SearchRules};
use crate::param::{Param, Value};
use crate::report::metric;

pub const RULES: SearchRules =
    SearchRules { step_of, screen: Some(screen), is_bounded_by_memory: true, ..SearchRules::SLOW };

/// A graph that fixes its batch can have only multiples of that, and a size that other flags settle cannot be searched.
fn step_of(request: &Request, key: &Param, context: &Context) -> Result<u64> {
    let mut request = defaults::settled(request, context);
    if key.key != BATCH.key {
        request.replace(&BATCH, Value::count(1), Origin::Default);
    }
    // Any other fault in the request is for the values that are tried to report.
    let Ok(Opened { reader, .. }) = Opened::read(&mut Arguments::new(&request), context) else { return Ok(1) };
    let is_settled =
        (key.key == BATCH.key && reader.only_batch().is_some()) || (key.key == SEQ.key && reader.has_settled_seq());
    if is_settled {
        return Err(invalid!("{key} cannot be searched, since --dim or --shape gives that size"));
    }
    Ok(if key.key == BATCH.key { reader.least_batch() } else { 1 })
}

fn screen(request: &Request, key: &Param, context: &Context) -> Prospect {
    prospect(&defaults::settled(request, context), key, context).unwrap_or(Prospect::MayPass)
}

fn prospect(request: &Request, key: &Param, context: &Context) -> Result<Prospect> {
    let is_among = |keys: &[&Param]| keys.iter().any(|param| param.key == key.key);
    let Opened { asked, machine, reader } = Opened::read(&mut Arguments::new(request), context)?;
    let execution = asked.execution;
    if let Some(global_batch) = asked.global_batch
        && is_among(&[&BATCH, &REPLICAS])
    {
        let samples_at_once = execution.task.batch * execution.replicas;
        if samples_at_once > global_batch {
            return Ok(Prospect::TooLarge);
        } else if !global_batch.is_multiple_of(samples_at_once) {
            return Ok(Prospect::Fails);
        }
    }
    // Every tensor grows with these, or stays as it is.
    if asked.pod.is_some() || !is_among(&[&BATCH, &SEQ, &DECODER_SEQ, &GENERATE]) {
        return Ok(Prospect::MayPass);
    }
    let clock = machine.target().clock as f64;
    let times =
        [metric::SECONDS, metric::LATENCY_SECONDS].map(|time| request.budget_on(time).map(|seconds| seconds * clock));
    let cycles = [metric::CYCLES, metric::LATENCY_CYCLES].map(|cycles| request.budget_on(cycles));
    let most_cycles = times.into_iter().chain(cycles).flatten().fold(f64::INFINITY, f64::min);
    pipeline::prospect(&Workloads::new(&*reader, machine, &context.engine), execution, most_cycles)
}
