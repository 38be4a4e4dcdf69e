//! The flags of `model`.

use super::modules::MOST_DEPTH;
use crate::named::named_enum;
use crate::network::execution::{
    GeluForm, GradientType, Head, HostLink, Kernels, MOST_CHIPS, MOST_MICRO_BATCHES, MOST_REPLICAS, MOST_SLICES,
    Optimizer, Residence, WIDTHS, WeightType,
};
use crate::network::hugging_face::MOST_SIZE;
use crate::network::onnx::BatchNorms;
use crate::ops::Group;
use crate::ops::params::planning;
use crate::param::{Param, Value, ValueKind, parse};
use crate::words::{alternatives, quoted};

named_enum! {
    pub enum Pass {
        Inference = "inference",
        Training = "training",
    }
}

pub static CONFIG: Param = Param::new(
    "config",
    ValueKind::Path,
    "MODEL",
    parse::path,
    "A Hugging Face config.json, the folder that has one, or an .onnx file",
);

pub static BATCH: Param =
    Param::count("batch", "N", 1..=MOST_SIZE, "Samples in one pass on one replica: the micro-batch [default: 1]")
        .pasted();
pub static SEQ: Param =
    Param::count("seq", "N", 1..=MOST_SIZE, "Tokens in a sample; a model of images or sound has its own");
pub static PASS: Param = Param::choice::<Pass>(
    "pass",
    "PASS",
    "Training is a whole step, with dropout, the backward pass and an optimizer [default: inference, but training with an optimizer]",
);
pub static HEAD: Param =
    Param::choice::<Head>("head", "HEAD", "The task at the end of the model [default: auto, which goes by the config]")
        .quiet()
        .pasted();
pub static GENERATE: Param = Param::count(
    "generate",
    "N",
    1..=MOST_SIZE,
    "Decode this many tokens after a prompt or a source of --seq, with a cache",
);
pub static PARTIALS: Param =
    planning::partials_param().with_help("The type of every product's sums; half is much faster for half data");
pub static PROPORTION: Param = planning::proportion_param();
pub static GELU: Param =
    Param::choice::<GeluForm>("gelu", "FORM", "How to cost an exact GELU; PopTorch runs the tanh form in its place")
        .with_default(Value::Word("tanh"))
        .quiet();

pub static DECODER_SEQ: Param =
    Param::count("decoder_seq", "N", 0..=MOST_SIZE, "Tokens in an encoder-decoder's target; 0 costs the encoder alone");
pub static SET: Param =
    Param::texts("set", "KEY=VALUE", "Replace a key of the config, such as num_hidden_layers=6; may be repeated");

pub static DIM: Param = Param::texts("dim", "NAME=N", "A size that the graph names and leaves open; may be repeated");
pub static SHAPE: Param = Param::texts(
    "shape",
    "TENSOR=AxB",
    "The shape of an input or a node's output, whatever the file says; may be repeated",
);
pub static STOP_AT: Param =
    Param::texts("stop_at", "TENSOR", "Take this as an output, and leave out what follows; may be repeated");
pub static FREE: Param =
    Param::texts("free", "OPERATOR", "Take an operator that has no cost to be free; may be repeated");

pub static VALUE: Param =
    Param::texts("value", "INPUT=N", "Make an input of one element a constant, to choose a branch; may be repeated");
pub static SAMPLES: Param = Param::count(
    "samples",
    "N",
    1..=MOST_SIZE,
    "The samples that the graph's fixed inputs hold [default: their first size]",
);
pub static FREEZE: Param = Param::texts(
    "freeze",
    "PATTERN",
    "Train no initializer with such a name, where * matches anything; may be repeated",
);
pub static BATCH_NORM: Param = Param::choice::<BatchNorms>(
    "batch_norm",
    "NORMS",
    "For training convolutions that have no norms: whether the exporter folded a batch norm into each",
);
pub static DEPTH: Param =
    Param::count("depth", "N", 0..=MOST_DEPTH, "The table totals the modules down to this depth [default: 2]").quiet();

