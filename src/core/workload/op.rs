//! One op of a scenario: a definition and the values given for it.

use super::definition::MAX_PARAMS;
use super::{MAX_OPERANDS, OpDef, Param, ParamKind, Shape, Shard};
use crate::hardware::{Dtype, Tier, Wire};
use crate::keyword::Keyword;
use crate::units::{MAX_AMOUNT, MAX_DIMENSION, MIN_AMOUNT, Quantity, Seconds};

/// Where the scenario puts an operand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Home {
    In(Tier),
    /// The fastest tier that fits, on each chip.
    Auto,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OperandSetting {
    pub dtype: Option<Dtype>,
    pub home: Option<Home>,
}

/// `None` always means "not given", so that printing an op adds nothing to what was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Op {
    pub def: &'static OpDef,
    pub values: [Option<f64>; MAX_PARAMS],
    pub operands: [OperandSetting; MAX_OPERANDS],
    pub name: Option<String>,
    pub dtype: Option<Dtype>,
    pub vary: Option<usize>,
    pub measured: Option<Seconds>,
}

impl Op {
    pub fn blank(def: &'static OpDef) -> Self {
        let operands = Default::default();
        Self {
            def,
            values: [None; MAX_PARAMS],
            operands,
            name: None,
            dtype: None,
            vary: None,
            measured: None,
        }
    }

    /// Whether it is a measured kernel, whose bytes are its traffic and may be far more than it holds.
    pub fn has_run(&self) -> bool {
        self.measured.is_some() && self.def.id == "custom"
    }

    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(self.def.id)
    }

    pub fn get(&self, key: &str) -> Option<f64> {
        self.values[self.def.param(key)?]
    }

    /// The word chosen for a parameter. Empty when the op has no such choice.
    pub fn word(&self, key: &str) -> &'static str {
        match self.def.param(key).map(|at| self.def.params[at].kind) {
            Some(ParamKind::Choice(words)) => words[self.get(key).unwrap_or(0.0) as usize],
            _ => "",
        }
    }

    pub fn shard(&self) -> Option<Shard> {
        Shard::named(self.word("shard")).filter(|&shard| shard != Shard::None)
    }

    /// The network that it runs over. `None` for an op on one chip.
    pub fn wire(&self) -> Option<Wire> {
        (self.def.is_collective() || self.shard().is_some()).then(|| Wire::named(self.word("over")))?
    }

    /// `dtype` is the scenario's.
    pub fn shape(&self, dtype: Dtype, edge: Option<f64>) -> Shape {
        let dtype = self.dtype.unwrap_or(dtype);
        let sizes = self.operands.map(|operand| operand.dtype.unwrap_or(dtype).size());
        Shape {
            values: self.values,
            sizes,
            size: dtype.size(),
            edge,
            smoothed: None,
            members: 1.0,
            share: 1.0,
        }
    }

    /// For the rules of a definition that look at the values alone.
    pub fn bare_shape(&self) -> Shape {
        self.shape(Dtype::Bf16, None)
    }

    /// Each operand's tier, with `auto` counted as HBM.
    pub fn tiers(&self) -> [Tier; MAX_OPERANDS] {
        self.operands.map(|operand| match operand.home {
            Some(Home::In(tier)) => tier,
            Some(Home::Auto) | None => Tier::Hbm,
        })
    }

    pub fn set(&mut self, key: &str, value: Option<f64>) {
        if let Some(at) = self.def.param(key) {
            self.values[at] = value;
        }
    }

    pub fn set_all_auto(&mut self) {
        for operand in &mut self.operands[..self.def.operands.len()] {
            operand.home = Some(Home::Auto);
        }
    }

    pub fn has_auto(&self) -> bool {
        self.operands.iter().any(|operand| operand.home == Some(Home::Auto))
    }

    /// The position of the parameter that dragging changes.
    pub fn varied(&self) -> usize {
        self.vary.unwrap_or_else(|| (self.def.default_vary)(&self.bare_shape()))
    }

    pub fn varied_param(&self) -> &'static Param {
        &self.def.params[self.varied()]
    }

    /// The varied parameter's value, or what its absence amounts to.
    pub fn varied_value(&self) -> f64 {
        let stand_in = self.varied_param().default.strip_prefix("as ").and_then(|key| self.get(key));
        self.values[self.varied()].or(stand_in).unwrap_or(1.0)
    }

    /// The least and the most that the varied parameter can be while the others stay.
    pub fn varied_range(&self) -> (f64, f64) {
        let varied = self.varied();
        let (mut least, mut most) = match self.varied_param().quantity() {
            Quantity::Count => (1.0, MAX_DIMENSION),
            Quantity::Intensity => (MIN_AMOUNT, MAX_AMOUNT),
            _ => (1.0, MAX_AMOUNT),
        };
        for &(smaller, larger) in (self.def.at_most)(&self.with_varied(least).bare_shape()) {
            if varied == smaller {
                most = self.values[larger].unwrap_or(most);
            } else if varied == larger {
                least = self.values[smaller].unwrap_or(least);
            }
        }
        (least, most)
    }

    pub fn with_varied(&self, value: f64) -> Self {
        let (varied, mut op) = (self.varied(), self.clone());
        op.values[varied] = Some(value);
        // Reaching q_len=1 would otherwise hand the drag over to the batch.
        if op.varied() != varied {
            op.vary = Some(varied);
        }
        op
    }

    /// The parameter at fault and what is wrong, when the values do not go together.
    pub fn fault(&self) -> Option<(&'static str, String)> {
        let shape = self.bare_shape();
        for &(smaller, larger) in (self.def.at_most)(&shape) {
            if self.values[larger].is_some() && self.values[smaller] > self.values[larger] {
                let (smaller, larger) = (self.def.params[smaller].key, self.def.params[larger].key);
                return Some((
                    smaller,
                    format!("{smaller} cannot be more than {larger} here. Lower one or raise the other."),
                ));
            }
        }
        let varied = self.varied_param();
        if varied.default == "none" && self.get(varied.key).is_none() {
            return Some(("vary", format!("There is no {0} to drag. Give {0} a value first.", varied.key)));
        }
        (self.def.fault)(&shape).map(|fault| ("", fault.into()))
    }
}
