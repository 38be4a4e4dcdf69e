//! Opens the file that `model` is given, with the flags that belong to its kind.

use std::path::Path;

use super::flags::{CONFIG, DECODER_SEQ, SEQ, SET};
use crate::data::name_of;
use crate::error::{Result, invalid};
use crate::network::hugging_face::{Architecture, Transformer};
use crate::network::reader::{Reader, Task};
use crate::ops::{Arguments, Context};

pub fn open(arguments: &mut Arguments<'_>, context: &Context, task: Task) -> Result<Box<dyn Reader>> {
    let path = arguments.path(&CONFIG)?;
    Ok(Box::new(open_config(path, arguments, context, task)?))
}

fn open_config(path: &Path, arguments: &mut Arguments<'_>, context: &Context, task: Task) -> Result<Transformer> {
    let path = if path.is_dir() { &path.join("config.json") } else { path };
    let model = Architecture::read(name_of(path), &context.inputs.text(path)?, arguments.texts(&SET))?;
    let model_type = model.model_type;
    let seq = match model.fixed_seq() {
        None => arguments.count(&SEQ)?,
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
        return Transformer::new(model, task, seq, 0);
    }
    match arguments.count(&DECODER_SEQ) {
        Ok(1) => Err(invalid!("{DECODER_SEQ}: 1 is out of range; use 2 or more, or 0 for the encoder alone")),
        Ok(decoder_seq) => Transformer::new(model, task, seq, decoder_seq),
        // The reason why it cannot generate says more.
        Err(_) if task.generate.is_some() => Transformer::new(model, task, seq, 0),
        Err(_) => Err(invalid!(
            "a {model_type} model needs {DECODER_SEQ}, the tokens of its target; 0 costs the encoder alone"
        )),
    }
}