pub static POD: Param = Param::count(
    "pod",
    "N",
    1..=MOST_CHIPS * MOST_REPLICAS,
    "Choose the batch, the pipeline and the rest, for this many chips in all",
);
pub static PIPELINE: Param =
    Param::count("pipeline", "N", 1..=MOST_CHIPS, "Chips that hold one copy of the model [default: 1]")
        .quiet()
        .pasted();
pub static LAYERS: Param = Param::new(
    "layers",
    ValueKind::List,
    "N,N,..",
    |text| parse::counts(text, 1..=MOST_CHIPS as usize, 0..=MOST_SIZE),
    "The layers on each chip, such as 0,4,4,4 [default: the balanced split]",
)
.pasted();
pub static REPLICAS: Param =
    Param::count("replicas", "N", 1..=MOST_REPLICAS, "Copies of the model that work on different samples [default: 1]")
        .quiet()
        .pasted();
pub static MICRO_BATCHES: Param = Param::count(
    "micro_batches",
    "N",
    1..=MOST_MICRO_BATCHES,
    "Passes in a step; in training, gradient accumulation; when generating, batches in flight [default: 128 with an optimizer or a pipeline, otherwise 1]",
)
.also_called("accumulate")
.quiet()
.pasted();
pub static GLOBAL_BATCH: Param = Param::count(
    "global_batch",
    "N",
    1..=u64::MAX,
    "Samples in a step, which sets --micro-batches [default with --pod: 4096]",
)
.pasted();

pub static OPTIMIZER: Param =
    Param::choice::<Optimizer>("optimizer", "NAME", "The update after each step [default: adam in training]")
        .quiet()
        .pasted();
pub static RECOMPUTE: Param = Param::boolean(
    "recompute",
    "Keep only each layer's input, and run it again for its gradient [default: true in a pipeline, or with streaming weights]",
)
.quiet()
.pasted();
pub static STATE: Param =
    Param::choice::<Residence>("state", "PLACE", "Where the optimizer's state lives [default: where the weights do]")
        .quiet()
        .pasted();
pub static SHARD_STATE: Param = Param::boolean(
    "shard_state",
    "Whether replicas divide the optimizer's state and its update [default: true only with streaming weights]",
)
.quiet()
.pasted();
pub static STATE_BYTES: Param = Param::count(
    "state_bytes",
    "N",
    0..=16,
    "The optimizer's state for each parameter [default: 0 for sgd, 4 for momentum, 8 for adam and lamb]",
)
.quiet()
.pasted();
pub static GRADIENT_TYPE: Param =
    Param::choice::<GradientType>("gradient_type", "TYPE", "The type in which an optimizer sums the gradients")
        .with_default(Value::Word("float"))
        .quiet()
        .pasted();
pub static MASKED_SHARE: Param = Param::new(
    "masked_share",
    ValueKind::Real,
    "SHARE",
    |text| parse::share(text, 1e-6..=1.0).map(Value::real),
    "The share of the tokens on which a masked-lm head works",
)
.with_default(Value::real(1.0))
.quiet();
pub static KERNELS: Param = Param::choice::<Kernels>(
    "kernels",
    "KERNELS",
    "PopLibs' general calls, or fused and remapped ones as in PopRT [default: stock in training, tuned in inference]",
)
.quiet();

pub static WIDTH: Param = Param::count(
    "tensor_parallel",
    "N",
    1..=64,
    "The chips that share each layer, as in Megatron: 1, 2, 4, .. 64 [default: 1]",
)
.parsed_by(parse_width)
.quiet()
.pasted();
pub static SLICES: Param = Param::count(
    "slices",
    "N",
    1..=MOST_SLICES,
    "Work out attention and a language head in this many slices of the tokens [default: 1]",
)
.quiet()
.pasted();
pub static WEIGHTS: Param = Param::choice::<Residence>(
    "weights",
    "PLACE",
    "Where the weights live; streaming ones are fetched a layer at a time [default: chip]",
)
.quiet()
.pasted();
pub static STREAMING_MEMORY: Param =
    Param::count("streaming_memory", "BYTES", 1..=1 << 50, "The streaming memory of each chip [default: 64Gi]")
        .parsed_by(|text| parse::whole_number_of("B", text, 1..=1 << 50).map(Value::count));
