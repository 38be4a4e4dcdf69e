//! A file of several tensors, and the choice of one by its name.

use std::collections::BTreeMap;

use super::{npz, safetensors};
use crate::data::ChoiceFlags;
use crate::error::{Error, Result, invalid};
use crate::words::{grouped, nearest, one_line, quoted};

const MOST_LISTED: usize = 500;

pub struct Archive {
    /// The file, for messages.
    pub name: String,
    pub members: BTreeMap<String, Member>,
}

pub enum Member {
    Safetensor(safetensors::Entry),
    Zipped(npz::Entry),
    /// In the `.safetensors` file of this name, beside the index.
    InShard(String),
}

impl Archive {
    /// The tensor of that name, or the only one.
    pub fn find(&self, wanted: Option<&str>, flags: ChoiceFlags) -> Result<(&String, &Member)> {
        let flag = flags.tensor();
        let first = self.members.first_key_value().ok_or_else(|| Error::file(&self.name, "holds no tensors"))?;
        let Some(wanted) = wanted else {
            return match self.members.len() {
                1 => Ok(first),
                count => {
                    Err(invalid!("{} holds {count} tensors; choose one with {flag}:{}", self.name, self.listing()))
                }
            };
        };
        self.members.get_key_value(wanted).ok_or_else(|| {
            let hint = match nearest(wanted, self.members.keys().map(String::as_str)) {
                Some(name) => format!("did you mean '{}'?", one_line(name)),
                None => format!("it has:{}", self.listing()),
            };
            invalid!("{flag}: {} has no tensor {}; {hint}", self.name, quoted(wanted))
        })
    }

    /// Whether `wanted` has a wildcard, and is not a tensor's very name.
    pub fn is_pattern(&self, wanted: &str) -> bool {
        wanted.contains(['*', '?']) && !self.members.contains_key(wanted)
    }

    pub fn matching(&self, pattern: &str) -> impl Iterator<Item = &String> {
        let pattern = wildmatch::WildMatch::new(pattern);
        self.members.keys().filter(move |name| pattern.matches(name))
    }

    pub fn listing(&self) -> String {
        let line = |(name, member): (&String, &Member)| match member {
            Member::Safetensor(tensor) => format!("\n  {} {tensor}", one_line(name)),
            Member::Zipped(_) | Member::InShard(_) => format!("\n  {}", one_line(name)),
        };
        let more = self.members.len().saturating_sub(MOST_LISTED);
        let rest = (more > 0).then(|| format!("\n  and {} more", grouped(more as u64)));
        self.members.iter().take(MOST_LISTED).map(line).chain(rest).collect()
    }
}
