//! Where each figure comes from.

use crate::Extras;
use crate::toolbar::KeyMenu;
use crate::workings::is_shown;
use roofline_app::Cx;
use roofline_chart::Ink;
use roofline_core::hardware::{Chip, Figure, Origin, Spec, Status, Tier};
use roofline_core::keyword::Keyword;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Sources {
    pub figures: KeyMenu,
    pub chips: Vec<ChipSources>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ChipSources {
    pub name: String,
    pub ink: Ink,
    pub remark: &'static str,
    pub figures: Vec<SourceRow>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SourceRow {
    pub label: String,
    pub value: String,
    pub status: &'static str,
    pub source: &'static str,
    /// These two may be empty.
    pub url: &'static str,
    pub note: &'static str,
}

pub fn source(chip: &Chip, figure: &Figure) -> SourceRow {
    let origin = figure.origin;
    SourceRow {
        label: chip.label(figure.spec),
        value: figure.text(),
        // What a browser timed is in the scenario too, but may be somebody else's or an example.
        status: if origin.status == Status::Yours && *origin != Origin::YOURS {
            "measured"
        } else {
            origin.status.name()
        },
        source: origin.source.title,
        url: origin.source.url,
        note: origin.note,
    }
}

/// For each chip, the figures that the selected op's numbers rest on.
pub fn sources(cx: &Cx, extras: &Extras) -> Sources {
    let mut groups = Vec::new();
    for at in cx.shown_chips() {
        let chip = &cx.analysis.chips[at];
        let run = cx.op().map(|op| &op.on[at]);
        let engines = [cx.analysis.engine(at), run.and_then(|run| run.timing).map(|timing| timing.engine)];
        let mut specs = engines.iter().flatten().map(|engine| engine.figure.spec).collect::<Vec<_>>();
        specs.dedup();
        for tier in chip.tiers() {
            if tier == Tier::Hbm
                || extras.has_every_tier
                || tier < Tier::Hbm && chip.has_hierarchy
                || run.is_some_and(|run| is_shown(run, tier))
            {
                specs.push(Spec::Read(tier));
                specs.push(Spec::Size(tier));
            }
        }
        if extras.has_network || run.is_some_and(|run| run.cost.exchange.is_some()) {
            specs.extend([
                Spec::LinkBandwidth,
                Spec::Links,
                Spec::DieBandwidth,
                Spec::DcnBandwidth,
                Spec::PodChips,
                Spec::SliceChips,
                Spec::HostChips,
            ]);
        }
        specs.extend(extras.figures);
        let mut figures = specs
            .iter()
            .filter_map(|&spec| chip.figure(spec))
            .map(|figure| source(chip, figure))
            .collect::<Vec<_>>();
        for (name, figure) in engines[0].iter().flat_map(|engine| chip.listed_ceilings(engine)) {
            figures.push(SourceRow { label: format!("Ceiling: {name}"), ..source(chip, &figure) });
        }
        let remark = chip.entry.map_or("", |entry| entry.remark);
        let part = if chip.is_part() { format!(", one device of {}", chip.devices) } else { String::new() };
        groups.push(ChipSources {
            name: format!("{}{part}", chip.name),
            ink: Ink::Series(at),
            remark,
            figures,
        });
    }
    let figures = KeyMenu::of("figures", "Vendor or textbook numbers", cx.scenario.figures, |name| {
        format!("{name} numbers")
    });
    Sources { figures, chips: groups }
}
