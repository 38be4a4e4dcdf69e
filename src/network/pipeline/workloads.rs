//! Builds and prices a model once for all the executions that share a network and its plans.

use std::cell::RefCell;
use std::rc::Rc;

use super::priced::{Pricing, Workload};
use crate::error::Result;
use crate::family::work::Work;
use crate::family::work::price::Pricer;
use crate::kernel::Engine;
use crate::network::execution::{Execution, Task};
use crate::network::lowered::{Network, Operation};
use crate::network::reader::{self, Model, Reader};

pub struct Workloads<'a> {
    pub reader: &'a dyn Reader,
    /// It has the target and the cost model. Each execution has its own types and memory proportion.
    pub machine: Pricer,
    engine: &'a Engine,
    built: RefCell<Vec<(Task, Rc<Model<Network>>)>>,
    priced: RefCell<Vec<(Task, Rc<Workload>)>>,
}

impl<'a> Workloads<'a> {
    pub fn new(reader: &'a dyn Reader, machine: Pricer, engine: &'a Engine) -> Self {
        Self { reader, machine, engine, built: RefCell::default(), priced: RefCell::default() }
    }

    /// Only the networks of the latest batch are kept, so that a search takes no more memory than one of its steps.
    pub fn built(&self, task: &Task) -> Result<Rc<Model<Network>>> {
        let mut built = self.built.borrow_mut();
        if let Some((_, model)) = built.iter().find(|(known, _)| known == task) {
            return Ok(Rc::clone(model));
        }
        built.retain(|(known, _)| known.batch == task.batch);
        self.priced.borrow_mut().retain(|(known, _)| known.batch == task.batch);
        let model = Rc::new(reader::build(self.reader, task)?);
        built.push((*task, Rc::clone(&model)));
        Ok(model)
    }

    pub fn priced(&self, execution: &Execution) -> Result<Rc<Workload>> {
        let pricing = Pricing::of(execution, self.machine);
        let is_wanted =
            |(task, workload): &&(Task, Rc<Workload>)| *task == execution.task && workload.pricing == pricing;
        if let Some((_, workload)) = self.priced.borrow().iter().find(is_wanted) {
            return Ok(Rc::clone(workload));
        }
        let model = self.built(&execution.task)?;
        let operations = [&model.pass].into_iter().chain(&model.later_token).flat_map(Network::operations);
        pricing.pricer.plan_ahead(operations.flat_map(Operation::uses).map(|usage| &usage.work), self.engine);
        let workload = Rc::new(Workload::new(model, pricing, &|_| true)?);
        self.priced.borrow_mut().push((execution.task, Rc::clone(&workload)));
        Ok(workload)
    }

    /// A product that is not planned takes no time and no memory, so this workload's figures are lower bounds.
    pub fn partly_priced(&self, execution: &Execution, planned: &[Work]) -> Result<Workload> {
        let pricing = Pricing::of(execution, self.machine);
        Ok(Workload::new(self.built(&execution.task)?, pricing, &|work| planned.contains(work))?)
    }
}
