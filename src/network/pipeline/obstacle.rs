//! What keeps an arrangement of chips from running as it is costed. An obstacle changes no figure.

use std::fmt;

use crate::ipu::Target;
use crate::network::execution::Execution;
use crate::network::lowered::Network;
use crate::words::grouped;

const LONGEST_PIPELINE_IN_POPTORCH: u64 = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    TooManyLinkedChips { linked: u64, most: u64 },
    LongPipeline,
    UnevenReplicas,
    WeightOnTwoChips,
}

impl Obstacle {
    /// The first obstacle that does not depend on the split.
    pub fn of_chips(execution: &Execution, target: &Target) -> Option<Self> {
        let linked = if execution.task.is_training { execution.chips_used() } else { execution.chips_of_a_copy() };
        match target.most_linked_chips {
            Some(most) if linked > most => Some(Self::TooManyLinkedChips { linked, most }),
            _ if execution.pipeline > LONGEST_PIPELINE_IN_POPTORCH => Some(Self::LongPipeline),
            _ => (!execution.replicas.is_power_of_two()).then_some(Self::UnevenReplicas),
        }
    }

    pub fn of(execution: &Execution, target: &Target, network: &Network, layers: &[u64]) -> Option<Self> {
        let of_split =
            || (network.is_training && network.has_a_weight_on_two_chips(layers)).then_some(Self::WeightOnTwoChips);
        Self::of_chips(execution, target).or_else(of_split)
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TooManyLinkedChips { linked, most } => {
                write!(f, "{} chips must be linked, and these cards can link only {most}", grouped(linked))
            }
            Self::LongPipeline => {
                write!(f, "PopTorch has no pipeline of more than {LONGEST_PIPELINE_IN_POPTORCH} chips")
            }
            Self::UnevenReplicas => f.write_str("PopART needs the replicas to be a power of two"),
            Self::WeightOnTwoChips => {
                f.write_str("a weight is on two chips, and PopART refuses to copy it in training")
            }
        }
    }
}

impl Network {
    pub fn has_a_weight_on_two_chips(&self, layers: &[u64]) -> bool {
        let mut holders = vec![None; self.weights.len()];
        self.placement(layers).any(|(place, chip)| {
            let mut shared = self.at(place).footprint.shared_weights.iter();
            shared.any(|id| self.weights[id.0].parameters() > 0 && *holders[id.0].get_or_insert(chip) != chip)
        })
    }

    /// Whether any split could put a weight on two chips.
    pub fn shares_weights_between_blocks(&self) -> bool {
        let one_layer_each: Vec<u64> = [0].into_iter().chain(vec![1; self.layer_count()]).chain([0]).collect();
        self.has_a_weight_on_two_chips(&one_layer_each)
    }
}
