//! The preprocessor's macros: defining them, and expanding a line.

use std::collections::HashMap;
use std::rc::Rc;

use super::lines::{Line, is_name, is_space, tokens};
use crate::family::asm::source::{Allowance, MOST_NESTED_MACROS};
use crate::words::{counted, quoted};

const MOST_TOKENS: usize = 1 << 22;
const USUAL_TOKENS: usize = 32;
const VARIADIC_NAME: &str = "__VA_ARGS__";

#[derive(Clone)]
struct Token {
    text: Rc<str>,
    line: usize,
    /// It names a macro that was being expanded when it was met, so it never expands.
    is_spent: bool,
}

impl Token {
    fn new(text: &str, line: usize) -> Self {
        Self { text: text.into(), line, is_spent: false }
    }
}

struct Macro {
    /// `None` for a macro without parentheses.
    parameters: Option<Vec<String>>,
    is_variadic: bool,
    /// Without the spaces around `##`.
    body: Vec<Rc<str>>,
}

/// What is still to be scanned, with the next at the end.
enum Pending {
    Token(Token),
    EndOfMacro,
}

pub struct Macros {
    defined: HashMap<String, Rc<Macro>>,
    /// Those that are being expanded, the innermost last.
    active: Vec<Rc<str>>,
    nested_arguments: usize,
    pub allowance: Allowance,
}

pub fn macro_name(text: &str) -> Result<&str, String> {
    let first = tokens(text.trim_start()).map(|(_, token)| token).next();
    first.filter(|token| is_name(token)).ok_or_else(|| "expected the name of a macro".into())
}

fn trimmed(mut tokens: &[Token]) -> &[Token] {
    while let [first, rest @ ..] = tokens
        && is_space(&first.text)
    {
        tokens = rest;
    }
    while let [rest @ .., last] = tokens
        && is_space(&last.text)
    {
        tokens = rest;
    }
    tokens
}

fn as_a_string(argument: &[Token]) -> String {
    let escaped = |token: &Token| match token.text.starts_with('"') {
        true => token.text.replace('\\', "\\\\").replace('"', "\\\""),
        false => token.text.to_string(),
    };
    format!("\"{}\"", argument.iter().map(escaped).collect::<String>())
}

impl Macro {
    /// `definition` is all that follows the name.
    fn parse(definition: &str) -> Result<Self, String> {
        let mut parsed = Self { parameters: None, is_variadic: false, body: Vec::new() };
        let mut body = definition;
        if let Some(rest) = definition.strip_prefix('(') {
            let list;
            (list, body) = rest.split_once(')').ok_or("expected a closing parenthesis after the macro's parameters")?;
            let fixed = list.trim_end().strip_suffix("...");
            parsed.is_variadic = fixed.is_some();
            let mut names: Vec<&str> = fixed.unwrap_or(list).split(',').map(str::trim).collect();
            match names[..] {
                [.., ""] if parsed.is_variadic => *names.last_mut().expect("it matched") = VARIADIC_NAME,
                [""] => names.clear(),
                _ => {}
            }
            if let Some(name) = names.iter().find(|name| !is_name(name) || tokens(name).count() > 1) {
                return Err(format!("expected the name of a parameter, and not {}", quoted(name)));
            }
            parsed.parameters = Some(names.into_iter().map(String::from).collect());
        }
        for (_, token) in tokens(body.trim()) {
            let last = parsed.body.last().map_or("", |last| &**last);
            if is_space(token) && last == "##" {
                continue;
            } else if token == "##" && is_space(last) {
                parsed.body.pop();
            }
            parsed.body.push(token.into());
        }
        Ok(parsed)
    }

    fn parameter(&self, token: &str) -> Option<usize> {
        self.parameters.as_ref()?.iter().position(|name| name == token)
    }
}

impl Macros {
    pub fn new() -> Self {
        let allowance = Allowance::new(MOST_TOKENS, "token");
        Self { defined: HashMap::new(), active: Vec::new(), nested_arguments: 0, allowance }
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.defined.contains_key(name)
    }

