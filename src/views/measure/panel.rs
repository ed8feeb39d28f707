//! The side panel: the file, the selected kernel in full, and the fit.

use super::advice::advice;
use super::file::{FileSummary, Reading, summary};
use super::kernels::{Kernels, caveat};
use super::table::{KernelTable, floor_title, marks, on_other, other_title, table};
use roofline_app::specks::seconds;
use roofline_app::{capitalized, describe, specks};
use roofline_chart::Ink;
use roofline_controls::{Extras, Menu, OpPanel, Place, Workings, focus_menu, op_panel, workings};
use roofline_core::analysis::survey::{Caveat, Row};
use roofline_core::analysis::{add_new, engine_notes};
use roofline_core::keyword::Keyword;
use roofline_core::scenario::OpKey;
use roofline_core::units::format;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct MeasurePanel {
    pub ink: Ink,
    pub focus: Option<Menu>,
    pub file: Option<FileSummary>,
    /// The name of a large profile that the link was made with, and that is not at hand.
    pub missing: Option<String>,
    pub reading: Option<Reading>,
    pub is_published: bool,
    pub is_example: bool,
    /// How many kernels are above the roof, if any are.
    pub above: Option<String>,
    pub kernel: Option<KernelFacts>,
    pub fit: Option<FitPanel>,
    pub table: Option<KernelTable>,
    pub op: Option<OpPanel>,
    pub workings: Workings,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct KernelFacts {
    pub name: String,
    /// Each a label and a text.
    pub facts: Vec<[String; 2]>,
    pub warning: Option<String>,
    /// What its asterisks mean.
    pub assumptions: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FitPanel {
    pub text: String,
    pub can_apply: bool,
    pub can_clear: bool,
}

fn kernel(kernels: &Kernels, row: &Row) -> KernelFacts {
    let cx = kernels.cx;
    let (chip, name, work) = (cx.chip().0, specks::name(cx, row), row.work);
    let floor = row.floors[0];
    let can_advise = caveat(cx, row).is_none() && !kernels.is_gone(row) && !kernels.survey.is_wrong_chip;
    let facts = [
        (
            "Work".into(),
            Some(format!(
                "{} in {}, {}",
                format::si(work.flops, "FLOP"),
                work.dtype.name(),
                specks::traffic(row)
            )),
        ),
        ("Before".into(), kernels.before(row).and_then(|before| before.work.seconds).map(seconds)),
        (
            "Measured".into(),
            work.seconds.map(|time| {
                if work.calls > 1.0 {
                    format!("{} × {}", format::count(work.calls), seconds(time))
                } else {
                    seconds(time)
                }
            }),
        ),
        (
            format!("{} on {}", floor_title(chip), describe::chip(chip)),
            floor.map(|floor| {
                format!(
                    "{}{}, {}",
                    seconds(floor.seconds),
                    marks(&floor),
                    describe::bound(chip, floor.limiter)
                )
            }),
        ),
        (
            if chip.has_one_unit() {
                "With its efficiency and overhead".into()
            } else {
                format!("Estimated on {}", describe::chip(chip))
            },
            floor.filter(|_| chip.is_derated()).map(|floor| format::seconds(floor.estimate)),
        ),
        (other_title(kernels).unwrap_or_default(), other_title(kernels).and(on_other(row))),
        ("To try".into(), advice(row, chip).filter(|_| can_advise).map(|advice| capitalized(advice.remedy))),
    ];
    let caveat = caveat(cx, row).map(Caveat::words).map(|[fact, effect]| format!("It {fact}, so {effect}."));
    let warning = row.cause(name, chip).map(|cause| cause.to_string()).or(caveat);
    let assumed = |side: usize| row.floors[side].is_some_and(|floor| floor.has_stand_in);
    let mut assumptions = Vec::new();
    for side in (0..2).filter(|&side| assumed(side)) {
        add_new(
            &mut assumptions,
            engine_notes(&cx.analysis.chips[kernels.survey.chips[side]], work.unit, work.dtype),
        );
    }
    KernelFacts {
        assumptions,
        name: kernels.title(row, usize::MAX),
        facts: facts.into_iter().filter_map(|(label, text): (String, _)| Some([label, text?])).collect(),
        warning,
    }
}

fn fit(kernels: &Kernels) -> Option<FitPanel> {
    let cx = kernels.cx;
    let (fit, chip) = (kernels.survey.fit?, cx.chip().0);
    let is_applied = (chip.efficiency, chip.overhead) == (fit.efficiency, fit.overhead);
    let figures = format!(
        "an efficiency of {}% and {} overhead",
        format::significant(fit.efficiency * 100.0, 3),
        if fit.overhead.0 > 0.0 { format!("{} of", format::seconds(fit.overhead)) } else { "no".into() }
    );
    let basis = match fit.kernels {
        1 => "One kernel cannot tell the two apart".into(),
        count => format!(
            "That misses these {} kernels by {} on average",
            format::count(count as f64),
            describe::percent(fit.error)
        ),
    };
    Some(FitPanel {
        text: format!(
            "{} {} {figures}. {basis}.",
            if chip.short_name.starts_with("your") {
                capitalized(&chip.short_name)
            } else {
                chip.short_name.clone()
            },
            if is_applied { "now has" } else { "matches these timings best with" }
        ),
        can_apply: !is_applied && (fit.efficiency, fit.overhead.0) != (1.0, 0.0),
        can_clear: chip.is_derated(),
    })
}

pub fn panel(kernels: &Kernels, is_published: bool, reading: Option<Reading>) -> MeasurePanel {
    let (cx, dataset) = (kernels.cx, kernels.cx.document.dataset.as_deref());
    let above = kernels.survey.rows.iter().filter(|row| row.is_above_roof() && !kernels.is_gone(row)).count();
    let notes =
        [dataset.map(|dataset| dataset.profile.notes.clone()).unwrap_or_default(), kernels.assumptions()]
            .concat();
    MeasurePanel {
        ink: cx.chip().1,
        focus: focus_menu(cx),
        file: dataset.map(|dataset| summary(dataset, cx.chip().0)),
        missing: cx.document.missing_profile().map(String::from),
        reading,
        is_published,
        is_example: cx.is_example,
        above: (above > 0).then(|| format::count(above as f64)),
        kernel: kernels.picked().map(|(_, row)| kernel(kernels, row)),
        fit: fit(kernels),
        table: table(kernels),
        op: op_panel(cx, |_, key| if key == OpKey::Seconds { Place::Basic } else { Place::More }),
        workings: workings(cx, Extras { notes, ..Extras::default() }),
    }
}
