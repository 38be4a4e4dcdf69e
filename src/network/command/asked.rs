//! What a request says of how to run a model, checked against itself, and the settings that follow from it.

use super::flags::*;
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::named::NamedEnum;
use crate::network::pipeline::{MOST_MICRO_BATCHES, Optimizer, Pod, Settings, StatePlace};
use crate::network::reader::{Head, Task};
use crate::ops::Arguments;
use crate::param::{Param, Value};
use crate::words::{counted, grouped, joined_by};

const USUAL_MICRO_BATCHES: u64 = 128;
const USUAL_GLOBAL_BATCH: u64 = 4096;

/// `None` is a flag that was not given.
pub struct Asked<'a> {
    pub pod: Option<u64>,
    pub batch: Option<u64>,
    pub layers: Option<&'a [u64]>,
    pub proportion: Option<f64>,
    pub is_training: bool,
    optimizer: Optimizer,
    head: Head,
    generate: Option<u64>,
    pipeline: Option<u64>,
    replicas: u64,
    pub micro_batches: Option<u64>,
    pub global_batch: Option<u64>,
    recompute: Option<bool>,
    state: Option<StatePlace>,
    shard_state: bool,
    state_bytes: Option<u64>,
}

impl<'a> Asked<'a> {
    pub fn read(arguments: &mut Arguments<'a>) -> Result<Self> {
        let request = arguments.request;
        let count = |param: &Param| request.get(param).and_then(Value::as_count);
        let word = |param: &Param| request.get(param).and_then(Value::as_str).unwrap_or_default();
        let boolean = |param: &Param| request.get(param).map(|value| *value == Value::Switch(true));
        let pod = arguments.unlisted(&POD).and_then(Value::as_count);
        arguments.unlisted(&GLOBAL_BATCH);
        if pod.is_some() {
            arguments.refuse(&[&REPLICAS, &MICRO_BATCHES], "is what --pod chooses, so leave it out")?;
            arguments.refuse(&[&GENERATE], "cannot be used with --pod; give --pipeline instead")?;
        }
        let steps_by = arguments.one_of(&[&MICRO_BATCHES, &GLOBAL_BATCH])?.map(|param| param.key);

        let layers = if let Some(Value::Counts(layers)) = request.get(&LAYERS) { Some(&layers[..]) } else { None };
        let listed_chips = layers.map(|layers| layers.len() as u64);
        if let Some((listed, chips)) = listed_chips.zip(count(&PIPELINE)).filter(|(listed, chips)| listed != chips) {
            return Err(invalid!(
                "{LAYERS} has {}, but {PIPELINE} is {chips}; leave one of them out",
                counted(listed, "chip")
            ));
        }
        let pipeline = listed_chips.or(count(&PIPELINE));
        let replicas = count(&REPLICAS).unwrap_or(1);

        let optimizer = Optimizer::named(word(&OPTIMIZER));
        let optimizes = optimizer.is_some_and(|optimizer| optimizer != Optimizer::None);
        let is_training = Pass::named(word(&PASS)).map_or(optimizes, |pass| pass == Pass::Training);
        if !is_training && optimizes {
            return Err(invalid!("{OPTIMIZER} cannot be used with {PASS} inference"));
        } else if !is_training && boolean(&RECOMPUTE) == Some(true) {
            return Err(invalid!("{RECOMPUTE} true needs {PASS} training"));
        }
        let has_several_chips = pod.is_some() || pipeline.unwrap_or(1) * replicas > 1;
        let asked = Self {
            pod,
            batch: count(&BATCH),
            layers,
            proportion: request.get(&PROPORTION).and_then(Value::as_real),
            is_training,
            optimizer: optimizer.unwrap_or(if is_training && has_several_chips {
                Optimizer::Adam
            } else {
                Optimizer::None
            }),
            head: Head::named(word(&HEAD)).unwrap_or(Head::Auto),
            generate: count(&GENERATE).filter(|_| pod.is_none()),
            pipeline,
            replicas,
            micro_batches: count(&MICRO_BATCHES).filter(|_| steps_by == Some(MICRO_BATCHES.key)),
            global_batch: count(&GLOBAL_BATCH).filter(|_| steps_by == Some(GLOBAL_BATCH.key)),
            recompute: boolean(&RECOMPUTE),
            state: StatePlace::named(word(&STATE)),
            shard_state: boolean(&SHARD_STATE).unwrap_or(true),
            state_bytes: count(&STATE_BYTES),
        };
        asked.check_generating()?;
        Ok(asked)
    }

