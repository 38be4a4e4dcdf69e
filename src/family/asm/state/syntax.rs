//! Reads the text of `--state`.

use std::collections::HashSet;

use super::field_error;
use crate::error::Result;
use crate::family::asm::expression::{Dialect, Expression};
use crate::ipu::ElementType::{self, Bool, Char, Float, Half, Int, Schar, Short, Uchar, Uint, Ushort};
use crate::named::{NamedEnum, named_enum};
use crate::words::{quoted, unknown};

const MARKER: &str = "ipucost state:";
const TYPES: [ElementType; 10] = [Half, Float, Int, Uint, Short, Ushort, Char, Schar, Uchar, Bool];
const MOST_FIELDS: usize = 1024;
/// The fills that stand for files.
pub const INPUTS: [&str; 3] = ["input", "input2", "input3"];

named_enum! {
    /// How a field points at its buffer or its block.
    pub enum Pointer {
        Plain = "",
        Span = "span",
        ShortSpan = "short-span",
        Scaled32 = "scaled32",
        Scaled64 = "scaled64",
        Scaled128 = "scaled128",
        None = "none",
    }
}

pub struct Field {
    pub text: String,
    pub name: Option<String>,
    pub holds: Holds,
}

pub enum Holds {
    Value(ElementType, Expression),
    /// The index is among all the buffers.
    Buffer(usize, Pointer),
    Block(usize, Pointer),
}

pub struct Buffer {
    pub text: String,
    pub name: String,
    pub element: ElementType,
    /// `None` takes it from a file.
    pub count: Option<Expression>,
    pub fill: Fill,
    pub skew: Option<Expression>,
    pub at: Option<Expression>,
    /// It has a row for each struct of this block.
    pub block: Option<usize>,
}

pub enum Fill {
    Usual,
    Formula(Expression),
    /// The index is in [`INPUTS`].
    File(usize),
}

pub struct Block {
    pub text: String,
    pub name: Option<String>,
    pub fields: Vec<Field>,
    pub count: Expression,
}

#[derive(Default)]
pub struct State {
    pub fields: Vec<Field>,
    pub buffers: Vec<Buffer>,
    pub blocks: Vec<Block>,
}

pub fn state_in_comments(source: &str) -> String {
    let fields = source.lines().filter_map(|line| Some(line.split_once(MARKER)?.1));
    fields.map(|text| text.split("*/").next().unwrap_or(text).trim()).collect::<Vec<_>>().join(", ")
}

/// The pieces between the separators that are outside all brackets.
fn split_outside_brackets(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    text.split(move |character| {
        depth += i32::from(matches!(character, '{' | '[' | '(')) - i32::from(matches!(character, '}' | ']' | ')'));
        character == separator && depth == 0
    })
}

fn expression(text: &str) -> Result<Expression, String> {
    Expression::parse(text, Dialect::C)
}

/// What follows a field's first `@`.
struct Options {
    pointer: Pointer,
    skew: Option<Expression>,
    at: Option<Expression>,
}

impl Options {
    fn parse<'a>(texts: impl Iterator<Item = &'a str>) -> Result<Self, String> {
        let mut options = Self { pointer: Pointer::Plain, skew: None, at: None };
        for text in texts {
            let is_repeated = match (text.split_once('='), Pointer::named(text).filter(|_| !text.is_empty())) {
                (Some(("skew", bytes)), _) => options.skew.replace(expression(bytes)?).is_some(),
                (Some(("at", address)), _) => options.at.replace(expression(address)?).is_some(),
                (_, Some(pointer)) => std::mem::replace(&mut options.pointer, pointer) != Pointer::Plain,
                _ => {
                    return Err(unknown(
                        "option",
                        text,
                        Pointer::NAMES[1..].iter().copied().chain(["skew=BYTES", "at=ADDRESS"]),
                    ));
                }
            };
            if is_repeated {
                return Err(format!("@{text} contradicts an earlier option"));
            }
        }
        Ok(options)
    }
}

/// The text between the brackets that end a text, if it has them, and the text before them.
fn split_count(text: &str) -> (&str, Option<&str>) {
    let parts = text.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    parts.map_or((text, None), |(before, count)| (before, Some(count)))
}

impl State {
    pub fn parse(text: &str) -> Result<Self> {
        let text: String = text.split_whitespace().collect();
        if text.matches(',').count() >= MOST_FIELDS {
            return Err(field_error(&text, format_args!("there are more than {MOST_FIELDS} fields")));
        }
        let mut state = Self::default();
        state.fields = state.parse_fields(&text, None)?;
        let mut names = HashSet::new();
        let buffers = state.buffers.iter().map(|buffer| (Some(&buffer.name), &buffer.text));
        for (name, text) in buffers.chain(state.blocks.iter().map(|block| (block.name.as_ref(), &block.text))) {
            if let Some(name) = name.filter(|&name| !names.insert(name)) {
                return Err(field_error(text, format_args!("the name {} is already taken", quoted(name))));
            }
        }
        Ok(state)
    }

