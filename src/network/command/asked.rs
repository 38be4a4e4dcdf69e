//! What a request says of how to run a model, checked against itself.

use super::flags::*;
use crate::error::{Result, invalid};
use crate::family::work::price::Pricer;
use crate::ipu::{ElementType, Target};
use crate::named::NamedEnum;
use crate::network::execution::{
    ALL_TOKENS, Execution, GradientType, Head, Host, HostLink, Kernels, MOST_MICRO_BATCHES, Open, Optimizer, Residence,
    Task, USUAL_PROPORTION, WeightType,
};
use crate::network::lowered::Network;
use crate::network::pipeline::{Judge, Pod};
use crate::network::reader::Reader;
use crate::ops::Arguments;
use crate::ops::params::data;
use crate::param::{Param, Value};
use crate::words::{counted, grouped, joined_by};

const USUAL_MICRO_BATCHES: u64 = 128;
/// A Bow-2000 has up to 256 GB for its four chips.
pub const USUAL_STREAMING_MEMORY: u64 = 64 << 30;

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
    pub fn read(arguments: &mut Arguments<'a>, machine: &Pricer) -> Result<Self> {
        let request = arguments.request;
        let count = |param: &Param| request.get(param).and_then(Value::as_count);
        let word = |param: &Param| request.get(param).and_then(Value::as_str).unwrap_or_default();
        let boolean = |param: &Param| request.get(param).map(|value| *value == Value::Switch(true));
        let pod = arguments.unlisted(&POD).and_then(Value::as_count);
        arguments.unlisted(&GLOBAL_BATCH);
        if pod.is_some() {
            arguments.refuse(&[&REPLICAS, &MICRO_BATCHES], "is what --pod chooses, so leave it out")?;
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
        let is_training =
            Pass::named(word(&PASS)).map_or(optimizes || count(&LORA).is_some(), |pass| pass == Pass::Training);
        let optimizer = optimizer.unwrap_or(if is_training { Optimizer::Adam } else { Optimizer::None });
        let real = |param: &Param| request.get(param).or(param.default.as_ref()).and_then(Value::as_real);
        let task = Task {
            batch: count(&BATCH).unwrap_or(1),
            element: ElementType::Float,
            is_training,
            head: Head::named(word(&HEAD)).unwrap_or(Head::Auto),
            generate: count(&GENERATE),
            gelu: arguments.choice(&GELU)?,
            masked_millionths: (real(&MASKED_SHARE).unwrap_or(1.0) * ALL_TOKENS as f64).round() as u64,
            width: count(&WIDTH).unwrap_or(1),
            slices: count(&SLICES).unwrap_or(1),
            weight_type: WeightType::Same,
            lora: count(&LORA),
            tiles: machine.tiles(),
            chip_multiplies_quarters: machine.target().multiplies_quarters,
        };
        let link = HostLink::named(word(&HOST)).unwrap_or(HostLink::Wait);
        if link == HostLink::None {
            arguments.refuse(&[&INPUT_BYTES, &HOST_SECONDS, &LOADER_RATE], "cannot be used with --host none")?;
        }
        let host = match link {
            HostLink::None => Host { link, input_bytes: None, seconds: 0.0, loader_rate: None },
            _ => Host {
                link,
                input_bytes: count(&INPUT_BYTES),
                seconds: real(&HOST_SECONDS).unwrap_or(0.0),
                loader_rate: real(&LOADER_RATE),
            },
        };
        let weights = Residence::named(word(&WEIGHTS)).unwrap_or(Residence::Chip);
        let streams = weights == Residence::Streaming;
        let execution = Execution {
            task,
            partials: ElementType::Float,
            memory_proportion: real(&PROPORTION).unwrap_or(USUAL_PROPORTION),
            pipeline: pipeline.unwrap_or(1),
            replicas,
            micro_batches: 1,
            optimizer,
            recompute: boolean(&RECOMPUTE).unwrap_or(is_training && (pipeline > Some(1) || streams)),
            state: Residence::named(word(&STATE)).unwrap_or(weights),
            shard_state: boolean(&SHARD_STATE).unwrap_or(streams),
            state_bytes: if optimizer == Optimizer::None {
                0
            } else {
                count(&STATE_BYTES).unwrap_or(optimizer.state_bytes())
            },
            gradient_type: GradientType::named(word(&GRADIENT_TYPE)).unwrap_or(GradientType::Float),
            kernels: Kernels::named(word(&KERNELS)).unwrap_or(if is_training {
                Kernels::Stock
            } else {
                Kernels::Tuned
            }),
            host,
            weights,
            streaming_memory: count(&STREAMING_MEMORY).unwrap_or(USUAL_STREAMING_MEMORY),
        };
        let is_open = |param: &Param| request.get(param).is_none();
        let open = Open {
            batch: is_open(&BATCH),
            pipeline: pipeline.is_none(),
            memory_proportion: is_open(&PROPORTION),
            recompute: is_open(&RECOMPUTE),
            state: is_open(&STATE),
            shard_state: is_open(&SHARD_STATE),
            micro_batches: steps_by.is_none(),
            width: is_open(&WIDTH),
            slices: is_open(&SLICES),
            weights: is_open(&WEIGHTS),
        };
        let size_of_a_step = |param: &Param| if steps_by == Some(param.key) { count(param) } else { None };
        let micro_batches = size_of_a_step(&MICRO_BATCHES);
        let asked = Self { execution, open, pod, layers, micro_batches, global_batch: size_of_a_step(&GLOBAL_BATCH) };
        asked.check_conflicts()?;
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
        let given_weight_type = arguments.request.get(&WEIGHT_TYPE).and_then(Value::as_str).and_then(WeightType::named);
        execution.task.weight_type = given_weight_type.map_or_else(|| reader.weight_type(), Ok)?;
        let is_quantised = execution.task.weight_type != WeightType::Same;
        if is_quantised && !arguments.is_given(&data::TYPE) {
            arguments.fill(&data::TYPE, Value::Word(ElementType::Half.name()));
        }
        let element = if arguments.has_read(data::TYPE.key) {
            ElementType::Half
        } else {
            arguments.element_or(&data::TYPE, reader.element())
        };
        if !element.is_floating() {
            return Err(invalid!("--type: model has no {element} variant; use half or float"));
        }
        execution.task.element = element;
        execution.task.head = reader.head();
        execution.partials = arguments.element(&PARTIALS)?;
        self.open.width &= reader.can_split_layers();
        self.open.slices &= reader.can_split_layers();
        self.check_weight_type(given_weight_type.is_none(), element == ElementType::Float)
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

    /// The micro-batches of a way to fit. Those that the request settles are raised if they would not fill its pipeline,
    /// and those of a streaming way are its own.
    pub fn with_a_full_pipeline(&self, execution: Execution, network: &Network) -> Result<Execution> {
        if execution.task.generate.is_some() || execution.streams_weights() {
            return Ok(execution);
        }
        let micro_batches =
            if self.pod.is_some() { execution } else { self.with_micro_batches(execution, network)? }.micro_batches;
        Ok(Execution { micro_batches: micro_batches.max(network.stages(execution.pipeline)), ..execution })
    }

    /// PopTorch reserves a power of two of chips, and all those of a training run must be linked.
    pub fn pod<'p>(
        &self,
        offered: u64,
        target: &Target,
        limits_latency: bool,
        judge: Option<Judge<'p>>,
    ) -> Result<Pod<'p>>
    where
        'a: 'p,
    {
        let Self { execution: asked, open, layers, global_batch, .. } = *self;
        let most_linked = if asked.task.is_training { target.most_linked_chips } else { None };
        let chips = (1 << offered.ilog2()).min(most_linked.unwrap_or(u64::MAX));
        if !chips.is_multiple_of(asked.chips_of_a_copy()) {
            let length = if layers.is_some() { &LAYERS } else { &PIPELINE };
            let (flags, copy) = match asked.task.width {
                1 => (length.to_string(), format!("a pipeline of {} chips", asked.pipeline)),
                _ => (format!("{WIDTH} and {length}"), format!("a copy on {} chips", asked.chips_of_a_copy())),
            };
            return Err(invalid!("{flags}: {copy} does not divide the {chips} that {POD} can use"));
        }
        Ok(Pod {
            chips,
            global_batch,
            layers,
            asked,
            open,
            allows_streaming: self.rival_of_streaming().is_none(),
            limits_latency,
            judge,
        })
    }
}
