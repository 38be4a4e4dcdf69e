//! Finds the vertex that a name in a profile or a symbol table stands for.

use super::family_ops;
use crate::ipu::{Argument, Class, Term, VertexName};
use crate::ops::Op;
use crate::words::{alternatives, quoted};

const SYMBOL_PREFIX: &str = "__runcodelet_";
/// Until SDK 2.2 this marked a vertex that uses all the workers, as `1D` does now.
const OLD_SUFFIX: &str = "supervisor";
/// A class's name that is this many edits from a known one is taken for a slip.
const MOST_SLIPS: usize = 2;

/// An earlier SDK's class whose template arguments were others too.
struct Renamed {
    old_class: &'static str,
    /// `#1` and so on stand for the old arguments.
    today: &'static str,
    /// What the old vertex did that today's needs to be told.
    value: Option<&'static str>,
}

const fn renamed(old_class: &'static str, today: &'static str) -> Renamed {
    Renamed { old_class, today, value: None }
}

static RENAMED: [Renamed; 5] = [
    Renamed { value: Some("0"), ..renamed("Zero", "Fill<#1>") },
    Renamed { value: Some("0"), ..renamed("Zero2d", "Fill2d<#1>") },
    renamed("ScaledAddSupervisor", "ScaledAddSupervisor<#1,#2,#1,false>"),
    renamed("NonLinearitySupervisor", "UnaryOp1DInPlace<#2,#1>"),
    renamed("MultiUpdateAdd", "ScaledMultiUpdateOp<#1,#1,#2,ADD>"),
];

pub struct Resolved {
    pub op: &'static Op,
    pub name: VertexName,
    /// Whether it was spelt as an earlier SDK did.
    pub is_old: bool,
    /// The `--value` that the name stands for too.
    pub value: Option<&'static str>,
}

pub fn classes() -> impl Iterator<Item = (&'static Op, &'static Class)> {
    family_ops().flat_map(|op| op.classes().map(move |class| (op, class)))
}

/// Letters and digits, in lower case. They tell all names apart, however those are punctuated.
fn letters(text: &str) -> String {
    text.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn without_namespace(class: &str) -> &str {
    class.rsplit("::").next().unwrap_or(class)
}

/// The name without the figures that follow it in a line pasted from a report.
fn without_figures(text: &str) -> &str {
    let figure = || {
        text.match_indices(char::is_whitespace)
            .map(|(at, _)| at)
            .find(|&at| text[at..].trim_start().starts_with(char::is_numeric))
    };
    text[..text.find('>').map(|end| end + 1).or_else(figure).unwrap_or(text.len())].trim()
}

/// The class in lower case, and the letters of the template arguments.
fn parts_of(name: &str) -> (String, String) {
    let compact = name.split_whitespace().collect::<String>().to_lowercase();
    match compact.strip_prefix(SYMBOL_PREFIX) {
        Some(symbol) => {
            let (class, arguments) = symbol.split_once("___").unwrap_or((symbol, ""));
            (class.replace("__", "::"), letters(arguments))
        }
        None => {
            let (class, arguments) = compact.split_once('<').unwrap_or((&compact, ""));
            (class.into(), letters(arguments))
        }
    }
}

/// The class of that name, and whether the name is an old one.
fn find_class(typed: &str) -> Option<(&'static Op, &'static Class, bool)> {
    let is_typed =
        |known: &str| known.eq_ignore_ascii_case(typed) || without_namespace(known).eq_ignore_ascii_case(typed);
    let was_supervisor = |class: &Class| {
        let without_1d = class.name.replace("1D", "");
        class.name != without_1d
            && (is_typed(&(without_1d + OLD_SUFFIX)) || is_typed(&format!("{}{OLD_SUFFIX}", class.name)))
    };
    let find = |is_meant: &dyn Fn(&Class) -> bool, is_old| {
        classes().find(|(_, class)| is_meant(class)).map(|(op, class)| (op, class, is_old))
    };
    find(&|class| is_typed(class.name) || class.aliases.iter().any(|alias| is_typed(alias)), false)
        .or_else(|| find(&|class| class.old_names.iter().any(|old| is_typed(old)), true))
        .or_else(|| find(&was_supervisor, true))
}

/// Each way to read the argument from the start of `text`: its term, whether its scope is an old one, and the rest.
fn readings<'a>(argument: &Argument, text: &'a str) -> Vec<(Term, bool, &'a str)> {
    let mut starts = vec![(false, text)];
    for (age, scope) in argument.scopes.iter().enumerate() {
        let inner_scopes =
            [0].into_iter().chain(scope.match_indices("::").map(|(at, _)| at)).map(|at| letters(&scope[at..]));
        starts.extend(
            inner_scopes
                .filter(|inner| !inner.is_empty())
                .filter_map(|inner| Some((age > 0, text.strip_prefix(&inner)?))),
        );
    }
    let mut readings = Vec::new();
    for term in argument.terms() {
        let spellings = match term {
            Term::Type(element) => element.spellings().map(letters).collect(),
            _ => vec![letters(&argument.spelling(term))],
        };
        for (&(is_old, text), spelling) in
            starts.iter().flat_map(|start| spellings.iter().map(move |spelling| (start, spelling)))
        {
            readings.extend(text.strip_prefix(spelling).map(|rest| (term, is_old, rest)));
        }
    }
    readings
}

