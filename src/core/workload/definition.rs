//! What it takes to define an op. Parsing, printing, forms and the reference all follow from it.

use super::Exchange;
use crate::hardware::Unit;
use crate::units::{Bytes, Flops, Quantity};

pub const MAX_PARAMS: usize = 10;
pub const MAX_OPERANDS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParamKind {
    Number(Quantity),
    /// One of these words, stored as its position. The first is the default.
    Choice(&'static [&'static str]),
}

#[derive(Debug)]
pub struct Param {
    pub key: &'static str,
    /// What a sentence calls it, where that differs from the key: `batch` for a matmul's `m`.
    pub word: &'static str,
    pub kind: ParamKind,
    /// What leaving it out means. Empty when it must be given.
    pub default: &'static str,
    /// Whether dragging may change it.
    pub varies: bool,
    /// Whether it belongs in the first row of the form.
    pub is_basic: bool,
}

impl Param {
    pub const fn amount(key: &'static str, quantity: Quantity) -> Self {
        Self { key, word: key, kind: ParamKind::Number(quantity), default: "", varies: true, is_basic: true }
    }

    pub const fn dimension(key: &'static str) -> Self {
        Self::amount(key, Quantity::Count)
    }

    pub const fn choice(key: &'static str, words: &'static [&'static str]) -> Self {
        Self { kind: ParamKind::Choice(words), ..Self::dimension(key).or(words[0]).setting() }
    }

    pub const fn called(self, word: &'static str) -> Self {
        Self { word, ..self }
    }

    pub const fn or(self, default: &'static str) -> Self {
        Self { default, ..self }
    }

    /// Not part of the shape: never dragged, and kept behind a disclosure.
    pub const fn setting(self) -> Self {
        Self { varies: false, is_basic: false, ..self }
    }

    pub fn quantity(&self) -> Quantity {
        match self.kind {
            ParamKind::Number(quantity) => quantity,
            ParamKind::Choice(_) => Quantity::Count,
        }
    }
}

/// An op's numbers, as its formulas see them.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// By position in [`OpDef::params`].
    pub values: [Option<f64>; MAX_PARAMS],
    /// Bytes an element of each operand.
    pub sizes: [f64; MAX_OPERANDS],
    /// Bytes an element at the op's own precision.
    pub size: f64,
    /// The matrix unit's edge, where the chip has a known one.
    pub edge: Option<f64>,
    /// A parameter along which ⌈a ÷ b⌉ gives way to a smooth bound that flatters the intensity.
    /// Searches use it to skip over shapes that cannot be compute-bound.
    pub smoothed: Option<usize>,
    /// For an op that chips do together: how many take part, and how much of one is being costed.
    pub members: f64,
    pub share: f64,
}

impl Shape {
    /// The first `N` values. Those left out count as 1.
    pub fn dimensions<const N: usize>(&self) -> [f64; N] {
        std::array::from_fn(|at| self.values[at].unwrap_or(1.0))
    }

    /// Whether a choice is on its second word.
    pub fn is_switched(&self, at: usize) -> bool {
        self.values[at] == Some(1.0)
    }

    /// ⌈parameter ÷ step⌉ where more is traffic: the smooth form is never above it.
    pub fn passes(&self, at: usize, step: f64) -> f64 {
        let ratio = self.values[at].unwrap_or(1.0) / step;
        if self.smoothed == Some(at) { ratio.max(1.0) } else { ratio.ceil() }
    }

    /// ⌈parameter ÷ step⌉ where more is arithmetic: the smooth form is never below it.
    pub fn blocks(&self, at: usize, step: f64) -> f64 {
        let length = self.values[at].unwrap_or(1.0);
        if self.smoothed == Some(at) { (length + step - 1.0) / step } else { (length / step).ceil() }
    }
}

/// One operand's bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traffic {
    pub read: Bytes,
    pub written: Bytes,
    /// What it occupies where it lives.
    pub held: Bytes,
}

