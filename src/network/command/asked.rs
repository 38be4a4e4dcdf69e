//! What a request says of how to run a model, checked against itself.

use super::flags::*;
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::named::NamedEnum;
use crate::network::execution::{Execution, Head, MOST_MICRO_BATCHES, Open, Optimizer, Residence, Task};
use crate::network::lowered::Network;
use crate::network::pipeline::Pod;
use crate::network::reader::Reader;
use crate::ops::Arguments;
use crate::ops::params::data;
use crate::param::{Param, Value};
use crate::words::{counted, grouped, joined_by};

const USUAL_MICRO_BATCHES: u64 = 128;
const USUAL_GLOBAL_BATCH: u64 = 4096;

pub struct Asked<'a> {
    /// It has the default of each flag that was not given.
    pub execution: Execution,
    pub open: Open,
    pub pod: Option<u64>,
    pub layers: Option<&'a [u64]>,
    pub micro_batches: Option<u64>,
    pub global_batch: Option<u64>,
}

impl<'a> Asked<'a> {
    /// What depends on the model's file is left to [`Self::suit`].
    pub fn read(arguments: &mut Arguments<'a>, tiles: u64) -> Result<Self> {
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
        let usual_optimizer = if is_training && has_several_chips { Optimizer::Adam } else { Optimizer::None };
        let task = Task {
            batch: count(&BATCH).unwrap_or(1),
            element: ElementType::Float,
            is_training,
            head: Head::named(word(&HEAD)).unwrap_or(Head::Auto),
            generate: count(&GENERATE).filter(|_| pod.is_none()),
            gelu: arguments.choice(&GELU)?,
            tiles,
        };
        let proportion = request.get(&PROPORTION).or(PROPORTION.default.as_ref());
        let execution = Execution {
            task,
            partials: ElementType::Float,
            memory_proportion: proportion.and_then(Value::as_real).expect("it has a default"),
            pipeline: pipeline.unwrap_or(1),
            replicas,
            micro_batches: 1,
            optimizer: optimizer.unwrap_or(usual_optimizer),
            recompute: boolean(&RECOMPUTE).unwrap_or(is_training && pipeline > Some(1)),
            state: Residence::named(word(&STATE)).unwrap_or(Residence::Streaming),
            shard_state: boolean(&SHARD_STATE).unwrap_or(true),
            state_bytes: 0,
        };
        let is_open = |param: &Param| request.get(param).is_none();
        let open = Open {
            batch: is_open(&BATCH),
            pipeline: pipeline.is_none(),
            memory_proportion: is_open(&PROPORTION),
            recompute: is_open(&RECOMPUTE),
            state: is_open(&STATE),
        };
        let size_of_a_step = |param: &Param| if steps_by == Some(param.key) { count(param) } else { None };
        let micro_batches = size_of_a_step(&MICRO_BATCHES);
        let asked = Self { execution, open, pod, layers, micro_batches, global_batch: size_of_a_step(&GLOBAL_BATCH) };
        asked.check_generating()?;
        Ok(asked)
    }

    /// Settles the defaults that depend on the model's file.
    pub fn suit(&mut self, reader: &dyn Reader, arguments: &mut Arguments<'_>) -> Result<()> {
        let execution = &mut self.execution;
        if let Some(only) = reader.only_batch() {
            if arguments.is_given(&BATCH) && execution.task.batch != only {
                return Err(invalid!("{BATCH} contradicts --dim, which makes the batch {only}; leave one of them out"));
            }
            execution.task.batch = only;
            self.open.batch = false;
        } else if self.open.batch {
            execution.task.batch = reader.least_batch();
        }
        let element = arguments.element_or(&data::TYPE, reader.element());
        if !element.is_floating() {
            return Err(invalid!("--type: model has no {element} variant; use half or float"));
        }
        execution.task.element = element;
        execution.task.head = reader.head();
        execution.partials = arguments.element(&PARTIALS)?;
        if execution.has_optimizer() {
            let given = arguments.request.get(&STATE_BYTES).and_then(Value::as_count);
            execution.state_bytes = given.unwrap_or(execution.optimizer.state_bytes(element));
        }
        Ok(())
    }

    fn check_generating(&self) -> Result<()> {
        let task = &self.execution.task;
        let rivals = [
            (task.is_training, "--pass training, or an --optimizer"),
            (self.global_batch.is_some(), "--global-batch"),
            (self.micro_batches.is_some_and(|count| count > 1), "--micro-batches above 1"),
            (!matches!(task.head, Head::Auto | Head::CausalLm), "a --head other than causal-lm"),
        ];
        match rivals.into_iter().find(|&(holds, _)| holds && task.generate.is_some()) {
            Some((_, rival)) => Err(invalid!("{GENERATE} cannot be used with {rival}")),
            None => Ok(()),
        }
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

    /// The execution with the micro-batches that the request gives it, if there is no `--pod`.
    pub fn with_micro_batches(&self, execution: Execution, network: &Network) -> Result<Execution> {
        let samples_at_once = execution.task.batch * execution.replicas;
        let micro_batches = match (self.micro_batches, self.global_batch) {
            (Some(given), _) => given,
            (_, Some(samples)) => samples.div_ceil(samples_at_once),
            _ if execution.task.generate.is_some() || !(execution.has_optimizer() || execution.pipeline > 1) => 1,
            _ => USUAL_MICRO_BATCHES.max(network.stages(execution.pipeline)),
        };
        if micro_batches > MOST_MICRO_BATCHES {
            return Err(invalid!("{GLOBAL_BATCH} takes {} micro-batches; the limit is 2^24", grouped(micro_batches)));
        }
        Ok(Execution { micro_batches, ..execution })
    }

    pub fn pod(&self, chips: u64) -> Result<Pod<'a>> {
        let pipeline = self.execution.pipeline;
        if !chips.is_multiple_of(pipeline) {
            let flag = if self.layers.is_some() { &LAYERS } else { &PIPELINE };
            return Err(invalid!("{flag}: a pipeline of {pipeline} chips does not divide the {chips} of {POD}"));
        }
        let global_batch = self.global_batch.unwrap_or(USUAL_GLOBAL_BATCH);
        Ok(Pod { chips, global_batch, layers: self.layers, asked: self.execution, open: self.open })
    }
}
