//! Every native test, in one binary: linking is most of what a test binary costs.

mod architecture;
mod chart;
mod common;
mod compatibility;
mod docs;
mod export;
mod generations;
mod history;
mod import;
mod interaction;
mod links;
mod machines;
mod measure;
mod measured_timings;
mod memory;
mod model;
mod network;
mod properties;
mod scenario;
mod teach;
mod walk;
mod worked_answers;
