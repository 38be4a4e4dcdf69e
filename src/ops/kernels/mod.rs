//! How a command runs its reference kernel: where the operands come from, and where the results go.

mod compared_file;
pub mod delivery;
pub mod first_tensor;
pub mod on_request;
pub mod operand_file;
pub mod samples;