pub static WEIGHT_TYPE: Param = Param::choice::<WeightType>(
    "weight_type",
    "TYPE",
    "How the layers' matrices are stored [default: what quantization_config says, or else same]",
)
.quiet()
.pasted();
pub static LORA: Param = Param::count("lora", "RANK", 1..=1024, "Freeze the weights, and train adapters of this rank");
pub static OF_LARGE_MODELS: Group =
    Group { heading: "Large models", params: &[&WIDTH, &SLICES, &WEIGHTS, &STREAMING_MEMORY, &WEIGHT_TYPE, &LORA] };

fn parse_width(text: &str) -> Result<Value, String> {
    let width = parse::whole_number(text, 0..=u64::MAX)?;
    if WIDTHS.contains(&width) {
        return Ok(Value::count(width));
    }
    Err(format!("{} is not a width; use {}", quoted(text), alternatives(WIDTHS.map(|width| width.to_string()))))
}

pub static HOST: Param = Param::choice::<HostLink>(
    "host",
    "MODE",
    "Whether the chips wait for each copy from the host, work during it, or have no host; to overlap, real programs \
     set 32 tiles aside, which is --tiles 1440",
)
.with_default(Value::Word("wait"))
.quiet()
.pasted();
pub static INPUT_BYTES: Param = Param::count(
    "input_bytes",
    "N",
    1..=4,
    "The bytes of an element of an image or a sound, as the host sends it [default: the type's]",
)
.quiet()
.pasted();
pub static HOST_SECONDS: Param = Param::new(
    "host_seconds",
    ValueKind::Real,
    "TIME",
    parse_host_seconds,
    "The host's own work in each step, for which the chips wait, such as 4ms",
)
.with_default(Value::real(0.0))
.quiet();
pub static LOADER_RATE: Param = Param::new(
    "loader_rate",
    ValueKind::Real,
    "N",
    parse_loader_rate,
    "The most samples a second that the host can prepare, over all replicas [default: no limit]",
);

fn parse_host_seconds(text: &str) -> Result<Value, String> {
    const MOST_SECONDS: f64 = 3600.0;
    let seconds = parse::seconds(text)?;
    if seconds > MOST_SECONDS {
        Err(format!("{} is out of range; use 0 to {MOST_SECONDS} seconds", quoted(text)))
    } else {
        Ok(Value::real(seconds))
    }
}

fn parse_loader_rate(text: &str) -> Result<Value, String> {
    let rate = parse::finite_number(text, f64::MIN..=f64::MAX)?;
    if rate > 0.0 {
        Ok(Value::real(rate))
    } else {
        Err(format!("{} is out of range; use a rate above 0", quoted(text)))
    }
}

pub static OF_THE_PASS: Group = Group {
    heading: "Pass",
    params: &[&BATCH, &SEQ, &PASS, &HEAD, &MASKED_SHARE, &GENERATE, &PARTIALS, &PROPORTION, &GELU, &KERNELS],
};
pub static OF_THE_HOST: Group =
    Group { heading: "The host", params: &[&HOST, &INPUT_BYTES, &HOST_SECONDS, &LOADER_RATE] };
pub static OF_A_CONFIG: Group = Group { heading: "A config", params: &[&DECODER_SEQ, &SET] };
pub static OF_A_GRAPH: Group = Group {
    heading: "An ONNX graph",
    params: &[&DIM, &SHAPE, &VALUE, &SAMPLES, &STOP_AT, &FREE, &FREEZE, &BATCH_NORM, &DEPTH],
};
pub static OF_CHIPS: Group =
    Group { heading: "Several chips", params: &[&POD, &PIPELINE, &LAYERS, &REPLICAS, &MICRO_BATCHES, &GLOBAL_BATCH] };
pub static OF_TRAINING: Group = Group {
    heading: "Training",
    params: &[&OPTIMIZER, &RECOMPUTE, &STATE, &SHARD_STATE, &STATE_BYTES, &GRADIENT_TYPE],
};