impl Traffic {
    pub fn input(bytes: f64) -> Self {
        Self { read: Bytes(bytes), written: Bytes(0.0), held: Bytes(bytes) }
    }

    pub fn output(bytes: f64) -> Self {
        Self { read: Bytes(0.0), written: Bytes(bytes), held: Bytes(bytes) }
    }

    pub fn read_times(self, times: f64) -> Self {
        Self { read: Bytes(self.read.0 * times), ..self }
    }

    pub fn out_of(self, held: f64) -> Self {
        Self { held: Bytes(held), ..self }
    }

    pub fn moved(&self) -> Bytes {
        self.read + self.written
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    pub unit: Unit,
    /// The useful ones.
    pub flops: Flops,
    /// Those that take time, padding included.
    pub executed: Flops,
    /// By position in [`OpDef::operands`].
    pub operands: [Traffic; MAX_OPERANDS],
    /// Intermediates that go out to HBM and come back.
    pub scratch: Traffic,
    /// What fusion hands from op to op. It passes through SRAM a piece at a time, and occupies nothing.
    pub on_chip: Traffic,
    /// SRAM that one core needs for its tiles.
    pub buffers: Bytes,
    /// What goes to other chips.
    pub exchange: Option<Exchange>,
}

impl Cost {
    pub fn new(unit: Unit, flops: f64, operands: &[Traffic]) -> Self {
        Self {
            unit,
            flops: Flops(flops),
            executed: Flops(flops),
            operands: std::array::from_fn(|at| operands.get(at).copied().unwrap_or_default()),
            scratch: Traffic::default(),
            on_chip: Traffic::default(),
            buffers: Bytes(0.0),
            exchange: None,
        }
    }
}

#[derive(Debug)]
pub struct OpDef {
    pub id: &'static str,
    pub title: &'static str,
    /// As in "this matmul".
    pub noun: &'static str,
    pub summary: &'static str,
    /// The arguments that a new op starts with.
    pub example: &'static str,
    pub params: &'static [Param],
    pub operands: &'static [&'static str],
    pub cost: fn(&Shape) -> Cost,
    /// The numbers whose product is the FLOP count, to show the arithmetic. Empty where it is no product.
    pub factors: fn(&Shape) -> Vec<f64>,
    /// The FLOP count in words. Empty for an op that does no arithmetic.
    pub formula: &'static str,
    /// Pairs of parameters of which the first may not exceed the second.
    pub at_most: fn(&Shape) -> &'static [(usize, usize)],
    /// The lengths at whose multiples the cost jumps as a parameter grows.
    pub steps: fn(&Shape, usize) -> [Option<f64>; 3],
    /// The parameter that dragging changes unless `vary` names another.
    pub default_vary: fn(&Shape) -> usize,
    /// What is wrong with values that are each valid alone.
    pub fault: fn(&Shape) -> Option<&'static str>,
}

impl OpDef {
    /// What a definition has unless it says otherwise.
    pub const PLAIN: Self = Self {
        id: "",
        title: "",
        noun: "",
        summary: "",
        example: "",
        params: &[],
        operands: &["x", "out"],
        cost: |_| Cost::new(Unit::Matrix, 0.0, &[]),
        factors: |_| Vec::new(),
        formula: "",
        at_most: |_| &[],
        steps: |_, _| [None; 3],
        default_vary: |_| 0,
        fault: |_| None,
    };

    pub fn param(&self, key: &str) -> Option<usize> {
        self.params.iter().position(|param| param.key == key)
    }

    pub fn only_moves(&self) -> bool {
        self.formula.is_empty() && !self.is_point()
    }

    pub fn is_collective(&self) -> bool {
        self.operands.is_empty() && !self.is_point()
    }

    /// A bare intensity has no size, and so no time.
    pub fn is_point(&self) -> bool {
        self.params[0].kind == ParamKind::Number(Quantity::Intensity)
    }
}

impl PartialEq for OpDef {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
