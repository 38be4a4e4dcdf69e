//! `asm`: assembles a user's own kernel, and runs it on a model of one tile.
//!
//! ```text
//! text -> preprocessor -> assembler -> link -> Program -\
//!                                     state -> Layout ---> tile -> Run -> command
//! ```
//!
//! Only `command` knows of requests and records.

mod assembler;
mod command;
mod expression;
mod fault;
mod formula;
pub mod instructions;
mod link;
mod memory_map;
mod preprocessor;
mod source;
mod state;
mod tile;

pub use command::OP;