    fn check_generating(&self) -> Result<()> {
        let rivals = [
            (self.is_training, "--pass training, or an --optimizer"),
            (self.global_batch.is_some(), "--global-batch"),
            (self.micro_batches.is_some_and(|count| count > 1), "--micro-batches above 1"),
            (!matches!(self.head, Head::Auto | Head::CausalLm), "a --head other than causal-lm"),
        ];
        match rivals.into_iter().find(|&(holds, _)| holds && self.generate.is_some()) {
            Some((_, rival)) => Err(invalid!("{GENERATE} cannot be used with {rival}")),
            None => Ok(()),
        }
    }

    pub fn task(&self, arguments: &mut Arguments<'_>, tiles: u64) -> Result<Task> {
        Ok(Task {
            is_training: self.is_training,
            has_optimizer: self.optimizer != Optimizer::None,
            head: self.head,
            generate: self.generate,
            gelu: arguments.choice(&GELU)?,
            tiles,
        })
    }

    pub fn proportion_or_default(&self) -> f64 {
        self.proportion.or(PROPORTION.default.as_ref().and_then(Value::as_real)).expect("it has a default")
    }

    pub fn check_layers(&self, model_layers: usize) -> Result<()> {
        match self.layers.map(|layers| (layers, layers.iter().sum::<u64>())) {
            Some((layers, sum)) if sum != model_layers as u64 => Err(invalid!(
                "{LAYERS} {} sums to {}, but the model has {}",
                joined_by(layers, ","),
                grouped(sum),
                counted(model_layers as u64, "layer")
            )),
            _ => Ok(()),
        }
    }

    /// With the defaults of a request that has no `--pod`.
    pub fn settings(&self, batch: u64, element: ElementType) -> Result<Settings> {
        let settings = self.settings_of_one_pass(element);
        let is_accumulating = (self.optimizer != Optimizer::None || settings.chips > 1) && self.generate.is_none();
        let of_global_batch = self.global_batch.map(|samples| samples.div_ceil(batch * self.replicas));
        match self.micro_batches.or(of_global_batch).unwrap_or(if is_accumulating { USUAL_MICRO_BATCHES } else { 1 }) {
            micro_batches @ ..=MOST_MICRO_BATCHES => Ok(Settings { micro_batches, ..settings }),
            too_many => Err(invalid!("{GLOBAL_BATCH} takes {} micro-batches; the limit is 2^24", grouped(too_many))),
        }
    }

    fn settings_of_one_pass(&self, element: ElementType) -> Settings {
        let chips = self.pipeline.unwrap_or(1);
        let state_bytes = self.state_bytes.filter(|_| self.optimizer != Optimizer::None);
        Settings {
            chips,
            replicas: self.replicas,
            micro_batches: 1,
            optimizer: self.optimizer,
            recompute: self.recompute.unwrap_or(self.is_training && chips > 1),
            state: self.state.unwrap_or(StatePlace::Streaming),
            shard_state: self.shard_state,
            state_bytes: state_bytes.unwrap_or(self.optimizer.state_bytes(element)),
            generate: self.generate,
        }
    }

    pub fn pod(&self, chips: u64, element: ElementType) -> Result<Pod<'a>> {
        if let Some(pipeline) = self.pipeline.filter(|&pipeline| !chips.is_multiple_of(pipeline)) {
            let flag = if self.layers.is_some() { &LAYERS } else { &PIPELINE };
            return Err(invalid!("{flag}: a pipeline of {pipeline} chips does not divide the {chips} of {POD}"));
        }
        Ok(Pod {
            chips,
            global_batch: self.global_batch.unwrap_or(USUAL_GLOBAL_BATCH),
            batch: self.batch,
            pipeline: self.pipeline,
            layers: self.layers,
            proportion: self.proportion,
            recompute: self.recompute,
            state: self.state,
            settings: self.settings_of_one_pass(element),
        })
    }

    /// Puts the flags in the record as they were settled.
    pub fn fill(&self, arguments: &mut Arguments<'_>, batch: u64, proportion: f64, head: Head, settings: &Settings) {
        let pass = if self.is_training { Pass::Training } else { Pass::Inference };
        let settled = [
            (&BATCH, Value::count(batch)),
            (&PASS, Value::Word(pass.name())),
            (&PROPORTION, Value::real(proportion)),
            (&HEAD, Value::Word(head.name())),
            (&PIPELINE, Value::count(settings.chips)),
            (&REPLICAS, Value::count(settings.replicas)),
            (&MICRO_BATCHES, Value::count(settings.micro_batches)),
            (&OPTIMIZER, Value::Word(settings.optimizer.name())),
            (&RECOMPUTE, Value::Switch(settings.recompute)),
            (&STATE, Value::Word(settings.state.name())),
            (&SHARD_STATE, Value::Switch(settings.shard_state)),
            (&STATE_BYTES, Value::count(settings.state_bytes)),
        ];
        settled.into_iter().for_each(|(param, value)| arguments.fill(param, value));
        arguments.optional(&LAYERS);
        if self.generate.is_some() {
            arguments.optional(&GENERATE);
        }
    }
}
