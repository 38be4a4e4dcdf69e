//! The points of a sweep, in order, and their records.

use std::path::Path;
use std::sync::Arc;

use super::{Sweep, ahead};
use crate::data::STDIN;
use crate::error::{Error, Result};
use crate::kernel::Engine;
use crate::ops::params::input::INPUT;
use crate::ops::{self, Context, Origin, Request, Running};
use crate::param::{Param, Value, ValueKind};
use crate::report::Record;
use crate::report::view::sweep::{self as view, Swept};

/// With fewer for each thread, one slow point can leave the other threads idle.
const POINTS_TO_FILL_A_CORE: u64 = 4;

/// Moves a request from point to point.
#[derive(Clone)]
pub struct Walk<'a> {
    request: Request,
    sweeps: &'a [Sweep],
    /// Those of `--set` itself, which any swept keys of the config follow.
    fixed_settings: Arc<[String]>,
    pub swept: Vec<Swept>,
    indices: Vec<u64>,
    pub values: Vec<Value>,
}

impl<'a> Walk<'a> {
    pub fn new(request: Request, sweeps: &'a [Sweep]) -> Self {
        let swept = sweeps
            .iter()
            .map(|sweep| Swept {
                key: sweep.key,
                is_a_flag: sweep.config_key.is_none(),
                is_geometric: sweep.is_geometric(),
            })
            .collect();
        let fixed_settings = match request.op.param("set").and_then(|set| request.get(set)) {
            Some(Value::Texts(settings)) => Arc::clone(settings),
            _ => Arc::default(),
        };
        Self {
            fixed_settings,
            request,
            sweeps,
            swept,
            indices: vec![u64::MAX; sweeps.len()],
            values: vec![Value::Switch(false); sweeps.len()],
        }
    }

    pub fn label(&self) -> String {
        view::label(self.swept.iter().zip(&self.values))
    }

    fn go_to(&mut self, mut point: u64) -> Result<()> {
        for ((sweep, index), value) in self.sweeps.iter().zip(&mut self.indices).zip(&mut self.values).rev() {
            if std::mem::replace(index, point % sweep.count()) != *index {
                *value = sweep.value(*index)?;
                if sweep.config_key.is_none() {
                    self.request.replace(sweep.param, value.clone(), Origin::Given);
                }
            }
            point /= sweep.count();
        }
        if let Some(sweep) = self.sweeps.iter().find(|sweep| sweep.config_key.is_some()) {
            let setting = |(sweep, value): (&Sweep, &Value)| Some(format!("{}={value}", sweep.config_key?));
            let swept = self.sweeps.iter().zip(&self.values).filter_map(setting);
            let settings = self.fixed_settings.iter().cloned().chain(swept).collect();
            self.request.replace(sweep.param, Value::Texts(settings), Origin::Given);
        }
        Ok(())
    }

    /// Whether threads can each read the files for themselves, which they cannot if one is a pipe.
    fn can_be_shared(&self, context: &Context) -> bool {
        let mut paths = self.request.settings().filter_map(|(_, value, _)| value.as_path());
        let sweeps_files = self.sweeps.iter().any(|sweep| sweep.param.kind == ValueKind::Path);
        let reads_data = self.request.get(&INPUT).is_some() || context.running != Running::Never;
        self.request.op.searches_for_plans()
            && !sweeps_files
            && !reads_data
            && paths.all(|path| path != Path::new(STDIN) && (path.is_file() || path.is_dir()))
    }

    fn evaluate(&mut self, point: u64, context: &Context) -> Result<Record> {
        self.go_to(point)?;
        ops::evaluate(&self.request, context).map_err(|error| self.at_this_point(error))
    }

    /// Shows `each` every point's record in order, for as long as it wants more.
    pub fn each_point(
        &mut self,
        points: u64,
        context: &Context,
        mut each: impl FnMut(&Self, Record) -> Result<bool>,
    ) -> Result<()> {
        let threads = if self.can_be_shared(context) { context.engine.threads().min(points as usize) } else { 1 };
        let start = self.clone();
        let Context { explain, costs_only, ref engine, .. } = *context;
        // Where the points keep every core busy, handing a point's plans to a pool only makes its thread wait.
        let fills_every_core = points >= POINTS_TO_FILL_A_CORE * engine.threads() as u64;
        let engine = if fills_every_core { Arc::new(Engine::new(engine.level, Some(1))) } else { Arc::clone(engine) };
        let new_worker = || {
            let mut walk = start.clone();
            let context = Context { explain, costs_only, engine: Arc::clone(&engine), ..Context::default() };
            move |point| walk.evaluate(point, &context)
        };
        let queue = ahead::Queue::new(points);
        std::thread::scope(|scope| {
            let mut ahead = (threads > 1).then(|| queue.start(scope, threads, &new_worker)).flatten();
            for point in 0..points {
                self.go_to(point)?;
                let record =
                    ahead.as_mut().and_then(Iterator::next).unwrap_or_else(|| self.evaluate(point, context))?;
                if !each(self, record)? {
                    break;
                }
            }
            Ok(())
        })
    }

    pub fn at_this_point(&self, error: Error) -> Error {
        error.at(format_args!("--sweep at {}", self.label()))
    }

    /// Another task or vertex has other parameters, and a switch such as `--sparse` may bring more metrics.
    pub fn records_with_every_column(&mut self, context: &Context) -> Result<Vec<Record>> {
        let is_positional = |param: &Param| self.request.op.positional.is_some_and(|other| other.key == param.key);
        let mut points = vec![0];
        for (axis, Sweep { param, .. }) in self.sweeps.iter().enumerate() {
            if is_positional(param) || param.kind == ValueKind::Switch {
                let stride: u64 = self.sweeps[axis + 1..].iter().map(Sweep::count).product();
                points.extend((1..self.sweeps[axis].count()).map(|index| index * stride));
            }
        }
        points.into_iter().map(|point| self.evaluate(point, context)).collect()
    }
}
