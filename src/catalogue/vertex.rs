//! `vertex NAME`: the command that a name stands for.
//!
//! The request keeps its other values as they were typed. They are parsed once the name has said whose they are.

pub use super::name::{classes, resolve};
use crate::error::{Error, Result, invalid};
use crate::ipu::{ElementType, VertexName};
use crate::note::NoteCode;
use crate::ops::records::counted_vertex;
use crate::ops::{Arguments, Context, Group, Kernel, Names, Op, Origin, Request, SearchRules, schemas_of};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::{NoDetail, Record, columns};

pub static NAME: Param = Param::new(
    "vertex",
    ValueKind::Text,
    "NAME",
    |text| resolve(text).and_then(|_| parse::text(text)),
    "The vertex, as a profile or a symbol table spells it. It takes the flags of the command that `ipucost list NAME` shows",
);

pub static OP: Op = Op {
    name: Op::VERTEX,
    about: "Any vertex, by the name that a profile shows",
    examples: &["'poprand::Uniform<half>' --elems 4096", "__runCodelet_popops__Histogram2D___half_true --elems 1000"],
    positional: Some(&NAME),
    groups,
    sizes: &[],
    types: ElementType::ALL,
    names: Names::of(&[]),
    highlights: &counted_vertex::HIGHLIGHTS,
    kernel: Kernel::Writes,
    schemas: schemas_of::<NoDetail, NoDetail>,
    // A record has the columns of the command that the name stands for. These are the metrics that those have.
    columns: columns![
        cycles poplibs_cycles counted_cycles flops seconds tile_bytes tiles_used sync_cycles exchange_cycles
        compute_cycles
    ],
    search: SearchRules::PLAIN,
    evaluate,
};

/// Those of every command that has vertices.
fn groups() -> Vec<&'static Group> {
    super::family_ops().filter(|op| !op.names.classes.is_empty()).flat_map(|op| (op.groups)()).collect()
}

/// The command whose values a request has: for `vertex`, the one that its name stands for, if it has a name.
pub fn op_meant_by(request: &Request) -> &'static Op {
    let resolved = request.get(&NAME).and_then(Value::as_str).and_then(|name| resolve(name).ok());
    resolved.map_or(request.op, |resolved| resolved.op)
}

/// The words after `ipucost` that ask for this very vertex, less its sizes.
pub fn command_for(op: &Op, name: &VertexName) -> String {
    let (mut positional, mut flags) = (String::new(), String::new());
    for (key, value) in name.settings() {
        match (op.positional.is_some_and(|param| param.key == key), value) {
            (true, _) => positional = format!(" {value}"),
            (false, "false") => {}
            (false, "true") => flags += &format!(" --{}", key.replace('_', "-")),
            (false, _) => flags += &format!(" --{} {value}", key.replace('_', "-")),
        }
    }
    format!("{}{positional}{flags}", op.name)
}

fn request_for(op: &'static Op, name: &VertexName, typed: &Request) -> Result<Request> {
    let mut request = typed.with_only_its_budgets(op);
    let is_fixed_by_a_name = |key| op.classes().any(|class| class.fixed().any(|(fixed, _)| fixed == key));
    for (param, value, origin) in typed.settings().filter(|(param, ..)| param.key != NAME.key) {
        match (op.param(param.key), origin) {
            (Some(own), _) if own.kind == ValueKind::Path => request.replace(own, value.clone(), origin),
            (Some(own), Origin::Given) => request.set(own, &value.to_string(), origin)?,
            (Some(own), Origin::Default) if !is_fixed_by_a_name(own.key) => {
                request.set_default(own.key, &value.to_string().into())?
            }
            (None, Origin::Given) => {
                return Err(invalid!("{param} is not a flag of {}, which {name} stands for", op.name));
            }
            (_, Origin::Default) => {}
        }
    }
    for (key, text) in name.settings() {
        let param = op.param(key).expect("a class fixes its own command's parameters");
        let fixed = param.parse(text).expect("a class fixes valid values");
        match request.given(param) {
            // A name can say only that there is a number, such as a scale.
            Some(given) if *given == fixed || param.kind == ValueKind::Real => {}
            Some(given) => return Err(invalid!("{param} {given} contradicts {name}")),
            None => request.replace(param, fixed, Origin::Given),
        }
    }
    Ok(request)
}

fn evaluate(arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let typed = arguments.request.get(&NAME).and_then(Value::as_str);
    let resolved = resolve(typed.ok_or_else(|| invalid!("vertex needs a NAME; `ipucost list` shows them"))?)
        .map_err(Error::Invalid)?;
    let (op, name) = (resolved.op, &resolved.name);
    if !op.kernel.writes() && (context.output.is_some() || context.compare.is_some()) {
        return Err(invalid!("{name} has no values for --output or --compare"));
    }
    let mut request = request_for(op, name, arguments.request)?;
    if let Some((param, value)) = op.param("value").zip(resolved.value) {
        request.set(param, value, Origin::Given)?;
    }
    let mut record = crate::ops::evaluate(&request, context)?;
    if let Some(other) = record.vertex.as_ref().filter(|&vertex| *vertex != name.to_string()) {
        let others =
            arguments.request.settings().filter(|&(param, _, origin)| param.key != NAME.key && origin == Origin::Given);
        let flags: Vec<String> = others.map(|(param, ..)| param.to_string()).collect();
        return Err(invalid!("{name} contradicts the flags ({}), which need {other}", flags.join(", ")));
    }
    if resolved.is_old {
        context.note(&mut record, NoteCode::OldName, || {
            format!("that is an earlier SDK's name; the cost is that of {name} in PopLibs 3.4")
        });
    }
    Ok(record)
}