    pub fn undefine(&mut self, name: &str) {
        self.defined.remove(name);
    }

    /// Takes what follows `#define`.
    pub fn define(&mut self, text: &str) -> Result<(), String> {
        let text = text.trim_start();
        let name = macro_name(text)?;
        self.defined.insert(name.into(), Rc::new(Macro::parse(&text[name.len()..])?));
        Ok(())
    }

    /// The line from `start` on, expanded. In a condition, `defined` is an operator.
    pub fn expand(&mut self, line: &Line, start: usize, is_condition: bool) -> Result<Line, String> {
        let text = &line.text[start..];
        if start == 0 && !tokens(text).any(|(_, token)| is_name(token) && self.is_defined(token)) {
            return Ok(line.clone());
        }
        let mut input = Vec::with_capacity(text.len().min(USUAL_TOKENS));
        for (offset, token) in tokens(text) {
            self.allowance.spend(1, 0)?;
            input.push(Token::new(token, line.number_at(start + offset)));
        }
        let mut expanded = Line { text: String::with_capacity(2 * text.len()), ..Line::default() };
        expanded.push("", line.number_at(start));
        for token in self.scan(input, is_condition)? {
            expanded.push(&token.text, token.line);
        }
        Ok(expanded)
    }

    fn next(&mut self, pending: &mut Vec<Pending>) -> Option<Token> {
        loop {
            match pending.pop()? {
                Pending::EndOfMacro => drop(self.active.pop()),
                Pending::Token(mut token) => {
                    token.is_spent |= is_name(&token.text) && self.active.contains(&token.text);
                    return Some(token);
                }
            }
        }
    }

    fn next_word(&mut self, pending: &mut Vec<Pending>) -> Option<Token> {
        std::iter::from_fn(|| self.next(pending)).find(|token| !is_space(&token.text))
    }

    fn scan(&mut self, input: Vec<Token>, is_condition: bool) -> Result<Vec<Token>, String> {
        let mut pending: Vec<Pending> = input.into_iter().rev().map(Pending::Token).collect();
        let mut output = Vec::with_capacity(pending.len());
        while let Some(token) = self.next(&mut pending) {
            if !is_name(&token.text) {
                output.push(token);
                continue;
            } else if is_condition && &*token.text == "defined" {
                let holds = self.operand_of_defined(&mut pending)?;
                output.push(Token::new(if holds { " 1 " } else { " 0 " }, token.line));
                continue;
            }
            let is_called = |definition: &&Rc<Macro>| definition.parameters.is_none() || opens_a_call(&pending);
            let Some(definition) =
                self.defined.get(&*token.text).filter(|_| !token.is_spent).filter(is_called).cloned()
            else {
                output.push(token);
                continue;
            };
            if self.active.len().max(self.nested_arguments) >= MOST_NESTED_MACROS {
                return Err(format!("macros nest more than {MOST_NESTED_MACROS} deep, at {}", quoted(&token.text)));
            }
            let arguments = self.arguments(&token.text, &definition, &mut pending)?;
            let replacement = self.substitute(&definition, &arguments, token.line, is_condition)?;
            self.active.push(token.text);
            pending.push(Pending::EndOfMacro);
            pending.extend(replacement.into_iter().rev().map(Pending::Token));
        }
        Ok(output)
    }

    fn operand_of_defined(&mut self, pending: &mut Vec<Pending>) -> Result<bool, String> {
        let mut name = self.next_word(pending);
        if name.as_ref().is_some_and(|token| &*token.text == "(") {
            name = self.next_word(pending).filter(|_| self.next_word(pending).is_some_and(|last| &*last.text == ")"));
        }
        let name = name.filter(|token| is_name(&token.text)).ok_or("expected the name of a macro after defined")?;
        Ok(self.is_defined(&name.text))
    }

