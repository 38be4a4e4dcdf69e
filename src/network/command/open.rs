//! Opens the file that `model` is given, with the flags that belong to its kind.

use std::collections::BTreeMap;
use std::path::Path;

use super::flags::*;
use crate::data::name_of;
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::network::execution::{Execution, Head};
use crate::network::hugging_face::{Architecture, MOST_SIZE, Transformer};
use crate::network::onnx::{self, Choices, OnnxModel};
use crate::network::reader::Reader;
use crate::ops::params::data;
use crate::ops::{Arguments, Context, Request};
use crate::param::{Param, Value, parse};
use crate::words::{one_line, quoted};

pub fn is_a_graph(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("onnx"))
}

/// A file that cannot be read says nothing here, since opening it gives the error.
pub fn was_exported_for_training(request: &Request, context: &Context) -> bool {
    let path = request.get(&CONFIG).and_then(Value::as_path).filter(|path| is_a_graph(path));
    let source = path.and_then(|path| context.inputs.parsed(path, |content| onnx::read(content, path)).ok());
    source.is_some_and(|source| source.marks.is_training == Some(true))
}

pub fn open(arguments: &mut Arguments<'_>, context: &Context, execution: &Execution) -> Result<Box<dyn Reader>> {
    let path = arguments.path(&CONFIG)?;
    if is_a_graph(path) {
        arguments.refuse(OF_A_CONFIG.params, "is for a config, not an ONNX graph")?;
        return Ok(Box::new(open_graph(path, arguments, context, execution)?));
    }
    arguments.refuse(OF_A_GRAPH.params, "is for an ONNX graph, whose file's name ends in .onnx")?;
    Ok(Box::new(open_config(path, arguments, context, execution)?))
}

/// The values of a flag that is given as `NAME=VALUE`. A name may have `=` in it.
fn named_values<T: PartialEq>(
    arguments: &mut Arguments<'_>,
    param: &'static Param,
    parse: fn(&str) -> Result<T, String>,
) -> Result<BTreeMap<String, T>> {
    let mut values = BTreeMap::new();
    for text in arguments.texts(param) {
        let (name, value) =
            text.rsplit_once('=').ok_or_else(|| invalid!("{param}: {} is not {}", quoted(text), param.value_name))?;
        let value = parse(value.trim()).map_err(|problem| invalid!("{param} {}: {problem}", one_line(name)))?;
        if values.get(name).is_some_and(|earlier| *earlier != value) {
            return Err(invalid!("{param}: {} is given twice, with different values", quoted(name)));
        }
        values.insert(name.into(), value);
    }
    Ok(values)
}

fn parse_size(text: &str) -> Result<u64, String> {
    parse::whole_number(text.trim(), 0..=parse::MOST_ELEMS)
}

fn parse_number(text: &str) -> Result<f64, String> {
    match text.to_ascii_lowercase().as_str() {
        "true" => Ok(1.0),
        "false" => Ok(0.0),
        _ => parse::finite_number(text, f64::MIN..=f64::MAX).map_err(|_| format!("{} is not a number", quoted(text))),
    }
}

/// A scalar has no sizes.
fn parse_shape(text: &str) -> Result<Vec<u64>, String> {
    if text.is_empty() { Ok(Vec::new()) } else { text.split(['x', 'X', ',']).map(parse_size).collect() }
}

