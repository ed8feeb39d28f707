//! One figure of one chip, with where it comes from.

use super::Spec;
use crate::units::format;
use strum::{IntoStaticStr, VariantArray, VariantNames};
use ts_rs::TS;

/// How far a figure can be trusted.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames, TS,
)]
#[strum(serialize_all = "kebab-case")]
#[ts(rename_all = "kebab-case")]
pub enum Status {
    Vendor,
    ThirdParty,
    Derived,
    Assumed,
    /// Only in JAX's table, not in a specification.
    Provisional,
    /// Given in the scenario, and so never in the catalogue.
    #[ts(skip)]
    Yours,
}

#[derive(Debug, PartialEq)]
pub struct Source {
    pub title: &'static str,
    /// Empty where there is no address to give.
    pub url: &'static str,
}

#[derive(Debug, PartialEq)]
pub struct Origin {
    pub status: Status,
    pub source: &'static Source,
    /// How it was derived, or what limits it. May be empty.
    pub note: &'static str,
}

impl Origin {
    pub const YOURS: Self =
        Self { status: Status::Yours, source: &Source { title: "This scenario", url: "" }, note: "" };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub spec: Spec,
    /// In base units.
    pub value: f64,
    pub origin: &'static Origin,
}

impl Figure {
    pub fn text(&self) -> String {
        if self.spec == Spec::Year {
            format!("{}", self.value)
        } else {
            format::figure(self.value, self.spec.quantity())
        }
    }
}
