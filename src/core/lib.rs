//! Units, machines, ops, their bounds, and the scenario language. Nothing here knows of a screen.

pub mod analysis;
pub mod api;
pub mod hardware;
pub mod keyword;
pub mod scenario;
pub mod step;
pub mod units;
pub mod workload;
