//! Tests that run the `ipucost` binary as its users do. They are one crate, so that they link once.

mod accuracy;
mod archives;
mod bad_requests;
mod baselines;
mod batch;
mod binary_files;
mod catalogue;
mod check;
mod check_reports;
mod columns;
mod comparing;
mod convolutions;
mod corrections;
#[cfg(unix)]
mod docs;
mod dumps;
mod edge_cases;
mod elementwise;
mod generated;
mod graph_builder;
mod graph_files;
mod graphs;
mod histograms;
mod layers;
mod loss_scales;
mod matrix_market;
mod models;
mod outputs;
mod pipelines;
mod planners;
mod plots;
mod printing;
#[cfg(target_os = "linux")]
mod process;
mod qr;
mod random;
mod reductions;
mod requests;
mod searches;
mod silicon;
mod support;
mod sweeps;
mod text_files;
mod totals;
mod vectors;
