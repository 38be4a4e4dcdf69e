//! A graph's totals for each of its modules.

use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::Serialize;

use crate::network::execution::Execution;
use crate::network::pipeline::Workload;

/// Modules that are nested more deeply count only towards those above them.
pub const MOST_DEPTH: u64 = 16;

/// The figures are of one micro-batch, and include those of the module's children.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Module {
    pub name: String,
    pub cycles: u64,
    pub flops: u64,
    pub parameters: u64,
}

impl Module {
    pub fn depth(&self) -> u64 {
        self.name.trim_start_matches('/').split('/').count() as u64
    }
}

/// The outermost module comes first.
fn with_its_ancestors(module: &str) -> impl Iterator<Item = &str> {
    let ancestors = module.match_indices('/').map(|(end, _)| &module[..end]);
    ancestors.chain([module]).filter(|name| !name.is_empty()).take(MOST_DEPTH as usize)
}

/// The modules are in the order in which they first run.
pub fn modules(workload: &Workload, execution: &Execution) -> Vec<Module> {
    let network = workload.network();
    let mut modules: Vec<Module> = Vec::new();
    let mut places = HashMap::new();
    let mut counted_weights = HashSet::new();
    let priced_operations = workload.pass.blocks.iter().flat_map(|block| &block.operations);
    for (operation, priced) in network.operations().zip(priced_operations) {
        let Some(label) = operation.title.label.as_ref().filter(|label| !label.module.is_empty()) else { continue };
        let again = if execution.recompute { &priced.forward[..] } else { &[] };
        let uses = priced.forward.iter().chain(&priced.backward).chain(again);
        let cycles: u64 = uses.map(|priced| priced.cycles().get().unwrap_or(0)).sum();
        let flops = u64::try_from(operation.flops().unwrap_or(0)).unwrap_or(u64::MAX);
        for name in with_its_ancestors(&label.module) {
            let place = *places.entry(name).or_insert(modules.len());
            if place == modules.len() {
                modules.push(Module { name: name.into(), cycles: 0, flops: 0, parameters: 0 });
            }
            let module = &mut modules[place];
            module.cycles += cycles;
            module.flops = module.flops.saturating_add(flops);
            let new_weights = operation.weights.iter().filter(|&&id| counted_weights.insert((place, id)));
            module.parameters += new_weights.map(|id| network.weights[id.0].parameters()).sum::<u64>();
        }
    }
    modules
}
