//! What every command is made of: its declaration, its request, and the parameters and steps that several share.

mod arguments;
mod context;
pub mod kernels;
pub mod params;
pub mod records;
mod request;
pub mod running;
pub mod solve;

pub use arguments::Arguments;
pub use context::{Compare, Context, Running};
pub use request::{BUDGET, Origin, Request, normalised_key};
use schemars::{JsonSchema, Schema, SchemaGenerator};
pub use solve::{Prospect, SearchRules};

use crate::error::{Result, invalid};
use crate::ipu::{Class, ElementType};
use crate::param::{Param, Value};
use crate::report::metric::{Better, Highlights};
use crate::report::{Budgeted, Columns, Record, Samples};

/// Parameters under one heading in help.
pub struct Group {
    pub heading: &'static str,
    pub params: &'static [&'static Param],
}

/// What a command's reference kernel gives.
#[derive(Clone, Copy)]
pub enum Kernel {
    None,
    /// Figures in the record only.
    Reports,
    /// Values that can be written and compared too.
    Writes,
    /// Such values, from a run that the cost comes from too, and that therefore cannot be left out.
    GivesTheCost,
    /// A matrix, which can also be written as Matrix Market, and these lists beside it.
    WritesMatrices(&'static [&'static ExtraOutput]),
}

/// A flag that names a file to write, as `--output` does.
pub struct ExtraOutput {
    pub flag: &'static str,
    pub help: &'static str,
    pub needs: &'static Param,
    pub runs_kernel: bool,
}

impl Kernel {
    pub fn writes(self) -> bool {
        matches!(self, Self::Writes | Self::GivesTheCost | Self::WritesMatrices(_))
    }

    pub fn extra_outputs(self) -> &'static [&'static ExtraOutput] {
        if let Self::WritesMatrices(outputs) = self { outputs } else { &[] }
    }
}

/// What `list` and `vertex` know a command by.
#[derive(Clone, Copy)]
pub struct Names {
    /// Its vertex classes, in any groups that suit its estimator.
    pub classes: &'static [&'static [Class]],
    /// What it costs besides vertices.
    pub others: &'static [&'static str],
    /// The starts of the names of vertices that are not modelled, but whose work this command does cost.
    pub relatives: &'static [&'static str],
}

impl Names {
    pub const fn of(classes: &'static [&'static [Class]]) -> Self {
        Self { classes, others: &[], relatives: &[] }
    }
}

/// A command.
pub struct Op {
    pub name: &'static str,
    pub about: &'static str,
    /// Arguments that follow the command's name, for help. Tests run them all, and put the first through every format.
    pub examples: &'static [&'static str],
    /// A parameter that the command line gives without a flag.
    pub positional: Option<&'static Param>,
    pub groups: fn() -> Vec<&'static Group>,
    /// The sizes that it cannot do without, if there are several. A request that lacks one is asked for all that it lacks.
    pub sizes: &'static [&'static Param],
    pub types: &'static [ElementType],
    pub names: Names,
    pub columns: Columns,
    pub highlights: &'static Highlights,
    pub search: SearchRules,
    pub kernel: Kernel,
    /// Of the record's `detail` and `output`: [`schemas_of`] their types.
    pub schemas: fn(&mut SchemaGenerator) -> [Schema; 2],
    pub evaluate: fn(Arguments<'_>, &Context) -> Result<Record>,
}

pub fn schemas_of<Detail: JsonSchema, Output: JsonSchema>(generator: &mut SchemaGenerator) -> [Schema; 2] {
    [generator.subschema_for::<Detail>(), generator.subschema_for::<Option<Output>>()]
}

impl Op {
    /// What a family's commands start from. Each then gives its own name, words, examples, columns and `evaluate`.
    pub const fn template<Detail: JsonSchema>(
        groups: fn() -> Vec<&'static Group>,
        highlights: &'static Highlights,
    ) -> Self {
        Self {
            name: "",
            about: "",
            examples: &[],
            positional: None,
            groups,
            sizes: &[],
            types: ElementType::FLOATING,
            names: Names::of(&[]),
            columns: Columns(&[]),
            highlights,
            search: SearchRules::PLAIN,
            kernel: Kernel::Writes,
            schemas: schemas_of::<Detail, Samples>,
            evaluate: |_, _| unreachable!("each command has its own"),
        }
    }

    /// The name of the command that stands for the others, and whose keys therefore mean nothing until it knows which.
    pub const VERTEX: &str = "vertex";

    pub fn params(&self) -> impl Iterator<Item = &'static Param> + use<> {
        let own = (self.groups)().into_iter().flat_map(|group| group.params);
        self.positional
            .into_iter()
            .chain(own.chain(solve::GROUP.params).copied())
            .chain(running::keys(self.kernel).iter().copied())
    }

    pub fn param(&self, key: &str) -> Option<&'static Param> {
        self.params().find(|param| param.key == key || param.alias == Some(key))
    }

    /// The element type when none is named and no file suggests one. The command must have types.
    pub fn default_type(&self) -> ElementType {
        if self.types.contains(&ElementType::Float) { ElementType::Float } else { self.types[0] }
    }

    /// The type that a key such as `half` stands for, if the command has types.
    pub fn type_flagged(&self, key: &str) -> Option<ElementType> {
        ElementType::WITH_FLAGS.iter().copied().find(|element| element.name() == key && !self.types.is_empty())
    }

    /// Whether its cost takes a search for plans, which is slow enough for a sweep to share its points among threads.
    pub fn searches_for_plans(&self) -> bool {
        self.param(params::planning::PROPORTION_KEY).is_some()
    }

    pub fn classes(&self) -> impl Iterator<Item = &'static Class> + use<> {
        self.names.classes.iter().copied().flatten()
    }
}

/// The one path from a request to its record, for flags, sweeps, `batch`, `check` and the library.
pub fn evaluate(request: &Request, context: &Context) -> Result<Record> {
    if let Some((request, context)) = running::take_keys(request, context)? {
        return evaluate(&request, &context);
    }
    let arguments = Arguments::new(request);
    match arguments.one_of(solve::GROUP.params)? {
        Some(goal) => {
            let text = request.get(goal).and_then(Value::as_str).unwrap_or_default();
            solve::solve(&request.without(solve::GROUP.params), goal, text, context)
        }
        None => judged((request.op.evaluate)(arguments, context)?),
    }
}

/// A budget on an unknown figure is a mistake in the request. But work that cannot run has failed its budgets, and so
/// has a null where higher is better, which means that there is none.
pub fn judged(record: Record) -> Result<Record> {
    let is_unknown = |budget: &&Budgeted| match record.cost.get(budget.metric.name) {
        Some(None) => budget.metric.better == Better::Lower && record.can_run(),
        Some(Some(_)) => false,
        None => true,
    };
    match record.budgets.iter().find(is_unknown) {
        Some(budget) => Err(invalid!("--budget: {} is null (unknown) for this request", budget.metric.name)),
        None => Ok(record.judged()),
    }
}
