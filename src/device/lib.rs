//! Measuring a machine, and running an op on it: what the workers are told, and what their answers mean.
//!
//! Nothing here reads a clock or starts a thread, so tests can play any machine.

mod gpu;
mod job;
mod levels;
mod machine;
mod repeats;
mod report;
mod survey;
mod team;
mod trial;

pub use gpu::{Adapter, Dispatch, GpuSurvey};
pub use job::{Job, Kernel, RUNNABLE};
pub use machine::{Machine, Plan};
pub use report::{CORE_NAME, CPU_NAME, DeviceReport, GPU_NAME, WIDE_SPREAD};
pub use survey::Survey;
pub use trial::{OpRun, Trial};
