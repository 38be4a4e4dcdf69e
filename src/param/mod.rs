//! A request's parameters. Each is declared once, and is then a flag, a JSON or TOML key, and a name to sweep.

mod decimal;
pub mod json;
mod pairs;
pub mod parse;
pub mod range;
mod value;

use crate::named::NamedEnum;
use std::ops::RangeInclusive;

pub use decimal::Decimal;
pub use pairs::Pairs;
pub use value::{Figure, Real, Value};

/// Reads a value from what the user wrote. The error says what is wrong, without naming the flag.
pub type Parser = fn(&str) -> Result<Value, String>;

/// What a parameter holds, as far as the front end needs to know.
#[derive(Debug, Clone, Copy)]
pub enum ValueKind {
    /// On or off.
    Switch,
    Count,
    Real,
    /// Several numbers, so not for sweeping.
    List,
    /// A number for each axis, such as `56x56`.
    Sizes,
    /// The flag may be repeated, and a request file has a list.
    Texts,
    /// One of these words. The parser may know aliases too.
    Word(&'static [&'static str]),
    /// One of the words in a table.
    Listed(fn() -> Vec<&'static str>),
    /// Any element type.
    Type,
    Text,
    Path,
}

/// The kinds are compared, and never their words.
impl PartialEq for ValueKind {
    fn eq(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

#[derive(Debug)]
pub struct Param {
    /// The JSON key. The flag has `-` for `_`.
    pub key: &'static str,
    pub kind: ValueKind,
    /// Stands for the value in help.
    pub value_name: &'static str,
    pub help: &'static str,
    /// `None` for a count that is written as a plain one.
    parser: Option<Parser>,
    /// For a count, the values that it takes, and so those that a search tries.
    pub range: RangeInclusive<u64>,
    pub default: Option<Value>,
    /// Another key for the same parameter.
    pub alias: Option<&'static str>,
    /// The flag's short form.
    pub letter: Option<char>,
    /// Whether the texts of a flag that may be repeated are paths.
    pub has_paths: bool,

    /// Whether a table leaves it out while it has its default.
    pub is_quiet: bool,
    /// Whether advice may give it again, to paste after the user's own. The last then holds.
    pub is_pasted: bool,
    /// Whether `-h` leaves it out, and only `--help` has it.
    pub is_for_experts: bool,
}

impl Param {
    pub const fn new(
        key: &'static str,
        kind: ValueKind,
        value_name: &'static str,
        parse: Parser,
        help: &'static str,
    ) -> Self {
        Self {
            key,
            kind,
            value_name,
            help,
            parser: Some(parse),
            range: 0..=u64::MAX,
            default: None,
            alias: None,
            letter: None,
            has_paths: false,
            is_quiet: false,
            is_pasted: false,
            is_for_experts: false,
        }
    }

    pub const fn count(
        key: &'static str,
        value_name: &'static str,
        range: RangeInclusive<u64>,
        help: &'static str,
    ) -> Self {
        Self {
            key,
            kind: ValueKind::Count,
            value_name,
            help,
            parser: None,
            range,
            default: None,
            alias: None,
            letter: None,
            has_paths: false,
            is_quiet: false,
            is_pasted: false,
            is_for_experts: false,
        }
    }

    /// For a count that has other spellings too, such as a shape or `all`.
    pub const fn parsed_by(mut self, parser: Parser) -> Self {
        self.parser = Some(parser);
        self
    }

    pub fn parse(&self, text: &str) -> Result<Value, String> {
        match self.parser {
            Some(parser) => parser(text),
            None => parse::count(text, self.range.clone()),
        }
    }

    pub const fn switch(key: &'static str, help: &'static str) -> Self {
        Self::rare_switch(key, help).with_default(Value::Switch(false))
    }

    /// A switch that is among a record's `params` only when it is given.
    pub const fn rare_switch(key: &'static str, help: &'static str) -> Self {
        Self::new(key, ValueKind::Switch, "", parse::switch, help)
    }

    /// One of an enum's words.
    pub const fn choice<T: NamedEnum>(key: &'static str, value_name: &'static str, help: &'static str) -> Self {
        Self::new(key, ValueKind::Word(T::NAMES), value_name, |text| parse::word(text, T::NAMES), help)
    }

    /// A flag that takes `true` or `false`, because its default is neither.
    pub const fn boolean(key: &'static str, help: &'static str) -> Self {
        Self::new(key, ValueKind::Word(&["true", "false"]), "BOOL", parse::switch, help)
    }

    /// A flag that may be repeated.
    pub const fn texts(key: &'static str, value_name: &'static str, help: &'static str) -> Self {
        Self::new(key, ValueKind::Texts, value_name, |text| Ok(Value::Texts([text.into()].into())), help)
    }

    pub const fn with_letter(mut self, letter: char) -> Self {
        self.letter = Some(letter);
        self
    }

    pub const fn of_paths(mut self) -> Self {
        self.has_paths = true;
        self
    }

    pub const fn also_called(mut self, alias: &'static str) -> Self {
        self.alias = Some(alias);
        self
    }

    /// A value for an element of any type.
    pub const fn scalar(key: &'static str, help: &'static str) -> Self {
        Self::new(key, ValueKind::Real, "X", parse::scalar, help)
    }

    pub const fn with_help(mut self, help: &'static str) -> Self {
        self.help = help;
        self
    }

    pub const fn quiet(mut self) -> Self {
        self.is_quiet = true;
        self
    }

    pub const fn for_experts(mut self) -> Self {
        self.is_for_experts = true;
        self
    }

    pub const fn pasted(mut self) -> Self {
        self.is_pasted = true;
        self
    }

    pub const fn with_default(mut self, default: Value) -> Self {
        // A constant cannot run the destructor of the `None` that this replaces.
        std::mem::forget(self.default.replace(default));
        self
    }

    /// Where its default depends on other flags, it is quiet while it asks for nothing.
    pub fn is_quiet_at(&self, value: &Value) -> bool {
        let is_nothing = matches!(value, Value::Switch(false) | Value::Word("none"))
            || value.as_count().is_some_and(|count| count <= 1);
        self.is_quiet && self.default.as_ref().map_or(is_nothing, |default| default == value)
    }

    pub fn takes_words(&self) -> bool {
        matches!(self.kind, ValueKind::Word(_) | ValueKind::Listed(_))
    }

    pub fn long(&self) -> String {
        self.key.replace('_', "-")
    }
}

/// As messages name it: `--std-dev`.
impl std::fmt::Display for Param {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "--{}", self.long())
    }
}