    fn arguments(&mut self, name: &str, called: &Macro, pending: &mut Vec<Pending>) -> Result<Vec<Vec<Token>>, String> {
        let Some(wanted) = called.parameters.as_ref().map(Vec::len) else { return Ok(Vec::new()) };
        self.next_word(pending);
        let mut arguments = Vec::new();
        let mut argument = Vec::new();
        let mut depth = 0;
        loop {
            let token = self.next(pending);
            let token = token.ok_or_else(|| format!("the arguments of {} must end on this line", quoted(name)))?;
            self.allowance.spend(1, 0)?;
            let takes_the_rest = called.is_variadic && arguments.len() + 1 == wanted;
            match (&*token.text, depth) {
                (")", 0) => break,
                (",", 0) if !takes_the_rest => {
                    arguments.push(trimmed(&std::mem::take(&mut argument)).to_vec());
                    continue;
                }
                ("(", _) => depth += 1,
                (")", _) => depth -= 1,
                _ => {}
            }
            argument.push(token);
        }
        if wanted > 0 || !arguments.is_empty() || !trimmed(&argument).is_empty() {
            arguments.push(trimmed(&argument).to_vec());
        }
        if called.is_variadic && arguments.len() + 1 == wanted {
            arguments.push(Vec::new());
        }
        if arguments.len() != wanted {
            let given = arguments.len();
            return Err(format!("{} takes {}, and not {given}", quoted(name), counted(wanted as u64, "argument")));
        }
        Ok(arguments)
    }

    fn expanded_argument(&mut self, argument: &[Token], is_condition: bool) -> Result<Vec<Token>, String> {
        self.nested_arguments += 1;
        let expanded = self.scan(argument.to_vec(), is_condition)?;
        self.nested_arguments -= 1;
        Ok(expanded)
    }

    fn substitute(
        &mut self,
        called: &Macro,
        arguments: &[Vec<Token>],
        line: usize,
        is_condition: bool,
    ) -> Result<Vec<Token>, String> {
        let mut expanded: Vec<Option<Vec<Token>>> = vec![None; arguments.len()];
        let mut output: Vec<Token> = Vec::with_capacity(called.body.len());
        let mut joins = false;
        // An empty argument has no token for `##` to join.
        let mut left_is_empty = true;
        let mut rest = &called.body[..];
        while let [token, after @ ..] = rest {
            rest = after;
            if &**token == "##" {
                joins = true;
                continue;
            }
            let spaces = rest.iter().take_while(|next| is_space(next)).count();
            let quoted_parameter = rest.get(spaces).filter(|_| &**token == "#").and_then(|next| called.parameter(next));
            let is_joined = joins || rest.first().is_some_and(|next| &**next == "##");
            let mut piece = match (quoted_parameter, called.parameter(token)) {
                (Some(index), _) => {
                    rest = &rest[spaces + 1..];
                    vec![Token::new(&as_a_string(&arguments[index]), line)]
                }
                (_, Some(index)) if is_joined => arguments[index].clone(),
                (_, Some(index)) => match &expanded[index] {
                    Some(known) => known.clone(),
                    None => expanded[index].insert(self.expanded_argument(&arguments[index], is_condition)?).clone(),
                },
                _ => vec![Token { text: Rc::clone(token), line, is_spent: false }],
            };
            let is_empty = piece.is_empty();
            if joins && !left_is_empty && !is_empty {
                let joined = format!("{}{}", output.pop().expect("the left is not empty").text, piece[0].text);
                piece.splice(..1, tokens(&joined).map(|(_, text)| Token::new(text, line)));
            }
            self.allowance.spend(piece.len().max(1), piece.iter().map(|token| token.text.len()).sum())?;
            output.extend(piece.into_iter().map(|token| Token { line, ..token }));
            left_is_empty = is_empty && (left_is_empty || !joins);
            joins = false;
        }
        Ok(output)
    }
}

fn opens_a_call(pending: &[Pending]) -> bool {
    let mut ahead =
        pending.iter().rev().filter_map(|item| if let Pending::Token(token) = item { Some(token) } else { None });
    ahead.find(|token| !is_space(&token.text)).is_some_and(|token| &*token.text == "(")
}
