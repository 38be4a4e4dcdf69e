//! Costs the requests inside a larger one, each only once.

use std::collections::HashMap;
use std::rc::Rc;

use crate::cost::{Checked, Model, call};
use crate::error::Result;
use crate::ipu::target::TARGETS;
use crate::ipu::{ElementType, Target};
use crate::ops::params::{data, model, target};
use crate::ops::{self, Arguments, Context, Group, Request};
use crate::report::{Record, metric};

static TYPED: Group = Group { heading: data::HEADING, params: &[&data::TYPE] };

pub fn groups(own: &'static Group) -> Vec<&'static Group> {
    vec![own, &TYPED, &target::OF_A_PLANNER, &model::GROUP]
}

pub struct Priced {
    /// The whole command line, without the program's name.
    pub request: String,
    pub cycles: u64,
    pub record: Record,
}

pub struct Pricer {
    pub element: ElementType,
    pub target: Target,
    pub tiles: u64,
    /// The flags that every request inherits.
    target_flags: String,
    model: Model,
    context: Context,
    known: HashMap<String, Rc<Priced>>,
}

impl Pricer {
    pub fn read(arguments: &mut Arguments<'_>, element: ElementType) -> Result<Self> {
        let (target, tiles) = target::read_for_a_planner(arguments)?;
        let model = model::read_uncounted(arguments)?;
        let mut target_flags = format!("--target {}", target.name);
        if !TARGETS.contains(&target) {
            target_flags += &format!(" --clock {} --tile-memory {}", target.clock, target.tile_memory);
        }
        Ok(Self { element, target, tiles, target_flags, model, context: Context::default(), known: HashMap::new() })
    }

    /// The command gets the target, and the type unless it has one.
    pub fn price(&mut self, command: &str) -> Result<Rc<Priced>> {
        if let Some(known) = self.known.get(command) {
            return Ok(Rc::clone(known));
        }
        let typed = if command.contains("--float") { String::new() } else { format!(" --{}", self.element) };
        let model = if self.model == Model::Auto || command.starts_with("matmul") { "" } else { " --model poplibs" };
        let request = format!("{command}{typed} {}{model}", self.target_flags);
        let record = ops::evaluate(&parse(&request)?, &self.context)?;
        let cycles = record.count(metric::CYCLES.name).expect("each of these commands has cycles");
        let priced = Rc::new(Priced { request, cycles, record });
        self.known.insert(command.into(), Rc::clone(&priced));
        Ok(priced)
    }

    /// The sync and the exchange that bring this many elements to a tile.
    pub fn move_cycles(&self, elems: u64) -> Result<u64> {
        Ok(call::move_cycles(Checked::new(elems) * self.element.bytes())?)
    }
}

/// For this family's own command lines, which have no quotes and no negative numbers.
fn parse(line: &str) -> Result<Request> {
    let mut flags = line.split(" --");
    let mut words = flags.next().unwrap_or_default().split(' ');
    let mut request = Request::new(words.next().unwrap_or_default())?;
    if let Some(operation) = words.next() {
        request = request.with("operation", operation)?;
    }
    flags
        .map(|flag| flag.split_once(' ').unwrap_or((flag, "true")))
        .try_fold(request, |request, (key, value)| request.with(key, value))
}
