//! What the host adds to a step: its streams, its own work and its loader.

use super::priced::Workload;
use crate::ipu::Link;
use crate::network::execution::{Execution, HostLink};

const NANOSECONDS_IN_A_SECOND: u128 = 1_000_000_000;

impl Workload {
    /// The bytes that the host sends for one micro-batch.
    pub fn input_bytes(&self, execution: &Execution) -> u64 {
        let streams = self.model.description.streams;
        match execution.host.link {
            HostLink::None => 0,
            _ => streams
                .float_input_elems
                .saturating_mul(execution.input_bytes())
                .saturating_add(streams.other_input_bytes),
        }
    }

    /// Every replica has a stream of its own, and they do not slow each other.
    pub fn stream_cycles(&self, execution: &Execution) -> u128 {
        let copy = |bytes: u128| Link::TO_THE_HOST.transfer(self.clock(), bytes);
        let output_bytes =
            u128::from(self.model.description.streams.output_elems) * u128::from(execution.task.element.bytes());
        match execution.host.link {
            HostLink::None => 0,
            _ if execution.task.is_training => copy(self.input_bytes(execution).into()),
            _ => copy(self.input_bytes(execution).into()) + copy(output_bytes),
        }
    }

    pub fn hosts_own_cycles(&self, execution: &Execution) -> u128 {
        let nanoseconds = (execution.host.seconds * NANOSECONDS_IN_A_SECOND as f64).round() as u128;
        (nanoseconds * u128::from(self.clock())).div_ceil(NANOSECONDS_IN_A_SECOND)
    }

    /// The chips wait for the host's own work, while its loader works beside them.
    pub fn with_the_hosts_work(&self, chips_cycles: u128, execution: &Execution) -> u128 {
        let loading =
            execution.host.loader_rate.map(|rate| (self.clock() as f64 * execution.samples() as f64 / rate).ceil());
        (chips_cycles + self.hosts_own_cycles(execution)).max(loading.unwrap_or(0.0) as u128)
    }
}
