//! The assembler's macros: their arguments, and putting those into a body.

use super::statements::{self, Statement, unquoted};
use crate::family::asm::expression::split_label;
use crate::family::asm::preprocessor::piece_length;
use crate::family::asm::source::Allowance;
use crate::words::{counted, quoted};

/// Spaces before one of these do not end an argument.
const OPERATORS: [char; 13] = ['+', '-', '*', '/', '%', '&', '|', '^', '<', '>', '=', '!', '~'];

pub struct Parameter {
    pub name: String,
    default: String,
    takes_the_rest: bool,
}

pub struct Macro {
    pub parameters: Vec<Parameter>,
    pub body: Vec<Statement>,
}

/// The first argument of a text that starts with no space, and the text after its separator.
fn split_argument(mut rest: &str) -> (String, &str) {
    let mut argument = String::new();
    let mut depth = 0usize;
    while let Some(next) = rest.chars().next() {
        if depth == 0 && (next == ',' || next.is_whitespace()) {
            rest = rest.trim_start();
            if !rest.starts_with(OPERATORS) {
                break;
            }
            while rest.starts_with(OPERATORS) {
                argument += &rest[..1];
                rest = rest[1..].trim_start();
            }
            continue;
        }
        depth = (depth + usize::from(next == '(')).saturating_sub(usize::from(next == ')'));
        let piece;
        (piece, rest) = rest.split_at(piece_length(rest));
        argument += piece;
    }
    (argument, rest.strip_prefix(',').unwrap_or(rest).trim_start())
}

/// With their quotes.
pub fn arguments(text: &str) -> impl Iterator<Item = String> {
    let mut rest = text.trim();
    std::iter::from_fn(move || {
        (!rest.is_empty()).then(|| {
            let argument;
            (argument, rest) = split_argument(rest);
            argument
        })
    })
}

/// The name that starts a directive's text, and the list after it.
pub fn name_and_list(text: &str) -> Result<(&str, &str), String> {
    let (name, rest) = split_label(text);
    let rest = rest.trim_start();
    if name.is_empty() { Err("expected a name".into()) } else { Ok((name, rest.strip_prefix(',').unwrap_or(rest))) }
}

impl Parameter {
    fn parse(text: &str) -> Result<Self, String> {
        let (declared, default) = text.split_once('=').unwrap_or((text, ""));
        match split_label(declared) {
            (name, qualifier @ ("" | ":req" | ":vararg")) if !name.is_empty() => Ok(Self {
                name: name.into(),
                default: unquoted(default).into(),
                takes_the_rest: qualifier == ":vararg",
            }),
            _ => Err(format!("expected a parameter such as a, b=1 or c:vararg, and not {}", quoted(text))),
        }
    }
}

impl Macro {
    pub fn new(parameters: &str, body: &[Statement]) -> Result<Self, String> {
        let parameters = arguments(parameters).map(|text| Parameter::parse(&text)).collect::<Result<_, _>>()?;
        Ok(Self { parameters, body: body.into() })
    }

    /// The index of the parameter in `b=4`, and the text after the sign.
    fn named_parameter<'a>(&self, text: &'a str) -> Option<(usize, &'a str)> {
        let (name, rest) = split_label(text);
        let value = rest.trim_start().strip_prefix('=').filter(|value| !value.starts_with('='))?;
        Some((self.parameters.iter().position(|parameter| parameter.name == name)?, value.trim_start()))
    }

    /// Each parameter's name, with its value in this call.
    pub fn bind(&self, name: &str, mut rest: &str) -> Result<Vec<(&str, String)>, String> {
        let mut bound: Vec<_> =
            self.parameters.iter().map(|parameter| (&*parameter.name, parameter.default.clone())).collect();
        let mut position = 0;
        while !rest.is_empty() {
            let (index, text) = self.named_parameter(rest).unwrap_or((position, rest));
            position = index + 1;
            let takes_the_rest = self.parameters.get(index).is_some_and(|parameter| parameter.takes_the_rest);
            let argument;
            (argument, rest) = if takes_the_rest { (text.into(), "") } else { split_argument(text) };
            if argument.is_empty() {
                continue;
            }
            let (_, value) = bound.get_mut(index).ok_or_else(|| {
                let most = counted(self.parameters.len() as u64, "argument");
                format!("{} takes {most}, so {} is one too many", quoted(name), quoted(&argument))
            })?;
            *value = if takes_the_rest { argument } else { unquoted(&argument).into() };
        }
        Ok(bound)
    }
}

/// The body with its arguments in place. `\@` becomes `calls_before`.
pub fn substitute(
    body: &[Statement],
    bound: &[(&str, String)],
    calls_before: usize,
    allowance: &mut Allowance,
) -> Result<Vec<Statement>, String> {
    let serial = calls_before.to_string();
    let mut statements = Vec::with_capacity(body.len());
    for &Statement { ref text, place } in body {
        allowance.spend(0, text.len())?;
        let mut line = String::new();
        let mut rest = text.as_str();
        while let Some((plain, escape)) = rest.split_once('\\') {
            let (word, after_word) = split_label(escape);
            let replacement;
            (replacement, rest) = match bound.iter().find(|(name, _)| *name == word) {
                Some((_, value)) => (value.as_str(), after_word),
                None if escape.starts_with("()") => ("", &escape[2..]),
                None if escape.starts_with('@') => (serial.as_str(), &escape[1..]),
                None => ("\\", escape),
            };
            allowance.spend(0, replacement.len())?;
            line.extend([plain, replacement]);
        }
        line += rest;
        for (_, text) in statements::split(&line) {
            allowance.spend(1, 0)?;
            statements.push(Statement { text: text.into(), place });
        }
    }
    Ok(statements)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_are_split_by_commas_and_by_spaces_that_touch_no_operator() {
        let split = |text| arguments(text).collect::<Vec<_>>().join("|");
        assert_eq!(split("a b, c ,d,,e"), "a|b|c|d||e");
        assert_eq!(split("a + 1 b << 2 c -3"), "a+1|b<<2|c-3");
        assert_eq!(split(r#"(a, b c) "d, e" f+ g"#), r#"(a, b c)|"d, e"|f+|g"#);
    }
}
