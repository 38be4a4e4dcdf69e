//! The lines of PopTorch that set up a run. They have never been run, as that needs Graphcore's SDK.

use super::Run;
use super::trust::needs_popxl;
use crate::ipu::ElementType::Half;
use crate::network::execution::{
    ALL_TOKENS, GeluForm, Head, HostLink, Optimizer, Residence, USUAL_PROPORTION, WeightType,
};
use crate::network::lowered::Place;
use crate::words::{all_of, real};

/// More chips than this are started by PopRun.
const MOST_CHIPS_OF_ONE_PROCESS: u64 = 64;

/// How a run is written in PopTorch.
#[derive(Debug, Clone)]
pub enum Script {
    Lines {
        lines: Vec<String>,
        /// The settings that are no option of PopTorch's.
        left_to_the_model: Vec<&'static str>,
    },
    /// A sentence says why there are no lines, unless a note does.
    Missing(Option<&'static str>),
}

fn python_bool(is_true: bool) -> &'static str {
    if is_true { "True" } else { "False" }
}

impl Script {
    pub fn lines(&self) -> Option<Vec<String>> {
        if let Self::Lines { lines, .. } = self { Some(lines.clone()) } else { None }
    }

    /// It explains the names that the user must supply.
    pub fn heading(lines: &[String], is_a_graph: bool) -> String {
        let layers =
            if is_a_graph { "layers[i] the module in which layer i starts" } else { "layers the list of its layers" };
        let names = [
            ("model.", "model the module"),
            ("lr=", "lr the learning rate"),
            ("front", "front its embedding"),
            ("layers", layers),
            ("tail", "tail the first module after them"),
        ];
        let used = names.iter().filter(|(name, _)| lines.iter().any(|line| line.contains(name)));
        match all_of(used.map(|(_, meaning)| meaning)) {
            meanings if meanings.is_empty() => "In PopTorch:".into(),
            meanings => format!("In PopTorch, with {meanings}:"),
        }
    }
}

