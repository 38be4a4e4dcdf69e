//! A config's keys, after `--set`, read by type and with errors that name the file and the key.

use std::cell::RefCell;
use std::fmt::Display;

use serde_json::{Map, Value as Json};

use super::MOST_SIZE;
use crate::error::{Error, Result, invalid};
use crate::param::json;
use crate::words::{alternatives, grouped, quoted, real};

pub const TEXT_CONFIG: &str = "text_config";

pub struct ConfigFile {
    name: String,
    root: Json,
    /// The dotted paths that `--set` replaced, in order.
    set: Vec<String>,
    /// Each key that was looked for, with whether that was in the text model's own config.
    read: RefCell<Vec<(bool, &'static str)>>,
    /// The sizes that the file lacks, each with the default that was taken.
    defaulted: RefCell<Vec<String>>,
}

fn replace(root: &mut Json, path: &str, value: Json) -> Option<()> {
    let mut place = root;
    for key in path.split('.') {
        if place.is_null() {
            *place = Map::new().into();
        }
        place = place.as_object_mut()?.entry(key).or_insert(Json::Null);
    }
    *place = value;
    Some(())
}

/// Whether the two dotted paths are the same, or one leads on from the other.
fn overlaps(one: &str, other: &str) -> bool {
    one.split('.').zip(other.split('.')).all(|(own, others)| own == others)
}

impl ConfigFile {
    /// `settings` are the values of `--set`.
    pub fn parse(name: String, text: &str, settings: &[String]) -> Result<Self> {
        /// More than any key has.
        const MOST_DOTS: usize = 8;
        let object = json::value(text)
            .and_then(|root| if root.is_object() { Ok(root) } else { Err("it is another kind of value".into()) });
        let mut root = object.map_err(|problem| {
            Error::file(&name, format_args!("is not a JSON object, as a config.json is: {problem}"))
        })?;
        let mut set = Vec::new();
        for setting in settings {
            let (path, value) = setting
                .split_once('=')
                .filter(|(path, _)| path.matches('.').count() <= MOST_DOTS)
                .ok_or_else(|| invalid!("--set: {} is not KEY=VALUE, such as num_hidden_layers=6", quoted(setting)))?;
            let path = path.trim();
            replace(&mut root, path, json::value(value).unwrap_or_else(|_| value.into()))
                .ok_or_else(|| invalid!("--set: {} leads through a value that is not an object", quoted(path)))?;
            set.push(path.into());
        }
        Ok(Self { name, root, set, read: RefCell::default(), defaulted: RefCell::default() })
    }

    pub fn top(&self) -> Keys<'_> {
        Keys { file: self, object: &self.root, is_nested: false }
    }

    pub fn text_config(&self) -> Option<Keys<'_>> {
        self.root.get(TEXT_CONFIG).filter(|object| object.is_object()).map(|object| Keys {
            file: self,
            object,
            is_nested: true,
        })
    }

    /// The configs of a wrapper's other parts.
    pub fn other_configs(&self) -> Vec<String> {
        let is_other = |key: &str| key.ends_with("_config") && ![TEXT_CONFIG, "quantization_config"].contains(&key);
        let entries = self.root.as_object().into_iter().flatten();
        entries.filter(|(key, value)| is_other(key) && value.is_object()).map(|(key, _)| key.clone()).collect()
    }

    /// For once everything has been read. It gives the sizes that took their defaults.
    pub fn finish(self, model_type: &str) -> Result<Vec<String>> {
        if !self.set.is_empty() {
            let mut read: Vec<String> =
                self.read.take().into_iter().map(|(is_nested, key)| path_of(is_nested, key)).collect();
            read.sort();
            read.dedup();
            if let Some(unread) = self.set.iter().find(|path| !read.iter().any(|key| overlaps(key, path))) {
                return Err(invalid!(
                    "--set: a {model_type} model never reads {}; use {}",
                    quoted(unread),
                    alternatives(read)
                ));
            }
        }
        Ok(self.defaulted.take())
    }
}

fn path_of(is_nested: bool, key: &str) -> String {
    if is_nested { format!("{TEXT_CONFIG}.{key}") } else { key.into() }
}

/// One object of a config.
#[derive(Clone, Copy)]
pub struct Keys<'a> {
    file: &'a ConfigFile,
    object: &'a Json,
    is_nested: bool,
}

impl<'a> Keys<'a> {
    /// As `--set` spells it.
    pub fn path(&self, key: &str) -> String {
        path_of(self.is_nested, key)
    }

