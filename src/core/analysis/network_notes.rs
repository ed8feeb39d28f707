//! The assumptions behind slices and collectives, in words.

use super::{Analysis, Run};
use crate::hardware::topology::{Slice, Wrapping};
use crate::hardware::{Chip, Spec, Wire};
use crate::units::format;
use crate::workload::{AxisChoice, Op};

/// Which shape each chip got, where they differ.
pub fn of_slices(chips: &[Chip]) -> Option<String> {
    let shapes = chips.iter().filter_map(|chip| Some((chip, chip.slice?.shape()))).collect::<Vec<_>>();
    let parts =
        shapes.iter().map(|(chip, shape)| format!("{shape} on {}", chip.short_name)).collect::<Vec<_>>();
    let parts = parts.iter().map(String::as_str).collect::<Vec<_>>();
    shapes
        .windows(2)
        .any(|pair| pair[0].1 != pair[1].1)
        .then(|| format!("The slice is {}.", format::list(&parts, "and")))
}

pub fn of_slice(chip: &Chip, slice: Slice) -> Option<String> {
    let name = &chip.name;
    let active = chip.value(Spec::PodChips).unwrap_or_default();
    Some(match slice {
        _ if slice.chips() == 1 => return None,
        Slice::Grid(_) => match chip.entry?.wrapping {
            Wrapping::Published => return None,
            Wrapping::AssumedWholePod => format!("{name} is assumed to wrap only as a whole pod."),
            Wrapping::AssumedWholeCubes => format!("{name} is assumed to wrap in whole cubes, as 7x does."),
        },
        Slice::Boardfly(_) if f64::from(slice.chips()) > active => format!(
            "{name}’s wiring is assumed from Google’s counts, and Google has only {} chips of a pod active.",
            format::count(active)
        ),
        Slice::Boardfly(_) => {
            format!("{name}’s wiring is not published. It is assumed from Google’s counts.")
        }
        Slice::Domain(_) if chip.entry.is_none_or(|entry| entry.fabric.is_none()) => {
            format!("{name} has no known fabric, so its chips are taken to share one switch.")
        }
        Slice::Domain(domain) if domain.nodes > 1 => {
            format!("Each {name} is taken to have a NIC of its own, on a network that never blocks.")
        }
        Slice::Domain(_) => return None,
    })
}

pub fn of_run(analysis: &Analysis, at: usize, chip: usize) -> Vec<String> {
    let (op, run): (&Op, &Run) = (&analysis.ops[at].op, &analysis.ops[at].on[chip]);
    let (Some(wire), Some(group)) = (op.wire(), analysis.case(at, chip).group) else { return Vec::new() };
    let (chip, name) = (&analysis.chips[chip], op.name());
    let has_no_axes = op.axes() != AxisChoice::All && !matches!(chip.slice, Some(Slice::Grid(_)) | None);
    let cases = [
        (
            !group.can_run(),
            format!("{} has no known die-to-die bandwidth, so {name} is not drawn for it.", chip.name),
        ),
        (
            group.members == 1.0,
            format!(
                "{name} has nothing to exchange until {} is more than 1.",
                if wire == Wire::Dcn { "slices" } else { "the slice" }
            ),
        ),
        (
            run.cost.exchange.is_some_and(|exchange| group.reduces_in_switch(exchange)),
            format!(
                "{}’s switch can sum arrays, so in an all-reduce each chip sends its array only once.",
                chip.name
            ),
        ),
        (has_no_axes, format!("{} has no axes, so {name} runs over all its chips.", chip.name)),
        (
            wire == Wire::Ici && chip.slices > 1.0,
            format!("{name} runs within each slice. With over=dcn it runs between them."),
        ),
        (
            run.transfers().any(|transfer| transfer.hops > 0.0),
            format!(
                "Latency is taken as {} on every network, and a collective overlaps any arithmetic.",
                hop_in_words()
            ),
        ),
    ];
    super::those_that_hold(cases.into())
}

pub fn hop_in_words() -> String {
    format!("{} µs a hop", format::count(super::network::HOP_LATENCY.0 * 1e6))
}
