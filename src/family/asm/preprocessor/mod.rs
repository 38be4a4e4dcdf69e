//! A C preprocessor that keeps the spaces as they were written, and the file and line of every token.

mod lines;
mod macros;
mod sdk;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use lines::{Line, closing_quote, piece_length};
use lines::{is_name, is_space, tokens};
use macros::{Macros, macro_name};

use super::expression::{Dialect, Expression, Number};
use super::source::{Files, MOST_SOURCE_BYTES, Origin, Place, as_shown};
use crate::data::read_text;
use crate::error::{Result, invalid};
use crate::ipu::Target;
use crate::words::quoted;

const MOST_NESTED_INCLUDES: usize = 64;

/// All that changes the text which a source gives.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    pub target: Target,
    pub include_dirs: Vec<PathBuf>,
    /// Each macro's name, with any parameters, and its body.
    pub defines: Vec<(String, String)>,
}

/// An `#if` or an `.if` that has not ended yet.
pub struct Condition {
    pub origin: Origin,
    pub is_on: bool,
    /// Whether no later branch can be taken.
    pub is_settled: bool,
    pub has_else: bool,
}

impl Condition {
    /// `holds` is `None` inside a branch that is skipped.
    pub fn new(origin: Origin, holds: Option<bool>) -> Self {
        Self { origin, is_on: holds == Some(true), is_settled: holds != Some(false), has_else: false }
    }

    pub fn take_branch_if(&mut self, holds: bool) {
        self.is_on = holds && !self.is_settled;
        self.is_settled |= holds;
    }
}

/// Takes each line that is left, with the index of its file. Its error is about that line.
pub type Sink<'a> = dyn FnMut(usize, &Line) -> Result<(), String> + 'a;

struct Preprocessor<'a> {
    settings: &'a Settings,
    files: &'a mut Files,
    sink: &'a mut Sink<'a>,
    macros: Macros,
    included_once: HashSet<PathBuf>,
}

pub fn read_source(path: &Path) -> Result<String> {
    read_text(path, MOST_SOURCE_BYTES + 1)
}

pub fn preprocess<'a>(file: usize, files: &'a mut Files, settings: &'a Settings, sink: &'a mut Sink<'a>) -> Result<()> {
    let mut macros = Macros::new();
    let given = settings.defines.iter().map(|(name, body)| (name.as_str(), body.as_str()));
    for (name, body) in sdk::predefined(&settings.target).into_iter().chain(given) {
        macros.define(&format!("{name} {body}")).map_err(|problem| invalid!("--define {}: {problem}", quoted(name)))?;
    }
    Preprocessor { settings, files, sink, macros, included_once: HashSet::new() }.run(file, 0)
}

/// The word after a `#` that starts the line, and the offset of what follows it.
fn directive(line: &Line) -> Option<(&str, usize)> {
    let mut words = tokens(&line.text).filter(|(_, token)| !is_space(token));
    words.next().filter(|(_, token)| token.starts_with('#'))?;
    Some(words.next().map_or(("", line.text.len()), |(offset, word)| (word, offset + word.len())))
}

