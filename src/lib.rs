//! The roofline model for TPUs and GPUs.
//!
//! ```
//! let report = roofline_playground::analyze("chips=v5e,v6e&ops=matmul(m=448,k=8192,n=8192)")?;
//! let matmul = &report.ops[0];
//! assert_eq!(matmul.on[0].bound, Some("compute"));
//! assert_eq!(matmul.on[1].bound, Some("memory"));
//! # Ok::<(), roofline_playground::Problems>(())
//! ```
//!
//! The items at this level are the stable interface. The modules are public for the project's own
//! tests, and may change.

pub mod export;
pub mod paint;
pub mod view;
#[cfg(target_arch = "wasm32")]
mod web;

pub use roofline_core::{analysis, api, hardware, keyword, scenario, step, units, workload};
pub use {roofline_import as import, roofline_teach as teach};

pub use api::{Report, catalog};
pub use export::Picture;
pub use scenario::{Problem, Problems};

/// False in the light wasm module. Code behind it is still compiled and checked, and then dropped as dead.
const IS_FULL: bool = cfg!(feature = "full");

/// Every op of a scenario on every one of its chips. A whole playground link is a scenario too.
pub fn analyze(scenario: &str) -> Result<Report, Problems> {
    Ok(Report::new(&scenario::Scenario::parse(scenario)?))
}

/// A scenario's picture as an SVG document, with a title and a description.
///
/// ```
/// use roofline_playground::{Picture, render_svg};
///
/// let svg = render_svg("chips=h100", &Picture { width: Some(600.0), ..Picture::default() })?;
/// assert!(svg.contains("<title>Roofline: H100</title>"));
/// # Ok::<(), roofline_playground::Problems>(())
/// ```
pub fn render_svg(scenario: &str, picture: &Picture) -> Result<String, Problems> {
    export::svg(&view::State::new(scenario::Scenario::parse(scenario)?), picture)
}
