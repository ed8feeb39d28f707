//! The op form, which follows from the op's definition, and the lists of ops.

use super::field::{Field, option, options};
use crate::hardware::{Dtype, Tier, Wire};
use crate::keyword::Keyword;
use crate::scenario::{OpKey, View};
use crate::units::{Quantity, format};
use crate::view::data::record;
use crate::view::state::{Dialog, Form};
use crate::view::{Action, Data, State, describe};
use crate::workload::{Attention, AxisChoice, Matmul, Message, OPS, Op, Param, ParamKind};

fn param_label(param: &Param) -> String {
    if param.word == param.key { param.key.into() } else { format!("{} ({})", param.key, param.word) }
}

/// The first leaves the key out. Wires go by the chip's names for them, and an axis that would be refused is not offered.
fn choices(state: &State, param: &Param, words: &[&str], default: &str) -> Vec<Data> {
    let chip = &state.analysis.chips[state.scenario.focus];
    let choice = |value: &str, word: &str| {
        option(
            value,
            Wire::named(word).filter(|_| param.is(Message::over())).map_or(word, |wire| chip.wire_name(wire)),
        )
    };
    let is_offered = |word: &&&str| {
        **word != default
            && (!AxisChoice::named(word).is_some_and(AxisChoice::needs_z) || state.scenario.allows_z())
    };
    let mut choices = vec![choice("", default)];
    choices.extend(words.iter().filter(is_offered).map(|word| choice(word, word)));
    choices
}

pub fn op_field(state: &State, op: &Op, key: OpKey) -> Data {
    let def = op.def;
    let mut field =
        Field { key: key.name(def), value: key.text(op, true).unwrap_or_default(), ..Field::default() };
    let scenario_dtype = state.scenario.dtype;
    field.label = match key {
        OpKey::Param(at) => {
            let param = &def.params[at];
            field.placeholder = param.placeholder();
            field.is_whole_number = param.kind == ParamKind::Number(Quantity::Count);
            field.is_varied = at == op.varied();
            if let words @ [_, ..] = param.kind.words() {
                let is_implied = param.is(Attention::causal()) && op.get(Attention::window()).is_some();
                let default = words[usize::from(is_implied)];
                field.options = choices(state, param, words, default);
                if field.value == default {
                    field.value.clear();
                }
            }
            param_label(param)
        }
        OpKey::Dtype => {
            field.options = options(&format!("as chart ({})", scenario_dtype.name()), Dtype::NAMES);
            "arithmetic in".into()
        }
        OpKey::OperandDtype(at) => {
            field.options =
                options(&format!("as op ({})", op.dtype.unwrap_or(scenario_dtype).name()), Dtype::NAMES);
            format!("{} stored as", def.operands[at])
        }
        OpKey::OperandHome(at) => {
            let chip = &state.analysis.chips[state.shown_chips().start];
            let value = |tier: Tier| if tier == Tier::Hbm { "" } else { tier.name() };
            field.options =
                Tier::ALL.iter().map(|&tier| option(value(tier), chip.tier_name(tier))).collect::<Vec<_>>();
            field.options.push(option("auto", "best that fits"));
            if field.value == "hbm" {
                field.value.clear();
            }
            format!("{} lives in", def.operands[at])
        }
        OpKey::Vary => {
            field.options = def
                .params
                .iter()
                .filter(|param| param.varies)
                .map(|param| option(param.key, &param_label(param)))
                .collect::<Vec<_>>();
            field.value = op.varied_param().key.into();
            "Dragging changes".into()
        }
        OpKey::Seconds => {
            field.placeholder = "e.g. 362.5 us".into();
            field.warning = op.measured.zip(state.op()).and_then(|(measured, op)| {
                let unit = op.on[state.shown_chips().start].likely_unit(measured)?;
                Some(format!("That is {}", format::read_as(measured.0, Quantity::Seconds, unit)))
            });
            "measured time".into()
        }
        OpKey::Name => {
            field.placeholder = def.id.into();
            "name".into()
        }
    };
    field.in_form(state, Form::Op(state.selected), Action::OpField)
}

pub fn op_form(state: &State, is_dragging: bool) -> Data {
    let Some(op) = state.op().map(|op| &op.op) else { return Data::Nothing };
    let def = op.def;
    let (mut basic, mut vary, mut more) = (Vec::new(), Vec::new(), Vec::new());
    let mut given = 0;
    let is_memory = state.scenario.view == View::Memory;
    for key in OpKey::all(def) {
        let group = match key {
            OpKey::Param(at) if def.params[at].is_basic => &mut basic,
            // A matmul is either tiled or sharded, and a collective has no arithmetic.
            OpKey::Param(at) if def.params[at].is(Matmul::axes()) || def.params[at].is(Matmul::over()) => {
                match op.shard() {
                    Some(_) => &mut basic,
                    None => continue,
                }
            }
            OpKey::Param(at) if op.shard().is_some() && !def.params[at].is(Matmul::shard()) => continue,
            OpKey::Dtype if def.is_collective() => continue,
            OpKey::Vary if def.params.iter().filter(|param| param.varies).count() > 1 => &mut vary,
            // These would change nothing: sizes given in bytes have no precision, and a point has no FLOPs.
            OpKey::Vary => continue,
            // The Memory view has better controls for these.
            OpKey::OperandHome(_) if is_memory => continue,
            OpKey::Param(at)
                if is_memory && (def.takes(Matmul::pad()) || def.params[at].is(Attention::fused())) =>
            {
                continue;
            }
            OpKey::OperandDtype(_) if def.is_given_in_bytes() => continue,
            OpKey::Seconds if def.is_point() => continue,
            OpKey::Seconds if state.scenario.view == View::Measure => &mut basic,
            _ => {
                given += usize::from(key.text(op, true).is_some());
                &mut more
            }
        };
        group.push(key);
    }
    let fields = |keys: Vec<OpKey>| keys.into_iter().map(|key| op_field(state, op, key)).collect::<Vec<_>>();
    if is_dragging && op.varied_param().is_basic {
        return record! { basic: fields(basic) };
    }
    record! {
        kind: def.id,
        kinds: OPS.iter().map(|def| option(def.id, def.title)).collect::<Vec<_>>(),
        summary: def.summary,
        basic: fields(basic), vary: fields(vary), more: fields(more),
        given: (given > 0).then(|| format!("{given} set")),
    }
}

/// Empty for a single op, which needs no list.
pub fn tabs(state: &State) -> Vec<Data> {
    let ops = &state.scenario.ops;
    let tab = |(at, op): (usize, &Op)| record! { at: at, name: describe::op_name(op), isSelected: at == state.selected };
    ops.iter().enumerate().filter(|_| ops.len() > 1).map(tab).collect::<Vec<_>>()
}

pub fn picker(state: &State) -> Option<Data> {
    let kinds = || {
        OPS.iter()
            .map(|def| record! { id: def.id, title: def.title, summary: def.summary })
            .collect::<Vec<_>>()
    };
    (state.dialog == Some(Dialog::OpPicker)).then(|| record! { kinds: kinds() })
}
