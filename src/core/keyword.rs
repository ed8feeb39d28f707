//! Enums whose variants each have a fixed name in scenarios and results.

use strum::{VariantArray, VariantNames};

/// One name for what strum's three derives give. Every enum that has them is one.
pub trait Keyword: VariantArray + VariantNames + Into<&'static str> + Copy + PartialEq {
    const ALL: &'static [Self] = <Self as VariantArray>::VARIANTS;
    const NAMES: &'static [&'static str] = <Self as VariantNames>::VARIANTS;

    fn index(self) -> usize {
        Self::ALL.iter().position(|&each| each == self).unwrap_or_default()
    }

    fn name(self) -> &'static str {
        self.into()
    }

    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|each| each.name().eq_ignore_ascii_case(name))
    }
}

impl<K: VariantArray + VariantNames + Into<&'static str> + Copy + PartialEq> Keyword for K {}