/// The terms that use up all of `text`, and whether any has an old scope.
fn parse_terms(arguments: &[Argument], text: &str) -> Option<(Vec<Term>, bool)> {
    let Some((argument, later)) = arguments.split_first() else { return text.is_empty().then(|| (Vec::new(), false)) };
    readings(argument, text).into_iter().find_map(|(term, is_old, rest)| {
        let (terms, any_old) = parse_terms(later, rest)?;
        Some(([&[term], &terms[..]].concat(), is_old || any_old))
    })
}

fn unknown_class(name: &str, typed: &str) -> String {
    let short = without_namespace(typed);
    let starts_with = |start: &&str| {
        without_namespace(start)
            .to_lowercase()
            .as_bytes()
            .iter()
            .eq(short.as_bytes().iter().take(without_namespace(start).len()))
    };
    let relatives = family_ops().filter(|op| op.names.relatives.iter().any(starts_with));
    let commands: Vec<String> = relatives.map(|op| format!("`ipucost {}`", op.name)).collect();
    if !commands.is_empty() {
        return format!("{} is not modelled; the nearest command is {}", quoted(name), alternatives(commands));
    }
    let slips = |class: &Class| {
        strsim::osa_distance(
            &without_namespace(class.name).to_lowercase(),
            &short.chars().take(100).collect::<String>(),
        )
    };
    match classes()
        .map(|(_, class)| (slips(class), class.name))
        .min()
        .filter(|&(slips, _)| slips <= MOST_SLIPS.min(short.len() / 4))
    {
        Some((_, class)) => format!("unknown vertex {}; did you mean '{class}'?", quoted(name)),
        None => format!("{} is not modelled; `ipucost list` shows what is", quoted(name)),
    }
}

/// Today's vertex for the job of one that was renamed.
fn successor(name: &str) -> Option<Resolved> {
    let (class, arguments) = name.strip_suffix('>')?.split_once('<')?;
    let renamed =
        RENAMED.iter().find(|renamed| renamed.old_class.eq_ignore_ascii_case(without_namespace(class.trim())))?;
    let arguments: Vec<&str> = arguments.split(',').map(without_namespace).collect();
    let is_of_today = classes().any(|(_, class)| {
        without_namespace(class.name) == renamed.old_class && class.arguments.len() == arguments.len()
    });
    let today = (1..)
        .zip(arguments)
        .fold(renamed.today.to_owned(), |today, (number, argument)| today.replace(&format!("#{number}"), argument));
    let resolved = resolve_as_spelt(&today).ok().filter(|_| !is_of_today)?;
    Some(Resolved { is_old: true, value: renamed.value, ..resolved })
}

pub fn resolve(text: &str) -> Result<Resolved, String> {
    let name = without_figures(text);
    resolve_as_spelt(name).or_else(|problem| successor(name).ok_or(problem))
}

fn resolve_as_spelt(name: &str) -> Result<Resolved, String> {
    let (typed_class, typed_arguments) = parts_of(name);
    let (op, class, is_old) = find_class(&typed_class).ok_or_else(|| unknown_class(name, &typed_class))?;
    let not_modelled = |reason: &str| {
        format!("{} is not modelled: {reason}. The nearest command is `ipucost {}`", quoted(name), op.name)
    };
    let Some((terms, has_old_scope)) = parse_terms(class.arguments, &typed_arguments) else {
        let is_other_operation =
            |argument: &Argument| argument.key == "operation" && readings(argument, &typed_arguments).is_empty();
        // The command of another operation would be no guide to this one's cost.
        return Err(if class.arguments.first().is_some_and(is_other_operation) && !typed_arguments.is_empty() {
            format!("{} is not modelled: PopLibs 3.4 has no such operation for {}", quoted(name), class.name)
        } else {
            not_modelled(&format!("PopLibs 3.4 has the form {}", class.signature()))
        });
    };
    // Some names changed only in their capitals.
    let typed_capitals = without_namespace(name.split('<').next().unwrap_or(name));
    let is_old = is_old || class.old_names.iter().any(|old| without_namespace(old) == typed_capitals);
    let name = class.checked(&terms).map_err(|missing| {
        let error = crate::Error::from(missing).to_string();
        not_modelled(error.split_once(": ").map_or(&error, |(_, reason)| reason))
    })?;
    Ok(Resolved { op, name, is_old: is_old || has_old_scope, value: None })
}
