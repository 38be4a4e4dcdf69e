//! `--model`

use crate::cost::Model;
use crate::error::{Result, invalid};
use crate::named::NamedEnum;
use crate::ops::{Arguments, Group};
use crate::param::{Param, Value, ValueKind, parse};

pub static MODEL: Param = Param::new(
    "model",
    ValueKind::Word(Model::NAMES),
    "MODEL",
    |text| parse::word(text, Model::NAMES),
    "Which model gives `cycles`: PopLibs' estimator with its known faults corrected, that estimator as it is, or a \
     count of the assembly",
)
.with_default(Value::Word(Model::Auto.name()));
pub static GROUP: Group = Group { heading: "Estimate", params: &[&MODEL] };

/// A case file's default of `counted` gives way to `auto` where there is no counted figure. For a flag, `why_uncounted`
/// is the error.
pub fn read(arguments: &mut Arguments<'_>, why_uncounted: impl FnOnce() -> Option<crate::Error>) -> Result<Model> {
    let asked = arguments.request.get(&MODEL).and_then(Value::as_str);
    let mut model = asked.and_then(Model::named).unwrap_or(Model::Auto);
    if model == Model::Counted
        && let Some(error) = why_uncounted()
    {
        if arguments.is_given(&MODEL) {
            return Err(error);
        }
        model = Model::Auto;
    }
    arguments.fill(&MODEL, Value::Word(model.name()));
    Ok(model)
}

/// For a command that has no counted model.
pub fn read_uncounted(arguments: &mut Arguments<'_>) -> Result<Model> {
    let name = arguments.op().name;
    read(arguments, || Some(invalid!("{MODEL}: {name} has no counted model; use auto or poplibs")))
}