impl Preprocessor<'_> {
    fn real_path(&self, file: usize) -> PathBuf {
        let path = &self.files.0[file].path;
        path.canonicalize().unwrap_or_else(|_| path.clone())
    }

    fn run(&mut self, file: usize, depth: usize) -> Result<()> {
        let mut conditions = Vec::new();
        let text = Rc::clone(&self.files.0[file].text);
        let on_line = |line| Origin::from(Place { file, line });
        self.macros.allowance.spend(1, text.len()).map_err(|problem| self.files.error(&on_line(1), problem))?;
        for line in lines::lines(&text) {
            let line = &line.map_err(|opened| self.files.error(&on_line(opened), "this comment never ends"))?;
            let origin = on_line(line.number_at(line.text.len() - line.text.trim_start().len()));
            let header = self.take_line(line, &origin, &mut conditions);
            let Some(header) = header.map_err(|problem| self.files.error(&origin, problem))? else { continue };
            if depth == MOST_NESTED_INCLUDES {
                return Err(self.files.error(&origin, format_args!("includes nest more than {depth} deep")));
            }
            let included = match self.files.find(&header) {
                Some(known) => known,
                None => self.files.add(&header, &read_source(&header)?),
            };
            if self.included_once.is_empty() || !self.included_once.contains(&self.real_path(included)) {
                self.run(included, depth + 1)?;
            }
        }
        conditions.pop().map_or(Ok(()), |open| Err(self.files.error(&open.origin, "this condition has no #endif")))
    }

    /// It returns a header to include next, if the line names one.
    fn take_line(
        &mut self,
        line: &Line,
        origin: &Origin,
        conditions: &mut Vec<Condition>,
    ) -> Result<Option<PathBuf>, String> {
        let file = origin.place.file;
        let is_on = conditions.last().is_none_or(|condition| condition.is_on);
        let Some((word, start)) = directive(line) else {
            if is_on && !line.text.trim().is_empty() {
                (self.sink)(file, &self.macros.expand(line, 0, false)?)?;
            }
            return Ok(None);
        };
        let rest = &line.text[start..];
        match word {
            "if" | "ifdef" | "ifndef" => {
                let holds = is_on.then(|| match word {
                    "if" => self.holds(line, start),
                    _ => Ok(self.macros.is_defined(macro_name(rest)?) == (word == "ifdef")),
                });
                conditions.push(Condition::new(origin.clone(), holds.transpose()?));
            }
            "elif" | "else" => {
                let open = conditions.last_mut().filter(|open| !open.has_else);
                let open = open.ok_or_else(|| format!("#{word} has no #if, or follows its #else"))?;
                open.has_else = word == "else";
                open.take_branch_if(open.has_else || open.is_settled || self.holds(line, start)?);
            }
            "endif" => drop(conditions.pop().ok_or("#endif has no #if")?),
            _ if !is_on => {}
            "define" => self.macros.define(rest)?,
            "undef" => self.macros.undefine(macro_name(rest)?),
            "error" => return Err(format!("#error {}", as_shown(rest))),
            "pragma" if rest.trim() == "once" => drop(self.included_once.insert(self.real_path(file))),
            "include" => return self.find_header(line, start, file),
            _ => {}
        }
        Ok(None)
    }

    fn holds(&mut self, line: &Line, start: usize) -> Result<bool, String> {
        let condition = Expression::parse(&self.macros.expand(line, start, true)?.text, Dialect::C)?;
        let value = condition.evaluate(|_| Ok(Number::Int(0))).and_then(Number::int);
        value.map(|value| value != 0).map_err(|failure| failure.to_string())
    }

    /// For one of the SDK's that is not there, it defines the constants instead.
    fn find_header(&mut self, line: &Line, start: usize, includer: usize) -> Result<Option<PathBuf>, String> {
        let written = line.text[start..].trim();
        let text = if is_name(written) { self.macros.expand(line, start, false)?.text } else { written.into() };
        let between = |open, close| Some(text.trim().strip_prefix(open)?.split_once(close)?.0);
        let name =
            between('"', '"').or_else(|| between('<', '>')).ok_or("expected \"FILE\" or <FILE> after #include")?;
        let beside = self.files.0[includer].path.parent().unwrap_or(Path::new(""));
        let folders = [beside].into_iter().chain(self.settings.include_dirs.iter().map(PathBuf::as_path));
        let found = folders.map(|folder| folder.join(name)).find(|path| path.is_file());
        if found.is_none() {
            if !sdk::has_header(name) {
                return Err(format!("{} is not beside this file; give its folder with --include-dir", quoted(name)));
            }
            for (constant, value) in sdk::constants(&self.settings.target) {
                self.macros.allowance.spend(1, 0)?;
                self.macros.define(&format!("{constant} {value}"))?;
            }
        }
        Ok(found)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ipu::target::MK2;

    fn expanded(source: &str) -> String {
        let mut files = Files::default();
        let file = files.add(Path::new("a.S"), source);
        let settings = Settings { target: MK2, include_dirs: Vec::new(), defines: Vec::new() };
        let mut lines = Vec::new();
        let mut sink = |_, line: &Line| {
            lines.push(line.text.clone());
            Ok(())
        };
        preprocess(file, &mut files, &settings, &mut sink).unwrap();
        lines.join("\n")
    }

    #[test]
    fn macros_expand_as_in_c() {
        for (source, expected) in [
            ("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2*9*g"),
            ("#define x y x\n#define y x\nx", "x x"),
            ("#define S(a) #a\n#define X(a) S(a)\n#define N 4\nS(N) X(N) S(\"q\")", r#""N" "4" "\"q\"""#),
            ("#define J(a, b, c) a ## b ## c\n#define xz 7\nJ(x,,z) J(,,) J(1,2,3)", "7  123"),
            ("#define V(a, ...) __VA_ARGS__|a\nV(1, (2, 3), 4) V(5) V", "(2, 3), 4|1 |5 V"),
            ("#define r m3\n$r, .text.r 1r \"r\"", "$m3, .text.m3 1r \"r\""),
            ("#if defined(A) || 1 / 1 == 2\nno\n#elif !defined B\nyes\n#elif 1 / 0\n#else\nno\n#endif", "yes"),
            ("a/* one\ntwo */b // c \\\nd\n# if_only a comment\n\"//\"", "a b  \n\"//\""),
        ] {
            assert_eq!(expanded(source), expected, "{source}");
        }
    }
}
