//! Ops that span chips, in a few words.

use crate::{Cx, describe};
use roofline_core::analysis::{Case, Run};
use roofline_core::hardware::Wire;
use roofline_core::units::format;
use roofline_core::workload::{Matmul, Shard};

/// "64 chips", "2 slices", "its two chiplets".
pub fn members(case: &Case) -> String {
    let count = format::count(case.group.map_or(1.0, |group| group.members));
    match case.op.wire() {
        Some(Wire::D2d) => "two chiplets".into(),
        Some(Wire::Dcn) => format!("{count} slices"),
        _ => format!("{count} chips"),
    }
}

/// Why there is nothing to time on this chip, if there is not.
pub fn obstacle(cx: &Cx, case: &Case, run: &Run) -> Option<String> {
    let name = &case.chip.short_name;
    Some(match (case.group?.members, run.transfers().find(|transfer| transfer.rate.is_none())) {
        _ if run.timing.is_none() => format!(
            "There is no known {} for {name}.",
            describe::lacking(case.op, case.chip, cx.scenario.dtype)
        ),
        (1.0, _) if case.op.wire() == Some(Wire::Dcn) => {
            "One slice has nothing to exchange. Ask for more slices.".into()
        }
        (1.0, _) => "One chip has nothing to exchange. Choose a larger slice.".into(),
        (_, Some(transfer)) => format!(
            "The {} bandwidth of {name} is unpublished, so it adds no time. Edit the chip to give one.",
            case.chip.wire_name(transfer.wire)
        ),
        _ => return None,
    })
}

/// The tokens that one chip handles, where the batch is split among the chips.
pub fn tokens_a_chip(case: &Case, batch: f64) -> Option<f64> {
    let is_split =
        matches!(case.op.shard(), Some(Shard::Data | Shard::Fsdp)) && case.op.varied_param().is(Matmul::m());
    let whole_chip = case.chip.devices / case.chip.devices_shown;
    is_split.then(|| batch * case.shape.share * whole_chip / case.shape.members)
}

/// In the unit of the op's own field, and then for one chip where that differs.
pub fn in_both_units(case: &Case, value: f64) -> String {
    let whole = describe::amount(case.op.varied_param(), value);
    tokens_a_chip(case, value).map_or(whole.clone(), |_| format!("{whole} ({})", amount(case, value)))
}

pub fn amount(case: &Case, value: f64) -> String {
    match tokens_a_chip(case, value) {
        Some(tokens) if tokens < 10.0 => format!("{} tokens a chip", format::significant(tokens, 2)),
        Some(tokens) => format!("{} tokens a chip", format::count(tokens.ceil())),
        None => describe::amount(case.op.varied_param(), value),
    }
}
