//! The readings of a model's step.

use super::{Amount, Choice, Kind, Value};
use roofline_core::analysis::{Analysis, Bound, Limiter};
use roofline_core::estimate::estimate;
use roofline_core::hardware::{Chip, Tier};
use roofline_core::step::{Deployment, Step};
use roofline_core::units::{Bytes, Seconds, format};
use strum::{IntoStaticStr, VariantArray, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum StepName {
    Model,
    Parameters,
    StepTokens,
    StepMemory,
    ChipMemory,
    FewestChips,
    Fits,
    StepTime,
    StepWork,
    StepNetwork,
    StepEstimate,
    StepBound,
}

fn network(step: &Step) -> Seconds {
    let wires = step.time.links.iter().filter(|link| matches!(link.0, Limiter::Network(_)));
    Seconds(wires.fold(0.0, |longest, link| link.1.0.max(longest)))
}

fn fits(on: &Deployment, step: &Step) -> Option<Choice> {
    let tier = step.overfull.unwrap_or(Tier::Hbm);
    let [held, room] = [on.held(&step.memory, tier), on.chip.capacity(tier)?].map(format::capacity);
    let reason =
        format!("Each {} needs {held}, and has {room} of {}.", on.chip.noun(), on.chip.tier_name(tier));
    Some(Choice::new(&["it fits", "it does not fit"], usize::from(step.overfull.is_some()), reason))
}

fn bound(step: &Step) -> Option<Choice> {
    let ([own, sending], bounds) = (
        [step.time.own, network(step)].map(format::seconds),
        [Bound::Memory, Bound::Compute, Bound::Network],
    );
    let right = bounds
        .iter()
        .position(|&bound| Some(bound) == step.time.limiter().map(|(limiter, _)| limiter.bound()))?;
    let reason =
        format!("Each chip’s own work takes {own} at best, and its network traffic takes {sending}.");
    Some(Choice { options: bounds.iter().map(|bound| format!("{bound}-bound")).collect(), right, reason })
}

/// `None` where it has no value, as with no model.
pub fn read(name: StepName, analysis: &Analysis, chip: &Chip) -> Option<Value> {
    let model = analysis.model.as_deref()?;
    let on = Deployment::new(model, chip, analysis.dtype);
    let step = on.step(model.batch);
    let (value, kind) = match name {
        StepName::Model => return Some(Value::Text(model.name().into())),
        StepName::Fits => return fits(&on, &step).map(Value::Choice),
        StepName::StepBound => return bound(&step).map(Value::Choice),
        StepName::Parameters => return Some(Value::Text(format::tally(model.transformer.parameters()))),
        StepName::StepTokens => (model.batch * model.tokens_a_sequence(), Kind::Count),
        StepName::StepMemory => (
            on.whole_memory(model.batch).held.into_iter().fold(Bytes(0.0), |sum, bytes| sum + bytes).0,
            Kind::Capacity,
        ),
        StepName::ChipMemory => (on.held(&step.memory, Tier::Hbm).0, Kind::Capacity),
        StepName::FewestChips => (on.fewest_chips(model.batch)?, Kind::Count),
        StepName::StepTime => (step.time.seconds?.0, Kind::Seconds),
        StepName::StepWork => (step.time.seconds.map(|_| step.time.own.0)?, Kind::Seconds),
        StepName::StepNetwork => (network(&step).0, Kind::Seconds),
        StepName::StepEstimate => (estimate(&on, &step)?.seconds.0, Kind::Seconds),
    };
    Some(Value::Amount(Amount { value, kind }))
}
