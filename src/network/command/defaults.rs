//! Passes over the `[defaults]` of a case file that a model has no use for.

use super::flags::*;
use super::open::{is_a_graph, was_exported_for_training};
use crate::ops::{Context, Origin, Request};
use crate::param::{Param, Value};

/// A flag, with the values at which it clashes with another.
type Setting = (&'static Param, fn(&Value) -> bool);

const fn any(param: &'static Param) -> Setting {
    (param, |_| true)
}

const TRAINING: Setting = (&PASS, |pass| *pass == Value::Word("training"));
const INFERENCE: Setting = (&PASS, |pass| *pass == Value::Word("inference"));
const AN_OPTIMIZER: Setting = (&OPTIMIZER, |optimizer| *optimizer != Value::Word("none"));
const RECOMPUTING: Setting = (&RECOMPUTE, |recompute| *recompute == Value::Switch(true));
const A_HEAD: Setting = (&HEAD, |head| !matches!(head, Value::Word("auto" | "causal-lm")));
const NO_HOST: Setting = (&HOST, |host| *host == Value::Word("none"));
const STREAMING: Setting = (&WEIGHTS, |place| *place == Value::Word("streaming"));
const STATE_ON_CHIP: Setting = (&STATE, |place| *place == Value::Word("chip"));
const NOT_RECOMPUTING: Setting = (&RECOMPUTE, |recompute| *recompute == Value::Switch(false));
const A_GRAPH: Setting = (&CONFIG, |config| config.as_path().is_some_and(is_a_graph));

/// Where one of a pair is given and the other is only a default, the default gives way.
const CLASHES: &[[Setting; 2]] = &[
    [INFERENCE, AN_OPTIMIZER],
    [INFERENCE, RECOMPUTING],
    [any(&GENERATE), TRAINING],
    [any(&GENERATE), AN_OPTIMIZER],
    [any(&GENERATE), A_HEAD],
    [any(&GENERATE), any(&GLOBAL_BATCH)],
    [any(&GENERATE), any(&MICRO_BATCHES)],
    [any(&GENERATE), any(&LORA)],
    [INFERENCE, any(&LORA)],
    [STREAMING, any(&PIPELINE)],
    [STREAMING, any(&LAYERS)],
    [STREAMING, STATE_ON_CHIP],
    [STREAMING, NOT_RECOMPUTING],
    [A_GRAPH, any(&WIDTH)],
    [A_GRAPH, any(&SLICES)],
    [A_GRAPH, any(&WEIGHT_TYPE)],
    [A_GRAPH, any(&LORA)],
    [any(&POD), any(&REPLICAS)],
    [any(&POD), any(&MICRO_BATCHES)],
    [any(&PIPELINE), any(&LAYERS)],
    [A_GRAPH, any(&GENERATE)],
    [A_GRAPH, any(&HEAD)],
    [NO_HOST, any(&INPUT_BYTES)],
    [NO_HOST, any(&HOST_SECONDS)],
    [NO_HOST, any(&LOADER_RATE)],
    [any(&MICRO_BATCHES), any(&GLOBAL_BATCH)],
];

/// The request without the defaults that it has no use for, and with the pass that its graph was exported for.
pub fn settled(request: &Request, context: &Context) -> Request {
    let mut useless = Vec::new();
    for [one, other] in CLASHES.iter().copied() {
        for ((given, clashes), (default, gives_way)) in [(one, other), (other, one)] {
            if request.given(given).is_some_and(clashes)
                && request.given(default).is_none()
                && request.get(default).is_some_and(gives_way)
            {
                useless.push(default);
            }
        }
    }
    let mut request = request.without(&useless);
    if request.get(&PASS).is_none() && was_exported_for_training(&request, context) {
        request.replace(&PASS, Value::Word("training"), Origin::Default);
    }
    let trains =
        [TRAINING, AN_OPTIMIZER, any(&LORA)].iter().any(|&(param, holds)| request.get(param).is_some_and(holds));
    if trains || request.given(&RECOMPUTE).is_some() { request } else { request.without(&[&RECOMPUTE]) }
}
