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

type Prices = RefCell<Vec<(Task, Rc<Workload>)>>;

fn remembered(prices: &Prices, task: &Task, pricing: Pricing) -> Option<Rc<Workload>> {
    let prices = prices.borrow();
    prices
        .iter()
        .find(|(known, workload)| known == task && workload.pricing == pricing)
        .map(|(_, workload)| Rc::clone(workload))
}

pub struct Workloads<'a> {
    pub reader: &'a dyn Reader,
    /// It has the target and the cost model. Each execution has its own types and memory proportion.
    pub machine: Pricer,
    engine: &'a Engine,
    built: RefCell<Vec<(Task, Rc<Model<Network>>)>>,
    priced: Prices,
    unplanned: Prices,
}

impl<'a> Workloads<'a> {
    pub fn new(reader: &'a dyn Reader, machine: Pricer, engine: &'a Engine) -> Self {
        Self {
            reader,
            machine,
            engine,
            built: RefCell::default(),
            priced: RefCell::default(),
            unplanned: RefCell::default(),
        }
    }

    /// Only the networks of the latest batch are kept, so that a search takes no more memory than one of its steps.
    pub fn built(&self, task: &Task) -> Result<Rc<Model<Network>>> {
        let mut built = self.built.borrow_mut();
        if let Some((_, model)) = built.iter().find(|(known, _)| known == task) {
            return Ok(Rc::clone(model));
        }
        built.retain(|(known, _)| known.batch == task.batch);
        for prices in [&self.priced, &self.unplanned] {
            prices.borrow_mut().retain(|(known, _)| known.batch == task.batch);
        }
        let model = Rc::new(reader::build(self.reader, task)?);
        built.push((*task, Rc::clone(&model)));
        Ok(model)
    }

    pub fn priced(&self, execution: &Execution) -> Result<Rc<Workload>> {
        let pricing = Pricing::of(execution, self.machine);
        if let Some(workload) = remembered(&self.priced, &execution.task, pricing) {
            return Ok(workload);
        }
        let model = self.built(&execution.task)?;
        let operations = [&model.pass].into_iter().chain(&model.later_token).flat_map(Network::operations);
        pricing.pricer.plan_ahead(operations.flat_map(Operation::uses).map(|usage| &usage.work), self.engine);
        let workload = Rc::new(Workload::new(model, pricing, &|_| true)?);
        self.priced.borrow_mut().push((execution.task, Rc::clone(&workload)));
        Ok(workload)
    }

    pub fn is_priced(&self, execution: &Execution) -> bool {
        remembered(&self.priced, &execution.task, Pricing::of(execution, self.machine)).is_some()
    }

    /// With no plans, the memory proportion makes no difference.
    pub fn unplanned(&self, execution: &Execution) -> Result<Rc<Workload>> {
        let execution = Execution { memory_proportion: 0.0, ..*execution };
        if let Some(workload) = remembered(&self.unplanned, &execution.task, Pricing::of(&execution, self.machine)) {
            return Ok(workload);
        }
        let workload = Rc::new(self.partly_priced(&execution, &[])?);
        self.unplanned.borrow_mut().push((execution.task, Rc::clone(&workload)));
        Ok(workload)
    }

    /// A product that is not planned takes no time and no memory, so this workload's figures are lower bounds.
    pub fn partly_priced(&self, execution: &Execution, planned: &[Work]) -> Result<Workload> {
        let pricing = Pricing::of(execution, self.machine);
        Ok(Workload::new(self.built(&execution.task)?, pricing, &|work| planned.contains(work))?)
    }
}
