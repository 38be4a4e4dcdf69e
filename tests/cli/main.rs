//! Tests that run the `ipucost` binary as its users do. They are one crate, so that they link once.

mod accuracy;
mod answers;
mod archives;
mod bad_requests;
mod batch;
mod binary_files;
mod catalogue;
mod check;
mod columns;
#[cfg(unix)]
mod docs;
mod edge_cases;
mod elementwise;
mod gate_faults;
mod generated;
mod matrix_market;
mod models;
mod outputs;
mod planners;
mod plots;
mod printing;
#[cfg(target_os = "linux")]
mod process;
mod qr;
mod questions;
mod reductions;
mod requests;
mod silicon;
mod support;
mod sweeps;
mod text_files;
mod vectors;