    pub fn error(&self, key: &str, problem: impl Display) -> Error {
        Error::file(format_args!("{}, key {}", self.file.name, self.path(key)), problem)
    }

    /// It may be null. A dot in the key enters an object.
    pub fn raw(&self, key: &'static str) -> Option<&'a Json> {
        self.file.read.borrow_mut().push((self.is_nested, key));
        key.split('.').try_fold(self.object, |object, key| object.get(key))
    }

    /// Unlike [`Self::raw`], it does not make the key one that `--set` may replace.
    pub fn peek(&self, key: &str) -> Option<&'a Json> {
        self.object.get(key)
    }

    /// Of some names for one thing, the last that `--set` replaced.
    pub fn set_among(&self, names: &[&'static str]) -> Option<&'static str> {
        self.file.set.iter().rev().find_map(|path| names.iter().copied().find(|name| self.path(name) == *path))
    }

    /// Of some names for one thing, the one that has its value.
    pub fn name_in_use(&self, names: &[&'static str]) -> Result<&'static str> {
        let values: Vec<(&'static str, &Json)> =
            names.iter().filter_map(|&name| Some((name, self.raw(name).filter(|value| !value.is_null())?))).collect();
        match (self.set_among(names), &values[..]) {
            (Some(name), _) => Ok(name),
            (None, [(name, value), (other, rival)]) if value != rival => Err(self.error(
                name,
                format_args!(
                    "{} differs from the {} of {other}, which means the same",
                    quoted(&value.to_string()),
                    quoted(&rival.to_string())
                ),
            )),
            (None, values) => Ok(values.first().map_or(names[0], |&(name, _)| name)),
        }
    }

    /// `None` if it is absent or null.
    pub fn get<T>(
        &self,
        key: &'static str,
        wanted: impl Display,
        convert: impl Fn(&'a Json) -> Option<T>,
    ) -> Result<Option<T>> {
        let refusal = |value: &Json| self.error(key, format_args!("{} is not {wanted}", quoted(&value.to_string())));
        self.raw(key)
            .filter(|value| !value.is_null())
            .map(|value| convert(value).ok_or_else(|| refusal(value)))
            .transpose()
    }

    pub fn size(&self, key: &'static str, least: u64) -> Result<Option<u64>> {
        let wanted = std::fmt::from_fn(|f| write!(f, "a whole number from {least} to {}", grouped(MOST_SIZE)));
        self.get(key, wanted, |value| value.as_u64().filter(|size| (least..=MOST_SIZE).contains(size)))
    }

    /// Takes a size's default, and remembers that for the note.
    pub fn defaulted(&self, key: &str, default: u64) -> u64 {
        self.file.defaulted.borrow_mut().push(format!("{key} = {default}"));
        default
    }

    pub fn size_or(&self, key: &'static str, default: u64) -> Result<u64> {
        Ok(self.size(key, 1)?.unwrap_or_else(|| self.defaulted(key, default)))
    }

    /// A height and a width, or one number for both.
    pub fn sides_or(&self, key: &'static str, default: u64) -> Result<[u64; 2]> {
        let side = |value: &Json| value.as_u64().filter(|size| (1..=MOST_SIZE).contains(size));
        let sides = self.get(key, "a size, or a pair of them", |value| match value.as_array().map(Vec::as_slice) {
            Some([height, width]) => Some([side(height)?, side(width)?]),
            _ => side(value).map(|side| [side; 2]),
        })?;
        Ok(sides.unwrap_or_else(|| [self.defaulted(key, default); 2]))
    }

    pub fn flag(&self, key: &'static str) -> Result<Option<bool>> {
        self.get(key, "true or false", Json::as_bool)
    }

    /// The reader keeps `NaN` and `Infinity` as text.
    pub fn number(&self, key: &'static str) -> Result<Option<f64>> {
        let not_finite =
            |text: &str| [f64::INFINITY, f64::NEG_INFINITY].into_iter().find(|&number| real(number) == text);
        self.get(key, "a number", |value| value.as_f64().or_else(|| not_finite(value.as_str()?)))
    }

    pub fn text(&self, key: &'static str) -> Result<Option<&'a str>> {
        self.get(key, "a string", Json::as_str)
    }

    pub fn texts(&self, key: &'static str) -> Result<Option<Vec<&'a str>>> {
        self.get(key, "a list of strings", |value| value.as_array()?.iter().map(Json::as_str).collect())
    }
}
