//! The assembler. This file follows a source's macros, repeats and conditions, and `emitter` takes what is left.

mod directives;
mod emitter;
mod macros;
pub mod object;
mod statements;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::rc::Rc;

use emitter::Emitter;
use macros::{Macro, name_and_list};
use object::Object;
use statements::{Statement, items, unquoted};

use super::preprocessor::{Condition, Line, Settings, preprocess};
use super::source::{Allowance, Call, Files, MOST_NESTED_MACROS, Mistake, Origin, Place};
use crate::error::Result;
use crate::words::quoted;

const MOST_STATEMENTS: usize = 1 << 20;
/// Of macros and repeats together.
const MOST_NESTED_BODIES: usize = 256;

struct Assembler {
    emitter: Emitter,
    macros: HashMap<String, Rc<Macro>>,
    conditions: Vec<Condition>,
    calls_so_far: usize,
    nested_macros: usize,
    nested_bodies: usize,
}

/// `Break` is an `.exitm` on its way out of the macro.
type Flow = Result<ControlFlow<()>, Mistake>;

pub fn assemble(file: usize, files: &mut Files, settings: &Settings) -> Result<Object> {
    let mut statements = Vec::new();
    let mut allowance = Allowance::new(MOST_STATEMENTS, "statement");
    preprocess(file, files, settings, &mut |file, line: &Line| {
        statements::split(&line.text).try_for_each(|(offset, text)| {
            statements.push(Statement { text: text.into(), place: Place { file, line: line.number_at(offset) } });
            allowance.spend(1, text.len())
        })
    })?;
    let assembler = Assembler {
        emitter: Emitter::new(allowance),
        macros: HashMap::new(),
        conditions: Vec::new(),
        calls_so_far: 0,
        nested_macros: 0,
        nested_bodies: 0,
    };
    assembler.finish(&statements).map_err(|mistake| files.error(&mistake.origin, mistake.message))
}

/// Takes a body and the statement that ends it off the front of `rest`.
fn take_body<'a>(rest: &mut &'a [Statement], openers: &[&str], closers: &[&str]) -> Result<&'a [Statement], String> {
    let mut depth = 1;
    let end = rest.iter().position(|statement| {
        let is_one_of = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(statement.parts().0));
        depth += i32::from(is_one_of(openers)) - i32::from(is_one_of(closers));
        depth == 0
    });
    let end = end.ok_or_else(|| format!("this has no {}", closers[0]))?;
    let body = &rest[..end];
    *rest = &rest[end + 1..];
    Ok(body)
}

impl Assembler {
    fn finish(mut self, statements: &[Statement]) -> Result<Object, Mistake> {
        // Nothing can break out, as `.exitm` is refused outside a macro.
        _ = self.run(statements, None)?;
        match self.conditions.pop() {
            Some(open) => Err(open.origin.mistake("this condition has no .endif")),
            None => self.emitter.finish(),
        }
    }