    fn parse_fields(&mut self, text: &str, block: Option<usize>) -> Result<Vec<Field>> {
        split_outside_brackets(text, ',')
            .filter(|field| !field.is_empty())
            .map(|field| self.parse_field(field, block))
            .collect()
    }

    fn parse_field(&mut self, text: &str, block: Option<usize>) -> Result<Field> {
        let at = |problem: String| field_error(text, problem);
        let is_a_name =
            |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let named = text.split_once(':').filter(|(name, _)| is_a_name(name));
        let (name, rest) = named.map_or((None, text), |(name, rest)| (Some(name.to_string()), rest));
        let mut pieces = split_outside_brackets(rest, '@');
        let body = pieces.next().unwrap_or_default();
        let options = Options::parse(pieces).map_err(at)?;
        let holds = match body.strip_prefix('{') {
            Some(_) if block.is_some() => return Err(at("blocks do not nest".into())),
            Some(_) if options.skew.is_some() || options.at.is_some() => {
                return Err(at("@skew and @at are for buffers only".into()));
            }
            Some(rest) => {
                let (inside, count) = split_count(rest);
                let inside =
                    inside.strip_suffix('}').ok_or_else(|| at("expected {FIELDS} or {FIELDS}[COUNT]".into()))?;
                let count = expression(count.unwrap_or("1")).map_err(at)?;
                let fields = self.parse_fields(inside, Some(self.blocks.len()))?;
                self.blocks.push(Block { text: text.into(), name: name.clone(), fields, count });
                Holds::Block(self.blocks.len() - 1, options.pointer)
            }
            None => self.parse_typed(text, name.as_deref(), body, options, block).map_err(at)?,
        };
        Ok(Field { text: text.into(), name, holds })
    }

    fn parse_typed(
        &mut self,
        text: &str,
        name: Option<&str>,
        body: &str,
        Options { pointer, skew, at }: Options,
        block: Option<usize>,
    ) -> Result<Holds, String> {
        let mut sides = split_outside_brackets(body, '=');
        let declared = sides.next().unwrap_or_default();
        let value = body.get(declared.len() + 1..);
        let (type_name, count) = split_count(declared);
        let element = TYPES.into_iter().find(|element| element.name() == type_name);
        let element = element.ok_or_else(|| unknown("type", type_name, TYPES.map(ElementType::name)))?;
        let Some(count) = count else {
            if pointer != Pointer::Plain || skew.is_some() || at.is_some() {
                return Err("only a buffer or a block takes options".into());
            }
            return Ok(Holds::Value(element, expression(value.unwrap_or("0"))?));
        };
        let fill = match (value, INPUTS.iter().position(|&input| Some(input) == value)) {
            (_, Some(file)) => Fill::File(file),
            (Some(formula), _) => Fill::Formula(expression(formula)?),
            (None, _) => Fill::Usual,
        };
        let count = (!count.is_empty()).then(|| expression(count)).transpose()?;
        let index = self.buffers.len();
        let name = name.map_or_else(|| format!("buffer{index}"), String::from);
        self.buffers.push(Buffer { text: text.into(), name, element, count, fill, skew, at, block });
        Ok(Holds::Buffer(index, pointer))
    }

    /// Gives each file that no fill names to the buffer of its own number, and returns the type that each is read as.
    pub fn take_files(&mut self, are_given: [bool; 3]) -> Result<[Option<ElementType>; 3]> {
        let uses = |buffer: &Buffer, file: usize| matches!(buffer.fill, Fill::File(named) if named == file);
        let mut types = [None; 3];
        for (file, flag) in INPUTS.into_iter().enumerate() {
            let user = self.buffers.iter().position(|buffer| uses(buffer, file));
            match (self.buffers.get_mut(user.unwrap_or(file)), are_given[file]) {
                (Some(buffer), false) if user.is_some() => {
                    return Err(field_error(&buffer.text, format_args!("the fill needs --{flag}")));
                }
                (_, false) => {}
                (Some(buffer), true) if user.is_some() || !matches!(buffer.fill, Fill::File(_)) => {
                    buffer.fill = Fill::File(file);
                    types[file] = Some(buffer.element);
                }
                _ => {
                    return Err(crate::error::invalid!("--{flag} has no buffer; give one the fill ={flag} in --state"));
                }
            }
        }
        Ok(types)
    }
}