fn open_graph(
    path: &Path,
    arguments: &mut Arguments<'_>,
    context: &Context,
    execution: &Execution,
) -> Result<OnnxModel> {
    let task = execution.task;
    if task.generate.is_some() {
        return Err(invalid!("{GENERATE} is for a config; an ONNX graph is costed as it stands"));
    } else if !matches!(task.head, Head::Auto | Head::None) {
        return Err(invalid!(
            "{HEAD} {} is for a config; an ONNX graph is costed with any head that it has",
            task.head
        ));
    }
    let has_small_weights = arguments.request.get(&WEIGHT_TYPE).is_some_and(|asked| *asked != Value::Word("same"));
    let of_layers = [
        (task.lora.is_some(), &LORA),
        (has_small_weights, &WEIGHT_TYPE),
        (task.width > 1, &WIDTH),
        (task.slices > 1, &SLICES),
    ];
    if let Some((_, flag)) = of_layers.into_iter().find(|&(is_asked, _)| is_asked) {
        return Err(invalid!(
            "{flag} is for a config, since a graph does not say which of its products belong together; give the model's config.json instead"
        ));
    }
    let mut choices = Choices {
        seq: arguments.optional(&SEQ).and_then(Value::as_count),
        dims: named_values(arguments, &DIM, parse_size)?,
        shapes: named_values(arguments, &SHAPE, parse_shape)?,
        values: named_values(arguments, &VALUE, parse_number)?,
        samples: arguments.optional(&SAMPLES).and_then(Value::as_count),
        freeze: arguments.texts(&FREEZE).into(),
        batch_norm: arguments.optional_choice(&BATCH_NORM),
        stop_at: arguments.texts(&STOP_AT).into(),
        free: arguments.texts(&FREE).into(),
        element: arguments.request.get(&data::TYPE).and_then(Value::as_str).and_then(ElementType::named),
    };
    let source = context.inputs.parsed(path, |content| onnx::read(content, path))?;
    // A case file's default is for those of its models that have a use for it.
    if !arguments.is_given(&DIM) {
        choices.keep_only_dims_of(&source);
    }
    if !arguments.is_given(&SEQ) && !choices.seq_suits(&source) {
        choices.seq = None;
    }
    arguments.optional(&DEPTH);
    let model = OnnxModel::new(source, choices)?;
    if model.least_batch() > MOST_SIZE {
        return Err(invalid!(
            "the graph's batch is taken from its inputs, and is at most 2^24; see {SAMPLES} and {SHAPE}"
        ));
    }
    Ok(model)
}

fn open_config(
    path: &Path,
    arguments: &mut Arguments<'_>,
    context: &Context,
    execution: &Execution,
) -> Result<Transformer> {
    let path = if path.is_dir() { &path.join("config.json") } else { path };
    let has_own_head = execution.task.head != Head::Auto;
    let model = Architecture::read(name_of(path), &context.inputs.text(path)?, arguments.texts(&SET), has_own_head)?;
    let model_type = model.model_type;
    let seq = match model.fixed_seq() {
        None => match arguments.count(&SEQ)? {
            1 => {
                return Err(invalid!(
                    "{SEQ}: 1 is out of range for a config; use 2 or more, and --generate for single tokens"
                ));
            }
            seq => seq,
        },
        Some(places) => {
            let value =
                SEQ.parse(&places.to_string()).map_err(|problem| invalid!("the tokens of a sample: {problem}"))?;
            if arguments.request.given(&SEQ).is_some_and(|given| *given != value) {
                return Err(invalid!(
                    "{SEQ} must be {places} for this {model_type} model, as its input has a fixed size; leave it out"
                ));
            }
            arguments.fill(&SEQ, value);
            places
        }
    };
    if model.decoder.is_none() {
        arguments
            .refuse(&[&DECODER_SEQ], &format!("is for an encoder-decoder, and a {model_type} model is not one"))?;
        return Transformer::new(model, execution, seq, 0);
    }
    if execution.task.generate.is_some() {
        arguments.refuse(&[&DECODER_SEQ], "cannot be used with --generate, whose decoder starts from one token")?;
        return Transformer::new(model, execution, seq, 1);
    }
    match arguments.count(&DECODER_SEQ) {
        Ok(1) => Err(invalid!("{DECODER_SEQ}: 1 is out of range; use 2 or more, or 0 for the encoder alone")),
        Ok(decoder_seq) => Transformer::new(model, execution, seq, decoder_seq),
        Err(_) if model.class.is_some_and(|class| class.leaves_out_decoder) => {
            Transformer::new(model, execution, seq, 0)
        }
        Err(_) => Err(invalid!(
            "a {model_type} model needs {DECODER_SEQ}, the tokens of its target; 0 costs the encoder alone"
        )),
    }
}
