//! `vertex NAME`: the command that a name in a profile or a symbol table stands for.

use super::REGISTRY;
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::ops::shared::data::TYPE;
use crate::ops::shared::vertex_cost;
use crate::ops::{Class, Context, Group, Kernel, Op, Origin, Reader, Request};
use crate::param::{Kind, Param, Value, parse};
use crate::report::Record;
use crate::words::{alternatives, quoted, unknown};

const SYMBOL_PREFIX: &str = "__runcodelet_";
const OLD_SUFFIX: &str = "supervisor";

static NAME: Param = Param::new(
    "vertex",
    Kind::Text,
    "NAME",
    parse_name,
    "The vertex, as profiles and symbol tables show it; `ipucost list` has them all",
);

pub static OP: Op = Op {
    name: "vertex",
    about: "Cost of a vertex by the name that a profile shows",
    examples: &["'poprand::Uniform<half>' --elems 4096", "__runCodelet_popops__Histogram2D___half_true --elems 1000"],
    positional: Some(&NAME),
    groups,
    types: ElementType::ALL,
    classes: &[],
    costs: &vertex_cost::COSTS,
    kernel: Kernel::Writes,
    evaluate,
};

/// Every vertex class, with its command.
pub fn classes() -> impl Iterator<Item = (&'static Op, &'static Class)> {
    REGISTRY.iter().flat_map(|&op| op.classes.iter().map(move |class| (op, class)))
}

/// `popops::Histogram2D<type,abs>`
pub fn signature(op: &Op, class: &Class) -> String {
    let arguments: Vec<&str> =
        op.types.first().map(|_| "type").into_iter().chain(class.switches.iter().copied()).collect();
    if arguments.is_empty() { class.name.into() } else { format!("{}<{}>", class.name, arguments.join(",")) }
}

/// Those of every vertex command.
fn groups() -> Vec<&'static Group> {
    let mut groups: Vec<&'static Group> = Vec::new();
    for group in classes().flat_map(|(op, _)| (op.groups)()) {
        if !groups.iter().any(|&listed| std::ptr::eq(listed, group)) {
            groups.push(group);
        }
    }
    groups
}

fn parse_name(text: &str) -> Result<Value, String> {
    resolve(text).and_then(|_| parse::text(text))
}

/// A name's command, and the parameters that the name fixes.
type Meaning = (&'static Op, Vec<(&'static Param, String)>);

fn resolve(name: &str) -> Result<Meaning, String> {
    // A line pasted from a report goes on with figures.
    let name = name.find('>').map_or_else(|| name.split_whitespace().next().unwrap_or(name), |end| &name[..=end]);
    let compact = name.split_whitespace().collect::<String>().to_lowercase();
    let (typed_class, arguments) = match compact.strip_prefix(SYMBOL_PREFIX) {
        Some(symbol) => {
            let (class, arguments) = symbol.split_once("___").unwrap_or((symbol, ""));
            (class.replace("__", "::"), arguments.replace('_', ","))
        }
        None => {
            let (class, arguments) =
                compact.strip_suffix('>').and_then(|open| open.split_once('<')).unwrap_or((&compact, ""));
            (class.into(), arguments.into())
        }
    };
    let is_typed = |class: &Class| {
        let (typed, known) =
            typed_class.strip_suffix(OLD_SUFFIX).map_or((&*typed_class, class.name), |typed| (typed, class.old_name));
        known.eq_ignore_ascii_case(typed)
            || known.split("::").last().is_some_and(|short| short.eq_ignore_ascii_case(typed))
    };
    let (op, class) = classes().find(|(_, class)| is_typed(class)).ok_or_else(|| {
        unknown("vertex", name.split('<').next().unwrap_or(name), classes().map(|(_, class)| class.name))
    })?;

    let malformed = || format!("{} is not of the form {}", quoted(name), signature(op, class));
    let mut arguments = arguments.split(',').filter(|_| !arguments.is_empty());
    let mut implied = Vec::new();
    if !op.types.is_empty() {
        let argument = arguments.next().ok_or_else(malformed)?;
        let element = (TYPE.parse)(argument)
            .ok()
            .and_then(|element| ElementType::named(element.as_str()?))
            .filter(|element| op.types.contains(element));
        let types = || alternatives(op.types.iter().map(|element| element.name()));
        implied.push((
            &TYPE,
            element
                .ok_or_else(|| format!("{} has no {} variant; use {}", class.name, quoted(argument), types()))?
                .name()
                .into(),
        ));
    }
    let switches: Vec<bool> = arguments.map(str::parse).collect::<Result<_, _>>().map_err(|_| malformed())?;
    if switches.len() != class.switches.len() {
        return Err(malformed());
    }
    implied.extend((class.implies)(&switches));
    Ok((op, implied))
}

fn evaluate(reader: Reader<'_>, context: &Context) -> Result<Record> {
    let name = reader
        .request
        .get(&NAME)
        .and_then(Value::as_str)
        .ok_or_else(|| invalid!("vertex needs a NAME; `ipucost list` has them all"))?;
    let (op, implied) = resolve(name).map_err(crate::error::Error::Invalid)?;
    if op.kernel != Kernel::Writes && (context.output.is_some() || context.compare.is_some()) {
        return Err(invalid!("{} has no values for --output or --compare", quoted(name)));
    }
    let mut request = Request { op, settings: Vec::new(), ..reader.request.clone() };
    for (param, text) in &implied {
        request.set(param, text, Origin::Given)?;
    }
    for setting in reader.request.settings.iter().filter(|setting| setting.param.key != NAME.key) {
        match (op.param(setting.param.key), request.get(setting.param), setting.origin) {
            (Some(param), None, origin) => request.replace(param, setting.value.clone(), origin),
            (None, _, Origin::Given) => {
                return Err(invalid!(
                    "{} is not a flag of {}, which {} stands for",
                    setting.param,
                    op.name,
                    quoted(name)
                ));
            }
            (_, Some(fixed), Origin::Given) if *fixed != setting.value => {
                return Err(invalid!("{} {} contradicts {}", setting.param, setting.value, quoted(name)));
            }
            _ => {}
        }
    }
    crate::ops::evaluate(&request, context)
}