impl Run<'_> {
    pub fn script(&self) -> Script {
        let task = &self.execution.task;
        if self.obstacle.is_some() {
            return Script::Missing(None);
        } else if needs_popxl(&self.execution) {
            return Script::Missing(Some("Split layers and streaming weights need PopXL, as PopTorch has neither."));
        } else if task.generate.is_some() {
            return Script::Missing(Some(
                "The loop and its cache must be written by hand, as in Optimum Graphcore or PopTransformer.",
            ));
        } else if task.is_training && !self.execution.has_optimizer() {
            return Script::Missing(Some("This is one bare pass; a real step needs an --optimizer."));
        }
        let mut lines = self.option_lines();
        lines.extend(self.block_lines());
        lines.extend(self.optimizer_line());
        Script::Lines { lines, left_to_the_model: self.settings_left_to_the_model() }
    }

    fn option_lines(&self) -> Vec<String> {
        let execution = &self.execution;
        let task = &execution.task;
        let chips = execution.chips_used();
        let is_one_process = chips <= MOST_CHIPS_OF_ONE_PROCESS;
        let is_a_pipeline = execution.pipeline > 1;
        let is_sharded = execution.shards() > 1;
        let mut lines = Vec::new();
        let mut line = |applies: bool, text: &str| {
            if applies {
                lines.push(text.to_owned());
            }
        };
        line(is_one_process, "opts = poptorch.Options()");
        line(
            !is_one_process,
            &format!("opts = popdist.poptorch.Options(ipus_per_replica={})", execution.pipeline.next_power_of_two()),
        );
        line(task.element == Half, "model = model.half()");
        line(task.element == Half && execution.partials == Half, "opts.Precision.setPartialsType(torch.half)");
        let proportion = execution.memory_proportion;
        let decimal = if proportion.fract() == 0.0 { format!("{proportion:.1}") } else { real(proportion) };
        line(
            proportion != USUAL_PROPORTION,
            &format!(
                "opts.setAvailableMemoryProportion({{f\"IPU{{i}}\": {decimal} for i in range({})}})",
                execution.pipeline
            ),
        );
        line(is_one_process && execution.replicas > 1, &format!("opts.replicationFactor({})", execution.replicas));
        line(is_one_process && !chips.is_power_of_two(), "opts.autoRoundNumIPUs(True)");
        let repeating = if task.is_training { "Training.gradientAccumulation" } else { "deviceIterations" };
        line(execution.micro_batches > 1, &format!("opts.{repeating}({})", execution.micro_batches));
        line(execution.host.link == HostLink::None, "opts.enableSyntheticData(True)");
        let location = format!(
            "opts.TensorLocations.setOptimizerLocation(poptorch.TensorLocationSettings().useOnChipStorage({}).useReplicatedTensorSharding({}))",
            python_bool(execution.state == Residence::Chip),
            python_bool(is_sharded)
        );
        line(execution.streams_state() || (execution.state_bytes > 0 && is_sharded), &location);
        let copies_weights =
            !task.is_training && self.workload.network().has_a_weight_on_two_chips(&self.outcome.layers());
        line(copies_weights, "opts._Popart.set(\"constantWeights\", True)");
        line(is_a_pipeline && task.is_training && !execution.recompute, "opts._Popart.set(\"autoRecomputation\", 0)");
        line(!is_a_pipeline && execution.recompute, "opts._Popart.set(\"explicitRecomputation\", True)");
        line(!is_a_pipeline && execution.recompute, "opts._Popart.set(\"autoRecomputation\", 4)");
        line(is_a_pipeline, "opts.setExecutionStrategy(poptorch.PipelinedExecution(poptorch.AutoStage.AutoIncrement))");
        lines
    }

    fn block_lines(&self) -> Vec<String> {
        let network = self.workload.network();
        let layers = self.outcome.layers();
        let mut lines = Vec::new();
        let mut last_chip = None;
        for (place, chip) in network.placement(&layers) {
            if layers.len() > 1 && !network.at(place).operations.is_empty() && last_chip.replace(chip) != Some(chip) {
                let block = match place {
                    Place::Front => "front".into(),
                    Place::Layer(layer) => format!("layers[{layer}]"),
                    Place::Tail => "tail".into(),
                };
                lines.push(format!("poptorch.BeginBlock({block}, ipu_id={chip})"));
            }
        }
        if self.execution.recompute {
            let blocks = if self.workload.model.description.inputs.is_some() { "layers" } else { "[front, *layers]" };
            lines.push(format!(
                "for block in {blocks}: block.register_forward_hook(lambda module, inputs, output: poptorch.recomputationCheckpoint(output))"
            ));
        }
        lines
    }

    /// The arguments that make parts of the optimizer's state half. It is `None` if no arguments give these state bytes.
    fn state_arguments(&self) -> Option<&'static str> {
        Some(match (self.execution.optimizer, self.execution.state_bytes) {
            (optimizer, bytes) if bytes == optimizer.state_bytes() => "",
            (Optimizer::Momentum, 2) => ", velocity_accum_type=torch.half",
            (Optimizer::Adam | Optimizer::Lamb, 6) => ", first_order_momentum_accum_type=torch.half",
            (Optimizer::Adam | Optimizer::Lamb, 4) => {
                ", first_order_momentum_accum_type=torch.half, second_order_momentum_accum_type=torch.half"
            }
            _ => return None,
        })
    }

    fn optimizer_line(&self) -> Option<String> {
        let (class, momentum) = match self.execution.optimizer {
            Optimizer::None => return None,
            Optimizer::Sgd => ("SGD", ""),
            Optimizer::Momentum => ("SGD", ", momentum=0.9"),
            Optimizer::Adam => ("Adam", ""),
            Optimizer::Lamb => ("LAMB", ""),
        };
        let sums = if self.execution.gradient_element() == Half { ", accum_type=torch.half" } else { "" };
        let state = self.state_arguments().unwrap_or_default();
        Some(format!("optimizer = poptorch.optim.{class}(model.parameters(), lr=lr{momentum}{sums}{state})"))
    }

    fn settings_left_to_the_model(&self) -> Vec<&'static str> {
        let execution = &self.execution;
        let task = &execution.task;
        let description = &self.workload.model.description;
        let settings = [
            (task.head == Head::MaskedLm && task.masked_millionths < ALL_TOKENS, "--masked-share"),
            (execution.host.link == HostLink::Overlap, "--host overlap"),
            (
                description.streams.float_input_elems > 0 && execution.input_bytes() != task.element.bytes(),
                "--input-bytes",
            ),
            (description.asks_for_exact_gelu && task.gelu == GeluForm::Exact, "--gelu exact"),
            (self.state_arguments().is_none(), "--state-bytes"),
            (task.slices > 1, "--slices"),
            (task.lora.is_some(), "--lora"),
            (task.weight_type != WeightType::Same, "--weight-type"),
        ];
        settings.into_iter().filter_map(|(applies, flag)| applies.then_some(flag)).collect()
    }
}