    fn run(&mut self, mut rest: &[Statement], call: Option<&Rc<Call>>) -> Flow {
        while let [statement, after @ ..] = rest {
            rest = after;
            let origin = Origin { place: statement.place, call: call.cloned() };
            let at = |message: String| origin.mistake(message);
            let (word, text) = statement.parts();
            let lower_case = word.to_ascii_lowercase();
            let is_label = text == ":";
            if !is_label && self.follow_condition(&lower_case, text, &origin).map_err(at)? || !self.is_on() {
                continue;
            }
            let flow = match lower_case.as_str() {
                _ if is_label => self.emitter.define_label(word, &origin).map(ControlFlow::Continue).map_err(at)?,
                _ if text.starts_with('=') && !text.starts_with("==") => {
                    self.emitter.set_symbol(word, &text[1..]).map(ControlFlow::Continue).map_err(at)?
                }
                _ if self.macros.contains_key(word) => self.call(word, text, &origin)?,
                ".macro" => self.define(text, &mut rest).map(ControlFlow::Continue).map_err(at)?,
                ".purgem" => match self.macros.remove(text) {
                    Some(_) => continue,
                    None => return Err(at(format!("there is no macro {}", quoted(text)))),
                },
                ".exitm" if self.nested_macros > 0 => ControlFlow::Break(()),
                ".rept" | ".irp" => {
                    let body = take_body(&mut rest, &[".rept", ".irp"], &[".endr"]).map_err(at)?;
                    if lower_case == ".rept" {
                        self.repeat(text, body, &origin)?
                    } else {
                        self.iterate(text, body, &origin)?
                    }
                }
                ".exitm" | ".endm" | ".endmacro" => return Err(at(format!("{word} is outside any macro"))),
                ".endr" => return Err(at(format!("{word} has no .rept or .irp"))),
                _ => self.emitter.take(statement, lower_case, &origin).map(ControlFlow::Continue).map_err(at)?,
            };
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn run_body(&mut self, body: &[Statement], call: Option<&Rc<Call>>, origin: &Origin) -> Flow {
        if self.nested_bodies == MOST_NESTED_BODIES {
            return Err(origin.mistake(format!("macros and repeats nest more than {MOST_NESTED_BODIES} deep")));
        }
        self.nested_bodies += 1;
        let flow = self.run(body, call);
        self.nested_bodies -= 1;
        flow
    }

    fn is_on(&self) -> bool {
        self.conditions.last().is_none_or(|condition| condition.is_on)
    }

    /// It returns whether the directive is a condition's.
    fn follow_condition(&mut self, directive: &str, text: &str, origin: &Origin) -> Result<bool, String> {
        match directive {
            ".endif" => drop(self.conditions.pop().ok_or(".endif has no .if")?),
            ".else" | ".elseif" => {
                let open = self.conditions.last_mut().filter(|open| !open.has_else);
                let open = open.ok_or_else(|| format!("{directive} has no .if, or follows its .else"))?;
                open.has_else = directive == ".else";
                open.take_branch_if(open.has_else || open.is_settled || self.emitter.known(text)? != 0);
            }
            _ if directive.starts_with(".if") => {
                let holds = self.is_on().then(|| self.holds(directive, text)).transpose()?;
                self.conditions.push(Condition::new(origin.clone(), holds));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn holds(&mut self, directive: &str, text: &str) -> Result<bool, String> {
        let are_equal = || match items(text)[..] {
            [first, ref rest @ ..] if !rest.is_empty() => Ok(first == rest.join(",")),
            _ => Err(format!("{directive} takes two texts with a comma between them")),
        };
        Ok(match directive {
            ".if" | ".ifne" => self.emitter.known(text)? != 0,
            ".ifeq" => self.emitter.known(text)? == 0,
            ".ifgt" => self.emitter.known(text)? > 0,
            ".ifge" => self.emitter.known(text)? >= 0,
            ".iflt" => self.emitter.known(text)? < 0,
            ".ifle" => self.emitter.known(text)? <= 0,
            ".ifc" | ".ifeqs" => are_equal()?,
            ".ifnc" | ".ifnes" => !are_equal()?,
            ".ifb" => text.is_empty(),
            ".ifnb" => !text.is_empty(),
            ".ifdef" => self.emitter.is_defined(text),
            ".ifndef" => !self.emitter.is_defined(text),
            _ => return Err(format!("unknown directive {}", quoted(directive))),
        })
    }

    fn define(&mut self, text: &str, rest: &mut &[Statement]) -> Result<(), String> {
        let (name, parameters) = name_and_list(text)?;
        let body = take_body(rest, &[".macro"], &[".endm", ".endmacro"])?;
        self.macros.insert(name.into(), Rc::new(Macro::new(parameters, body)?));
        Ok(())
    }

    fn call(&mut self, name: &str, arguments: &str, origin: &Origin) -> Flow {
        let at = |message: String| origin.mistake(message);
        if self.nested_macros == MOST_NESTED_MACROS {
            return Err(at(format!("macros nest more than {MOST_NESTED_MACROS} deep")));
        }
        let called = Rc::clone(&self.macros[name]);
        let bound = called.bind(name, arguments).map_err(at)?;
        let allowance = &mut self.emitter.allowance;
        allowance.spend(0, bound.iter().map(|(name, value)| name.len() + value.len()).sum()).map_err(at)?;
        let body = macros::substitute(&called.body, &bound, self.calls_so_far, allowance).map_err(at)?;
        self.calls_so_far += 1;
        self.nested_macros += 1;
        let open_conditions = self.conditions.len();
        let call = Rc::new(Call { name: name.into(), origin: origin.clone() });
        if self.run_body(&body, Some(&call), origin)?.is_break() {
            self.conditions.truncate(open_conditions);
        }
        self.nested_macros -= 1;
        Ok(ControlFlow::Continue(()))
    }

    fn repeat(&mut self, count: &str, body: &[Statement], origin: &Origin) -> Flow {
        let at = |message: String| origin.mistake(message);
        let count = self.emitter.known(count).map_err(at)?;
        let count =
            usize::try_from(count).map_err(|_| at(format!("the count of .rept is {count}, which is negative")))?;
        let bytes: usize = body.iter().map(|statement| statement.text.len()).sum();
        self.emitter.allowance.spend(count.saturating_mul(body.len() + 1), count.saturating_mul(bytes)).map_err(at)?;
        for _ in 0..count {
            if self.run_body(body, origin.call.as_ref(), origin)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn iterate(&mut self, text: &str, body: &[Statement], origin: &Origin) -> Flow {
        let at = |message: String| origin.mistake(message);
        let (name, list) = name_and_list(text).map_err(at)?;
        for item in macros::arguments(list) {
            let bound = [(name, unquoted(&item).into())];
            let turn = macros::substitute(body, &bound, self.calls_so_far, &mut self.emitter.allowance).map_err(at)?;
            if self.run_body(&turn, origin.call.as_ref(), origin)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
